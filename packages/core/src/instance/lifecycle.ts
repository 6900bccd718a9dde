import type { Settings } from '../cluster/settings.js';
import type { Waiting } from '../control/waiting.js';
import type { Engine } from '../engine/engine.js';
import type { Enqueuer } from '../enqueue/enqueuer.js';
import { StoppedError } from '../errors.js';
import type { Statistics } from '../insights/statistics.js';
import { startInChild } from '../isolation/in-child.js';
import { messageOf } from '../jobs/failure.js';
import { ignore } from '../support/async.js';
import { endsBy, within } from '../support/clock.js';
import type { FollowUps } from '../workflows/follow-ups.js';
import type { Health, StopOptions } from './api.js';
import type { ClusterNode } from './node.js';
import { stopOnSignals } from './signals.js';

/** A probe gets its answer within this many milliseconds. */
const PROBE_TIMEOUT = 2000;
/** However short `shutdownTimeout` is, the store gets this long to take the requeued jobs. */
const LEAST_REQUEUE_TIME = 250;
/** However short it is, plugins get this long to clean up. */
const LEAST_CLEAN_UP_TIME = 50;

/** Something that makes jobs while the instance runs. It starts after the workers, and stops before them. */
interface Source {
  start(): Promise<void>;
  stop(): Promise<void>;
  /** What is wrong with it now. */
  problems?(): string[];
}

export interface LifecycleParts {
  readonly node: ClusterNode;
  readonly settings: Settings;
  readonly enqueuer: Enqueuer;
  readonly followUps: FollowUps;
  readonly waiting: Waiting;
  readonly statistics: Statistics;
  /** Parts whose last writes must get out before the store is closed. */
  readonly flushed: readonly { flush(): Promise<unknown> }[];
  readonly sources: readonly Source[];
}

/** Starts and stops an instance, in the right order and in time. */
export class Lifecycle {
  /** Called last of all. */
  readonly cleanUps: (() => unknown)[] = [];
  private state: Health['state'] = 'created';
  private starting: Promise<void> | undefined;
  private stopping: Promise<void> | undefined;
  private staysProducer = false;
  private readonly stopListeners: (() => Promise<unknown> | undefined)[] = [];

  constructor(
    private readonly engine: Engine,
    private readonly parts: LifecycleParts,
  ) {}

  get isStarted(): boolean {
    return this.starting !== undefined;
  }

  get isStopping(): boolean {
    return this.stopping !== undefined;
  }

  /** Calls back as a stop begins. If the listener gives a promise, the stop waits for that. */
  onStop(listener: () => Promise<unknown> | undefined): void {
    this.stopListeners.push(listener);
  }

  readonly start = (): Promise<void> => {
    if (this.stopping) return Promise.reject(new StoppedError('A stopped NexJob instance cannot be started again'));
    const inChild = startInChild(this.engine.jobs);
    if (inChild) return inChild;
    this.starting ??= this.startUp();
    return this.starting;
  };

  readonly stop = (options?: StopOptions): Promise<void> => {
    const keepProducer = options?.keepProducer === true;
    if (!this.stopping) {
      this.staysProducer = keepProducer;
      this.stopping = this.shutDown();
    } else if (this.staysProducer && !keepProducer) {
      this.staysProducer = false;
      this.stopping = this.stopping.then(() => this.stopProducing());
    }
    return this.stopping;
  };

  readonly health = async (): Promise<Health> => {
    const { store, clock, notifications } = this.engine;
    const { node, settings, sources } = this.parts;
    const { state } = this;
    const failures: string[] = [];
    const probe = () => store.pulse([]).catch((error) => failures.push(messageOf(error)));
    if (state === 'stopped') failures.push('This NexJob instance has been stopped');
    else if (!(await within(clock, PROBE_TIMEOUT, probe())))
      failures.push(
        `The ${store.storage.name} store ${store.format.migrating ? 'is being migrated' : 'does not answer'}`,
      );
    const running = state === 'running';
    if (running && !node.heartbeat.trusted(clock.elapsed())) failures.push('This node has missed two heartbeats');
    const failing = node.worker?.failure;
    if (running && failing !== undefined) failures.push(`Jobs cannot be claimed: ${messageOf(failing)}`);
    const warnings = running ? [...node.problems(), ...sources.flatMap((source) => source.problems?.() ?? [])] : [];
    for (const { activity, reason } of running ? this.engine.failures.ongoing : []) {
      const explained = [...failures, ...warnings].some((problem) => problem.endsWith(reason));
      if (!explained) warnings.push(`This node keeps failing while ${activity}: ${reason}`);
    }
    if (running && store.time.inDoubt) warnings.push("The store's clock has stepped, and is not being followed yet");
    if (running && !notifications.listening) warnings.push('Wake-ups are not arriving, so jobs are found by polling');
    return {
      status: failures.length > 0 ? 'unhealthy' : warnings.length > 0 ? 'degraded' : 'healthy',
      ok: failures.length === 0,
      problems: [...failures, ...warnings],
      state,
      node: node.heartbeat.id || undefined,
      workers: { total: running && node.worker ? settings.workers : 0, active: node.worker?.running.length ?? 0 },
      triggers: node.triggerReports(),
    };
  };

