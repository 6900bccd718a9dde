import { ConfigurationError, checkOptions } from '@nexjob/core/storage';
import { Connection, type ConnectionConfiguration } from 'tedious';
import * as v from 'valibot';
import { connectionConfig } from './connection/connection-string.js';
import { withSafeEncryption } from './connection/encryption.js';

/** Options of `sqlServerStorage`. Give either `connectionString` or `config`. */
export interface SqlServerStorageOptions {
  /** As in .NET, such as `Server=host,1433;Database=app;User Id=app;Password=secret`. */
  connectionString?: string | undefined;
  /** What you would pass to tedious's `Connection`. */
  config?: ConnectionConfiguration | undefined;
  /** The schema that holds NexJob's tables. Default `nexjob`. */
  schema?: string | undefined;
  /** Whether to create and upgrade the schema on connecting. Default `true`. Otherwise see `migrationSql`. */
  migrate?: boolean | undefined;
  /** The size of the pool. Default 6. A node that listens has one connection more. */
  maxConnections?: number | undefined;
}

const schema = v.optional(
  v.pipe(
    v.string(),
    v.check((name) => name !== '' && name.length <= 128, 'must be 1 to 128 characters long'),
    v.check((name) => !/[\p{Cc}\p{Cs}]|\s$/u.test(name), 'must have no control characters or trailing spaces'),
  ),
  'nexjob',
);

const storageOptions = v.pipe(
  v.strictObject({
    connectionString: v.optional(v.string()),
    config: v.optional(
      v.custom<ConnectionConfiguration>((config) => Object(config) === config, 'must be a tedious configuration'),
    ),
    schema,
    migrate: v.optional(v.boolean(), true),
    maxConnections: v.optional(
      v.custom<number>((size) => Number.isInteger(size) && Number(size) > 0, 'must be a whole number from 1'),
      6,
    ),
  }),
  v.check((given) => Boolean(given.connectionString || given.config), '"connectionString" or "config" is required'),
  v.check((given) => !(given.connectionString && given.config), 'give "connectionString" or "config", not both'),
);

/** Checks the options of `sqlServerStorage`. */
export function readOptions(options: unknown) {
  const { connectionString, config: given, ...rest } = checkOptions('sqlServerStorage', storageOptions, options);
  const config = given ? withSafeEncryption(given) : connectionConfig(connectionString!);
  try {
    // This checks the configuration, and opens nothing.
    new Connection(config);
  } catch (cause) {
    throw new ConfigurationError(`sqlServerStorage: ${(cause as Error).message}`, { cause });
  }
  return { ...rest, config };
}

/** The options, checked and with their defaults. */
export type Settings = ReturnType<typeof readOptions>;

/** Checks the options of `migrationSql`. */
export const readSchemaOption = (options: unknown): string =>
  checkOptions('migrationSql', v.strictObject({ schema }), options).schema;
