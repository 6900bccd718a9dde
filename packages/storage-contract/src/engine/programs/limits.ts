import { setTimeout as sleep } from 'node:timers/promises';
import { defineJob, type IJob, transientHttpErrors } from '@nexjob/core';
import { instant } from '../harness/meter.js';
import type { Program } from '../harness/program.js';

/** A job's input. A `fatal` one kills its process on the first attempt. */
export interface Step {
  readonly n: number;
  readonly lasts: number;
  readonly fatal?: boolean;
}

/** What is reported as `start` and as `end`. */
export interface Moment {
  readonly name: string;
  readonly n: number;
  readonly at: number;
}

const a = { resource: 'a', maxConcurrent: 3, scope: 'cluster' } as const;
const b = { resource: 'b', maxConcurrent: 4, scope: 'cluster' } as const;
const rate = { resource: 'rate', rate: { limit: 10, per: 100 }, scope: 'cluster' } as const;

export default ((report) => {
  const measured = (name: string, fields: Partial<IJob<Step>>) =>
    defineJob<Step>({
      name,
      ...fields,
      async execute({ n, lasts, fatal }, ctx) {
        report('start', { name, n, at: instant() });
        if (fatal && ctx.attempt === 1) {
          report('death', instant());
          process.kill(process.pid, 'SIGKILL');
        }
        await sleep(lasts);
        report('end', { name, n, at: instant() });
      },
    });
  const charge = defineJob({
    name: 'charge',
    queue: 'payments',
    async execute(url: string) {
      const response = await fetch(url);
      if (!response.ok) throw new Error('The gateway refused', { cause: response });
    },
  });
  return {
    heartbeatInterval: 200,
    heartbeatTimeout: 3000,
    disconnectTimeout: 400,
    workers: 4,
    queueOptions: { payments: { circuitBreaker: { breakOn: [transientHttpErrors()] } } },
    jobs: [
      measured('ab', { throttle: [a, b] }),
      measured('ba', { throttle: [b, a] }),
      measured('rated', { throttle: [rate] }),
      measured('ordered', { ordered: true, queue: 'line' }),
      charge,
    ],
  };
}) satisfies Program;
