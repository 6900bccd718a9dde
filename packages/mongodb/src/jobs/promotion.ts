import type { Lane, Promotion } from '@nexjob/core/storage';
import type { Scope } from '../connection/database.js';
import { OTHERS, shelfOf, toJob } from '../layout/documents.js';
import { firstJobOfEach, readRanges } from '../layout/ranges.js';
import { WriteBatch } from '../layout/write-batch.js';

/** Enqueues the scheduled jobs that are due. When none is, it reads one job of each queue. */
export async function promote(scope: Scope, queues: readonly string[], now: number, limit: number): Promise<Promotion> {
  const scheduled = { shelf: { $in: queues.map((queue) => shelfOf(queue, 'scheduled')) }, rank: OTHERS.ranks };
  const readEarliest = async () =>
    [...(await firstJobOfEach(scope, 'shelf', scheduled, OTHERS.key))].sort(([, a], [, b]) => a.runAt - b.runAt);

  const earliest = await readEarliest();
  const lanes = new Map<string, Lane>();
  const batch = new WriteBatch();
  for (const [shelf, { runAt }] of earliest) {
    if (runAt > now || batch.size === limit) break;
    const range = { filter: { shelf, rank: { ...OTHERS.ranks, $lte: now } }, limit: limit - batch.size };
    for (const job of (await readRanges(scope.jobs, [range], OTHERS.key, {})).flat().map(toJob)) {
      batch.move({ job, state: 'enqueued' }, job.revision);
      lanes.set(shelfOf(job.queue, 'enqueued', job.lane), { queue: job.queue, lane: job.lane });
    }
  }
  await batch.run(scope);
  return { lanes: [...lanes.values()], nextRunAt: (batch.size > 0 ? await readEarliest() : earliest)[0]?.[1].runAt };
}
