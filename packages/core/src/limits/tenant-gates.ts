import { opened, phaseOf } from '../cluster/circuit-state.js';
import type { Settings } from '../cluster/settings.js';
import { closedUntil, inQueue, type TenantCircuit, type TenantQueue, withQueue } from '../cluster/tenant-state.js';
import type { Tenants } from '../cluster/tenants.js';
import { DEFAULT_BREAKER } from '../config/options.js';
import type { Engine } from '../engine/engine.js';
import type { CircuitState } from '../engine/events.js';
import { END_OF_TIME } from '../engine/records.js';
import type { JobSpec } from '../jobs/spec.js';
import { RetryAfterError } from '../jobs/steering.js';
import type { StoredJob } from '../storage/rows.js';
import { Condition } from '../support/async.js';
import { afterTrial, announceCircuit, countsAgainst, type HealthSignal, ruleIn } from './circuit.js';
import { Pool } from './pool.js';
import type { Throttles } from './throttles.js';

/** For how many failing partitions a node keeps a count. */
const MOST_COUNTED = 10_000;

type Place = Pick<StoredJob, 'queue' | 'partition'>;

/** What was known of a partition when its jobs were claimed. */
export interface TenantPass {
  /** The count of changes to tenants at that time. */
  readonly version: number;
  /** Its circuit, if that was half open or recovering. */
  readonly trial?: TenantCircuit | undefined;
}

/** A pool without permits, for a partition that may start nothing until some time. */
class ClosedGate extends Pool {
  constructor(
    partition: string,
    private readonly opensAt: number,
  ) {
    super({ resource: '', limit: 0, per: 1, perPartition: true, scope: 'process' }, partition);
  }

  protected override nextReturn(): number {
    return this.opensAt;
  }
}

const nameOf = ({ queue, partition }: Place) => `${queue}\n${partition}`;

