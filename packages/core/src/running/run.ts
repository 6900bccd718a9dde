import type { PlannedTake } from '../claiming/planner.js';
import { JobAbortedError, JobTimeoutError } from '../errors.js';
import { attemptsAllowed } from '../jobs/lanes.js';
import type { JobMeta } from '../jobs/meta.js';
import type { OwnJob } from '../jobs/registry.js';
import type { Permit } from '../limits/pool.js';
import type { Notes, StoredJob } from '../storage/rows.js';
import { Condition } from '../support/async.js';
import type { Clock, Timer } from '../support/clock.js';

/** Why a run was told to stop. `lost`: its job was cancelled, deleted or rescued. */
export type AbortCause = 'timeout' | 'shutdown' | 'lost';

/** What the end of a run needs from its journal. */
export interface RunJournal {
  /** Whether the next run must read the job's notes. */
  readonly resumable: boolean;
  /** The notes that are not stored yet. From now on they are stored only with the outcome. */
  seal(): Notes | undefined;
  /** Those notes are stored. */
  announce(): void;
}

/** One claimed job, from its claim to its outcome. Whatever a plain job does not need is made on first use. */
export class Run {
  /** The `elapsed` time at which it was given a worker. */
  began = 0;
  /** Among the running ones. */
  place = 0;
  /** Its outcome has been decided. */
  ended = false;
  aborted: AbortCause | undefined = undefined;
  reason: Error | undefined = undefined;
  /** The job's notes, if earlier runs may have left some. */
  notes: Notes | undefined = undefined;
  journal: RunJournal | undefined = undefined;
  /** Its meta has changed since the claim. */
  metaChanged = false;
  /** The handler was never called, for a reason that says nothing about the job's work. */
  unstarted: 'unreadable' | 'invalid' | undefined = undefined;
  /** Set by `ctx.sleep`: when to continue, and the note that will let the next run pass that call. */
  sleep: { wakesAt: number; notes: Notes } | undefined = undefined;
  /** What `ctx.complete` wrote in a transaction that may or may not commit. */
  completion: { revision: string; result: unknown } | undefined = undefined;
  /** Called once it is aborted. */
  onAbort: ((run: Run) => void) | undefined = undefined;
  private timers: Map<string, Timer> | undefined = undefined;
  private controller: AbortController | undefined = undefined;
  private writes: { count: number; readonly none: Condition } | undefined = undefined;

  constructor(
    readonly job: StoredJob,
    public meta: JobMeta,
    readonly own: OwnJob,
    readonly take: PlannedTake,
    readonly permit: Permit | undefined,
  ) {}

  get maxAttempts(): number {
    return attemptsAllowed(this.meta, this.own.policy);
  }

  get signal(): AbortSignal {
    if (!this.controller) {
      this.controller = new AbortController();
      if (this.reason) this.controller.abort(this.reason);
    }
    return this.controller.signal;
  }

  changeMeta(changes: JobMeta): void {
    this.meta = { ...this.meta, ...changes };
    this.metaChanged = true;
  }

  abort(cause: AbortCause, reason: Error): void {
    const first = this.aborted === undefined;
    if (first || cause === 'lost') this.aborted = cause;
    if (!first) return;
    this.reason = reason;
    this.controller?.abort(reason);
    if (!this.ended) this.onAbort?.(this);
  }

  /** The job is no longer this run's. Returns the error that says so. */
  lose(): Error {
    const error = new JobAbortedError(`Job ${this.job.id} was cancelled, deleted or given to another node`);
    this.abort('lost', error);
    return error;
  }

  /** Has a timer cancelled when the run ends. It takes the place of the last one for its purpose. */
  keep(purpose: string, timer: Timer | undefined): void {
    if (!timer) return;
    this.timers ??= new Map();
    this.timers.set(purpose, timer);
  }

  /** Cancels the timer that was kept for a purpose. */
  drop(purpose: string): void {
    this.timers?.get(purpose)?.cancel();
  }

  /** Starts the job's `timeout`, if it has one. */
  limitTime(clock: Clock): void {
    const { timeout } = this.own.spec;
    if (timeout === undefined) return;
    const abort = () => this.abort('timeout', new JobTimeoutError(`The job timed out after ${timeout} ms`));
    this.keep('timeout', clock.after(timeout, abort));
  }

  end(): void {
    this.ended = true;
    if (this.timers) for (const timer of this.timers.values()) timer.cancel();
  }

  /** Makes the outcome wait for a write that needs the job to be still held. */
  async writing<T>(write: Promise<T>): Promise<T> {
    this.writes ??= { count: 0, none: new Condition(() => this.writes!.count === 0) };
    this.writes.count++;
    try {
      return await write;
    } finally {
      this.writes.count--;
      this.writes.none.check();
    }
  }

  /** Resolves when no such write is on its way; `undefined` if none is. */
  written(): Promise<void> | undefined {
    return this.writes?.count ? this.writes.none.reached() : undefined;
  }
}
