import type { Engine } from '../engine/engine.js';
import { type Entry, Records } from '../engine/records.js';
import { DuplicateJobError } from '../errors.js';
import { type JobMeta, metaOf } from '../jobs/meta.js';
import { statusOf } from '../jobs/view.js';
import { isFinished, type RecordChange, type StoredJob } from '../storage/rows.js';
import { digest, timeOf } from '../support/ids.js';
import { chunks, groupBy, unique } from '../support/lists.js';
import { type NewJob, queueOf } from './new-job.js';
import type { CheckedOptions } from './options.js';

/** The kind of the keys' records. */
export const KEY_KIND = 'key';

/** The job that last took a key, and the end of the key's window if it has one. */
export interface KeyHolder {
  readonly job: string;
  readonly until?: number | undefined;
  /** The job has given the key up, so no window outlasts it. */
  readonly freed?: true | undefined;
  /** For a debounce key: the jobs that had started when this one was enqueued. */
  readonly after?: readonly string[] | undefined;
}

/** The jobs that keep a key from being taken for as long as they have not ended, the newest first. */
export const jobsOf = ({ job, after = [] }: KeyHolder): string[] => [job, ...after];

/** The option that gives a job a key. */
type KeyKind = 'idempotencyKey' | 'debounce';

/** Another job that has a key which a job needs. */
export interface KeyClash {
  readonly heldBy: string;
  readonly kind: KeyKind;
}

/** Says what a clash is, as the end of a sentence. */
export const describeClash = ({ heldBy, kind }: KeyClash): string =>
  `job ${heldBy} has its ${kind === 'debounce' ? 'debounce' : 'idempotency'} key, and has not ended`;

/** A key with its new holder, and its record as it was seen, if there was one. */
export interface TakenKey {
  readonly key: string;
  readonly seen: Entry<KeyHolder> | undefined;
  readonly holder: KeyHolder;
  /** The partition whose erasure deletes the key, if there is one. */
  readonly partition?: string | undefined;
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
export function recordKey(queue: string, name: string, key: string | undefined, scopes?: Map<string, string>) {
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

/** Tenants may use the same ids, and one must never replace another's job. So each partition has its own keys. */
const debounceRecordKey = (queue: string, name: string, partition: string, key: string | undefined) =>
  key === undefined ? undefined : digest('debounce', queue, name, partition, key);

/** The key of the record for a new job's debounce key, if it has one. */
export const debounceKeyOf = (job: NewJob): string | undefined =>
  job.debounce && debounceRecordKey(queueOf(job), job.policy.name, job.partition, job.debounce.key);

/** The keys of the records that a stored job takes, by default in its own queue and the one that it came from. */
function keysOf(job: StoredJob, only?: string): { id: string; kind: KeyKind; key: string; partition: string }[] {
  const { id, name } = job;
  const meta = metaOf(job);
  const { idempotencyKey, debounce, firstQueue = job.queue } = meta;
  if ((idempotencyKey ?? debounce) === undefined) return [];
  const partition = erasedWith(job.partition, meta);
  const keys = unique(only === undefined ? [job.queue, firstQueue] : [only]).flatMap((queue) => [
    ['idempotencyKey', recordKey(queue, name, idempotencyKey)] as const,
    ['debounce', debounceRecordKey(queue, name, debounce?.partition ?? job.partition, debounce?.key)] as const,
  ]);
  return keys.flatMap(([kind, key]) => (key === undefined ? [] : { id, kind, key, partition }));
}

/** A message or an import may come again after its job has been cancelled or deleted, and that must make no new job. */
const keepsWindow = (meta: JobMeta) => meta.message !== undefined || meta.imported === true;

/** The partition whose erasure deletes a job's key. A message's key stays, or a redelivery would bring its data back. */
export const erasedWith = (partition: string, meta: JobMeta | undefined): string =>
  meta && keepsWindow(meta) ? '' : partition;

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
  const freed = holder.freed || (job && statusOf(job) === 'cancelled' && !keepsWindow(metaOf(job)));
  if (until) return now < until && !freed ? duplicate : INSERT;
  if (!job || job.state === 'purged') return INSERT;
  const status = statusOf(job);
  if (duplicatePolicy === 'rejectAlways' || (duplicatePolicy === 'rejectIfFailed' && status === 'failed')) {
    throw new DuplicateJobError(idempotencyKey!, job.id, status);
  }
  return INSERT;
}

type Cohorts = Records<readonly string[]>;

/** How often the key of a job that is kept for ever is looked at. */
const RARELY = 30 * 86_400_000;
const SWEEP_SIZE = 1000;
const SMALLEST_COHORT = 8;
const LARGEST_COHORT = 250;
const COHORTS_PER_SWEEP = 40;

/**
 * One record for each idempotency key and debounce key, written with the job that takes it. Ending a job never touches the record, so
 * keys cost the workers nothing. A sweep deletes it once its job is gone and its window has passed.
 *
 * A due time on every record adds a fifth or more to a server's work for a keyed enqueue. So keys that are taken
 * together have none at first: one cohort record, which lists them and has their revision, falls due for them all.
 * A partition has cohorts of its own, which list every key that may outlast its job, so that it can be erased.
 */
export class IdempotencyKeys {
  readonly records: Records<KeyHolder>;
  private readonly cohorts: Cohorts;
  private readonly partitionCohorts: Cohorts;

