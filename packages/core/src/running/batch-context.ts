import { ConfigurationError, JobAbortedError } from '../errors.js';
import type { BatchItem } from '../jobs/definition.js';
import type { Enqueue, EnqueueMany } from '../jobs/enqueue-types.js';
import type { StoredJob } from '../storage/rows.js';
import { createLogger } from '../support/logger.js';
import { Context, type ContextServices } from './context.js';
import type { HeldBatch } from './held-batch.js';

/** The `ctx` of a batch. Middleware is given it too, and finds the first item in its `id`, `attempt` and `tags`. */
export class BatchRunContext extends Context {
  readonly #services: ContextServices;
  readonly #held: HeldBatch;
  batch: BatchItem[] = [];

  constructor(services: ContextServices, held: HeldBatch) {
    super(services, held, held.call!);
    this.#services = services;
    this.#held = held;
  }

  /** A batch is no stored thing, so its lines go to the instance's logger alone. */
  override get logger() {
    return createLogger((level, fields, message) =>
      this.#held.log(this.#services.engine.logger, level, message, fields),
    );
  }

  override get enqueue() {
    return ((job: unknown, input: unknown, options: unknown) =>
      this.#fenced((fence) => this.#services.enqueuer.enqueue(job, input, options, fence))) as Enqueue;
  }

  override get enqueueMany() {
    return ((first: unknown, second: unknown, third: unknown) =>
      this.#fenced((fence) => this.#services.enqueuer.enqueueMany(first, second, third, fence))) as EnqueueMany;
  }

  /** Guards an enqueue with an item that is still held. If that one turns out to be lost, another takes its place. */
  #fenced<T>(enqueue: (fence: StoredJob | undefined) => Promise<T>): Promise<T> {
    const held = this.#held;
    const { abortReason, ended } = held.call!;
    if (abortReason && (held.lost || ended)) return Promise.reject(abortReason);
    if (ended) return enqueue(undefined);
    const attempt = async (): Promise<T> => {
      const fence = held.items.find((item) => !item.lost)!;
      try {
        return await enqueue(fence.job);
      } catch (error) {
        if (!(error instanceof JobAbortedError)) throw error;
        const jobs = await this.#services.engine.store.get(held.items.map(({ job }) => job.id));
        for (const item of held.items) if (jobs.get(item.job.id)?.revision !== item.job.revision) item.lose();
        if (held.lost || !fence.lost) throw error;
        return attempt();
      }
    };
    return held.writing(attempt());
  }
}

/** Every other method of a `ctx` stores something with one job, or waits on its behalf. */
const FOR_ONE_JOB = [
  'saveCheckpoint',
  'reportProgress',
  'emit',
  'parentResults',
  'step',
  'sleep',
  'invoke',
  'invokeMany',
  'waitForSignal',
  'complete',
];

for (const name of FOR_ONE_JOB) {
  const value = () => {
    throw new ConfigurationError(`ctx.${name} cannot be used in a job that has "batch"`);
  };
  Object.defineProperty(BatchRunContext.prototype, name, { value });
}
