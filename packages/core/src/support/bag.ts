/** Something that is in one bag at most, which keeps its place here. */
export interface Placed {
  place: number;
}

/**
 * An unordered set for what comes and goes at a high rate. A `Set` would keep its past members alive: each table that
 * V8 outgrows points to the next, so once one is in the old generation, only a full collection frees any of them.
 */
export class Bag<T extends Placed> {
  private readonly items: T[] = [];

  get size(): number {
    return this.items.length;
  }

  /** A copy, so that the bag may change while it is gone through. */
  get all(): T[] {
    return [...this.items];
  }

  add(item: T): void {
    item.place = this.items.push(item) - 1;
  }

  delete(item: T): void {
    if (this.items[item.place] !== item) return;
    const last = this.items.pop()!;
    if (last === item) return;
    last.place = item.place;
    this.items[last.place] = last;
  }
}
