import type { Engine } from '../engine/engine.js';
import { getWithInbox } from '../enqueue/inbox.js';
import type { GetOptions } from '../storage/contract.js';
import type { StoredJob } from '../storage/rows.js';
import { ignore } from '../support/async.js';
import { Batcher, type BatcherOptions } from '../support/batcher.js';

/** Reads one job, or gives `undefined` if there is none. */
export type ReadJob = (id: string) => Promise<StoredJob | undefined>;

interface Request {
  readonly id: string;
  resolve(job: Promise<StoredJob | undefined>): void;
}

/** Makes a reader whose calls share one read of the store when they are made together. */
export function jobReader(
  { store, clock }: Pick<Engine, 'store' | 'clock'>,
  batching: Pick<BatcherOptions<Request>, 'size' | 'inFlight' | 'soon'>,
  options?: GetOptions,
): ReadJob {
  const send = (batch: readonly Request[]) => {
    const ids = batch.map(({ id }) => id);
    const found = getWithInbox(store, ids, options);
    for (const { id, resolve } of batch) resolve(found.then((jobs) => jobs.get(id)));
    return found.then(ignore, ignore);
  };
  const requests = new Batcher(clock, { ...batching, weigh: () => 0, send });
  return (id) => new Promise((resolve) => requests.add({ id, resolve }));
}
