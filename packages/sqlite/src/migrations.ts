import type { Migration } from '@nexjob/core/storage';

/**
 * Every name starts with `nexjob_`, since the file may be the application's own.
 *
 * One index orders the jobs of each queue and state by their sort key, which serves claims, promotion, searches and
 * purges alike. The state comes first, so that the running jobs of all queues share a few pages.
 * An id is kept as its 16 bytes, since it stands in the row and in both indexes.
 * A large input or result is NULL in its row and kept among the notes, so that a move never rewrites it.
 * Only finished jobs have counters: there can be millions, while a counter for the rest would cost each enqueue a page.
 */
const FORMAT_1 = `CREATE TABLE nexjob_jobs (
    id BLOB NOT NULL UNIQUE, queue TEXT NOT NULL, name TEXT NOT NULL, part TEXT NOT NULL, tags TEXT NOT NULL,
    state TEXT NOT NULL, place TEXT NOT NULL, lane TEXT NOT NULL, revision TEXT NOT NULL, attempts INTEGER NOT NULL,
    run_at INTEGER NOT NULL, started_at INTEGER NOT NULL, finished_at INTEGER NOT NULL, node TEXT NOT NULL,
    error TEXT NOT NULL, meta TEXT NOT NULL, input TEXT, result TEXT
  ) STRICT;
  CREATE INDEX nexjob_jobs_by_place ON nexjob_jobs (state, queue, place, id);

  CREATE TABLE nexjob_notes (id BLOB NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, UNIQUE (id, name)) STRICT;
  CREATE TRIGGER nexjob_job_deleted AFTER DELETE ON nexjob_jobs BEGIN DELETE FROM nexjob_notes WHERE id = old.id; END;

  CREATE TABLE nexjob_counts (
    queue TEXT NOT NULL, state TEXT NOT NULL, count INTEGER NOT NULL, PRIMARY KEY (queue, state)
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE nexjob_records (
    kind TEXT NOT NULL, key TEXT NOT NULL, revision TEXT NOT NULL, due_at INTEGER NOT NULL, value TEXT NOT NULL,
    UNIQUE (kind, key)
  ) STRICT;
  CREATE INDEX nexjob_records_by_due ON nexjob_records (kind, due_at) WHERE due_at > 0;

  CREATE TABLE nexjob_hints (number INTEGER PRIMARY KEY, message TEXT NOT NULL) STRICT;
  CREATE TABLE nexjob_migrations (version INTEGER PRIMARY KEY) STRICT;`;

/**
 * Orders each lane by due time. The two columns are renamed so that a process of format 1, which checks the format only
 * when it connects, gets an error from each statement that would store, claim or move a job or renew its lease.
 */
const FORMAT_2 = `ALTER TABLE nexjob_migrations ADD COLUMN oldest_usable INTEGER NOT NULL DEFAULT 1;
  ALTER TABLE nexjob_hints RENAME TO nexjob_notifications;
  ALTER TABLE nexjob_records RENAME COLUMN key TO record_key;
  ALTER TABLE nexjob_jobs RENAME COLUMN place TO sort_key;
  UPDATE nexjob_jobs SET sort_key = lane || char(31) || part || char(31) || format('%015d', run_at)
    WHERE state = 'enqueued';`;

export const MIGRATIONS: readonly Migration<string>[] = [
  { steps: [FORMAT_1], breaking: true },
  { steps: [FORMAT_2], breaking: true },
];
