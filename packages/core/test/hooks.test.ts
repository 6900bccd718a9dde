import { AsyncLocalStorage } from 'node:async_hooks';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { currentJob, defineJob, JobTimeoutError, memoryStorage, SnoozeError } from '@nexjob/core';
import { createTestNexJob } from '@nexjob/core/testing';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { create, eventually, mockLogger, run, start } from './harness.js';

const kit = (options) => createTestNexJob({ logger: mockLogger(), ...options });
const fails = defineJob({ name: 'fails', execute: () => Promise.reject(new Error('no')) });
const echo = defineJob({ name: 'echo', execute: (input) => input });

function carrier() {
  const storage = new AsyncLocalStorage();
  return { storage, capture: () => storage.getStore(), restore: (value, next) => storage.run(value, next) };
}

test('onError hears of failures and timeouts, but not of waits or snoozes', async () => {
  const onError = vi.fn(() => delay(5));
  const trace = { traceparent: `00-${'a'.repeat(32)}-${'b'.repeat(16)}-01` };
  let snoozed = false;
  const job = defineJob({
    name: 'job',
    async execute(_, ctx) {
      await ctx.sleep('first', '1m');
      if (!snoozed) {
        snoozed = true;
        throw new SnoozeError('1m');
      }
      if (ctx.attempt === 1) throw new RangeError('no');
      await new Promise((resolve) => ctx.signal.addEventListener('abort', resolve));
    },
  });
  const nexjob = kit({ jobs: [job], onError, timeout: '1m', plugins: [{ name: 'trace', currentTrace: () => trace }] });
  const { id } = await nexjob.enqueue(job, { at: new Date(5) }, { tags: ['a'], partition: 'acme', maxAttempts: 2 });
  await nexjob.advance('1h');
  const about = { id, input: { at: new Date(5) }, tags: ['a'], partition: 'acme', trace, maxAttempts: 2 };
  expect(onError.mock.calls).toMatchObject([
    [expect.any(RangeError), { ...about, attempt: 1, status: 'scheduled' }],
    [expect.any(JobTimeoutError), { ...about, attempt: 2, status: 'failed' }],
  ]);
});

test("every hook is called, after the job's own, although each throws", async () => {
  const [calls, logger] = [[], mockLogger()];
  const hook = (what) =>
    async function () {
      await delay(1);
      calls.push(`${what} of ${this.name ?? 'the instance'}, in ${currentJob().name}`);
      throw new Error(what);
    };
  const hooks = { onError: hook('onError'), onDeadLetter: hook('onDeadLetter') };
  const own = defineJob({ ...fails, name: 'own', onDeadLetter: hooks.onDeadLetter });
  const nexjob = kit({ jobs: [own, fails], maxAttempts: 1, logger, ...hooks, plugins: [{ name: 'sentry', ...hooks }] });
  await nexjob.enqueueMany([{ job: own }, { job: fails }]);
  await nexjob.runUntilIdle();
  expect(calls.filter((call) => /^onDead.*own$/.test(call))).toEqual([
    'onDeadLetter of own, in own',
    'onDeadLetter of sentry, in own',
    'onDeadLetter of the instance, in own',
  ]);
  expect(calls.filter((call) => call.endsWith('fails'))).toHaveLength(4);
  expect(logger.error.mock.calls.filter(([{ err }]) => err.message.startsWith('on'))).toHaveLength(9);
});

test('stop waits for onError', async () => {
  const states = [];
  const onError = async () => {
    states.push('began');
    await delay(50);
    states.push('sent');
  };
  const nexjob = await start({ jobs: [fails], onError, shutdownTimeout: '20s' });
  await nexjob.enqueue(fails);
  await eventually(() => expect(states).toContain('began'));
  await nexjob.stop();
  expect(states).toEqual(['began', 'sent']);
});

test("a job's timeout wins over the instance's, and that over a plugin's", async () => {
  const hangs = (name, timeout) => defineJob({ name, timeout, execute: () => new Promise(() => {}) });
  const jobs = [hangs('own', '3s'), hangs('none')];
  const plugins = [{ name: 'a', timeout: '1s' }];
  for (const [timeout, expected] of [
    ['2s', 2000],
    [undefined, 1000],
  ]) {
    const nexjob = kit({ jobs, plugins, timeout, maxAttempts: 1 });
    await nexjob.enqueueMany(jobs.map((job) => ({ job })));
    await nexjob.advance('1m');
    expect(nexjob.enqueued().map(({ error }) => Number(/\d+/.exec(error.message)))).toEqual([3000, expected]);
  }
});

