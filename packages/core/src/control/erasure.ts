import type { Engine } from '../engine/engine.js';
import type { IdempotencyKeys } from '../enqueue/keys.js';
import { metaOf } from '../jobs/meta.js';
import { remove } from '../jobs/transitions.js';
import { STATUSES } from '../jobs/types.js';
import { FINISHED_STATES, type JobState, LIVE_STATES, type StoredJob } from '../storage/rows.js';
import { chunks, unique } from '../support/lists.js';
import { type Erased, withoutCopies } from '../workflows/copies.js';
import type { ParentResults } from '../workflows/results.js';
import type { BulkOptions, JobAction } from './bulk.js';
import type { JobFilter } from './filter.js';

/** Notes can be large, so those of few jobs are read at once. */
const JOBS_AT_ONCE = 100;

/** The partition that a filter selects whole, if it does. One that also narrows it only tidies up. */
function wholePartition(target: unknown): string | undefined {
  const { partition, asOf: _, status = STATUSES, ...others }: JobFilter = Object(target);
  const isWhole = STATUSES.every((each) => [status].flat().includes(each));
  return isWhole && Object.values(others).every((value) => value === undefined) ? partition : undefined;
}

interface ErasureParts {
  readonly keys: Pick<IdempotencyKeys, 'forgetPartition'>;
  readonly results: Pick<ParentResults, 'forget'>;
  readonly output: { flush(): Promise<unknown> };
}

/**
 * Has `deleteJob({ partition })` erase a customer: beside the jobs, their keys and every copy of their results. Those
 * are marked with the partition, so they are found even after their jobs have gone, and a call can be repeated.
 */
export class Erasure {
  constructor(
    private readonly engine: Pick<Engine, 'store' | 'writer'>,
    private readonly parts: ErasureParts,
    private readonly deleteJobs: JobAction,
  ) {}

  readonly deleteJob = (async (target: JobFilter, options?: BulkOptions) => {
    const partition = wholePartition(target);
    if (typeof partition !== 'string' || partition === '') return this.deleteJobs(target, options);
    // Format 1 did not mark its copies, so those are known by their parents' ids.
    const erased: Erased = { partition, ids: new Set(), sharedCopies: new Set() };
    for await (const jobs of this.scan(['succeeded'], partition)) for (const { id } of jobs) erased.ids.add(id);
    const count = await this.deleteJobs(target, options);
    await this.eraseTraces(erased, options?.signal);
    return count;
  }) as JobAction;

  private async eraseTraces(erased: Erased, signal: AbortSignal | undefined): Promise<void> {
    const { keys, results, output } = this.parts;
    if (signal?.aborted) return;
    for await (const jobs of this.scan(['purged'], erased.partition)) {
      await this.engine.writer.commitEach(jobs.map((job) => ({ moves: [remove(job)] })));
    }
    await keys.forgetPartition(erased.partition);
    // A parent does not know which jobs have its result, and recording that would slow every workflow down.
    for await (const jobs of this.scan([...LIVE_STATES, ...FINISHED_STATES])) {
      if (signal?.aborted) return;
      const ids = jobs.flatMap((job) => (metaOf(job).parentCount ? job.id : []));
      for (const some of chunks(ids, JOBS_AT_ONCE)) await this.eraseCopiesIn(some, erased);
    }
    await results.forget(erased.partition, erased.sharedCopies);
    await output.flush();
  }

  private async eraseCopiesIn(ids: readonly string[], erased: Erased): Promise<void> {
    const { store, writer } = this.engine;
    let left = ids;
    await writer.untilApplied('erase the copies of a result', async () => {
      const moves = [...(await store.get(left, { notes: true })).values()].flatMap((job) => {
        const notes = withoutCopies(job, erased);
        return notes ? { job, notes } : [];
      });
      const applied = await writer.commitEach(moves.map((move) => ({ moves: [move] })));
      left = moves.flatMap(({ job }, index) => (applied[index] ? [] : job.id));
      return left.length === 0 || undefined;
    });
  }

  private async *scan(states: readonly JobState[], partition?: string): AsyncGenerator<StoredJob[]> {
    const { store } = this.engine;
    const counts = await store.call((open) => open.counts({ sizes: false }));
    for (const queue of unique(counts.map((row) => row.queue))) {
      for (const state of states) yield* store.scan({ queue, state, partition });
    }
  }
}
