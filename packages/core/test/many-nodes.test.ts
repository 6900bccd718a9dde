import { defineJob } from '@nexjob/core';
import { expect, test } from 'vitest';
import { ReadyLane } from '../src/claiming/ready-lane.js';
import { SharedPool } from '../src/limits/shared-pool.js';
import { sleep } from '../src/support/clock.js';
import { cluster } from './cluster.js';
import { range } from './harness.js';
import { never } from './simulated.js';

/** Nodes that are a millisecond from their store. Their job takes as long as its input says, and records its wait. */
async function nodesOf(count, fields = {}, options = {}) {
  const { client, start, pass, time } = cluster({}, Date.UTC(2030, 0));
  const scene = { client, pass, time, nodes: [], waits: [], starts: new Map(), calls: 0 };
  const jobOn = (index) =>
    defineJob({
      name: 'job',
      ...fields,
      execute({ due, ms }) {
        scene.waits.push(time.now() - due);
        scene.starts.set(index, (scene.starts.get(index) ?? 0) + 1);
        return sleep(time, ms);
      },
    });
  for (const index of range(count)) scene.nodes.push(await start({ jobs: [jobOn(index)], ...options }));
  await pass(1000);
  for (const { storage } of [client, ...scene.nodes]) {
    storage.intercept = (_, __, call) => {
      scene.calls++;
      return sleep(time, 1).then(call);
    };
  }
  const job = jobOn();
  const inputFor = (ms, delay = 0) => ({ due: time.now() + delay, ms });
  return Object.assign(scene, {
    async enqueueMany(jobs, ms) {
      await Promise.all([client.enqueueMany(job, Array(jobs).fill(inputFor(ms))), pass(10)]);
    },
    /** Enqueues jobs one at a time, this many milliseconds apart. */
    async stream(jobs, gap, ms, optionsOf = () => ({})) {
      for (const n of range(jobs)) {
        void client.enqueue(job, inputFor(ms, optionsOf(n).delay), optionsOf(n));
        await pass(gap);
      }
    },
  });
}

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

test.each([
  ['plain', {}, () => ({})],
  ['delayed', {}, () => ({ delay: 200 })],
  ['partitioned', {}, (n) => ({ partition: `tenant ${n % 50}` })],
  ['throttled on each node', { throttle: [{ resource: 'api', maxConcurrent: 5 }] }, () => ({})],
  ['throttled in the cluster', { throttle: [{ resource: 'api', maxConcurrent: 50, scope: 'cluster' }] }, () => ({})],
])(
  'from 4 to 40 nodes, a %s job costs at most half as many calls again, and starts as soon',
  async (_, fields, options) => {
    const measure = async (count) => {
      const scene = await nodesOf(count, fields);
      await scene.stream(400, 10, 50, options);
      await scene.pass(300);
      expect(scene.waits).toHaveLength(400);
      return scene;
    };
    const [few, many] = [await measure(4), await measure(40)];
    expect(many.calls).toBeLessThan(1.5 * few.calls);
    expect(median(many.waits)).toBeLessThanOrEqual(median(few.waits) + 1);
    expect(Math.max(...many.waits)).toBeLessThan(50);
  },
);

test('jobs that come one at a time are spread over the nodes', async () => {
  const scene = await nodesOf(20);
  await scene.stream(200, 10, 50);
  expect(scene.starts.size).toBe(20);
  expect(Math.max(...scene.starts.values())).toBeLessThan(25);
});

test.each([
  ['rate', { rate: { limit: 1, per: 100 } }, 5, 100],
  ['concurrency limit', { maxConcurrent: 5 }, 100, 500],
])('a cluster-wide %s is nine tenths used, at a cost that does not follow the nodes', async (_, limit, ms, most) => {
  const costs = [];
  for (const count of [12, 50]) {
    const scene = await nodesOf(count, { throttle: [{ resource: 'api', scope: 'cluster', ...limit }] });
    await scene.pass(10_000);
    const idle = scene.calls;
    await scene.enqueueMany(2000, ms);
    await scene.pass(10_000);
    [scene.calls, scene.waits] = [0, []];
    await scene.pass(10_000);
    expect(scene.waits.length).toBeGreaterThanOrEqual(0.9 * most);
    expect(scene.waits.length).toBeLessThanOrEqual(most + 5);
    costs.push((scene.calls - idle) / scene.waits.length);
  }
  expect(costs[1]).toBeLessThan(Math.min(1.5 * costs[0], 30));
});

test('nodes that share a limit through a slow store spread out their tries', async () => {
  const scene = await nodesOf(30, { throttle: [{ resource: 'api', scope: 'cluster', maxConcurrent: 60 }] });
  await scene.enqueueMany(3000, 500);
  let [won, lost] = [0, 0];
  for (const { storage } of scene.nodes) {
    storage.intercept = async (method, [write], call) => {
      const result = await sleep(scene.time, 50).then(call);
      if (method === 'commit' && write.records.length > 0) result ? won++ : lost++;
      return result;
    };
  }
  await scene.pass(30_000);
  expect(won).toBeGreaterThan(100);
  expect(lost).toBeLessThan(3 * won);
});

