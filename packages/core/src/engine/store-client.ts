import type { Codec } from '../config/codec.js';
import { StoppedError, StorageUnavailableError } from '../errors.js';
import { messageOf } from '../jobs/failure.js';
import type { GetOptions, JobQuery, Pulse, Storage, Store, StoreContext } from '../storage/contract.js';
import type { StoredJob } from '../storage/rows.js';
import { ignore, serially } from '../support/async.js';
import { backoff, sleep } from '../support/clock.js';
import { Ids } from '../support/ids.js';
import { chunks, unique } from '../support/lists.js';
import type { Logger } from '../support/logger.js';
import { CodecError, Codecs } from './codecs.js';
import { Deadlines, Silence } from './deadlines.js';
import { FormatGuard } from './format-guard.js';
import { withCodecs } from './payload-boundary.js';
import { StoreTime } from './store-time.js';

/** The most ids or keys that one read may name. */
export const READ_SIZE = 2000;

/** A request that was given up on can still reach the store for about as long as TCP keeps resending it. */
export const MAY_LAND_FOR = 20 * 60_000;
/** How long a reading of the store's clock is trusted. */
const CLOCK_LIFETIME = 60_000;
/** A first reading that takes more milliseconds than this is made again, a few times at most. */
const SLOW_READING = 25;
const MOST_READINGS = 3;

/** A store that comes and goes is logged as unavailable no more often than this. */
const OUTAGE_LOG_GAP = 30_000;

/** Drivers hand multiples of their timeout to Node's timers, which fire at once when given more than 24 days. */
const LONGEST_STORE_TIMEOUT = 86_400_000;

/** How often a connection that is to be closed once idle is looked at. */
const IDLE_CHECK = 200;

/** How a call may be treated when it fails. */
export interface CallOptions {
  readonly writes?: boolean;
  /** Not repeated after a fault: a claim, or anything inside a caller's transaction. */
  readonly once?: boolean;
  /** The deadline grows by a millisecond for each. */
  readonly rows?: number;
  /** Made even when the store is in a format that this release does not know. Only a pulse is. */
  readonly anyFormat?: boolean;
}

/** The engine's one way to the store: it connects on first use, gives each call a deadline, and keeps the time. */
export class StoreClient {
  /** Why the last call failed, until one succeeds. */
  outage: StorageUnavailableError | undefined;
  /** The `elapsed` time of the last passing fault. */
  faultAt = -Infinity;
  readonly format: FormatGuard;
  readonly time: StoreTime;
  readonly codecs: Codecs;
  private store: Store | undefined;
  private opening: Promise<Store> | undefined;
  private closed = false;
  private disconnectsWhenIdle = false;
  private ids: Ids;
  /** The outage that has been logged, and whether it has made a write fail. */
  private logged: { writes: boolean } | undefined;
  private loggedAt = -Infinity;
  private checkedAt = -Infinity;
  private readonly deadlines: Deadlines;

  constructor(
    readonly storage: Storage,
    private readonly context: StoreContext,
    codecs: readonly Codec[] = [],
  ) {
    this.codecs = new Codecs(codecs, context);
    this.ids = new Ids(context.clock);
    this.format = new FormatGuard(context);
    this.deadlines = new Deadlines(context.clock);
    this.time = new StoreTime(context.clock, context.logger);
    // Ids only rise, so after a step back they would all bear a time in the future.
    this.time.onStep((step) => {
      if (step < 0) this.ids = new Ids(context.clock);
    });
  }

  get logger(): Logger {
    return this.context.logger;
  }

  /** Whether the store has ever been reached. */
  get connected(): boolean {
    return this.store !== undefined;
  }

  /** The time on the store's clock, which is right once `ready` is. It has a fraction. */
  now(): number {
    return this.time.now();
  }

  /** The store's time at a reading of the engine's `clock.elapsed()`. */
  timeAt(elapsed: number): number {
    return this.time.at(elapsed);
  }

