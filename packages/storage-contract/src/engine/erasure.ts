import { defineJob, encryption, type NexJobOptions } from '@nexjob/core';
import { FINISHED_STATES, LIVE_STATES, type Store } from '@nexjob/core/storage';
import { expect } from 'vitest';
import { eventually, range, type Scenarios, type Scene } from './harness/index.js';

const report = defineJob({
  name: 'report',
  async execute(text: string, ctx) {
    await ctx.emit(text);
    return text;
  },
});
const brief = defineJob({ ...report, name: 'brief', retention: { purgeOnSuccess: true } });
const count = defineJob({
  name: 'count',
  execute: async (_, ctx) => (await ctx.parentResults<string[]>()).map((text) => text?.length),
});

/** Starts an instance, and gives a function that reads back every job and record that it has ever written. */
async function watched(scene: Scene, options: Partial<NexJobOptions>) {
  const written = new Map<string, Set<string>>();
  const { storage } = scene.sandbox;
  let open: Store;
  const commit: Store['commit'] = (write, tx) => {
    for (const { kind, key } of write.records) written.set(kind, (written.get(kind) ?? new Set<string>()).add(key));
    return open.commit(write, tx);
  };
  const connect: typeof storage.connect = async (context) => {
    open = await storage.connect(context);
    return new Proxy(open, { get: (_, name: keyof Store) => (name === 'commit' ? commit : open[name]?.bind(open)) });
  };
  const nexjob = await scene.start({ storage: Object.assign(Object.create(storage), { connect }), ...options });
  const dump = async () => {
    const rows: unknown[] = [];
    for (const state of [...LIVE_STATES, ...FINISHED_STATES]) {
      const ids = (await open.search({ queue: 'default', state, limit: 1000 })).jobs.map(({ id }) => id);
      if (ids.length > 0) rows.push(await open.get(ids, { bodies: true, notes: true }));
    }
    for (const [kind, keys] of written) rows.push(await open.records({ kind, keys: [...keys] }));
    return JSON.stringify(rows);
  };
  return { nexjob, dump };
}

export function erasure(test: Scenarios): void {
  test("deleting a partition erases its keys and the copies of its results, and nothing of another's", async (scene) => {
    const { nexjob, dump } = await watched(scene, { jobs: [report, brief, count] });
    const of = (partition: string, key: string) => ({ partition, idempotencyKey: key, idempotencyWindow: '90d' });
    const ended = async (enqueued: Promise<{ id: string }>) => {
      const { id } = await enqueued;
      await nexjob.waitFor(id);
      return id;
    };
    const other = await ended(nexjob.enqueue(report, 'KEPT', of('other', 'KEPT-key')));
    const short = await ended(nexjob.enqueue(report, 'ERASED', of('acme', 'ERASED-window')));
    const gone = await ended(nexjob.enqueue(report, 'ERASED before', of('acme', 'ERASED-before')));
    const graph = await nexjob.enqueueGraph({
      large: { job: report, input: 'ERASED'.padEnd(70_000), partition: 'acme' },
      a: { job: count, after: 'large' },
      b: { job: count, after: 'large', delay: '1h' },
    });
    await nexjob.waitFor(graph.a.id);
    await ended(nexjob.enqueue(count, undefined, { after: short }));
    const later = await nexjob.enqueue(count, undefined, { after: [short, other, gone], delay: '1h' });
    await nexjob.enqueueMany(
      range(10).map((at) => ({ job: report, input: 'ERASED', idempotencyKey: `ERASED-${at}` })),
      { partition: 'acme', delay: '1h' },
    );
    await ended(nexjob.enqueue(brief, 'ERASED purged', of('acme', 'ERASED-purged')));

    // Neither of these is an erasure.
    await nexjob.control.deleteJob(gone);
    expect(await nexjob.control.deleteJob({ partition: 'acme', status: 'failed' })).toBe(0);
    expect(await dump()).toContain('ERASED before');

    expect(await nexjob.control.deleteJob({ partition: 'acme' })).toBe(12);
    expect((await dump()).match(/.{0,150}ERASED.{0,20}/g)).toBeNull();
    await nexjob.control.runNow([later.id, graph.b.id]);
    expect(await nexjob.waitFor(later.id)).toEqual([undefined, 4, undefined]);
    expect(await nexjob.waitFor(graph.b.id)).toEqual([undefined]);
    expect(await nexjob.enqueue(report, '', of('acme', 'ERASED-purged'))).toMatchObject({ duplicate: false });
    expect(await nexjob.enqueue(report, '', of('other', 'KEPT-key'))).toMatchObject({ duplicate: true });
  });

  test('it erases the results that a caller keeps, and the history of a job that waits', async (scene) => {
    const caller = defineJob({
      name: 'caller',
      async execute(wait: boolean, ctx) {
        const few = await ctx.invokeMany('few', report, ['ERASED'], { partition: 'acme', settle: true });
        await ctx.invokeMany('many', report, Array(2).fill('ERASED'.padEnd(300_000)), {
          partition: 'acme',
          settle: true,
        });
        const kept = await ctx.invoke('kept', report, 'KEPT', { partition: 'other' });
        if (wait) await ctx.sleep('wait', '1h');
        return [few[0]!.status, kept];
      },
    });
    const long = defineJob({
      name: 'long',
      async execute(_, ctx) {
        for (const turn of range(3)) {
          await ctx.step('load', () => 'ERASED'.padEnd(10_000));
          await ctx.sleep('turn', turn === 2 ? '1h' : 1);
        }
      },
    });
    const { nexjob, dump } = await watched(scene, { jobs: [report, caller, long] });
    const [done, waiting] = await nexjob.enqueueMany(caller, [false, true]);
    const own = await nexjob.enqueue(long, undefined, { partition: 'acme' });
    await nexjob.waitFor(done!.id);
    for (const [id, length] of [
      [waiting!.id, 4],
      [own.id, 6],
    ] as const) {
      await eventually(async () => expect((await nexjob.getJob<unknown>(id))?.steps).toHaveLength(length));
    }

    expect(await nexjob.control.deleteJob({ partition: 'acme' })).toBe(7);
    expect((await dump()).match(/.{0,150}ERASED.{0,20}/g)).toBeNull();
    await nexjob.stop();
    await scene.start({ jobs: [caller] });
    await scene.until(waiting!.id, { status: 'scheduled' });
    await scene.client.control.runNow(waiting!.id);
    expect(await scene.client.waitFor(waiting!.id)).toEqual(['rejected', 'KEPT']);
  });

  test('an encrypted copy is erased too, even by a process without the key', async (scene) => {
    const codec = encryption({ keys: { a: Buffer.alloc(32) }, current: 'a' });
    const nexjob = await scene.start({ codec, jobs: [report, count] });
    const { child, first } = await nexjob.enqueueGraph({
      erased: { job: report, input: 'a', partition: 'acme' },
      kept: { job: report, input: 'bb' },
      first: { job: count, after: ['erased', 'kept'] },
      child: { job: count, after: ['erased', 'kept', 'first'], delay: '1h' },
    });
    expect(await nexjob.waitFor(first.id)).toEqual([1, 2]);
    await scene.until(child.id, { status: 'scheduled' });
    await scene.client.control.deleteJob({ partition: 'acme' });
    await nexjob.control.runNow(child.id);
    expect(await nexjob.waitFor(child.id)).toEqual([undefined, 2, 2]);
  });
}
