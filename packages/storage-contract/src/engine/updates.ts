import { defineJob } from '@nexjob/core';
import { expect } from 'vitest';
import type { Scenarios } from './harness/index.js';

const echo = defineJob({ name: 'echo', execute: (input: unknown) => input });

export function updates(test: Scenarios): void {
  test('a waiting job changes, and keeps its id, key and dependants', async (scene) => {
    const { client } = scene;
    const large = 'x'.repeat(20_000);
    const { id } = await client.enqueue(echo, large, { idempotencyKey: 'k', tags: ['old'] });
    const child = await client.enqueue(echo, 'child', { after: id });
    expect(await client.control.updateJob(id, { delay: '1h', priority: 3, queue: 'other', tags: ['new'] })).toBe(true);
    const changed = { id, status: 'scheduled', priority: 3, queue: 'other', tags: ['new'], input: large };
    for (const filter of [{}, { name: 'echo' }]) {
      expect((await client.findJobs({ ...filter, idempotencyKey: 'k' })).jobs).toMatchObject([changed]);
    }
    for (const queue of ['default', 'other']) {
      expect(await client.enqueue(echo, 0, { idempotencyKey: 'k', queue })).toEqual({ id, duplicate: true });
    }

    await scene.start({ jobs: [echo], queues: ['default', 'other'] });
    expect(await client.control.updateJob(child.id, { input: 'changed' })).toBe(true);
    expect(await client.control.updateJob(id, { input: 'new', delay: 0 })).toBe(true);
    expect(await Promise.all([id, child.id].map((each) => client.waitFor(each)))).toEqual(['new', 'changed']);
    expect((await client.findJobs({ name: 'echo', idempotencyKey: 'k' })).jobs).toMatchObject([{ id }]);
    expect((await client.findJobs({ idempotencyKey: 'other' })).jobs).toEqual([]);
  });

  test('a job that is running, has ended or does not exist is left alone', async (scene) => {
    const gate = scene.gate();
    const job = defineJob({ name: 'slow', execute: (input: number) => gate.pass().then(() => input) });
    const worker = await scene.start({ jobs: [job] });
    const { id } = await worker.enqueue(job, 1);
    await gate.reached();
    expect(await worker.control.updateJob(id, { input: 2 })).toBe(false);
    gate.open();
    expect(await worker.waitFor(id)).toBe(1);
    expect(await worker.control.updateJob(id, { input: 2 })).toBe(false);
    expect(await worker.control.updateJob('nothing', { input: 2 })).toBe(false);
  });

  test('a job does not move to a queue in which another has its key, or out of its line', async ({ client }) => {
    const { id } = await client.enqueue(echo, 1, { idempotencyKey: 'k' });
    const rival = await client.enqueue(echo, 2, { idempotencyKey: 'k', queue: 'other' });
    await expect(client.control.updateJob(id, { queue: 'other' })).rejects.toThrow(
      `job ${rival.id} has its idempotency key`,
    );
    const ordered = await client.enqueue({ name: 'turn', ordered: true });
    await expect(client.control.updateJob(ordered.id, { queue: 'other' })).rejects.toThrow('is ordered');
  });

  test('a partition follows the input that it came from', async (scene) => {
    const job = defineJob({ ...echo, partition: (input: unknown) => String(input) });
    const nexjob = scene.create({ jobs: [job] });
    const jobs = [await nexjob.enqueue(job, 'a'), await nexjob.enqueue(job, 'a', { partition: 'given' })];
    for (const { id } of jobs) await nexjob.control.updateJob(id, { input: 'b' });
    await nexjob.start();
    await scene.until(jobs[0]!.id, { result: 'b', partition: 'b' });
    await scene.until(jobs[1]!.id, { result: 'b', partition: 'given' });
  });
}
