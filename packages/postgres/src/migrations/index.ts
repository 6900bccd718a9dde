import type { Migration } from '@nexjob/core/storage';
import format1 from './1.sql?raw';
import format2 from './2.sql?raw';

/** Each runs inside a PL/pgSQL block, with the schema alone on the search path. A released one is never edited. */
export const MIGRATIONS: readonly Migration<string>[] = [
  { steps: [format1], breaking: true },
  { steps: [format2], breaking: true },
];

const UNCHANGED_TABLES = [
  'jobs',
  'ready',
  'scheduled',
  'claims',
  'departures',
  'timeline',
  'tallies',
  'notes',
  'records',
];

/** The tables that the migrations up to a format leave behind. */
export const tablesOf = (format: number) => [...UNCHANGED_TABLES, format < 2 ? 'outcomes' : 'finished'];

const primaryKey = (table: string, columns: string) => ({
  name: `${table}_pkey`,
  sql: `ALTER TABLE ${table} ADD PRIMARY KEY (${columns})`,
});
const index = (name: string, definition: string) => ({ name, sql: `CREATE INDEX ${name} ON ${definition}` });

/** The indexes of the latest format, for rebuilding. A restore makes them last, so one that was cut short lacks some. */
export const INDEXES = [
  primaryKey('jobs', 'id'),
  primaryKey('ready', 'lane_key, run_at, id'),
  primaryKey('scheduled', 'queue, run_at, id'),
  primaryKey('claims', 'revision'),
  primaryKey('departures', 'revision, id'),
  primaryKey('finished', 'id'),
  primaryKey('notes', 'id, name'),
  primaryKey('records', 'kind, key'),
  index('jobs_waiting', "jobs (queue, state, partition, id) WHERE state IN ('awaiting', 'held')"),
  index('timeline_order', 'timeline (queue, state, finished_at)'),
  index('records_due', 'records (kind, due_at, key) WHERE due_at > 0'),
];
