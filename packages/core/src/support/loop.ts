import { backoff, type Clock, type Timer } from './clock.js';

/** The longest that a loop waits after a failed round. */
export const LONGEST_PAUSE = 2000;

/** What a loop needs from the engine. */
export interface LoopHost {
  readonly clock: Clock;
  /** Takes an error that no caller is waiting for. */
  report(error: unknown, activity: string): void;
  /** Hears that a round has succeeded after a failure. */
  recovered?(activity: string): void;
}

/** One round of a loop's work. It returns the milliseconds until the next, or `Infinity` to wait for a wake-up. */
export type Round = () => Promise<number>;

/** Background work that runs when woken or due, never overlaps itself, and outlives any error. */
export class Loop {
  /** What the last round threw, if it failed. */
  failure: unknown;
  private timer: Timer | undefined;
  private dueAt = Infinity;
  private current: Promise<void> | undefined;
  private failures = 0;
  private stopped = false;

  constructor(
    private readonly host: LoopHost,
    private readonly activity: string,
    private readonly round: Round,
  ) {}

  /** Whether a round is under way. */
  get running(): boolean {
    return this.current !== undefined;
  }

  /** Has a round begin within `ms`, or as soon after as the current one ends. */
  readonly wake = (ms = 0): void => {
    const dueAt = ms <= 0 ? -Infinity : this.host.clock.elapsed() + ms;
    if (dueAt >= this.dueAt) return;
    this.dueAt = dueAt;
    if (!this.current) this.arm();
  };

  /** Resolves when the current round, if any, has ended. No other begins. */
  async stop(): Promise<void> {
    this.stopped = true;
    this.timer?.cancel();
    await this.current;
  }

  private arm(): void {
    this.timer?.cancel();
    this.timer = undefined;
    if (this.stopped || this.dueAt === Infinity) return;
    if (this.dueAt === -Infinity) this.host.clock.defer(this.begin);
    else this.timer = this.host.clock.after(this.dueAt - this.host.clock.elapsed(), this.begin);
  }

  private readonly begin = (): void => {
    if (this.stopped) return;
    this.dueAt = Infinity;
    // Set before the round starts, so that a wake-up from within it is kept for afterwards.
    this.current = Promise.resolve()
      .then(this.round)
      .then(this.succeeded, this.failed)
      .then(() => {
        this.current = undefined;
        this.arm();
      });
  };

  private readonly succeeded = (pause: number): void => {
    if (this.failures > 0) this.host.recovered?.(this.activity);
    this.failures = 0;
    this.failure = undefined;
    this.wake(pause);
  };

  private readonly failed = (error: unknown): void => {
    if (!this.stopped) this.host.report(error, this.activity);
    this.failure = error;
    this.dueAt = Infinity;
    this.wake(backoff(this.host.clock, this.failures++, 100, LONGEST_PAUSE));
  };
}
