import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { sqliteStorage } from '@nexjob/sqlite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MIGRATIONS } from '../src/migrations.js';
import { markPresent } from '../src/presence.js';
import { connect, echo, file, open } from './support.js';

/** Jobs as format 1 stored them. The later a job's id, the sooner it fell due. */
const ADD_JOBS = `WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers LIMIT ?)
  INSERT INTO nexjob_jobs (id, queue, name, part, tags, state, place, lane, revision, attempts, run_at, started_at,
    finished_at, node, error, meta, input, result)
  SELECT unhex(format('%032x', n)), 'default', 'echo', '', '', 'enqueued', 'main' || char(31), 'main', '', 0,
    1000000 - n, 0, 0, '', '', '', n, '' FROM numbers`;

/** A file of format 1, and a connection that has been open since before any migration. */
function formatOne(jobs) {
  const { path } = file();
  const db = connect(path).exec('PRAGMA journal_mode = WAL');
  db.exec(`${MIGRATIONS[0].steps[0]} INSERT INTO nexjob_migrations VALUES (1)`);
  db.prepare(ADD_JOBS).run(jobs);
  return { path, db, format: () => db.prepare('SELECT max(version) FROM nexjob_migrations').pluck().get() };
}

function addNode(db, link) {
  const node = { id: 'old-node', host: 'web-1', pid: 7, beatAt: Date.now(), heartbeatTimeout: 300_000, link };
  db.prepare("INSERT INTO nexjob_records VALUES ('node', ?, '', 0, ?)").run(node.id, JSON.stringify(node));
}

test('the jobs of format 1 come out of their lane in order of due time', async () => {
  const { path } = formatOne(3);
  const store = await sqliteStorage({ path }).connect({ logger: { info() {} }, timeout: 1000 });
  onTestFinished(() => store.close());
  const takes = [{ queue: 'default', lane: 'main', partition: '', limit: 5 }];
  const [claimed] = await store.claim({ node: '', revision: '', startedAt: 1, takes });
  expect(claimed.map(({ input }) => input)).toEqual(['3', '2', '1']);
});

test('a node of format 1 holds the migration up for as long as its process lives', async () => {
  const { path, db, format } = formatOne(1);
  const link = randomUUID();
  const exit = markPresent(path, link);
  addNode(db, link);
  await expect(open(path).counts()).rejects.toThrow('old-node (web-1, process 7');
  expect(format()).toBe(1);
  exit();
  await open(path).counts();
  expect(format()).toBe(2);
});

test('a connection of format 1 can no longer store or claim a job, or renew a lease', async () => {
  const { path, db } = formatOne(1);
  const statements = [
    ADD_JOBS.replace('?', '1'),
    "UPDATE nexjob_jobs SET state = 'processing', place = ''",
    "SELECT revision FROM nexjob_records WHERE kind = 'node' AND key = ''",
  ].map((text) => db.prepare(text));
  await open(path).counts();
  for (const statement of statements) expect(() => statement.run()).toThrow(/no (such )?column/);
});

test('with migrate: false, a file of format 1 is left as it is', async () => {
  const { path, format } = formatOne(1);
  const nexjob = open(path, { storage: sqliteStorage({ path, migrate: false }) });
  await expect(nexjob.counts()).rejects.toThrow('is at format 1 of 2, and migrate is false');
  expect(format()).toBe(1);
});

test('a migration that is killed halfway starts again, and loses nothing', { timeout: 60_000 }, async () => {
  const { path, db, format } = formatOne(100_000);
  db.pragma('wal_checkpoint(TRUNCATE)');
  const program = `import { sqliteStorage } from '@nexjob/sqlite';
    await sqliteStorage({ path: process.argv[1] }).connect({ logger: console, timeout: 10000 })`;
  const child = spawn(process.execPath, ['--input-type=module', '-e', program, path]);
  const exited = once(child, 'exit');
  // Pages reach the log well before the commit, once they overflow the cache.
  await vi.waitUntil(() => statSync(`${path}-wal`).size > 0, { timeout: 30_000, interval: 1 });
  child.kill('SIGKILL');
  await exited;
  expect(format()).toBe(1);
  expect(await open(path).counts()).toMatchObject({ default: { enqueued: 100_000 } });
});

test('a lost index, trigger, counter or table of notifications is rebuilt, unless migrate is false', async () => {
  const { path } = file();
  const first = open(path);
  await first.start();
  await first.waitFor((await first.enqueue(echo)).id);
  await first.stop();
  const db = connect(path);
  const parts = () => db.prepare('SELECT name, sql FROM sqlite_schema ORDER BY name').all();
  const whole = parts();
  db.exec(`DROP INDEX nexjob_jobs_by_place; DROP TRIGGER nexjob_job_deleted;
    DROP TABLE nexjob_counts; DROP TABLE nexjob_notifications`);

  const reader = open(path, { storage: sqliteStorage({ path, migrate: false }) });
  await expect(reader.counts()).rejects.toThrow(/lacks index nexjob_jobs_by_place.*nexjob migrate/);
  expect(await open(path).counts()).toMatchObject({ default: { succeeded: 1 } });
  expect(parts()).toEqual(whole);
});

test.each(['nexjob_jobs', 'nexjob_notes', 'nexjob_records', 'nexjob_migrations'])(
  'a lost %s is named',
  async (table) => {
    const { path } = file();
    sqliteStorage({ path });
    connect(path).exec(`DROP TABLE ${table}`);
    await expect(open(path).counts()).rejects.toThrow(new RegExp(`only partly there: it lacks .*table ${table}\\.`));
  },
);
