import type { Codec } from '../config/codec.js';
import type { EngineOptions } from '../config/options.js';
import type { JobAction, RetryJobOptions } from '../control/bulk.js';
import type { ListenOptions } from '../control/cluster-events.js';
import type { Explanation } from '../control/explain.js';
import type { Counts, FindOptions, JobsPage } from '../control/queries.js';
import type { RuntimeSettings, SettingsChange } from '../control/queues.js';
import type { TenantControl } from '../control/tenants.js';
import type { JobUpdate } from '../control/updates.js';
import type { WaitOptions } from '../control/waiting.js';
import type { WatchEvent } from '../control/watch-events.js';
import type { WatchOptions } from '../control/watching.js';
import type { EventListener, EventName } from '../engine/events.js';
import type { ImportedJob, ImportOutcome } from '../enqueue/importing.js';
import type { Insights } from '../insights/types.js';
import type { Middleware } from '../jobs/definition.js';
import type { Enqueue, EnqueueGraph, EnqueueMany, JobReference } from '../jobs/enqueue-types.js';
import type { Hooks } from '../jobs/hooks.js';
import type { SendSignal } from '../jobs/signals.js';
import type { Stored } from '../jobs/stored.js';
import type { JobId, JobInfo, TraceContext } from '../jobs/types.js';
import type { RecurringControl, RecurringDeclarations, RecurringOptions } from '../scheduling/types.js';
import type { Duration } from '../support/options.js';
import type { Trigger, TriggerReport } from '../triggers/types.js';

/** What `createNexJob` takes. */
export interface NexJobOptions extends EngineOptions {
  /** Brokers whose messages become jobs. They run once the instance has started, also with `workers: 0`. */
  triggers?: readonly Trigger[] | undefined;
  /** Schedules that `start()` registers. One that a later version of this service leaves out is stopped. */
  recurring?: RecurringDeclarations | undefined;
  plugins?: readonly Plugin[] | undefined;
}

/** Extends an instance. */
export interface Plugin extends Hooks {
  readonly name: string;
  /** Wraps every run, outside the instance's own middleware. */
  readonly middleware?: Middleware | undefined;
  /** Encodes data before the instance's own `codec` does. */
  readonly codec?: Codec | undefined;
  /** Gives the trace context to store with a job that is being enqueued. The first plugin that has one decides. */
  currentTrace?(): TraceContext | undefined;
  /** Called once, as the instance is created. A function that it returns is called when the instance has stopped. */
  setup?(nexjob: NexJob): unknown;
}

/** The state of an instance, for probes. */
export interface Health {
  /**
   * `unhealthy` if the store does not answer, the node has lost its lease, or the instance has stopped. `degraded` if
   * it works, but not as well as it should.
   */
  readonly status: 'healthy' | 'degraded' | 'unhealthy';
  /** Whether the status is not `unhealthy`. */
  readonly ok: boolean;
  readonly problems: readonly string[];
  readonly state: 'created' | 'starting' | 'running' | 'stopping' | 'stopped';
  /** This node's id, once started. */
  readonly node: string | undefined;
  readonly workers: { readonly total: number; readonly active: number };
  readonly triggers: readonly TriggerReport[];
}

/** What `stop` takes. */
export interface StopOptions {
  /** It can still enqueue afterwards, until a plain `stop()`. It connects only while it has something to store. */
  keepProducer?: boolean | undefined;
}

/** What `drain` takes. */
export interface DrainOptions {
  /** Returns within about this long, even if jobs are left. */
  timeout?: Duration | undefined;
  /** Ends the drain early, as `stop()` would. */
  signal?: AbortSignal | undefined;
}

/** What a drain did. */
export interface Drained {
  /** `false` if its timeout, its signal or a stop ended it first. */
  readonly drained: boolean;
  /** How many jobs succeeded, and how many failed for good, on this instance meanwhile. */
  readonly succeeded: number;
  readonly failed: number;
}