  /** A new id for a job, node or revision. */
  newId(now = this.now()): string {
    return this.ids.next(now);
  }

  /**
   * Connects and reads the store's clock, unless that was done lately. Inside a transaction it does not wait for a
   * fresher reading, since the caller may hold the pool's last connection.
   */
  ready(tx?: unknown): Promise<unknown> | undefined {
    if (Math.abs(this.context.clock.now() - this.checkedAt) < CLOCK_LIFETIME && !this.closed) return undefined;
    const checked = this.checkClock();
    if (tx === undefined) return checked;
    if (this.checkedAt === -Infinity) return this.format.unlessMigrating(checked);
    checked.catch(ignore);
    return undefined;
  }

  private readonly checkClock = serially(() => this.pulse([]));

  /** Reads the store's clock, and which of these nodes are connected. */
  async pulse(nodes: readonly string[]): Promise<Pulse> {
    const { clock } = this.context;
    for (let readings = 1; ; readings++) {
      const { pulse, took } = await this.call(
        async (store) => {
          const sent = clock.elapsed();
          const pulse = await store.pulse(nodes);
          this.time.read(pulse.now, sent, this.checkedAt === -Infinity);
          return { pulse, took: clock.elapsed() - sent };
        },
        { anyFormat: true },
      );
      await this.format.check(pulse.format);
      if (this.checkedAt === -Infinity) {
        // A reading can be out by as long as it took, and a process is often busy just after it starts.
        if (took > SLOW_READING && readings < MOST_READINGS) continue;
        // Ids only rise, so one made on a clock that ran fast would hold the rest in the future.
        this.ids = new Ids(clock);
      }
      this.checkedAt = clock.now();
      return pulse;
    }
  }

  /** Reads any number of jobs. */
  async get(ids: Iterable<string>, options: GetOptions = {}): Promise<Map<string, StoredJob>> {
    const found = new Map<string, StoredJob>();
    for (const some of chunks(unique(ids), READ_SIZE)) {
      const jobs = await this.call((store) => store.get(some, options), { once: options.tx !== undefined });
      for (const job of jobs) found.set(job.id, job);
    }
    return found;
  }

  /** Yields every match of a search, a page at a time. */
  async *scan(query: Omit<JobQuery, 'limit'>): AsyncGenerator<StoredJob[]> {
    let { after } = query;
    do {
      const page = await this.call((store) => store.search({ ...query, after, limit: 1000 }));
      if (page.jobs.length > 0) yield page.jobs;
      after = page.next;
    } while (after);
  }

  /** Makes a call, repeating it after passing faults until its deadline. */
  async call<T>(
    work: (store: Store) => Promise<T>,
    { writes, once, rows = 0, anyFormat }: CallOptions = {},
  ): Promise<T> {
    const { clock, timeout, logger } = this.context;
    let store = this.store ?? (await this.open());
    let began = clock.elapsed();
    let deadline = began + timeout + rows;
    let applied = false;
    for (let failures = 0; ; failures++) {
      if (this.format.refusal && !anyFormat && !this.closed)
        throw applied ? this.unavailable(this.format.refusal, true) : this.format.refusal;
      const blockedBefore = this.deadlines.blocked;
      try {
        const answer = await this.bounded(() => work(store), deadline - began, began);
        // A store that is full or read-only goes on answering reads.
        if (this.logged && (writes || !this.logged.writes)) {
          logger.info(`The ${this.storage.name} store is back`);
          this.logged = undefined;
        }
        this.outage = undefined;
        return answer;
      } catch (error) {
        const fault = this.faultOf(error);
        // A breaking migration makes older calls fail, so the format is checked before the call itself is blamed.
        if (!fault && !once && !anyFormat && (await this.isOvertaken())) continue;
        if (!fault) throw applied && error instanceof StoppedError ? this.unavailable(error, true) : error;
        this.faultAt = clock.elapsed();
        applied ||= fault === 'unknown' && writes === true;
        const pause = backoff(clock, failures, 20, 500);
        // A server may give up on a process that was blocked, and that must not use up the time to try again.
        const blocked = this.deadlines.blocked - blockedBefore;
        deadline += blocked;
        // A try that the deadline cuts short would turn a sure answer into an unknown one.
        const nextEndsAt = this.faultAt + pause + Math.max(0, this.faultAt - began - blocked);
        if (once || this.closed || nextEndsAt >= deadline) throw this.unavailable(error, applied, writes);
        await sleep(clock, pause);
        store = this.store ?? (await this.open());
        began = clock.elapsed();
      }
    }
  }

