import { AsyncLocalStorage } from 'node:async_hooks';
import { Writable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { currentJob, defineJob, jobLogFields, NonRetryableError } from '@nexjob/core';
import pino from 'pino';
import { expect, test, vi } from 'vitest';
import winston from 'winston';
import { create, eventually, mockLogger, range, run, start } from './harness.js';

const echo = defineJob({ name: 'echo', execute: (input) => input });
const runAll = async (nexjob, job, inputs) =>
  Promise.all((await nexjob.enqueueMany(job, inputs)).map(({ id }) => nexjob.waitFor(id)));

function collector() {
  const lines = [];
  const write = (chunk, _, done) => {
    lines.push(JSON.parse(chunk));
    done();
  };
  return { lines, stream: new Writable({ write }) };
}

test.each([
  ['pino', 'msg', (stream) => pino({ mixin: jobLogFields }, stream)],
  [
    'winston',
    'message',
    (stream) => {
      const fields = winston.format(jobLogFields);
      const format = winston.format.combine(fields(), winston.format.json());
      return winston.createLogger({ format, transports: [new winston.transports.Stream({ stream })] });
    },
  ],
])("%s's lines carry the fields of the job that logged them", async (_, messageKey, build) => {
  const { lines, stream } = collector();
  const logger = build(stream);
  const job = defineJob({
    name: 'job',
    queue: 'q',
    execute: (_, ctx) => nextTurn().then(() => void logger.info(ctx.id)),
  });
  await runAll(await start({ jobs: [job] }), job, range(50));
  logger.info('outside');
  await eventually(() => expect(lines).toHaveLength(51));
  expect(lines.pop()).not.toHaveProperty(['NexJob.JobId']);
  for (const line of lines) {
    expect(line).toMatchObject({
      'NexJob.JobId': line[messageKey],
      'NexJob.JobType': 'job',
      'NexJob.Queue': 'q',
      'NexJob.Attempt': 1,
      'NexJob.TraceParent': '',
    });
  }
});

test("ctx.logger, the engine's lines and onDeadLetter all reach pino with the job's fields", async () => {
  const { lines, stream } = collector();
  const logger = pino({ mixin: jobLogFields }, stream);
  const job = defineJob({
    name: 'job',
    execute(_, ctx) {
      ctx.logger.info({ order: 7 }, '100% of %s', 'it');
      throw new NonRetryableError('declined');
    },
    onDeadLetter: () => nextTurn().then(() => logger.warn('alerted')),
  });
  const { id } = await (await start({ jobs: [job], logger })).enqueue(job);
  await eventually(() =>
    expect(lines).toMatchObject([
      { 'NexJob.JobId': id, order: 7, msg: '100% of it' },
      { 'NexJob.JobId': id, level: 50, err: { message: 'declined' } },
      { 'NexJob.JobId': id, msg: 'alerted' },
    ]),
  );
});

test('a logger that throws harms no job', async () => {
  const fail = () => {
    throw new Error('The log is full');
  };
  const job = defineJob({
    name: 'job',
    execute(_, ctx) {
      ctx.logger.info('working');
      return ctx.attempt === 1 ? Promise.reject(new Error('once')) : { unstorable() {} };
    },
  });
  const logger = { debug: fail, info: fail, warn: fail, error: fail };
  const nexjob = await start({ jobs: [job], logger, retryDelay: () => 0 });
  const { id } = await nexjob.enqueue(job);
  await eventually(async () => expect(await nexjob.getJob(id)).toMatchObject({ status: 'succeeded', attempts: 2 }));
});

test("a caller's async context does not reach jobs", async () => {
  const request = new AsyncLocalStorage();
  const job = defineJob({ name: 'job', execute: (_, ctx) => [request.getStore(), currentJob().id === ctx.id] });
  const nexjob = create({ jobs: [job] });
  await request.run('starter', () => nexjob.start());
  const results = await request.run('caller', () => runAll(nexjob, job, range(100)));
  expect(results).toEqual(range(100).map(() => [undefined, true]));
  expect(currentJob()).toBeUndefined();
});

test('a context that one job enters does not reach the next', async () => {
  const tenant = new AsyncLocalStorage();
  const job = defineJob({
    name: 'job',
    execute(index) {
      const inherited = tenant.getStore();
      tenant.enterWith(index);
      return inherited;
    },
  });
  expect(new Set(await runAll(await start({ jobs: [job] }), job, range(100)))).toEqual(new Set([undefined]));
});

test("middleware wraps every run, a plugin's outermost, and can change the outcome", async () => {
  const wrap = (label) => async (ctx, next) => `${label}(${ctx.name} ${await next().catch((error) => error.message)})`;
  const failing = defineJob({ name: 'failing', execute: () => Promise.reject(new Error('caught')) });
  const plugins = [{ name: 'plugin', middleware: wrap('p') }];
  const nexjob = await start({ jobs: [echo, failing], middleware: [wrap('a'), wrap('b')], plugins });
  expect(await run(nexjob, echo, 1)).toBe('p(echo a(echo b(echo 1)))');
  expect(await run(nexjob, failing)).toBe('p(failing a(failing b(failing caught)))');
});

test('a plugin is set up once, gives the trace, and is cleaned up at the stop', async () => {
  const cleanUp = vi.fn();
  const trace = { traceparent: `00-${'a'.repeat(32)}-${'b'.repeat(16)}-01` };
  const plugin = { name: 'plugin', setup: vi.fn(() => cleanUp), currentTrace: () => trace };
  const job = defineJob({ name: 'job', execute: () => jobLogFields()['NexJob.TraceParent'] });
  const nexjob = await start({ jobs: [job], plugins: [plugin] });
  expect(await run(nexjob, job)).toBe(trace.traceparent);
  expect(plugin.setup.mock.calls).toEqual([[nexjob]]);
  expect(cleanUp).not.toHaveBeenCalled();
  await Promise.all([nexjob.stop(), nexjob[Symbol.asyncDispose]()]);
  expect(cleanUp).toHaveBeenCalledOnce();
});

test('events follow the life of a job, each after its change is stored', async () => {
  const job = defineJob({
    name: 'job',
    async execute(_, ctx) {
      await ctx.reportProgress(50);
      return ctx.attempt === 1 ? Promise.reject(new Error('once')) : 'done';
    },
  });
  const nexjob = await start({ jobs: [job], retryDelay: () => 0 });
  const events = [];
  for (const name of ['enqueued', 'started', 'progress', 'retrying', 'succeeded', 'failed']) {
    nexjob.on(name, ({ attempt }) => events.push(`${name} ${attempt}`));
  }
  const stored = new Promise((resolve) => nexjob.on('succeeded', ({ id }) => resolve(nexjob.getJob(id))));
  await nexjob.enqueue(job);
  expect(await stored).toMatchObject({ status: 'succeeded', result: 'done' });
  expect(events.join()).toBe('enqueued 0,started 1,progress 1,retrying 1,started 2,progress 2,succeeded 2');
});

test("a listener's error is logged and goes no further, and a listener can be removed", async () => {
  const logger = mockLogger();
  const nexjob = await start({ jobs: [echo], logger });
  const [heard, removed] = [vi.fn(), vi.fn()];
  nexjob.on('succeeded', () => JSON.parse('{'));
  nexjob.on('succeeded', () => Promise.reject(new Error('later')));
  nexjob.on('succeeded', heard);
  nexjob.on('succeeded', removed)();
  expect(await run(nexjob, echo, 1)).toBe(1);
  await eventually(() => expect(logger.error).toHaveBeenCalledTimes(2));
  expect(heard).toHaveBeenCalledWith(expect.objectContaining({ name: 'echo', queue: 'default', result: 1 }));
  expect(removed).not.toHaveBeenCalled();
});

test('a function that listens twice is removed once by each of the returned functions', async () => {
  const nexjob = await start({ jobs: [echo] });
  const listener = vi.fn();
  const stopFirst = nexjob.on('enqueued', listener);
  nexjob.on('enqueued', listener);
  stopFirst();
  stopFirst();
  await run(nexjob, echo, 1);
  expect(listener).toHaveBeenCalledOnce();
});
