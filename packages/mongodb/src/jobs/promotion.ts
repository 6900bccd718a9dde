import type { Lane, Promotion } from '@nexjob/core/storage';
import type { Scope } from '../connection/database.js';
import { shelfOf } from '../layout/documents.js';
import { Plan } from '../layout/plan.js';
import { firstJobs, headsBy } from './heads.js';

/** Enqueues the scheduled jobs that are due. When none is, it reads one job of each queue. */
export async function promote(scope: Scope, queues: readonly string[], now: number, limit: number): Promise<Promotion> {
  const shelf = { $in: queues.map((queue) => shelfOf(queue, 'scheduled')) };
  const readHeads = async () =>
    [...(await headsBy(scope, 'shelf', { shelf })).values()].sort((a, b) => a.runAt - b.runAt);

  const heads = await readHeads();
  const lanes = new Map<string, Lane>();
  const plan = new Plan();
  for (const { queue, runAt } of heads) {
    if (runAt > now || plan.size === limit) break;
    const filter = { shelf: shelfOf(queue, 'scheduled'), rank: { $lte: now } };
    const [due] = await firstJobs(scope, [{ filter, limit: limit - plan.size }]);
    for (const job of due!) {
      plan.move({ job, state: 'enqueued' }, job.revision);
      lanes.set(shelfOf(queue, 'enqueued', job.lane), { queue, lane: job.lane });
    }
  }
  await plan.run(scope);
  return { lanes: [...lanes.values()], nextRunAt: (plan.size > 0 ? await readHeads() : heads)[0]?.runAt };
}
