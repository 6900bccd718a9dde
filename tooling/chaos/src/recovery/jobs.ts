import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { defineJob, type JobContext } from '@nexjob/core';
import { monotonic } from '../support/time.js';

/** Something that a handler did. */
export interface Sighting {
  readonly event: 'started' | 'refused' | 'accepted' | 'deadLetter';
  readonly id: string;
  readonly at: number;
}

/** The jobs of the recovery cases. Those that wait go on until `released` resolves, and return `who`. */
export function recoveryJobs(who: string, report: (sighting: Sighting) => void, released: Promise<unknown>) {
  const note = (event: Sighting['event'], id: string) => report({ event, id, at: monotonic() });

  async function wait(_: unknown, ctx: JobContext) {
    note('started', ctx.id);
    await Promise.race([released, once(ctx.signal, 'abort')]);
    const saved = ctx.saveCheckpoint(who).then(() => 'accepted' as const);
    note(await saved.catch(() => 'refused' as const), ctx.id);
    return who;
  }

  return [
    defineJob({ name: 'wait', execute: wait }),
    defineJob({ name: 'limited', throttle: [{ resource: 'slot', maxConcurrent: 1, scope: 'cluster' }], execute: wait }),
    defineJob({ name: 'ordered', partition: () => 'line', ordered: true, execute: wait }),
    defineJob({
      name: 'block',
      execute(ms: number, ctx) {
        note('started', ctx.id);
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
        return who;
      },
    }),
    defineJob({
      name: 'suspect',
      // The guilty one always strikes before its neighbours can finish.
      async execute(guilty: boolean, ctx) {
        note('started', ctx.id);
        await sleep(guilty ? 500 : 2000);
        if (guilty) process.kill(process.pid, 'SIGKILL');
      },
      onDeadLetter: ({ id }) => note('deadLetter', id),
    }),
  ];
}
