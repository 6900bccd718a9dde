import * as v from 'valibot';
import { type CheckedFilter, FILTER_FIELDS, type JobFilter } from '../control/filter.js';
import { normalId, type Queries } from '../control/queries.js';
import { search } from '../control/search.js';
import type { Engine } from '../engine/engine.js';
import { JobNotFoundError } from '../errors.js';
import { failureKey, summaryOrStandIn } from '../jobs/failure.js';
import { metaOf } from '../jobs/meta.js';
import { queueName } from '../jobs/spec.js';
import { STATUSES } from '../jobs/types.js';
import { statusOf } from '../jobs/view.js';
import type { StoredJob } from '../storage/rows.js';
import { unique } from '../support/lists.js';
import { checkOptions, duration } from '../support/options.js';
import type { Dependencies } from '../workflows/dependencies.js';
import type { FailureGroup, Workflow } from './types.js';

const MAX_GROUPS = 200;
/** The most jobs that `workflow` lists, which is about as many as a diagram can show. */
const MAX_WORKFLOW_JOBS = 60;
const MAX_CHILDREN = 12;

const budget = { searchFor: v.optional(duration) };

/** Answers questions about many jobs at once. */
export class JobsView {
  constructor(
    private readonly engine: Pick<Engine, 'store' | 'clock' | 'config'>,
    private readonly queries: Pick<Queries, 'counts'>,
    private readonly dependencies: Pick<Dependencies, 'waitingFor'>,
  ) {}

  readonly failures = async (options: unknown = {}) => {
    const { queue, searchFor } = checkOptions(
      'failures',
      v.strictObject({ ...budget, queue: v.optional(queueName) }),
      options,
    );
    const seen = new Map<string, { latest: StoredJob; first: number; count: number }>();
    const { count: examined, complete } = await this.scan({ status: ['failed'], queue }, searchFor, (job) => {
      const key = `${job.name}\n${failureKey(job.error)}`;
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
        filter: { status: 'failed', queue, name, failure: failureKey(error) },
      }),
    );
    return { groups, examined, complete };
  };

  readonly failuresLike = async (given: string): Promise<JobFilter | undefined> => {
    const id = normalId('failuresLike', given);
    const job = id ? (await this.engine.store.get([id])).get(id) : undefined;
    return job?.error ? { status: 'failed', name: job.name, failure: failureKey(job.error) } : undefined;
  };

  readonly countJobs = async (given: unknown, options: unknown = {}) => {
    const filter = checkOptions('countJobs', v.strictObject(FILTER_FIELDS), given);
    const { searchFor } = checkOptions('countJobs', v.strictObject(budget), options);
    const { status = STATUSES, queue, ...rest } = filter;
    if (Object.values(rest).some((value) => value !== undefined)) return this.scan(filter, searchFor);
    const queues = Object.entries(await this.queries.counts()).filter(([name]) => name === (queue ?? name));
    return {
      count: queues.flatMap(([, counts]) => unique(status).map((each) => counts[each])).reduce((a, b) => a + b, 0),
      complete: true,
    };
  };

  /** A job's children can be found only while they wait for it, or if they were enqueued in one graph with it. */
  readonly workflow = async (given: string): Promise<Workflow> => {
    const id = normalId('workflow', given);
    const found = new Map<string, StoredJob>();
    const links = new Map<string, { parent: string; child: string }>();
    const link = (parent: string, child: string) => links.set(parent + child, { parent, child });
    const fetched = new Set<string>();
    let partial = false;
    for (let next = id ? [id] : []; next.length > 0; ) {
      for (const each of next) fetched.add(each);
      const jobs = [...(await this.engine.store.get(next)).values()];
      const waitingFor = await Promise.all(jobs.map((job) => this.dependencies.waitingFor(job.id, MAX_CHILDREN)));
      for (const [index, job] of jobs.entries()) {
        const { parents = [], parentCount = 0, children = [] } = metaOf(job);
        const waiting = waitingFor[index]!;
        partial ||= parentCount > parents.length || Math.max(children.length, waiting.length) >= MAX_CHILDREN;
        found.set(job.id, job);
        for (const parent of parents) link(parent, job.id);
        for (const child of [...children, ...waiting]) link(job.id, child);
      }
      const unfetched = unique([...links.values()].flatMap(({ parent, child }) => [parent, child])).filter(
        (each) => !fetched.has(each),
      );
      next = unfetched.slice(0, MAX_WORKFLOW_JOBS - fetched.size);
      partial ||= next.length < unfetched.length;
    }
    if (found.size === 0) throw new JobNotFoundError(given);
    return {
      jobs: [...found.values()].map((job) => ({ id: job.id, name: job.name, status: statusOf(job) })),
      links: [...links.values()].filter(({ parent, child }) => found.has(parent) && found.has(child)),
      partial,
    };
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
