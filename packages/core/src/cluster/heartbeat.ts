import { hostname } from 'node:os';
import type { Engine } from '../engine/engine.js';
import { Loop } from '../support/loop.js';
import type { NodeProfile, NodeReport, Nodes } from './nodes.js';

/** What the heartbeat tells the rest of its node. */
export interface HeartbeatHooks {
  report(): NodeReport;
  /** A heartbeat was stored. */
  onBeat(): void;
  /** Others gave this node up for dead and are taking its jobs. It carries on under a new id. */
  onEvicted(): void;
}

/** Keeps this node's record fresh. The record is the lease on all its jobs and permits, however long they run. */
export class Heartbeat {
  /** This node's id, once it has joined. */
  id = '';
  /** The server that took the last heartbeat, and since when this node has known it. */
  server = { id: '', since: 0 };
  /** When the store last came back from an outage that cost this node heartbeats, as it may have cost the others. */
  recoveredAt = 0;
  /** When this node joined, or last came back from missing heartbeats. It may have missed an outage before that. */
  watchingSince = 0;
  private startedAt = 0;
  private revision: string | undefined;
  private trustedUntil = -Infinity;
  private readonly loop: Loop;

  constructor(
    private readonly engine: Engine,
    private readonly nodes: Nodes,
    private readonly hooks: HeartbeatHooks,
  ) {
    this.loop = new Loop(engine, 'sending a heartbeat', async () => {
      const began = engine.clock.elapsed();
      await this.beat();
      return began + engine.config.heartbeatInterval - engine.clock.elapsed();
    });
  }

  /** A node may be called dead after two missed heartbeats, so from then on it starts nothing. */
  trusted(elapsed: number): boolean {
    return elapsed < this.trustedUntil;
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

  /** Stops beating. Without `leave`, the record stays, so that whatever this node still holds is rescued. */
  async stop(leave: boolean): Promise<void> {
    await this.loop.stop();
    if (!leave || this.id === '') return;
    await this.engine.writer.update(this.nodes.records, this.id, () => undefined);
    this.engine.notifications.send('nodes');
  }

  private async beat(): Promise<void> {
    const { store, writer, clock, notifications, config } = this.engine;
    const { heartbeatInterval, heartbeatTimeout } = config;
    const began = clock.elapsed();
    const { server, connected } = await store.pulse([notifications.link]);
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
      server,
      link: connected[0],
    };
    const revision = store.newId();
    const seen = this.revision === undefined ? undefined : { revision: this.revision };
    if (!(await writer.commit({ records: [this.nodes.records.put(this.id, seen, profile)] }, { revision }))) {
      await this.resynchronise();
      return this.beat();
    }
    this.revision = revision;
    if (server !== this.server.id) this.server = { id: server, since: store.now() };
    const lapsed = !joining && !this.trusted(clock.elapsed());
    if (lapsed && store.faultAt > this.trustedUntil - 2 * heartbeatInterval) this.recoveredAt = store.now();
    if (joining || lapsed) this.watchingSince = store.now();
    this.trustedUntil = began + 2 * heartbeatInterval;
    if (joining) notifications.send('nodes');
    this.hooks.onBeat();
  }

  /** Either the reply to an earlier heartbeat was lost, or the record is gone. */
  private async resynchronise(): Promise<void> {
    this.revision = (await this.nodes.records.one(this.id))?.revision;
    if (this.revision !== undefined) return;
    this.engine.logger.warn(
      'This node missed its heartbeats and was given up for dead, so its jobs run elsewhere. ' +
        'The usual causes are a blocked event loop, a frozen process or a lost network.',
    );
    this.id = '';
    this.trustedUntil = -Infinity;
    this.hooks.onEvicted();
  }
}
