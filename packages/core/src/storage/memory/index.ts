import type { Clock } from '../../support/clock.js';
import type { Schema, Storage } from '../contract.js';
import { prepareSchema } from '../prepare-schema.js';
import { MemoryData, MemoryStore } from './store.js';

/**
 * Keeps jobs in this process's memory, for tests and demos: they are lost when it ends. The data lives in the returned
 * object, so instances that are given the same one form a cluster.
 */
export function memoryStorage(): Storage {
  return storageOn(new MemoryData());
}

/** A memory storage whose data the caller can read directly. */
export const storageOn = (data: MemoryData): Storage => ({
  name: 'memory',
  transactions: false,
  embedded: true,
  async connect(context) {
    await prepareSchema(schemaOf(data, context.clock), context);
    return new MemoryStore(data, context.clock);
  },
  faultOf: () => undefined,
});

/** Memory does not outlive a release, so there is nothing to convert. It keeps a format as every other store does. */
const schemaOf = (data: MemoryData, clock: Clock): Schema => ({
  subject: 'The memory store',
  migrations: [
    { steps: [], breaking: true },
    { steps: [], breaking: true },
  ],
  migrate: true,
  format: async () => data.format,
  nodes: async () => ({
    now: clock.now(),
    values: data.records.read({ kind: 'node', prefixes: [''], limit: Infinity }).map(({ value }) => value),
  }),
  missing: async () => [],
  async apply(_steps, target) {
    if (data.format.format < target.format) data.format = target;
  },
});
