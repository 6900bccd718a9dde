import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { Readable } from 'node:stream';
import { runInNewContext } from 'node:vm';
import { declareJob, defineJob, InvalidInputError, memoryStorage, ResultUnavailableError } from '@nexjob/core';
import axios from 'axios';
import { plainToInstance } from 'class-transformer';
import dayjs from 'dayjs';
import { Decimal } from 'decimal.js';
import { DateTime } from 'luxon';
import mongoose from 'mongoose';
import { DataTypes, Sequelize } from 'sequelize';
import { expect, onTestFinished, test, vi } from 'vitest';
import { create, eventually, mockLogger, run, start } from '../harness.js';

const at = new Date('2030-01-31T09:00:00Z');
const hex = '65b9f0a0c2a4e1d3f4a5b6c7';
const types = { Decimal: { is: Decimal.isDecimal, encode: String, decode: (text) => new Decimal(text) } };

const Order = mongoose.model('Order', new mongoose.Schema({ at: Date, lines: [String], notes: Map }));
const Row = new Sequelize({ dialect: 'postgres', dialectModule: {} }).define('Row', { at: DataTypes.DATE });
class Dto {
  email = '';
  #hidden = 1;
  get shown() {
    return this.#hidden;
  }
}

const CASES = [
  ['an ObjectId', new mongoose.Types.ObjectId(hex), hex],
  ['a Decimal', new Decimal('0.1'), '0.1'],
  ['a dayjs', dayjs(at), at.toISOString()],
  ['a luxon DateTime', DateTime.fromJSDate(at, { zone: 'utc' }), at.toISOString()],
  [
    'a Mongoose document',
    new Order({ _id: hex, at, lines: ['a'], notes: { b: 1 } }),
    { _id: hex, at, lines: ['a'], notes: { b: 1 } },
  ],
  ["a Mongoose document's array", new Order({ lines: ['a'] }).lines, ['a']],
  ['a Sequelize row', Row.build({ id: 1, at }), { id: 1, at }],
  ['a DTO', plainToInstance(Dto, { email: 'ada@example.com' }), { email: 'ada@example.com' }],
  ['subclasses', [new (class extends Date {})(at), new (class extends Map {})([[1, 2]])], [at, new Map([[1, 2]])]],
  ['an object with toJSON', { hash: 'x', toJSON: () => ({ at }) }, { at }],
  ['an object with a symbol key', { at, [Symbol('driver')]: () => {} }, { at }],
  [
    'values from another realm',
    runInNewContext('({ list: [new Date(5)], set: new Set([1n]), bytes: new Uint8Array([1, 2]).subarray(1) })'),
    { list: [new Date(5)], set: new Set([1n]), bytes: Uint8Array.of(2) },
  ],
];

test.each(CASES)('%s is its data as an input, a result, and a step on each run', async (_, value, data) => {
  const seen = [];
  const job = defineJob({
    name: 'job',
    async execute(input, ctx) {
      seen.push(input, await ctx.step('load', () => value));
      if (ctx.attempt === 1) throw new Error('again');
      return value;
    },
  });
  expect(await run(await start({ jobs: [job], retryDelay: () => 0 }), job, value)).toStrictEqual(data);
  expect(seen).toStrictEqual([data, data, data, data]);
});

const echo = defineJob({ name: 'echo', execute: (input) => input });

test('entities that refer to each other still do, also through toJSON', async () => {
  class Entity {}
  class Hiding {
    toJSON() {
      return { order: this.order };
    }
  }
  const order = new Entity();
  order.lines = [Object.assign(new Entity(), { order }), Object.assign(new Hiding(), { order })];
  const back = await run(await start({ jobs: [echo] }), echo, order);
  expect(back.lines.map((line) => line.order === back)).toEqual([true, true]);
});

test('an error comes back as an error, with its small fields only', async () => {
  const error = Object.assign(runInNewContext('new RangeError("too far")'), { code: 'E_FAR', config: { key: 'k' } });
  const [back] = await run(await start({ jobs: [echo] }), echo, [error]);
  expect(back).toBeInstanceOf(Error);
  expect([back.name, back.message, { ...back }]).toEqual(['RangeError', 'too far', { code: 'E_FAR' }]);
});

