/** Something that gets turns in proportion to its weight. */
export interface Sharer {
  /** The fraction of a turn that it is owed, or has had in advance. */
  credit: number;
}

/** Splits a whole number by weight. Remainders carry over, so the shares come out right even one turn at a time. */
export function apportion<T extends Sharer>(
  total: number,
  sharers: readonly T[],
  weightOf: (sharer: T) => number,
): Map<T, number> {
  const shares = new Map<T, number>();
  if (total <= 0 || sharers.length === 0) return shares;
  if (sharers.length === 1) return shares.set(sharers[0]!, total);
  const weights = sharers.reduce((sum, sharer) => sum + weightOf(sharer), 0);
  // Those who have left took their credit with them, so the rest is evened out to sum to nothing.
  const drift = sharers.reduce((sum, sharer) => sum + sharer.credit, 0) / sharers.length;
  for (const sharer of sharers) sharer.credit += (total * weightOf(sharer)) / weights - drift;
  let left = total;
  const give = (sharer: T, wanted: number) => {
    const count = Math.min(left, wanted);
    if (count <= 0) return;
    shares.set(sharer, (shares.get(sharer) ?? 0) + count);
    sharer.credit -= count;
    left -= count;
  };
  for (const sharer of sharers) give(sharer, Math.floor(sharer.credit));
  for (const sharer of sharers.toSorted((a, b) => b.credit - a.credit)) give(sharer, 1);
  return shares;
}

/** Merges lists so that each is spread evenly over the result. */
export function interleave<T>(lists: readonly (readonly T[])[]): readonly T[] {
  if (lists.length === 1) return lists[0]!;
  return lists
    .flatMap((list) => list.map((item, index) => ({ item, place: (index + 0.5) / list.length })))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
}
