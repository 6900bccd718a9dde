import {
  ConfigurationError,
  createNexJob,
  declareJob,
  defineJob,
  InvalidInputError,
  memoryStorage,
} from '@nexjob/core';
import { expect, test } from 'vitest';
import { create, range, start } from './harness.js';

const execute = () => {};
const job = defineJob({ name: 'job', execute });

test.each([
  [{ storage: undefined }, '"storage" is required'],
  [{ storage: memoryStorage }, '"storage" must be a storage'],
  [{ storage: 'postgres://me:secret@db/app' }, 'postgres://me:***@db/app'],
  [{ worker: 5 }, 'unknown option "worker"'],
  [{ workers: '5' }, `"workers" must be a whole number from 0 to 100000 (got the text '5')`],
  [{ retention: { succeeded: '6M' } }, `"retention.succeeded" has the unit 'M'`],
  [{ queueOptions: { a: { window: { start: '9:00', end: '17:00', timeZone: 'BST' } } } }, 'ambiguous abbreviation'],
  [{ retention: { succeeded: ' 30 ' } }, `"retention.succeeded" has no unit: write one, as in '30ms', '30s' or '30d'`],
  [{ jobs: [job], queues: ['mail', ' default'] }, `"queues" has " default". Did you mean "default"?`],
  [{ jobs: [job], queues: ['default,mail'] }, `"queues" has "default,mail". Did you mean "default"?`],
  [{ jobs: [job], queueOptions: { Default: { workers: 1 } } }, `"queueOptions" has "Default". Did you mean`],
  [{ workers: Number.NaN }, '"workers" must be a whole number'],
  [{ shutdownTimeout: 'soon' }, '"shutdownTimeout" must be a duration'],
  [{ pollingInterval: 0 }, '"pollingInterval" must be longer than zero'],
  [{ retention: { succeded: '1d' } }, 'unknown option "retention.succeded"'],
  [{ queueOptions: { mail: { weight: 0 } } }, '"queueOptions.mail.weight"'],
  [{ heartbeatInterval: '1m', heartbeatTimeout: '1m' }, 'at least twice'],
  [{ queues: [''] }, '"queues.0"'],
  [{ jobs: [job, { name: 'job', execute }] }, 'Two jobs have the name or alias "job"'],
  [{ jobs: [job, { name: 'new', aliases: ['job'], execute }] }, 'Two jobs have the name or alias "job"'],
  [{ jobs: [declareJob({ name: 'declared' })] }, 'Job "declared": "execute" is required'],
  [{ jobs: [class Mailer {}] }, 'an instance of a job class'],
  [{ middleware: [{}] }, '"middleware.0" must be a function'],
])('createNexJob refuses %j', (options, message) => {
  const attempt = () => createNexJob({ storage: memoryStorage(), ...options });
  expect(attempt).toThrow(ConfigurationError);
  expect(attempt).toThrow(message);
});

test.each([
  [{ name: undefined }, '"name" is required'],
  [{ name: 'x'.repeat(201) }, '1 to 200 characters'],
  [{ name: 'a\0' }, 'without control characters'],
  [{ retries: 3 }, 'Job "job": unknown option "retries"'],
  [{ retry: 3 }, '"retry" must be'],
  [{ retry: { maxAttempts: 0 } }, '"retry.maxAttempts"'],
  [{ retry: { initialDelay: '1s', delay: () => 1 } }, 'either "delay" or'],
  [{ timeout: -1 }, '"timeout" must be a duration'],
  [{ priority: 100 }, '"priority" must be'],
  [{ input: { parse() {} } }, 'Standard Schema'],
  [{ version: 2, upgrades: { 2: execute } }, '"upgrades.2"'],
])('defineJob refuses %j', (fields, message) => {
  expect(() => defineJob({ name: 'job', execute, ...fields })).toThrow(message);
});

