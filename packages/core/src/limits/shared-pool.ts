import type { ThrottleRule } from '../config/throttle-rules.js';
import { digest } from '../support/ids.js';
import { type Grant, type Request, WANT_LASTS } from './ledger.js';
import { Pool } from './pool.js';

/** How long a node reuses its permits before it looks whether another is asking for them. */
const GRANT_LASTS = 250;
/** How long permits may lie unused before they go back. */
export const IDLE_AFTER = 25;

/** What a shared pool needs from the bank that keeps its ledger. */
export interface Lender {
  /** While false, each node makes do with an equal share. */
  readonly reachable: boolean;
  readonly nodeCount: number;
  /** The pool may have something to hand back or report within this many milliseconds. */
  touch(pool: SharedPool, within: number): void;
}

/** This node's part of a limit that the cluster shares: permits borrowed from a ledger, and reused while it has work. */
export class SharedPool extends Pool {
  /** The rule as this node was given it. `rule` is the strictest that any live node has. */
  readonly own: ThrottleRule;
  readonly key: string;
  /** What the ledger shows for this node. */
  held = 0;
  /** A write to its ledger may still land, and show more than that. */
  doubted = false;
  private granted = 0;
  private want = 0;
  private ticket = 0;
  /** When the permits started since the last visit to the ledger return. */
  private unreported: number[] = [];
  /** Infinity while a claim is waiting for the ledger. */
  private askedAt = -Infinity;
  private grantedAt = -Infinity;
  private retryAt = 0;
  /** Whether it waits for other nodes' permits, and whether some have come back since it last read the ledger. */
  private queued = false;
  private invited = false;

  constructor(
    readonly lender: Lender,
    rule: ThrottleRule,
    partition = '',
  ) {
    super(rule, partition);
    this.own = rule;
    this.key = digest(rule.resource, rule.per > 0 ? 'rate' : 'slots', Number(rule.perPartition), partition);
  }

  override room(now: number): number {
    if (this.lender.reachable) return this.granted - this.used - this.unreported.length;
    return Math.max(1, Math.floor(this.rule.limit / this.lender.nodeCount)) - this.inUse(now);
  }

  override isFull(now: number): boolean {
    return this.room(now) <= 0 && (this.retryAt > 0 || !this.lender.reachable || this.used >= this.rule.limit);
  }

  override isIdle(now: number): boolean {
    return (
      !this.doubted && this.held + this.want + this.unreported.length === 0 && now >= this.retryAt && super.isIdle(now)
    );
  }

  /** Whether it is pointless to ask for permits now. */
  isRefusing(now: number): boolean {
    return this.room(now) <= 0 && (now < this.retryAt || !this.lender.reachable);
  }

  /** Notes that `count` more permits are wanted, and says whether that takes a visit to the ledger. */
  ask(count: number, ticket: number, now: number): boolean {
    this.askedAt = now;
    this.lender.touch(this, IDLE_AFTER);
    if (!this.lender.reachable || this.isRefusing(now)) return false;
    this.want = this.used + count;
    this.ticket = ticket;
    return now - this.grantedAt > GRANT_LASTS || (this.room(now) < count && now >= this.retryAt);
  }

  /** Keeps the request standing, and its permits from going back as idle, however long the ledger takes to answer. */
  async standBy(visit: Promise<unknown>, now: () => number): Promise<void> {
    this.askedAt = Infinity;
    try {
      await visit;
    } finally {
      this.askedAt = now();
    }
  }

  override spend(now: number): void {
    if (this.unreported.length > this.rule.limit) this.unreported = this.unreported.filter((time) => time > now);
    this.unreported.push(now + this.rule.per + 1);
    super.spend(now);
  }

  override changed(): void {
    this.lender.touch(this, this.owesPermits() ? 0 : IDLE_AFTER);
    super.changed();
  }

  /** Another node has handed permits back. */
  invite(): void {
    if (!this.queued) return;
    this.invited = true;
    this.retryAt = 0;
    this.changed();
  }

  /** Whether the ledger needs a visit although nobody is asking for permits; `later` if it is too soon to say. */
  review(now: number): boolean | 'later' {
    if (this.owesPermits() && this.askedAt < Infinity) return true;
    if (now - this.askedAt < IDLE_AFTER) return 'later';
    // A waiter whose queue was paused, or whose lane was emptied, never comes back to say so.
    const abandoned = this.held > this.used && now - this.askedAt > WANT_LASTS;
    const want = this.isWanted(now) && !abandoned ? Math.min(this.want, this.used + 1) : this.used;
    const surplus =
      this.held > Math.max(want, this.used) || (want < this.want && want <= this.used && this.want > this.held);
    if (surplus) this.want = want;
    // A permit that is kept for a waiter or a reservation must go back if they never come for it.
    return surplus || this.unreported.length > 0 || (this.held > this.used && 'later');
  }

  /** Gives up everything that is not in use. */
  withdraw(): void {
    this.want = 0;
  }

  request(node: string): Request {
    const { limit, per } = this.rule;
    return { node, limit, per, want: this.want, ticket: this.ticket, used: this.used, returns: [...this.unreported] };
  }

  /**
   * Before a grant is written. Permits that it gives up must not be taken meanwhile, and those that it gains must be
   * handed back even if the reply is lost.
   */
  expect({ granted, held, queued }: Grant, { returns }: Request): void {
    this.granted = Math.min(this.granted, granted + returns.length);
    this.held = Math.max(this.held, held);
    this.queued = queued;
    this.invited = false;
  }

  accept({ granted, held, retryAt }: Grant, { returns }: Request, now: number): void {
    const sooner = retryAt < this.retryAt;
    this.unreported.splice(0, returns.length);
    this.granted = granted;
    this.held = held;
    // The answer to this write can arrive after the news that someone has acted on it.
    this.retryAt = this.invited ? 0 : retryAt;
    this.grantedAt = now;
    if (this.want <= held && granted === 0) this.want = 0;
    if (this.room(now) > 0 || sooner) this.changed();
    else if (this.owesPermits()) this.lender.touch(this, 0);
  }

  /** The ledger no longer shows what this node thought it held. */
  forget(): void {
    this.granted = 0;
    this.retryAt = 0;
    this.changed();
  }

  protected override nextReturn(): number {
    return this.lender.reachable ? this.retryAt : super.nextReturn();
  }

  /** It is another node's turn, and some of the permits that it waits for have come free here. */
  private owesPermits(): boolean {
    return this.held > Math.max(this.granted, this.used + this.unreported.length);
  }
}
