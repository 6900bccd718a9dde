import { defineJob, NonRetryableError } from '@nexjob/core';
import { createTestNexJob } from '@nexjob/core/testing';
import { expect, test, vi } from 'vitest';
import { mockLogger, range } from './harness.js';
import { DAY, HOUR, MINUTE, never, SECOND, simulated } from './simulated.js';

const echo = defineJob({ name: 'echo', execute: (input) => input });
const hung = defineJob({ name: 'hung', execute: never });
const kit = (options) => createTestNexJob({ now: DAY, logger: mockLogger(), ...options });

test('ten jobs run at once, in the queue "default" at normal priority, and none times out', async () => {
  const nexjob = kit({ jobs: [hung], patience: 0 });
  const [{ id }] = await nexjob.enqueueMany(hung, range(12));
  await nexjob.advance('2d');
  expect(await nexjob.counts()).toMatchObject({ default: { processing: 10, enqueued: 2 } });
  expect(await nexjob.getJob(id)).toMatchObject({ priority: 'normal', attempts: 1, errors: [] });
});

test('a stop aborts a job shortly before 30 s, and has ended by then', async () => {
  const { start, client, pass, elapsed } = simulated();
  const times = {};
  const job = defineJob({
    name: 'deaf',
    execute: (_, { signal }) => new Promise(() => signal.addEventListener('abort', () => (times.abort = elapsed()))),
  });
  const node = await start({ jobs: [job] });
  const { id } = await node.enqueue(job);
  await pass(0);
  void node.stop().then(() => (times.stop = elapsed()));
  await pass(MINUTE);
  expect(times.abort).toBeGreaterThan(25 * SECOND);
  expect(times.stop).toBeLessThan(30 * SECOND);
  expect(await client.getJob(id)).toMatchObject({ status: 'enqueued', attempts: 0 });
});

test('a node beats every 5 s', async () => {
  const { start, client, pass } = simulated();
  await start();
  await pass(14 * SECOND);
  const [{ startedAt, lastSeenAt }] = await client.insights.nodes();
  expect(lastSeenAt - startedAt).toBe(10 * SECOND);
});

test.each([
  ['is gone', 10 * SECOND],
  ['stays open', 5 * MINUTE],
])('a silent node whose connection %s loses its job after %d ms', async (connection, wait) => {
  const { start, client, pass } = simulated();
  const silent = await start({ jobs: [hung] });
  const { id } = await silent.enqueue(hung);
  await pass(0);
  silent.storage.intercept = never;
  const judge = await start({ workers: 0 });
  const rescued = vi.fn();
  judge.on('rescued', rescued);
  judge.storage.intercept = async (method, _, call) =>
    method === 'pulse' && connection === 'is gone' ? { ...(await call()), connected: [] } : call();
  await pass(wait - 100);
  expect(await client.getJob(id)).toMatchObject({ status: 'processing' });
  await pass(200);
  expect(await client.getJob(id)).toMatchObject({ status: 'enqueued', attempts: 1 });
  expect(rescued.mock.calls).toMatchObject([[{ id }]]);
});

test.each([
  ['every 2 s behind wake-ups', true, undefined, 5],
  ['more often on a store that has none', false, undefined, 20],
  ['as it is told to, even there', false, '5s', 2],
])('an idle node polls %s', async (_, wakeUps, pollingInterval, expected) => {
  const { create, pass } = simulated();
  const node = create({ jobs: [echo], pollingInterval });
  let polls = 0;
  node.storage.intercept = (method, [listener], call) => {
    polls += Number(method === 'lanes');
    return method === 'listen' && !wakeUps ? listener.onState(false) : call();
  };
  await node.start();
  await pass(0);
  await pass(100);
  polls = 0;
  await pass(10 * SECOND);
  expect(polls).toBe(expected);
});

test('a handler that ignores its signal keeps its worker for 10 s', async () => {
  const { start, pass } = simulated();
  const node = await start({ jobs: [hung, echo], workers: 1 });
  const { id } = await node.enqueue(hung);
  await pass(0);
  const next = await node.enqueue(echo);
  await node.control.cancelJob(id);
  await pass(10 * SECOND - 1);
  expect(await node.getJob(next.id)).toMatchObject({ status: 'enqueued' });
  await pass(1);
  expect(await node.getJob(next.id)).toMatchObject({ status: 'succeeded' });
});

