import { randomUUID } from 'node:crypto';
import { systemClock } from '@nexjob/core/storage';
import { MongoClient } from 'mongodb';
import { onTestFinished, vi } from 'vitest';
import { mongoStorage } from '../src/index.js';

export { listenTo, newClaim, newJob, newJobs, newWrite } from '@nexjob/storage-contract/samples';

export const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 20 });

export const newDatabase = () => `test_${randomUUID().replaceAll('-', '')}`;

export const silent = { debug() {}, info() {}, warn() {}, error() {} };

/** Stops a server or proxy when the test ends. */
export async function forTest(starting) {
  const started = await starting;
  onTestFinished(() => started.stop());
  return started;
}

/** A client that is closed when the test ends. */
export function clientOf(url, options = {}) {
  const client = new MongoClient(url, options);
  onTestFinished(() => client.close());
  return client;
}

/** A database that is dropped when the test ends. */
export function scratchOn(url) {
  const db = clientOf(url).db(newDatabase());
  onTestFinished(() => db.dropDatabase());
  return { db, database: db.databaseName };
}

/** Opens a store, which is closed when the test ends. */
export async function open(options, timeout = 10_000) {
  const storage = mongoStorage(options);
  const store = await storage.connect({ clock: systemClock, timeout, logger: silent });
  onTestFinished(() => store.close());
  const faultOf = (call) =>
    call.then(
      () => 'no fault',
      (error) => storage.faultOf(error),
    );
  return { store, faultOf };
}

export const newRecord = (fields = {}) => ({ kind: 'kind', key: 'key', expected: null, value: 'value', ...fields });
