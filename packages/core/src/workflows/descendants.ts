import type { Entry, Records } from '../engine/records.js';
import { groupBy, unique } from '../support/lists.js';

/** A level with fewer jobs than this is part of something long and thin, such as a chain. */
const NARROW = 100;
const READ_AHEAD = 2000;
const FIRST_PAGE = 100;

/** The job that a record is kept under, whose id starts its key. */
export const ownerOf = ({ key }: { readonly key: string }): string => key.slice(0, key.indexOf(':'));

/** Reads the records under many prefixes of one length, and goes on by itself only under those that have a great many. */
export async function everyUnder<T>(records: Records<T>, prefixes: readonly string[]): Promise<Entry<T>[]> {
  const first = await records.under(prefixes, { limit: FIRST_PAGE });
  const pages = groupBy(first, ({ key }) => key.slice(0, prefixes[0]!.length));
  for (const [prefix, page] of pages) if (page.length === FIRST_PAGE) pages.set(prefix, await records.all(prefix));
  return [...pages.values()].flat();
}

/**
 * Reads the records that lead from some jobs to their children, and from those to theirs, level by level, until it has
 * `most`. Ids rise down a workflow, so the records that follow a job's own are mostly its descendants'. Reading those
 * ahead makes a chain cost a call for each page, and not for each job.
 */
export async function recordsBelow<T>(
  records: Records<T>,
  roots: readonly string[],
  childrenOf: (entry: Entry<T>) => readonly string[],
  most = Infinity,
): Promise<Entry<T>[]> {
  const found: Entry<T>[] = [];
  const seen = new Set(roots);
  let ahead = new Map<string, Entry<T>[]>();
  let [from, to] = ['', ''];
  const isUnread = (id: string) => id < from || id >= to;
  for (let level = roots; level.length > 0 && found.length < most; ) {
    const [first] = level.filter(isUnread).sort();
    if (first && found.length > 0 && level.length < NARROW) {
      const page = await records.under([''], { after: first, limit: READ_AHEAD });
      ahead = groupBy(page, ownerOf);
      [from, to] = [first, page.length < READ_AHEAD ? '~' : ownerOf(page.at(-1)!)];
    }
    const known = level.flatMap((id) => (isUnread(id) ? [] : (ahead.get(id) ?? [])));
    const entries = known.concat(await everyUnder(records, level.filter(isUnread)));
    for (const entry of entries) found.push(entry);
    level = unique(entries.flatMap(childrenOf)).filter((id) => !seen.has(id));
    for (const id of level) seen.add(id);
  }
  return found;
}
