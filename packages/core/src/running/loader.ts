import type { Engine } from '../engine/engine.js';
import type { StoredJob } from '../storage/rows.js';
import { Batcher } from '../support/batcher.js';
import type { Run } from './run.js';

interface Request {
  readonly run: Run;
  resolve(job: StoredJob): void;
  reject(error: unknown): void;
}

/** Reads what a claim leaves out, a large input or the notes, for runs that have a worker. */
export class Loader {
  private readonly batcher: Batcher<Request>;

  constructor(private readonly engine: Engine) {
    this.batcher = new Batcher(engine.clock, {
      size: 500,
      inFlight: 2,
      weigh: ({ run }) => (run.job.input === undefined ? 64 * 1024 : 0),
      send: (batch) => this.send(batch),
    });
  }

  /** The whole job. Rejects if the run no longer holds it. */
  load(run: Run): Promise<StoredJob> {
    return new Promise((resolve, reject) => this.batcher.add({ run, resolve, reject }));
  }

  private async send(batch: readonly Request[]): Promise<void> {
    try {
      const jobs = await this.engine.store.get(
        batch.map(({ run }) => run.job.id),
        { bodies: true, notes: true },
      );
      for (const { run, resolve, reject } of batch) {
        const job = jobs.get(run.job.id);
        if (job && (job.revision === run.job.revision || run.completion)) resolve(job);
        else reject(run.lose());
      }
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
  }
}
