/**
 * How rows travel. The driver escapes each element of an array and parses each field of a row, which costs more than
 * the server's own work. No string from core holds a control character, so a batch goes as one joined text instead.
 */

import { type Claim, groupBy, type JobState, type StoredJob, type StoredRecord } from '@nexjob/core/storage';

/** Between the values of a list, and the fields of a line. */
export const SEPARATOR = '\x1f';
/** Between packed columns. */
export const COLUMN_SEPARATOR = '\x1e';
/** Between a job's tags, in storage too. */
export const TAG_SEPARATOR = '\x1d';
/** Stands for an input or result that a read left out, or for a text that a move leaves alone. */
export const LEFT_OUT = '\x15';

/** Joins values for `unpack` in SQL. */
export const list = (values: readonly (string | number)[]) => values.join(SEPARATOR);

/** Splits a list, of which the empty text has no values. */
export const readList = (text: string) => (text ? text.split(SEPARATOR) : []);

const UUID_TYPE = 2950;
const hex32 = (value: number) => value.toString(16).padStart(8, '0');

/** An argument of type `uuid[]`. */
export class Ids {
  constructor(readonly ids: readonly string[]) {}

  toText(): string {
    return `{${this.ids.join()}}`;
  }

  /** The server is slow to parse a UUID from text. This is its binary form of a one-dimensional array without nulls. */
  toBinary(): Buffer {
    const header = [1, 0, UUID_TYPE, this.ids.length, 1].map(hex32).join('');
    return Buffer.from([header, ...this.ids].join(hex32(16)).replaceAll('-', ''), 'hex');
  }
}

/** Compares two keys or ids as the server does. */
export const compare = (a: string, b: string) => (a === b ? 0 : a < b ? -1 : 1);

/** The order of the jobs in a lane, and so in a claim. */
export const inLaneOrder = (a: StoredJob, b: StoredJob) => a.runAt - b.runAt || compare(a.id, b.id);

/** Takes the place of a separator that someone has written into a row. It is no more valid in JSON than they are. */
const SUBSTITUTE = '\x1a';

/**
 * Splits a line into `count` fields that hold no separator, so that a damaged row cannot shift its neighbours when it is
 * packed again. Any surplus goes into the last field. That is a job's input, so core finds it unreadable and does not run it.
 */
function readFields(line: string, count: number): string[] {
  const fields = line.replaceAll(COLUMN_SEPARATOR, SUBSTITUTE).split(SEPARATOR);
  if (fields.length > count) fields.push(fields.splice(count - 1).join(SUBSTITUTE));
  return fields;
}

const readTags = (text: string) => (text ? text.split(TAG_SEPARATOR) : []);
const readBody = (text: string) => (text === LEFT_OUT ? undefined : text);

/** Reads a `jobLine`. */
export function readJob(line: string): StoredJob {
  const fields = readFields(line, 18);
  let at = 0;
  const next = () => fields[at++]!;
  const notes = next();
  const job: StoredJob = {
    id: next(),
    attempts: Number(next()),
    runAt: Number(next()),
    startedAt: Number(next()),
    finishedAt: Number(next()),
    state: next() as JobState,
    revision: next(),
    node: next(),
    queue: next(),
    lane: next(),
    partition: next(),
    name: next(),
    tags: readTags(next()),
    meta: next(),
    error: next(),
    result: readBody(next()),
    input: readBody(next()),
  };
  return notes ? { ...job, notes: JSON.parse(notes) } : job;
}

const laneKeyOf = ({ queue, lane, partition }: Pick<StoredJob, 'queue' | 'lane' | 'partition'>) =>
  queue + SEPARATOR + lane + SEPARATOR + partition;

/** What joins the lines in the answer to a claim. The revision is new, so not even a damaged row holds this text. */
export const boundaryOf = (claim: Claim) => COLUMN_SEPARATOR + claim.revision.slice(-8);

/**
 * Reads the answer of `claim_jobs` as one list for each take. A job whose row has been edited into another lane is left
 * out, and core later finds it among the jobs that its node has claimed but does not hold.
 */
export function readClaimed(rows: readonly string[], claim: Claim): StoredJob[][] {
  const { node, revision, startedAt, takes } = claim;
  const jobs = rows.flatMap((row) => (row ? row.split(boundaryOf(claim)) : [])).map(readJob);
  for (const job of jobs)
    Object.assign(job, { state: 'processing', revision, node, startedAt, attempts: job.attempts + 1 });
  const byLane = groupBy(jobs.sort(inLaneOrder), laneKeyOf);
  return takes.map((take) => byLane.get(laneKeyOf(take)) ?? []);
}

/** Reads a line of the `records_` functions. */
export function readRecord(line: string): StoredRecord {
  const [dueAt, key, revision, value] = readFields(line, 4);
  return { key: key!, value: value!, revision: revision!, dueAt: Number(dueAt) };
}
