import { setTimeout as sleep } from 'node:timers/promises';
import * as v from 'valibot';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createNexJob, declareJob, defineJob, memoryStorage, StorageUnavailableError } from '../src/index.js';
import { checkTriggerOptions, createProducer, whenAborted } from '../src/triggers/index.js';

const logger = { debug() {}, info() {}, warn() {}, error() {} };
const echo = defineJob({ name: 'echo', execute: (input) => input });
const eventually = (check) => vi.waitFor(check, { timeout: 20_000 });

function instance(options) {
  const nexjob = createNexJob({ storage: memoryStorage(), logger, handleSignals: false, ...options });
  onTestFinished(nexjob.stop);
  return nexjob;
}

/** Starts an instance with a trigger that the test feeds. */
async function fed(options, instanceOptions = {}) {
  let intake;
  const run = (given) => {
    intake = given;
    return whenAborted(given.signal);
  };
  const nexjob = instance({ triggers: [{ system: 'test', source: 'inbox', options, run }], ...instanceOptions });
  await nexjob.start();
  await eventually(() => expect(intake).toBeDefined());
  const jobs = async (filter) => (await nexjob.findJobs(filter)).jobs.sort((a, b) => (a.id < b.id ? -1 : 1));
  return { nexjob, jobs, store: (message) => intake.store({ id: '', ...message }) };
}

test.each([
  [{}, '"job" is required'],
  [{ job: 'echo' }, '"job" must be a job'],
  [{ job: echo, enqueue: { priority: 'top' } }, '"enqueue.priority"'],
  [{ job: echo, enqueue: { idempotencyWindow: 'long' } }, '"enqueue.idempotencyWindow" must be a duration'],
  [{ job: echo, enqueue: { delay: 5 } }, 'unknown option "enqueue.delay"'],
  [{ job: echo, topik: 'a' }, 'unknown option "topik"'],
])('refuses bad trigger options by name: %#', (options, message) => {
  expect(() => checkTriggerOptions('someTrigger', {}, options)).toThrow(`someTrigger: ${message}`);
  expect(() => instance({ triggers: [{ system: 'a', source: 'b', options, run() {} }] })).toThrow(message);
});

test('serves the queue of a job whose code it has, and not that of a declaration', async () => {
  const { nexjob } = await fed({ job: echo, enqueue: { queue: 'inbox' } });
  expect(await nexjob.insights.nodes()).toMatchObject([{ queues: ['default', 'inbox'] }]);
  const other = await fed({ job: declareJob({ name: 'theirs', queue: 'far' }) });
  expect(await other.nexjob.insights.nodes()).toMatchObject([{ queues: [] }]);
});

test('an identity answers for its window, and only within its source', async () => {
  const storage = memoryStorage();
  const { store, jobs } = await fed({ job: echo, enqueue: { idempotencyWindow: 1 } }, { storage });
  await eventually(async () => {
    await store({ identity: 'a', body: 'x' });
    expect((await jobs()).length).toBeGreaterThan(1);
  });
  const run = (intake) => intake.store({ id: '', identity: 'a', body: 'y' }).then(() => whenAborted(intake.signal));
  const triggers = ['one', 'two'].map((source) => ({ system: 'test', source, options: { job: echo }, run }));
  await instance({ storage, triggers }).start();
  await eventually(async () => expect((await jobs()).filter(({ input }) => input === 'y')).toHaveLength(2));
});

test('an asynchronous schema keeps the order, and what it refuses is a failed job', async () => {
  const isFine = (text) => sleep(text === 'slow' ? 30 : 0, text !== 'bad');
  const job = declareJob({ name: 'checked', input: v.pipeAsync(v.string(), v.checkAsync(isFine, 'is bad')) });
  const { store, jobs } = await fed({ job });
  await Promise.all(['slow', 'bad', 'quick'].map((body) => store({ body })));
  expect((await jobs({ status: 'enqueued' })).map(({ input }) => input)).toEqual(['slow', 'quick']);
  expect(await jobs({ status: 'failed' })).toMatchObject([{ input: 'bad', error: { name: 'MessageRejectedError' } }]);
});

