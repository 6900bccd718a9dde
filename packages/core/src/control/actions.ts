import * as v from 'valibot';
import type { Engine } from '../engine/engine.js';
import { mergeFollowUps } from '../engine/writer.js';
import { describeClash, type IdempotencyKeys } from '../enqueue/keys.js';
import { lineOf } from '../jobs/effects.js';
import { laneFor, waitsAside } from '../jobs/lanes.js';
import { CUT_OFF, type JobMeta, metaOf, metaText } from '../jobs/meta.js';
import { parentsOf } from '../jobs/notes.js';
import { cancel, remove, type Transition, waitingState, wake } from '../jobs/transitions.js';
import { stepName } from '../running/steps.js';
import { FINISHED_STATES, type JobState, LIVE_STATES, type StoredJob } from '../storage/rows.js';
import { checkOptions } from '../support/options.js';
import { type Dependencies, linkKey, positionsOf } from '../workflows/dependencies.js';
import type { RetryJobs } from '../workflows/invocations.js';
import type { OrderedPartitions } from '../workflows/ordered-partitions.js';
import {
  type Decide,
  type Decision,
  isChange,
  type JobAction,
  type PassedOver,
  type RetryJobOptions,
  runAction,
} from './bulk.js';
import { retryingFrom } from './from-step.js';

const RETRYABLE = ['failed', 'deadLetter', 'expired', 'cancelled'] as const;
const REVIVAL_ROUNDS = 3;
const CLEARED_BY_RETRY = {
  deadline: undefined,
  deadlineAfter: undefined,
  rescues: undefined,
  batchLimit: undefined,
  reason: undefined,
  wakesAt: undefined,
} as const;

const retryOptions = v.looseObject({ fromStep: v.optional(stepName) });

const unreadable = (id: string, part: string): PassedOver => ({
  id,
  reason: 'unreadable',
  message: `Job ${id} was not retried: its ${part} cannot be read`,
});

/** Cancels, retries, runs and deletes jobs, from any process and without their code. */
export class Actions {
  constructor(
    private readonly engine: Pick<Engine, 'store' | 'writer' | 'jobs' | 'logger' | 'config'>,
    private readonly dependencies: Dependencies,
    private readonly lines: OrderedPartitions,
    private readonly keys: IdempotencyKeys,
  ) {
    dependencies.cancellations.retryJobs = this.retryJob;
  }

  readonly cancelJob = this.action('cancelJob', LIVE_STATES, (jobs, now) =>
    this.freeingKeys(jobs, now, (job) => cancel(job, metaOf(job), 'It was cancelled on request', now)),
  );

  readonly retryJob = (async (target: string, given: unknown = {}) => {
    const { fromStep, ...options } = checkOptions('retryJob', retryOptions, given);
    return this.retryAndRevive(target, options, (jobs, plain) =>
      fromStep === undefined ? plain : retryingFrom(this.engine, fromStep, jobs, plain),
    );
  }) as JobAction<RetryJobOptions>;

  readonly retryInvoked: RetryJobs = (ids, alongside) =>
    this.retryAndRevive(ids, {}, async (jobs, plain) => {
      const further = await alongside(jobs.map(({ id }) => id));
      return plain.map((decision, index) => {
        if (!isChange(decision)) return decision;
        const both = [decision, further[index]!];
        return { ...decision, records: both.flatMap(({ records = [] }) => records), followUp: mergeFollowUps(both) };
      });
    });

  private readonly retryAlone = this.action('retryJob', RETRYABLE, (jobs, now) => this.retry(jobs, now));

  /** An ordered job loses its delay, and still waits for its turn. */
  readonly runNow = this.action('runNow', ['scheduled', 'held'], (jobs, now) =>
    jobs.map((job) => (job.state === 'held' && job.runAt <= now ? undefined : { moves: [wake(job, now)] })),
  );

  readonly deleteJob = this.action(
    'deleteJob',
    [...LIVE_STATES, ...FINISHED_STATES.filter((state) => state !== 'purged')],
    (jobs, now) => this.freeingKeys(jobs, now, remove),
  );

  private action(name: string, states: readonly JobState[], decide: Decide): JobAction {
    const releaseAndDecide: Decide = async (jobs, now) => {
      await this.dependencies.releaseChildrenOf(jobs);
      return decide(jobs, now);
    };
    const rule = { name, states, decide: releaseAndDecide };
    return ((target: unknown, options: unknown) => runAction(this.engine, rule, target, options)) as JobAction;
  }

  /** Retries jobs, by the decisions that `amend` makes of the plain ones, and revives what their ends cancelled. */
  private async retryAndRevive(
    target: unknown,
    options: object,
    amend: (jobs: readonly StoredJob[], plain: Decision[]) => Decision[] | Promise<Decision[]>,
  ): Promise<unknown> {
    let retried: string[] = [];
    const retry = this.action('retryJob', RETRYABLE, async (jobs, now) => {
      const decisions = await amend(jobs, await this.retry(jobs, now));
      for (const [index, { id }] of jobs.entries()) if (isChange(decisions[index])) retried.push(id);
      return decisions;
    });
    const answer = await retry(target as string, options);
    // A cancellation that was still spreading may have gone further meanwhile, so the revived jobs are looked at too.
    for (let round = 0; round < REVIVAL_ROUNDS && retried.length > 0; round++) {
      retried = await this.dependencies.cancellations.revive(retried, this.retryAlone);
    }
    return answer;
  }

