import { chunks, type StoredJob } from '@nexjob/core/storage';
import { FIELDS, idBytes, rowOf } from './rows.js';
import type { Sql } from './sql.js';

const ROWS_PER_STATEMENT = 50;

const NAMES = `id, ${FIELDS}, sort_key`.split(', ');
const INDEXES = NAMES.map((_, index) => index);

const marks = (indexes: readonly number[]) => indexes.map((index) => (index === 0 ? idBytes() : '?'));

const INSERT_ONE = `INSERT INTO nexjob_jobs (${NAMES}) VALUES (${marks(INDEXES)}) ON CONFLICT DO NOTHING`;

/**
 * Inserts a full statement's worth of rows, and says how many were new. Handing a value to SQLite costs more than
 * storing it, and the jobs of a batch are mostly alike, so a value that they all share is handed over once.
 */
function insertTogether(sql: Sql, rows: readonly unknown[][]): number {
  const first = rows[0]!;
  const own = INDEXES.filter((index) => rows.some((row) => row[index] !== first[index]));
  const shared = INDEXES.filter((index) => !own.includes(index));
  const values = shared.map((index) => first[index]);
  for (const row of rows) for (const index of own) values.push(row[index]);
  return sql.run(
    `INSERT INTO nexjob_jobs (${[...shared, ...own].map((index) => NAMES[index])})
      SELECT ${marks(shared)}, * FROM (VALUES ${Array(rows.length).fill(`(${marks(own)})`)})
      WHERE true ON CONFLICT DO NOTHING`,
    ...values,
  );
}

/** Inserts the rows of new jobs, or stops and answers `false` on finding that they exist. */
export const insertRows = (sql: Sql, jobs: readonly StoredJob[]): boolean =>
  chunks(jobs, ROWS_PER_STATEMENT).every((some) =>
    some.length === ROWS_PER_STATEMENT
      ? insertTogether(sql, some.map(rowOf)) > 0
      : some.every((job) => sql.run(INSERT_ONE, ...rowOf(job)) > 0),
  );
