import type { Engine } from '../engine/engine.js';
import { lineOf } from '../jobs/effects.js';
import type { HandlerWaits } from '../jobs/handler-waits.js';
import { NonRetryableError } from '../jobs/steering.js';
import { regainPermits } from '../limits/permit-loan.js';
import type { Pool } from '../limits/pool.js';
import type { Throttles } from '../limits/throttles.js';
import type { HeldJob } from '../running/held-job.js';
import type { StoredJob } from '../storage/rows.js';
import { ignore, onAbort } from '../support/async.js';

/** A waiting run stays in memory, and an isolated one keeps its process, so only so many of one job may wait at once. */
const MOST_WAITING = 10_000;
const MOST_ISOLATED_FOR_EACH_WORKER = 2;
/** The shortest and the longest time by which further jobs of that kind are put off. */
const PUT_OFF = [100, 5000] as const;

/** What a waiting run has given up. */
interface Loan {
  /** How many waits it is in. */
  waits: number;
  /** The limits whose slots it has lent. Their pools are looked up afresh, since idle ones are dropped. */
  readonly lent: Set<string>;
  /** Lets it go on. */
  resume: () => void;
}

const limitOf = ({ rule }: Pool) => `${rule.per} ${rule.perPartition} ${rule.resource}`;

export interface WorkerLoanParts {
  readonly throttles: Pick<Throttles, 'borrow' | 'poolsOf'>;
  readonly settings: { readonly workers: number };
  /** Called when a worker or a permit has been lent, or is wanted back. */
  onChange(): void;
}

/**
 * Handlers that wait for other jobs could take every worker, and leave none for those jobs. So a run lends its worker
 * while it is in `waitFor` or `watch`, with any throttle slot that the awaited job needs, and gets them back to go on.
 */
export class WorkerLoans {
  private readonly loans = new Map<HeldJob, Loan>();
  /** The runs whose waits are over and that need a worker, first come first. */
  private readonly returning = new Set<HeldJob>();
  private readonly byQueue = new Map<string, number>();
  private readonly byName = new Map<string, number>();
  private readonly awaited = new Map<string, number>();
  private lastReturnAt = 0;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'clock' | 'jobs'>,
    private readonly parts: WorkerLoanParts,
  ) {}

  /** How many running jobs have no worker. */
  get size(): number {
    return this.loans.size;
  }

  /** How many of those are waiting for one. */
  get wanted(): number {
    return this.returning.size;
  }

  has(held: HeldJob): boolean {
    return this.loans.has(held);
  }

  lentIn(queue: string): number {
    return this.byQueue.get(queue) ?? 0;
  }

  waitsOf(held: HeldJob): HandlerWaits {
    return { begin: (id) => this.begin(held, id), end: (id) => this.end(held, id) };
  }

  /** For how long a job should be put off because too many of its kind are waiting, or 0. */
  delayFor({ job, meta, own }: HeldJob): number {
    const most = own.spec.isolation ? MOST_ISOLATED_FOR_EACH_WORKER * this.parts.settings.workers : MOST_WAITING;
    if ((this.byName.get(job.name) ?? 0) < most) return 0;
    // Those that wait cannot go on without the job that they wait for, nor without one that it has invoked.
    if (this.awaited.has(job.id) || (meta.invocation && this.awaited.has(meta.createdBy!))) return 0;
    return Math.min(Math.max(this.engine.clock.elapsed() - this.lastReturnAt, PUT_OFF[0]), PUT_OFF[1]);
  }

  /** Lets runs go on while there is a free worker, passing over those whose queues have no room. */
  giveBack(hasWorker: () => boolean, hasRoom: (queue: string) => boolean): void {
    for (const held of this.returning) {
      if (!hasWorker()) return;
      if (hasRoom(held.job.queue)) this.close(held);
    }
  }

  /** Ends a run's loan, if it has one. */
  close(held: HeldJob): void {
    const loan = this.loans.get(held);
    if (!loan) return;
    this.loans.delete(held);
    this.returning.delete(held);
    this.count(held, -1);
    this.lastReturnAt = this.engine.clock.elapsed();
    loan.resume();
  }

  private async begin(held: HeldJob, id: string): Promise<void> {
    add(this.awaited, id, 1);
    if (held.call!.ended) return;
    const loan = this.loans.get(held) ?? this.open(held);
    loan.waits++;
    // A wait that was over need not get a worker back, now that the run is waiting again.
    if (this.returning.delete(held)) loan.resume();
    if (id === held.job.id) throw new NonRetryableError('A job cannot wait for itself');
    if (!held.meta.ordered && !held.permit) return;
    // If this read fails, so will the wait's own, which knows what to do about that.
    const awaited = (await this.engine.store.get([id]).catch(ignore))?.get(id);
    if (!awaited) return;
    if (held.meta.ordered && awaited.state === 'held' && lineOf(awaited) === lineOf(held.job)) {
      throw new NonRetryableError(`Job ${id} cannot be waited for here: it is behind this job in their ordered line`);
    }
    const needed = this.poolsOf(awaited);
    if (loan.waits > 0) held.permit?.release((pool) => needed.includes(pool) && Boolean(loan.lent.add(limitOf(pool))));
  }

  private open(held: HeldJob): Loan {
    const loan: Loan = { waits: 0, lent: new Set(), resume: ignore };
    if (this.loans.size === 0) this.lastReturnAt = this.engine.clock.elapsed();
    this.loans.set(held, loan);
    this.count(held, 1);
    this.parts.onChange();
    return loan;
  }

  private async end(held: HeldJob, id: string): Promise<void> {
    const loan = this.loans.get(held);
    const call = held.call!;
    add(this.awaited, id, -1);
    if (!loan || --loan.waits > 0) return;
    if (loan.lent.size > 0) {
      const pools = () => this.poolsOf(held.job).filter((pool) => loan.lent.has(limitOf(pool)));
      const isWanted = () => !call.ended && !call.abortReason && loan.waits === 0 && loan.lent.size > 0;
      const countIn = (pool: Pool) => held.permit!.countIn(pool);
      await regainPermits(this.engine, this.parts.throttles, pools, countIn, isWanted, (regained) => {
        held.permit!.add(regained);
        loan.lent.clear();
      });
    }
    if (call.ended || loan.waits > 0) return;
    // An aborted handler must be free to tidy up at once.
    if (call.abortReason) return this.close(held);
    const stopListening = onAbort(call.signal, () => this.close(held));
    await new Promise<void>((resolve) => {
      loan.resume = resolve;
      this.returning.add(held);
      this.parts.onChange();
    });
    stopListening();
  }

  private poolsOf({ name, partition }: StoredJob): Pool[] {
    const spec = this.engine.jobs.get(name)?.spec;
    const { throttles } = this.parts;
    return spec ? [...throttles.poolsOf(spec), ...throttles.poolsOf(spec, partition)] : [];
  }

  private count({ job }: HeldJob, change: number): void {
    add(this.byQueue, job.queue, change);
    add(this.byName, job.name, change);
  }
}

function add(counts: Map<string, number>, key: string, change: number): void {
  const count = (counts.get(key) ?? 0) + change;
  if (count > 0) counts.set(key, count);
  else counts.delete(key);
}
