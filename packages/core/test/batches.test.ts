import { defineJob, NonRetryableError, SnoozeError } from '@nexjob/core';
import { createTestNexJob } from '@nexjob/core/testing';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { smallerBatch } from '../src/jobs/batch.js';
import { create, mockLogger, range } from './harness.js';
import { never, SECOND, simulated } from './simulated.js';

const inputsOf = (items) => items.map(({ input }) => input);

/** A test instance with one batch job, whose batches are listed in `seen`. */
function kit({ executeBatch = (..._) => undefined, ...fields } = {}, options = {}) {
  const seen = [];
  const job = defineJob({
    name: 'load',
    batch: { size: 4, wait: '2s' },
    ...fields,
    executeBatch(items, ctx) {
      seen.push(inputsOf(items));
      return executeBatch(items, ctx);
    },
  });
  const nexjob = createTestNexJob({ jobs: [job], logger: mockLogger(), ...options });
  return { nexjob, job, seen, statuses: () => nexjob.enqueued(job).map(({ status }) => status) };
}

test.each([
  ['plain', {}],
  ['partitioned', { partition: () => 'tenant' }],
])('a %s batch starts when full, or when its oldest item has waited', async (_, fields) => {
  const { nexjob, job, seen } = kit(fields);
  for (const input of range(5)) {
    await nexjob.enqueue(job, input);
    await nexjob.runUntilIdle();
  }
  expect(seen).toEqual([[0, 1, 2, 3]]);
  await nexjob.advance(1999);
  await nexjob.enqueue(job, 5);
  await nexjob.runUntilIdle();
  expect(seen).toHaveLength(1);
  await nexjob.advance(1);
  expect(seen[1]).toEqual([4, 5]);
});

test('each of many partitions starts on its own time', async () => {
  const { nexjob, job, seen } = kit({ partition: (input) => `tenant-${input}` });
  await nexjob.enqueueMany(job, range(700));
  await nexjob.advance('1s');
  await nexjob.enqueue(job, 700);
  await nexjob.advance('1s');
  expect(seen).toHaveLength(700);
  await nexjob.advance('1s');
  expect(seen).toHaveLength(701);
});

test('items that are gathering can be debounced, updated and cancelled, and a deadline cuts the wait short', async () => {
  const { nexjob, job, seen } = kit({ batch: { size: 9, wait: '1h' }, debounce: { key: (text) => text[0], wait: 0 } });
  const [, b, c] = await nexjob.enqueueMany(job, ['a1', 'b1', 'c1']);
  await nexjob.advance('1m');
  await nexjob.enqueue(job, 'a2');
  await nexjob.control.updateJob(b.id, { input: 'b2' });
  await nexjob.control.cancelJob(c.id);
  expect(inputsOf(nexjob.enqueued(job))).toEqual(['a2', 'b2', 'c1']);
  await nexjob.enqueue(job, 'd1', { deadlineAfter: '1m' });
  await nexjob.advance('1m');
  expect(seen).toEqual([['a2', 'b2', 'd1']]);
});

test('retries stay together, in batches that shrink until the last attempt is made alone', async () => {
  const executeBatch = (items) => (inputsOf(items).includes(0) ? Promise.reject(new Error('poison')) : undefined);
  const { nexjob, job, seen, statuses } = kit({
    batch: { size: 64, wait: '2s' },
    retry: { maxAttempts: 4 },
    executeBatch,
  });
  await nexjob.enqueueMany(job, range(64));
  await nexjob.advance('1d');
  expect(seen.map(({ length }) => length)).toEqual([64, 16, 16, 16, 16, 4, 4, 4, 4, 1, 1, 1, 1]);
  expect(statuses()).toEqual(['failed', ...range(63).map(() => 'succeeded')]);
  expect([smallerBatch(1000, 99), smallerBatch(1000, 1), smallerBatch(3, 5), smallerBatch(1, 5)]).toEqual([
    256, 1, 1, 1,
  ]);
});

test('an item that crashes its node is the only one to fail', async () => {
  const { client, start, pass } = simulated();
  let node;
  const executeBatch = (items) => {
    if (!inputsOf(items).includes('poison')) return undefined;
    node.storage.intercept = never;
    return never();
  };
  const job = defineJob({ name: 'load', batch: { size: 3, wait: 0 }, retry: { maxAttempts: 2 }, executeBatch });
  await Promise.all([client.enqueueMany(job, ['a', 'b', 'poison']), pass(1)]);
  for (const _ of range(3)) {
    node = await start({ jobs: [job], workers: 1 });
    await pass(700 * SECOND);
  }
  expect((await client.counts()).default).toMatchObject({ succeeded: 2, failed: 1 });
});

