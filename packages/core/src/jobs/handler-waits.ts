import { currentJob } from './scope.js';

/** Lets a run tell its node that it is waiting for another job, which may need its worker. */
export interface HandlerWaits {
  /** Rejects if the job cannot start until this run has ended. */
  begin(id: string): Promise<void>;
  /** Follows every `begin`, and resolves once the run may go on. */
  end(id: string): Promise<void>;
}

/** A `ctx` has its waits under this key, since the instance on which a handler waits need not be the one that runs it. */
export const WAITS: unique symbol = Symbol.for('nexjob.waits');

/** The waits of the run that led to this call, if any. */
export const currentWaits = (): HandlerWaits | undefined => (currentJob() as { [WAITS]?: HandlerWaits })?.[WAITS];

/** Waits for a job. If a handler is the caller, other jobs may use its worker meanwhile. */
export async function lendingWorker<T>(id: string, wait: () => Promise<T>): Promise<T> {
  const waits = currentWaits();
  if (!waits) return wait();
  try {
    await waits.begin(id);
    return await wait();
  } finally {
    await waits.end(id);
  }
}
