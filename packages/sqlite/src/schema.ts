import { FINISHED_STATES, type Schema, type StoredFormat } from '@nexjob/core/storage';
import type { Database } from 'better-sqlite3';
import { connectTo, fileOf, whenUnlocked } from './file.js';
import { MIGRATIONS } from './migrations.js';
import { isPresent } from './presence.js';
import { Sql } from './sql.js';

/** A table, index or trigger, with the statement that makes it. */
type Part = [type: string, name: string, create: string];

const PARTS = "SELECT type, name, sql FROM sqlite_schema WHERE name GLOB 'nexjob_*'";

/** The tables that hold no data of their own, each with the statement that fills it. */
const DERIVED_TABLES: Record<string, string> = {
  nexjob_hints: '',
  nexjob_notifications: '',
  nexjob_counts: `INSERT INTO nexjob_counts SELECT queue, state, count(*) FROM nexjob_jobs
    WHERE state IN (${FINISHED_STATES.map((state) => `'${state}'`)}) GROUP BY state, queue`,
};

export function formatOf(sql: Sql): StoredFormat {
  const recorded = sql.first("SELECT 1 FROM sqlite_schema WHERE name = 'nexjob_migrations'");
  // Format 1 has no second column.
  const [format = 0, oldestUsable = format] =
    (recorded ? sql.first<number[]>('SELECT * FROM nexjob_migrations ORDER BY version DESC LIMIT 1') : undefined) ?? [];
  return { format, oldestUsable };
}

/** Runs a migration in the open transaction, unless it has been run. */
function migrate(sql: Sql, steps: readonly string[], { format, oldestUsable }: StoredFormat): void {
  if (formatOf(sql).format >= format) return;
  for (const step of steps) sql.db.exec(step);
  if (format === 1) sql.run('INSERT INTO nexjob_migrations VALUES (1)');
  else sql.run('INSERT INTO nexjob_migrations (version, oldest_usable) VALUES (?, ?)', format, oldestUsable);
}

/** Changes the schema in one transaction, so that a kill leaves the file as it was. */
function change(db: Database, work: () => void): void {
  db.pragma('journal_mode = WAL');
  // The undo pages of a statement that changes a million rows would otherwise be kept in memory.
  db.pragma('temp_store = FILE');
  try {
    db.transaction(work).immediate();
  } finally {
    db.pragma('temp_store = MEMORY');
  }
}

/** Gives today's format to a file that has nothing of NexJob's. Anything else is for core to decide on. */
export function createIfNew(db: Database): void {
  const sql = new Sql(db);
  if (sql.first(PARTS)) return;
  change(db, () => {
    let oldestUsable = 0;
    for (const [index, { steps, breaking }] of MIGRATIONS.entries()) {
      if (breaking) oldestUsable = index + 1;
      migrate(sql, steps, { format: index + 1, oldestUsable });
    }
  });
}

/** The parts that a file lacks, found by comparing it with an empty database of the same format. */
function missingParts(sql: Sql, format: number): Part[] {
  const model = connectTo(':memory:');
  for (const { steps } of MIGRATIONS.slice(0, format)) model.exec(steps.join(';'));
  const expected = new Sql(model).all<Part>(PARTS);
  model.close();
  const found = new Set(sql.all<Part>(PARTS).map(([, name]) => name));
  return expected.filter(([, name]) => !found.has(name));
}

function mend(sql: Sql, format: number, mayRebuild: boolean): string[] {
  if (format === 0) return sql.first(PARTS) ? ['the rows of table nexjob_migrations'] : [];
  const missing = missingParts(sql, format);
  const lost = missing.filter(([type, name]) => type === 'table' && !(name in DERIVED_TABLES));
  if (lost.length > 0 || !mayRebuild)
    return (lost.length > 0 ? lost : missing).map(([type, name]) => `${type} ${name}`);
  if (missing.length > 0) {
    change(sql.db, () => {
      // Another process may have got the lock first, and rebuilt the parts or migrated the file.
      if (Math.min(formatOf(sql).format, MIGRATIONS.length) !== format) return;
      for (const [, name, create] of missingParts(sql, format)) sql.db.exec(`${create}; ${DERIVED_TABLES[name] ?? ''}`);
    });
  }
  return [];
}

/** The nodes' records, less those of processes that have certainly ended: they had a lock, and hold it no more. */
const liveNodes = (sql: Sql): string[] =>
  sql
    .all<[value: string, link: string | null]>("SELECT value, value ->> 'link' FROM nexjob_records WHERE kind = 'node'")
    .flatMap(([value, link]) => (link === null || isPresent(fileOf(sql.db), link) ? value : []));

/** `patience` is how many milliseconds a call waits for another connection's lock. */
export function schemaOf(db: Database, mayMigrate: boolean, patience: number): Schema<string> {
  const sql = new Sql(db);
  return {
    subject: `SQLite file ${db.name}`,
    migrations: MIGRATIONS,
    migrate: mayMigrate,
    format: () => whenUnlocked(patience, () => formatOf(sql)),
    nodes: () => whenUnlocked(patience, () => ({ now: Date.now(), values: liveNodes(sql) })),
    missing: (format) => whenUnlocked(patience, () => mend(sql, format, mayMigrate)),
    // Once there are jobs, the lock may be held for any length of time by another process's migration.
    apply: (steps, target) =>
      whenUnlocked(target.format > 1 ? Infinity : patience, () => change(db, () => migrate(sql, steps, target))),
  };
}
