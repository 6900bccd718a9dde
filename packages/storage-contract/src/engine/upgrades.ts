import { ConfigurationError, defineJob, StorageUnavailableError } from '@nexjob/core';
import { expect, vi } from 'vitest';
import { nextRelease } from '../harness/schemas.js';
import { aborted, eventually, range, type Scenarios } from './harness/index.js';

/** One job, whose result says which release ran it. */
const ranBy = (release: string) => [defineJob({ name: 'job', execute: () => release })];

const OVERTAKEN = /was migrated to format \d+ by a later release.*Upgrade the @nexjob packages/;

export function upgrades(test: Scenarios): void {
  test('after an additive migration, old and new nodes run together, restart and roll back', async (scene) => {
    const storage = nextRelease(scene.sandbox.storage, { breaking: false });
    const startOld = () => scene.start({ jobs: ranBy('old'), queues: ['old', 'default'] });
    const old = await startOld();
    const next = await scene.start({ storage, jobs: ranBy('new'), queues: ['new', 'default'] });
    const run = async (producer: typeof old, queue: string) =>
      producer.waitFor((await producer.enqueue('job', undefined, { queue })).id);

    expect(await old.health()).toMatchObject({ ok: true });
    expect([await run(old, 'new'), await run(next, 'old')]).toEqual(['new', 'old']);

    await old.stop();
    const restarted = await startOld();
    expect([await run(restarted, 'new'), await run(next, 'old')]).toEqual(['new', 'old']);

    const { id } = await next.enqueue('job', undefined, { queue: 'later' });
    await Promise.all([next.stop(), restarted.stop()]);
    const rolledBack = await scene.start({ jobs: ranBy('old'), queues: ['later'] });
    expect(await rolledBack.waitFor(id)).toBe('old');
  });

  test('a breaking migration is refused while older nodes are live, and names them', async (scene) => {
    const old = await Promise.all(range(2).map(() => scene.start({ jobs: ranBy('old') })));
    const ids = await Promise.all(old.map(async (node) => (await node.health()).node!));
    const storage = nextRelease(scene.sandbox.storage, { breaking: true });
    const next = scene.create({ storage, jobs: ranBy('new') });

    const refusal = await next.start().catch((error) => error);
    expect(refusal).toBeInstanceOf(ConfigurationError);
    for (const part of [...ids, `process ${process.pid}`, 'nexjob migrate --force']) {
      expect(refusal.message).toContain(part);
    }
    await expect(next.enqueue('job')).rejects.toThrow(ids[0]!);
    expect(await old[0]!.waitFor((await old[1]!.enqueue('job')).id)).toBe('old');

    const { id } = await old[0]!.enqueue('job', undefined, { queue: 'later' });
    await Promise.all(old.map((node) => node.stop()));
    await next.start();
    const later = await scene.start({ storage, jobs: ranBy('new'), queues: ['later'] });
    expect(await later.waitFor(id)).toBe('new');
    await expect(scene.start({ jobs: ranBy('old') })).rejects.toThrow(OVERTAKEN);
  });

  test('a node that a forced migration overtakes lets go of its jobs, writes nothing and says why', async (scene) => {
    const execute = vi.fn((_: unknown, ctx: { signal: AbortSignal }) => aborted(ctx.signal));
    const quick = { heartbeatInterval: 200, heartbeatTimeout: 2000, shutdownTimeout: 500 };
    const old = await scene.start({ ...quick, jobs: [defineJob({ name: 'job', execute })] });
    const producer = scene.create();
    const held = await producer.enqueue('job');
    await eventually(() => expect(execute).toHaveBeenCalled());

    const storage = nextRelease(scene.sandbox.storage, { breaking: true, force: true });
    const next = scene.create({ ...quick, storage, jobs: ranBy('new') });
    await next.counts();
    await execute.mock.results[0]!.value;
    expect(old.logged.filter(({ level }) => level === 'error')).toMatchObject([
      { message: expect.stringMatching(OVERTAKEN) },
    ]);
    for (const instance of [old, producer]) {
      const { ok, problems } = await instance.health();
      expect([ok, problems[0]]).toEqual([false, expect.stringMatching(OVERTAKEN)]);
      const refusal = await instance.enqueue('job').catch((error) => error);
      expect(refusal).toBeInstanceOf(StorageUnavailableError);
      expect(refusal).toMatchObject({ outcome: 'notApplied', message: expect.stringMatching(OVERTAKEN) });
    }

    const fresh = await next.enqueue('job');
    await next.start();
    expect(await Promise.all([held, fresh].map(({ id }) => next.waitFor(id)))).toEqual(['new', 'new']);
    expect(execute).toHaveBeenCalledTimes(1);
    expect((await next.findJobs()).jobs).toHaveLength(2);
  });

  test('a migration may take longer than storageTimeout', async (scene) => {
    const { id } = await scene.client.enqueue('job', undefined, { queue: 'default' });
    const gate = scene.gate();
    const storage = nextRelease(scene.sandbox.storage, { breaking: true, beforeApply: () => gate.pass() });
    const next = scene.create({ storage, jobs: ranBy('new'), storageTimeout: 1500 });
    const started = next.start();
    // A probe waits two seconds for the store, by which time the deadline for connecting has passed.
    const { problems } = await next.health();
    expect(problems).toEqual([expect.stringContaining('is being migrated')]);
    gate.open();
    await started;
    expect(await next.waitFor(id)).toBe('new');
  });
}
