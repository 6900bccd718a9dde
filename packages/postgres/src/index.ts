export type { PostgresStorageOptions } from './options.js';
export { migrationSql } from './schema.js';
export { postgresStorage } from './storage.js';
export {
  type DrizzleTransaction,
  fromDrizzle,
  fromKnex,
  fromKysely,
  fromMikroORM,
  fromPostgresJs,
  fromPrisma,
  fromSequelize,
  fromTypeORM,
  type KnexTransaction,
  type KyselyTransaction,
  type MikroORMTransaction,
  type PostgresJsTransaction,
  type PostgresTransaction,
  type PrismaTransaction,
  type SequelizeTransaction,
  type TypeORMTransaction,
} from './transactions.js';
