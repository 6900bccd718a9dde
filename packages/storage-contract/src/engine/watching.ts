import { defineJob, encryption, type JobContext, JobNotFoundError, type WatchEvent } from '@nexjob/core';
import { expect } from 'vitest';
import { eventually, range, type Scenarios, type Scene } from './harness/index.js';

const codec = encryption({ keys: { only: Buffer.alloc(32, 1) }, current: 'only' });

/** Gathers a watch's events as they come. */
function follow(watch: AsyncIterable<WatchEvent>) {
  const events: WatchEvent[] = [];
  const ended = (async () => {
    for await (const event of watch) events.push(event);
    return events;
  })();
  ended.catch(() => {});
  return {
    ended,
    saw: (wanted: object) => eventually(() => expect(events).toContainEqual(expect.objectContaining(wanted))),
  };
}

const outputOf = (events: WatchEvent[]) => events.filter((event) => event.type === 'output');
const dataOf = (events: WatchEvent[]) => outputOf(events).map(({ data }) => data);

async function begin(scene: Scene, handler: (ctx: JobContext) => unknown, options = {}) {
  const job = defineJob({ name: 'talker', execute: (_: undefined, ctx) => handler(ctx) });
  const nexjob = await scene.start({ jobs: [job], ...options });
  return { nexjob, id: (await nexjob.enqueue(job)).id };
}

export function watching(test: Scenarios): void {
  test('another instance sees status, progress and output while the job runs, and the result last', async (scene) => {
    const gate = scene.gate();
    const { id } = await begin(scene, async (ctx) => {
      await ctx.emit({ at: new Date(1), text: '\0' });
      await ctx.reportProgress(50, 'half');
      await gate.pass();
      void ctx.emit(undefined);
      return 'x'.repeat(20_000);
    });
    const watch = follow(scene.client.watch(id));
    await watch.saw({ type: 'status', status: 'processing', attempt: 1, ended: false });
    await watch.saw({ type: 'progress', percent: 50, message: 'half' });
    await watch.saw({ type: 'output', attempt: 1 });
    gate.open();
    const events = await watch.ended;
    expect(dataOf(events)).toEqual([{ at: new Date(1), text: '\0' }, undefined]);
    expect(events.at(-1)).toMatchObject({ status: 'succeeded', ended: true, result: 'x'.repeat(20_000) });
  });

  test('output keeps its order, and goes on from any cursor', async (scene) => {
    const { id } = await begin(scene, async (ctx) => {
      for (const number of range(2500)) {
        const stored = ctx.emit(number);
        if (number < 110) await stored;
      }
    });
    const output = outputOf(await follow(scene.client.watch(id)).ended);
    expect(dataOf(output)).toEqual(range(2500));
    for (const index of [0, 500, 2499]) {
      const rest = await follow(scene.client.watch(id, { after: output[index]!.cursor })).ended;
      expect(dataOf(rest)).toEqual(range(2500).slice(index + 1));
    }
  });

  test("a replay repeats no output, and a retry's bears its attempt", async (scene) => {
    let runs = 0;
    const { id } = await begin(scene, async (ctx) => {
      void ctx.emit(`run ${++runs}`);
      for (const turn of [1, 2]) {
        await ctx.step('work', () => ctx.emit(`step ${turn}`));
        void ctx.emit('tick');
        await ctx.sleep('pause', 1);
      }
      if (ctx.attempt === 1) throw new Error('again');
    });
    const output = outputOf(await follow(scene.client.watch(id)).ended);
    expect(output.map(({ attempt, data }) => `${attempt}: ${data}`)).toEqual([
      ...['run 1', 'step 1', 'tick', 'step 2', 'tick'].map((data) => `1: ${data}`),
      ...[`run ${runs}`, 'tick', 'tick'].map((data) => `2: ${data}`),
    ]);
  });

  test('a watch ends when its job is cancelled, and throws when it is deleted, output and all', async (scene) => {
    const gate = scene.gate();
    const { id, nexjob } = await begin(scene, (ctx) => ctx.emit('hello').then(gate.pass));
    const watch = follow(nexjob.watch(id));
    await watch.saw({ data: 'hello' });
    await scene.client.control.cancelJob(id);
    expect((await watch.ended).at(-1)).toMatchObject({ status: 'cancelled', ended: true });

    const store = await scene.sandbox.connect();
    const stored = () => store.records({ kind: 'output', prefixes: [''], limit: 10 });
    expect(await stored()).toHaveLength(1);
    await scene.client.control.deleteJob(id);
    await expect(follow(nexjob.watch(id)).ended).rejects.toThrow(JobNotFoundError);
    await eventually(async () => expect(await stored()).toEqual([]));
  });

  test('output is stored encoded, and is unreadable without the codec', async (scene) => {
    const { id, nexjob } = await begin(scene, (ctx) => ctx.emit('SECRET'), { codec });
    expect(dataOf(await follow(nexjob.watch(id)).ended)).toEqual(['SECRET']);
    expect(outputOf(await follow(scene.client.watch(id)).ended)).toMatchObject([
      { data: undefined, unreadable: expect.stringContaining('lacks that codec') },
    ]);
  });

  // Events travel only as notifications.
  if (test.factory.hints !== false) {
    test("a cluster listener hears other nodes' events, with their results and errors", async (scene) => {
      const job = defineJob({
        name: 'heard',
        async execute(text: string, ctx) {
          await ctx.reportProgress(10, 'SECRET');
          if (ctx.attempt === 1) throw new RangeError('again');
          return text;
        },
      });
      const listener = scene.create({ codec });
      const heard = new Map<string, unknown>();
      for (const name of ['progress', 'retrying', 'succeeded'] as const) {
        listener.on(name, (event) => heard.set(name, event), { cluster: true });
      }
      const worker = await scene.start({ jobs: [job], codec });
      const text = 'x'.repeat(20_000);
      // The subscription takes a moment to reach the worker.
      await eventually(async () => {
        await worker.waitFor((await worker.enqueue(job, text)).id);
        expect(Object.fromEntries(heard)).toMatchObject({
          progress: { name: 'heard', percent: 10, message: 'SECRET' },
          retrying: { attempt: 1, error: { name: 'RangeError', message: 'again' }, runAt: expect.any(Date) },
          succeeded: { attempt: 2, result: text },
        });
      });
    });
  }
}
