/**
 * Core's strings hold no control characters, so those can separate values without any escaping. Batches travel as
 * joined text because the driver and Lua both charge by the argument.
 */

/** Ends each item of a batch. */
export const ITEM = '\0';
/** Follows the claim at the front of a `processing` job's status. */
export const CLAIM = '\x1d';
/** Separates the parts of a row. */
export const PART = '\x1e';
/** Separates the fields of a part. */
export const FIELD = '\x1f';
/** Stands in for a body that is kept apart. */
export const APART = '\x01';
/** Stands in for a value that is the same as the one before. */
export const DITTO = '\x02';

/** Lua's stack holds about 8,000 values, and a list passes through it whole. */
const LONGEST_LIST = 4000;

/** Builds lists for Lua's `nextList`: a count, then that many items. A long one is cut into several. */
export class Lists {
  readonly #head: readonly string[];
  #full = '';
  /** Joined a list at a time: text grown by `+` is slow to flatten, and slower for the garbage collector. */
  #items: string[] = [];
  #lastHead = '';
  #lastTail = '';

  /** Every list starts with the items of `head`, such as a command and its key. */
  constructor(...head: string[]) {
    this.#head = head;
  }

  add(item: string): void {
    if (this.#items.length >= LONGEST_LIST) this.#cut();
    this.#items.push(item);
  }

  addPair(first: string, second: string): void {
    this.add(first);
    this.#items.push(second);
  }

  /** Adds a field of a hash. Its value is left out if it is that of the field before, in the same list. */
  addField(field: string, head: string, tail = ''): void {
    this.add(field);
    const same = tail === this.#lastTail && head === this.#lastHead && this.#items.length > 1;
    this.#items.push(same ? DITTO : head + tail);
    this.#lastHead = head;
    this.#lastTail = tail;
  }

  get text(): string {
    if (this.#items.length > 0) this.#cut();
    return this.#full;
  }

  #cut(): void {
    this.#full +=
      [this.#head.length + this.#items.length, ...this.#head, ''].join(ITEM) + this.#items.join(ITEM) + ITEM;
    this.#items = [];
  }
}
