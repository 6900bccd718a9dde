/** The arguments of the functions that write. */

import { isFinished, type JobMove, type Notes, type RecordChange, type StoredJob } from '@nexjob/core/storage';
import type { Argument } from './calls.js';
import { packedColumns } from './columns.js';
import { compare, Ids, inLaneOrder, LEFT_OUT, list, TAG_SEPARATOR } from './wire.js';

/** A new job, apart from its id and input. */
export const JOB_COLUMNS = packedColumns<StoredJob>({
  queue: ['text', (job) => job.queue],
  name: ['text', (job) => job.name],
  partition: ['text', (job) => job.partition],
  tags: ['text', (job) => job.tags.join(TAG_SEPARATOR)],
  state: ['text', (job) => job.state],
  lane: ['text', (job) => job.lane],
  revision: ['text', (job) => job.revision],
  attempts: ['integer', (job) => job.attempts],
  run_at: ['bigint', (job) => job.runAt],
  started_at: ['bigint', (job) => job.startedAt],
  finished_at: ['bigint', (job) => job.finishedAt],
  node: ['text', (job) => job.node],
  result: ['text', (job) => job.result ?? ''],
  error: ['text', (job) => job.error],
  meta: ['text', (job) => job.meta],
});

/** For `add_jobs`. */
export const packJobs = (jobs: readonly StoredJob[]): Argument[] => [
  new Ids(jobs.map((job) => job.id)),
  JOB_COLUMNS.pack(jobs),
  list(jobs.map((job) => job.input ?? '')),
];

/** Whether a row of `finished` can hold all that a move changes. */
export const isPlainFinish = (move: JobMove) =>
  move.state !== undefined &&
  !move.remove &&
  isFinished(move.state) &&
  (move.result ?? move.job.result) !== undefined &&
  (move.notes ?? move.error ?? move.meta ?? move.input ?? move.runAt) === undefined;

/** A plain finish. */
export const FINISH_COLUMNS = packedColumns<JobMove>({
  queue: ['text', (move) => move.job.queue],
  state: ['text', (move) => move.state!],
  attempts: ['integer', (move) => move.attempts ?? move.job.attempts],
  started_at: ['bigint', (move) => move.startedAt ?? move.job.startedAt],
  finished_at: ['bigint', (move) => move.finishedAt ?? move.job.finishedAt],
  node: ['text', (move) => move.node ?? move.job.node],
  result: ['text', (move) => move.result ?? move.job.result!],
});

/** For `finish_jobs`. */
export function packFinishes(moves: readonly JobMove[]): Argument[] {
  const sorted = moves.toSorted((a, b) => compare(a.job.revision, b.job.revision) || inLaneOrder(a.job, b.job));
  const sizes = new Map<string, number>();
  for (const { job } of sorted) sizes.set(job.revision, (sizes.get(job.revision) ?? 0) + 1);
  return [
    list([...sizes.keys()]),
    list([...sizes.values()]),
    new Ids(sorted.map((move) => move.job.id)),
    FINISH_COLUMNS.pack(sorted),
  ];
}

/** A move. Its state is empty if it only guards, or removes. */
export const MOVE_COLUMNS = packedColumns<JobMove>({
  from_queue: ['text', (move) => move.job.queue],
  from_partition: ['text', (move) => move.job.partition],
  from_state: ['text', (move) => move.job.state],
  from_lane: ['text', (move) => move.job.lane],
  from_run_at: ['bigint', (move) => move.job.runAt],
  from_revision: ['text', (move) => move.job.revision],
  remove: ['boolean', (move) => Number(move.remove === true)],
  state: ['text', (move) => (move.remove ? '' : (move.state ?? ''))],
  lane: ['text', (move) => move.lane ?? move.job.lane],
  attempts: ['integer', (move) => move.attempts ?? move.job.attempts],
  run_at: ['bigint', (move) => move.runAt ?? move.job.runAt],
  started_at: ['bigint', (move) => move.startedAt ?? move.job.startedAt],
  finished_at: ['bigint', (move) => move.finishedAt ?? move.job.finishedAt],
  node: ['text', (move) => move.node ?? move.job.node],
  queue: ['text', (move) => move.queue ?? LEFT_OUT],
  partition: ['text', (move) => move.partition ?? LEFT_OUT],
  tags: ['text', (move) => move.tags?.join(TAG_SEPARATOR) ?? LEFT_OUT],
  input: ['text', (move) => move.input ?? LEFT_OUT],
  result: ['text', (move) => move.result ?? LEFT_OUT],
  error: ['text', (move) => move.error ?? LEFT_OUT],
  meta: ['text', (move) => move.meta ?? LEFT_OUT],
});

/** For `move_jobs`. */
export const packMoves = (moves: readonly JobMove[]): Argument[] => [
  new Ids(moves.map((move) => move.job.id)),
  MOVE_COLUMNS.pack(moves),
];

/** A note of a job. */
export const NOTE_COLUMNS = packedColumns<[id: string, name: string, value: string]>({
  id: ['uuid', ([id]) => id],
  name: ['text', ([, name]) => name],
  value: ['text', ([, , value]) => value],
});

/** For `write_notes`. */
export function packNotes(inserts: readonly StoredJob[], moves: readonly JobMove[]): string {
  const rows: [string, string, string][] = [];
  const add = (id: string, notes: Notes | undefined) => {
    for (const name in notes) rows.push([id, name, notes[name]!]);
  };
  for (const job of inserts) add(job.id, job.notes);
  for (const move of moves) if (!move.remove) add(move.job.id, move.notes);
  return NOTE_COLUMNS.pack(rows);
}

/** A change of a record. `expected` is empty for a new one. */
export const RECORD_COLUMNS = packedColumns<RecordChange>({
  kind: ['text', (change) => change.kind],
  key: ['text', (change) => change.key],
  expected: ['text', (change) => change.expected ?? ''],
  remove: ['boolean', (change) => Number(change.value === null)],
  value: ['text', (change) => change.value ?? ''],
  due_at: ['bigint', (change) => change.dueAt ?? 0],
});

const inLockOrder = (a: RecordChange, b: RecordChange) => compare(a.kind, b.kind) || compare(a.key, b.key);

/** For `change_records`. */
export const packRecords = (changes: readonly RecordChange[]): string =>
  RECORD_COLUMNS.pack(changes.toSorted(inLockOrder));
