import { isFinished, type JobPage, type JobQuery, type JobRow } from '@nexjob/core/storage';
import type { Session } from './connection/session.js';
import { jobColumns, jobOf, tagText } from './sql/rows.js';
import { KEY_TYPE, keyOf, positionAt, type Range, rangeOf, SQL } from './sql/sort-keys.js';
import { EXACT } from './sql/statement.js';

/** How many jobs one call looks at: fewer if it has to read their inputs. */
const MOST_ROWS = { plain: 2000, text: 500 };

const same = (column: string, value: string) =>
  `(${value} IS NULL OR ${column} + ${SQL.separator} = ${value} + ${SQL.separator})`;

const hasText = (column: string) => `CHARINDEX(LOWER(@text ${EXACT}), LOWER(${column})) > 0`;

const MATCHES = [
  same('j.name', '@name'),
  same('j.part', '@part'),
  same('j.lane', '@lane'),
  '(@node IS NULL OR j.node = @node)',
  '(@tag IS NULL OR CHARINDEX(@tag, j.tags) > 0)',
  '(@id_from IS NULL OR j.id >= @id_from)',
  '(@id_below IS NULL OR j.id < @id_below)',
  `(@text IS NULL OR ${hasText('j.error')} OR ${hasText('j.input')})`,
].join('\nAND ');

/** The keys that a search has yet to look at. */
function remaining({ queue, state, lane, partition, after }: JobQuery): Range {
  const inLane = state === 'enqueued' && lane !== undefined;
  const narrowing = inLane ? [lane, ...(partition === undefined ? [] : [partition])] : [];
  const { low, high } = rangeOf(queue, state, ...narrowing);
  if (!after) return { low, high };
  const key = keyOf(queue, state, after);
  if (isFinished(state)) return { low, high: key };
  return key > low ? { low: key, high } : { low, high };
}

export async function search({ tables, read, listHints }: Session, query: JobQuery): Promise<JobPage> {
  const { name, lane, node, tag, text, limit } = query;
  const [order, furthest, upToEdge] = isFinished(query.state)
    ? ['DESC', 'MIN', 'j.place >= @edge AND j.place < @high']
    : ['ASC', 'MAX', 'j.place > @low AND j.place <= @edge'];
  const rows = await read<unknown[]>({
    text: `DECLARE @edge ${KEY_TYPE}, @examined int;
      SELECT @edge = ${furthest}(ahead.place), @examined = COUNT(*) FROM (
        SELECT TOP (@most) place FROM ${tables.jobs} WITH (${listHints})
        WHERE place > @low AND place < @high ORDER BY place ${order}
      ) AS ahead;
      SELECT TOP (@limit) ${jobColumns('j')} FROM ${tables.jobs} AS j WITH (INDEX (nexjob_jobs_by_place), ${listHints})
      WHERE ${upToEdge} AND ${MATCHES} ORDER BY j.place ${order};
      SELECT CASE WHEN @examined = @most THEN @edge END AS edge;`,
    values: {
      ...remaining(query),
      most: text ? MOST_ROWS.text : MOST_ROWS.plain,
      limit,
      name,
      part: query.partition,
      lane,
      node,
      tag: tag === undefined ? undefined : tagText([tag]),
      id_from: query.idFrom,
      id_below: query.idBelow,
      text: text || undefined,
    },
  });
  const [edge] = rows.pop() as [string | null];
  const jobs = (rows as JobRow[]).map(jobOf);
  if (jobs.length === limit) return { jobs, next: jobs.at(-1) };
  return { jobs, next: edge === null ? undefined : positionAt(edge) };
}
