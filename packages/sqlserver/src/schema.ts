import { ConfigurationError, faultOf, type Schema, type StoredFormat } from '@nexjob/core/storage';
import type { Database } from './connection/database.js';
import { ownSession, type Setup } from './connection/session.js';
import type { Settings } from './options.js';
import { pulse, readFormat } from './presence.js';
import { records } from './reads.js';
import { MIGRATIONS } from './sql/migrations.js';
import { identifier, literal, rowsIn, type Statement, type Tables, tablesIn, takeLock } from './sql/statement.js';

/** How long a migration may take, or wait for another node's, in milliseconds. */
const MIGRATION_TIMEOUT = 86_400_000;

/** A table, or one of its indexes. */
interface Part {
  readonly table: keyof Tables;
  readonly index?: string;
  /** For a part that holds no data of its own: how the statements of the migrations that make it begin. */
  readonly madeBy?: readonly string[];
}

const PARTS: readonly Part[] = [
  { table: 'jobs' },
  { table: 'notes' },
  { table: 'records' },
  { table: 'notifications', madeBy: ['CREATE TABLE {schema}.nexjob_hints', 'ALTER TABLE {schema}.nexjob_hints'] },
  { table: 'jobs', index: 'nexjob_jobs_by_place', madeBy: ['CREATE INDEX nexjob_jobs_by_place'] },
  { table: 'records', index: 'nexjob_records_by_due', madeBy: ['CREATE INDEX nexjob_records_by_due'] },
];

const STATEMENTS = MIGRATIONS.flatMap(({ steps }) => steps.flatMap((step) => step.split(/(?<=;)\s*/)));

const isAbsent = (table: string, index: string) =>
  `(OBJECT_ID(${table}) IS NULL OR (${index} <> N'' AND INDEXPROPERTY(OBJECT_ID(${table}), ${index}, 'IndexID') IS NULL))`;

/** Runs each step as a batch of its own, which is compiled only once the steps before it have run. */
const execute = (schema: string, steps: readonly string[]) =>
  steps.map((step) => `EXEC (${literal(step.split('{schema}').join(identifier(schema)))});`).join('\n');

const createVersions = (table: string) =>
  `IF OBJECT_ID(${literal(table)}) IS NULL CREATE TABLE ${table} (version int NOT NULL PRIMARY KEY);`;

/** Applies one migration and records it, unless the schema has it already. */
function migration(schema: string, steps: readonly string[], { format, oldestUsable }: StoredFormat): string {
  const { migrations, breakingMigrations } = tablesIn(schema);
  return `
IF NOT EXISTS (SELECT 1 FROM ${migrations} WHERE version >= ${format})
BEGIN
${execute(schema, steps)}
INSERT INTO ${migrations} (version) VALUES (${format});
${oldestUsable === format ? `INSERT INTO ${breakingMigrations} (version) VALUES (${format});` : ''}
END;`;
}

/** One transaction, under one lock for the whole database, since changes to two schemas can deadlock in the catalogue. */
function changeSchema(schema: string, changes: readonly string[]): string {
  const { migrations, breakingMigrations } = tablesIn(schema);
  return `BEGIN TRY
BEGIN TRANSACTION;${takeLock("N'nexjob:migration'", 'Exclusive', 'Transaction', MIGRATION_TIMEOUT)}
IF SCHEMA_ID(${literal(schema)}) IS NULL EXEC (${literal(`CREATE SCHEMA ${identifier(schema)}`)});
${[createVersions(migrations), createVersions(breakingMigrations), ...changes].join('\n')}
COMMIT TRANSACTION;
END TRY
BEGIN CATCH
IF @@TRANCOUNT > 0 ROLLBACK TRANSACTION;
THROW;
END CATCH;
`;
}

/** One batch that applies whichever migrations a schema lacks. */
export function allMigrations(schema: string): string {
  const changes = MIGRATIONS.map(({ steps, breaking }, index) =>
    migration(schema, steps, { format: index + 1, oldestUsable: breaking ? index + 1 : 0 }),
  );
  return changeSchema(schema, changes);
}

/** Reads and changes the schema for core, which decides what to apply. */
export function schemaOf(database: Database, setup: Setup, { schema, migrate }: Settings): Schema<string> {
  const { tables } = setup;
  const subject = `SQL Server schema ${JSON.stringify(schema)}`;
  const remedy = `run the SQL from migrationSql({ schema: ${JSON.stringify(schema)} }) as a user who may change it`;

  /** Even a read of the catalogue waits for another node's migration. */
  const run = <TRow>(statement: Statement, action: string, advice: string) =>
    database.run<TRow>(statement, MIGRATION_TIMEOUT).catch((error) => {
      if (faultOf(error) || error instanceof ConfigurationError) throw error;
      throw new ConfigurationError(`Cannot ${action} ${subject}: ${error.message} ${advice}`, { cause: error });
    });
  const read = <TRow>(statement: Statement) =>
    run<TRow>(statement, 'read', 'The user needs SELECT, INSERT, UPDATE and DELETE on it');
  const change = (changes: readonly string[]) =>
    run({ text: changeSchema(schema, changes) }, 'migrate', `If the user lacks a right, grant it, or ${remedy}`);

  function rebuild({ table, index = '', madeBy = [] }: Part): string {
    const steps = madeBy.map((start) => STATEMENTS.findLast((statement) => statement.startsWith(start))!);
    return `IF ${isAbsent(literal(tables[table]), literal(index))}\nBEGIN\n${execute(schema, steps)}\nEND;`;
  }

  return {
    subject,
    migrations: MIGRATIONS,
    migrate,
    remedy,
    async format() {
      const [[format, oldestUsable] = [0, 0]] = await read<[number, number]>({ text: readFormat(tables) });
      return { format, oldestUsable };
    },

    async nodes() {
      const session = ownSession(database, setup);
      const found = await records(session, { kind: 'node', prefixes: [''], limit: 100_000 });
      return { now: (await pulse(session, [])).now, values: found.map(({ value }) => value) };
    },

    async missing(format) {
      const parts = PARTS.map(({ table, index = '' }, number) => ({ number, owner: tables[table], name: index }));
      const rows = await read<[number: number]>({
        text: `SELECT i.number FROM ${rowsIn('@parts', { number: 'int', owner: 'nvarchar(400)', name: 'nvarchar(128)' })} AS i
          WHERE ${isAbsent('i.owner', 'i.name')};`,
        values: { parts },
      });
      const absent = rows.map(([number]) => PARTS[number]!);
      if (format === 0) return absent.length === PARTS.length ? [] : [`the rows of table ${tables.migrations}`];
      if (migrate && absent.length > 0 && absent.every(({ madeBy }) => madeBy)) {
        await change(absent.map(rebuild));
        return [];
      }
      return absent.map(({ table, index }) => (index ? `index ${index}` : `table ${tables[table]}`));
    },

    apply: async (steps, target) => void (await change([migration(schema, steps, target)])),
  };
}
