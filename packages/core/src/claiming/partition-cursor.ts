/** Looking in vain through blocked partitions takes at most one part in this many of a busy node's time. */
const REST_FACTOR = 30;
const MOST_NUDGES = 1000;

/** Walks round the partitions of one lane, a page at a time, so that they take turns. */
export class Rotation {
  /** Where the next page starts. */
  cursor = '';
  /** Listed, and still to have their turn. */
  readonly turns = new Set<string>();
  /** Worth trying out of turn, because a job or a permit has just come for them. */
  readonly nudged = new Set<string>();
  /** Until when the walk pauses, because it was finding only blocked partitions. */
  restUntil = 0;
  private earliestWalk = 0;
  private lap = { cost: 0, fruitful: false, freeAt: Infinity };

  get readyAt(): number {
    return this.nudged.size > 0 ? 0 : this.restUntil;
  }

  add(page: readonly string[], pageSize: number): void {
    for (const partition of page) this.turns.add(partition);
    this.cursor = page.length < pageSize ? '' : page.at(-1)!;
  }

  nudge(partition: string): void {
    if (this.nudged.size < MOST_NUDGES) this.nudged.add(partition);
    else this.resume();
  }

  /** Some partition may have gained jobs. */
  resume(): void {
    this.restUntil = Math.min(this.restUntil, this.earliestWalk);
  }

  /** A partition was passed over, and may have permits again at this time. */
  passed(freeAt: number): void {
    this.lap.freeAt = Math.min(this.lap.freeAt, freeAt);
    if (this.restUntil > this.earliestWalk)
      this.restUntil = Math.max(this.earliestWalk, Math.min(this.restUntil, freeAt));
  }

  /** Ends a step of the walk. `crowded` says that other lanes are waiting for the node's attention. */
  stepped(fruitful: boolean, cost: number, crowded: boolean, now: number): void {
    const { lap } = this;
    lap.cost += cost;
    lap.fruitful ||= fruitful;
    this.restUntil = this.earliestWalk = fruitful ? 0 : now + cost * (crowded ? REST_FACTOR : 1);
    if (this.cursor !== '' || this.turns.size > 0) return;
    if (!lap.fruitful) {
      this.earliestWalk = now + lap.cost * REST_FACTOR;
      this.restUntil = Math.max(this.restUntil, lap.freeAt);
    }
    this.lap = { cost: 0, fruitful: false, freeAt: Infinity };
  }
}
