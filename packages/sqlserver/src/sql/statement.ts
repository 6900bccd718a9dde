/** What every statement is built from. Data only ever travels in parameters. */

/** A parameter's value. A list travels as JSON, and `undefined` as a NULL text. */
export type Value = string | number | boolean | undefined | readonly unknown[];

/** A batch of T-SQL, and its parameters by name. */
export interface Statement {
  readonly text: string;
  readonly values?: Readonly<Record<string, Value>>;
  /** In a caller's transaction, this runs with the same values straight after a failure. */
  readonly undo?: string;
}

/** How many rows a commit, promotion or purge changes with one statement. */
export const PAGE = 1000;

/** Compares by code unit, whatever the database's collation. Like every collation, it overlooks trailing spaces. */
export const EXACT = 'COLLATE Latin1_General_100_BIN2';

export const identifier = (name: string): string => `[${name.replaceAll(']', ']]')}]`;

export const literal = (text: string): string => `N'${text.replaceAll("'", "''")}'`;

/** The tables' full names. Each starts with `nexjob_`, since the schema may be the application's own. */
export function tablesIn(schema: string) {
  const table = (name: string) => `${identifier(schema)}.nexjob_${name}`;
  return {
    jobs: table('jobs'),
    notes: table('notes'),
    records: table('records'),
    notifications: table('hints'),
    migrations: table('migrations'),
    breakingMigrations: table('breaking_migrations'),
  };
}

export type Tables = ReturnType<typeof tablesIn>;

/**
 * Every access is a forced seek on a key that only one index has. A scan, which looks cheaper while a table is small,
 * would run into the locks of unrelated rows.
 */
export const SEEK = 'WITH (FORCESEEK)';
export const LOCK = 'WITH (UPDLOCK, FORCESEEK)';
export const LOCK_OR_SKIP = 'WITH (UPDLOCK, READPAST, READCOMMITTEDLOCK, FORCESEEK)';

/** A derived table of the objects in a JSON list. A type that is too narrow would cut its values short without an error. */
export function rowsIn(json: string, types: Readonly<Record<string, string>>): string {
  const columns = Object.entries(types);
  const selected = columns.map(([name, type]) => (type.includes('char') ? `${name} ${EXACT} AS ${name}` : name));
  const declared = columns.map(([name, type]) => `${name} ${type}`);
  return `(SELECT ${selected.join(', ')} FROM OPENJSON(${json}) WITH (${declared.join(', ')}))`;
}

/** Runs `body` for each object in a JSON list, in order, with its fields in variables of the same names. */
export function forEach(json: string, types: Readonly<Record<string, string>>, body: string): string {
  const fields = Object.entries(types);
  const list = (text: (name: string, type: string) => string) => fields.map((field) => text(...field)).join(', ');
  const stored = (type: string) => type.replace(' AS JSON', '');
  return `
DECLARE @list TABLE (ordinal int PRIMARY KEY, ${list((name, type) => `${name} ${stored(type)}`)});
DECLARE @ordinal int = 0, @item_count int, ${list((name, type) => `@${name} ${stored(type)}`)};
INSERT INTO @list (ordinal, ${list((name) => name)})
SELECT ordinal, ${list((name) => name)} FROM OPENJSON(${json}) WITH (ordinal int, ${list((name, type) => `${name} ${type}`)});
SET @item_count = @@ROWCOUNT;
WHILE @ordinal < @item_count
BEGIN
  SELECT ${list((name) => `@${name} = ${name}`)} FROM @list WHERE ordinal = @ordinal;
  SET @ordinal += 1;
  ${body}
END;`;
}

/** Numbers a list from 0, as `forEach` needs it. */
export const numbered = <T extends object>(items: readonly T[]) => items.map((item, ordinal) => ({ ordinal, ...item }));

/** A whole transaction in one request, so that no lock is held while the server waits for the next. */
export const atomically = (body: string): string => `BEGIN TRANSACTION;\n${body}\nCOMMIT TRANSACTION;`;

/** The number of the error that `takeLock` raises. */
export const LOCK_REFUSED = 51_222;

/** Takes an application lock. `sp_getapplock` reports a failure only through its return code. */
export const takeLock = (resource: string, mode: string, owner: 'Transaction' | 'Session', wait: number): string => `
DECLARE @granted int, @resource nvarchar(255) = ${resource};
EXEC @granted = sys.sp_getapplock @Resource = @resource, @LockMode = '${mode}', @LockOwner = '${owner}', @LockTimeout = ${wait};
IF @granted < 0 THROW ${LOCK_REFUSED}, 'NexJob could not take an application lock in time', 1;`;
