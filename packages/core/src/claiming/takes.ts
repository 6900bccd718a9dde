import type { Engine } from '../engine/engine.js';
import type { Phase } from '../limits/circuit.js';
import { Pool } from '../limits/pool.js';
import { SharedPool } from '../limits/shared-pool.js';
import type { Throttles } from '../limits/throttles.js';
import type { PartitionCursor } from './partition-cursor.js';
import { MOST_JOBS } from './planner.js';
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

/** A lane's share of a plan, once the shared permits for it have been asked for. */
interface Request {
  readonly lane: ReadyLane;
  readonly count: number;
  readonly phase: Phase;
  readonly pools: readonly Pool[];
  /** The partitions whose turn it is, then those that come out of turn, and when this step of the walk began. */
  picked?:
    | { readonly partitions: string[]; readonly inTurn: number; readonly stepBegan: number | undefined }
    | undefined;
}

const isRefusing = (pool: Pool, lane: ReadyLane, now: number) =>
  pool instanceof SharedPool ? pool.isRefusing(now) : pool.roomFor(lane, now) <= 0;

const roomIn = (pools: readonly Pool[], lane: ReadyLane, now: number) =>
  Math.min(...pools.map((pool) => pool.roomFor(lane, now)));

/** How many jobs a take asks for. */
export const jobsIn = ({ lane, limit }: PermittedTake): number => limit * lane.batchSize;

/** Returns the permits of a take for which no job came. */
export function returnPermits({ pools }: PermittedTake, count: number): void {
  if (count > 0) for (const pool of pools) pool.release(count);
}

/**
 * Turns a plan into the takes of a claim: it gets the permits that they need, and picks their partitions. A lane that
 * must ask the cluster for permits does so in the background, and joins a later claim, so that no claim waits for it.
 */
