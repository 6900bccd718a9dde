/** How a run ends: the schedule stops, the work drains, and what the store still has is entered in the ledger. */
import type { JobSummary, NexJob } from '@nexjob/core';
import type { Store, StoredRecord } from '@nexjob/core/storage';
import type { FinalJob, Leftover, Recorder } from '../ledger.js';
import type { Script } from './host.js';

/** The kinds of record that stand for work still to be done. */
const UNFINISHED_BUSINESS = ['link', 'place', 'linehold', 'followup', 'deadletter', 'call', 'outcome'];

/** How many jobs have not ended. */
export async function countUnfinished(nexjob: NexJob): Promise<number> {
  const queues = Object.values(await nexjob.counts());
  return queues.reduce((sum, each) => sum + each.awaiting + each.scheduled + each.enqueued + each.processing, 0);
}

/** The ledger's entry for a job as it now is. */
export function finalOf(job: JobSummary & { readonly parents?: readonly string[] }): FinalJob {
  const { id, status, attempts, parents } = job;
  const { ref, runsIfParentFails } = job.input as Script;
  return {
    type: 'job',
    id,
    ref,
    status,
    attempts,
    createdAt: job.createdAt.getTime(),
    result: job.result as string | undefined,
    error: job.error?.name,
    hasDeadline: job.deadline !== undefined,
    schedule: job.recurringId,
    parents,
    runsIfParentFails,
    caller: job.invoked ? job.createdBy : undefined,
  };
}

/** Enters every job that the store has. Nothing may be running. */
export async function recordJobs(nexjob: NexJob, record: Recorder): Promise<void> {
  let cursor: string | undefined;
  do {
    const page = await nexjob.findJobs({ limit: 1000, cursor });
    // A list leaves out the parents.
    const whole = await Promise.all(page.jobs.map((job) => (job.name === 'child' ? nexjob.getJob(job.id) : job)));
    for (const job of whole) if (job) record(finalOf(job));
    cursor = page.cursor;
  } while (cursor);
}

/** Up to 1,000 of the records of each of these kinds. */
export async function recordsOf(store: Store, kinds: readonly string[]): Promise<Leftover[]> {
  const read = async (kind: string) => {
    const records: StoredRecord[] = await store.records({ kind, prefixes: [''], limit: 1000 });
    return records.map(({ key, value }) => ({ type: 'leftover', kind, key, value }) as const);
  };
  return (await Promise.all(kinds.map(read))).flat();
}

/** The records that a drained store should not have. They trail the last job by a moment, so wait for none. */
export async function findLeftovers(store: Store): Promise<Leftover[]> {
  const nodes = await recordsOf(store, ['node']);
  // Each heartbeat says how many workers and permits the node itself thinks are in use.
  const isBusy = ({ value }: Leftover) => /"(running|inUse)":[^0]/.test(value);
  // A dead node's account counts for nothing, and goes at the next sweep.
  const isHeld = ({ value }: Leftover) => nodes.some(({ key }) => JSON.parse(value).accounts[key]?.held > 0);
  return [
    ...nodes.filter(isBusy),
    ...(await recordsOf(store, UNFINISHED_BUSINESS)),
    ...(await recordsOf(store, ['permit'])).filter(isHeld),
  ];
}
