import { defineJob, NonRetryableError } from '@nexjob/core';
import type { Program } from '../harness/program.js';
import { aborted } from '../harness/waits.js';

/** The throttle of the job `sole`. */
export const ONE_SLOT = { resource: 'slot', maxConcurrent: 1, scope: 'cluster' } as const;

const die = () => process.kill(process.pid, 'SIGKILL');

export default ((report) => ({
  jobs: [
    defineJob({ name: 'note', execute: (value: unknown) => report('note', value) }),
    defineJob({
      name: 'until-aborted',
      async execute(_, ctx) {
        report('started', ctx.id);
        await aborted(ctx.signal);
        report('aborted', await ctx.saveCheckpoint('late').catch((error) => error.name));
        return 'late';
      },
      onDeadLetter() {},
    }),
    defineJob({
      name: 'sole',
      throttle: [ONE_SLOT],
      async execute(_, ctx) {
        report('started');
        await aborted(ctx.signal);
      },
    }),
    defineJob({
      name: 'block',
      execute(ms: number) {
        report('started');
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
        return 'unblocked';
      },
    }),
    defineJob({
      name: 'die-in-dead-letter',
      execute: () => Promise.reject(new NonRetryableError('declined')),
      onDeadLetter: die,
    }),
    defineJob({ name: 'die-if', execute: (fatal: boolean) => void (fatal && die()) }),
    defineJob({
      name: 'suspect',
      // The pause lets its neighbours start.
      async execute(guilty: boolean) {
        await new Promise((resolve) => setTimeout(resolve, guilty ? 50 : 250));
        if (guilty) die();
      },
    }),
  ],
})) satisfies Program;
