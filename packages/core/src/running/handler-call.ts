import { JobTimeoutError } from '../errors.js';
import { never } from '../support/async.js';
import type { Clock, Timer } from '../support/clock.js';

/** Why a handler was told to stop. `lost` means that its job was cancelled, deleted or rescued. */
type AbortCause = 'timeout' | 'shutdown' | 'lost' | DropCause;
/** Why a handler was left with its promises pending: its job waits, or the run has met a fault that is not its own. */
type DropCause = 'suspended' | 'threw';

/** How a call ended. An aborted handler may have stopped early, so whatever it returned or threw is ignored. */
export type Ending =
  { readonly how: 'returned'; readonly value: unknown } | { readonly how: AbortCause; readonly error: Error };

/** One call of a handler. It occupies a worker, and owns the signal and the timers. It knows nothing of the store. */
export class HandlerCall {
  ended = false;
  /** Whether the handler has been left with its promises pending. */
  dropped = false;
  /** For a handler in another process, resolves once it has acted on all that it has been sent. */
  remoteIdle: (() => Promise<unknown>) | undefined = undefined;
  private dropListener: (() => void) | undefined = undefined;
  private stirListener: (() => void) | undefined = undefined;
  private aborted: Extract<Ending, { error: Error }> | undefined = undefined;
  private controller: AbortController | undefined = undefined;
  private abortListener: (() => void) | undefined = undefined;
  private timers: Map<string, Timer> | undefined = undefined;

  constructor(
    private readonly clock: Clock,
    /** The `elapsed` time at which it was given a worker. */
    readonly began: number,
    /** How long an aborted handler may take to return. */
    private readonly gracePeriod: number,
    /** Called once. `abandoned` says that the handler is still running. */
    private readonly onEnd: (ending: Ending, abandoned: boolean) => void,
  ) {}

  /** Why it was aborted, if it was. */
  get abortReason(): Error | undefined {
    return this.aborted?.error;
  }

  get signal(): AbortSignal {
    if (!this.controller) {
      this.controller = new AbortController();
      if (this.aborted) this.controller.abort(this.aborted.error);
    }
    return this.controller.signal;
  }

  /** Sets the one listener that hears of an abort without the cost of a signal. */
  onAbort(listener: (() => void) | undefined): void {
    this.abortListener = listener;
  }

  abort(cause: AbortCause, error: Error): void {
    if (this.aborted) return;
    this.aborted = { how: cause, error };
    this.controller?.abort(error);
    if (this.ended) return;
    this.abortListener?.();
    this.after('grace', this.gracePeriod, () => this.abandon());
  }

  /** Aborts the call and stops waiting for its handler, which is not expected to go on. */
  drop(cause: DropCause, error: Error): void {
    if (this.dropped || this.ended) return;
    this.dropped = true;
    this.abort(cause, error);
    if (this.dropListener) this.dropListener();
    else this.end(this.aborted!);
  }

  /** Sets the one listener that ends a dropped call, in place of the handler. */
  onDrop(listener: () => void): void {
    this.dropListener = listener;
  }

  /** Settles as the handler does, or as soon as it is dropped, so that the middleware around it can finish. */
  untilDropped(handler: () => unknown): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.onDrop(() => (this.aborted!.how === 'suspended' ? resolve(undefined) : reject(this.abortReason)));
      void Promise.resolve(handler())
        .then(resolve, reject)
        .then(() => void this.stir());
    });
  }

  /** Has a listener told if the handler goes on after all, and how many milliseconds from now that is. */
  onStir(listener: (after: number) => void): void {
    const since = this.clock.elapsed();
    this.stirListener = () => listener(this.clock.elapsed() - since);
  }

  /** Notes that a dropped handler has gone on, and gives the promise at which it stops. */
  stir(): Promise<never> {
    this.stirListener?.();
    this.stirListener = undefined;
    return never();
  }

  /** Starts the timeout afresh, or removes it. */
  setTimeout(ms: number | undefined): void {
    if (ms === undefined) this.timers?.get('timeout')?.cancel();
    else
      this.after('timeout', ms, () => this.abort('timeout', new JobTimeoutError(`The job timed out after ${ms} ms`)));
  }

  /** Calls back after a wait, unless the call has ended by then. */
  after(purpose: string, ms: number, callback: () => void): void {
    if (!this.ended) this.cancelAtEnd(purpose, this.clock.after(ms, callback));
  }

  /** Keeps a timer to cancel when the call ends, in place of the last one that had the same purpose. */
  cancelAtEnd(purpose: string, timer: Timer): void {
    this.timers ??= new Map();
    this.timers.set(purpose, timer);
  }

  /** Ends an aborted call without waiting any longer for its handler. */
  abandon(): void {
    if (this.aborted) this.end(this.aborted, true);
  }

  end(ending: Ending, abandoned = false): void {
    if (this.ended) return void this.stir();
    this.ended = true;
    if (this.timers) for (const timer of this.timers.values()) timer.cancel();
    this.onEnd(this.aborted ?? ending, abandoned);
  }
}
