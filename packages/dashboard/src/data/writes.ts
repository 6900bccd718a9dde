import type { NexJob } from '@nexjob/core';
import { createAudit } from './audit.js';
import { enqueueWrites } from './enqueue-writes.js';
import { jobWrites } from './job-writes.js';
import type { Jobs } from './jobs.js';
import { scheduleWrites } from './schedules.js';
import { settingsWrites } from './settings-writes.js';
import { stepWrites } from './steps.js';
import { limitWrites } from './tenants.js';

/** Everything that operators do. */
export function createWrites(nexjob: NexJob, jobs: Jobs) {
  const record = createAudit(nexjob, jobs);
  return {
    ...jobWrites(nexjob, jobs, record),
    ...stepWrites(nexjob, jobs, record),
    ...enqueueWrites(nexjob, jobs, record),
    ...scheduleWrites(nexjob, record),
    ...settingsWrites(nexjob, record),
    ...limitWrites(nexjob, record),
  };
}

export type Writes = ReturnType<typeof createWrites>;
