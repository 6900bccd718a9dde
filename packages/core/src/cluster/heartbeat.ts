import { hostname } from 'node:os';
import type { Engine } from '../engine/engine.js';
import { Loop, type LoopHost } from '../support/loop.js';
import type { NodeProfile, NodeReport, Nodes } from './nodes.js';

/** What the heartbeat tells the rest of its node. */
export interface HeartbeatHooks {
  report(): NodeReport;
  /** A heartbeat was stored. */
  onBeat(): void;
  /** This node's record is gone, and others are taking its jobs. It carries on under a new id. */
  onEvicted(): void;
}

/**
 * Keeps this node's record fresh. The record is the lease on all its jobs and permits, however long they run. The times
 * that it keeps are `elapsed` times, which no step of a clock can change.
 */
export class Heartbeat {
  /** This node's id, once it has joined. */
  id = '';
  /** The server that took the last heartbeat, since when this node has known it, and whether it lacked one of them. */
  server = { id: '', since: -Infinity, lostWrites: false };
  /** When the store last came back from an outage that cost this node heartbeats, as it may have cost the others. */
  recoveredAt = -Infinity;
  /** When this node joined, or last came back from missing heartbeats. It may have missed an outage before that. */
  watchingSince = -Infinity;
  private startedAt = 0;
  private revision: string | undefined;
  private trustedUntil = -Infinity;
  private mayHaveLostWrites = false;
  private readonly lossListeners: (() => void)[] = [];
  private readonly loop: Loop;

  constructor(
    private readonly engine: LoopHost & Pick<Engine, 'store' | 'writer' | 'notifications' | 'config' | 'logger'>,
    private readonly nodes: Nodes,
    private readonly hooks: HeartbeatHooks,
  ) {
    this.loop = new Loop(engine, 'sending a heartbeat', async () => {
      const began = engine.clock.elapsed();
      await this.beat();
      return began + engine.config.heartbeatInterval - engine.clock.elapsed();
    });
  }

  /** Whether this node may start jobs. After two missed heartbeats it may not, since others may have evicted it. */
  trusted(elapsed: number): boolean {
    return elapsed < this.trustedUntil;
  }

  /**
   * Calls back when the store may have lost writes that it had acknowledged: its server has restarted or been replaced,
   * or this node's record was not as it had left it.
   */
  onPossibleLoss(listener: () => void): void {
    this.lossListeners.push(listener);
  }

  async start(): Promise<void> {
    this.startedAt = Math.floor(this.engine.store.now());
    await this.beat();
    this.loop.wake(this.engine.config.heartbeatInterval);
  }

  /** Publishes a change in this node's report without waiting for the next beat. */
  publish(): void {
    if (this.id !== '') this.loop.wake();
  }

  /** Stops beating. The record stays until the node leaves or is evicted. */
  stop(): Promise<void> {
    return this.loop.stop();
  }

  private async beat(): Promise<void> {
    const { store, writer, clock, notifications, config } = this.engine;
    const { heartbeatInterval, heartbeatTimeout, disconnectTimeout } = config;
    const began = clock.elapsed();
    const { server, connected } = await store.pulse([notifications.connectionId]);
    const joining = this.revision === undefined;
    this.id ||= store.newId();
    const profile: NodeProfile = {
      ...this.hooks.report(),
      id: this.id,
      host: hostname(),
      pid: process.pid,
      format: store.format.own,
      startedAt: this.startedAt,
      beatAt: Math.ceil(store.now()),
      heartbeatInterval,
      heartbeatTimeout,
      disconnectTimeout,
      server,
      link: connected[0],
    };
    const revision = store.newId();
    if (!(await writer.commit({ records: this.nodes.put(profile, this.revision) }, { revision }))) {
      await this.resynchronise();
      return this.beat();
    }
    this.revision = revision;
    const now = clock.elapsed();
    if (server !== this.server.id) {
      const replaced = this.server.id !== '';
      this.server = { id: server, since: now, lostWrites: this.mayHaveLostWrites };
      this.mayHaveLostWrites ||= replaced;
    }
    const lapsed = !joining && !this.trusted(now);
    if (lapsed && store.faultAt > this.trustedUntil - 2 * heartbeatInterval) this.recoveredAt = now;
    if (joining || lapsed) this.watchingSince = now;
    this.trustedUntil = began + 2 * heartbeatInterval;
    if (joining) notifications.send('nodes');
    if (this.mayHaveLostWrites) for (const listener of this.lossListeners) listener();
    this.mayHaveLostWrites = false;
    this.hooks.onBeat();
  }

  /** Finds out why a heartbeat was refused: the record has another revision than expected, or it is gone. */
  private async resynchronise(): Promise<void> {
    const expected = this.revision ?? '';
    this.revision = (await this.nodes.records.one(this.id))?.revision;
    // A later revision is no sign of a loss. It is usually that of a heartbeat whose reply never came.
    this.mayHaveLostWrites ||= (this.revision ?? '') < expected;
    if (this.revision !== undefined) return;
    this.engine.logger.warn(
      'This node was given up for dead, so its jobs run elsewhere. The usual causes are a blocked event loop, ' +
        'a frozen process, a lost network or a store that has lost data.',
    );
    this.id = '';
    this.trustedUntil = -Infinity;
    this.hooks.onEvicted();
  }
}
