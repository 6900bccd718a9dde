import { defineJob, memoryStorage, NonRetryableError } from '@nexjob/core';
import { systemClock } from '@nexjob/core/storage';
import { expect, test, vi } from 'vitest';
import { Nodes } from '../src/cluster/nodes.js';
import { assemble } from '../src/instance/nexjob.js';
import { lineOf } from '../src/jobs/effects.js';
import { SharedPool } from '../src/limits/shared-pool.js';
import { LineHolds } from '../src/workflows/line-holds.js';
import { OrderedPartitions } from '../src/workflows/ordered-partitions.js';
import { create, eventually, fault, interceptable, mockLogger, run, start } from './harness.js';

const echo = defineJob({ name: 'echo', execute: (input) => input });
const quick = { heartbeatInterval: 50, pollingInterval: 20 };
const ahead = (ms) => ({ ...systemClock, now: () => Date.now() + ms });
const connect = (storage) => storage.connect({ clock: systemClock });
const recordsIn = (store, kind) => store.records({ kind, prefixes: [''], limit: 10 });
const writes = (method, args, kind) => method === 'commit' && args[0].records.some((record) => record.kind === kind);

/** Fails the first call that fits, as a reset connection would, and keeps its arguments for landing later. */
function holdUp(storage, fits) {
  const held = [];
  storage.intercept = (method, args, call) => {
    if (held.length > 0 || !fits(method, args)) return call();
    held.push(args[0]);
    return Promise.reject(fault('unknown'));
  };
  return held;
}

/** Resolves once a node has begun this many more rounds of some work, seen by a read that each round makes. */
async function rounds(storage, count, kind) {
  const { intercept = (_, __, call) => call() } = storage;
  let seen = 0;
  storage.intercept = (method, args, call) => {
    if (method === 'records' && args[0].kind === kind) seen++;
    return intercept(method, args, call);
  };
  await eventually(() => expect(seen).toBeGreaterThanOrEqual(count));
}

test('a claim that lands after its node has stopped is given back, with its attempt', async () => {
  const inner = memoryStorage();
  const storage = interceptable(inner);
  const claims = holdUp(storage, (method) => method === 'claim');
  const first = await start({ storage, jobs: [echo], ...quick });
  await run(first, echo, 1);
  await first.stop();

  const second = create({ storage: inner, jobs: [echo], ...quick });
  const { id } = await second.enqueue(echo, 2);
  expect((await (await connect(inner)).claim(claims[0])).flat()).toMatchObject([{ id }]);
  await second.start();
  expect(await second.waitFor(id)).toBe(2);
  expect(await second.getJob(id)).toMatchObject({ attempts: 1, errors: [] });
});

test('a permit that a late write takes is handed back', async () => {
  const inner = memoryStorage();
  const storage = interceptable(inner);
  const store = await connect(inner);
  const late = holdUp(storage, (method, args) => writes(method, args, 'permit'));
  const job = defineJob({ ...echo, throttle: [{ resource: 'gateway', maxConcurrent: 1, scope: 'cluster' }] });
  await run(await start({ storage, jobs: [job], ...quick }), job, 1);
  const blank = async () => expect(await recordsIn(store, 'permit')).toEqual([]);
  await eventually(blank);
  await rounds(storage, 3, 'departed');
  expect(await store.commit(late[0])).toBe(true);
  await eventually(blank);
});

test('a permit that is kept for a waiter who never comes is handed back', () => {
  const pool = new SharedPool({ reachable: true, scheduleReview() {} }, { resource: 'gateway', limit: 1, per: 0 });
  pool.ask(1, 0, 0);
  pool.afterWrite({ granted: 1, held: 1, retryAt: 0 }, { returns: [] }, 0);
  pool.wait({ ticket: 0, wake() {} }, 0);
  expect(pool.needsSync(1000)).toBe('later');
  expect(pool.needsSync(5000)).toBe(true);
  expect(pool.request('node').want).toBe(0);
});

test('a node that starts as an outage ends gives the others time to get through', async () => {
  const storage = memoryStorage();
  const store = await connect(storage);
  const timings = { heartbeatInterval: 60_000, heartbeatTimeout: 300_000 };
  const { node } = await (await start({ storage, jobs: [echo], ...timings })).health();
  const newcomer = interceptable(storage);
  await start({ storage: newcomer, clock: ahead(400_000), ...quick });
  await rounds(newcomer, 3, 'departed');
  expect(await recordsIn(store, 'node')).toHaveLength(2);

  await start({ storage, clock: ahead(86_400_000), ...quick });
  await eventually(async () => expect(await store.records({ kind: 'node', keys: [node] })).toEqual([]));
});

test('a node that wakes from a freeze, and so may have missed an outage, gives the others time too', async () => {
  const storage = memoryStorage();
  await start({ storage, jobs: [echo], heartbeatInterval: 60_000, heartbeatTimeout: 300_000 });
  let frozen = 0;
  const clock = { ...systemClock, now: () => Date.now() + frozen, elapsed: () => performance.now() + frozen };
  const sleeper = interceptable(storage);
  await start({ storage: sleeper, clock, ...quick });
  frozen = 400_000;
  await rounds(sleeper, 5, 'departed');
  expect(await recordsIn(await connect(storage), 'node')).toHaveLength(2);
});

