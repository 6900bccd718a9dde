import type { Clock, Timer } from '../support/clock.js';

/** How often the calls in flight are looked over, in milliseconds. */
const TICK = 50;

/** The store has not answered. */
export class Silence extends Error {}

interface Watched {
  left: number;
  /** When `left` was last reduced. */
  countedAt: number;
  fail(error: unknown): void;
}

/** Fails calls that take too long. They share one timer, which costs less than setting and clearing one for each. */
export class Deadlines {
  /** How long, in all, this process has been found blocked with calls in flight. */
  blocked = 0;
  private readonly calls = new Set<Watched>();
  private timer: Timer | undefined;

  constructor(private readonly clock: Clock) {}

  /** Whether any call is in flight. */
  get pending(): boolean {
    return this.calls.size > 0;
  }

  /** Settles as `answer` does, or rejects with `Silence` after `ms`. */
  watch<T>(answer: Promise<T>, ms: number, elapsed: number): Promise<T> {
    return new Promise((resolve, reject) => {
      const call: Watched = {
        left: ms,
        countedAt: elapsed,
        fail: (error) => {
          this.calls.delete(call);
          reject(error);
        },
      };
      this.calls.add(call);
      this.timer ??= this.clock.after(TICK, this.tick);
      answer.then((value) => {
        this.calls.delete(call);
        resolve(value);
      }, call.fail);
    });
  }

  /** Fails every call in flight, so that nothing keeps a stopped process alive. */
  abandon(): void {
    this.timer?.cancel();
    for (const call of this.calls) call.fail(new Silence('the instance stopped before it answered'));
  }

  private readonly tick = (): void => {
    const elapsed = this.clock.elapsed();
    let blocked = 0;
    for (const call of this.calls) {
      // A tick that comes very late means that this process was blocked, which is no fault of the store's.
      call.left -= Math.min(elapsed - call.countedAt, 4 * TICK);
      blocked = Math.max(blocked, elapsed - call.countedAt - 4 * TICK);
      call.countedAt = elapsed;
      if (call.left <= 0) call.fail(new Silence('no answer in time'));
    }
    this.blocked += blocked;
    this.timer = this.calls.size > 0 ? this.clock.after(TICK, this.tick) : undefined;
  };
}
