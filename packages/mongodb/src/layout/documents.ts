import { INLINE_SIZE, isFinished, type JobPosition, type JobState, type StoredJob } from '@nexjob/core/storage';

/** Core sends no control characters, so this one can join texts, and it sorts before all of theirs. */
export const SEPARATOR = '\u0001';

/** A job. Fields that are empty or zero may be absent. */
export interface JobDocument {
  /** The first key of both indexes: its queue and state, and its lane while it is `enqueued`. Format 1 named it. */
  shelf: string;
  /** The second key: its partition while it is `enqueued`, and otherwise its due time, its finishing time or 0. */
  rank: string | number;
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

/** A notification on its way to the change stream. */
export interface NotificationDocument {
  _id: string;
  message: string;
  /** Makes a repeated message a change. */
  nonce?: string;
}

/** The document among the notifications in which claims reserve what they are about to take. */
export const RESERVATIONS_ID = 'claims';

/**
 * Each job is in one of two partial indexes, by the type of its rank. `key` serves as a hint and as a sort order. The
 * server uses an index only for a query whose ranks are within `ranks`.
 */
export const READY = { key: { shelf: 1, rank: 1, runAt: 1, _id: 1 }, ranks: { $gte: '' } } as const;
export const OTHERS = { key: { shelf: -1, rank: 1, _id: 1 }, ranks: { $gte: 0 } } as const;

export const indexOf = (state: JobState) => (state === 'enqueued' ? READY : OTHERS);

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

export function rankOf(state: JobState, job: JobPosition): JobDocument['rank'] {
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

/** A copy that a database tool made has an ObjectId. It is moved out of the way like any job, but never shown to core. */
export const isOurs = ({ id }: StoredJob): boolean => typeof id === 'string';

const asText = (value: unknown): string =>
  typeof value === 'string' ? value : value == null ? '' : JSON.stringify(value);
const asNumber = (value: unknown): number => (Number.isSafeInteger(value) ? (value as number) : 0);

/**
 * MongoDB does not check types, so this does, and an edited document cannot fail the batch that it is in. A time that
 * is also the rank is read from there, so that it agrees with the index. The guard's fields stay as they are stored.
 */
export const toJob = (document: JobDocument): StoredJob => ({
  id: document._id,
  queue: asText(document.queue),
  name: asText(document.name),
  partition: asText(document.partition),
  tags: Array.isArray(document.tags) ? document.tags.map(asText) : [],
  state: document.state,
  lane: asText(document.lane),
  revision: document.revision,
  attempts: asNumber(document.attempts),
  runAt: asNumber(document.state === 'scheduled' ? document.rank : document.runAt),
  startedAt: asNumber(document.startedAt),
  finishedAt: asNumber(isFinished(document.state) ? document.rank : document.finishedAt),
  node: asText(document.node),
  input: document.input === null ? undefined : asText(document.input),
  result: document.result === null ? undefined : asText(document.result),
  error: asText(document.error),
  meta: asText(document.meta),
});
