import type { Engine } from '../engine/engine.js';
import { batchRuleOf } from '../jobs/batch.js';
import { canDecode, parseLane, understands } from '../jobs/lanes.js';
import type { QueueAdmission } from '../limits/queue-admission.js';
import type { Credits } from './apportion.js';
import { Gathering } from './gathering.js';
import { PartitionCursor } from './partition-cursor.js';
import { ReadyLane } from './ready-lane.js';

/** A queue that this node serves. */
interface ServedQueue {
  readonly admission: QueueAdmission;
  /** Its lanes that may have jobs which this node can run, by name. */
  readonly lanes: Map<string, ReadyLane>;
  credit: number;
}

/** The lanes that are worth a claim now, and the time at which another may become so. */
export interface Claimable {
  readonly queues: ReadonlyMap<ServedQueue, readonly ReadyLane[]>;
  readonly changesAt: number;
}

/** Which lanes of this node's queues may have jobs. Notifications and polls add lanes, and short claims remove them. */
export class ReadyLanes {
  private readonly queues: ReadonlyMap<string, ServedQueue>;
  /** The queues that have any such lane. */
  private readonly nonEmpty = new Set<ServedQueue>();

  constructor(
    private readonly engine: Pick<Engine, 'jobs' | 'store' | 'clock'>,
    admissions: readonly QueueAdmission[],
    private readonly onReady: () => void,
  ) {
    this.queues = new Map(admissions.map((admission) => [admission.queue, { admission, lanes: new Map(), credit: 0 }]));
  }

  /** Whether more than one lane may have jobs. */
  get several(): boolean {
    return this.nonEmpty.size > 1 || [...this.nonEmpty].some((queue) => queue.lanes.size > 1);
  }

  /** Records that a lane has jobs, and gives it, unless they are not for this node. */
  add(queueName: string, laneName: string, partition = ''): ReadyLane | undefined {
    const queue = this.queues.get(queueName);
    const lane = queue && (queue.lanes.get(laneName) ?? this.open(queue, laneName));
    if (!lane) return undefined;
    lane.reports++;
    lane.cursor?.resume();
    lane.gathering?.arrived(partition);
    if (lane.gathering) lane.wake(partition);
    if (partition !== '' && (lane.spec?.throttle.length || lane.cursor?.isPaused)) lane.cursor?.prioritise(partition);
    this.onReady();
    return lane;
  }

  has(lane: ReadyLane): boolean {
    return this.queues.get(lane.queue.queue)!.lanes.get(lane.name) === lane;
  }

  /** Removes a lane that a read found empty, unless it has had more than these reports since the read began. */
  remove(lane: ReadyLane, reports: number): void {
    if (lane.reports !== reports) return;
    const queue = this.queues.get(lane.queue.queue)!;
    queue.lanes.delete(lane.name);
    if (queue.lanes.size === 0) this.nonEmpty.delete(queue);
  }

  /** Forgets why lanes were blocked, because the limits have changed, or only those of one partition. */
  unblock(partition = ''): void {
    for (const queue of this.nonEmpty) {
      for (const lane of queue.lanes.values()) {
        lane.cursor?.resume();
        lane.wake(partition);
      }
    }
  }

  /** Lanes and permits go by the steady time, so `now` and `changesAt` are on that. */
  claimable(now: number): Claimable {
    const queues = new Map<ServedQueue, ReadyLane[]>();
    let changesAt = Infinity;
    for (const queue of this.nonEmpty) {
      if (!queue.admission.isOpen(now + this.engine.store.time.steps)) continue;
      const ready: ReadyLane[] = [];
      for (const lane of queue.lanes.values()) {
        if (lane.readyAt <= now) ready.push(lane);
        else changesAt = Math.min(changesAt, lane.readyAt);
      }
      if (ready.length > 0) queues.set(queue, ready);
    }
    return { queues, changesAt };
  }

  /** Keeps the credits of a plan for the next one. */
  carryOver(credits: Credits): void {
    for (const [sharer, credit] of credits) Object.assign(sharer, { credit });
  }

  private open(queue: ServedQueue, name: string): ReadyLane | undefined {
    const { jobs, store, clock } = this.engine;
    const parsed = parseLane(name);
    const own = parsed?.job && jobs.get(parsed.job.name);
    if (!parsed || (parsed.job && !understands(own?.policy, parsed.job.version))) return undefined;
    if (!canDecode(store.codecs.names, parsed)) return undefined;
    const list = (after: string, limit: number) =>
      store.call((open) => open.partitions(queue.admission.queue, name, after, limit));
    const cursor = parsed.partitioned ? new PartitionCursor(list, () => clock.random()) : undefined;
    const lane = new ReadyLane(queue.admission, name, parsed, own?.spec, cursor, store.time.steady(), this.onReady);
    const place = { queue: queue.admission.queue, lane: name };
    if (own?.spec.batch) lane.gathering = new Gathering(this.engine, place, batchRuleOf(own.spec.batch, parsed));
    queue.lanes.set(name, lane);
    this.nonEmpty.add(queue);
    return lane;
  }
}
