import type { Engine } from '../engine/engine.js';
import type { Phase } from '../limits/circuit.js';
import { Pool } from '../limits/pool.js';
import { SharedPool } from '../limits/shared-pool.js';
import type { Throttles } from '../limits/throttles.js';
import type { PartitionCursor } from './partition-cursor.js';
import type { ReadyLane } from './ready-lane.js';
import type { ReadyLanes } from './ready-lanes.js';

/** The most lanes and partitions in one claim. */
const MOST_TAKES = 1000;
const RESERVATION_LASTS = 2000;
/** How many partitions are listed at a time. Where they have limits of their own, many of them may be blocked. */
const PAGE_SIZE = { plain: 16, limited: 500 };

/** One lane and partition of a claim, for which `limit` permits have been taken from each of `pools`. */
export interface PermittedTake {
  readonly lane: ReadyLane;
  readonly partition: string;
  readonly limit: number;
  readonly pools: readonly Pool[];
  /** The lane's count of reports, and the phase of its queue's circuit, when the take was made. */
  readonly reports: number;
  readonly phase: Phase;
}

type AddTake = (partition: string, limit: number, pools: readonly Pool[]) => void;

const isRefusing = (pool: Pool, lane: ReadyLane, now: number) =>
  pool instanceof SharedPool ? pool.isRefusing(now) : pool.roomFor(lane, now) <= 0;

const roomIn = (pools: readonly Pool[], lane: ReadyLane, now: number) =>
  Math.min(...pools.map((pool) => pool.roomFor(lane, now)));

/** Returns the permits of a take for which no job came. */
export function returnPermits({ pools }: PermittedTake, count: number): void {
  if (count > 0) for (const pool of pools) pool.release(count);
}

