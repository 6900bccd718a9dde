import type { Engine } from '../engine/engine.js';
import { metaOf } from '../jobs/meta.js';
import { dueTimeOf } from '../jobs/transitions.js';
import type { StoredJob } from '../storage/rows.js';
import { Loop, type LoopHost } from '../support/loop.js';

const SAMPLE_SIZE = 10;

/**
 * Corrects the due times of the jobs that were delayed before the store's clock stepped back. Without this, a retry in
 * ten seconds would wait for the whole of the step as well.
 */
export class DelayedJobs {
  private readonly suspectQueues = new Set<string>();
  private readonly loop: Loop;

  constructor(
    private readonly engine: LoopHost & Pick<Engine, 'store' | 'writer'>,
    private readonly queues: readonly string[],
  ) {
    this.loop = new Loop(engine, 'checking delayed jobs against the clock', async () => {
      for (const queue of [...this.suspectQueues]) if (await this.correct(queue)) this.suspectQueues.delete(queue);
      return this.suspectQueues.size > 0 ? 1000 : Infinity;
    });
  }

  start(): void {
    this.engine.store.time.onStep((step) => {
      if (step > 0) return;
      for (const queue of this.queues) this.suspectQueues.add(queue);
      this.loop.wake();
    });
  }

  /** Looks at a queue's first few jobs for signs of a step that no running node has seen. */
  async sample(queue: string): Promise<void> {
    const query = { queue, state: 'scheduled', limit: SAMPLE_SIZE } as const;
    const { jobs } = await this.engine.store.call((store) => store.search(query));
    if (this.corrections(jobs).length === 0) return;
    this.suspectQueues.add(queue);
    this.loop.wake();
  }

  stop(): Promise<void> {
    return this.loop.stop();
  }

  private async correct(queue: string): Promise<boolean> {
    const { store, writer } = this.engine;
    // The jobs may be right and this node behind, if the clock has only just stepped forward.
    await store.pulse([]);
    for await (const jobs of store.scan({ queue, state: 'scheduled' })) {
      if (store.time.inDoubt) return false;
      await writer.commitEach(this.corrections(jobs));
    }
    return true;
  }

  private corrections(jobs: readonly StoredJob[]) {
    const now = this.engine.store.now();
    return jobs.flatMap((job) => {
      const runAt = dueTimeOf(job, metaOf(job), now);
      return runAt < job.runAt ? { moves: [{ job, state: 'scheduled', runAt } as const] } : [];
    });
  }
}
