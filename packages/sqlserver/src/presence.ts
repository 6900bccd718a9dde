/** A node is present while its listening connection holds an application lock, which ends with that connection. */

import type { Pulse } from '@nexjob/core/storage';
import type { Session } from './connection/session.js';
import { ID_TYPE } from './sql/rows.js';
import { literal, rowsIn, type Statement, type Tables, takeLock } from './sql/statement.js';

const lockOf = (node: string) => `N'nexjob:node:' + ${node}`;

/** This mode conflicts with `Shared` but not with itself, so a node can reconnect while its lost connection is still open. */
export const markPresent = (node: string): Statement => ({
  text: takeLock(lockOf('@node'), 'IntentExclusive', 'Session', 5000),
  values: { node },
});

/** Answers with the format and the oldest usable one. Format 1 had no table of breaking migrations. */
export const readFormat = ({ migrations, breakingMigrations }: Tables): string => `
DECLARE @format int, @usable int;
IF OBJECT_ID(${literal(migrations)}) IS NOT NULL SELECT @format = MAX(version) FROM ${migrations};
IF OBJECT_ID(${literal(breakingMigrations)}) IS NOT NULL SELECT @usable = MAX(version) FROM ${breakingMigrations};
SELECT COALESCE(@format, 0) AS stored, CASE WHEN @format IS NULL THEN 0 ELSE COALESCE(@usable, 1) END AS usable;`;

/** The server makes `tempdb`, database 2, anew at each start. */
const PULSE = `
SELECT i.node FROM ${rowsIn('@nodes', { node: ID_TYPE })} AS i
WHERE APPLOCK_TEST('public', ${lockOf('i.node')}, 'Shared', 'Session') = 0;
SELECT DATEDIFF_BIG(millisecond, CAST('1970-01-01' AS datetime2), SYSUTCDATETIME()) AS now,
  CAST(SERVERPROPERTY('ServerName') AS nvarchar(128)) AS server,
  (SELECT CONVERT(nvarchar(30), create_date, 126) FROM sys.databases WHERE database_id = 2) AS started;`;

export async function pulse({ tables, write }: Session, nodes: readonly string[]): Promise<Pulse> {
  // Not a `read`, since locks and the catalogue have no snapshots.
  const rows = await write<unknown[]>({
    text: PULSE + readFormat(tables),
    values: { nodes: nodes.map((node) => ({ node })) },
  });
  const [format, oldestUsable] = rows.pop() as [number, number];
  const [now, server, started] = rows.pop()!;
  // Where a restart cannot be seen, as on Azure SQL Database, it would pass for the death of every node.
  const connected = started ? rows.flat().map(String) : [];
  return { now: Number(now), server: `${server} ${started}`, connected, format: { format, oldestUsable } };
}
