import type { JobMove, StoredJob } from '../storage/rows.js';
import { rebuildError } from './failure.js';
import { attemptsAllowed, sideLaneFor } from './lanes.js';
import { CUT_OFF, type JobMeta, metaOf, metaText } from './meta.js';
import { NOTE } from './notes.js';
import { findPolicy, type JobPolicy } from './spec.js';
import { fail, giveBack, recordError, retry, type Transition } from './transitions.js';

/** What a dead node had published. A rescue needs no more than this, and none of the node's code. */
export interface DeadNode {
  readonly host: string;
  readonly pid: number;
  readonly jobs: readonly JobPolicy[];
  /** Absent on format 1, whose nodes wrote no start marks. */
  readonly format?: number | undefined;
}

/**
 * Whether a crash would end this claimed job or make it a suspect. That must not happen to a job that was only
 * prefetched, so its node stores a start mark before it calls the handler, and a rescue spares the job without one.
 */
export const needsStartMark = (job: StoredJob, meta: JobMeta, policy: JobPolicy | undefined): boolean =>
  meta.rescues !== undefined || job.attempts >= attemptsAllowed(meta, policy);

export const markStarted = (job: StoredJob): JobMove => ({ job, notes: { [NOTE.started]: job.revision } });

/** Whether `rescue` must be given this job with its notes. */
export const rescueReadsNotes = (job: StoredJob, node: DeadNode): boolean =>
  node.format !== undefined && needsStartMark(job, metaOf(job), findPolicy(node.jobs, job.name));

/** Gives back an orphan. It may have run, so its next run must read the steps and the checkpoint that it left. */
export const release = (job: StoredJob): Transition => ({
  ...giveBack(job),
  meta: metaText({ ...metaOf(job), ...CUT_OFF }),
});

/** What becomes of a job that a dead node held. It keeps its position in the lane. */
export function rescue(job: StoredJob, node: DeadNode, now: number): Transition {
  const stored = metaOf(job);
  const policy = findPolicy(node.jobs, job.name);
  const sideLane = sideLaneFor(job, stored, policy);
  const unmarked = rescueReadsNotes(job, node) && job.notes?.[NOTE.started] !== job.revision;
  // In either case the node cannot have started the job.
  if (sideLane !== undefined || unmarked) return giveBack(job, sideLane);

  // An item's last attempt is made alone, since another item may have caused the crash.
  const batchLimit = policy?.batch && job.attempts + 1 >= attemptsAllowed(stored, policy) ? 1 : stored.batchLimit;
  const meta = { ...stored, batchLimit, rescues: (stored.rescues ?? 0) + 1, ...CUT_OFF } as const;
  const orphaned = (message: string) => recordError(job, meta, rebuildError({ name: 'OrphanedError', message }), now);
  if (job.attempts < attemptsAllowed(meta, policy)) {
    const error = orphaned(`The node that held this attempt (${node.host}, process ${node.pid}) was lost.`);
    return { ...retry(job, meta, Math.min(job.runAt, Math.floor(now)), now), ...error, event: 'rescued' };
  }
  const callOn = policy?.hasDeadLetterHandler ? '' : undefined;
  return {
    ...fail(job, meta, 'deadLetter', callOn, now),
    ...orphaned('Orphaned execution exceeded maximum attempts.'),
  };
}