  constructor(private readonly engine: Pick<Engine, 'store' | 'writer' | 'config'>) {
    this.records = new Records(engine.store, KEY_KIND, { unlisted: true });
    this.cohorts = new Records(engine.store, 'cohort', { unlisted: true });
    this.partitionCohorts = new Records(engine.store, 'partitioncohort');
  }

  /** The records that give keys to the jobs of one write. */
  take(taken: readonly TakenKey[], now: number): RecordChange[] {
    const { store, config } = this.engine;
    const changes: RecordChange[] = [];
    const byWindow = [...groupBy(taken, ({ holder }) => holder.until).values()];
    for (const [partition, all] of byWindow.flatMap((each) => [...groupBy(each, (key) => key.partition)])) {
      const { until = 0, freed } = all[0]!.holder;
      const dueAt = until > now ? until : now + config.retention.interval;
      const [cohorts, prefix] = partition ? [this.partitionCohorts, `${digest(partition)}:`] : [this.cohorts, ''];
      for (const some of chunks(all, LARGEST_COHORT)) {
        const together = some.length >= SMALLEST_COHORT || (partition && (until > now || freed));
        for (const { key, seen, holder } of some)
          changes.push(this.records.put(key, seen, holder, together ? 0 : dueAt));
        const keys = some.map(({ key }) => key);
        if (together) changes.push(cohorts.put(prefix + store.newId(), undefined, keys, dueAt));
      }
    }
    return changes;
  }

  /**
   * Decides which of some finished jobs may take their keys again, in order to be retried. A job gets the records that
   * must be written with its move, or the job that has its key. Of several with one free key, the newest wins.
   *
   * A record is written even if it already names the job, so that an enqueue which saw the job finished loses the race.
   */
  async retake(jobs: readonly StoredJob[], now: number): Promise<Map<string, RecordChange[] | KeyClash>> {
    const keyed = jobs.flatMap((job) => keysOf(job));
    const { records, unfinishedHolder } = await this.read(keyed.map(({ key }) => key));
    const decided = new Map<string, RecordChange[] | KeyClash>();
    for (const [key, rivals] of groupBy(keyed, (each) => each.key)) {
      const seen = records.get(key);
      const ids = rivals.map(({ id }) => id).sort();
      const winner = unfinishedHolder(key) ?? ids.at(-1)!;
      const { partition } = rivals.find(({ id }) => id === winner) ?? {};
      const taken = this.take([{ key, seen, partition, holder: { job: winner, until: seen?.value.until } }], now);
      for (const { id, kind } of rivals) {
        const earlier = decided.get(id) ?? [];
        if (Array.isArray(earlier)) decided.set(id, id === winner ? [...earlier, ...taken] : { heldBy: winner, kind });
      }
    }
    return decided;
  }

  /**
   * The records that give a waiting job its keys in another queue, or the job that has one of them there. It keeps them
   * in its old queue too, since its producers may go on naming that one.
   */
  async carryOver(job: StoredJob, queue: string, now: number, tx?: unknown): Promise<RecordChange[] | KeyClash> {
    const [here, there] = [keysOf(job, job.queue), keysOf(job, queue)];
    const names = [...here, ...there].map(({ key }) => key);
    const { records, unfinishedHolder } = await this.read(names, tx);
    const taken: TakenKey[] = [];
    for (const [index, { key, kind, partition }] of there.entries()) {
      const heldBy = unfinishedHolder(key) ?? job.id;
      if (heldBy !== job.id) return { heldBy, kind };
      const old = records.get(here[index]!.key)?.value;
      taken.push({ key, seen: records.get(key), partition, holder: old?.job === job.id ? old : { job: job.id } });
    }
    return this.take(taken, now);
  }

