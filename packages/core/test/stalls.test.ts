import { defineJob } from '@nexjob/core';
import { createTestNexJob } from '@nexjob/core/testing';
import { expect, test } from 'vitest';
import { mockLogger, range } from './harness.js';
import { MINUTE, never, simulated } from './simulated.js';

const hang = defineJob({ name: 'hang', execute: never });
const quick = defineJob({ name: 'quick', execute() {} });
const warnings = (logger) => logger.warn.mock.calls.map((args) => args.at(-1));

test.each([
  ['all the workers of a node', { workers: 2 }],
  ['all that a queue may use', { queueOptions: { default: { workers: 2 } } }],
])('hung handlers that have %s show in health, the log and explain, until they are gone', async (_, options) => {
  const { start, client, pass } = simulated();
  const node = await start({ jobs: [hang, quick], ...options });
  const hung = await client.enqueueMany(hang, range(2));
  await pass(10 * MINUTE);
  // Nothing is waiting for them yet.
  expect(await node.health()).toMatchObject({ status: 'healthy' });
  expect(warnings(node.logger)).toEqual([]);

  const { id } = await client.enqueue(quick);
  await pass(2 * MINUTE);
  const said = expect.stringMatching(
    `started nothing from the queue "default" for 1\\d minutes.*"hang" \\(${hung[0].id}`,
  );
  expect(await node.health()).toMatchObject({ status: 'degraded', problems: [said] });
  expect(warnings(node.logger)).toEqual([said]);
  const [explanation] = await Promise.all([client.control.explain(id), pass(1000)]);
  expect(explanation).toEqual({ reason: 'workersBusy', message: said, jobs: hung.map((each) => each.id) });

  await Promise.all([client.control.cancelJob(hung[0].id), pass(MINUTE)]);
  expect((await client.getJob(id)).status).toBe('succeeded');
  expect((await node.health()).problems).not.toContainEqual(said);
});

test('a node that is busy but keeps starting jobs is healthy', async () => {
  const { start, client, pass, sleep } = simulated();
  const slow = defineJob({ name: 'slow', execute: () => sleep(4 * MINUTE) });
  const node = await start({ jobs: [slow], workers: 1 });
  await client.enqueueMany(slow, range(5));
  await pass(15 * MINUTE);
  expect(await node.health()).toMatchObject({ status: 'healthy' });
  expect(warnings(node.logger)).toEqual([]);
});

test('a handler that waits for another job holds no worker, and is not blamed', async () => {
  const { start, client, pass } = simulated();
  const waiter = defineJob({ name: 'waiter', execute: (id) => node.waitFor(id) });
  const node = await start({ jobs: [waiter, hang, quick], workers: 1 });
  await client.enqueue(waiter, (await client.enqueue(quick, undefined, { delay: '1d' })).id);
  const [hung, ready] = await client.enqueueMany(hang, range(2));
  await pass(10 * MINUTE);
  const [explanation] = await Promise.all([client.control.explain(ready.id), pass(1000)]);
  expect(explanation.jobs).toEqual([hung.id]);
});

test('over three days the warning is repeated, ever more rarely', async () => {
  const logger = mockLogger();
  const nexjob = createTestNexJob({ jobs: [hang], logger });
  await nexjob.enqueueMany(hang, range(11));
  await nexjob.advance('3d');
  expect((await nexjob.health()).problems).toEqual([expect.stringContaining('for 3 days')]);
  expect(warnings(logger)).toHaveLength(10);
});
