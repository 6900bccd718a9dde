import { testFrozenMigrations } from '@nexjob/fixtures';
import { expect, test } from 'vitest';
import { migrationSql } from '../src/index.js';
import { MIGRATIONS } from '../src/sql/migrations.js';
import { keyInSql } from '../src/sql/sort-keys.js';
import { answerAs, startStandIn } from './stand-in.js';
import { open } from './support.js';

const ALL_PARTS = [0, 1, 2, 3, 4, 5];

async function serverWith(database, answer = (_call) => undefined) {
  const server = await startStandIn((call) => {
    if (call.text.includes('BEGIN TRY')) database.absent = [];
    return answer(call) ?? answerAs(database, call);
  });
  return { ...server, changes: () => server.calls.flatMap(({ text }) => (text.includes('BEGIN TRY') ? text : [])) };
}

testFrozenMigrations(MIGRATIONS, ['a47ff0621a1bcbc59c3a718a8746f39d722f0a613339f8c310aa63d767f86905']);

test('the migration gives a ready job the key that promotion does', () => {
  expect(MIGRATIONS[1].steps.join().replace(/\s+/g, ' ')).toContain(`place = ${keyInSql('enqueued')} FROM`);
});

test('no table of jobs, records or notifications escalates its locks', () => {
  const altered = [...migrationSql().matchAll(/nexjob_(\w+) SET \(LOCK_ESCALATION = DISABLE\)/g)];
  expect(altered.map(([, name]) => name)).toEqual(['jobs', 'notes', 'records', 'hints']);
});

test.each([
  [{ format: 0, absent: ALL_PARTS }, [1, 2]],
  [{ format: 1 }, [2]],
  [{ format: 2 }, []],
  [{ format: 3, oldestUsable: 2 }, []],
])('a schema at %j gets the migrations %j, each as one transaction', async (database, formats) => {
  const server = await serverWith({ ...database });
  await open(server);
  const oneTransaction = /^BEGIN TRY\nBEGIN TRANSACTION;.*version >= (\d+).*COMMIT TRANSACTION;\nEND TRY/s;
  expect(server.changes().map((text) => Number(text.match(oneTransaction)[1]))).toEqual(formats);
});

test.each([
  [{ format: 3 }, true, 'Upgrade the @nexjob packages'],
  [{ format: 1 }, false, 'run the SQL from migrationSql'],
  [{ format: 2, absent: [1] }, true, 'table [nexjob].nexjob_notes'],
  [{ format: 0 }, true, 'table [nexjob].nexjob_migrations'],
  [{ format: 2, absent: [4] }, false, 'index nexjob_jobs_by_place'],
])('a schema at %j, with migrate %j, is refused unchanged', async (database, migrate, cause) => {
  const server = await serverWith({ ...database });
  await expect(open(server, { migrate })).rejects.toThrow(cause);
  expect(server.changes()).toEqual([]);
});

test('a lost index or table of notifications is rebuilt as the last migration made it', async () => {
  const server = await serverWith({ format: 2, absent: [3, 4] });
  await open(server);
  expect(
    server
      .changes()
      .join()
      .match(/EXEC \(N'\w+ (TABLE|INDEX) \S+/g),
  ).toEqual([
    "EXEC (N'CREATE TABLE [nexjob].nexjob_hints",
    "EXEC (N'ALTER TABLE [nexjob].nexjob_hints",
    "EXEC (N'CREATE INDEX nexjob_jobs_by_place",
  ]);
  expect(server.changes().join()).toContain('INCLUDE (queue, state, run_at)');
});

test('a live node of format 1 is named, and holds the migration back', async () => {
  const node = JSON.stringify({ id: 'old-node', host: 'h', pid: 1, beatAt: Date.now(), heartbeatTimeout: 60_000 });
  const server = await serverWith({ format: 1 }, ({ values }) => values.ranges && [['node:old-node', node, 'r', 0n]]);
  await expect(open(server)).rejects.toThrow('old-node');
  expect(server.changes()).toEqual([]);
});
