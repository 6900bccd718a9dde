/** A node holds about this many milliseconds of work beyond what is running. */
const WINDOW = 30;
/** Two full claims: one being run, and one on its way. */
const MOST_AHEAD = 4000;

/** A job that took no longer than this, in milliseconds, is worth claiming ahead. */
export const QUICK = 20;

/** Measures how many quick jobs the node has finished lately, which is how many it may claim ahead of its workers. */
export class Pace {
  private recent = 0;
  private fresh = 0;
  private measuredAt = 0;

  finished(): void {
    this.fresh++;
  }

  reset(): void {
    this.recent = 0;
    this.fresh = 0;
  }

  /** A count that fades over the window, taking the fresh jobs as spread evenly since the last reading. */
  ahead(elapsed: number): number {
    const windows = (elapsed - this.measuredAt) / WINDOW;
    const kept = Math.exp(-windows);
    this.recent = this.recent * kept + this.fresh * (windows > 0 ? (1 - kept) / windows : 1);
    this.fresh = 0;
    this.measuredAt = elapsed;
    return Math.min(MOST_AHEAD, Math.floor(this.recent));
  }
}
