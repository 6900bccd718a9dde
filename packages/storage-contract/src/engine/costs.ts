import { defineJob, InvalidInputError } from '@nexjob/core';
import { expect } from 'vitest';
import { bystander, eventually, overtake, range, type Scenarios } from './harness/index.js';

type Call = { tokens: number; padding?: string };

const cost = ({ tokens }: Call) => tokens;

export function costs(test: Scenarios): void {
  for (const scope of ['process', 'cluster'] as const) {
    const nodes = range(scope === 'cluster' ? 2 : 1);

    test(`${scope}: jobs use their cost of a rate, and one that does not fit waits without an attempt`, async (scene) => {
      const throttle = [{ resource: 'llm', rate: { limit: 1000, per: '1h' }, scope, cost }];
      const job = defineJob({ name: 'ask', throttle, execute(_: Call) {} });
      const inputs = [{ tokens: 400, padding: 'x'.repeat(20_000) }, { tokens: 499.5 }, { tokens: 101 }];
      const ids = (await scene.client.enqueueMany(job, inputs)).map(({ id }) => id);
      const node = await scene.start({ jobs: [job, bystander] });
      await scene.untilCounts({ succeeded: 2 });
      await eventually(async () => expect(await node.control.explain(ids[2]!)).toMatchObject({ reason: 'throttled' }));
      await overtake(node);
      await scene.until(ids[2]!, { status: 'enqueued', attempts: 0 });
      await scene.client.control.setLimit('llm', { rate: { limit: 1001, per: '1h' } });
      await scene.until(ids[2]!, { status: 'succeeded', attempts: 1 });
    });

    test(`${scope}: the costs of the running jobs never add up to more than the limit`, async (scene) => {
      let inUse = 0;
      let peak = 0;
      const job = defineJob({
        name: 'render',
        throttle: [{ resource: 'memory', maxConcurrent: 10, scope, cost }],
        async execute({ tokens }: Call) {
          inUse += tokens;
          peak = Math.max(peak, inUse);
          await new Promise((resolve) => setTimeout(resolve, 2));
          inUse -= tokens;
        },
      });
      for (const _ of nodes) await scene.start({ jobs: [job] });
      // By name, as a producer that cannot know the cost would.
      await scene.client.enqueueMany(
        'render',
        range(22).map((n) => ({ tokens: (n * 7) % 11 })),
      );
      await scene.untilCounts({ succeeded: 22 });
      expect(peak).toBe(10);
    });
  }

  test('a cost above the limit is refused, unless the limit has been raised', async (scene) => {
    const throttle = [{ resource: 'llm', rate: { limit: 100, per: '1h' }, perPartition: true, cost }];
    const job = defineJob({ name: 'ask', throttle, execute(_: Call) {} });
    const { client } = scene;
    await client.control.setLimit('llm', { partition: 'large', rate: { limit: 500, per: '1h' } });
    const refused = client.enqueue(job, { tokens: 101 }, { partition: 'small' });
    await expect(refused).rejects.toThrow(/costs 101 of the resource "llm", whose limit is 100/);
    await expect(client.enqueue(job, { tokens: Number.NaN })).rejects.toThrow(InvalidInputError);
    const { id } = await client.enqueue(job, { tokens: 500 }, { partition: 'large' });
    await client.control.clearLimit('llm', { partition: 'large' });
    await scene.start({ jobs: [job] });
    await scene.until(id, 'succeeded');
    const unpriced = await client.enqueue('ask', {});
    expect((await scene.until(unpriced.id, 'failed')).error!.message).toContain('must return a number');
  });
}
