import { type CircuitRecord, opened, phaseOf, reopened } from '../cluster/circuit-state.js';
import { circuitKey, type Settings } from '../cluster/settings.js';
import { type BreakerConfig, DEFAULT_BREAKER, type ErrorMatcher } from '../config/options.js';
import type { ThrottleRule } from '../config/throttle-rules.js';
import type { Engine } from '../engine/engine.js';
import type { CircuitState } from '../engine/events.js';
import type { RecordChange } from '../storage/rows.js';
import type { Logger } from '../support/logger.js';
import { Loop, type LoopHost } from '../support/loop.js';
import type { Pool } from './pool.js';
import type { Throttles } from './throttles.js';

export type CircuitHost = LoopHost & Pick<Engine, 'store' | 'writer' | 'logger' | 'events'>;

/** A period in one state. A job's outcome counts only in the phase in which it was claimed. */
export interface Phase {
  readonly state: CircuitState;
  readonly until: number;
  readonly revision: string | undefined;
  /** The cluster-wide limit on the canary while half open, or on all jobs while recovering. */
  readonly rule: ThrottleRule | undefined;
}

/** What a run says about the service behind the queue: it works, it failed with this error, or nothing. */
export type HealthSignal = 'success' | Error | undefined;

const isClass = (matcher: ErrorMatcher): matcher is Exclude<ErrorMatcher, (error: Error) => boolean> =>
  matcher === Error || matcher.prototype instanceof Error || /^class\b/.test(Function.prototype.toString.call(matcher));

/** Whether an error counts as a failure of the service. */
export function countsAgainst({ breakOn }: BreakerConfig, error: Error, queue: string, logger: Logger): boolean {
  try {
    return (
      breakOn.length === 0 || breakOn.some((matcher) => (isClass(matcher) ? error instanceof matcher : matcher(error)))
    );
  } catch (err) {
    logger.error({ err, queue }, 'A "breakOn" predicate threw, so the failure does not count');
    return false;
  }
}

/** The canary is limited to one start in each `openDuration`, so one that never reports is replaced in time. */
export function ruleIn(state: CircuitState, config: BreakerConfig, resource: string): ThrottleRule | undefined {
  const shared = { resource, perPartition: false, scope: 'cluster' } as const;
  if (state === 'halfOpen') return { ...shared, limit: 1, per: config.openDuration };
  return state === 'recovering' ? { ...shared, limit: config.recoveryConcurrency, per: 0 } : undefined;
}

/** What a half-open or recovering circuit becomes after a job, or `undefined` if it stays as it is. */
export function afterTrial(
  state: CircuitState,
  record: CircuitRecord,
  failed: boolean,
  signal: HealthSignal,
  config: BreakerConfig,
  now: number,
): CircuitRecord | undefined {
  if (failed) return reopened(record, config, now);
  if (state !== 'halfOpen') return undefined;
  // If the canary said nothing, the record is rewritten unchanged. Its new revision lets another start at once.
  return signal === 'success' ? { ...record, recoverUntil: Math.ceil(now + config.recoveryDuration) } : record;
}

/** Logs the new state of a queue's or a partition's circuit, and emits its event. */
export function announceCircuit(
  { logger, events }: Pick<Engine, 'logger' | 'events'>,
  owner: { queue: string; partition?: string },
  state: CircuitState,
): void {
  const kind = owner.partition === undefined ? 'queue' : 'partition';
  logger[state === 'open' ? 'warn' : 'info'](owner, `The ${kind}'s circuit is ${state}`);
  events.emit('circuit', { ...owner, state });
}

/** This node's view of one queue's circuit breaker. The state is shared; the count of failures is the node's own. */
export class Circuit {
  phase: Phase = { state: 'closed', until: Infinity, revision: undefined, rule: undefined };
  private failures = 0;
  /** A change that this node has decided on. Until it is stored, the node starts nothing. */
  private pending: RecordChange | undefined;
  private readonly publishing: Loop;
  private readonly config: BreakerConfig;

  constructor(
    private readonly engine: CircuitHost,
    private readonly settings: Settings,
    private readonly throttles: Pick<Throttles, 'shared' | 'retire'>,
    private readonly queue: string,
    private readonly own: BreakerConfig | undefined,
    private readonly onChange: () => void,
  ) {
    this.config = own ?? DEFAULT_BREAKER;
    this.publishing = new Loop(engine, 'storing the state of a circuit', () => this.publish());
  }

  get admits(): boolean {
    return this.phase.state !== 'open' && !this.pending;
  }

  /** Whether a job's outcome can change the state, in which case jobs are not prefetched. */
  get watchesOutcomes(): boolean {
    return this.own?.perPartition === false || this.phase.state !== 'closed';
  }

  get pools(): Pool[] {
    return this.phase.rule ? [this.throttles.shared(this.phase.rule)] : [];
  }

  /** Brings the phase up to date with the shared record and the time. */
  update(now: number): void {
    const entry = this.settings.circuits.get(this.queue);
    const { state, until } = phaseOf(entry?.value, now);
    const before = this.phase;
    if (state === before.state && entry?.revision === before.revision) return;
    if (before.rule) this.throttles.retire(before.rule);
    this.phase = {
      state,
      until,
      revision: entry?.revision,
      rule: ruleIn(state, this.config, `circuit\n${entry?.revision}`),
    };
    this.failures = 0;
    if (state !== before.state) announceCircuit(this.engine, { queue: this.queue }, state);
  }

  report(phase: Phase, signal: HealthSignal): void {
    if (phase !== this.phase || this.pending || !this.watchesOutcomes) return;
    const now = this.engine.store.now();
    const record = this.settings.circuits.get(this.queue)?.value;
    const failed = typeof signal === 'object' && countsAgainst(this.config, signal, this.queue, this.engine.logger);
    if (phase.state === 'closed' || !record) {
      this.failures = signal === 'success' ? 0 : this.failures + Number(failed);
      if (this.failures >= this.config.consecutiveFailuresThreshold)
        this.change(opened(this.queue, this.config.openDuration, now));
    } else {
      const next = afterTrial(phase.state, record, failed, signal, this.config, now);
      if (next) this.change(next);
    }
  }

  stop(): Promise<void> {
    return this.publishing.stop();
  }

  private change(record: CircuitRecord): void {
    const { revision } = this.phase;
    this.pending = this.settings.circuitRecords.put(
      circuitKey(this.queue),
      revision ? { revision } : undefined,
      record,
    );
    this.publishing.wake();
    this.onChange();
  }

  /** Stores the pending change. If another node changed the record first, its change wins. */
  private async publish(): Promise<number> {
    if (this.pending) await this.engine.writer.commit({ records: [this.pending] });
    await this.settings.published();
    this.pending = undefined;
    this.onChange();
    return Infinity;
  }
}
