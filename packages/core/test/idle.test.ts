import { defineJob } from '@nexjob/core';
import { expect, test } from 'vitest';
import { sleep } from '../src/support/clock.js';
import { cluster } from './cluster.js';

const jobs = [defineJob({ name: 'nothing', execute() {} })];

test('an idle node makes one call at a time, from its start on', async () => {
  const { create, pass, time } = cluster({ jobs });
  const node = create();
  let [open, most] = [0, 0];
  node.storage.intercept = async (method, _, call) => {
    if (method === 'listen') return call();
    most = Math.max(most, ++open);
    await sleep(time, 1);
    open--;
    return call();
  };
  await Promise.all([node.start(), pass(30_000)]);
  expect(most).toBe(1);
});

test('an idle node polls with one call, whatever lies far ahead', async () => {
  const { client, start, pass } = cluster({ jobs });
  await client.enqueue(jobs[0], undefined, { delay: '1d' });
  await client.recurring('yearly', { job: jobs[0], cron: '0 0 1 7 *' });
  await client.control.pauseQueue('another');
  const node = await start();
  await pass(100);
  const calls = new Set();
  node.storage.intercept = (method, [query], call) => {
    calls.add(query.kind ?? method);
    return call();
  };
  await pass(4500);
  expect([...calls]).toEqual(['glance']);
});

test.each([
  ['is answered', (call) => call()],
  ['is not offered', () => undefined],
  ['is refused', () => Promise.reject(new Error('denied'))],
  ['is stuck', () => new Promise(() => {})],
])('with no hints, a node finds jobs, schedules and pauses while its glance %s', async (_, glance) => {
  const { client, start, pass } = cluster({ jobs, storageTimeout: '1h' });
  client.storage.intercept = (method, _, call) => (method === 'notify' ? undefined : call());
  const node = await start();
  node.storage.intercept = (method, _, call) => (method === 'glance' ? glance(call) : call());
  const succeededAfter = async (ms) => pass(ms).then(async () => (await client.counts()).default.succeeded);
  await pass(2100);

  await client.enqueue(jobs[0]);
  expect(await succeededAfter(2000)).toBe(1);
  await client.enqueue(jobs[0], undefined, { delay: '7s' });
  expect([await succeededAfter(6990), await succeededAfter(20)]).toEqual([1, 2]);
  await client.recurring('often', { job: jobs[0], cron: '* * * * *' });
  expect(await succeededAfter(60_000)).toBe(3);
  await client.control.pauseQueue('default');
  await pass(2000);
  await client.enqueue(jobs[0]);
  expect(await succeededAfter(4000)).toBe(3);
  await client.control.resumeQueue('default');
  expect(await succeededAfter(2100)).toBe(4);
});

test('stopping during a glance is no error', async () => {
  const { start, pass } = cluster({ jobs });
  const node = await start();
  const errors = [];
  node.on('error', (error) => errors.push(error));
  node.storage.intercept = (method, _, call) => (method === 'glance' ? new Promise(() => {}) : call());
  await pass(2100);
  await Promise.all([node.stop(), pass(1000)]);
  expect(errors).toEqual([]);
});

test('a poll that is stuck holds up neither heartbeats nor the other polls', async () => {
  const { start, pass } = cluster({ jobs, storageTimeout: '1h' });
  const node = await start();
  const calls = { commit: 0, promote: 0 };
  node.storage.intercept = (method, _, call) => {
    if (method in calls) calls[method]++;
    if (method === 'glance') return undefined;
    return method === 'lanes' ? new Promise(() => {}) : call();
  };
  await pass(20_500);
  expect(calls).toEqual({ commit: 4, promote: 10 });
});
