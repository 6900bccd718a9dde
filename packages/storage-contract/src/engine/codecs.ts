import { once } from 'node:events';
import { defineJob, defineSignal, encryption, type Intake, type JobContext, type Storage } from '@nexjob/core';
import { INLINE_SIZE } from '@nexjob/core/storage';
import { expect } from 'vitest';
import { eventually, range, type Scenarios } from './harness/index.js';

const keys = { old: Buffer.alloc(32, 1), new: Buffer.alloc(32, 2) };
const older = encryption({ keys: { old: keys.old }, current: 'old' });
const codec = encryption({ keys, current: 'new' });

const echo = defineJob({ name: 'echo', execute: (value: unknown) => value });
const go = defineSignal<string>({ name: 'go' });
const gather = defineJob({ name: 'gather', execute: (_: undefined, ctx) => ctx.parentResults() });

/** A storage that keeps the arguments of every call as text, which is all that a dump of it could ever hold. */
function recording(storage: Storage, calls: string[]): Storage {
  const connect: Storage['connect'] = async (context) =>
    new Proxy(await storage.connect(context), {
      get(store, name) {
        const member = Reflect.get(store, name);
        if (typeof member !== 'function') return member;
        return (...args: unknown[]) => {
          calls.push(JSON.stringify(args));
          return member.apply(store, args);
        };
      },
    });
  return Object.assign(Object.create(storage), { connect });
}

async function busy(input: { text: string }, ctx: JobContext) {
  const step = await ctx.step('step', () => 'SECRET step');
  await ctx.reportProgress(50, 'SECRET progress');
  ctx.logger.info({ field: 'SECRET field' }, 'SECRET log');
  if (ctx.attempt > 1) return [input.text, step, ctx.checkpoint];
  await ctx.saveCheckpoint('SECRET checkpoint');
  await ctx.enqueue(echo, 'SECRET child');
  throw new Error('SECRET error');
}

