import { randomUUID } from 'node:crypto';
import { describeStorage } from '@nexjob/storage-contract';
import { sqlServer } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { expect, onTestFinished, test, vi } from 'vitest';
import { migrationSql, sqlServerStorage } from '../src/index.js';
import { MIGRATIONS } from '../src/sql/migrations.js';
import { jobValues } from '../src/sql/rows.js';
import { atomically, identifier, tablesIn, takeLock } from '../src/sql/statement.js';
import { insertJobs } from '../src/sql/steps.js';
import { begin, call, claimOf, connect, listen, newJob, open, query, record, write } from './support.js';

const newSchema = () => `test_${randomUUID().replaceAll('-', '')}`;

function onServer({ url: connectionString }) {
  async function sql(text, values = {}) {
    const connection = await connect(connectionString, { requestTimeout: 60_000 });
    return query(connection, text, values).finally(() => connection.close());
  }

  /** Under the migrations' lock, which keeps it from deadlocking with another test's first connection. */
  const dropSchema = (schema) =>
    sql(
      atomically(`${takeLock("N'nexjob:migration'", 'Exclusive', 'Transaction', 60_000)}
        DROP TABLE IF EXISTS ${Object.values(tablesIn(schema))};
        DROP SCHEMA IF EXISTS ${identifier(schema)};`),
    );

  describeStorage({
    name: 'SQL Server',
    create() {
      const options = { connectionString, schema: newSchema() };
      return { storage: sqlServerStorage(options), options, cleanUp: () => dropSchema(options.schema) };
    },
    recipe: ({ options }) => ({
      module: new URL('../dist/index.js', import.meta.url).href,
      exportName: 'sqlServerStorage',
      options,
    }),
    async begin() {
      const tx = await connect(connectionString);
      await call(tx, 'beginTransaction');
      const end = (method) => () => call(tx, method).finally(() => tx.close());
      return { tx, commit: end('commitTransaction'), rollback: end('rollbackTransaction') };
    },
  });

  test('the exported migration can be run twice, in a schema with an odd name', async () => {
    const schema = `${newSchema()} ]'é`;
    onTestFinished(() => dropSchema(schema));
    await sql(migrationSql({ schema }));
    await sql(migrationSql({ schema }));
    const store = await open({ connectionString }, { schema, migrate: false });
    await store.insert([newJob()]);
    expect(await store.counts()).toEqual([{ queue: 'q', state: 'enqueued', count: 1 }]);
  });

  test("format 1's ready jobs are migrated into due order, and its keys are then refused", async () => {
    const schema = newSchema();
    onTestFinished(() => dropSchema(schema));
    const tables = tablesIn(schema);
    const insertAsFormat1 = (job) => {
      const place = [job.queue, 'enqueued', job.lane, job.partition, job.id].join('\x02');
      return sql(insertJobs(tables, '@jobs'), { jobs: [{ ...jobValues(job), place }] });
    };
    await sql(`CREATE SCHEMA ${schema}`);
    await sql(MIGRATIONS[0].steps[0].replaceAll('{schema}', schema));
    await sql(`CREATE TABLE ${tables.migrations} (version int NOT NULL PRIMARY KEY);`);
    await sql(`INSERT INTO ${tables.migrations} (version) VALUES (1);`);
    const [later, sooner] = [newJob({ runAt: 10 }), newJob({ runAt: 9 })];
    for (const job of [later, sooner]) await insertAsFormat1(job);

    const store = await open({ connectionString }, { schema });
    await expect(insertAsFormat1(newJob())).rejects.toThrow('nexjob_jobs_need_a_newer_nexjob');
    expect(await store.claim(claimOf({ lane: sooner.lane }))).toMatchObject([[{ id: sooner.id }]]);
  });

  test('an open transaction holds up neither lists nor presence', async () => {
    const schema = newSchema();
    onTestFinished(() => dropSchema(schema));
    const store = await open({ connectionString }, { schema });
    const { node, states, messages } = await listen(store);
    const tx = await begin({ connectionString });
    await store.insert([newJob(), newJob({ state: 'scheduled' })], tx);
    await store.notify('open', tx);
    await store.notify('meanwhile');
    await vi.waitFor(() => expect(messages).toEqual(['meanwhile']), { timeout: 4000 });
    expect([await store.lanes(['q']), await store.counts()]).toEqual([[], []]);
    expect(await store.promote(['q'], 5, 10)).toEqual({ lanes: [], nextRunAt: undefined });
    expect([(await store.pulse([node])).connected, states]).toEqual([[node], [true]]);
  });

  test("a failed guard leaves the caller's settings and transaction as they were, under XACT_ABORT too", async () => {
    const schema = newSchema();
    onTestFinished(() => dropSchema(schema));
    const store = await open({ connectionString }, { schema });
    await store.commit(write({ records: [record('taken')] }));
    const tx = await begin({ connectionString }, { abortTransactionOnError: true });
    const settings = () => query(tx, 'SELECT @@OPTIONS, @@LOCK_TIMEOUT, @@TRANCOUNT, XACT_STATE();');
    const before = await settings();
    expect(await store.commit(write({ records: [record('taken')] }), tx)).toBe(false);
    expect(await settings()).toEqual(before);
  });
}

describeWith(sqlServer, 'on a real server', onServer, { optional: true });
