import type { Storage } from '@nexjob/core/storage';
import { faultOf } from './file.js';
import { createEarly, openDatabase } from './open.js';
import { readOptions, type SqliteOptions } from './options.js';
import { storeOn } from './store.js';

export type { SqliteOptions };

/** Keeps jobs in a SQLite file, which several processes on one machine can share. */
export function sqliteStorage(options: SqliteOptions): Storage {
  const settings = readOptions(options);
  if (settings.migrate) createEarly(settings);
  return {
    name: 'sqlite',
    transactions: true,
    embedded: true,
    faultOf,
    connect: async (context) => storeOn(await openDatabase(settings, context), settings, context.timeout),
  };
}
