import type { Engine } from '../engine/engine.js';
import { JobAbortedError, StorageUnavailableError } from '../errors.js';
import { toError } from '../jobs/failure.js';
import type { StepKind, StoredStep } from '../jobs/notes.js';
import { UnreadableText } from '../jobs/stored-text.js';
import { never, serially } from '../support/async.js';
import { nextTurn, type Timer } from '../support/clock.js';
import type { HandlerCall } from './handler-call.js';
import type { HeldJob } from './held-job.js';
import { History } from './history.js';
import { OpenWaits, type Wait } from './open-waits.js';
import { NotStarted } from './outcome.js';
import { type Operation, Sequencer } from './sequencer.js';
import type { WaitStore } from './wait-store.js';

/** Resolves once the promise callbacks that are pending, and all that they set off, have run. */
const drained = () => new Promise((resolve) => process.nextTick(resolve));

/**
 * The part of a run that its steps and waits share. After each change it lets the handler go as far as it can, ends the
 * waits that can end, and suspends the job if nothing is left but waiting.
 */
export class DurableRun {
  readonly sequencer: Sequencer;
  private readonly waits: OpenWaits;
  private changes = 0;
  /** The number of changes at which the run has lingered for as long as its job needs. */
  private lingeredAt = -1;
  private timer: Timer | undefined;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'clock' | 'report'>,
    private readonly store: WaitStore,
    private readonly held: HeldJob,
    private readonly call: HandlerCall,
  ) {
    this.sequencer = new Sequencer(new History(held.notes, held.meta.retries), call, this.changed);
    this.waits = new OpenWaits(engine, store, held, this.sequencer);
  }

  /** Gives the stored entry of the handler's next step or wait with this name. `perform` makes it if there is none. */
  async perform(name: string, kind: StepKind, perform: (operation: Operation) => Promise<StoredStep>) {
    if (this.call.dropped) return this.call.stir();
    if (this.call.abortReason) throw this.call.abortReason;
    return this.sequencer.run(this.sequencer.history.next(name, kind), perform);
  }

  wait(wait: Wait): Promise<StoredStep> {
    const ended = this.waits.add(wait);
    this.changed();
    return ended;
  }

  /**
   * Gives up the run after a fault of the store or the codec. What a write has done may be unknown, and the next run finds
   * out from the notes. The handler is told nothing, since it would take the fault for an outcome.
   */
  giveUp(thrown: unknown): Promise<never> {
    const { call, held } = this;
    const error = toError(thrown);
    if (error instanceof UnreadableText) held.undecoded = error.codec;
    else if (!call.abortReason) this.engine.report(error, 'waiting in a job');
    call.drop('threw', error instanceof StorageUnavailableError ? new NotStarted(error.message) : error);
    return never();
  }

  /** Has the run look again at what it can hand over, end or wait for. */
  readonly changed = (): void => {
    this.changes++;
    if (this.waits.size > 0 || this.sequencer.hasReady) void this.advance();
  };

  private readonly advance = serially(() => this.pass().catch((error) => void this.giveUp(error)));

  private async pass(): Promise<void> {
    const { call, held, sequencer, waits } = this;
    const isOver = () => call.ended || call.dropped;
    do await this.handlerIdle();
    while (!isOver() && sequencer.handOverNext());
    if (!waits.areHeeded) return;

    const seen = this.changes;
    await nextTurn(this.engine.clock);
    if (isOver() || this.changes !== seen) return;
    if (call.abortReason) return sequencer.busy > 0 ? undefined : call.drop('threw', call.abortReason);
    if (await waits.settle()) return this.changed();
    if (sequencer.busy > 0) return this.after(waits.nextLookIn, this.changed);

    for (let written = held.written(); written; written = held.written()) await written.then(() => this.handlerIdle());
    if (isOver() || this.changes !== seen) return;
    if (call.abortReason) return this.changed();
    if (!held.meta.lingers || this.lingeredAt === seen) return this.suspend();
    this.after(held.meta.lingers, () => {
      this.lingeredAt = seen;
      void this.advance();
    });
  }

  private async handlerIdle(): Promise<void> {
    await drained();
    await this.call.remoteIdle?.();
  }

  private after(ms: number, callback: () => void): void {
    this.timer?.cancel();
    if (this.call.ended) return;
    this.timer = this.engine.clock.after(ms, callback);
    this.call.cancelAtEnd('waits', this.timer);
  }

  private suspend(): void {
    const { call, held, store } = this;
    const { id } = held.job;
    held.suspension = store.histories.keep(held, this.waits.suspension());
    call.onStir((after) => void store.runAgain(id, after));
    call.drop('suspended', new JobAbortedError(`Job ${id} is waiting, and will run again when the wait is over`));
  }
}
