import type { Nodes } from '../cluster/nodes.js';
import type { Peers } from '../cluster/peers.js';
import type { Poller } from '../cluster/poller.js';
import type { Settings } from '../cluster/settings.js';
import type { Engine } from '../engine/engine.js';
import type { JobBuilder } from '../enqueue/job-builder.js';
import { messageOf } from '../jobs/failure.js';
import type { LoopHost } from '../support/loop.js';
import type { OrderedPartitions } from '../workflows/ordered-partitions.js';
import { recurringControl } from './control.js';
import { Manifests, manifestOf } from './manifests.js';
import type { Registration } from './options.js';
import { Registrar } from './registrar.js';
import { ScheduleStore } from './schedule-store.js';
import { Scheduler } from './scheduler.js';
import type { RecurringControl } from './types.js';

export interface SchedulingParts {
  readonly nodes: Nodes;
  readonly settings: Settings;
  readonly poller: Poller;
  readonly peers: Peers;
  readonly builder: JobBuilder;
  readonly lines: OrderedPartitions;
}

/**
 * Recurring jobs. A schedule is one record, due at its next occurrence. The registrar and the control
 * edit it, the scheduler moves it on in the write that stores its job, and the manifests stop it when it is dropped.
 */
export class Scheduling {
  readonly registrar: Registrar;
  readonly control: RecurringControl;
  /** The key of this instance's manifest, if it has the `recurring` option. */
  readonly manifest: string | undefined;
  private readonly schedules: ScheduleStore;
  private readonly scheduler: Scheduler;
  private readonly manifests: Manifests | undefined;

  constructor(
    engine: LoopHost & Pick<Engine, 'store' | 'writer' | 'notifications' | 'logger' | 'config' | 'jobs'>,
    { nodes, settings, poller, peers, builder, lines }: SchedulingParts,
    declared: readonly Registration[] | undefined,
  ) {
    const manifest = declared && manifestOf(engine, declared);
    this.schedules = new ScheduleStore(engine, lines);
    this.registrar = new Registrar(engine, builder, this.schedules);
    this.control = recurringControl(engine, this.schedules);
    this.scheduler = new Scheduler(engine, settings, poller, peers, this.schedules);
    this.manifest = manifest?.key;
    if (!declared || !manifest) return;
    for (const registration of declared) this.registrar.check(registration);
    const register = () => Promise.all(declared.map((registration) => this.registrar.register(registration, true)));
    this.manifests = new Manifests(engine, nodes, this.schedules, manifest, register);
  }

  /** The declarations come first, so that what fell due during a deploy fires as the new version has it. */
  async start(): Promise<void> {
    await this.manifests?.start();
    this.scheduler.start();
  }

  /** Whether a schedule is due, and has yet to be fired. */
  isPending(): Promise<boolean> {
    return this.scheduler.isPending();
  }

  declareAgain(): void {
    this.manifests?.declareAgain();
  }

  async stop(): Promise<void> {
    await Promise.all([this.scheduler.stop(), this.manifests?.stop(), this.schedules.flush()]);
  }

  problems(): string[] {
    const { failure } = this.scheduler;
    return failure === undefined ? [] : [`Recurring jobs cannot be fired: ${messageOf(failure)}`];
  }
}
