import type { Progress } from '../jobs/types.js';
import { ignore } from '../support/async.js';
import { systemClock } from '../support/clock.js';

/** A handler that blocks its thread hears no answer, so it sends again after this many milliseconds without one. */
const RESEND_AFTER = 100;

/** Sends a child's progress to its parent. Of the reports made while one is on its way, only the last follows it. */
export class ProgressSender {
  private unsent: Progress | undefined;
  private sending: Promise<void> | undefined;
  private sentAt = -Infinity;

  constructor(private readonly send: (progress: Progress) => Promise<void>) {}

  report(progress: Progress): Promise<void> {
    this.unsent = progress;
    if (!this.sending || systemClock.elapsed() - this.sentAt >= RESEND_AFTER) this.flush();
    return this.sending!;
  }

  /** Sends the last report now, if it has not gone. */
  flush(): void {
    if (!this.unsent) return;
    const sent = this.send(this.unsent).catch(ignore);
    this.unsent = undefined;
    this.sentAt = systemClock.elapsed();
    const sending: Promise<void> = sent.then(() => {
      if (this.sending !== sending) return;
      this.sending = undefined;
      this.flush();
      return this.sending;
    });
    this.sending = sending;
  }
}
