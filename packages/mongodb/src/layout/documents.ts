import { INLINE_SIZE, isFinished, type JobPosition, type JobState, type StoredJob } from '@nexjob/core/storage';

/** Core sends no control characters, so this one can join texts, and it sorts before all of theirs. */
export const SEPARATOR = '\u0001';

/** Where a job stands in the one index that serves every state. */
export interface Place {
  /** Its queue and state, and its lane while it is `enqueued`. */
  shelf: string;
  /** What orders the shelf: the partition, the due time or the finishing time. */
  rank: string | number;
}

/** A job. Fields that are empty or zero may be absent. */
export interface JobDocument extends Place {
  _id: string;
  queue: string;
  name: string;
  state: JobState;
  lane: string;
  revision: string;
  runAt: number;
  /** `null` for an input or result that is among the texts. */
  input: string | null;
  result?: string | null | undefined;
  partition?: string | undefined;
  tags?: readonly string[] | undefined;
  attempts?: number | undefined;
  startedAt?: number | undefined;
  finishedAt?: number | undefined;
  node?: string | undefined;
  error?: string | undefined;
  meta?: string | undefined;
  /** It has, or has had, texts. */
  texts?: true | undefined;
  /** New with each move that has no state. A write that changed nothing would not contend for the job. */
  touch?: string;
}

/** A record. Its id is its kind and key. */
export interface RecordDocument {
  _id: string;
  kind: string;
  /** `null` for a value that is among the texts. */
  value: string | null;
  revision: string;
  dueAt: number;
}

/** A piece of a note, or of a large input, result or value. */
export interface TextDocument {
  /** The id of the job or record. */
  owner: string;
  name: string;
  piece: number;
  bytes: Buffer;
}

/** A hint on its way to the change stream. */
export interface HintDocument {
  _id: string;
  message: string;
  /** Makes a repeated message a change. */
  nonce?: string;
}

/** The document among the hints in which claims announce what they are about to take. */
export const SPANS_ID = 'claims';

/** The index of jobs, as its definition, a hint and a sort order. */
export const BY_PLACE = { shelf: 1, rank: 1, _id: 1 } as const;

export const shelfOf = (queue: string, state: JobState, lane = ''): string =>
  `${queue}${SEPARATOR}${state}${SEPARATOR}${state === 'enqueued' ? lane : ''}`;

export function readShelf(shelf: string): { queue: string; state: JobState; lane: string } {
  const [queue, state, lane] = shelf.split(SEPARATOR) as [string, JobState, string];
  return { queue, state, lane };
}

/** The shelves of a queue and state: one for each lane, or just one. */
export const shelvesOf = (queue: string, state: JobState) => ({
  $gte: shelfOf(queue, state),
  $lt: `${queue}${SEPARATOR}${state}\u0002`,
});

export function rankOf(state: JobState, job: JobPosition): Place['rank'] {
  if (state === 'enqueued') return job.partition;
  if (state === 'scheduled') return job.runAt;
  return isFinished(state) ? job.finishedAt : 0;
}

export const recordId = (kind: string, key: string): string => `${kind}${SEPARATOR}${key}`;

/** Whether an input or result is kept among the texts. A read leaves out only those that are. */
export const isLarge = (body: string | undefined): boolean => body === undefined || body.length > INLINE_SIZE;

export const inline = (body: string | undefined): string | null => (isLarge(body) ? null : body!);

export const hasTexts = (job: StoredJob): boolean =>
  job.notes !== undefined || isLarge(job.input) || isLarge(job.result);

export const toDocument = (job: StoredJob): JobDocument => ({
  _id: job.id,
  shelf: shelfOf(job.queue, job.state, job.lane),
  rank: rankOf(job.state, job),
  queue: job.queue,
  name: job.name,
  state: job.state,
  lane: job.lane,
  revision: job.revision,
  runAt: job.runAt,
  input: inline(job.input),
  result: job.result === '' ? undefined : inline(job.result),
  partition: job.partition || undefined,
  tags: job.tags.length > 0 ? job.tags : undefined,
  attempts: job.attempts || undefined,
  startedAt: job.startedAt || undefined,
  finishedAt: job.finishedAt || undefined,
  node: job.node || undefined,
  error: job.error || undefined,
  meta: job.meta || undefined,
  texts: hasTexts(job) || undefined,
});

export const toJob = (document: JobDocument): StoredJob => ({
  id: document._id,
  queue: document.queue,
  name: document.name,
  partition: document.partition ?? '',
  tags: document.tags ?? [],
  state: document.state,
  lane: document.lane,
  revision: document.revision,
  attempts: document.attempts ?? 0,
  runAt: document.runAt,
  startedAt: document.startedAt ?? 0,
  finishedAt: document.finishedAt ?? 0,
  node: document.node ?? '',
  input: document.input ?? undefined,
  result: document.result === null ? undefined : (document.result ?? ''),
  error: document.error ?? '',
  meta: document.meta ?? '',
});
