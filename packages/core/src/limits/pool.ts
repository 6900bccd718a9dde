import type { ThrottleRule } from '../config/throttle-rules.js';

/** Something that takes permits and waits for them, which in practice is a lane. */
export interface PermitWaiter {
  /** The time at which it began to wait. The oldest ticket is served first. */
  readonly ticket: number;
  /** Called when a pool that refused it may have room again, with the pool's partition or an empty string. */
  wake(partition: string): void;
}

/** When some permits of a rate are free again, and how many. */
export type Return = readonly [returnsAt: number, count: number];

/** The same returns under a window that is this much longer. */
export const delayed = (returns: readonly Return[], by: number): Return[] =>
  returns.map(([time, count]) => [time + by, count]);

/**
 * The permits of one limit, or of one partition under it, within this process. A permit is taken before its job is
 * claimed. Under a concurrency limit it returns when the job ends; under a rate, one window after the job has really
 * started, so that no window can see more starts than the limit, however long the claims took.
 */
export class Pool {
  /** How many permits are taken and not yet returned. Under a rate, only those whose jobs have not started count. */
  used = 0;
  /** Under a rate, when each started job's permits return, earliest first. The first `returned` entries have passed. */
  private returns: Return[] = [];
  private returned = 0;
  /** How many permits the other entries have. */
  private spent = 0;
  private waiters: Set<PermitWaiter> | undefined;
  protected reservation: { by: PermitWaiter; until: number; count: number } | undefined;
  /** The rule as this node's code has it. `rule` is the one in force. */
  readonly own: ThrottleRule;
  /** What an operator has put in its place. */
  replacement: ThrottleRule | undefined;

  constructor(
    public rule: ThrottleRule,
    readonly partition = '',
  ) {
    this.own = rule;
  }

  /** Follows a limit that an operator has set, or with `undefined` the code's. Jobs that have started still count. */
  replace(replacement: ThrottleRule | undefined): void {
    if (replacement?.limit === this.replacement?.limit && replacement?.per === this.replacement?.per) return;
    const before = this.rule;
    this.replacement = replacement;
    this.rule = replacement ?? this.own;
    this.onReplaced(this.rule.per - before.per);
  }

  /** Whether this node is leaving the pool to other nodes for a while. */
  get backsOff(): boolean {
    return false;
  }

  /** How many permits could be taken now. */
  room(now: number): number {
    return this.rule.limit - this.inUse(now);
  }

  /** How many permits this waiter could take now, which excludes those that an older waiter has reserved. */
  roomFor(waiter: PermitWaiter, now: number): number {
    const { by, count = 0 } = this.reserved(now) ?? {};
    return this.room(now) - (by && by !== waiter && by.ticket <= waiter.ticket ? count : 0);
  }

  inUse(now: number): number {
    while (this.returned < this.returns.length && this.returns[this.returned]![0] <= now) {
      this.spent -= this.returns[this.returned++]![1];
    }
    if (this.returned * 2 > this.returns.length) {
      this.returns = this.returns.slice(this.returned);
      this.returned = 0;
    }
    return this.used + this.spent;
  }

  isFull(now: number): boolean {
    return this.room(now) < (this.reservation?.count ?? 1);
  }

  isIdle(now: number): boolean {
    return this.inUse(now) === 0;
  }

  /** Registers the waiter to be woken when a permit is returned, and gives the time at which it should retry anyway. */
  wait(waiter: PermitWaiter, now: number): number {
    this.waiters ??= new Set();
    this.waiters.add(waiter);
    return Math.min(this.nextReturn(), this.reserved(now)?.until ?? Infinity);
  }

  /** Keeps permits from newer waiters for a while, so that a job which needs many, or several pools, gets them all. */
  reserve(by: PermitWaiter, now: number, until: number, count = 1): void {
    if ((this.reserved(now)?.by.ticket ?? Infinity) >= by.ticket) this.reservation = { by, until, count };
  }

  unreserve(by: PermitWaiter): void {
    if (this.reservation?.by === by) this.reservation = undefined;
  }

  take(count: number, by?: PermitWaiter): void {
    this.used += count;
    if (by && count >= (this.reservation?.count ?? 0)) this.unreserve(by);
  }

  release(count: number): void {
    this.used -= count;
    this.changed();
  }

  /** Records that a job has started under this rate, which begins its permits' window. */
  spend(now: number, count: number): void {
    // The extra millisecond covers handlers that read a clock with no fraction.
    this.returns.push([now + this.rule.per + 1, count]);
    this.spent += count;
    this.release(count);
  }

  changed(): void {
    const { waiters } = this;
    this.waiters = undefined;
    for (const waiter of waiters ?? []) waiter.wake(this.partition);
  }

  protected onReplaced(longerBy: number): void {
    this.returns = delayed(this.returns, longerBy);
    this.changed();
  }

  protected nextReturn(): number {
    return this.returns[this.returned]?.[0] ?? Infinity;
  }

  protected isWanted(now: number): boolean {
    return this.waiters !== undefined || this.reserved(now) !== undefined;
  }

  protected reserved(now: number): Pool['reservation'] {
    return this.reservation && now < this.reservation.until ? this.reservation : undefined;
  }
}

/** One job's permit from each of its pools. */
export class Permit {
  /** How many it has under each rule, unless that is one. */
  private counts: Map<ThrottleRule, number> | undefined;

  constructor(private pools: readonly Pool[]) {}

  /** Makes it this many permits of one of its pools. The caller has checked that there is room. */
  resize(pool: Pool, count: number): void {
    const more = count - this.countIn(pool);
    this.counts ??= new Map();
    this.counts.set(pool.own, count);
    if (more > 0) pool.take(more);
    else pool.release(-more);
  }

  /** Records that the job's handler has been called. */
  start(now: number): void {
    for (const pool of this.pools) if (pool.rule.per > 0) pool.spend(now, this.countIn(pool));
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
    for (const pool of leaving) pool.release(this.countIn(pool));
  }

  countIn(pool: Pool): number {
    return this.counts?.get(pool.own) ?? 1;
  }
}
