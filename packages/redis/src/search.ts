import { isFinished, type JobPage, type JobQuery, type StoredJob } from '@nexjob/core/storage';
import type { Primary } from './connection/primary.js';
import { inputKey } from './layout/keys.js';
import { searchRange } from './layout/places.js';
import { parseJobs } from './layout/rows.js';
import { scan } from './scripts/scan.js';

/** Rows read by one script, which holds up every other client while it runs. */
const ROWS_PER_SCAN = 500;
/** One search stops after reading this many rows, or this many characters of rows and large inputs. */
const MOST_ROWS = 5000;
const MOST_CHARACTERS = 8_000_000;

const foldCase = (text: string) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

const matchesFields = (job: StoredJob, query: JobQuery) =>
  (query.name === undefined || job.name === query.name) &&
  (query.tag === undefined || job.tags.includes(query.tag)) &&
  (query.partition === undefined || job.partition === query.partition) &&
  (query.lane === undefined || job.lane === query.lane) &&
  (query.node === undefined || job.node === query.node) &&
  (query.idFrom === undefined || job.id >= query.idFrom) &&
  (query.idBelow === undefined || job.id < query.idBelow);

/** Walks an index and filters here rather than in Lua, which keeps the work off the server's one thread. */
export async function searchJobs(primary: Primary, query: JobQuery): Promise<JobPage> {
  const text = query.text === undefined ? undefined : foldCase(query.text);
  const direction = isFinished(query.state) ? ['REV'] : [];
  const jobs: StoredJob[] = [];
  let after = query.after;
  let characters = 0;

  async function hasText(job: StoredJob, text: string): Promise<boolean> {
    const input = job.input ?? (await primary.send<string | null>('get', [primary.base + inputKey(job.id)])) ?? '';
    if (job.input === undefined) characters += input.length;
    return foldCase(input).includes(text) || foldCase(job.error).includes(text);
  }

  for (let rows = 0; rows < MOST_ROWS && characters < MOST_CHARACTERS; ) {
    // The first scan hopes that every row matches.
    const count = rows === 0 ? Math.min(query.limit, ROWS_PER_SCAN) : ROWS_PER_SCAN;
    const range = [...searchRange(query, after), 'BYLEX', ...direction, 'LIMIT', 0, count];
    const reply = await primary.run(scan, [query.state, query.queue, after?.id ?? '', ...range]);
    const scanned = parseJobs(reply).filter((job) => job !== undefined);
    for (const job of scanned) {
      after = job;
      if (matchesFields(job, query) && (text === undefined || (await hasText(job, text)))) jobs.push(job);
      if (jobs.length === query.limit || characters >= MOST_CHARACTERS) return { jobs, next: job };
    }
    if (scanned.length < count) return { jobs, next: undefined };
    rows += count;
    characters += reply[1].reduce((sum, row) => sum + row.length, reply[2].length);
  }
  return { jobs, next: after };
}