test.each([
  [{ dealy: 5 }, 'unknown option "dealy"'],
  [{ delay: '1h30m' }, '"delay" must be a duration'],
  [{ delay: '5' }, '"delay" has no unit'],
  [{ delay: 1_900_000_005_000 }, '"delay" looks like a moment'],
  [{ deadlineAfter: 1_900_000_005_000 }, '"deadlineAfter" looks like a moment'],
  [{ runAt: 1_900_000_000 }, '"runAt" looks like seconds since 1970'],
  [{ runAt: new Date(1_900_000_000) }, '"runAt" looks like seconds since 1970'],
  [{ runAt: 60_000 }, 'For a length of time, use "delay"'],
  [{ runAt: '2030-01-31 09:00:00 PM +01:00' }, '"runAt" must be a valid Date'],
  [{ delay: '' }, '"delay" must be a duration'],
  [{ delay: Number.POSITIVE_INFINITY }, '"delay" must be a duration'],
  [{ delay: 1, runAt: 1 }, 'exclude each other'],
  [{ runAt: new Date(Number.NaN) }, '"runAt" must be a valid Date'],
  [{ runAt: '2030-01-01 09:00' }, 'with its offset'],
  [{ runAt: '2030-02-30T09:00:00Z' }, '"runAt" must be a valid Date'],
  [{ queue: 'q'.repeat(129) }, '1 to 128 characters'],
  [{ tags: 'one' }, '"tags" must be'],
  [{ tags: range(33).map(String) }, 'at most 32 tags'],
  [{ partition: 'p'.repeat(256) }, '1 to 255 characters'],
  [{ idempotencyKey: '' }, 'must not be empty'],
  [{ idempotencyKey: 'k'.repeat(2001) }, 'at most 2000 characters'],
  [{ duplicatePolicy: 'rejectAlways' }, 'need an "idempotencyKey"'],
  [{ idempotencyKey: undefined, idempotencyWindow: '1d' }, '("idempotencyKey" is undefined)'],
  [{ after: 'nothing' }, 'There is no job nothing'],
  [{ tx: {} }, 'cannot join a transaction'],
])('enqueue refuses %j, and stores nothing', async (options, message) => {
  const nexjob = create();
  await expect(nexjob.enqueue(job, undefined, options)).rejects.toThrow(message);
  expect(await nexjob.counts()).toEqual({});
});

test.each([
  [1500, 1500],
  ['1500ms', 1500],
  [' 5 Minutes ', 300_000],
  ['1.5h', 5_400_000],
  ['7d', 604_800_000],
])('the duration %j is %d ms', async (deadlineAfter, ms) => {
  const nexjob = create();
  const { runAt, deadline } = await nexjob.getJob((await nexjob.enqueue(job, undefined, { deadlineAfter })).id);
  expect(deadline - runAt).toBe(ms);
});

const nested = (depth) => range(depth).reduce((inner) => [inner], 0);

test.each([
  ['a function', { a: [{ call() {} }] }, 'at .a[0].call it has a function'],
  ['a response', { page: new Response('') }, 'at .page it has an instance of Response'],
  ['a weak map', { caches: [new WeakMap()] }, 'at .caches[0] it has an instance of WeakMap'],
  ['a promise', { user: Promise.resolve() }, 'at .user it has an instance of Promise'],
  ['a symbol', Symbol('s'), 'it is a symbol'],
  ['deep nesting', nested(100_000), 'nested more than 200 levels'],
  ['long text', 'x'.repeat(4 * 1024 * 1024), 'larger than maxPayloadBytes'],
  ['text that is long only in bytes', '€'.repeat(1_500_000), 'larger than maxPayloadBytes'],
  ['many bytes', new Uint8Array(5 * 1024 * 1024), 'larger than maxPayloadBytes'],
])('an input with %s is refused, and its neighbours are stored', async (_, input, message) => {
  const nexjob = create();
  const [, { reason }] = await Promise.allSettled([nested(200), input, 3].map((each) => nexjob.enqueue(job, each)));
  expect(reason).toBeInstanceOf(InvalidInputError);
  expect(reason.message).toContain(message);
  expect((await nexjob.counts()).default.enqueued).toBe(2);
});

