import * as v from 'valibot';
import type { Engine } from '../engine/engine.js';
import type { Change } from '../engine/writer.js';
import type { IdempotencyKeys } from '../enqueue/keys.js';
import { lineOf } from '../jobs/effects.js';
import { laneFor } from '../jobs/lanes.js';
import { type JobMeta, metaOf, metaText } from '../jobs/meta.js';
import { parentsOf } from '../jobs/notes.js';
import { cancel, remove, waitingState, wake } from '../jobs/transitions.js';
import { FINISHED_STATES, isFinished, type JobState, LIVE_STATES, type StoredJob } from '../storage/rows.js';
import { chunks, unique } from '../support/lists.js';
import { callback, checkOptions } from '../support/options.js';
import { type Dependencies, linkKey, positionsOf } from '../workflows/dependencies.js';
import type { OrderedPartitions } from '../workflows/ordered-partitions.js';
import { type CheckedFilter, FILTER_FIELDS, type JobFilter } from './filter.js';
import { normalId } from './queries.js';
import { search, stillMatching } from './search.js';

const BATCH_SIZE = 1000;

/** A job that was in a state to be retried, and was not. */
export interface PassedOver {
  readonly id: string;
  readonly reason: 'idempotencyKey' | 'unreadable';
  /** The reason as a sentence. */
  readonly message: string;
  /** The unfinished job that has its idempotency key. */
  readonly heldBy?: string | undefined;
}

/** For an action on jobs. */
export interface BulkOptions {
  /** Told after each batch how many jobs have been changed so far. */
  onProgress?: ((changed: number) => void) | undefined;
  /** Told of each job that `retryJob` passes over. Without it, the call logs one warning. */
  onPassedOver?: ((job: PassedOver) => void) | undefined;
  /** Ends the action after the current batch. */
  signal?: AbortSignal | undefined;
}

/** Something that an operator does to jobs. It leaves alone those that are in no state for it. */
export interface JobAction {
  /** Says whether the job was changed. */
  (id: string, options?: BulkOptions): Promise<boolean>;
  /** Says how many were changed. */
  (jobs: JobFilter | readonly string[], options?: BulkOptions): Promise<number>;
}

const bulkFilter = v.pipe(
  v.strictObject(FILTER_FIELDS),
  v.check(
    (filter) => Object.values(filter).some((value) => value !== undefined && value !== ''),
    'the filter must have at least one field, or it would select every job',
  ),
);

const bulkOptions = v.strictObject({
  onProgress: v.optional(callback<(changed: number) => void>()),
  onPassedOver: v.optional(callback<(job: PassedOver) => void>()),
  signal: v.optional(v.instance(AbortSignal)),
});

/** What becomes of one job: a change, a reason to pass it over, or `undefined` if it needs no change. */
type Decision = Change | PassedOver | undefined;
type Decide = (jobs: readonly StoredJob[], now: number) => Decision[] | Promise<Decision[]>;

const isPassedOver = (decision: Decision): decision is PassedOver => decision !== undefined && 'reason' in decision;
const isChange = (decision: Decision): decision is Change => decision !== undefined && !isPassedOver(decision);

const unreadable = (id: string, part: string): PassedOver => ({
  id,
  reason: 'unreadable',
  message: `Job ${id} was not retried: its ${part} cannot be read`,
});

/** Cancels, retries, runs and deletes jobs, from any process and without their code. */
export class Actions {
  constructor(
    private readonly engine: Pick<Engine, 'store' | 'writer' | 'jobs' | 'logger'>,
    private readonly dependencies: Dependencies,
    private readonly lines: OrderedPartitions,
    private readonly keys: IdempotencyKeys,
  ) {}

  readonly cancelJob = this.action('cancelJob', LIVE_STATES, (jobs, now) =>
    jobs.map((job) => ({ moves: [cancel(job, metaOf(job), 'It was cancelled on request', now)] })),
  );

