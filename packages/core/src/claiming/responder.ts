import type { Peers } from '../cluster/peers.js';
import type { Engine } from '../engine/engine.js';
import type { Origin, Ready } from '../engine/notifications.js';
import { parseLane } from '../jobs/lanes.js';
import type { JobSpec } from '../jobs/spec.js';
import type { Throttles } from '../limits/throttles.js';
import type { ReadyLane } from './ready-lane.js';
import type { ReadyLanes } from './ready-lanes.js';

/** Once a notification has been passed to every node, they all answer those for its lane for this many milliseconds. */
const ALL_ANSWER_FOR = 250;
/** A node that has found a backlog passes it to this many times as many nodes as have been asked so far. */
const BACKLOG_WIDENING = 4;

export interface ResponderParts {
  readonly peers: Peers;
  readonly lanes: ReadyLanes;
  /** Whether the node has a worker that no held job needs. */
  hasFreeWorker(): boolean;
  readonly throttles: Pick<Throttles, 'areClusterWide' | 'endBackoff'>;
}

/**
 * Decides which node answers a notification that a lane has jobs, so that they do not all claim for one job. The nodes
 * that serve the lane form a ring. The sender is asked first if it is one of them, and otherwise a random node. A node
 * that cannot empty the lane passes the notification on round the ring, to more nodes each time.
 */
export class Responder {
  /** The lanes that this node must empty or pass on, with how many nodes have been asked, itself included. */
  private readonly owed = new Map<ReadyLane, { readonly asked: number; readonly partition: string }>();
  private readonly allAnswerUntil = new Map<string, number>();
  private stopped = false;

  constructor(
    private readonly engine: Pick<Engine, 'notifications' | 'clock' | 'store' | 'jobs'>,
    private readonly parts: ResponderParts,
  ) {}

  /** Takes a notification, and says whether it was left to another node. */
  hear([queue, name, partition, skip = 0, asked = 0, width = 1]: Ready, { sender, seed }: Origin): boolean {
    const { notifications, clock } = this.engine;
    const { peers, lanes, hasFreeWorker } = this.parts;
    const job = parseLane(name)?.job;
    const ring = peers.ring(queue, job);
    const own = ring.indexOf(notifications.connectionId);
    const key = `${queue}\n${name}`;
    if (own >= 0 && asked > 0 && asked + width >= ring.length)
      this.allAnswerUntil.set(key, clock.elapsed() + ALL_ANSWER_FOR);
    if (own < 0 || ring.length === 1 || clock.elapsed() < (this.allAnswerUntil.get(key) ?? -Infinity)) {
      lanes.add(queue, name, partition);
      return false;
    }

    // Borrowing shared permits takes several calls, so the jobs that need them go first to the node that has some.
    const sticky = asked === 0 && this.sharesLimits(job && this.engine.jobs.get(job.name)?.spec);
    const first = sticky ? 0 : ((ring.includes(sender) ? ring.indexOf(sender) : seed) + skip) % ring.length;
    const position = (own - first + ring.length) % ring.length;
    // A busy node remembers the lane in any case, so that its next free worker goes to the most urgent job.
    const lane = (position < width || !hasFreeWorker()) && lanes.add(queue, name, partition);
    if (lane && position === width - 1) this.owe(lane, asked + width, partition);
    return position >= width;
  }

  /** Takes a lane that this node found by looking. The others may not know of it, so it is passed to all or none. */
  found(queue: string, name: string): void {
    const lane = this.parts.lanes.add(queue, name);
    if (lane) this.owe(lane, Infinity, '');
  }

  /** Called after a claim has got all the jobs that it asked of a lane. More than one suggests a backlog. */
  filled(lane: ReadyLane, count: number): void {
    if (count > 1) this.passOn(lane, true);
  }

  /** Called when the node can claim no more for now. */
  passOnRest(): void {
    for (const lane of this.owed.keys()) {
      if (!this.parts.lanes.has(lane)) this.owed.delete(lane);
      else if (!this.waitsForSharedPermits(lane)) this.passOn(lane, false);
    }
  }

  /** From now on it passes everything on at once. The others go on asking it until it has left the cluster. */
  stop(): void {
    this.stopped = true;
    this.passOnRest();
  }

  private sharesLimits(spec: JobSpec | undefined): spec is JobSpec {
    return spec !== undefined && this.parts.throttles.areClusterWide(spec);
  }

  /** Whether the node would claim from a lane but for a limit, or a batch's wait, that holds every other node back as well. */
  private waitsForSharedPermits(lane: ReadyLane): boolean {
    const waits = lane.readyAt > this.engine.store.time.steady();
    return (
      waits &&
      !this.stopped &&
      this.parts.hasFreeWorker() &&
      (lane.gathering !== undefined || this.sharesLimits(lane.spec))
    );
  }

  private owe(lane: ReadyLane, asked: number, partition: string): void {
    this.owed.set(lane, { asked: Math.max(asked, this.owed.get(lane)?.asked ?? 0), partition });
    if (this.stopped) this.passOn(lane, false);
    else if (lane.spec && (asked < Infinity || this.parts.peers.onCall))
      this.parts.throttles.endBackoff(lane.spec, partition);
  }

  private passOn(lane: ReadyLane, backlog: boolean): void {
    const owed = this.owed.get(lane);
    if (!owed) return;
    this.owed.delete(lane);
    const { queue } = lane.queue;
    const { length } = this.parts.peers.ring(queue, lane.parsed.job);
    const asked = Math.min(owed.asked, length - 1);
    const width = backlog ? BACKLOG_WIDENING * asked : Math.ceil(asked / 2);
    if (asked > 0) this.engine.notifications.send('ready', [queue, lane.name, owed.partition, 1, asked, width]);
  }
}
