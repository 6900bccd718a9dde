/** Decides how many jobs the next claim takes from each lane. It is a pure function of the lanes and the capacity. */

import { groupBy } from '../support/lists.js';
import { apportion, type Credits, type Sharer } from './apportion.js';

/** The most jobs in one claim. */
export const MOST_JOBS = 2000;
/** When prefetching, a queue's turn grows by one job for this many queues that have work, up to the longest turn. */
const QUEUES_PER_JOB = 16;
const LONGEST_TURN = 32;

/** A lane that is worth claiming from now. */
export interface LaneDemand extends Sharer {
  readonly priority: number;
  /** Whether it is the lane that all kinds of job share. */
  readonly main: boolean;
  readonly allowsPrefetch: boolean;
  /** The most jobs that it is expected to have. Whatever it leaves goes to less urgent lanes. */
  readonly expected: number;
  /** How many jobs at its head are expected to be for other nodes. They need no worker here. */
  readonly foreign?: number;
}

/** A queue that has such lanes. */
export interface QueueDemand<TLane extends LaneDemand> {
  readonly sharer: Sharer;
  readonly weight: number;
  /** How many more jobs its own `workers` limit allows. */
  readonly room: number;
  /** How many of its jobs may be prefetched, which is none unless its recent jobs were quick. */
  readonly prefetchLimit: number;
  readonly lanes: readonly TLane[];
}

/** How many jobs the node can take: one for each `free` worker, and `prefetch` more that will wait for one. */
export interface Capacity {
  readonly free: number;
  readonly prefetch: number;
}

export interface ClaimPlan<TLane> {
  readonly shares: ReadonlyMap<TLane, number>;
  /** To be kept for the next plan. */
  readonly credits: Credits;
}

/** Queues share the capacity by weight. Within a queue the most urgent lanes come first, and take turns. */
export function planClaim<TLane extends LaneDemand>(
  queues: readonly QueueDemand<TLane>[],
  capacity: Capacity,
): ClaimPlan<TLane> {
  const credits: Credits = new Map();
  const shares = new Map<TLane, number>();
  const mayPrefetch = capacity.prefetch > 0 && queues.every(allowsPrefetch);
  const counts = shareAmongQueues(
    queues,
    { free: capacity.free, prefetch: mayPrefetch ? capacity.prefetch : 0 },
    credits,
  );
  for (const [queue, count] of counts) {
    let left = Math.min(count, queue.room);
    for (const lanes of byPriority(queue.lanes)) {
      if (mayPrefetch && !lanes.every((lane) => lane.allowsPrefetch)) left = Math.min(left, capacity.free);
      // The main lane weighs as much as all the other lanes together.
      for (const [lane, share] of apportion(left, lanes, (each) => (each.main ? lanes.length - 1 : 1), credits)) {
        shares.set(lane, Math.min(share, lane.expected));
        left -= shares.get(lane)!;
      }
    }
  }
  addForeign(shares);
  return { shares, credits };
}

function addForeign(shares: Map<LaneDemand, number>): void {
  let total = 0;
  for (const share of shares.values()) total += share;
  for (const [lane, share] of shares) {
    const extra = lane.foreign && lane.allowsPrefetch ? Math.min(lane.foreign, MOST_JOBS - total) : 0;
    shares.set(lane, share + extra);
    total += extra;
  }
}

const byPriority = <TLane extends LaneDemand>(lanes: readonly TLane[]): (readonly TLane[])[] =>
  lanes.length === 1
    ? [lanes]
    : [...groupBy(lanes, (lane) => lane.priority)].sort(([a], [b]) => a - b).map(([, equal]) => equal);

/** If this is false of any queue, nothing is prefetched: its jobs would never find a free worker behind the buffer. */
const allowsPrefetch = ({ prefetchLimit, lanes }: QueueDemand<LaneDemand>): boolean =>
  prefetchLimit > 0 && byPriority(lanes)[0]!.every((lane) => lane.allowsPrefetch);

function shareAmongQueues<TQueue extends QueueDemand<LaneDemand>>(
  queues: readonly TQueue[],
  { free, prefetch }: Capacity,
  credits: Credits,
): Map<TQueue, number> {
  const bySharer = new Map(queues.map((queue) => [queue.sharer, queue]));
  const share = (total: number) =>
    [...apportion(total, [...bySharer.keys()], (sharer) => bySharer.get(sharer)!.weight, credits)].map(
      ([sharer, count]) => [bySharer.get(sharer)!, count] as const,
    );
  // Taking a job or two from each of hundreds of queues makes a claim expensive, so a turn is then several jobs.
  const turn = Math.max(1, Math.min(prefetch, Math.ceil(queues.length / QUEUES_PER_JOB), LONGEST_TURN));
  const forFreeWorkers = turn > 1 ? 0 : Math.min(free, MOST_JOBS);
  const counts = new Map(share(forFreeWorkers));
  for (const [queue, turns] of share(Math.floor((Math.min(free + prefetch, MOST_JOBS) - forFreeWorkers) / turn))) {
    counts.set(queue, (counts.get(queue) ?? 0) + Math.min(turns * turn, queue.prefetchLimit));
  }
  return counts;
}
