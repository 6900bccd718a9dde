import { defineJob } from '@nexjob/core';
import { describe, expect, test } from 'vitest';
import { FailureDetector } from '../src/cluster/failure-detector.js';
import { StoreTime } from '../src/engine/store-time.js';
import { cluster } from './cluster.js';
import { mockLogger, range } from './harness.js';
import { DAY, HOUR, MINUTE, never, SECOND } from './simulated.js';

const START = Date.UTC(2030, 0, 1);
const echo = defineJob({ name: 'echo', execute: (input) => input });
const succeeded = async (client) => (await client.counts()).default?.succeeded ?? 0;

describe.each([
  ["the store's clock alone", false],
  ['the clock of the store and its nodes', true],
])('when %s steps', (_, sameMachine) => {
  function stepping(options = {}) {
    const scene = cluster(options, START);
    const nodes = [scene.client];
    return {
      ...scene,
      async start(own = {}) {
        const node = await scene.start({ skew: sameMachine ? scene.serverClock.skew : 0, ...own });
        nodes.push(node);
        return node;
      },
      step(by) {
        for (const clock of [scene.serverClock, ...(sameMachine ? nodes.map((node) => node.clock) : [])])
          clock.skew += by;
      },
      stop: (node) => Promise.all([node.stop(), scene.pass(SECOND)]),
    };
  }

  test.each([10 * MINUTE, 400 * DAY, -HOUR])('by %i ms, healthy nodes stay and a dead one still goes', async (by) => {
    const signals = [];
    const { client, start, pass, step } = stepping({
      jobs: [{ name: 'long', execute: (_, ctx) => signals.push(ctx.signal) && never() }],
      workers: 1,
    });
    const nodes = [];
    for (const _ of range(8)) await Promise.all([start().then((node) => nodes.push(node)), pass(600)]);
    await client.enqueueMany('long', range(8));
    await pass(3 * SECOND);
    step(by);
    await start();
    await pass(2 * MINUTE);
    expect(signals.map((signal) => signal.aborted)).toEqual(Array(8).fill(false));

    nodes[0].clock.freeze();
    step(-by);
    await pass(4 * MINUTE);
    expect(signals).toHaveLength(8);
    await pass(70 * SECOND);
    expect(signals).toHaveLength(9);
  });

  test.each([
    ['keeps running', []],
    ['starts during the step', ['during']],
    ['starts during the step and again after it', ['during', 'after']],
  ])('a day forward and back, a schedule goes on if its node %s', async (_, restarts) => {
    const scene = stepping({ jobs: [echo], recurring: { tick: { job: echo, cron: '*/5 * * * * *' } } });
    const { client, start, stop, pass, step } = scene;
    let node = await start();
    await pass(20 * SECOND);
    step(DAY);
    if (restarts.includes('during')) node = await stop(node).then(() => start());
    await pass(7 * SECOND);
    if (restarts.includes('after')) await stop(node);
    step(-DAY);
    if (restarts.includes('after')) await start({ recurring: undefined });
    await pass(10 * SECOND);
    const before = await succeeded(client);
    await pass(MINUTE);
    expect((await succeeded(client)) - before).toBe(12);
  });

  test('back over an occurrence, that is not repeated and the next is not missed', async () => {
    const { client, start, pass, step } = stepping({ jobs: [echo] });
    await start({ recurring: { tick: { job: echo, cron: '1,6 * * * *', missed: 'skip' } } });
    await pass(90 * SECOND);
    step(-3 * MINUTE);
    await pass(7 * MINUTE);
    expect(await succeeded(client)).toBe(1);
    await pass(MINUTE);
    expect(await succeeded(client)).toBe(2);
  });

  test('back, delays, lines and dependants keep their waits, and a given time stays', async () => {
    const ordered = defineJob({
      name: 'ordered',
      partition: () => 'line',
      ordered: true,
      retry: { initialDelay: '2m' },
      execute: (fails, ctx) => (fails && ctx.attempt === 1 ? Promise.reject(new Error('no')) : undefined),
    });
    const { client, start, pass, step } = stepping({ jobs: [echo, ordered] });
    await start();
    await client.enqueueMany(ordered, [true, false]);
    const parent = await client.enqueue(echo, 1, { delay: '2m' });
    await client.enqueue(echo, 2, { after: [parent.id] });
    const runAt = new Date(START + 2 * MINUTE);
    const fixed = await client.enqueue(echo, 3, { runAt });
    await pass(SECOND);
    step(-DAY);
    await pass(118 * SECOND);
    expect(await succeeded(client)).toBe(0);
    await pass(75 * SECOND);
    expect(await succeeded(client)).toBe(4);
    expect(await client.getJob(fixed.id)).toMatchObject({ status: 'scheduled', runAt });
  });

  test('back, a retry that is stored only after the step keeps its wait', async () => {
    const flaky = defineJob({
      name: 'flaky',
      retry: { initialDelay: '1m' },
      execute: (_, ctx) => (ctx.attempt === 1 ? Promise.reject(new Error('no')) : undefined),
    });
    const { client, start, pass, step } = stepping({ jobs: [flaky] });
    const node = await start();
    node.storage.intercept = (method, _, call) => (method === 'settle' ? Promise.reject(new Error('full')) : call());
    await client.enqueue(flaky);
    await pass(SECOND);
    step(-DAY);
    await pass(90 * SECOND);
    node.storage.intercept = undefined;
    await pass(MINUTE);
    expect(await succeeded(client)).toBe(1);
  });

  test('back, a sleep keeps its length when something else wakes its job', async () => {
    const waiter = defineJob({
      name: 'waiter',
      execute: (_, ctx) => Promise.all([ctx.sleep('long', '5m'), ctx.sleep('short', '2m')]),
    });
    const { client, start, pass, step } = stepping({ jobs: [waiter] });
    await start();
    await client.enqueue(waiter);
    await pass(SECOND);
    step(-DAY);
    await pass(4 * MINUTE);
    expect(await succeeded(client)).toBe(0);
    await pass(6 * MINUTE);
    expect(await succeeded(client)).toBe(1);
  });

  test('forward and back, new jobs bear the right time', async () => {
    const { start, pass, step, time } = stepping({ jobs: [echo] });
    const node = await start();
    for (const by of [DAY, -DAY]) {
      step(by);
      await pass(2 * MINUTE);
    }
    const { id } = await node.enqueue(echo, 1);
    expect((await node.getJob(id)).createdAt.getTime()).toBeCloseTo(time.now(), -1);
  });

  test.each(['process', 'cluster'])('back, a rate limit on the %s goes on at its rate', async (scope) => {
    const rated = defineJob({ ...echo, throttle: [{ resource: 'r', rate: { limit: 2, per: '10s' }, scope }] });
    const { client, start, pass, step } = stepping({ jobs: [rated] });
    await start();
    await client.enqueueMany(rated, range(50));
    await pass(5 * SECOND);
    step(-HOUR);
    await pass(2 * MINUTE);
    expect(await succeeded(client)).toBeOneOf([24, 26]);
  });

  test('back, an open circuit does not stay open', async () => {
    const { client, start, pass, step } = stepping({ jobs: [echo] });
    const node = await start();
    await node.control.tripCircuit('default', { for: '2m' });
    await client.enqueue(echo, 1);
    step(-DAY);
    await pass(110 * SECOND);
    expect(await succeeded(client)).toBe(0);
    await pass(80 * SECOND);
    expect(await succeeded(client)).toBe(1);
  });

  test.each([false, true])('forward, history is kept for a day (restarting: %s)', async (restarts) => {
    const rarely = { heartbeatInterval: '10m', heartbeatTimeout: '1h', pollingInterval: '10m' };
    const { client, start, stop, pass, step } = stepping({ jobs: [echo], ...rarely });
    const node = await start();
    await client.enqueue(echo, 1);
    await pass(2 * MINUTE);
    if (restarts) await stop(node);
    step(30 * DAY);
    if (restarts) await start();
    await pass(23 * HOUR);
    expect(await succeeded(client)).toBe(1);
    await pass(4 * HOUR);
    expect(await succeeded(client)).toBe(0);
  });
});

