import * as v from 'valibot';
import type { Engine } from '../engine.js';
import {
  JobFailedError,
  JobNotFoundError,
  ResultUnavailableError,
  StoppedError,
  StorageUnavailableError,
  WaitTimeoutError,
} from '../errors.js';
import { metaOf } from '../jobs/meta.js';
import { decodeValue } from '../jobs/values.js';
import { lastErrorOf, statusOf } from '../jobs/view.js';
import { isFinished, type StoredJob } from '../storage/rows.js';
import { onAbort } from '../support/async.js';
import { timeOf } from '../support/ids.js';
import { chunks } from '../support/lists.js';
import { Loop } from '../support/loop.js';
import { checkOptions, type Duration, duration } from '../support/options.js';
import { normalId } from './queries.js';

/** How often a waiter tells the nodes that it is still listening, and looks for itself. */
const REMIND_EVERY = 2000;
/** Where hints carry results, a job is given until it is this many milliseconds old to be answered without a read. */
const HEAD_START = 10;

/** What `waitFor` takes. */
export interface WaitOptions {
  /** Rejects with `WaitTimeoutError` after this long. The job carries on. */
  timeout?: Duration | undefined;
  /** Rejects with the signal's reason when it aborts. The job carries on. */
  signal?: AbortSignal | undefined;
}

export const waitOptions = v.strictObject({
  timeout: v.optional(duration),
  signal: v.optional(v.instance(AbortSignal)),
});

const NO_OPTIONS: v.InferOutput<typeof waitOptions> = {};

interface Waiter {
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

function resultOf(id: string, job: StoredJob | undefined): unknown {
  if (!job) throw new JobNotFoundError(id);
  const status = statusOf(job);
  if (status === 'failed' || status === 'expired' || status === 'cancelled')
    throw new JobFailedError(id, status, lastErrorOf(job));
  const { resultLost } = metaOf(job);
  if (resultLost) throw new ResultUnavailableError(id, resultLost);
  return decodeValue(job.result ?? '');
}

/** Serves every `waitFor` of an instance with shared reads, prompted by hints. */
export class Waiting {
  private readonly waiters = new Map<string, Set<Waiter>>();
  /** Jobs that are new here, or that a hint has named. */
  private readonly fresh = new Set<string>();
  /** When all the jobs are next read, and how soon that may be: reading thousands must not crowd out the work. */
  private sweepAt = Infinity;
  private earliestSweep = 0;
  private remindedAt = -Infinity;
  /** The hint of a job with a lower id than this may have come before anyone waited for it. */
  private missedBelow = '';
  private readonly loop: Loop;
  private stopped = false;

  constructor(private readonly engine: Engine) {
    this.loop = new Loop(engine, 'waiting for jobs', () => this.round());
    engine.hints.on('finished', (details) => this.hear(details?.[0]));
    engine.hints.on('succeeded', (details) => this.hear(details?.[0], details?.[1]));
  }

  async waitFor(given: unknown, options?: unknown): Promise<unknown> {
    const { timeout, signal } = options === undefined ? NO_OPTIONS : checkOptions('waitFor', waitOptions, options);
    const id = normalId('waitFor', given);
    if (!id) throw new JobNotFoundError(String(given));
    if (this.stopped) throw new StoppedError('This NexJob instance has been stopped');
    signal?.throwIfAborted();
    let waiter!: Waiter;
    const ended = new Promise((resolve, reject) => {
      waiter = { resolve, reject };
    });
    const expire = () => waiter.reject(new WaitTimeoutError(`Job ${id} has not ended within ${timeout} ms`));
    const timer = timeout === undefined ? undefined : this.engine.clock.after(timeout, expire);
    const others = this.waiters.get(id) ?? new Set();
    const stopListening = signal && onAbort(signal, () => waiter.reject(signal.reason));
    this.waiters.set(id, others.add(waiter));
    this.fresh.add(id);
    this.loop.wake(this.headStartOf(id));
    try {
      return await ended;
    } finally {
      timer?.cancel();
      stopListening?.();
      others.delete(waiter);
      if (others.size === 0) for (const known of [this.waiters, this.fresh]) known.delete(id);
      // A process that has nothing else to do should not be kept alive until the next poll.
      if (this.waiters.size === 0) this.loop.wake();
    }
  }

