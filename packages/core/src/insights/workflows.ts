import * as v from 'valibot';
import { FILTER_FIELDS } from '../control/filter.js';
import { normalId } from '../control/queries.js';
import { search } from '../control/search.js';
import type { Engine } from '../engine/engine.js';
import { JobNotFoundError } from '../errors.js';
import { metaOf } from '../jobs/meta.js';
import { createdBy, infoOf, statusOf } from '../jobs/view.js';
import { isFinished, LIVE_STATES, type StoredJob } from '../storage/rows.js';
import { isId } from '../support/ids.js';
import { chunks, unique } from '../support/lists.js';
import { checkOptions, duration } from '../support/options.js';
import type { Dependencies } from '../workflows/dependencies.js';
import type { Workflow, WorkflowLink } from './types.js';

/** The most jobs that `workflow` lists, which is about as many as a diagram can show. */
const MAX_WORKFLOW_JOBS = 60;
const MAX_RELATIVES = 12;
/** How many of a job's parents are read in order to choose those that are listed. */
const MAX_PARENTS_READ = 1000;
/** How many of one job's children `dependants` counts. */
const MAX_CHILDREN_COUNTED = 10_000;
/** A job's notes can be large, so only those of a few jobs are held at once. */
const READ_AT_ONCE = 8;

/** The parent whose end cancelled a job, which its reason names. */
const cancellingParentOf = (job: StoredJob) => metaOf(job).reason?.split(' ').filter(isId) ?? [];

/** The ids of the first jobs that each of these has enqueued or invoked. */
async function createdJobsOf({ store }: Pick<Engine, 'store'>, jobs: readonly StoredJob[], limit: number) {
  const created = new Map(jobs.map(({ id }): [string, string[]] => [id, []]));
  const started = jobs.filter((job) => job.revision !== '').map(({ id }) => id);
  for (const ids of chunks(started, READ_AT_ONCE)) {
    for (const [id, job] of await store.get(ids, { notes: true })) created.set(id, createdBy(job).slice(0, limit));
  }
  return created;
}

/** Follows the dependencies between jobs. */
export class WorkflowsView {
  constructor(
    private readonly engine: Pick<Engine, 'store' | 'clock' | 'config'>,
    private readonly dependencies: Pick<Dependencies, 'waitingFor'>,
  ) {}

  /** A job's children can be found only while they wait for it, or if they were enqueued in one graph with it. */
  readonly workflow = async (given: string): Promise<Workflow> => {
    const id = normalId('workflow', given);
    const found = new Map<string, StoredJob>();
    const links = new Map<string, WorkflowLink>();
    const link = (parent: string, child: string, how?: Pick<WorkflowLink, 'kind'>) =>
      links.set(parent + child, { ...links.get(parent + child), parent, child, ...how });
    const fetched = new Set<string>();
    let partial = false;
    for (let next = id ? [id] : []; next.length > 0; ) {
      for (const each of next) fetched.add(each);
      const jobs = [...(await this.engine.store.get(next)).values()];
      const waitingFor = await Promise.all(jobs.map((job) => this.dependencies.waitingFor(job.id, MAX_RELATIVES)));
      const created = await createdJobsOf(this.engine, jobs, MAX_WORKFLOW_JOBS);
      for (const [index, job] of jobs.entries()) {
        const { parents = [], parentCount = 0, children = [], createdBy: creator, invocation } = metaOf(job);
        const waiting = waitingFor[index]!;
        const hasMore = parentCount > parents.length;
        partial ||= hasMore || Math.max(children.length, waiting.length) >= MAX_RELATIVES;
        found.set(job.id, job);
        const listed = hasMore && job.id === id ? await this.mostRelevantParents(id) : parents;
        for (const parent of hasMore ? [...cancellingParentOf(job), ...listed] : listed) link(parent, job.id);
        for (const child of [...children, ...waiting, ...created.get(job.id)!]) link(job.id, child);
        if (creator) link(creator, job.id, { kind: invocation ? 'invoked' : 'enqueued' });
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

  readonly dependants = async (target: unknown, options: unknown = {}) => {
    const { store, clock } = this.engine;
    const { searchFor = Infinity } = checkOptions(
      'dependants',
      v.strictObject({ searchFor: v.optional(duration) }),
      options,
    );
    const deadline = clock.elapsed() + searchFor;
    const selected = new Set<string>();
    const reached = new Set<string>();
    let complete = true;
    const answer = () => ({ count: [...reached].filter((id) => !selected.has(id)).length, complete });
    const sections = await store.call((open) => open.counts({ sizes: false }));
    if (!sections.some(({ state }) => state === 'awaiting')) return answer();

    for await (const jobs of this.unfinished(target)) {
      for (const { id } of jobs) selected.add(id);
      const pending = chunks(jobs, 50);
      for (const some of pending) {
        if (clock.elapsed() > deadline) return { ...answer(), complete: false };
        const lists = await Promise.all(some.map(({ id }) => this.dependencies.waitingFor(id, MAX_CHILDREN_COUNTED)));
        complete &&= lists.every(({ length }) => length < MAX_CHILDREN_COUNTED);
        const children = await store.get(unique(lists.flat()).filter((id) => !reached.has(id)));
        const cancelledToo = [...children.values()].filter(
          (job) => job.state === 'awaiting' && !metaOf(job).runsIfParentFails,
        );
        for (const { id } of cancelledToo) reached.add(id);
        pending.push(...chunks(cancelledToo, 50));
      }
    }
    return answer();
  };

  private async *unfinished(target: unknown): AsyncGenerator<StoredJob[]> {
    const { store } = this.engine;
    if (Array.isArray(target)) {
      const jobs = await store.get(target.flatMap((id) => normalId('dependants', id) ?? []));
      yield [...jobs.values()].filter((job) => !isFinished(job.state));
      return;
    }
    const filter = checkOptions('dependants', v.strictObject(FILTER_FIELDS), target);
    for await (const { jobs } of search(this.engine, filter, { limit: () => 1000, states: LIVE_STATES })) yield jobs;
  }

  /** Of more parents than can be listed, those that failed come first, and then those that have not ended. */
  private async mostRelevantParents(id: string): Promise<string[]> {
    const { store } = this.engine;
    const job = (await store.get([id], { notes: true })).get(id);
    const parents = await store.get(job ? infoOf(job, this.engine.config).parents.slice(0, MAX_PARENTS_READ) : []);
    const rank = (parent: StoredJob) => (statusOf(parent) === 'succeeded' ? 2 : isFinished(parent.state) ? 0 : 1);
    return [...parents.values()]
      .sort((a, b) => rank(a) - rank(b) || a.id.localeCompare(b.id))
      .slice(0, MAX_RELATIVES)
      .map((parent) => parent.id);
  }
}
