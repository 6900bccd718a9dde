import type {
  Claim,
  FinishedState,
  GetOptions,
  JobMove,
  JobQuery,
  Listener,
  RecordQuery,
  Store,
  StoredJob,
  Write,
} from '@nexjob/core/storage';
import { Callers } from './connection/callers.js';
import type { Database, Scope } from './connection/database.js';
import { explain } from './connection/faults.js';
import { followHints, hintPacer, sendHint } from './connection/hints.js';
import { Presence } from './connection/presence.js';
import { claim } from './jobs/claims.js';
import { countJobs } from './jobs/counts.js';
import { promote } from './jobs/promotion.js';
import { getJobs, listLanes, listPartitions } from './jobs/reads.js';
import { Rivals } from './jobs/rivals.js';
import { searchJobs } from './jobs/search.js';
import { commit, commitIn, insert, planOf, purge, settle, writeOf } from './jobs/writes.js';
import { readRecords } from './records.js';

/** The storage contract on MongoDB. */
export class MongoStore implements Store {
  private readonly callers: Callers;
  private readonly presence: Presence;
  private readonly rivals: Rivals;
  private readonly pace = hintPacer();
  private readonly closing = new AbortController();

  constructor(
    private readonly database: Database,
    storeId: string,
  ) {
    this.callers = new Callers(database, storeId);
    this.presence = new Presence(database);
    this.rivals = new Rivals(database);
  }

  pulse(nodes: readonly string[]) {
    return this.call(() => this.presence.pulse(nodes));
  }

  async insert(jobs: readonly StoredJob[], tx?: unknown) {
    if (tx === undefined) await this.call(() => insert(this.database, jobs));
    else await this.call((scope) => planOf(writeOf(jobs)).run(scope), tx);
  }

  claim(request: Claim) {
    return this.call((scope) => claim(scope, this.rivals, request));
  }

  settle(moves: readonly JobMove[], revision: string) {
    return this.call(() => settle(this.database, moves, revision, this.presence.watched));
  }

  commit(write: Write, tx?: unknown) {
    return this.call((scope) => (tx === undefined ? commit(this.database, write) : commitIn(scope, write)), tx);
  }

  promote(queues: readonly string[], now: number, limit: number) {
    return this.call((scope) => promote(scope, queues, now, limit));
  }

  lanes(queues: readonly string[], options?: { sizes?: boolean }) {
    return this.call((scope) => listLanes(scope, queues, options?.sizes));
  }

  partitions(queue: string, lane: string, after: string, limit: number) {
    return this.call((scope) => listPartitions(scope, queue, lane, after, limit));
  }

  get(ids: readonly string[], options?: GetOptions) {
    return this.call((scope) => getJobs(this.database, scope, ids, options), options?.tx);
  }

  search(query: JobQuery) {
    return this.call((scope) => searchJobs(scope, query));
  }

  counts(options?: { sizes?: boolean }) {
    return this.call(() => countJobs(this.database, options?.sizes));
  }

  purge(queue: string, state: FinishedState, before: number, limit: number) {
    return this.call(() => purge(this.database, queue, state, before, limit));
  }

  records(query: RecordQuery, tx?: unknown) {
    return this.call((scope) => readRecords(this.database, scope, query), tx);
  }

  async notify(message: string, tx?: unknown) {
    if (tx === undefined) await this.pace(message);
    return this.call((scope) => sendHint(scope, message), tx);
  }

  async listen(listener: Listener) {
    const { signal } = this.closing;
    const hinted = new Promise<void>((attempted) => {
      const onState: Listener['onState'] = (listening, reason) => {
        listener.onState(listening, reason);
        attempted();
      };
      const onMessage = (message: string) => listener.onMessage(message);
      void followHints(this.database.scope, { onState, onMessage }, signal).then(attempted);
    });
    await Promise.all([hinted, this.presence.arrive(listener.node, signal)]);
  }

  async close() {
    this.closing.abort();
    await this.database.close();
  }

  private async call<T>(work: (scope: Scope) => Promise<T>, tx?: unknown): Promise<T> {
    // The driver's errors reach a caller's transaction untouched, since `withTransaction` retries by their labels.
    if (tx !== undefined) return work(await this.callers.join(tx));
    try {
      return await work(this.database.scope);
    } catch (error) {
      throw explain(error, 'unknown');
    }
  }
}
