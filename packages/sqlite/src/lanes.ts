import {
  type Claim,
  type JobRow,
  type Lane,
  type Promotion,
  type StoredJob,
  type Take,
  timeKey,
} from '@nexjob/core/storage';
import { COLUMNS, jobOf, rangeOf, SEPARATOR } from './rows.js';
import { LIMIT, type Sql } from './sql.js';

type ReadyRow = JobRow<[rowid: number, take?: number]>;

const READY = "FROM nexjob_jobs WHERE queue = ? AND state = 'enqueued'";
const IN_RANGE = `${READY} AND sort_key >= ? AND sort_key < ?`;
const SCHEDULED = "FROM nexjob_jobs WHERE queue = ? AND state = 'scheduled'";

/** The sort key of an `enqueued` job ends with a separator and its due time. */
const TIME_LENGTH = timeKey(0).length;

const FIRST_READY = `SELECT ${COLUMNS}, rowid ${IN_RANGE} ORDER BY sort_key, id ${LIMIT}`;
/** Takes a JSON list of a number, a queue and a range, and gives the first job of each, with that number. */
const FIRST_OF_EACH = `SELECT ${COLUMNS}, nexjob_jobs.rowid, take ->> 0
  FROM (SELECT value AS take FROM json_each(?)) CROSS JOIN nexjob_jobs ON nexjob_jobs.rowid = (
    SELECT rowid FROM nexjob_jobs
    WHERE queue = take ->> 1 AND state = 'enqueued' AND sort_key >= take ->> 2 AND sort_key < take ->> 3
    ORDER BY sort_key, id LIMIT 1
  )`;
const CLAIM = `UPDATE nexjob_jobs
  SET state = 'processing', sort_key = '', node = ?, revision = ?, started_at = ?, attempts = attempts + 1 WHERE rowid = ?`;

/** The sort key of a `scheduled` job is its due time. */
const PROMOTE = `UPDATE nexjob_jobs SET state = 'enqueued', sort_key = lane || @separator || part || @separator || sort_key
  WHERE rowid IN (SELECT rowid ${SCHEDULED} AND sort_key <= ? ORDER BY sort_key, id ${LIMIT})
  RETURNING lane`;

/**
 * The sort key of the first job of each partition in a range. A colon sorts above the digits of any time, so each step
 * skips the rest of a partition's jobs. A key that is not of that form is merely stepped over.
 */
const FIRST_KEYS = `WITH RECURSIVE firsts (key) AS (
    SELECT min(sort_key) FROM nexjob_jobs
    WHERE queue = @queue AND state = 'enqueued' AND sort_key >= @from AND sort_key < @below
    UNION ALL
    SELECT (
      SELECT min(sort_key) FROM nexjob_jobs WHERE queue = @queue AND state = 'enqueued'
      AND sort_key > max(key, substr(key, 1, length(key) - ${TIME_LENGTH}) || ':') AND sort_key < @below
    ) FROM firsts WHERE key IS NOT NULL
    LIMIT @limit + 0
  )
  SELECT key FROM firsts WHERE key IS NOT NULL`;

/**
 * The rows that each take gets. With many partitions most want one job, and a call for each costs more than its read.
 */
function readyFor(sql: Sql, takes: readonly Take[]): ReadyRow[][] {
  const sourceOf = ({ queue, lane, partition }: Take) => [queue, ...rangeOf(lane, partition)];
  const found = takes.map((take) =>
    take.limit === 1 ? [] : sql.all<ReadyRow>(FIRST_READY, sourceOf(take), take.limit),
  );
  const singles = takes.flatMap((take, index) => (take.limit === 1 ? [[index, ...sourceOf(take)]] : []));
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

/** It reads the sort key, as `promote` does, so that a row whose `run_at` was edited cannot hold the others up. */
export function nextRunAt(sql: Sql, queues: readonly string[]): number | undefined {
  const first = `SELECT CAST(sort_key AS INTEGER) ${SCHEDULED} ORDER BY sort_key LIMIT 1`;
  const times = queues.flatMap((queue) => sql.first<[number]>(first, queue) ?? []);
  return times.length > 0 ? Math.min(...times) : undefined;
}

export function promote(sql: Sql, queues: readonly string[], now: number, limit: number): Promotion {
  let left = limit;
  const lanes = queues.flatMap((queue) => {
    const moved = sql.all<[string]>(PROMOTE, { separator: SEPARATOR }, queue, timeKey(now), left).flat();
    left -= moved.length;
    return [...new Set(moved)].map((lane) => ({ queue, lane }));
  });
  return { lanes, nextRunAt: nextRunAt(sql, queues) };
}

/** The first lane that has a ready job, from this sort key on. */
const nextLane = (sql: Sql, queue: string, from: string) =>
  sql
    .first<[string]>(`SELECT sort_key ${READY} AND sort_key >= ? ORDER BY sort_key LIMIT 1`, queue, from)?.[0]
    .split(SEPARATOR)[0];

/** Counts along the index, which has the due times too, so no row is read. */
function measure(sql: Sql, queue: string, lane: string): Lane {
  const text = `SELECT count(*), min(substr(sort_key, -${TIME_LENGTH})) ${IN_RANGE}`;
  const [size, oldest] = sql.first<[number, string]>(text, queue, rangeOf(lane))!;
  return { queue, lane, size, oldestRunAt: Number(oldest) };
}

export function lanes(sql: Sql, queues: readonly string[], sizes: boolean): Lane[] {
  const found: Lane[] = [];
  for (const queue of queues) {
    for (let lane = nextLane(sql, queue, ''); lane !== undefined; lane = nextLane(sql, queue, rangeOf(lane)[1])) {
      found.push(sizes ? measure(sql, queue, lane) : { queue, lane });
    }
  }
  return found;
}

export const partitions = (sql: Sql, queue: string, lane: string, after: string, limit: number): string[] =>
  sql
    .all<[string]>(FIRST_KEYS, { queue, from: rangeOf(lane, after)[1], below: rangeOf(lane)[1], limit })
    .map(([key]) => key.split(SEPARATOR)[1]!);