test('a registered class comes back as itself, and as its data to a reader without it', async () => {
  const storage = memoryStorage();
  const job = defineJob({
    name: 'job',
    partition: ({ price }) => price.toFixed(2),
    async execute({ price }, ctx) {
      await ctx.saveCheckpoint(price);
      return { total: (await ctx.step('tax', () => price.times(2))).plus(ctx.checkpoint) };
    },
  });
  const nexjob = await start({ storage, jobs: [job], types });
  const { id } = await nexjob.enqueue(job, { price: new Decimal('0.1') });
  expect(await nexjob.waitFor(id)).toStrictEqual({ total: new Decimal('0.3') });
  expect((await nexjob.findJobs()).jobs[0].input).toStrictEqual({ price: new Decimal('0.1') });
  expect(await create({ storage }).getJob(id)).toMatchObject({ partition: '0.10', result: { total: '0.3' } });
});

test('a node that lacks a registered type fails the attempt, and one that has it runs the job', async () => {
  const storage = memoryStorage();
  const old = await start({ storage, jobs: [echo], retryDelay: () => '1h' });
  const newer = create({ storage, jobs: [echo], types });
  const { id } = await newer.enqueue(echo, new Decimal(1));
  await eventually(async () => expect((await old.getJob(id)).error?.message).toMatch('the type "Decimal"'));
  await old.stop();
  await newer.start();
  await newer.control.runNow(id);
  expect(await newer.waitFor(id)).toStrictEqual(new Decimal(1));
});

async function axiosResponse() {
  const server = createServer((_, response) => response.end('ok')).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return axios.get(`http://127.0.0.1:${server.address().port}`, { headers: { 'x-key': 'hunter2' }, proxy: false });
}

test.each([
  ['a stream', () => Readable.from(['a'])],
  ['a web stream', () => new ReadableStream()],
  ['a promise', () => ({ user: Promise.resolve() })],
  ['a function', () => () => {}],
  ['a Response', () => new Response('')],
  ['a client', () => Object.assign(new EventEmitter(), { password: 'hunter2' })],
  ['a generator', () => (function* () {})()],
  ['an axios response', axiosResponse],
])('%s is refused as an input, and dropped as the result of a job or a step', async (_, make) => {
  const [live, logger, got] = [await make(), mockLogger(), []];
  const work = vi.fn(() => live);
  const job = defineJob({
    name: 'job',
    async execute(_input, ctx) {
      got.push(await ctx.step('charge', work));
      if (ctx.attempt === 1) throw new Error('again');
      return live;
    },
  });
  const nexjob = await start({ jobs: [job], logger, retryDelay: () => 0 });
  await expect(nexjob.enqueue(declareJob({ name: 'job' }), live)).rejects.toThrow(InvalidInputError);
  for (const _time of [1, 2]) await expect(run(nexjob, job)).rejects.toThrow(ResultUnavailableError);
  expect(work).toHaveBeenCalledTimes(2);
  expect(got).toEqual([undefined, undefined, undefined, undefined]);
  expect(logger.warn.mock.calls.map(([, text]) => text).filter((text) => text.includes('not kept'))).toEqual([
    expect.stringMatching(/^Step "charge" is done/),
    expect.stringMatching(/^The job succeeded/),
  ]);
  expect(JSON.stringify(await nexjob.findJobs())).not.toContain('hunter2');
});

test('a stored error keeps its code, status and the like, and nothing that was sent', async () => {
  const small = { code: 'card_declined', status: 402, errno: -4, requestId: 'req_1', constraint: 'users_pkey' };
  const sent = { body: 'hunter2', sessionId: 'hunter2', pin: 1234, headers: { a: 'hunter2' }, attempt: 9 };
  const job = defineJob({ name: 'job', execute: () => Promise.reject(Object.assign(new Error('no'), small, sent)) });
  const nexjob = await start({ jobs: [job], maxAttempts: 1 });
  const { id } = await nexjob.enqueue(job);
  const { cause } = await nexjob.waitFor(id).catch((error) => error);
  expect({ ...cause }).toEqual(small);
  const { error, errors } = await nexjob.getJob(id);
  expect(error).toEqual({ name: 'Error', message: 'no', code: 'card_declined', status: 402 });
  expect(errors).toMatchObject([{ ...small, attempt: 1 }]);
  expect(JSON.stringify(errors)).not.toMatch(/hunter2|"pin"/);
});
