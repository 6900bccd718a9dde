import type { Engine } from '../engine/engine.js';
import { type JobMeta, metaOf } from '../jobs/meta.js';
import { RetryAfterError } from '../jobs/steering.js';
import { expire, giveBack, postpone, type Transition } from '../jobs/transitions.js';
import type { Pool } from '../limits/pool.js';
import type { TenantGates } from '../limits/tenant-gates.js';
import type { Throttles } from '../limits/throttles.js';
import type { HeldItem } from '../running/held-batch.js';
import type { HeldJob } from '../running/held-job.js';
import { healthSignalOf, type Outcome } from '../running/outcome.js';
import type { Runner } from '../running/runner.js';
import type { Settler } from '../running/settler.js';
import type { StoredJob } from '../storage/rows.js';
import { Condition } from '../support/async.js';
import type { Timer } from '../support/clock.js';
import { groupBy } from '../support/lists.js';
import { ClaimedBatch, type ClaimedJob, jobsOf } from './claimed-job.js';
import type { PrefetchEstimator } from './prefetch.js';
import type { WorkerLoans } from './worker-loans.js';

/** Claimed jobs that have had no worker for this many milliseconds go back to the store. */
const LONGEST_WAIT = 100;
/** Quick jobs follow one another for this many milliseconds before the event loop gets a turn. */
const SLICE = 4;
/** A suspect that has run this long without a crash no longer keeps the other suspects waiting. */
const SUSPECT_CLEARED_AFTER = 60_000;

/** The error of the item that asks for the longest hold, which counts even if other items have succeeded. */
const holdAmong = (items: readonly HeldItem[]) =>
  items
    .flatMap(({ ending }) => (ending?.how === 'threw' && ending.error instanceof RetryAfterError ? ending.error : []))
    .filter(({ hold }) => hold)
    .sort((a, b) => b.delay - a.delay)[0];

const hasExpired = ({ deadline, asleep }: JobMeta, now: number) => deadline !== undefined && now > deadline && !asleep;

export interface WorkerPoolParts {
  readonly settings: { readonly workers: number };
  readonly lease: { trusted(elapsed: number): boolean };
  readonly runner: Pick<Runner, 'start' | 'startBatch'>;
  readonly settler: Pick<Settler, 'addUnstarted' | 'addLost'>;
  readonly throttles: Pick<Throttles, 'releaseAfterTtl'>;
  readonly gates: Pick<TenantGates, 'admits' | 'report' | 'holdFor'>;
  readonly prefetch: PrefetchEstimator;
  readonly suspects: Pool;
  readonly loans: WorkerLoans;
  /** A queue's own limit on workers. */
  workersFor(queue: string): number;
  /** Called when there is room for more jobs. */
  onRoom(): void;
}

/** Reorders each queue's jobs by priority, among the positions that the queue has in the list. */
function mostUrgentFirst(jobs: readonly ClaimedJob[]): ClaimedJob[] {
  const queues = groupBy(jobs, ({ job }) => job.queue);
  for (const own of queues.values()) own.sort((a, b) => a.take.lane.priority - b.take.lane.priority).reverse();
  return jobs.map(({ job }) => queues.get(job.queue)!.pop()!);
}

/** The node's workers, and the claimed jobs that are waiting for one. */
export class WorkerPool {
  readonly running = new Set<ClaimedJob>();
  readonly idle = new Condition(() => this.running.size === 0);
  /** The jobs from `next` on are waiting, in the order in which they will start. */
  private buffer: ClaimedJob[] = [];
  private next = 0;
  /** How many jobs of each queue are running or waiting. */
  private readonly counts = new Map<string, number>();
  /** The id of the suspect that the others are waiting for. */
  private suspect = '';
  private paused = false;
  private sliceEnds = 0;
  private resuming = false;
  private waitTimer: Timer | undefined;

