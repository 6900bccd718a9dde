/** The arguments of the functions that write. */

import {
  applyMove,
  isFinished,
  type JobMove,
  type Notes,
  type RecordChange,
  type StoredJob,
} from '@nexjob/core/storage';
import type { Argument } from './calls.js';
import { compare, Ids, inLaneOrder, LEFT_OUT, list, packColumns, TAG_SEPARATOR } from './wire.js';

const JOB_COLUMNS: readonly ((job: StoredJob) => string | number)[] = [
  (job) => job.queue,
  (job) => job.name,
  (job) => job.partition,
  (job) => job.tags.join(TAG_SEPARATOR),
  (job) => job.state,
  (job) => job.lane,
  (job) => job.revision,
  (job) => job.attempts,
  (job) => job.runAt,
  (job) => job.startedAt,
  (job) => job.finishedAt,
  (job) => job.node,
  (job) => job.result ?? '',
  (job) => job.error,
  (job) => job.meta,
];

/** For `add_jobs`. */
export const packJobs = (jobs: readonly StoredJob[]): Argument[] => [
  new Ids(jobs.map((job) => job.id)),
  packColumns(jobs, JOB_COLUMNS),
  list(jobs.map((job) => job.input ?? '')),
];

/** Whether a row of `finished` can hold all that a move changes. */
export const isPlainFinish = (move: JobMove) =>
  move.state !== undefined &&
  !move.remove &&
  isFinished(move.state) &&
  (move.result ?? move.job.result) !== undefined &&
  (move.notes ?? move.error ?? move.meta ?? move.input ?? move.runAt) === undefined;

const FINISH_COLUMNS: readonly ((move: JobMove) => string | number)[] = [
  (move) => move.job.queue,
  (move) => move.state!,
  (move) => move.attempts ?? move.job.attempts,
  (move) => move.startedAt ?? move.job.startedAt,
  (move) => move.finishedAt ?? move.job.finishedAt,
  (move) => move.node ?? move.job.node,
  (move) => move.result ?? move.job.result!,
];

/** For `finish_jobs`. */
export function packFinishes(moves: readonly JobMove[]): Argument[] {
  const sorted = moves.toSorted((a, b) => compare(a.job.revision, b.job.revision) || inLaneOrder(a.job, b.job));
  const sizes = new Map<string, number>();
  for (const { job } of sorted) sizes.set(job.revision, (sizes.get(job.revision) ?? 0) + 1);
  return [
    list([...sizes.keys()]),
    list([...sizes.values()]),
    new Ids(sorted.map((move) => move.job.id)),
    packColumns(sorted, FINISH_COLUMNS),
  ];
}

const MOVE_COLUMNS: readonly ((row: { move: JobMove; after: StoredJob }) => string | number)[] = [
  ({ move }) => move.job.queue,
  ({ move }) => move.job.partition,
  ({ move }) => move.job.state,
  ({ move }) => move.job.lane,
  ({ move }) => move.job.runAt,
  ({ move }) => move.job.revision,
  ({ move }) => Number(move.remove === true),
  ({ move }) => (move.remove ? '' : (move.state ?? '')),
  ({ after }) => after.lane,
  ({ after }) => after.attempts,
  ({ after }) => after.runAt,
  ({ after }) => after.startedAt,
  ({ after }) => after.finishedAt,
  ({ after }) => after.node,
  ({ move }) => move.input ?? LEFT_OUT,
  ({ move }) => move.result ?? LEFT_OUT,
  ({ move }) => move.error ?? LEFT_OUT,
  ({ move }) => move.meta ?? LEFT_OUT,
];

/** For `move_jobs`. */
export function packMoves(moves: readonly JobMove[]): Argument[] {
  const rows = moves.map((move) => ({ move, after: applyMove(move, '') }));
  return [new Ids(moves.map((move) => move.job.id)), packColumns(rows, MOVE_COLUMNS)];
}

/** For `write_notes`. */
export function packNotes(inserts: readonly StoredJob[], moves: readonly JobMove[]): string {
  const rows: { id: string; name: string; value: string }[] = [];
  const add = (id: string, notes: Notes | undefined) => {
    for (const name in notes) rows.push({ id, name, value: notes[name]! });
  };
  for (const job of inserts) add(job.id, job.notes);
  for (const move of moves) if (!move.remove) add(move.job.id, move.notes);
  return packColumns(rows, [(row) => row.id, (row) => row.name, (row) => row.value]);
}

const RECORD_COLUMNS: readonly ((change: RecordChange) => string | number)[] = [
  (change) => change.kind,
  (change) => change.key,
  (change) => change.expected ?? '',
  (change) => Number(change.value === null),
  (change) => change.value ?? '',
  (change) => change.dueAt ?? 0,
];

const inLockOrder = (a: RecordChange, b: RecordChange) => compare(a.kind, b.kind) || compare(a.key, b.key);

/** For `change_records`. */
export const packRecords = (changes: readonly RecordChange[]): string =>
  packColumns(changes.toSorted(inLockOrder), RECORD_COLUMNS);