/** What operators do. It all works from any process, without the jobs' code. */
export interface Control extends RecurringControl, TenantControl {
  /** Cancels jobs that have not ended. A running job's signal aborts, and nothing that it writes is accepted. */
  readonly cancelJob: JobAction;
  /**
   * Starts failed, expired or cancelled jobs afresh, with all their attempts. Errors and finished steps are kept, and
   * the jobs that their end cancelled wait for them again. A job whose idempotency key or debounce key belongs to
   * another unfinished job is passed over.
   */
  readonly retryJob: JobAction<RetryJobOptions>;
  /** Makes scheduled jobs due now. */
  readonly runNow: JobAction;
  /** Deletes jobs, running ones too. Given only a `partition`, it also erases their keys and the copies of their results. */
  readonly deleteJob: JobAction;
  /** Changes a job that is neither running nor ended, and says whether it did. It keeps its id, keys and dependants. */
  updateJob(id: string, update: JobUpdate): Promise<boolean>;
  /** Stores jobs from another system with their attempts, and failed ones as failed. It is safe to repeat. */
  importJobs(jobs: readonly ImportedJob[]): Promise<ImportOutcome[]>;
  /** Says why a job is not running. */
  explain(id: string): Promise<Explanation>;
  /** Stops new starts in a queue, on every node, until `resumeQueue`. Running jobs go on. */
  pauseQueue(queue: string): Promise<void>;
  /** Lets a paused queue start jobs again. */
  resumeQueue(queue: string): Promise<void>;
  /** Opens the circuit of a queue or partition, for `openDuration` by default. It then recovers as after failures. */
  tripCircuit(queue: string, options?: { for?: Duration | undefined; partition?: string | undefined }): Promise<void>;
  /** Closes the circuit of a queue or partition at once. */
  resetCircuit(queue: string, options?: { partition?: string | undefined }): Promise<void>;
  /** The settings that operators have made. */
  getSettings(): Promise<RuntimeSettings>;
  /** Changes settings on every node, without a restart. They last until they are removed. */
  updateSettings(change: SettingsChange): Promise<void>;
}

/** A producer, and once started a worker too. */
export interface NexJob extends AsyncDisposable {
  /** Joins the cluster and starts running jobs. A producer does not need it. */
  start(): Promise<void>;
  /** Lets running jobs finish, requeues those that do not in time, and closes the connections, for good. */
  stop(options?: StopOptions): Promise<void>;
  /** Runs jobs until none is running or ready to start soon. It needs no `start()`, and can be called again. */
  drain(options?: DrainOptions): Promise<Drained>;
  /** Stores one job, and resolves once it is stored. */
  readonly enqueue: Enqueue;
  /** Stores many jobs, in order. If any is refused, none is stored. */
  readonly enqueueMany: EnqueueMany;
  /** Stores a whole workflow, or nothing. */
  readonly enqueueGraph: EnqueueGraph;
  /** Stores a signal for the one `ctx.waitForSignal` that will receive it, now or later. */
  readonly sendSignal: SendSignal;
  /** Adds a schedule, or replaces the one with this id, keeping its place in time and operators' changes. */
  recurring<TJob extends JobReference>(id: string, options: RecurringOptions<TJob>): Promise<void>;
  /** Removes a schedule and operators' changes to it, and says whether there was one. Its jobs are left alone. */
  removeRecurring(id: string): Promise<boolean>;
  /** All that is known about a job, or `undefined` if there is none. */
  getJob<TResult>(id: JobId<TResult>): Promise<JobInfo<unknown, Stored<TResult>> | undefined>;
  /** A page of jobs: unfinished ones first, by status and queue, then finished ones, newest first. */
  findJobs(options?: FindOptions): Promise<JobsPage>;
  /** How many jobs each queue holds, by status. */
  counts(): Promise<Counts>;
  /** The job's result, from any process. Rejects if the job ends any other way. */
  waitFor<TResult>(id: JobId<TResult>, options?: WaitOptions): Promise<Stored<TResult>>;
  /** The job's status, progress and output as they change, from any process, until it has ended. */
  watch<TResult>(id: JobId<TResult>, options?: WatchOptions): AsyncIterableIterator<WatchEvent<Stored<TResult>>>;
  /** Asks the store, and reports on this instance. Never rejects. */
  health(): Promise<Health>;
  /** Listens for an event, until the returned function is called. */
  on<TName extends EventName>(event: TName, listener: EventListener<TName>, options?: ListenOptions): () => void;
  /** What operators do. */
  readonly control: Control;
  /** The cluster as a whole, for dashboards and scripts. */
  readonly insights: Insights;
}

/** How results read on an instance whose `types` register the classes `TKept`. */
export interface KeepingClasses<TKept> {
  getJob<TResult>(id: JobId<TResult>): Promise<JobInfo<unknown, Stored<TResult, TKept>> | undefined>;
  waitFor<TResult>(id: JobId<TResult>, options?: WaitOptions): Promise<Stored<TResult, TKept>>;
}
