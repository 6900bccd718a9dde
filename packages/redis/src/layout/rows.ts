/**
 * A job as text. Its row is `status PART identity PART input`. A later status is kept apart and overrides the row's,
 * so that a move never sends or copies the input. A claim only puts `revision, state, node, startedAt CLAIM` in front
 * of the status, which takes no parsing in Lua; reading it counts the attempt.
 */

import { INLINE_SIZE, type JobState, type Notes, type StoredJob, type StoredRecord } from '@nexjob/core/storage';
import { APART, CLAIM, FIELD, ITEM, PART } from './text.js';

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
  [
    job.revision,
    job.state,
    job.lane,
    job.attempts,
    job.runAt,
    job.startedAt,
    job.finishedAt,
    job.node,
    job.error,
    '',
  ].join(FIELD);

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

/** A job's row. */
export const rowOf = (job: StoredJob): string =>
  statusHead(job) + statusTail(job) + identityOf(job) + inline(job.input);

/** Makes a `rowOf` that works out what neighbours share only once. */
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

function parseHead(head: string, laterStatus: string): StoredJob {
  const [firstStatus, identity] = head.split(PART);
  const [partition, queue, name, ...tags] = identity!.split(FIELD);
  const claimEnd = laterStatus.indexOf(CLAIM);
  const claim = claimEnd < 0 ? undefined : laterStatus.slice(0, claimEnd).split(FIELD);
  const status = (laterStatus.slice(claimEnd + 1) || firstStatus!).split(FIELD);
  const [revision, state, lane, attempts, runAt, startedAt, finishedAt, node, error, meta, result = ''] = status;
  return {
    id: '',
    queue: queue!,
    name: name!,
    partition: partition!,
    tags,
    state: claim ? 'processing' : (state as JobState),
    lane: lane!,
    revision: claim ? claim[0]! : revision!,
    attempts: Number(attempts) + (claim ? 1 : 0),
    runAt: Number(runAt),
    startedAt: Number(claim ? claim[3] : startedAt),
    finishedAt: Number(finishedAt),
    node: claim ? claim[2]! : node!,
    input: '',
    result: fromInline(result),
    error: error!,
    meta: meta!,
  };
}

/** Spelled out, because a literal is several times quicker than a spread. */
const copyOf = (like: StoredJob, id: string, input: string | undefined): StoredJob => ({
  id,
  queue: like.queue,
  name: like.name,
  partition: like.partition,
  tags: like.tags,
  state: like.state,
  lane: like.lane,
  revision: like.revision,
  attempts: like.attempts,
  runAt: like.runAt,
  startedAt: like.startedAt,
  finishedAt: like.finishedAt,
  node: like.node,
  input,
  result: like.result,
  error: like.error,
  meta: like.meta,
});

/** The reply of Lua's `jobsReply`: the ids and the statuses are joined, and so are the rows of a pack. */
export type JobsReply = [ids: string, rows: string[], statuses: string];

const splitRows = (text: string) => (text.endsWith(ITEM) ? text.slice(0, -1).split(ITEM) : text);

/** Gives one entry per id, `undefined` where there is no such job. `claim` is a `claimHead` that they all now have. */
export function parseJobs([ids, rows, statuses]: JobsReply, claim = ''): (StoredJob | undefined)[] {
  const laterStatuses = statuses.split(ITEM);
  // Neighbours mostly differ only in id and input, so the rest is parsed once for each run of them.
  let last: { head: string; status: string; job: StoredJob } | undefined;
  return rows.flatMap(splitRows).map((row, index) => {
    if (row === '') return undefined;
    const inputAt = row.indexOf(PART, row.indexOf(PART) + 1) + 1;
    const head = row.slice(0, inputAt);
    const status = laterStatuses[index]!;
    if (last?.head !== head || last.status !== status) last = { head, status, job: parseHead(head, claim + status) };
    return copyOf(last.job, ids.slice(index * ID_LENGTH, (index + 1) * ID_LENGTH), fromInline(row.slice(inputAt)));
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
