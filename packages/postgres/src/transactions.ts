import { ConfigurationError } from '@nexjob/core/storage';
import type pg from 'pg';
import { AS_TEXT, type Statement } from './calls.js';
import { sqlState } from './faults.js';
import { isPool } from './options.js';

type Rows = readonly { value: string }[];

/** A registered symbol, so that a wrapper made by one copy of this package works with another. */
const RUN: unique symbol = Symbol.for('nexjob.postgres.transaction');

/** An ORM's open transaction, ready to be passed as `tx`. */
export interface PostgresTransaction {
  readonly [RUN]: (statement: Statement) => PromiseLike<Rows>;
}

/** Whether a value has these methods. Knex's objects are functions, and Prisma's are proxies. */
const has = (value: unknown, ...methods: string[]) =>
  methods.every((method) => typeof (value as Record<string, unknown> | null | undefined)?.[method] === 'function');

function refuse(wrapper: string, source: string): never {
  throw new ConfigurationError(`${wrapper}: this is not a transaction. Pass the one that ${source} gives you`);
}

/** What `fromDrizzle` uses of a Drizzle transaction. */
export interface DrizzleTransaction {
  rollback(): unknown;
  readonly _: {
    readonly session: {
      prepareQuery(
        query: { sql: string; params: unknown[] },
        fields: undefined,
        name: undefined,
        arrayMode: boolean,
      ): { execute(): Promise<unknown> };
    };
  };
}

/** Wraps the `tx` of Drizzle's `db.transaction(async (tx) => ...)`. */
export function fromDrizzle(tx: DrizzleTransaction): PostgresTransaction {
  if (!has(tx, 'rollback') || !has(tx._?.session, 'prepareQuery')) refuse('fromDrizzle', 'db.transaction()');
  return {
    async [RUN]({ text, values }) {
      const query = tx._.session.prepareQuery({ sql: text, params: values }, undefined, undefined, false);
      // The result is the driver's own: postgres.js gives the rows themselves.
      const result = (await query.execute()) as Rows | { rows: Rows };
      return 'rows' in result ? result.rows : result;
    },
  };
}

/** What `fromKysely` uses of a Kysely transaction. */
export interface KyselyTransaction {
  readonly isTransaction: boolean;
  executeQuery(query: never): Promise<{ rows: unknown[] }>;
}

/** Wraps the `trx` of Kysely's `db.transaction().execute(async (trx) => ...)` or `db.startTransaction()`. */
export function fromKysely(trx: KyselyTransaction): PostgresTransaction {
  if (!has(trx, 'executeQuery') || !trx.isTransaction) refuse('fromKysely', 'db.transaction().execute()');
  return {
    async [RUN]({ text, values }) {
      // What Kysely's CompiledQuery.raw builds.
      const query = { kind: 'RawNode', sqlFragments: [text], parameters: [] };
      const compiled = { sql: text, parameters: values, query, queryId: { queryId: 'nexjob' } };
      return (await trx.executeQuery(compiled as never)).rows as Rows;
    },
  };
}

/** What `fromKnex` uses of a Knex transaction. */
export interface KnexTransaction {
  readonly isTransaction?: boolean;
  raw(sql: string, bindings: readonly (string | Buffer)[]): PromiseLike<unknown>;
}

/** Wraps the `trx` of Knex's `knex.transaction()`. */
export function fromKnex(trx: KnexTransaction): PostgresTransaction {
  if (!has(trx, 'raw') || !trx.isTransaction) refuse('fromKnex', 'knex.transaction()');
  return {
    [RUN]: async ({ text, values }) => ((await trx.raw(text.replace(/\$\d+/g, '?'), values)) as { rows: Rows }).rows,
  };
}

/** What `fromPrisma` uses of a Prisma transaction. */
export interface PrismaTransaction {
  $queryRawUnsafe(sql: string, ...values: unknown[]): PromiseLike<unknown>;
}

/** Wraps the `tx` of Prisma's `prisma.$transaction(async (tx) => ...)`. */
export function fromPrisma(tx: PrismaTransaction): PostgresTransaction {
  // Only the client itself can connect.
  if (!has(tx, '$queryRawUnsafe') || has(tx, '$connect')) refuse('fromPrisma', 'prisma.$transaction()');
  return { [RUN]: ({ text, values }) => tx.$queryRawUnsafe(text, ...values) as PromiseLike<Rows> };
}

interface TypeORMQueryRunner {
  readonly isTransactionActive: boolean;
  query(sql: string, parameters: unknown[]): Promise<unknown>;
}

/** What `fromTypeORM` uses of a TypeORM `QueryRunner`, or of an `EntityManager` that has one. */
export type TypeORMTransaction = TypeORMQueryRunner | { readonly queryRunner?: TypeORMQueryRunner | undefined };

