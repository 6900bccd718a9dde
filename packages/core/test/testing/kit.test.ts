import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { defineJob, JobFailedError, WaitTimeoutError } from '@nexjob/core';
import { createTestNexJob } from '@nexjob/core/testing';
import { afterEach, expect, test, vi } from 'vitest';

const logger = { debug() {}, info() {}, warn() {}, error() {} };
const create = (jobs, options = {}) => createTestNexJob({ jobs, logger, now: 0, ...options });
const echo = defineJob({ name: 'echo', execute: (input) => input });
const statuses = (nexjob, job?) => nexjob.enqueued(job).map(({ status }) => status);
const DAY = 86_400_000;

afterEach(() => vi.useRealTimers());

test('jobs run only when the test says, and then by priority', async () => {
  const ran = [];
  const job = defineJob({ name: 'note', execute: (input) => void ran.push(input) });
  const nexjob = create([job, echo], { workers: 1 });
  await nexjob.runUntilIdle();
  await nexjob.enqueue(job, 'low', { priority: 'low' });
  await nexjob.enqueue(job, 'critical', { priority: 'critical' });
  await nexjob.enqueue(echo, 1, { delay: 1 });
  await sleep(20);
  expect(nexjob.enqueued(job)).toMatchObject([{ input: 'low', status: 'enqueued' }, { input: 'critical' }]);
  await nexjob.runUntilIdle();
  expect(ran).toEqual(['critical', 'low']);
  expect(statuses(nexjob)).toEqual(['succeeded', 'succeeded', 'scheduled']);
  expect(nexjob.now()).toEqual(new Date(0));
});

test('a delayed job runs at its very millisecond', async () => {
  const nexjob = create([echo]);
  for (const delay of [1000, 1002]) await nexjob.enqueue(echo, delay, { delay });
  await nexjob.advance(1001);
  expect(statuses(nexjob)).toEqual(['succeeded', 'scheduled']);
  await nexjob.advance(1);
  expect(statuses(nexjob)).toEqual(['succeeded', 'succeeded']);
});

test('retries follow the seed, and the dead-letter handler is waited for', async () => {
  const attemptTimes = async (seed) => {
    const times = [];
    const job = defineJob({
      name: 'fail',
      execute() {
        times.push(+nexjob.now());
        throw new Error('no');
      },
      onDeadLetter: () => sleep(200).then(() => times.push('dead')),
    });
    const nexjob = create([job], { seed });
    await nexjob.enqueue(job);
    await nexjob.advance('7d');
    return times;
  };
  const [first, again, other] = await Promise.all([1, 1, 2].map(attemptTimes));
  expect(first).toHaveLength(11);
  expect(first.at(-1)).toBe('dead');
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});

test('sleeps, rate limits and retention follow the clock, and purged jobs are still listed', async () => {
  const job = defineJob({
    name: 'drip',
    throttle: [{ resource: 'mail', rate: { limit: 1, per: '1h' }, scope: 'cluster' }],
    execute: (_, ctx) => ctx.sleep('wait', '40d').then(() => +nexjob.now()),
  });
  const nexjob = create([job]);
  const [{ id }] = await nexjob.enqueueMany(job, ['a', 'b']);
  await nexjob.advance('60d');
  const [a, b] = nexjob.enqueued(job);
  expect(a).toMatchObject({ input: 'a', result: 40 * DAY });
  expect(b.result - a.result).toBeGreaterThanOrEqual(3_600_000);
  expect(await nexjob.getJob(id)).toBeUndefined();
});

test('the clock stands still for real work, even past a timeout', async () => {
  const job = defineJob({
    name: 'read',
    timeout: 10,
    execute: async () => (await sleep(400, await readFile(import.meta.filename))).length > 0,
  });
  const nexjob = create([job]);
  await nexjob.enqueue(job);
  await nexjob.advance('1h');
  expect(nexjob.enqueued(job)).toMatchObject([{ result: true, attempts: 1 }]);
});

test.each([
  ['on its signal', (signal) => once(signal, 'abort').then(() => signal.throwIfAborted())],
  ['in a long timer', (signal) => sleep(DAY, undefined, { signal })],
  ['for ever', () => new Promise(() => {})],
  [
    'polling',
    async (signal) => {
      for (;;) await sleep(5, undefined, { signal });
    },
  ],
])('a handler that hangs %s times out on the clock', async (_, hang) => {
  const job = defineJob({
    name: 'hang',
    timeout: '1m',
    retry: { maxAttempts: 2 },
    execute: (_, ctx) => hang(ctx.signal),
  });
  const nexjob = create([job], { patience: 300 });
  const { id } = await nexjob.enqueue(job);
  await nexjob.advance('59s');
  expect(statuses(nexjob)).toEqual(['processing']);
  await expect(nexjob.waitFor(id)).rejects.toThrow(JobFailedError);
  expect((await nexjob.getJob(id)).errors).toMatchObject([{ name: 'JobTimeoutError' }, { name: 'JobTimeoutError' }]);
});

