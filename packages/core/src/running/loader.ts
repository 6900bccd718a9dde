import type { Engine } from '../engine/engine.js';
import type { StoredJob } from '../storage/rows.js';
import { Batcher } from '../support/batcher.js';
import type { HeldJob } from './held-job.js';

interface Request {
  readonly held: HeldJob;
  resolve(job: StoredJob): void;
  reject(error: unknown): void;
}

/** Reads what a claim leaves out, a large input or the notes, for jobs that have a worker. */
export class Loader {
  private readonly batcher: Batcher<Request>;

  constructor(private readonly engine: Pick<Engine, 'store' | 'clock'>) {
    this.batcher = new Batcher(engine.clock, {
      size: 500,
      inFlight: 2,
      weigh: ({ held }) => (held.job.input === undefined ? 64 * 1024 : 0),
      send: (batch) => this.send(batch),
    });
  }

  /** The whole job. Rejects if this node no longer holds it. */
  load(held: HeldJob): Promise<StoredJob> {
    return new Promise((resolve, reject) => this.batcher.add({ held, resolve, reject }));
  }

  private async send(batch: readonly Request[]): Promise<void> {
    try {
      const jobs = await this.engine.store.get(
        batch.map(({ held }) => held.job.id),
        { bodies: true, notes: true },
      );
      for (const { held, resolve, reject } of batch) {
        const job = jobs.get(held.job.id);
        if (job && (job.revision === held.job.revision || held.completion)) resolve(job);
        else reject(held.lose());
      }
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
  }
}
