import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ConfigurationError, checkOptions } from '@nexjob/core/storage';
import type { Database } from 'better-sqlite3';
import * as v from 'valibot';
import { checkSameCopy } from './other-copies.js';

/** What `sqliteStorage` takes: a `path` or a `database`. */
export interface SqliteOptions {
  /** A file for NexJob alone, on a local disk. It is created if its folder exists. */
  path?: string | URL | undefined;
  /**
   * Your better-sqlite3 connection, to keep jobs in the file that has your tables. NexJob opens one of its own to it.
   */
  database?: { readonly name: string; readonly memory: boolean } | undefined;
  /** `full`, the default, flushes each commit to disk. With `normal`, a power cut can lose the latest commits. */
  synchronous?: 'full' | 'normal' | undefined;
  /** With `false`, a store that is missing or in an older format is refused, and left as it is. */
  migrate?: boolean | undefined;
}

/** The options, checked. */
export interface Settings {
  readonly path: string;
  /** Whether the application has shown that it opens the file with our copy of SQLite. */
  readonly shared: boolean;
  readonly synchronous: 'full' | 'normal';
  readonly migrate: boolean;
}

const IN_MEMORY = 'For jobs in memory, use memoryStorage()';

const sqliteOptions = v.strictObject({
  path: v.optional(
    v.pipe(
      v.union([v.string(), v.instance(URL)], 'must be the path of a file'),
      v.transform((path) => String(path).trim()),
      v.check((path) => path !== '' && !path.includes(':memory:'), `must be the path of a file. ${IN_MEMORY}`),
      // Either would quietly open a new, empty file beside the one that was meant.
      v.check((path) => !/^(["']).*\1$/.test(path), 'has quotes around it, as some .env loaders leave them'),
      v.check((path) => !/^sqlite3?:/i.test(path), 'must be the path of a file, without "sqlite:" before it'),
      v.transform((path) => (path.startsWith('file://') ? fileURLToPath(path) : path.replace(/^file:/, ''))),
    ),
  ),
  database: v.optional(
    v.pipe(
      v.custom<Database>((value) => typeof value === 'object' && value !== null, 'must be a better-sqlite3 Database'),
      v.check((db) => !db.memory, `must be a connection to a file. ${IN_MEMORY}`),
    ),
  ),
  synchronous: v.optional(v.pipe(v.string(), v.toLowerCase(), v.picklist(['full', 'normal'])), 'full'),
  migrate: v.optional(v.boolean(), true),
});

export function readOptions(options: SqliteOptions): Settings {
  const { path, database, ...rest } = checkOptions('sqliteStorage', sqliteOptions, options);
  if (path && database) throw new ConfigurationError('sqliteStorage: give "path" or "database", not both');
  if (database) checkSameCopy(database, 'database');
  const file = path ?? database?.name;
  if (file === undefined) throw new ConfigurationError('sqliteStorage: "path" is required, or else "database"');
  return { ...rest, path: resolve(file), shared: database !== undefined };
}
