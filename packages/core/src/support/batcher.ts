import { Condition } from './async.js';
import type { Clock } from './clock.js';
import { batchLength } from './lists.js';

export interface BatcherOptions<T> {
  /** The most items in a batch. */
  readonly size: number;
  /** How many batches may be on their way at once. */
  readonly inFlight: number;
  /**
   * A burst of at least this many items is shared among the batches that may leave, so that the store works on one
   * while this process prepares the next, or hands out the answers of the last.
   */
  readonly spreadFrom?: number | undefined;
  /** When a batch leaves: by default, at the end of this turn of the event loop. */
  readonly soon?: (flush: () => void) => void;
  /** How much text an item carries. */
  weigh(item: T): number;
  /** Deals with every item of the batch. Never rejects. */
  send(batch: T[]): Promise<void>;
  /** Called once a batch no longer counts as pending. */
  readonly onSent?: () => void;
}

/** Gathers what arrives in one turn of the event loop, or while the store is busy, into batches. It uses no timer. */
export class Batcher<T> {
  /** Items that are waiting or on their way. */
  pending = 0;
  readonly empty = new Condition(() => this.pending === 0);
  private waiting: T[] = [];
  private readonly sending = new Set<T[]>();
  private scheduled = false;

  constructor(
    private readonly clock: Clock,
    private readonly options: BatcherOptions<T>,
  ) {}

  /** The items that are pending. */
  get items(): T[] {
    return [...this.sending, this.waiting].flat();
  }

  add(item: T): void {
    this.waiting.push(item);
    this.pending++;
    this.schedule();
  }

  /** Removes and returns the items that have not been sent. */
  takeWaiting(): T[] {
    this.pending -= this.waiting.length;
    return this.waiting.splice(0);
  }

  private schedule(): void {
    if (this.scheduled || this.sending.size === this.options.inFlight || this.waiting.length === 0) return;
    this.scheduled = true;
    if (this.options.soon) this.options.soon(this.flush);
    else this.clock.defer(this.flush);
  }

  private readonly flush = (): void => {
    const { size, inFlight, spreadFrom = Infinity, weigh, send } = this.options;
    this.scheduled = false;
    while (this.sending.size < inFlight && this.waiting.length > 0) {
      const { length } = this.waiting;
      const share = length < spreadFrom ? length : Math.ceil(length / (inFlight - this.sending.size));
      const batch = this.waiting.splice(0, batchLength(this.waiting, 0, Math.min(size, share), weigh));
      this.sending.add(batch);
      void send(batch).then(() => {
        this.sending.delete(batch);
        this.pending -= batch.length;
        this.schedule();
        this.empty.check();
        this.options.onSent?.();
      });
    }
  };
}
