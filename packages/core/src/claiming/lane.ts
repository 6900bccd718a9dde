import { type LaneTraits, traitsOf } from '../jobs/lanes.js';
import type { JobSpec } from '../jobs/spec.js';
import type { PermitWaiter, Pool } from '../limits/pool.js';
import type { QueueAdmission } from '../limits/queue-admission.js';
import type { Sharer } from './apportion.js';
import { Rotation } from './partition-cursor.js';

/** How long a lane keeps its place among the nodes once it has been served, before it goes to the back. */
const TURN_LASTS = 500;
/** A lane that is refused by one pool after another this often starts to reserve them all. */
const PATIENCE = 3;

/** A queue that this node serves. */
export class ServedQueue implements Sharer {
  credit = 0;
  /** Grows with each quick job and halves with each slow one. It bounds how far the queue is claimed ahead. */
  streak = 0;
  /** Its lanes that may have jobs which this node can run. */
  readonly lanes = new Map<string, Lane>();
  /** Its jobs that this node has claimed, and that have not ended. */
  held = 0;

  constructor(readonly gate: QueueAdmission) {}

  /** How many more jobs its own `workers` limit allows. */
  get room(): number {
    return this.gate.workers - this.held;
  }
}

/** What this node knows of a lane that may have jobs. */
export class Lane implements Sharer, PermitWaiter {
  readonly traits: LaneTraits;
  readonly rotation: Rotation | undefined;
  credit = 0;
  /** Counts news of jobs, so that a claim which finds the lane empty cannot erase news that came meanwhile. */
  news = 0;
  /** The last claim emptied it, so lower priorities get the next one even if a trickle keeps refilling it. */
  yielding = false;
  /** Until when a pool has no permit for it, unless one comes back. */
  blockedUntil = 0;
  /** The pool that last refused it, and how often that has been another than before. */
  blocker: Pool | undefined;
  private overtaken = 0;
  ticket: number;
  servedAt = 0;
  private turnEnds = Infinity;
  /** The lane that has many jobs older than this one's first, and that job's id. */
  private behind: { lane: Lane; id: string } | undefined;

  constructor(
    readonly queue: ServedQueue,
    readonly name: string,
    /** The job that a side lane holds. */
    readonly spec: JobSpec | undefined,
    now: number,
    private readonly onWake: () => void,
  ) {
    this.traits = traitsOf(name);
    this.rotation = this.traits.partitioned ? new Rotation() : undefined;
    this.ticket = Math.floor(now);
  }

  get runsAhead(): boolean {
    return this.traits.claiming === 'ahead' && !this.spec?.throttle.length && this.queue.gate.allowsPrefetch;
  }

  /** From when it is worth claiming from. */
  get readyAt(): number {
    return Math.max(this.blockedUntil, this.rotation?.readyAt ?? 0);
  }

  /** Whether it keeps permits from other lanes until it has them all. It does not while it waits out a rate. */
  get insists(): boolean {
    return this.overtaken >= PATIENCE && this.blocker?.rule.per === 0;
  }

  /** Whether it is passed over for now, because another lane's jobs are older. */
  isBehind(now: number): boolean {
    return this.behind !== undefined && this.behind.lane.readyAt <= now;
  }

  standBehind(lane: Lane, id: string): void {
    this.behind = { lane, id };
  }

  /** It may have gained jobs, of any age. */
  heard(): void {
    this.news++;
    this.behind = undefined;
  }

  /** A claim has reached this job, or else the end of the lane. */
  reached(id?: string): void {
    for (const other of this.queue.lanes.values()) {
      if (other.behind?.lane === this && (id === undefined || id > other.behind.id)) other.behind = undefined;
    }
  }

  wake(partition: string): void {
    if (partition === '') this.blockedUntil = 0;
    else this.rotation?.nudge(partition);
    this.onWake();
  }

  /** Its ticket, renewed if its turn is over. */
  currentTicket(now: number): number {
    if (now >= this.turnEnds) {
      this.ticket = Math.floor(now);
      this.turnEnds = Infinity;
    }
    return this.ticket;
  }

  refused(by: Pool, until: number): void {
    if (this.blocker && this.blocker !== by) this.overtaken++;
    this.blocker = by;
    this.blockedUntil = until;
  }

  served(now: number, order: number): void {
    this.turnEnds = Math.min(this.turnEnds, now + TURN_LASTS);
    this.servedAt = order;
    this.blocker = undefined;
    this.overtaken = 0;
  }
}
