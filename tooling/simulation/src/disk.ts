import { memoryStorage } from '@nexjob/core';
import type { Storage, Store, StoredJob } from '@nexjob/core/storage';
import type { World } from './world.js';

const WRITES = new Set(['insert', 'claim', 'settle', 'commit', 'promote', 'purge']);

/** A logger that says nothing. */
export const silent = { debug() {}, info() {}, warn() {}, error() {} };

/** A new memory store. */
export const emptyStore = (world: World): Promise<Store> =>
  memoryStorage().connect({ clock: world, logger: silent, timeout: 0 });

/** A storage whose every connection is this store. */
export const storageOf = (store: Store): Storage => ({
  name: 'memory',
  transactions: false,
  connect: async () => store,
  faultOf: () => undefined,
});

async function jobsIn(store: Store): Promise<Map<string, StoredJob>> {
  const ids: string[] = [];
  for (const { queue, state } of await store.counts()) {
    ids.push(...(await store.search({ queue, state, limit: 1000 })).jobs.map(({ id }) => id));
  }
  return new Map((await store.get(ids, { notes: true })).map((job) => [job.id, job]));
}

/** A memory store with a log of its writes, so that it can go back to an earlier moment as a stale replica would. */
export class Disk {
  readonly store: Store;
  private log: { at: number; write(store: Store): unknown }[] = [];

  constructor(
    private readonly world: World,
    private current: Store,
  ) {
    const method =
      (name: keyof Store) =>
      (...args: unknown[]) => {
        const call = (store: Store) => Reflect.apply(store[name]!, store, args);
        if (WRITES.has(name)) this.log.push({ at: world.elapsed(), write: call });
        return call(this.current);
      };
    this.store = new Proxy(current, { get: (store, name: keyof Store) => store[name] && method(name) });
  }

  /** Loses every write since an `elapsed` time. Gives the jobs as they were before that, and as they are now. */
  async forget(since: number): Promise<Record<'before' | 'after', Map<string, StoredJob>>> {
    const replica = await emptyStore(this.world);
    this.log = this.log.filter(({ at }) => at < since);
    for (const { write } of this.log) write(replica);
    const lost = this.current;
    this.current = replica;
    return { before: await jobsIn(lost), after: await jobsIn(replica) };
  }
}
