import { BulkActionError, defineJob } from '@nexjob/core';
import { expect, test } from 'vitest';
import { sleep } from '../src/support/clock.js';
import { cluster } from './cluster.js';
import { range } from './harness.js';
import { never } from './simulated.js';

/** Puts an instance this many milliseconds from its store, and counts its calls by method. */
function slow({ storage }, time, ms, calls = {}) {
  storage.intercept = async (method, _, call) => {
    calls[method] = (calls[method] ?? 0) + 1;
    await sleep(time, ms / 2);
    return call().finally(() => sleep(time, ms / 2));
  };
  return calls;
}

/** Passes time until a promise settles, and gives its value and how long it took. */
async function timed({ pass, time }, promise) {
  const began = time.now();
  let took;
  const watched = promise.finally(() => (took = time.now() - began));
  watched.catch(() => {});
  while (took === undefined) await pass(5);
  return { value: await watched, took };
}

test.each([
  ['cancelJob', 'plain', () => undefined],
  ['deleteJob', 'plain', () => undefined],
  ['cancelJob', 'partitioned', (n) => `tenant ${n % 200}`],
])('%s stops a runaway queue of %s jobs about as fast as an idle one', async (action, _, partitionOf) => {
  const measure = async (nodes) => {
    const scene = cluster();
    let started = 0;
    const job = defineJob({
      name: 'job',
      execute() {
        started++;
        return sleep(scene.time, 50);
      },
    });
    await scene.client.enqueueMany(range(20_000).map((n) => ({ job, input: n, partition: partitionOf(n) })));
    for (const _ of range(nodes)) {
      slow(await scene.start({ jobs: [job] }), scene.time, 1);
      await scene.pass(13);
    }
    slow(scene.client, scene.time, 20);
    const { value, took } = await timed(scene, scene.client.control[action]({ queue: 'default', name: 'job' }));
    scene.client.storage.intercept = undefined;
    await scene.pass(200);
    const { enqueued = 0, processing = 0, succeeded = 0 } = (await scene.client.counts()).default ?? {};
    expect(enqueued + processing).toBe(0);
    expect(value + succeeded).toBe(20_000);
    return { took, started };
  };
  const [idle, busy] = [await measure(0), await measure(4)];
  expect(busy.took).toBeLessThan(2 * idle.took);
  expect(busy.started).toBeLessThan(1500);
});

test('a bulk action that fails halfway says how many jobs it changed', async () => {
  const { client } = cluster();
  await client.enqueueMany('job', range(2500), { queue: 'default' });
  let commits = 0;
  client.storage.intercept = (method, _, call) =>
    method === 'commit' && ++commits > 2 ? Promise.reject(new Error('The disk is full')) : call();
  const error = await client.control.cancelJob({ name: 'job' }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(BulkActionError);
  expect(error.changed).toBe(2000);
  expect(error.message).toMatch(/cancelJob stopped after changing 2000 of the jobs.*The disk is full/);
  expect((await client.counts()).default).toMatchObject({ cancelled: 2000, enqueued: 500 });
});

test.each([
  ['heard', (_, __, call) => call()],
  ['lost', (method, _, call) => (method === 'notify' ? never() : call())],
])('a child of a running parent costs no writes while it waits, if notifications are %s', async (_, intercept) => {
  const { client, start, pass, time } = cluster();
  const jobs = [
    { name: 'parent', execute: () => sleep(time, 120_000) },
    { name: 'child', execute() {} },
  ];
  const nodes = [await start({ jobs }), await start({ jobs }), await start({ jobs })];
  const parent = await client.enqueue('parent');
  await pass(100);
  client.storage.intercept = intercept;
  const child = await client.enqueue('child', undefined, { after: [parent.id] });
  await pass(10_000);
  let writes = 0;
  for (const { storage } of nodes) {
    storage.intercept = (method, args, call) => {
      if (method === 'commit' && args[0].records.some(({ kind }) => kind === 'followup')) writes++;
      return intercept(method, args, call);
    };
  }
  await pass(100_000);
  expect(writes).toBe(0);
  await pass(13_000);
  expect((await client.getJob(child.id)).status).toBe('succeeded');
});

test('a partitioned lane whose jobs are locked is not asked for again and again', async () => {
  const { client, start, pass, time } = cluster();
  const node = await start({ jobs: [{ name: 'job', execute() {} }] });
  let claims = 0;
  node.storage.intercept = async (method, [claim], call) => {
    await sleep(time, 1);
    if (method !== 'claim') return call();
    claims++;
    return claim.takes.map(() => []);
  };
  await client.enqueueMany(range(30).map((n) => ({ job: 'job', partition: `tenant ${n % 3}` })));
  await pass(10_000);
  expect(claims).toBeLessThan(100);
  node.storage.intercept = undefined;
  await pass(600);
  expect((await client.counts()).default.succeeded).toBe(30);
});

test("a job behind 20,000 of another service's starts after a few calls, however slow the store", async () => {
  const scene = cluster();
  await scene.client.enqueueMany('theirs', range(20_000), { queue: 'default' });
  await scene.client.enqueue('ours', undefined, { queue: 'default' });
  let begin;
  const begun = new Promise((resolve) => (begin = resolve));
  const node = scene.create({ jobs: [{ name: 'ours', execute: () => begin() }] });
  const calls = slow(node, scene.time, 40);
  await timed(scene, Promise.all([node.start(), begun]));
  expect(calls.claim).toBeLessThan(20);
  await scene.pass(1000);
  expect((await scene.client.counts()).default).toMatchObject({ enqueued: 20_000, succeeded: 1 });
});
