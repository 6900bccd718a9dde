import type { Engine } from '../engine/engine.js';
import { isMain } from '../jobs/lanes.js';
import type { Phase } from '../limits/circuit.js';
import { Pool } from '../limits/pool.js';
import { SharedPool } from '../limits/shared-pool.js';
import type { Throttles } from '../limits/throttles.js';
import type { Take } from '../storage/contract.js';
import { apportion } from './apportion.js';
import type { Lane, ServedQueue } from './lane.js';
import type { Rotation } from './partition-cursor.js';
import type { Board, Openings } from './ready-lanes.js';

/** The limits of one claim. */
const MOST_JOBS = 2000;
const MOST_TAKES = 1000;
/** A queue is claimed ahead by at most this many times its streak of quick jobs. */
const STREAK_FACTOR = 4;
/** When claiming ahead, a queue's turn grows by a job for this many queues that have work, up to the longest. */
const QUEUES_PER_JOB = 16;
const LONGEST_TURN = 32;
const RESERVATION_LASTS = 2000;

/** A take for which permits have been taken: `limit` from each of `pools`. */
export interface PlannedTake extends Take {
  readonly source: Lane;
  readonly pools: readonly Pool[];
  readonly news: number;
  readonly phase: Phase;
}

const isRefusing = (pool: Pool, lane: Lane, now: number) =>
  pool instanceof SharedPool ? pool.isRefusing(now) : pool.roomFor(lane, now) <= 0;

const roomIn = (pools: readonly Pool[], lane: Lane, now: number) =>
  Math.min(...pools.map((pool) => pool.roomFor(lane, now)));

/** Decides what the next claim takes: queues by weight, then priority, then lanes and partitions in turn. */
export class Planner {
  /** Lets one job at a time run that may be what kills its nodes. */
  readonly suspects = new Pool({ resource: 'suspects', limit: 1, per: 0, perPartition: false, scope: 'process' });
  private servings = 0;

  constructor(
    private readonly engine: Engine,
    private readonly board: Board,
    private readonly throttles: Throttles,
  ) {}

  /** Shares out `free` workers, and room for `ahead` more jobs, among the lanes. */
  share({ queues }: Openings, free: number, ahead: number): Map<Lane, number> {
    const weight = (queue: ServedQueue) => queue.gate.weight;
    const all = [...queues.keys()];
    // Jobs that wait for a free worker would never see one behind a buffer that is kept full.
    const quick =
      ahead > 0 && all.every((queue) => queue.streak >= 1 && queues.get(queue)!.every((lane) => lane.runsAhead));
    // A job or two from each of hundreds of queues would be a dear claim, so there each turn is several jobs.
    const turn = quick ? Math.max(1, Math.min(ahead, Math.ceil(all.length / QUEUES_PER_JOB), LONGEST_TURN)) : 1;
    const singly = turn > 1 ? 0 : Math.min(free, MOST_JOBS);
    const counts = apportion(singly, all, weight);
    if (quick) {
      const room = Math.min(free + ahead, MOST_JOBS) - singly;
      for (const [queue, turns] of apportion(Math.floor(room / turn), all, weight)) {
        counts.set(queue, (counts.get(queue) ?? 0) + Math.min(turns * turn, Math.floor(queue.streak * STREAK_FACTOR)));
      }
    }
    const shares = new Map<Lane, number>();
    for (const [queue, count] of counts) {
      const lanes = queues.get(queue)!;
      // The main lane weighs as much as all the side lanes together.
      const laneWeight = (lane: Lane) => (isMain(lane.name) ? lanes.length - 1 : 1);
      for (const share of apportion(Math.min(count, queue.room), lanes, laneWeight)) shares.set(...share);
      for (const lane of queue.lanes.values()) lane.yielding = false;
    }
    return shares;
  }

  /** Takes permits for the shares, as far as there are any. */
  async plan(shares: Map<Lane, number>): Promise<PlannedTake[]> {
    const takes: PlannedTake[] = [];
    try {
      // Lanes that need the same pool get it in turn.
      for (const [lane, count] of [...shares].sort(([a], [b]) => a.servedAt - b.servedAt)) {
        const { gate } = lane.queue;
        const { phase } = gate.circuit;
        const pools = this.poolsOf(lane);
        if (pools.length > 0) await this.borrow(lane, pools, count);
        // These pools would be the last phase's, and nothing wakes a lane that waits for those.
        if (gate.circuit.phase !== phase) continue;
        const room = this.secure(lane, pools, count);
        if (room <= 0 || takes.length === MOST_TAKES) continue;
        const add = (partition: string, limit: number, own: readonly Pool[]) => {
          const all = [...pools, ...own];
          for (const pool of all) pool.take(limit, lane);
          takes.push({
            queue: gate.queue,
            lane: lane.name,
            partition,
            limit,
            source: lane,
            pools: all,
            news: lane.news,
            phase,
          });
          lane.served(this.engine.store.now(), ++this.servings);
        };
        if (!lane.rotation) add('', room, []);
        else await this.rotate(lane, lane.rotation, pools, room, MOST_TAKES - takes.length, add);
      }
      return takes;
    } catch (error) {
      for (const take of takes) this.unused(take, take.limit);
      throw error;
    }
  }

