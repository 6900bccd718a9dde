import { declareJob, defineJob, JobNotFoundError, ResultUnavailableError } from '@nexjob/core';
import { createTestNexJob } from '@nexjob/core/testing';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { create, mockLogger, range } from './harness.js';
import { DAY, MINUTE, SECOND, simulated } from './simulated.js';

const echo = defineJob({ name: 'echo', execute: (input) => input });
const gather = defineJob({ name: 'gather', execute: (_, ctx) => ctx.parentResults() });
const kit = (options) => createTestNexJob({ now: DAY, logger: mockLogger(), ...options });

test('a job keeps its lease and its slot past the heartbeat timeout, and runs on past its deadline', async () => {
  const { start, client, pass, sleep } = simulated();
  const execute = vi.fn((_, ctx) => sleep(11 * MINUTE).then(() => ctx.signal.aborted));
  const job = defineJob({ name: 'long', throttle: [{ resource: 'a', maxConcurrent: 1, scope: 'cluster' }], execute });
  for (const _ of range(2)) await start({ jobs: [job] });
  const { id } = await client.enqueue(job, 1, { deadlineAfter: '1m' });
  await client.enqueue(job, 2);
  await pass(11 * MINUTE - 1);
  expect(execute).toHaveBeenCalledOnce();
  await pass(SECOND);
  expect(await client.getJob(id)).toMatchObject({ status: 'succeeded', attempts: 1, result: false });
});

test('a stopping node goes on beating while it waits for a job', async () => {
  const { start, client, pass, sleep } = simulated();
  const job = defineJob({ name: 'long', execute: () => sleep(8 * MINUTE) });
  const node = await start({ jobs: [job], shutdownTimeout: '10m' });
  const { id } = await node.enqueue(job);
  await pass(0);
  await start({ workers: 0 });
  void node.stop();
  await pass(8 * MINUTE);
  expect(await client.getJob(id)).toMatchObject({ status: 'succeeded', attempts: 1 });
});

test('disposing of an instance stops it', async () => {
  const nexjob = create();
  await nexjob[Symbol.asyncDispose]();
  expect(await nexjob.health()).toMatchObject({ state: 'stopped' });
});

test('the error of each of many attempts is kept', async () => {
  const job = defineJob({ name: 'job', execute: (_, ctx) => Promise.reject(new Error(`${ctx.attempt - 1}`)) });
  const nexjob = kit({ jobs: [job], maxAttempts: 150, retryDelay: () => 0 });
  const { id } = await nexjob.enqueue(job);
  await nexjob.runUntilIdle();
  expect((await nexjob.getJob(id)).errors.map(({ message }) => Number(message))).toEqual(range(150));
});

test.each([
  ['purgeOnSuccess', { purgeOnSuccess: true }, { interval: '1s' }],
  ['a retention of 1 ms', {}, { succeeded: 1, interval: '1s' }],
])('%s leaves a minute for waitFor and after, and the result for a late child', async (_, own, retention) => {
  const parent = defineJob({ ...echo, retention: own });
  const nexjob = kit({ jobs: [parent, gather], retention });
  const { id } = await nexjob.enqueue(parent, 'result');
  await nexjob.advance(MINUTE - 1);
  expect(await nexjob.getJob(id)).toBeUndefined();
  expect(await nexjob.waitFor(id)).toBe('result');
  const child = await nexjob.enqueue(gather, undefined, { after: id, delay: '5m' });
  await nexjob.advance('3m');
  await expect(nexjob.waitFor(id)).rejects.toThrow(JobNotFoundError);
  expect(await nexjob.waitFor(child.id)).toEqual(['result']);
});

test('a stored input that fails its schema goes to onDeadLetter after its attempts', async () => {
  const onDeadLetter = vi.fn();
  const nexjob = kit({ jobs: [defineJob({ ...echo, input: z.number(), onDeadLetter })] });
  await nexjob.enqueue(declareJob({ name: 'echo' }), 'text', { maxAttempts: 2 });
  await nexjob.advance('1h');
  expect(onDeadLetter.mock.calls).toMatchObject([
    [{ status: 'failed', attempts: 2, input: 'text' }, expect.any(Error)],
  ]);
});

test('a result over maxPayloadBytes is dropped, and the job is not run again', async () => {
  const execute = vi.fn(() => 'x'.repeat(4 * 1024 * 1024));
  const nexjob = kit({ jobs: [{ name: 'job', execute }] });
  await expect(nexjob.waitFor((await nexjob.enqueue('job')).id)).rejects.toThrow(ResultUnavailableError);
  expect(execute).toHaveBeenCalledOnce();
});

test.each(['expired', 'cancelled', 'failed'])(
  'a job that ends as %s is announced, and waitFor rejects',
  async (status) => {
    const nexjob = kit({ jobs: [{ name: 'job', execute: () => Promise.reject(new Error('no')) }], maxAttempts: 1 });
    const stored = new Promise((resolve) => nexjob.on(status, ({ id }) => resolve(nexjob.getJob(id))));
    const { id } = await nexjob.enqueue('job', 1, status === 'expired' ? { runAt: 0, deadlineAfter: 1 } : {});
    if (status === 'cancelled') await nexjob.control.cancelJob(id);
    await expect(nexjob.waitFor(id)).rejects.toMatchObject({ name: 'JobFailedError', status });
    expect(await stored).toMatchObject({ id, status });
  },
);