test.each([
  ['findJobs', (nexjob) => nexjob.findJobs({ state: 'failed' }), 'unknown option "state"'],
  ['a status', (nexjob) => nexjob.findJobs({ status: 'done' }), '"status'],
  ['a limit', (nexjob) => nexjob.findJobs({ limit: 1001 }), '"limit"'],
  ['a time in seconds', (nexjob) => nexjob.control.deleteJob({ since: 1_900_000_000 }), 'looks like seconds'],
  ['a cursor', (nexjob) => nexjob.findJobs({ cursor: 'e30' }), 'an earlier page'],
  ['an id', (nexjob) => nexjob.waitFor({ id: 'x' }), 'waitFor: id'],
  ['an empty filter', (nexjob) => nexjob.control.deleteJob({ queue: undefined }), 'would select every job'],
  ['a missing id', (nexjob) => nexjob.control.deleteJob(undefined), 'deleteJob'],
  ['inputs', (nexjob) => nexjob.enqueueMany(job, new Set()), 'must be an array'],
  ['an event', async (nexjob) => nexjob.on('completed', execute), 'unknown event "completed"'],
])('a call with a bad argument is refused: %s', (_, call, message) => expect(call(create())).rejects.toThrow(message));

test.each([
  '2030-01-31 09:00:00+00',
  '2030-01-31 14:30:00.000000+05:30',
  '2030-01-31 04:00:00 -0500',
  '2030-01-31 9:00:00 UTC',
  ' 2030-01-31t09:00z\n',
  '2030-01-31T10:00:00,0+01',
])('the time %j is read as it was meant', async (runAt) => {
  const nexjob = create();
  const { id } = await nexjob.enqueue(job, undefined, { runAt });
  expect((await nexjob.getJob(id)).runAt).toEqual(new Date('2030-01-31T09:00:00Z'));
});

test("a queue or job that differs from a worker's only in case or spaces is refused, and any other is taken", async () => {
  const storage = memoryStorage();
  const send = defineJob({ name: 'send', queue: 'mail', execute });
  await start({ storage, jobs: [send, job], queues: ['mail', 'default', 'Default'] });
  const producer = create({ storage });
  const slips = [
    () => producer.enqueue('send', 1, { queue: 'Mail' }),
    () => producer.enqueue('job', 1, { queue: 'mail ' }),
    () => producer.enqueue(send, 1, { queue: 'MAIL' }),
    () => producer.control.pauseQueue('Mail'),
    () => producer.control.tripCircuit('Mail'),
    () => producer.control.updateSettings({ queues: { Mail: { workers: 1 } } }),
  ];
  for (const slip of slips) await expect(slip()).rejects.toThrow('Did you mean "mail"?');
  await expect(producer.enqueue('Send', 1, { queue: 'mail' })).rejects.toThrow('Did you mean "send"?');
  expect(await producer.counts()).toEqual({});

  await producer.enqueue('send', 1, { queue: 'later' });
  await producer.waitFor((await producer.enqueue(job, 1, { queue: 'Default' })).id);
});

test('the trace comes from the first plugin that has one', async () => {
  const trace = { traceparent: `00-${'a'.repeat(32)}-${'b'.repeat(16)}-01` };
  const plugins = [undefined, trace].map((found, index) => ({ name: `tracer ${index}`, currentTrace: () => found }));
  const traced = defineJob({ name: 'traced', execute: (_, ctx) => ctx.trace });
  const nexjob = await start({ jobs: [traced], plugins });
  expect(await nexjob.waitFor((await nexjob.enqueue(traced)).id)).toEqual(trace);
});