test('a handler can wait for another job, which moves no time by itself', async () => {
  const parent = defineJob({
    name: 'parent',
    execute: async (delay, ctx) => nexjob.waitFor((await ctx.enqueue(echo, 'done', { delay })).id),
  });
  const nexjob = create([parent, echo]);
  await nexjob.enqueueMany(parent, [0, DAY]);
  await nexjob.runUntilIdle();
  expect(statuses(nexjob, parent)).toEqual(['succeeded', 'processing']);
  await nexjob.advance('1d');
  expect(nexjob.enqueued(parent).map(({ result }) => result)).toEqual(['done', 'done']);
});

test('waitFor moves the clock as far as it must, and says why a job never ends', async () => {
  const nexjob = create([echo]);
  const { id } = await nexjob.enqueue(echo, 7, { delay: '30d' });
  await expect(nexjob.waitFor(id, { timeout: '1d' })).rejects.toThrow(WaitTimeoutError);
  expect(+nexjob.now()).toBe(DAY);
  expect(await nexjob.waitFor(id)).toBe(7);
  expect(+nexjob.now()).toBe(30 * DAY);
  await nexjob.control.pauseQueue('default');
  await expect(nexjob.waitFor((await nexjob.enqueue(echo)).id, { timeout: '1d' })).rejects.toThrow(/paused/);
});

test('stop aborts a handler that hangs', async () => {
  const aborted = vi.fn();
  const job = defineJob({ name: 'hang', execute: (_, ctx) => once(ctx.signal, 'abort').then(aborted) });
  const nexjob = create([job]);
  await nexjob.enqueue(job);
  await nexjob.runUntilIdle();
  await nexjob.stop();
  expect(aborted).toHaveBeenCalledOnce();
});

test('an isolated job runs in this process', async () => {
  const job = defineJob({ name: 'pid', isolation: { entry: import.meta.url }, execute: () => process.pid });
  const nexjob = create([job]);
  expect(await nexjob.waitFor((await nexjob.enqueue(job)).id)).toBe(process.pid);
});

test("it works with vitest's fake timers on", async () => {
  vi.useFakeTimers();
  const job = defineJob({
    name: 'hang',
    timeout: '1m',
    retry: { maxAttempts: 1 },
    execute: () => new Promise(() => {}),
  });
  const nexjob = create([job, echo], { recurring: { daily: { job: echo, cron: '@daily' } } });
  await nexjob.enqueue(job);
  await nexjob.advance('2d');
  expect(statuses(nexjob)).toEqual(['failed', 'succeeded', 'succeeded']);
  await nexjob.stop();
});

test("it works with node:test's fake timers on, and lets the process end without stop()", () => {
  const script = `
    import { mock } from 'node:test';
    import { createTestNexJob } from '@nexjob/core/testing';
    mock.timers.enable();
    const job = { name: 'hang', timeout: '1m', retry: { maxAttempts: 1 }, execute: () => new Promise(() => {}) };
    const nexjob = createTestNexJob({ jobs: [job], recurring: { daily: { job, cron: '@daily' } } });
    await nexjob.advance('25h');
    console.log(nexjob.enqueued(job)[0].status);`;
  const output = execFileSync(process.execPath, ['--input-type=module', '--eval', script], {
    stdio: 'pipe',
    timeout: 20_000,
  });
  expect(String(output).trim()).toBe('failed');
});

test('it takes the transaction that the code under test gives', async () => {
  const tx = {};
  const complete = defineJob({ name: 'complete', execute: (_, ctx) => ctx.complete({ tx, result: 'done' }) });
  const nexjob = create([echo, complete]);
  const { id } = await nexjob.enqueue(echo, 1, { tx, idempotencyKey: 'k' });
  await nexjob.enqueue(echo, 2);
  await nexjob.enqueueMany(echo, [3], { tx, after: id, delay: '1h' });
  await nexjob.enqueue(complete, undefined, { tx });
  expect(nexjob.enqueued(echo).map(({ input }) => input)).toEqual([1, 2, 3]);
  await nexjob.advance('1h');
  expect(nexjob.enqueued().map(({ result }) => result)).toEqual([1, 2, 3, 'done']);
});

test('bad options and durations are refused by name', async () => {
  expect(() => createTestNexJob({ worker: 1 })).toThrow('"worker"');
  expect(() => createTestNexJob({ now: 'soon' })).toThrow('"now"');
  await expect(create([]).advance(-1)).rejects.toThrow('advance: duration');
});
