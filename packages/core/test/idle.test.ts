import { defineJob } from '@nexjob/core';
import { expect, test } from 'vitest';
import { cluster } from './cluster.js';

const jobs = [defineJob({ name: 'nothing', execute() {} })];

test('with no notifications, a node finds jobs, schedules and pauses', async () => {
  const { client, start, pass } = cluster({ jobs, storageTimeout: '1h' });
  client.storage.intercept = (method, _, call) => (method === 'notify' ? undefined : call());
  await start();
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

test('stopping during a poll is no error', async () => {
  const { start, pass } = cluster({ jobs });
  const node = await start();
  const errors = [];
  node.on('error', (error) => errors.push(error));
  node.storage.intercept = (method, _, call) => (method === 'lanes' ? new Promise(() => {}) : call());
  await pass(2100);
  await Promise.all([node.stop(), pass(1000)]);
  expect(errors).toEqual([]);
});

test('a poll that is stuck holds up neither heartbeats nor the other polls', async () => {
  const { start, pass } = cluster({ jobs, storageTimeout: '1h' });
  const node = await start();
  await pass(0);
  const calls = { commit: 0, promote: 0 };
  node.storage.intercept = (method, _, call) => {
    if (method in calls) calls[method]++;
    return method === 'lanes' ? new Promise(() => {}) : call();
  };
  await pass(20_500);
  expect(calls).toEqual({ commit: 4, promote: 10 });
});