test('one of many nodes fires a schedule, and the next takes over when it hangs', async () => {
  const { start, pass, time } = cluster({}, Date.UTC(2030, 0) + 1000);
  const lateness = [];
  const job = defineJob({ name: 'job', execute() {} });
  const firers = [];
  for (const _ of range(40)) {
    const node = await start({ jobs: [job], recurring: [{ id: 'often', job, cron: '*/10 * * * * *' }] });
    node.storage.intercept = (method, [write], call) => {
      if (method === 'commit' && write.inserts.length > 0) {
        firers.push(node);
        lateness.push(time.now() % 10_000);
      }
      return sleep(time, 1).then(call);
    };
  }
  await pass(30_000);
  expect(firers).toHaveLength(3);
  expect(Math.max(...lateness)).toBeLessThan(20);

  firers[2].storage.intercept = never;
  await pass(10_000);
  expect(firers).toHaveLength(4);
  expect(lateness[3]).toBeLessThan(500);
});

test('a lane that has backed off from a crowded limit stops reserving the permits of its other limits', () => {
  const source = { reachable: true, nodeCount: 50, scheduleReview() {} };
  const [quota, gateway] = [500, 0].map((per) => new SharedPool(source, { resource: 'api', limit: 2, per }));
  const lane = new ReadyLane({}, '2a', {}, undefined, undefined, 0, () => {});
  for (const pool of [quota, gateway, quota, gateway]) lane.refused(pool, 0);
  expect(lane.reserves).toBe(true);

  void gateway.awaitSync(never(), () => 0);
  for (const _ of range(2)) gateway.countRefusal({ granted: 0, queued: false }, 50, 0.5);
  expect(lane.reserves).toBe(false);
});

test('nodes that start together declare their schedules in a few writes each', async () => {
  const { create, pass, time } = cluster({ jobs: [{ name: 'job', execute() {} }] });
  let writes = 0;
  const nodes = range(50).map(() => create({ recurring: [{ id: 'tick', job: 'job', cron: '0 * * * *' }] }));
  for (const { storage } of nodes) {
    storage.intercept = (method, [write], call) => {
      if (method === 'commit' && write.records.some(({ kind }) => kind === 'manifest')) writes++;
      return sleep(time, 20).then(call);
    };
  }
  await Promise.all([...nodes.map((node) => node.start()), pass(5000)]);
  expect(writes).toBeLessThanOrEqual(100);
});

test('a claim does not wait for permits', async () => {
  const { client, start, pass } = cluster();
  const limited = {
    name: 'limited',
    throttle: [{ resource: 'api', maxConcurrent: 1, scope: 'cluster' }],
    execute() {},
  };
  const node = await start({ jobs: [limited, { name: 'plain', execute() {} }], storageTimeout: '1h' });
  let answer;
  const answered = new Promise((resolve) => (answer = resolve));
  node.storage.intercept = (_, [query], call) => (query?.kind === 'permit' ? answered.then(call) : call());
  await client.enqueue('limited');
  await pass(10);
  await client.enqueueMany('plain', range(100));
  await pass(10);
  expect((await client.counts()).default).toMatchObject({ succeeded: 100, enqueued: 1 });
  answer();
  await pass(10);
  expect((await client.counts()).default.succeeded).toBe(101);
});

test('a job is passed on by nodes that have no free worker', async () => {
  const scene = await nodesOf(20, {}, { workers: 1 });
  await scene.stream(20, 300, 3_600_000);
  expect(scene.starts.size).toBe(20);
  expect(Math.max(...scene.waits)).toBeLessThan(15);
});

test('a backlog from one call spreads over every node at once', async () => {
  const scene = await nodesOf(40);
  await scene.enqueueMany(1000, 3_600_000);
  await scene.pass(10);
  expect(scene.waits).toHaveLength(400);
});

test('a saturated cluster does not pass each new job round', async () => {
  const scene = await nodesOf(40);
  await scene.enqueueMany(400, 3_600_000);
  await scene.pass(1000);
  scene.calls = 0;
  await scene.stream(400, 10, 50);
  expect(scene.calls / 400).toBeLessThan(3.5);
});

test.each([
  ['ready', {}],
  ['delayed', { delay: 500 }],
])('a %s job does not wait for a poll, whichever node is frozen', async (_, options) => {
  const scene = await nodesOf(6, {}, { pollingInterval: '1h' });
  for (const node of scene.nodes) {
    node.clock.freeze();
    await scene.stream(6, 1000, 1, () => options);
    node.clock.thaw();
    await scene.pass(5000);
  }
  expect(scene.waits).toHaveLength(36);
  expect(Math.max(...scene.waits)).toBeGreaterThan(90);
  expect(Math.max(...scene.waits)).toBeLessThan(550);
});

test('nodes that are stopping pass their jobs on', async () => {
  const scene = await nodesOf(6, {}, { workers: 2, pollingInterval: '1h' });
  await scene.enqueueMany(12, 20_000);
  await scene.pass(1000);
  for (const node of scene.nodes.slice(1)) void node.stop();
  await Promise.all([scene.client.control.updateSettings({ workers: 10 }), scene.pass(1000)]);
  scene.waits.length = 0;
  await scene.stream(10, 300, 1);
  expect(scene.waits).toHaveLength(10);
  expect(Math.max(...scene.waits)).toBeLessThan(15);
});

test('jobs whose notification was lost are found at the next poll, and spread over every node', async () => {
  const scene = await nodesOf(20);
  scene.client.storage.intercept = (method, _, call) => (method === 'notify' ? never() : call());
  await scene.enqueueMany(200, 3_600_000);
  await scene.pass(2020);
  expect(scene.starts.size).toBe(20);
});
