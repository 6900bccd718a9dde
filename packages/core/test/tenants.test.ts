import { defineJob, RetryAfterError } from '@nexjob/core';
import { createTestNexJob } from '@nexjob/core/testing';
import { expect, test } from 'vitest';
import { sleep } from '../src/support/clock.js';
import { cluster } from './cluster.js';
import { mockLogger, range } from './harness.js';

const partition = (tenant) => tenant;

/** Counts a node's store calls, and the tenants' records that it asks for. */
function counting({ storage }) {
  const count = { calls: 0, keys: 0, lists: 0 };
  storage.intercept = (method, [query], call) => {
    count.calls++;
    if (method === 'records' && query.kind === 'tenant') {
      count.keys += query.keys?.length ?? 0;
      count.lists += Number('prefixes' in query);
    }
    return call();
  };
  return count;
}

test('with a tenth of the tenants limited and a hundredth open, the others cost at most a fifth more calls', async () => {
  const tenants = range(20_000).map((n) => `tenant ${n}`);
  const drain = async (troubled) => {
    const { client, create, pass } = cluster();
    let ran = 0;
    const throttle = [{ resource: 'api', maxConcurrent: 1, perPartition: true }];
    const job = defineJob({ name: 'job', partition, throttle, execute: () => void ran++ });
    for (const [n, partition] of troubled ? tenants.entries() : []) {
      if (n % 10 === 1) await client.control.setLimit('api', { partition, maxConcurrent: 2 });
      if (n % 100 === 0) await client.control.tripCircuit('default', { partition, for: '1h' });
    }
    await Promise.all([client.enqueueMany(job, tenants), pass(1)]);
    const node = create({
      jobs: [job],
      workers: 100,
      queueOptions: { default: { circuitBreaker: { perPartition: true } } },
    });
    const count = counting(node);
    await node.start();
    await pass(100);
    expect(ran).toBe(troubled ? 19_800 : 20_000);
    return { count, client, pass };
  };
  const [plain, troubled] = [await drain(false), await drain(true)];
  expect(plain.count.keys).toBe(0);
  expect(troubled.count.calls).toBeLessThan(1.2 * plain.count.calls);
  expect(troubled.count.keys).toBeLessThan(1.2 * tenants.length);
  expect(troubled.count.lists).toBe(0);

  troubled.count.keys = 0;
  await troubled.client.control.resetCircuit('default', { partition: 'tenant 0' });
  await troubled.pass(100);
  expect((await troubled.client.counts()).default.enqueued).toBe(199);
  expect(troubled.count.keys).toBe(1);
}, 120_000);

test('a pause and a resume are followed within a poll if their notifications are lost', async () => {
  const { client, start, pass } = cluster();
  const ran = [];
  const job = defineJob({ name: 'job', partition, execute: (tenant) => void ran.push(tenant) });
  await start({ jobs: [job] });
  client.storage.intercept = (method, _, call) => (method === 'notify' ? undefined : call());
  for (const [change, expected] of [
    [() => client.control.pausePartition('default', 'b'), ['a']],
    [() => client.control.pausePartition('default', 'a'), ['a']],
    [() => client.control.resumePartition('default', 'a'), ['a', 'a', 'a']],
  ]) {
    await change();
    await pass(2100);
    await Promise.all([client.enqueue(job, 'a'), pass(4100)]);
    expect(ran).toEqual(expected);
  }
});

test("a pause does not grow when the store's clock steps back", async () => {
  const { client, start, pass, serverClock } = cluster({}, Date.UTC(2030, 0));
  const job = defineJob({ name: 'job', partition, execute() {} });
  await start({ jobs: [job] });
  await client.control.pausePartition('default', 'a', { for: '5m' });
  await client.enqueue(job, 'a');
  serverClock.skew = -86_400_000;
  await pass(4 * 60_000);
  expect((await client.counts()).default.enqueued).toBe(1);
  await pass(4 * 60_000);
  expect((await client.counts()).default.succeeded).toBe(1);
});

test('prefetched jobs do not start once their tenant is held', async () => {
  const { client, start, pass } = cluster();
  let ran = 0;
  const execute = () => {
    if (++ran === 500) throw new RetryAfterError('1m', { hold: 'partition' });
  };
  const job = defineJob({ name: 'job', partition, execute });
  await Promise.all([client.enqueueMany(job, Array(2000).fill('a')), pass(1)]);
  await start({ jobs: [job], workers: 1 });
  await pass(59_000);
  expect(ran).toBe(500);
  await pass(1100);
  expect(ran).toBe(2001);
});

test.each(['process', 'cluster'])('%s: cheap jobs of any kind or tenant do not starve a dear one', async (scope) => {
  const { client, start, pass, time } = cluster();
  const starts = [];
  const throttle = [{ resource: 'llm', rate: { limit: 1000, per: '1s' }, scope, cost: (tokens) => tokens }];
  const jobs = ['first', 'second'].map((name) =>
    defineJob({ name, throttle, execute: (tokens) => void starts.push({ tokens, at: time.now() }) }),
  );
  for (const _ of range(scope === 'cluster' ? 3 : 1)) await start({ jobs });
  // Starts that are spread over the window never leave much room by chance.
  for (const _ of range(10)) await Promise.all([client.enqueue(jobs[0], 100, { partition: 'busy' }), pass(100)]);
  await Promise.all([client.enqueueMany(jobs[0], Array(200).fill(100), { partition: 'busy' }), pass(500)]);
  await Promise.all([client.enqueue(jobs[0], 950, { partition: 'quiet' }), client.enqueue(jobs[1], 900), pass(8000)]);
  expect(starts.filter(({ tokens }) => tokens > 100)).toHaveLength(2);
  await pass(20_000);
  expect(starts).toHaveLength(212);
  const inWindow = ({ at }) =>
    starts.reduce((sum, each) => sum + (each.at >= at && each.at < at + 1000 ? each.tokens : 0), 0);
  expect(Math.max(...starts.map(inWindow))).toBe(1000);
});

