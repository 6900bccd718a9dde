import { defineJob, NonRetryableError } from '@nexjob/core';
import { createTestNexJob } from '@nexjob/core/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { create, interceptable, mockLogger } from './harness.js';
import { DAY, HOUR } from './simulated.js';

const echo = defineJob({ name: 'echo', execute: (input) => input });
const fail = defineJob({ name: 'fail', execute: () => Promise.reject(new NonRetryableError('no')) });
const kit = (options) => createTestNexJob({ now: DAY, logger: mockLogger(), ...options });

const CALLS = {
  enqueue: (nexjob, job, options) => nexjob.enqueue(job, 1, options),
  'enqueue by name': (nexjob, job, options) => nexjob.enqueue(job.name, 1, options),
  'enqueueMany of inputs': async (nexjob, job, options) => (await nexjob.enqueueMany(job, [1], options))[0],
  'enqueueMany of items': async (nexjob, job, options) =>
    (await nexjob.enqueueMany([{ job, input: 1, ...options }]))[0],
};

const optionSets = fc
  .tuple(
    ...[
      [{ queue: 'other' }],
      [{ priority: 'low' }],
      [{ delay: '1h' }, { delay: '3h' }, { runAt: new Date(DAY + HOUR) }],
      [{ deadlineAfter: '1m' }],
      [{ maxAttempts: 1 }, { maxAttempts: 3 }],
      [{ tags: ['a', 'b'] }],
      [{ partition: 'acme' }],
      [{ idempotencyKey: 'k' }, { idempotencyKey: 'k', duplicatePolicy: 'rejectAlways', idempotencyWindow: '1d' }],
      [{ after: 'echo' }, { after: 'fail', onParentFailure: 'run' }],
    ].map((choices) => fc.constantFrom({}, ...choices)),
  )
  .map((parts) => Object.assign({}, ...parts));

const jobKinds = fc.constantFrom({}, { ordered: true }, { throttle: [{ resource: 'api', maxConcurrent: 1 }] });

test.each(Object.keys(CALLS))('the options of %s all combine', async (form) => {
  const combine = async (given, kind) => {
    const execute = (_, ctx) => [ctx.queue, ctx.maxAttempts, ctx.tags, ctx.partition];
    const job = defineJob({ name: 'job', ...kind, execute });
    const nexjob = kit({ jobs: [job, echo, fail], queues: ['default', 'other'] });
    const parent = given.after && (await nexjob.enqueue(given.after, 0, { delay: '2h' }));
    const options = { ...given, after: parent?.id };
    const { id } = await CALLS[form](nexjob, job, options);
    const { queue = 'default', maxAttempts = 10, tags = [], partition, priority = 'normal' } = given;
    const hours = Math.max(parent ? 2 : 0, given.runAt ? 1 : Number.parseInt(given.delay ?? 0, 10));
    const status = parent ? 'awaiting' : hours > 0 ? 'scheduled' : 'enqueued';
    // An ordered job shows as scheduled only once it has reached the front of its line.
    if (status === 'scheduled') await nexjob.runUntilIdle();
    expect(await nexjob.getJob(id)).toMatchObject({ status });
    if (given.idempotencyKey) expect(await CALLS[form](nexjob, job, options)).toEqual({ id, duplicate: true });

    expect(await nexjob.waitFor(id)).toEqual([queue, maxAttempts, tags, partition]);
    const startedAt = new Date(DAY + hours * HOUR);
    const deadline = given.deadlineAfter && new Date(+startedAt + 60_000);
    expect(await nexjob.getJob(id)).toMatchObject({ priority, startedAt, deadline });
    if (given.idempotencyWindow) expect(await CALLS[form](nexjob, job, options)).toEqual({ id, duplicate: true });
  };
  await fc.assert(fc.asyncProperty(optionSets, jobKinds, combine), { seed: 1, numRuns: 60 });
});

test("an enqueue's options beat the job's, and the job's beat the instance's", async () => {
  const execute = (_, ctx) => ctx.maxAttempts;
  const own = defineJob({ name: 'own', priority: 'high', partition: () => 'a', retry: { maxAttempts: 5 }, execute });
  const partial = defineJob({ name: 'partial', retry: { initialDelay: 1 }, execute });
  const nexjob = kit({ jobs: [own, partial], maxAttempts: 7 });
  await nexjob.enqueueMany([
    { job: own, maxAttempts: 2, priority: 'low', partition: 'b' },
    { job: own },
    { job: partial },
  ]);
  await nexjob.runUntilIdle();
  expect(nexjob.enqueued()).toMatchObject([
    { result: 2, priority: 'low', partition: 'b' },
    { result: 5, priority: 'high', partition: 'a' },
    { result: 7 },
  ]);
});

test('a child that asked to run still waits for its other parents', async () => {
  const nexjob = kit({ jobs: [echo, fail] });
  const { child } = await nexjob.enqueueGraph({
    bad: { job: fail },
    slow: { job: echo, delay: '1h' },
    child: { job: echo, after: ['bad', 'slow'], onParentFailure: 'run' },
  });
  await nexjob.waitFor(child.id);
  expect(nexjob.now() - DAY).toBe(HOUR);
});

test('runNow takes the delay from an ordered job, which still waits for its turn', async () => {
  const job = defineJob({ ...echo, ordered: true });
  const nexjob = kit({ jobs: [job] });
  const [, due, late] = await nexjob.enqueueMany([{ job, delay: '1h' }, { job }, { job, delay: '1d' }]);
  expect([await nexjob.control.runNow(due.id), await nexjob.control.runNow(late.id)]).toEqual([false, true]);
  await nexjob.waitFor(late.id);
  expect(nexjob.now() - DAY).toBe(HOUR);
});

test('nothing to enqueue is no error', async () => {
  const { enqueueMany, enqueueGraph } = create();
  expect([await enqueueMany([]), await enqueueMany(echo, []), await enqueueGraph({})]).toEqual([[], [], {}]);
});

test('plain JSON is stored as plain JSON', async () => {
  const storage = interceptable();
  const stored = [];
  storage.intercept = (method, [jobs], call) => {
    if (method === 'insert') stored.push(jobs[0].input);
    return call();
  };
  await create({ storage }).enqueue(echo, { a: [1, 'é', null] });
  expect(stored).toEqual(['{"a":[1,"é",null]}']);
});

test.each([
  { calls: 10, embedded: false, inserts: [10] },
  { calls: 101, embedded: false, inserts: [51, 50] },
  { calls: 101, embedded: true, inserts: [101] },
])('$calls calls at once are stored as $inserts where embedded is $embedded', async ({ calls, embedded, inserts }) => {
  const storage = Object.assign(interceptable(), { embedded });
  const stored = [];
  storage.intercept = (method, [jobs], call) => {
    if (method === 'insert') stored.push(jobs);
    return call();
  };
  const { enqueue } = create({ storage });
  const answers = await Promise.all(Array.from({ length: calls }, (_, n) => enqueue(echo, n)));
  expect(stored.map((jobs) => jobs.length)).toEqual(inserts);
  expect(stored.flat().map(({ id, input }) => [id, input])).toEqual(answers.map(({ id }, n) => [id, `${n}`]));
});
