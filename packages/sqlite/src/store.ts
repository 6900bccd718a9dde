import { setImmediate } from 'node:timers';
import { ConfigurationError, type Store } from '@nexjob/core/storage';
import type { Database } from 'better-sqlite3';
import { fileOf } from './file.js';
import { claim, lanes, nextRunAt, partitions, promote } from './lanes.js';
import { addNotification, deliverNotifications, NotificationReader } from './notifications.js';
import type { Settings } from './options.js';
import { checkSameCopy, checkUnshared, watchLog } from './other-copies.js';
import { isPresent, markPresent } from './presence.js';
import { counts, get, recordKinds, records, search } from './reads.js';
import { inline } from './rows.js';
import { formatOf } from './schema.js';
import { Sql } from './sql.js';
import { type WriteOptions, WriteQueue } from './write-queue.js';
import { commit, insert, purge, settle } from './writes.js';

/** Gives the statements for a caller's connection, once it is seen to be in a transaction on our file. */
function transactionsOn(file: string): (tx: unknown) => Sql {
  const joined = new WeakMap<object, Sql>();
  return (tx) => {
    const db = tx as Database;
    const refuse = (problem: string) => new ConfigurationError(`sqliteStorage: "tx" ${problem}`);
    if (typeof db.prepare !== 'function' || typeof db.inTransaction !== 'boolean')
      throw refuse('must be a better-sqlite3 Database');
    if (!db.inTransaction)
      throw refuse(
        'has no open transaction. Run BEGIN IMMEDIATE, await the call, then COMMIT: db.transaction() cannot await',
      );
    if (!joined.has(db)) {
      checkSameCopy(db, 'tx');
      if (db.memory || fileOf(db) !== file) throw refuse(`must be a connection to ${file}`);
      joined.set(db, new Sql(db));
    }
    return joined.get(db)!;
  };
}

/** The store on an open database. */
export function storeOn(db: Database, { synchronous, shared }: Settings, timeout: number): Store {
  const file = fileOf(db);
  const own = new Sql(db);
  const queue = new WriteQueue(own, synchronous, timeout, watchLog(file));
  const join = transactionsOn(file);
  const closers: (() => void)[] = [];

  /**
   * Each read ends with a turn of the event loop, or a long run of them would hold it; but not under the write lock.
   */
  const read = async <T>(work: (sql: Sql) => T, tx?: unknown): Promise<T> => {
    const sql = tx === undefined ? own : join(tx);
    const answer = sql.atomically(() => work(sql));
    if (tx === undefined) await new Promise(setImmediate);
    return answer;
  };
  const write = <T>(work: (sql: Sql) => T, tx?: unknown, options?: WriteOptions): Promise<T> =>
    tx === undefined ? queue.add(() => work(own), options) : read(work, tx);

  return {
    async pulse(nodes) {
      // An application often makes its tables after NexJob has connected.
      if (!shared) checkUnshared(own);
      const connected = nodes.filter((node) => isPresent(file, node));
      return { connected, certain: true, server: 'file', format: formatOf(own), now: Date.now() };
    },
    insert(jobs, tx) {
      const single = jobs.length === 1 && inline(jobs[0]!.input ?? '') !== null;
      return write((sql) => insert(sql, jobs), tx, { eager: true, single });
    },
    claim: (request) => write((sql) => claim(sql, request)),
    settle: (moves, revision) => write((sql) => settle(sql, moves, revision)),
    commit: (change, tx) => write((sql) => commit(sql, change), tx),
    async promote(queues, now, limit) {
      // An idle node should not compete for the write lock.
      const next = await read((sql) => nextRunAt(sql, queues));
      return next === undefined || next > now
        ? { lanes: [], nextRunAt: next }
        : write((sql) => promote(sql, queues, now, limit));
    },
    lanes: (queues, options) => read((sql) => lanes(sql, queues, options?.sizes ?? false)),
    partitions: (...range) => read((sql) => partitions(sql, ...range)),
    get: (ids, options = {}) => read((sql) => get(sql, ids, options), options.tx),
    search: (query) => read((sql) => search(sql, query)),
    counts: () => read(counts),
    purge: (...range) => write((sql) => purge(sql, ...range)),
    records: (query, tx) => read((sql) => records(sql, query), tx),
    recordKinds: () => read(recordKinds),
    async notify(message, tx) {
      if (tx !== undefined) return write((sql) => addNotification(sql, message), tx);
      await queue.add(() => addNotification(own, message), { durable: false });
      deliverNotifications(file);
    },
    async listen(listener) {
      closers.push(markPresent(file, listener.node));
      const reader = new NotificationReader(file, own, listener);
      closers.push(() => reader.close());
    },
    async close() {
      for (const close of closers.splice(0)) close();
      db.close();
    },
  };
}
