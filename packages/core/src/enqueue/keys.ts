import type { Engine } from '../engine/engine.js';
import { type Entry, Records } from '../engine/records.js';
import { DuplicateJobError } from '../errors.js';
import { metaOf } from '../jobs/meta.js';
import { statusOf } from '../jobs/view.js';
import { isFinished, type RecordChange, type StoredJob } from '../storage/rows.js';
import { digest, timeOf } from '../support/ids.js';
import { chunks, groupBy } from '../support/lists.js';
import { type NewJob, queueOf } from './new-job.js';
import type { CheckedOptions } from './options.js';

/** The job that last took a key, and the end of the key's window if it has one. */
export interface KeyHolder {
  readonly job: string;
  readonly until?: number | undefined;
}

/** A key with its new holder, and its record as it was seen, if there was one. */
export interface TakenKey {
  readonly key: string;
  readonly seen: Entry<KeyHolder> | undefined;
  readonly holder: KeyHolder;
}

/** What becomes of a new job, given its idempotency key. */
export type KeyVerdict = { readonly kind: 'insert' } | { readonly kind: 'duplicate'; readonly of: string };

export const INSERT: KeyVerdict = { kind: 'insert' };

/** An idempotency key that stands in its record's key as it is. Stored records depend on these two constants. */
const SIMPLE_KEY = /^[\w:-]{1,40}$/;
const SCOPE_LENGTH = 12;

/**
 * The key of the record for an idempotency key. A digest has no colon, so the two forms cannot collide. A batch passes
 * `scopes`, which keeps the digest of each queue and name, since hashing is a fifth of the cost of a keyed enqueue.
 */
function recordKey(queue: string, name: string, key: string | undefined, scopes?: Map<string, string>) {
  if (key === undefined) return undefined;
  if (!SIMPLE_KEY.test(key)) return digest(queue, name, key);
  const both = `${queue}\n${name}`;
  const scope = scopes?.get(both) ?? digest(queue, name).slice(0, SCOPE_LENGTH);
  scopes?.set(both, scope);
  return `${scope}:${key}`;
}

/** The key of the record for a new job's idempotency key, if it has one. */
export const keyOf = (job: NewJob, scopes?: Map<string, string>): string | undefined =>
  recordKey(queueOf(job), job.policy.name, job.options.idempotencyKey, scopes);

/**
 * Judges a new job whose key has a record. `job` is the holder's row, unless that is gone. It throws if the new job's
 * `duplicatePolicy` rejects it.
 */
export function verdictOn(
  { idempotencyKey, idempotencyWindow, duplicatePolicy }: CheckedOptions,
  holder: KeyHolder,
  job: StoredJob | undefined,
  now: number,
): KeyVerdict {
  const duplicate = { kind: 'duplicate', of: holder.job } as const;
  if (job && !isFinished(job.state)) return duplicate;
  const until = holder.until ?? (idempotencyWindow && timeOf(holder.job) + idempotencyWindow);
  if (until) return now < until ? duplicate : INSERT;
  if (!job || job.state === 'purged') return INSERT;
  const status = statusOf(job);
  if (duplicatePolicy === 'rejectAlways' || (duplicatePolicy === 'rejectIfFailed' && status === 'failed')) {
    throw new DuplicateJobError(idempotencyKey!, job.id, status);
  }
  return INSERT;
}

/** How often the key of a job that is kept for ever is looked at. */
const RARELY = 30 * 86_400_000;
const SWEEP_SIZE = 1000;
const SMALLEST_COHORT = 8;
const LARGEST_COHORT = 250;
const COHORTS_PER_SWEEP = 8;

/**
 * One record for each idempotency key, written with the job that takes it. Ending a job never touches the record, so
 * keys cost the workers nothing. A sweep deletes it once its job is gone and its window has passed.
 *
 * A due time on every record adds a fifth or more to a server's work for a keyed enqueue. So keys that are taken
 * together have none at first: one cohort record, which lists them and has their revision, falls due for them all.
 */
export class IdempotencyKeys {
  readonly records: Records<KeyHolder>;
  private readonly cohorts: Records<readonly string[]>;

  constructor(private readonly engine: Pick<Engine, 'store' | 'writer' | 'config'>) {
    this.records = new Records(engine.store, 'key', { unlisted: true });
    this.cohorts = new Records(engine.store, 'cohort', { unlisted: true });
  }

  /** The records that give keys to the jobs of one write. */
  take(taken: readonly TakenKey[], now: number): RecordChange[] {
    const { store, config } = this.engine;
    const changes: RecordChange[] = [];
    for (const [until = 0, all] of groupBy(taken, ({ holder }) => holder.until)) {
      const dueAt = until > now ? until : now + config.retention.interval;
      for (const some of chunks(all, LARGEST_COHORT)) {
        const together = some.length >= SMALLEST_COHORT;
        for (const { key, seen, holder } of some)
          changes.push(this.records.put(key, seen, holder, together ? 0 : dueAt));
        const keys = some.map(({ key }) => key);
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
      const taken = this.take([{ key, seen, holder: { job: winner, until: seen?.value.until } }], now)[0]!;
      for (const id of ids) decided.set(id, id === winner ? taken : { heldBy: winner });
    }
    return decided;
  }

  /** Deletes some keys that are no longer needed, and says whether more may be due. */
  async sweep(dueBy: number): Promise<boolean> {
    const { writer } = this.engine;
    const due = await this.records.due(dueBy, SWEEP_SIZE);
    await this.review(due);
    let deletedCohorts = 0;
    for (const cohort of await this.cohorts.due(dueBy, COHORTS_PER_SWEEP)) {
      const keys = [...(await this.records.get(cohort.value)).values()];
      const reviewed = await this.review(keys.filter(({ revision }) => revision === cohort.revision));
      if (reviewed && (await writer.commit({ records: [this.cohorts.delete(cohort)] }))) deletedCohorts++;
    }
    return due.length === SWEEP_SIZE || deletedCohorts > 0;
  }

  /** Deletes each key or gives it a later due time, and says whether every one of those writes applied. */
  private async review(keys: readonly Entry<KeyHolder>[]): Promise<boolean> {
    const { store, writer, config } = this.engine;
    const now = store.now();
    const jobs = await store.get(keys.map((entry) => entry.value.job));
    const changes = keys.map((entry) => {
      const job = jobs.get(entry.value.job);
      if (!job || job.state === 'purged') return this.records.delete(entry);
      // The job may belong to a service with a longer retention than ours, so the wait grows with its age.
      const expected = isFinished(job.state) ? job.finishedAt + (config.retention[job.state] || RARELY) : job.runAt;
      const wait = expected > now ? expected - now : (now - timeOf(job.id)) / 2;
      return this.records.put(entry.key, entry, entry.value, now + wait + config.retention.interval);
    });
    return !(await writer.commitEach(changes.map((change) => ({ records: [change] })))).includes(false);
  }
}
