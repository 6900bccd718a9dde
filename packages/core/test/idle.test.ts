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

test('a poll that is stuck holds up neither heartbeats nor the other polls', async () => {
  const { start, pass } = cluster({ jobs, storageTimeout: '1h' });
  const node = await start();
  const calls = { commit: 0, promote: 0 };
  node.storage.intercept = (method, _, call) => {
    if (method in calls) calls[method]++;
    return method === 'lanes' ? new Promise(() => {}) : call();
  };
  await pass(20_500);
  expect(calls).toEqual({ commit: 4, promote: 10 });
});
