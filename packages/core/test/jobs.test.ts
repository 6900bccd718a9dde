import { declareJob, defineJob, InvalidInputError, NonRetryableError, ResultUnavailableError } from '@nexjob/core';
import { type } from 'arktype';
import fc from 'fast-check';
import * as v from 'valibot';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { eventually, run, start } from './harness.js';

const echo = defineJob({ name: 'echo', execute: (input) => input });

test('any value comes back unchanged', async () => {
  const nexjob = await start({ jobs: [echo] });
  const values = fc.anything({
    key: fc.string({ unit: 'binary' }).filter((key) => key !== '__proto__'),
    stringUnit: fc.integer({ min: 0, max: 0xffff }).map((code) => String.fromCharCode(code)),
    withBigInt: true,
    withDate: true,
    withMap: true,
    withSet: true,
    withTypedArray: true,
    withSparseArray: true,
  });
  const roundTrip = async (value) => {
    expect(await run(nexjob, echo, value)).toEqual(value);
  };
  await fc.assert(fc.asyncProperty(values, roundTrip), { seed: 1, numRuns: 300 });
});

test('a Buffer, a cycle and a "__proto__" key make the trip, and bytes beside a view do not', async () => {
  const nexjob = await start({ jobs: [echo] });
  const cycle = { buffer: Buffer.from('abc'), view: new Uint8Array([1, 2, 3, 4]).subarray(1, 3) };
  cycle.self = cycle;
  const back = await run(nexjob, echo, cycle);
  expect(back.self).toBe(back);
  expect(back.buffer).toStrictEqual(Buffer.from('abc'));
  expect([...new Uint8Array(back.view.buffer)]).toEqual([2, 3]);
  expect(Object.keys(await run(nexjob, echo, JSON.parse('{"__proto__":{"a":1}}')))).toEqual(['__proto__']);
});

test('an input is stored as it was at the call', async () => {
  const owner = await start({ jobs: [echo] });
  const input = { count: 1 };
  const calls = [owner.enqueue(echo, input), owner.enqueueMany('foreign', [input], { queue: 'other' })];
  input.count = 2;
  for (const { id } of (await Promise.all(calls)).flat()) expect((await owner.getJob(id)).input).toEqual({ count: 1 });
});

test.each([
  ['zod', z.object({ count: z.string().transform(Number) })],
  ['an asynchronous zod', z.object({ count: z.string().transform(async (text) => Number(text)) })],
  ['valibot', v.object({ count: v.pipe(v.string(), v.transform(Number)) })],
  ['arktype', type({ count: 'string.numeric.parse' })],
])('%s schema is checked at enqueue and before the run', async (_, input) => {
  const job = defineJob({ name: 'job', input, partition: ({ count }) => typeof count, execute: ({ count }) => count });
  const nexjob = await start({ jobs: [job], retryDelay: () => 0 });
  const refused = nexjob.enqueue(job, { count: 5 });
  await expect(refused).rejects.toThrow(InvalidInputError);
  await expect(refused).rejects.toThrow('"job" is invalid: count');
  expect(await nexjob.counts()).toEqual({});

  const { id } = await nexjob.enqueue(job, { count: '5' });
  expect(await nexjob.waitFor(id)).toBe(5);
  expect(await nexjob.getJob(id)).toMatchObject({ input: { count: '5' }, partition: 'number' });

  const unchecked = await nexjob.enqueue(declareJob({ name: 'job' }), { count: 5 }, { maxAttempts: 2 });
  await expect(nexjob.waitFor(unchecked.id)).rejects.toThrow('The stored input is invalid: count');
  expect(await nexjob.getJob(unchecked.id)).toMatchObject({ attempts: 2 });
});

test('a result that fails the output schema is dropped, and the job is not run again', async () => {
  const job = defineJob({ ...echo, output: z.number() });
  const nexjob = await start({ jobs: [job] });
  expect(await run(nexjob, job, 1)).toBe(1);
  await expect(run(nexjob, job, 'one')).rejects.toThrow(ResultUnavailableError);
  expect((await nexjob.counts()).default).toMatchObject({ succeeded: 2 });
});

test('an instance of a class is a job, with its own fields and `this`', async () => {
  class Greeter {
    name = 'greet';
    letters = [];
    #greeting = 'Hello';
    partition() {
      return this.#greeting;
    }
    execute(name, ctx) {
      if (!name) throw new NonRetryableError('nobody');
      return `${this.#greeting} ${name} in ${ctx.partition}`;
    }
    onDeadLetter(_, error) {
      this.letters.push(error.message);
    }
  }
  const greeter = new Greeter();
  const nexjob = await start({ jobs: [greeter] });
  expect(await run(nexjob, greeter, 'Ada')).toBe('Hello Ada in Hello');
  await nexjob.enqueue(greeter, '');
  await eventually(() => expect(greeter.letters).toEqual(['nobody']));
});

test('onDeadLetter gets an older input upgraded, or as stored if it cannot be', async () => {
  const onDeadLetter = vi.fn();
  const job = defineJob({
    name: 'job',
    version: 2,
    upgrades: { 1: (name) => ({ name: name.trim() }) },
    execute: () => Promise.reject(new NonRetryableError('no')),
    onDeadLetter,
  });
  const nexjob = await start({ jobs: [job], workers: 1 });
  await nexjob.enqueueMany(declareJob({ name: 'job' }), ['Ada', 5], { maxAttempts: 1 });
  await eventually(() =>
    expect(onDeadLetter.mock.calls.map(([letter]) => letter).sort((a, b) => b.version - a.version)).toMatchObject([
      { input: { name: 'Ada' }, version: 2 },
      { input: 5, version: 1 },
    ]),
  );
});

const circular = new Error('circular');
circular.cause = circular;
const { proxy, revoke } = Proxy.revocable({}, {});
revoke();

test.each([
  ['undefined', () => undefined, 'undefined'],
  ['text', () => 'text', 'text'],
  ['a bigint', () => 5n, '5n'],
  ['a symbol', () => Symbol('s'), 'Symbol(s)'],
  ['an object', () => ({ message: 'stated' }), 'stated'],
  ['a circular error', () => circular, 'circular'],
  ['a frozen error', () => Object.freeze(new Error('frozen')), 'frozen'],
  ['an AggregateError', () => new AggregateError([new Error('a'), new Error('b')]), 'a; b'],
  ['a revoked proxy', () => proxy, 'A value that cannot be shown was thrown'],
])('throwing %s fails the job', async (_, thrown, message) => {
  const execute = () => {
    throw thrown();
  };
  const nexjob = await start({ jobs: [{ name: 'job', execute }], maxAttempts: 1 });
  await expect(run(nexjob, 'job')).rejects.toMatchObject({ status: 'failed', cause: { message } });
});
