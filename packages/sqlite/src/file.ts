import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ConfigurationError, type Storage } from '@nexjob/core/storage';
import Sqlite, { type Database } from 'better-sqlite3';

const codeOf = (error: unknown) => String((error as { code?: unknown } | undefined)?.code);

/** Whether another connection has the lock. Nothing was changed, and the call can be made again. */
export const isBusy = (error: unknown): boolean => /^SQLITE_(BUSY|PROTOCOL)/.test(codeOf(error));

/** A disk that is full or failing is an outage, which calls wait out, and no fault of the job that met it. */
export const faultOf: Storage['faultOf'] = (error) => {
  if (isBusy(error) || codeOf(error) === 'SQLITE_FULL') return 'notApplied';
  return codeOf(error).startsWith('SQLITE_IOERR') ? 'unknown' : undefined;
};

/** Repeats some work for as long as another connection's lock is in its way, or until `ms` have passed. */
export async function whenUnlocked<T>(ms: number, work: () => T): Promise<T> {
  for (const deadline = performance.now() + ms; ; await sleep(5 + Math.random() * 20)) {
    try {
      return work();
    } catch (error) {
      if (!isBusy(error) || performance.now() > deadline) throw error;
    }
  }
}

/** Opens a file. SQLite's own wait for a lock would stall the event loop, so it is off and callers wait by timer. */
export const connectTo = (path: string, options: Sqlite.Options = {}): Database =>
  new Sqlite(path, { timeout: 0, ...options });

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

/** The error for a file that cannot be opened, with the cause in plain words where it is known. */
export function explained(error: unknown, path: string): unknown {
  const cause = error instanceof ConfigurationError ? undefined : causeOf(error, path);
  return cause ? new ConfigurationError(`sqliteStorage: cannot use ${path}: ${cause}`, { cause: error }) : error;
}
