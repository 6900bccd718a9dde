import { JobAbortedError } from '../errors.js';
import { metaOf } from '../jobs/meta.js';
import type { Permit } from '../limits/pool.js';
import type { StoredJob } from '../storage/rows.js';
import type { Ending } from './handler-call.js';
import { HeldJob } from './held-job.js';

/** Claimed jobs that share one call of their handler. */
export interface HeldBatch extends HeldJob {
  readonly items: readonly HeldItem[];
}

/** A job in a batch. */
export class HeldItem extends HeldJob {
  /** How it ended, if that is not simply how the call did. */
  ending: Ending | undefined = undefined;

  constructor(
    job: StoredJob,
    private readonly batch: HeldBatch,
    permit: Permit | undefined,
  ) {
    super(job, metaOf(job), batch.own, permit);
  }

  /** Whether it ended as the whole batch did, and an earlier item speaks for it in the log. */
  get followsFirst(): boolean {
    return !this.ending && this !== this.batch.items.find((item) => !item.ending && !item.lost);
  }

  /** The handler goes on for as long as any of its items is held. */
  override lose(): Error {
    this.lost = true;
    // Jobs are lost in order, so a search from the back ends at once.
    const isLast = this.batch.items.findLast((item) => !item.lost) === undefined;
    if (isLast) return this.batch.lose();
    return new JobAbortedError(`Job ${this.job.id} was cancelled, deleted or given to another node`);
  }
}
