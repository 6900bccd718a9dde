import { defineJob, SnoozeError } from '@nexjob/core';
import { expect, test } from 'vitest';
import { sleep } from '../src/support/clock.js';
import { cluster } from './cluster.js';
import { range } from './harness.js';

/** A cluster whose job records its input as it starts, and then takes `ms`. */
function recording(ms, fields = {}) {
  const scene = cluster({}, Date.UTC(2030, 0));
  const started = [];
  const execute = (input) => started.push(input) && (ms ? sleep(scene.time, ms) : undefined);
  return { ...scene, started, job: defineJob({ name: 'job', execute, ...fields }) };
}

/** Has each of a node's claims take two milliseconds, and calls `during` after the store has made it. */
function slowClaims(node, time, during) {
  node.storage.intercept = async (method, _, call) => {
    const answer = await call();
    if (method === 'claim') await Promise.all([during(answer.flat()), sleep(time, 2)]);
    return answer;
  };
}

test('jobs that keep snoozing do not starve a newer one', async () => {
  const { client, start, pass, time, started, job } = recording(0);
  const snoozed = new Set();
  const polling = defineJob({
    name: 'polling',
    async execute(n) {
      snoozed.add(n);
      await sleep(time, 500);
      throw new SnoozeError('5s');
    },
  });
  await client.enqueueMany(polling, range(150));
  await client.enqueue(job, 'ordinary');
  await start({ jobs: [job, polling] });
  await pass(7600);
  expect([started, snoozed.size]).toEqual([['ordinary'], 150]);
});

test('jobs start by due time, whatever attempts they have', async () => {
  const { client, start, pass, started, job } = recording(0);
  await client.enqueue(job, 'delayed', { delay: 15 });
  for (const n of range(4)) {
    await client.enqueue(job, n, { maxAttempts: 1 + (n % 2) });
    await pass(10);
  }
  await start({ jobs: [job], workers: 1 });
  await pass(10);
  expect(started).toEqual([0, 1, 'delayed', 2, 3]);
});

test('numeric and named priorities share one scale', async () => {
  const { client, start, pass, started, job } = recording(0);
  const order = [0, 9, 'critical', 11, 'high', 49, 'normal', 50, 69, 'low', 99];
  for (const priority of ['normal', ...order.filter((each) => each !== 'normal').reverse()]) {
    expect(await client.getJob((await client.enqueue(job, priority, { priority })).id)).toMatchObject({ priority });
  }
  await start({ jobs: [job], workers: 1 });
  await pass(10);
  expect(started).toEqual(order);
  for (const priority of [-1, 100, 1.5, '5', 'constructor'])
    await expect(client.enqueue(job, 0, { priority })).rejects.toThrow('a whole number from 0 to 99');
});

test.each([
  ['critical', ['first', 'second']],
  ['low', ['second']],
])('a critical job that is stored during a claim of %s ones takes the next free worker', async (priority, first) => {
  const { client, create, pass, time, started, job } = recording(3000);
  await client.enqueueMany(job, range(30), { priority: 'low' });
  if (priority === 'critical') await client.enqueue(job, 'first', { priority });
  const node = create({ jobs: [job] });
  let claims = 0;
  slowClaims(node, time, () => ++claims === 1 && client.enqueue(job, 'second', { priority: 'critical' }));
  await node.start();
  await pass(1000);
  expect(started).toEqual([...first, ...range(10 - first.length)]);
  expect((await client.counts()).default.processing).toBe(10);
});

test('a critical job goes ahead of prefetched ones', async () => {
  const { client, start, pass, started, job } = recording(5);
  await client.enqueueMany(job, range(2000), { priority: 'low' });
  await start({ jobs: [job] });
  await pass(202);
  expect((await client.counts()).default.processing).toBeGreaterThan(30);
  const before = started.length;
  await client.enqueue(job, 'urgent', { priority: 'critical' });
  await pass(5);
  expect(started[before]).toBe('urgent');
});

test('a trickle of critical jobs leaves the spare workers to low ones', async () => {
  const { client, create, pass, time, started, job } = recording(30);
  await client.enqueueMany(job, range(500), { priority: 'low' });
  await client.enqueue(job, 'urgent', { priority: 'critical' });
  const node = create({ jobs: [job], workers: 100 });
  slowClaims(node, time, () => client.enqueue(job, 'urgent', { priority: 'critical' }));
  await node.start();
  await pass(300);
  expect(started.filter((input) => input !== 'urgent')).toHaveLength(500);
});

const tenants = (count, each) => range(count * each).map((n) => `tenant ${String(n % count).padStart(4, '0')}`);

test('ten nodes spread their first starts over most of 300 tenants', async () => {
  const { client, start, pass, started, job } = recording(100, { partition: (tenant) => tenant });
  await client.enqueueMany(job, tenants(300, 20));
  for (const _ of range(10)) await start({ jobs: [job] });
  await pass(250);
  expect(started).toHaveLength(300);
  expect(new Set(started).size).toBeGreaterThan(170);
});

test.each([
  [300, {}],
  [300, { throttle: [{ resource: 'api', maxConcurrent: 1, perPartition: true }] }],
  [3000, {}],
])('nodes that restart often reach the first and the last of %d tenants alike (%#)', async (count, fields) => {
  const { client, start, pass, started, job } = recording(100, { partition: (tenant) => tenant, ...fields });
  await client.enqueueMany(job, tenants(count, 9000 / count));
  for (const _ of range(20)) {
    const node = await start({ jobs: [job] });
    await pass(950);
    await Promise.all([node.stop(), pass(200)]);
  }
  const thirds = range(3).map((third) => started.filter((name) => Math.floor((3 * name.slice(-4)) / count) === third));
  for (const served of thirds) expect(served.length).toBeGreaterThan(started.length / 8);
});
