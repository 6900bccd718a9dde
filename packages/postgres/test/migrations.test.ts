import { postgres } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { expect, onTestFinished, test } from 'vitest';
import { migrationSql } from '../src/index.js';
import { claim, clientFor, newJob, newSchema, open, schemaFor, sql, succeed, write } from './support.js';

describeWith(postgres, 'migrations', ({ url }) => {
  /** A role with no rights, and the URL that acts as it. */
  async function newRole() {
    const role = newSchema();
    await sql(url, `CREATE ROLE ${role}`);
    onTestFinished(() => sql(url, `DROP OWNED BY ${role} CASCADE; DROP ROLE ${role}`));
    return { role, connectionString: withSetting(`role=${role}`) };
  }

  function withSetting(setting) {
    const changed = new URL(url);
    changed.searchParams.set('options', `-c ${setting}`);
    return changed.href;
  }

  test.each(['read\\ committed', 'serializable'])(
    'twenty nodes start at once where the default is %s',
    async (level) => {
      const options = {
        connectionString: withSetting(`default_transaction_isolation=${level}`),
        schema: schemaFor(url),
      };
      const stores = await Promise.all(Array.from({ length: 20 }, () => open(options)));
      await Promise.all(stores.map((store) => store.insert([newJob()])));
      expect(await stores[0].counts()).toEqual([{ queue: 'q', state: 'enqueued', count: 20 }]);
      expect(await sql(url, `SELECT version FROM ${options.schema}.nexjob_migrations`)).toHaveLength(2);
    },
  );

  test('the exported SQL can run twice, and leaves the settings of its transaction alone', async () => {
    const schema = schemaFor(url, `$migration$ "${newSchema()}`);
    const client = await clientFor(url);
    await client.query('BEGIN');
    const before = await client.query('SHOW ALL');
    await client.query(migrationSql({ schema }) + migrationSql({ schema }));
    expect((await client.query('SHOW ALL')).rows).toEqual(expect.arrayContaining(before.rows));
    await client.query('COMMIT');
    expect(await (await open({ connectionString: url, schema, migrate: false })).counts()).toEqual([]);
  });

  test('a role without DDL rights is told what it lacks at each step, and then works', async () => {
    const schema = schemaFor(url);
    const { role, connectionString } = await newRole();
    await expect(open({ connectionString, schema })).rejects.toThrow(/permission denied.*migrationSql/);
    const options = { connectionString, schema, migrate: false };
    await expect(open(options)).rejects.toThrow(/has not been set up, and migrate is false.*migrationSql/);
    await sql(url, migrationSql({ schema }));
    await expect(open(options)).rejects.toThrow(/permission denied.*USAGE/);
    await sql(
      url,
      `GRANT USAGE ON SCHEMA ${schema} TO ${role};
       GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA ${schema} TO ${role}`,
    );

    const store = await open(options);
    await store.insert([newJob()]);
    expect(await store.commit(write({ moves: (await claim(store)).map(succeed) }))).toBe(true);
    expect(await store.purge('q', 'succeeded', 9, 9)).toBe(1);
  });

  test('a role that owns only an empty schema can migrate it', async () => {
    const { role, connectionString } = await newRole();
    await sql(url, `CREATE SCHEMA ${role} AUTHORIZATION ${role}`);
    expect(await (await open({ connectionString, schema: role })).counts()).toEqual([]);
  });

  test('a newer schema is refused', async () => {
    const options = { connectionString: url, schema: schemaFor(url) };
    await open(options);
    await sql(url, `INSERT INTO ${options.schema}.nexjob_migrations VALUES (99, now(), 99)`);
    for (const migrate of [true, false]) {
      await expect(open({ ...options, migrate })).rejects.toThrow(/format 99.*Upgrade/);
    }
  });

  test("a schema with a table of the user's in the way is refused, and left as it was", async () => {
    const schema = schemaFor(url);
    await sql(url, `CREATE SCHEMA ${schema}; CREATE TABLE ${schema}.notes ()`);
    await expect(open({ connectionString: url, schema })).rejects.toThrow(/"notes" already exists.*schema of its own/);
    const tables = await sql(url, 'SELECT tablename FROM pg_tables WHERE schemaname = $1', [schema]);
    expect(tables).toEqual([{ tablename: 'notes' }]);
  });
});
