/**
 * How rows travel. The driver escapes each element of an array and parses each field of a row, which costs more than
 * the server's own work. No string from core holds a control character, so a batch goes as one joined text instead.
 */

import type { Claim, JobState, StoredJob, StoredRecord } from '@nexjob/core/storage';

/** Between the values of a list, and the fields of a line. */
export const SEPARATOR = '\x1f';
/** Between packed columns. */
export const COLUMN_SEPARATOR = '\x1e';
/** Between a job's tags, in storage too. */
export const TAG_SEPARATOR = '\x1d';
/** Stands for an input or result that a read left out. */
export const LEFT_OUT = '\x15';

/** Joins values for `unpack` in SQL. */
export const list = (values: readonly (string | number)[]) => values.join(SEPARATOR);

/** Splits a list, of which the empty text has no values. */
export const readList = (text: string) => (text ? text.split(SEPARATOR) : []);

/** Packs rows column by column, for `packedColumns` in SQL. A value that all rows share is sent once. */
export function packColumns<Row>(rows: readonly Row[], columns: readonly ((row: Row) => string | number)[]): string {
  if (rows.length === 0) return '';
  const pack = (read: (row: Row) => string | number) => {
    const first = read(rows[0]!);
    return rows.every((row) => read(row) === first) ? first : list(rows.map(read));
  };
  return columns.map(pack).join(COLUMN_SEPARATOR);
}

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

const NO_TAGS: readonly string[] = Object.freeze([]);
const readTags = (text: string) => (text ? text.split(TAG_SEPARATOR) : NO_TAGS);
const readBody = (text: string) => (text === LEFT_OUT ? undefined : text);

const JOB_FIELDS = 17;

/** Reads a `jobLine`, and the names and values of notes that follow it. */
export function readJob(line: string, withNotes = false): StoredJob {
  const fields = line.split(SEPARATOR);
  let at = 0;
  const next = () => fields[at++]!;
  const job: StoredJob = {
    id: next(),
    queue: next(),
    name: next(),
    partition: next(),
    tags: readTags(next()),
    state: next() as JobState,
    lane: next(),
    revision: next(),
    attempts: Number(next()),
    runAt: Number(next()),
    startedAt: Number(next()),
    finishedAt: Number(next()),
    node: next(),
    input: readBody(next()),
    result: readBody(next()),
    error: next(),
    meta: next(),
  };
  if (!withNotes) return job;
  const notes = Array.from({ length: (fields.length - JOB_FIELDS) / 2 }, () => [next(), next()]);
  return { ...job, notes: Object.fromEntries(notes) };
}

/** Reads the answer of `claim_jobs`, and deals the jobs out to the takes that asked for them. */
export function readClaimed(rows: readonly string[], { node, revision, startedAt, takes }: Claim): StoredJob[][] {
  const lists = takes.map((): StoredJob[] => []);
  const placeOf = new Map(takes.map((take, index) => [list([take.queue, take.lane, take.partition]), index]));
  // V8 comes to put the objects of a literal straight in its old generation, where they outlast their jobs. Not copies.
  const blank = readJob(SEPARATOR.repeat(JOB_FIELDS - 1));
  let place = 0;
  for (const fields of rows.map(readList)) {
    for (let at = 0; at < fields.length; ) {
      const id = fields[at++]!;
      const queue = fields[at++]!;
      const lane = fields[at++]!;
      const partition = fields[at++]!;
      let take = takes[place]!;
      if (queue !== take.queue || lane !== take.lane || partition !== take.partition) {
        place = placeOf.get(list([queue, lane, partition]))!;
        take = takes[place]!;
      }
      lists[place]!.push({
        ...blank,
        id,
        queue: take.queue,
        name: fields[at++]!,
        partition: take.partition,
        tags: readTags(fields[at++]!),
        state: 'processing',
        lane: take.lane,
        revision,
        attempts: Number(fields[at++]) + 1,
        runAt: Number(fields[at++]),
        startedAt,
        finishedAt: Number(fields[at++]),
        node,
        input: readBody(fields[at++]!),
        result: readBody(fields[at++]!),
        error: fields[at++]!,
        meta: fields[at++]!,
      });
    }
  }
  return lists;
}

/** Reads a line of the `records_` functions. */
export function readRecord(line: string): StoredRecord {
  const [key, value, revision, dueAt] = line.split(SEPARATOR);
  return { key: key!, value: value!, revision: revision!, dueAt: Number(dueAt) };
}
