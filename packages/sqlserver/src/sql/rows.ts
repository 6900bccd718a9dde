import { INLINE_SIZE, jobTable, type StoredJob } from '@nexjob/core/storage';
import { KEY_TYPE, keyOf, SEPARATOR } from './sort-keys.js';

/** An id is text, since `uniqueidentifier` sorts by its last bytes first. */
export const ID_TYPE = 'varchar(36)';
export const TEXT_TYPE = 'nvarchar(max)';
export const NOTE_NAME_TYPE = 'nvarchar(81)';
/** Room for a kind, a colon, a key, and one character more in a bound. */
export const PATH_TYPE = 'varchar(220)';

/** The columns that every move with a state sets. */
export const MOVING_TYPES = {
  state: 'varchar(10)',
  place: KEY_TYPE,
  lane: 'nvarchar(220)',
  revision: ID_TYPE,
  attempts: 'bigint',
  run_at: 'bigint',
  started_at: 'bigint',
  finished_at: 'bigint',
  node: ID_TYPE,
  error: TEXT_TYPE,
  meta: TEXT_TYPE,
};

/** The columns that a move which `relabels` a job sets as well. */
export const LABEL_TYPES = { queue: 'nvarchar(128)', part: 'nvarchar(255)', tags: TEXT_TYPE };

export const JOB_TYPES = {
  id: ID_TYPE,
  name: 'nvarchar(200)',
  ...LABEL_TYPES,
  ...MOVING_TYPES,
  input: TEXT_TYPE,
  result: TEXT_TYPE,
};

export const movingValues = (job: StoredJob): Record<keyof typeof MOVING_TYPES, string | number> => ({
  state: job.state,
  place: keyOf(job.queue, job.state, job),
  lane: job.lane,
  revision: job.revision,
  attempts: job.attempts,
  run_at: job.runAt,
  started_at: job.startedAt,
  finished_at: job.finishedAt,
  node: job.node,
  error: job.error,
  meta: job.meta,
});

export const { jobOf, tagText } = jobTable(SEPARATOR);

export const labelValues = (job: StoredJob): Record<keyof typeof LABEL_TYPES, string> => ({
  queue: job.queue,
  part: job.partition,
  tags: tagText(job.tags),
});

export const jobValues = (job: StoredJob): Record<keyof typeof JOB_TYPES, string | number> => ({
  id: job.id,
  name: job.name,
  ...labelValues(job),
  ...movingValues(job),
  input: job.input ?? '',
  result: job.result ?? '',
});

/** A record's key within the table. Its characters all sort above a space, so padding keeps the byte order. */
export const pathOf = (kind: string, key: string): string => `${kind}:${key}`;

/** A note's name as stored: the separator guards its trailing spaces. */
export const noteName = (name: string): string => name + SEPARATOR;

const COLUMNS = 'id queue name part tags state lane revision attempts run_at started_at finished_at node error meta';

/** Selects a `JobRow` from a table. Unless the condition `whole` holds, a large input or result comes as NULL. */
export function jobColumns(table: string, whole?: string): string {
  const body = (name: string) =>
    `CASE WHEN ${whole ? `${whole} OR ` : ''}DATALENGTH(${table}.${name}) <= ${2 * INLINE_SIZE} THEN ${table}.${name} END AS ${name}`;
  return [...COLUMNS.split(' ').map((name) => `${table}.${name}`), body('input'), body('result')].join(', ');
}

/** A sorted copy, in the order of the server's binary collation. */
export const sortBy = <T>(items: readonly T[], textOf: (item: T) => string): T[] =>
  items.toSorted((a, b) => (textOf(a) < textOf(b) ? -1 : 1));
