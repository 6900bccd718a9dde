/**
 * Keeps other copies of SQLite in this process, such as `node:sqlite`, libSQL or Prisma's, from losing our commits.
 * File locks belong to a process, so two copies in one do not see each other's. Each takes itself for the only user of
 * the file: it writes while the other does, and deletes the write-ahead log when it closes.
 */

import { existsSync, statSync } from 'node:fs';
import { ConfigurationError } from '@nexjob/core/storage';
import Sqlite from 'better-sqlite3';
import { connectTo } from './file.js';
import { Sql } from './sql.js';

/** Litestream keeps two tables in a file that it replicates, and it runs in a process of its own. */
const OTHER_TABLE = `SELECT name FROM sqlite_schema WHERE type = 'table'
  AND name NOT GLOB 'nexjob_*' AND name NOT GLOB 'sqlite_*' AND name NOT GLOB '_litestream_*'`;

/** Refuses a connection that the application made with anything but our copy of the driver. */
export function checkSameCopy(db: object, option: string): void {
  if (db instanceof Sqlite) return;
  throw new ConfigurationError(
    `sqliteStorage: "${option}" comes from another SQLite driver or another copy of better-sqlite3, which can corrupt ` +
      'the file. Use better-sqlite3, in one version for your application and NexJob',
  );
}

/** Refuses a file with other people's tables, since nothing shows which copy of SQLite they are used through. */
export function checkUnshared(sql: Sql): void {
  const [table] = sql.first<[string]>(OTHER_TABLE) ?? [];
  if (table === undefined) return;
  throw new ConfigurationError(
    `sqliteStorage: ${sql.db.name} has tables that are not NexJob's, such as ${JSON.stringify(table)}. If you open it ` +
      'with better-sqlite3, pass that connection: sqliteStorage({ database }). With any other driver, such as ' +
      'node:sqlite, libSQL or Prisma, commits would be lost, so give NexJob a file of its own',
  );
}

/**
 * The same check before the file is opened. It only reads, since closing a writer would delete the other copy's log.
 */
export function checkUnsharedFile(path: string): void {
  if (!existsSync(path)) return;
  const db = connectTo(path, { readonly: true });
  try {
    checkUnshared(new Sql(db));
  } finally {
    db.close();
  }
}

/**
 * Gives a check that the file's write-ahead log is still the one that we have open. A commit to a deleted one is lost.
 */
export function watchLog(file: string): () => void {
  // The log's index is deleted with it. Asking about the log itself makes each flush of it dearer on Linux.
  const inode = () => statSync(`${file}-shm`, { throwIfNoEntry: false })?.ino;
  const opened = inode();
  return () => {
    if (inode() === opened) return;
    throw new ConfigurationError(
      `sqliteStorage: ${file}-wal was deleted while in use, so nothing more is written until this process restarts. ` +
        'That happens when the process also opens the file with another driver, such as node:sqlite, libSQL or Prisma',
    );
  };
}
