import type { Engine } from '../engine/engine.js';
import { Records } from '../engine/records.js';
import type { StoreClient } from '../engine/store-client.js';
import { KEY_KIND, type KeyHolder, recordKey } from '../enqueue/keys.js';
import { summaryOrStandIn } from '../jobs/failure.js';
import { metaOf } from '../jobs/meta.js';
import type { JobSummary } from '../jobs/types.js';
import { storedForm } from '../jobs/values.js';
import { STATUS_OF, statusOf, summaryOf } from '../jobs/view.js';
import type { JobPage, JobPosition, JobQuery } from '../storage/contract.js';
import { hasText, matchesFields } from '../storage/matching.js';
import { FINISHED_STATES, isFinished, type JobState, LIVE_STATES, type StoredJob } from '../storage/rows.js';
import { firstIdAt } from '../support/ids.js';
import { chunks, compareText } from '../support/lists.js';
import { matchedAsOf } from './as-of.js';
import { failureKey } from './failure-key.js';
import type { CheckedFilter } from './filter.js';

/** Where a search stands: just past this position, among the jobs of this queue and state. */
export type Bookmark = JobPosition & Pick<StoredJob, 'queue' | 'state'>;

/** Some of a search's matches, and where it goes on, unless it has ended. */
export interface Matches {
  readonly jobs: StoredJob[];
  readonly next: Bookmark | undefined;
}

type Reader = Pick<Engine, 'store' | 'config'>;

/** The jobs of one queue and state, which a store searches as one list. */
type Section = Pick<JobQuery, 'queue' | 'state'>;

const STATES: readonly JobState[] = [...LIVE_STATES, ...FINISHED_STATES];
const compareSections = (a: Section, b: Section) =>
  STATES.indexOf(a.state) - STATES.indexOf(b.state) || compareText(a.queue, b.queue);
const newestFirst = (a: JobPosition, b: JobPosition) => b.finishedAt - a.finishedAt || compareText(b.id, a.id);

/** Keeps only the fields of a bookmark, so that a cursor holds none of a job's data. */
export function bookmarkAt({ queue, state, id, lane, partition, runAt, finishedAt }: Bookmark): Bookmark {
  return { queue, state, id, lane, partition, runAt, finishedAt };
}

/** Yields the jobs a few at a time, with the large inputs and results that a search leaves out. */
export async function* withBodies(store: StoreClient, jobs: readonly StoredJob[]): AsyncGenerator<StoredJob[]> {
  for (const some of chunks(jobs, 16)) {
    const large = some.filter((job) => job.input === undefined || job.result === undefined);
    const whole = await store.get(
      large.map((job) => job.id),
      { bodies: true },
    );
    yield some.map((job) => ({
      ...job,
      input: job.input ?? whole.get(job.id)?.input,
      result: job.result ?? whole.get(job.id)?.result,
    }));
  }
}

/** A test that expects an input throws on a job whose input cannot be read, and that must not end the search. */
function passes(where: (job: JobSummary) => boolean, job: JobSummary): boolean {
  try {
    return where(job);
  } catch (error) {
    if (job.unreadable === undefined) throw error;
    return false;
  }
}

/** Applies the parts of a filter that the store has not. */
async function filterLocally(
  { store, config }: Reader,
  found: StoredJob[],
  { failure, idempotencyKey, where, text }: CheckedFilter,
): Promise<StoredJob[]> {
  const jobs = found.filter(
    (job) =>
      (failure === undefined || failureKey(summaryOrStandIn(job.error)) === failure) &&
      (idempotencyKey === undefined || metaOf(job).idempotencyKey === idempotencyKey),
  );
  if (!where && !text) return jobs;
  const matches = (job: StoredJob) =>
    (!text || hasText(job, storedForm(text))) && (!where || passes(where, summaryOf(job, config)));
  const passed = new Set<string>();
  for await (const some of withBodies(store, jobs)) for (const job of some) if (matches(job)) passed.add(job.id);
  return jobs.filter((job) => passed.has(job.id));
}

/** The job that has an idempotency key. No other job with that key can be unfinished. */
async function holderOf(store: StoreClient, queue: string, name: string, key: string): Promise<StoredJob[]> {
  const record = await new Records<KeyHolder>(store, KEY_KIND).one(recordKey(queue, name, key)!);
  return [...(await store.get(record ? [record.value.job] : [])).values()];
}

/** Of some jobs that once matched a filter and have changed since, those that still do. */
export function stillMatching(engine: Reader, jobs: StoredJob[], filter: CheckedFilter): Promise<StoredJob[]> {
  const kept = jobs.filter((job) => (filter.status?.includes(statusOf(job)) ?? true) && matchedAsOf(job, filter));
  return filterLocally(engine, kept, filter);
}

