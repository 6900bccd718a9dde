import { randomUUID } from 'node:crypto';
import { postgres } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { claim, newJob, open, schemaFor, sql, succeed, write } from './support.js';

const TABLES = 'jobs ready scheduled claims departures finished timeline tallies notes records'.split(' ');
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const newRecord = (key) => ({ kind: 'key', key, expected: null, value: 'v', dueAt: 5 });

/** Makes every kind of small call, each through `step`. */
async function smallCalls(store, step) {
  const jobs = [newJob(), newJob(), newJob({ state: 'scheduled', runAt: 0 })];
  const ids = jobs.map((job) => job.id);
  const key = randomUUID();
  await step('insert', () => store.insert(jobs));
  await step('promote', () => store.promote(['q'], 0, 10));
  await step('lanes', () => store.lanes(['q']));
  await step('partitions', () => store.partitions('q', 'main', '', 5));
  const [first, second] = await step('claim', () => claim(store, 2));
  await step('get', () => store.get([first.id, ...ids], { notes: true }));
  await step('finish', () => store.settle([succeed(first)], randomUUID()));
  await step('refusal', () => store.settle([succeed(first)], randomUUID()));
  await step('retry', () => store.settle([{ job: second, state: 'enqueued', notes: { a: 'b' } }], randomUUID()));
  const [job] = await store.get([ids[2]]);
  const created = write({ moves: [{ job, remove: true }], records: [newRecord(key)] });
  await step('commit', () => store.commit(created));
  await step('repeat', () => store.commit(created));
  for (const value of ['w', null]) {
    const records = [{ ...newRecord(key), expected: created.revision, value }];
    await step('record', () => store.commit(write({ revision: created.revision, records })));
  }
  await step('keys', () => store.records({ kind: 'key', keys: [key] }));
  await step('prefixes', () => store.records({ kind: 'key', prefixes: [''], limit: 2, reverse: true }));
  await step('due', () => store.records({ kind: 'key', dueBy: 9, limit: 2 }));
  for (const state of ['enqueued', 'scheduled', 'held', 'processing', 'succeeded']) {
    await step(`search ${state}`, () => store.search({ queue: 'q', state, limit: 2 }));
  }
  await step('purge', () => store.purge('q', 'succeeded', 9, 2));
}

describeWith(postgres, 'cached plans', ({ url }) => {
  test.each(['new', 'emptied'])('made on %s tables read little once those are large', async (kind) => {
    const schema = schemaFor(url);
    // One connection, so that the plans, the calls and the server's count of pages all belong to one session.
    const pool = new pg.Pool({ connectionString: url, max: 1 });
    onTestFinished(() => pool.end());
    const store = await open({ pool, schema });
    // A vacuum would have the plans made afresh.
    for (const table of TABLES) await pool.query(`ALTER TABLE ${schema}.${table} SET (autovacuum_enabled = off)`);
    if (kind === 'emptied') {
      await smallCalls(store, (_, call) => call());
      for (const table of TABLES) await pool.query(`DELETE FROM ${schema}.${table}`);
      for (const table of TABLES) await pool.query(`VACUUM ANALYZE ${schema}.${table}`);
    }
    await smallCalls(store, (_, call) => call());

    for (const state of ['enqueued', 'scheduled', 'held', 'succeeded']) {
      const notes = state === 'held' ? { a: 'b' } : {};
      const inserts = many(20_000, (index) => newJob({ state, finishedAt: 1 + index, notes }));
      await store.commit(write({ inserts }));
    }
    await store.commit(write({ records: many(20_000, (index) => newRecord(`key-${index}`)) }));

    const pagesRead = async () => {
      const text =
        'SELECT sum(pg_stat_get_xact_blocks_fetched(oid)) FROM pg_class WHERE relnamespace = $1::regnamespace';
      return Number((await pool.query(text, [schema])).rows[0].sum);
    };
    await smallCalls(store, async (name, call) => {
      await pool.query('BEGIN');
      const before = await pagesRead();
      const answer = await call();
      const pages = (await pagesRead()) - before;
      await pool.query('COMMIT');
      // The smallest of the filled indexes has more pages than this.
      expect.soft(pages, name).toBeLessThan(90);
      expect.soft(pages, name).toBeGreaterThan(0);
      return answer;
    });
  });
});

describeWith(postgres, 'a long drain', ({ url }) => {
  test('vacuums the ready jobs, keeps the tallies few, and is counted exactly', async () => {
    const schema = schemaFor(url);
    const store = await open({ connectionString: url, schema });
    for (let batch = 0; batch < 125; batch++) {
      await store.insert(many(800, () => newJob()));
      await store.settle((await claim(store, 800)).map(succeed), randomUUID());
    }
    await store.promote(['q'], 0, 1);
    expect(await sql(url, `SELECT FROM ${schema}.tallies`)).toHaveLength(1);
    expect(await store.counts()).toEqual([{ queue: 'q', state: 'succeeded', count: 100_000 }]);
    const vacuums = () => sql(url, `SELECT pg_stat_get_vacuum_count('${schema}.ready'::regclass)::integer AS count`);
    await expect.poll(vacuums, { timeout: 20_000 }).toEqual([{ count: 1 }]);
  });
});