test("a short step of the store's clock alone starts no delayed job early", async () => {
  const { client, start, pass, serverClock } = cluster({ jobs: [echo] }, START);
  const node = await start();
  await client.enqueue(echo, 1, { delay: '1h' });
  serverClock.skew = DAY;
  await pass(50 * SECOND);
  expect((await node.health()).problems).toEqual([expect.stringContaining('clock has stepped')]);
  serverClock.skew = 0;
  await pass(MINUTE);
  expect([await succeeded(client), (await node.health()).status]).toEqual([0, 'healthy']);
});

test.each([
  ['enqueued during a brief step forward', DAY, 0, 0],
  ['enqueued with a delay during such a step', DAY, 0, SECOND],
  ['retried as the clock steps back', -DAY, -DAY, 0],
])('a child that is %s does not wait out the step', async (how, during, after, delay) => {
  const { client, start, pass, serverClock } = cluster({}, START);
  const stepTo = (skew) => [serverClock, client.clock].map((clock) => Object.assign(clock, { skew }));
  const parent = await client.enqueue(echo, 1);
  const enqueue = () => client.enqueue(echo, 2, { after: [parent.id], idempotencyKey: 'child', delay });
  const cancelled = how.startsWith('retried') && (await enqueue());
  if (cancelled) await client.control.cancelJob(cancelled.id);
  client.storage.intercept = async (method, [, options], call) => {
    if (cancelled ? !options?.notes : method !== 'commit') return call();
    client.storage.intercept = undefined;
    stepTo(during);
    // Any other call has the instance read the clock. A conflict then has the enqueue planned again.
    await client.enqueue(echo, 3, { queue: 'other' });
    return cancelled ? call() : false;
  };
  await Promise.all([cancelled ? client.control.retryJob(cancelled.id) : enqueue(), pass(SECOND)]);
  stepTo(after);
  await start({ jobs: [echo], skew: after });
  await pass(MINUTE);
  expect(await succeeded(client)).toBe(2);
});

