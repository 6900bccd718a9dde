import { defineJob, encryption, memoryStorage } from '@nexjob/core';
import { createTestNexJob } from '@nexjob/core/testing';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { create, fault, interceptable, range } from './harness.js';

const echo = defineJob({ name: 'echo', execute: (input) => input });
const keyed = (key) => ({ debounce: { key, wait: '1h' } });

test('steady edits are run after each maxWait, and once more after the last', async () => {
  const runs = [];
  const debounce = { key: () => 'doc', wait: '5s', maxWait: '12s' };
  const job = defineJob({ name: 'index', debounce, execute: (edit) => runs.push([edit, nexjob.now().getTime()]) });
  const nexjob = createTestNexJob({ jobs: [job], now: 0 });
  for (const edit of range(8)) {
    await nexjob.enqueue(job, edit);
    await nexjob.advance('2500ms');
  }
  await nexjob.advance('1m');
  expect(runs).toEqual([
    [4, 12_000],
    [7, 22_500],
  ]);
  expect(nexjob.enqueued(job).map(({ input }) => input)).toEqual([4, 7]);
});

test('a run that is asleep keeps its input, and the next waits for it', async () => {
  const finished = [];
  const execute = (input, ctx) => ctx.sleep('rest', '1h').then(() => finished.push(input));
  const job = defineJob({ name: 'index', debounce: { key: () => 'doc', wait: 0 }, execute });
  const nexjob = createTestNexJob({ jobs: [job] });
  for (const input of [1, 2, 3]) await nexjob.enqueue(job, input).then(() => nexjob.runUntilIdle());
  await nexjob.advance('90m');
  expect(finished).toEqual([1]);
  await nexjob.advance('30m');
  expect(finished).toEqual([1, 3]);
});

test('a key that this instance has just replaced costs one call, until someone else changes its job', async () => {
  const inner = memoryStorage();
  const storage = interceptable(inner);
  const [nexjob, other] = [create({ storage }), create({ storage: inner })];
  const [{ id }] = [await nexjob.enqueue(echo, 1, keyed('a')), await nexjob.enqueue(echo, 2, keyed('a'))];
  const calls = [];
  storage.intercept = (method, _, call) => calls.push(method) && call();
  await nexjob.enqueue(echo, 3, keyed('a'));
  expect(calls.filter((method) => method !== 'notify')).toEqual(['commit']);

  await other.enqueue(echo, 4, keyed('a'));
  await nexjob.enqueue(echo, 5, keyed('a'));
  expect(await other.getJob(id)).toMatchObject({ input: 5, debounce: { count: 5 } });
  await other.control.cancelJob(id);
  expect(await nexjob.enqueue(echo, 6, keyed('a'))).toMatchObject({ duplicate: false });
});

test('a key that another producer keeps winning starves nobody, and is then written apart from the rest', async () => {
  const inner = memoryStorage();
  const storage = interceptable(inner);
  const [nexjob, rival] = [create({ storage }), create({ storage: inner })];
  const hot = await rival.enqueue(echo, 0, keyed('hot'));
  const shared = [];
  storage.intercept = async (method, args, call) => {
    if (method !== 'commit' || !args[0].moves.some(({ job }) => job.id === hot.id)) return call();
    shared.push(args[0].moves.length + args[0].inserts.length > 1);
    await rival.enqueue(echo, 0, keyed('hot'));
    return call();
  };
  for (const round of range(3)) {
    const [answer] = await Promise.all(['hot', 'a', 'b'].map((key) => nexjob.enqueue(echo, round, keyed(key))));
    expect(answer).toEqual({ id: hot.id, duplicate: true });
  }
  expect(shared).toEqual([true, false, false]);
  expect((await rival.findJobs()).jobs.map(({ input }) => input).sort()).toEqual([0, 2, 2]);
});

test('a call that the store refuses fails alone, and an outage fails the calls that wait too', async () => {
  const storage = interceptable();
  const nexjob = create({ storage, storageTimeout: 200 });
  const isBad = ({ inserts, moves }) => [...inserts, ...moves].some(({ input }) => input?.includes('bad'));
  storage.intercept = (method, args, call) =>
    method === 'commit' && isBad(args[0]) ? Promise.reject(new Error('no')) : call();
  const send = async (calls) => {
    const answers = await Promise.allSettled(calls.map(([key, input]) => nexjob.enqueue(echo, input, keyed(key))));
    return answers.map(({ status }) => status === 'fulfilled');
  };
  expect(
    await send([
      ['a', 'a1'],
      ['b', 'b1'],
      ['a', 'a2'],
      ['a', 'bad'],
    ]),
  ).toEqual([true, true, true, false]);
  expect((await nexjob.findJobs()).jobs.map(({ input }) => input).sort()).toEqual(['a2', 'b1']);

  storage.intercept = () => Promise.reject(fault('notApplied'));
  expect(await send(range(1000).map((n) => [`k${n % 500}`, n]))).not.toContain(true);
  storage.intercept = undefined;
  expect(await send([['k1', 1]])).toEqual([true]);
});

test('a replaced input is encoded, even an empty one', async () => {
  const storage = memoryStorage();
  const nexjob = create({ storage, codec: encryption({ keys: { a: Buffer.alloc(32, 1) }, current: 'a' }) });
  for (const input of ['one', 'two', 'three', undefined]) {
    const { id } = await nexjob.enqueue(echo, input, keyed('a'));
    expect(await nexjob.getJob(id)).toMatchObject({ input, unreadable: undefined });
    expect((await create({ storage }).getJob(id)).unreadable).toContain('input');
  }
});

test('misuse is refused by name', async () => {
  const job = defineJob({ ...echo, input: v.number(), debounce: { key: (input) => input || 'zero', wait: '1h' } });
  const nexjob = createTestNexJob({ jobs: [job] });
  const { id } = await nexjob.enqueue(job, 0);
  for (const [call, message] of [
    [() => nexjob.enqueue(job, 1), '"debounce.key" must return text'],
    [() => nexjob.enqueue(job, 0, { debounce: { key: 'a' } }), '"debounce.wait" is required'],
    [() => nexjob.enqueue(job, 0, { after: id }), 'both "debounce" and "after"'],
    [() => nexjob.recurring('nightly', { job, input: 0, cron: '@daily' }), '"debounce" cannot be scheduled'],
    [() => nexjob.control.updateJob(id, {}), 'needs at least one of'],
    [() => nexjob.control.updateJob(id, { input: 'text' }), 'is invalid'],
    [() => nexjob.control.updateJob(id, { delay: 1, runAt: 1 }), 'exclude each other'],
  ]) {
    await expect(call()).rejects.toThrow(message);
  }
  expect(await nexjob.enqueue(job, 0, { after: id, debounce: false })).toMatchObject({ duplicate: false });
});

test('a job that an update gives to another tenant is not replaced by the first', async () => {
  const runs = [];
  const debounce = { key: () => 'doc', wait: '5s' };
  const job = defineJob({
    name: 'index',
    partition: (tenant) => tenant,
    debounce,
    execute: (tenant) => runs.push(tenant),
  });
  const nexjob = createTestNexJob({ jobs: [job], now: 0 });
  const { id } = await nexjob.enqueue(job, 'acme');
  await nexjob.control.updateJob(id, { input: 'globex' });
  expect(await nexjob.enqueue(job, 'acme')).toMatchObject({ duplicate: false });
  await nexjob.advance('1m');
  expect(runs).toEqual(['globex', 'acme']);
});
