import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { defineJob } from '@nexjob/core';
import { sqliteStorage } from '@nexjob/sqlite';
import { describe, expect, test } from 'vitest';
import { openDatabase } from '../src/open.js';
import { readOptions } from '../src/options.js';
import { connect, echo, file, logger, open } from './support.js';

test('jobs outlive the instance, which leaves only the database behind', async () => {
  const { path, folder } = file();
  const first = open(pathToFileURL(path));
  const { id } = await first.enqueue(echo, new Date(5));
  await first.stop();
  const second = open(` ${path}\n`);
  await second.start();
  expect(await second.waitFor(id)).toEqual(new Date(5));
  await second.stop();
  expect(readdirSync(folder)).toEqual(['jobs.db']);
});

test('the file is in WAL mode, and each commit is flushed', async () => {
  const db = await openDatabase(readOptions({ path: file().path }), { logger, timeout: 1000 });
  expect([db.pragma('journal_mode', { simple: true }), db.pragma('synchronous', { simple: true })]).toEqual(['wal', 2]);
  db.close();
});

describe('a path that cannot be used is refused with the cause', () => {
  test('no path', () => {
    expect(() => sqliteStorage({})).toThrow('"path" is required');
    expect(() => sqliteStorage({ path: '"jobs.db"' })).toThrow('has quotes around it');
    expect(() => sqliteStorage({ path: 'sqlite:jobs.db' })).toThrow('without "sqlite:"');
    expect(() => sqliteStorage({ path: ':memory:' })).toThrow('use memoryStorage()');
  });

  test('a missing folder, or a folder', async () => {
    const { folder } = file();
    await expect(open(join(folder, 'no', 'jobs.db')).enqueue(echo)).rejects.toThrow(/its folder .*no does not exist/);
    await expect(open(folder).start()).rejects.toThrow('it is a folder');
    expect(existsSync(join(folder, 'no'))).toBe(false);
  });

  test('another kind of file, which is left as it was', async () => {
    const { path } = file();
    writeFileSync(path, 'id,name\n1,Ada\n'.repeat(50));
    await expect(open(path).enqueue(echo)).rejects.toThrow('it is not a SQLite database');
    expect(readFileSync(path, 'utf8')).toBe('id,name\n1,Ada\n'.repeat(50));
  });

  test('a read-only file', async () => {
    const { path, folder } = file();
    const nexjob = open(path);
    chmodSync(folder, 0o777);
    chmodSync(path, 0o444);
    // Root may write to anything.
    const user = process.geteuid();
    process.seteuid(user || 65534);
    const refusal = await nexjob.start().catch((error) => error);
    process.seteuid(user);
    expect(refusal.message).toContain('is read-only');
  });

  test('a newer format', async () => {
    const { path } = file();
    const nexjob = open(path);
    connect(path).exec('INSERT INTO nexjob_migrations VALUES (99, 99)');
    await expect(nexjob.counts()).rejects.toThrow(/format 99.*Upgrade/);
  });
});

describe("another connection's write lock", () => {
  test('is waited for while the event loop goes on', async () => {
    const { path } = file();
    const nexjob = open(path);
    const db = connect(path).exec('BEGIN IMMEDIATE');
    const enqueued = nexjob.enqueue(echo, 1);
    for (let turn = 0; turn < 100; turn++) await setImmediate();
    expect(await nexjob.counts()).toEqual({});
    db.exec('COMMIT');
    expect(await nexjob.getJob((await enqueued).id)).toMatchObject({ input: 1 });
  });

  test('fails a call that it outlasts, and nothing is stored later', async () => {
    const { path } = file();
    const nexjob = open(path, { storageTimeout: 1000 });
    const db = connect(path).exec('BEGIN IMMEDIATE');
    await expect(nexjob.enqueue(echo, 1)).rejects.toThrow('database is locked');
    db.exec('COMMIT');
    await nexjob.enqueue(echo, 2);
    expect((await nexjob.findJobs()).jobs.map((job) => job.input)).toEqual([2]);
  });
});

describe('tx', () => {
  test("works as an instance's first use, beside the caller's own tables and settings", async () => {
    const { path } = file();
    const db = connect(path).defaultSafeIntegers().exec('CREATE TABLE orders (id)');
    const nexjob = open(path, { storage: sqliteStorage({ database: db }) });
    db.exec('BEGIN IMMEDIATE; INSERT INTO orders VALUES (1)');
    const { id } = await nexjob.enqueue(echo, 'placed', { tx: db, idempotencyKey: 'order-1' });
    expect(await nexjob.enqueue(echo, 'again', { tx: db, idempotencyKey: 'order-1' })).toEqual({ id, duplicate: true });
    db.exec('COMMIT');
    await nexjob.start();
    expect(await nexjob.waitFor(id)).toBe('placed');
  });

  test('ctx.complete does not wait for a progress report that its own transaction is holding up', async () => {
    const { path } = file();
    const db = connect(path);
    const job = defineJob({
      name: 'ship',
      async execute(_, ctx) {
        db.exec('BEGIN IMMEDIATE');
        void ctx.reportProgress(50);
        for (let turn = 0; turn < 10; turn++) await setImmediate();
        await ctx.complete({ tx: db, result: 'shipped' });
        db.exec('COMMIT');
      },
    });
    const nexjob = open(path, { jobs: [job] });
    await nexjob.start();
    const { id } = await nexjob.enqueue(job);
    expect(await nexjob.waitFor(id)).toBe('shipped');
    expect(await nexjob.getJob(id)).toMatchObject({ attempts: 1, progress: { percent: 50 } });
  });

  test('is refused unless it is an open transaction on the same file', async () => {
    const { path } = file();
    const nexjob = open(path);
    await expect(nexjob.enqueue(echo, 1, { tx: {} })).rejects.toThrow('must be a better-sqlite3 Database');
    await expect(nexjob.enqueue(echo, 1, { tx: connect(path) })).rejects.toThrow('has no open transaction');
    await expect(nexjob.enqueue(echo, 1, { tx: connect(file().path).exec('BEGIN') })).rejects.toThrow(
      'must be a connection to',
    );
    expect(await nexjob.counts()).toEqual({});
  });
});
