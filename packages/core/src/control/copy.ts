import * as v from 'valibot';
import type { NodeRecord } from '../cluster/nodes.js';
import { Records } from '../engine/records.js';
import { StoreClient } from '../engine/store-client.js';
import { weightOf } from '../engine/writer.js';
import { INBOX } from '../enqueue/inbox.js';
import { ConfigurationError, NexJobError } from '../errors.js';
import { release } from '../jobs/rescue.js';
import type { StateCount, Storage, Write } from '../storage/contract.js';
import { applyMove, type RecordChange, type StoredJob, type StoredRecord } from '../storage/rows.js';
import { ignore } from '../support/async.js';
import { systemClock } from '../support/clock.js';
import { digest } from '../support/ids.js';
import { batches, chunks, sumOf } from '../support/lists.js';
import { consoleLogger, type Logger } from '../support/logger.js';
import { callback, checkOptions, objectWith } from '../support/options.js';

/** What `copyStore` takes. */
export interface CopyOptions {
  /** It is only read. */
  from: Storage;
  /** It must have no jobs, or else hold an unfinished copy of the same store. */
  to: Storage;
  /** It is awaited. If it throws, the copy stops, and a later call goes on from there. */
  onProgress?: ((progress: Copied & { readonly totalJobs: number }) => unknown) | undefined;
  logger?: Logger | undefined;
}

/** How much the target holds of the source. */
export interface Copied {
  readonly jobs: number;
  /** Schedules, idempotency keys, signals, output and all other state. */
  readonly records: number;
}

const storage = objectWith<Storage>(['connect'], 'must be a storage');
const copyOptions = v.strictObject({
  from: storage,
  to: storage,
  onProgress: v.optional(callback<NonNullable<CopyOptions['onProgress']>>()),
  logger: v.optional(objectWith<Logger>(['warn'], 'must be a logger')),
});

const TIMEOUT = 60_000;
const PAGE_SIZE = 1000;
/** How many jobs with a large input or result are read at once. */
const LARGE_JOBS = 8;

/** The record that marks a target for as long as its copy is unfinished. */
interface Mark {
  /** Stands for the source's counts as the copy began. */
  readonly source: string;
}
const MARK = 'copy';

/** These describe processes that were connected to the source. */
const LEFT_BEHIND = ['node', 'policies', 'departed', MARK];

const changed = (what: string) =>
  new NexJobError(
    `${what}, so a store was in use during the copy. Stop all that uses them, and copy to an empty store`,
  );

/** The counts of each queue and state as a copy should have them, in a fixed order. */
function tally(counts: readonly StateCount[]): string {
  const totals = new Map<string, number>();
  for (const { queue, state, count } of counts) {
    const key = `${queue}\n${state === 'processing' ? 'enqueued' : state}`;
    totals.set(key, (totals.get(key) ?? 0) + count);
  }
  return digest(JSON.stringify([...totals].sort()));
}

/** No node is live, so a job that is `processing` was held by one that died, and is copied as `enqueued`. */
const withoutHolder = (job: StoredJob): StoredJob =>
  job.state === 'processing' ? { ...applyMove(release(job), job.revision), notes: job.notes } : job;

const countsOf = (store: StoreClient) => store.call((open) => open.counts());
const sum = (counts: readonly StateCount[]) => sumOf(counts, ({ count }) => count);

async function refuseLiveNodes(store: StoreClient, which: string): Promise<void> {
  const live = (await new Records<NodeRecord>(store, 'node').all())
    .map(({ value }) => value)
    .filter((node) => store.now() < node.beatAt + node.heartbeatTimeout);
  if (live.length === 0) return;
  const named = live.slice(0, 5).map(({ host, pid }) => `${host}, process ${pid}`);
  const advice = 'Stop them first. One that was killed counts as live until its heartbeat times out';
  throw new NexJobError(`The ${which} store has live nodes (${named.join('; ')}). ${advice}`);
}

/** One run of a copy. It moves rows as they are stored, so it needs neither the jobs' code nor their codec. */
class Copy {
  private readonly copied = { jobs: 0, records: 0, totalJobs: 0 };
  private readonly marks: Records<Mark>;

  constructor(
    private readonly source: StoreClient,
    private readonly target: StoreClient,
    private readonly options: Pick<CopyOptions, 'onProgress'>,
  ) {
    this.marks = new Records(target, MARK);
  }

  async run(): Promise<Copied> {
    const { source, target } = this;
    await source.ready();
    await refuseLiveNodes(source, 'source');
    const kinds = await this.kindsToCopy();
    const counts = await countsOf(source);
    await target.ready();
    await refuseLiveNodes(target, 'target');
    const { mark, resumed } = await this.markTarget(tally(counts));
    this.copied.totalJobs = sum(counts);

    await this.copyJobs(counts, resumed);
    for (const kind of kinds) await this.copyRecords(kind, mark.revision);

    await refuseLiveNodes(source, 'source');
    await this.verify(tally(counts));
    await this.write({ records: [this.marks.delete(mark)] });
    return { jobs: this.copied.jobs, records: this.copied.records };
  }

  private async kindsToCopy(): Promise<string[]> {
    const { source, target } = this;
    const kinds = await source.call(async (store) => store.recordKinds?.());
    if (!kinds) throw new ConfigurationError(`The ${source.storage.name} store cannot list its records for a copy`);
    if (kinds.includes(INBOX) && !target.storage.hasInbox) {
      throw new NexJobError('Jobs that were enqueued in SQL are still in the inbox. Let a worker take them first');
    }
    return kinds.filter((kind) => !LEFT_BEHIND.includes(kind));
  }

