import type { Claim, JobRow, Lane, Promotion, StoredJob } from '@nexjob/core/storage';
import type { Session } from './connection/session.js';
import { jobColumns, jobOf } from './sql/rows.js';
import {
  firstUnlocked,
  KEY_TYPE,
  keyInSql,
  RANGE_TYPES,
  type Range,
  rangeOf,
  rangeUpTo,
  SEPARATOR,
  SQL,
} from './sql/sort-keys.js';
import { atomically, EXACT, forEach, numbered, PAGE, rowsIn } from './sql/statement.js';

export async function claim({ tables, write }: Session, request: Claim): Promise<StoredJob[][]> {
  const { node, revision, startedAt, takes } = request;
  const ranges = takes.map(({ queue, lane, partition, limit }) => ({
    size: limit,
    ...rangeOf(queue, 'enqueued', lane, partition),
  }));
  const rows = await write<JobRow<[take: number]>>({
    text: `UPDATE j SET state = 'processing', place = ${keyInSql('processing')},
        node = @node, revision = @revision, started_at = @started_at, attempts = j.attempts + 1
      OUTPUT ${jobColumns('inserted')}, t.ordinal
      FROM ${rowsIn('@takes', { ordinal: 'int', size: 'int', ...RANGE_TYPES })} AS t
      CROSS APPLY ${firstUnlocked(tables, ['t.size', 't.low', 't.high'], (job) => `${job}.state = 'enqueued'`)};`,
    values: { takes: numbered(ranges), node, revision, started_at: startedAt },
  });
  const lists = takes.map((): StoredJob[] => []);
  for (const row of rows) lists[row[17]]!.push(jobOf(row));
  return lists.map((jobs) => jobs.sort((a, b) => a.runAt - b.runAt || (a.id < b.id ? -1 : 1)));
}

/**
 * The earliest `runAt` of each of these queues that has scheduled jobs. It skips a row that was edited to another
 * state or a later time, which promotion skips too.
 */
async function firstRuns({ tables, read, listHints }: Session, queues: readonly string[], now: number) {
  const rows = await read<[queue: string, runAt: string]>({
    text: `SELECT head.queue, head.run_at FROM ${rowsIn('@ranges', { ...RANGE_TYPES, due: KEY_TYPE })} AS r
      CROSS APPLY (
        SELECT TOP (1) j.queue, j.run_at FROM ${tables.jobs} AS j WITH (${listHints})
        WHERE j.place > r.low AND j.place < r.high AND j.state = 'scheduled' AND (j.run_at <= @now OR j.place > r.due)
        ORDER BY j.place
      ) AS head;`,
    values: {
      ranges: queues.map((queue) => ({ ...rangeOf(queue, 'scheduled'), due: rangeUpTo(queue, 'scheduled', now).high })),
      now,
    },
  });
  return rows.map(([queue, runAt]) => ({ queue, runAt: Number(runAt) })).sort((a, b) => a.runAt - b.runAt);
}

export async function promote(
  session: Session,
  queues: readonly string[],
  now: number,
  limit: number,
): Promise<Promotion> {
  const { tables, write } = session;
  const waiting = await firstRuns(session, queues, now);
  const due = waiting.filter(({ runAt }) => runAt <= now);
  if (due.length === 0) return { lanes: [], nextRunAt: waiting[0]?.runAt };

  const isDue = (job: string) => `${job}.state = 'scheduled' AND ${job}.run_at <= @now`;
  const promoteQueue = `
    UPDATE j SET state = 'enqueued', place = ${keyInSql('enqueued')}
    OUTPUT inserted.queue, inserted.lane
    FROM ${firstUnlocked(tables, ['@limit', '@low', '@high'], isDue)};
    SET @limit -= @@ROWCOUNT;
    IF @limit = 0 BREAK;`;
  const rows = await write<[queue: string, lane: string]>({
    text: atomically(forEach('@ranges', RANGE_TYPES, promoteQueue)),
    values: {
      ranges: numbered(due.map(({ queue }) => rangeUpTo(queue, 'scheduled', now))),
      now,
      limit: Math.min(limit, PAGE),
    },
  });
  const gained = new Map(rows.map(([queue, lane]) => [queue + SEPARATOR + lane, { queue, lane }]));
  return { lanes: [...gained.values()], nextRunAt: (await firstRuns(session, queues, now))[0]?.runAt };
}

/**
 * Lists up to `limit` of the lanes, or of the partitions, in some ranges. Each costs one seek: from the first key that
 * has it, the next seek skips all the others that do.
 */
async function distinctIn(
  { tables, read, listHints }: Session,
  ranges: readonly Range[],
  limit: number,
  sizes: boolean,
) {
  const key = `@key ${EXACT}`;
  // A high bound is the range's prefix and one character, so the next part starts just past its length.
  const end = `CHARINDEX(${SQL.separator}, ${key}, DATALENGTH(@high) / 2 + 1)`;
  const readyFrom = (low: string, high: string) =>
    `${tables.jobs} WITH (${listHints}) WHERE place > ${low} AND place < ${high} AND state = 'enqueued'`;
  const listRange = `
    WHILE @limit > 0
    BEGIN
      SET @key = (SELECT TOP (1) place FROM ${readyFrom('@low', '@high')} ORDER BY place);
      IF @key IS NULL BREAK;
      SET @prefix = LEFT(${key}, ${end} - 1);
      SET @start = @prefix + ${SQL.below};
      SET @low = @prefix + ${SQL.above};
      IF @sizes = 1 SELECT @size = COUNT_BIG(*), @oldest = MIN(run_at) FROM ${readyFrom('@start', '@low')};
      INSERT INTO @found (prefix, size, oldest) VALUES (@prefix, @size, @oldest);
      SET @limit -= 1;
    END;`;
  const rows = await read<[prefix: string, size: string | null, oldest: string | null]>({
    text: `DECLARE @key ${KEY_TYPE}, @prefix ${KEY_TYPE}, @start ${KEY_TYPE}, @size bigint, @oldest bigint;
      DECLARE @found TABLE (number int IDENTITY(1, 1) PRIMARY KEY, prefix ${KEY_TYPE}, size bigint NULL, oldest bigint NULL);
      ${forEach('@ranges', RANGE_TYPES, listRange)}
      SELECT prefix, size, oldest FROM @found WHERE size IS NULL OR size > 0 ORDER BY number;`,
    values: { ranges: numbered(ranges), limit, sizes },
  });
  return rows.map(([prefix, size, oldest]) => {
    const [queue, , lane, partition] = prefix.split(SEPARATOR);
    return { queue: queue!, lane: lane!, partition, size: Number(size), oldestRunAt: Number(oldest) };
  });
}

export async function lanes(session: Session, queues: readonly string[], sizes: boolean): Promise<Lane[]> {
  const ranges = queues.map((queue) => rangeOf(queue, 'enqueued'));
  const found = await distinctIn(session, ranges, Number.MAX_SAFE_INTEGER, sizes);
  return found.map(({ queue, lane, size, oldestRunAt }) =>
    sizes ? { queue, lane, size, oldestRunAt } : { queue, lane },
  );
}

export async function partitions(
  session: Session,
  queue: string,
  lane: string,
  after: string,
  limit: number,
): Promise<string[]> {
  const range = { low: rangeOf(queue, 'enqueued', lane, after).high, high: rangeOf(queue, 'enqueued', lane).high };
  return (await distinctIn(session, [range], limit, false)).map(({ partition }) => partition!);
}
