import { type JobMeta, metaOf } from '../jobs/meta.js';
import type { OwnJob } from '../jobs/registry.js';
import { Permit } from '../limits/pool.js';
import { type HeldBatch, HeldItem } from '../running/held-batch.js';
import { HeldJob } from '../running/held-job.js';
import type { StoredJob } from '../storage/rows.js';
import type { PermittedTake } from './takes.js';

/** A held job, with the take that brought it and the `elapsed` time of its arrival. */
export class ClaimedJob extends HeldJob {
  constructor(
    job: StoredJob,
    meta: JobMeta,
    own: OwnJob,
    readonly take: PermittedTake,
    readonly claimedAt: number,
  ) {
    super(job, meta, own, take.pools.length > 0 ? new Permit(take.pools) : undefined);
  }
}

/** Stands for a batch, which takes one worker and one permit. It goes by its first job, but only its items have outcomes. */
export class ClaimedBatch extends ClaimedJob implements HeldBatch {
  items: HeldItem[];

  constructor(jobs: readonly StoredJob[], own: OwnJob, take: PermittedTake, claimedAt: number) {
    super(jobs[0]!, metaOf(jobs[0]!), own, take, claimedAt);
    // A suspect is alone in its batch, and keeps its permit until its outcome is stored.
    const permit = take.lane.parsed.suspect ? this.permit : undefined;
    this.items = jobs.map((job) => new HeldItem(job, this, permit));
  }
}

export const jobsOf = (claimed: ClaimedJob): readonly HeldJob[] =>
  claimed instanceof ClaimedBatch ? claimed.items : [claimed];
