import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { copyStore, createNexJob, defineJob, defineSignal, encryption, memoryStorage } from '@nexjob/core';
import { systemClock } from '@nexjob/core/storage';
import { mongoStorage } from '@nexjob/mongodb';
import { postgresStorage } from '@nexjob/postgres';
import { redisStorage } from '@nexjob/redis';
import { sqliteStorage } from '@nexjob/sqlite';
import { mongodb, postgres, redis } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { expect, onTestFinished, test } from 'vitest';
import { project } from './support.js';

const logger = { debug() {}, info() {}, warn() {}, error() {} };
const patience = { timeout: 20_000 };
const newName = () => `copy_${randomUUID().slice(0, 8)}`;

function instanceOn(storage, options = {}) {
  const nexjob = createNexJob({ storage, logger, handleSignals: false, ...options });
  onTestFinished(() => nexjob.stop());
  return nexjob;
}

async function rowsIn(storage, ids) {
  const store = await storage.connect({ clock: systemClock, logger, timeout: 20_000 });
  const rows = await store.get(ids, { bodies: true, notes: true }).finally(() => store.close());
  return ids.map((id) => rows.find((row) => row.id === id));
}

/** Leaves jobs of every kind in the project's SQLite file, copies them to a store and back, and runs them there. */
async function expectToMoveThrough(storage, url, option, name) {
  const { folder, run, instance } = project();
  const charges = [];
  const jobs = [
    defineJob({
      name: 'charge',
      async execute(amount, ctx) {
        await ctx.step('charge', () => charges.push(amount));
        await ctx.emit('charged');
        await ctx.sleep('cool off', '1h');
        return amount;
      },
    }),
    defineJob({
      name: 'review',
      async execute(_, ctx) {
        const signal = defineSignal({ name: 'approved' });
        const late = await ctx.waitForSignal('late', signal);
        return [late.data, (await ctx.waitForSignal('early', signal, { key: 'doc' })).data];
      },
    }),
    defineJob({ name: 'receipt', execute: (_, ctx) => ctx.parentResults() }),
    defineJob({ name: 'echo', execute: (input) => input }),
    defineJob({ name: 'fail', retry: { maxAttempts: 1 }, execute: () => Promise.reject(new Error('No luck')) }),
    defineJob({ name: 'line', ordered: true, partition: () => 'p', execute: (n) => void charges.push(n) }),
  ];
  const options = { jobs, codec: encryption({ keys: { a: Buffer.alloc(32, 1).toString('base64') }, current: 'a' }) };
  const old = instance(options);
  await old.start();
  const sleeping = await old.enqueue('charge', 5, { idempotencyKey: 'order', tags: ['a'] });
  const child = await old.enqueue('receipt', undefined, { after: sleeping.id });
  const ended = [await old.enqueue('echo', { at: new Date(), large: 'x'.repeat(40_000) }), await old.enqueue('fail')];
  const review = await old.enqueue('review');
  await old.sendSignal('approved', 'before', { key: 'doc' });
  const line = await old.enqueueMany('line', ['first', 'second'], { delay: '1h' });
  const keyed = Array.from({ length: 1100 }, (_, n) => ({ job: 'echo', input: n, idempotencyKey: `k${n}` }));
  const waiting = await old.enqueueMany(keyed, { queue: 'unserved' });
  await old.recurring('nightly', { job: 'echo', input: 1, cron: '0 3 1 1 *' });
  await old.control.pauseQueue('unserved');
  await Promise.allSettled(ended.map(({ id }) => old.waitFor(id, patience)));
  await expect.poll(async () => (await old.getJob(sleeping.id)).status, patience).toBe('scheduled');
  await expect.poll(async () => (await old.getJob(review.id)).status, patience).toMatch(/scheduled|awaiting/);
  await old.stop();

  const ids = [sleeping, child, review, ...ended, ...line, waiting[0], waiting.at(-1)].map(({ id }) => id);
  const contentsOf = async (nexjob) => ({
    jobs: await Promise.all(ids.map((id) => nexjob.getJob(id))),
    counts: await nexjob.counts(),
    schedules: await nexjob.control.listRecurring(),
    settings: await nexjob.control.getSettings(),
    duplicates: await nexjob.enqueueMany(keyed, { queue: 'unserved' }),
  });
  const before = await contentsOf(instance(options));
  const there = await run(['copy', '--to', url, `--to-${option}`, name, '--json']);
  expect(there).toMatchObject({ code: 0, stdout: expect.stringContaining('"jobs":1107') });
  const back = await run(['copy', '--url', url, `--${option}`, name, '--to', 'back.db', '--json']);
  expect(back).toMatchObject({ code: 0, stdout: there.stdout });

  // Some records are keyed by their job's revision, so even that must be the same.
  const rows = await rowsIn(sqliteStorage({ path: join(folder, 'jobs.db') }), ids);
  expect(await rowsIn(sqliteStorage({ path: join(folder, 'back.db') }), ids)).toEqual(rows);

  const moved = instanceOn(storage, options);
  expect(await contentsOf(moved)).toEqual(before);
  await moved.start();
  for (const { id } of [sleeping, ...line.toReversed()]) await moved.control.runNow(id);
  expect(await moved.waitFor(child.id, patience)).toEqual([5]);
  await moved.waitFor(line[1].id, patience);
  expect(charges).toEqual([5, 'first', 'second']);
  await moved.sendSignal('approved', 'after', { key: review.id });
  expect(await moved.waitFor(review.id, patience)).toEqual(['after', 'before']);
  const output = [];
  for await (const event of moved.watch(sleeping.id)) if (event.type === 'output') output.push(event.data);
  expect(output).toEqual(['charged']);
}

