import type { Engine } from '../engine/engine.js';
import { StorageUnavailableError } from '../errors.js';
import type { Enqueued } from '../jobs/enqueue-types.js';
import type { StoredJob } from '../storage/rows.js';
import { Condition } from '../support/async.js';
import { Batcher } from '../support/batcher.js';
import { batchLength, chunks, groupBy, halves } from '../support/lists.js';
import type { GuardedWrite } from './guarded.js';
import type { NewJob } from './new-job.js';
import { RecentBursts } from './recent-bursts.js';

const BATCH_SIZE = 1000;
/** A batch has at most this many keys, so that a busy producer prepares one while the store works on another. */
const KEYS_PER_BATCH = 50;
/** How long a key that other producers are writing too is kept apart from the rest, in milliseconds. */
const CONTENDED_FOR = 2000;

/** One caller's debounced job. */
export interface DebouncedRequest {
  readonly job: NewJob;
  readonly fence: StoredJob | undefined;
  readonly debounceKey: string;
  resolve(answer: Enqueued): void;
  reject(error: unknown): void;
}

/** The calls of one key that are written together. */
type Group = readonly DebouncedRequest[];

const keyOf = (group: Group) => group[0]!.debounceKey;
const onlyReplaces = ({ job, fence }: DebouncedRequest) => !fence && job.options.idempotencyKey === undefined;
const weigh = ({ job }: DebouncedRequest) => job.input.length;

/**
 * Gathers debounced enqueues into writes. A key is in one write at a time, so its calls apply in the order made, and
 * those that come meanwhile cost one change together. A key that meets conflicts holds up no other.
 */
