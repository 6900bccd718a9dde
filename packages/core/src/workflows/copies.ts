import { metaOf } from '../jobs/meta.js';
import { NOTE, parentsOf } from '../jobs/notes.js';
import { parseStored, UnreadableText } from '../jobs/stored-text.js';
import type { Notes, StoredJob } from '../storage/rows.js';
import type { PositionedResult } from './results.js';

/** A partition that is being erased. */
export interface Erased {
  readonly partition: string;
  /** Its jobs that had succeeded. */
  readonly ids: Set<string>;
  /** Gathers the keys of the shared copies that other jobs pointed at. */
  readonly sharedCopies: Set<string>;
}

/** The notes to write so that a job keeps no result of an erased partition, or `undefined` if it has none. */
export function withoutCopies(job: StoredJob, erased: Erased): Notes | undefined {
  const isKept = ([position, kept, partition]: PositionedResult, parents: readonly string[]) => {
    if (partition !== erased.partition && !erased.ids.has(parents[position]!)) return true;
    if (typeof kept !== 'string') erased.sharedCopies.add(kept.shared);
    return false;
  };
  const changed: Record<string, string> = {};
  let parents: readonly string[] | undefined;
  for (const [name, text] of Object.entries(job.notes ?? {})) {
    if (!name.startsWith(NOTE.parentResults)) continue;
    try {
      parents ??= parentsOf(metaOf(job), job.notes);
      const all = parseStored<PositionedResult[]>(text);
      const kept = all.filter((each) => isKept(each, parents!));
      if (kept.length < all.length) changed[name] = JSON.stringify(kept);
    } catch (error) {
      // A damaged note of some other job must not stop the erasure.
      if (!(error instanceof UnreadableText)) throw error;
    }
  }
  return Object.keys(changed).length > 0 ? changed : undefined;
}
