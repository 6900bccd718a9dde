import { randomUUID } from 'node:crypto';
import { ConfigurationError, type Schema, type StoredFormat } from '@nexjob/core/storage';
import { ROUTER } from './connection/client.js';
import type { Database, Scope } from './connection/database.js';
import { CODE, ignoring } from './connection/faults.js';
import { MIGRATIONS, type Step } from './migrations.js';
import { readRecords } from './records.js';

const FORMAT = { _id: 'format' };
/** MongoDB 5.0. */
const OLDEST_WIRE_VERSION = 13;

const STANDALONE = `is a standalone server, which has no transactions or change streams. Make it a replica set of one member, which keeps its data:
  1. Restart mongod with --replSet rs0 (in mongod.conf, replication.replSetName: rs0). With access control on, it also needs a --keyFile.
  2. Run once: mongosh --eval "rs.initiate()"`;

/** Refuses a server that NexJob cannot work with. */
export async function checkServer({ admin, address }: Database): Promise<void> {
  const refuse = (reason: string) => new ConfigurationError(`MongoDB at ${address} ${reason}`);
  const { setName, isreplicaset, msg, maxWireVersion } = await admin.command({ hello: 1 });
  if (isreplicaset) throw refuse('has no replica set yet. Run once: mongosh --eval "rs.initiate()"');
  if (!setName && msg !== ROUTER) throw refuse(STANDALONE);
  if (maxWireVersion < OLDEST_WIRE_VERSION) throw refuse('is too old: NexJob needs version 5.0 or later');
}

/** The revision of the format's record never changes, so it tells this store from every other. */
export const readStoreId = async ({ records }: Scope) => (await records.findOne(FORMAT))?.revision;

export async function readFormat({ records }: Scope): Promise<StoredFormat> {
  const found = await records.findOne<{ value: string; oldestUsable?: number }>(FORMAT);
  return { format: Number(found?.value ?? 0), oldestUsable: found ? (found.oldestUsable ?? 1) : 0 };
}

/**
 * Nodes migrate side by side, since the server builds an index once and makes the others wait for it. If a slow node
 * brings back an index that a later migration has dropped, `missing` drops it again.
 */
export function schemaOf(database: Database, migrate: boolean): Schema<Step> {
  const { db, admin, scope, address } = database;

  async function run({ collection, index, create }: Step): Promise<void> {
    const name = scope[collection].collectionName;
    // By default, a build would wait for a member that is down.
    const command = create
      ? { createIndexes: name, indexes: [{ name: index, ...create }], commitQuorum: 'majority' }
      : { dropIndexes: name, index };
    await db.command(command).catch(ignoring(CODE.noIndex, CODE.indexBuildAborted));
  }

  return {
    subject: `MongoDB collection ${scope.jobs.namespace} at ${address}`,
    migrations: MIGRATIONS,
    migrate,
    format: () => readFormat(scope),

    async nodes() {
      const records = await readRecords(database, scope, { kind: 'node', prefixes: [''], limit: 100_000 });
      const { localTime } = await admin.command({ hello: 1 });
      return { now: localTime.getTime(), values: records.map(({ value }) => value) };
    },

    async missing(format) {
      const list = (name: Step['collection']) => scope[name].indexInformation().catch(ignoring(CODE.noCollection));
      const [jobs, records, texts, notifications] = await Promise.all([
        list('jobs'),
        list('records'),
        list('texts'),
        list('notifications'),
      ]);
      const indexes = { jobs, records, texts, notifications };
      // A first migration that was cut short lacks collections too, but it has no jobs.
      if (format === 0 && !(await scope.jobs.findOne())) return [];
      const lost = (['jobs', 'records', 'texts'] as const).filter((name) => !indexes[name]);
      if (lost.length > 0 || format < MIGRATIONS.length)
        return lost.map((name) => `collection ${scope[name].namespace}`);

      const lastSteps = new Map(MIGRATIONS.flatMap(({ steps }) => steps).map((step) => [step.index, step]));
      const undone = [...lastSteps.values()].filter((step) => !step.create !== !indexes[step.collection]?.[step.index]);
      if (!migrate)
        return undone.flatMap((step) =>
          step.create ? `index ${step.index} of ${scope[step.collection].namespace}` : [],
        );
      for (const step of undone) await run(step);
      return [];
    },

    async apply(steps, { format, oldestUsable }) {
      const isApplied = async () => (await readFormat(scope)).format >= format;
      if (await isApplied()) return;
      await scope.records.updateOne(FORMAT, { $max: { oldestUsable } });
      for (const step of steps) if (!(await isApplied())) await run(step);
      const $set = {
        kind: '',
        value: { $toString: { $max: [{ $toInt: '$value' }, format] } },
        revision: { $ifNull: ['$revision', randomUUID()] },
        dueAt: 0,
        oldestUsable: { $max: ['$oldestUsable', oldestUsable] },
      };
      await scope.records.updateOne(FORMAT, [{ $set }], { upsert: true });
    },
  };
}
