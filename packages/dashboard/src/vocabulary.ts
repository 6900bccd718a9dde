// Shared with the browser's code, so it imports only types.
import type { JobStatus } from '@nexjob/core';

/** What can be done to jobs, by the names of `control`'s methods. */
export const JOB_ACTIONS = ['retryJob', 'runNow', 'cancelJob', 'deleteJob'] as const;

export type JobActionName = (typeof JOB_ACTIONS)[number];

/** What can be done to a job in each status. A status that core gains does not compile until it is here. */
const ACTIONS_IN: Record<JobStatus, readonly JobActionName[]> = {
  awaiting: ['cancelJob', 'deleteJob'],
  scheduled: ['runNow', 'cancelJob', 'deleteJob'],
  enqueued: ['cancelJob', 'deleteJob'],
  processing: ['cancelJob', 'deleteJob'],
  succeeded: ['deleteJob'],
  failed: ['retryJob', 'deleteJob'],
  expired: ['retryJob', 'deleteJob'],
  cancelled: ['retryJob', 'deleteJob'],
};

/** Every status, in the order of a job's life. */
export const STATUSES = Object.keys(ACTIONS_IN) as JobStatus[];

/** The statuses that an action applies to. */
export const statusesFor = (action: JobActionName): JobStatus[] =>
  STATUSES.filter((status) => ACTIONS_IN[status].includes(action));

/** The kinds of finished job that each have a retention. */
export const RETAINED = ['succeeded', 'failed', 'deadLetter', 'expired', 'cancelled'] as const;

/** The fields of the jobs page's filter, apart from `status`. `failure` stands for a group of the failures page. */
export const FILTER_FIELDS = ['queue', 'name', 'tag', 'partition', 'since', 'until', 'text', 'failure'] as const;

/** The sizes of the pages in a job's tree of steps. */
export const STEPS_AT_A_TIME = 100;
export const INVOKED_AT_A_TIME = 25;

/** Ids begin with the time, so their ends tell them apart. Those of one millisecond may differ only in its fraction. */
export const shortId = (id: string): string => `${id.slice(15, 18)}-${id.slice(-8)}`;