/** Wraps the `manager` of TypeORM's `dataSource.transaction(async (manager) => ...)`, or a `QueryRunner` in a transaction. */
export function fromTypeORM(manager: TypeORMTransaction): PostgresTransaction {
  const runner = ((manager as { queryRunner?: unknown } | undefined)?.queryRunner ?? manager) as TypeORMQueryRunner;
  const check = () => runner?.isTransactionActive || refuse('fromTypeORM', 'dataSource.transaction()');
  check();
  return {
    async [RUN]({ text, values }) {
      // A query runner goes on working after its transaction has ended.
      check();
      return (await runner.query(text, values)) as Rows;
    },
  };
}

/** What `fromSequelize` uses of a Sequelize transaction. Sequelize's own types leave out the rest. */
export interface SequelizeTransaction {
  afterCommit(listener: () => void): unknown;
}

/** Wraps the `transaction` of `sequelize.transaction()`, managed or not. */
export function fromSequelize(transaction: SequelizeTransaction): PostgresTransaction {
  if (!has(transaction, 'afterCommit')) refuse('fromSequelize', 'sequelize.transaction()');
  const { sequelize } = transaction as unknown as { sequelize: { query(sql: string, options: object): Promise<Rows> } };
  return {
    [RUN]: ({ text, values }) => sequelize.query(text, { bind: values, transaction, type: 'SELECT', plain: false }),
  };
}

/** What `fromMikroORM` uses of a MikroORM `EntityManager`. */
export interface MikroORMTransaction {
  getTransactionContext(): unknown;
}

/** Wraps the `em` of MikroORM's `em.transactional(async (em) => ...)`, or one after `em.begin()`. */
export function fromMikroORM(em: MikroORMTransaction): PostgresTransaction {
  const context = has(em, 'getTransactionContext') ? em.getTransactionContext() : undefined;
  if (!context) refuse('fromMikroORM', 'em.transactional()');
  // MikroORM is built on Kysely from version 7, and on Knex before.
  return has(context, 'executeQuery') ? fromKysely(context as KyselyTransaction) : fromKnex(context as KnexTransaction);
}

/** What `fromPostgresJs` uses of a postgres.js transaction. */
export interface PostgresJsTransaction {
  savepoint(...args: never[]): unknown;
  unsafe(sql: string, parameters: never[]): { values(): PromiseLike<unknown> };
}

/** Wraps the `sql` of postgres.js's `sql.begin(async (sql) => ...)`. */
export function fromPostgresJs(sql: PostgresJsTransaction): PostgresTransaction {
  if (!has(sql, 'savepoint', 'unsafe')) refuse('fromPostgresJs', 'sql.begin()');
  return {
    async [RUN]({ text, values }) {
      // The rows are read as lists, since the user's `transform` may rename columns.
      const rows = (await sql.unsafe(text, values as never[]).values()) as [string][];
      return rows.map(([value]) => ({ value }));
    },
  };
}

const NO_TRANSACTION = '25P01';

/** Without a transaction the job would be stored at once, and outlive the rollback that the caller counts on. */
async function requireTransaction(client: pg.ClientBase): Promise<void> {
  // Older drivers do not tell, and a BEGIN may still be queued, so anything else is put to the server.
  if (has(client, 'getTransactionStatus') && client.getTransactionStatus() === 'T') return;
  await client.query('SAVEPOINT nexjob; RELEASE nexjob').catch((error) => {
    if (sqlState(error) !== NO_TRANSACTION) throw error;
    throw new ConfigurationError('"tx" is a pg client with no open transaction. Run BEGIN on it first');
  });
}

/** Runs a statement in whatever the user passed as `tx`, and resolves to the `value` of each row. */
export async function runIn(tx: unknown, statement: Statement): Promise<string[]> {
  const valuesOf = (rows: Rows) => rows.map((row) => row.value);
  if (typeof tx === 'object' && tx !== null && RUN in tx) {
    return valuesOf(await (tx as PostgresTransaction)[RUN](statement));
  }
  if (isPool(tx)) {
    throw new ConfigurationError('"tx" is a Pool, not a transaction. Pass a client from pool.connect(), after BEGIN');
  }
  if (!has(tx, 'query', 'escapeLiteral')) {
    throw new ConfigurationError(
      '"tx" must be a pg client in a transaction, or a transaction wrapped by fromDrizzle, fromKysely, fromKnex, fromPrisma, fromTypeORM, fromSequelize, fromMikroORM or fromPostgresJs',
    );
  }
  const client = tx as pg.ClientBase;
  await requireTransaction(client);
  return valuesOf((await client.query({ ...statement, ...AS_TEXT })).rows);
}
