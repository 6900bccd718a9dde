import { type NexJob, type NexJobOptions, NonRetryableError, RetryAfterError } from '@nexjob/core';
import type { Outcome } from '../ledger.js';
import { Client } from './client.js';
import type { Host } from './host.js';
import { defineJobs, ScriptedError } from './jobs.js';
import { SCHEDULE } from './schedule.js';

/** One process's part in the workload. */
export interface Workload {
  /** To be spread into `createNexJob`. */
  readonly options: Pick<NexJobOptions, 'jobs' | 'queueOptions' | 'recurring'>;
  /** Enters the instance's outcomes in the ledger from now on, and gives a client that acts through it. */
  attach(nexjob: NexJob): Client;
}

const runOf = (error: Error) =>
  error instanceof ScriptedError || error instanceof NonRetryableError || error instanceof RetryAfterError
    ? error.message
    : undefined;

/** Jobs with every feature in the mix, written against the public API alone. */
export function createWorkload(host: Host): Workload {
  let client: Client;
  const jobs = defineJobs(host, (id) => client.remove(id));
  const scale = host.scale ?? 1;
  const circuitBreaker = {
    consecutiveFailuresThreshold: 2 + Math.ceil(Math.log2(scale)) * 2,
    openDuration: 200,
    maxOpenDuration: 400,
    recoveryConcurrency: 2 * scale,
    recoveryDuration: scale === 1 ? 200 : 0,
  };
  const tick = { job: jobs.tick, cron: SCHEDULE.cron, input: { work: 0, tenant: '' }, overlap: 'allow' } as const;

  return {
    options: {
      jobs: Object.values(jobs),
      queueOptions: {
        fragile: { circuitBreaker },
        webhooks: { circuitBreaker: { ...circuitBreaker, perPartition: true } },
      },
      recurring: { [SCHEDULE.id]: tick },
    },
    attach(nexjob) {
      const enter = (event: Outcome['event'], { id, attempt }: { id: string; attempt: number }, run?: string) =>
        host.record({ type: 'outcome', id, node: host.node, attempt, at: host.now(), event, run });
      nexjob.on('succeeded', (job) => enter('succeeded', job, String(job.result)));
      for (const event of ['retrying', 'failed'] as const)
        nexjob.on(event, (job) => enter(event, job, runOf(job.error)));
      for (const event of ['expired', 'cancelled', 'rescued'] as const) nexjob.on(event, (job) => enter(event, job));
      nexjob.on('started', ({ id, queue }) => {
        if (queue === 'webhooks') host.record({ type: 'admission', id, node: host.node, at: host.now() });
      });
      client = new Client(host, jobs, nexjob);
      return client;
    },
  };
}