/** Turns a plan into the takes of a claim: it gets the permits that they need, and picks their partitions. */
export class TakeBuilder {
  /** Lets a node run only one job at a time that is suspected of crashing nodes. */
  readonly suspects = new Pool({ resource: 'suspects', limit: 1, per: 0, perPartition: false, scope: 'process' });
  private grants = 0;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'clock'>,
    private readonly lanes: ReadyLanes,
    private readonly throttles: Throttles,
  ) {}

  /** A lane gets less than its share if there are too few permits. */
  async build(shares: ReadonlyMap<ReadyLane, number>): Promise<PermittedTake[]> {
    const takes: PermittedTake[] = [];
    try {
      // The lane that was served longest ago goes first, so that lanes which need the same pool get it in turn.
      for (const [lane, count] of [...shares].sort(([a], [b]) => a.servedAt - b.servedAt)) {
        const { circuit } = lane.queue;
        const { phase } = circuit;
        const pools = this.poolsOf(lane);
        if (pools.length > 0) await this.borrow(lane, pools, count);
        // The pools of an earlier phase are no longer used, so nothing would wake a lane that waited for one.
        if (circuit.phase !== phase) continue;
        const room = this.roomOrWait(lane, pools, count);
        if (room <= 0 || takes.length === MOST_TAKES) continue;
        const add: AddTake = (partition, limit, own) => {
          const all = [...pools, ...own];
          for (const pool of all) pool.take(limit, lane);
          takes.push({ lane, partition, limit, pools: all, reports: lane.reports, phase });
          lane.served(this.engine.store.time.steady(), ++this.grants);
        };
        if (!lane.cursor) add('', room, []);
        else await this.spread(lane, lane.cursor, pools, room, Math.min(room, MOST_TAKES - takes.length), add);
      }
      return takes;
    } catch (error) {
      for (const take of takes) returnPermits(take, take.limit);
      throw error;
    }
  }

  /** The pools that all the lane's jobs need, whatever their partition. */
  private poolsOf({ queue, spec, cursor, parsed }: ReadyLane): Pool[] {
    const { pools } = queue.circuit;
    if (spec) pools.push(...this.throttles.poolsOf(spec), ...(cursor ? [] : this.throttles.poolsOf(spec, '')));
    return parsed.suspect ? [...pools, this.suspects] : pools;
  }

  /** Asks the cluster for the shared permits that `count` jobs need, unless some pool is sure to refuse them. */
  private async borrow(lane: ReadyLane, pools: readonly Pool[], count: number): Promise<void> {
    const { store } = this.engine;
    const ticket = lane.currentTicket(store.time.steady());
    const local = pools.filter((pool) => !(pool instanceof SharedPool));
    const wanted = Math.min(count, roomIn(local, lane, store.time.steady()));
    // The pool that refused last is asked first, so that the other pools' permits are not borrowed in vain.
    const first = pools.filter((pool) => pool === lane.blocker);
    if (wanted > 0) await this.throttles.borrow(first, wanted, ticket);
    const likely = wanted > 0 && !pools.some((pool) => isRefusing(pool, lane, store.time.steady()));
    if (likely || lane.reserves) await this.throttles.borrow(pools, likely ? wanted : 1, ticket);
  }

  /**
   * Says how many jobs, up to `count`, all the pools have permits for. If it is none, the lane waits for the pool that
   * is short. The answer holds only until the next `await`, since a shared pool can hand permits back during any.
   */
  private roomOrWait(lane: ReadyLane, pools: readonly Pool[], count: number): number {
    if (pools.length === 0) return count;
    const now = this.engine.store.time.steady();
    const short = pools.filter((pool) => pool.roomFor(lane, now) <= 0);
    const blocker = short.find((pool) => isRefusing(pool, lane, now)) ?? short[0];
    if (!blocker) return Math.min(count, roomIn(pools, lane, now));
    const retryAt = Math.max(blocker.wait(lane, now), now + 1);
    lane.refused(blocker, retryAt);
    if (lane.reserves) {
      for (const pool of pools) pool.reserve(lane, now, now + RESERVATION_LASTS);
      lane.refused(blocker, Math.min(retryAt, now + RESERVATION_LASTS / 2));
    }
    return 0;
  }

  /** Spreads `count` jobs over up to `wanted` partitions whose turn it is, skipping those at their own limits. */
  private async spread(
    lane: ReadyLane,
    cursor: PartitionCursor,
    common: readonly Pool[],
    count: number,
    wanted: number,
    add: AddTake,
  ): Promise<void> {
    const { store, clock } = this.engine;
    const began = clock.elapsed();
    const { reports } = lane;
    const limited = this.throttles.limitsPartitions(lane.spec!);
    const walking = store.time.steady() >= cursor.pausedUntil;
    if (walking && !(await cursor.fill(wanted, PAGE_SIZE[limited ? 'limited' : 'plain']))) {
      lane.claimed(0, true);
      return this.lanes.remove(lane, reports);
    }

    const picked = new Map<string, Pool[]>();
    const poolsOf = (partition: string) => (limited ? this.throttles.poolsOf(lane.spec!, partition) : []);
    const skip = (full: Pool | undefined) => full && cursor.skipped(full.wait(lane, store.time.steady()));
    const pickFrom = (partitions: Set<string>) => {
      const now = store.time.steady();
      for (const partition of partitions) {
        if (picked.size === wanted) return;
        partitions.delete(partition);
        const pools = poolsOf(partition);
        const full = pools.find((pool) => isRefusing(pool, lane, now));
        if (full) skip(full);
        else picked.set(partition, pools);
      }
    };
    if (walking) pickFrom(cursor.turns);
    const inTurn = picked.size;
    pickFrom(cursor.prioritised);
    const ticket = lane.currentTicket(store.time.steady());
    await this.throttles.borrow([...picked.values()].flat(), Math.ceil(count / picked.size), ticket);

    const now = store.time.steady();
    let left = Math.min(count, roomIn(common, lane, now));
    let claimedAny = false;
    for (const [index, partition] of [...picked.keys()].entries()) {
      // The pools are looked up again, since an idle one may have been dropped during the wait.
      const pools = poolsOf(partition);
      const limit = Math.min(Math.ceil(left / (picked.size - index)), roomIn(pools, lane, now));
      if (limit <= 0) {
        skip(pools.find((pool) => pool.roomFor(lane, now) <= 0));
        continue;
      }
      add(partition, limit, pools);
      left -= limit;
      claimedAny ||= index < inTurn;
    }
    if (walking && limited) cursor.endStep(claimedAny, clock.elapsed() - began, this.lanes.several, now);
  }
}
