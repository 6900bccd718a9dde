import { setTimeout as sleep } from 'node:timers/promises';
import type { ServiceBusReceivedMessage } from '@azure/service-bus';
import { isThrottled, withDeadline } from './calls.js';

/** The wait that Service Bus asks for. */
const PAUSE = 2000;
/** Throttling that lets no message through for this long is a fault, so that it shows in `health()`. */
const LONGEST = 30_000;
/** Refusals that are further apart than this are separate spells of throttling. */
const GAP = 10_000;

/**
 * Waits out throttling on one connection. It is routine on a busy namespace, and reconnecting would
 * add to the load.
 */
export class Throttling {
  private began = 0;
  private lastRefusal = Number.NEGATIVE_INFINITY;

  constructor(private readonly stopping: AbortSignal) {}

  /** Pauses after a refusal. It throws any other error, and a refusal too if throttling has lasted too long. */
  async pauseAfter(error: unknown): Promise<void> {
    if (!isThrottled(error)) throw error;
    const now = performance.now();
    if (now - this.lastRefusal > GAP) this.began = now;
    this.lastRefusal = now;
    if (now - this.began > LONGEST) throw error;
    await sleep(PAUSE);
  }

  /** Makes a call, and repeats it while it is throttled and the instance is not stopping. */
  async repeat<T>(call: (repeated: boolean) => Promise<T>): Promise<T> {
    for (let repeated = false; ; repeated = true) {
      try {
        return await withDeadline(call(repeated));
      } catch (error) {
        if (repeated && this.stopping.aborted) throw error;
        await this.pauseAfter(error);
      }
    }
  }

  /**
   * Completes, abandons or dead-letters a message. The SDK takes a refused settlement for a finished one, and will not
   * repeat it on the link. Without its `delivery`, the message is settled by its lock token, as a deferred one is.
   */
  async settle(
    message: ServiceBusReceivedMessage,
    call: (message: ServiceBusReceivedMessage) => Promise<void>,
  ): Promise<void> {
    await this.repeat((repeated) => call(repeated ? Object.assign({}, message, { delivery: {} }) : message));
    this.began = performance.now();
  }
}
