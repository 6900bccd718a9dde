import type { Catalogue } from '../cluster/catalogue.js';
import { Heartbeat } from '../cluster/heartbeat.js';
import type { NodeReport, Nodes } from '../cluster/nodes.js';
import type { Peers } from '../cluster/peers.js';
import type { Poller } from '../cluster/poller.js';
import type { Settings } from '../cluster/settings.js';
import type { Tenants } from '../cluster/tenants.js';
import type { Engine } from '../engine/engine.js';
import type { Enqueuer } from '../enqueue/enqueuer.js';
import type { Middleware } from '../jobs/definition.js';
import type { JobPolicy } from '../jobs/spec.js';
import { Throttles } from '../limits/throttles.js';
import { DelayedJobs } from '../maintenance/delayed-jobs.js';
import { NodeWatcher } from '../maintenance/node-watcher.js';
import { Rescuer } from '../maintenance/rescuer.js';
import { Retention, type Sweep } from '../maintenance/retention.js';
import { ignore } from '../support/async.js';
import { endsBy } from '../support/clock.js';
import { groupBy, unique } from '../support/lists.js';
import { Loop } from '../support/loop.js';
import type { TriggerReport } from '../triggers/types.js';
import type { FollowUps } from '../workflows/follow-ups.js';
import type { OrderedPartitions } from '../workflows/ordered-partitions.js';
import { type StopTimes, Worker, type WorkerParts } from './worker.js';

/** How many of the partitions that `explain` has lately asked about a report covers. */
const ASKED_PARTITIONS = 20;

export interface NodeParts extends Pick<WorkerParts, 'waits' | 'retryJobs'> {
  readonly nodes: Nodes;
  readonly settings: Settings;
  readonly tenants: Tenants;
  readonly peers: Peers;
  readonly poller: Poller;
  readonly catalogue: Catalogue;
  readonly enqueuer: Enqueuer;
  readonly followUps: FollowUps;
  readonly lines: OrderedPartitions;
  readonly sweeps: readonly Sweep[];
  readonly sweepOutput: Sweep;
  readonly middleware: readonly Middleware[];
  /** Stands for the schedules that this instance declares. */
  readonly manifest: string | undefined;
  triggerReports(): TriggerReport[];
  /** Called when the store may have lost what this instance wrote as it started. */
  onPossibleLoss(): void;
}

/** A started instance as a member of its cluster: it keeps a lease, runs jobs, and does its share of the upkeep. */
export class ClusterNode {
  readonly heartbeat: Heartbeat;
  readonly worker: Worker | undefined;
  private readonly throttles: Throttles;
  private readonly rescuer: Rescuer;
  private readonly delayedJobs: DelayedJobs;
  private readonly watcher: NodeWatcher;
  /** The same list goes into every report. */
  private readonly policies: readonly JobPolicy[];
  private readonly retention: Retention;
  private asked: string[] = [];
  private readonly unservedCheck: Loop;
  private readonly republishing: Loop;
  private faultSeenAt = -Infinity;
  private readonly warnedOf = new Set<string>();

  constructor(
    private readonly engine: Engine,
    /** The queues that it serves. */
    readonly queues: readonly string[],
    private readonly parts: NodeParts,
  ) {
    const { nodes, settings } = parts;
    const heartbeat = new Heartbeat(engine, nodes, {
      report: () => this.report(),
      onBeat: () => this.onBeat(),
      onEvicted: () => {
        this.worker?.onEvicted();
        this.throttles.resetGrants();
      },
    });
    // Once the format is refused, no outcome can be stored, and newer nodes will take the jobs.
    engine.store.format.onRefusal = () => this.worker?.onEvicted();
    const throttles = new Throttles(engine, nodes, settings, parts.tenants, () => heartbeat.id);
    const sweeps = [...parts.sweeps, (dueBy: number) => throttles.sweep(dueBy)];
    this.heartbeat = heartbeat;
    this.throttles = throttles;
    this.rescuer = new Rescuer(engine, nodes);
    this.delayedJobs = new DelayedJobs(engine, queues);
    this.watcher = new NodeWatcher(engine, nodes, heartbeat, this.rescuer, this.delayedJobs);
    this.policies = queues.length > 0 ? engine.jobs.all.map((job) => job.policy) : [];
    this.retention = new Retention(engine, nodes, settings, queues, sweeps, parts.sweepOutput);
    this.unservedCheck = new Loop(engine, 'checking the queues', () => this.warnOfUnservedQueues());
    this.worker = queues.length > 0 ? new Worker(engine, queues, { ...parts, heartbeat, throttles }) : undefined;
    this.republishing = new Loop(engine, 'publishing the jobs', () => parts.catalogue.publish().then(() => Infinity));
    heartbeat.onPossibleLoss(() => {
      throttles.checkSoon();
      if (this.worker) this.republishing.wake();
      parts.onPossibleLoss();
    });
    engine.notifications.on('report', (details) => {
      this.asked = unique([...(details ?? []), ...this.asked]).slice(0, ASKED_PARTITIONS);
      if (this.worker) heartbeat.publish();
    });
  }