export class DebounceBatcher {
  readonly empty = new Condition(() => this.waiting.size === 0);
  /** The calls that have not been sent, for each key that has any or is being written. */
  private readonly waiting = new Map<string, DebouncedRequest[]>();
  private readonly contended = new Set<string>();
  private contendedUntil = 0;
  private readonly recent: RecentBursts;
  private readonly calmKeys: Batcher<string>;
  private readonly contendedKeys: Batcher<string>;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'writer' | 'events' | 'clock'>,
    private readonly writeOf: (requests: readonly DebouncedRequest[]) => GuardedWrite,
  ) {
    this.recent = new RecentBursts(engine);
    const batcher = () =>
      new Batcher<string>(engine.clock, {
        size: KEYS_PER_BATCH,
        inFlight: 4,
        weigh: (key) => weigh(this.waiting.get(key)!.at(-1)!),
        send: (keys) => this.send(keys),
      });
    this.calmKeys = batcher();
    this.contendedKeys = batcher();
  }

  /** How many keys have calls without an answer. */
  get pending(): number {
    return this.waiting.size;
  }

  add(request: DebouncedRequest): void {
    const { debounceKey: key } = request;
    if (this.waiting.get(key)?.push(request)) return;
    this.waiting.set(key, [request]);
    this.schedule(key);
  }

  private schedule(key: string): void {
    if (this.contended.size > 0 && this.engine.clock.elapsed() > this.contendedUntil) this.contended.clear();
    (this.contended.has(key) ? this.contendedKeys : this.calmKeys).add(key);
  }

  private async send(keys: readonly string[]): Promise<void> {
    const groups = keys.map((key) => {
      const requests = this.waiting.get(key)!;
      return requests.splice(0, batchLength(requests, 0, BATCH_SIZE, weigh));
    });
    await this.write(groups);
  }

  private async write(groups: readonly Group[]): Promise<void> {
    const now = this.engine.store.now();
    const isKnown = (group: Group) => this.recent.knows(keyOf(group), now) && group.every(onlyReplaces);
    const kinds = [...groupBy(groups, isKnown)];
    await Promise.all(kinds.map(([known, some]) => (known ? this.writeKnown(some) : this.readAndWrite(some))));
  }

  private async writeKnown(groups: readonly Group[]): Promise<void> {
    try {
      const outcome = await this.recent.replace(
        groups.map((group) => ({ key: keyOf(group), jobs: group.map(({ job }) => job) })),
      );
      if ('jobs' in outcome) {
        const answersOf = (group: Group, index: number) =>
          group.map(() => ({ id: outcome.jobs[index]!.id, duplicate: true }));
        this.answer(groups, groups.flatMap(answersOf));
      } else if (outcome.changed.length === 0) this.writeApart(groups, true);
      else {
        for (const key of outcome.changed) this.markContended(key);
        void this.write(groups);
      }
    } catch (error) {
      // That write finds the call which is at fault.
      if (!(error instanceof StorageUnavailableError)) await this.readAndWrite(groups);
      else this.refuseAll(groups, error);
    }
  }

  /** Resolves after two tries. Groups that are not stored by then go on apart, without keeping a batch's place. */
  private async readAndWrite(groups: readonly Group[]): Promise<void> {
    const { store, writer } = this.engine;
    const requests = groups.flat();
    for (const group of groups) this.recent.forget(keyOf(group));
    let connected = false;
    try {
      await store.ready();
      connected = true;
      const { attempt, debounced } = this.writeOf(requests);
      const { overtaken, written } = debounced;
      const answers = (await attempt()) ?? (await attempt());
      for (const key of overtaken) this.markContended(key);
      for (const [key, job] of written) if (!this.contended.has(key)) this.recent.remember(key, job);
      if (answers) this.answer(groups, answers);
      else if (groups.length > 1) this.writeApart(groups, overtaken.size === 0);
      else {
        this.markContended(keyOf(requests));
        writer.untilApplied('enqueue', attempt).then(
          (late) => this.answer(groups, late),
          (error) => this.refuse(groups, error),
        );
      }
    } catch (error) {
      if (!connected || error instanceof StorageUnavailableError) this.refuseAll(groups, error);
      else if (groups.length > 1) this.writeApart(groups, false);
      else if (requests.length === 1) this.refuse(groups, error);
      else {
        // A call that is refused fails alone, so the later half waits for its turn again.
        const [earlier, later] = halves(requests);
        this.waiting.get(keyOf(requests))!.unshift(...later!);
        void this.readAndWrite([earlier!]);
      }
    }
  }

  /** A conflict in which nothing had changed comes from an open transaction. Each halving would wait for that again. */
  private writeApart(groups: readonly Group[], locked: boolean): void {
    for (const some of locked ? chunks(groups, 1) : halves(groups)) void this.readAndWrite(some);
  }

  private markContended(key: string): void {
    if (this.contended.size === 0) this.contendedUntil = this.engine.clock.elapsed() + CONTENDED_FOR;
    this.contended.add(key);
    this.recent.forget(key);
  }

  private answer(groups: readonly Group[], answers: readonly Enqueued[]): void {
    let next = 0;
    for (const group of groups) {
      for (const { resolve } of group) resolve(answers[next++]!);
      this.release(keyOf(group));
    }
  }

  private refuse(groups: readonly Group[], error: unknown): void {
    for (const group of groups) {
      for (const { reject } of group) reject(error);
      this.release(keyOf(group));
    }
  }

  /** The calls behind a write that found no store would each wait out a deadline of their own. */
  private refuseAll(groups: readonly Group[], error: unknown): void {
    const unsent =
      error instanceof StorageUnavailableError
        ? new StorageUnavailableError('The store is unavailable', 'notApplied', { cause: error.cause })
        : error;
    const queued = [...this.calmKeys.takeWaiting(), ...this.contendedKeys.takeWaiting()];
    for (const key of [...queued, ...groups.map(keyOf)]) {
      for (const { reject } of this.waiting.get(key)!.splice(0)) reject(unsent);
    }
    for (const key of queued) this.release(key);
    this.refuse(groups, error);
  }

  private release(key: string): void {
    if (this.waiting.get(key)!.length > 0) this.schedule(key);
    else this.waiting.delete(key);
    this.empty.check();
  }
}
