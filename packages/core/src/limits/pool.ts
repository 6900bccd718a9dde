import type { ThrottleRule } from '../config/throttle-rules.js';

/** A lane, as the pools that it needs see it. */
export interface Claimant {
  /** Since when it has been waiting for its turn. The oldest goes first. */
  readonly ticket: number;
  /** A pool that refused it, of this partition if any, may have room now. */
  wake(partition: string): void;
}

/**
 * The permits of one limit, or of one partition under it, within this process. A permit is taken before its job is
 * claimed. Under a concurrency limit it returns when the job ends; under a rate, one window after the job has really
 * started, so that no window can see more starts than the limit, however long the claims took.
 */
export class Pool {
  /** Taken and not yet returned; under a rate, taken and not yet started. */
  used = 0;
  /** When each started permit of a rate returns, in order, from `returned` on. */
  private returns: number[] = [];
  private returned = 0;
  private waiters: Set<Claimant> | undefined;
  private reservation: { by: Claimant; until: number } | undefined;

  constructor(
    public rule: ThrottleRule,
    readonly partition = '',
  ) {}

  /** How many permits could be taken now. */
  room(now: number): number {
    return this.rule.limit - this.inUse(now);
  }

  /** The same, less one that an older claimant has reserved. */
  roomFor(claimant: Claimant, now: number): number {
    const holder = this.reservedBy(now);
    return this.room(now) - (holder && holder !== claimant && holder.ticket <= claimant.ticket ? 1 : 0);
  }

  inUse(now: number): number {
    while (this.returned < this.returns.length && this.returns[this.returned]! <= now) this.returned++;
    if (this.returned * 2 > this.returns.length) {
      this.returns = this.returns.slice(this.returned);
      this.returned = 0;
    }
    return this.used + this.returns.length - this.returned;
  }

  isFull(now: number): boolean {
    return this.room(now) <= 0;
  }

  isIdle(now: number): boolean {
    return this.inUse(now) === 0;
  }

  /** Has the claimant woken when a permit comes back, and says when to try again if none has. */
  wait(claimant: Claimant, now: number): number {
    this.waiters ??= new Set();
    this.waiters.add(claimant);
    return Math.min(this.nextReturn(), this.reservedBy(now) ? this.reservation!.until : Infinity);
  }

  /** Keeps one permit from younger claimants for a while, so that a job which needs several pools gets them all. */
  reserve(by: Claimant, now: number, until: number): void {
    if ((this.reservedBy(now)?.ticket ?? Infinity) >= by.ticket) this.reservation = { by, until };
  }

  take(count: number, by: Claimant): void {
    this.used += count;
    if (this.reservation?.by === by) this.reservation = undefined;
  }

  release(count: number): void {
    this.used -= count;
    this.changed();
  }

  /** A job has started under this rate. */
  spend(now: number): void {
    // The extra millisecond covers handlers that read a clock with no fraction.
    this.returns.push(now + this.rule.per + 1);
    this.release(1);
  }

  changed(): void {
    const { waiters } = this;
    this.waiters = undefined;
    for (const waiter of waiters ?? []) waiter.wake(this.partition);
  }

  protected nextReturn(): number {
    return this.returns[this.returned] ?? Infinity;
  }

  protected isWanted(now: number): boolean {
    return this.waiters !== undefined || this.reservedBy(now) !== undefined;
  }

  private reservedBy(now: number): Claimant | undefined {
    return this.reservation && now < this.reservation.until ? this.reservation.by : undefined;
  }
}

/** One job's permit from each of its pools. */
export class Permit {
  constructor(private pools: readonly Pool[]) {}

  /** The job's handler has been called. */
  start(now: number): void {
    for (const pool of this.pools) if (pool.rule.per > 0) pool.spend(now);
    this.pools = this.pools.filter((pool) => pool.rule.per === 0);
  }

  /** Returns what is still held: all of it, or what `which` picks. */
  release(which: (pool: Pool) => boolean = () => true): void {
    const leaving = this.pools.filter(which);
    this.pools = this.pools.filter((pool) => !leaving.includes(pool));
    for (const pool of leaving) pool.release(1);
  }
}
