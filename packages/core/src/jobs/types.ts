import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Logger, LogLevel } from '../support/logger.js';
import type { Duration } from '../support/options.js';
import type { Debounce } from './debounce.js';
import type { ErrorDetails } from './failure.js';
import type { Priority } from './priority.js';

export type { Debounce, Priority };

/** Every status, in the order of a job's life. */
export const STATUSES = [
  'awaiting',
  'scheduled',
  'enqueued',
  'processing',
  'succeeded',
  'failed',
  'expired',
  'cancelled',
] as const;

/** Where a job is in its life. */
export type JobStatus = (typeof STATUSES)[number];

declare const resultType: unique symbol;

/** A job's id: a string that remembers the type of the job's result, for `waitFor`. */
export type JobId<TResult = unknown> = string & { readonly [resultType]?: TResult };

/** When a failed job runs again. Whatever is left out falls back to the instance's `maxAttempts` and `retryDelay`. */
export interface RetryOptions {
  /** Executions in all, not retries. */
  maxAttempts?: number | undefined;
  /** The wait after the first attempt. */
  initialDelay?: Duration | undefined;
  /** Each wait is this many times the one before: 2 by default. */
  multiplier?: number | undefined;
  /** No wait is longer. */
  maxDelay?: Duration | undefined;
  /** Chooses each wait instead. `attempt` is the one that just failed, from 1. */
  delay?: ((attempt: number, error: Error) => Duration) | undefined;
}

/** A limit on a named resource, shared by every job that names it. */
export interface Throttle<TInput = unknown> {
  resource: string;
  /** How many jobs may use it at once. */
  maxConcurrent?: number | undefined;
  /** How many may start in any window of this length. */
  rate?: { limit: number; per: Duration } | undefined;
  /** How much of the limit a job uses, such as its tokens: 1 by default. A fraction is rounded up. */
  cost?(input: TInput): number;
  /** Applies the limit to each partition separately. */
  perPartition?: boolean | undefined;
  /** `process` by default, or `cluster` if the instance has a `throttleStore`. */
  scope?: 'process' | 'cluster' | undefined;
}

/** How the jobs of one kind are gathered for `executeBatch`. */
export interface BatchOptions {
  /** The most items in a batch, up to 1,000. A full batch starts at once. */
  readonly size: number;
  /** A batch that is not full starts this long after its oldest item was due. */
  readonly wait: Duration;
}

/** Runs a job in a child process, which a timeout, a cancellation or a shutdown can kill. */
export interface Isolation {
  /** The module that exports the job: a URL, a file URL as text (`import.meta.url`) or a path. */
  readonly entry: URL | string;
  /** How much the process may grow once it has loaded: bytes, or text such as `'512MB'`. No limit by default. */
  readonly maxMemory?: number | string | undefined;
}

/** Everything about a job but its code: enough to enqueue it, fully typed. */
export interface JobDeclaration<TInput = void, TResult = unknown, TParsed = TInput> {
  /** Stored with each job, so it must not change. To rename a job, keep the old name in `aliases`. */
  readonly name: string;
  readonly aliases?: readonly string[] | undefined;
  /** Any Standard Schema. It is checked at enqueue and again before each run. */
  readonly input?: StandardSchemaV1<TInput, TParsed> | undefined;
  /** Any Standard Schema. A result that fails it is not kept. */
  readonly output?: StandardSchemaV1<TResult, unknown> | undefined;
  /** The version of the input's shape, from 1. */
  readonly version?: number | undefined;
  /** `upgrades[n]` turns a stored input of version n into one of version n + 1. */
  readonly upgrades?: Readonly<Record<number, (input: never) => unknown>> | undefined;
  readonly queue?: string | undefined;
  readonly priority?: Priority | undefined;
  readonly retry?: RetryOptions | undefined;
  /** After this long `ctx.signal` aborts and the attempt fails. */
  readonly timeout?: Duration | undefined;
  readonly throttle?: readonly Throttle<TParsed>[] | undefined;
  /** Names the group, usually the tenant, that a job belongs to. Partitions take turns. */
  partition?(input: TParsed): string;
  /** Makes one job of a burst of enqueues whose inputs give the same key. */
  readonly debounce?: (Omit<Debounce, 'key'> & { key(input: TParsed): string }) | undefined;
  /**
   * Runs the ordered jobs of one queue and partition one at a time, in the order stored. With
   * `onFailure: 'hold'`, a final failure stops the line until that job is retried or deleted.
   */
  readonly ordered?: boolean | { readonly onFailure?: 'continue' | 'hold' | undefined } | undefined;
  /** Gathers jobs of this kind, for `executeBatch`. */
  readonly batch?: BatchOptions | undefined;
  readonly retention?: { purgeOnSuccess?: boolean | undefined; trimPayloadOnSuccess?: boolean | undefined } | undefined;
  readonly isolation?: Isolation | undefined;
}

/** W3C trace context. */
export interface TraceContext {
  readonly traceparent: string;
  readonly tracestate?: string | undefined;
}

