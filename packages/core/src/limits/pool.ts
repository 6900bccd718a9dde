import type { ThrottleRule } from '../config/throttle-rules.js';

/** Something that takes permits and waits for them, which in practice is a lane. */
export interface PermitWaiter {
  /** The time at which it began to wait. The oldest ticket is served first. */
  readonly ticket: number;
  /** Called when a pool that refused it may have room again, with the pool's partition or an empty string. */
  wake(partition: string): void;
}

/**
 * The permits of one limit, or of one partition under it, within this process. A permit is taken before its job is
 * claimed. Under a concurrency limit it returns when the job ends; under a rate, one window after the job has really
 * started, so that no window can see more starts than the limit, however long the claims took.
 */
export class Pool {
  /** How many permits are taken and not yet returned. Under a rate, only those whose jobs have not started count. */
  used = 0;
  /** Under a rate, when each started job's permit returns, earliest first. The first `returned` entries have passed. */
  private returns: number[] = [];
  private returned = 0;
  private waiters: Set<PermitWaiter> | undefined;
  private reservation: { by: PermitWaiter; until: number } | undefined;

  constructor(
    public rule: ThrottleRule,
    readonly partition = '',
  ) {}

  /** Whether this node is leaving the pool to other nodes for a while. */
  get backsOff(): boolean {
    return false;
  }

  /** How many permits could be taken now. */
  room(now: number): number {
    return this.rule.limit - this.inUse(now);
  }

  /** How many permits this waiter could take now, which excludes one that an older waiter has reserved. */
  roomFor(waiter: PermitWaiter, now: number): number {
    const holder = this.reservedBy(now);
    return this.room(now) - (holder && holder !== waiter && holder.ticket <= waiter.ticket ? 1 : 0);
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

  /** Registers the waiter to be woken when a permit is returned, and gives the time at which it should retry anyway. */
  wait(waiter: PermitWaiter, now: number): number {
    this.waiters ??= new Set();
    this.waiters.add(waiter);
    return Math.min(this.nextReturn(), this.reservedBy(now) ? this.reservation!.until : Infinity);
  }

  /** Keeps one permit from newer waiters for a while, so that a job which needs several pools gets them all. */
  reserve(by: PermitWaiter, now: number, until: number): void {
    if ((this.reservedBy(now)?.ticket ?? Infinity) >= by.ticket) this.reservation = { by, until };
  }

  take(count: number, by: PermitWaiter): void {
    this.used += count;
    if (this.reservation?.by === by) this.reservation = undefined;
  }

  release(count: number): void {
    this.used -= count;
    this.changed();
  }

  /** Records that a job has started under this rate, which begins its permit's window. */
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

  private reservedBy(now: number): PermitWaiter | undefined {
    return this.reservation && now < this.reservation.until ? this.reservation.by : undefined;
  }
}

/** One job's permit from each of its pools. */
export class Permit {
  constructor(private pools: readonly Pool[]) {}

  /** Records that the job's handler has been called. */
  start(now: number): void {
    for (const pool of this.pools) if (pool.rule.per > 0) pool.spend(now);
    this.pools = this.pools.filter((pool) => pool.rule.per === 0);
  }

  /** Adds permits that have been taken from these pools. */
  add(pools: readonly Pool[]): void {
    this.pools = [...this.pools, ...pools];
  }

  /** Returns the permits that are still held, or only those of the pools that `which` accepts. */
  release(which: (pool: Pool) => boolean = () => true): void {
    const leaving = this.pools.filter(which);
    this.pools = this.pools.filter((pool) => !leaving.includes(pool));
    for (const pool of leaving) pool.release(1);
  }
}
