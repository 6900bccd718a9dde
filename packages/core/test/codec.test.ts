import { randomBytes } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import { defineJob, encryption, memoryStorage } from '@nexjob/core';
import { createTestNexJob } from '@nexjob/core/testing';
import { expect, test, vi } from 'vitest';
import { cluster } from './cluster.js';
import { create, range, run, start } from './harness.js';
import * as isolated from './isolation/fixtures/jobs.mjs';

const key = randomBytes(32);
const codec = encryption({ keys: { a: key }, current: 'a' });
const newer = encryption({ keys: { a: key, b: randomBytes(32) }, current: 'b' });
const echo = defineJob({ name: 'echo', execute: (value) => value });
const gather = defineJob({ name: 'gather', execute: (_, ctx) => ctx.parentResults() });

/** An asynchronous codec that does `fail()` in place of its work while `fails(method, text)` says so. */
function faulty() {
  const through = (method) => async (bytes) => (self.fails(method, String(bytes)) ? self.fail() : bytes);
  const self = {
    name: 'kms:v1',
    fails: (_method, _text) => false,
    fail: () => Promise.reject(new Error('KMS is down')),
    encode: through('encode'),
    decode: through('decode'),
  };
  return self;
}

test('a key is taken as bytes, base64 or hex, and a bad one is refused without being quoted', () => {
  const sealed = codec.encode(Buffer.from('text'));
  expect(codec.encode(Buffer.from('text'))).not.toEqual(sealed);
  for (const form of [`${key.toString('base64')}\n`, key.toString('base64url'), key.toString('hex').toUpperCase()]) {
    expect(String(encryption({ keys: { a: form }, current: 'a' }).decode(sealed))).toBe('text');
  }
  for (const a of ['hunter2', 'a password of 32 characters, yes', key.subarray(1), undefined]) {
    expect(() => encryption({ keys: { a }, current: 'a' })).toThrow(/^(?!.*(hunter2|password)).*the key "a"/);
  }
  expect(() => encryption({ keys: { a: key }, current: 'b' })).toThrow(
    '"current" must be the id of one of the keys (a)',
  );
  expect(() => create({ codec: { encode() {}, decode() {} } })).toThrow('"codec" needs a "name"');
});

test('no byte of an encrypted value can be changed or dropped unnoticed', () => {
  const sealed = codec.encode(Buffer.from('text'));
  for (const at of range(sealed.length)) {
    expect(() => codec.decode(sealed.map((byte, index) => (index === at ? byte ^ 1 : byte)))).toThrow('damaged');
    expect(() => codec.decode(sealed.subarray(0, at))).toThrow('damaged');
  }
});

test("a plugin's codec is applied too, and the instance needs both to read", async () => {
  const storage = memoryStorage();
  const plugins = [
    { name: 'small', codec: { name: 'gzip', encode: (b) => gzipSync(b), decode: (b) => gunzipSync(b) } },
  ];
  const nexjob = await start({ storage, codec, plugins, jobs: [echo] });
  const { id } = await nexjob.enqueue(echo, new Map([['é', 1n]]));
  expect(await nexjob.waitFor(id)).toEqual(new Map([['é', 1n]]));
  for (const half of [{ codec }, { plugins }])
    expect((await create({ storage, ...half }).getJob(id)).unreadable).toBeDefined();
});

test('isolated jobs and the test kit work with a codec', async () => {
  const nexjob = await start({ codec, jobs: [isolated.describe], retryDelay: () => 0 });
  expect(await run(nexjob, isolated.describe)).toMatchObject({ attempt: 2, checkpoint: new Map([['page', 2]]) });
  const kit = createTestNexJob({ codec, jobs: [echo] });
  await kit.enqueue(echo, 'text');
  await kit.runUntilIdle();
  expect(kit.enqueued(echo)).toMatchObject([{ input: 'text', result: 'text' }]);
});