test('a message whose dead-letter route fails is kept, once however often it comes', async () => {
  const { nexjob, store, jobs } = await fed({ job: echo });
  const events = [];
  for (const name of ['enqueued', 'failed']) nexjob.on(name, () => events.push(name));
  const message = { identity: 'a', body: Buffer.from([0xff]), deadLetter: () => Promise.reject(new Error('no route')) };
  expect([await store(message), await store(message)]).toEqual(['stored', 'stored']);
  const error = { message: 'The body is not UTF-8 text. The dead-letter route failed: no route' };
  expect(await jobs()).toMatchObject([{ status: 'failed', input: Buffer.from([0xff]), error }]);
  expect(events).toEqual(['failed']);
});

test('a retry runs a rejected message only if it is text and meant for the job', async () => {
  const { nexjob, store, jobs } = await fed({ job: echo, enqueue: { partition: () => ({}) } });
  await store({ body: 'text' });
  await store({ body: Buffer.from([0xff]) });
  await store({ body: 'stranger', headers: { 'nexjob.job_type': 'constructor' } });
  expect(await nexjob.control.retryJob({ status: 'failed' })).toBe(3);
  await eventually(async () =>
    expect((await jobs()).map((job) => job.status)).toEqual(['succeeded', 'failed', 'failed']),
  );
});

test('keeps a body that no store could hold whole in parts', async () => {
  const { store, jobs } = await fed({ job: echo });
  const body = Buffer.alloc(33 * 1024 * 1024, 'abcdefg');
  await store({ body });
  const parts = await jobs();
  expect(parts.map(({ error }) => error.message.slice(-13))).toEqual(['(part 1 of 2)', '(part 2 of 2)']);
  expect(Buffer.concat(parts.map(({ input }) => input)).equals(body)).toBe(true);
});

test('calls a trigger that throws again, and hides passwords in its error', async () => {
  const run = vi.fn(() => {
    throw new Error('cannot reach amqp://me:secret@127.0.0.1');
  });
  const nexjob = instance({ triggers: [{ system: 'test', source: 'inbox', options: { job: echo }, run }] });
  await nexjob.start();
  await eventually(() => expect(run.mock.calls.length).toBeGreaterThan(2));
  expect((await nexjob.health()).problems).toEqual([
    'The test trigger on "inbox" is reconnecting: cannot reach amqp://***@127.0.0.1',
  ]);
});

test('a producer refuses what JSON would alter, and is closed with its instance', async () => {
  const publisher = { publish: vi.fn(async () => {}), close: vi.fn(async () => {}) };
  const producer = createProducer({ name: 'send', job: undefined, fields: {}, open: () => publisher });
  const nexjob = instance({ jobs: [producer] });
  for (const body of [{ a: new Map() }, 1n, '\ud800', undefined]) {
    await expect(nexjob.enqueue(producer, { body })).rejects.toThrow(/body/);
  }
  await nexjob.start();
  await nexjob.waitFor((await nexjob.enqueue(producer, { body: { a: 1 } })).id);
  await nexjob.stop();
  expect(publisher.publish.mock.calls[0][1]).toMatchObject({
    body: Buffer.from('{"a":1}'),
    contentType: 'application/json',
  });
  expect(publisher.close).toHaveBeenCalledOnce();
});

test('forward lets timers run between its tries, when the store refuses at once', async () => {
  const producer = createProducer({ name: 'send', fields: {}, open: () => ({}) });
  let back = false;
  let tries = 0;
  const enqueue = async () => {
    if (!back && ++tries < 1000) throw new StorageUnavailableError('A later release migrated it', 'notApplied');
    return { id: 'id', duplicate: false };
  };
  setTimeout(() => (back = true));
  const job = { id: 'id', name: 'job', queue: 'default', attempts: 1, input: 'body', errors: [] };
  expect(await producer.forward({ enqueue }, job, new Error('no'))).toMatchObject({ id: 'id' });
  expect(tries).toBe(1);
});
