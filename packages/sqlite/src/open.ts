import { existsSync } from 'node:fs';
import { ConfigurationError, prepareSchema, type StoreContext } from '@nexjob/core/storage';
import type { Database } from 'better-sqlite3';
import { connectTo, explained, isBusy, whenUnlocked } from './file.js';
import type { Settings } from './options.js';
import { checkUnsharedFile } from './other-copies.js';
import { createIfNew, schemaOf } from './schema.js';

/** Connects to the file, and changes nothing in it. */
function connect({ path, shared, synchronous, migrate }: Settings): Database {
  if (!migrate && !existsSync(path)) {
    throw new ConfigurationError(`sqliteStorage: there is no database at ${path}, and migrate is false`);
  }
  if (!shared) checkUnsharedFile(path);
  const db = connectTo(path);
  try {
    // Each checkpoint costs three flushes, and writes a page once however often it has changed.
    db.pragma('wal_autocheckpoint = 2000');
    db.pragma(`synchronous = ${synchronous}`);
    // On macOS a plain flush stops at the drive's cache.
    if (synchronous === 'full') db.pragma('fullfsync = ON');
    // Savepoints keep their undo pages here.
    db.pragma('temp_store = MEMORY');
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** A read-only file opens without complaint, so this makes a write that changes nothing. */
function checkWritable(db: Database): void {
  try {
    db.exec('DELETE FROM nexjob_notifications WHERE 0');
  } catch (error) {
    if (!isBusy(error)) throw error;
  }
}

/**
 * Sets a new file up at once, since the first use may come inside the caller's transaction, which would lock that out.
 */
export function createEarly(settings: Settings): void {
  let db: Database | undefined;
  try {
    db = connect(settings);
    createIfNew(db);
  } catch {
    // `openDatabase` meets the same obstacle, and reports it to someone who is waiting for an answer.
  } finally {
    db?.close();
  }
}

/** Opens or creates the database, in WAL mode and in today's format. */
export async function openDatabase(settings: Settings, context: StoreContext): Promise<Database> {
  // A little less than core waits, so that it hears of the lock rather than of silence.
  const patience = context.timeout * 0.9;
  const db = await whenUnlocked(patience, () => connect(settings)).catch((error) => {
    throw explained(error, settings.path);
  });
  try {
    await prepareSchema(schemaOf(db, settings.migrate, patience), context);
    await whenUnlocked(patience, () => db.pragma('journal_mode = WAL'));
    checkWritable(db);
    return db;
  } catch (error) {
    db.close();
    throw explained(error, settings.path);
  }
}
