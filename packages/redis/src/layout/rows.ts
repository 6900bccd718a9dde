/**
 * A job as text. Its row is `status PART identity PART input`. A later status is kept apart and overrides the row's,
 * so that a move never sends or copies the input. A claim only puts `revision, state, node, startedAt CLAIM` in front
 * of the status, which takes no parsing in Lua; reading it counts the attempt.
 */

import {
  FINISHED_STATES,
  INLINE_SIZE,
  type JobState,
  LIVE_STATES,
  type Notes,
  type StoredJob,
  type StoredRecord,
} from '@nexjob/core/storage';
import { APART, CLAIM, FIELD, ITEM, PART } from './text.js';

const ID_LENGTH = 36;

/** Every state. */
export const STATES: readonly JobState[] = [...LIVE_STATES, ...FINISHED_STATES];

/** Whether a body is kept apart from its row. One that a read left out is. */
export const isLarge = (body: string | undefined): boolean => body === undefined || body.length > INLINE_SIZE;

/** A body as it stands in a row or status. */
const inline = (body: string | undefined): string => (isLarge(body) ? APART : body!);

const fromInline = (text: string) => (text === APART ? undefined : text);

/** How the status of a job with this revision and state begins. */
export const statusGuard = (job: StoredJob): string => job.revision + FIELD + job.state + FIELD;

/** What a claim puts in front of a status. */
export const claimHead = (revision: string, node: string, startedAt: number): string =>
  [revision, 'processing', node, startedAt].join(FIELD) + CLAIM;

/** Calls `make` again only for a value unlike the last. The jobs of a batch are mostly alike, and text is costly. */
export function cached<T, TMade>(
  make: (value: T) => TMade,
  alike: (a: T, b: T) => boolean = Object.is,
): (value: T) => TMade {
  let last: { value: T; made: TMade } | undefined;
  return (value) => {
    if (!last || !alike(last.value, value)) last = { value, made: make(value) };
    return last.made;
  };
}

/** Makes a function that gives a job's status. The meta and result come last because they differ within a batch. */
export function statusWriter(): (job: StoredJob) => string {
  const headOf = cached(
    (job: StoredJob) =>
      statusGuard(job) +
      [job.lane, job.attempts, job.runAt, job.startedAt, job.finishedAt, job.node, job.error, ''].join(FIELD),
    (a, b) =>
      a.finishedAt === b.finishedAt &&
      a.startedAt === b.startedAt &&
      a.runAt === b.runAt &&
      a.state === b.state &&
      a.lane === b.lane &&
      a.revision === b.revision &&
      a.attempts === b.attempts &&
      a.node === b.node &&
      a.error === b.error,
  );
  return (job) => headOf(job) + (job.result === '' ? job.meta : job.meta + FIELD + inline(job.result));
}

/** Makes a function that gives a job's row. */
export function rowWriter(): (job: StoredJob) => string {
  const statusOf = statusWriter();
  const identityOf = cached(
    (job: StoredJob) => PART + [job.partition, job.queue, job.name, ...job.tags].join(FIELD) + PART,
    (a, b) => a.name === b.name && a.queue === b.queue && a.partition === b.partition && a.tags === b.tags,
  );
  return (job) => statusOf(job) + identityOf(job) + inline(job.input);
}

function parseStatus(text: string) {
  const [revision, state, lane, attempts, runAt, startedAt, finishedAt, node, error, meta, result = ''] =
    text.split(FIELD);
  const status = {
    revision: revision!,
    state: state as JobState,
    lane: lane!,
    attempts: Number(attempts),
    runAt: Number(runAt),
    startedAt: Number(startedAt),
    finishedAt: Number(finishedAt),
    node: node!,
    error: error!,
    meta: meta!,
    result: fromInline(result),
  };
  const isWhole = meta !== undefined && status.attempts + status.runAt + status.startedAt + status.finishedAt >= 0;
  return isWhole && STATES.includes(status.state) ? status : undefined;
}

function parseIdentity(text: string) {
  const fields = text.split(FIELD);
  return { partition: fields[0]!, queue: fields[1]!, name: fields[2], tags: fields.slice(3) };
}

function parseClaim(text: string) {
  const [revision, state, node, startedAt] = text.slice(0, -CLAIM.length).split(FIELD);
  return text
    ? { revision: revision!, state: state as JobState, node: node!, startedAt: Number(startedAt) }
    : undefined;
}

/** The reply of Lua's `jobsReply`: the ids and the statuses are joined, and so are the rows of a pack. */
export type JobsReply = [ids: string, rows: (string | [packed: string, count: number])[], statuses: string];

function splitRows(items: JobsReply[1]): string[] {
  const rows: string[] = [];
  for (const item of items) {
    if (typeof item === 'string') rows.push(item.includes(ITEM) ? '' : item);
    else {
      const packed = item[0].split(ITEM);
      rows.push(...(packed.pop() === '' && packed.length === item[1] ? packed : Array(item[1]).fill('')));
    }
  }
  return rows;
}

/** The id at a position of a reply. */
export const idAt = ([ids]: JobsReply, index: number): string => ids.slice(index * ID_LENGTH, (index + 1) * ID_LENGTH);

/** Gives each id's job, or `undefined` if it is missing or damaged. `claim` is a `claimHead` that they all now have. */
export function parseJobs(reply: JobsReply, claim = ''): (StoredJob | undefined)[] {
  const laterStatuses = reply[2].split(ITEM);
  const statusIn = cached(parseStatus);
  const identityIn = cached(parseIdentity);
  const claimIn = cached(parseClaim);
  return splitRows(reply[1]).map((row, index) => {
    const statusEnd = row.indexOf(PART);
    const identityEnd = row.indexOf(PART, statusEnd + 1);
    const later = laterStatuses[index]!;
    const claimEnd = later.indexOf(CLAIM) + 1;
    const claimed = claimIn(claim || later.slice(0, claimEnd));
    const status = statusIn(later.slice(claimEnd) || row.slice(0, statusEnd));
    const { queue, name, partition, tags } = identityIn(row.slice(statusEnd + 1, identityEnd));
    if (!status || identityEnd < 0 || name === undefined) return undefined;
    const { state, revision, startedAt, node } = claimed ?? status;
    return {
      id: idAt(reply, index),
      queue,
      name,
      partition,
      tags,
      state,
      lane: status.lane,
      revision,
      attempts: status.attempts + (claimed ? 1 : 0),
      runAt: status.runAt,
      startedAt,
      finishedAt: status.finishedAt,
      node,
      input: fromInline(row.slice(identityEnd + 1)),
      result: status.result,
      error: status.error,
      meta: status.meta,
    };
  });
}

/** Notes from the names and texts of `HGETALL`. */
export const parseNotes = (pairs: readonly string[]): Notes =>
  Object.fromEntries(pairs.flatMap((name, index) => (index % 2 === 0 ? [[name, pairs[index + 1]!]] : [])));

/** What precedes a record's value. Like a status, it starts with the revision, so that one script can guard both. */
export const recordHead = (revision: string, dueAt: number): string => revision + FIELD + dueAt + FIELD;

/** Reads `key FIELD recordHead value`. */
export function parseRecord(text: string): StoredRecord {
  const [key, revision, dueAt, value] = text.split(FIELD);
  return { key: key!, value: value!, revision: revision!, dueAt: Number(dueAt) };
}
