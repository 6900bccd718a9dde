import { defineJob } from '@nexjob/core';
import { expect, test } from 'vitest';
import { sleep } from '../src/support/clock.js';
import { cluster } from './cluster.js';
import { range } from './harness.js';

test.each(range(12))('jobs start when a rate is cleared %i ms after they came, whatever is in flight', async (gap) => {
  const { client, start, pass, time } = cluster();
  const throttle = [{ resource: 'api', maxConcurrent: 5, scope: 'cluster' }];
  const job = defineJob({ name: 'call', throttle, execute() {} });
  await client.control.setLimit('api', { rate: { limit: 1, per: 2000 } });
  const node = await start({ jobs: [job] });
  await Promise.all([client.enqueue(job), pass(1000)]);
  node.storage.intercept = (_, [query], call) => sleep(time, query?.kind === 'permit' ? 4 : 1).then(call);
  await client.control.setLimit('api', { rate: { limit: 1, per: '1h' } });
  await Promise.all([client.enqueueMany(job, Array(3).fill(undefined)), pass(gap)]);
  await Promise.all([client.control.clearLimit('api'), pass(10_000)]);
  expect((await client.counts()).default).toMatchObject({ succeeded: 4 });
});
