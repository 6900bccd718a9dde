import { type BatchItem, defineJob, type NexJob } from '@nexjob/core';
import { expect } from 'vitest';
import { aborted, eventually, range, type Scenarios } from './harness/index.js';

const inputsOf = <T>(items: readonly BatchItem<T>[]) => items.map(({ input }) => input);

/** A job that lists its batches, and doubles each input. */
function doubling(size: number, wait: number | string, more: object = {}) {
  const seen: number[][] = [];
  const job = defineJob({
    name: 'double',
    batch: { size, wait },
    ...more,
    executeBatch(items: BatchItem<number>[]) {
      seen.push(inputsOf(items));
      return items.map(({ input }) => 2 * input);
    },
  });
  return { job, seen };
}

const resultsOf = (nexjob: NexJob, jobs: readonly { id: string }[]) =>
  Promise.all(jobs.map(({ id }) => nexjob.waitFor(id).catch(({ cause }) => cause.message)));

export function batches(test: Scenarios): void {
  test('full batches start at once, and the rest stay in the store until theirs is full', async (scene) => {
    const { job, seen } = doubling(10, '1h');
    const jobs = await scene.client.enqueueMany(job, range(57));
    const nodes = await Promise.all(range(2).map(() => scene.start({ jobs: [job] })));
    await scene.untilCounts({ succeeded: 50, enqueued: 7, processing: 0 });
    const [waiting] = (await scene.client.findJobs({ status: 'enqueued' })).jobs;
    await eventually(async () =>
      expect(await scene.client.control.explain(waiting!.id)).toMatchObject({
        reason: 'gatheringBatch',
        message: expect.stringContaining('7 of 10'),
      }),
    );
    for (const input of [57, 58, 59]) jobs.push(await nodes[input % 2]!.enqueue(job, input));
    expect(await resultsOf(scene.client, jobs)).toEqual(range(60).map((input) => 2 * input));
    expect(seen.map(({ length }) => length)).toEqual([10, 10, 10, 10, 10, 10]);
    expect(await scene.client.getJob(waiting!.id)).toMatchObject({ attempts: 1 });
  });

  test('a batch that is not full starts after its wait, within one partition', async (scene) => {
    const { job, seen } = doubling(3, 300, { partition: (input: number) => String(input % 3) });
    const worker = await scene.start({ jobs: [job] });
    const jobs = await worker.enqueueMany(job, range(7));
    await resultsOf(worker, jobs);
    expect(seen.sort()).toEqual([
      [0, 3, 6],
      [1, 4],
      [2, 5],
    ]);
    const { startedAt, runAt } = (await worker.getJob(jobs[1]!.id))!;
    expect(startedAt!.getTime() - runAt.getTime()).toBeGreaterThan(280);
  });

  test('an Error in the list fails that item alone', async (scene) => {
    const job = defineJob({
      name: 'picky',
      batch: { size: 3, wait: '1h' },
      retry: { maxAttempts: 3, initialDelay: 0 },
      executeBatch: (items: BatchItem<string>[]) =>
        items.map(({ input, attempt }) =>
          input === 'bad' || (input === 'late' && attempt < 2) ? new Error(input) : attempt,
        ),
    });
    const worker = await scene.start({ jobs: [job] });
    expect(await resultsOf(worker, await worker.enqueueMany(job, ['good', 'late', 'bad']))).toEqual([1, 2, 'bad']);
  });

  test('an item that makes its batch throw is the only one to fail', async (scene) => {
    const deadLetters: unknown[] = [];
    const job = defineJob({
      name: 'fragile',
      batch: { size: 20, wait: '1h' },
      retry: { maxAttempts: 3, initialDelay: 5 },
      executeBatch(items: BatchItem<number>[]) {
        if (inputsOf(items).includes(7)) throw new Error('poison');
      },
      onDeadLetter: ({ input }) => deadLetters.push(input),
    });
    const worker = await scene.start({ jobs: [job] });
    await worker.enqueueMany(job, range(20));
    await scene.untilCounts({ succeeded: 19, failed: 1 });
    await eventually(() => expect(deadLetters).toEqual([7]));
  });

  test('a batch takes one worker and one slot', async (scene) => {
    const gate = scene.gate();
    const batch = { size: 5, wait: '1h' };
    const throttle = [{ resource: 'warehouse', maxConcurrent: 2, scope: 'cluster' } as const];
    const job = defineJob({ name: 'load', batch, throttle, executeBatch: gate.pass });
    const plain = defineJob({ name: 'plain', execute: () => 'ran' });
    const worker = await scene.start({ jobs: [job, plain], workers: 3 });
    await worker.enqueueMany(job, range(20));
    await gate.reached(2);
    expect(await worker.waitFor((await worker.enqueue(plain)).id)).toBe('ran');
    await scene.untilCounts({ processing: 10, enqueued: 10 });
    gate.open();
    await scene.untilCounts({ succeeded: 21 });
    expect(gate.arrivals).toBe(4);
  });

  test('cancelling an item leaves the others running, and cancelling all aborts the handler', async (scene) => {
    const gate = scene.gate();
    const signals: AbortSignal[] = [];
    const job = defineJob({
      name: 'slow',
      batch: { size: 2, wait: '1h' },
      async executeBatch(items: BatchItem<string>[], { signal, enqueue }) {
        signals.push(signal);
        await (items[0]!.input === 'doomed' ? aborted(signal) : gate.pass());
        await enqueue({ name: 'next', queue: 'next' });
      },
    });
    const worker = await scene.start({ jobs: [job] });
    const large = 'x'.repeat(20_000);
    const [first, second] = await worker.enqueueMany(job, ['small', large]);
    await gate.reached();
    await scene.client.control.cancelJob(first!.id);
    gate.open();
    await scene.until(second!.id, 'succeeded');
    await scene.until(first!.id, 'cancelled');

    const doomed = await worker.enqueueMany(job, ['doomed', 'doomed']);
    await eventually(() => expect(signals).toHaveLength(2));
    await scene.client.control.cancelJob(doomed.map(({ id }) => id));
    await eventually(() => expect(signals.map((signal) => signal.aborted)).toEqual([false, true]));
    await worker.stop();
    await scene.untilCounts({ enqueued: 1 }, 'next');
  });
}
