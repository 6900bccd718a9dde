import { FailureDetector } from '../cluster/failure-detector.js';
import type { Heartbeat } from '../cluster/heartbeat.js';
import type { NodeProfile, Nodes } from '../cluster/nodes.js';
import type { Engine } from '../engine/engine.js';
import type { Entry } from '../engine/records.js';
import { Loop, type LoopHost } from '../support/loop.js';
import type { DelayedJobs } from './delayed-jobs.js';
import type { Rescuer } from './rescuer.js';
import { WaitingJobs } from './waiting-jobs.js';

/** How many nodes watch the whole cluster. */
const WATCHERS = 2;
/** After this many heartbeats, every node lists the others and one checks the jobs, whatever they have been told. */
const BEATS_BETWEEN_CHECKS = 6;

/**
 * Finds dead nodes and has their jobs rescued. The oldest nodes that are on time watch all the others, and the others
 * watch only them, so idle traffic grows with the nodes and not with their square. There is no election: each node
 * works out its own part, and it does no harm if more of them watch for a while.
 */
export class NodeWatcher {
  private readonly detector: FailureDetector;
  private readonly waitingJobs: WaitingJobs;
  private readonly loop: Loop;
  private readonly jobCheck: Loop;
  private watchers: string[] = [];
  private listDueAt = -Infinity;
  private jobCheckDueAt = -Infinity;

  constructor(
    private readonly engine: LoopHost & Pick<Engine, 'store' | 'writer' | 'notifications' | 'config' | 'logger'>,
    private readonly nodes: Nodes,
    private readonly heartbeat: Heartbeat,
    private readonly rescuer: Rescuer,
    delayedJobs: Pick<DelayedJobs, 'sample'>,
  ) {
    this.detector = new FailureDetector(engine, heartbeat);
    this.waitingJobs = new WaitingJobs(engine);
    this.loop = new Loop(engine, 'watching the other nodes', async () => {
      const next = (await this.watchWatchers()) ?? (await this.watchAll());
      return Math.min(next - engine.clock.elapsed() + 1, engine.config.heartbeatInterval);
    });
    this.jobCheck = new Loop(engine, 'looking for stranded jobs', async () => {
      for (const { queue, state } of await engine.store.call((store) => store.counts({ sizes: false }))) {
        if (state === 'processing') await rescuer.freeOrphans(queue);
        if (state === 'scheduled') await delayedJobs.sample(queue);
      }
      await this.waitingJobs.review(heartbeat.server.id);
      return Infinity;
    });
  }

  start(): void {
    const listNow = () => {
      this.listDueAt = -Infinity;
      this.loop.wake();
    };
    this.engine.notifications.on('nodes', listNow);
    this.heartbeat.onPossibleLoss(() => {
      this.jobCheckDueAt = -Infinity;
      this.waitingJobs.forceNextReview();
      listNow();
    });
    listNow();
  }

  async stop(): Promise<void> {
    await Promise.all([this.loop.stop(), this.jobCheck.stop()]);
  }

  /** Returns when a watcher could be late, or nothing if this node must look at the whole cluster. */
  private async watchWatchers(): Promise<number | undefined> {
    const { clock, notifications } = this.engine;
    const readAt = clock.elapsed();
    // Without notifications, the list is the only way to learn who has joined or left.
    if (readAt >= this.listDueAt || !notifications.listening || this.watchers.includes(this.heartbeat.id)) return;
    const watchers = [...(await this.nodes.records.get(this.watchers)).values()].map(({ value }) => value);
    this.detector.observe(watchers, readAt);
    const lateAt = Math.min(...watchers.map((node) => this.detector.lateAt(node)));
    return watchers.length === WATCHERS && lateAt >= clock.elapsed() ? lateAt : undefined;
  }

  /** Returns when it should look again. */
  private async watchAll(): Promise<number> {
    const { engine, nodes, detector, heartbeat } = this;
    const { store, clock, config } = engine;
    const readAt = clock.elapsed();
    const checkDueAt = readAt + BEATS_BETWEEN_CHECKS * config.heartbeatInterval;
    this.listDueAt = checkDueAt;
    await nodes.refresh();
    const { entries, live } = nodes;
    detector.observeAll(live, readAt);
    const others = live.filter(({ id }) => id !== heartbeat.id);
    const late = others.filter((node) => nodes.hasLeft(node.id) || detector.lateAt(node) < clock.elapsed());
    const onTime = live.filter((node) => !late.includes(node));
    this.watchers = onTime.slice(0, WATCHERS).map(({ id }) => id);
    const pulse = others.length > 0 && (await store.pulse(late.flatMap(({ link }) => link ?? [])));
    if (pulse) detector.observeConnections(others, late, pulse);

    const watching = this.watchers.includes(heartbeat.id);
    let next = Math.min(...onTime.filter(({ id }) => id !== heartbeat.id).map((node) => detector.lateAt(node)));
    // A node that has trouble with the store evicts nobody, since the same trouble may have silenced the others.
    if (pulse && pulse.server === heartbeat.server.id && heartbeat.trusted(clock.elapsed())) {
      for (const entry of entries.filter(({ value }) => late.includes(value))) {
        // The watchers may have joined after this one left, so any node that saw it go acts on that.
        if (nodes.hasLeft(entry.key)) await this.rescuer.evict(entry, { refund: true });
        else if (watching) next = Math.min(next, await this.judge(entry, detector.disconnectedAt(entry.value, pulse)));
      }
    }
    if (!watching) return Infinity;
    if (this.watchers[0] === heartbeat.id && readAt >= this.jobCheckDueAt) {
      this.jobCheckDueAt = checkDueAt;
      this.jobCheck.wake();
    }
    return Math.min(next, clock.elapsed() + (await this.rescuer.searchDeparted()));
  }

  /** Evicts a late node if it is dead, and otherwise returns when to look at it again. */
  private async judge(entry: Entry<NodeProfile>, disconnectedAt: number): Promise<number> {
    const { store, writer, clock } = this.engine;
    const node = entry.value;
    const timedOutAt = this.detector.timedOutAt(node);
    const deadAt = Math.min(disconnectedAt, Math.max(timedOutAt, this.detector.watchedEnoughAt(node)));
    if (deadAt < clock.elapsed()) await this.rescuer.evict(entry);
    else if (timedOutAt < clock.elapsed() && node.suspectedAt === undefined) {
      await writer.commit({
        records: this.nodes.put({ ...node, suspectedAt: Math.ceil(store.now()) }, entry.revision),
      });
    }
    return Math.min(deadAt, clock.elapsed() + node.heartbeatInterval / 2);
  }
}