test('finished jobs are kept for 7 days, failed ones for 30 and dead letters for 60', async () => {
  const job = defineJob({
    name: 'end',
    execute(how) {
      if (how === 'failed') throw new NonRetryableError('no');
      if (how === 'deadLetter') throw new Error('no');
    },
  });
  const nexjob = kit({ jobs: [job], maxAttempts: 1 });
  await nexjob.enqueueMany(job, ['succeeded', 'failed', 'deadLetter']);
  await nexjob.enqueue(job, 'expired', { runAt: 0, deadlineAfter: 1 });
  await nexjob.control.cancelJob((await nexjob.enqueue(job, 'cancelled')).id);
  const keptAt = async (age) => {
    await nexjob.advance(DAY + age - nexjob.now());
    return (await nexjob.findJobs()).jobs.map(({ input }) => input).sort();
  };
  for (const [days, kept, afterwards] of [
    [7, 5, ['deadLetter', 'failed']],
    [30, 2, ['deadLetter']],
    [60, 1, []],
  ]) {
    expect(await keptAt(days * DAY - 1)).toHaveLength(kept);
    expect(await keptAt(days * DAY + HOUR)).toEqual(afterwards);
  }
});

test('a node purges each hour, a thousand jobs at a time until it is done', async () => {
  const { create, pass, elapsed } = simulated();
  const quiet = { pollingInterval: '1h', heartbeatInterval: '1h', heartbeatTimeout: '2h' };
  const node = create({ jobs: [echo], retention: { succeeded: '30m' }, ...quiet });
  const purges = [];
  node.storage.intercept = async (method, [, state], call) => {
    const answer = await call();
    if (method === 'purge' && state === 'succeeded') purges.push([elapsed() / MINUTE, answer]);
    return answer;
  };
  await node.enqueueMany(echo, range(2100));
  await node.start();
  await pass(2 * HOUR);
  expect(purges.join(' ')).toBe('1,0 61,1000 61,1000 61,100 61,0');
});

test('the latest 200 log lines are kept, of any level', async () => {
  const job = defineJob({ name: 'wordy', execute: (_, ctx) => range(250).map((line) => ctx.logger.debug(`${line}`)) });
  const nexjob = kit({ jobs: [job] });
  const { id } = await nexjob.enqueue(job);
  await nexjob.runUntilIdle();
  expect((await nexjob.getJob(id)).logs.map(({ message }) => Number(message))).toEqual(range(250).slice(50));
});

test('a circuit opens for a minute after five failures, then for twice as long, and recovers for two', async () => {
  let failures = 6;
  const job = defineJob({ name: 'call', execute: () => failures-- > 0 && Promise.reject(new Error('down')) });
  const nexjob = kit({ jobs: [job], workers: 1, queueOptions: { default: { circuitBreaker: {} } } });
  const states = [];
  nexjob.on('circuit', ({ state }) => states.push(`${(nexjob.now() - DAY) / MINUTE} ${state}`));
  await nexjob.enqueueMany(job, range(10));
  await nexjob.advance('10m');
  expect(states).toEqual(['0 open', '1 halfOpen', '1 open', '3 halfOpen', '3 recovering', '5 closed']);
});

test('a schedule is in UTC, skips overlaps and makes up for missed occurrences once', async () => {
  const nexjob = kit({ jobs: [echo] });
  await nexjob.recurring('a', { job: echo, cron: '0 9 * * *' });
  const nextRunAt = new Date(DAY + 9 * HOUR);
  expect(await nexjob.control.getRecurring('a')).toMatchObject({ nextRunAt, overlap: 'skip', missed: 'once' });
});

test("a trigger's redelivery makes no job for 7 days, although the first was purged", async () => {
  const job = defineJob({ ...echo, retention: { purgeOnSuccess: true } });
  let deliver;
  const run = (intake) => {
    deliver = () => intake.store({ id: 'm', identity: 'm', body: 'text' });
    return never();
  };
  const nexjob = kit({ triggers: [{ system: 'test', source: 'inbox', options: { job }, run }] });
  const jobsAfter = async (wait) => {
    await nexjob.advance(wait);
    await deliver();
    return nexjob.enqueued(job).length;
  };
  expect([await jobsAfter(0), await jobsAfter(7 * DAY - 1), await jobsAfter(1)]).toEqual([1, 1, 2]);
});
