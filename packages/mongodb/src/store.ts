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
import { CallerSessions } from './connection/caller-sessions.js';
import type { Database, Scope } from './connection/database.js';
import { explain } from './connection/faults.js';
import { idleCheck } from './connection/idle-check.js';
import { followNotifications, notificationPacer, sendNotification } from './connection/notifications.js';
import { Presence } from './connection/presence.js';
import { claim } from './jobs/claims.js';
import { promote } from './jobs/promotion.js';
import { countJobs, getJobs, listLanes, listPartitions } from './jobs/reads.js';
import { Reservations } from './jobs/reservations.js';
import { searchJobs } from './jobs/search.js';
import { batchOf, commit, commitIn, insert, purge, settle, writeOf } from './jobs/writes.js';
import { readRecords } from './records.js';
import { readFormat } from './schema.js';

/** The storage contract on MongoDB. */
export class MongoStore implements Store {
  private readonly callerSessions: CallerSessions;
  private readonly presence: Presence;
  private readonly reservations: Reservations;
  private readonly pace = notificationPacer();
  private readonly closing = new AbortController();
  private checkIdle: (() => Promise<unknown>) | undefined;

  constructor(
    private readonly database: Database,
    storeId: string | undefined,
  ) {
    this.callerSessions = new CallerSessions(database, storeId);
    this.presence = new Presence(database);
    this.reservations = new Reservations(database);
    this.checkIdle = idleCheck(database.admin, database.timeout);
  }

  pulse(nodes: readonly string[]) {
    return this.call(async (scope) => {
      const [pulse, format] = await Promise.all([this.presence.pulse(nodes), readFormat(scope)]);
      return { ...pulse, format };
    });
  }

  async insert(jobs: readonly StoredJob[], tx?: unknown) {
    if (tx === undefined) await this.call(() => insert(this.database, jobs));
    else await this.call((scope) => batchOf(writeOf(jobs)).run(scope), tx);
  }

  claim(request: Claim) {
    return this.call((scope) => claim(scope, this.reservations, request));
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
    return this.call((scope) => sendNotification(scope, message), tx);
  }

  async listen(listener: Listener) {
    // A node that listens also polls, which keeps its connections in use.
    this.checkIdle = undefined;
    const { signal } = this.closing;
    const firstAttempt = new Promise<void>((attempted) => {
      const onState: Listener['onState'] = (listening, reason) => {
        listener.onState(listening, reason);
        attempted();
      };
      const onMessage = (message: string) => listener.onMessage(message);
      void followNotifications(this.database.scope, { onState, onMessage }, signal).then(attempted);
    });
    await Promise.all([firstAttempt, this.presence.start(listener.node, signal)]);
  }

  async close() {
    this.closing.abort();
    await this.database.close();
  }

  private async call<T>(work: (scope: Scope) => Promise<T>, tx?: unknown): Promise<T> {
    // The driver's errors reach a caller's transaction untouched, since `withTransaction` retries by their labels.
    if (tx !== undefined) return work(await this.callerSessions.join(tx));
    try {
      await this.checkIdle?.();
      return await work(this.database.scope);
    } catch (error) {
      throw explain(error, 'unknown');
    }
  }
}
