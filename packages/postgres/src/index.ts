export type { PostgresStorageOptions } from './options.js';
export { migrationSql } from './schema.js';
export { postgresStorage } from './storage.js';
export {
  type DrizzleTransaction,
  fromDrizzle,
  fromKnex,
  fromKysely,
  fromPrisma,
  type KnexTransaction,
  type KyselyTransaction,
  type PostgresTransaction,
  type PrismaTransaction,
} from './transactions.js';