test('a node that is overtaken on a dead-letter call does not make it for what is left of the job', async () => {
  const inner = memoryStorage();
  const storage = interceptable(inner);
  let overtaken = false;
  storage.intercept = async (method, args, call) => {
    if (method !== 'get' || !args[1].notes) return call();
    overtaken = true;
    return (await call()).map((job) => ({ ...job, state: 'purged', input: '' }));
  };
  const onDeadLetter = vi.fn();
  const execute = () => Promise.reject(new NonRetryableError('no'));
  const nexjob = await start({ storage, jobs: [{ name: 'job', execute, onDeadLetter }], ...quick });
  await nexjob.enqueue('job', 'input');
  await eventually(() => expect(overtaken).toBe(true));
  await eventually(async () => expect(await recordsIn(await connect(inner), 'deadletter')).toEqual([]));
  expect(onDeadLetter).not.toHaveBeenCalled();
});

test('a failed job is not purged before its dead-letter handler has been called', async () => {
  const inner = memoryStorage();
  const [storage, other] = [interceptable(inner), interceptable(inner)];
  storage.intercept = (method, args, call) =>
    method === 'records' && args[0].kind === 'deadletter' ? Promise.reject(fault('notApplied')) : call();
  const onDeadLetter = vi.fn();
  const execute = () => Promise.reject(new NonRetryableError('no'));
  const options = { retention: { failed: 1, interval: 10 }, ...quick };
  const nexjob = await start({ storage, jobs: [{ name: 'job', execute, onDeadLetter }], ...options });
  await start({ storage: other, jobs: [echo], ...options });
  const { id } = await nexjob.enqueue('job', 'input');
  await expect(nexjob.waitFor(id)).rejects.toThrow('no');
  await rounds(other, 3, 'key');

  storage.intercept = undefined;
  await eventually(() => expect(onDeadLetter).toHaveBeenCalled());
  expect(onDeadLetter.mock.calls[0][0].input).toBe('input');
  await eventually(async () => expect(await nexjob.getJob(id)).toBeUndefined());
});

test('a parent is not purged while another node is releasing its children', async () => {
  const inner = memoryStorage();
  const store = await connect(inner);
  const producer = create({ storage: inner });
  const { id } = await producer.enqueue(echo, 1, { delay: '1h' });
  await producer.control.cancelJob(id);
  const value = JSON.stringify({ parents: [id], lines: [] });
  const followUp = { kind: 'followup', key: 'theirs', expected: null, value, dueAt: 0 };
  await store.commit({ revision: 'first', inserts: [], moves: [], records: [followUp] });

  const storage = interceptable(inner);
  await start({ storage, jobs: [echo], clock: ahead(120_000), retention: { cancelled: '1m', interval: 10 } });
  await rounds(storage, 2, 'key');
  expect(await producer.getJob(id)).toBeDefined();
  const done = { ...followUp, expected: 'first', value: null };
  await store.commit({ revision: 'second', inserts: [], moves: [], records: [done] });
  await eventually(async () => expect(await producer.getJob(id)).toBeUndefined());
});

test('a bulk retry leaves the children that have not heard how their parents ended waiting again', async () => {
  const storage = memoryStorage();
  const [nexjob, store] = [create({ storage }), await connect(storage)];
  const parents = (await nexjob.enqueueMany(echo, [1, 2, 3, 4])).map(({ id }) => id);
  const children = await nexjob.enqueueMany([1, 3].map((index) => ({ job: echo, after: parents[index] })));
  await eventually(async () => expect(await recordsIn(store, 'followup')).toEqual([]));
  // As if by a node that died before it had followed them up.
  const moves = (await store.get(parents)).map((job) => ({
    job,
    state: 'cancelled',
    lane: '',
    finishedAt: Date.now(),
  }));
  expect(await store.commit({ revision: 'theirs', inserts: [], moves, records: [] })).toBe(true);

  expect(await nexjob.control.retryJob(parents.toReversed())).toBe(4);
  for (const { id } of children) expect(await nexjob.getJob(id)).toMatchObject({ status: 'awaiting' });
});

test.each([
  ['where', async () => ({ where: (job) => job.error.message === 'first' })],
  ['text', async () => ({ text: 'first' })],
  ['failure', (nexjob, id) => nexjob.insights.failuresLike(id)],
])('a bulk action passes over a job that has stopped matching its "%s"', async (_, filterOf) => {
  const inner = memoryStorage();
  const messages = ['first', 'second'];
  const job = defineJob({ name: 'job', execute: () => Promise.reject(new NonRetryableError(messages.shift())) });
  const worker = await start({ storage: inner, jobs: [job] });
  const { id } = await worker.enqueue(job);
  await expect(worker.waitFor(id)).rejects.toThrow('first');

  const storage = interceptable(inner);
  storage.intercept = async (method, _args, call) => {
    if (method === 'commit' && messages.length > 0) {
      await worker.control.retryJob(id);
      await expect(worker.waitFor(id)).rejects.toThrow('second');
    }
    return call();
  };
  expect(await create({ storage }).control.deleteJob(await filterOf(worker, id))).toBe(0);
  expect((await worker.getJob(id)).error.message).toBe('second');
});

