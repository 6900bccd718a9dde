import type { StoredJob } from '../storage/rows.js';
import type { CarriedContext } from './carried-context.js';
import type { Burst } from './debounce.js';
import type { Priority, TraceContext, TriggerMessage } from './types.js';

/** What core keeps in a job's opaque `meta`. Every field has a default, so a plain job stores nothing. */
export interface JobMeta {
  readonly priority?: Priority | undefined;
  readonly version?: number | undefined;
  /** Only if given at enqueue: otherwise the owner's current setting decides. */
  readonly maxAttempts?: number | undefined;
  /** The `runAt` option, which no step of the store's clock may move. */
  readonly givenRunAt?: number | undefined;
  /** When the first due time was worked out, if the id bears another time, as after a step of the store's clock. */
  readonly datedAt?: number | undefined;
  readonly deadlineAfter?: number | undefined;
  /** Fixed once the job's parents have ended. */
  readonly deadline?: number | undefined;
  readonly idempotencyKey?: string | undefined;
  /** The queue that it was enqueued in, if it has keys and has been moved. They count there too. */
  readonly firstQueue?: string | undefined;
  readonly debounce?: Burst | undefined;
  readonly trace?: TraceContext | undefined;
  readonly context?: CarriedContext | undefined;
  readonly message?: TriggerMessage | undefined;
  /** Why the rejected message that it keeps is no input for its job, even on an operator's retry. */
  readonly unfit?: string | undefined;
  /** It came from another system, through `importJobs`. */
  readonly imported?: true | undefined;
  readonly recurringId?: string | undefined;

  /** The largest batch that it may be tried again in, which is a power of two. */
  readonly batchLimit?: number | undefined;
  /** How many errors are in its notes. */
  readonly errors?: number | undefined;
  /** How many times its node died under it. */
  readonly rescues?: number | undefined;
  /** Its notes may hold logs, a checkpoint or steps that the next run needs. */
  readonly resumes?: true | undefined;
  /** The next run continues from a wait. */
  readonly asleep?: true | undefined;
  /** The id of the suspension that ended its last run. Its notes have not changed since. */
  readonly suspension?: string | undefined;
  /** The time for which it was last suspended, unless something woke it sooner. */
  readonly wakesAt?: number | undefined;
  /** An operator has ended its sleeps. */
  readonly hurried?: true | undefined;
  /** It was woken only to see that it is really waiting. */
  readonly rechecked?: true | undefined;
  /** How many milliseconds its runs give the handler's work outside steps, before they suspend it. */
  readonly lingers?: number | undefined;
  /** How many times an operator has retried it. */
  readonly retries?: number | undefined;
  /** It may have invoked jobs, which its end must cancel. */
  readonly invokes?: true | undefined;
  /** The job whose handler enqueued or invoked it. */
  readonly createdBy?: string | undefined;
  /** The id of the call that invoked it. */
  readonly invocation?: string | undefined;

  /** The first few parents. A longer list is in its notes. */
  readonly parents?: readonly string[] | undefined;
  readonly parentCount?: number | undefined;
  /** How many parents it still waits for. */
  readonly waiting?: number | undefined;
  readonly runsIfParentFails?: true | undefined;
  /** Other jobs may be waiting for it. */
  readonly followed?: true | undefined;
  /** The first few of its children in a graph, for display. */
  readonly children?: readonly string[] | undefined;
  readonly ordered?: true | undefined;
  /** It is ordered, and its final failure stops its line. */
  readonly holdsLine?: true | undefined;
  /** It is ordered, and its turn has not come. */
  readonly held?: true | undefined;

  /** Why it has no result although it succeeded. */
  readonly resultLost?: string | undefined;
  /** Why it was cancelled. */
  readonly reason?: string | undefined;
  /** How a `purged` job had ended, if not in success. */
  readonly ended?: 'failed' | 'expired' | 'cancelled' | undefined;

  /** The stored text, if it is not meta at all. Such a job fails when it is claimed, and harms no other. */
  readonly unreadable?: string | undefined;
}

/** What must be assumed of a job whose node stored no outcome for its run: it may have stored steps and invoked jobs. */
export const CUT_OFF = { resumes: true, invokes: true, suspension: undefined } as const;

const PLAIN: JobMeta = Object.freeze({});

/** Reads a job's meta. It never throws, since most callers handle a whole batch of jobs. */
export function metaOf({ meta: text }: Pick<StoredJob, 'meta'>): JobMeta {
  if (text === '') return PLAIN;
  try {
    return text[0] === '{' ? JSON.parse(text) : { unreadable: text };
  } catch {
    return { unreadable: text };
  }
}

/** The stored form of a job's meta. */
export function metaText(meta: JobMeta): string {
  for (const field in meta) if (meta[field as keyof JobMeta] !== undefined) return JSON.stringify(meta);
  return '';
}
