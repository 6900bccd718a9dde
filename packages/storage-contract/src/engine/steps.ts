import { defineJob, type JobContext } from '@nexjob/core';
import { expect } from 'vitest';
import { aborted, eventually, type Scenarios, type Scene } from './harness/index.js';

const SHORT_LEASE = { heartbeatInterval: 200, heartbeatTimeout: 1500, disconnectTimeout: 400 };
const HOUR = 3_600_000;

/** Starts a node with one worker, and gives it one job. */
async function begin(scene: Scene, handler: (ctx: JobContext) => unknown, options = {}) {
  const job = defineJob({ name: 'steps', execute: (_: undefined, ctx) => handler(ctx) });
  const nexjob = await scene.start({ jobs: [job], workers: 1 });
  const { id } = await nexjob.enqueue(job, undefined, options);
  return { nexjob, job, id };
}

export function steps(test: Scenarios): void {
  test('a retry skips the steps that finished, and gets their values unchanged', async (scene) => {
    const ran: string[] = [];
    const work = (name: string, value: unknown) => () => ran.push(name) && value;
    const { nexjob, id } = await begin(scene, async (ctx) => [
      await ctx.step('rich', work('rich', { at: new Date(1), text: '\0' })),
      await ctx.step('empty', work('empty', undefined)),
      await ctx.step('flaky', () => (ctx.attempt < 3 ? Promise.reject(new Error('again')) : ctx.attempt)),
    ]);
    expect(await nexjob.waitFor(id)).toEqual([{ at: new Date(1), text: '\0' }, undefined, 3]);
    expect(ran).toEqual(['rich', 'empty']);
    expect((await nexjob.getJob(id))!.steps.map(({ name }) => name)).toEqual(['rich', 'empty', 'flaky']);
  });

  test('a name in a loop is a new step each time, also inside another step', async (scene) => {
    const { nexjob, id } = await begin(scene, async (ctx) => {
      const results = [];
      for (const item of [1, 2, 3]) {
        results.push(await ctx.step('outer', () => ctx.step('inner', () => item)));
        await ctx.sleep('pause', 0);
      }
      return results;
    });
    expect(await nexjob.waitFor(id)).toEqual([1, 2, 3]);
  });

  test('a sleep frees the worker, uses no attempt, and cannot be caught', async (scene) => {
    let passed = 0;
    const { nexjob, job, id } = await begin(
      scene,
      async (ctx) => {
        await ctx.sleep('long', '1h').catch(() => {});
        return ctx.step('after', () => ++passed);
      },
      { maxAttempts: 1 },
    );
    await nexjob.enqueue(job);
    await scene.untilCounts({ scheduled: 2 });
    expect(await nexjob.getJob(id)).toMatchObject({
      attempts: 0,
      steps: [{ name: 'long', wakesAt: expect.any(Date) }],
    });
    await nexjob.control.runNow(id);
    await scene.until(id, { status: 'succeeded', attempts: 1, errors: [], result: 1 });
  });

  test('a job wakes by itself, and not early', async (scene) => {
    const { id } = await begin(scene, (ctx) => ctx.sleep('nap', 200));
    const { startedAt, steps } = await scene.until(id, 'succeeded');
    expect(startedAt!.getTime()).toBeGreaterThanOrEqual(steps[0]!.wakesAt!.getTime() - 1);
  });

  test('a job wakes even past its deadline', async (scene) => {
    const { nexjob, id } = await begin(scene, (ctx) => ctx.sleep('nap', '1h'), { deadlineAfter: '1h' });
    await scene.until(id, 'scheduled');
    // A deadline short enough to wait for could pass before the first run, on a loaded machine.
    const store = await scene.sandbox.connect();
    const moves = (await store.get([id])).map((job) => ({
      job,
      state: job.state,
      meta: JSON.stringify({ ...JSON.parse(job.meta), deadline: 1 }),
    }));
    await store.commit({ revision: crypto.randomUUID(), inserts: [], moves, records: [] });
    await nexjob.control.runNow(id);
    await scene.until(id, { status: 'succeeded', deadline: new Date(1) });
  });

  test('sleeps side by side overlap, and steps beside them finish first', async (scene) => {
    const gate = scene.gate();
    const { nexjob, id } = await begin(scene, (ctx) =>
      Promise.all([ctx.sleep('short', '1h'), ctx.step('slow', gate.pass), ctx.sleep('long', '2h')]),
    );
    await gate.reached();
    await scene.until(id, 'processing');
    gate.open();
    const { runAt, createdAt } = await scene.until(id, 'scheduled');
    expect(Math.round((runAt.getTime() - createdAt.getTime()) / HOUR)).toBe(1);
    await nexjob.control.runNow(id);
    await scene.until(id, 'succeeded');
    expect(gate.arrivals).toBe(1);
  });

  test('a step that fails beside a sleep fails the attempt', async (scene) => {
    const { id } = await begin(
      scene,
      (ctx) => Promise.all([ctx.sleep('long', '1h'), ctx.step('bad', () => Promise.reject(new Error('no')))]),
      { maxAttempts: 1 },
    );
    await scene.until(id, { status: 'failed', error: { message: 'no' } });
  });

  test('a result that is too large, or a sleep inside a step, fails the job at once', async (scene) => {
    const { nexjob, job, id } = await begin(scene, (ctx) =>
      ctx.step<unknown>('odd', () => (ctx.tags.length > 0 ? ctx.sleep('no', 1) : 'x'.repeat(5e6))),
    );
    const failure = (text: string) => ({ attempts: 1, error: { message: expect.stringContaining(text) } });
    await scene.until(id, { status: 'failed', ...failure('step "odd" is larger than maxPayloadBytes') });
    const sleeper = await nexjob.enqueue(job, undefined, { tags: ['sleeps'] });
    await scene.until(sleeper.id, { status: 'failed', ...failure('inside ctx.step') });
  });

  test("an operator's retry keeps the steps", async (scene) => {
    let runs = 0;
    const { nexjob, id } = await begin(
      scene,
      async (ctx) => {
        const first = await ctx.step('first', () => runs);
        if (++runs === 1) throw new Error('once');
        return first;
      },
      { maxAttempts: 1 },
    );
    await scene.until(id, 'failed');
    await nexjob.control.retryJob(id);
    await scene.until(id, { status: 'succeeded', result: 0 });
  });

  test("an operator's retry keeps the steps of a run that was cancelled", async (scene) => {
    const gate = scene.gate();
    let runs = 0;
    const { nexjob, id } = await begin(scene, async (ctx) => {
      const first = await ctx.step('first', () => runs);
      if (++runs === 1) await gate.pass();
      return first;
    });
    await gate.reached();
    await nexjob.control.cancelJob(id);
    gate.open();
    await nexjob.control.retryJob(id);
    await scene.until(id, { status: 'succeeded', result: 0 });
  });

  test('a cancelled run stores no step and starts none', async (scene) => {
    const gate = scene.gate();
    const seen: unknown[] = [];
    const { nexjob, id } = await begin(scene, async (ctx) => {
      const note = (error: Error) => seen.push(error.name);
      await ctx.step('first', () => Promise.all([gate.pass(), aborted(ctx.signal)]).then(() => 1)).catch(note);
      await ctx.step('second', () => seen.push('started')).catch(note);
    });
    await gate.reached();
    await nexjob.control.cancelJob(id);
    gate.open();
    await eventually(() => expect(seen).toEqual(['JobAbortedError', 'JobAbortedError']));
    await scene.until(id, { status: 'cancelled', steps: [] });
  });

  test.withProcesses('steps are kept through kill -9', async (scene) => {
    const job = defineJob({
      name: 'steps',
      execute: (_: undefined, ctx) => Promise.all(['first', 'second'].map((name) => ctx.step(name, () => 'after'))),
    });
    const { id } = await scene.client.enqueue(job);
    await (await scene.spawn('steps', SHORT_LEASE)).exited;
    await scene.start({ jobs: [job], ...SHORT_LEASE });
    expect(await scene.client.waitFor(id)).toEqual(['before the crash', 'after']);
  });
}
