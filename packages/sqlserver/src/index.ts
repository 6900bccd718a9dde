import { faultOf, prepareSchema, type Storage } from '@nexjob/core/storage';
import { Database } from './connection/database.js';
import { inspect } from './inspect.js';
import { readOptions, readSchemaOption, type SqlServerStorageOptions } from './options.js';
import { allMigrations, schemaOf } from './schema.js';
import { storeOn } from './store.js';

export { connectionConfig } from './connection/connection-string.js';
export type { SqlServerStorageOptions } from './options.js';

/** Keeps jobs in SQL Server 2017 or later, or Azure SQL. */
export function sqlServerStorage(options: SqlServerStorageOptions): Storage {
  const settings = readOptions(options);
  return {
    name: 'sqlserver',
    transactions: true,
    faultOf,
    async connect(context) {
      const database = new Database(settings.config, settings.maxConnections, context.timeout);
      try {
        const setup = await inspect(database, settings.schema, context.logger);
        await prepareSchema(schemaOf(database, setup, settings), context);
        return storeOn(database, setup);
      } catch (error) {
        await database.close();
        throw error;
      }
    },
  };
}

/**
 * The T-SQL that creates NexJob's schema or brings it up to date, for use with `migrate: false`. It is one batch, which
 * applies whole or not at all, and is safe to run again. It does not check whether nodes of an older release are running.
 */
export const migrationSql = (options: { schema?: string | undefined } = {}): string =>
  allMigrations(readSchemaOption(options));