  private async markTarget(source: string) {
    const earlier = await this.marks.one(MARK);
    if (earlier && earlier.value.source !== source) throw changed('The target holds part of a copy of other jobs');
    if (earlier) return { mark: earlier, resumed: true };
    if (sum(await countsOf(this.target)) > 0) throw new NexJobError('The target store already has jobs');
    const mark = { key: MARK, revision: this.target.newId() };
    await this.write({ revision: mark.revision, records: [this.marks.put(MARK, undefined, { source })] });
    return { mark, resumed: false };
  }

  /** One batch is read while the one before it is written. */
  private async copyJobs(counts: readonly StateCount[], resumed: boolean): Promise<void> {
    let writing = Promise.resolve();
    try {
      for (const { queue, state } of counts) {
        for await (const page of this.source.scan({ queue, state })) {
          for await (const inserts of this.readWhole(resumed ? await this.notYetCopied(page) : page)) {
            await writing;
            writing = this.write({ inserts });
            writing.catch(ignore);
          }
          await this.advance('jobs', page.length);
        }
      }
    } finally {
      await writing;
    }
  }

  private async notYetCopied(jobs: readonly StoredJob[]): Promise<StoredJob[]> {
    const copies = await this.target.get(jobs.map(({ id }) => id));
    for (const job of jobs.map(withoutHolder)) {
      const copy = copies.get(job.id) ?? job;
      const fields = ['state', 'attempts', 'runAt', 'meta'] as const;
      if (fields.some((field) => copy[field] !== job[field])) throw changed(`Job ${job.id} differs from its copy`);
    }
    return jobs.filter(({ id }) => !copies.has(id));
  }

  /** Gives the jobs with their bodies and notes, in batches of a bounded size. */
  private async *readWhole(jobs: readonly StoredJob[]): AsyncGenerator<StoredJob[]> {
    const isLarge = (job: StoredJob) => job.input === undefined || job.result === undefined;
    for (const some of [jobs.filter((job) => !isLarge(job)), ...chunks(jobs.filter(isLarge), LARGE_JOBS)]) {
      const ids = some.map(({ id }) => id);
      const whole = await this.source.get(ids, { bodies: true, notes: true });
      const rows = ids.flatMap((id) => whole.get(id) ?? []).map(withoutHolder);
      yield* batches(rows, PAGE_SIZE, weightOf);
    }
  }

  /** All the records get one revision, because a cohort knows its idempotency keys by their having its own. */
  private async copyRecords(kind: string, revision: string): Promise<void> {
    for await (const page of this.recordPages(kind)) {
      const changes = await this.differences(kind, page);
      for (const records of batches(changes, PAGE_SIZE, ({ value }) => value!.length)) {
        await this.write({ revision, records });
      }
      await this.advance('records', page.length);
    }
  }

  /** The changes that would give the target these records. */
  private async differences(kind: string, records: readonly StoredRecord[]): Promise<RecordChange[]> {
    const found = await this.target.call((store) => store.records({ kind, keys: records.map(({ key }) => key) }));
    const copies = new Map(found.map((copy) => [copy.key, copy]));
    return records.flatMap(({ key, value, dueAt }) => {
      const copy = copies.get(key);
      return copy?.value === value && copy.dueAt === dueAt
        ? []
        : { kind, key, value, dueAt, expected: copy?.revision ?? null };
    });
  }

  private async *recordPages(kind: string): AsyncGenerator<StoredRecord[]> {
    let after: string | undefined;
    do {
      const { records, next } = await this.source.call(async (store) => {
        if (store.scanRecords) return store.scanRecords(kind, after);
        const records = await store.records({ kind, prefixes: [''], after, limit: PAGE_SIZE });
        return { records, next: records.at(-1)?.key };
      });
      yield* chunks(records, PAGE_SIZE);
      after = next;
    } while (after !== undefined);
  }

  private async verify(expected: string): Promise<void> {
    const [now, copied] = await Promise.all([countsOf(this.source), countsOf(this.target)]);
    if (tally(now) !== expected || tally(copied) !== expected) {
      throw changed(
        `The counts differ by queue or status (${sum(now)} jobs in the source, ${sum(copied)} in the target)`,
      );
    }
    for (const kind of await this.kindsToCopy()) {
      for await (const page of this.recordPages(kind)) {
        if ((await this.differences(kind, page)).length > 0)
          throw changed(`A record of kind "${kind}" differs from its copy`);
        await this.advance('records', 0);
      }
    }
  }

  private async write(part: Partial<Write>): Promise<void> {
    const write = { revision: this.target.newId(), inserts: [], moves: [], records: [], ...part };
    const applied = await this.target.call((store) => store.commit(write), { writes: true });
    if (!applied) throw changed('The target refused a write');
  }

  private async advance(what: keyof Copied, count: number): Promise<void> {
    this.copied[what] += count;
    await this.options.onProgress?.({ ...this.copied });
  }
}

/**
 * Copies every job and record to another store of any kind, and checks the result. Nothing may use either store
 * meanwhile. If it stops part of the way, call it again.
 */
export async function copyStore(options: CopyOptions): Promise<Copied> {
  const { from, to, logger = consoleLogger, ...rest } = checkOptions('copyStore', copyOptions, options);
  const context = { clock: systemClock, logger, timeout: TIMEOUT };
  const [source, target] = [new StoreClient(from, context), new StoreClient(to, context)];
  try {
    return await new Copy(source, target, rest).run();
  } finally {
    await Promise.allSettled([source.close(), target.close()]);
  }
}
