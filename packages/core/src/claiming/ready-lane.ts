import type { ParsedLane } from '../jobs/lanes.js';
import type { JobSpec } from '../jobs/spec.js';
import type { PermitWaiter, Pool } from '../limits/pool.js';
import type { QueueAdmission } from '../limits/queue-admission.js';
import type { Gathering } from './gathering.js';
import type { PartitionCursor } from './partition-cursor.js';
import type { LaneDemand } from './planner.js';

/** How long a lane keeps its ticket for shared permits once it has been served, before it goes to the back. */
const TICKET_LASTS = 500;
/** A lane that has been refused by one pool after another this many times starts to reserve a permit in each. */
const REFUSALS_BEFORE_RESERVING = 3;
/** A lane that was emptied and refilled during this many claims in a row is taken to get a steady trickle of jobs. */
const CLAIMS_TO_TRICKLE = 3;

/** What this node knows of a lane that may have jobs. */
export class ReadyLane implements LaneDemand, PermitWaiter {
  credit = 0;
  /** Without this limit, a trickle of urgent jobs would be offered every free worker and leave most of them idle. */
  expected = Infinity;
  foreign = 0;
  /** How many times it has been reported to have jobs. A claim that finds it empty must not erase a later report. */
  reports = 0;
  ticket: number;
  /** The pool that last refused it. */
  blocker: Pool | undefined;
  /** Whether it is waiting for the cluster's answer to a request for permits. It is left out of claims meanwhile. */
  borrowing = false;
  /** Whether the last such answer gave it nothing. */
  contended = false;
  /** When it was last given permits, as a count of such grants on this node. */
  servedAt = 0;
  /** Present if its jobs run in batches. A share, a permit and a worker are then each for a whole batch. */
  gathering: Gathering | undefined;
  private blockedUntil = 0;
  private blockerChanges = 0;
  private ticketEnds = Infinity;
  private shortClaims = 0;

  constructor(
    readonly queue: QueueAdmission,
    readonly name: string,
    readonly parsed: ParsedLane,
    /** The job that a side lane holds. */
    readonly spec: JobSpec | undefined,
    /** Present if the lane is partitioned. */
    readonly cursor: PartitionCursor | undefined,
    now: number,
    private readonly onWake: () => void,
  ) {
    this.ticket = Math.floor(now);
  }

  get priority(): number {
    return this.parsed.priority;
  }

  /** How many jobs one worker takes. */
  get batchSize(): number {
    return this.gathering?.rule.size ?? 1;
  }

  get main(): boolean {
    return !this.parsed.job && !this.parsed.suspect;
  }

  get allowsPrefetch(): boolean {
    return !this.parsed.suspect && !this.spec?.throttle.length && !this.gathering && this.queue.allowsPrefetch;
  }

  /** From when it is worth claiming from. */
  get readyAt(): number {
    return this.borrowing ? Infinity : Math.max(this.blockedUntil, this.cursor?.readyAt ?? 0);
  }

  /** Whether it keeps permits from other lanes until it has them all. It does not while it waits out a rate or a backoff. */
  get reserves(): boolean {
    return this.blockerChanges >= REFUSALS_BEFORE_RESERVING && this.blocker?.rule.per === 0 && !this.blocker.backsOff;
  }

  /** Records how many jobs a claim got, and whether that was fewer than it asked for. */
  claimed(count: number, short: boolean): void {
    if (short) this.shortClaims++;
    else this.shortClaims = 0;
    this.expected = this.shortClaims >= CLAIMS_TO_TRICKLE ? 2 * count + 1 : Infinity;
  }

  wake(partition: string): void {
    if (partition === '') this.blockedUntil = 0;
    else this.cursor?.prioritise(partition);
    this.onWake();
  }

  /** Its ticket, renewed if its turn is over. */
  currentTicket(now: number): number {
    if (now >= this.ticketEnds) {
      this.ticket = Math.floor(now);
      this.ticketEnds = Infinity;
    }
    return this.ticket;
  }

  /** Records that a pool has no permit for it, and leaves it out of claims until a time or until it is woken. */
  refused(by: Pool, until: number): void {
    if (this.blocker && this.blocker !== by) this.blockerChanges++;
    this.blocker = by;
    this.blockedUntil = until;
  }

  served(now: number, order: number): void {
    this.ticketEnds = Math.min(this.ticketEnds, now + TICKET_LASTS);
    this.servedAt = order;
    this.blocker = undefined;
    this.blockerChanges = 0;
  }
}
