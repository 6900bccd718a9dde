import type { ThrottleRule } from '../config/throttle-rules.js';
import { digest } from '../support/ids.js';
import { type Grant, LONGEST_QUEUE, type PermitRequest, REQUEST_TTL, totalOf } from './permit-table.js';
import { delayed, Pool, type Return } from './pool.js';

/** How long a node reuses its permits before it checks whether another node is asking for them. */
const GRANT_TTL = 250;
/** How long permits may be unused before they are returned. */
export const IDLE_AFTER = 25;

/** Between them, the nodes that have backed off from a crowded pool try it again about this often. */
const RETRY_SPACING = 200;
/** A node backs off once it has been refused this many times in a row without joining the queue. */
const REFUSALS_BEFORE_BACKOFF = 2;

/** What a shared pool needs from the `PermitSync` that stores its table. */
export interface PermitSource {
  /** While this is false, each node uses an equal share of the limit. */
  readonly reachable: boolean;
  readonly nodeCount: number;
  /** Checks within this many milliseconds whether the pool has permits to return or starts to report. */
  scheduleReview(pool: SharedPool, within: number): void;
}

export const tableKey = ({ resource, per, perPartition }: ThrottleRule, partition: string): string =>
  digest(resource, per > 0 ? 'rate' : 'slots', Number(perPartition), partition);

/**
 * This node's part of a cluster-wide limit. It borrows permits from the stored table and reuses them while busy. Unless
 * an operator has replaced it, its rule is the strictest that any live node has.
 */
export class SharedPool extends Pool {
  readonly key: string;
  /** What the table shows for this node. */
  held = 0;
  /** Whether a failed write may still be applied, which would make the table show more than `held`. */
  hasUncertainWrite = false;
  private granted = 0;
  private want = 0;
  private ticket = 0;
  /** When the permits of the jobs started since the last sync become free again. */
  private unreported: Return[] = [];
  private unreportedCount = 0;
  /** Whether its limit has been replaced since its last request. */
  private outdated = false;
  /** When a claim last asked for permits, or Infinity while one is waiting for a sync. */
  private askedAt = -Infinity;
  private grantedAt = -Infinity;
  private retryAt = 0;
  private refusals = 0;
  /** How much later than `retryAt` it asks again, to leave a crowded pool to the nodes that are getting its permits. */
  private backoff = 0;
  /** Whether it is waiting for permits that other nodes hold. */
  private queued = false;
  /** Whether another node has returned permits since the table was last read. */
  private freedSinceRead = false;

  constructor(
    readonly source: PermitSource,
    rule: ThrottleRule,
    partition = '',
  ) {
    super(rule, partition);
    this.key = tableKey(rule, partition);
  }

  override get backsOff(): boolean {
    return this.backoff > 0;
  }

  override room(now: number): number {
    if (this.source.reachable) return this.granted - this.used - this.unreportedCount;
    return Math.max(1, Math.floor(this.rule.limit / this.source.nodeCount)) - this.inUse(now);
  }

  override isFull(now: number): boolean {
    return super.isFull(now) && (this.retryAt > 0 || !this.source.reachable || this.used >= this.rule.limit);
  }

  override isIdle(now: number): boolean {
    return (
      !this.hasUncertainWrite &&
      this.held + this.want + this.unreported.length === 0 &&
      now >= this.retryAt + this.backoff &&
      super.isIdle(now)
    );
  }

  /** Whether it is pointless to ask for permits now. */
  isRefusing(now: number): boolean {
    return this.room(now) <= 0 && (now < this.retryAt + this.backoff || !this.source.reachable);
  }

  /** Notes that `count` more permits are wanted, and says whether that needs a sync. */
  ask(count: number, ticket: number, now: number): boolean {
    this.askedAt = now;
    this.source.scheduleReview(this, IDLE_AFTER);
    if (!this.source.reachable || this.isRefusing(now)) return false;
    // The request of a job that needs several permits stands until that job has its permits, whoever else asks.
    const { by, count: reserved = 1 } = this.reserved(now) ?? {};
    const wanted = Math.max(count, reserved);
    this.want = this.used + wanted;
    this.ticket = reserved > 1 ? Math.min(ticket, by!.ticket) : ticket;
    return now - this.grantedAt > GRANT_TTL || (this.room(now) < wanted && now >= this.retryAt);
  }

  /** Waits for a sync. However long that takes, the request stays open and its permits are not returned as idle. */
  async awaitSync(sync: Promise<unknown>, now: () => number): Promise<void> {
    this.askedAt = Infinity;
    try {
      await sync;
    } finally {
      this.askedAt = now();
    }
  }

