import type { Duration } from '../support/options.js';
import type { EnqueueOptions, InputOf, JobReference, ResultOf } from './enqueue-types.js';
import type { Signal } from './signals.js';
import type { Stored } from './stored.js';
import type { RetryOptions } from './types.js';

/** What a step may have of its own. */
export interface StepOptions {
  /** Tries the step again without using the job's attempts. Its last error is stored, and thrown on every replay. */
  retry?: RetryOptions | undefined;
  /** After this long the step's signal aborts, and that try fails with `JobTimeoutError`. */
  timeout?: Duration | undefined;
}

/** What the work of a step that has options is given. */
export interface StepContext {
  /** The step's own try, from 1. */
  readonly attempt: number;
  /** Aborts at the step's timeout, and whenever `ctx.signal` does. */
  readonly signal: AbortSignal;
}

/** Runs `work` unless an earlier run has, and gives its stored result. */
export interface Step {
  <T>(name: string, work: () => T): Promise<Stored<Awaited<T>>>;
  <T>(name: string, work: (step: StepContext) => T, options: StepOptions | undefined): Promise<Stored<Awaited<T>>>;
}

/** An invoked job belongs to its caller alone, so it takes no option that could make it another's. */
export type InvokeOptions = Pick<
  EnqueueOptions,
  | 'queue'
  | 'priority'
  | 'delay'
  | 'runAt'
  | 'deadlineAfter'
  | 'maxAttempts'
  | 'tags'
  | 'partition'
  | 'after'
  | 'onParentFailure'
>;

/** Makes a job exactly once, and gives its result. It throws `JobFailedError` if the job ends any other way. */
export type Invoke = <TJob extends JobReference>(
  name: string,
  job: TJob,
  ...rest: undefined extends InputOf<TJob>
    ? [input?: InputOf<TJob>, options?: InvokeOptions]
    : [input: InputOf<TJob>, options?: InvokeOptions]
) => Promise<Stored<ResultOf<TJob>>>;

/** Makes a job for each input, exactly once, and gives their results in order. */
export interface InvokeMany {
  /** Gives every job's outcome, as `Promise.allSettled` does. */
  <TJob extends JobReference>(
    name: string,
    job: TJob,
    inputs: readonly InputOf<TJob>[],
    options: InvokeOptions & { settle: true },
  ): Promise<PromiseSettledResult<Stored<ResultOf<TJob>>>[]>;
  /** The first failure cancels the rest, and is thrown as a `JobFailedError`. */
  <TJob extends JobReference>(
    name: string,
    job: TJob,
    inputs: readonly InputOf<TJob>[],
    options?: InvokeOptions & { settle?: false | undefined },
  ): Promise<Stored<ResultOf<TJob>>[]>;
}

/** Which mailbox to wait at, and for how long. */
export interface WaitForSignalOptions {
  /** The job's id by default. */
  key?: string | number | undefined;
  /** No limit by default. */
  timeout?: Duration | undefined;
}

/** Gives the next signal of a mailbox, or `undefined` at the timeout. */
export interface WaitForSignal {
  <TParsed = unknown>(
    name: string,
    signal: Signal<unknown, TParsed> | string,
    options?: WaitForSignalOptions & { timeout?: undefined },
  ): Promise<{ data: Stored<TParsed> }>;
  <TParsed = unknown>(
    name: string,
    signal: Signal<unknown, TParsed> | string,
    options: WaitForSignalOptions,
  ): Promise<{ data: Stored<TParsed> } | undefined>;
}