  readonly retryJob = this.action('retryJob', ['failed', 'deadLetter', 'expired', 'cancelled'], (jobs, now) =>
    this.retry(jobs, now),
  );

  /** An ordered job loses its delay, and still waits for its turn. */
  readonly runNow = this.action('runNow', ['scheduled', 'held'], (jobs, now) =>
    jobs.map((job) => (job.state === 'held' && job.runAt <= now ? undefined : { moves: [wake(job, now)] })),
  );

  readonly deleteJob = this.action(
    'deleteJob',
    [...LIVE_STATES, ...FINISHED_STATES.filter((state) => state !== 'purged')],
    (jobs) => jobs.map((job) => ({ moves: [remove(job)] })),
  );

  private action(where: string, states: readonly JobState[], decide: Decide): JobAction {
    return (async (target: unknown, options: unknown = {}) => {
      const { onProgress, onPassedOver, signal } = checkOptions(where, bulkOptions, options);
      const byId = typeof target === 'string' || Array.isArray(target);
      const filter = byId ? undefined : checkOptions(where, bulkFilter, target);
      let changed = 0;
      let unreported = 0;
      let example = '';
      for await (const jobs of filter ? this.matching(filter, states) : this.named(where, [target].flat())) {
        if (signal?.aborted) break;
        const batch = await this.apply(where, jobs, states, filter, decide);
        changed += batch.changed;
        if (onPassedOver) for (const job of batch.passedOver) onPassedOver(job);
        else unreported += batch.passedOver.length;
        example ||= batch.passedOver[0]?.message ?? '';
        onProgress?.(changed);
      }
      if (unreported > 0) this.engine.logger.warn(`${where} passed over ${unreported} of the jobs. ${example}`);
      return typeof target === 'string' ? changed === 1 : changed;
    }) as JobAction;
  }

  private async *named(where: string, given: readonly unknown[]): AsyncGenerator<StoredJob[]> {
    const ids = unique(given.flatMap((id) => normalId(where, id) ?? []));
    for (const some of chunks(ids, BATCH_SIZE)) yield [...(await this.engine.store.get(some)).values()];
  }

  private async *matching(filter: CheckedFilter, states: readonly JobState[]): AsyncGenerator<StoredJob[]> {
    for await (const { jobs } of search(this.engine.store, filter, { limit: () => BATCH_SIZE, states })) yield jobs;
  }

  /** A job that moves on between the read and the write is read again, and left alone if it no longer fits. */
  private apply(
    where: string,
    found: readonly StoredJob[],
    states: readonly JobState[],
    filter: CheckedFilter | undefined,
    decide: Decide,
  ): Promise<{ changed: number; passedOver: PassedOver[] }> {
    const { store, writer } = this.engine;
    let jobs = found;
    let changed = 0;
    const passedOver: PassedOver[] = [];
    return writer.untilApplied(`finish ${where}`, async () => {
      const fit = jobs.filter((job) => states.includes(job.state));
      await this.dependencies.releaseChildrenOf(fit);
      const decisions = await decide(fit, store.now());
      const chosen = fit.filter((_, index) => isChange(decisions[index]));
      const applied = await writer.commitEach(decisions.filter(isChange));
      const missed = new Map(chosen.filter((_, index) => !applied[index]).map((job) => [job.id, job.revision]));
      changed += chosen.length - missed.size;
      for (const [index, decision] of decisions.entries()) {
        if (!isPassedOver(decision)) continue;
        // It gave way to a job that was not retried after all, so it is decided again.
        if (decision.heldBy && missed.has(decision.heldBy)) missed.set(decision.id, fit[index]!.revision);
        else passedOver.push(decision);
      }
      // A retry is for the end that was seen. A later end may follow from this very call, if its reply was lost.
      const stillMeant = (job: StoredJob) => !states.every(isFinished) || job.revision === missed.get(job.id);
      const reread = [...(await store.get([...missed.keys()])).values()].filter(stillMeant);
      jobs = filter ? await stillMatching(store, reread, filter) : reread;
      return jobs.length === 0 ? { changed, passedOver } : undefined;
    });
  }

