/** The order in which a store keeps the jobs of one queue and state. One index in this order serves every call. */

import type { JobPosition } from './contract.js';
import { isFinished, type JobState } from './rows.js';

/** A time as text that sorts as the time does. Fifteen digits reach past the year 9999. */
export const timeKey = (ms: number): string => String(Math.floor(ms)).padStart(15, '0');

/**
 * What orders a job, before its id, as text that sorts by byte. `separator` is a control character. Stores keep this
 * text, so a change to it is a change of their format.
 */
export function sortKey(state: JobState, job: JobPosition, separator: string): string {
  if (state === 'enqueued') return job.lane + separator + job.partition + separator + timeKey(job.runAt);
  if (state === 'scheduled') return timeKey(job.runAt);
  return isFinished(state) ? timeKey(job.finishedAt) : '';
}
