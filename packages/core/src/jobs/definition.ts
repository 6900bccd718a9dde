import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Duration } from '../support/options.js';
import type { Enqueue, EnqueueMany } from './enqueue-types.js';
import { specOf } from './spec.js';
import type { BatchOptions, JobDeclaration, JobInfo, RunningJob } from './types.js';
import type { Invoke, InvokeMany, Step, WaitForSignal } from './wait-types.js';

/** What a handler can know and do during one run. */
export interface JobContext extends RunningJob {
  /** What `execute` is given, for middleware. It is `undefined` if the stored input is refused. */
  readonly input: unknown;
  /** What an earlier run, or this one, last saved. */
  readonly checkpoint: unknown;
  /** In middleware around `executeBatch`: the items. `id`, `attempt` and `tags` are then those of the first. */
  readonly batch?: readonly BatchItem[] | undefined;
  /** Stores state for later attempts. Rejects if this run no longer holds the job. */
  saveCheckpoint(state: unknown): Promise<void>;
  /** Stores how far the job has got, from 0 to 100. It need not be awaited. */
  reportProgress(percent: number, message?: string): Promise<void>;
  /** Appends a value to the job's output, which `watch` streams. It resolves once that is stored, and need not be awaited. */
  emit(data: unknown): Promise<void>;
  /** The parents' results in the order of `after`; `undefined` for one that did not succeed. */
  parentResults<TResults extends unknown[] = unknown[]>(): Promise<TResults>;
  /** Runs `work` unless an earlier attempt has, and gives its stored result. */
  readonly step: Step;
  /** Waits this long without holding a worker or using an attempt. */
  sleep(name: string, duration: Duration): Promise<void>;
  /** Makes a job exactly once, and waits for its result without holding a worker. */
  readonly invoke: Invoke;
  /** The same for many inputs. The handler runs again once, when all the jobs have ended. */
  readonly invokeMany: InvokeMany;
  /** Waits for the next signal of a mailbox without holding a worker. */
  readonly waitForSignal: WaitForSignal;
  /** Whether this run has been dropped because the job is waiting. Middleware reads it after `next()`. */
  readonly suspended: boolean;
  /** As on the instance, but refused if this run no longer holds its job. */
  readonly enqueue: Enqueue;
  /** As on the instance, but refused if this run no longer holds its job. */
  readonly enqueueMany: EnqueueMany;
  /** Marks the job succeeded inside your transaction, so that both commit or neither does. */
  complete(options: { tx: object; result?: unknown }): Promise<void>;
}

/** A job with its code. An instance of a class that implements this is a job too. */
export interface IJob<TInput = void, TResult = unknown, TParsed = TInput>
  extends JobDeclaration<TInput, TResult, TParsed> {
  /** The work. It runs at least once. It is a property, since the compiler lets a method ask for more than it is given. */
  execute: (input: TParsed, ctx: JobContext) => TResult | Promise<TResult>;
  /** Runs at least once after the job's final failure. */
  onDeadLetter?(job: JobInfo<TInput>, error: Error): unknown;
}

/** One job of a batch. */
export interface BatchItem<TInput = unknown>
  extends Pick<RunningJob, 'id' | 'attempt' | 'maxAttempts' | 'tags' | 'recurringId' | 'message' | 'trace'> {
  readonly input: TInput;
}

/** What a handler can know and do during one batch. Its `signal` aborts for a cancellation only if that takes every item. */
export type BatchContext = Pick<
  JobContext,
  'name' | 'queue' | 'partition' | 'signal' | 'logger' | 'enqueue' | 'enqueueMany'
>;

/** A job whose handler is given many jobs at once. An instance of a class that implements this is one too. */
export interface IBatchJob<TInput = unknown, TResult = unknown, TParsed = TInput>
  extends JobDeclaration<TInput, TResult, TParsed> {
  readonly batch: BatchOptions;
  /** Gives nothing, or a result for each item in order, in which an `Error` fails that item. A throw fails them all. */
  executeBatch(items: BatchItem<TParsed>[], ctx: BatchContext): BatchResults<TResult> | Promise<BatchResults<TResult>>;
  /** Runs at least once after an item's final failure. */
  onDeadLetter?(job: JobInfo<TInput>, error: Error): unknown;
}

/** Anything but a list counts as nothing, so a handler may end by returning what its database gave it. */
// biome-ignore lint/suspicious/noConfusingVoidType: a function without a `return` gives `void`.
type BatchResults<TResult> = readonly (TResult | Error)[] | NonNullable<unknown> | null | undefined | void;

/** Any job with code. */
export type AnyJob = AnySingleJob | IBatchJob;

interface AnySingleJob extends IJob<unknown, unknown, unknown> {
  execute(input: unknown, ctx: JobContext): unknown;
}

/** Wraps every run. It must call `next` and return what that gives. */
export type Middleware = (ctx: JobContext, next: () => Promise<unknown>) => Promise<unknown>;

type WithSchema<TInput, TParsed> = { readonly input: StandardSchemaV1<TInput, TParsed> };

/** A declaration that says nothing of its result leaves that type to its owner's `execute`. */
type Declared<TInput, TResult, TParsed> = unknown extends TResult
  ? Omit<JobDeclaration<TInput, TResult, TParsed>, 'output'>
  : JobDeclaration<TInput, TResult, TParsed>;

/** Defines a job, and refuses a bad definition at once. Types are inferred from its schema and `execute`. */
export function defineJob<TInput, TResult, TParsed = TInput>(
  job: IJob<TInput, TResult, TParsed> & WithSchema<TInput, TParsed>,
): IJob<TInput, TResult, TParsed>;
export function defineJob<TInput = void, TResult = unknown>(job: IJob<TInput, TResult>): IJob<TInput, TResult>;
export function defineJob<TInput, TResult = unknown, TParsed = TInput>(
  job: IBatchJob<TInput, TResult, TParsed>,
): IBatchJob<unknown extends TInput ? TParsed : TInput, Exclude<TResult, Error>, TParsed>;
export function defineJob(job: AnyJob): AnyJob {
  specOf(job, 'definition');
  return job;
}

/** Declares a job whose code another service has. Its owner writes `defineJob({ ...declared, execute })`. */
export function declareJob<TInput, TResult = unknown, TParsed = TInput>(
  job: JobDeclaration<TInput, TResult, TParsed> & WithSchema<TInput, TParsed>,
): Declared<TInput, TResult, TParsed> & WithSchema<TInput, TParsed>;
export function declareJob<TInput = void, TResult = unknown>(
  job: JobDeclaration<TInput, TResult>,
): JobDeclaration<TInput, TResult>;
export function declareJob(job: JobDeclaration<unknown>): JobDeclaration<unknown> {
  specOf(job, 'declaration');
  return job;
}