  /** Answers those whose jobs have ended. */
  async lastLook(): Promise<void> {
    await this.loop.stop();
    await this.check([...this.waiters.keys()]);
  }

  /** Rejects whoever is still waiting. */
  stop(): void {
    this.stopped = true;
    void this.loop.stop();
    for (const id of this.waiters.keys())
      this.reject(id, new StoppedError(`The instance stopped before job ${id} ended`));
  }

  /** A job has ended, or else some jobs have. */
  private hear(id: string | undefined, result?: string): void {
    // Every node hears these, and most have never waited for anything.
    if (this.remindedAt === -Infinity) return;
    const waiters = id === undefined ? undefined : this.waiters.get(id);
    if (!waiters) this.missedBelow = this.engine.store.newId();
    if (waiters && result !== undefined) {
      for (const waiter of waiters) waiter.resolve(decodeValue(result));
    } else if (waiters) {
      this.fresh.add(id!);
      this.loop.wake();
    } else if (id === undefined && this.waiters.size > 0) {
      this.sweepAt = this.earliestSweep;
      this.loop.wake();
    }
  }

  /** How long the first read of a job can wait, because its result is likely to come by itself. */
  private headStartOf(id: string): number {
    const { store, hints } = this.engine;
    if (!store.storage.sharesResults || !hints.listening || this.reminderDue || id < this.missedBelow) return 0;
    return HEAD_START - Math.max(0, store.now() - timeOf(id));
  }

  private get reminderDue(): boolean {
    return this.engine.clock.elapsed() - this.remindedAt > REMIND_EVERY / 2;
  }

  private async round(): Promise<number> {
    const { clock, hints, config, store } = this.engine;
    if (this.waiters.size === 0) return Infinity;
    try {
      await store.ready();
      await hints.listen();
      const began = clock.elapsed();
      const sweeping = began >= this.sweepAt;
      if (this.reminderDue) {
        this.remindedAt = began;
        hints.send('waiting');
      }
      const ids = sweeping ? [...this.waiters.keys()] : [...this.fresh];
      const poll = Math.min(REMIND_EVERY, config.pollingInterval ?? Infinity, hints.listening ? Infinity : 250);
      this.fresh.clear();
      this.sweepAt = Math.min(sweeping ? Infinity : this.sweepAt, began + poll);
      await this.check(ids);
      if (sweeping) this.earliestSweep = clock.elapsed() + 3 * (clock.elapsed() - began);
    } catch (error) {
      // A wait outlasts an outage, but not a store that has never been reached or that refuses.
      this.sweepAt = 0;
      if (error instanceof StorageUnavailableError && store.connected) throw error;
      for (const id of this.waiters.keys()) this.reject(id, error);
    }
    return this.sweepAt - clock.elapsed();
  }

  private async check(ids: readonly string[]): Promise<void> {
    const { store } = this.engine;
    const jobs = await store.get(ids);
    const hasEnded = (id: string) => isFinished(jobs.get(id)?.state ?? 'purged');
    const ended = ids.filter(hasEnded);
    const partial = ended.filter(
      (id) => jobs.has(id) && (jobs.get(id)!.result === undefined || jobs.get(id)!.error !== ''),
    );
    for (const some of chunks(partial, 64)) {
      const whole = await store.get(some, { bodies: true, notes: true });
      for (const id of some) jobs.delete(id);
      for (const [id, job] of whole) jobs.set(id, job);
    }
    for (const id of ended.filter(hasEnded)) {
      try {
        for (const waiter of this.waiters.get(id) ?? []) waiter.resolve(resultOf(id, jobs.get(id)));
      } catch (error) {
        this.reject(id, error);
      }
    }
  }

  private reject(id: string, error: unknown): void {
    for (const waiter of this.waiters.get(id) ?? []) waiter.reject(error);
  }
}
