import { declareJob, defineJob, ResultUnavailableError, transientHttpErrors } from '@nexjob/core';
import { expect, test } from 'vitest';
import * as jobs from './fixtures/jobs.mjs';
import { eventually, start } from './support.js';

test('values make the trip unchanged', async () => {
  const nexjob = await start([jobs.echo]);
  const rich = {
    at: new Date(1),
    big: 2n,
    map: new Map([[1, new Set([2])]]),
    bytes: Buffer.from([0, 255]),
    no: undefined,
  };
  for (const value of [rich, '\0\ud800', undefined, 'x'.repeat(3_000_000)]) {
    expect(await nexjob.run(jobs.echo, value)).toStrictEqual(value);
  }
});

test('the handler gets what the upgrades and the schema make of the input', async () => {
  const nexjob = await start([jobs.link]);
  expect(await nexjob.run(declareJob({ name: 'link' }), 'example.test')).toBe('example.test');
});

test('no mistake of size in the child burdens the parent', async () => {
  const nexjob = await start([jobs.bulky]);
  const { id } = await nexjob.enqueue(jobs.bulky);
  expect(await nexjob.waitFor(id)).toBe(2);
  const [[, long], [, refusal], [{ err }]] = nexjob.logger.warn.mock.calls;
  expect([long.length, err.message.length]).toEqual([65_536, 65_536]);
  expect(refusal).toContain('at most 1000000 jobs');
  expect((await nexjob.getJob(id)).errors[0].stack).toMatch(/\n +at /);
});

test('a result that cannot be stored does not rerun the job', async () => {
  const nexjob = await start([jobs.unstorable]);
  const { id } = await nexjob.enqueue(jobs.unstorable);
  await expect(nexjob.waitFor(id)).rejects.toThrow(ResultUnavailableError);
  expect(await nexjob.getJob(id)).toMatchObject({ status: 'succeeded', attempts: 1 });
});

test('ctx has every member that it has in the parent', async () => {
  const inline = defineJob({
    name: 'inline',
    execute: (_, ctx) => Object.getOwnPropertyNames(Object.getPrototypeOf(ctx)),
  });
  const nexjob = await start([inline, jobs.members]);
  const names = await nexjob.run(inline);
  expect(await nexjob.run(jobs.members, [...names, 'unheardOf'])).toEqual(['unheardOf']);
  expect(names).toContain('saveCheckpoint');
});

test('ctx describes the run, and stores logs, progress and checkpoints', async () => {
  const parent = defineJob({ name: 'parent', execute: () => new Date(3) });
  const nexjob = await start([parent, jobs.describe]);
  const after = (await nexjob.enqueue(parent)).id;
  const { id } = await nexjob.enqueue(jobs.describe, undefined, { after, tags: ['t'], partition: 'p', maxAttempts: 4 });
  const fields = { 'NexJob.JobId': id, 'NexJob.JobType': 'describe', 'NexJob.Attempt': 2 };
  expect(await nexjob.waitFor(id)).toEqual({
    ...{ id, name: 'describe', queue: 'default', attempt: 2, maxAttempts: 4, tags: ['t'], partition: 'p' },
    checkpoint: new Map([['page', 2]]),
    parents: [new Date(3)],
    current: id,
    fields: expect.objectContaining(fields),
  });
  expect(await nexjob.getJob(id)).toMatchObject({
    progress: { percent: 50, message: 'half' },
    logs: [1, 2].map((attempt) => ({ attempt, level: 'warn', message: 'at 50%' })),
    errors: [{ message: 'once more', stack: expect.stringContaining('jobs.mjs') }],
  });
  const line = expect.objectContaining({ ...fields, size: 2n, err: expect.any(TypeError) });
  expect(nexjob.logger.warn).toHaveBeenCalledWith(line, 'at 50%');
});

test('steps run once, and a sleep uses no attempt', async () => {
  const nexjob = await start([jobs.steps]);
  const { id } = await nexjob.enqueue(jobs.steps);
  const { first, ...rest } = await nexjob.waitFor(id);
  expect(rest).toEqual({ items: [1, 2], same: true, nested: 'ctx.sleep cannot be called inside ctx.step', attempt: 1 });
  expect(first).toMatchObject({ at: new Date(5), job: id });
  expect((await nexjob.getJob(id)).logs.map((line) => Number(line.message))).toEqual([first.token, first.token]);
});

