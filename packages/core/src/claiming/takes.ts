import type { Tenants } from '../cluster/tenants.js';
import type { Engine } from '../engine/engine.js';
import type { Phase } from '../limits/circuit.js';
import { Pool } from '../limits/pool.js';
import { SharedPool } from '../limits/shared-pool.js';
import type { TenantGates, TenantPass } from '../limits/tenant-gates.js';
import type { Throttles } from '../limits/throttles.js';
import { type Costs, RESERVATION_LASTS } from './costs.js';
import type { PartitionCursor } from './partition-cursor.js';
import { MOST_JOBS } from './planner.js';
import type { ReadyLane } from './ready-lane.js';
import type { ReadyLanes } from './ready-lanes.js';

/** The most lanes and partitions in one claim. */
const MOST_TAKES = 1000;
/** A step of the walk that skips more partitions than this, and than it picks, is mostly wasted. */
const MANY_SKIPPED = 50;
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
  readonly pass: TenantPass;
}

/** A lane's share of a plan, once the shared permits for it have been asked for. */
interface Request {
  readonly lane: ReadyLane;
  readonly count: number;
  readonly phase: Phase;
  readonly pools: readonly Pool[];
  picked?: Picked | undefined;
}

interface Picked {
  /** Those whose turn it is, then those that come out of turn. */
  readonly partitions: string[];
  readonly inTurn: number;
  /** When this step of the walk began, if it is one that may have to pause. */
  readonly stepBegan: number | undefined;
  /** Whether the step passed many blocked partitions, only to find some that would have come out of turn anyway. */
  readonly wasted: boolean;
}