export function codecs(test: Scenarios): void {
  test('with encryption, the store is never given any of the data, and the engine reads it all', async (scene) => {
    const calls: string[] = [];
    const job = defineJob({ name: 'busy', execute: busy });
    const letters: unknown[] = [];
    const doomed = defineJob({
      name: 'doomed',
      retry: { maxAttempts: 1 },
      execute: (_: string) => Promise.reject(new Error('SECRET doom')),
      onDeadLetter: ({ input, message }) => void letters.push([input, message?.headers.header]),
    });
    const refuse = (): never => {
      throw new Error('SECRET rejection');
    };
    const trigger = (source: string, enqueue = {}) => ({
      system: 'test',
      source,
      options: { job: doomed, enqueue },
      async run({ store, signal }: Intake) {
        void store({ id: '1', body: 'SECRET body', headers: { header: 'SECRET header' } });
        await once(signal, 'abort');
      },
    });
    const nexjob = await scene.start({
      storage: recording(scene.sandbox.storage, calls),
      codec,
      jobs: [job, echo, gather],
      triggers: [trigger('inbox'), trigger('junk', { partition: refuse })],
      recurring: { daily: { job: echo, input: 'SECRET schedule', cron: '0 0 * * *' } },
    });

    const { id } = await nexjob.enqueue(job, { text: 'SECRET input' });
    expect(await nexjob.waitFor(id)).toEqual(['SECRET input', 'SECRET step', 'SECRET checkpoint']);
    expect(await nexjob.getJob(id)).toMatchObject({
      errors: [{ message: 'SECRET error' }],
      logs: [{ message: 'SECRET log' }, { fields: "{ field: 'SECRET field' }" }],
      progress: { message: 'SECRET progress' },
      unreadable: undefined,
    });
    const large = 'SECRET large'.padEnd(70_000);
    const { a, b } = await nexjob.enqueueGraph({
      short: { job: echo, input: 'SECRET parent' },
      long: { job: echo, input: large },
      a: { job: gather, after: ['short', 'long'] },
      b: { job: gather, after: 'long' },
    });
    expect([await nexjob.waitFor(a.id), await nexjob.waitFor(b.id)]).toEqual([['SECRET parent', large], [large]]);
    expect(await nexjob.waitFor((await nexjob.control.triggerRecurring('daily')).id)).toBe('SECRET schedule');
    expect(await nexjob.control.getRecurring('daily')).toMatchObject({ input: 'SECRET schedule' });
    await nexjob.insights.recordAction({ actor: 'ada', action: 'search', target: 'SECRET target' });
    expect(await nexjob.insights.actions()).toMatchObject([{ target: 'SECRET target' }]);
    await eventually(() => expect(letters).toEqual([['SECRET body', 'SECRET header']]));
    await scene.untilCounts({ failed: 2 });

    const found = async (text: string) => (await nexjob.findJobs({ text })).jobs.map(({ name }) => name);
    expect(await found('secret INPUT')).toEqual(['busy']);
    expect(await found('SECRET large')).toEqual(['echo']);
    expect(await found('SECRET doom')).toEqual(['doomed']);
    expect(await nexjob.control.deleteJob({ text: 'SECRET child' })).toBe(1);
    await eventually(() => expect(calls.join()).toContain('A message was rejected'));
    expect(calls.join().match(/.{0,200}SECRET.{0,20}/g)).toBeNull();

    const unreadable = expect.stringContaining('it is encoded with "aes-256-gcm.new"');
    expect(await scene.client.getJob(id)).toMatchObject({ status: 'succeeded', input: undefined, unreadable });
    expect(await scene.client.control.listRecurring()).toMatchObject([{ input: undefined, unreadable }]);
    await expect(scene.client.waitFor(id)).rejects.toThrow('its result cannot be read');
  });

  test('nor is it given a context, output, a signal, an invoked result, a debounced or updated input, or what opened a circuit', async (scene) => {
    const calls: string[] = [];
    const seen: unknown[] = [];
    const talks = defineJob({
      name: 'talks',
      async execute(input: unknown, ctx) {
        await ctx.emit('SECRET output');
        const { data } = await ctx.waitForSignal('go', go, { key: 'key' });
        await ctx.emit(await ctx.invoke('echo', echo, data));
        return input;
      },
    });
    const fails = defineJob({
      name: 'fails',
      queue: 'fragile',
      ordered: { onFailure: 'hold' },
      execute: () => Promise.reject(Object.assign(new Error('SECRET outage'), { code: 'SECRET code' })),
    });
    const options = { storage: recording(scene.sandbox.storage, calls), codec };
    const restore = (value: string, next: () => unknown) => seen.push(value) && next();
    const nexjob = await scene.start({
      ...options,
      jobs: [talks, fails, echo],
      context: { capture: () => 'SECRET context', restore },
      queueOptions: { fragile: { circuitBreaker: { consecutiveFailuresThreshold: 1, perPartition: true } } },
    });
    const reader = scene.create(options);
    for (const event of ['succeeded', 'failed'] as const) reader.on(event, () => {}, { cluster: true });

    await nexjob.sendSignal(go, 'SECRET signal', { key: 'key' });
    const debounce = { key: 'key', wait: '1h' };
    await nexjob.enqueue(talks, 'SECRET first', { debounce });
    const { id } = await nexjob.enqueue(talks, 'SECRET second', { debounce });
    await nexjob.control.updateJob(id, { input: 'SECRET update', delay: 0 });
    for await (const event of reader.watch(id)) if (event.type === 'output') seen.push(event.data);
    expect(await reader.waitFor(id)).toBe('SECRET update');
    expect(new Set(seen)).toEqual(new Set(['SECRET context', 'SECRET output', 'SECRET signal']));
    const failed = await nexjob.enqueue(fails, undefined, { partition: 'acme', maxAttempts: 1 });
    await expect(reader.waitFor(failed.id)).rejects.toMatchObject({ cause: { code: 'SECRET code' } });
    await nexjob.stop();
    expect(calls.join().match(/.{0,200}SECRET.{0,20}/g)).toBeNull();
  });

  test('plain values and those of an old key stay whole, at any size, as their jobs move on', async (scene) => {
    const twice = defineJob({
      name: 'twice',
      execute: (text: string, ctx) => (ctx.attempt > 1 ? text : Promise.reject(new Error('again'))),
    });
    const texts = [10, INLINE_SIZE * 0.74, INLINE_SIZE - 10, INLINE_SIZE + 10].map((size) => 'x'.repeat(size));
    const ids: string[] = [];
    for (const producer of [scene.client, scene.create({ codec: older })]) {
      ids.push(...(await producer.enqueueMany(twice, texts)).map(({ id }) => id));
    }
    const children = await Promise.all(ids.map((after) => scene.client.enqueue(gather, undefined, { after })));
    const nexjob = await scene.start({ codec, jobs: [twice, gather] });
    const expected = [...texts, ...texts];
    expect((await Promise.all(children.map(({ id }) => nexjob.waitFor(id)))).flat()).toEqual(expected);
    expect(await Promise.all(ids.map(async (id) => (await nexjob.getJob(id))?.input))).toEqual(expected);
  });

  test('a node without the key leaves its jobs for one that has it, and runs those behind them', async (scene) => {
    const producer = scene.create({ codec });
    const inputs = [undefined, 'x'.repeat(20_000), ...range(30)];
    const encrypted = await producer.enqueueMany(echo, inputs);
    const plain = await scene.client.enqueue(echo, 'plain');
    const behind = await scene.start({ codec: older, jobs: [echo] });
    expect(await behind.waitFor(plain.id)).toBe('plain');
    await scene.untilCounts({ enqueued: 32, succeeded: 1 });
    expect(await behind.control.explain(encrypted[0]!.id)).toMatchObject({ reason: 'noNodeKnowsJob' });
    expect(behind.logged.filter(({ message }) => message.includes('lacks the codec or key'))).toHaveLength(1);

    await scene.start({ codec, jobs: [echo] });
    expect(await Promise.all(encrypted.map(({ id }) => producer.waitFor(id)))).toEqual(inputs);
    expect((await producer.findJobs()).jobs.map(({ attempts }) => attempts)).toEqual(range(33).map(() => 1));
  });

  if (test.factory.begin) {
    test("an encoded job joins the caller's transaction", async (scene) => {
      const nexjob = await scene.start({ codec, jobs: [echo, gather] });
      const { tx, commit } = await scene.sandbox.begin();
      const parent = await nexjob.enqueue(echo, 'text', { tx });
      const child = await nexjob.enqueue(gather, undefined, { tx, after: parent.id });
      await commit();
      expect(await nexjob.waitFor(child.id)).toEqual(['text']);
      expect((await scene.client.getJob(parent.id))?.unreadable).toContain('input, result');
    });
  }
}