/**
 * Walks the jobs that match a filter, in steps of bounded work. A store searches one queue and state at a time, in
 * the order of an index that it has anyway. Unfinished jobs come first, in the order of a job's life, so that one which
 * moves on is not missed; then finished ones of all queues, merged newest first.
 */
export async function* search(
  engine: Reader,
  filter: CheckedFilter,
  { limit, from, states = STATES }: { limit: () => number; from?: Bookmark | undefined; states?: readonly JobState[] },
): AsyncGenerator<Matches> {
  const { status, queue, name, tag, partition, idempotencyKey, since, until = Infinity, asOf = Infinity } = filter;
  const { store } = engine;
  // A store cannot search what a codec has encoded.
  const text = store.codecs.active ? undefined : filter.text;
  const local = text ? { ...filter, text: undefined } : filter;
  const idFrom = since === undefined ? undefined : firstIdAt(since);
  const idBelow = Math.min(until, asOf) < Infinity ? firstIdAt(Math.min(until, asOf)) : undefined;
  const query = { name, tag, partition, idFrom, idBelow, text: text ? storedForm(text) : undefined };
  const filtersLocally = (local.failure ?? local.where ?? idempotencyKey) !== undefined || Boolean(local.text);
  const read = async ({ queue, state }: Section, after: JobPosition | undefined): Promise<JobPage> => {
    if (idempotencyKey !== undefined && name !== undefined && !isFinished(state)) {
      const isHere = (job: StoredJob) =>
        job.queue === queue &&
        job.state === state &&
        job.id !== after?.id &&
        matchedAsOf(job, filter) &&
        matchesFields(job, { ...query, queue, state, limit: 1 });
      const found = (await holderOf(store, queue, name, idempotencyKey)).filter(isHere);
      return { jobs: await filterLocally(engine, found, filter), next: undefined };
    }
    const page = await store.call((open) =>
      open.search({ ...query, queue, state, after, limit: Math.max(limit(), filtersLocally ? 200 : 1) }),
    );
    const jobs = asOf < Infinity ? page.jobs.filter((job) => matchedAsOf(job, filter)) : page.jobs;
    return { jobs: filtersLocally ? await filterLocally(engine, jobs, local) : jobs, next: page.next };
  };
  const isWanted = (state: JobState) =>
    state !== 'purged' && states.includes(state) && (status?.includes(STATUS_OF[state]) ?? true);
  const listSections = async (): Promise<Section[]> => {
    const all =
      queue === undefined
        ? await store.call((open) => open.counts({ sizes: false }))
        : STATES.map((state) => ({ queue, state }));
    return all.filter(({ state }) => isWanted(state)).sort(compareSections);
  };
  let sections = await listSections();

  for (const [index, state] of LIVE_STATES.entries()) {
    const own = sections.filter((each) => each.state === state && (!from || compareSections(each, from) >= 0));
    for (const section of own) {
      let after = from && compareSections(section, from) === 0 ? from : undefined;
      do {
        const { jobs, next } = await read(section, after);
        const last = next ?? jobs.at(-1);
        if (last) yield { jobs, next: bookmarkAt({ ...last, ...section }) };
        after = next && bookmarkAt({ ...next, ...section });
      } while (after);
    }
    // A job may have moved on meanwhile, into a section that was empty.
    if (own.length > 0 && STATES.slice(index + 1).some(isWanted)) sections = await listSections();
  }

  let open = sections.filter(({ state }) => isFinished(state));
  let after = from && isFinished(from.state) ? from : undefined;
  // No job finishes before it is enqueued, give or take the nodes' readings of the clock.
  while (open.length > 0 && (after?.finishedAt ?? Infinity) >= (since ?? 0) - 1000) {
    const pages: JobPage[] = [];
    for (const some of chunks(open, 8)) pages.push(...(await Promise.all(some.map((section) => read(section, after)))));
    // Beyond the point that every section has reached, some section may still have a newer match.
    const reached = pages.flatMap((page) => page.next ?? []).sort(newestFirst)[0];
    const isSure = (job: StoredJob) => !reached || newestFirst(job, reached) <= 0;
    after = reached && bookmarkAt({ ...reached, ...open[0]! });
    yield { jobs: pages.flatMap((page) => page.jobs.filter(isSure)).sort(newestFirst), next: after };
    open = open.filter((_, index) => pages[index]!.next || !pages[index]!.jobs.every(isSure));
  }
}
