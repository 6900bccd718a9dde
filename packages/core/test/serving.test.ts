import { declareJob, defineJob } from '@nexjob/core';
import { expect, test, vi } from 'vitest';
import { range } from './harness.js';
import { MINUTE, never, simulated } from './simulated.js';

const mail = defineJob({ name: 'mail', queue: 'mail', execute() {} });
const ONE_AT_A_TIME = [{ resource: 'api', maxConcurrent: 1 }];

const unservedBy = ({ logger }) =>
  logger.warn.mock.calls.filter(([, message]) => message?.includes('No live node')).map(([{ queue }]) => queue);

test('a node warns once of each queue that its own jobs are sent to and nobody serves', async () => {
  const { start, pass } = simulated();
  await start({ jobs: [mail], queues: ['served'] });
  const node = await start({ jobs: [mail] });
  await pass(MINUTE);
  for (const queue of ['served', 'mistyped', 'mistyped']) await node.enqueue(mail, undefined, { queue });
  await node.enqueue('foreign', undefined, { queue: 'theirs' });
  await pass(MINUTE);
  expect(unservedBy(node)).toEqual(['mistyped']);
});

test('a node without workers runs nothing, and warns when the last that has some leaves', async () => {
  const { start, pass } = simulated();
  const worker = await start({ jobs: [mail] });
  const producer = await start({ jobs: [mail], workers: 0 });
  await pass(MINUTE);
  expect(unservedBy(producer)).toEqual([]);
  await Promise.all([worker.stop(), pass(1000)]);
  const { id } = await producer.enqueue(mail);
  await pass(MINUTE);
  expect(unservedBy(producer)).toEqual(['mail']);
  expect(await producer.getJob(id)).toMatchObject({ status: 'enqueued' });
});

test.each([
  ['adds', [], ONE_AT_A_TIME, 1],
  ['drops', ONE_AT_A_TIME, [], 4],
  ['raises', ONE_AT_A_TIME, [{ resource: 'api', maxConcurrent: 3 }], 3],
])("an owner that %s a throttle beats a stale declaration's", async (_, stale, throttle, processing) => {
  const { start, client, pass } = simulated();
  await start({ jobs: [{ name: 'call', throttle, execute: never }] });
  await client.enqueueMany(declareJob({ name: 'call', throttle: stale }), range(4));
  await pass(MINUTE);
  expect(await client.counts()).toMatchObject({ default: { processing, enqueued: 4 - processing } });
});

test('throttled names take turns with the rest at their priority', async () => {
  const { start, client, pass } = simulated();
  const started = [];
  const execute = (_, ctx) => void started.push(ctx.name);
  const jobs = [
    ...['a', 'b'].map((name) => ({ name, throttle: [{ resource: name, maxConcurrent: 5 }], execute })),
    { name: 'plain', execute },
    { name: 'urgent', priority: 'high', throttle: ONE_AT_A_TIME, execute },
  ];
  for (const job of jobs) await client.enqueueMany(job, range(10));
  await start({ jobs, workers: 1, runAhead: false });
  await pass(1000);
  expect(started.slice(0, 10)).toEqual(Array(10).fill('urgent'));
  expect(new Set(started.slice(10, 14))).toEqual(new Set(['a', 'b', 'plain']));
});

test("a node that reaches a breaker's threshold starts nothing, even before it can publish that", async () => {
  const { create, client, pass } = simulated();
  const execute = vi.fn(() => Promise.reject(new Error('down')));
  const node = create({
    jobs: [{ name: 'call', execute }],
    workers: 1,
    queueOptions: { default: { circuitBreaker: {} } },
  });
  node.storage.intercept = (method, [write], call) =>
    method === 'commit' && write.records.some(({ value }) => value?.includes('openUntil')) ? never() : call();
  await node.enqueueMany('call', range(20));
  await node.start();
  await pass(5000);
  expect(execute).toHaveBeenCalledTimes(5);
  expect(await client.insights.queues()).toMatchObject([{ circuit: { state: 'closed' } }]);
});
