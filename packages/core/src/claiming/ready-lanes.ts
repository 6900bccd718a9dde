import type { Engine } from '../engine/engine.js';
import { traitsOf, understands } from '../jobs/lanes.js';
import { PRIORITIES } from '../jobs/types.js';
import type { QueueAdmission } from '../limits/queue-admission.js';
import { Lane, ServedQueue } from './lane.js';

/** The lanes that are worth a claim now, and when that may next change by itself. */
export interface Openings {
  /** For each queue, its most urgent such lanes. */
  readonly queues: Map<ServedQueue, Lane[]>;
  readonly changesAt: number;
}

/** Which lanes of this node's queues may have jobs. Notifications and polls add lanes, and claims that fall short remove them. */
export class Board {
  readonly queues: ReadonlyMap<string, ServedQueue>;
  private readonly stocked = new Set<ServedQueue>();

  constructor(
    private readonly engine: Engine,
    gates: readonly QueueAdmission[],
    private readonly onNews: () => void,
  ) {
    this.queues = new Map(gates.map((gate) => [gate.queue, new ServedQueue(gate)]));
  }

  /** Whether more than one lane may have jobs. */
  get crowded(): boolean {
    return this.stocked.size > 1 || [...this.stocked].some((queue) => queue.lanes.size > 1);
  }

  /** Notes that a lane has jobs, unless they are not for this node. */
  mark(queueName: string, laneName: string, partition = ''): void {
    const queue = this.queues.get(queueName);
    const lane = queue && (queue.lanes.get(laneName) ?? this.open(queue, laneName));
    if (!lane) return;
    lane.heard();
    lane.rotation?.resume();
    if (partition !== '' && lane.spec?.throttle.length) lane.rotation?.nudge(partition);
    this.onNews();
  }

  /** Notes that a lane was found empty by a read that began when it had this much news. */
  emptied(lane: Lane, news: number): void {
    lane.reached();
    lane.yielding = lane.news !== news;
    if (lane.yielding) return;
    lane.queue.lanes.delete(lane.name);
    if (lane.queue.lanes.size === 0) this.stocked.delete(lane.queue);
  }

  /** Forgets why lanes were blocked, because the limits have changed. */
  unblock(): void {
    for (const queue of this.stocked) for (const lane of queue.lanes.values()) lane.wake('');
  }

  openings(now: number): Openings {
    const queues = new Map<ServedQueue, Lane[]>();
    let changesAt = Infinity;
    for (const queue of this.stocked) {
      if (!queue.gate.isOpen(now) || queue.room <= 0) continue;
      let best: Lane[] = [];
      let bestRank = Infinity;
      for (const lane of queue.lanes.values()) {
        if (lane.isBehind(now)) continue;
        const rank = lane.traits.rank + (lane.yielding ? PRIORITIES.length : 0);
        if (lane.readyAt > now) changesAt = Math.min(changesAt, lane.readyAt);
        else if (rank < bestRank) [best, bestRank] = [[lane], rank];
        else if (rank === bestRank) best.push(lane);
      }
      if (best.length > 0) queues.set(queue, best);
    }
    return { queues, changesAt };
  }

  private open(queue: ServedQueue, name: string): Lane | undefined {
    const { job } = traitsOf(name);
    const own = job && this.engine.jobs.get(job.name);
    if (job && !understands(own?.policy, job.version)) return undefined;
    const lane = new Lane(queue, name, own?.spec, this.engine.store.now(), this.onNews);
    queue.lanes.set(name, lane);
    this.stocked.add(queue);
    return lane;
  }
}
