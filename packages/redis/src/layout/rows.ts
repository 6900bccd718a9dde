/**
 * A job as text. Its row is `status PART identity PART input`. A later status is kept apart and overrides the row's,
 * so that a move never sends or copies the input. A claim only puts `revision, state, node, startedAt CLAIM` in front
 * of the status, which takes no parsing in Lua; reading it counts the attempt.
 */

import { INLINE_SIZE, type JobState, type Notes, type StoredJob, type StoredRecord } from '@nexjob/core/storage';
import { APART, CLAIM, DITTO, FIELD, ITEM, PART } from './text.js';

const ID_LENGTH = 36;

/** Whether a body is kept apart from its row. One that a read left out is. */
export const isLarge = (body: string | undefined): boolean => body === undefined || body.length > INLINE_SIZE;

/** A body as it stands in a row or status. */
const inline = (body: string | undefined): string => (isLarge(body) ? APART : body!);

const fromInline = (text: string) => (text === APART ? undefined : text);

/** How the status of a job with this revision and state begins. */
export const statusGuard = (job: StoredJob): string => job.revision + FIELD + job.state + FIELD;

/** A status up to the meta and the result, which come last because they are what differs within a batch. */
export const statusHead = (job: StoredJob): string =>
  statusGuard(job) +
  [job.lane, job.attempts, job.runAt, job.startedAt, job.finishedAt, job.node, job.error, ''].join(FIELD);

/** The rest of a status. */
export const statusTail = ({ meta, result }: StoredJob): string =>
  result === '' ? meta : meta + FIELD + inline(result);

/** What comes between a row's status and its input. */
const identityOf = (job: StoredJob): string =>
  ['', [job.partition, job.queue, job.name, ...job.tags].join(FIELD), ''].join(PART);

/** What a claim puts in front of a status. */
export const claimHead = (revision: string, node: string, startedAt: number): string =>
  [revision, 'processing', node, startedAt].join(FIELD) + CLAIM;

/** Whether two jobs have the same `statusHead`. */
export const haveOneStatus = (a: StoredJob, b: StoredJob): boolean =>
  a.finishedAt === b.finishedAt &&
  a.startedAt === b.startedAt &&
  a.runAt === b.runAt &&
  a.state === b.state &&
  a.lane === b.lane &&
  a.revision === b.revision &&
  a.attempts === b.attempts &&
  a.node === b.node &&
  a.error === b.error;

/** Whether they also have the same index and place, apart from their ids. */
export const standTogether = (a: StoredJob, b: StoredJob): boolean =>
  a.queue === b.queue && a.partition === b.partition && haveOneStatus(a, b);

const haveOneIdentity = (a: StoredJob, b: StoredJob): boolean =>
  a.name === b.name &&
  a.queue === b.queue &&
  a.partition === b.partition &&
  (a.tags === b.tags || (a.tags.length === b.tags.length && a.tags.every((tag, index) => tag === b.tags[index])));

/** Makes a function that gives a job's row, and works out what neighbours share only once. */
export function rowWriter(): (job: StoredJob) => string {
  let last: StoredJob | undefined;
  let head = '';
  let identity = '';
  return (job) => {
    if (!last || !haveOneStatus(last, job)) head = statusHead(job);
    if (!last || !haveOneIdentity(last, job)) identity = identityOf(job);
    last = job;
    return head + statusTail(job) + identity + inline(job.input);
  };
}

function parseStatus(text: string) {
  const [revision, state, lane, attempts, runAt, startedAt, finishedAt, node, error, meta, result = ''] =
    text.split(FIELD);
  return {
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
}

function parseIdentity(text: string) {
  const fields = text.split(FIELD);
  return { partition: fields[0]!, queue: fields[1]!, name: fields[2]!, tags: fields.slice(3) };
}

function parseClaim(text: string) {
  const [revision, state, node, startedAt] = text.slice(0, -CLAIM.length).split(FIELD);
  return text
    ? { revision: revision!, state: state as JobState, node: node!, startedAt: Number(startedAt) }
    : undefined;
}

/** Neighbours mostly have the same parts, so each is parsed once for a run of them. */
function onceForARun<T>(parse: (text: string) => T): (text: string) => T {
  let last: string | undefined;
  let parsed: T;
  return (text) => {
    if (text !== last) parsed = parse(text);
    last = text;
    return parsed;
  };
}

/** The reply of Lua's `jobsReply`: the ids and the statuses are joined, and so are the rows of a pack. */
export type JobsReply = [ids: string, rows: string[], statuses: string];

function splitRows(texts: readonly string[]): string[] {
  const rows: string[] = [];
  for (const text of texts) {
    if (text.endsWith(ITEM)) rows.push(...text.slice(0, -1).split(ITEM));
    else rows.push(text);
  }
  return rows;
}

/** Gives one entry per id, `undefined` where there is no such job. `claim` is a `claimHead` that they all now have. */
export function parseJobs([ids, rows, statuses]: JobsReply, claim = ''): (StoredJob | undefined)[] {
  const laterStatuses = statuses.split(ITEM);
  const statusIn = onceForARun(parseStatus);
  const identityIn = onceForARun(parseIdentity);
  const claimIn = onceForARun(parseClaim);
  return splitRows(rows).map((row, index) => {
    if (row === '') return undefined;
    const statusEnd = row.indexOf(PART);
    const identityEnd = row.indexOf(PART, statusEnd + 1);
    if (laterStatuses[index] === DITTO) laterStatuses[index] = laterStatuses[index - 1]!;
    const later = laterStatuses[index]!;
    const claimEnd = later.indexOf(CLAIM) + 1;
    const claimed = claimIn(claim || later.slice(0, claimEnd));
    const status = statusIn(later.slice(claimEnd) || row.slice(0, statusEnd));
    const { queue, name, partition, tags } = identityIn(row.slice(statusEnd + 1, identityEnd));
    const { state, revision, startedAt, node } = claimed ?? status;
    return {
      id: ids.slice(index * ID_LENGTH, (index + 1) * ID_LENGTH),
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
export const recordHead = (revision: string, dueAt: number): string => [revision, dueAt, ''].join(FIELD);

/** Reads `key FIELD recordHead value`. */
export function parseRecord(text: string): StoredRecord {
  const [key, revision, dueAt, value] = text.split(FIELD);
  return { key: key!, value: value!, revision: revision!, dueAt: Number(dueAt) };
}
