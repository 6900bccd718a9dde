import { readdirSync, readFileSync } from 'node:fs';
import pg from 'pg';
import { namespace } from '../workload/jobs.mjs';

export const title = 'PostgreSQL';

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

/** The unit of the times in /proc, on every common Linux platform. */
const ticksPerSecond = 100;

/** A process's name, its parent, and the CPU ticks of it and its ended children. Undefined once it has ended. */
function readProcess(pid) {
  try {
    const [, name, rest] = readFileSync(`/proc/${pid}/stat`, 'utf8').match(/^\d+ \((.*)\) (.*)/s);
    const fields = rest.split(' ').map(Number);
    return { pid, name, parent: fields[1], ticks: fields[11] + fields[12] + fields[13] + fields[14] };
  } catch {
    return undefined;
  }
}

/** Gives a function that reads how many seconds of CPU time all the server's processes have used. */
export async function cpuClock(url) {
  const backend = await connected(url, async (client) => readProcess(client.processID));
  if (backend?.name !== 'postgres') {
    throw new Error("PostgreSQL's CPU time is read from /proc, so the server must run on this Linux machine.");
  }
  return () => {
    const all = readdirSync('/proc').map(Number).filter(Boolean).map(readProcess);
    const own = all.filter((each) => each?.pid === backend.parent || each?.parent === backend.parent);
    return own.reduce((sum, { ticks }) => sum + ticks, 0) / ticksPerSecond;
  };
}
