import { ConfigurationError } from '@nexjob/core/storage';
import type { Database } from 'better-sqlite3';

/**
 * Every name starts with `nexjob_`, since the file may be the application's own.
 *
 * One index orders the jobs of each queue and state by `place` (see rows.ts), which serves claims, promotion, searches
 * and purges alike. The state comes first, so that the running jobs of all queues share a few pages.
 * An id is kept as its 16 bytes, since it stands in the row and in both indexes.
 * A large input or result is NULL in its row and kept among the notes, so that a move never rewrites it.
 * Only finished jobs have counters: there can be millions, while a counter for the rest would cost each enqueue a page.
 */
export const MIGRATIONS = [
  `CREATE TABLE nexjob_jobs (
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
  CREATE TABLE nexjob_migrations (version INTEGER PRIMARY KEY) STRICT;`,
];

function versionOf(db: Database): number {
  const migrated = db.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'nexjob_migrations'").get();
  const version = migrated ? (db.prepare('SELECT max(version) FROM nexjob_migrations').pluck().get() as number) : 0;
  if (version <= MIGRATIONS.length) return version;
  throw new ConfigurationError(
    `sqliteStorage: ${db.name} has schema version ${version}, but this @nexjob/sqlite knows only ${MIGRATIONS.length}. Upgrade the package`,
  );
}

/** Refuses a file that is not up to date, and changes nothing. */
export function checkVersion(db: Database): void {
  const version = versionOf(db);
  if (version === MIGRATIONS.length) return;
  const found = version === 0 ? 'has not been set up' : `is at version ${version} of ${MIGRATIONS.length}`;
  throw new ConfigurationError(`sqliteStorage: ${db.name} ${found}, and migrate is false`);
}

/** Brings the schema up to date. It takes the write lock only if there is something to do. */
export function migrate(db: Database): void {
  if (versionOf(db) === MIGRATIONS.length) return;
  db.transaction(() => {
    for (let version = versionOf(db); version < MIGRATIONS.length; version++) {
      db.exec(MIGRATIONS[version]!);
      db.prepare('INSERT INTO nexjob_migrations VALUES (?)').run(version + 1);
    }
  }).immediate();
}