test('a run that lends its costly slots to the job that it waits for gets them all back', async () => {
  const { start, pass, time } = cluster();
  const throttle = [{ resource: 'memory', maxConcurrent: 10, cost: (size) => size }];
  const inner = defineJob({ name: 'inner', throttle, execute() {} });
  const outer = defineJob({
    name: 'outer',
    throttle,
    async execute() {
      await node.waitFor((await node.enqueue(inner, 10)).id);
      await sleep(time, 1000);
    },
  });
  const node = await start({ jobs: [inner, outer] });
  await Promise.all([node.enqueue(outer, 8), pass(100)]);
  await Promise.all([node.enqueue(inner, 3), pass(100)]);
  expect((await node.counts()).default).toMatchObject({ succeeded: 1, enqueued: 1 });
  await pass(1000);
  expect((await node.counts()).default.succeeded).toBe(3);
});

test('the test kit follows costs, pauses, holds and circuits on its own clock', async () => {
  const ran = [];
  const ask = defineJob({
    name: 'ask',
    partition: ({ tenant }) => tenant,
    retry: { delay: () => 0 },
    throttle: [
      { resource: 'llm', rate: { limit: 100, per: '1m' }, perPartition: true, cost: ({ tokens = 1 }) => tokens },
    ],
    execute({ tenant }, { attempt }) {
      ran.push(`${tenant} ${Math.round(nexjob.now().getTime() / 60_000)}`);
      if (attempt > 1) return;
      if (tenant === 'held') throw new RetryAfterError('3m', { hold: 'partition' });
      if (tenant === 'down') throw new Error('Down');
    },
  });
  const circuitBreaker = { perPartition: true, consecutiveFailuresThreshold: 1, openDuration: '4m' };
  const nexjob = createTestNexJob({
    logger: mockLogger(),
    jobs: [ask],
    now: 0,
    queueOptions: { default: { circuitBreaker } },
  });
  await nexjob.control.pausePartition('default', 'paused', { for: '2m' });
  await nexjob.enqueueMany(ask, [
    ...Array(2).fill({ tenant: 'dear', tokens: 60 }),
    { tenant: 'paused' },
    { tenant: 'down' },
  ]);
  await nexjob.enqueue(ask, { tenant: 'held' }, { queue: 'default', maxAttempts: 2 });
  await nexjob.advance('1d');
  expect(ran.sort()).toEqual(['dear 0', 'dear 1', 'down 0', 'down 4', 'held 0', 'held 4', 'paused 2']);
});

test("one item of a batch can hold its tenant, although the batch's others succeed", async () => {
  const job = defineJob({
    name: 'job',
    partition,
    batch: { size: 2, wait: '1s' },
    executeBatch: (items) => items.map((_, index) => index && new RetryAfterError('1h', { hold: 'partition' })),
  });
  const nexjob = createTestNexJob({ logger: mockLogger(), jobs: [job], workers: 1 });
  await nexjob.enqueueMany(job, Array(4).fill('a'));
  await nexjob.advance('59m');
  expect((await nexjob.counts()).default).toMatchObject({ succeeded: 1, scheduled: 1, enqueued: 2 });
});

test('the write that ends an ordered job lets the next in, so a line costs under five calls a job', async () => {
  const { client, create, pass } = cluster();
  const job = defineJob({ name: 'job', partition, ordered: true, execute() {} });
  await Promise.all([client.enqueueMany(job, Array(500).fill('a')), pass(1)]);
  const node = create({ jobs: [job] });
  const count = counting(node);
  await node.start();
  await pass(1000);
  expect((await client.counts()).default.succeeded).toBe(500);
  expect(count.calls / 500).toBeLessThan(5);
});

test('a failed job that holds its line outlasts its retention', async () => {
  const execute = (n) => {
    if (n === 1) throw new Error('Broken');
  };
  const job = defineJob({ name: 'job', ordered: { onFailure: 'hold' }, retry: { maxAttempts: 1 }, execute });
  const nexjob = createTestNexJob({ logger: mockLogger(), jobs: [job], retention: { deadLetter: '1h' } });
  const [first, second] = await nexjob.enqueueMany(job, [1, 2]);
  await nexjob.advance('10d');
  expect(await nexjob.control.deleteJob(first.id)).toBe(true);
  await nexjob.waitFor(second.id);
});

test.each([
  [({ control }) => control.setLimit('api', {}), 'needs "maxConcurrent", "rate" or both'],
  [({ control }) => control.setLimit('api', { maxConcurrent: 0 }), '"maxConcurrent"'],
  [({ control }) => control.clearLimit('api', { partition: 'a', perPartition: false }), '"perPartition: false"'],
  [({ control }) => control.pausePartition('default', ''), 'pausePartition: partition'],
  [({ insights }) => insights.tenants({ cursor: 'x' }), 'must come from an earlier page'],
  [async () => new RetryAfterError(1, { hold: 'queue' }), 'RetryAfterError: hold'],
  [async () => defineJob({ name: 'a', ordered: { onFailure: 'stop' }, execute() {} }), '"ordered.onFailure"'],
  [
    async () =>
      defineJob({
        name: 'a',
        batch: { size: 2, wait: 1 },
        throttle: [{ resource: 'api', maxConcurrent: 1, cost: () => 1 }],
        executeBatch() {},
      }),
    '"batch" cannot be used with',
  ],
])('bad input is refused by name (%#)', async (call, message) => {
  await expect(call(cluster().client)).rejects.toThrow(message);
});