test('a search finds a job that moves on into a state that had no jobs when it began', async () => {
  const inner = memoryStorage();
  const operator = create({ storage: inner });
  const { id } = await operator.enqueue('job', 1, { queue: 'default' });
  const storage = interceptable(inner);
  storage.intercept = async (method, _args, call) => {
    if (method === 'search') await operator.control.cancelJob(id);
    return call();
  };
  expect((await create({ storage }).findJobs()).jobs).toMatchObject([{ id, status: 'cancelled' }]);
});

test('a clean-up that hangs holds up neither the stop nor the next clean-up', async () => {
  const [logger, next] = [mockLogger(), vi.fn()];
  const plugins = [
    { name: 'hangs', setup: () => () => new Promise(() => {}) },
    { name: 'next', setup: () => next },
  ];
  await (await start({ plugins, logger, shutdownTimeout: 100 })).stop();
  expect(next).toHaveBeenCalled();
  expect(logger.warn.mock.calls.join()).toContain('shutdownTimeout');
});

test("a stall during the first reading of the store's clock does not shorten a delay", async () => {
  const inner = memoryStorage();
  let stalled = 0;
  const clock = { ...ahead(-3_600_000), elapsed: () => performance.now() + stalled };
  const serverClock = { ...systemClock, now: () => Date.now() + stalled };
  const storage = interceptable({ ...inner, connect: () => inner.connect({ clock: serverClock }) });
  storage.intercept = async (method, _, call) => {
    const answer = await call();
    if (method === 'pulse') stalled = 60_000;
    return answer;
  };
  const nexjob = create({ storage, clock, storageTimeout: '10m' });
  const earliest = Date.now() + 60_000 + 600_000;
  const { id } = await nexjob.enqueue(echo, 1, { delay: 600_000 });
  expect((await nexjob.getJob(id)).runAt.getTime()).toBeGreaterThan(earliest - 1000);
});

test('a stop that runs out of time leaves no timer behind', async () => {
  const timers = new Set();
  const after = (ms, callback) => {
    const timer = systemClock.after(ms, () => timers.delete(timer) && callback());
    timers.add(Object.assign(timer, { ms }));
    return { cancel: () => timers.delete(timer) && timer.cancel() };
  };
  const storage = interceptable();
  const nexjob = await start({ storage, jobs: [echo], clock: { ...systemClock, after }, shutdownTimeout: 0 });
  await run(nexjob, echo, 1);
  // The first follow-up hangs, and the second waits behind it.
  storage.intercept = (method, _, call) => (method === 'get' ? new Promise(() => {}) : call());
  for (const input of [2, 3]) await nexjob.enqueue({ name: 'ordered', ordered: true }, input);
  await nexjob.stop();
  expect([...timers].filter(({ ms }) => ms > 1000)).toEqual([]);
});

test('a second read that shows a parent unfinished neither cancels its child nor answers waitFor', async () => {
  const storage = interceptable(memoryStorage());
  const large = 'x'.repeat(50_000);
  const child = defineJob({ name: 'child', execute: (_, ctx) => ctx.parentResults() });
  const nexjob = create({ storage, jobs: [echo, child], ...quick });
  const parent = await nexjob.enqueue(echo, large);
  const { id } = await nexjob.enqueue(child, undefined, { after: parent.id });
  let stale = 4;
  storage.intercept = async (method, args, call) => {
    const answer = await call();
    if (method !== 'get' || !args[1].bodies || answer[0]?.state !== 'succeeded' || stale-- <= 0) return answer;
    return answer.map((job) => ({ ...job, state: 'processing', result: '' }));
  };
  await nexjob.start();
  expect(await Promise.all([nexjob.waitFor(parent.id), nexjob.waitFor(id)])).toEqual([large, [large]]);
  expect(stale).toBeLessThan(0);
});

test('an ordered job is let in again if the store has lost the run that its node remembers', async () => {
  const storage = memoryStorage();
  const store = await connect(storage);
  const job = defineJob({ ...echo, partition: () => 'line', ordered: true });
  const [first, second] = await create({ storage }).enqueueMany(job, [1, 2]);
  const rowOf = async ({ id }) => (await store.get([id]))[0];
  await eventually(async () => expect((await rowOf(first)).state).toBe('enqueued'));
  await store.commit({ revision: 'r', inserts: [], moves: [{ job: await rowOf(first), remove: true }], records: [] });
  const { nexjob, engine } = assemble({ storage });
  await new OrderedPartitions(engine, new LineHolds(engine, new Nodes(engine.store))).review(
    [lineOf(await rowOf(second))],
    new Set([second.id]),
  );
  expect((await rowOf(second)).state).toBe('enqueued');
  await nexjob.stop();
});