  /** The records that end the windows of jobs which are being cancelled or deleted, by the id of the job. */
  async free(jobs: readonly StoredJob[], now: number): Promise<Map<string, RecordChange[]>> {
    const keyed = jobs
      .flatMap((job) => (keepsWindow(metaOf(job)) ? [] : keysOf(job)))
      .filter(({ kind }) => kind === 'idempotencyKey');
    const records = await this.records.get(keyed.map(({ key }) => key));
    const changes = new Map<string, RecordChange[]>();
    for (const { key, id, partition } of keyed) {
      const seen = records.get(key);
      if (seen?.value.job !== id || seen.value.freed) continue;
      const freed = this.take([{ key, seen, partition, holder: { ...seen.value, freed: true } }], now);
      changes.set(id, [...(changes.get(id) ?? []), ...freed]);
    }
    return changes;
  }

  private async read(keys: readonly string[], tx?: unknown) {
    const records = await this.records.get(keys, tx);
    const ids = [...records.values()].flatMap(({ value }) => jobsOf(value));
    const jobs = await this.engine.store.get(ids, { tx });
    const unfinishedHolder = (key: string) => {
      const holder = records.get(key)?.value;
      return holder && jobsOf(holder).find((id) => !isFinished(jobs.get(id)?.state ?? 'purged'));
    };
    return { records, unfinishedHolder };
  }

  /** Deletes some keys that are no longer needed, and says whether more may be due. */
  async sweep(dueBy: number): Promise<boolean> {
    const due = await this.records.due(dueBy, SWEEP_SIZE);
    await this.review(due);
    let deletedCohorts = 0;
    for (const cohorts of [this.cohorts, this.partitionCohorts]) {
      deletedCohorts += await this.dissolve(cohorts, await cohorts.due(dueBy, COHORTS_PER_SWEEP));
    }
    return due.length === SWEEP_SIZE || deletedCohorts > 0;
  }

  /** Deletes the keys of a partition's jobs that have gone, whatever their windows. */
  async forgetPartition(partition: string): Promise<void> {
    const cohorts = this.partitionCohorts;
    const first = () => cohorts.under([`${digest(partition)}:`], { limit: COHORTS_PER_SWEEP });
    for (let page = await first(); page.length > 0; page = await first()) {
      await this.engine.writer.untilApplied('erase the keys of a partition', async () => {
        if ((await this.dissolve(cohorts, page)) > 0) return true;
        page = await first();
        return page.length === 0 || undefined;
      });
    }
  }

  /** Reviews the keys of some cohorts and deletes those, and says how many it has deleted. */
  private async dissolve(cohorts: Cohorts, found: readonly Entry<readonly string[]>[]): Promise<number> {
    const records = await this.records.get(found.flatMap(({ value }) => value));
    const keys = found.flatMap(({ value, revision }) =>
      value.flatMap((key) => records.get(key) ?? []).filter((entry) => entry.revision === revision),
    );
    if (!(await this.review(keys))) return 0;
    const deleted = await this.engine.writer.commitEach(found.map((each) => ({ records: [cohorts.delete(each)] })));
    return deleted.filter(Boolean).length;
  }

  /** Deletes each key or gives it a later due time, and says whether every one of those writes applied. */
  private async review(keys: readonly Entry<KeyHolder>[]): Promise<boolean> {
    const { store, writer, config } = this.engine;
    const now = store.now();
    const jobs = await store.get(keys.flatMap((entry) => jobsOf(entry.value)));
    const changes = keys.map((entry) => {
      const job = jobsOf(entry.value)
        .map((id) => jobs.get(id))
        .find((each) => each && each.state !== 'purged');
      if (!job || job.state === 'purged') return this.records.delete(entry);
      // The job may belong to a service with a longer retention than ours, so the wait grows with its age.
      const expected = isFinished(job.state) ? job.finishedAt + (config.retention[job.state] || RARELY) : job.runAt;
      const wait = expected > now ? expected - now : (now - timeOf(job.id)) / 2;
      return this.records.put(
        entry.key,
        entry,
        entry.value,
        Math.max(entry.value.until ?? 0, now + wait + config.retention.interval),
      );
    });
    return !(await writer.commitEach(changes.map((change) => ({ records: [change] })))).includes(false);
  }
}
