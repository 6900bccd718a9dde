import type { JobPage, JobPosition, JobQuery } from '../contract.js';
import { hasText, matchesFields } from '../matching.js';
import type { StoredJob } from '../rows.js';
import { type JobTable, startOf } from './job-table.js';

/** One search looks at no more rows than this, and stops once it has read this many characters for `text`. */
const MOST_ROWS = 2_000;
const MOST_TEXT = 4 * 1024 * 1024;

/** Walks one queue and state in its order, filtering, until the page is full or the work is used up. */
export function search(table: JobTable, query: JobQuery): JobPage {
  const jobs: StoredJob[] = [];
  let rows = 0;
  let text = 0;
  for (const row of candidates(table, query)) {
    if (matchesFields(row, query) && (query.text === undefined || hasText(row, query.text))) jobs.push(table.copy(row));
    rows += 1;
    if (query.text !== undefined) text += row.input!.length;
    if (jobs.length >= query.limit || rows >= MOST_ROWS || text >= MOST_TEXT) return { jobs, next: positionOf(row) };
  }
  return { jobs, next: undefined };
}

/** The `enqueued` jobs of a lane stand together, so a search of one need not look at the others. */
function* candidates(table: JobTable, { queue, state, lane, partition, after }: JobQuery): Generator<StoredJob> {
  if (state !== 'enqueued' || lane === undefined) return yield* table.scan(queue, state, after);
  const start = after ? { ...after, lane, partition: partition ?? after.partition } : startOf(lane, partition ?? '');
  for (const row of table.scan(queue, state, start)) {
    if (row.lane !== lane || (partition !== undefined && row.partition !== partition)) return;
    yield row;
  }
}

const positionOf = ({ id, lane, partition, runAt, finishedAt }: StoredJob): JobPosition => ({
  id,
  lane,
  partition,
  runAt,
  finishedAt,
});