test('the schema, middleware, handler and hooks run in the context of the enqueue, and no other job does', async () => {
  const [tenant, request, seen] = [carrier(), carrier(), []];
  const note = (where) => seen.push([where, tenant.capture(), request.capture()]);
  const job = defineJob({
    name: 'job',
    input: z.string().refine(() => !currentJob() || note('schema')),
    execute: () => note('handler') && Promise.reject(new Error('no')),
    onDeadLetter: () => note('own'),
  });
  const nexjob = kit({
    jobs: [job],
    maxAttempts: 1,
    context: tenant,
    plugins: [{ name: 'request', context: request, middleware: (_, next) => note('middleware') && next() }],
    onError: () => note('onError'),
    onDeadLetter: () => note('onDeadLetter'),
  });
  const places = ['handler', 'middleware', 'onDeadLetter', 'onError', 'own', 'schema'];
  await tenant.storage.run({ id: 7n }, () => request.storage.run('r1', () => nexjob.enqueue(job, '')));
  await nexjob.runUntilIdle();
  expect(seen.splice(0).sort()).toEqual(places.map((place) => [place, { id: 7n }, 'r1']));
  await nexjob.enqueue(job, '');
  await nexjob.runUntilIdle();
  expect(seen.sort()).toEqual(places.map((place) => [place, undefined, undefined]));
});

test('a context passes through a service that has no "context" option', async () => {
  const [storage, context] = [memoryStorage(), carrier()];
  const last = defineJob({ name: 'last', queue: 'last', execute: () => context.capture() });
  const between = defineJob({ name: 'between', execute: async (_, ctx) => (await ctx.enqueue(last)).id });
  await start({ storage, jobs: [between] });
  const nexjob = await start({ storage, jobs: [last], context });
  expect(await nexjob.waitFor(await context.storage.run('acme', () => run(nexjob, between)))).toBe('acme');
});

test('a batch runs in the values that all its items share', async () => {
  const [tenant, request, seen] = [carrier(), carrier(), []];
  const executeBatch = async () => void seen.push([await delay(5, tenant.capture()), request.capture()]);
  const job = defineJob({ name: 'job', batch: { size: 2, wait: '1s' }, executeBatch });
  const nexjob = kit({ jobs: [job], context: tenant, plugins: [{ name: 'request', context: request }] });
  for (const id of ['r1', 'r2'])
    await tenant.storage.run('acme', () => request.storage.run(id, () => nexjob.enqueue(job)));
  await nexjob.advance('1s');
  expect(seen).toEqual([['acme', undefined]]);
});

test('a restore that fails, or forgets next, fails the attempt, and the hooks still hear of it', async () => {
  for (const restore of [() => {}, () => Promise.reject(new Error('"context.restore" found no tenant'))]) {
    const onError = vi.fn();
    const nexjob = kit({ jobs: [echo], onError, context: { capture: () => 'acme', restore } });
    await nexjob.enqueue(echo);
    await nexjob.runUntilIdle();
    expect(onError.mock.calls).toMatchObject([
      [{ message: expect.stringContaining('context.restore') }, { attempt: 1 }],
    ]);
  }
});

test('bad hooks and contexts are refused by name', async () => {
  expect(() => create({ context: { capture() {} } })).toThrow('"context" must have the functions');
  expect(() => create({ plugins: [{ name: 'a', onError: 1 }] })).toThrow('Plugin "a": "onError"');
  expect(() => create({ types: { Money: { is() {} } } })).toThrow('"types.Money"');
  const enqueueWith = (value) => create({ context: { ...carrier(), capture: () => value } }).enqueue(echo);
  await expect(enqueueWith('x'.repeat(9000))).rejects.toThrow('"context.capture" gave is larger than 8192');
  await expect(enqueueWith(Promise.resolve())).rejects.toThrow('instance of Promise');
});

test('middleware sees the input that execute gets, and the refusal of one that is invalid', async () => {
  const seen = [];
  const input = z.object({ count: z.string().transform((text) => delay(5, Number(text))) });
  const job = defineJob({ ...echo, input });
  const middleware = (ctx, next) => next().finally(() => seen.push(ctx.input));
  const nexjob = kit({
    jobs: [job],
    workers: 1,
    middleware: [(ctx, next) => seen.push(ctx.input) && next(), middleware],
  });
  await nexjob.enqueue(job, { count: '5' });
  await nexjob.enqueue({ name: 'echo' }, {});
  await nexjob.runUntilIdle();
  expect(seen).toEqual([{ count: 5 }, { count: 5 }, undefined, undefined]);
});

test('the test kit calls an asynchronous codec, and still lists its jobs at once', async () => {
  const codec = { name: 'gzip', encode: vi.fn(promisify(gzip)), decode: vi.fn(promisify(gunzip)) };
  const nexjob = kit({ jobs: [echo], codec });
  await nexjob.enqueue(echo, { to: 'ada' }, { delay: '1h' });
  expect(nexjob.enqueued(echo)).toMatchObject([{ input: { to: 'ada' } }]);
  await nexjob.advance('1h');
  expect(nexjob.enqueued(echo)).toMatchObject([{ status: 'succeeded', attempts: 1, result: { to: 'ada' } }]);
  expect(codec.encode).toHaveBeenCalledTimes(2);
  expect(codec.decode).toHaveBeenCalled();
});
