import { defineJob, memoryStorage } from '@nexjob/core';
import { createTestNexJob } from '@nexjob/core/testing';
import { expect, test, vi } from 'vitest';
import { create, eventually, run, start } from './harness.js';
import { HOUR, MINUTE, never, SECOND, simulated } from './simulated.js';

const echo = defineJob({ name: 'echo', execute: (value) => value });

/** Drains on a simulated clock, and adds how long that took. */
async function timed(cluster, node, options?) {
  const began = cluster.elapsed();
  const result = node.drain(options).then((drained) => ({ ...drained, took: cluster.elapsed() - began }));
  await cluster.pass(MINUTE);
  return result;
}

async function settled(cluster, call) {
  await cluster.pass(0);
  return call;
}

test('paused, unknown and distant jobs do not keep a drain waiting', async () => {
  const cluster = simulated();
  const node = cluster.create({ jobs: [echo], queues: ['default', 'paused'] });
  const calls = [
    node.enqueue(echo, 1, { queue: 'paused' }),
    node.enqueue('unknown', 1, { queue: 'default' }),
    node.enqueue(echo, 1, { delay: '10s' }),
    node.control.pauseQueue('paused'),
  ];
  await settled(cluster, Promise.all(calls));
  const { took, ...result } = await timed(cluster, node);
  expect(result).toEqual({ drained: true, succeeded: 0, failed: 0 });
  expect(took).toBeLessThan(SECOND);
});

test.each([
  ['2s', 4],
  ['1h', 1],
])('under a rate of one in %s, a drain runs %i of 4 jobs', async (per, succeeded) => {
  const job = defineJob({ name: 'limited', throttle: [{ resource: 'api', rate: { limit: 1, per } }], execute() {} });
  const cluster = simulated();
  const node = cluster.create({ jobs: [job] });
  await settled(cluster, node.enqueueMany(job, Array(4).fill(undefined)));
  expect(await timed(cluster, node)).toMatchObject({ drained: true, succeeded });
});

test('a drain returns within its timeout, even if a handler never does', async () => {
  const job = defineJob({ name: 'hung', execute: never });
  const cluster = simulated();
  const node = cluster.create({ jobs: [job] });
  const { id } = await settled(cluster, node.enqueue(job));
  const { drained, took } = await timed(cluster, node, { timeout: '10s' });
  expect([drained, took > 8 * SECOND, took <= 10 * SECOND]).toEqual([false, true, true]);
  expect(await settled(cluster, node.getJob(id))).toMatchObject({ status: 'enqueued', attempts: 0 });
});

test('drains fire the schedules that fell due between them, and purge old jobs', async () => {
  const cluster = simulated();
  const recurring = { a: { job: echo, input: 1, every: '1h' } };
  const node = cluster.create({ jobs: [echo], recurring, retention: { succeeded: '1h', interval: '3h' } });
  const counts = [];
  for (let round = 0; round < 4; round++) {
    counts.push((await timed(cluster, node)).succeeded);
    await cluster.pass(3 * HOUR - 30 * SECOND);
  }
  expect(counts).toEqual([0, 1, 1, 1]);
  expect((await settled(cluster, node.counts())).default.succeeded).toBe(1);
});

test("listeners, middleware and plugins see a drain's jobs once, and its handlers can use the instance", async () => {
  const parent = defineJob({ name: 'parent', execute: () => run(nexjob, echo, 7) });
  const plugin = { name: 'spy', setup: vi.fn(), middleware: vi.fn((_, next) => next()) };
  const nexjob = create({ jobs: [parent, echo], plugins: [plugin], workers: 1 });
  const results = [];
  nexjob.on('succeeded', ({ result }) => results.push(result), { cluster: true });
  await nexjob.enqueue(parent);
  await Promise.all([nexjob.drain(), nexjob.drain()]);
  expect(results).toEqual([7, 7]);
  expect([plugin.setup.mock.calls.length, plugin.middleware.mock.calls.length]).toEqual([1, 2]);
});

test('a started instance goes on running after a drain', async () => {
  const nexjob = await start({ jobs: [echo] });
  await nexjob.enqueue(echo, 1, { delay: 50 });
  expect((await nexjob.drain()).drained).toBe(true);
  expect((await nexjob.counts()).default.succeeded).toBe(1);
  expect(await run(nexjob, echo, 2)).toBe(2);
});

test('stop ends a drain, after its running job', async () => {
  let finish;
  const job = defineJob({ name: 'slow', execute: () => new Promise((resolve) => (finish = resolve)) });
  const nexjob = create({ storage: memoryStorage(), jobs: [job], shutdownTimeout: '20s' });
  await nexjob.enqueue(job);
  const draining = nexjob.drain();
  await eventually(() => expect(finish).toBeDefined());
  const stopping = nexjob.stop();
  finish();
  await stopping;
  expect(await draining).toMatchObject({ drained: false, succeeded: 1 });
  await expect(nexjob.drain()).rejects.toThrow('has been stopped');
});

test('the test kit drains on its own clock', async () => {
  const kit = createTestNexJob({ jobs: [echo] });
  await kit.enqueueMany([0, '2s', '1h'].map((delay) => ({ job: echo, input: 1, delay })));
  expect(await kit.drain()).toEqual({ drained: true, succeeded: 2, failed: 0 });
});