  private async freeingKeys(jobs: readonly StoredJob[], now: number, move: (job: StoredJob) => Transition) {
    const freed = await this.keys.free(jobs, now);
    return jobs.map((job): Decision => ({ moves: [move(job)], records: freed.get(job.id) }));
  }

  /** A job is retried only if it can take its keys again, in the same write. */
  private async retry(jobs: readonly StoredJob[], now: number): Promise<Decision[]> {
    const keys = await this.keys.retake(jobs, now);
    const obstacleTo = (job: StoredJob): PassedOver | undefined => {
      const { id } = job;
      if (metaOf(job).unreadable !== undefined) return unreadable(id, 'options');
      const key = keys.get(id);
      if (!key || !('heldBy' in key)) return undefined;
      const message = `Job ${id} was not retried: ${describeClash(key)}`;
      return { id, reason: 'idempotencyKey', message, heldBy: key.heldBy };
    };
    const obstacles = jobs.map(obstacleTo);
    const free = jobs.filter((_, index) => !obstacles[index]);
    const changes = new Map((await this.restart(free)).map((change, index) => [free[index], change]));
    return jobs.map((job, index) => {
      const change = changes.get(job);
      const key = keys.get(job.id);
      if (!isChange(change) || !key || 'heldBy' in key) return change ?? obstacles[index];
      return { ...change, records: [...(change.records ?? []), ...key] };
    });
  }

  /** A retried job starts afresh, without a deadline. An ordered one joins the back of its line. */
  private async restart(found: readonly StoredJob[]): Promise<Decision[]> {
    const ordered = found.filter((job) => metaOf(job).ordered).sort((a, b) => (a.id < b.id ? -1 : 1));
    const entries = new Map((await this.lines.join(ordered)).map((entry, index) => [ordered[index], entry]));
    const links = await this.relink(found.filter((job) => metaOf(job).waiting));
    const revivals = await this.dependencies.cancellations.markForRevival(found.map(({ id }) => id));
    // The time is taken after the reads, since one of them may have shown that the store's clock has stepped back.
    const now = this.engine.store.now();
    const runAt = Math.floor(now);
    const changes: Decision[] = [];
    for (const job of found) {
      const stored = metaOf(job);
      const relinked = stored.waiting ? links.get(job.id) : { parents: [], records: [] };
      if (!relinked) {
        changes.push(unreadable(job.id, 'parents'));
        continue;
      }
      const { parents, records } = relinked;
      const meta: JobMeta = {
        ...stored,
        ...CLEARED_BY_RETRY,
        // Any other end records what a run left, but a cancellation can cut a run off.
        ...(job.state === 'cancelled' && CUT_OFF),
        retries: (stored.retries ?? 0) + 1,
        held: stored.ordered,
        waiting: parents.length || undefined,
      };
      const policy = this.engine.jobs.get(job.name)?.policy;
      const lane = laneFor(job, meta, waitsAside(policy));
      const entry = entries.get(job);
      changes.push({
        moves: [
          { job, state: waitingState(meta, runAt, now), lane, attempts: 0, runAt, finishedAt: 0, meta: metaText(meta) },
        ],
        records: [...records, ...(entry ? [entry] : []), ...(revivals.get(job.id) ?? [])],
        followUp: { parents, lines: entry ? [lineOf(job)] : [] },
      });
    }
    return changes;
  }

  /** Jobs that were cancelled while they waited for parents wait again, for those that still exist, if their ids can be read. */
  private async relink(jobs: readonly StoredJob[]) {
    const { store } = this.engine;
    const { links } = this.dependencies;
    const parentsById = new Map<string, readonly string[]>();
    for (const [id, job] of await store.get(
      jobs.map((each) => each.id),
      { notes: true },
    )) {
      try {
        parentsById.set(id, [...parentsOf(metaOf(job), job.notes)]);
      } catch {
        // It is passed over as unreadable.
      }
    }
    const [existing, linked] = await Promise.all([
      store.get([...parentsById.values()].flat()),
      links.get([...parentsById].flatMap(([id, all]) => all.map((parent) => linkKey(parent, id)))),
    ]);
    const relinked = (id: string, all: readonly string[]) => {
      const kept = [...positionsOf(all)].filter(([parent]) => existing.has(parent) || linked.has(linkKey(parent, id)));
      return {
        parents: kept.map(([parent]) => parent),
        records: kept.map(([parent, position]) =>
          links.put(linkKey(parent, id), linked.get(linkKey(parent, id)), position),
        ),
      };
    };
    return new Map([...parentsById].map(([id, all]) => [id, relinked(id, all)]));
  }
}