  override spend(now: number, count: number): void {
    if (this.unreportedCount > this.rule.limit) this.setUnreported(this.unreported.filter(([time]) => time > now));
    this.unreported.push([now + this.rule.per + 1, count]);
    this.unreportedCount += count;
    super.spend(now, count);
  }

  override changed(): void {
    this.source.scheduleReview(this, this.hasPermitsToReturn() ? 0 : IDLE_AFTER);
    super.changed();
  }

  /** Called when another node has returned permits, so that a refused pool asks again at once. */
  onPermitsFreed(): void {
    if (!this.queued) return;
    this.freedSinceRead = true;
    this.retryAt = 0;
    this.changed();
  }

  /** Whether the pool must sync to return permits or report starts, or `later` if it is too soon to say. */
  needsSync(now: number): boolean | 'later' {
    // Until the table shows this node's new limit, the old one holds the other nodes back.
    if (this.outdated && this.held > 0) return true;
    if (this.hasPermitsToReturn() && this.askedAt < Infinity) return true;
    if (now - this.askedAt < IDLE_AFTER) return 'later';
    // A waiter whose queue was paused, or whose lane was emptied, never cancels its request, so requests expire.
    const abandoned = this.held > this.used && now - this.askedAt > REQUEST_TTL;
    const want =
      this.isWanted(now) && !abandoned ? Math.min(this.want, this.used + (this.reserved(now)?.count ?? 1)) : this.used;
    const surplus =
      this.held > Math.max(want, this.used) || (want < this.want && want <= this.used && this.want > this.held);
    if (surplus) this.want = want;
    // A permit that is kept for a waiter or a reservation must go back if they never come for it.
    return surplus || this.unreported.length > 0 || (this.held > this.used && 'later');
  }

  /** Makes the next sync return every permit that is not in use. */
  cancelRequest(): void {
    this.want = 0;
  }

  request(node: string): PermitRequest {
    const { limit, per } = this.rule;
    this.outdated = false;
    return { node, limit, per, want: this.want, ticket: this.ticket, used: this.used, returns: [...this.unreported] };
  }

  /**
   * Called before a grant is written. Permits that the grant gives up must not be taken during the write, and those
   * that it gains must be returned later even if the reply is lost.
   */
  beforeWrite({ granted, held, queued }: Grant, { returns }: PermitRequest): void {
    this.granted = Math.min(this.granted, granted + totalOf(returns));
    this.held = Math.max(this.held, held);
    this.queued = queued;
    this.freedSinceRead = false;
  }

  afterWrite({ granted, held, retryAt }: Grant, { returns }: PermitRequest, now: number): void {
    const sooner = retryAt < this.retryAt;
    this.setUnreported(this.unreported.slice(returns.length));
    this.granted = granted;
    this.held = held;
    // Another node's notification that it has returned permits can arrive before the reply to this write.
    this.retryAt = this.freedSinceRead ? 0 : retryAt;
    this.grantedAt = now;
    if (this.want <= held && granted === 0) this.want = 0;
    if (this.outdated) this.resetGrant();
    else if (this.room(now) > 0 || sooner) this.changed();
    else if (this.hasPermitsToReturn()) this.source.scheduleReview(this, 0);
  }

  /**
   * Called with each grant, how many nodes have this limit, and a random fraction. If every one of many nodes asked for
   * each permit, nearly all their calls would be wasted, and their conflicts would delay the node that gets it.
   */
  countRefusal({ granted, queued }: Grant, contenders: number, random: number): void {
    if (granted > 0) this.refusals = this.backoff = 0;
    if (granted > 0 || queued || this.askedAt < Infinity) return;
    const backsOff = ++this.refusals % REFUSALS_BEFORE_BACKOFF === 0 && contenders > LONGEST_QUEUE;
    this.backoff = backsOff ? 2 * random * contenders * RETRY_SPACING : 0;
  }

  /** Called when this node has been asked to run a job, which no other node may then be about to do. */
  endBackoff(): void {
    if (this.backoff === 0) return;
    this.backoff = 0;
    this.changed();
  }

  /** Called when the table no longer shows this node's permits, so that it asks for them again. */
  resetGrant(): void {
    this.granted = 0;
    this.retryAt = this.backoff = 0;
    this.changed();
  }

  protected override onReplaced(longerBy: number): void {
    this.unreported = delayed(this.unreported, longerBy);
    this.outdated = true;
    super.onReplaced(longerBy);
    this.resetGrant();
  }

  protected override nextReturn(): number {
    return this.source.reachable ? this.retryAt + this.backoff : super.nextReturn();
  }

  private setUnreported(returns: Return[]): void {
    this.unreported = returns;
    this.unreportedCount = totalOf(returns);
  }

  /** Whether this node holds unused permits that are due to another node. */
  private hasPermitsToReturn(): boolean {
    return this.held > Math.max(this.granted, this.used + this.unreportedCount);
  }
}
