/** Cuts a list into runs of at most `size`. */
export function chunks<T>(items: readonly T[], size: number): T[][] {
  const runs: T[][] = [];
  for (let start = 0; start < items.length; start += size) runs.push(items.slice(start, start + size));
  return runs;
}

/**
 * The most text, in characters, that one call to the store should carry. A character takes up to three bytes, so with
 * the rest of its rows a request stays under the 10 MB that some hosted services allow, and nothing has to be measured.
 */
const BATCH_WEIGHT = 2 * 1024 * 1024;

/** How many items from `start` make one batch: at least one, and within both limits otherwise. */
export function batchLength<T>(
  items: readonly T[],
  start: number,
  size: number,
  weigh: (item: T) => number,
  most = BATCH_WEIGHT,
): number {
  const end = Math.min(items.length, start + size);
  let weight = 0;
  for (let index = start; index < end; index++) {
    weight += weigh(items[index]!);
    if (weight > most) return Math.max(1, index - start);
  }
  return end - start;
}

/** Cuts a list into batches that are bounded in both count and weight. The weight is usually a length of text. */
export function batches<T>(items: readonly T[], size: number, weigh: (item: T) => number, most?: number): T[][] {
  const runs: T[][] = [];
  for (let start = 0; start < items.length; start += runs.at(-1)!.length) {
    runs.push(items.slice(start, start + batchLength(items, start, size, weigh, most)));
  }
  return runs;
}

/** The two halves of a list. */
export const halves = <T>(items: readonly T[]): T[][] => chunks(items, Math.ceil(items.length / 2));

/** Groups items by a key, in order of first appearance. */
export function groupBy<T, TKey>(items: Iterable<T>, keyOf: (item: T) => TKey): Map<TKey, T[]> {
  const groups = new Map<TKey, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Each item once, in order of first appearance. */
export const unique = <T>(items: Iterable<T>): T[] => [...new Set(items)];

/** Orders strings by code unit, never by locale. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** Adds up a number from each item. */
export const sumOf = <T>(items: readonly T[], numberOf: (item: T) => number): number =>
  items.reduce((sum, item) => sum + numberOf(item), 0);
