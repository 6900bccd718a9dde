/**
 * A job's sort key, in the column `place`, joins its queue, its state, what orders it within that state, and its id.
 * One index of these keys serves claims, promotion, searches and purges, each as a single range.
 *
 * The server pads the shorter of two texts with spaces before comparing them. Here every name is followed by a control
 * character, which core's text never has, so names that differ in trailing spaces stay apart and padding decides nothing.
 */

import { type JobPosition, type JobState, sortKey, timeKey } from '@nexjob/core/storage';
import { LOCK_OR_SKIP, type Tables } from './statement.js';

export const SEPARATOR = '\x02';
const BELOW = '\x01';
const ABOVE = '\x03';

/** The same three, in T-SQL. */
export const SQL = { separator: 'NCHAR(2)', below: 'NCHAR(1)', above: 'NCHAR(3)' } as const;

/** The longest key has 667 characters, and the server allows 850. */
export const KEY_TYPE = 'nvarchar(680)';

/** The keys between two bounds, neither of which is included. */
export interface Range {
  readonly low: string;
  readonly high: string;
}

export const RANGE_TYPES = { low: KEY_TYPE, high: KEY_TYPE };

/** The keys that start with these parts. */
export function rangeOf(...parts: string[]): Range {
  const prefix = parts.join(SEPARATOR);
  return { low: prefix + BELOW, high: prefix + ABOVE };
}

/** The keys of scheduled or finished jobs whose time is at most `time`. */
export const rangeUpTo = (queue: string, state: JobState, time: number): Range => ({
  low: rangeOf(queue, state).low,
  high: rangeOf(queue, state, timeKey(Math.min(Math.max(time, 0), 1e15 - 1))).high,
});

export function keyOf(queue: string, state: JobState, job: JobPosition): string {
  const order = sortKey(state, job, SEPARATOR);
  return [queue, state, ...(order ? [order] : []), job.id].join(SEPARATOR);
}

const LANE_ORDER = ['j.lane', 'j.part', "RIGHT('000000000000000' + CAST(j.run_at AS varchar(20)), 15)"];

/** `keyOf` in T-SQL, for the job `j` as it is claimed or promoted. */
export const keyInSql = (state: 'processing' | 'enqueued'): string =>
  ['j.queue', `N'${state}'`, ...(state === 'enqueued' ? LANE_ORDER : []), 'j.id'].join(` + ${SQL.separator} + `);

/** The reverse of `keyOf`. A key has only one time, so both times of the position are that one. */
export function positionAt(key: string): JobPosition {
  const [id, time = 0, partition = '', lane = ''] = key.split(SEPARATOR).slice(2).reverse();
  return { id: id!, lane, partition, runAt: Number(time), finishedAt: Number(time) };
}

/**
 * Locks the first jobs of a range that meet a condition, as `picked`. It locks both a job's index entry and its row, and
 * skips the job if either is locked already. So it cannot deadlock with a write by id, which locks the row first. `TOP`
 * counts only jobs that are not skipped, since core takes a short answer to mean that there are no more.
 */
export const firstUnlocked = ({ jobs }: Tables, [limit, low, high]: string[], condition: (job: string) => string) => `(
      SELECT TOP (${limit}) k.id, k.revision FROM ${jobs} AS o ${LOCK_OR_SKIP}
      JOIN ${jobs} AS k ${LOCK_OR_SKIP} ON k.id = o.id
      WHERE o.place > ${low} AND o.place < ${high} AND ${condition('k')} ORDER BY o.place
    ) AS picked
    JOIN ${jobs} AS j ${LOCK_OR_SKIP} ON j.id = picked.id
    WHERE j.revision = picked.revision AND ${condition('j')}`;
