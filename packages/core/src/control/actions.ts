import type { Engine } from '../engine/engine.js';
import { describeClash, type IdempotencyKeys } from '../enqueue/keys.js';
import { lineOf } from '../jobs/effects.js';
import { laneFor, waitsAside } from '../jobs/lanes.js';
import { type JobMeta, metaOf, metaText } from '../jobs/meta.js';
import { parentsOf } from '../jobs/notes.js';
import { cancel, remove, type Transition, waitingState, wake } from '../jobs/transitions.js';
import { FINISHED_STATES, type JobState, LIVE_STATES, type StoredJob } from '../storage/rows.js';
import { type Dependencies, linkKey, positionsOf } from '../workflows/dependencies.js';
import type { OrderedPartitions } from '../workflows/ordered-partitions.js';
import { type Decide, type Decision, isChange, type JobAction, type PassedOver, runAction } from './bulk.js';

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
  ) {}

  readonly cancelJob = this.action('cancelJob', LIVE_STATES, (jobs, now) =>
    this.freeingKeys(jobs, now, (job) => cancel(job, metaOf(job), 'It was cancelled on request', now)),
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
    const changes = new Map((await this.revive(free, now)).map((change, index) => [free[index], change]));
    return jobs.map((job, index) => {
      const change = changes.get(job);
      const key = keys.get(job.id);
      if (!isChange(change) || !key || 'heldBy' in key) return change ?? obstacles[index];
      return { ...change, records: [...(change.records ?? []), ...key] };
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
      const cleared = {
        deadline: undefined,
        deadlineAfter: undefined,
        rescues: undefined,
        batchLimit: undefined,
        reason: undefined,
      };
      const meta: JobMeta = {
        ...stored,
        ...cleared,
        // Any other end records whether a run left notes, but a cancellation can cut a run off.
        resumes: stored.resumes || job.state === 'cancelled' || undefined,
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
