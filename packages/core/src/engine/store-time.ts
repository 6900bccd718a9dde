import { CLOCK_TOLERANCE, type Clock } from '../support/clock.js';
import type { Logger } from '../support/logger.js';

/** How long a step must last to be followed, when this machine's clock does not bear it out. */
const CONFIRMED_AFTER = 60_000;

/**
 * The store's time, kept between readings by this process's monotonic clock. It goes back only to follow a step.
 *
 * Following a false step would start delayed jobs early, which cannot be undone. So a step is followed at once only if
 * this machine's clock made it too, or if it brings the two clocks closer. Any other must first last for a minute.
 */
export class StoreTime {
  /** The sum of the steps that have been followed, in whole milliseconds. */
  steps = 0;
  /** The store's time, less this process's elapsed time. */
  private offset: number;
  /** The store's time, less this machine's, at the last reading that was followed. */
  private skew = 0;
  private latest = -Infinity;
  private unconfirmed: { step: number; since: number } | undefined;
  private readonly listeners: ((step: number) => void)[] = [];

  constructor(
    private readonly clock: Clock,
    private readonly logger: Logger,
  ) {
    this.offset = clock.now() - clock.elapsed();
  }

  /** Whether the store's clock has made a step that is not being followed yet. */
  get inDoubt(): boolean {
    return this.unconfirmed !== undefined;
  }

  /** After a small correction backwards the time stands still, so that jobs keep the order in which they were made. */
  now(): number {
    this.latest = Math.max(this.latest, this.at(this.clock.elapsed()));
    return this.latest;
  }

  /** The time as it would be had the clock made no step. Waits within this process are measured on it. */
  steady(): number {
    return this.now() - this.steps;
  }

  /** The store's time at a reading of `clock.elapsed()`. */
  at(elapsed: number): number {
    return elapsed + this.offset;
  }

  /**
   * The listener is given the size of each step that is followed, which is negative for a step back. It is given 0 when
   * the clock comes back from a step that was not followed here, since other instances may have followed it.
   */
  onStep(listener: (step: number) => void): void {
    this.listeners.push(listener);
  }

  /** Takes a reading that was asked for at `sent` and has just arrived, and corrects the time by the least that fits. */
  read(reading: number, sent: number, first: boolean): void {
    const elapsed = this.clock.elapsed();
    const highest = (Number.isInteger(reading) ? reading + 1 : reading) - sent;
    const offset = Math.min(Math.max(this.offset, reading - elapsed), highest);
    const step = offset - this.offset;
    const skew = elapsed + offset - this.clock.now();
    const stepped = !first && Math.abs(step) > CLOCK_TOLERANCE;
    if (stepped && !this.isConfirmed(step, skew)) return;

    const changed = stepped || this.inDoubt;
    this.unconfirmed = undefined;
    this.offset = offset;
    this.skew = skew;
    if (first || stepped) this.latest = -Infinity;
    if (stepped) this.steps += Math.round(step);
    if (changed) for (const listener of this.listeners) listener(stepped ? step : 0);
  }

  private isConfirmed(step: number, skew: number): boolean {
    if (Math.abs(skew - this.skew) <= CLOCK_TOLERANCE || Math.abs(skew) < Math.abs(skew - step)) return true;
    if (!this.unconfirmed || Math.abs(step - this.unconfirmed.step) > CLOCK_TOLERANCE) {
      this.unconfirmed = { step, since: this.clock.elapsed() };
      const size = `${step > 0 ? 'forward' : 'back'} by ${Math.round(Math.abs(step) / 1000)} s`;
      this.logger.warn(`The store's clock has stepped ${size}. It will be followed if that lasts for a minute.`);
    }
    return this.clock.elapsed() - this.unconfirmed.since >= CONFIRMED_AFTER;
  }
}
