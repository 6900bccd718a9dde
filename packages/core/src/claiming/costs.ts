import type { ThrottleRule } from '../config/throttle-rules.js';
import type { Engine } from '../engine/engine.js';
import { costOf, hasCosts } from '../jobs/cost.js';
import { toError } from '../jobs/failure.js';
import { parseInput } from '../jobs/input.js';
import type { JobSpec, ThrottleSpec } from '../jobs/spec.js';
import { giveBack } from '../jobs/transitions.js';
import type { Pool } from '../limits/pool.js';
import { SharedPool } from '../limits/shared-pool.js';
import type { HeldJob } from '../running/held-job.js';
import type { Settler } from '../running/settler.js';
import type { ReadyLane } from './ready-lane.js';
import type { ReadyLanes } from './ready-lanes.js';

export const RESERVATION_LASTS = 2000;
/** A node borrows this many times what it expects its jobs to cost, so that dearer ones seldom go back. */
const HEADROOM = 2;

type ClaimedJob = HeldJob & {
  readonly take: { readonly lane: ReadyLane; readonly partition: string; readonly pools: readonly Pool[] };
};

type Prices = ReadonlyMap<ThrottleSpec, number>;

/** The throttle whose `cost` a pool charges, if any. A limit that is set for one partition charges as the overall one. */
function throttleOf(spec: JobSpec, { own }: Pool): ThrottleSpec | undefined {
  const named = spec.throttle.filter(({ resource }) => resource === own.resource);
  const throttle = named.find(({ perPartition }) => perPartition === own.perPartition) ?? named[0];
  return throttle?.cost && throttle;
}

/**
 * Charges jobs their throttles' `cost`. That follows from the input, which only a claim reads. So a job is claimed with
 * one permit and then charged. If too few are left it goes back, and its lane waits until there are enough.
 */
