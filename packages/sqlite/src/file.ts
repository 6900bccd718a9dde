import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { ConfigurationError } from '@nexjob/core/storage';
import Sqlite, { type Database } from 'better-sqlite3';
import { checkVersion, migrate } from './schema.js';

const codeOf = (error: unknown) => String((error as { code?: unknown } | undefined)?.code);

/** Whether another connection has the lock. Nothing was changed, and the call can be made again. */
export const isBusy = (error: unknown): boolean => /^SQLITE_(BUSY|PROTOCOL)/.test(codeOf(error));

/** Opens a file. SQLite's own wait for a lock would stall the event loop, so it is off and callers wait by timer. */
export const connectTo = (path: string, fileMustExist = false): Database =>
  new Sqlite(path, { timeout: 0, fileMustExist });

/** One name for a file, however it was reached. */
export const fileOf = (db: Database): string => realpathSync(db.name);

function causeOf(error: unknown, path: string): string | undefined {
  const code = codeOf(error);
  if (!existsSync(dirname(path))) return `its folder ${dirname(path)} does not exist`;
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return 'it is a folder, not a file';
  if (code === 'SQLITE_NOTADB') return 'it is not a SQLite database';
  if (code.startsWith('SQLITE_CORRUPT')) return 'the database is damaged';
  if (/^SQLITE_(READONLY|CANTOPEN)/.test(code)) return 'the file or its folder is read-only, or closed to this user';
  return undefined;
}

/** A read-only file opens without complaint, so this makes a write that changes nothing. */
function checkWritable(db: Database): void {
  try {
    db.exec('DELETE FROM nexjob_hints WHERE 0');
  } catch (error) {
    if (!isBusy(error)) throw error;
  }
}

/** Opens or creates the database, in WAL mode and with its schema up to date. */
export function openDatabase(path: string, synchronous: string, mayMigrate = true): Database {
  if (!mayMigrate && !existsSync(path)) {
    throw new ConfigurationError(`sqliteStorage: there is no database at ${path}, and migrate is false`);
  }
  let db: Database | undefined;
  try {
    db = connectTo(path, !mayMigrate);
    if (!mayMigrate) checkVersion(db);
    // Each checkpoint costs three flushes, and writes a page once however often it has changed.
    db.pragma('wal_autocheckpoint = 2000');
    db.pragma('journal_mode = WAL');
    db.pragma(`synchronous = ${synchronous}`);
    // On macOS a plain flush stops at the drive's cache.
    if (synchronous === 'full') db.pragma('fullfsync = ON');
    // Savepoints keep their undo pages here.
    db.pragma('temp_store = MEMORY');
    migrate(db);
    checkWritable(db);
    return db;
  } catch (error) {
    db?.close();
    const cause = causeOf(error, path);
    throw cause ? new ConfigurationError(`sqliteStorage: cannot use ${path}: ${cause}`, { cause: error }) : error;
  }
}
