import { expect, test } from 'vitest';
import { range } from './harness.js';
import { MINUTE, never, simulated } from './simulated.js';

const options = { jobs: [{ name: 'hung', execute: never }], heartbeatTimeout: '10s', workers: 20 };
const crash = (node) => Object.assign(node.storage, { intercept: never });
const attemptsOf = async (client, status) => (await client.findJobs({ status })).jobs.map(({ attempts }) => attempts);

test('after one crash, jobs on their last attempt run side by side', async () => {
  const { start, client, pass } = simulated();
  await client.enqueueMany('hung', range(20), { queue: 'default', maxAttempts: 2 });
  const doomed = await start(options);
  await pass(1000);
  crash(doomed);
  const node = await start(options);
  await pass(30_000);
  expect((await node.health()).workers.active).toBe(20);
  expect(await attemptsOf(client, 'processing')).toEqual(Array(20).fill(2));
});

test('jobs that ran during two crashes start a minute apart, beside any others, and explain says why', async () => {
  const { start, client, pass } = simulated();
  const [first, second] = await client.enqueueMany('hung', range(3), { queue: 'default' });
  for (const _ of range(2)) {
    const doomed = await start(options);
    await pass(30_000);
    expect((await doomed.health()).workers.active).toBe(3);
    crash(doomed);
  }
  await start(options);
  await pass(30_000);
  await client.enqueueMany('hung', range(2));
  await pass(1000);
  expect((await attemptsOf(client, 'processing')).sort()).toEqual([1, 1, 3]);
  const [explanation] = await Promise.all([client.control.explain(second.id), pass(1000)]);
  expect(explanation).toMatchObject({ reason: 'suspectedOfCrashes', jobs: [first.id] });
  await pass(MINUTE);
  expect((await attemptsOf(client, 'processing')).sort()).toEqual([1, 1, 3, 3]);
});

test('a crash costs a prefetched job nothing on its last attempt, and ends one that had started', async () => {
  const { start, client, pass } = simulated();
  let doomed;
  const started = [];
  const job = {
    name: 'once',
    retry: { maxAttempts: 1 },
    execute(n) {
      started.push(n);
      return n === 100 ? never(crash(doomed)) : undefined;
    },
  };
  doomed = await start({ ...options, jobs: [job], workers: 1 });
  await client.enqueueMany('once', range(300));
  await pass(50);
  expect((await client.counts()).default.processing).toBeGreaterThan(10);
  await start({ ...options, jobs: [job] });
  await pass(MINUTE);
  expect(started.toSorted((a, b) => a - b)).toEqual(range(300));
  const { jobs: failed } = await client.findJobs({ status: 'failed' });
  expect(failed.map(({ input }) => input)).toContain(100);
  expect(failed.filter(({ input }) => input > 100)).toEqual([]);
});

test('a job whose outcome the store forgot runs again on the live node, and keeps its steps', async () => {
  const { start, client, pass } = simulated();
  const calls = { runs: 0, steps: 0 };
  const execute = (_, ctx) => ctx.step('once', () => ++calls.steps).then(() => ++calls.runs);
  const node = await start({ jobs: [{ name: 'job', execute }, ...options.jobs] });
  node.storage.intercept = (method, [moves], call) =>
    method === 'settle' && moves[0].state === 'succeeded' && calls.runs === 1 ? moves.map(() => true) : call();
  const [{ id }, hung] = [await client.enqueue('job'), await client.enqueue('hung')];
  await pass(40_000);
  expect(await client.getJob(id)).toMatchObject({ status: 'succeeded', result: 2 });
  expect(calls).toEqual({ runs: 2, steps: 1 });
  expect(await client.getJob(hung.id)).toMatchObject({ status: 'processing', attempts: 1 });
  expect((await node.health()).workers.active).toBe(1);
});