  /** Returns permits for which no job came. */
  unused(take: PlannedTake, count: number): void {
    if (count > 0) for (const pool of take.pools) pool.release(count);
  }

  private poolsOf(lane: Lane): Pool[] {
    const { pools } = lane.queue.gate.circuit;
    if (lane.spec)
      pools.push(...this.throttles.poolsOf(lane.spec), ...(lane.rotation ? [] : this.throttles.poolsOf(lane.spec, '')));
    return lane.traits.claiming === 'suspect' ? [...pools, this.suspects] : pools;
  }

  /** Asks the cluster for the shared permits that `count` jobs need, unless some pool is sure to refuse them. */
  private async borrow(lane: Lane, pools: readonly Pool[], count: number): Promise<void> {
    const { store } = this.engine;
    const ticket = lane.currentTicket(store.now());
    const local = pools.filter((pool) => !(pool instanceof SharedPool));
    const wanted = Math.min(count, roomIn(local, lane, store.now()));
    // Whatever refused it last is asked first, so that the other pools' permits are not borrowed in vain.
    const first = pools.filter((pool) => pool === lane.blocker);
    if (wanted > 0) await this.throttles.borrow(first, wanted, ticket);
    const hopeful = wanted > 0 && !pools.some((pool) => isRefusing(pool, lane, store.now()));
    if (hopeful || lane.insists) await this.throttles.borrow(pools, hopeful ? wanted : 1, ticket);
  }

  /**
   * How many jobs, up to `count`, all the pools have permits for; if none, the lane waits. The answer holds only until
   * the next `await`, since a shared pool can hand permits back at any of them.
   */
  private secure(lane: Lane, pools: readonly Pool[], count: number): number {
    if (pools.length === 0) return count;
    const now = this.engine.store.now();
    const short = pools.filter((pool) => pool.roomFor(lane, now) <= 0);
    const blocker = short.find((pool) => isRefusing(pool, lane, now)) ?? short[0];
    if (!blocker) return Math.min(count, roomIn(pools, lane, now));
    lane.refused(blocker, Math.max(blocker.wait(lane, now), now + 1));
    if (lane.insists) {
      for (const pool of pools) pool.reserve(lane, now, now + RESERVATION_LASTS);
      lane.blockedUntil = Math.min(lane.blockedUntil, now + RESERVATION_LASTS / 2);
    }
    return 0;
  }

  /** Spreads `count` over the partitions whose turn it is, passing over those at their own limits. */
  private async rotate(
    lane: Lane,
    rotation: Rotation,
    common: readonly Pool[],
    count: number,
    mostTakes: number,
    add: (partition: string, limit: number, pools: readonly Pool[]) => void,
  ): Promise<void> {
    const { store, clock } = this.engine;
    const began = clock.elapsed();
    const limited = this.throttles.limitsPartitions(lane.spec!);
    const walking = store.now() >= rotation.restUntil;
    const wanted = Math.min(count, mostTakes);
    if (walking && rotation.turns.size < wanted) {
      const { news } = lane;
      const { cursor } = rotation;
      const size = Math.max(wanted, limited ? 500 : 16);
      const page = await store.call((open) => open.partitions(lane.queue.gate.queue, lane.name, cursor, size));
      if (page.length === 0 && cursor === '') {
        rotation.turns.clear();
        rotation.nudged.clear();
        return this.board.emptied(lane, news);
      }
      rotation.add(page, size);
    }

    const picked = new Map<string, Pool[]>();
    const poolsOf = (partition: string) => (limited ? this.throttles.poolsOf(lane.spec!, partition) : []);
    const passOver = (pool: Pool | undefined) => pool && rotation.passed(pool.wait(lane, store.now()));
    const pickFrom = (partitions: Set<string>) => {
      const now = store.now();
      for (const partition of partitions) {
        if (picked.size === wanted) return;
        partitions.delete(partition);
        const pools = poolsOf(partition);
        const refusing = pools.find((pool) => isRefusing(pool, lane, now));
        if (refusing) passOver(refusing);
        else picked.set(partition, pools);
      }
    };
    if (walking) pickFrom(rotation.turns);
    const inTurn = picked.size;
    pickFrom(rotation.nudged);
    await this.throttles.borrow(
      [...picked.values()].flat(),
      Math.ceil(count / picked.size),
      lane.currentTicket(store.now()),
    );

    const now = store.now();
    let left = Math.min(count, roomIn(common, lane, now));
    let fruitful = false;
    for (const [index, partition] of [...picked.keys()].entries()) {
      // Looked up again, since an idle pool may have been dropped during the wait.
      const pools = poolsOf(partition);
      const limit = Math.min(Math.ceil(left / (picked.size - index)), roomIn(pools, lane, now));
      if (limit <= 0) {
        passOver(pools.find((pool) => pool.roomFor(lane, now) <= 0));
        continue;
      }
      add(partition, limit, pools);
      left -= limit;
      fruitful ||= index < inTurn;
    }
    if (walking && limited) rotation.stepped(fruitful, clock.elapsed() - began, this.board.crowded, now);
  }
}
