import { CodecError } from '../engine/codecs.js';
import type { Engine } from '../engine/engine.js';
import { weightOf } from '../engine/writer.js';
import { StoppedError, StorageUnavailableError } from '../errors.js';
import { messageOf, summarise } from '../jobs/failure.js';
import { metaOf, metaText } from '../jobs/meta.js';
import type { Transition } from '../jobs/transitions.js';
import type { StoredJob } from '../storage/rows.js';
import { Condition } from '../support/async.js';
import { Batcher } from '../support/batcher.js';
import { bisect } from '../support/bisect.js';
import { backoff, sleep } from '../support/clock.js';
import type { LineHandover } from '../workflows/line-handover.js';
import type { LineHolds } from '../workflows/line-holds.js';

/** A move of a job that this node holds. */
export interface Settlement {
  readonly move: Transition;
  /** Whether a caller's transaction may have the job locked, in which case the move must not hold up a batch. */
  readonly mayBeLocked?: boolean;
  /** Hears whether the move was stored. If it was not, it may be given the job as it now is. */
  readonly done?: ((applied: boolean, current?: StoredJob) => void) | undefined;
  /** Makes the move optional: if the store keeps refusing it, this is called in place of `done`. */
  readonly refused?: (error: unknown) => void;
}

/** After this many refusals an optional move is given up, and any other is also tried without its details. */
const MOST_REFUSALS = 3;
/** How long a move waits for a transaction that has its job locked, before it is tried again. */
const LOCK_WAIT = 100;

/** The same move without its result, error and notes, which are what a store is most likely to refuse. */
function withoutDetails(move: Transition): Transition {
  const meta = { ...metaOf({ meta: move.meta ?? move.job.meta }), resultLost: 'the store refused it' };
  const error = move.error && summarise({ name: 'Error', message: 'The store refused the details of this error' });
  return { ...move, error, notes: undefined, ...(move.result && { result: '', meta: metaText(meta) }) };
}

const needsCommit = ({ move, mayBeLocked }: Settlement) => mayBeLocked || move.effects !== undefined;

