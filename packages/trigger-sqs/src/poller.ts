import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BatchResultErrorEntry, Message } from '@aws-sdk/client-sqs';
import { type Intake, ignore, whenAborted } from '@nexjob/core/trigger';
import type { DeadLetterRoute } from './dead-letters.js';
import { read } from './message.js';
import type { Queue } from './queue.js';

/** How long a poll may still take on stopping. One that is cut off can leave messages hidden from everyone. */
const GRACE = 1500;

/** How to poll. Durations are seconds. */
export interface Polling {
  readonly concurrency: number;
  readonly waitTime: number;
  readonly visibilityTimeout: number;
}

/** Polls side by side. That keeps a FIFO group's order, since SQS holds a group back while a batch of it is out. */
export class Poller {
  private readonly failed = new AbortController();
  private readonly cancel = new AbortController();
  private readonly ending: AbortSignal;

  constructor(
    private readonly queue: Queue,
    private readonly deadLetters: DeadLetterRoute | undefined,
    private readonly polling: Polling,
    private readonly intake: Intake,
  ) {
    this.ending = AbortSignal.any([intake.signal, this.failed.signal]);
    setMaxListeners(0, this.cancel.signal);
  }

  /** Ends when the instance stops or a call fails, once every batch in hand is settled. */
  async run(): Promise<void> {
    void whenAborted(this.ending).then(() => setTimeout(() => this.cancel.abort(), GRACE).unref());
    const fail = (error: unknown) => this.failed.abort(error);
    await Promise.all(Array.from({ length: this.polling.concurrency }, () => this.poll().catch(fail)));
    this.failed.signal.throwIfAborted();
  }

  private async poll(): Promise<void> {
    const { waitTime, visibilityTimeout } = this.polling;
    // The first poll is short, to learn soon that the queue can be read.
    for (let wait = 1; ; wait = waitTime) {
      await this.intake.ready();
      if (this.ending.aborted) return;
      const messages = await this.queue.receive(wait, visibilityTimeout, this.cancel.signal).catch((error) => {
        if (!this.cancel.signal.aborted) throw error;
        return [];
      });
      if (!this.ending.aborted) this.intake.connected();
      if (messages.length > 0) await this.settle(messages);
    }
  }

  private async settle(messages: readonly Message[]): Promise<void> {
    const decided = new AbortController();
    const renewing = this.keepHidden(messages, decided.signal);
    const deletable = await Promise.all(messages.map((message) => this.store(message)));
    decided.abort();
    const done = messages.filter((_, index) => deletable[index]);
    this.report('delete', await this.queue.delete(done));
    // A renewal that is still on its way would hide the released ones again.
    await renewing;
    const released = messages.filter((message) => !done.includes(message));
    this.report('release', await this.queue.hide(released, 0));
  }

  /** Resolves with whether to delete the message. The others are made visible again. */
  private async store(message: Message): Promise<boolean> {
    const { deadLetters } = this;
    if (deadLetters?.awaitsMove(message)) return false;
    const verdict = await this.intake.store(read(message, deadLetters));
    return verdict === 'deadLettered' ? !deadLetters!.movedBySqs : verdict === 'stored';
  }

  private async keepHidden(messages: readonly Message[], signal: AbortSignal): Promise<void> {
    const { visibilityTimeout } = this.polling;
    for (;;) {
      await sleep((visibilityTimeout * 1000) / 3, undefined, { signal }).catch(ignore);
      if (signal.aborted) return;
      try {
        const failures = await this.queue.hide(messages, visibilityTimeout);
        if (!signal.aborted) this.report('keep hidden', failures);
      } catch (error) {
        this.intake.interrupted(error);
      }
    }
  }

  /** Such messages come again, and are then known by their ids. */
  private report(action: string, failures: readonly BatchResultErrorEntry[]): void {
    if (failures.length === 0) return;
    const codes = [...new Set(failures.map(({ Code }) => Code))].join(', ');
    this.intake.interrupted(new Error(`SQS would not ${action} ${failures.length} of a batch's messages: ${codes}`));
  }
}
