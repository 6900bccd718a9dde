import { hasText, isFinished, type JobPage, type JobQuery, matchesFields, type StoredJob } from '@nexjob/core/storage';
import type { Primary } from './connection/primary.js';
import { searchRange } from './layout/entries.js';
import { inputKey } from './layout/keys.js';
import { parseJobs } from './layout/rows.js';
import { setAside } from './scripts/repair.js';
import { scan } from './scripts/scan.js';

/** Rows read by one script, which holds up every other client while it runs. */
const ROWS_PER_SCAN = 500;
/** One search stops after reading this many rows, or this many characters of rows and large inputs. */
const MOST_ROWS = 5000;
const MOST_CHARACTERS = 8_000_000;

/** Walks an index and filters here rather than in Lua, which keeps the work off the server's one thread. */
export async function searchJobs(primary: Primary, query: JobQuery): Promise<JobPage> {
  const { state, queue, text, limit } = query;
  const direction = isFinished(state) ? ['REV'] : [];
  const jobs: StoredJob[] = [];
  let after = query.after;
  let characters = 0;

  async function matchesText({ id, input, error }: StoredJob, text: string): Promise<boolean> {
    const large = input === undefined ? await primary.send<string | null>('get', [primary.base + inputKey(id)]) : '';
    characters += large?.length ?? 0;
    return hasText({ input: input ?? large ?? '', error }, text);
  }

  for (let rows = 0; rows < MOST_ROWS && characters < MOST_CHARACTERS; ) {
    // The first scan reads no more than is needed if every row matches.
    const count = rows === 0 ? Math.min(limit, ROWS_PER_SCAN) : ROWS_PER_SCAN;
    const range = [...searchRange(query, after), 'BYLEX', ...direction, 'LIMIT', 0, count];
    const [reply, entries] = await primary.run(scan, [state, queue, after?.id ?? '', ...range]);
    for (const [index, job] of parseJobs(reply).entries()) {
      if (!job) {
        await primary.run(setAside, [queue, state, entries[index]!, isFinished(state) ? state : 'failed']);
        continue;
      }
      after = job;
      characters += job.input?.length ?? 0;
      if (matchesFields(job, query) && (text === undefined || (await matchesText(job, text)))) jobs.push(job);
      if (jobs.length === limit || characters >= MOST_CHARACTERS) return { jobs, next: job };
    }
    if (entries.length < count) return { jobs, next: undefined };
    rows += count;
    characters += reply[2].length;
  }
  return { jobs, next: after };
}