/** The broker's message from which a trigger made a job. */
export interface TriggerMessage {
  /** The kind of broker, as in OpenTelemetry's `messaging.system`. */
  readonly system: string;
  /** The queue, topic or subscription. */
  readonly source: string;
  /** Empty if it has none. */
  readonly id: string;
  readonly key?: string | undefined;
  readonly headers: Readonly<Record<string, string>>;
}

/** One failed attempt. */
export interface AttemptError extends ErrorDetails {
  readonly attempt: number;
  readonly at: Date;
  /** The id of the node that ran it. */
  readonly node: string;
}

/** One line from `ctx.logger`. */
export interface LogLine {
  readonly at: Date;
  readonly attempt: number;
  readonly level: LogLevel;
  readonly message: string;
  /** The line's fields, as text. */
  readonly fields?: string | undefined;
  /** On the first line: how many earlier ones were dropped, to stay within `maxJobLogLines`. */
  readonly dropped?: number | undefined;
}

/** What a job last reported. */
export interface Progress {
  readonly percent: number;
  readonly message?: string | undefined;
}

/** A step or a wait. */
export interface StepInfo {
  readonly name: string;
  readonly kind: 'step' | 'sleep' | 'invoke' | 'signal';
  /** `waiting` until it has an outcome, which for a step means that it waits for its next try. */
  readonly status: 'waiting' | 'succeeded' | 'failed' | 'timedOut';
  /** When a step last ended, or a wait began. */
  readonly at: Date;
  readonly startedAt: Date;
  readonly finishedAt: Date | undefined;
  /** A step's result, or a signal's data. */
  readonly result?: unknown;
  /** The end of a sleep, the timeout of a wait for a signal, or a step's next try. */
  readonly wakesAt?: Date | undefined;
  /** A step's last error. */
  readonly error?: ErrorDetails | undefined;
  /** How many tries a step has had. */
  readonly attempts?: number | undefined;
  readonly signal?: { readonly name: string; readonly key: string } | undefined;
  /** The ids of the jobs that it invoked. */
  readonly jobs?: readonly string[] | undefined;
}

/** A job as `findJobs` lists it. */
export interface JobSummary<TInput = unknown, TResult = unknown> {
  readonly id: JobId<TResult>;
  readonly name: string;
  readonly queue: string;
  readonly status: JobStatus;
  readonly priority: Priority;
  /** Executions so far, the current one included. */
  readonly attempts: number;
  /** Set if it was given at enqueue. */
  readonly maxAttempts: number | undefined;
  readonly input: TInput;
  readonly version: number;
  readonly result: TResult | undefined;
  /** The last error, in short. */
  readonly error: ErrorDetails | undefined;
  /** Whether it failed by running out of attempts. */
  readonly deadLetter: boolean;
  /** Why it was cancelled. */
  readonly reason: string | undefined;
  readonly tags: readonly string[];
  readonly partition: string | undefined;
  readonly idempotencyKey: string | undefined;
  /** Its debounce key, and how many enqueues it stands for. */
  readonly debounce: { readonly key: string; readonly count: number } | undefined;
  readonly recurringId: string | undefined;
  /** The job whose handler enqueued or invoked it. */
  readonly createdBy: string | undefined;
  /** Whether that job invoked it, and so waits for it. */
  readonly invoked: boolean;
  /** Whether it is `scheduled` because its handler is waiting. */
  readonly suspended: boolean;
  readonly message: TriggerMessage | undefined;
  readonly traceParent: string | undefined;
  /** The id of the node that runs it, or last did. */
  readonly node: string | undefined;
  readonly createdAt: Date;
  /** When it is, or last was, due. */
  readonly runAt: Date;
  readonly deadline: Date | undefined;
  readonly startedAt: Date | undefined;
  readonly finishedAt: Date | undefined;
  /** Says which of its parts cannot be read, and why. Those parts, even `input`, are then left out. */
  readonly unreadable: string | undefined;
}

/** A job with all that is known about it. */
export interface JobInfo<TInput = unknown, TResult = unknown> extends JobSummary<TInput, TResult> {
  /** Every failed attempt, oldest first. */
  readonly errors: readonly AttemptError[];
  /** The latest `maxJobLogLines` lines. */
  readonly logs: readonly LogLine[];
  readonly progress: Progress | undefined;
  readonly checkpoint: unknown;
  readonly steps: readonly StepInfo[];
  /** The ids of the jobs that its handler has enqueued or invoked, oldest first. */
  readonly created: readonly string[];
  /** The ids in its `after`. */
  readonly parents: readonly string[];
}

/** What identifies a run. `currentJob()` gives it anywhere inside a handler. */
export interface RunningJob {
  readonly id: string;
  readonly name: string;
  readonly queue: string;
  /** From 1. */
  readonly attempt: number;
  readonly maxAttempts: number;
  readonly tags: readonly string[];
  readonly partition: string | undefined;
  /** The schedule that made this job. */
  readonly recurringId: string | undefined;
  /** The message that made this job, if a trigger did. */
  readonly message: TriggerMessage | undefined;
  /** The trace context stored at enqueue. */
  readonly trace: TraceContext | undefined;
  /** Aborts on timeout, cancellation, rescue and shutdown. */
  readonly signal: AbortSignal;
  /** Writes to the instance's logger with the job's fields, and keeps the lines with the job. */
  readonly logger: Logger;
}