/** Stores outcomes in batches. It keeps trying until the store has answered, so a success never becomes a failure. */
export class Settler {
  /** Why the last write failed, if it did. */
  failure: unknown;
  readonly idle = new Condition(() => this.size === 0);
  private readonly batcher: Batcher<Settlement>;
  /** Moves that the store has refused or found locked. Each is tried again apart, so that it holds up no other. */
  private readonly apart = new Set<Settlement>();
  /** Why the store refuses some of those even without their details, by the id of the job. */
  private readonly refusals = new Map<string, unknown>();
  /** How many moves were already apart when the store last accepted a write. */
  private excused = 0;
  /** Moves that return a job to the lane that it came from. */
  private readonly returning = new Set<Settlement>();
  /** The sum of the clock's steps when each move that sets a due time was made. */
  private readonly datedAt = new WeakMap<Transition, number>();

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'writer' | 'clock' | 'report'>,
    private readonly handover: Pick<LineHandover, 'commit'>,
    private readonly holds: Pick<LineHolds, 'release'>,
    private readonly onProgress: () => void,
  ) {
    this.batcher = new Batcher(engine.clock, {
      size: 2000,
      inFlight: 2,
      weigh: ({ move }) => weightOf(move),
      send: (batch) => this.send(batch),
      onSent: this.progressed,
    });
  }

  /** How many moves wait for the store, leaving out those that it refuses while it accepts others. */
  get backlog(): number {
    return this.size - Math.min(this.excused, this.apart.size);
  }

  /** Says which job's outcome the store keeps refusing, if any. */
  get problem(): string | undefined {
    const [first] = this.refusals;
    return first && `The store refuses the outcome of job ${first[0]}: ${messageOf(first[1])}`;
  }

  /** Whether jobs are on their way back to their lanes, so that a claim would overtake them. */
  get isGivingBack(): boolean {
    return this.returning.size > 0;
  }

  /** The jobs whose moves have no answer yet. */
  get jobs(): StoredJob[] {
    return [...this.batcher.items, ...this.apart].map(({ move }) => move.job);
  }

  add(settlement: Settlement): void {
    const { move } = settlement;
    if (move.state === 'scheduled' && !this.datedAt.has(move)) this.datedAt.set(move, this.engine.store.time.steps);
    this.batcher.add(settlement);
  }

  /** Lets go of a job that was taken from this node, once its handler is not running. */
  addLost(job: StoredJob): void {
    this.holds.release(job);
  }

  /** Stores the move of a job that was claimed but not started. */
  addUnstarted(move: Transition): void {
    const settlement = { move, done: () => this.returning.delete(settlement) };
    if (move.state === 'enqueued' && move.lane === move.job.lane) this.returning.add(settlement);
    this.add(settlement);
  }

  /** Stores a move that sets only notes, and says whether it applied. Rejects if the store refuses it. */
  storeNotes(move: Transition): Promise<boolean> {
    return new Promise((done, refused) => this.add({ move, done, refused }));
  }

  private get size(): number {
    return this.batcher.pending + this.apart.size;
  }

  private readonly progressed = (): void => {
    this.idle.check();
    this.onProgress();
  };

  private async send(batch: readonly Settlement[]): Promise<void> {
    const parts = [batch.filter((each) => !needsCommit(each)), batch.filter(needsCommit)];
    const refused = await Promise.all(parts.map((part) => bisect(part, (some) => this.write(some, true))));
    for (const each of refused.flat()) this.setApart(each, () => this.retryRefused(each));
  }

  private setApart(settlement: Settlement, retry: () => Promise<void>): void {
    const entry = { ...settlement };
    this.apart.add(entry);
    this.returning.delete(settlement);
    void retry().then(() => {
      this.apart.delete(entry);
      this.progressed();
    });
  }

  private async retryEncoding(settlement: Settlement): Promise<void> {
    if (!(await this.write([settlement]))) await this.retryRefused(settlement);
  }

  private async retryRefused(settlement: Settlement): Promise<void> {
    const { clock } = this.engine;
    const { move, refused } = settlement;
    for (let refusals = 1; ; refusals++) {
      const error = this.failure;
      if (refusals >= MOST_REFUSALS && refused) return refused(error);
      if (refusals === 1) this.engine.report(error, 'storing the outcome of a job');
      if (refusals >= MOST_REFUSALS) {
        // This comes straight after a try of the whole move, so that a store which had refused everything gets it all.
        if (await this.write([{ ...settlement, move: withoutDetails(this.redated(settlement)) }])) break;
        this.refusals.set(move.job.id, error);
      }
      await sleep(clock, backoff(clock, refusals, 25, 2000));
      if (await this.write([settlement])) break;
    }
    this.refusals.delete(move.job.id);
  }

  /** Writes moves of one kind, through any outage, and answers `false` if the store refuses them. */
  private async write(batch: readonly Settlement[], inBatcher = false): Promise<boolean> {
    const { store, clock } = this.engine;
    const revision = store.newId();
    for (let failures = 0; ; failures++) {
      try {
        await (needsCommit(batch[0]!) ? this.commit(batch) : this.settle(batch, revision));
        this.failure = undefined;
        this.excused = this.apart.size;
        return true;
      } catch (error) {
        this.failure = error;
        if (error instanceof StoppedError) for (const { done } of batch) done?.(false);
        if (!(error instanceof StorageUnavailableError)) return error instanceof StoppedError;
        this.engine.report(error, 'storing the outcome of a job');
        if (inBatcher && error.cause instanceof CodecError) {
          // The codec may fail for these values only, so they keep trying where they hold up no other.
          for (const each of batch) this.setApart(each, () => this.retryEncoding(each));
          return true;
        }
        await sleep(clock, backoff(clock, failures, 50, 1000));
      }
    }
  }

  private async settle(batch: readonly Settlement[], revision: string): Promise<void> {
    const moves = batch.map(this.redated);
    const applied = await this.engine.writer.settle(moves, revision);
    for (let index = 0; index < batch.length; index++) this.answer(batch[index]!, applied[index]!);
  }

  /** A due time that was set before the clock stepped back, and is stored after it, would wait out the whole step. */
  private readonly redated = ({ move }: Settlement): Transition => {
    if (move.state !== 'scheduled') return move;
    const { steps } = this.engine.store.time;
    const step = steps - (this.datedAt.get(move) ?? steps);
    return step < 0 ? { ...move, runAt: move.runAt! + step } : move;
  };

  private answer({ move, done }: Settlement, applied: boolean, current?: StoredJob): void {
    if (!applied && move.state) this.addLost(move.job);
    done?.(applied, current);
  }

  /** A commit also fails if a record has changed or a transaction has the job locked, so the job is read to find out. */
  private async commit(batch: readonly Settlement[]): Promise<void> {
    const { store, clock } = this.engine;
    const applied = await this.handover.commit(batch.map(this.redated));
    const jobs = await store.get(batch.flatMap(({ move }, index) => (applied[index] ? [] : move.job.id)));
    for (const [index, each] of batch.entries()) {
      const { job } = each.move;
      const current = jobs.get(job.id);
      if (current?.revision !== job.revision) this.answer(each, applied[index]!, current);
      else this.setApart(each, () => sleep(clock, LOCK_WAIT).then(() => this.add(each)));
    }
  }
}
