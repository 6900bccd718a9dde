import {
  INLINE_SIZE,
  type JobPosition,
  type JobRow,
  type JobState,
  jobTable,
  type StoredJob,
  sortKey,
} from '@nexjob/core/storage';

/**
 * No text from core holds a control character, so this one separates parts. A space is the next that sorts above it.
 */
export const SEPARATOR = '\x1f';

/** The notes that hold a large input or result. Core's own names have no control characters. */
export const BODY_NOTES = { input: `${SEPARATOR}input`, result: `${SEPARATOR}result` } as const;

/** Sorts above any sort key or record key. */
export const TOP = '\u{10ffff}';

/** What orders a job, before its id, among those of its queue and state. */
export const sortKeyOf = (state: JobState, job: JobPosition): string => sortKey(state, job, SEPARATOR);

/** The bounds of the sort keys of a lane's `enqueued` jobs, or of those of one partition in it. */
export function rangeOf(lane: string, partition?: string): [from: string, below: string] {
  const prefix = partition === undefined ? lane : lane + SEPARATOR + partition;
  return [prefix + SEPARATOR, `${prefix} `];
}

const table = jobTable(SEPARATOR);

export const { tagText } = table;

/** The SQL for the stored form of an id, by default one that is a parameter. */
export const idBytes = (id = '?'): string => `unhex(${id}, '-')`;

/** The job in a row that starts with `COLUMNS`. */
export function jobOf(row: JobRow<unknown[]>): StoredJob {
  const [hex] = row;
  row[0] = `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20)}`;
  return table.jobOf(row);
}

/** What a row holds of an input or result. */
export const inline = (body: string): string | null => (body.length > INLINE_SIZE ? null : body);

/** The columns of a job that follow its id. */
export const FIELDS =
  'queue, name, part, tags, state, lane, revision, attempts, run_at, started_at, finished_at, node, error, meta, input, result';

export const COLUMNS = `lower(hex(id)), ${FIELDS}`;

/** The values of the id and those fields, and then the sort key. */
export const rowOf = (job: StoredJob): JobRow<[sortKey: string]> => [
  job.id,
  job.queue,
  job.name,
  job.partition,
  tagText(job.tags),
  job.state,
  job.lane,
  job.revision,
  job.attempts,
  job.runAt,
  job.startedAt,
  job.finishedAt,
  job.node,
  job.error,
  job.meta,
  inline(job.input ?? ''),
  inline(job.result ?? ''),
  sortKeyOf(job.state, job),
];
