import { defineJob } from '@nexjob/core';
import { createTestNexJob } from '@nexjob/core/testing';
import { expect, test } from 'vitest';
import { eventually, range, run, start } from './harness.js';

const child = defineJob({ name: 'child', execute: (n) => n });
const resultsOf = async (nexjob, job, inputs) =>
  Promise.all((await nexjob.enqueueMany(job, inputs)).map(({ id }) => nexjob.waitFor(id)));

test('more parents than may wait at once all finish', async () => {
  let [waiting, peak] = [0, 0];
  const parent = defineJob({
    name: 'parent',
    async execute(n, ctx) {
      const { id } = await ctx.enqueue(child, n);
      peak = Math.max(peak, ++waiting);
      return nexjob.waitFor(id).finally(() => waiting--);
    },
  });
  const nexjob = await start({ jobs: [parent, child] });
  expect(await resultsOf(nexjob, parent, range(10_500))).toEqual(range(10_500));
  expect(peak).toBeLessThanOrEqual(10_010);
}, 60_000);

test('a job that an awaited job invokes runs although the most of its kind are waiting', async () => {
  const middle = defineJob({ name: 'middle', execute: (_, ctx) => ctx.invoke('leaf', 'outer', undefined) });
  let waiting = 0;
  const outer = defineJob({ name: 'outer', execute: (id) => (id ? ++waiting && nexjob.waitFor(id) : 'leaf') });
  const nexjob = await start({ jobs: [outer, middle] });
  const { id } = await nexjob.enqueue(middle, undefined, { delay: '1h' });
  await nexjob.enqueueMany(outer, Array(10_000).fill(id));
  await eventually(() => expect(waiting).toBe(10_000));
  await nexjob.control.runNow(id);
  expect(await nexjob.waitFor(id, { timeout: '10s' })).toBe('leaf');
}, 60_000);

test('one worker runs a tree of waits, in the test kit too', async () => {
  let nexjob;
  const tree = defineJob({
    name: 'tree',
    execute: async (depth) =>
      depth === 0 ? 1 : (await resultsOf(nexjob, tree, [depth - 1, depth - 1])).reduce((a, b) => a + b),
  });
  for (nexjob of [await start({ jobs: [tree], workers: 1 }), createTestNexJob({ jobs: [tree], workers: 1 })]) {
    expect(await run(nexjob, tree, 4)).toBe(16);
  }
});

test('a parent that watches its child lends its worker too', async () => {
  const parent = defineJob({
    name: 'parent',
    async execute(n, ctx) {
      for await (const event of nexjob.watch((await ctx.enqueue(child, n)).id)) if (event.ended) return event.result;
    },
  });
  const nexjob = await start({ jobs: [parent, child], workers: 1 });
  expect(await resultsOf(nexjob, parent, range(3))).toEqual(range(3));
});

test('a parent keeps a slot that its child does not need', async () => {
  let [open, peak] = [0, 0];
  const parent = defineJob({
    name: 'parent',
    throttle: [{ resource: 'imports', maxConcurrent: 2 }],
    async execute(n) {
      peak = Math.max(peak, ++open);
      return run(nexjob, child, n).finally(() => open--);
    },
  });
  const nexjob = await start({ jobs: [parent, child], workers: 2 });
  expect(await resultsOf(nexjob, parent, range(10))).toEqual(range(10));
  expect(peak).toBe(2);
});

test('a wait that could never end is refused', async () => {
  const selfish = defineJob({ name: 'selfish', execute: (_, ctx) => nexjob.waitFor(ctx.id) });
  const inLine = defineJob({
    name: 'inLine',
    ordered: true,
    execute: (n) => n && run(nexjob, inLine, 0, { partition: 'a' }),
  });
  const nexjob = await start({ jobs: [selfish, inLine] });
  await expect(run(nexjob, selfish)).rejects.toThrow('cannot wait for itself');
  await expect(run(nexjob, inLine, 1, { partition: 'a' })).rejects.toThrow('behind this job in their ordered line');
});

test('a waiting parent counts as no worker, and leaves none missing when it is cancelled', async () => {
  const parent = defineJob({
    name: 'parent',
    execute: async (_, { enqueue, signal }) =>
      nexjob.waitFor((await enqueue(child, 1, { delay: '1h' })).id, { signal }),
  });
  const nexjob = await start({ jobs: [parent, child], workers: 1 });
  const { id } = await nexjob.enqueue(parent);
  await eventually(async () => expect((await nexjob.counts()).default).toMatchObject({ processing: 1, scheduled: 1 }));
  await eventually(async () => expect((await nexjob.health()).workers.active).toBe(0));
  await nexjob.control.cancelJob(id);
  expect(await resultsOf(nexjob, child, range(3))).toEqual(range(3));
});
