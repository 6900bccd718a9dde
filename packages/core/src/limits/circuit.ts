import { type CircuitRecord, opened, phaseOf, reopened } from '../cluster/circuit-state.js';
import { circuitKey, type Settings } from '../cluster/settings.js';
import { type BreakerConfig, DEFAULT_BREAKER, type ErrorMatcher } from '../config/options.js';
import type { ThrottleRule } from '../config/throttle-rules.js';
import type { Engine } from '../engine/engine.js';
import type { CircuitState } from '../engine/events.js';
import type { RecordChange } from '../storage/rows.js';
import { Loop } from '../support/loop.js';
import type { Pool } from './pool.js';
import type { Throttles } from './throttles.js';

/** One stretch of one state. A job's outcome counts only in the phase in which it was claimed. */
export interface Phase {
  readonly state: CircuitState;
  readonly until: number;
  readonly revision: string | undefined;
  /** What limits the canary, or the jobs of a recovery, across the cluster. */
  readonly rule: ThrottleRule | undefined;
}

/** What a run says about the service behind the queue: it works, it failed with this error, or nothing. */
export type Verdict = 'success' | Error | undefined;

const isClass = (matcher: ErrorMatcher): matcher is Exclude<ErrorMatcher, (error: Error) => boolean> =>
  matcher === Error || matcher.prototype instanceof Error || /^class\b/.test(Function.prototype.toString.call(matcher));

/** This node's view of one queue's circuit breaker. The state is shared; the count of failures is the node's own. */
export class Circuit {
  phase: Phase = { state: 'closed', until: Infinity, revision: undefined, rule: undefined };
  private failures = 0;
  /** A change that this node has decided on. Until it is stored, the node starts nothing. */
  private pending: RecordChange | undefined;
  private readonly publishing: Loop;
  private readonly config: BreakerConfig;

  constructor(
    private readonly engine: Engine,
    private readonly settings: Settings,
    private readonly throttles: Throttles,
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

  /** Whether outcomes matter, in which case jobs are not claimed ahead. */
  get guards(): boolean {
    return this.own !== undefined || this.phase.state !== 'closed';
  }

  get pools(): Pool[] {
    return this.phase.rule ? [this.throttles.shared(this.phase.rule)] : [];
  }

  /** Follows the shared record and the time. */
  update(now: number): void {
    const entry = this.settings.circuits.get(this.queue);
    const { state, until } = phaseOf(entry?.value, now);
    const before = this.phase;
    if (state === before.state && entry?.revision === before.revision) return;
    if (before.rule) this.throttles.retire(before.rule);
    this.phase = { state, until, revision: entry?.revision, rule: this.ruleIn(state, `circuit\n${entry?.revision}`) };
    this.failures = 0;
    if (state === before.state) return;
    this.engine.logger[state === 'open' ? 'warn' : 'info']({ queue: this.queue }, `The queue's circuit is ${state}`);
    this.engine.events.emit('circuit', { queue: this.queue, state });
  }

  report(phase: Phase, verdict: Verdict): void {
    if (phase !== this.phase || this.pending || !this.guards) return;
    const now = this.engine.store.now();
    const record = this.settings.circuits.get(this.queue)?.value;
    const failed = typeof verdict === 'object' && this.counts(verdict);
    if (phase.state === 'closed' || !record) {
      this.failures = verdict === 'success' ? 0 : this.failures + Number(failed);
      if (this.failures >= this.config.consecutiveFailuresThreshold)
        this.change(opened(this.queue, this.config.openDuration, now));
    } else if (failed) this.change(reopened(record, this.config, now));
    else if (phase.state === 'halfOpen') {
      // Without a verdict the record is written as it was: a new revision lets the next canary go at once.
      this.change(
        verdict === 'success' ? { ...record, recoverUntil: Math.ceil(now + this.config.recoveryDuration) } : record,
      );
    }
  }

  stop(): Promise<void> {
    return this.publishing.stop();
  }

  /** A canary is a rate of one start for each `openDuration`, which also replaces one that gives no verdict. */
  private ruleIn(state: CircuitState, resource: string): ThrottleRule | undefined {
    const shared = { resource, perPartition: false, scope: 'cluster' } as const;
    if (state === 'halfOpen') return { ...shared, limit: 1, per: this.config.openDuration };
    return state === 'recovering' ? { ...shared, limit: this.config.recoveryConcurrency, per: 0 } : undefined;
  }

  private counts(error: Error): boolean {
    const { breakOn } = this.config;
    try {
      return (
        breakOn.length === 0 ||
        breakOn.some((matcher) => (isClass(matcher) ? error instanceof matcher : matcher(error)))
      );
    } catch (err) {
      this.engine.logger.error(
        { err, queue: this.queue },
        'A "breakOn" predicate threw, so the failure does not count',
      );
      return false;
    }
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

  /** If another node's change came first, that one stands. */
  private async publish(): Promise<number> {
    if (this.pending) await this.engine.writer.commit({ records: [this.pending] });
    await this.settings.published();
    this.pending = undefined;
    this.onChange();
    return Infinity;
  }
}