const isRefusing = (pool: Pool, lane: ReadyLane, now: number) =>
  pool instanceof SharedPool ? pool.isRefusing(now) : pool.roomFor(lane, now) <= 0;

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
    private readonly tenants: Pick<Tenants, 'isFresh' | 'load'>,
    private readonly gates: TenantGates,
    private readonly costs: Costs,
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
        if (!lane.cursor && this.isGated(lane)) await this.tenants.load(['']);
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
      waitFor(
        this.throttles.borrow(some, (pool) => this.costs.permitsFor(pool, lane, wanted), lane.currentTicket(this.now)),
      );
    if (lane.gathering && !lane.cursor) {
      const { reports } = lane;
      if (!(await lane.gathering.look(['']))) this.lanes.remove(lane, reports);
    }
    const local = pools.filter((pool) => !(pool instanceof SharedPool));
    const wanted = Math.min(count, this.roomIn(local, lane, this.now));
    // The pool that refused last is asked first, so that the other pools' permits are not borrowed in vain.
    if (wanted > 0)
      await borrow(
        pools.filter((pool) => pool === lane.blocker),
        wanted,
      );
    const likely = wanted > 0 && !pools.some((pool) => isRefusing(pool, lane, this.now));
    if (likely || lane.reserves) await borrow(pools, likely ? wanted : 1);

    const room = Math.min(count, this.roomIn(pools, lane, this.now), MOST_TAKES);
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
  private take({ lane, phase, pools: asked, picked }: Request, count: number, takes: PermittedTake[]): void {
    // The pools of an earlier phase are no longer used, so nothing would wake a lane that waited for one.
    if (lane.queue.circuit.phase !== phase || count <= 0) return;
    // The same goes for a limit that an operator added, and has cleared since the request was made.
    const pools = asked.filter((pool) => !pool.own.added || this.poolsOf(lane).includes(pool));
    const { now } = this;
    const partitions = lane.cursor ? (picked?.partitions ?? []) : [''];
    if (takes.length === 0) this.jobsTaken = 0;
    const fits = Math.floor((MOST_JOBS - this.jobsTaken) / lane.batchSize);
    let left = Math.min(this.roomOrWait(lane, pools, count), fits);
    const gated = this.isGated(lane);
    let claimedAny = false;
    for (const [index, partition] of partitions.entries()) {
      // The partition's pools are looked up again, since an idle one may have been dropped meanwhile.
      const own = lane.cursor ? this.partitionPools(lane, partition) : [];
      const limit = Math.min(Math.ceil(left / (partitions.length - index)), this.roomIn(own, lane, now));
      if (limit <= 0 || takes.length === MOST_TAKES) {
        const full = own.find((pool) => this.costs.roomIn(pool, lane, now) <= 0);
        if (full) lane.cursor!.skipped(this.costs.wait(full, lane, now));
        else lane.cursor?.turns.add(partition);
        continue;
      }
      const all = [...pools, ...own];
      for (const pool of all) pool.take(limit, lane);
      const pass = this.gates.passFor(lane.queue.queue, partition, gated);
      takes.push({ lane, partition, limit, pools: all, reports: lane.reports, phase, pass });
      lane.served(now, ++this.grants);
      left -= limit;
      this.jobsTaken += limit * lane.batchSize;
      claimedAny ||= index < (picked?.inTurn ?? 0);
    }
    if (picked?.stepBegan === undefined) return;
    const { stepBegan, wasted } = picked;
    lane.cursor!.endStep(
      claimedAny && !wasted,
      this.engine.clock.elapsed() - stepBegan,
      wasted || this.lanes.several,
      now,
    );
  }

  private get now(): number {
    return this.engine.store.time.steady();
  }

  /** Whether a lane's partitions may have pauses, circuits or limits of their own, and so must be loaded. */
  isGated({ queue, spec }: ReadyLane): boolean {
    return this.gates.applyTo(queue.queue, spec);
  }

  private roomIn(pools: readonly Pool[], lane: ReadyLane, now: number): number {
    return Math.min(...pools.map((pool) => this.costs.roomIn(pool, lane, now)));
  }

  private partitionPools(lane: ReadyLane, partition: string): Pool[] {
    const { queue } = lane.queue;
    const gated = this.isGated(lane);
    const closed = gated && this.gates.closedGate(queue, partition);
    if (closed) return [closed];
    const pools = lane.spec ? this.throttles.poolsOf(lane.spec, partition) : [];
    if (lane.gathering) pools.unshift(lane.gathering.poolOf(partition));
    return gated ? [...pools, ...this.gates.trialPools(queue, partition)] : pools;
  }

  /** The pools that all the lane's jobs need, whatever their partition. */
  private poolsOf(lane: ReadyLane): Pool[] {
    const { queue, spec, cursor, parsed } = lane;
    const { pools } = queue.circuit;
    if (spec) pools.push(...this.throttles.poolsOf(spec));
    if (!cursor) pools.push(...this.partitionPools(lane, ''));
    return parsed.suspect ? [...pools, this.suspects] : pools;
  }

  /**
   * Says how many jobs, up to `count`, all the pools have permits for. If it is none, the lane waits for the pool that
   * is short. The answer holds only until the next `await`, since a shared pool can hand permits back during any.
   */
  private roomOrWait(lane: ReadyLane, pools: readonly Pool[], count: number): number {
    if (pools.length === 0) return count;
    const { now } = this;
    const short = pools.filter((pool) => this.costs.roomIn(pool, lane, now) <= 0);
    const blocker = short.find((pool) => isRefusing(pool, lane, now)) ?? short[0];
    if (!blocker) return Math.min(count, this.roomIn(pools, lane, now));
    const retryAt = Math.max(this.costs.wait(blocker, lane, now), now + 1);
    lane.refused(blocker, retryAt);
    if (lane.reserves) {
      for (const pool of pools) this.costs.reserve(pool, lane, now);
      lane.refused(blocker, Math.min(retryAt, now + RESERVATION_LASTS / 2));
    }
    return 0;
  }

  /** Picks up to `wanted` partitions whose turn it is, skipping those that are known to be at their own limits. */
  private async pickPartitions(lane: ReadyLane, cursor: PartitionCursor, wanted: number): Promise<Picked | undefined> {
    const { clock } = this.engine;
    const began = clock.elapsed();
    const { reports } = lane;
    const gated = this.isGated(lane);
    const limited = gated || lane.gathering !== undefined || this.throttles.limitsPartitions(lane.spec!);
    const walking = this.now >= cursor.pausedUntil;
    if (walking && !(await cursor.fill(wanted, PAGE_SIZE[limited ? 'limited' : 'plain']))) {
      lane.claimed(0, true);
      this.lanes.remove(lane, reports);
      return undefined;
    }

    const picked = new Set<string>();
    let skipped = 0;
    const pickFrom = async (partitions: Set<string>) => {
      let loaded = !gated;
      let { now } = this;
      for (const partition of partitions) {
        if (picked.size === wanted) return;
        if (!loaded && !this.tenants.isFresh(partition, began)) {
          await this.tenants.load([...partitions]);
          [loaded, now] = [true, this.now];
        }
        partitions.delete(partition);
        const full = limited && this.partitionPools(lane, partition).find((pool) => isRefusing(pool, lane, now));
        if (full) cursor.skipped(this.costs.wait(full, lane, now));
        else picked.add(partition);
        if (full) skipped++;
      }
    };
    if (walking) await pickFrom(cursor.turns);
    const inTurn = picked.size;
    const foundNothingNew = cursor.prioritised.size > 0 && [...picked].every((each) => cursor.prioritised.has(each));
    const wasted = gated && skipped > Math.max(MANY_SKIPPED, inTurn) && foundNothingNew;
    await pickFrom(cursor.prioritised);
    return { partitions: [...picked], inTurn, stepBegan: walking && limited ? began : undefined, wasted };
  }
}
