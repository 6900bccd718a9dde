import type { JobContext } from '@nexjob/core';
import type { Host, Script } from './host.js';

/** How long a flow waits for its next signal. */
const PATIENCE = 400;

/** The signal that clients send to flows, numbered from 0 for each. */
export const NUDGE = 'nudge';

/** A workflow that invokes jobs, races them against a sleep, and takes signals until none comes. */
export async function flow(host: Host, { work, tenant, failures }: Script, ctx: JobContext, run: string) {
  const given = (name: string, value: unknown, since?: number) =>
    host.record({ type: 'wait', run, name, value: JSON.stringify(value ?? null), since });
  const part = (name: string, failing = 0): Script => ({ ref: `${ctx.id}/${name}`, work, tenant, failures: failing });

  const parts = [part('a'), part('b', failures), part('c')];
  given('parts', await ctx.invokeMany('parts', 'plain', parts).catch(() => 'failed'));
  const rivals = [
    // Only the end of its caller ends this one.
    ctx.invoke('idler', 'idler', part('idler')).catch(() => 'idler'),
    ctx.invoke('racer', 'durable', part('racer')).catch(() => 'racer'),
    ctx.sleep('limit', 200 + 2 * work),
  ];
  given('race', await Promise.race(rivals));
  for (let turn = 0; ; turn++) {
    const since = await ctx.step('clock', () => host.now());
    const received = await ctx.waitForSignal('nudge', NUDGE, { timeout: PATIENCE });
    given(`signal ${turn}`, received?.data, since);
    if (!received) return;
  }
}
