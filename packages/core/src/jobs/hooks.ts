import type { Duration } from '../support/options.js';
import type { ContextCarrier } from './carried-context.js';
import type { JobInfo, JobSummary, TraceContext } from './types.js';

/** A job as its failed attempt has left it. Its `status` is `failed` if no other attempt will follow. */
export interface FailedJob extends JobSummary {
  /** The attempt that failed, from 1. */
  readonly attempt: number;
  readonly maxAttempts: number;
  readonly trace: TraceContext | undefined;
}

/** What applies to every job of an instance. Its options and each of its plugins may give them, and all are called. */
export interface Hooks {
  /** Called after every failed attempt, timeouts and crashes included. A wait or a snooze is not a failure. */
  onError?: ((error: Error, job: FailedJob) => unknown) | undefined;
  /** Runs at least once after any job's final failure, and after the job's own `onDeadLetter`. */
  onDeadLetter?: ((job: JobInfo, error: Error) => unknown) | undefined;
  /** Stores a small value at each enqueue, and runs the handler and the hooks inside it. */
  context?: ContextCarrier | undefined;
  /** The timeout of jobs that set none. There is none by default. */
  timeout?: Duration | undefined;
}

/** The hooks of an instance and its plugins, together. */
export interface CheckedHooks {
  readonly errorHooks: readonly NonNullable<Hooks['onError']>[];
  readonly deadLetterHooks: readonly NonNullable<Hooks['onDeadLetter']>[];
  readonly carriers: ReadonlyMap<string, ContextCarrier>;
  readonly timeout: number | undefined;
}
