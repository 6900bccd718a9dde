import { defineJob, NonRetryableError, type PassedOver } from '@nexjob/core';
import { expect } from 'vitest';
import { eventually, range, type Scenarios } from './harness/index.js';

const echo = defineJob({ name: 'echo', execute: (input: unknown) => input });
const HOUR = 3_600_000;
const debounce = { key: 'doc', wait: HOUR };
const atOnce = { debounce: { key: 'doc', wait: 0 } };

export function debouncing(test: Scenarios): void {
  test('tenants that use the same key do not replace each other', async ({ client }) => {
    const enqueue = (partition: string, n: number) =>
      client.enqueue(echo, `${partition} ${n}`, { debounce, partition });
    const first = await Promise.all([enqueue('acme', 1), enqueue('globex', 1)]);
    const second = [await enqueue('acme', 2), await enqueue('globex', 2)];
    expect(second).toEqual(first.map(({ id }) => ({ id, duplicate: true })));
    const jobs = await Promise.all(first.map(({ id }) => client.getJob(id)));
    expect(jobs.map((job) => job?.input)).toEqual(['acme 2', 'globex 2']);
  });

  test('a burst becomes one job, with the last input and options', async (scene) => {
    const { client } = scene;
    const first = await client.enqueue(echo, 'x'.repeat(20_000), { debounce, tags: ['old'] });
    const child = await client.enqueue(echo, 'child', { after: first.id });
    const burst = await Promise.all(range(50).map((n) => client.enqueue(echo, n, { debounce })));
    expect(burst).toEqual(range(50).map(() => ({ id: first.id, duplicate: true })));
    expect(await client.getJob(first.id)).toMatchObject({ input: 49, tags: [] });
    await client.enqueueMany(echo, [50, 51], { debounce, tags: ['new'], priority: 7 });
    expect(await client.getJob(first.id)).toMatchObject({
      status: 'scheduled',
      input: 51,
      tags: ['new'],
      priority: 7,
      debounce: { key: 'doc', count: 53 },
    });
    expect(await client.control.explain(first.id)).toMatchObject({ reason: 'debouncing' });
    expect(await client.enqueue(echo, 0, { debounce, queue: 'other' })).toMatchObject({ duplicate: false });

    await scene.start({ jobs: [echo] });
    await client.control.runNow(first.id);
    expect(await Promise.all([first, child].map(({ id }) => client.waitFor(id)))).toEqual([51, 'child']);
    expect(await client.enqueue(echo, 0, { debounce })).toMatchObject({ duplicate: false });
  });

  test('the wait starts again up to maxWait, and a wait of 0 leaves the time alone', async ({ client }) => {
    const dueAfter = async (wait: number, maxWait?: number) => {
      const { id } = await client.enqueue(echo, wait, { debounce: { key: 'doc', wait, maxWait } });
      const { runAt, createdAt } = (await client.getJob(id))!;
      return Math.round((runAt.getTime() - createdAt.getTime()) / HOUR);
    };
    expect([await dueAfter(HOUR), await dueAfter(5 * HOUR), await dueAfter(0)]).toEqual([1, 5, 5]);
    expect(await dueAfter(5 * HOUR, 2 * HOUR)).toBe(2);
  });

  test('enqueues during a run make one more run after it, however it ends', async (scene) => {
    const gate = scene.gate();
    const inputs: number[] = [];
    const job = defineJob({
      name: 'index',
      debounce: { key: () => 'doc', wait: 0 },
      async execute(input: number) {
        inputs.push(input);
        await gate.pass();
        if (input === 0) throw new NonRetryableError('no');
      },
    });
    const worker = await scene.start({ jobs: [job] });
    const first = await worker.enqueue(job, 0);
    await gate.reached();
    await scene.client.control.deleteJob((await scene.client.enqueue(job, 1)).id);
    const next = await scene.client.enqueue(job, 2);
    expect(next.duplicate).toBe(false);
    expect(await worker.enqueue(job, 3)).toEqual({ id: next.id, duplicate: true });
    expect(await worker.control.explain(next.id)).toMatchObject({ reason: 'behindDebouncedJob', jobs: [first.id] });
    expect(inputs).toEqual([0]);
    gate.open();
    await worker.waitFor(next.id);
    expect(inputs).toEqual([0, 3]);
  });

  for (const action of ['cancelJob', 'deleteJob'] as const) {
    test(`after ${action}, the next run waits until the handler has stopped`, async (scene) => {
      const gate = scene.gate();
      const job = defineJob({
        name: 'stubborn',
        debounce: { key: (doc: string) => doc, wait: 0 },
        execute: (_: string) => gate.pass(),
      });
      const worker = await scene.start({ jobs: [job, echo], abortGracePeriod: '1m' });
      const running = await worker.enqueueMany(job, ['before', 'after']);
      await gate.reached(2);
      const next = [await worker.enqueue(job, 'before')];
      await worker.control[action](running.map(({ id }) => id));
      next.push(await worker.enqueue(job, 'after'));
      // By the time that a later workflow has run, the ends of those jobs have been followed up.
      const { last } = await worker.enqueueGraph({ first: { job: echo }, last: { job: echo, after: 'first' } });
      await worker.waitFor(last.id);
      await scene.untilCounts({ awaiting: 2 });
      gate.open();
      await Promise.all(next.map(({ id }) => worker.waitFor(id)));
    });
  }

  test('a job that waits for a retry starts afresh, and an older one is not retried beside it', async (scene) => {
    const job = defineJob({
      name: 'flaky',
      retry: { maxAttempts: 2, initialDelay: '1h' },
      execute: (input: string) => (input === 'good' ? input : Promise.reject(new Error(input))),
    });
    const worker = await scene.start({ jobs: [job] });
    const old = await worker.enqueue(job, 'old', { debounce });
    await worker.control.cancelJob(old.id);
    const { id } = await worker.enqueue(job, 'bad', atOnce);
    await scene.until(id, { status: 'scheduled', attempts: 1 });
    const passedOver: PassedOver[] = [];
    await worker.control.retryJob(old.id, { onPassedOver: (each) => passedOver.push(each) });
    expect(passedOver).toMatchObject([{ heldBy: id, message: expect.stringContaining('debounce key') }]);
    await worker.enqueue(job, 'good', atOnce);
    await scene.until(id, { status: 'succeeded', attempts: 1, result: 'good' });
  });

  test('racing producers and workers never overlap the runs of a key, or miss its last edit', async (scene) => {
    const edits = [0, 0, 0];
    const indexed = [0, 0, 0];
    const running = new Set<number>();
    let overlaps = 0;
    const job = defineJob({
      name: 'index',
      debounce: { key: (doc: number) => String(doc), wait: 1 },
      async execute(doc: number) {
        if (running.has(doc)) overlaps++;
        running.add(doc);
        const seen = edits[doc]!;
        await scene.client.counts();
        indexed[doc] = seen;
        running.delete(doc);
      },
    });
    const nodes = await Promise.all(range(2).map(() => scene.start({ jobs: [job] })));
    const edit = async (from: (typeof nodes)[number], doc: number) => {
      for (const _ of range(10)) {
        edits[doc]!++;
        await from.enqueue(job, doc);
      }
    };
    await Promise.all(nodes.flatMap((node) => range(3).map((doc) => edit(node, doc))));
    await eventually(() => expect(indexed).toEqual([20, 20, 20]));
    await scene.untilCounts({ awaiting: 0, scheduled: 0, enqueued: 0, processing: 0 });
    expect(overlaps).toBe(0);
  });

  test('it combines with an idempotency key and with ordered jobs', async (scene) => {
    const seen: string[] = [];
    const job = defineJob({ name: 'turn', ordered: true, execute: (input: string) => void seen.push(input) });
    const enqueue = (input: string, key: string, idempotencyKey = input) =>
      scene.client.enqueue(job, input, { debounce: { key, wait: 0 }, idempotencyKey });
    await Promise.all([enqueue('a1', 'a'), enqueue('b1', 'b'), enqueue('a2', 'a')]);
    await enqueue('b2', 'b');
    expect(await enqueue('repeat', 'a', 'a1')).toMatchObject({ duplicate: true });
    await scene.start({ jobs: [job] });
    await eventually(() => expect(seen).toEqual(['a2', 'b2']));
  });

  if (!test.factory.begin) return;
  test('in a transaction, a job is replaced or updated only if that commits', async (scene) => {
    const { client } = scene;
    const { id } = await client.enqueue(echo, 'first', { debounce });
    for (const [ending, input, tags] of [
      ['rollback', 'first', []],
      ['commit', 'third', ['new']],
    ] as const) {
      const { tx, [ending]: end } = await scene.sandbox.begin();
      await client.enqueue(echo, 'second', { debounce, tx });
      expect(await client.enqueue(echo, 'third', { debounce, tx })).toEqual({ id, duplicate: true });
      expect(await client.control.updateJob(id, { tags: ['new'], tx })).toBe(true);
      await end();
      expect(await client.getJob(id)).toMatchObject({ input, tags });
    }
  });
}
