import type { Engine } from '../engine/engine.js';
import { undecodedIn } from '../engine/payload-fields.js';
import { StorageUnavailableError } from '../errors.js';
import { sideLaneFor } from '../jobs/lanes.js';
import { metaOf } from '../jobs/meta.js';
import { giveBack } from '../jobs/transitions.js';
import { setAside } from '../running/set-aside.js';
import type { Settler } from '../running/settler.js';
import type { Claim } from '../storage/contract.js';
import type { StoredJob } from '../storage/rows.js';
import { nextTurn } from '../support/clock.js';
import { chunks } from '../support/lists.js';
import { Loop } from '../support/loop.js';
import { interleave } from './apportion.js';
import { ClaimedBatch, ClaimedJob } from './claimed-job.js';
import type { Costs } from './costs.js';
import { type Capacity, type ClaimPlan, MOST_JOBS, planClaim, type QueueDemand } from './planner.js';
import type { PrefetchEstimator } from './prefetch.js';
import type { ReadyLane } from './ready-lane.js';
import type { Claimable, ReadyLanes } from './ready-lanes.js';
import type { ClaimReconciler } from './reconciler.js';
import type { Responder } from './responder.js';
import { jobsIn, type PermittedTake, returnPermits, type TakeBuilder } from './takes.js';
import type { WorkerPool } from './worker-pool.js';

/** Claims stop while this many outcomes are not stored, beyond those that the workers and the prefetch explain. */
const BACKLOG_SLACK = 100;
/** After a claim that found only other nodes' jobs in a lane, the next takes this many times as many. */
const FOREIGN_GROWTH = 4;

export interface ClaimerParts {
  readonly lease: { readonly id: string; trusted(elapsed: number): boolean };
  readonly settings: { readonly workers: number };
  readonly lanes: ReadyLanes;
  readonly responder: Pick<Responder, 'filled' | 'passOnRest'>;
  readonly takes: TakeBuilder;
  readonly costs: Pick<Costs, 'charge'>;
  readonly prefetch: PrefetchEstimator;
  readonly pool: WorkerPool;
  readonly settler: Settler;
  readonly reconciler: Pick<ClaimReconciler, 'claiming' | 'answered'>;
}