test('it races, retries a step, invokes and takes a signal, and its process outlives each wait', async () => {
  const nexjob = await start([jobs.waits, jobs.echo]);
  const { id } = await nexjob.enqueue(jobs.waits);
  for (const by of [7, 'ada']) await nexjob.sendSignal('approved', { by }, { key: id });
  const result = { samePid: true, tries: 2, winner: ['a', 'b'], date: new Date(3), expired: 'expired' };
  expect(await nexjob.waitFor(id)).toEqual({ ...result, data: { by: 'ADA' } });
});

test('it enqueues by definition and by name, and refuses tx', async () => {
  const nexjob = await start([jobs.enqueues, jobs.tenant], { queues: ['default'] });
  const { ids, duplicate, refusals } = await nexjob.run(jobs.enqueues);
  expect(await Promise.all(ids.map(nexjob.getJob))).toMatchObject([
    { queue: 'tenants', partition: 'a', status: 'scheduled', input: { at: new Date(7) } },
    { queue: 'tenants', partition: 'b', tags: ['t'] },
    { queue: 'tenants', partition: 'c', priority: 'low' },
  ]);
  expect(duplicate).toBe(true);
  expect(refusals).toEqual([
    expect.stringMatching(/^InvalidInputError: .*tenant.*at index 1/),
    expect.stringMatching(/^InvalidInputError: .*costs 12 of/),
    expect.stringMatching(/^JobNotFoundError: /),
    'ConfigurationError: enqueue: "tx" cannot be used in a job that has "isolation"',
    'ConfigurationError: ctx.complete: "tx" cannot be used in a job that has "isolation"',
  ]);
  expect((await nexjob.counts()).tenants).toMatchObject({ scheduled: 1, enqueued: 3 });
});

test("a job's own debounce key is worked out in the child", async () => {
  const nexjob = await start([jobs.debounces]);
  const [first, second] = await nexjob.run(jobs.debounces);
  expect(second).toEqual({ id: first.id, duplicate: true });
  expect(await nexjob.getJob(first.id)).toMatchObject({ input: 'a2', debounce: { key: 'a' } });
});

test('what a handler throws steers its job', async () => {
  const nexjob = await start([jobs.throws], { workers: 1, maxAttempts: 2 });
  const added = await nexjob.enqueueMany(jobs.throws, ['final', 'later', 'snooze', 'text', 'circular']);
  await eventually(async () =>
    expect(await Promise.all(added.map(({ id }) => nexjob.getJob(id)))).toMatchObject([
      { status: 'failed', attempts: 1, error: { name: 'NonRetryableError', message: 'no use' } },
      { status: 'scheduled', attempts: 1 },
      { status: 'scheduled', attempts: 0 },
      { status: 'failed', attempts: 2, error: { message: 'just text' } },
      { status: 'failed', attempts: 2, error: { message: 'round' } },
    ]),
  );
});

test('a handler can hold its partition', async () => {
  const nexjob = await start([jobs.throws]);
  await nexjob.enqueue(jobs.throws, 'hold', { partition: 'a' });
  await eventually(async () =>
    expect((await nexjob.insights.tenants()).tenants).toMatchObject([{ queues: [{ heldUntil: expect.any(Date) }] }]),
  );
});

test.each([
  ['gateway', jobs.GatewayError],
  ['http', transientHttpErrors()],
  ['network', transientHttpErrors()],
])('breakOn recognises a %s error, and no other', async (kind, matcher) => {
  const circuitBreaker = { breakOn: [matcher], consecutiveFailuresThreshold: 1 };
  const nexjob = await start([jobs.throws], { maxAttempts: 1, queueOptions: { default: { circuitBreaker } } });
  const states = [];
  nexjob.on('circuit', ({ state }) => states.push(state));
  await expect(nexjob.run(jobs.throws, 'text')).rejects.toThrow('just text');
  await expect(nexjob.run(jobs.throws, kind)).rejects.toThrow('failed');
  await eventually(() => expect(states).toEqual(['open']));
});

test('output comes from the child in order, and a replay does not repeat it', async () => {
  const nexjob = await start([jobs.talker]);
  const output = [];
  for await (const event of nexjob.watch((await nexjob.enqueue(jobs.talker)).id)) {
    if (event.type === 'output') output.push(event.data);
  }
  expect(output).toEqual([new Date(1), 'in a step', 'last']);
});
