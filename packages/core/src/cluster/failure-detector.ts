import type { Config } from '../config/options.js';
import type { StoreClient } from '../engine/store-client.js';
import type { Pulse } from '../storage/contract.js';
import type { Clock } from '../support/clock.js';
import { LONGEST_PAUSE } from '../support/loop.js';
import type { Heartbeat } from './heartbeat.js';
import { LATE_AFTER, type NodeRecord } from './nodes.js';

/** A silence of more than this many `heartbeatTimeout`s is not put down to an outage. */
const LONGEST_OUTAGE = 12;

/** What this node has seen of another's latest heartbeat. All but `beatAt` are this process's `elapsed` times. */
interface Observation {
  readonly beatAt: number;
  /** When the heartbeat was sent. */
  readonly sentAt: number;
  readonly firstReadAt: number;
  lastReadAt: number;
  /** When it was last read without a `suspectedAt`. */
  unsuspectedAt: number;
  /** Whether the node was seen on the server that took its heartbeat, and so is not just a record in a stale copy. */
  confirmed: boolean;
  /** Whether its connection was seen to outlast a missed heartbeat. */
  connectedWhileLate?: true;
  /** Since when its connection has been seen to be gone. */
  goneSince?: number | undefined;
}

/**
 * Decides when other nodes are dead, by the rules in docs/guarantees.md. It measures silence on this process's own
 * monotonic clock, so that a step of the store's clock costs no node its lease.
 */
export class FailureDetector {
  private readonly observations = new Map<string, Observation>();
  private listedAt = -Infinity;

  constructor(
    private readonly host: { store: Pick<StoreClient, 'now'>; clock: Clock; config: Config },
    private readonly heartbeat: Pick<Heartbeat, 'server' | 'recoveredAt' | 'watchingSince'>,
  ) {}

  /** Takes the records of some nodes, from a read that began at `readAt`. */
  observe(nodes: readonly NodeRecord[], readAt: number): void {
    const now = this.host.clock.elapsed();
    for (const { id, beatAt, suspectedAt } of nodes) {
      const last = this.observations.get(id);
      const unsuspectedAt = suspectedAt === undefined ? readAt : (last?.unsuspectedAt ?? -Infinity);
      if (last?.beatAt === beatAt) {
        Object.assign(last, { lastReadAt: readAt, unsuspectedAt });
        continue;
      }
      // Whatever time it bears, a new heartbeat was stored between the previous read and this one.
      const stated = now - (this.host.store.now() - beatAt);
      const sentAt = Math.min(Math.max(stated, last?.lastReadAt ?? this.listedAt), now);
      const confirmed = last?.confirmed ?? false;
      this.observations.set(id, { beatAt, sentAt, firstReadAt: now, lastReadAt: readAt, unsuspectedAt, confirmed });
    }
  }

  /** Takes the records of all nodes. */
  observeAll(nodes: readonly NodeRecord[], readAt: number): void {
    this.observe(nodes, readAt);
    this.listedAt = readAt;
    const present = new Set(nodes.map(({ id }) => id));
    for (const id of this.observations.keys()) if (!present.has(id)) this.observations.delete(id);
  }

  /** Takes the answer to a pulse that asked about the connections of the late ones among these nodes. */
  observeConnections(nodes: readonly NodeRecord[], late: readonly NodeRecord[], { server, connected }: Pulse): void {
    for (const node of nodes) this.of(node).confirmed ||= node.server === server;
    for (const node of late) {
      const seen = this.of(node);
      const gone = node.link !== undefined && !connected.includes(node.link);
      seen.goneSince = gone ? (seen.goneSince ?? this.host.clock.elapsed()) : undefined;
      if (!gone) seen.connectedWhileLate = true;
    }
  }

  lateAt(node: NodeRecord): number {
    return this.silentSince(node) + LATE_AFTER * node.heartbeatInterval;
  }

  /** When a late node is dead for having lost its connection, if it has. */
  disconnectedAt(node: NodeRecord, { server, certain }: Pulse): number {
    const { goneSince, connectedWhileLate, confirmed } = this.of(node);
    if (goneSince === undefined) return Infinity;
    const { heartbeatInterval: interval, disconnectTimeout = this.host.config.disconnectTimeout } = node;
    const silentSince = this.silentSince(node);
    const seenGone = Math.max(goneSince, this.heartbeat.watchingSince);
    // The node starts jobs until it has missed two heartbeats, and one look at its connection proves little.
    const earliest = Math.max(silentSince + 2 * interval, seenGone + interval / 2);
    // A restart or failover drops every connection, so it says nothing of a node that was known to be there before.
    // But if writes were lost, the record may be that of a node which has since stopped.
    const known = confirmed && !this.heartbeat.server.lostWrites;
    if (node.server !== server) return known ? Infinity : Math.max(earliest, seenGone + 2 * disconnectTimeout);
    if (certain) return earliest;
    // A connection that was gone at the first look is taken to have broken just before the missed heartbeat was due.
    const brokeAt = connectedWhileLate ? seenGone : silentSince + interval - Math.min(interval / 5, 1000);
    return Math.max(earliest, brokeAt + disconnectTimeout);
  }

  /** When a node has been silent for its whole timeout, which begins again after a restart, failover or outage. */
  timedOutAt(node: NodeRecord): number {
    const { server } = this.heartbeat;
    const restartedAt = node.server === server.id ? -Infinity : server.since;
    return Math.max(this.silentSince(node), restartedAt) + node.heartbeatTimeout;
  }

  /**
   * When this node has watched a silent one for long enough to judge. If it has just started or woken, it may be the
   * first to reach a store that was away, or the store's clock may have stepped. Nodes that live only for seconds would
   * never get that far, so after a very long silence the time counts from when any of them first noticed.
   */
  watchedEnoughAt(node: NodeRecord): number {
    const { store, clock, config } = this.host;
    const { beatAt, heartbeatInterval, heartbeatTimeout, suspectedAt } = node;
    const wait = Math.min(config.storageTimeout + LONGEST_PAUSE + heartbeatInterval, heartbeatTimeout);
    const own = Math.max(
      this.heartbeat.watchingSince + wait,
      this.of(node).firstReadAt + LATE_AFTER * heartbeatInterval,
    );
    if (suspectedAt === undefined || store.now() - beatAt <= LONGEST_OUTAGE * heartbeatTimeout) return own;
    // A step of the store's clock can make a suspicion look older than this node knows it to be.
    const noticedAt = Math.max(clock.elapsed() + (suspectedAt - store.now()), this.of(node).unsuspectedAt);
    return Math.min(own, noticedAt + wait);
  }

  private silentSince(node: NodeRecord): number {
    return Math.max(this.of(node).sentAt, this.heartbeat.recoveredAt);
  }

  private of(node: NodeRecord): Observation {
    return this.observations.get(node.id)!;
  }
}
