/** After a step that found only blocked partitions, a busy node pauses for this many times as long as the step took. */
const PAUSE_FACTOR = 30;
const LONGEST_BACKOFF = 500;
const MOST_PRIORITISED = 1000;
/** How many partitions one call lists while the starting point is being chosen. */
const SAMPLE_PAGE = 1000;

const newLap = () => ({ cost: 0, claimedAny: false, freeAt: Infinity });

/** Walks round the partitions of one lane, a page at a time, so that they take turns. */
export class PartitionCursor {
  /** The partitions that have been listed and are still to have their turn. */
  readonly turns = new Set<string>();
  /** The partitions that are worth trying out of turn, because a job or a permit has just come for them. */
  readonly prioritised = new Set<string>();
  /** Until when the walk pauses, because it was finding only blocked partitions. */
  pausedUntil = 0;
  /** However soon a job or a permit comes, the walk pauses until then. */
  private earliestResume = 0;
  /** Where the next page starts. */
  private after = '';
  /** How far the choice of a starting point has got, until it is made. */
  private sampling: { after: string; seen: number } | undefined = { after: '', seen: 0 };
  private lap = newLap();
  /** How many laps in a row have ended without a job, and until when the lane is left alone for that. */
  private emptyLaps = 0;
  private backoffUntil = 0;

  constructor(
    private readonly list: (after: string, limit: number) => Promise<string[]>,
    private readonly random: () => number,
  ) {}

  get readyAt(): number {
    return Math.max(this.backoffUntil, this.prioritised.size > 0 ? 0 : this.pausedUntil);
  }

  /** Whether the last step of the walk found only blocked partitions. */
  get isPaused(): boolean {
    return this.pausedUntil > 0;
  }

  private get atEndOfLap(): boolean {
    return !this.sampling && this.after === '' && this.turns.size === 0;
  }

  /** Lists more partitions if fewer than `wanted` are waiting for their turn. Answers `false` if the lane is empty. */
  async fill(wanted: number, pageSize: number): Promise<boolean> {
    if (this.sampling) return this.sample(this.sampling);
    if (this.turns.size >= wanted) return true;
    const size = Math.max(wanted, pageSize);
    const page = await this.list(this.after, size);
    if (page.length === 0 && this.after === '') return this.clear();
    for (const partition of page) this.turns.add(partition);
    this.after = page.length < size ? '' : page.at(-1)!;
    return true;
  }

  prioritise(partition: string): void {
    if (this.prioritised.size < MOST_PRIORITISED) this.prioritised.add(partition);
    else this.resume();
  }

  /** Puts a partition first again, because its job had to go back. */
  keepTurn(partition: string): void {
    const others = [...this.turns];
    this.turns.clear();
    for (const each of [partition, ...others]) this.turns.add(each);
  }

  /** Ends a pause as soon as may be, because some partition may have gained jobs. */
  resume(): void {
    this.backoffUntil = 0;
    this.pausedUntil = Math.min(this.pausedUntil, this.earliestResume);
  }

  /** A lane whose partitions are listed but give no jobs has them locked, so asking again at once would only spin. */
  claimed(count: number, now: number): void {
    if (count > 0) this.emptyLaps = 0;
    else if (this.atEndOfLap && this.emptyLaps++ > 0) {
      this.backoffUntil = now + Math.min(2 ** this.emptyLaps, LONGEST_BACKOFF);
    }
  }

  /** Records that a partition was skipped for lack of permits, and when it may have some again. */
  skipped(freeAt: number): void {
    this.lap.freeAt = Math.min(this.lap.freeAt, freeAt);
    if (this.pausedUntil > this.earliestResume)
      this.pausedUntil = Math.max(this.earliestResume, Math.min(this.pausedUntil, freeAt));
  }

  /** Ends a step that took `cost` milliseconds. `busy` says that other lanes are waiting for the node's attention. */
  endStep(claimedAny: boolean, cost: number, busy: boolean, now: number): void {
    const { lap } = this;
    lap.cost += cost;
    lap.claimedAny ||= claimedAny;
    this.pausedUntil = this.earliestResume = claimedAny ? 0 : now + cost * (busy ? PAUSE_FACTOR : 1);
    if (!this.atEndOfLap) return;
    if (!lap.claimedAny) {
      this.earliestResume = now + lap.cost * PAUSE_FACTOR;
      this.pausedUntil = Math.max(this.pausedUntil, lap.freeAt);
    }
    this.lap = newLap();
  }

  /**
   * If every node began at the first name, the last tenants would be reached late, and never by nodes that restart
   * often. So the walk begins with a random page in random order. Pages are read one for each claim, and each takes
   * the place of the earlier choice with a chance that is its share of the partitions seen so far.
   */
  private async sample({ after, seen }: { after: string; seen: number }): Promise<boolean> {
    const page = await this.list(after, SAMPLE_PAGE);
    if (page.length === 0 && after === '') return this.clear();
    const next = page.length < SAMPLE_PAGE ? '' : page.at(-1)!;
    this.sampling = next === '' ? undefined : { after: next, seen: seen + page.length };
    if (this.random() * (seen + page.length) >= page.length) return true;
    const shuffled = page.map((name) => ({ name, order: this.random() })).sort((a, b) => a.order - b.order);
    this.turns.clear();
    for (const { name } of shuffled) this.turns.add(name);
    this.after = next;
    // A lap that starts past the first page cannot show that every partition is blocked.
    this.lap.claimedAny ||= seen > 0;
    return true;
  }

  private clear(): false {
    this.turns.clear();
    this.prioritised.clear();
    return false;
  }
}
