/** The moves of a job's life, as pure functions. Workers, rescuers and operators all go through them. */

import type { FinishedState, JobMove, Notes, StoredJob } from '../storage/rows.js';
import { CLOCK_TOLERANCE } from '../support/clock.js';
import { timeOf } from '../support/ids.js';
import { deadLetterEffects, type Effects, effectsOfEnding, effectsOfStopping, holdingLine } from './effects.js';
import { detailsOf, summarise } from './failure.js';
import { isSideLane, laneFor } from './lanes.js';
import { type JobMeta, metaOf, metaText } from './meta.js';
import { errorNote, type StoredError } from './notes.js';

/** A move of a job, with all that must be stored along with it and the event that reports it. */
export interface Transition extends JobMove {
  readonly effects?: Effects | undefined;
  readonly event?: 'succeeded' | 'retrying' | 'failed' | 'expired' | 'cancelled' | 'rescued' | 'updated' | undefined;
  /** What the handler returned or threw, for the event. */
  readonly outcome?: unknown;
  /** How long the attempt ran, for the event. */
  readonly duration?: number | undefined;
}

/** Ends a job. */
const end = (job: StoredJob, meta: JobMeta, state: FinishedState, now: number) =>
  ({ job, state, lane: '', finishedAt: Math.floor(now), effects: effectsOfEnding(job, meta) }) as const;

/** Ends a job in failure. If it has an `onDeadLetter`, `callOn` is the node that calls it, or empty for any. */
export function fail(
  job: StoredJob,
  meta: JobMeta,
  state: 'failed' | 'deadLetter',
  callOn: string | undefined,
  now: number,
): Transition {
  const ended = end(job, meta, state, now);
  const effects = callOn === undefined ? ended.effects : { ...ended.effects, ...deadLetterEffects(job, callOn) };
  return { ...ended, effects: meta.holdsLine ? holdingLine(effects, job) : effects, event: 'failed' };
}

/** Cancels a job that has not ended. */
export const cancel = (job: StoredJob, meta: JobMeta, reason: string, now: number): Transition => ({
  ...end(job, meta, 'cancelled', now),
  effects: effectsOfStopping(job, meta),
  meta: metaText({ ...meta, reason }),
  event: 'cancelled',
});

/** Deletes a job, which for an unfinished one is also its end. */
export const remove = (job: StoredJob): Transition => ({
  job,
  remove: true,
  effects: effectsOfStopping(job, metaOf(job)),
});

/** Undoes a claim. The job keeps its `runAt`, and so its position in the lane. */
export const giveBack = (job: StoredJob, lane = job.lane): Transition => ({
  job,
  state: 'enqueued',
  lane,
  attempts: job.attempts - 1,
  startedAt: 0,
  node: '',
});

/** Ends a claimed job whose deadline passed before it could start. */
export const expire = (job: StoredJob, meta: JobMeta, now: number): Transition => ({
  ...giveBack(job),
  ...end(job, meta, 'expired', now),
  event: 'expired',
});

/** The state of a job that is free to run from `runAt`. */
const stateAt = (runAt: number, now: number) => (runAt > now ? 'scheduled' : 'enqueued');

/** Has a claimed job run again at `runAt`, without using an attempt. */
export const postpone = (job: StoredJob, meta: JobMeta, runAt: number, now: number, notes?: Notes): Transition => ({
  ...giveBack(job),
  state: stateAt(runAt, now),
  runAt,
  meta: metaText(meta),
  notes,
});

/** What a handler waits for while its job is suspended. */
export interface Suspension {
  readonly id: string;
  /** When the job runs again, unless it is woken sooner. */
  readonly until: number;
  /** The entries of the waits that this run began. */
  readonly notes: Notes;
  /** The records through which others find the job, and the follow-up that wakes it if its news has already come. */
  readonly effects?: Effects | undefined;
}

/** Parks a claimed job, so that it holds no worker and uses no attempt. */
export function suspend(job: StoredJob, meta: JobMeta, wait: Suspension, now: number, notes?: Notes): Transition {
  const { id: suspension, until, effects } = wait;
  const used = { hurried: undefined, rechecked: undefined };
  const waiting = { ...meta, ...used, resumes: true, asleep: true, suspension, wakesAt: until } as const;
  return { ...postpone(job, waiting, until, now, { ...notes, ...wait.notes }), effects };
}

