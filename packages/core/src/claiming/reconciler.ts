import type { Engine } from '../engine/engine.js';
import { MAY_LAND_FOR } from '../engine/store-client.js';
import { giveBack } from '../jobs/transitions.js';
import type { Claim } from '../storage/contract.js';
import { unique } from '../support/lists.js';
import { Loop } from '../support/loop.js';
import type { Slots } from './worker-pool.js';

/** Makes what this node thinks it holds agree with the store: it aborts jobs it has lost, and frees any it never got. */
export class ClaimReconciler {
  /** Claims that may have taken jobs although no answer came, by revision. */
  private readonly uncertain = new Map<string, { node: string; queues: string[]; until: number }>();
  private readonly loop: Loop;

  constructor(
    private readonly engine: Engine,
    private readonly slots: Slots,
  ) {
    this.loop = new Loop(engine, 'checking the jobs that this node holds', async () => {
      await this.abortLost();
      await this.freeStrays();
      return Infinity;
    });
  }

  /** Whether a claim may still land. */
  get doubtful(): boolean {
    return this.uncertain.size > 0;
  }

  wake(): void {
    this.loop.wake();
  }

  doubt({ revision, node, takes }: Claim): void {
    const until = this.engine.clock.elapsed() + MAY_LAND_FOR;
    this.uncertain.set(revision, { node, queues: unique(takes.map((take) => take.queue)), until });
    this.loop.wake();
  }

  async stop(): Promise<void> {
    await this.loop.stop();
    await this.freeStrays();
  }

  private async abortLost(): Promise<void> {
    const runs = this.slots.held;
    const jobs = await this.engine.store.get(runs.map((run) => run.job.id));
    for (const run of runs) {
      const revision = jobs.get(run.job.id)?.revision;
      if (!run.ended && revision !== run.job.revision && (!revision || revision !== run.completion?.revision))
        run.lose();
    }
  }

  private async freeStrays(): Promise<void> {
    const { store, writer, clock } = this.engine;
    const claims = [...this.uncertain.values()];
    for (const node of unique(claims.map((claim) => claim.node))) {
      for (const queue of unique(claims.flatMap((claim) => claim.queues))) {
        for await (const jobs of store.scan({ queue, state: 'processing', node })) {
          const strays = jobs.filter((job) => this.uncertain.has(job.revision));
          await writer.commitEach(
            strays.map((job) => ({ moves: [giveBack(job)] })),
            { byHolder: true },
          );
        }
      }
    }
    for (const [revision, { until }] of this.uncertain) if (clock.elapsed() > until) this.uncertain.delete(revision);
  }
}
