import type { Engine } from '../engine/engine.js';
import { Records } from '../engine/records.js';
import type { IdempotencyKeys } from '../enqueue/keys.js';
import { NexJobError } from '../errors.js';
import type { InvokedOutcome } from '../jobs/notes.js';
import { remove } from '../jobs/transitions.js';
import { STATUSES } from '../jobs/types.js';
import { FINISHED_STATES, type JobState, LIVE_STATES, type StoredJob } from '../storage/rows.js';
import { chunks, unique } from '../support/lists.js';
import { type Erased, mayHaveCopies, outcomeWithout, withoutCopies } from '../workflows/copies.js';
import type { ParentResults } from '../workflows/results.js';
import { ADDITION_KIND } from '../workflows/wait-reviews.js';
import type { BulkOptions, JobAction } from './bulk.js';
import type { JobFilter } from './filter.js';

/** Notes and records can be large, so few are read at once. */
const AT_ONCE = 100;

/** The partition that a filter selects whole, if it does. A narrower filter deletes jobs and erases nothing else. */
function wholePartition(target: unknown): string | undefined {
  const { partition, asOf: _, status = STATUSES, ...others }: JobFilter = Object(target);
  const isWhole = STATUSES.every((each) => [status].flat().includes(each));
  return isWhole && Object.values(others).every((value) => value === undefined) ? partition : undefined;
}

interface ErasureParts {
  readonly keys: Pick<IdempotencyKeys, 'forgetPartition'>;
  readonly results: Pick<ParentResults, 'forget'>;
  readonly outcomes: Records<InvokedOutcome>;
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
    const erased: Erased = { partition, ids: new Set(), sharedCopies: new Set(), undecoded: new Set() };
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
    await this.eraseOutcomes(erased.partition);
    // A parent does not know which jobs have its result, and recording that would slow every workflow down.
    for await (const jobs of this.scan([...LIVE_STATES, ...FINISHED_STATES])) {
      if (signal?.aborted) return;
      const ids = jobs.flatMap((job) => (mayHaveCopies(job) ? job.id : []));
      for (const some of chunks(ids, AT_ONCE)) await this.eraseCopiesIn(some, erased);
    }
    await results.forget(erased.partition, erased.sharedCopies);
    await this.eraseAdditions();
    await output.flush();
    const [undecoded] = erased.undecoded;
    if (undecoded === undefined) return;
    const advice = 'Call it again from an instance that has the codec';
    throw new NexJobError(
      `deleteJob deleted the jobs, but could not look for their results in job ${undecoded}. ${advice}`,
    );
  }

  /** These are the outcomes of invoked jobs that their callers have not collected yet. */
  private async eraseOutcomes(partition: string): Promise<void> {
    const { outcomes } = this.parts;
    for await (const page of outcomes.pages('', AT_ONCE)) {
      for (const { key } of page.filter(({ value }) => value.partition === partition)) {
        await this.engine.writer.update(outcomes, key, (outcome) => outcome && outcomeWithout(partition, outcome));
      }
    }
  }

  /** These repeat the notes of recent runs. They only spare a node a read, so all of them may go. */
  private async eraseAdditions(): Promise<void> {
    const { store, writer } = this.engine;
    const additions = new Records(store, ADDITION_KIND);
    for await (const page of additions.pages('', AT_ONCE)) {
      await writer.commitEach(page.map((entry) => ({ records: [additions.delete(entry)] })));
    }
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
