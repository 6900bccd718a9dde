import type { Engine } from '../engine/engine.js';
import { weightOf } from '../engine/writer.js';
import { type BatchRule, batchDueAt } from '../jobs/batch.js';
import { Pool } from '../limits/pool.js';
import type { JobQuery } from '../storage/contract.js';
import type { StoredJob } from '../storage/rows.js';

/** How many of a lane's partitions are remembered. One that is forgotten is only looked at again. */
const MOST_REMEMBERED = 20_000;
/** After a look, the next waits this many times as long as that took, but at most this long for each job or kilobyte. */
const PAUSE_FACTOR = 20;
const PAUSE_PER_JOB = 0.2;
/** This many full batches in a row show a backlog, which is claimed without a look. */
const BACKLOG_AFTER = 2;

const RULE = { resource: 'batch', limit: Infinity, per: 0, perPartition: false, scope: 'process' } as const;

/** The next batch of one partition. It is a pool that has no room until that batch is full or due, so claims wait for it as for a limit. */
class NextBatch extends Pool {
  /** What the last look found: from when the batch may start, or `undefined` if there has been no look since the last claim. */
  dueAt: number | undefined;
  /** From when another look is worth its cost, if jobs have come. */
  lookAgainAt = 0;
  /** The count of arrivals when the last look began. */
  seenArrivals = 0;
  arrivals = 0;
  fullInARow = 0;

  constructor(
    partition: string,
    private readonly lane: { readonly arrivals: number },
  ) {
    super(RULE, partition);
  }

  get allArrivals(): number {
    return this.arrivals + this.lane.arrivals;
  }

  get isBacklog(): boolean {
    return this.fullInARow >= BACKLOG_AFTER;
  }

  override room(now: number): number {
    if (this.isBacklog) return Infinity;
    return now < this.nextReturn() ? 0 : 1;
  }

  /** A batch that ends says nothing about the next. */
  override release(): void {}

  protected override nextReturn(): number {
    const { dueAt = 0 } = this;
    return this.allArrivals === this.seenArrivals ? dueAt : Math.min(dueAt, this.lookAgainAt);
  }
}

/**
 * Decides when the batches of one lane may be claimed. Their jobs gather in the store, not in a node, so they can still
 * be changed, a crash costs them nothing, and several nodes do not split one batch. A node looks at the head of the lane
 * before it claims.
 */
export class Gathering {
  /** How many times jobs have been reported without their partition. */
  arrivals = 0;
  /** Jobs that were ready by this time do not wait. */
  private flushedAt = -Infinity;
  private readonly partitions = new Map<string, NextBatch>();

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'clock'>,
    private readonly place: Pick<JobQuery, 'queue' | 'lane'>,
    readonly rule: BatchRule,
  ) {}

  poolOf(partition: string): NextBatch {
    let next = this.partitions.get(partition);
    if (next) return next;
    if (this.partitions.size === MOST_REMEMBERED) this.partitions.delete(this.partitions.keys().next().value!);
    next = new NextBatch(partition, this);
    if (this.rule.wait === 0) next.fullInARow = Infinity;
    this.partitions.set(partition, next);
    return next;
  }

  /** When the batch that these jobs, the oldest first, would form may start. */
  dueAt(jobs: readonly StoredJob[]): number {
    return jobs[0] && jobs[0].runAt <= this.flushedAt ? 0 : batchDueAt(this.rule, jobs, this.engine.store.now());
  }

  /** Lets the jobs that are gathering now start, unless they are sure to do so by a time in any case. */
  flush(unlessBy: number): void {
    const now = this.engine.store.now();
    if (now + this.rule.wait > unlessBy) this.flushedAt = now;
  }

  /** Records that jobs have come, to one partition or to any. */
  arrived(partition: string): void {
    const next = partition === '' ? this : this.partitions.get(partition);
    if (next) next.arrivals++;
  }

  /** Records a claim, and whether it got all that it asked for. */
  claimed(partition: string, full: boolean): void {
    if (this.rule.wait === 0 || !full) this.partitions.delete(partition);
    else {
      const next = this.poolOf(partition);
      next.fullInARow++;
      next.dueAt = undefined;
    }
  }

  /** Looks at those of the partitions that might be claimed from now, and says whether any may have jobs. */
  async look(partitions: readonly string[]): Promise<boolean> {
    const now = this.engine.store.time.steady();
    const looks = partitions
      .map((partition) => this.poolOf(partition))
      .map((next) => next.isBacklog || next.room(now) === 0 || this.lookAt(next));
    return (await Promise.all(looks)).includes(true);
  }

  private async lookAt(next: NextBatch): Promise<boolean> {
    const { store, clock } = this.engine;
    const { size, wait } = this.rule;
    const query = { ...this.place, state: 'enqueued', partition: next.partition, limit: size } as const;
    const [began, arrivals] = [clock.elapsed(), next.allArrivals];
    const page = await store.call((open) => open.search(query));
    const now = store.time.steady();
    // A search that stopped early has seen too little to hold the batch back.
    const left = page.next ? 0 : Math.min(wait, this.dueAt(page.jobs) - store.now());
    const read = page.jobs.reduce((sum, job) => sum + 1 + weightOf(job) / 1000, 0);
    next.dueAt = left > 0 ? now + left : 0;
    next.lookAgainAt = now + Math.min(PAUSE_FACTOR * (clock.elapsed() - began), PAUSE_PER_JOB * read);
    next.seenArrivals = arrivals;
    if (left > 0) next.fullInARow = 0;
    return page.jobs.length > 0 || page.next !== undefined;
  }
}
