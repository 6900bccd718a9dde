/**
 * Every job has one entry in the index of its state and queue. Entries all score zero and sort as text: core's sort
 * key, then the id. So one sorted set holds all of a queue's lanes and partitions, each as a range.
 */

import { isFinished, type JobPosition, type JobQuery, type JobState, sortKey } from '@nexjob/core/storage';
import { FIELD } from './text.js';

/** A job's entry, or the one that it would have at a position. */
export const entryOf = (job: JobPosition & { state: JobState }): string => sortKey(job.state, job, FIELD) + job.id;

/** The bounds of a lane's entries, or of one partition's. A space is the next character after `FIELD`. */
export function laneRange(lane: string, partition?: string): [from: string, to: string] {
  const prefix = partition === undefined ? lane : lane + FIELD + partition;
  return [`[${prefix}${FIELD}`, `(${prefix} `];
}

/** The bounds, in the order of travel, of the entries that a search has still to look at. */
export function searchRange({ state, lane, partition }: JobQuery, after?: JobPosition): [from: string, to: string] {
  const inLane = state === 'enqueued' && lane !== undefined;
  const [from, to] = inLane ? laneRange(lane, partition) : isFinished(state) ? ['+', '-'] : ['-', '+'];
  if (!after) return [from, to];
  const position = inLane ? { ...after, lane, partition: partition ?? after.partition } : after;
  return [`(${entryOf({ ...position, state })}`, to];
}