test('an input that its schema refuses fails alone, and results follow a list that was sorted in place', async () => {
  const executeBatch = (items) => inputsOf(items.sort((a, b) => a.input - b.input));
  const { nexjob, job } = kit({ input: v.number(), retry: { maxAttempts: 1 }, executeBatch });
  await nexjob.enqueueMany({ name: 'load' }, [3, 'bad', 1, 2]);
  await nexjob.runUntilIdle();
  expect(nexjob.enqueued(job).map(({ status, result }) => result ?? status)).toEqual([3, 'failed', 1, 2]);
});

test.each([
  ['a value that is no list', () => ({ rowCount: 4 }), { status: 'succeeded', result: undefined }],
  [
    'a list of another length',
    () => [1],
    { status: 'failed', error: { message: expect.stringContaining('a list of 1') } },
  ],
  ['a NonRetryableError', () => Promise.reject(new NonRetryableError('no')), { status: 'failed', attempts: 1 }],
  ['a SnoozeError', () => Promise.reject(new SnoozeError('1h')), { status: 'scheduled', attempts: 0 }],
  ['a timeout', never, { status: 'scheduled', error: { name: 'JobTimeoutError' } }],
  [
    'a step',
    (_, ctx) => ctx.step('a', () => 1),
    { error: { message: 'ctx.step cannot be used in a job that has "batch"' } },
  ],
])('%s counts for every item', async (_, executeBatch, expected) => {
  const { nexjob, job } = kit({ executeBatch, timeout: '1s' });
  await nexjob.enqueueMany(job, range(4));
  await nexjob.advance('12s');
  expect(nexjob.enqueued(job)).toMatchObject(range(4).map(() => expected));
});

test('middleware wraps a batch once, a rate counts it once, and each item has its events', async () => {
  const wrapped = [];
  const middleware = [(ctx, next) => wrapped.push(ctx.batch.length) && next()];
  const throttle = [{ resource: 'api', rate: { limit: 2, per: '1m' } }];
  const { nexjob, job } = kit({ throttle }, { middleware });
  const events = [];
  for (const name of ['batch', 'started', 'succeeded']) nexjob.on(name, () => events.push(name));
  await nexjob.enqueueMany(job, range(12));
  await nexjob.advance('30s');
  expect(wrapped).toEqual([4, 4]);
  expect(['batch', 'started', 'succeeded'].map((name) => events.filter((each) => each === name).length)).toEqual([
    2, 8, 8,
  ]);
});

test.each([{}, { partition: () => 'tenant' }])('a drain runs the batch that is not full, with %o', async (fields) => {
  const sizes = [];
  const executeBatch = ({ length }) => sizes.push(length);
  const job = defineJob({ name: 'load', batch: { size: 4, wait: '1h' }, executeBatch, ...fields });
  const nexjob = create({ jobs: [job] });
  await nexjob.enqueueMany(job, range(10));
  expect(await nexjob.drain()).toMatchObject({ drained: true, succeeded: 10 });
  expect(sizes).toEqual([4, 4, 2]);
});

test('jobs that a handler invokes run in batches', async () => {
  const executeBatch = (items) => items.map(({ input }) => `${input} of ${items.length}`);
  const job = defineJob({ name: 'load', batch: { size: 2, wait: '1s' }, executeBatch });
  const caller = defineJob({ name: 'caller', execute: (_, ctx) => ctx.invokeMany('all', job, ['a', 'b', 'c']) });
  const nexjob = createTestNexJob({ jobs: [job, caller] });
  expect(await nexjob.waitFor((await nexjob.enqueue(caller)).id)).toEqual(['a of 2', 'b of 2', 'c of 1']);
});

test('insights say how a job is batched and debounced, and count a batch that could start once', async () => {
  const { nexjob, job } = kit({ debounce: { key: String, wait: 0 } });
  await nexjob.runUntilIdle();
  await nexjob.enqueueMany(job, range(9));
  expect(await nexjob.insights.startable()).toEqual({ default: 2 });
  expect(await nexjob.insights.jobTypes()).toMatchObject([
    { batch: { size: 4, wait: 2000 }, debounced: true, throttled: false },
  ]);
});

test.each([
  [{ batch: undefined }, '"executeBatch" needs "batch"'],
  [{ executeBatch: undefined }, '"executeBatch" is required'],
  [{ execute() {} }, '"batch" cannot be used with "execute"'],
  [{ ordered: true }, '"batch" cannot be used with "ordered"'],
  [{ isolation: { entry: import.meta.url } }, '"batch" cannot be used with "isolation"'],
  [{ batch: { size: 1001, wait: 0 } }, '"batch.size" must be a whole number from 1 to 1000'],
])('a definition with %o is refused', (fields, message) => {
  expect(() => defineJob({ name: 'load', batch: { size: 2, wait: 0 }, executeBatch() {}, ...fields })).toThrow(message);
});