  async start(): Promise<void> {
    const { store, notifications, config } = this.engine;
    const { nodes, settings, poller, catalogue, followUps } = this.parts;
    await store.ready();
    // Listening comes first, so that nothing falls between the first look and the first notification.
    await Promise.all([notifications.listen(), this.worker && catalogue.publish()]);
    await settings.start();
    await this.heartbeat.start();
    await nodes.refresh();
    this.throttles.start();
    await this.worker?.start();
    for (const part of [this.watcher, this.delayedJobs, this.retention, followUps, poller]) part.start();
    // The check waits, so that nodes which start together have all joined.
    this.unservedCheck.wake(config.heartbeatInterval);
  }

  /** It goes on beating, and watching the other nodes, for as long as it holds jobs. */
  async stop(times: StopTimes): Promise<void> {
    const { clock } = this.engine;
    for (const part of [this.retention, this.delayedJobs, this.unservedCheck, this.republishing])
      part.stop().catch(ignore);
    const clean = (await this.worker?.stop(times)) ?? true;
    this.watcher.stop().catch(ignore);
    const leave = async () => {
      await Promise.all([this.throttles.stop().catch(ignore), this.parts.lines.holds.stop().catch(ignore)]);
      await this.heartbeat.stop();
      // If the store has not heard of every job, the record stays, so that they are rescued.
      const { id } = this.heartbeat;
      if (clean && id !== '') await this.rescuer.leave(id, this.worker?.mayGainJobs ?? false);
    };
    await endsBy(clock, times.giveUpAt, leave());
    const { settings, poller } = this.parts;
    for (const stopping of [this.heartbeat.stop(), settings.stop(), poller.stop()]) stopping.catch(ignore);
    await endsBy(clock, times.giveUpAt, this.throttles.close());
  }

  /** Purges finished jobs now. */
  purge(): Promise<unknown> {
    return this.retention.purge();
  }

  /** What keeps it from working as well as it should. */
  problems(): string[] {
    const own = this.worker?.problems ?? [];
    return this.throttles.storeUnreachable
      ? ['The throttle store is unreachable, so each node takes a share of every limit', ...own]
      : own;
  }

  triggerReports(): TriggerReport[] {
    return this.parts.triggerReports();
  }

  private onBeat(): void {
    // Not every store can show that its server has changed, but a failover always makes some call fail.
    const { faultAt } = this.engine.store;
    if (faultAt > this.faultSeenAt) this.throttles.checkSoon();
    this.faultSeenAt = faultAt;
    this.worker?.onBeat();
  }

  private report(): NodeReport {
    const { config } = this.engine;
    const running = this.worker?.running ?? [];
    const byQueue = groupBy(running, (job) => job.queue);
    return {
      workers: this.worker ? this.parts.settings.workers : 0,
      running: running.length,
      stuck: this.worker?.stuck,
      holdUps: this.worker?.stalls.holdUps,
      suspect: this.worker?.runningSuspect,
      queues: this.queues.map((name) => ({
        ...config.queueOptions.get(name),
        name,
        running: byQueue.get(name)?.length ?? 0,
      })),
      jobs: this.policies,
      throttles: this.worker ? this.throttles.report(this.asked) : [],
      triggers: this.triggerReports(),
      retention: config.retention,
      abortGracePeriod: config.abortGracePeriod,
      pollingInterval: this.parts.settings.pollingInterval,
      codecs: this.engine.store.codecs.names,
      manifest: this.parts.manifest,
    };
  }

  private async warnOfUnservedQueues(): Promise<number> {
    const { jobs, logger, config } = this.engine;
    const { nodes, enqueuer } = this.parts;
    for (const queue of [...jobs.all.map(({ spec }) => spec.queue), ...enqueuer.builder.redirections]) {
      if (this.queues.includes(queue) || this.warnedOf.has(queue) || nodes.serving(queue).length > 0) continue;
      this.warnedOf.add(queue);
      const advice = 'Add it to the "queues" of a node that has workers.';
      logger.warn({ queue }, `No live node serves the queue "${queue}", so its jobs will wait. ${advice}`);
    }
    return config.heartbeatInterval;
  }
}
