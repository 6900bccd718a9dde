import type { StoredStep } from '../jobs/notes.js';
import { ignore, never } from '../support/async.js';
import type { HandlerCall } from './handler-call.js';
import type { History, Slot } from './history.js';

/** A step or wait that the handler has asked for, and has not been given yet. */
export interface Operation extends Slot {
  /** How many times operations had overlapped before it began. */
  readonly overlaps: number;
}

/**
 * Gives a handler the outcomes of its steps and waits. Those that overlap are stored with the order in which they
 * finished, and are handed over one at a time in that order, in every run. That is why a race keeps its winner.
 */
export class Sequencer {
  /** How many steps are at work, counting other calls that a suspension must not cut off. */
  busy = 0;
  /** How many waits that overlapped with something have been handed over. */
  generation = 0;
  /** Whether the handler has asked for nothing since it was last given something, so that it may not be waiting at all. */
  mayBeAtWork = false;
  private outstanding = 0;
  private overlaps = 0;
  /** The orders of the outcomes that are being stored. One that overlaps with nothing counts as 0. */
  private readonly storing = new Set<number>();
  /** Outcomes that are ready to be handed over, the next one last once they are sorted. */
  private readonly ready: { readonly entry: StoredStep; handOver(): void }[] = [];
  private sorted = true;

  constructor(
    readonly history: History,
    private readonly call: HandlerCall,
    /** Called whenever there may be something new to hand over or to wait for. */
    private readonly onChange: () => void,
  ) {}

  get hasReady(): boolean {
    return this.ready.length > 0;
  }

  /** The orders of the outcomes that have happened and are still to be handed over. */
  get pending(): number[] {
    return [...this.storing, ...this.ready.map(({ entry }) => entry.order!)];
  }

  /** Gives a slot's stored entry, or else the one that `perform` stores, once it is that entry's turn. */
  async run(slot: Slot, perform: (operation: Operation) => Promise<StoredStep>): Promise<StoredStep> {
    const { overlaps } = this;
    if (this.outstanding++ > 0) this.overlaps++;
    this.mayBeAtWork = false;
    try {
      const entry = slot.settled ?? (await perform({ ...slot, overlaps }));
      if (entry.order !== undefined) await this.turnOf(entry);
      return entry;
    } catch (error) {
      return this.call.dropped ? never() : Promise.reject(error);
    } finally {
      this.outstanding--;
      this.mayBeAtWork = true;
      this.onChange();
    }
  }

  /** The place of an operation that finishes now, if it needs one. */
  orderOf({ overlaps }: Operation): number | undefined {
    return overlaps === this.overlaps ? undefined : this.history.nextOrder();
  }

  /** Keeps later outcomes back until this one is stored. */
  async whileStoring(order: number | undefined, write: Promise<void>): Promise<void> {
    this.storing.add(order ?? 0);
    try {
      await write;
    } finally {
      this.storing.delete(order ?? 0);
    }
  }

  /** Keeps the job from being suspended until some work has ended. */
  async whileBusy<T>(work: () => Promise<T>): Promise<T> {
    this.busy++;
    try {
      return await work();
    } finally {
      this.busy--;
      this.onChange();
    }
  }

  /** Hands over the next outcome, if its turn has come, and says whether it did. */
  handOverNext(): boolean {
    if (!this.sorted) this.ready.sort((a, b) => b.entry.order! - a.entry.order!);
    this.sorted = true;
    const next = this.ready.at(-1);
    if (!next) return false;
    for (const order of this.storing) if (order < next.entry.order!) return false;
    if (next.entry.kind) this.generation++;
    this.ready.pop()!.handOver();
    return true;
  }

  private turnOf(entry: StoredStep): Promise<void> {
    return new Promise((handOver) => {
      this.ready.push({ entry, handOver });
      this.sorted = false;
      this.onChange();
    });
  }
}

/** Several waits may be begun and then awaited in turn. A later one that fails meanwhile must not crash the process. */
export function awaitedLater<T>(outcome: Promise<T>): Promise<T> {
  outcome.catch(ignore);
  return outcome;
}
