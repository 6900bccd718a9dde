import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { Storage } from '@nexjob/core';
import { UsageError } from '../errors.js';
import { load, locate } from './packages.js';
import { connectionStringOf } from './sqlserver-url.js';

/** The options that say where the store is. */
export interface StoreOptions {
  url?: string;
  schema?: string;
  prefix?: string;
}

interface Provider {
  /** Its package. */
  readonly name: string;
  readonly urls: RegExp;
  /** The option that keeps several stores apart on one server. Those with a `schema` can print their SQL. */
  readonly namespace?: 'schema' | 'prefix';
  storage(url: string, namespace: string | undefined, migrate: boolean): Promise<Storage>;
}

const PROVIDERS: readonly Provider[] = [
  {
    name: '@nexjob/postgres',
    urls: /^postgres(ql)?:\/\//i,
    namespace: 'schema',
    async storage(connectionString, schema, migrate) {
      const { postgresStorage } = await load<typeof import('@nexjob/postgres')>(this.name);
      return postgresStorage({ connectionString, schema, migrate });
    },
  },
  {
    name: '@nexjob/redis',
    urls: /^rediss?:\/\//i,
    namespace: 'prefix',
    async storage(url, prefix, migrate) {
      return (await load<typeof import('@nexjob/redis')>(this.name)).redisStorage({ url, prefix, migrate });
    },
  },
  {
    name: '@nexjob/mongodb',
    urls: /^mongodb(\+srv)?:\/\//i,
    namespace: 'prefix',
    async storage(url, prefix, migrate) {
      return (await load<typeof import('@nexjob/mongodb')>(this.name)).mongoStorage({ url, prefix, migrate });
    },
  },
  {
    name: '@nexjob/sqlserver',
    urls: /^(sqlserver|mssql):\/\/|(^|;)\s*(server|data source|addr|(network )?address)\s*=/i,
    namespace: 'schema',
    async storage(url, schema, migrate) {
      const { sqlServerStorage } = await load<typeof import('@nexjob/sqlserver')>(this.name);
      return sqlServerStorage({ connectionString: connectionStringOf(url), schema, migrate });
    },
  },
  {
    name: '@nexjob/sqlite',
    // A bare path has no colon but a drive's, and no equals sign: those mark a mistyped address, perhaps with a password.
    urls: /^(sqlite3?|file):|^([a-z]:(?=[\\/]))?[^:=]+$/i,
    async storage(url, _, migrate) {
      const { sqliteStorage } = await load<typeof import('@nexjob/sqlite')>(this.name);
      const path = /^file:\/\//i.test(url) ? fileURLToPath(url) : url.replace(/^(sqlite3?|file):(\/\/)?/i, '');
      if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return sqliteStorage({ path, migrate });
      // The file may have an application's tables. This process has no other copy of SQLite, so it may be shared.
      const Database = createRequire(locate(this.name))('better-sqlite3');
      return sqliteStorage({ database: new Database(path, { readonly: true }).close(), migrate });
    },
  },
];

/** Docker's env files and cmd's `set` keep the quotes that a shell would remove. */
export const unquoted = (url: string): string => url.trim().replace(/^(["'])(.*)\1$/, '$2');

/** The provider that the options name. A URL that is refused is never repeated, since its password could be anywhere. */
export function providerFor(options: StoreOptions) {
  const url = options.url && unquoted(options.url);
  if (!url) throw new UsageError('No store was named. Give --url, or set NEXJOB_URL');
  const provider = PROVIDERS.find(({ urls }) => urls.test(url));
  if (!provider) {
    throw new UsageError(
      'The URL names no known store. It must begin with postgres://, redis://, rediss://, mongodb://, mongodb+srv://, ' +
        'sqlserver:// or sqlite:, or be a SQL Server connection string or the path of a SQLite file',
    );
  }
  for (const option of ['schema', 'prefix'] as const) {
    if (options[option] && option !== provider.namespace) {
      throw new UsageError(`--${option} (or NEXJOB_${option.toUpperCase()}) does not apply to ${provider.name}`);
    }
  }
  return { provider, url, namespace: (provider.namespace && options[provider.namespace]?.trim()) || undefined };
}

/** The storage that the options name. Without `migrate`, the store must exist already. */
export function storageFor(options: StoreOptions, migrate: boolean): Promise<Storage> {
  const { provider, url, namespace } = providerFor(options);
  return provider.storage(url, namespace, migrate);
}
