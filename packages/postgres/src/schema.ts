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

const rebuild = ({ name, sql }: (typeof INDEXES)[number]) => `IF to_regclass('${name}') IS NULL THEN ${sql}; END IF;`;

const INSTALL_FUNCTIONS = `
IF EXISTS (SELECT FROM unnest('{${FUNCTIONS.names.join()}}'::text[]) n WHERE to_regproc(n) IS NULL AND to_regclass(n) IS NULL) THEN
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
  return changeOf(readSchemaOption(options), [...migrations, ...INDEXES.map(rebuild), INSTALL_FUNCTIONS].join('\n'));
}

/** A subquery for the row of the last migration, as JSON, so that it works whatever columns the table has. */
export const lastMigration = (schema: string) =>
  `(SELECT to_json(m)::text FROM ${identifier(schema)}.nexjob_migrations m ORDER BY version DESC LIMIT 1)`;

/** Reads the answer of `lastMigration`, which is empty if there has been none. */
export function readFormat(json: string | undefined): StoredFormat {
  const { version = 0, oldest_usable = version } = JSON.parse(json || '{}');
  return { format: version, oldestUsable: oldest_usable };
}

/** Reads and changes a schema on behalf of core's `prepareSchema`, which decides what is to be done. */
export class PostgresSchema implements Schema<string> {
  readonly migrations = MIGRATIONS;
  readonly subject: string;
  readonly migrate: boolean;
  readonly remedy: string;
  readonly #name: string;

  constructor(
    private readonly database: Database,
    { schema, migrate }: Settings,
  ) {
    this.#name = schema;
    this.migrate = migrate;
    this.subject = `PostgreSQL schema ${JSON.stringify(schema)}`;
    this.remedy = `run the SQL from migrationSql({ schema: ${JSON.stringify(schema)} }) as a role that may change it`;
  }

  async format(): Promise<StoredFormat> {
    if (!(await this.#parts()).has('nexjob_migrations')) return readFormat(undefined);
    return readFormat((await this.#read(`SELECT concat(${lastMigration(this.#name)}) AS value`))[0]);
  }

  async nodes() {
    const [now] = await this.#read('SELECT (extract(epoch FROM clock_timestamp()) * 1000)::text AS value');
    const values = await this.#read(`SELECT value FROM ${identifier(this.#name)}.records WHERE kind = 'node'`);
    return { now: Number(now), values };
  }

  async missing(format: number): Promise<string[]> {
    const parts = await this.#parts();
    const tables = tablesOf(format).filter((table) => !parts.has(table));
    // A few tables of these names could be the user's own, and the migration then says that they are in the way.
    if (format === 0) return tables.length < tablesOf(0).length / 2 ? ['the rows of table nexjob_migrations'] : [];
    if (tables.length > 0 || format < MIGRATIONS.length) return tables.map((table) => `table ${table}`);

    const indexes = INDEXES.filter(({ name }) => !parts.has(name));
    if (indexes.length === 0 || !this.migrate) return indexes.map(({ name }) => `index ${name}`);
    await this.#change(indexes.map(rebuild).join('\n'));
    return [];
  }

  apply(steps: readonly string[], target: StoredFormat): Promise<void> {
    return this.#change(migrateTo(steps, target));
  }

  /** Installs this release's functions if any is missing. They are no part of the format, and lock no table. */
  async installFunctions(): Promise<void> {
    const parts = await this.#parts();
    if (FUNCTIONS.names.every((name) => parts.has(name))) return;
    if (this.migrate) return this.#change(INSTALL_FUNCTIONS);
    throw new ConfigurationError(
      `${this.subject} lacks the functions of this release, and migrate is false: run \`nexjob migrate\`, or ${this.remedy}`,
    );
  }

  /** The names of the schema's tables, indexes, types and functions. */
  async #parts(): Promise<Set<string>> {
    const text = `SELECT name AS value FROM pg_namespace n, LATERAL (
      SELECT relname FROM pg_class WHERE relnamespace = n.oid UNION ALL SELECT proname FROM pg_proc WHERE pronamespace = n.oid
    ) parts (name) WHERE nspname = $1`;
    return new Set(await this.#read(text, [this.#name]));
  }

  #read(text: string, values: string[] = []): Promise<string[]> {
    const advice = 'The role needs USAGE on it, and SELECT, INSERT, UPDATE and DELETE on its tables';
    return this.database.run({ text, values }).catch(this.#explain('read', advice));
  }

  async #change(body: string): Promise<void> {
    // A node that has waited for the lock must see what the one before it did, and large tables take their time.
    const text = `SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL statement_timeout = 0; ${changeOf(this.#name, body)}`;
    await this.database
      .run({ text, values: [] }, Number.POSITIVE_INFINITY)
      .catch(this.#explain('migrate', `Give NexJob a schema of its own, or ${this.remedy}`));
  }

  /** Adds advice to an error of class 42, which is a lack of rights or a name that is taken. */
  #explain(action: string, advice: string) {
    return (error: Error): never => {
      if (!sqlState(error)?.startsWith('42')) throw error;
      throw new ConfigurationError(`Cannot ${action} ${this.subject}: ${error.message}. ${advice}`, { cause: error });
    };
  }
}
