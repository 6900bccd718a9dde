import type { Engine } from '../engine/engine.js';
import { messageOf } from '../jobs/failure.js';
import { truncate } from '../support/abridge.js';
import type { Trigger, TriggerReport } from './types.js';

/** SDKs quote the URL that they were given. */
const withoutSecrets = (text: string) =>
  text.replace(/(?<=:\/\/[^:/\s]*:)\S*(?=@)|(?<=SharedAccessKey=)[^;\s]+/g, '***');

/** How one trigger is doing. It logs each change once, however often the same fault recurs. */
export class Status {
  readonly counts = { stored: 0, duplicates: 0, rejected: 0 };
  lastMessageAt: number | undefined;
  /** The store has failed it, and has not worked for it since. */
  holding = false;
  /** Names the trigger at the start of a sentence. */
  readonly title: string;
  private broker: TriggerReport['state'] = 'stopped';
  private stall: string | undefined;
  private lastError: TriggerReport['lastError'];

  constructor(
    private readonly engine: Engine,
    private readonly trigger: Trigger,
    private readonly jobs: readonly string[],
    private readonly onChange: () => void,
  ) {
    this.title = `The ${trigger.system} trigger on "${trigger.source}"`;
  }

  get state(): TriggerReport['state'] {
    if (this.holding && this.broker !== 'stopped') return 'waitingForStore';
    return this.stall && this.broker === 'running' ? 'stalled' : this.broker;
  }

  enter(state: 'connecting' | 'running' | 'stopped'): void {
    if (this.broker === state) return;
    if (this.broker === 'reconnecting' && state === 'running') this.engine.logger.info(`${this.title} is back`);
    this.broker = state;
    this.onChange();
  }

  brokerFailed(error: unknown): void {
    const known = this.broker === 'reconnecting';
    this.broker = 'reconnecting';
    this.note(error, known, 'is reconnecting');
  }

  setStall(reason: string | undefined): void {
    const before = this.stall;
    this.stall = reason;
    if (reason) this.note(reason, before !== undefined, 'is stalled');
    else if (before) this.onChange();
  }

  storeFailed(error: unknown): void {
    const known = this.holding;
    this.holding = true;
    this.note(error, known, 'is waiting for the store');
  }

  storeWorks(): void {
    if (!this.holding) return;
    this.holding = false;
    this.onChange();
  }

  /** Records an error, and warns of it unless it is `known` and says nothing new. */
  note(error: unknown, known: boolean, consequence: string): void {
    const message = truncate(withoutSecrets(messageOf(error)), 500);
    const repeated = known && message === this.lastError?.message;
    this.lastError = { message, at: Math.floor(this.engine.store.now()) };
    if (repeated) return;
    this.engine.logger.warn(`${this.title} ${consequence}: ${message}`);
    if (!known) this.onChange();
  }

  report(): TriggerReport {
    const { system, source } = this.trigger;
    const { jobs, state, lastError, lastMessageAt } = this;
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
