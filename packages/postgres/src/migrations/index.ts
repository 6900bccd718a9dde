import type { Migration } from '@nexjob/core/storage';
import format1 from './1.sql?raw';
import format2 from './2.sql?raw';
import format2SqlApi from './2-sql-api.sql?raw';

/** Each runs inside a PL/pgSQL block, with the schema alone on the search path. A released one is never edited. */
export const MIGRATIONS: readonly Migration<string>[] = [
  { steps: [format1], breaking: true },
  { steps: [format2, format2SqlApi], breaking: true },
];

/** The tables that the migrations up to a format leave behind. */
export const tablesOf = (format: number) =>
  `jobs ready scheduled claims departures ${format < 2 ? 'outcomes' : 'finished'} timeline tallies notes records`.split(
    ' ',
  );

/** The indexes of the latest format, for rebuilding. A restore makes them last, so one that was cut short lacks some. */
export const INDEXES = {
  jobs_pkey: 'ALTER TABLE jobs ADD PRIMARY KEY (id)',
  ready_pkey: 'ALTER TABLE ready ADD PRIMARY KEY (lane_key, run_at, id)',
  scheduled_pkey: 'ALTER TABLE scheduled ADD PRIMARY KEY (queue, run_at, id)',
  claims_pkey: 'ALTER TABLE claims ADD PRIMARY KEY (revision)',
  departures_pkey: 'ALTER TABLE departures ADD PRIMARY KEY (revision, id)',
  finished_pkey: 'ALTER TABLE finished ADD PRIMARY KEY (id)',
  notes_pkey: 'ALTER TABLE notes ADD PRIMARY KEY (id, name)',
  records_pkey: 'ALTER TABLE records ADD PRIMARY KEY (kind, key)',
  jobs_waiting: "CREATE INDEX jobs_waiting ON jobs (queue, state, partition, id) WHERE state IN ('awaiting', 'held')",
  timeline_order: 'CREATE INDEX timeline_order ON timeline (queue, state, finished_at)',
  records_due: 'CREATE INDEX records_due ON records (kind, due_at, key) WHERE due_at > 0',
};
