import type { Engine } from '../engine/engine.js';
import type { Change } from '../engine/writer.js';
import { ConfigurationError, StorageUnavailableError } from '../errors.js';
import type { Enqueued } from '../jobs/enqueue-types.js';
import type { StoredJob } from '../storage/rows.js';
import { Condition } from '../support/async.js';
import { Batcher, type BatcherOptions } from '../support/batcher.js';
import { bisect } from '../support/bisect.js';
import { afterMicrotasks } from '../support/clock.js';
import { batches, halves } from '../support/lists.js';
import { DebounceBatcher } from './debounce-batcher.js';
import { checkSharedKey, sortGraph } from './graph.js';
import { type Candidate, type GuardedParts, GuardedWrite } from './guarded.js';
import type { JobBuilder } from './job-builder.js';
import { debounceKeyOf, keyOf } from './keys.js';
import { type NewJob, needsGuards, rowOf } from './new-job.js';
import { MAX_GRAPH_JOBS } from './options.js';

const BATCH_SIZE = 1000;
/** For fewer calls than this, a second statement costs more than it saves. */
const SPREAD_FROM = 64;
/** The most input, in characters, that one all-or-nothing write may carry. */
const MAX_ATOMIC_INPUT = 128 * 1024 * 1024;

/** One caller's job, waiting to share a statement with others. */
interface Request {
  readonly job: NewJob;
  readonly fence: StoredJob | undefined;
  resolve(answer: Enqueued): void;
  reject(error: unknown): void;
}

/** Flushes after the pending promise callbacks, which may enqueue too. A turn of the event loop would slow a lone call. */
const soon = afterMicrotasks;

const contendedKeyOf = (job: NewJob) => debounceKeyOf(job) ?? keyOf(job);
const createdBy = ({ id }: StoredJob, job: NewJob): NewJob => ({ ...job, meta: { ...job.meta, createdBy: id } });

const sizeOf = (job: NewJob) => job.input.length;
const weigh = (request: Request) => request.job.input.length;

/**
 * Stores new jobs. Single calls that arrive together share a statement, and one that the store refuses fails alone.
 * `fence` is the running job on whose behalf a call is made.
 */
