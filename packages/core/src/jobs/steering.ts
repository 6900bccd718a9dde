import * as v from 'valibot';
import { NexJobError } from '../errors.js';
import { checkOptions, type Duration, duration } from '../support/options.js';

/** Thrown by a handler: the job fails now, whatever attempts it has left. */
export class NonRetryableError extends NexJobError {
  override readonly name = 'NonRetryableError';
}

/** What `RetryAfterError` takes beside its delay. */
export interface RetryAfterOptions extends ErrorOptions {
  /** Also keeps the other jobs of this job's queue and partition from starting for as long, on every node. */
  hold?: 'partition' | undefined;
}

/** Thrown by a handler: this attempt fails, and the next waits exactly this long. */
export class RetryAfterError extends NexJobError {
  override readonly name = 'RetryAfterError';
  /** In milliseconds. */
  readonly delay: number;
  readonly hold: RetryAfterOptions['hold'];

  constructor(delay: Duration, options?: RetryAfterOptions);
  constructor(delay: Duration, message?: string, options?: RetryAfterOptions);
  constructor(delay: Duration, second?: string | RetryAfterOptions, third?: RetryAfterOptions) {
    const ms = checkOptions('RetryAfterError', duration, delay);
    const [message, options] = typeof second === 'object' ? [undefined, second] : [second, third];
    super(message ?? `Retry after ${ms} ms`, options);
    this.delay = ms;
    this.hold = checkOptions('RetryAfterError: hold', v.optional(v.picklist(['partition'])), options?.hold);
  }
}

/** Thrown by a handler: the job runs again after this long, and no attempt is used. */
export class SnoozeError extends NexJobError {
  override readonly name = 'SnoozeError';
  /** In milliseconds. */
  readonly delay: number;

  constructor(delay: Duration) {
    const ms = checkOptions('SnoozeError', duration, delay);
    super(`Snoozed for ${ms} ms`);
    this.delay = ms;
  }
}
