import { isFinished, type RecordChange, type StoredJob } from '../storage/rows.js';
import { digest } from '../support/ids.js';
import type { JobMeta } from './meta.js';

/** Work that a write leaves to be done afterwards. It is stored with the write, so a crash cannot lose it. */
export interface FollowUp {
  /** The ids of jobs whose children may now be free to run. */
  readonly parents: readonly string[];
  /** The ordered lines whose next job may now be free to run. */
  readonly lines: readonly string[];
  /** Whether it is what an earlier review left, so that the nodes of running parents have been told. */
  readonly reviewed?: true;
}

/** What is stored together with a job's move, or not at all. */
export interface Effects {
  readonly inserts?: readonly StoredJob[] | undefined;
  readonly records?: readonly RecordChange[] | undefined;
  readonly followUp?: Partial<FollowUp> | undefined;
  /** A notification to send once they are stored. */
  readonly notify?: 'deadLetter' | undefined;
}

/** A call of `onDeadLetter` that has not returned yet. */
export interface DeadLetterCall {
  readonly id: string;
  readonly queue: string;
  /** The node that makes the call, or empty for any node that has the job's code. */
  readonly node: string;
}

export const DEAD_LETTER_KIND = 'deadletter';

/** The keys of the dead-letter calls for one job name all start with this. */
export const deadLetterPrefix = (name: string): string => `${digest(name)}:`;

/** Names the line that the ordered jobs of a queue and partition form. */
export const lineOf = (job: Pick<StoredJob, 'queue' | 'partition'>): string => digest(job.queue, job.partition);

/** However a job ends, its children and its ordered line must hear of it. A plain job has neither. */
export function effectsOfEnding(job: StoredJob, { followed, ordered, unreadable }: JobMeta): Effects | undefined {
  // Meta that cannot be read may have said either, and a needless follow-up does no harm.
  const unknown = unreadable !== undefined;
  if (!followed && !ordered && !unknown) return undefined;
  return { followUp: { parents: followed || unknown ? [job.id] : [], lines: ordered || unknown ? [lineOf(job)] : [] } };
}

/** Keeps a line waiting although the job at its head has ended. */
export interface LineHold {
  readonly id: string;
  /** The node on which its handler may still be running. Without one, the job has failed and waits for an operator. */
  readonly node?: string | undefined;
}

export const LINE_HOLD_KIND = 'linehold';

/** The key of the hold that the end of this run leaves. */
export const lineHoldKey = ({ id, revision }: StoredJob): string => `${id}:${revision}`;

/** Adds a hold on an ordered job's line to the effects of its end. */
export function holdingLine(effects: Effects | undefined, job: StoredJob, node?: string): Effects {
  const hold: LineHold = { id: job.id, node };
  const record = { kind: LINE_HOLD_KIND, key: lineHoldKey(job), expected: null, value: JSON.stringify(hold) };
  return { ...effects, records: [...(effects?.records ?? []), record] };
}

/** The effects of cancelling or deleting a job. A running one keeps its line, and its debounce key, until its handler has stopped. */
export function effectsOfStopping(job: StoredJob, meta: JobMeta): Effects | undefined {
  if (isFinished(job.state)) return meta.holdsLine && { followUp: { lines: [lineOf(job)] } };
  const effects = effectsOfEnding(job, meta);
  if (job.state !== 'processing' || !(meta.ordered || meta.debounce)) return effects;
  // The review of a debounced job's children is what ends a hold that its node never releases.
  const reviewed = meta.debounce ? effectsOfEnding(job, { ...meta, followed: true }) : effects;
  return holdingLine(reviewed, job, job.node);
}

/** Has a node call the job's `onDeadLetter`, as `DeadLetterCall.node` says. */
export function deadLetterEffects({ id, name, queue, revision }: StoredJob, node: string): Effects {
  const call: DeadLetterCall = { id, queue, node };
  // The key includes the revision, because an operator's retry can fail again before the first call is made.
  const key = `${deadLetterPrefix(name)}${id}:${revision}`;
  return {
    records: [{ kind: DEAD_LETTER_KIND, key, expected: null, value: JSON.stringify(call) }],
    notify: node === '' ? 'deadLetter' : undefined,
  };
}