export const isSuspended = (job: StoredJob): boolean => job.state === 'scheduled' && metaOf(job).asleep === true;

/** Has a suspended job run now, before its time. */
export const resume = (job: StoredJob, now: number, changes?: JobMeta): Transition => ({
  job,
  state: 'enqueued',
  runAt: Math.floor(now),
  meta: metaText({ ...metaOf(job), wakesAt: undefined, ...changes }),
});

/** Makes a delayed job due now, or ends the sleeps of a suspended one. An ordered job still waits for its turn. */
export const wake = (job: StoredJob, now: number): Transition =>
  isSuspended(job)
    ? resume(job, now, { hurried: true })
    : { job, state: job.state === 'held' ? 'held' : 'enqueued', runAt: Math.floor(now) };

/** The state of an unstarted job: it waits for its parents, then for its turn, then for its time. */
export const waitingState = (meta: JobMeta, runAt: number, now: number) =>
  meta.waiting ? 'awaiting' : meta.held ? 'held' : stateAt(runAt, now);

/**
 * When a job is due. If it was last written in the future, the store's clock has stepped back since, and the wait that
 * it had left then begins now. A `runAt` that its producer gave stays as it is.
 */
export function dueTimeOf(job: StoredJob, meta: JobMeta, now: number): number {
  const writtenAt = job.revision ? timeOf(job.revision) : (meta.datedAt ?? timeOf(job.id));
  const misdated = writtenAt > now + CLOCK_TOLERANCE && meta.givenRunAt !== job.runAt;
  return misdated ? Math.floor(now) + Math.max(0, job.runAt - writtenAt) : job.runAt;
}

/**
 * Makes a job that is not running store a follow-up when it ends. It also corrects the due time, because `dueTimeOf`
 * cannot tell from the new revision that the clock has stepped back.
 */
export function markFollowed(job: StoredJob, now: number): Transition {
  const meta = metaOf(job);
  return { job, state: job.state, runAt: dueTimeOf(job, meta, now), meta: metaText({ ...meta, followed: true }) };
}

/** Moves a waiting job on, now that `meta` shows less to wait for. Its deadline starts when no parent is left. */
export function advance(job: StoredJob, meta: JobMeta, now: number): Transition {
  const dueAt = dueTimeOf(job, meta, now);
  const runAt = meta.waiting ? dueAt : Math.max(dueAt, Math.floor(now));
  const deadline = meta.deadline ?? (meta.waiting || !meta.deadlineAfter ? undefined : runAt + meta.deadlineAfter);
  return { job, state: waitingState(meta, runAt, now), runAt, meta: metaText({ ...meta, deadline }) };
}

/** Makes a waiting job what `wanted` is. Unchanged fields are left out, since a store then does less work. */
export function changeTo(job: StoredJob, wanted: StoredJob): Transition {
  const { state, lane, attempts, runAt, meta, queue, partition, tags, input } = wanted;
  const sameTags = tags.length === job.tags.length && tags.every((tag, index) => tag === job.tags[index]);
  return {
    job,
    state,
    lane,
    attempts,
    runAt,
    meta,
    queue: queue === job.queue ? undefined : queue,
    partition: partition === job.partition ? undefined : partition,
    tags: sameTags ? undefined : tags,
    input: input === job.input ? undefined : input,
  };
}

/** Sends a job whose attempt has failed back for another at `runAt`. */
export const retry = (job: StoredJob, meta: JobMeta, runAt: number, now: number) =>
  ({ job, state: stateAt(runAt, now), lane: laneFor(job, meta, isSideLane(job.lane)), runAt }) as const;

/** The fields that add an attempt's error to a job, beside other notes. */
export function recordError(job: StoredJob, meta: JobMeta, error: Error, now: number, notes?: Notes) {
  const number = (meta.errors ?? 0) + 1;
  const stored: StoredError = {
    ...detailsOf(error),
    number,
    attempt: job.attempts,
    at: Math.floor(now),
    node: job.node,
  };
  return {
    error: summarise(stored),
    meta: metaText({ ...meta, errors: number }),
    notes: { ...notes, [errorNote(number)]: JSON.stringify(stored) },
    outcome: error,
  };
}