export class Enqueuer {
  private readonly plain: Batcher<Request>;
  private readonly guarded: Batcher<Request>;
  private readonly debounced: DebounceBatcher;
  /** Keys that a shared batch could not take, each with the write that is still trying for it. */
  private readonly contended = new Map<string, Promise<unknown>>();
  /** The last write in each of the callers' transactions. */
  private readonly lastWrites = new WeakMap<object, Promise<unknown>>();
  /** Calls that are being stored outside the batchers. */
  private unbatched = 0;
  private readonly noneUnbatched = new Condition(() => this.unbatched === 0);

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'writer' | 'clock' | 'events'>,
    readonly builder: JobBuilder,
    private readonly parts: GuardedParts,
  ) {
    const batcher = (
      pace: Pick<BatcherOptions<Request>, 'inFlight' | 'soon' | 'spreadFrom'>,
      send: (batch: Request[]) => Promise<void>,
    ) => new Batcher<Request>(engine.clock, { size: BATCH_SIZE, weigh, send, ...pace });
    const spreadFrom = engine.store.storage.embedded ? undefined : SPREAD_FROM;
    this.plain = batcher({ inFlight: 2, soon, spreadFrom }, (batch) =>
      this.sendBatch(batch, this.plain, (some) => this.sendPlain(some)),
    );
    // One at a time, so that ordered jobs are stored in the order of the calls.
    this.guarded = batcher({ inFlight: 1 }, (batch) =>
      this.sendBatch(batch, this.guarded, (some) => this.sendGuarded(some)),
    );
    this.debounced = new DebounceBatcher(
      engine,
      (requests) => new GuardedWrite(engine, parts, this.identify(requests), undefined),
    );
  }

  enqueue(given: unknown, input: unknown, options: unknown, fence?: StoredJob): Promise<Enqueued> {
    try {
      const job = this.builder.one(given, input, options);
      return job instanceof Promise ? this.track(job.then((made) => this.add(made, fence))) : this.add(job, fence);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /** Stores one job, sharing a statement if it can. */
  add(job: NewJob, fence?: StoredJob): Promise<Enqueued> {
    if (job.options.tx !== undefined) return this.track(this.store([job], fence)).then((answers) => answers[0]!);
    if (job.debounce && !job.policy.ordered) {
      const debounceKey = debounceKeyOf(job)!;
      return new Promise((resolve, reject) => this.debounced.add({ job, fence, debounceKey, resolve, reject }));
    }
    const ahead = this.contended.size > 0 && this.contended.get(contendedKeyOf(job) ?? '');
    if (ahead) {
      const alone = async () => (await this.store([job], fence))[0]!;
      return this.track(ahead.then(() => this.add(job, fence), alone));
    }
    const batcher = needsGuards(job) || fence ? this.guarded : this.plain;
    return new Promise((resolve, reject) =>
      batcher.add({ job: fence ? createdBy(fence, job) : job, fence, resolve, reject }),
    );
  }

  async enqueueMany(first: unknown, second: unknown, third: unknown, fence?: StoredJob): Promise<Enqueued[]> {
    const jobs = this.builder.many(first, second, third);
    return this.track(jobs instanceof Promise ? jobs.then((made) => this.store(made, fence)) : this.store(jobs, fence));
  }

  async enqueueGraph(graph: unknown, options: unknown): Promise<Record<string, Enqueued>> {
    if (typeof graph !== 'object' || graph === null || Array.isArray(graph)) {
      throw new ConfigurationError('enqueueGraph: the graph must be an object of { job, input, after } by key');
    }
    const keys = Object.keys(graph);
    if (keys.length > MAX_GRAPH_JOBS) {
      throw new ConfigurationError(
        `enqueueGraph: a graph can have at most ${MAX_GRAPH_JOBS} jobs (got ${keys.length})`,
      );
    }
    const storing = async () => {
      const jobs = await this.builder.items('enqueueGraph', Object.entries(graph), keys.length, options);
      const nodes = sortGraph(keys, jobs);
      checkSharedKey(nodes, options);
      const tx = await this.begin(jobs);
      const now = this.engine.store.now();
      const ids = nodes.map(() => this.engine.store.newId(now));
      const candidates = nodes.map(({ job, parents, children }, position) => ({
        job,
        parents,
        id: ids[position]!,
        children: children.length > 0 ? children.map((child) => ids[child]!) : undefined,
      }));
      const answers = await this.writeGuarded(candidates, tx);
      const byKey = new Map(nodes.map(({ key }, position) => [key, answers[position]!]));
      return Object.fromEntries(keys.map((key) => [key, byKey.get(key)!]));
    };
    return this.track(storing());
  }

  /** Resolves once every call made so far has its answer. */
  async flush(): Promise<void> {
    const batchers = [this.plain, this.guarded, this.debounced];
    do await Promise.all([...batchers.map(({ empty }) => empty.reached()), this.noneUnbatched.reached()]);
    while (this.unbatched > 0 || batchers.some(({ pending }) => pending > 0));
  }

  /** Stores one caller's jobs, in order, in as many statements as they need. */
  async store(given: readonly NewJob[], fence?: StoredJob): Promise<Enqueued[]> {
    const jobs = fence ? given.map((job) => createdBy(fence, job)) : given;
    const tx = await this.begin(jobs);
    // A guard would lock the running job for as long as the caller's transaction lasts.
    const guard = tx === undefined ? fence : undefined;
    const guarded = guard !== undefined || jobs.some(needsGuards);
    // These can be refused for what is in the store, and a refused call must have stored nothing.
    const atomic =
      guarded && jobs.some(({ options }) => options.after ?? options.duplicatePolicy?.startsWith('reject'));
    const answers: Enqueued[][] = [];
    try {
      for (const some of atomic ? [jobs] : batches(jobs, BATCH_SIZE, sizeOf)) {
        const requests = guarded && some.map((job) => ({ job, fence: guard }));
        answers.push(await (requests ? this.writeGuarded(this.identify(requests), tx) : this.insert(some, tx)));
      }
    } catch (error) {
      if (answers.length === 0 || !(error instanceof Error)) throw error;
      const stored = `The first ${answers.flat().length} of ${jobs.length} jobs were stored`;
      if (!(error instanceof StorageUnavailableError))
        throw Object.assign(error, { message: `${error.message}. ${stored}` });
      throw new StorageUnavailableError(`${stored}, and then the store became unavailable`, 'unknown', {
        cause: error,
      });
    }
    return answers.length === 1 ? answers[0]! : answers.flat();
  }

  /** Stores one batch, all or none, under ids that the caller keeps, so it can be `repeated` after any fault. */
  async storeAs(candidates: readonly Candidate[], repeated: boolean): Promise<Enqueued[]> {
    // A store recognises only an exact repeat, and this one would have other times and another revision.
    const stored = repeated ? await this.engine.store.get(candidates.map(({ id }) => id)) : undefined;
    if (stored?.size) return candidates.map(({ id }) => ({ id, duplicate: !stored.has(id) }));
    if (candidates.some(({ job, failure }) => needsGuards(job) || failure)) return this.writeGuarded(candidates);
    const now = this.engine.store.now();
    await this.engine.writer.insert(candidates.map(({ job, id }) => rowOf(job, id, now)));
    return candidates.map(({ id }) => ({ id, duplicate: false }));
  }

  /** The write that would store some jobs, none of which has a key. */
  plan(candidates: readonly Candidate[]): Promise<Change> {
    return new GuardedWrite(this.engine, this.parts, candidates, undefined).plan();
  }

  /** Waits for the store, and gives the transaction that the jobs share. */
  private async begin(jobs: readonly NewJob[]): Promise<unknown> {
    const tx = jobs[0]?.options.tx;
    if (jobs.some(({ options }) => options.tx !== tx)) {
      throw new ConfigurationError('The jobs of one call must all have the same "tx", or none');
    }
    await this.engine.store.ready(tx);
    return tx;
  }

  private async insert(jobs: readonly NewJob[], tx?: unknown): Promise<Enqueued[]> {
    const { store, writer } = this.engine;
    const now = store.now();
    const rows = jobs.map((job) => rowOf(job, store.newId(now), now));
    await (tx === undefined ? writer.insert(rows) : this.inTurn(tx, () => writer.insert(rows, tx)));
    return rows.map(({ id }) => ({ id, duplicate: false }));
  }

  private identify(requests: readonly Pick<Candidate, 'job' | 'fence' | 'debounceKey'>[]): Candidate[] {
    const now = this.engine.store.now();
    return requests.map(({ job, fence, debounceKey }) => ({
      job,
      fence,
      debounceKey,
      id: this.engine.store.newId(now),
    }));
  }

  private async writeGuarded(candidates: readonly Candidate[], tx?: unknown): Promise<Enqueued[]> {
    if (candidates.reduce((size, { job }) => size + sizeOf(job), 0) > MAX_ATOMIC_INPUT) {
      throw new ConfigurationError('Jobs that are stored all or none can have at most 128 MiB of input in all');
    }
    const { attempt } = new GuardedWrite(this.engine, this.parts, candidates, tx);
    return this.inTurn(tx, () => this.engine.writer.untilApplied('enqueue', attempt));
  }

  /** A transaction is one connection, so calls that share it go one at a time, in the order made. */
  inTurn<T>(tx: unknown, write: () => Promise<T>): Promise<T> {
    if (Object(tx) !== tx) return write();
    const turn = this.lastWrites.get(tx as object)?.then(write, write) ?? write();
    this.lastWrites.set(tx as object, turn);
    return turn;
  }

  private async sendPlain(batch: readonly Request[]): Promise<void> {
    const answers = await this.insert(batch.map((request) => request.job));
    for (let index = 0; index < batch.length; index++) batch[index]!.resolve(answers[index]!);
  }

  private async sendGuarded(batch: readonly Request[]): Promise<void> {
    const candidates = this.identify(batch);
    const { attempt } = new GuardedWrite(this.engine, this.parts, candidates, undefined);
    const answers = (await attempt()) ?? (await attempt());
    if (answers) for (const [index, request] of batch.entries()) request.resolve(answers[index]!);
    else if (batch.length > 1) {
      const send = (half: Request[]) => this.sendBatch(half, this.guarded, (some) => this.sendGuarded(some));
      // Each halving may wait on the contended key. Only ordered jobs must keep the next batch waiting meanwhile.
      const ordered = batch.filter(({ job }) => job.policy.ordered);
      const others = batch.filter(({ job }) => !job.policy.ordered);
      if (others.length > 0) void this.track(Promise.all(halves(others).map(send)));
      if (ordered.length > 0) for (const half of halves(ordered)) await send(half);
    } else this.waitAlone(batch[0]!, candidates);
  }

  /** Someone's open transaction holds its key. Later calls with that key wait behind it, and batches go on. */
  private waitAlone({ job, resolve, reject }: Request, candidates: readonly Candidate[]): void {
    const key = contendedKeyOf(job);
    const writing = this.writeGuarded(candidates).finally(() => key && this.contended.delete(key));
    if (key) this.contended.set(key, writing);
    this.track(writing).then(([answer]) => resolve(answer!), reject);
  }

  /** Sends a batch. A request that the store refuses fails alone. */
  private async sendBatch(
    batch: readonly Request[],
    from: Batcher<Request>,
    send: (some: readonly Request[]) => Promise<void>,
  ): Promise<void> {
    await bisect(batch, async (some) => {
      let connected = false;
      try {
        const ready = this.engine.store.ready();
        if (ready) await ready;
        connected = true;
        await send(some);
      } catch (error) {
        if (error instanceof StorageUnavailableError) {
          // The requests behind it would each wait out a deadline of their own.
          const unsent = new StorageUnavailableError('The store is unavailable', 'notApplied', { cause: error.cause });
          for (const request of from.takeWaiting()) request.reject(unsent);
        } else if (connected && some.length > 1) return false;
        for (const request of some) request.reject(error);
      }
      return true;
    });
  }

  /** Makes `flush` wait for some work. */
  track<T>(work: Promise<T>): Promise<T> {
    this.unbatched++;
    return work.finally(() => {
      this.unbatched--;
      this.noneUnbatched.check();
    });
  }
}
