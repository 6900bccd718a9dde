import {
  DuplicateJobError,
  defineJob,
  type EnqueueOptions,
  type NexJob,
  NonRetryableError,
  type PassedOver,
} from '@nexjob/core';
import { expect } from 'vitest';
import { eventually, range, type Scenarios } from './harness/index.js';

const task = defineJob({
  name: 'task',
  execute(ending: string) {
    if (ending === 'failed') throw new NonRetryableError('no');
  },
});

export function idempotency(test: Scenarios): void {
  test('a key answers with its unfinished job, within its queue and name', async ({ client }) => {
    const options = { idempotencyKey: 'k', duplicatePolicy: 'rejectAlways' } as const;
    const first = await client.enqueue(task, 'first', options);
    expect(await client.enqueue(task, 'second', options)).toEqual({ id: first.id, duplicate: true });
    expect(await client.enqueue(task, '', { ...options, queue: 'other' })).toMatchObject({ duplicate: false });
    expect(await client.enqueue({ name: 'other' }, '', options)).toMatchObject({ duplicate: false });
    expect(await client.getJob(first.id)).toMatchObject({ input: 'first', idempotencyKey: 'k' });
  });

  for (const [duplicatePolicy, rejected] of [
    [undefined, []],
    ['rejectIfFailed', ['failed']],
    ['rejectAlways', ['succeeded', 'failed', 'cancelled']],
  ] as const) {
    test(`${duplicatePolicy ?? 'the default policy'} rejects after: ${rejected.join(', ') || 'nothing'}`, async (scene) => {
      const worker = await scene.start({ jobs: [task] });
      const refused: string[] = [];
      for (const ending of ['succeeded', 'failed', 'cancelled'] as const) {
        const options = { idempotencyKey: ending, duplicatePolicy, delay: ending === 'cancelled' ? '1h' : 0 };
        const { id } = await worker.enqueue(task, ending, options);
        if (ending === 'cancelled') await worker.control.cancelJob(id);
        await scene.until(id, ending);
        const again = await worker.enqueue(task, ending, options).catch((error) => error);
        if (again instanceof DuplicateJobError && again.jobId === id) refused.push(ending);
        else expect(again).toEqual({ id: expect.not.stringMatching(id), duplicate: false });
      }
      expect(refused).toEqual(rejected);
    });
  }

  test('rejectAlways lasts until the job is purged, and a window outlasts that', async (scene) => {
    const worker = await scene.start({ jobs: [task], retention: { succeeded: 1, interval: 50 } });
    const strict = { idempotencyKey: 'strict', duplicatePolicy: 'rejectAlways' } as const;
    const windowed = { idempotencyKey: 'windowed', duplicatePolicy: 'rejectAlways', idempotencyWindow: '1h' } as const;
    await worker.enqueue(task, '', strict);
    const { id } = await worker.enqueue(task, '', windowed);
    await eventually(async () => expect(await worker.counts()).toEqual({}));
    expect(await worker.enqueue(task, '', strict)).toMatchObject({ duplicate: false });
    expect(await worker.enqueue(task, '', windowed)).toEqual({ id, duplicate: true });
  });

  test('a key is free again once its window has passed', async (scene) => {
    const worker = await scene.start({ jobs: [task] });
    const options = { idempotencyKey: 'k', idempotencyWindow: 300, duplicatePolicy: 'rejectAlways' } as const;
    const began = performance.now();
    await worker.enqueue(task, '', options);
    await eventually(async () => expect(await worker.enqueue(task, '', options)).toMatchObject({ duplicate: false }));
    expect(performance.now() - began).toBeGreaterThan(280);
  });

  test('cancelling or deleting a job ends its window', async (scene) => {
    const worker = await scene.start({ jobs: [task], retention: { cancelled: 1, interval: 50 } });
    const { control } = worker;
    const purge = async (id: string) => {
      await control.cancelJob(id);
      await eventually(async () => expect(await worker.getJob(id)).toBeUndefined());
    };
    for (const [index, end] of [control.cancelJob, control.deleteJob, purge].entries()) {
      const options = { idempotencyKey: `k${index}`, idempotencyWindow: '1h', delay: '1h' };
      await end((await worker.enqueue(task, '', options)).id);
      const { id, duplicate } = await worker.enqueue(task, '', options);
      expect(duplicate).toBe(false);
      expect(await worker.enqueue(task, '', options)).toEqual({ id, duplicate: true });
    }
  });

  test('racing instances make one job for each key', async (scene) => {
    const producers = range(3).map(() => scene.create());
    await Promise.all(producers.map((producer) => producer.health()));
    const race = (key: number) =>
      Promise.all([...producers, ...producers].map((each) => each.enqueue(task, '', { idempotencyKey: `k${key}` })));
    for (const answers of await Promise.all(range(20).map(race))) {
      expect(new Set(answers.map(({ id }) => id)).size).toBe(1);
      expect(answers.filter(({ duplicate }) => !duplicate)).toHaveLength(1);
    }
    await scene.untilCounts({ enqueued: 20 });
  });

  test('a rejected duplicate fails alone among single calls, and fails a whole bulk call', async ({ client }) => {
    const strict = (idempotencyKey: string) => ({ idempotencyKey, duplicatePolicy: 'rejectAlways' }) as const;
    await client.control.cancelJob((await client.enqueue(task, '', strict('used'))).id);
    const items = ['a', 'used', 'b'].map((key) => ({ job: task, input: '', ...strict(key) }));
    await expect(client.enqueueMany(items)).rejects.toThrow(DuplicateJobError);
    expect((await client.counts()).default).toMatchObject({ enqueued: 0 });
    const singles = await Promise.allSettled(['a', 'used', 'b'].map((key) => client.enqueue(task, '', strict(key))));
    expect(singles.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  });

  /** Makes some cancelled jobs that have one key, oldest first. */
  async function ended(client: NexJob, count: number, options: EnqueueOptions): Promise<string[]> {
    const ids: string[] = [];
    while (ids.length < count) {
      ids.push((await client.enqueue(task, '', options)).id);
      await client.control.cancelJob(ids.at(-1)!);
    }
    return ids;
  }

  test('a retry passes over jobs whose key an unfinished job has, and says so', async ({ client }) => {
    const options = { idempotencyKey: 'k' };
    const old = await ended(client, 3, options);
    const { id } = await client.enqueue(task, '', options);
    const passedOver: PassedOver[] = [];
    const onPassedOver = (job: PassedOver) => passedOver.push(job);
    expect(await client.control.retryJob({ status: 'cancelled' }, { onPassedOver })).toBe(0);
    expect(passedOver.sort((a, b) => a.id.localeCompare(b.id))).toMatchObject(
      old.map((each) => ({ id: each, reason: 'idempotencyKey', heldBy: id })),
    );
    expect(await client.control.retryJob(old[0]!)).toBe(false);
    expect(client.logged.at(-1)?.message).toContain(`job ${id} has its idempotency key`);
    expect(await client.control.deleteJob(old)).toBe(3);
    expect(await client.enqueue(task, '', options)).toEqual({ id, duplicate: true });
  });

  test('of several jobs with a free key, the newest is retried and takes the key', async ({ client }) => {
    const options = { idempotencyKey: 'a key with spaces' };
    const old = await ended(client, 4, options);
    await client.control.deleteJob(old.pop()!);
    expect(await client.control.retryJob(old)).toBe(1);
    expect(await client.enqueue(task, '', options)).toEqual({ id: old[2], duplicate: true });
  });

  test('retries and enqueues that race leave one unfinished job for each key', async (scene) => {
    const [first, second, third] = [scene.create(), scene.create(), scene.create()];
    const race = async (key: number) => {
      const options = { idempotencyKey: `k${key}` };
      const [older, holder] = await ended(scene.client, 2, options);
      const won = await Promise.all([
        first.control.retryJob(older!),
        second.control.retryJob(holder!),
        // Some enqueues start late, so that each kind of call wins some races.
        (key % 2 ? third.counts() : Promise.resolve())
          .then(() => third.enqueue(task, '', options))
          .then(({ duplicate }) => !duplicate),
      ]);
      expect(won.filter(Boolean)).toHaveLength(1);
    };
    await Promise.all(range(20).map(race));
    await scene.untilCounts({ enqueued: 20 });
  });
}
