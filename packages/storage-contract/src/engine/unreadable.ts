import { defineJob, ResultUnavailableError } from '@nexjob/core';
import type { JobMove } from '@nexjob/core/storage';
import { expect } from 'vitest';
import { eventually, type Scenarios } from './harness/index.js';
import type { Scene } from './harness/scene.js';

const task = defineJob({ name: 'task', execute: (input: { n: number }) => input.n });

/** Text that only looks like JSON. No message may repeat it. */
const DAMAGED = '{"secret';

/** Rewrites some fields of a job, as a person or a later release might. */
async function rewrite(scene: Scene, id: string, changes: Omit<JobMove, 'job'>): Promise<void> {
  const store = await scene.sandbox.connect();
  const [job] = await store.get([id]);
  const finished = changes.state && { lane: '', finishedAt: Date.now() };
  const move = { job: job!, state: job!.state, ...finished, ...changes } as JobMove;
  expect(await store.commit({ revision: crypto.randomUUID(), inserts: [], moves: [move], records: [] })).toBe(true);
}

export function unreadable(test: Scenarios): void {
  test('a job with a damaged part is shown as unreadable, and can be cancelled and deleted', async (scene) => {
    const { client } = scene;
    const damage = {
      options: { meta: DAMAGED },
      input: { input: '?an encoding from the future' },
      result: { result: '![[[' },
      error: { error: '5' },
      logs: { notes: { logs: '{}' } },
      step: { notes: { 'step:a': DAMAGED } },
      parents: { notes: { parents: DAMAGED } },
    };
    const sound = await client.enqueue(task, { n: 1 });
    for (const [part, changes] of Object.entries(damage)) {
      const { id } = await client.enqueue(task, { n: 2 });
      await rewrite(scene, id, changes);
      const expected = `Its ${part} cannot be read: it is damaged, or in an unknown encoding.`;
      expect(await client.getJob(id)).toMatchObject({ id, status: 'enqueued', unreadable: expected });
    }
    const { jobs } = await client.findJobs();
    expect(jobs).toHaveLength(8);
    expect(jobs.filter((job) => job.unreadable)).toHaveLength(4);
    const where = (job: { input: unknown }) => (job.input as { n: number }).n === 1;
    expect((await client.findJobs({ where })).jobs).toMatchObject([{ id: sound.id, unreadable: undefined }]);
    expect(await client.control.cancelJob({ name: 'task' })).toBe(8);
    const reasons: string[] = [];
    expect(await client.control.retryJob({ name: 'task' }, { onPassedOver: (job) => reasons.push(job.reason) })).toBe(
      7,
    );
    expect(reasons).toEqual(['unreadable']);
    expect(await client.control.deleteJob({ name: 'task' })).toBe(8);
  });

  test('waitFor and insights get past a damaged result or error', async (scene) => {
    const { client } = scene;
    const [sound, result, error] = (await client.enqueueMany(task, [{ n: 1 }, { n: 2 }, { n: 3 }])).map(({ id }) => id);
    await rewrite(scene, sound!, { state: 'succeeded', result: '1' });
    await rewrite(scene, result!, { state: 'succeeded', result: DAMAGED });
    await rewrite(scene, error!, { state: 'failed', error: DAMAGED, notes: { 'error:1': DAMAGED } });
    const endings = await Promise.all([sound, result, error].map((id) => client.waitFor(id!).catch((cause) => cause)));
    expect(endings[0]).toBe(1);
    expect(endings[1]).toBeInstanceOf(ResultUnavailableError);
    expect(endings[1].message).toContain('its result cannot be read: it is damaged');
    expect(endings[2]).toMatchObject({ name: 'JobFailedError', cause: { name: 'Unreadable' } });
    expect((await client.insights.failures()).groups).toMatchObject([{ count: 1, error: { name: 'Unreadable' } }]);
  });

  test('a damaged record harms no other, and the next write replaces it', async (scene) => {
    const { client } = scene;
    const store = await scene.sandbox.connect();
    const register = (id: string) => client.recurring(id, { job: task, input: { n: 1 }, cron: '* * * * * *' });
    await register('damaged');
    const [first] = await store.records({ kind: 'schedule', prefixes: [''], limit: 1 });
    const records = [{ kind: 'schedule', key: first!.key, expected: first!.revision, value: DAMAGED, dueAt: 1 }];
    expect(await store.commit({ revision: crypto.randomUUID(), inserts: [], moves: [], records })).toBe(true);
    await register('sound');
    expect(await client.control.listRecurring()).toMatchObject([{ id: 'sound' }]);
    expect(client.logged.at(-1)?.message).toBe(
      `The schedule record ${first!.key} is damaged, so it is treated as absent`,
    );
    await scene.start({ jobs: [task] });
    await eventually(async () => expect((await client.counts()).default?.succeeded).toBeGreaterThan(0));
    await register('damaged');
    expect(await client.control.listRecurring()).toMatchObject([{ id: 'damaged' }, { id: 'sound' }]);
  });
}
