import { chunks, type StoredJob } from '@nexjob/core/storage';
import { FIELDS, packed, rowOf } from './rows.js';
import type { Sql } from './sql.js';

const ROWS_PER_STATEMENT = 50;

const NAMES = `id, ${FIELDS}, place`.split(', ');
const PLACES = NAMES.map((_, place) => place);

const marks = (places: readonly number[]) => places.map((place) => (place === 0 ? packed() : '?'));

const ONE = `INSERT INTO nexjob_jobs (${NAMES}) VALUES (${marks(PLACES)}) ON CONFLICT DO NOTHING`;

/**
 * Inserts a full statement's worth of rows, and says how many were new. Handing a value to SQLite costs more than
 * storing it, and the jobs of a batch are mostly alike, so a value that they all share is handed over once.
 */
function insertTogether(sql: Sql, rows: readonly unknown[][]): number {
  const first = rows[0]!;
  const own = PLACES.filter((place) => rows.some((row) => row[place] !== first[place]));
  const shared = PLACES.filter((place) => !own.includes(place));
  const values = shared.map((place) => first[place]);
  for (const row of rows) for (const place of own) values.push(row[place]);
  return sql.run(
    `INSERT INTO nexjob_jobs (${[...shared, ...own].map((place) => NAMES[place])})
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
      : some.every((job) => sql.run(ONE, ...rowOf(job)) > 0),
  );