  /** Closes the connection. Calls in flight fail, and later ones are refused. */
  async close(): Promise<void> {
    this.closed = true;
    this.deadlines.abandon();
    await this.store?.close();
  }

  /** From now on it connects only for as long as calls need it, so that it does not keep the process alive. */
  async disconnectWhenIdle(): Promise<void> {
    this.disconnectsWhenIdle = true;
    while (this.deadlines.pending) await sleep(this.context.clock, IDLE_CHECK);
    if (this.closed) return;
    const { store } = this;
    this.store = undefined;
    this.opening = undefined;
    await store?.close();
  }

  private async isOvertaken(): Promise<boolean> {
    await this.checkClock().catch(ignore);
    return this.format.refusal !== undefined && !this.closed;
  }

  private faultOf(error: unknown): 'notApplied' | 'unknown' | undefined {
    if (error instanceof CodecError) return error.passing ? 'notApplied' : undefined;
    return error instanceof Silence ? 'unknown' : this.storage.faultOf(error);
  }

  private open(): Promise<Store> {
    this.opening ??= this.connectInTime().catch((error) => {
      this.opening = undefined;
      throw error instanceof Silence || this.storage.faultOf(error) ? this.unavailable(error, false) : error;
    });
    return this.opening;
  }

  /** Connecting has a deadline, but a migration takes as long as it needs. */
  private async connectInTime(): Promise<Store> {
    const { timeout } = this.context;
    let connecting: Promise<Store> | undefined;
    for (;;) {
      try {
        return await this.bounded(() => (connecting ??= this.connect()), timeout);
      } catch (error) {
        if (!(error instanceof Silence && this.format.migratedWithin(timeout))) throw error;
      }
    }
  }

  private async connect(): Promise<Store> {
    const timeout = Math.min(this.context.timeout, LONGEST_STORE_TIMEOUT);
    const store = await this.storage.connect({ ...this.context, timeout, prepare: this.format.prepare });
    // An attempt that outlasted its deadline may still succeed, when it is no longer wanted.
    if (this.closed || this.store) await store.close();
    else this.store = withCodecs(store, this.codecs);
    if (this.disconnectsWhenIdle) this.context.clock.after(IDLE_CHECK, () => this.disconnectWhenIdle().catch(ignore));
    return this.store ?? store;
  }

  private bounded<T>(work: () => Promise<T>, ms: number, elapsed = this.context.clock.elapsed()): Promise<T> {
    if (this.closed) return Promise.reject(new StoppedError('This NexJob instance has been stopped'));
    return this.deadlines.watch(work(), ms, elapsed);
  }

  private unavailable(cause: unknown, applied: boolean, writes = false): StorageUnavailableError {
    const reason = `The ${this.storage.name} store is unavailable: ${messageOf(cause)}`;
    const error = new StorageUnavailableError(reason, applied ? 'unknown' : 'notApplied', { cause });
    const now = this.context.clock.elapsed();
    if (!this.logged && this.store && !this.closed && now - this.loggedAt >= OUTAGE_LOG_GAP) {
      this.context.logger.warn(reason);
      this.logged = { writes };
      this.loggedAt = now;
    }
    if (this.logged) this.logged.writes ||= writes;
    this.outage = error;
    return error;
  }
}
