import { defineJob, defineSignal, encryption, type JobContext, JobFailedError } from '@nexjob/core';
import { expect } from 'vitest';
import { eventually, range, type Scenarios, type Scene } from './harness/index.js';

const approved = defineSignal<string>({ name: 'approved' });
const double = defineJob({ name: 'double', execute: (value: number) => value * 2 });
/** Waits for a signal, and fails if that says so. */
const obedient = defineJob({
  name: 'obedient',
  retry: { maxAttempts: 1 },
  async execute(key: string, ctx) {
    const { data } = await ctx.waitForSignal('order', approved, { key });
    if (data === 'fail') throw new Error(`${key} failed`);
    return data;
  },
});

/** Starts two nodes with one worker each, and gives them one job. */
async function begin(scene: Scene, handler: (ctx: JobContext) => unknown, options = {}) {
  const job = defineJob({ name: 'caller', execute: (_: undefined, ctx) => handler(ctx) });
  const start = () => scene.start({ jobs: [job, double, obedient], workers: 1, ...options });
  const [nexjob] = await Promise.all([start(), start()]);
  const { id } = await nexjob.enqueue(job);
  return { nexjob, job, id };
}

export function waits(test: Scenarios): void {
  test('invoked jobs are made once and give their results in order, and many wake their caller once', async (scene) => {
    let runs = 0;
    const { nexjob, id } = await begin(scene, async (ctx) => {
      runs++;
      const many = await ctx.invokeMany('many', double, range(250));
      return [many, await ctx.invoke('one', 'double', 21), await ctx.invokeMany('none', double, [])];
    });
    expect(await nexjob.waitFor(id)).toEqual([range(250).map((each) => each * 2), 42, []]);
    expect(runs).toBe(3);
    await scene.untilCounts({ succeeded: 252, enqueued: 0 });
    const { created, attempts } = (await nexjob.getJob(id))!;
    expect([created.length, attempts]).toEqual([251, 1]);
    expect(await nexjob.getJob(created[0]!)).toMatchObject({ createdBy: id, invoked: true });
  });

  test('large results reach their caller through a codec, even from jobs that are purged', async (scene) => {
    const retention = { purgeOnSuccess: true };
    const large = defineJob({ name: 'large', retention, execute: (digit: number) => String(digit).repeat(200_000) });
    const caller = defineJob({
      name: 'caller',
      async execute(_: undefined, ctx) {
        const texts = await ctx.invokeMany('all', large, range(4));
        const { data } = await ctx.waitForSignal('go', approved);
        return [data, ...texts.map((text) => text[0]! + text.length)];
      },
    });
    const codec = encryption({ keys: { one: Buffer.alloc(32, 1) }, current: 'one' });
    const nexjob = await scene.start({ jobs: [caller, large], codec });
    const { id } = await nexjob.enqueue(caller);
    await nexjob.sendSignal(approved, 'secret', { key: id });
    expect(await nexjob.waitFor(id)).toEqual(['secret', '0200000', '1200000', '2200000', '3200000']);
  });

  test('the first failure among invoked jobs cancels the rest, and a retry of the caller revives them', async (scene) => {
    const { nexjob, id } = await begin(scene, (ctx) => ctx.invokeMany('all', obedient, ['a', 'b', 'c']));
    await nexjob.sendSignal(approved, 'A', { key: 'a' });
    await scene.untilCounts({ succeeded: 1, scheduled: 3 });
    await nexjob.sendSignal(approved, 'fail', { key: 'c' });
    const error = { name: JobFailedError.name, message: expect.stringContaining('c failed') };
    const { created } = await scene.until(id, { status: 'failed', attempts: 1, error });
    await scene.until(created[1]!, 'cancelled');

    await nexjob.control.retryJob(created[2]!, { fromStep: 'order' });
    await nexjob.control.retryJob(id);
    for (const key of ['b', 'c']) await nexjob.sendSignal(approved, key.toUpperCase(), { key });
    expect(await nexjob.waitFor(id)).toEqual(['A', 'B', 'C']);
    await scene.untilCounts({ succeeded: 4, failed: 0, cancelled: 0 });
  });

  for (const end of ['cancelJob', 'deleteJob'] as const)
    test(`${end} ends the jobs that a job invoked, and theirs`, async (scene) => {
      const { nexjob, id } = await begin(scene, (ctx) =>
        ctx.tags.length > 0
          ? ctx.invokeMany('leaves', obedient, ['x', 'y'])
          : ctx.invokeMany('branches', 'caller', [undefined, undefined], { tags: ['branch'] }),
      );
      await scene.untilCounts({ scheduled: 7 });
      await nexjob.control[end](id);
      await scene.untilCounts({ scheduled: 0, cancelled: end === 'cancelJob' ? 7 : 6 });
    });

  test('signals go to one wait each, in the order sent, whether they come early or late', async (scene) => {
    const { nexjob, id } = await begin(scene, async (ctx) => {
      const received = [];
      while (received.length < 20) received.push((await ctx.waitForSignal('next', approved, { key: 'line' })).data);
      return received;
    });
    const sent = range(20).map(String);
    await Promise.all(sent.slice(0, 10).map((data) => nexjob.sendSignal(approved, data, { key: 'line' })));
    for (const [index, data] of sent.slice(10).entries()) {
      const options = { key: 'line', idempotencyKey: data };
      expect(await (index % 2 ? nexjob : scene.client).sendSignal(approved, data, options)).toEqual({
        duplicate: false,
      });
      expect(await nexjob.sendSignal(approved, 'again', options)).toEqual({ duplicate: true });
    }
    expect(await nexjob.waitFor(id)).toEqual(sent);
  });

  test('jobs that wait at one mailbox each get one signal', async (scene) => {
    const { nexjob } = await begin(scene, () => {});
    const waiting = await nexjob.enqueueMany(obedient, Array(12).fill('shared'));
    await scene.untilCounts({ scheduled: 12 });
    const sent = range(12).map(String);
    for (const data of sent) await scene.client.sendSignal(approved, data, { key: 'shared' });
    expect((await Promise.all(waiting.map(({ id }) => nexjob.waitFor(id)))).sort()).toEqual(sent.sort());
  });

  test('a signal that races a timeout is delivered or stays', async (scene) => {
    const { nexjob, job } = await begin(scene, async (ctx) => {
      if (ctx.tags.length === 0) return undefined;
      const first = await ctx.waitForSignal('soon', approved, { timeout: Number(ctx.tags[0]) });
      return (first ?? (await ctx.waitForSignal('later', approved))).data;
    });
    const ids = await Promise.all(
      range(20).map(async (index) => {
        const { id } = await nexjob.enqueue(job, undefined, { tags: [String(index * 3)] });
        await eventually(async () => expect((await nexjob.getJob(id))!.steps).not.toEqual([]));
        await nexjob.sendSignal(approved, id, { key: id });
        return id;
      }),
    );
    expect(await Promise.all(ids.map((id) => nexjob.waitFor(id)))).toEqual(ids);
  });

  if (!test.factory.begin) return;
  test('a signal in a transaction is sent only if that commits', async (scene) => {
    const { nexjob, id } = await begin(scene, (ctx) => ctx.waitForSignal('go', approved));
    await scene.until(id, { suspended: true });
    for (const end of ['rollback', 'commit'] as const) {
      const transaction = await scene.sandbox.begin();
      await scene.client.sendSignal(approved, end, { key: id, idempotencyKey: 'once', tx: transaction.tx });
      await transaction[end]();
    }
    expect(await nexjob.waitFor(id)).toEqual({ data: 'commit' });
  });
}
