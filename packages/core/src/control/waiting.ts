import * as v from 'valibot';
import type { Engine } from '../engine/engine.js';
import { getWithInbox } from '../enqueue/inbox.js';
import {
  JobFailedError,
  JobNotFoundError,
  ResultUnavailableError,
  StoppedError,
  StorageUnavailableError,
  WaitTimeoutError,
} from '../errors.js';
import { messageOf } from '../jobs/failure.js';
import { lendingWorker } from '../jobs/handler-waits.js';
import { metaOf } from '../jobs/meta.js';
import { checkDecoded, UnreadableText } from '../jobs/stored-text.js';
import type { ValueRules } from '../jobs/value-types.js';
import { readValue } from '../jobs/values.js';
import { lastErrorOf, statusOf } from '../jobs/view.js';
import { isFinished, type StoredJob } from '../storage/rows.js';
import { onAbort } from '../support/async.js';
import { chunks } from '../support/lists.js';
import { Loop, type LoopHost } from '../support/loop.js';
import { checkOptions, type Duration, duration } from '../support/options.js';
import { normalId } from './queries.js';

/** How often a waiter tells the nodes that it is still listening, and looks for itself. */
const REMIND_EVERY = 2000;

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

function resultOf(id: string, job: StoredJob | undefined, rules: ValueRules): unknown {
  if (!job) throw new JobNotFoundError(id);
  const status = statusOf(job);
  if (status === 'failed' || status === 'expired' || status === 'cancelled')
    throw new JobFailedError(id, status, lastErrorOf(job));
  const { resultLost } = metaOf(job);
  let cause: unknown;
  try {
    checkDecoded(resultLost);
    if (!resultLost) return readValue(job.result ?? '', rules);
  } catch (error) {
    cause = error;
  }
  if (cause) throw new ResultUnavailableError(id, `cannot be read: ${messageOf(cause)}`, { cause });
  throw new ResultUnavailableError(id, `was not kept: ${resultLost}`);
}

/** Serves every `waitFor` of an instance with shared reads, prompted by notifications. */
export class Waiting {
  private readonly waiters = new Map<string, Set<Waiter>>();
  /** Jobs that are new here, or that a notification has named. */
  private readonly fresh = new Set<string>();
  /** When the codec first failed on each of these jobs' results. */
  private readonly undecodedSince = new Map<string, number>();
  /** When all the jobs are next read, and how soon that may be: reading thousands must not crowd out the work. */
  private sweepAt = Infinity;
  private earliestSweep = 0;
  private remindedAt = -Infinity;
  private readonly loop: Loop;
  private stopped = false;

  constructor(private readonly engine: LoopHost & Pick<Engine, 'store' | 'notifications' | 'config'>) {
    this.loop = new Loop(engine, 'waiting for jobs', () => this.round());
    engine.notifications.on('finished', (details) => this.hear(details?.[0]));
  }

  async waitFor(given: unknown, options?: unknown): Promise<unknown> {
    const { timeout, signal } = options === undefined ? NO_OPTIONS : checkOptions('waitFor', waitOptions, options);
    const id = normalId('waitFor', given);
    if (!id) throw new JobNotFoundError(String(given));
    return lendingWorker(id, () => this.wait(id, timeout, signal));
  }

  private async wait(id: string, timeout: number | undefined, signal: AbortSignal | undefined): Promise<unknown> {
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
    this.loop.wake();
    try {
      return await ended;
    } finally {
      timer?.cancel();
      stopListening?.();
      others.delete(waiter);
      if (others.size === 0) for (const known of [this.waiters, this.fresh, this.undecodedSince]) known.delete(id);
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
  private hear(id: string | undefined): void {
    if (id === undefined ? this.waiters.size === 0 : !this.waiters.has(id)) return;
    if (id === undefined) this.sweepAt = this.earliestSweep;
    else this.fresh.add(id);
    this.loop.wake();
  }

  private get reminderDue(): boolean {
    return this.engine.clock.elapsed() - this.remindedAt > REMIND_EVERY / 2;
  }

  private async round(): Promise<number> {
    const { clock, notifications, config, store } = this.engine;
    if (this.waiters.size === 0) return Infinity;
    try {
      await store.ready();
      await notifications.listen();
      const began = clock.elapsed();
      const sweeping = began >= this.sweepAt;
      if (this.reminderDue) {
        this.remindedAt = began;
        notifications.send('waiting');
      }
      const ids = sweeping ? [...this.waiters.keys()] : [...this.fresh];
      const poll = Math.min(REMIND_EVERY, config.pollingInterval ?? Infinity, notifications.listening ? Infinity : 250);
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
    const jobs = await getWithInbox(store, ids);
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
        for (const waiter of this.waiters.get(id) ?? []) waiter.resolve(resultOf(id, jobs.get(id), this.engine.config));
      } catch (error) {
        if (!this.mayDecodeLater(id, error)) this.reject(id, error);
      }
    }
  }

  /** A codec's failure is a passing fault, so the result is read again at each poll, for up to `storageTimeout`. */
  private mayDecodeLater(id: string, error: unknown): boolean {
    const { store, clock, config } = this.engine;
    const cause = error instanceof ResultUnavailableError && error.cause;
    if (!(cause instanceof UnreadableText && cause.codec && store.codecs.names.includes(cause.codec))) return false;
    const since = this.undecodedSince.get(id) ?? clock.elapsed();
    this.undecodedSince.set(id, since);
    return clock.elapsed() - since < config.storageTimeout;
  }

  private reject(id: string, error: unknown): void {
    for (const waiter of this.waiters.get(id) ?? []) waiter.reject(error);
  }
}
