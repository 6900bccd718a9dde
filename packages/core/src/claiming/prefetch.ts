/** A node prefetches about this many milliseconds of work. */
const WINDOW = 30;
/** This is two full claims: one that is being run, and one on its way. */
const MOST_PREFETCHED = 4000;
/** A job that took no longer than this many milliseconds is quick. */
const QUICK = 20;
/** A queue's prefetch is limited to this many times its streak of quick jobs. */
const STREAK_FACTOR = 4;

/** Estimates how many jobs the node may claim beyond its free workers, from the quick jobs that it has just finished. */
export class PrefetchEstimator {
  private recent = 0;
  private fresh = 0;
  private measuredAt = 0;
  /** For each queue, a count that grows with each quick job and halves with each slow one. */
  private readonly streaks = new Map<string, number>();

  /** A job that expired takes no time, so a long series of those is cleared in large batches too. */
  finished(queue: string, took = 0): void {
    const streak = this.streaks.get(queue) ?? 0;
    this.streaks.set(queue, took > QUICK ? streak / 2 : streak + 1);
    if (took <= QUICK) this.fresh++;
  }

  /** Starts again from nothing, because prefetched jobs of these queues had to be given back. */
  reset(queues: Iterable<string>): void {
    for (const queue of queues) this.streaks.delete(queue);
    this.recent = 0;
    this.fresh = 0;
  }

  limitFor(queue: string): number {
    const streak = this.streaks.get(queue) ?? 0;
    return streak < 1 ? 0 : Math.floor(streak * STREAK_FACTOR);
  }

  /** A count of quick jobs that decays over the window, taking new ones as spread evenly since the last estimate. */
  estimate(elapsed: number): number {
    const windows = (elapsed - this.measuredAt) / WINDOW;
    const kept = Math.exp(-windows);
    this.recent = this.recent * kept + this.fresh * (windows > 0 ? (1 - kept) / windows : 1);
    this.fresh = 0;
    this.measuredAt = elapsed;
    return Math.min(MOST_PREFETCHED, Math.floor(this.recent));
  }
}