  constructor(
    private readonly engine: Pick<Engine, 'clock' | 'store'>,
    private readonly parts: WorkerPoolParts,
  ) {}

  get waiting(): ClaimedJob[] {
    return this.buffer.slice(this.next);
  }

  /** The running jobs that have not lent their workers. */
  get working(): ClaimedJob[] {
    return [...this.running].filter((held) => !this.parts.loans.has(held));
  }

  /** Every job that is running or waiting. */
  get held(): HeldJob[] {
    return [...this.running, ...this.waiting].flatMap(jobsOf);
  }

  /** How many workers no held job needs. It is negative when jobs have been prefetched. */
  get spare(): number {
    return this.free - this.parts.loans.wanted - (this.buffer.length - this.next);
  }

  /** The id of the job that is keeping other suspects from starting, if there is one. */
  get runningSuspect(): string | undefined {
    return this.parts.suspects.used > 0 ? this.suspect || undefined : undefined;
  }

  heldIn(queue: string): number {
    return (this.counts.get(queue) ?? 0) - this.parts.loans.lentIn(queue);
  }

  add(jobs: readonly ClaimedJob[]): void {
    if (jobs.length === 0) return;
    for (const { job } of jobs) this.count(job.queue, 1);
    const all = [...this.waiting, ...jobs];
    const { priority } = all[0]!.take.lane;
    this.buffer = all.every(({ take }) => take.lane.priority === priority) ? all : mostUrgentFirst(all);
    this.next = 0;
    // The jobs start in the next turn, so that the next claim can leave first and the store works while they run.
    this.resumeSoon();
  }

  /** Starts no job until some work has ended. */
  async pauseDuring(work: Promise<void>): Promise<void> {
    this.paused = true;
    await work.finally(() => {
      this.paused = false;
      this.resumeSoon();
    });
  }

  /** Gives back every job that has not started. */
  giveBackAll(): void {
    const { waiting } = this;
    this.buffer = [];
    this.next = 0;
    this.waitTimer?.cancel();
    this.waitTimer = undefined;
    this.parts.prefetch.reset(waiting.map(({ job }) => job.queue));
    for (const held of waiting) this.drop(held, giveBack);
  }

  resumeSoon(): void {
    if (this.resuming) return;
    this.resuming = true;
    this.engine.clock.defer(() => {
      const elapsed = this.engine.clock.elapsed();
      this.resuming = false;
      this.sliceEnds = elapsed + SLICE;
      this.dispatch(elapsed);
      if (this.next < this.buffer.length) this.waitTimer ??= this.engine.clock.after(LONGEST_WAIT, this.checkWait);
    });
  }

  /** How many workers no handler is using. */
  private get free(): number {
    return this.parts.settings.workers - this.running.size + this.parts.loans.size;
  }

  private get canStart(): boolean {
    return this.next < this.buffer.length && this.free > 0 && !this.paused;
  }

  private dispatch(from: number): void {
    const { clock, store } = this.engine;
    const { lease, loans } = this.parts;
    if (loans.wanted > 0)
      loans.giveBack(
        () => this.free > 0,
        (queue) => this.heldIn(queue) < this.parts.workersFor(queue),
      );
    let elapsed = from;
    while (this.canStart && elapsed <= this.sliceEnds && lease.trusted(elapsed)) {
      const held = this.buffer[this.next++]!;
      if (this.next === this.buffer.length) [this.buffer, this.next] = [[], 0];
      if (this.admit(held, store.timeAt(elapsed))) this.start(held, elapsed);
      // A handler can block for any length of time before it first awaits.
      if (this.canStart) elapsed = clock.elapsed();
    }
    if (!this.canStart) return;
    if (lease.trusted(elapsed)) this.resumeSoon();
    else this.giveBackAll();
  }

