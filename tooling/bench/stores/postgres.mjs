import pg from 'pg';
import { namespace } from '../workload/jobs.mjs';

export const peers = ['graphile-worker', 'pg-boss', 'bullmq'];

/** Durable, unlike the tests' server. It reuses its log files, as one that has run for a while does. */
export const start = (testServers) =>
  testServers.postgres({ settings: { fsync: 'on', shared_buffers: '1GB', min_wal_size: '1GB' } });

async function connected(url, use) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return await use(client);
  } finally {
    await client.end();
  }
}

/** The version, and the settings that bear on speed. */
export const describe = (url) =>
  connected(url, async (client) => {
    const names = ['server_version', 'shared_buffers', 'fsync', 'synchronous_commit'];
    const { rows } = await client.query('SELECT name, current_setting(name) AS value FROM unnest($1::text[]) name', [
      names,
    ]);
    const [version, ...settings] = rows;
    return `PostgreSQL ${version.value} (${settings.map(({ name, value }) => `${name}=${value}`).join(', ')})`;
  });

/** Removes the last measurement's data and writes out its dirty pages. */
export const reset = (url) =>
  connected(url, async (client) => {
    await client.query(`DROP SCHEMA IF EXISTS ${namespace} CASCADE`);
    await client.query('CHECKPOINT');
  });

/** Gives every library fresh planner statistics, which would otherwise depend on when autovacuum last woke. */
export const settle = (url) =>
  connected(url, async (client) => {
    const { rows } = await client.query(
      `SELECT string_agg(oid::regclass::text, ', ') AS tables FROM pg_class
       WHERE relnamespace = $1::regnamespace AND relkind = 'r'`,
      [namespace],
    );
    await client.query(`ANALYZE ${rows[0].tables}`);
  });

/** Finishes the work that a month's rows, written in a minute, would leave the server doing during a timing. */
export const age = (url) =>
  connected(url, async (client) => {
    await client.query('VACUUM');
    await client.query('CHECKPOINT');
  });

/** The bytes that the tables and indexes take. */
export const size = (url) =>
  connected(url, async (client) => {
    const tables = `pg_class WHERE relnamespace = '${namespace}'::regnamespace AND relkind = 'r'`;
    const { rows } = await client.query(`SELECT sum(pg_total_relation_size(oid))::float8 AS bytes FROM ${tables}`);
    return rows[0].bytes;
  });

/** The driver alone: one small durable write, and a transaction of the caller's. */
export async function openBare(url) {
  const pool = new pg.Pool({ connectionString: url });
  await pool.query(`CREATE SCHEMA ${namespace}; CREATE TABLE ${namespace}.bare (n int PRIMARY KEY)`);
  return {
    write: (n) => pool.query({ name: 'bare', text: `INSERT INTO ${namespace}.bare VALUES ($1)`, values: [n] }),
    async transaction(work) {
      const tx = await pool.connect();
      await tx.query('BEGIN');
      await work(tx);
      await tx.query('COMMIT');
      tx.release();
    },
    close: () => pool.end(),
  };
}
