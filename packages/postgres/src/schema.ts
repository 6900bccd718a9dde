import { ConfigurationError, type Schema, type StoredFormat } from '@nexjob/core/storage';
import type { Database } from './database.js';
import { sqlState } from './faults.js';
import { FUNCTIONS } from './functions/index.js';
import { INDEXES, MIGRATIONS, tablesOf } from './migrations/index.js';
import { identifier, lockKey } from './names.js';
import { readSchemaOption, type Settings } from './options.js';

/** One statement that runs PL/pgSQL in the schema, whole or not at all, and under a lock that makes others wait. */
const changeOf = (schema: string, body: string) => `DO $migration$
DECLARE
  _search_path text := current_setting('search_path');
  _lock_timeout text := current_setting('lock_timeout');
BEGIN
PERFORM pg_advisory_xact_lock(${lockKey(schema, 'migration')});
-- While a change waits for a table, so does every worker behind it.
SET LOCAL lock_timeout = '5s';
SET LOCAL search_path = ${identifier(schema)}, pg_temp;
-- IF NOT EXISTS would need the right to create schemas, even where this one exists.
PERFORM FROM pg_namespace WHERE nspname = convert_from(decode('${Buffer.from(schema).toString('hex')}', 'hex'), 'UTF8');
IF NOT FOUND THEN
  CREATE SCHEMA ${identifier(schema)};
END IF;
CREATE TABLE IF NOT EXISTS ${identifier(schema)}.nexjob_migrations (
  version integer PRIMARY KEY,
  applied_at timestamptz NOT NULL DEFAULT now()
);
${body}
PERFORM set_config('search_path', _search_path, true), set_config('lock_timeout', _lock_timeout, true);
END $migration$;
`;

/** Format 1 has no column for the oldest usable format. */
const migrateTo = (steps: readonly string[], { format, oldestUsable }: StoredFormat) => `
IF NOT EXISTS (SELECT FROM nexjob_migrations WHERE version >= ${format}) THEN
${steps.join('\n')}
INSERT INTO nexjob_migrations VALUES (${format}, now()${format > 1 ? `, ${oldestUsable}` : ''});
END IF;`;

/** Adds the indexes that were lost, and this release's functions unless they are all there. Functions lock no table. */
const ADD_MISSING_PARTS = `
${Object.entries(INDEXES)
  .map(([name, sql]) => `IF to_regclass('${name}') IS NULL THEN ${sql}; END IF;`)
  .join('\n')}
IF EXISTS (
  SELECT FROM unnest('{${FUNCTIONS.names.join()}}'::text[]) name WHERE to_regproc(name) IS NULL AND to_regclass(name) IS NULL
) THEN
${FUNCTIONS.sql}
END IF;`;

/**
 * The SQL that creates NexJob's schema or brings it up to date, for use with `migrate: false`. It is one statement,
 * which applies whole or not at all, and is safe to run again.
 */
export function migrationSql(options: { schema?: string | undefined } = {}): string {
  let oldestUsable = 0;
  const migrations = MIGRATIONS.map(({ steps, breaking }, index) => {
    if (breaking) oldestUsable = index + 1;
    return migrateTo(steps, { format: index + 1, oldestUsable });
  });
  return changeOf(readSchemaOption(options), migrations.join('\n') + ADD_MISSING_PARTS);
}

/** The server's time in milliseconds, in SQL. */
export const NOW = 'extract(epoch FROM clock_timestamp()) * 1000';

/** The row of the last migration, in SQL. It is JSON, so that it works whatever columns the table has. */
export const lastMigration = (schema: string) =>
  `concat((SELECT to_json(m) FROM ${identifier(schema)}.nexjob_migrations m ORDER BY version DESC LIMIT 1))`;

/** Reads the answer of `lastMigration`, which is empty if there has been none. */
export function readFormat(json: string | undefined): StoredFormat {
  const { version = 0, oldest_usable = version } = JSON.parse(json || '{}');
  return { format: version, oldestUsable: oldest_usable };
}

/** The names of a schema's tables, indexes, types and functions. */
const PARTS = `SELECT name AS value FROM pg_namespace n, LATERAL (
  SELECT relname FROM pg_class WHERE relnamespace = n.oid UNION ALL SELECT proname FROM pg_proc WHERE pronamespace = n.oid
) parts (name) WHERE nspname = $1`;

/** Reads and changes a schema on behalf of core's `prepareSchema`, which decides what is to be done. */
export function schemaOf(database: Database, { schema, migrate }: Settings): Schema<string> {
  const subject = `PostgreSQL schema ${JSON.stringify(schema)}`;
  const remedy = `run the SQL from migrationSql({ schema: ${JSON.stringify(schema)} }) as a role that may change it`;

  // An error of class 42 is a lack of rights, or a name that is taken.
  const explain = (action: string, advice: string) => (error: Error) => {
    if (!sqlState(error)?.startsWith('42')) throw error;
    throw new ConfigurationError(`Cannot ${action} ${subject}: ${error.message}. ${advice}`, { cause: error });
  };
  const read = (text: string, ...values: string[]) =>
    database
      .run({ text, values })
      .catch(explain('read', 'The role needs USAGE on it, and SELECT, INSERT, UPDATE and DELETE on its tables'));

  async function change(body: string) {
    // A node that has waited for the lock must see what the one before it did, and large tables take their time.
    const text = `SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL statement_timeout = 0; ${changeOf(schema, body)}`;
    await database
      .run({ text, values: [] }, Infinity)
      .catch(explain('migrate', `Give NexJob a schema of its own, or ${remedy}`));
  }

  return {
    subject,
    remedy,
    migrate,
    migrations: MIGRATIONS,
    apply: (steps, target) => change(migrateTo(steps, target)),

    async format() {
      const isSetUp = (await read(PARTS, schema)).includes('nexjob_migrations');
      return readFormat(isSetUp ? (await read(`SELECT ${lastMigration(schema)} AS value`))[0] : '');
    },

    async nodes() {
      const [now] = await read(`SELECT ${NOW} AS value`);
      return {
        now: Number(now),
        values: await read(`SELECT value FROM ${identifier(schema)}.records WHERE kind = 'node'`),
      };
    },

    async missing(format) {
      const parts = await read(PARTS, schema);
      const lacking = (names: string[]) => names.filter((name) => !parts.includes(name));
      const tables = lacking(tablesOf(format));
      // A few tables of these names could be the user's own, and the migration then says that they are in the way.
      if (format === 0) return tables.length < tablesOf(0).length / 2 ? ['the rows of table nexjob_migrations'] : [];
      if (tables.length > 0 || format < MIGRATIONS.length) return tables.map((table) => `table ${table}`);

      const indexes = lacking(Object.keys(INDEXES));
      if (indexes.length === 0 && lacking(FUNCTIONS.names).length === 0) return [];
      if (migrate) await change(ADD_MISSING_PARTS);
      else if (indexes.length === 0) {
        throw new ConfigurationError(`${subject} lacks the functions of this release, and migrate is false: ${remedy}`);
      }
      return migrate ? [] : indexes.map((index) => `index ${index}`);
    },
  };
}
