import { MikroORM } from '@mikro-orm/core';
import { PostgreSqlDriver } from '@mikro-orm/postgresql';
import { PrismaPg } from '@prisma/adapter-pg';
import { getPrismaClient } from '@prisma/client/runtime/client';
import { sql as drizzleSql } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/node-postgres';
import knex from 'knex';
import { CamelCasePlugin, Kysely, sql as kyselySql, PostgresDialect } from 'kysely';
import pg from 'pg';
import postgresJs from 'postgres';
import { Sequelize } from 'sequelize';
import { DataSource } from 'typeorm';
import {
  fromDrizzle,
  fromKnex,
  fromKysely,
  fromMikroORM,
  fromPostgresJs,
  fromPrisma,
  fromSequelize,
  fromTypeORM,
} from '../src/index.js';

/** What `prisma generate` writes for a schema without models. The generator itself downloads programs. */
const PrismaClient = getPrismaClient({
  clientVersion: '7',
  engineVersion: '7',
  activeProvider: 'postgresql',
  previewFeatures: [],
  inlineSchema: 'datasource db {\n  provider = "postgresql"\n}\n',
  runtimeDataModel: { models: {}, enums: {}, types: {} },
  parameterizationSchema: { strings: [], graph: 'AAAA' },
  compilerWasm: {
    importName: './query_compiler_fast_bg.js',
    getRuntime: () => import('@prisma/client/runtime/query_compiler_fast_bg.postgresql.mjs'),
    async getQueryCompilerWasmModule() {
      const { wasm } = await import('@prisma/client/runtime/query_compiler_fast_bg.postgresql.wasm-base64.mjs');
      return new WebAssembly.Module(Buffer.from(wasm, 'base64'));
    },
  },
});

/** Each library's own way to open a transaction, run SQL in it, and close. */
export const libraries = {
  pg(connectionString) {
    const db = new pg.Pool({ connectionString });
    async function transaction(work) {
      const client = await db.connect();
      try {
        await client.query('BEGIN');
        await work(client, (text) => client.query(text));
        await client.query('COMMIT');
      } finally {
        client.release(true);
      }
    }
    return { db, wrap: (tx) => tx, transaction, close: () => db.end() };
  },
  Drizzle(connectionString) {
    const db = drizzle(connectionString);
    const transaction = (work) => db.transaction((tx) => work(tx, (text) => tx.execute(drizzleSql.raw(text))));
    return { db, wrap: fromDrizzle, transaction, close: () => db.$client.end() };
  },
  Kysely(connectionString) {
    const dialect = new PostgresDialect({ pool: new pg.Pool({ connectionString }) });
    const db = new Kysely({ dialect, plugins: [new CamelCasePlugin()] });
    const transaction = (work) => db.transaction().execute((tx) => work(tx, (text) => kyselySql.raw(text).execute(tx)));
    return { db, wrap: fromKysely, transaction, close: () => db.destroy() };
  },
  Knex(connection) {
    const db = knex({ client: 'pg', connection });
    const transaction = (work) => db.transaction((tx) => work(tx, (text) => tx.raw(text)));
    return { db, wrap: fromKnex, transaction, close: () => db.destroy() };
  },
  Prisma(connectionString) {
    const db = new PrismaClient({ adapter: new PrismaPg({ connectionString }) });
    const patience = { maxWait: 20_000, timeout: 20_000 };
    const transaction = (work) => db.$transaction((tx) => work(tx, (text) => tx.$executeRawUnsafe(text)), patience);
    return { db, wrap: fromPrisma, transaction, close: () => db.$disconnect() };
  },
  async TypeORM(url) {
    const db = await new DataSource({ type: 'postgres', url }).initialize();
    const transaction = (work) => db.transaction((manager) => work(manager, (text) => manager.query(text)));
    return { db: db.manager, source: db, wrap: fromTypeORM, transaction, close: () => db.destroy() };
  },
  Sequelize(url) {
    const db = new Sequelize(url, { logging: false, minifyAliases: true });
    const transaction = (work) => db.transaction((tx) => work(tx, (text) => db.query(text, { transaction: tx })));
    return { db, wrap: fromSequelize, transaction, close: () => db.close() };
  },
  async MikroORM(clientUrl) {
    const orm = await MikroORM.init({ driver: PostgreSqlDriver, clientUrl, discovery: { warnWhenNoEntities: false } });
    const transaction = (work) => orm.em.fork().transactional((em) => work(em, (text) => em.execute(text)));
    return { db: orm.em.fork(), wrap: fromMikroORM, transaction, close: () => orm.close() };
  },
  'postgres.js'(url) {
    const db = postgresJs(url, { transform: postgresJs.pascal });
    const transaction = (work) => db.begin((tx) => work(tx, (text) => tx.unsafe(text)));
    return { db, wrap: fromPostgresJs, transaction, close: () => db.end() };
  },
};
