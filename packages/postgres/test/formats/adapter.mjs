import { migrationSql, postgresStorage } from '@nexjob/postgres';
import pg from 'pg';

export { postgres as server } from '@nexjob/test-servers';

const schema = 'nexjob_fixture';

async function connected(url, use) {
  const client = new pg.Client(url);
  await client.connect();
  return use(async (text) => (await client.query(text)).rows).finally(() => client.end());
}

export const storage = (url) => postgresStorage({ connectionString: url, schema });

export const clear = (url) => connected(url, (sql) => sql(`DROP SCHEMA IF EXISTS ${schema} CASCADE`));

/** SQL: the format's own migration, and then its rows. What pg_dump writes would not load into an older server. */
export const dump = (url) =>
  connected(url, async (sql) => {
    const statements = [migrationSql({ schema })];
    for (const { tablename } of await sql(
      `SELECT tablename FROM pg_tables WHERE schemaname = '${schema}' ORDER BY 1`,
    )) {
      const table = `${schema}.${tablename}`;
      const rows = await sql(`SELECT to_json(t)::text AS row FROM ${table} t ORDER BY 1`);
      const json = `[\n${rows.map(({ row }) => row).join(',\n')}\n]`;
      statements.push(
        `TRUNCATE ${table};`,
        `INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $rows$${json}$rows$);`,
      );
    }
    return statements.join('\n');
  });

export const restore = (url, dump) => connected(url, (sql) => sql(dump));