  private async startUp(): Promise<void> {
    this.state = 'starting';
    try {
      // Nothing has begun if the store cannot be reached at all, so the application may simply try again.
      await this.engine.store.ready();
    } catch (error) {
      this.starting = undefined;
      if (!this.stopping) this.state = 'created';
      throw error;
    }
    // The application may still be answering requests, so it can enqueue for as long as the process lasts.
    if (this.engine.config.handleSignals) this.cleanUps.push(stopOnSignals(() => this.stop({ keepProducer: true })));
    try {
      await this.parts.node.start();
      for (const source of this.parts.sources) if (!this.stopping) await source.start();
      if (!this.stopping) this.state = 'running';
    } catch (error) {
      void this.stop();
      throw error;
    }
  }

  /** Stops sources, claims and running jobs first, since those may still enqueue, and closes the connections last. */
  private async shutDown(): Promise<void> {
    const { clock, config, store, notifications } = this.engine;
    const { node, enqueuer, followUps, waiting, statistics, sources } = this.parts;
    // Kubernetes kills at the same 30 s, so the last tenth is kept for requeueing what is still running.
    const margin = Math.min(
      Math.max(config.shutdownTimeout / 10, LEAST_REQUEUE_TIME * 2),
      config.shutdownTimeout / 2,
      3000,
    );
    const abortAt = clock.elapsed() + config.shutdownTimeout - margin;
    const abandonAt = abortAt + Math.min(margin / 3, config.abortGracePeriod);
    const giveUpAt = Math.max(abortAt + margin * 0.85, abandonAt + LEAST_REQUEUE_TIME);
    this.state = 'stopping';
    const first = this.stopListeners.flatMap((listener) => listener() ?? []);
    if (first.length > 0) await endsBy(clock, giveUpAt, Promise.all(first));

    if (this.starting) await endsBy(clock, abortAt, this.starting);
    const sourcesStopped = Promise.allSettled(sources.map((source) => source.stop()));
    await Promise.all([endsBy(clock, giveUpAt, sourcesStopped), node.stop({ abortAt, abandonAt, giveUpAt })]);
    const flush = async () => {
      await enqueuer.flush();
      await followUps.idle.reached();
      await Promise.all(this.parts.flushed.map((part) => part.flush()));
      await Promise.all([notifications.sent.reached(), waiting.lastLook(), statistics.stop()]);
    };
    await endsBy(clock, giveUpAt, flush());
    waiting.stop();
    followUps.stop().catch(ignore);
    await within(clock, Math.max(margin / 10, 100), this.staysProducer ? store.disconnectWhenIdle() : store.close());
    // The flush may have run out of time before it got that far.
    statistics.stop().catch(ignore);
    const endAt = Math.max(abortAt + margin, clock.elapsed() + LEAST_CLEAN_UP_TIME);
    for (const cleanUp of this.cleanUps) {
      const cleaning = Promise.resolve()
        .then(cleanUp)
        .catch((error) => this.engine.report(error, 'stopping a plugin'));
      if (!(await endsBy(clock, endAt, cleaning)))
        this.engine.logger.warn('A clean-up outlasted "shutdownTimeout", and is left running');
    }
    this.state = 'stopped';
  }

  private async stopProducing(): Promise<void> {
    const { clock, store } = this.engine;
    await within(clock, LEAST_REQUEUE_TIME, this.parts.enqueuer.flush());
    await within(clock, LEAST_REQUEUE_TIME, store.close());
  }
}
