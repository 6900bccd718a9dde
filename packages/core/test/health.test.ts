import { declareJob, defineJob } from '@nexjob/core';
import { expect, test } from 'vitest';
import { cluster } from './cluster.js';
import { fault, range } from './harness.js';

const echo = defineJob({ name: 'echo', execute: (input) => input });

test.each([
  ['claim', {}],
  ['lanes', {}],
  ['promote', { delay: 100 }],
  ['settle', {}],
])('a node that beats, but gets no jobs while "%s" fails, is unhealthy until it does', async (failing, options) => {
  const { client, start, pass } = cluster();
  const node = await start({ jobs: [echo], runAhead: false });
  node.storage.intercept = (method, _, call) => (method === failing ? Promise.reject(new Error('denied')) : call());
  // Without wake-ups, only looking finds the jobs.
  client.storage.intercept = (method, _, call) => (method === 'notify' && failing === 'lanes' ? undefined : call());
  await client.enqueueMany(echo, range(150), options);
  await pass(6000);
  expect((await client.counts()).default.succeeded).toBe(0);
  expect(await node.health()).toMatchObject({ ok: false, problems: ['Jobs cannot be claimed: denied'] });

  node.storage.intercept = undefined;
  await pass(6000);
  expect((await client.counts()).default.succeeded).toBe(150);
  expect(await node.health()).toMatchObject({ status: 'healthy' });
});

test('a handler that outlasts its grace period is shown as stuck until it returns', async () => {
  const { client, start, pass } = cluster();
  let resolve;
  const promise = new Promise((end) => (resolve = end));
  const deaf = defineJob({ name: 'deaf', timeout: '1s', execute: (_, ctx) => (ctx.attempt === 1 ? promise : 'again') });
  const node = await start({ jobs: [deaf], retryDelay: () => 0 });
  const { id } = await client.enqueue(deaf);
  const shown = async () => [(await node.health()).status, (await client.insights.nodes())[0].stuck];
  await pass(10_900);
  expect(await shown()).toEqual(['healthy', []]);

  await pass(5000);
  expect(await shown()).toEqual(['degraded', [id]]);
  expect((await node.health()).problems).toEqual([expect.stringContaining(`${id} is stuck`)]);

  resolve('late');
  await pass(5000);
  expect(await shown()).toEqual(['healthy', []]);
  expect(await client.getJob(id)).toMatchObject({ result: 'again' });
});

test('a queue names the waiting jobs that none of its nodes knows, until one does', async () => {
  const { client, start, pass } = cluster();
  const unknownJobs = async () => (await client.insights.queues())[0].unknownJobs;
  const throttled = defineJob({ ...echo, name: 'slow', throttle: [{ resource: 'r', rate: { limit: 1, per: '1h' } }] });
  await start({ jobs: [echo, throttled] });
  await start({ jobs: [{ ...echo, name: 'ecko', queue: 'elsewhere' }] });
  await client.enqueueMany(throttled, range(2));
  await client.enqueueMany(['low', 'high'].map((priority) => ({ job: 'ecko', queue: 'default', priority })));
  await client.enqueue(declareJob({ name: 'echo', version: 2 }));
  await pass(100);
  expect(await unknownJobs()).toEqual(['echo', 'ecko']);

  await client.control.pauseQueue('default');
  await start({ jobs: [{ ...echo, version: 2 }] });
  expect(await unknownJobs()).toEqual(['ecko']);
});

test('background work that keeps failing is shown until it stops, and is logged once', async () => {
  const { client, start, pass } = cluster();
  const node = await start({ jobs: [echo] });
  await pass(5000);
  node.storage.intercept = (method, args, call) =>
    method === 'records' && args[0].kind === 'link' ? Promise.reject(new Error('too many stages')) : call();
  const parent = await client.enqueue(echo, 1, { delay: 100 });
  const child = await client.enqueue(echo, 2, { after: [parent.id] });
  await pass(12_000);
  for (const _ of range(30)) {
    await pass(1000);
    expect((await node.health()).problems).toEqual([expect.stringMatching(/keeps failing .*: too many stages/)]);
  }
  expect(node.logger.error).toHaveBeenCalledOnce();

  node.storage.intercept = undefined;
  await pass(12_000);
  expect(await client.getJob(child.id)).toMatchObject({ status: 'succeeded' });
  expect(await node.health()).toMatchObject({ status: 'healthy' });
});

test('a store that answers reads and fails writes is logged as unavailable once, and as back once', async () => {
  const { client, start, pass } = cluster();
  const node = await start({ jobs: [echo] });
  node.storage.intercept = (method, _, call) =>
    ['claim', 'commit', 'settle'].includes(method) ? Promise.reject(fault('notApplied')) : call();
  await client.enqueue(echo, 1);
  await pass(100_000);
  node.storage.intercept = undefined;
  await pass(10_000);
  const { warn, info, error } = node.logger;
  expect([warn, info, error].flatMap(({ mock }) => mock.calls)).toEqual([
    [expect.stringContaining('is unavailable')],
    [expect.stringContaining('is back')],
  ]);
});
