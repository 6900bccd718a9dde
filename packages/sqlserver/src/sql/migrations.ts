/**
 * A released migration never changes, and a test holds its checksum. Each step is one batch.
 *
 * No index allows page locks, since `READPAST` skips a locked row but waits for a locked page. None is filtered or
 * computed, since those would refuse writes from a caller's connection with other settings.
 */

import type { Migration } from '@nexjob/core/storage';

const CREATE_TABLES = `
CREATE TABLE {schema}.nexjob_jobs (
  id varchar(36) COLLATE Latin1_General_100_BIN2 NOT NULL,
  queue nvarchar(128) COLLATE Latin1_General_100_BIN2 NOT NULL,
  name nvarchar(200) COLLATE Latin1_General_100_BIN2 NOT NULL,
  part nvarchar(255) COLLATE Latin1_General_100_BIN2 NOT NULL,
  tags nvarchar(max) COLLATE Latin1_General_100_BIN2 NOT NULL,
  state varchar(10) COLLATE Latin1_General_100_BIN2 NOT NULL,
  place nvarchar(660) COLLATE Latin1_General_100_BIN2 NOT NULL,
  lane nvarchar(220) COLLATE Latin1_General_100_BIN2 NOT NULL,
  revision varchar(36) COLLATE Latin1_General_100_BIN2 NOT NULL,
  attempts bigint NOT NULL,
  run_at bigint NOT NULL,
  started_at bigint NOT NULL,
  finished_at bigint NOT NULL,
  node varchar(36) COLLATE Latin1_General_100_BIN2 NOT NULL,
  error nvarchar(max) COLLATE Latin1_General_100_BIN2 NOT NULL,
  meta nvarchar(max) COLLATE Latin1_General_100_BIN2 NOT NULL,
  input nvarchar(max) COLLATE Latin1_General_100_BIN2 NOT NULL,
  result nvarchar(max) COLLATE Latin1_General_100_BIN2 NOT NULL,
  CONSTRAINT nexjob_jobs_by_id PRIMARY KEY CLUSTERED (id) WITH (ALLOW_PAGE_LOCKS = OFF)
);
CREATE INDEX nexjob_jobs_by_place ON {schema}.nexjob_jobs (place) INCLUDE (queue, state) WITH (ALLOW_PAGE_LOCKS = OFF);

CREATE TABLE {schema}.nexjob_notes (
  job_id varchar(36) COLLATE Latin1_General_100_BIN2 NOT NULL,
  name nvarchar(81) COLLATE Latin1_General_100_BIN2 NOT NULL,
  value nvarchar(max) COLLATE Latin1_General_100_BIN2 NOT NULL,
  CONSTRAINT nexjob_notes_by_job PRIMARY KEY CLUSTERED (job_id, name) WITH (ALLOW_PAGE_LOCKS = OFF)
);

CREATE TABLE {schema}.nexjob_records (
  path varchar(220) COLLATE Latin1_General_100_BIN2 NOT NULL,
  kind varchar(16) COLLATE Latin1_General_100_BIN2 NOT NULL,
  revision varchar(36) COLLATE Latin1_General_100_BIN2 NOT NULL,
  due_at bigint NOT NULL,
  value nvarchar(max) COLLATE Latin1_General_100_BIN2 NOT NULL,
  CONSTRAINT nexjob_records_by_path PRIMARY KEY CLUSTERED (path) WITH (ALLOW_PAGE_LOCKS = OFF)
);
CREATE INDEX nexjob_records_by_due ON {schema}.nexjob_records (kind, due_at, path) WITH (ALLOW_PAGE_LOCKS = OFF);

CREATE TABLE {schema}.nexjob_hints (
  number bigint IDENTITY(1, 1) NOT NULL,
  message nvarchar(4000) COLLATE Latin1_General_100_BIN2 NOT NULL,
  CONSTRAINT nexjob_hints_by_number PRIMARY KEY CLUSTERED (number) WITH (ALLOW_PAGE_LOCKS = OFF)
);`;

/** Puts the due time into the sort key of each ready job. Format 1 leaves it out, so the constraint refuses its keys. */
const ORDER_BY_DUE_TIME = [
  'DROP INDEX nexjob_jobs_by_place ON {schema}.nexjob_jobs;',
  'ALTER TABLE {schema}.nexjob_jobs ALTER COLUMN place nvarchar(680) COLLATE Latin1_General_100_BIN2 NOT NULL;',
  `UPDATE j SET place = j.queue + NCHAR(2) + N'enqueued' + NCHAR(2) + j.lane + NCHAR(2) + j.part + NCHAR(2)
  + RIGHT('000000000000000' + CAST(j.run_at AS varchar(20)), 15) + NCHAR(2) + j.id
FROM {schema}.nexjob_jobs AS j WHERE j.state = 'enqueued';`,
  `ALTER TABLE {schema}.nexjob_jobs ADD CONSTRAINT nexjob_jobs_need_a_newer_nexjob CHECK (
  state <> 'enqueued' OR DATALENGTH(place) = DATALENGTH(queue) + DATALENGTH(lane) + DATALENGTH(part) + 2 * (DATALENGTH(id) + 28)
);`,
  'CREATE INDEX nexjob_jobs_by_place ON {schema}.nexjob_jobs (place) INCLUDE (queue, state, run_at) WITH (ALLOW_PAGE_LOCKS = OFF);',
  'ALTER TABLE {schema}.nexjob_jobs SET (LOCK_ESCALATION = DISABLE);',
  'ALTER TABLE {schema}.nexjob_notes SET (LOCK_ESCALATION = DISABLE);',
  'ALTER TABLE {schema}.nexjob_records SET (LOCK_ESCALATION = DISABLE);',
  'ALTER TABLE {schema}.nexjob_hints SET (LOCK_ESCALATION = DISABLE);',
];

export const MIGRATIONS: readonly Migration<string>[] = [
  { breaking: true, steps: [CREATE_TABLES] },
  { breaking: true, steps: ORDER_BY_DUE_TIME },
];
