import { defineJob, memoryStorage } from '@nexjob/core';
import { expect, test, vi } from 'vitest';
import { cluster } from './cluster.js';
import { fault, range } from './harness.js';
import { MINUTE, never, SECOND } from './simulated.js';

/** Nodes that reach their store over a network, whose connections can be cut. */
function networked(options = {}) {
  const runs = [];
  const jobs = [defineJob({ name: 'long', execute: (_, ctx) => runs.push(ctx) && never() })];
  const scene = cluster({ jobs, ...options });
  const gone = new Set();
  const calls = [];
  async function start(own = {}) {
    const node = scene.create(own);
    let id;
    node.storage.intercept = async (method, args, call) => {
      if (method === 'listen') id = args[0].node;
      if (gone.has(id)) throw fault('notApplied');
      const answer = await call();
      calls.push({ method, args, answer });
      if (method !== 'pulse') return answer;
      return { ...answer, certain: false, connected: answer.connected.filter((each) => !gone.has(each)) };
    };
    await node.start();
    const cut = () => gone.add(id);
    return Object.assign(node, { cut, mend: () => gone.delete(id), kill: () => cut() && node.clock.freeze() });
  }
  async function startMany(count, own = {}) {
    const nodes = [];
    for (const _ of range(count)) await Promise.all([start(own).then((node) => nodes.push(node)), scene.pass(110)]);
    return nodes;
  }
  return { ...scene, start, startMany, runs, calls };
}

test.each([100, 2500, 4900])('%i ms after a heartbeat, an outage of 15 s repeats nothing', async (phase) => {
  const { client, start, pass, runs } = networked();
  const node = await start();
  await client.enqueue('long');
  await pass(phase);
  await start();
  node.cut();
  await pass(15 * SECOND);
  node.mend();
  await pass(MINUTE);
  expect(runs.map((ctx) => ctx.signal.aborted)).toEqual([false]);
});

test.each([
  [100, {}, 25],
  [4900, {}, 25],
  [100, { disconnectTimeout: '1m' }, 65],
])('%i ms after a heartbeat, a kill with %j is rescued within %i s', async (phase, options, seconds) => {
  const { client, start, pass, runs } = networked();
  const node = await start(options);
  await client.enqueue('long');
  await pass(phase);
  await start();
  node.kill();
  await pass((seconds - 6) * SECOND);
  expect(runs).toHaveLength(1);
  await pass(6 * SECOND);
  expect(runs).toHaveLength(2);
});

test('the watchers may all die together', async () => {
  const { client, startMany, pass, runs } = networked();
  const oldest = await startMany(3);
  await client.enqueueMany('long', range(30));
  await pass(SECOND);
  await startMany(5);
  await pass(MINUTE);
  for (const node of oldest) node.kill();
  await pass(25 * SECOND);
  expect(runs).toHaveLength(60);
});

test('one survivor rescues the jobs of a dead node, and no commit of theirs fails', async () => {
  const { client, start, startMany, pass, calls } = networked();
  const dying = await start({ workers: 500 });
  await client.enqueueMany('long', range(500));
  await startMany(10, { workers: 0 });
  dying.kill();
  await pass(MINUTE);
  expect((await client.counts()).default.enqueued).toBe(500);
  const rescues = calls.filter(({ method, args }) => method === 'commit' && args[0].moves.length > 0);
  expect(rescues.map(({ answer }) => answer)).toEqual([true]);
});

test('idle traffic does not grow with the job types, and for each node barely with the nodes', async () => {
  async function bytesPerNode(count, types) {
    const { startMany, pass, calls } = networked({
      jobs: range(types).map((n) => ({ name: `job${n}`, execute() {} })),
    });
    await startMany(count);
    await pass(10 * SECOND);
    calls.length = 0;
    await pass(MINUTE);
    return JSON.stringify(calls).length / count / 60;
  }
  const few = await bytesPerNode(4, 2);
  expect(await bytesPerNode(4, 200)).toBeLessThan(1.05 * few);
  const many = await bytesPerNode(40, 200);
  expect(many).toBeLessThan(3 * few);
});

test.each([
  ['saw it leave', 'saw', 6],
  ['finds its own heartbeats lost', 'missed', 60],
  ['starts afterwards', 'new', 60],
])('a failover brings back a stopped node, whose job runs again if the survivor %s', async (_, survivor, seconds) => {
  const { client, create, pass, serverClock } = cluster();
  const replica = await memoryStorage().connect({ clock: serverClock });
  let state = 'replicating';
  const start = async (options) => {
    const node = create(options);
    node.storage.intercept = async (method, args, call) => {
      if (state === 'failedOver' && method !== 'connect') {
        const answer = await replica[method](...args);
        return method === 'pulse' ? { ...answer, server: 'replica' } : answer;
      }
      if (state === 'replicating' && ['insert', 'claim', 'commit'].includes(method)) void replica[method](...args);
      return survivor === 'missed' && method === 'notify' ? undefined : call();
    };
    await node.start();
    return node;
  };
  let finish;
  const leaving = await start({ jobs: [{ name: 'job', execute: () => new Promise((end) => (finish = end)) }] });
  await leaving.enqueue('job');
  await pass(100);
  const execute = vi.fn();
  const options = { jobs: [{ name: 'job', execute }] };
  if (survivor !== 'new') await start(options);
  await pass(SECOND);

  state = 'lagging';
  await pass(5 * SECOND);
  finish();
  await Promise.all([leaving.stop(), pass(100)]);
  expect((await client.counts()).default.succeeded).toBe(1);
  state = 'failedOver';
  if (survivor === 'new') await start(options);
  await pass(seconds * SECOND);
  expect(execute).toHaveBeenCalledOnce();
});

test('a store that comes back empty gets the published jobs and the declared schedules again', async () => {
  const echo = defineJob({ name: 'echo', execute() {} });
  const { start, pass } = cluster();
  const node = await start({ jobs: [echo], recurring: { tick: { job: echo, cron: '0 0 * * *' } } });
  const empty = cluster().client;
  const replacement = await empty.storage.connect({ clock: node.clock });
  node.storage.intercept = (method, args) => replacement[method](...args);
  await pass(6 * SECOND);
  expect(await empty.control.listRecurring()).toMatchObject([{ id: 'tick' }]);
  expect(await empty.insights.jobTypes()).toMatchObject([{ name: 'echo' }]);
});
