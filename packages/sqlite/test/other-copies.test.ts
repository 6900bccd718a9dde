import { execFileSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { sqliteStorage } from '@nexjob/sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { connect, echo, file, open } from './support.js';

const require = createRequire(import.meta.url);

/** A connection through a second copy of SQLite in this process, as `node:sqlite` or libSQL would make. */
function otherCopy({ path, folder }) {
  const nativeBinding = join(folder, 'copy.node');
  copyFileSync(require.resolve('better-sqlite3/build/Release/better_sqlite3.node'), nativeBinding);
  return connect(path, { nativeBinding });
}

/** What another process finds in the file, which is what a crash of this one would leave. */
function rowsOnDisk(path, table) {
  const program = `console.log(new (require('better-sqlite3'))(process.argv[1], { readonly: true })
    .prepare('SELECT * FROM ${table}').all().length)`;
  return Number(execFileSync(process.execPath, ['-e', program, path], { encoding: 'utf8' }));
}

test("a file with an application's tables is refused, and the application loses nothing by it", async () => {
  const fresh = file();
  const db = otherCopy(fresh).exec('PRAGMA journal_mode = WAL; CREATE TABLE orders (id)');
  await expect(open(fresh.path).enqueue(echo)).rejects.toThrow(/"orders".*sqliteStorage\(\{ database \}\)/);
  db.exec('INSERT INTO orders VALUES (1)');
  expect(rowsOnDisk(fresh.path, 'orders')).toBe(1);
  expect(rowsOnDisk(fresh.path, 'sqlite_schema')).toBe(1);
});

test('tables that appear later make a node unhealthy', async () => {
  const fresh = file();
  const nexjob = open(fresh.path);
  await nexjob.start();
  otherCopy(fresh).exec('CREATE TABLE orders (id)');
  expect(await nexjob.health()).toMatchObject({ ok: false, problems: [expect.stringContaining('"orders"')] });
});

test('once another copy has closed the file, no enqueue is acknowledged and then lost', async () => {
  const fresh = file();
  const nexjob = open(fresh.path);
  await nexjob.enqueue(echo, 1);
  otherCopy(fresh).exec('SELECT * FROM nexjob_jobs').close();
  await expect(nexjob.enqueue(echo, 2)).rejects.toThrow('-wal was deleted while in use');
  expect(rowsOnDisk(fresh.path, 'nexjob_jobs')).toBe(1);
});

test("SQLite's and Litestream's own tables do not count as an application's", async () => {
  const { path } = file();
  connect(path).exec('CREATE TABLE _litestream_seq (id INTEGER PRIMARY KEY AUTOINCREMENT); ANALYZE');
  expect(await open(path).counts()).toEqual({});
});

test('a connection from another copy of the driver is refused, as tx and as database', async () => {
  const { path } = file();
  const nexjob = open(path);
  const module = require.resolve('better-sqlite3/lib/database.js');
  delete require.cache[module];
  const db = new (require(module))(path).exec('BEGIN');
  onTestFinished(() => void db.close());
  await expect(nexjob.enqueue(echo, 1, { tx: db })).rejects.toThrow('another copy of better-sqlite3');
  expect(() => sqliteStorage({ database: db })).toThrow('another copy of better-sqlite3');
  expect(() => sqliteStorage({ database: connect(':memory:') })).toThrow('use memoryStorage()');
  expect(() => sqliteStorage({ path, database: connect(path) })).toThrow('not both');
});