  /** Makes the last checks before a job starts, and lets go of a job that fails them. */
  private admit(held: ClaimedJob, now: number): boolean {
    const { job, meta, take } = held;
    const { queue } = take.lane;
    const delay = this.parts.loans.size > 0 ? this.parts.loans.delayFor(held) : 0;
    // A run that had lent its worker may have taken it back while this job was being claimed.
    const overfull = queue.workers < Infinity && this.heldIn(job.queue) > queue.workers;
    const isOpen = queue.isOpen(now) && queue.circuit.phase === take.phase;
    if (held.lost || overfull || !isOpen || !this.parts.gates.admits(job, take.pass)) this.drop(held, giveBack);
    else if (delay > 0) this.drop(held, (each) => postpone(each, metaOf(each), Math.ceil(now + delay), now));
    else if (held instanceof ClaimedBatch) return this.admitItems(held, now);
    else if (hasExpired(meta, now)) {
      this.parts.prefetch.finished(job.queue);
      this.drop(held, () => expire(job, meta, now));
    } else return true;
    return false;
  }

  private admitItems(batch: ClaimedBatch, now: number): boolean {
    batch.items = batch.items.filter((item) => {
      if (!item.lost && !hasExpired(item.meta, now)) return true;
      this.letGo(item, expire(item.job, item.meta, now));
      return false;
    });
    if (batch.items.length === 0) this.drop(batch, giveBack);
    return batch.items.length > 0;
  }

  private start(held: ClaimedJob, elapsed: number): void {
    const { runner, throttles, suspects } = this.parts;
    this.running.add(held);
    if (held instanceof ClaimedBatch) runner.startBatch(held, elapsed, this.ended);
    else runner.start(held, elapsed, this.ended);
    const { permit, call } = held;
    if (!permit) return;
    const ttl = throttles.releaseAfterTtl(permit);
    if (ttl) call!.cancelAtEnd('ttl', ttl);
    if (!held.take.lane.parsed.suspect) return;
    this.suspect = held.job.id;
    call!.after('suspect', SUSPECT_CLEARED_AFTER, () => permit.release((pool) => pool === suspects));
  }

  private readonly ended = (held: ClaimedJob, outcome: Outcome, elapsed: number): void => {
    const { prefetch, suspects, onRoom } = this.parts;
    const { job, take, permit, call } = held;
    const { circuit } = take.lane.queue;
    const health = healthSignalOf(outcome);
    if (circuit.watchesOutcomes) circuit.report(take.phase, health);
    this.parts.gates.report(job, take.pass, health);
    if (held instanceof ClaimedBatch) this.parts.gates.holdFor(job, holdAmong(held.items));
    // The next suspect waits until this one's outcome is stored, since it might take the process down before that.
    permit?.release((pool) => pool !== suspects);
    this.parts.loans.close(held);
    this.running.delete(held);
    this.count(job.queue, -1);
    prefetch.finished(job.queue, elapsed - call!.began);
    this.dispatch(elapsed);
    onRoom();
    this.idle.check();
  };

  /** Lets go of a job that has not started. */
  private drop(held: ClaimedJob, moveOf: (job: StoredJob) => Transition): void {
    this.count(held.job.queue, -1);
    held.permit?.release();
    for (const each of jobsOf(held)) this.letGo(each, moveOf(each.job));
    this.parts.onRoom();
  }

  private letGo(held: HeldJob, move: Transition): void {
    if (held.lost) this.parts.settler.addLost(held.job);
    else this.parts.settler.addUnstarted(move);
  }

  private count(queue: string, change: number): void {
    this.counts.set(queue, (this.counts.get(queue) ?? 0) + change);
  }

  private readonly checkWait = (): void => {
    const { clock } = this.engine;
    const oldest = this.waiting.reduce((earliest, { claimedAt }) => Math.min(earliest, claimedAt), Infinity);
    const left = oldest + LONGEST_WAIT - clock.elapsed();
    this.waitTimer = left > 0 && left < Infinity ? clock.after(left, this.checkWait) : undefined;
    if (left <= 0) this.giveBackAll();
  };
}
