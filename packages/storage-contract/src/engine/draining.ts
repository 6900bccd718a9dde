import { defineJob } from '@nexjob/core';
import { expect } from 'vitest';
import { aborted, range, type Scenarios } from './harness/index.js';

const echo = defineJob({ name: 'echo', execute: (value: number) => value });

export function draining(test: Scenarios): void {
  test('a drain runs children, dependants, ordered jobs and near retries, and leaves what is far off', async (scene) => {
    const inLine = defineJob({ name: 'inLine', ordered: true, execute() {} });
    const parent = defineJob({
      name: 'parent',
      async execute(_: undefined, ctx) {
        if (ctx.attempt === 1) throw new Error('again');
        await ctx.enqueueMany(echo, range(50));
      },
    });
    const nexjob = scene.create({ jobs: [echo, inLine, parent], retryDelay: () => 200 });
    const { id } = await nexjob.enqueue(parent);
    await nexjob.enqueue(echo, 1, { after: [id] });
    await nexjob.enqueue(echo, 2, { delay: '1h' });
    await nexjob.enqueueMany(inLine, Array(5).fill(undefined), { partition: 'a' });
    expect(await nexjob.drain()).toEqual({ drained: true, succeeded: 57, failed: 0 });
    expect((await nexjob.counts()).default).toMatchObject({ succeeded: 57, scheduled: 1, processing: 0 });
  });

  test('between two drains no node is left, and nothing runs', async (scene) => {
    const nexjob = scene.create({ jobs: [echo] });
    for (const round of range(3)) {
      const { id } = await nexjob.enqueue(echo, round);
      expect(await nexjob.insights.nodes()).toEqual([]);
      expect(await nexjob.drain()).toMatchObject({ drained: true, succeeded: 1 });
      expect((await nexjob.getJob(id))?.result).toBe(round);
    }
  });

  test('a drain that is ended early gives its running job back, with the attempt', async (scene) => {
    const controller = new AbortController();
    const slow = defineJob({
      name: 'slow',
      execute(_: undefined, ctx) {
        controller.abort();
        return aborted(ctx.signal);
      },
    });
    const nexjob = scene.create({ jobs: [slow], shutdownTimeout: '2s' });
    const { id } = await nexjob.enqueue(slow);
    expect(await nexjob.drain({ signal: controller.signal })).toMatchObject({ drained: false });
    await scene.until(id, { status: 'enqueued', attempts: 0 });
  });
}
