import { halves } from './lists.js';

/**
 * Keeps one bad item from failing its whole batch. `attempt` says whether it dealt with the items that it was given.
 * If not, it is given each half in turn, in order, down to single items. The answer lists those that failed alone.
 * An error that `attempt` throws ends the search.
 */
export async function bisect<T>(
  items: readonly T[],
  attempt: (some: readonly T[]) => Promise<boolean>,
): Promise<readonly T[]> {
  if (items.length === 0 || (await attempt(items))) return [];
  if (items.length === 1) return items;
  const failed: (readonly T[])[] = [];
  for (const half of halves(items)) failed.push(await bisect(half, attempt));
  return failed.flat();
}
