import type { Engine } from '../engine/engine.js';
import { hasConsequences, weightOf } from '../engine/writer.js';
import { StoppedError, StorageUnavailableError } from '../errors.js';
import { summarise } from '../jobs/failure.js';
import { metaOf, metaText } from '../jobs/meta.js';
import type { Transition } from '../jobs/transitions.js';
import type { StoredJob } from '../storage/rows.js';
import { Condition } from '../support/async.js';
import { Batcher } from '../support/batcher.js';
import { backoff, sleep } from '../support/clock.js';
import { halves } from '../support/lists.js';

/** A move of a job that this node holds. */
export interface Settlement {
  readonly move: Transition;
  /** A caller's transaction may have the job locked, so the move must not wait in a shared batch. */
  readonly mayBeLocked?: boolean;
  /** Hears whether the move was stored; if not, it may be given the job as it now is. */
  readonly done?: ((applied: boolean, current?: StoredJob) => void) | undefined;
  /** For a move that can be done without: hears, instead of `done`, that the store will not take it. */
  readonly refused?: (error: unknown) => void;
}

/** After this many refusals of one move, it is given up, or tried without its result, error and notes as well. */
const REFUSALS_BEFORE_BARE = 3;

function bare(move: Transition): Transition {
  const meta = { ...metaOf({ meta: move.meta ?? move.job.meta }), resultLost: 'the store refused it' };
  const error = move.error && summarise({ name: 'Error', message: 'The store refused the details of this error' });
  return { ...move, error, notes: undefined, ...(move.result && { result: '', meta: metaText(meta) }) };
}

/** Stores outcomes in batches. It keeps trying until the store has answered, so a success never becomes a failure. */
export class Settler {
  /** Moves that have no answer yet. */
  pending = 0;
  /** Why the last write failed, if it did. */
  failure: unknown;
  readonly idle = new Condition(() => this.pending === 0);
  private readonly batcher: Batcher<Settlement>;

  constructor(
    private readonly engine: Engine,
    private readonly onSettled: () => void,
  ) {
    this.batcher = new Batcher(engine.clock, {
      size: 2000,
      inFlight: 2,
      weigh: ({ move }) => weightOf(move),
      send: (batch) => this.send(batch),
    });
  }

  add(settlement: Settlement): void {
    this.pending++;
    this.batcher.add(settlement);
  }

  /** Stores a move of notes, and says whether it applied. Rejects if the store refuses it. */
  store(move: Transition): Promise<boolean> {
    return new Promise((done, refused) => this.add({ move, done, refused }));
  }

  private async send(batch: readonly Settlement[]): Promise<void> {
    const plain: Settlement[] = [];
    const guarded: Settlement[] = [];
    for (const each of batch) (each.mayBeLocked || hasConsequences(each.move) ? guarded : plain).push(each);
    await Promise.all([this.persist(plain, this.settle), this.persist(guarded, this.commit)]);
    this.idle.check();
    this.onSettled();
  }

  private async persist(batch: readonly Settlement[], write: typeof this.settle): Promise<void> {
    if (batch.length === 0) return;
    const { store, clock } = this.engine;
    const revision = store.newId();
    const first = batch[0]!;
    let stripped = false;
    for (let failures = 0, refusals = 0; ; failures++) {
      try {
        await write(stripped ? [{ ...first, move: bare(first.move) }] : batch, revision);
        this.failure = undefined;
        return;
      } catch (error) {
        this.failure = error;
        if (error instanceof StoppedError) return batch.forEach((each) => void this.answer(each, false));
        const refused = !(error instanceof StorageUnavailableError);
        if (refused && batch.length > 1) {
          await Promise.all(halves(batch).map((half) => this.persist(half, write)));
          return;
        }
        refusals += Number(refused);
        const hopeless = refused && refusals >= REFUSALS_BEFORE_BARE;
        if (hopeless && first.refused) {
          this.pending--;
          return first.refused(error);
        }
        this.engine.report(error, 'storing the outcome of a job');
        // Only straight after the whole move, so that a store which was refusing everything gets it all when it recovers.
        stripped = hopeless && !stripped;
        if (!stripped) await sleep(clock, backoff(clock, failures, 50, 1000));
      }
    }
  }

  private readonly settle = async (batch: readonly Settlement[], revision: string): Promise<void> => {
    const applied = await this.engine.writer.settle(
      batch.map((each) => each.move),
      revision,
    );
    for (let index = 0; index < batch.length; index++) this.answer(batch[index]!, applied[index]!);
  };

  /** A commit also fails when a transaction has the job locked, so each failure is checked against the job. */
  private readonly commit = async (batch: readonly Settlement[]): Promise<void> => {
    const { writer, store, clock } = this.engine;
    const applied = await writer.commitEach(
      batch.map(({ move }) => ({ moves: [move] })),
      { byHolder: true },
    );
    const jobs = await store.get(batch.flatMap(({ move }, index) => (applied[index] ? [] : move.job.id)));
    for (const [index, each] of batch.entries()) {
      const current = jobs.get(each.move.job.id);
      if (current?.revision === each.move.job.revision) clock.after(100, () => this.batcher.add(each));
      else this.answer(each, applied[index]!, current);
    }
  };

  private answer({ done }: Settlement, applied: boolean, current?: StoredJob): void {
    this.pending--;
    done?.(applied, current);
  }
}
