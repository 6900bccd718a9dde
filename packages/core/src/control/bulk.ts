import * as v from 'valibot';
import type { Engine } from '../engine/engine.js';
import type { Change } from '../engine/writer.js';
import { BulkActionError } from '../errors.js';
import { isFinished, type JobState, type StoredJob } from '../storage/rows.js';
import { allEnded } from '../support/async.js';
import { chunks, unique } from '../support/lists.js';
import { callback, checkOptions } from '../support/options.js';
import { type CheckedFilter, FILTER_FIELDS, type JobFilter } from './filter.js';
import { normalId } from './queries.js';
import { search, stillMatching } from './search.js';

const BATCH_SIZE = 1000;
/** After a conflict, the jobs are written in parts that are this many times smaller. */
const SPLIT = 8;
/** How many batches that met a conflict may be left for later. */
const MOST_DEFERRED = 8;

/** A job that was in a state to be retried, and was not. */
export interface PassedOver {
  readonly id: string;
  /** `idempotencyKey` stands for a debounce key too. */
  readonly reason: 'idempotencyKey' | 'unreadable' | 'noSuchStep';
  /** The reason as a sentence. */
  readonly message: string;
  /** The unfinished job that has its idempotency key or debounce key. */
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

/** For `retryJob`. */
export interface RetryJobOptions extends BulkOptions {
  /** The first step or wait of this name, and all that began after it, are done again. */
  fromStep?: string | undefined;
}

/** Something that an operator does to jobs. It leaves alone those that are in no state for it. */
export interface JobAction<TOptions = BulkOptions> {
  /** Says whether the job was changed. */
  (id: string, options?: TOptions): Promise<boolean>;
  /** Says how many were changed. */
  (jobs: JobFilter | readonly string[], options?: TOptions): Promise<number>;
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
export type Decision = Change | PassedOver | undefined;
export type Decide = (jobs: readonly StoredJob[], now: number) => Decision[] | Promise<Decision[]>;

const isPassedOver = (decision: Decision): decision is PassedOver => decision !== undefined && 'reason' in decision;
export const isChange = (decision: Decision): decision is Change => decision !== undefined && !isPassedOver(decision);

/** What an action does, and to the jobs of which states. */
interface ActionRule {
  readonly name: string;
  readonly states: readonly JobState[];
  readonly decide: Decide;
}

type Parts = Pick<Engine, 'store' | 'writer' | 'logger' | 'config'>;

/** Applies an action to an id, a list of ids or a filter, and answers as a `JobAction` does. */
export async function runAction(engine: Parts, rule: ActionRule, target: unknown, options: unknown = {}) {
  const changed = await new BulkRun(engine, rule, target, checkOptions(rule.name, bulkOptions, options)).run();
  return typeof target === 'string' ? changed === 1 : changed;
}

/** One call of an action, which goes through its jobs in batches. */
class BulkRun {
  private readonly filter: CheckedFilter | undefined;
  private changed = 0;
  private unreported = 0;
  private example = '';

  constructor(
    private readonly engine: Parts,
    private readonly rule: ActionRule,
    private readonly target: unknown,
    private readonly options: BulkOptions,
  ) {
    const byId = typeof target === 'string' || Array.isArray(target);
    this.filter = byId ? undefined : checkOptions(rule.name, bulkFilter, target);
  }

  async run(): Promise<number> {
    const { name } = this.rule;
    try {
      await this.walk();
    } catch (error) {
      throw this.changed === 0 ? error : new BulkActionError(name, this.changed, error);
    }
    if (this.unreported > 0) {
      this.engine.logger.warn(`${name} passed over ${this.unreported} of the jobs. ${this.example}`);
    }
    return this.changed;
  }

  /**
   * A conflict usually means that workers are taking jobs from that batch. Changing it at once would only send them on
   * to the next batch, so it is left until the jobs behind it are done.
   */
  private async walk(): Promise<void> {
    const { signal, onProgress } = this.options;
    const deferred: StoredJob[][] = [];
    const finishDeferred = async () => {
      await allEnded(deferred.splice(0).map((missed) => this.finish(missed)));
      onProgress?.(this.changed);
    };
    for await (const jobs of this.batches()) {
      if (signal?.aborted) return;
      const missed = await this.attempt(jobs, BATCH_SIZE);
      if (missed.length > 0) deferred.push(missed);
      if (deferred.length === MOST_DEFERRED) await finishDeferred();
      else onProgress?.(this.changed);
    }
    if (deferred.length > 0 && !signal?.aborted) await finishDeferred();
  }

  private async *batches(): AsyncGenerator<StoredJob[]> {
    const { store } = this.engine;
    const { name, states } = this.rule;
    if (this.filter) {
      for await (const { jobs } of search(this.engine, this.filter, { limit: () => BATCH_SIZE, states })) yield jobs;
      return;
    }
    const ids = unique([this.target].flat().flatMap((id) => normalId(name, id) ?? []));
    for (const some of chunks(ids, BATCH_SIZE)) yield [...(await store.get(some)).values()];
  }

  /** Writes jobs that met a conflict in ever smaller parts, so that those which keep moving hold back no others. */
  private async finish(conflicted: readonly StoredJob[]): Promise<void> {
    let missed = conflicted;
    let size = conflicted.length;
    await this.engine.writer.untilApplied(`finish ${this.rule.name}`, async () => {
      const jobs = await this.reread(missed);
      size = Math.ceil(Math.min(size, jobs.length) / SPLIT) || 1;
      missed = await this.attempt(jobs, size);
      return missed.length === 0 || undefined;
    });
  }

  /** The jobs as they are now, without those that the action is no longer meant for. */
  private async reread(jobs: readonly StoredJob[]): Promise<StoredJob[]> {
    const { store } = this.engine;
    const { states } = this.rule;
    const revisions = new Map(jobs.map((job) => [job.id, job.revision]));
    // A retry is for the end that was seen. A later end may follow from this very call, if its reply was lost.
    const stillMeant = (job: StoredJob) =>
      states.includes(job.state) && (!states.every(isFinished) || job.revision === revisions.get(job.id));
    const current = [...(await store.get([...revisions.keys()])).values()].filter(stillMeant);
    // A store answers in any order, and the jobs that workers take next should share a part.
    current.sort((a, b) => a.runAt - b.runAt || (a.id < b.id ? -1 : 1));
    return this.filter ? stillMatching(this.engine, current, this.filter) : current;
  }

  /** Decides and writes, up to `size` jobs together. Gives the jobs whose write met a conflict. */
  private async attempt(found: readonly StoredJob[], size: number): Promise<StoredJob[]> {
    const { store, writer } = this.engine;
    const jobs = found.filter((job) => this.rule.states.includes(job.state));
    const decisions = await this.rule.decide(jobs, store.now());
    const chosen = jobs.filter((_, index) => isChange(decisions[index]));
    const applied = await writer.commitInParts(decisions.filter(isChange), size, (count) => (this.changed += count));
    const missed = new Map(chosen.filter((_, index) => !applied[index]).map((job) => [job.id, job]));
    for (const [index, decision] of decisions.entries()) {
      if (!isPassedOver(decision)) continue;
      // It gave way to a job that was not retried after all, so it is decided again.
      if (decision.heldBy && missed.has(decision.heldBy)) missed.set(decision.id, jobs[index]!);
      else this.passOver(decision);
    }
    return [...missed.values()];
  }

  private passOver(job: PassedOver): void {
    if (this.options.onPassedOver) this.options.onPassedOver(job);
    else this.unreported++;
    this.example ||= job.message;
  }
}