/** The node's one claim loop. Only one claim is in flight at a time, so jobs start in the order of their lanes. */
export class Claimer {
  private readonly loop: Loop;
  private paused = false;
  /** Whether claims have stopped because too many outcomes are not stored. */
  private backlogged = false;
  private stopped = false;
  /** The most jobs that one worker can finish at once. */
  private readonly largestBatch: number;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'clock' | 'config' | 'jobs' | 'report'>,
    private readonly parts: ClaimerParts,
  ) {
    this.largestBatch = engine.jobs.all.reduce((most, { spec }) => Math.max(most, spec.batch?.size ?? 1), 1);
    this.loop = new Loop(engine, 'claiming jobs', () => this.round().finally(() => parts.responder.passOnRest()));
  }

  /** Why the last attempt to claim failed, or why none can be made. */
  get failure(): unknown {
    return this.loop.failure ?? (this.backlogged ? this.parts.settler.failure : undefined);
  }

  get claiming(): boolean {
    return this.loop.running;
  }

  wake(): void {
    this.loop.wake();
  }

  setPaused(paused: boolean): void {
    this.paused = paused;
    this.loop.wake();
  }

  stop(): Promise<void> {
    this.stopped = true;
    return this.loop.stop();
  }

  private async round(): Promise<number> {
    const { store, clock, config } = this.engine;
    const { lease, settings, lanes, takes, prefetch, pool, settler } = this.parts;
    let justClaimed = false;
    while (!this.stopped && !this.paused && !settler.isGivingBack && lease.trusted(clock.elapsed())) {
      const estimate = config.runAhead ? prefetch.estimate(clock.elapsed()) : 0;
      const atOnce = Math.max(settings.workers, Math.min(settings.workers * this.largestBatch, MOST_JOBS));
      this.backlogged = settler.backlog > 2 * (atOnce + estimate) + BACKLOG_SLACK;
      if (this.backlogged) break;
      if (takes.hasAnswers && pool.spare > 0) {
        // These lanes were given their turn before they asked for permits.
        await this.claim(
          takes.buildAnswered(({ queue }) => Math.min(pool.spare, queue.workers - pool.heldIn(queue.queue))),
        );
        continue;
      }
      const now = store.time.steady();
      const claimable = lanes.claimable(now);
      const demand = this.demandOf(claimable);
      const ordinary = planClaim(demand, this.capacity(estimate));
      const overtaking = ordinary.shares.size === 0;
      const plan = overtaking ? this.planOvertaking(demand) : ordinary;
      if (plan.shares.size === 0) return claimable.changesAt - now;
      lanes.carryOver(plan.credits);
      const claiming = takes.build(plan.shares).then((some) => this.claim(some));
      // Slow jobs that have only just arrived must not take the workers of more urgent ones that came meanwhile.
      await (overtaking && justClaimed && estimate === 0 ? pool.pauseDuring(claiming) : claiming);
      justClaimed = !overtaking;
    }
    return Infinity;
  }

  private demandOf({ queues }: Claimable): QueueDemand<ReadyLane>[] {
    const { pool, prefetch, takes } = this.parts;
    // A lane that is likely to get the permits that it has asked for keeps less urgent lanes from taking its workers.
    const expecting = [...takes.borrowing].filter((lane) => !lane.contended);
    const isOutranked = (lane: ReadyLane) =>
      expecting.some(({ queue, priority }) => queue === lane.queue && priority < lane.priority);
    const demand = [...queues].map(([sharer, ready]) => {
      const { queue, weight, workers } = sharer.admission;
      const lanes = ready.filter((lane) => !isOutranked(lane));
      return { sharer, weight, room: workers - pool.heldIn(queue), prefetchLimit: prefetch.limitFor(queue), lanes };
    });
    return demand.filter(({ room, lanes }) => room > 0 && lanes.length > 0);
  }

  private capacity(estimate: number): Capacity {
    const { spare } = this.parts.pool;
    // One worker is kept for the lanes that are borrowing, or their permits would go back unused every time.
    if (this.parts.takes.borrowing.size > 0) return { free: Math.max(0, spare - 1), prefetch: 0 };
    const room = estimate + Math.min(0, spare);
    // Topping up by a few jobs would waste the batching, and waiting for much room would leave the store idle.
    return { free: Math.max(0, spare), prefetch: spare > 0 || room * 4 >= estimate ? room : 0 };
  }

  /** Plans a claim for the lanes that are more urgent than some jobs of their queue that are waiting for a worker. */
  private planOvertaking(demand: readonly QueueDemand<ReadyLane>[]): ClaimPlan<ReadyLane> {
    const { pool, settings } = this.parts;
    const mostUrgent = new Map<string, number>();
    for (const { queue, priority } of demand.flatMap(({ lanes }) => lanes)) {
      mostUrgent.set(queue.queue, Math.min(priority, mostUrgent.get(queue.queue) ?? priority));
    }
    const { waiting } = pool;
    const overtaken = waiting.filter(({ job, take }) => take.lane.priority > (mostUrgent.get(job.queue) ?? Infinity));
    const queues = new Set(overtaken.map(({ job }) => job.queue));
    const isUrgent = ({ queue: { queue }, priority }: ReadyLane) =>
      queues.has(queue) && priority === mostUrgent.get(queue);
    const urgent = demand.map((each) => ({ ...each, lanes: each.lanes.filter(isUrgent) }));
    const free = Math.min(overtaken.length, settings.workers - (waiting.length - overtaken.length));
    return planClaim(
      urgent.filter(({ lanes }) => lanes.length > 0),
      { free: Math.max(0, free), prefetch: 0 },
    );
  }

  private async claim(takes: readonly PermittedTake[]): Promise<void> {
    // Planning again at once could keep the event loop from the timers and replies that a blocked lane waits for.
    if (takes.length === 0) return nextTurn(this.engine.clock);
    const { store } = this.engine;
    const { lease, pool, reconciler, costs } = this.parts;
    const claim: Claim = {
      node: lease.id,
      revision: store.newId(),
      startedAt: Math.floor(store.now()),
      takes: takes.map((take) => ({
        queue: take.lane.queue.queue,
        lane: take.lane.name,
        partition: take.partition,
        limit: jobsIn(take),
      })),
    };
    let lists: StoredJob[][];
    try {
      reconciler.claiming(claim);
      lists = claim.node === '' ? [] : await store.call((open) => open.claim(claim), { writes: true, once: true });
    } catch (error) {
      for (const take of takes) returnPermits(take, take.limit);
      reconciler.answered(error instanceof StorageUnavailableError && error.outcome === 'notApplied');
      throw error;
    }
    const received = costs.charge(takes.map((take, index) => this.receive(take, lists[index] ?? [])));
    pool.add(interleave(received instanceof Promise ? await received : received));
    reconciler.answered(true);
    this.updateLanes(takes, lists);
    if (this.stopped || claim.node !== lease.id) pool.giveBackAll();
  }

  /** Gives the jobs of a take that this node may run, and sets the others aside. */
  private receive(take: PermittedTake, jobs: readonly StoredJob[]): ClaimedJob[] {
    const { settler } = this.parts;
    const claimedAt = this.engine.clock.elapsed();
    const held: ClaimedJob[] = [];
    const items: StoredJob[] = [];
    for (const job of jobs) {
      const own = this.engine.jobs.get(job.name);
      const meta = metaOf(job);
      const sideLane = sideLaneFor(job, meta, own?.policy);
      const codec = sideLane === undefined ? undecodedIn(job) : undefined;
      if (sideLane === undefined && codec === undefined) {
        if (take.lane.gathering) items.push(job);
        else held.push(new ClaimedJob(job, meta, own!, take, claimedAt));
      } else if (codec === undefined) settler.addUnstarted(giveBack(job, sideLane));
      else settler.addUnstarted(setAside(this.engine, job, meta, codec));
    }
    if (items.length > 0) held.push(...this.batchesOf(take, items, jobs.length === jobsIn(take), claimedAt));
    take.lane.foreign = held.length === 0 && this.engine.config.runAhead ? FOREIGN_GROWTH * jobs.length : 0;
    returnPermits(take, take.limit - held.length);
    return held;
  }

  /** Jobs that are left over, after a backlog or another node's claim, go back to wait for a batch of their own. */
  private batchesOf(take: PermittedTake, jobs: readonly StoredJob[], full: boolean, claimedAt: number): ClaimedBatch[] {
    const gathering = take.lane.gathering!;
    const { rule } = gathering;
    const batches = chunks(jobs, rule.size);
    if (!full && rule.wait > 0 && gathering.dueAt(batches.at(-1)!) > this.engine.store.now() + 1) {
      for (const job of batches.pop()!) this.parts.settler.addUnstarted(giveBack(job));
    }
    const own = this.engine.jobs.get(jobs[0]!.name)!;
    return batches.map((items) => new ClaimedBatch(items, own, take, claimedAt));
  }

  /** Learns from a claim's answer which lanes are empty, and which limited partitions may have more jobs. */
  private updateLanes(takes: readonly PermittedTake[], lists: readonly StoredJob[][]): void {
    const totals = new Map<ReadyLane, { asked: number; got: number }>();
    for (const [index, { lane, partition, limit, pools, reports }] of takes.entries()) {
      const shares = (lists[index]?.length ?? 0) / lane.batchSize;
      const got = Math.ceil(shares);
      lane.gathering?.claimed(partition, shares === limit);
      const total = totals.get(lane) ?? { asked: 0, got: 0 };
      totals.set(lane, { asked: total.asked + limit, got: total.got + got });
      if (!lane.cursor && shares < limit) this.parts.lanes.remove(lane, reports);
      else if (shares === limit && (pools.length > 0 || this.parts.takes.isGated(lane)))
        lane.cursor?.prioritise(partition);
    }
    for (const [lane, { asked, got }] of totals) {
      lane.claimed(got, got < asked);
      lane.cursor?.claimed(got, this.engine.store.time.steady());
      if (got === asked) this.parts.responder.filled(lane, got);
    }
  }
}