  /** A job is retried only if it can take its idempotency key again, in the same write. */
  private async retry(jobs: readonly StoredJob[], now: number): Promise<Decision[]> {
    const keys = await this.keys.retake(jobs, now);
    const obstacleTo = (job: StoredJob): PassedOver | undefined => {
      const { id } = job;
      if (metaOf(job).unreadable !== undefined) return unreadable(id, 'options');
      const key = keys.get(id);
      if (!key || !('heldBy' in key)) return undefined;
      const message = `Job ${id} was not retried: job ${key.heldBy} has its idempotency key, and has not ended`;
      return { id, reason: 'idempotencyKey', message, heldBy: key.heldBy };
    };
    const obstacles = jobs.map(obstacleTo);
    const free = jobs.filter((_, index) => !obstacles[index]);
    const changes = new Map((await this.revive(free, now)).map((change, index) => [free[index], change]));
    return jobs.map((job, index) => {
      const change = changes.get(job);
      const key = keys.get(job.id);
      if (!isChange(change) || !key || 'heldBy' in key) return change ?? obstacles[index];
      return { ...change, records: [...(change.records ?? []), key] };
    });
  }

  /** A retried job starts afresh, without a deadline. An ordered one joins the back of its line. */
  private async revive(found: readonly StoredJob[], now: number): Promise<Decision[]> {
    const ordered = found.filter((job) => metaOf(job).ordered).sort((a, b) => (a.id < b.id ? -1 : 1));
    const entries = new Map((await this.lines.join(ordered)).map((entry, index) => [ordered[index], entry]));
    const runAt = Math.floor(now);
    const changes: Decision[] = [];
    for (const job of found) {
      const stored = metaOf(job);
      const relinked = stored.waiting ? await this.relink(job) : { parents: [], records: [] };
      if (!relinked) {
        changes.push(unreadable(job.id, 'parents'));
        continue;
      }
      const { parents, records } = relinked;
      const cleared = { deadline: undefined, deadlineAfter: undefined, rescues: undefined, reason: undefined };
      const meta: JobMeta = {
        ...stored,
        ...cleared,
        // Any other end records whether a run left notes, but a cancellation can cut a run off.
        resumes: stored.resumes || job.state === 'cancelled' || undefined,
        held: stored.ordered,
        waiting: parents.length || undefined,
      };
      const policy = this.engine.jobs.get(job.name)?.policy;
      const lane = laneFor(job, meta, policy?.throttled ?? false);
      const entry = entries.get(job);
      changes.push({
        moves: [
          { job, state: waitingState(meta, runAt, now), lane, attempts: 0, runAt, finishedAt: 0, meta: metaText(meta) },
        ],
        records: entry ? [...records, entry] : records,
        followUp: { parents, lines: entry ? [lineOf(job)] : [] },
      });
    }
    return changes;
  }

  /** A job that was cancelled while it waited for parents waits again, for those that still exist, if it can read their ids. */
  private async relink(job: StoredJob) {
    const { store } = this.engine;
    const { links } = this.dependencies;
    const notes = (await store.get([job.id], { notes: true })).get(job.id)?.notes;
    let all: readonly string[];
    try {
      all = [...parentsOf(metaOf(job), notes)];
    } catch {
      return undefined;
    }
    const [existing, linked] = await Promise.all([
      store.get(all),
      links.get(all.map((parent) => linkKey(parent, job.id))),
    ]);
    const kept = [...positionsOf(all)].filter(
      ([parent]) => existing.has(parent) || linked.has(linkKey(parent, job.id)),
    );
    return {
      parents: kept.map(([parent]) => parent),
      records: kept.map(([parent, position]) =>
        links.put(linkKey(parent, job.id), linked.get(linkKey(parent, job.id)), position),
      ),
    };
  }
}
