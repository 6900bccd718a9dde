import { defineJob, type FindOptions, NonRetryableError, WaitTimeoutError } from '@nexjob/core';
import { expect } from 'vitest';
import { eventually, range, type Scenarios } from './harness/index.js';

const echo = defineJob({ name: 'echo', execute: (input: unknown) => input });

export function reading(test: Scenarios): void {
  test('progress and logs can be read while the job runs; a retry gets the checkpoint', async (scene) => {
    const gate = scene.gate();
    const importer = defineJob({
      name: 'import',
      async execute(_, ctx) {
        ctx.logger.info({ rows: 3 }, 'attempt %d \0', ctx.attempt);
        if (ctx.attempt > 1) return ctx.checkpoint;
        await ctx.saveCheckpoint({ at: new Date(7) });
        void ctx.reportProgress(40, 'reading');
        await gate.pass();
        for (const line of range(5)) ctx.logger.warn(`line ${line}`);
        throw new Error('interrupted');
      },
    });
    await scene.start({ jobs: [importer], maxJobLogLines: 3 });
    const { id } = await scene.client.enqueue(importer);
    await scene.until(id, {
      status: 'processing',
      progress: { percent: 40, message: 'reading' },
      logs: [{ level: 'info', message: 'attempt 1 \0', fields: '{ rows: 3 }', attempt: 1 }],
    });
    gate.open();
    expect(await scene.client.waitFor(id)).toEqual({ at: new Date(7) });
    const { logs } = (await scene.client.getJob(id))!;
    expect(logs.map(({ message }) => message)).toEqual(['line 3', 'line 4', 'attempt 2 \0']);
    expect(logs[0]!.dropped).toBe(4);
  });

  test('waitFor gives up at its timeout or signal, and the job carries on', async (scene) => {
    const { client } = scene;
    const { id } = await client.enqueue(echo, 'done');
    const patient = client.waitFor(id);
    await expect(client.waitFor(id, { timeout: 20 })).rejects.toThrow(WaitTimeoutError);
    await expect(client.waitFor(id, { signal: AbortSignal.timeout(20) })).rejects.toHaveProperty(
      'name',
      'TimeoutError',
    );
    await scene.start({ jobs: [echo] });
    expect(await patient).toBe('done');
    expect(await client.getJob('no such id')).toBeUndefined();
  });

  test('findJobs pages through every job once, across queues and statuses', async (scene) => {
    const worker = await scene.start({ jobs: [echo], queues: ['a', 'b'] });
    const stored = await worker.enqueueMany(
      range(60).map((input) => ({ job: echo, input, queue: ['a', 'b', 'c'][input % 3], delay: input % 4 ? 0 : '1h' })),
    );
    await Promise.all(['a', 'b'].map((queue) => scene.untilCounts({ succeeded: 15, scheduled: 5 }, queue)));
    const jobs = [];
    let cursor: string | undefined;
    do {
      const page = await scene.client.findJobs({ limit: 7, cursor });
      expect(page.jobs.length).toBeLessThanOrEqual(7);
      jobs.push(...page.jobs);
      cursor = page.cursor;
    } while (cursor);
    expect(jobs.map(({ id }) => id).sort()).toEqual(stored.map(({ id }) => id));
    const finishes = jobs.slice(30).map(({ finishedAt }) => Number(finishedAt));
    expect(finishes).toEqual(finishes.toSorted((a, b) => b - a));
  });

  test('findJobs filters by each field', async (scene) => {
    const failing = defineJob({
      name: 'failing',
      execute: () => Promise.reject(new NonRetryableError('Card "Declined"')),
    });
    const worker = await scene.start({ jobs: [failing, echo] });
    const failed = await worker.enqueue(failing);
    await scene.until(failed.id, 'failed');
    const done = await worker.enqueue(echo, { note: `${'x'.repeat(20_000)} 100%_é` }, { tags: ['x', 'y'] });
    await scene.until(done.id, 'succeeded');
    const waiting = await worker.enqueue(echo, new Set(['Rich']), { queue: 'other', partition: 'acme' });
    const { createdAt } = (await worker.getJob(waiting.id))!;
    const cases: [FindOptions, { id: string }[]][] = [
      [{ status: 'failed' }, [failed]],
      [{ status: ['enqueued', 'succeeded'] }, [waiting, done]],
      [{ queue: 'default' }, [done, failed]],
      [{ name: 'echo', queue: 'other' }, [waiting]],
      [{ tag: 'y' }, [done]],
      [{ partition: 'acme' }, [waiting]],
      [{ text: '"declined"' }, [failed]],
      [{ text: '100%_é' }, [done]],
      [{ text: 'rich' }, [waiting]],
      [{ since: createdAt, status: 'enqueued' }, [waiting]],
      [{ since: Number(createdAt) + 1 }, []],
      [{ until: createdAt, status: 'enqueued' }, []],
    ];
    for (const [filter, expected] of cases) {
      const { jobs } = await worker.findJobs(filter);
      expect({ filter, ids: jobs.map(({ id }) => id) }).toEqual({ filter, ids: expected.map(({ id }) => id) });
    }
  });

  test('health follows the life of an instance', async (scene) => {
    const worker = scene.create({ jobs: [echo] });
    // The first probe also creates the schema, which on a busy server can take longer than a probe may.
    await eventually(async () =>
      expect(await worker.health()).toMatchObject({ ok: true, state: 'created', workers: { total: 0 } }),
    );
    await worker.start();
    const status = test.factory.hints === false ? expect.any(String) : 'healthy';
    await eventually(async () => expect(await worker.health()).toMatchObject({ ok: true, status, state: 'running' }));
    await worker.stop();
    expect(await worker.health()).toMatchObject({ ok: false, status: 'unhealthy', state: 'stopped' });
  });
}
