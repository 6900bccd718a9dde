import * as v from 'valibot';
import { failureKey } from '../control/failure-key.js';
import { type CheckedFilter, FILTER_FIELDS, type JobFilter } from '../control/filter.js';
import { normalId, type Queries } from '../control/queries.js';
import { search } from '../control/search.js';
import type { Engine } from '../engine/engine.js';
import { summaryOrStandIn } from '../jobs/failure.js';
import { queueName } from '../jobs/spec.js';
import { STATUSES } from '../jobs/types.js';
import type { StoredJob } from '../storage/rows.js';
import { sumOf, unique } from '../support/lists.js';
import { checkOptions, duration } from '../support/options.js';
import type { FailureGroup } from './types.js';

const MAX_GROUPS = 200;

const budget = { searchFor: v.optional(duration) };
const keyOf = (summary: string) => failureKey(summaryOrStandIn(summary));

/** Answers questions about many jobs at once. */
export class JobsView {
  constructor(
    private readonly engine: Pick<Engine, 'store' | 'clock' | 'config'>,
    private readonly queries: Pick<Queries, 'counts'>,
  ) {}

  readonly failures = async (options: unknown = {}) => {
    const { queue, searchFor } = checkOptions(
      'failures',
      v.strictObject({ ...budget, queue: v.optional(queueName) }),
      options,
    );
    const seen = new Map<string, { latest: StoredJob; first: number; count: number }>();
    const { count: examined, complete } = await this.scan({ status: ['failed'], queue }, searchFor, (job) => {
      const key = `${job.name}\n${keyOf(job.error)}`;
      const group = seen.get(key) ?? { latest: job, first: 0, count: 0 };
      group.first = job.finishedAt;
      group.count++;
      seen.set(key, group);
    });
    const largest = [...seen.values()].sort((a, b) => b.count - a.count).slice(0, MAX_GROUPS);
    const groups = largest.map(
      ({ latest: { id, name, error, finishedAt }, first, count }): FailureGroup => ({
        name,
        error: summaryOrStandIn(error)!,
        example: id,
        count,
        firstSeenAt: new Date(first),
        lastSeenAt: new Date(finishedAt),
        filter: { status: 'failed', queue, name, failure: keyOf(error) },
      }),
    );
    return { groups, examined, complete };
  };

  readonly failuresLike = async (given: string): Promise<JobFilter | undefined> => {
    const id = normalId('failuresLike', given);
    const job = id ? (await this.engine.store.get([id])).get(id) : undefined;
    return job?.error ? { status: 'failed', name: job.name, failure: keyOf(job.error) } : undefined;
  };

  readonly countJobs = async (given: unknown, options: unknown = {}) => {
    const filter = checkOptions('countJobs', v.strictObject(FILTER_FIELDS), given);
    const { searchFor } = checkOptions('countJobs', v.strictObject(budget), options);
    const { status = STATUSES, queue, ...rest } = filter;
    if (Object.values(rest).some((value) => value !== undefined)) return this.scan(filter, searchFor);
    const queues = Object.entries(await this.queries.counts()).filter(([name]) => name === (queue ?? name));
    return { count: sumOf(queues, ([, counts]) => sumOf(unique(status), (each) => counts[each])), complete: true };
  };

  /** Counts the jobs that match, and passes each to `onJob`, until there are no more or the time is up. */
  private async scan(filter: CheckedFilter, searchFor = Infinity, onJob?: (job: StoredJob) => void) {
    const { clock } = this.engine;
    const deadline = clock.elapsed() + searchFor;
    let count = 0;
    for await (const { jobs, next } of search(this.engine, filter, { limit: () => 1000 })) {
      count += jobs.length;
      if (onJob) for (const job of jobs) onJob(job);
      if (next && clock.elapsed() > deadline) return { count, complete: false };
    }
    return { count, complete: true };
  }
}
