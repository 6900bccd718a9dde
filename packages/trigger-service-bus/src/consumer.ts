import { setTimeout as sleep } from 'node:timers/promises';
import type { ServiceBusReceivedMessage, ServiceBusReceiver, ServiceBusSessionReceiver } from '@azure/service-bus';
import { type Intake, ignore, messageOf, whenAborted } from '@nexjob/core/trigger';
import { close, isLockLost, isThrottled, withDeadline } from './calls.js';
import { read } from './message.js';
import type { Throttling } from './throttling.js';

/** When a session is closed so that others are read: with no first message, with no further one, and at the latest. */
const SESSION = { empty: 5000, idle: 250, busy: 30_000 };
/** Bounds on the pause between renewals, for a local clock that disagrees with the broker's. */
const RENEWAL = { soonest: 250, latest: 10_000 };

/** Stores and settles what one receiver gets. */
export class Consumer {
  private readonly session: ServiceBusSessionReceiver | undefined;
  private readonly held = new Set<Promise<void>>();
  private readonly released: ServiceBusReceivedMessage[] = [];
  private readonly over = new AbortController();
  private idle: NodeJS.Timeout | undefined;
  private fault: { error: unknown } | undefined;

  constructor(
    private readonly receiver: ServiceBusReceiver | ServiceBusSessionReceiver,
    private readonly prefetch: number,
    private readonly intake: Intake,
    private readonly throttling: Throttling,
  ) {
    this.session = 'sessionId' in receiver ? receiver : undefined;
  }

  /** Receives until `ending`, a fault or the end of a session's turn. It then settles what it has, and closes. */
  async run(ending: AbortSignal): Promise<void> {
    const { receiver, session } = this;
    const stopRenewing = session && this.keepLocked(session.sessionLockedUntilUtc, () => session.renewSessionLock());
    const turn = session && setTimeout(this.end, SESSION.busy);
    this.endIfIdleFor(SESSION.empty);
    ending.addEventListener('abort', this.end);
    try {
      if (!ending.aborted) await this.receive();
      while (this.held.size > 0) await Promise.all(this.held);
      // Closing a session gives its messages back without counting a delivery.
      const abandon = (message: ServiceBusReceivedMessage) =>
        this.throttling.settle(message, (it) => receiver.abandonMessage(it)).catch(this.fail);
      if (!session) await Promise.all(this.released.map(abandon));
    } finally {
      ending.removeEventListener('abort', this.end);
      clearTimeout(turn);
      clearTimeout(this.idle);
      stopRenewing?.();
      await close(receiver);
    }
    if (this.fault) throw this.fault.error;
  }

  private async receive(): Promise<void> {
    const subscription = this.receiver.subscribe(
      {
        processMessage: (message) => this.hold(message),
        // The SDK would go on trying for ever, even while the store is down.
        processError: async ({ error }) => {
          if (!this.over.signal.aborted) this.fail(error);
        },
      },
      { autoCompleteMessages: false, maxConcurrentCalls: this.prefetch, abortSignal: this.over.signal },
    );
    await whenAborted(this.over.signal);
    await close(subscription);
  }

  /** Never rejects, since the SDK would then abandon the message. */
  private async hold(message: ServiceBusReceivedMessage): Promise<void> {
    clearTimeout(this.idle);
    const settled = this.settle(message).catch(this.fail);
    this.held.add(settled);
    // When the SDK reconnects by itself it asks for a whole new prefetch, whatever is still held.
    if (this.held.size > this.prefetch) this.end();
    await settled;
    this.held.delete(settled);
    if (this.held.size === 0) this.endIfIdleFor(SESSION.idle);
  }

  private async settle(message: ServiceBusReceivedMessage): Promise<void> {
    const { receiver } = this;
    const stopRenewing = this.session
      ? ignore
      : this.keepLocked(message.lockedUntilUtc!, () => receiver.renewMessageLock(message));
    const verdict = await this.intake.store(read(message, receiver, this.throttling)).finally(stopRenewing);
    if (verdict === 'stored') await this.throttling.settle(message, (it) => receiver.completeMessage(it));
    else if (verdict === 'released') this.released.push(message);
  }

  /**
   * Renews a lock until the function that it returns is called. The SDK's own renewal gives up at its first failure,
   * and confuses messages that share a `messageId` or have none.
   */
  private keepLocked(lockedUntil: Date, renew: () => Promise<Date>): () => void {
    const done = new AbortController();
    const renewing = async () => {
      for (let until = lockedUntil; ; ) {
        const pause = Math.max(RENEWAL.soonest, Math.min((until.getTime() - Date.now()) / 3, RENEWAL.latest));
        await sleep(pause, undefined, { signal: done.signal });
        try {
          until = await withDeadline(renew());
        } catch (error) {
          if (done.signal.aborted) return;
          if (!isThrottled(error)) this.fail(error);
          if (isLockLost(error)) return;
        }
      }
    };
    renewing().catch(ignore);
    return () => done.abort();
  }

  private endIfIdleFor(time: number): void {
    if (this.session) this.idle = setTimeout(this.end, time).unref();
  }

  private readonly end = (): void => this.over.abort();

  /**
   * Ends the receiver. A lost lock is not a fault, but it ends it too, or redeliveries would use up the
   * message's limit.
   */
  private readonly fail = (error: unknown): void => {
    if (!isLockLost(error)) this.fault ??= { error };
    else if (!this.over.signal.aborted) this.intake.logger.warn(`Service Bus took a lock back: ${messageOf(error)}`);
    this.end();
  };
}