export class Costs {
  /** What the last job of each kind cost under each rule. */
  private readonly typical = new Map<JobSpec, Map<ThrottleRule, number>>();
  /** What the first job of a lane needs from the pool that refused it. */
  private readonly needs = new WeakMap<ReadyLane, WeakMap<Pool, number>>();

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'config' | 'report'>,
    private readonly lanes: Pick<ReadyLanes, 'several'>,
    private readonly settler: Pick<Settler, 'addUnstarted'>,
  ) {}

  /** How many of a lane's jobs a pool is expected to have permits for. */
  roomIn(pool: Pool, lane: ReadyLane, now: number): number {
    const room = pool.roomFor(lane, now);
    const typical = this.typicalIn(pool, lane);
    if (typical === undefined) return room;
    return room < this.needOf(lane, pool) ? 0 : Math.max(1, Math.floor(room / typical));
  }

  /** How many permits to borrow for some of a lane's jobs. */
  permitsFor(pool: Pool, lane: ReadyLane, jobs: number): number {
    const typical = this.typicalIn(pool, lane);
    return typical === undefined ? jobs : Math.max(this.needOf(lane, pool), HEADROOM * typical * jobs);
  }

  /** Has a lane wait for a pool, and gives the time to try again. Cheaper jobs must not take what a dear one waits for. */
  wait(pool: Pool, lane: ReadyLane, now: number): number {
    const retryAt = pool.wait(lane, now);
    if (this.needOf(lane, pool) === 1) return retryAt;
    this.reserve(pool, lane, now);
    return this.lanes.several || pool instanceof SharedPool ? Math.min(retryAt, now + RESERVATION_LASTS / 2) : retryAt;
  }

  /** Reserves what the lane's first job needs of a pool. */
  reserve(pool: Pool, lane: ReadyLane, now: number): void {
    pool.reserve(lane, now, now + RESERVATION_LASTS, this.needOf(lane, pool));
  }

  /** Gives the jobs of each take that may start. It answers at once if none of them has a cost. */
  charge<T extends ClaimedJob>(takes: T[][]): T[][] | Promise<T[][]> {
    const costly = takes.filter(([first]) => first && hasCosts(first.take.lane.spec)).flat();
    if (costly.length === 0) return takes;
    return this.price(costly).then((prices) => {
      for (const held of costly) for (const pool of this.pricedPools(held)) held.permit!.resize(pool, 0);
      return takes.map((jobs) => (jobs[0] && hasCosts(jobs[0].take.lane.spec) ? this.admit(jobs, prices) : jobs));
    });
  }

  /** Jobs start in order, so those behind one that must wait go back with it. */
  private admit<T extends ClaimedJob>(jobs: T[], prices: ReadonlyMap<ClaimedJob, Prices>): T[] {
    const refused = jobs.findIndex((held) => !prices.has(held) || !this.pay(held, prices.get(held)!));
    for (const { job, permit } of refused < 0 ? [] : jobs.splice(refused)) {
      permit?.release();
      this.settler.addUnstarted(giveBack(job));
    }
    return jobs;
  }

  private pay(held: ClaimedJob, prices: Prices): boolean {
    const { lane, partition } = held.take;
    const now = this.engine.store.time.steady();
    const typical = this.typical.get(lane.spec!) ?? new Map<ThrottleRule, number>();
    const needs = this.needs.get(lane) ?? new WeakMap<Pool, number>();
    this.typical.set(lane.spec!, typical);
    this.needs.set(lane, needs);
    // A job that costs more than a limit which has been lowered since takes all of it, or it would wait for ever.
    const bill = this.pricedPools(held).map((pool) => ({
      pool,
      cost: Math.min(prices.get(throttleOf(lane.spec!, pool)!) ?? 0, pool.rule.limit),
    }));
    const short = bill.filter(({ pool, cost }) => cost > 0 && pool.roomFor(lane, now) < cost);
    for (const { pool, cost } of bill) {
      typical.set(pool.own, Math.max(1, cost));
      needs.delete(pool);
      pool.unreserve(lane);
      if (short.length === 0) held.permit!.resize(pool, cost);
    }
    for (const { pool, cost } of short) {
      needs.set(pool, cost);
      this.wait(pool, lane, now);
      // The lane must outlive this claim, or its needs would be forgotten.
      lane.reports++;
      lane.cursor?.prioritise(partition);
      if (!pool.rule.perPartition) lane.cursor?.keepTurn(partition);
    }
    return short.length === 0;
  }

  /** A job that cannot be priced is free, since it fails before its handler. One that cannot be read is left out. */
  private async price(jobs: readonly ClaimedJob[]): Promise<Map<ClaimedJob, Prices>> {
    const large = jobs.flatMap(({ job }) => (job.input === undefined ? job.id : []));
    const whole = await this.engine.store
      .get(large, { bodies: true })
      .catch((error) => this.engine.report(error, 'preparing a job'));
    const prices = new Map<ClaimedJob, Prices>();
    const pricing = jobs.map(async (held) => {
      const { spec } = held.own;
      const text = held.job.input ?? whole?.get(held.job.id)?.input;
      if (text === undefined) return;
      prices.set(held, new Map());
      try {
        const { value } = await parseInput(spec, text, held.meta.version ?? 1, this.engine.config);
        prices.set(held, new Map(spec.throttle.map((throttle) => [throttle, costOf(throttle, value)])));
      } catch (error) {
        held.refusal = toError(error);
      }
    });
    await Promise.all(pricing);
    return prices;
  }

  private pricedPools({ take }: ClaimedJob): Pool[] {
    return take.pools.filter((pool) => throttleOf(take.lane.spec!, pool));
  }

  private typicalIn(pool: Pool, { spec }: ReadyLane): number | undefined {
    return spec && this.typical.get(spec)?.get(pool.own);
  }

  private needOf(lane: ReadyLane, pool: Pool): number {
    return Math.max(1, Math.min(this.needs.get(lane)?.get(pool) ?? 1, pool.rule.limit));
  }
}
