import {
  applyMove,
  type FinishedState,
  isFinished,
  type JobMove,
  type JobState,
  type RecordChange,
  relabels,
  type StoredJob,
  timeKey,
  type Write,
} from '@nexjob/core/storage';
import { insertRows } from './inserts.js';
import { BODY_NOTES, idBytes, inline, SEPARATOR, sortKeyOf, tagText } from './rows.js';
import { LIMIT, type Sql } from './sql.js';

/** The plus sign keeps SQLite from using the index on the state instead of that on the id. */
const MOVE = `UPDATE nexjob_jobs
  SET state = ?, sort_key = ?, lane = ?, revision = ?, attempts = ?, run_at = ?, started_at = ?, finished_at = ?, node = ?,
    error = ?, meta = ?, input = iif(?, ?, input), result = iif(?, ?, result)
  WHERE id = ${idBytes()} AND +state = ? AND revision = ?`;

const RELABEL = `UPDATE nexjob_jobs SET queue = ?, part = ?, tags = ? WHERE id = ${idBytes()}`;

const PURGE = `DELETE FROM nexjob_jobs WHERE rowid IN
  (SELECT rowid FROM nexjob_jobs WHERE queue = ? AND state = ? AND sort_key < ? ORDER BY sort_key, id ${LIMIT})`;

const COUNT =
  'INSERT INTO nexjob_counts (state, queue, count) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET count = count + excluded.count';

const PUT_NOTE = `INSERT INTO nexjob_notes VALUES (${idBytes()}, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value`;
const DELETE_NOTE = `DELETE FROM nexjob_notes WHERE id = ${idBytes()} AND name = ?`;
const DELETE_JOB = `DELETE FROM nexjob_jobs WHERE id = ${idBytes()}`;
const GUARD = `SELECT state, revision FROM nexjob_jobs WHERE id = ${idBytes()}`;

const guardOf = (sql: Sql, id: string) => sql.first<[state: string, revision: string]>(GUARD, id);

function holds(sql: Sql, { id, state, revision }: StoredJob): boolean {
  const guard = guardOf(sql, id);
  return guard?.[0] === state && guard[1] === revision;
}

const revisionOf = (sql: Sql, { kind, key }: RecordChange) =>
  sql.first<[string]>('SELECT revision FROM nexjob_records WHERE kind = ? AND record_key = ?', kind, key)?.[0] ?? null;

/** Stores the notes and large bodies of a new job or a move. `before` is the job as it was, for a move. */
function putNotes(sql: Sql, id: string, change: StoredJob | JobMove, before?: StoredJob): void {
  for (const name in change.notes) sql.run(PUT_NOTE, id, name, change.notes[name]);
  for (const field of ['input', 'result'] as const) {
    const body = change[field];
    if (body === undefined) continue;
    if (inline(body) === null) sql.run(PUT_NOTE, id, BODY_NOTES[field], body);
    else if (before && inline(before[field] ?? '') !== before[field]) {
      sql.run(DELETE_NOTE, id, BODY_NOTES[field]);
    }
  }
}

/** Keeps the counters of finished jobs in step with one write. */
class CountChanges {
  private readonly changes = new Map<string, number>();

  add(queue: string, state: JobState, count: number): void {
    if (!isFinished(state)) return;
    const key = state + SEPARATOR + queue;
    this.changes.set(key, (this.changes.get(key) ?? 0) + count);
  }

  save(sql: Sql): void {
    for (const [key, count] of this.changes) sql.run(COUNT, key.split(SEPARATOR), count);
  }
}

/** A write is all or none, so a job that exists shows that this one is a repeat. */
export function insert(sql: Sql, jobs: readonly StoredJob[]): void {
  if (insertRows(sql, jobs)) for (const job of jobs) putNotes(sql, job.id, job);
}

/** Applies a move if its guard holds. */
function move(sql: Sql, change: JobMove, revision: string, counts: CountChanges): boolean {
  const { job, input, result } = change;
  if (change.remove) {
    counts.add(job.queue, job.state, -1);
    return sql.run(DELETE_JOB, job.id) > 0;
  }
  if (change.state) {
    const to = applyMove(change, revision);
    const fields = [
      to.state,
      sortKeyOf(to.state, to),
      to.lane,
      revision,
      to.attempts,
      to.runAt,
      to.startedAt,
      to.finishedAt,
      to.node,
      to.error,
      to.meta,
    ];
    const bodies = [
      Number(input !== undefined),
      inline(input ?? ''),
      Number(result !== undefined),
      inline(result ?? ''),
    ];
    if (sql.run(MOVE, fields, bodies, job.id, job.state, job.revision) === 0) return false;
    if (relabels(change)) sql.run(RELABEL, to.queue, to.partition, tagText(to.tags), job.id);
    counts.add(job.queue, job.state, -1);
    counts.add(job.queue, to.state, 1);
  } else if (!holds(sql, job)) return false;
  putNotes(sql, job.id, change, job);
  return true;
}

export function settle(sql: Sql, moves: readonly JobMove[], revision: string): boolean[] {
  const counts = new CountChanges();
  const applied = moves.map(
    (change) => move(sql, change, revision, counts) || guardOf(sql, change.job.id)?.[1] === revision,
  );
  counts.save(sql);
  return applied;
}

export function commit(sql: Sql, { revision, inserts, moves, records }: Write): boolean {
  if (inserts[0] && guardOf(sql, inserts[0].id)) return true;
  if (
    !moves.every(({ job }) => holds(sql, job)) ||
    !records.every((record) => revisionOf(sql, record) === record.expected)
  ) {
    return (
      moves.some(({ job }) => guardOf(sql, job.id)?.[1] === revision) ||
      records.some((record) => revisionOf(sql, record) === revision)
    );
  }
  insert(sql, inserts);
  const counts = new CountChanges();
  for (const job of inserts) counts.add(job.queue, job.state, 1);
  for (const change of moves) move(sql, change, revision, counts);
  counts.save(sql);
  for (const { kind, key, value, dueAt = 0 } of records) {
    if (value === null) sql.run('DELETE FROM nexjob_records WHERE kind = ? AND record_key = ?', kind, key);
    else sql.run('REPLACE INTO nexjob_records VALUES (?, ?, ?, ?, ?)', kind, key, revision, dueAt, value);
  }
  return true;
}

export function purge(sql: Sql, queue: string, state: FinishedState, before: number, limit: number): number {
  const count = sql.run(PURGE, queue, state, timeKey(before), Math.min(limit, 1000));
  if (count > 0) sql.run(COUNT, state, queue, -count);
  return count;
}
