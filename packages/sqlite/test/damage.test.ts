import { defineJob } from '@nexjob/core';
import { sqliteStorage } from '@nexjob/sqlite';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connect, echo, file, logger, open } from './support.js';

test('a row that was damaged by hand does not keep its neighbours from being promoted, found or claimed', async () => {
  const { path } = file();
  const producer = open(path);
  for (let input = 0; input < 6; input++) await producer.enqueue(echo, input, { delay: '1h' });
  const db = connect(path);
  const damage = [
    'run_at = 9e18',
    "meta = '{', tags = 'x'",
    "input = NULL, error = CAST(x'ff00fe' AS TEXT)",
    "id = x'00'",
  ];
  for (const [index, change] of damage.entries())
    db.exec(`UPDATE nexjob_jobs SET ${change} WHERE rowid = ${index + 1}`);

  const store = await sqliteStorage({ path }).connect({ logger, timeout: 1000 });
  onTestFinished(() => store.close());
  const { lanes } = await store.promote(['default'], Date.now() + 7_200_000, 10);
  expect((await store.search({ queue: 'default', state: 'enqueued', limit: 10 })).jobs).toHaveLength(6);
  const takes = [{ ...lanes[0], partition: '', limit: 10 }];
  const [claimed] = await store.claim({ node: '', revision: 'r', startedAt: 1, takes });
  const moves = claimed.map((job) => ({ job, state: 'succeeded', lane: '', finishedAt: 2 }));
  expect(await store.settle(moves, 's')).toEqual(Array(6).fill(true));
});

test("a full disk costs a job no attempt, and none of its steps' results or its own", async () => {
  const { path } = file();
  const storage = sqliteStorage({ path });
  const pragma = vi.spyOn(Database.prototype, 'pragma');
  onTestFinished(() => pragma.mockRestore());
  // SQLite gives the same error at this limit as on a full disk.
  const limitPages = (count) => pragma.mock.contexts.findLast((db) => db.open).exec(`PRAGMA max_page_count = ${count}`);

  const large = 'x'.repeat(100_000);
  const fetch = vi.fn(() => {
    limitPages(1);
    return large;
  });
  const job = defineJob({
    name: 'job',
    retry: { maxAttempts: 1 },
    async execute(_, ctx) {
      const fetched = await ctx.step('fetch', fetch);
      limitPages(1);
      return fetched;
    },
  });
  const nexjob = open(path, { storage, jobs: [job], storageTimeout: 200 });
  const errors = [];
  nexjob.on('error', (error) => errors.push(error));
  await nexjob.start();
  const { id } = await nexjob.enqueue(job);
  for (const _ of ['the step', 'the result']) {
    await expect.poll(() => errors.length, { timeout: 20_000 }).toBeGreaterThan(3);
    expect(errors.splice(0)[0].message).toContain('disk is full');
    limitPages(1_000_000);
  }
  expect(await nexjob.waitFor(id)).toBe(large);
  expect(await nexjob.getJob(id)).toMatchObject({ attempts: 1 });
  expect(fetch).toHaveBeenCalledTimes(1);
});
