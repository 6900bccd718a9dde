import { AsyncLocalStorage } from 'node:async_hooks';
import { defineJob } from '@nexjob/core';
import { INLINE_SIZE } from '@nexjob/core/storage';
import { expect } from 'vitest';
import { eventually, type Scenarios } from './harness/index.js';

const SHORT_LEASE = { heartbeatInterval: 200, heartbeatTimeout: 1500, disconnectTimeout: 400 };

const tenants = new AsyncLocalStorage<string>();
const context = {
  capture: () => tenants.getStore(),
  restore: (id: string, next: () => unknown) => tenants.run(id, next),
};

export function hooks(test: Scenarios): void {
  test("the hooks run on the job's node, in the producer's context, with an input of any size", async (scene) => {
    const heard: unknown[] = [];
    const input = 'x'.repeat(INLINE_SIZE + 1);
    const job = defineJob({
      name: 'fails',
      execute: (_: string) => Promise.reject(Object.assign(new Error(tenants.getStore()), { code: 'E_NO' })),
    });
    const { id } = await tenants.run('acme', () => scene.create({ context }).enqueue(job, input, { maxAttempts: 2 }));
    await scene.start({
      jobs: [job],
      context,
      onError: (_, failed) => heard.push([`attempt ${failed.attempt}`, tenants.getStore(), failed.input === input]),
      onDeadLetter: (failed) => heard.push(['dead', tenants.getStore(), failed.input === input]),
    });
    await eventually(() =>
      expect(heard.sort()).toEqual(['attempt 1', 'attempt 2', 'dead'].map((what) => [what, 'acme', true])),
    );
    expect((await scene.client.getJob(id))?.error).toEqual({ name: 'Error', message: 'acme', code: 'E_NO' });
  });

  if (!test.factory.recipe) return;
  test.withProcesses('the node that rescues a job calls onError for the crash', async (scene) => {
    const heard: unknown[] = [];
    const child = await scene.spawn('jobs', SHORT_LEASE);
    const { id } = await scene.client.enqueue({ name: 'until-aborted' }, { to: 'ada' }, { tags: ['a'] });
    await child.reported('started', 1);
    await child.kill();
    await scene.start({ workers: 0, ...SHORT_LEASE, onError: ({ name }, job) => heard.push([name, job]) });
    const job = { id, attempt: 1, status: 'enqueued', input: { to: 'ada' }, tags: ['a'] };
    await eventually(() => expect(heard).toMatchObject([['OrphanedError', job]]));
  });
}
