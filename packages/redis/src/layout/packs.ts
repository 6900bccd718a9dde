/**
 * Giving each job its own row and entry is most of what an insert costs Redis. So a batch's jobs for one lane and
 * partition are stored as a pack: their rows as one value, with one entry, that of the first job. A claim takes a pack,
 * or the front of one, and leaves the rows in it. Anything else that needs one of those rows unpacks them all first,
 * after which the jobs are like any others (`scripts/shared/packs.ts`).
 *
 * A pack's jobs have one due time. Their ids rise, and all come from one millisecond, which bounds the search for the pack that holds an id.
 */

import { type StoredJob, sortKey } from '@nexjob/core/storage';
import { FIELD, ITEM, listsOf } from './text.js';

/** Fewer jobs than this are cheaper to store one by one. */
export const SMALLEST_PACK = 8;
/** Small enough that reading one job unpacks little else. */
const LARGEST_PACK = 64;

/** How many characters of an id are its millisecond. */
export const MILLISECOND_LENGTH = 13;

/** Of jobs for one lane and partition, those from `start` on that can share a pack. There is at least one. */
export function packable(jobs: readonly StoredJob[], start: number): readonly StoredJob[] {
  const first = jobs[start]!;
  if (first.state !== 'enqueued') return [first];
  const pastMillisecond = `${first.id.slice(0, MILLISECOND_LENGTH)}~`;
  const fits = (job: StoredJob, previous: StoredJob) =>
    job.state === 'enqueued' && job.runAt === first.runAt && job.id > previous.id && job.id < pastMillisecond;
  const limit = Math.min(jobs.length, start + LARGEST_PACK);
  let end = start + 1;
  while (end < limit && fits(jobs[end]!, jobs[end - 1]!)) end++;
  return jobs.slice(start, end);
}

/** A pack's label is two lists: what it is, then its ids. Each of its rows ends with `ITEM`. */
export function packOf(jobs: readonly StoredJob[], rowOf: (job: StoredJob) => string) {
  const { queue, lane, id: first } = jobs[0]!;
  const last = jobs.at(-1)!.id;
  const about = [queue, lane, sortKey('enqueued', jobs[0]!, FIELD), first, last, String(jobs.length)];
  const label = listsOf(about) + listsOf(jobs.map(({ id }) => id));
  return { label, rowsKey: `pack:${last}${first}`, rows: jobs.map(rowOf).join(ITEM) + ITEM };
}
