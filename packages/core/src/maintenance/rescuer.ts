import type { Heartbeat } from '../cluster/heartbeat.js';
import type { NodeProfile, Nodes } from '../cluster/nodes.js';
import type { Engine } from '../engine/engine.js';
import { type Entry, Records } from '../engine/records.js';
import { MAY_LAND_FOR } from '../engine/store-client.js';
import { rescue, rescueReadsNotes } from '../jobs/rescue.js';
import { giveBack } from '../jobs/transitions.js';
import type { StoredJob } from '../storage/rows.js';
import { LONGEST_PAUSE, Loop } from '../support/loop.js';

/** A node whose connection is gone is dead once it has missed this many heartbeats. */
const BEATS_MISSED = 2;
/**
 * The connection must also stay gone for this long. A node that wakes from a blocked event loop or a stalled network is
 * already late, and its driver may well drop the connection before the next heartbeat gets through.
 */
const BEATS_TO_RECONNECT = 0.5;
/** A dead node is searched for jobs again after these pauses, since a claim of its may still have been on its way. */
const LATER_SEARCHES = [1000, 10_000, 60_000, MAY_LAND_FOR];
/** A silence of more than this many `heartbeatTimeout`s is not put down to an outage. */
const LONGEST_OUTAGE = 12;

/** A node that has been given up for dead, or has stopped with a claim on its way. */
interface Departed {
  readonly node: NodeProfile;
  readonly searches: number;
  /** It stopped gracefully, so it never started what it holds. */
  readonly stopped?: true;
}

/** Watches the other nodes, and takes the jobs of those that die. Every node does this, and none leads. */
export class Rescuer {
  private readonly departed: Records<Departed>;
  private readonly loop: Loop;
  /** Since when each late node's connection has been seen to be gone, by the revision of its last heartbeat. */
  private goneSince = new Map<string, number>();

  constructor(
    private readonly engine: Engine,
    private readonly nodes: Nodes,
    private readonly heartbeat: Heartbeat,
  ) {
    this.departed = new Records(engine.store, 'departed');
    this.loop = new Loop(engine, 'watching the other nodes', async () => {
      const { store, config } = engine;
      await nodes.refresh();
      const next = Math.min(await this.evictDead(), await this.searchDeparted());
      return Math.min(next - store.now() + 1, config.heartbeatInterval);
    });
  }

  start(): void {
    this.engine.notifications.on('nodes', () => this.loop.wake());
    this.loop.wake();
  }

  stop(): Promise<void> {
    return this.loop.stop();
  }

  /** Leaves the cluster, and has the others give back whatever a late claim takes in this node's name. */
  async handOver(): Promise<void> {
    const { writer, store, notifications } = this.engine;
    await writer.untilApplied('leave the cluster', async () => {
      const own = await this.nodes.records.one(this.heartbeat.id);
      if (!own) return true;
      const departed = this.departed.put(
        own.key,
        undefined,
        { node: own.value, searches: 0, stopped: true },
        store.now(),
      );
      return (await writer.commit({ records: [this.nodes.records.delete(own), departed] })) || undefined;
    });
    notifications.send('nodes');
  }

