import { defineJob, NonRetryableError } from '@nexjob/core';
import { expect } from 'vitest';
import { bystander, eventually, overtake, range, type Scenarios } from './harness/index.js';

export function lineHolds(test: Scenarios): void {
  for (const action of ['cancelJob', 'deleteJob'] as const) {
    test(`after ${action} of a running job, the next waits until its handler returns`, async (scene) => {
      const gate = scene.gate();
      const signals: AbortSignal[] = [];
      const job = defineJob({
        name: 'step',
        ordered: true,
        execute: (_: number, { signal }) => (signals.push(signal) === 1 ? gate.pass() : undefined),
      });
      const node = await scene.start({ jobs: [job, bystander], abortGracePeriod: '1h' });
      const [first, second] = await scene.client.enqueueMany(job, [1, 2]);
      await gate.reached();
      await scene.client.control[action](first!.id);
      await eventually(() => expect(signals[0]!.aborted).toBe(true));
      await overtake(node);
      expect((await node.control.explain(second!.id)).message).toContain('whose handler has not stopped');
      expect(signals).toHaveLength(1);
      gate.open();
      await scene.until(second!.id, 'succeeded');
    });
  }

  test('a cancelled handler that never returns holds its line for the grace period', async (scene) => {
    const gate = scene.gate();
    const job = defineJob({ name: 'step', ordered: true, execute: (n: number) => (n === 1 ? gate.pass() : undefined) });
    await scene.start({ jobs: [job], abortGracePeriod: 50 });
    const [first, second] = await scene.client.enqueueMany(job, [1, 2]);
    await gate.reached();
    await scene.client.control.cancelJob(first!.id);
    await scene.until(second!.id, 'succeeded');
  });

  test('with onFailure "hold", a failed job stops its line until it is retried or deleted', async (scene) => {
    const seen: number[] = [];
    const broken = new Set([1, 3]);
    const job = defineJob({
      name: 'step',
      ordered: { onFailure: 'hold' },
      retry: { maxAttempts: 1 },
      execute(n: number) {
        seen.push(n);
        if (broken.has(n)) throw n === 1 ? new NonRetryableError('Broken') : new Error('Broken');
      },
    });
    const node = await scene.start({ jobs: [job, bystander] });
    const ids = (await scene.client.enqueueMany('step', range(5))).map(({ id }) => id);
    await scene.until(ids[1]!, 'failed');
    const last = await node.enqueue(job, 5);
    await overtake(node);
    expect(await node.control.explain(last.id)).toMatchObject({
      jobs: [ids[1]],
      message: expect.stringContaining('has failed'),
    });

    await scene.client.control.retryJob(ids[1]!);
    await scene.until(ids[1]!, 'failed');
    broken.delete(1);
    await scene.client.control.retryJob(ids[1]!);
    await scene.until(ids[3]!, 'failed');
    await overtake(node);
    expect(seen).toEqual([0, 1, 1, 1, 2, 3]);
    await scene.client.control.deleteJob(ids[3]!);
    await scene.until(last.id, 'succeeded');
    expect(seen.slice(6)).toEqual([4, 5]);
  });

  test('a line that was read ahead follows the changes to its waiting jobs', async (scene) => {
    const gate = scene.gate();
    const seen: number[] = [];
    const job = defineJob({
      name: 'step',
      ordered: true,
      execute: (n: number) => (seen.push(n) === 8 ? gate.pass() : undefined),
    });
    const ids = (await scene.client.enqueueMany(job, range(12))).map(({ id }) => id);
    await scene.start({ jobs: [job] });
    await gate.reached();
    await scene.client.control.cancelJob(ids[8]!);
    await scene.client.control.deleteJob(ids[10]!);
    gate.open();
    await scene.until(ids[11]!, 'succeeded');
    expect(seen).toEqual([...range(8), 9, 11]);
  });
}
