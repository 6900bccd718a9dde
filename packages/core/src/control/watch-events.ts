/** What `watch` yields, and how each event is made from what is stored. */

import { itemsOf, type OutputChunk } from '../engine/output-log.js';
import { type ErrorDetails, messageOf, summaryOrStandIn } from '../jobs/failure.js';
import type { JobStatus, Progress } from '../jobs/types.js';
import type { ValueRules } from '../jobs/value-types.js';
import { readValue } from '../jobs/values.js';
import { summaryOf } from '../jobs/view.js';
import { isFinished, type StoredJob } from '../storage/rows.js';

interface Resumable {
  /** Give this as `after` to go on from here. */
  readonly cursor: string;
}

/** Where the job is now. The last event of a watch is one of these, with `ended` true. */
export interface StatusEvent<TResult = unknown> extends Resumable {
  readonly type: 'status';
  readonly status: JobStatus;
  /** Executions so far, the current one included. */
  readonly attempt: number;
  readonly ended: boolean;
  /** Once it has succeeded. */
  readonly result?: TResult | undefined;
  /** The last error, in short, unless the job has succeeded. */
  readonly error?: ErrorDetails | undefined;
}

/** The latest that the job has given to `ctx.reportProgress`. */
export interface ProgressEvent extends Resumable, Progress {
  readonly type: 'progress';
}

/** One call of `ctx.emit`. */
export interface OutputEvent extends Resumable {
  readonly type: 'output';
  readonly data: unknown;
  /** The attempt that emitted it, from 1. */
  readonly attempt: number;
  /** When it was stored. */
  readonly at: Date;
  /** Why it cannot be read, in which case `data` is left out. */
  readonly unreadable?: string | undefined;
}

/** What `watch` yields. */
export type WatchEvent<TResult = unknown> = StatusEvent<TResult> | ProgressEvent | OutputEvent;

/** `position` is how many items of output come before the event. */
export function statusEventOf(job: StoredJob, position: number, rules: ValueRules): StatusEvent {
  const { status, result } = summaryOf(job, rules);
  const error = status === 'succeeded' ? undefined : summaryOrStandIn(job.error);
  return {
    type: 'status',
    cursor: String(position),
    status,
    attempt: job.attempts,
    ended: isFinished(job.state),
    ...(result !== undefined && { result }),
    ...(error && { error }),
  };
}

/** The events for a chunk's items. */
export function outputEventsOf(chunk: OutputChunk, rules: ValueRules): OutputEvent[] {
  const { from, to, attempt, at } = chunk;
  const eventOf = (index: number, content: Pick<OutputEvent, 'data' | 'unreadable'>): OutputEvent => ({
    type: 'output',
    cursor: String(from + index + 1),
    ...content,
    attempt,
    at: new Date(at),
  });
  try {
    return itemsOf(chunk).map(([text], index) => eventOf(index, { data: readValue(text, rules) }));
  } catch (error) {
    const unreadable = `This output cannot be read: ${messageOf(error)}.`;
    return Array.from({ length: to - from }, (_, index) => eventOf(index, { data: undefined, unreadable }));
  }
}
