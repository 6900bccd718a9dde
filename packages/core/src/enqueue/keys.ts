import type { Engine } from '../engine/engine.js';
import { type Entry, Records } from '../engine/records.js';
import { DuplicateJobError } from '../errors.js';
import { metaOf } from '../jobs/meta.js';
import { statusOf } from '../jobs/view.js';
import { isFinished, type RecordChange, type StoredJob } from '../storage/rows.js';
import { digest, timeOf } from '../support/ids.js';
import { chunks, groupBy } from '../support/lists.js';
import type { Plan } from './draft.js';

/** The job that last took a key, and until when the key answers `duplicate` regardless. */
export interface KeyHolder {
  readonly job: string;
  readonly until?: number | undefined;
}

/** A job that takes a key, from the holder that was seen if there was one. */
export interface Taking {
  readonly key: string;
  readonly seen: Entry<KeyHolder> | undefined;
  readonly job: string;
  readonly window: number | undefined;
}

/** An idempotency key that can stand in a record's key as it is. Hashing it would cost a third of an enqueue. */
const SIMPLE_KEY = /^[\w:-]{1,40}$/;
const SCOPE_LENGTH = 12;

let lastScope = { queue: '', name: '', prefix: '' };

function scopeOf(queue: string, name: string): string {
  if (queue !== lastScope.queue || name !== lastScope.name) {
    lastScope = { queue, name, prefix: `${digest(queue, name).slice(0, SCOPE_LENGTH)}:` };
  }
  return lastScope.prefix;
}

/** The record key for an idempotency key, if there is one. A digest has no colon, so the two forms never meet. */
function recordKey(queue: string, name: string, key: string | undefined): string | undefined {
  if (key === undefined) return undefined;
  return SIMPLE_KEY.test(key) ? scopeOf(queue, name) + key : digest(queue, name, key);
}

export const keyOf = ({ queue, policy, options }: Plan) => recordKey(queue, policy.name, options.idempotencyKey);

/** Whether an enqueue is a duplicate of the key's holder, which is `undefined` if gone. Throws if it is rejected. */
export function isDuplicate(plan: Plan, holder: KeyHolder, job: StoredJob | undefined, now: number): boolean {
  const { idempotencyKey, idempotencyWindow, duplicatePolicy } = plan.options;
  if (job && !isFinished(job.state)) return true;
  const until = holder.until ?? (idempotencyWindow && timeOf(holder.job) + idempotencyWindow);
  if (until) return now < until;
  if (!job || job.state === 'purged') return false;
  const status = statusOf(job);
  if (duplicatePolicy === 'rejectAlways' || (duplicatePolicy === 'rejectIfFailed' && status === 'failed')) {
    throw new DuplicateJobError(idempotencyKey!, job.id, status);
  }
  return false;
}

/** A key whose job is kept for ever is looked at this seldom. */
const RARELY = 30 * 86_400_000;

const SWEEP_SIZE = 1000;
const SMALLEST_COHORT = 8;
const LARGEST_COHORT = 250;
const COHORTS_PER_SWEEP = 8;

/**
 * One record for each idempotency key, written with the job that takes it. Ending a job never touches the record, so
 * keys cost the workers nothing; it is deleted once its job is gone and its window has passed.
 *
 * A due time costs a store as much as the record. So keys that are taken together have none until they are first
 * looked at: a cohort, which lists them and has their revision, falls due in their place.
 */
export class Keys {
  readonly records: Records<KeyHolder>;
  private readonly cohorts: Records<readonly string[]>;

  constructor(private readonly engine: Engine) {
    this.records = new Records(engine.store, 'key', { unlisted: true });
    this.cohorts = new Records(engine.store, 'cohort', { unlisted: true });
  }

  /** The records for the keys of one write. */
  take(takings: readonly Taking[], now: number): RecordChange[] {
    const { store, config } = this.engine;
    const changes: RecordChange[] = [];
    for (const [window, all] of groupBy(takings, (taking) => taking.window)) {
      const dueAt = Math.ceil(now + (window ?? config.retention.interval));
      const ending = window ? `","until":${dueAt}}` : '"}';
      for (const some of chunks(all, LARGEST_COHORT)) {
        const together = some.length >= SMALLEST_COHORT;
        for (const { key, seen, job } of some) {
          changes.push(this.records.putText(key, seen, `{"job":"${job}${ending}`, together ? 0 : dueAt));
        }
        const keys = some.map((taking) => taking.key);
        if (together) changes.push(this.cohorts.put(store.newId(), undefined, keys, dueAt));
      }
    }
    return changes;
  }

  /**
   * Decides which of some finished jobs may take their keys again, in order to be retried. A job gets the record that
   * must be written with its move, or the id of the job that has its key. Of several with one free key, the newest wins.
   *
   * The record is written even if it already names the job, so that an enqueue which saw the job finished loses the race.
   */
  async retake(jobs: readonly StoredJob[], now: number): Promise<Map<string, RecordChange | { heldBy: string }>> {
    const keyed = jobs.flatMap((job) => {
      const key = recordKey(job.queue, job.name, metaOf(job).idempotencyKey);
      return key === undefined ? [] : { key, id: job.id };
    });
    const records = await this.records.get(keyed.map(({ key }) => key));
    const holders = await this.engine.store.get([...records.values()].map(({ value }) => value.job));
    const decided = new Map<string, RecordChange | { heldBy: string }>();
    for (const [key, rivals] of groupBy(keyed, (each) => each.key)) {
      const seen = records.get(key);
      const holder = seen && holders.get(seen.value.job);
      const ids = rivals.map(({ id }) => id).sort();
      const winner = holder && !isFinished(holder.state) ? holder.id : ids.at(-1)!;
      const until = seen?.value.until;
      const dueAt = Math.max(until ?? 0, now + this.engine.config.retention.interval);
      for (const id of ids) {
        decided.set(id, id === winner ? this.records.put(key, seen, { job: id, until }, dueAt) : { heldBy: winner });
      }
    }
    return decided;
  }

  /** Deletes some keys that are no longer needed, and says whether more may be due. */
  async sweep(): Promise<boolean> {
    const { store, writer } = this.engine;
    const due = await this.records.due(store.now(), SWEEP_SIZE);
    await this.review(due);
    let disbanded = 0;
    for (const cohort of await this.cohorts.due(store.now(), COHORTS_PER_SWEEP)) {
      const keys = [...(await this.records.get(cohort.value)).values()];
      const reviewed = await this.review(keys.filter(({ revision }) => revision === cohort.revision));
      if (reviewed && (await writer.commit({ records: [this.cohorts.delete(cohort)] }))) disbanded++;
    }
    return due.length === SWEEP_SIZE || disbanded > 0;
  }

  /** Deletes each key or gives it a due time of its own, and says whether every one of those writes applied. */
  private async review(keys: readonly Entry<KeyHolder>[]): Promise<boolean> {
    const { store, writer, config } = this.engine;
    const now = store.now();
    const jobs = await store.get(keys.map((entry) => entry.value.job));
    const changes = keys.map((entry) => {
      const job = jobs.get(entry.value.job);
      if (!job || job.state === 'purged') return this.records.delete(entry);
      // The job may be another service's, with a longer retention than ours: hence ever rarer looks.
      const expected = isFinished(job.state) ? job.finishedAt + (config.retention[job.state] || RARELY) : job.runAt;
      const wait = expected > now ? expected - now : (now - timeOf(job.id)) / 2;
      return this.records.put(entry.key, entry, entry.value, now + wait + config.retention.interval);
    });
    return !(await writer.commitEach(changes.map((change) => ({ records: [change] })))).includes(false);
  }
}
