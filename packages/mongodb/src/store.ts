import type { Store } from '@nexjob/core/storage';
import { callerScopes } from './connection/caller-scopes.js';
import type { Database, Scope } from './connection/database.js';
import { explain } from './connection/faults.js';
import { idleCheck } from './connection/idle-check.js';
import { listen, notificationPacer, notify } from './connection/notifications.js';
import { Presence } from './connection/presence.js';
import { claim } from './jobs/claims.js';
import { promote } from './jobs/promotion.js';
import { countJobs, getJobs, listLanes, listPartitions } from './jobs/reads.js';
import { Reservations } from './jobs/reservations.js';
import { searchJobs } from './jobs/search.js';
import { commit, commitIn, insert, insertIn, purge, settle } from './jobs/writes.js';
import { readRecords } from './records.js';
import { readFormat } from './schema.js';

/** The store on a database that has been checked and migrated. */
export function storeOn(database: Database): Store {
  const join = callerScopes(database);
  const presence = new Presence(database);
  const reservations = new Reservations(database);
  const pace = notificationPacer();
  const checkIdle = idleCheck(database);
  const closing = new AbortController();
  let listening = false;

  async function call<T>(work: (scope: Scope) => Promise<T>, tx?: unknown): Promise<T> {
    // The driver's errors reach a caller's transaction untouched, since `withTransaction` retries by their labels.
    if (tx !== undefined) return work(await join(tx));
    // A node that listens also polls, which keeps its connections in use.
    if (!listening) await checkIdle();
    return work(database.scope).catch((error) => Promise.reject(explain(error, 'unknown')));
  }

  return {
    async pulse(nodes) {
      const [pulse, format] = await call((scope) => Promise.all([presence.pulse(nodes), readFormat(scope)]));
      return { ...pulse, format };
    },
    insert: (jobs, tx) => call((scope) => (tx === undefined ? insert(database, jobs) : insertIn(scope, jobs)), tx),
    claim: (request) => call((scope) => claim(scope, reservations, request)),
    settle: (moves, revision) => call(() => settle(database, moves, revision, presence.watched)),
    commit: (write, tx) => call((scope) => (tx === undefined ? commit(database, write) : commitIn(scope, write)), tx),
    promote: (...range) => call((scope) => promote(scope, ...range)),
    lanes: (queues, options) => call((scope) => listLanes(scope, queues, options?.sizes)),
    partitions: (...range) => call((scope) => listPartitions(scope, ...range)),
    get: (ids, options) => call((scope) => getJobs(database, scope, ids, options), options?.tx),
    search: (query) => call((scope) => searchJobs(scope, query)),
    counts: (options) => call(() => countJobs(database, options?.sizes)),
    purge: (...range) => call(() => purge(database, ...range)),
    records: (query, tx) => call((scope) => readRecords(database, scope, query), tx),
    // The store's own documents have an empty kind.
    recordKinds: () => call(({ records }) => records.distinct('kind', { kind: { $gt: '' } })),
    async notify(message, tx) {
      if (tx === undefined) await pace(message);
      await call((scope) => notify(scope, message), tx);
    },
    async listen(listener) {
      listening = true;
      const { signal } = closing;
      await Promise.all([listen(database.scope, listener, signal), presence.start(listener.node, signal)]);
    },
    async close() {
      closing.abort();
      await database.close();
    },
  };
}
