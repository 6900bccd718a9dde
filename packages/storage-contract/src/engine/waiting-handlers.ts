import { defineJob, type NexJob } from '@nexjob/core';
import { expect } from 'vitest';
import { Meter, range, type Scenarios, type Scene } from './harness/index.js';

/** Runs parents that each wait for a child, and gives the most handlers that were at work at once. */
async function peakOf(scene: Scene, { parents = 40, nodes = 1, parent = {}, child = {}, options = {} }) {
  const meter = new Meter();
  const double = defineJob({ name: 'child', ...child, execute: (n: number) => meter.during(1).then(() => 2 * n) });
  const waiter = defineJob({
    name: 'parent',
    ...parent,
    async execute(n: number, ctx) {
      await meter.during(1);
      const result = await scene.client.waitFor((await ctx.enqueue(double, n)).id);
      await meter.during(1);
      return result;
    },
  });
  const [first] = await Promise.all(range(nodes).map(() => scene.start({ jobs: [waiter, double], ...options })));
  const made = await (first as NexJob).enqueueMany(waiter, range(parents));
  expect(await Promise.all(made.map(({ id }) => scene.client.waitFor(id)))).toEqual(range(parents).map((n) => 2 * n));
  return meter.peak;
}

export function waitingHandlers(test: Scenarios): void {
  test('more parents than workers all finish, and no more handlers are at work than there are workers', async (scene) => {
    expect(await peakOf(scene, { parents: 100 })).toBeLessThanOrEqual(10);
  });

  test("they keep to a queue's own workers", async (scene) => {
    const options = { queueOptions: { default: { workers: 2 } } };
    expect(await peakOf(scene, { parents: 10, options })).toBeLessThanOrEqual(2);
  });

  for (const scope of ['process', 'cluster'] as const) {
    test(`a parent lends its child the slot that they share, in scope ${scope}`, async (scene) => {
      const limited = { throttle: [{ resource: 'api', maxConcurrent: 2, scope }] };
      const nodes = scope === 'cluster' ? 2 : 1;
      expect(await peakOf(scene, { parents: 8, nodes, parent: limited, child: limited })).toBeLessThanOrEqual(2);
    });
  }
}
