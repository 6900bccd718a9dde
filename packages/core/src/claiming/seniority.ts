import type { StoreClient } from '../engine/store-client.js';
import { isMain } from '../jobs/lanes.js';
import type { Lane } from './lane.js';
import type { Board } from './ready-lanes.js';

/** A lane whose first job has at least this many older ones before it is not looked at again until they have gone. */
const FAR_BEHIND = 32;
const MOST_READ = 1000;

/**
 * Keeps the order of age among the main lanes of one priority, which differ only in how their jobs may be claimed.
 * It reads their heads and deals the lanes' joint share to the oldest jobs. Most of the time one has all the jobs, and
 * this costs nothing.
 */
export async function shareByAge(
  store: StoreClient,
  board: Board,
  lanes: Lane[],
  shares: Map<Lane, number>,
): Promise<void> {
  const main = lanes.filter((lane) => isMain(lane.name));
  const count = main.reduce((sum, lane) => sum + (shares.get(lane) ?? 0), 0);
  if (count === 0) return;
  const limit = Math.min(count + FAR_BEHIND, MOST_READ);
  const heads = await Promise.all(
    main.map(async (lane) => {
      const { news } = lane;
      const query = { queue: lane.queue.gate.queue, state: 'enqueued', lane: lane.name, partition: '', limit } as const;
      const { jobs } = await store.call((open) => open.search(query));
      if (jobs.length === 0) board.emptied(lane, news);
      return { lane, news, ids: jobs.map((job) => job.id) };
    }),
  );

  const oldest = new Set(
    heads
      .flatMap(({ ids }) => ids)
      .sort()
      .slice(0, count),
  );
  for (const { lane, news, ids } of heads) {
    const share = ids.filter((id) => oldest.has(id)).length;
    if (share > 0) shares.set(lane, share);
    else shares.delete(lane);
    // Only among quick jobs, where a read for each claim would tell, and one claim too many is soon over.
    const ahead = lane.queue.streak >= 1 && heads.find((other) => other.ids[limit - 1]! < ids[0]!);
    if (ahead && share === 0 && lane.news === news) lane.standBehind(ahead.lane, ids[0]!);
  }
}

/** Whether these lanes, all of one queue and priority, need `shareByAge`. */
export const hasRivals = (lanes: readonly Lane[]): boolean =>
  lanes.length > 1 && lanes.filter((lane) => isMain(lane.name)).length > 1;
