import type { Store } from '@nexjob/core/storage';
import type { Database } from './connection/database.js';
import { callerSession, ownSession, type Setup } from './connection/session.js';
import { claim, lanes, partitions, promote } from './lanes.js';
import { listen, notify } from './notifications.js';
import { pulse } from './presence.js';
import { counts, get, recordKinds, records } from './reads.js';
import { search } from './search.js';
import { commit, insert, purge, settle } from './writes.js';

/** The store on a database that has been checked and migrated. */
export function storeOn(database: Database, setup: Setup): Store {
  const own = ownSession(database, setup);
  const within = (tx: unknown) => (tx === undefined ? own : callerSession(tx, setup));
  return {
    pulse: (nodes) => pulse(own, nodes),
    insert: async (jobs, tx) => insert(within(tx), jobs),
    claim: (request) => claim(own, request),
    settle: (moves, revision) => settle(own, moves, revision),
    commit: async (write, tx) => commit(within(tx), write),
    promote: (...range) => promote(own, ...range),
    lanes: (queues, options) => lanes(own, queues, options?.sizes ?? false),
    partitions: (...range) => partitions(own, ...range),
    get: async (ids, options = {}) => get(within(options.tx), ids, options),
    search: (query) => search(own, query),
    counts: () => counts(own),
    purge: (...range) => purge(own, ...range),
    records: async (query, tx) => records(within(tx), query),
    recordKinds: () => recordKinds(own),
    notify: async (message, tx) => notify(within(tx), own, message),
    listen: (listener) => listen(database, setup, listener),
    close: () => database.close(),
  };
}
