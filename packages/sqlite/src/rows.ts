import {
  INLINE_SIZE,
  isFinished,
  type JobPosition,
  type JobRow,
  type JobState,
  jobTable,
  type StoredJob,
} from '@nexjob/core/storage';

/** No text from core holds a control character, so this one separates parts. A space is the next that sorts above it. */
export const SEPARATOR = '\x1f';

/** The notes that hold a large input or result. Core's own names have no control characters. */
export const BODY_NOTES = { input: `${SEPARATOR}input`, result: `${SEPARATOR}result` } as const;

/** Sorts above any place or key. */
export const TOP = '\u{10ffff}';

/** The place of a time. */
export const timePlace = (ms: number): string => String(Math.floor(ms)).padStart(15, '0');

/** The place of a lane and partition, and the first place past all of that lane's. */
export const lanePlace = (lane: string, partition = ''): string => lane + SEPARATOR + partition;
export const pastLane = (lane: string): string => `${lane} `;

/** What orders a job, before its id, among those of its queue and state. */
export function placeOf(state: JobState, job: JobPosition): string {
  if (state === 'enqueued') return lanePlace(job.lane, job.partition);
  if (state === 'scheduled') return timePlace(job.runAt);
  return isFinished(state) ? timePlace(job.finishedAt) : '';
}

const table = jobTable(SEPARATOR);

export const { tagText } = table;

/** The SQL for the stored form of an id, by default one that is a parameter. */
export const packed = (id = '?'): string => `unhex(${id}, '-')`;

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

/** The values of the id and those fields, and then the place. */
export const rowOf = (job: StoredJob): JobRow<[place: string]> => [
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
  placeOf(job.state, job),
];
