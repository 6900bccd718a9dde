import type { Engine } from '../engine/engine.js';
import { messageOf } from '../jobs/failure.js';
import { truncate } from '../support/abridge.js';
import type { Trigger, TriggerReport } from './types.js';

/** How one trigger is doing. It logs each change once, however often the same fault recurs. */
export class Status {
  readonly counts = { stored: 0, duplicates: 0, rejected: 0 };
  lastMessageAt: number | undefined;
  /** Whether the trigger's latest call to the store failed. */
  waitingForStore = false;
  /** Names the trigger at the start of a sentence. */
  readonly title: string;
  private brokerState: TriggerReport['state'] = 'stopped';
  private stall: string | undefined;
  private lastError: TriggerReport['lastError'];
  /** Reports are stored with the heartbeat and are not encoded, so under a codec they must not quote a message. */
  private withholdsError = false;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'logger'>,
    private readonly trigger: Trigger,
    private readonly jobs: readonly string[],
    private readonly onChange: () => void,
  ) {
    this.title = `The ${trigger.system} trigger on "${trigger.source}"`;
  }

  get state(): TriggerReport['state'] {
    if (this.waitingForStore && this.brokerState !== 'stopped') return 'waitingForStore';
    return this.stall && this.brokerState === 'running' ? 'stalled' : this.brokerState;
  }

  enter(state: 'connecting' | 'running' | 'stopped'): void {
    if (this.brokerState === state) return;
    if (this.brokerState === 'reconnecting' && state === 'running') this.engine.logger.info(`${this.title} is back`);
    this.brokerState = state;
    this.onChange();
  }

  brokerFailed(error: unknown): void {
    const known = this.brokerState === 'reconnecting';
    this.brokerState = 'reconnecting';
    this.recordError(error, known, 'is reconnecting');
  }

  setStall(reason: string | undefined): void {
    const before = this.stall;
    this.stall = reason;
    if (reason) this.recordError(reason, before !== undefined, 'is stalled');
    else if (before) this.onChange();
  }

  storeFailed(error: unknown): void {
    const known = this.waitingForStore;
    this.waitingForStore = true;
    this.recordError(error, known, 'is waiting for the store');
  }

  storeWorks(): void {
    if (!this.waitingForStore) return;
    this.waitingForStore = false;
    this.onChange();
  }

  /** Records an error and logs it. While a fault is already `known`, the same message is not logged again. */
  recordError(error: unknown, known: boolean, consequence: string, mayQuoteData = false): void {
    const message = truncate(messageOf(error), 500);
    const repeated = known && message === this.lastError?.message;
    this.lastError = { message, at: Math.floor(this.engine.store.now()) };
    this.withholdsError = mayQuoteData && this.engine.store.codecs.active;
    if (repeated) return;
    this.engine.logger.warn(`${this.title} ${consequence}: ${message}`);
    if (!known) this.onChange();
  }

  report(): TriggerReport {
    const { system, source } = this.trigger;
    const { jobs, state, lastMessageAt } = this;
    const withheld = this.withholdsError && { message: "A message was rejected. The node's log says why" };
    const lastError = this.lastError && { ...this.lastError, ...withheld };
    return { system, source, jobs, state, lastError, lastMessageAt, ...this.counts };
  }

  problems(): string[] {
    const doing = { reconnecting: 'is reconnecting', waitingForStore: 'is waiting for the store' };
    const { state } = this;
    if (state === 'stalled') return [`${this.title} is stalled: ${this.stall}`];
    return state === 'reconnecting' || state === 'waitingForStore'
      ? [`${this.title} ${doing[state]}: ${this.lastError?.message}`]
      : [];
  }
}
