/**
 * What a store keeps: jobs and small records. A store knows rows, order and revisions, and no policy.
 *
 * Core promises that no string it hands over holds a control character (U+0000 to U+001F) or a lone surrogate, so a
 * store may use those as separators. Every other character is data: case, quotes, braces and trailing spaces count.
 * Times are whole milliseconds since 1970 on the store's clock, at most the year 9999. Ids, revisions and node ids are
 * lower-case UUIDs; a job's id is version 7, so ids sort by age.
 */

/** States of a job that has not run to an end. `held` waits for its turn among ordered jobs. */
export const LIVE_STATES = ['awaiting', 'held', 'scheduled', 'enqueued', 'processing'] as const;

/** States of a job that has ended. Each has its own retention; `purged` is a minute's trace for late readers. */
export const FINISHED_STATES = ['succeeded', 'failed', 'deadLetter', 'expired', 'cancelled', 'purged'] as const;

/** A state in which a job has ended. */
export type FinishedState = (typeof FINISHED_STATES)[number];

/** Where a job is. Finer than the status that users see. */
export type JobState = (typeof LIVE_STATES)[number] | FinishedState;

/** Whether a job in this state has ended. */
export const isFinished = (state: JobState): state is FinishedState =>
  (FINISHED_STATES as readonly JobState[]).includes(state);

/**
 * Claims and searches handle thousands of rows at once, so they leave out any input or result over this size.
 * A store may measure it in characters or in bytes.
 */
export const INLINE_SIZE = 16_384;

/** Named texts (names of up to 80 ASCII characters) kept beside a job and deleted with it: logs, steps, errors. */
export type Notes = Readonly<Record<string, string>>;

/** A job as stored. */
export interface StoredJob {
  readonly id: string;
  /** Up to 128 characters. */
  readonly queue: string;
  /** Up to 200 characters. */
  readonly name: string;
  /** Up to 255 characters; empty for none. */
  readonly partition: string;
  /** Up to 32, of 1 to 128 characters. */
  readonly tags: readonly string[];
  readonly state: JobState;
  /** Which of its queue's lanes the job stands in while `enqueued`; up to 220 characters. Empty once finished. */
  readonly lane: string;
  /** Empty at first, then the revision of the last claim or move. With `state`, it guards every move. */
  readonly revision: string;
  readonly attempts: number;
  /** When the job is, or last was, due. With the id, it gives the job's position in its lane. */
  readonly runAt: number;
  /** When its last run began, or 0. */
  readonly startedAt: number;
  /** When it ended, or 0. */
  readonly finishedAt: number;
  /** The node that holds or last held it; empty for none. */
  readonly node: string;
  /** Opaque. `undefined` where a read left it out. */
  readonly input: string | undefined;
  /** Opaque; empty for none. `undefined` where a read left it out. */
  readonly result: string | undefined;
  /** A short, searchable summary of the last error; empty for none. */
  readonly error: string;
  /** Opaque and small; empty for a plain job. */
  readonly meta: string;
  /** Present on a read that asked for them, and on a new job that starts with some. */
  readonly notes?: Notes | undefined;
}

/** The fields that a move may set. */
export type JobChanges = {
  readonly [Field in Exclude<keyof StoredJob, FixedField>]?: StoredJob[Field] | undefined;
};

type FixedField = 'id' | 'name' | 'revision';

/**
 * A compare-and-set on one job. It applies only while the job's state and revision are those of `job`.
 *
 * Fields that are absent or `undefined` stay as they are, and `notes` are merged by name. A move with a `state` (never
 * `processing`) gives the job the call's revision. A move without one sets nothing but `notes`, and keeps the revision.
 * `queue`, `partition` and `tags` are set only in a commit, and only on a job that is waiting both before and after.
 */
export interface JobMove extends JobChanges {
  /** The job as last read or claimed. It is current if the guard holds, apart from what that read left out. */
  readonly job: StoredJob;
  /** Deletes the job and its notes instead. Only in a commit. */
  readonly remove?: true;
}

/** Whether a move sets the job's queue, partition or tags, which few do. */
export const relabels = (move: JobMove): boolean => (move.queue ?? move.partition ?? move.tags) !== undefined;

/** The job after a move that has a state, without its notes. A body that `move.job` left out stays `undefined`. */
export function applyMove(move: JobMove, revision: string): StoredJob {
  const { job } = move;
  return {
    id: job.id,
    queue: move.queue ?? job.queue,
    name: job.name,
    partition: move.partition ?? job.partition,
    tags: move.tags ?? job.tags,
    state: move.state ?? job.state,
    lane: move.lane ?? job.lane,
    revision,
    attempts: move.attempts ?? job.attempts,
    runAt: move.runAt ?? job.runAt,
    startedAt: move.startedAt ?? job.startedAt,
    finishedAt: move.finishedAt ?? job.finishedAt,
    node: move.node ?? job.node,
    input: move.input ?? job.input,
    result: move.result ?? job.result,
    error: move.error ?? job.error,
    meta: move.meta ?? job.meta,
  };
}

/** A small versioned value: a node, a schedule, a permit, an idempotency key. */
export interface StoredRecord {
  /** Up to 200 of the characters `0-9 A-Z a-z : _ -`, unique within the record's kind. Keys sort by byte. */
  readonly key: string;
  /** Opaque. Usually tiny, but it can be as large as a job's input. */
  readonly value: string;
  /** The revision of the commit that last wrote it. */
  readonly revision: string;
  /** When core wants to look at it again, or 0 for never. The store deletes nothing by itself. */
  readonly dueAt: number;
}

/** A compare-and-set on one record. */
export interface RecordChange {
  /** Up to 16 lower-case letters. */
  readonly kind: string;
  readonly key: string;
  /** The revision that the record must have, or `null` if it must not exist. */
  readonly expected: string | null;
  /** The new value, or `null` to delete the record, in which case `expected` is a revision. */
  readonly value: string | null;
  /** 0 if absent. */
  readonly dueAt?: number | undefined;
  /** Records of its kind are never read by prefix, so a store need not keep their keys in order. */
  readonly unlisted?: boolean | undefined;
}
