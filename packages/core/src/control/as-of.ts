import { metaOf } from '../jobs/meta.js';
import { STATUS_OF } from '../jobs/view.js';
import { isFinished, LIVE_STATES, type StoredJob } from '../storage/rows.js';
import { timeOf } from '../support/ids.js';
import type { CheckedFilter } from './filter.js';

/** When a job came into its status, or 0 if it has been in it from the start. */
function statusSince(job: StoredJob): number {
  if (isFinished(job.state)) return job.finishedAt;
  if (job.state === 'processing') return job.startedAt;
  if (job.state === 'scheduled') return timeOf(job.revision || job.id);
  // An ordered job shows as enqueued both before and after its turn comes.
  return job.state === 'enqueued' && (job.attempts > 0 || !metaOf(job).ordered) ? job.runAt : 0;
}

/** Whether a job that matches a filter now, and is older than its `asOf`, also matched it then. */
export function matchedAsOf(job: StoredJob, { asOf = Infinity, status, text, failure, where }: CheckedFilter): boolean {
  if (statusSince(job) < asOf) return true;
  const inAnyStatus = !status || LIVE_STATES.every((state) => status.includes(STATUS_OF[state]));
  const mayMatchByNewError = job.error !== '' && Boolean(text || failure || where);
  return inAnyStatus && !mayMatchByNewError;
}
