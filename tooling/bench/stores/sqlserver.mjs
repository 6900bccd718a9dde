import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { importWorkspacePackage } from '../runner/workspace.mjs';
import { namespace } from '../workload/jobs.mjs';

export const title = 'SQL Server';

/** None can be started, so a run that names no store passes over this one unless it is given a server. */
export const onlyByName = !process.env.NEXJOB_TEST_SQLSERVER_URL?.trim();

export const start = (testServers) => testServers.sqlServer();

const tables = ['jobs', 'notes', 'records', 'hints', 'migrations'].map((name) => `${namespace}.nexjob_${name}`);

/** Resolves to the first value of the last row. */
async function run(url, text) {
  // No peer uses this driver, so the provider's copy will do.
  const { Connection, Request } = createRequire(new URL('../../../packages/sqlserver/', import.meta.url))('tedious');
  const config = (await importWorkspacePackage('packages/sqlserver')).connectionConfig(url);
  const connection = new Connection({ ...config, options: { ...config.options, requestTimeout: 600_000 } });
  await promisify(connection.connect).call(connection);
  return new Promise((resolve, reject) => {
    let answer;
    const request = new Request(text, (error) => (error ? reject(error) : resolve(answer)));
    request.on('row', ([{ value }]) => {
      answer = value;
    });
    connection.on('error', reject).execSql(request);
  }).finally(() => connection.close());
}

export const describe = async (url) =>
  `SQL Server ${await run(url, "SELECT CAST(SERVERPROPERTY('ProductVersion') AS nvarchar(128))")}`;

/** Removes the last measurement's data and writes out its dirty pages. */
export const reset = (url) =>
  run(url, `DROP TABLE IF EXISTS ${tables}; DROP SCHEMA IF EXISTS ${namespace}; CHECKPOINT;`);

export const settle = (url) => run(url, tables.map((table) => `UPDATE STATISTICS ${table};`).join(' '));
