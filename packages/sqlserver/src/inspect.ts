import { ConfigurationError, type Logger } from '@nexjob/core/storage';
import type { Database } from './connection/database.js';
import type { Setup } from './connection/session.js';
import { identifier, tablesIn } from './sql/statement.js';

/** The first compatibility level that has `OPENJSON`. */
const OLDEST_LEVEL = 130;

/** By name, since Azure SQL Database numbers its databases in two ways. */
const DESCRIBE = `SELECT name, compatibility_level, is_read_committed_snapshot_on, snapshot_isolation_state, delayed_durability
  FROM sys.databases WHERE name = DB_NAME();`;

type Description = [name: string, level: number, committedSnapshot: boolean, snapshot: number, delayed: number];

/** Refuses a database that is too old, and finds how to read it without waiting for writers. */
export async function inspect(database: Database, schema: string, logger: Logger): Promise<Setup> {
  const [description] = await database.run<Description>({ text: DESCRIBE });
  const [name, level, committedSnapshot, snapshot, delayed] = description!;
  const subject = `SQL Server database ${JSON.stringify(name)}`;
  const remedy = (change: string) => `Run: ALTER DATABASE ${identifier(name)} SET ${change}`;

  if (level < OLDEST_LEVEL) {
    const problem = `has compatibility level ${level}, and NexJob needs ${OLDEST_LEVEL} or more`;
    throw new ConfigurationError(`${subject} ${problem}. ${remedy(`COMPATIBILITY_LEVEL = ${OLDEST_LEVEL}`)}`);
  }
  const hasSnapshots = committedSnapshot || snapshot === 1;
  if (!hasSnapshots) {
    logger.warn(
      `${subject} allows no snapshots, so reading a job or key waits for an open transaction that has written it. ${remedy('ALLOW_SNAPSHOT_ISOLATION ON')}`,
    );
  }
  if (delayed === 2) logger.warn(`${subject} forces delayed durability, so a crash of the server can lose stored jobs`);
  return {
    tables: tablesIn(schema),
    database: name,
    hasSnapshots,
    readLevel: snapshot === 1 && !committedSnapshot ? 'SNAPSHOT' : 'READ COMMITTED',
  };
}
