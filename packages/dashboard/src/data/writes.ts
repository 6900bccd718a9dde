import type { NexJob } from '@nexjob/core';
import * as v from 'valibot';
import { createAudit } from './audit.js';
import { enqueueWrites } from './enqueue-writes.js';
import { jobWrites } from './job-writes.js';
import type { Jobs } from './jobs.js';
import { short, write } from './operation.js';
import { scheduleWrites } from './schedules.js';
import { settingsWrites } from './settings-writes.js';

const QUEUE_ACTIONS = ['pauseQueue', 'resumeQueue', 'resetCircuit'] as const;

/** Everything that operators do. */
export function createWrites(nexjob: NexJob, jobs: Jobs) {
  const { control } = nexjob;
  const record = createAudit(nexjob, jobs);
  return {
    ...jobWrites(nexjob, jobs, record),
    ...enqueueWrites(nexjob, jobs, record),
    ...scheduleWrites(nexjob, record),
    ...settingsWrites(nexjob, record),

    queue: write({ action: v.picklist(QUEUE_ACTIONS), queue: short }, async ({ action, queue }, actor) => {
      await control[action](queue);
      await record(actor, action, queue);
    }),

    tripCircuit: write({ queue: short, for: v.optional(short) }, async ({ queue, ...options }, actor) => {
      await control.tripCircuit(queue, options);
      await record(actor, 'tripCircuit', options.for ? `${queue} for ${options.for}` : queue);
    }),
  };
}

export type Writes = ReturnType<typeof createWrites>;
