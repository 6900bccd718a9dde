import type { Claim, JobRow, Lane, Promotion, StoredJob, Take } from '@nexjob/core/storage';
import { COLUMNS, jobOf, lanePlace, pastLane, SEPARATOR, timePlace } from './rows.js';
import { LIMIT, type Sql } from './sql.js';

type ReadyRow = JobRow<[rowid: number, take?: number]>;

const READY = "FROM nexjob_jobs WHERE queue = ? AND state = 'enqueued'";
const SCHEDULED = "FROM nexjob_jobs WHERE queue = ? AND state = 'scheduled'";

const FIRST_READY = `SELECT ${COLUMNS}, rowid ${READY} AND place = ? ORDER BY id ${LIMIT}`;
/** Takes a JSON list of a number, a queue and a place, and gives the first job of each, with that number. */
const FIRST_OF_EACH = `SELECT ${COLUMNS}, nexjob_jobs.rowid, take ->> 0
  FROM (SELECT value AS take FROM json_each(?)) CROSS JOIN nexjob_jobs ON nexjob_jobs.rowid = (
    SELECT rowid FROM nexjob_jobs WHERE queue = take ->> 1 AND state = 'enqueued' AND place = take ->> 2 ORDER BY id LIMIT 1
  )`;
const CLAIM = `UPDATE nexjob_jobs
  SET state = 'processing', place = '', node = ?, revision = ?, started_at = ?, attempts = attempts + 1 WHERE rowid = ?`;

const PROMOTE = `UPDATE nexjob_jobs SET state = 'enqueued', place = lane || ? || part
  WHERE rowid IN (SELECT rowid ${SCHEDULED} AND place <= ? ORDER BY place, id ${LIMIT})
  RETURNING lane`;

/** Hops from each place that has a ready job to the next, and so skips the jobs between them. */
const PLACES = `WITH RECURSIVE hops (reached) AS (
    SELECT @after
    UNION ALL
    SELECT (SELECT min(place) ${READY} AND place > reached AND place < ?) FROM hops WHERE reached IS NOT NULL
    LIMIT 1 + ?
  )
  SELECT reached FROM hops WHERE reached > @after`;

/** The first lane that has a ready job, from this place on. */
const nextLane = (sql: Sql, queue: string, from: string) =>
  sql
    .first<[string]>(`SELECT place ${READY} AND place >= ? ORDER BY place LIMIT 1`, queue, from)?.[0]
    .split(SEPARATOR)[0];

/** The rows that each take gets. With many partitions most want one job, and a call for each costs more than its read. */
function readyFor(sql: Sql, takes: readonly Take[]): ReadyRow[][] {
  const placeOf = ({ lane, partition }: Take) => lanePlace(lane, partition);
  const found = takes.map((take) =>
    take.limit === 1 ? [] : sql.all<ReadyRow>(FIRST_READY, take.queue, placeOf(take), take.limit),
  );
  const singles = takes.flatMap((take, index) => (take.limit === 1 ? [[index, take.queue, placeOf(take)]] : []));
  for (const row of sql.all<ReadyRow>(FIRST_OF_EACH, JSON.stringify(singles))) found[row[18]!]!.push(row);
  return found;
}

/** One `UPDATE` with `RETURNING` would set up temporary tables for each take, and a claim can have a thousand. */
export const claim = (sql: Sql, { node, revision, startedAt, takes }: Claim): StoredJob[][] =>
  readyFor(sql, takes).map((rows) =>
    rows.map((row) => {
      sql.run(CLAIM, node, revision, startedAt, row[17]);
      const job = jobOf(row);
      return { ...job, state: 'processing', node, revision, startedAt, attempts: job.attempts + 1 };
    }),
  );

export function nextRunAt(sql: Sql, queues: readonly string[]): number | undefined {
  const times = queues.flatMap(
    (queue) => sql.first<[number]>(`SELECT run_at ${SCHEDULED} ORDER BY place LIMIT 1`, queue) ?? [],
  );
  return times.length > 0 ? Math.min(...times) : undefined;
}

export function promote(sql: Sql, queues: readonly string[], now: number, limit: number): Promotion {
  let left = limit;
  const lanes = queues.flatMap((queue) => {
    const moved = sql.all<[string]>(PROMOTE, SEPARATOR, queue, timePlace(now), left).flat();
    left -= moved.length;
    return [...new Set(moved)].map((lane) => ({ queue, lane }));
  });
  return { lanes, nextRunAt: nextRunAt(sql, queues) };
}

export function lanes(sql: Sql, queues: readonly string[], sizes: boolean): Lane[] {
  const found: Lane[] = [];
  for (const queue of queues) {
    for (let lane = nextLane(sql, queue, ''); lane !== undefined; lane = nextLane(sql, queue, pastLane(lane))) {
      const counted =
        sizes &&
        sql.first<[number]>(
          `SELECT count(*) ${READY} AND place >= ? AND place < ?`,
          queue,
          lanePlace(lane),
          pastLane(lane),
        );
      found.push(counted ? { queue, lane, size: counted[0] } : { queue, lane });
    }
  }
  return found;
}

export const partitions = (sql: Sql, queue: string, lane: string, after: string, limit: number): string[] =>
  sql
    .all<[string]>(PLACES, { after: lanePlace(lane, after) }, queue, pastLane(lane), limit)
    .map(([place]) => place.split(SEPARATOR)[1]!);