test('a suspicion is no older than the last read without it, whatever the clock has done since', () => {
  let [elapsed, step] = [0, -DAY];
  const store = { now: () => START + elapsed + step };
  const host = { store, clock: { elapsed: () => elapsed }, config: { storageTimeout: 10 * SECOND } };
  const detector = new FailureDetector(host, { watchingSince: 0 });
  const node = { id: 'node', beatAt: store.now(), heartbeatInterval: 5 * SECOND, heartbeatTimeout: 5 * MINUTE };
  detector.observeAll([node], elapsed);
  const suspected = { ...node, suspectedAt: store.now() };
  [elapsed, step] = [SECOND, 0];
  detector.observeAll([suspected], elapsed);
  expect(detector.watchedEnoughAt(suspected)).toBeGreaterThan(10 * SECOND);
});

test('a purge spares the jobs that end after a step back, even if its node has not followed the step', async () => {
  const { start, pass, serverClock } = cluster({ retention: { failed: '1m', interval: '1s' } }, START);
  const purger = await start({ jobs: [echo] });
  await pass(2 * SECOND);
  const befores = [];
  purger.storage.intercept = (method, [, state, before], call) => {
    if (method === 'purge' && state === 'failed') befores.push(before);
    return call();
  };
  serverClock.skew = -HOUR;
  await pass(10 * SECOND);
  expect(befores).not.toEqual([]);
  expect(Math.max(...befores)).toBeLessThan(serverClock.now());
});

test('a small correction backwards holds the time still', () => {
  let elapsed = 0;
  const time = new StoreTime({ now: () => START + elapsed, elapsed: () => elapsed }, mockLogger());
  time.read(START + 0.5, 0, true);
  const before = time.now();
  time.read(START - 299.5, 0, false);
  const readings = [100, 300, 400].map((at) => {
    elapsed = at;
    return time.now() - before;
  });
  expect(readings).toEqual([0, 0, 100]);
});
