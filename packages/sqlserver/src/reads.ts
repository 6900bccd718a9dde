import type {
  GetOptions,
  JobRow,
  JobState,
  RecordQuery,
  StateCount,
  StoredJob,
  StoredRecord,
} from '@nexjob/core/storage';
import type { Session } from './connection/session.js';
import { ID_TYPE, jobColumns, jobOf, PATH_TYPE, pathOf } from './sql/rows.js';
import { SQL } from './sql/sort-keys.js';
import { numbered, rowsIn, SEEK, type Statement } from './sql/statement.js';

function notesIn(json: string | null): Record<string, string> {
  const notes: { name: string; value: string }[] = JSON.parse(json ?? '[]');
  return Object.fromEntries(notes.map(({ name, value }) => [name.slice(0, -1), value]));
}

export async function get(
  { tables, read }: Session,
  ids: readonly string[],
  { bodies = false, notes = false }: GetOptions,
): Promise<StoredJob[]> {
  const notesColumn = `, (SELECT n.name, n.value FROM ${tables.notes} AS n ${SEEK} WHERE n.job_id = j.id FOR JSON PATH) AS notes`;
  const rows = await read<JobRow<[notes: string | null]>>({
    text: `SELECT ${jobColumns('j', '@bodies = 1')}${notes ? notesColumn : ''}
      FROM ${rowsIn('@ids', { id: ID_TYPE })} AS i JOIN ${tables.jobs} AS j ${SEEK} ON j.id = i.id;`,
    values: { ids: ids.map((id) => ({ id })), bodies },
  });
  return rows.map((row) => (notes ? { ...jobOf(row), notes: notesIn(row[17]) } : jobOf(row)));
}

export async function counts({ tables, read, listHints }: Session): Promise<StateCount[]> {
  // The separator keeps apart queues that differ only in trailing spaces.
  const rows = await read<[queue: string, state: JobState, count: string]>({
    text: `SELECT j.queue, j.state, COUNT_BIG(*) AS total
      FROM (
        SELECT queue + ${SQL.separator} AS queue, state FROM ${tables.jobs} WITH (${listHints}) WHERE place > ${SQL.below}
      ) AS j GROUP BY j.queue, j.state;`,
  });
  return rows.map(([queue, state, count]) => ({ queue: queue.slice(0, -1), state, count: Number(count) }));
}

const RECORD = 'r.path, r.value, r.revision, r.due_at';

function recordStatement({ tables: { records }, listHints }: Session, query: RecordQuery): Statement {
  const { kind } = query;
  if ('keys' in query) {
    return {
      text: `SELECT ${RECORD} FROM ${rowsIn('@paths', { path: PATH_TYPE })} AS i
        JOIN ${records} AS r ${SEEK} ON r.path = i.path;`,
      values: { paths: query.keys.map((key) => ({ path: pathOf(kind, key) })) },
    };
  }
  if ('dueBy' in query) {
    return {
      text: `SELECT TOP (@limit) ${RECORD} FROM ${records} AS r WITH (${listHints})
        WHERE r.kind = CAST(@kind AS varchar(16)) AND r.due_at > 0 AND r.due_at <= @due_by ORDER BY r.due_at, r.path;`,
      values: { kind, due_by: query.dueBy, limit: query.limit },
    };
  }
  const { prefixes, after = '', limit } = query;
  const order = query.reverse ? 'DESC' : 'ASC';
  // `!` sorts below every character of a key, and `~` above.
  const ranges = prefixes.map((prefix) => ({
    low: pathOf(kind, after < prefix ? prefix : `${after}!`),
    high: pathOf(kind, `${prefix}~`),
  }));
  return {
    text: `SELECT ${RECORD} FROM ${rowsIn('@ranges', { ordinal: 'int', low: PATH_TYPE, high: PATH_TYPE })} AS i
      CROSS APPLY (
        SELECT TOP (@limit) o.path, o.value, o.revision, o.due_at FROM ${records} AS o ${SEEK}
        WHERE o.path >= i.low AND o.path < i.high ORDER BY o.path ${order}
      ) AS r
      ORDER BY i.ordinal, r.path ${order};`,
    values: { ranges: numbered(ranges), limit },
  };
}

export async function records(session: Session, query: RecordQuery): Promise<StoredRecord[]> {
  const rows = await session.read<[path: string, value: string, revision: string, dueAt: string]>(
    recordStatement(session, query),
  );
  const keyStart = pathOf(query.kind, '').length;
  return rows.map(([path, value, revision, dueAt]) => ({
    key: path.slice(keyStart),
    value,
    revision,
    dueAt: Number(dueAt),
  }));
}

export async function recordKinds({ tables, read, listHints }: Session): Promise<string[]> {
  const rows = await read<[kind: string]>({
    text: `SELECT r.kind FROM ${tables.records} AS r WITH (${listHints}) WHERE r.kind > '' GROUP BY r.kind;`,
  });
  return rows.flat();
}
