/** Something that gets turns in proportion to its weight. */
export interface Sharer {
  /** The fraction of a turn that it is owed, or has had in advance. */
  readonly credit: number;
}

/** The credits that have changed since they were read from their sharers. */
export type Credits = Map<Sharer, number>;

/**
 * Splits a whole number by weight. Remainders are carried over in `credits`, so the shares come out right even one
 * turn at a time.
 */
export function apportion<T extends Sharer>(
  total: number,
  sharers: readonly T[],
  weightOf: (sharer: T) => number,
  credits: Credits,
): Map<T, number> {
  const shares = new Map<T, number>();
  if (total <= 0 || sharers.length === 0) return shares;
  if (sharers.length === 1) return shares.set(sharers[0]!, total);
  const creditOf = (sharer: T) => credits.get(sharer) ?? sharer.credit;
  const weights = sharers.reduce((sum, sharer) => sum + weightOf(sharer), 0);
  // Sharers that have left took their credit with them, so the remaining credits are shifted to add up to zero.
  const drift = sharers.reduce((sum, sharer) => sum + creditOf(sharer), 0) / sharers.length;
  for (const sharer of sharers) credits.set(sharer, creditOf(sharer) + (total * weightOf(sharer)) / weights - drift);
  let left = total;
  const give = (sharer: T, wanted: number) => {
    const count = Math.min(left, wanted);
    if (count <= 0) return;
    shares.set(sharer, (shares.get(sharer) ?? 0) + count);
    credits.set(sharer, creditOf(sharer) - count);
    left -= count;
  };
  for (const sharer of sharers) give(sharer, Math.floor(creditOf(sharer)));
  for (const sharer of sharers.toSorted((a, b) => creditOf(b) - creditOf(a))) give(sharer, 1);
  return shares;
}

/** Merges lists so that each is spread evenly over the result. */
export function interleave<T>(lists: readonly (readonly T[])[]): readonly T[] {
  if (lists.length === 1) return lists[0]!;
  return lists
    .flatMap((list) => list.map((item, index) => ({ item, position: (index + 0.5) / list.length })))
    .sort((a, b) => a.position - b.position)
    .map(({ item }) => item);
}