test.each(['rejects', 'hangs'])('a codec that %s for a while costs no attempt and repeats no run', async (how) => {
  const kms = faulty();
  if (how === 'hangs') kms.fail = () => new Promise(() => {});
  const execute = vi.fn((input) => {
    kms.fails = (method) => method === 'encode';
    return input;
  });
  const job = defineJob({ name: 'job', retry: { maxAttempts: 1 }, execute });
  const { start, pass } = cluster({ codec: kms });
  const node = await start({ jobs: [job] });
  kms.fails = (method) => method === 'decode';
  const { id } = await node.enqueue(job, 'text');
  await pass(60_000);
  expect(execute).not.toHaveBeenCalled();
  kms.fails = () => false;
  await pass(60_000);
  const refused = node.enqueue(job, 'never').catch((error) => error);
  await pass(15_000);
  expect(await refused).toMatchObject({
    name: 'StorageUnavailableError',
    message: expect.stringContaining('The codec "kms:v1" failed'),
  });

  kms.fails = (method) => method === 'decode';
  await pass(15_000);
  const result = node.waitFor(id);
  await pass(3000);
  kms.fails = () => false;
  await pass(10_000);
  expect(await result).toBe('text');
  expect(execute).toHaveBeenCalledOnce();
  expect((await node.findJobs()).jobs).toMatchObject([{ attempts: 1, error: undefined }]);
});

test('values that the codec always refuses fail or wait alone', async () => {
  const kms = faulty();
  kms.fails = (method, text) => method === 'encode' && text.includes('poison');
  const job = defineJob({ name: 'job', execute: (n) => (n < 3 ? 'poison' : n) });
  const { start, pass } = cluster({ codec: kms });
  const node = await start({ jobs: [job] });
  const calls = Promise.allSettled([node.enqueue(job, 10), node.enqueue(job, 'poison'), node.enqueue(job, 11)]);
  await pass(30_000);
  expect((await calls).map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  for (const n of range(5)) {
    void node.enqueue(job, n);
    await pass(15_000);
  }
  expect((await node.counts()).default).toMatchObject({ succeeded: 4, processing: 3 });
  kms.fails = () => false;
  await pass(15_000);
  expect((await node.counts()).default).toMatchObject({ succeeded: 7 });
});

test("a step or a parent's result under a newer key sets its job aside too", async () => {
  const napper = defineJob({
    name: 'napper',
    async execute(_, ctx) {
      const value = await ctx.step('step', () => 'kept');
      await ctx.sleep('nap', '1m');
      return value;
    },
  });
  const { create, start, pass } = cluster({ jobs: [echo, gather, napper] });
  const producer = create({ codec });
  const first = await start({ codec: newer });
  const napping = await producer.enqueue(napper);
  const parent = await producer.enqueue(echo, 'result');
  const child = await producer.enqueue(gather, undefined, { after: parent.id, delay: '1m' });
  await pass(10_000);
  void first.stop();
  await start({ codec });
  await pass(120_000);
  expect((await producer.counts()).default).toMatchObject({ enqueued: 2, succeeded: 1 });
  const last = await start({ codec: newer });
  await pass(10_000);
  expect(await last.getJob(napping.id)).toMatchObject({ result: 'kept', attempts: 1 });
  expect(await last.getJob(child.id)).toMatchObject({ result: ['result'], attempts: 1 });
});

test('a node without the key fires schedules for the others', async () => {
  const { create, start, pass } = cluster();
  const owner = create({ codec, jobs: [echo, gather] });
  const registering = owner.recurring('tick', { job: echo, input: 'text', cron: '* * * * *' });
  await start({ workers: 0 });
  await pass(90_000);
  await registering;
  expect((await owner.findJobs()).jobs).toMatchObject([{ input: 'text', recurringId: 'tick' }]);
});

test('onDeadLetter waits until its job can be decoded', async () => {
  const kms = faulty();
  const onDeadLetter = vi.fn();
  const execute = () => {
    kms.fails = (method) => method === 'decode';
    throw new Error('no');
  };
  const job = defineJob({ name: 'job', retry: { maxAttempts: 1 }, execute, onDeadLetter });
  const { start, pass } = cluster({ codec: kms });
  await (await start({ jobs: [job] })).enqueue(job, 'text');
  await pass(30_000);
  expect(onDeadLetter).not.toHaveBeenCalled();
  kms.fails = () => false;
  await pass(15_000);
  expect(onDeadLetter.mock.calls).toMatchObject([[{ input: 'text', unreadable: undefined }, { message: 'no' }]]);
});
