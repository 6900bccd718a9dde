/** Each claimed job leaves a dead index entry at the head of its lane, and every later claim steps over them all. */

import type { StoreContext } from '@nexjob/core/storage';
import type { Database } from './database.js';
import { readList } from './wire.js';

/** Takes the size of each claim, and runs `task` after every `jobs` of them. The task resolves to how long to rest. */
function afterClaiming(jobs: number, { clock, logger }: StoreContext, task: () => Promise<number>) {
  let claimed = 0;
  let notBefore = 0;
  return async (size: number): Promise<void> => {
    claimed += size;
    if (claimed < jobs || clock.elapsed() < notBefore) return;
    claimed = 0;
    notBefore = Number.POSITIVE_INFINITY;
    const rest = await task().catch((err) => logger.debug({ err }, 'Could not attend to dead rows'));
    notBefore = clock.elapsed() + (rest ?? 0);
  };
}

/**
 * Autovacuum looks only once a minute, by when a fast drain has left millions of dead rows, so the node that makes them
 * clears them. For a role that does not own the tables, the server skips this, which leaves autovacuum.
 */
export const vacuumLanes = (database: Database, schema: string, context: StoreContext) =>
  afterClaiming(100_000, context, async () => {
    const started = context.clock.elapsed();
    await database.run({ text: `VACUUM (SKIP_LOCKED) ${schema}.ready, ${schema}.scheduled`, values: [] }, 600_000);
    // A vacuum reads the whole index, so under a huge backlog it must not run all the time.
    return 10 * (context.clock.elapsed() - started);
  });

/**
 * The next transaction id, and whatever has needed old rows since before the given one. It goes by ids, because a role
 * may not see when another's transaction began. A vacuum has a snapshot too, but holds nothing back. A writer in any
 * database makes every other snapshot as old as itself, so it is named first.
 */
const OLD_SNAPSHOT = `SELECT concat_ws(chr(31), xid(pg_snapshot_xmax(pg_current_snapshot())), (
  SELECT holder FROM (
    SELECT 'process ' || pid, backend_xid, true FROM pg_stat_activity
    UNION ALL SELECT 'prepared transaction ' || gid, transaction, true FROM pg_prepared_xacts
    UNION ALL SELECT 'replication slot ' || slot_name, xmin, false FROM pg_replication_slots
    UNION ALL SELECT 'process ' || pid, backend_xmin, false FROM pg_stat_activity
    WHERE coalesce(datname = current_database(), true) AND pid NOT IN (SELECT pid FROM pg_stat_progress_vacuum)
  ) holders (holder, since, writes)
  WHERE age(since) > age(nullif($1, '')::xid) ORDER BY age(since) DESC, writes DESC LIMIT 1
)) AS value`;

/** Warns of a transaction that has lasted from one check to the next, since no vacuum can clear the rows that it may see. */
export function warnOfOldSnapshots(database: Database, context: StoreContext) {
  let lastId = '';
  let lastHolder: string | undefined;
  return afterClaiming(10_000, context, async () => {
    const [line] = await database.run({ text: OLD_SNAPSHOT, values: [lastId] });
    const [nextId, holder] = readList(line!);
    if (holder !== undefined && holder !== lastHolder) {
      context.logger.warn(
        `PostgreSQL's ${holder} has held an old snapshot for over a minute. Until it ends, vacuum cannot clear dead rows, and claims get slower`,
      );
    }
    [lastId, lastHolder] = [nextId!, holder];
    return 60_000;
  });
}
