import type { Heartbeat } from '../cluster/heartbeat.js';
import type { Settings } from '../cluster/settings.js';
import type { Engine } from '../engine/engine.js';
import { StorageUnavailableError } from '../errors.js';
import { isMain, properLane } from '../jobs/lanes.js';
import { metaOf } from '../jobs/meta.js';
import { giveBack, type Transition } from '../jobs/transitions.js';
import { Permit } from '../limits/pool.js';
import { Run } from '../running/run.js';
import type { Settler } from '../running/settler.js';
import type { Claim } from '../storage/contract.js';
import type { StoredJob } from '../storage/rows.js';
import { groupBy } from '../support/lists.js';
import { Loop } from '../support/loop.js';
import { interleave } from './apportion.js';
import type { PlannedTake, Planner } from './planner.js';
import type { Board } from './ready-lanes.js';
import { hasRivals, shareByAge } from './seniority.js';
import type { Slots } from './worker-pool.js';

/** Claims stop while more outcomes than this, beyond what the workers and the run-ahead explain, are not stored. */
const UNSETTLED_SLACK = 100;

export interface ClaimerParts {
  readonly heartbeat: Heartbeat;
  readonly settings: Settings;
  readonly board: Board;
  readonly planner: Planner;
  readonly slots: Slots;
  readonly settler: Settler;
  /** A claim failed in such a way that it may have taken jobs all the same. */
  onUncertainClaim(claim: Claim): void;
}

/** Merges what each take brought: a queue's main lanes by age, and everything else in turn. */
function inOrderOfStart(lists: readonly Run[][]): readonly Run[] {
  const lineOf = ([run]: Run[]) => (run && isMain(run.take.lane) ? run.take.queue : run);
  const byAge = (some: Run[][]) =>
    some.length === 1 ? some[0]! : some.flat().sort((a, b) => (a.job.id < b.job.id ? -1 : 1));
  return interleave([...groupBy(lists, lineOf).values()].map(byAge));
}

/** The node's one claim loop. With a single claim on its way at a time, jobs start in the order of their lanes. */
export class Claimer {
  private readonly loop: Loop;
  /** Jobs that are on their way back to their lanes, and that a claim must not overtake. */
  private returning = 0;
  private held = false;
  /** Claims have stopped because too many outcomes are not stored. */
  private clogged = false;
  private stopped = false;

  constructor(
    private readonly engine: Engine,
    private readonly parts: ClaimerParts,
  ) {
    this.loop = new Loop(engine, 'claiming jobs', () => this.round());
  }

  /** Why the last attempt to claim failed, or why none can be made. */
  get failure(): unknown {
    return this.loop.failure ?? (this.clogged ? this.parts.settler.failure : undefined);
  }

  wake(): void {
    this.loop.wake();
  }

  hold(held: boolean): void {
    this.held = held;
    this.loop.wake();
  }

  /** Stores the move of a job that was claimed but not started. */
  putAway(move: Transition): void {
    const returns = move.state === 'enqueued' && move.lane === move.job.lane;
    this.returning += Number(returns);
    this.parts.settler.add({ move, done: returns ? () => this.returning-- : undefined });
  }

  stop(): Promise<void> {
    this.stopped = true;
    return this.loop.stop();
  }

  private async round(): Promise<number> {
    const { store, clock, config } = this.engine;
    const { heartbeat, settings, board, planner, slots, settler } = this.parts;
    while (!this.stopped && !this.held && this.returning === 0 && heartbeat.trusted(clock.elapsed())) {
      const now = store.now();
      const openings = board.openings(now);
      const ahead = config.runAhead ? slots.pace.ahead(clock.elapsed()) : 0;
      const spare = settings.workers - slots.running.size - slots.waiting;
      const free = Math.max(0, spare);
      const extra = ahead + Math.min(0, spare);
      this.clogged = settler.pending > 2 * (settings.workers + ahead) + UNSETTLED_SLACK;
      if (this.clogged) break;
      // Topping up by a few jobs would waste the batching; waiting for much room would idle the store while jobs run.
      const shares = planner.share(openings, free, free > 0 || extra * 4 >= ahead ? extra : 0);
      if (shares.size === 0) return openings.changesAt - now;
      for (const lanes of openings.queues.values()) if (hasRivals(lanes)) await shareByAge(store, board, lanes, shares);
      const takes = await planner.plan(shares);
      if (takes.length === 0) return 0;
      await this.claim(takes);
    }
    return Infinity;
  }

  private async claim(takes: readonly PlannedTake[]): Promise<void> {
    const { store } = this.engine;
    const { heartbeat, board, planner, slots } = this.parts;
    const claim: Claim = {
      node: heartbeat.id,
      revision: store.newId(),
      startedAt: Math.floor(store.now()),
      takes: takes.map(({ queue, lane, partition, limit }) => ({ queue, lane, partition, limit })),
    };
    let lists: StoredJob[][];
    try {
      lists = claim.node === '' ? [] : await store.call((open) => open.claim(claim), { writes: true, once: true });
    } catch (error) {
      for (const take of takes) planner.unused(take, take.limit);
      if (!(error instanceof StorageUnavailableError) || error.outcome === 'unknown')
        this.parts.onUncertainClaim(claim);
      throw error;
    }

    const runs = takes.map((take, index) => {
      const jobs = lists[index] ?? [];
      const own = this.receive(take, jobs);
      const { source } = take;
      source.queue.held += own.length;
      planner.unused(take, take.limit - own.length);
      if (!source.rotation && jobs.length < take.limit) board.emptied(source, take.news);
      else if (isMain(source.name)) source.reached(jobs.at(-1)!.id);
      else if (jobs.length === take.limit && take.pools.length > 0) source.rotation?.nudge(take.partition);
      return own;
    });
    slots.accept(inOrderOfStart(runs));
    if (this.stopped || claim.node !== heartbeat.id) slots.giveBackAll();
  }

  /** Makes runs of the jobs that this node may run from this lane, and moves the others aside. */
  private receive(take: PlannedTake, jobs: readonly StoredJob[]): Run[] {
    const runs: Run[] = [];
    for (const job of jobs) {
      const own = this.engine.jobs.get(job.name);
      const meta = metaOf(job);
      const lane = properLane(job, meta, own?.policy);
      if (lane === undefined)
        runs.push(new Run(job, meta, own!, take, take.pools.length > 0 ? new Permit(take.pools) : undefined));
      else {
        // It counts as quick work, so that a long stretch of such jobs is cleared in large batches.
        take.source.queue.streak++;
        this.parts.slots.pace.finished();
        this.putAway(giveBack(job, lane));
      }
    }
    return runs;
  }
}
