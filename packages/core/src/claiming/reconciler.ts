import type { Engine } from '../engine/engine.js';
import { MAY_LAND_FOR } from '../engine/store-client.js';
import { release } from '../jobs/rescue.js';
import type { HeldJob } from '../running/held-job.js';
import type { Claim } from '../storage/contract.js';
import type { StoredJob } from '../storage/rows.js';
import { Loop } from '../support/loop.js';

/** A node looks for orphans after this many heartbeats, and at least this often in milliseconds. */
const BEATS_PER_SEARCH = 6;
const LONGEST_BETWEEN_SEARCHES = 30_000;

/** What the node believes that it holds. */
export interface Holdings {
  readonly nodeId: () => string;
  /** The jobs that are running or waiting for a worker. */
  active(): readonly HeldJob[];
  /** The jobs that have left their workers, and whose outcomes are not stored yet. */
  unsettled(): readonly StoredJob[];
}

const keyOf = (job: StoredJob) => job.id + job.revision;

/**
 * Makes what this node holds agree with the store. It aborts the jobs that the node has lost, and gives back orphans,
 * which the store shows as this node's although it does not hold them. An orphan comes from a claim whose reply was
 * lost, or from an outcome that the store acknowledged and then forgot in a failover.
 */
export class ClaimReconciler {
  /** Every queue that this node has claimed from. */
  private readonly queues = new Set<string>();
  /** The revision of the claim that is in flight. */
  private inFlight: string | undefined;
  /** The `elapsed` time until which a claim that got no answer may still reach the store. */
  private uncertainUntil = -Infinity;
  private searchedAt: number;
  private readonly loop: Loop;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'writer' | 'clock' | 'config' | 'report'>,
    private readonly holdings: Holdings,
  ) {
    const period = Math.min(BEATS_PER_SEARCH * engine.config.heartbeatInterval, LONGEST_BETWEEN_SEARCHES);
    this.searchedAt = engine.clock.elapsed();
    this.loop = new Loop(engine, 'checking the jobs that this node holds', async () => {
      await this.abortLost();
      if (this.mayGainJobs || engine.clock.elapsed() - this.searchedAt >= period) await this.releaseOrphans();
      return Infinity;
    });
  }

  /** Whether a claim that got no answer may yet take jobs in this node's name. */
  get mayGainJobs(): boolean {
    return this.searchedAt < this.uncertainUntil;
  }

  wake(): void {
    this.loop.wake();
  }

  /** Called as a claim is sent. */
  claiming({ revision, takes }: Claim): void {
    this.inFlight = revision;
    for (const { queue } of takes) this.queues.add(queue);
  }

  /** Called when that claim has ended. `certain` says that the node holds whatever jobs it took. */
  answered(certain: boolean): void {
    this.inFlight = undefined;
    if (certain) return;
    this.uncertainUntil = this.engine.clock.elapsed() + MAY_LAND_FOR;
    this.loop.wake();
  }

  async stop(): Promise<void> {
    await this.loop.stop();
    if (this.mayGainJobs) await this.releaseOrphans();
  }

  private async abortLost(): Promise<void> {
    const active = this.holdings.active();
    const jobs = await this.engine.store.get(active.map(({ job }) => job.id));
    for (const held of active) {
      const revision = jobs.get(held.job.id)?.revision;
      const stillHeld = revision !== undefined && [held.job.revision, held.completion?.revision].includes(revision);
      if (!stillHeld && !held.call?.ended) held.lose();
    }
  }

  private async releaseOrphans(): Promise<void> {
    const { store, writer, clock } = this.engine;
    const { holdings } = this;
    const began = clock.elapsed();
    const node = holdings.nodeId();
    for (const queue of node === '' ? [] : this.queues) {
      for await (const jobs of store.scan({ queue, state: 'processing', node })) {
        // After an eviction the jobs under the old id are for a rescuer to deal with.
        if (node !== holdings.nodeId()) return;

        const held = new Set([...holdings.active().map(({ job }) => job), ...holdings.unsettled()].map(keyOf));
        const orphans = jobs.filter((job) => job.revision !== this.inFlight && !held.has(keyOf(job)));
        // A job that was settled during the search looks like an orphan too, so a second read spares its failed write.
        const current = await store.get(orphans.map(({ id }) => id));
        const remaining = orphans.filter((job) => current.get(job.id)?.revision === job.revision);
        await writer.commitEach(
          remaining.map((job) => ({ moves: [release(job)] })),
          { byHolder: true },
        );
      }
    }
    this.searchedAt = began;
  }
}
