import {
  type GetOptions,
  isFinished,
  type JobPage,
  type JobQuery,
  type JobRow,
  type JobState,
  LIVE_STATES,
  type RecordQuery,
  type StateCount,
  type StoredJob,
  type StoredRecord,
} from '@nexjob/core/storage';
import { BODY_NOTES, COLUMNS, idBytes, jobOf, rangeOf, SEPARATOR, sortKeyOf, TOP, tagText } from './rows.js';
import { LIMIT, type Sql } from './sql.js';

/** A search holds the event loop for about this many milliseconds before it hands back a position. */
const SEARCH_SLICE = 15;

const BY_ID = `SELECT ${COLUMNS} FROM nexjob_jobs WHERE id = ${idBytes()}`;
const NOTE = `SELECT value FROM nexjob_notes WHERE id = ${idBytes()} AND name = ?`;
const NOTES = `SELECT name, value FROM nexjob_notes WHERE id = ${idBytes()} AND name >= ' '`;
const LARGE_INPUT = `(SELECT value FROM nexjob_notes n WHERE n.id = nexjob_jobs.id AND n.name = '${BODY_NOTES.input}')`;

export function get(sql: Sql, ids: readonly string[], { bodies, notes }: GetOptions): StoredJob[] {
  const body = (id: string, field: 'input' | 'result') => sql.first<[string]>(NOTE, id, BODY_NOTES[field])?.[0];
  return ids.flatMap((id) => {
    const row = sql.first<JobRow>(BY_ID, id);
    if (!row) return [];
    const job = jobOf(row);
    if (!bodies && !notes) return job;
    const named = notes && sql.all<[string, string]>(NOTES, id);
    return {
      ...job,
      ...(bodies && { input: job.input ?? body(id, 'input'), result: job.result ?? body(id, 'result') }),
      ...(named && { notes: Object.fromEntries(named) }),
    };
  });
}

const MATCHES = `(:name IS NULL OR name = :name) AND (:tag IS NULL OR instr(tags, :tag))
  AND (:partition IS NULL OR part = :partition) AND (:lane IS NULL OR lane = :lane) AND (:node IS NULL OR node = :node)
  AND (:idFrom IS NULL OR id >= ${idBytes(':idFrom')}) AND (:idBelow IS NULL OR id < ${idBytes(':idBelow')})
  AND (:text IS NULL OR instr(lower(error), lower(:text)) OR instr(lower(coalesce(input, ${LARGE_INPUT})), lower(:text)))`;

/** Every row comes back, with whether it matches, so that a search can stop on time however few of them match. */
const walk = (range: string) =>
  `SELECT hex(id), CASE WHEN ${MATCHES} THEN 1 END FROM nexjob_jobs WHERE queue = :queue AND state = :state AND ${range}`;
const FORWARDS = walk(`(sort_key, id) > (:start, ${idBytes(':id')}) AND sort_key < :below ORDER BY sort_key, id`);
const BACKWARDS = walk(`(sort_key, id) < (:start, ${idBytes(':id')}) ORDER BY sort_key DESC, id DESC`);

export function search(sql: Sql, query: JobQuery): JobPage {
  const { queue, state, lane, tag, after, limit } = query;
  const backwards = isFinished(state);
  const [from, below] = state === 'enqueued' && lane !== undefined ? rangeOf(lane, query.partition) : ['', TOP];
  const start = after ? sortKeyOf(state, after) : backwards ? below : from;
  const { name, partition, node, idFrom, idBelow, text } = query;
  const filters = {
    name,
    partition,
    node,
    idFrom,
    idBelow,
    text,
    lane,
    tag: tag === undefined ? null : tagText([tag]),
  };
  const range = { queue, state, start, id: after?.id ?? '', below };

  const deadline = performance.now() + SEARCH_SLICE;
  const ids: string[] = [];
  let last: string | undefined;
  for (const [id, matches] of sql.each<[string, 1 | null]>(backwards ? BACKWARDS : FORWARDS, {
    ...filters,
    ...range,
  })) {
    if (matches) ids.push(id);
    if (ids.length < limit && performance.now() < deadline) continue;
    last = id;
    break;
  }
  return { jobs: get(sql, ids, {}), next: last === undefined ? undefined : get(sql, [last], {})[0] };
}

/** For each unfinished state, skips from queue to queue along the index, and counts the jobs there. */
const COUNTS = `WITH RECURSIVE queues (state, queue) AS (
    SELECT value, (SELECT min(queue) FROM nexjob_jobs WHERE state = value) FROM json_each(?)
    UNION ALL
    SELECT state, (SELECT min(queue) FROM nexjob_jobs WHERE state = queues.state AND queue > queues.queue)
    FROM queues WHERE queue IS NOT NULL
  )
  SELECT queue, state, (SELECT count(*) FROM nexjob_jobs WHERE state = queues.state AND queue = queues.queue) FROM queues
  UNION ALL SELECT queue, state, count FROM nexjob_counts`;

export const counts = (sql: Sql): StateCount[] =>
  sql
    .all<[string, JobState, number]>(COUNTS, JSON.stringify(LIVE_STATES))
    .flatMap(([queue, state, count]) => (count > 0 ? { queue, state, count } : []));

type RecordRow = [key: string, value: string, revision: string, dueAt: number];

const RECORDS = 'SELECT record_key, value, revision, due_at FROM nexjob_records WHERE kind = ?';

function recordRows(sql: Sql, query: RecordQuery): RecordRow[] {
  const { kind } = query;
  if ('keys' in query)
    return query.keys.flatMap((key) => sql.all<RecordRow>(`${RECORDS} AND record_key = ?`, kind, key));
  if ('dueBy' in query)
    return sql.all(
      `${RECORDS} AND due_at > 0 AND due_at <= ? ORDER BY due_at ${LIMIT}`,
      kind,
      query.dueBy,
      query.limit,
    );
  const { after = '', reverse, limit } = query;
  const range = `${RECORDS} AND record_key >= ? AND record_key < ? ORDER BY record_key ${reverse ? 'DESC' : 'ASC'} ${LIMIT}`;
  return query.prefixes.flatMap((prefix) =>
    sql.all<RecordRow>(range, kind, after < prefix ? prefix : after + SEPARATOR, prefix + TOP, limit),
  );
}

export const records = (sql: Sql, query: RecordQuery): StoredRecord[] =>
  recordRows(sql, query).map(([key, value, revision, dueAt]) => ({ key, value, revision, dueAt }));

export const recordKinds = (sql: Sql): string[] =>
  sql.all<[kind: string]>('SELECT DISTINCT kind FROM nexjob_records').flat();