/** Applies each partition's pause, hold and circuit, as pools that its claims need, and keeps them up to date. */
export class TenantGates {
  readonly idle = new Condition(() => this.pending.size === 0);
  /** This node's count of failures in a row, for the partitions that have any. */
  private readonly failures = new Map<string, number>();
  /** The latest write for each partition that this node is closing. It starts none of that partition's jobs meanwhile. */
  private readonly pending = new Map<string, Promise<void>>();

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'clock' | 'config' | 'logger' | 'events' | 'report'>,
    private readonly settings: Pick<Settings, 'pollingInterval'>,
    private readonly tenants: Tenants,
    private readonly throttles: Pick<Throttles, 'shared'>,
    /** Called when a partition, or with nothing any partition, may be free to start jobs again. */
    private readonly onChange: (partition: string | undefined) => void,
  ) {
    tenants.onChange(onChange);
  }

  /** Whether partitions must be loaded before this job's are claimed from this queue. */
  applyTo(queue: string, spec: JobSpec | undefined): boolean {
    const { tenants } = this;
    if (tenants.covers('queue', queue) || this.pending.size > 0) return true;
    return spec?.throttle.some(({ resource }) => tenants.covers('resource', resource)) ?? false;
  }

  /** A pool that refuses a loaded partition's jobs, if none may start. */
  closedGate(queue: string, partition: string): Pool | undefined {
    const { time } = this.engine.store;
    const known = this.tenants.known(partition);
    // Its record changed as it was being read.
    if (!known) return new ClosedGate(partition, time.steady());
    if (this.isPending({ queue, partition })) return new ClosedGate(partition, Infinity);
    const state = inQueue(known.tenant, queue);
    const until = state ? closedUntil(state) : 0;
    const left = until < END_OF_TIME ? until - time.now() : Infinity;
    if (left <= 0) return undefined;
    // A poll restarts the walk of a partitioned lane, but any other lane must look again by itself.
    const wait = partition === '' ? Math.min(left, this.settings.pollingInterval) : left;
    return new ClosedGate(partition, time.steady() + wait);
  }

  /** The pool that limits a loaded partition's jobs while its circuit is half open or recovering. */
  trialPools(queue: string, partition: string): Pool[] {
    const circuit = this.trialOf(queue, partition);
    const state = circuit && phaseOf(circuit, this.engine.store.now()).state;
    const rule = state && ruleIn(state, this.configOf(queue), `circuit\n${circuit.id}`);
    return rule ? [this.throttles.shared({ ...rule, perPartition: true }, partition)] : [];
  }

  passFor(queue: string, partition: string, loaded: boolean): TenantPass {
    return { version: this.tenants.version, trial: loaded ? this.trialOf(queue, partition) : undefined };
  }

  /** Whether a claimed job may still start. */
  admits(job: Place, { version, trial }: TenantPass): boolean {
    if (this.isPending(job) || this.tenants.changedSince(job.partition, version)) return false;
    if (trial && trial.recoverUntil === undefined) this.announce(job, 'halfOpen');
    return true;
  }

  /** Takes the outcome of a job. It counts only in the phase of the circuit in which the job was claimed. */
  report(job: Place, { trial }: TenantPass, signal: HealthSignal): void {
    const { engine } = this;
    const config = this.configOf(job.queue);
    const watched = trial !== undefined || config.perPartition;
    const failed = watched && typeof signal === 'object' && countsAgainst(config, signal, job.queue, engine.logger);
    this.holdFor(job, signal);
    if (!watched) return;

    const now = engine.store.now();
    const { state } = phaseOf(trial, now);
    if (trial) {
      this.failures.delete(nameOf(job));
      const next = state === 'closed' ? undefined : afterTrial(state, trial, failed, signal, config, now);
      const circuit = next && { ...next, id: engine.store.newId() };
      if (next || state === 'closed') this.changeCircuit(job, (stored) => stored?.id === trial.id, circuit, trial);
    }
    if (state === 'closed' && this.count(job, failed, signal) >= config.consecutiveFailuresThreshold) {
      this.failures.delete(nameOf(job));
      const circuit = { ...opened(job.queue, config.openDuration, now), id: engine.store.newId() };
      this.changeCircuit(job, (stored) => phaseOf(stored, now).state === 'closed', circuit);
    }
  }

  /** Holds a job's partition, if that is what its error asks for. */
  holdFor(job: Place, error: unknown): void {
    if (!(error instanceof RetryAfterError && error.hold === 'partition')) return;
    const { time } = this.engine.store;
    const until = Math.ceil(time.steady() + error.delay);
    this.change(job, ({ heldUntil = 0 }) => ({ heldUntil: Math.max(heldUntil, until + time.steps) }));
  }

  private count(job: Place, failed: boolean, signal: HealthSignal): number {
    const { failures } = this;
    if (!failed) {
      if (signal === 'success' && failures.size > 0) failures.delete(nameOf(job));
      return 0;
    }
    const name = nameOf(job);
    const count = (failures.get(name) ?? 0) + 1;
    failures.delete(name);
    failures.set(name, count);
    if (failures.size > MOST_COUNTED) failures.delete(failures.keys().next().value!);
    return count;
  }

  /** Stores a circuit if `applies` accepts the stored one. If another node has changed it first, that change wins. */
  private changeCircuit(
    job: Place,
    applies: (stored: TenantCircuit | undefined) => boolean,
    circuit: TenantCircuit | undefined,
    trial?: TenantCircuit,
  ): void {
    let won = false;
    const decide = ({ circuit: stored }: TenantQueue) => {
      won = applies(stored) || (circuit !== undefined && stored?.id === circuit.id);
      return won ? { circuit } : {};
    };
    this.change(job, decide, (stored) => {
      // Without a verdict it stays half open. A short recovery can be over before it is stored.
      if (!won || (circuit && circuit.openUntil === trial?.openUntil && !circuit.recoverUntil)) return;
      this.announce(job, !stored?.circuit ? 'closed' : stored.circuit.recoverUntil ? 'recovering' : 'open');
    });
  }

  /** A write that fails is not repeated, since the partition's next failure makes it again. */
  private change(
    job: Place,
    decide: (state: TenantQueue) => Omit<TenantQueue, 'queue'>,
    onStored?: (state: TenantQueue | undefined) => void,
  ): void {
    const { queue, partition } = job;
    const name = nameOf(job);
    const write = async () => {
      const stored = await this.tenants.change(partition, ['queue', queue], (tenant) =>
        withQueue(tenant, queue, decide(inQueue(tenant, queue) ?? { queue })),
      );
      onStored?.(inQueue(stored, queue));
    };
    const written: Promise<void> = (this.pending.get(name)?.then(write) ?? write())
      .catch((error) => this.engine.report(error, 'storing the state of a partition'))
      .then(() => {
        if (this.pending.get(name) !== written) return;
        this.pending.delete(name);
        this.onChange(partition);
        this.idle.check();
      });
    this.pending.set(name, written);
  }

  private announce({ queue, partition }: Place, state: CircuitState): void {
    announceCircuit(this.engine, { queue, partition }, state);
  }

  private isPending(job: Place): boolean {
    return this.pending.size > 0 && this.pending.has(nameOf(job));
  }

  private trialOf(queue: string, partition: string): TenantCircuit | undefined {
    return inQueue(this.tenants.known(partition)?.tenant, queue)?.circuit;
  }

  private configOf(queue: string) {
    return this.engine.config.queueOptions.get(queue)?.circuitBreaker ?? DEFAULT_BREAKER;
  }
}
