import type { Engine } from '../engine/engine.js';
import { Records } from '../engine/records.js';

/** A jump of the store's clock that is smaller than this is ignored. */
const TOLERANCE = 60_000;
/** How long a jump forward must last before retention follows it. */
const CONFIRMED_AFTER = 86_400_000;
const KEY = 'retention';

/** The store's time at the last purge by any node, and the jumps that were not being followed then. */
interface Reading {
  readonly at: number;
  readonly lag: number;
  readonly lagUntil: number;
}

/**
 * The time by which history is purged. A purge cannot be undone, so this follows a jump forward of the store's clock
 * only after a day. It is stored, so that a restart does not hide the jump. A long time with no node running looks the
 * same, and likewise delays purging.
 */
export class RetentionClock {
  private readonly records: Records<Reading>;
  private lag = 0;
  private last = { at: 0, elapsed: 0, first: true };

  constructor(private readonly engine: Pick<Engine, 'store' | 'writer' | 'clock'>) {
    this.records = new Records(engine.store, 'clock');
  }

  /** Turns a time on the store's clock into one on this. */
  lagged(time: number): number {
    return Math.min(time, this.last.at + this.engine.clock.elapsed() - this.last.elapsed + TOLERANCE) - this.lag;
  }

  start(): void {
    this.last = { at: this.engine.store.now(), elapsed: this.engine.clock.elapsed(), first: true };
  }

  /** To be called before each purge, which comes every `interval`. */
  async update(interval: number): Promise<void> {
    const { store, writer, clock } = this.engine;
    const seen = await this.records.one(KEY);
    const before = seen?.value ?? { at: this.last.at, lag: 0, lagUntil: 0 };
    const at = store.now();
    const elapsed = clock.elapsed();
    const jump = at - before.at - (elapsed - this.last.elapsed);
    // The last purge may have been a whole interval before this node started.
    const jumped = jump > TOLERANCE + (seen && this.last.first ? interval : 0);
    const lagging = at < before.lagUntil && at > before.at - TOLERANCE;
    const lagUntil = lagging ? before.lagUntil : jumped ? at + CONFIRMED_AFTER : 0;
    this.lag = (lagging ? before.lag : 0) + (jumped ? jump : 0);
    this.last = { at, elapsed, first: false };
    await writer.commit({ records: [this.records.put(KEY, seen, { at, lag: this.lag, lagUntil })] });
  }
}