  /** Returns when the next node could be dead. */
  private async evictDead(): Promise<number> {
    const { store, clock } = this.engine;
    const { heartbeat } = this;
    const others = this.nodes.entries.filter(({ key }) => key !== heartbeat.id);
    const missed = ({ beatAt, heartbeatInterval }: NodeProfile, beats: number) =>
      Math.max(beatAt, heartbeat.recoveredAt) + beats * heartbeatInterval;
    const doubtAt = (node: NodeProfile) => missed(node, BEATS_MISSED - BEATS_TO_RECONNECT);
    const late = others.filter(({ value }) => doubtAt(value) < store.now());
    let next = Math.min(...others.filter((entry) => !late.includes(entry)).map(({ value }) => doubtAt(value)));
    const seenGone = this.goneSince;
    this.goneSince = new Map();
    if (late.length === 0) return next;

    const { server, connected } = await store.pulse(late.flatMap(({ value }) => value.link ?? []));
    // A node that has trouble with the store itself is in no position to judge.
    if (server !== heartbeat.server.id || !heartbeat.trusted(clock.elapsed())) return next;
    for (const entry of late) {
      const { link, beatAt, heartbeatInterval, heartbeatTimeout } = entry.value;
      const sameServer = entry.value.server === server;
      const gone = sameServer && link !== undefined && !connected.includes(link);
      const goneSince = gone ? (seenGone.get(entry.revision) ?? store.now()) : Infinity;
      if (gone) this.goneSince.set(entry.revision, goneSince);
      const deadAt = Math.min(
        Math.max(missed(entry.value, BEATS_MISSED), goneSince + BEATS_TO_RECONNECT * heartbeatInterval),
        // A restart, failover or outage silences everyone, and so gives everyone the whole timeout again.
        Math.max(
          Math.max(beatAt, heartbeat.recoveredAt, sameServer ? 0 : heartbeat.server.since) + heartbeatTimeout,
          this.heardBy(entry.value),
        ),
      );
      if (deadAt < store.now()) await this.evict(entry);
      else next = Math.min(next, deadAt);
    }
    return next;
  }

  /**
   * A node that has just started or woken may be the first to reach a store that was away, so it gives a silent one
   * time to get through as well. Not after any silence, or nodes that live only seconds would never rescue anything.
   */
  private heardBy({ beatAt, heartbeatInterval, heartbeatTimeout }: NodeProfile): number {
    const { watchingSince } = this.heartbeat;
    if (watchingSince - beatAt > LONGEST_OUTAGE * heartbeatTimeout) return 0;
    const nextTry = this.engine.config.storageTimeout + LONGEST_PAUSE + heartbeatInterval;
    return watchingSince + Math.min(nextTry, heartbeatTimeout);
  }

  /** Deleting the record is the verdict: a heartbeat that gets in first defeats it, and none can follow it. */
  private async evict(entry: Entry<NodeProfile>): Promise<void> {
    const { writer, store, logger, notifications } = this.engine;
    const { id, host, pid } = entry.value;
    const departed = this.departed.put(id, undefined, { node: entry.value, searches: 0 }, store.now());
    if (!(await writer.commit({ records: [this.nodes.records.delete(entry), departed] }))) return;
    logger.warn({ node: id, host, pid }, 'A node has been given up for dead, and its jobs are being rescued');
    await this.nodes.refresh();
    for (const kind of ['nodes', 'permit', 'deadLetter'] as const) notifications.send(kind);
  }

  /** Returns when it should look again. */
  private async searchDeparted(): Promise<number> {
    const { writer, store } = this.engine;
    let next = Infinity;
    for (const entry of await this.departed.due(store.now(), 100)) {
      const { node, searches, stopped } = entry.value;
      const free = (job: StoredJob) => (stopped ? giveBack(job) : rescue(job, node, store.now()));
      let clean = true;
      for (const { name: queue } of node.queues) {
        for await (const jobs of store.scan({ queue, state: 'processing', node: node.id })) {
          const marked = jobs.filter((job) => rescueReadsNotes(job, node)).map(({ id }) => id);
          const withNotes = await store.get(marked, { notes: true });
          const moves = jobs.map((job) => free({ ...job, notes: withNotes.get(job.id)?.notes }));
          const applied = await writer.commitEach(moves.map((move) => ({ moves: [move] })));
          clean &&= !applied.includes(false);
        }
      }
      const pause = LATER_SEARCHES[clean ? searches : 0];
      const dueAt = store.now() + (pause ?? Infinity);
      const again = () =>
        this.departed.put(entry.key, entry, { ...entry.value, searches: searches + Number(clean) }, dueAt);
      await writer.commit({ records: [pause === undefined ? this.departed.delete(entry) : again()] });
      next = Math.min(next, dueAt);
    }
    return next;
  }
}