describeWith(postgres, 'copy', ({ url }) => {
  const schema = newName();
  test('moves a store to PostgreSQL and back', () =>
    expectToMoveThrough(postgresStorage({ connectionString: url, schema }), url, 'schema', schema));
});

describeWith(redis, 'copy', ({ url }) => {
  const prefix = newName();
  test('moves a store to Redis and back', () =>
    expectToMoveThrough(redisStorage({ url, prefix }), url, 'prefix', prefix));
});

describeWith(mongodb, 'copy', (server) => {
  const prefix = newName();
  const url = server.url.replace(/(\/\/[^/?]+)[^?]*/, '$1/copies');
  test('moves a store to MongoDB and back', () =>
    expectToMoveThrough(mongoStorage({ url, prefix }), url, 'prefix', prefix));
});

test('refuses while a node is live, and a target that has jobs', async () => {
  const { run, instance } = project();
  const nexjob = instance();
  await nexjob.start();
  await nexjob.enqueue('job', 1, { queue: 'q' });
  const copy = (to) => run(['copy', '--to', to]);
  expect(await copy('new.db')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('source store has live nodes'),
  });
  await nexjob.stop();
  expect(await copy('jobs.db')).toMatchObject({ code: 1, stderr: expect.stringContaining('already has jobs') });
  expect((await copy('new.db')).stdout).toContain('Copied 1 job and');
});

async function interruptedCopy() {
  const [from, to] = [memoryStorage(), memoryStorage()];
  const source = instanceOn(from);
  await source.enqueueMany('job', Array(2500).fill(1), { queue: 'q' });
  const onProgress = () => expect.fail('Stopped');
  await expect(copyStore({ from, to, onProgress })).rejects.toThrow('Stopped');
  return { from, to, source };
}

test('goes on after an interruption', async () => {
  const { from, to, source } = await interruptedCopy();
  expect((await instanceOn(to).counts()).q.enqueued).toBe(1000);
  expect(await copyStore({ from, to })).toMatchObject({ jobs: 2500 });
  expect(await instanceOn(to).counts()).toEqual(await source.counts());
});

test('fails if the source changed between two runs, or during one', async () => {
  const { from, to, source } = await interruptedCopy();
  const onProgress = () => source.enqueue('job', 1, { queue: 'other' });
  await expect(copyStore({ from, to, onProgress })).rejects.toThrow('The counts differ');
  await expect(copyStore({ from, to })).rejects.toThrow('part of a copy of other jobs');
});

test('gives back a job that a dead node held, and carries a record of any kind', async () => {
  const [from, to] = [memoryStorage(), memoryStorage()];
  const { id } = await instanceOn(from).enqueue('job', 1, { queue: 'q' });
  const [source, target] = await Promise.all(
    [from, to].map((each) => each.connect({ clock: systemClock, logger, timeout: 1000 })),
  );
  const takes = (await source.lanes(['q'])).map((lane) => ({ ...lane, partition: '', limit: 1 }));
  await source.claim({ node: randomUUID(), revision: randomUUID(), startedAt: 1, takes });
  const record = { key: 'k', value: 'v', dueAt: 5 };
  await source.commit({
    revision: randomUUID(),
    inserts: [],
    moves: [],
    records: [{ ...record, kind: 'novel', expected: null }],
  });

  await copyStore({ from, to });
  expect(await instanceOn(to).getJob(id)).toMatchObject({ status: 'enqueued', attempts: 0 });
  expect(await target.records({ kind: 'novel', keys: ['k'] })).toMatchObject([record]);
});
