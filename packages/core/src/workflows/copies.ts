/** Takes an erased partition's results out of the notes of the jobs that depended on its jobs, or invoked them. */

import { metaOf } from '../jobs/meta.js';
import { type InvokedOutcome, NOTE, parentsOf, type StoredStep } from '../jobs/notes.js';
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
  /** Gathers the jobs that may keep a copy in notes which cannot be decoded here. */
  readonly undecoded: Set<string>;
}

/** Whether a job may have another's result. A running one has not yet recorded that it invokes jobs. */
export function mayHaveCopies(job: StoredJob): boolean {
  const { parentCount, invokes } = metaOf(job);
  return Boolean(parentCount || invokes) || job.state === 'processing';
}

/** An invoked job's outcome, without its data if the job was in the partition. */
export function outcomeWithout(partition: string, outcome: InvokedOutcome): InvokedOutcome {
  if (outcome.partition !== partition) return outcome;
  const { at, status, collateral } = outcome;
  return { at, status, collateral, lost: status ? undefined : 'it was erased' };
}

/** The notes to write so that a job keeps no result of an erased partition, or `undefined` if it has none. */
export function withoutCopies(job: StoredJob, erased: Erased): Notes | undefined {
  let parents: readonly string[] | undefined;
  const isKept = ([position, kept, partition]: PositionedResult) => {
    parents ??= parentsOf(metaOf(job), job.notes);
    if (partition !== erased.partition && !erased.ids.has(parents[position]!)) return true;
    if (typeof kept !== 'string') erased.sharedCopies.add(kept.shared);
    return false;
  };
  const outcomes = (all: readonly InvokedOutcome[]) => all.map((each) => outcomeWithout(erased.partition, each));
  const cleaned = (name: string, text: string): unknown => {
    if (name.startsWith(NOTE.parentResults)) return parseStored<PositionedResult[]>(text).filter(isKept);
    if (name.startsWith(NOTE.outcomes)) return outcomes(parseStored(text));
    const step = name.startsWith(NOTE.step) ? parseStored<StoredStep>(text) : undefined;
    return step?.outcomes && { ...step, outcomes: outcomes(step.outcomes) };
  };

  const changed: Record<string, string> = {};
  for (const [name, text] of Object.entries(job.notes ?? {})) {
    try {
      const now = JSON.stringify(cleaned(name, text)) ?? text;
      if (now !== text) changed[name] = now;
    } catch (error) {
      // A damaged note of some other job must not stop the erasure.
      if (!(error instanceof UnreadableText)) throw error;
      if (error.codec !== undefined && metaOf(job).invokes) erased.undecoded.add(job.id);
    }
  }
  return Object.keys(changed).length > 0 ? changed : undefined;
}