export class TakeBuilder {
  /** Lets a node run only one job at a time that is suspected of crashing nodes. */
  readonly suspects = new Pool({ resource: 'suspects', limit: 1, per: 0, perPartition: false, scope: 'process' });
  /** The lanes that are asking the cluster for permits, or have its answer and wait for a free worker. */
  readonly borrowing = new Set<ReadyLane>();
  private readonly answered: (Request | { readonly lane: ReadyLane; readonly error: unknown })[] = [];
  private grants = 0;
  /** How many jobs the claim that is being built asks for so far. */
  private jobsTaken = 0;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'clock'>,
    private readonly lanes: ReadyLanes,
    private readonly throttles: Throttles,
    private readonly onAnswer: () => void,
  ) {}

  get hasAnswers(): boolean {
    return this.answered.length > 0;
  }

  /** A lane gets less than its share if there are too few permits, and nothing yet if it has to borrow some. */
  async build(shares: ReadonlyMap<ReadyLane, number>): Promise<PermittedTake[]> {
    const takes: PermittedTake[] = [];
    try {
      // The lane that was served longest ago goes first, so that lanes which need the same pool get it in turn.
      for (const [lane, count] of [...shares].sort(([a], [b]) => a.servedAt - b.servedAt)) {
        const request: Request = { lane, count, phase: lane.queue.circuit.phase, pools: this.poolsOf(lane) };
        const isPlain = request.pools.length === 0 && !lane.cursor;
        if (isPlain || (await this.prepareUnlessBorrowing(request))) this.take(request, count, takes);
      }
      return takes;
    } catch (error) {
      for (const take of takes) returnPermits(take, take.limit);
      throw error;
    }
  }

  /** Gives the takes of the first lane that has had the cluster's answer. `roomFor` says how many jobs it may have. */
  buildAnswered(roomFor: (lane: ReadyLane) => number): PermittedTake[] {
    const answer = this.answered.shift()!;
    const { lane } = answer;
    const takes: PermittedTake[] = [];
    lane.borrowing = false;
    this.borrowing.delete(lane);
    if ('error' in answer) throw answer.error;
    this.take(answer, Math.min(answer.count, roomFor(lane)), takes);
    lane.contended = takes.length === 0;
    return takes;
  }

  /** Says whether the request is ready. If not, it is among the answers later. */
  private prepareUnlessBorrowing(request: Request): Promise<boolean> {
    const { lane } = request;
    return new Promise((resolve, reject) => {
      const waitFor = (sync: Promise<unknown> | undefined) => {
        if (!sync) return;
        lane.borrowing = true;
        this.borrowing.add(lane);
        resolve(false);
        return sync;
      };
      const answer = (answered: (typeof this.answered)[number]) => {
        this.answered.push(answered);
        this.onAnswer();
      };
      this.prepare(request, waitFor).then(
        () => (lane.borrowing ? answer(request) : resolve(true)),
        (error) => (lane.borrowing ? answer({ lane, error }) : reject(error)),
      );
    });
  }

  /** Asks for the permits that a request needs, unless some pool is sure to refuse them, and picks its partitions. */
  private async prepare(request: Request, waitFor: (sync: Promise<unknown> | undefined) => unknown): Promise<void> {
    const { lane, count, pools } = request;
    const borrow = (some: readonly Pool[], wanted: number) =>
      waitFor(this.throttles.borrow(some, wanted, lane.currentTicket(this.now)));
    if (lane.gathering && !lane.cursor) {
      const { reports } = lane;
      if (!(await lane.gathering.look(['']))) this.lanes.remove(lane, reports);
    }
    const local = pools.filter((pool) => !(pool instanceof SharedPool));
    const wanted = Math.min(count, roomIn(local, lane, this.now));
    // The pool that refused last is asked first, so that the other pools' permits are not borrowed in vain.
    if (wanted > 0)
      await borrow(
        pools.filter((pool) => pool === lane.blocker),
        wanted,
      );
    const likely = wanted > 0 && !pools.some((pool) => isRefusing(pool, lane, this.now));
    if (likely || lane.reserves) await borrow(pools, likely ? wanted : 1);

    const room = Math.min(count, roomIn(pools, lane, this.now), MOST_TAKES);
    if (!lane.cursor || room <= 0) return;
    request.picked = await this.pickPartitions(lane, lane.cursor, room);
    const partitions = request.picked?.partitions ?? [];
    if (lane.gathering) await lane.gathering.look(partitions);
    await borrow(
      partitions.flatMap((partition) => this.partitionPools(lane, partition)),
      Math.ceil(count / partitions.length),
    );
  }

  /** Takes the permits for up to `count` jobs of a prepared request, and adds the takes for them. */
  private take({ lane, phase, pools, picked }: Request, count: number, takes: PermittedTake[]): void {
    // The pools of an earlier phase are no longer used, so nothing would wake a lane that waited for one.
    if (lane.queue.circuit.phase !== phase || count <= 0) return;
    const { now } = this;
    const partitions = lane.cursor ? (picked?.partitions ?? []) : [''];
    if (takes.length === 0) this.jobsTaken = 0;
    const fits = Math.floor((MOST_JOBS - this.jobsTaken) / lane.batchSize);
    let left = Math.min(this.roomOrWait(lane, pools, count), fits);
    let claimedAny = false;
    for (const [index, partition] of partitions.entries()) {
      // The partition's pools are looked up again, since an idle one may have been dropped meanwhile.
      const own = lane.cursor ? this.partitionPools(lane, partition) : [];
      const limit = Math.min(Math.ceil(left / (partitions.length - index)), roomIn(own, lane, now));
      if (limit <= 0 || takes.length === MOST_TAKES) {
        const full = own.find((pool) => pool.roomFor(lane, now) <= 0);
        if (full) lane.cursor!.skipped(full.wait(lane, now));
        else lane.cursor?.turns.add(partition);
        continue;
      }
      const all = [...pools, ...own];
      for (const pool of all) pool.take(limit, lane);
      takes.push({ lane, partition, limit, pools: all, reports: lane.reports, phase });
      lane.served(now, ++this.grants);
      left -= limit;
      this.jobsTaken += limit * lane.batchSize;
      claimedAny ||= index < (picked?.inTurn ?? 0);
    }
    if (picked?.stepBegan === undefined) return;
    lane.cursor!.endStep(claimedAny, this.engine.clock.elapsed() - picked.stepBegan, this.lanes.several, now);
  }

  private get now(): number {
    return this.engine.store.time.steady();
  }

  private partitionPools(lane: ReadyLane, partition: string): Pool[] {
    const pools = this.throttles.poolsOf(lane.spec!, partition);
    return lane.gathering ? [lane.gathering.poolOf(partition), ...pools] : pools;
  }

  /** The pools that all the lane's jobs need, whatever their partition. */
  private poolsOf({ queue, spec, cursor, parsed, gathering }: ReadyLane): Pool[] {
    const { pools } = queue.circuit;
    if (gathering && !cursor) pools.push(gathering.poolOf(''));
    if (spec) pools.push(...this.throttles.poolsOf(spec), ...(cursor ? [] : this.throttles.poolsOf(spec, '')));
    return parsed.suspect ? [...pools, this.suspects] : pools;
  }

  /**
   * Says how many jobs, up to `count`, all the pools have permits for. If it is none, the lane waits for the pool that
   * is short. The answer holds only until the next `await`, since a shared pool can hand permits back during any.
   */
  private roomOrWait(lane: ReadyLane, pools: readonly Pool[], count: number): number {
    if (pools.length === 0) return count;
    const { now } = this;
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

  /** Picks up to `wanted` partitions whose turn it is, skipping those that are known to be at their own limits. */
  private async pickPartitions(lane: ReadyLane, cursor: PartitionCursor, wanted: number): Promise<Request['picked']> {
    const { clock } = this.engine;
    const began = clock.elapsed();
    const { reports } = lane;
    const limited = lane.gathering !== undefined || this.throttles.limitsPartitions(lane.spec!);
    const walking = this.now >= cursor.pausedUntil;
    if (walking && !(await cursor.fill(wanted, PAGE_SIZE[limited ? 'limited' : 'plain']))) {
      lane.claimed(0, true);
      this.lanes.remove(lane, reports);
      return undefined;
    }

    const picked = new Set<string>();
    const { now } = this;
    const pickFrom = (partitions: Set<string>) => {
      for (const partition of partitions) {
        if (picked.size === wanted) return;
        partitions.delete(partition);
        const full = limited && this.partitionPools(lane, partition).find((pool) => isRefusing(pool, lane, now));
        if (full) cursor.skipped(full.wait(lane, now));
        else picked.add(partition);
      }
    };
    if (walking) pickFrom(cursor.turns);
    const inTurn = picked.size;
    pickFrom(cursor.prioritised);
    return { partitions: [...picked], inTurn, stepBegan: walking && limited ? began : undefined };
  }
}
