import { randomUUID } from 'node:crypto';
import { systemClock } from '@nexjob/core/storage';
import { newJobs } from '@nexjob/storage-contract/samples';
import { startPostgres } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { postgresStorage } from '../src/index.js';
import { claim, clientFor, contextWith, open, schemaFor, sql, succeed, write } from './support.js';

// A server of its own, since any other test's transaction could be the old one.
describeWith(startPostgres, 'dead rows', ({ url }) => {
  /** A store on one connection, so that its calls run in order, and in one session with the test's own. */
  function onePool(connectionString = url) {
    const pool = new pg.Pool({ connectionString, max: 1 });
    onTestFinished(() => pool.end());
    return pool;
  }

  test("a role with no special rights is warned, once, of another's old snapshot", async () => {
    await sql(url, 'CREATE ROLE plain; CREATE SCHEMA plain AUTHORIZATION plain');
    const pool = onePool(Object.assign(new URL(url), { search: 'options=-c role=plain' }).href);
    const warnings = [];
    let minutes = 0;
    const context = { ...contextWith({ warnings }), clock: { ...systemClock, elapsed: () => minutes * 60_000 } };
    const store = await postgresStorage({ pool, schema: 'plain' }).connect(context);
    onTestFinished(() => store.close());
    warnings.length = 0;
    async function busyMinute() {
      minutes++;
      await store.insert(newJobs(10_000));
      await claim(store, 10_000);
      await store.counts();
    }

    await busyMinute();
    const holder = await clientFor(url);
    await holder.query('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1');
    await busyMinute();
    expect(warnings).toEqual([]);
    await busyMinute();
    await busyMinute();
    expect(warnings).toEqual([expect.stringContaining(`process ${holder.processID} has held an old snapshot`)]);

    await holder.query('COMMIT');
    const writer = await clientFor(Object.assign(new URL(url), { pathname: 'template1' }).href);
    await writer.query('BEGIN; SELECT pg_current_xact_id()');
    for (const _ of [1, 2]) await busyMinute();
    expect(warnings.slice(1)).toEqual([expect.stringContaining(`process ${writer.processID} `)]);
  });

  test("a job's row is never rewritten, a heartbeat touches no index, and every table tunes its vacuum", async () => {
    const [pool, schema] = [onePool(), schemaFor(url)];
    const store = await open({ pool, schema });
    await pool.query('BEGIN');
    await store.insert([...newJobs(50), ...newJobs(50, { state: 'scheduled', runAt: 1 })]);
    await store.promote(['q'], 1, 100);
    await store.settle((await claim(store, 100)).map(succeed), randomUUID());
    let expected = null;
    for (const value of ['a', 'b', 'c']) {
      const beat = write({ records: [{ kind: 'node', key: 'n', expected, value, dueAt: 0 }] });
      await store.commit(beat);
      expected = beat.revision;
    }
    const updated = 'SELECT relname, n_tup_upd, n_tup_hot_upd FROM pg_stat_xact_user_tables WHERE n_tup_upd > 0';
    expect((await pool.query(updated)).rows).toEqual([{ relname: 'records', n_tup_upd: '2', n_tup_hot_upd: '2' }]);
    await pool.query('COMMIT');

    const untuned = `SELECT relname FROM pg_class WHERE relnamespace = $1::regnamespace AND relkind = 'r'
      AND coalesce(reloptions::text, '') NOT LIKE '%autovacuum_vacuum_scale_factor%'`;
    expect(await sql(url, untuned, [schema])).toEqual([{ relname: 'nexjob_migrations' }]);
  });

  test('a claim keeps to its limit when the planner takes the table for nearly empty', async () => {
    const schema = schemaFor(url);
    const store = await open({ connectionString: url, schema });
    await store.insert(newJobs(1));
    await sql(url, `VACUUM ANALYZE ${schema}.ready`);
    await store.insert(newJobs(50));
    for (const limit of [1, 2, 3]) expect(await claim(store, limit)).toHaveLength(limit);
  });

  test('the count of finished jobs goes past 2^31 without reading them', async () => {
    const schema = schemaFor(url);
    const store = await open({ connectionString: url, schema });
    await sql(
      url,
      `INSERT INTO ${schema}.tallies SELECT ${2 ** 31 - 1}, 'q', 'succeeded' FROM generate_series(1, 200)`,
    );
    await store.insert(newJobs(2));
    await store.settle((await claim(store)).map(succeed), randomUUID());
    await store.promote(['q'], 0, 1);
    expect(await store.counts()).toEqual([{ queue: 'q', state: 'succeeded', count: 200 * (2 ** 31 - 1) + 2 }]);
  });
});
