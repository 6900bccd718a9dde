import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Duration } from '../support/options.js';
import type { Debounce, JobId, Priority } from './types.js';

/** What happens when an idempotency key belongs to a job that has ended. */
export type DuplicatePolicy = 'allowAfterFinished' | 'rejectIfFailed' | 'rejectAlways';

/** How to enqueue a job. The options all combine. */
export interface EnqueueOptions {
  queue?: string | undefined;
  priority?: Priority | undefined;
  /** Not before this long from now. */
  delay?: Duration | undefined;
  /** Not before this time: a date, milliseconds since 1970, or an ISO time with its offset. */
  runAt?: Date | number | string | undefined;
  /** The job expires instead of starting an attempt later than this after it was first due. */
  deadlineAfter?: Duration | undefined;
  maxAttempts?: number | undefined;
  tags?: readonly string[] | undefined;
  /** Takes the place of the job's own `partition`. */
  partition?: string | undefined;
  /** While an unfinished job of this queue and name holds the key, no other is made. */
  idempotencyKey?: string | undefined;
  /** `allowAfterFinished` by default. */
  duplicatePolicy?: DuplicatePolicy | undefined;
  /** The key answers `duplicate` for this long, unless its job is cancelled or deleted. */
  idempotencyWindow?: Duration | undefined;
  /** Replaces the waiting job that has this key, if there is one. `false` turns off the job's own `debounce`. */
  debounce?: Debounce | false | undefined;
  /** The job waits until these have succeeded. */
  after?: string | readonly string[] | undefined;
  /** What happens if one of them does not. `cancel` by default. */
  onParentFailure?: 'cancel' | 'run' | undefined;
  /** Your open transaction: the job is stored if and when that commits. */
  tx?: object | undefined;
}

/** The answer to an enqueue. */
export interface Enqueued<TResult = unknown> {
  readonly id: JobId<TResult>;
  /** Whether `id` is an earlier job's, which holds the idempotency key or has been given this input by `debounce`. */
  readonly duplicate: boolean;
}

/** A definition, a declaration, a name, or a class that a decorator has declared a job. */
export type JobReference = string | { readonly name: string };

type SchemaInput<TSchema> = NonNullable<TSchema> extends StandardSchemaV1<infer TInput, unknown> ? TInput : unknown;

/** A decorated class has its options elsewhere, so of its fields only the handler says anything about the job. */
type HandlerOf<TInstance> = Pick<TInstance, keyof TInstance & ('execute' | 'executeBatch')>;

type ClassOf<TInstance> = abstract new (...args: never[]) => TInstance;

/** What `enqueue` takes for a job. */
export type InputOf<TJob> = TJob extends string
  ? unknown
  : TJob extends ClassOf<infer TInstance>
    ? InputOf<HandlerOf<TInstance>>
    : 'input' extends keyof TJob
      ? SchemaInput<TJob['input']>
      : TJob extends { execute(...args: infer TArgs): unknown }
        ? TArgs extends []
          ? undefined
          : TArgs[0]
        : TJob extends { executeBatch(items: (infer TItem)[], ...rest: never[]): unknown }
          ? TItem[keyof TItem & 'input']
          : unknown;

/** What a job returns. `waitFor` gives the `Stored` form of it. */
export type ResultOf<TJob> =
  TJob extends ClassOf<infer TInstance>
    ? ResultOf<HandlerOf<TInstance>>
    : TJob extends { execute(...args: never[]): infer TResult }
      ? Awaited<TResult>
      : 'output' extends keyof TJob
        ? SchemaInput<TJob['output']>
        : unknown;

/** A job's input as a field, which a job that takes none may leave out. */
export type InputField<TJob> = undefined extends InputOf<TJob> ? { input?: InputOf<TJob> } : { input: InputOf<TJob> };

/** One of several jobs to enqueue. */
export type EnqueueItem<TJob = JobReference> = { job: TJob } & InputField<NoInfer<TJob>> & EnqueueOptions;

/** A job with code, taken apart. `InputOf` cannot be resolved for `this` in a job's class, but these parts can. */
interface JobParts<TArgs extends unknown[], TResult, TSchema> {
  readonly name: string;
  readonly input?: TSchema;
  execute(...args: TArgs): TResult;
}

type InputFrom<TArgs extends unknown[], TSchema> = [TSchema] extends [undefined]
  ? InputOf<{ execute(...args: TArgs): unknown }>
  : SchemaInput<TSchema>;

type AfterJob<TInput> = undefined extends TInput
  ? [input?: TInput, options?: EnqueueOptions]
  : [input: TInput, options?: EnqueueOptions];

/** Stores one job, and resolves once it is stored. */
export interface Enqueue {
  <TArgs extends unknown[], TResult, TSchema = undefined>(
    job: JobParts<TArgs, TResult, TSchema>,
    ...rest: AfterJob<InputFrom<TArgs, TSchema>>
  ): Promise<Enqueued<Awaited<TResult>>>;
  <TJob extends JobReference>(job: TJob, ...rest: AfterJob<InputOf<TJob>>): Promise<Enqueued<ResultOf<TJob>>>;
}

/** Stores many jobs, in order. If any is refused, none is stored. */
export interface EnqueueMany {
  <TArgs extends unknown[], TResult, TSchema = undefined>(
    job: JobParts<TArgs, TResult, TSchema>,
    inputs: readonly InputFrom<TArgs, TSchema>[],
    options?: EnqueueOptions,
  ): Promise<Enqueued<Awaited<TResult>>[]>;
  <TJob extends JobReference>(
    job: TJob,
    inputs: readonly InputOf<TJob>[],
    options?: EnqueueOptions,
  ): Promise<Enqueued<ResultOf<TJob>>[]>;
  <const TJobs extends readonly JobReference[]>(
    items: { readonly [Index in keyof TJobs]: EnqueueItem<TJobs[Index]> },
    options?: EnqueueOptions,
  ): Promise<{ -readonly [Index in keyof TJobs]: Enqueued<ResultOf<TJobs[Index]>> }>;
}

/** Stores a whole workflow, or nothing. Each job's `after` lists keys of the same graph. */
export type EnqueueGraph = <TJobs extends Record<string, JobReference>>(
  graph: { readonly [Key in keyof TJobs]: EnqueueItem<TJobs[Key]> },
  options?: EnqueueOptions,
) => Promise<{ [Key in keyof TJobs]: Enqueued<ResultOf<TJobs[Key]>> }>;
