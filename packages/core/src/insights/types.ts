import type { Config } from '../config/options.js';
import type { ExecutionWindow } from '../config/window.js';
import type { JobFilter } from '../control/filter.js';
import type { OutputEvent } from '../control/watch-events.js';
import type { CircuitState } from '../engine/events.js';
import type { ErrorDetails } from '../jobs/failure.js';
import type { JobStatus, JobSummary, Priority, StepInfo } from '../jobs/types.js';
import type { Duration } from '../support/options.js';
import type { TriggerReport } from '../triggers/types.js';
import type { TenantInsights } from './tenant-types.js';

/** A summary of the attempts that ended in some period. Times are in milliseconds, and `undefined` without attempts. */
export interface Activity {
  readonly succeeded: number;
  /** Failed attempts, whether or not another followed. */
  readonly failed: number;
  readonly averageDuration: number | undefined;
  /** From when a job was due to when it started. */
  readonly averageWait: number | undefined;
  readonly longestWait: number | undefined;
}

/** Activity over time. The last point covers a period that has not ended yet. */
export interface Timeline {
  /** How long each point lasts, in milliseconds. */
  readonly step: number;
  readonly points: readonly (Activity & { readonly at: Date })[];
}

/** A queue that has jobs, settings or a live node. */
export interface QueueInfo {
  readonly name: string;
  readonly counts: Readonly<Record<JobStatus, number>>;
  /** When the longest-waiting ready job became due, whatever its priority or partition. */
  readonly oldestReadyAt: Date | undefined;
  /** How many live nodes serve it. */
  readonly nodes: number;
  /** The names of ready jobs that those nodes have set aside, and that none of them knows in that version. */
  readonly unknownJobs: readonly string[];
  readonly paused: boolean;
  readonly workers: number | undefined;
  readonly weight: number;
  readonly window: (ExecutionWindow & { readonly open: boolean; readonly opensAt: Date | undefined }) | undefined;
  /** Present if the queue has a breaker, or has been tripped. `until` is when the state ends by itself. */
  readonly circuit: { readonly state: CircuitState; readonly until: Date | undefined } | undefined;
}

/** One limit that live nodes apply. */
export interface ThrottleInfo {
  readonly resource: string;
  /** What `setLimit` has set, or else the lowest that any node has. It applies to each node if `scope` is `process`. */
  readonly limit: number;
  /** The window of a rate, in milliseconds; `undefined` for a limit on concurrency. */
  readonly per: number | undefined;
  readonly perPartition: boolean;
  readonly scope: 'process' | 'cluster';
  readonly jobs: readonly string[];
  readonly nodes: number;
  /** Over all nodes and partitions, as of their last heartbeats. */
  readonly inUse: number;
  /** Ready jobs that need it. */
  readonly waiting: number;
}

/** A started instance, as of its last heartbeat. */
export interface NodeInfo {
  readonly id: string;
  readonly host: string;
  readonly pid: number;
  readonly startedAt: Date;
  readonly lastSeenAt: Date;
  /** It has missed two heartbeats, and has not been declared dead yet. */
  readonly silent: boolean;
  readonly workers: number;
  readonly running: number;
  /** The last ten jobs whose handlers are still running there, although they were aborted and their grace has ended. */
  readonly stuck: readonly string[];
  readonly queues: readonly string[];
  readonly jobs: readonly string[];
  readonly triggers: readonly TriggerReport[];
  /** The one in force, in milliseconds. Nodes of format 1 do not say. */
  readonly pollingInterval: number | undefined;
  /** By its own options, in milliseconds. */
  readonly retention: Config['retention'];
}

/** One source of messages, over the live nodes that read it. The counts are since each of those started. */
export interface TriggerInfo {
  readonly system: string;
  readonly source: string;
  readonly jobs: readonly string[];
  /** The state of each node's connection. */
  readonly nodes: readonly { readonly id: string; readonly host: string; readonly state: TriggerReport['state'] }[];
  /** The latest on any node. It is kept after the trigger has recovered. */
  readonly lastError: { readonly message: string; readonly at: Date } | undefined;
  readonly lastMessageAt: Date | undefined;
  readonly stored: number;
  readonly duplicates: number;
  readonly rejected: number;
}

/** A job that some worker has published, with its activity over the last day. */
export interface JobTypeInfo extends Activity {
  readonly name: string;
  readonly queue: string;
  readonly version: number;
  readonly priority: Priority;
  readonly maxAttempts: number | undefined;
  readonly throttled: boolean;
  /** Enqueueing it by name needs a `partition`. */
  readonly partitioned: boolean;
  readonly ordered: boolean;
  /** Enqueueing it by name needs a `debounce`. */
  readonly debounced: boolean;
  /** How its jobs are gathered, with `wait` in milliseconds. */
  readonly batch: { readonly size: number; readonly wait: number } | undefined;
  /** Its input as a JSON Schema, if it has a schema whose library can make one. */
  readonly inputSchema: Record<string, unknown> | undefined;
  /** How many live nodes can run it. */
  readonly nodes: number;
}

/** Failed jobs of one name whose errors differ at most in their numbers, ids and e-mail addresses. */
export interface FailureGroup {
  readonly name: string;
  /** The latest one's error, and its id. */
  readonly error: ErrorDetails;
  readonly example: string;
  readonly count: number;
  readonly firstSeenAt: Date;
  readonly lastSeenAt: Date;
  /** Selects the group, for `findJobs` or `control.retryJob`. */
  readonly filter: JobFilter;
}

/** The jobs that are linked to a job by dependencies, as far as they can be traced. */
export interface Workflow {
  readonly jobs: readonly { readonly id: string; readonly name: string; readonly status: JobStatus }[];
  /** `kind` says that the parent's handler made the child. Without it, the child is `after` the parent. */
  readonly links: readonly WorkflowLink[];
  /** Whether there are linked jobs that are not listed. */
  readonly partial: boolean;
}

/** A link between two jobs of a workflow. */
export interface WorkflowLink {
  readonly parent: string;
  readonly child: string;
  readonly kind?: 'invoked' | 'enqueued';
}

/** A page of a job's steps and waits, in the order in which they began. */
export interface StepsPage {
  /** `invoked` describes those of a step's first 20 `jobs` that still exist. */
  readonly steps: readonly (StepInfo & { readonly invoked: readonly InvokedJob[] })[];
  readonly total: number;
}

/** An invoked job, in short. */
export type InvokedJob = Pick<JobSummary, 'id' | 'name' | 'status' | 'startedAt' | 'finishedAt'>;

/** Something that an operator did. */
export interface OperatorAction {
  /** Who did it, as far as is known. */
  readonly actor: string;
  readonly action: string;
  /** What it was done to. */
  readonly target?: string | undefined;
  /** How many jobs it changed. */
  readonly count?: number | undefined;
}

/** Bounds a search. */
export interface SearchBudget {
  /** Answers after about this long, with what has been found. By default it looks at everything. */
  searchFor?: Duration | undefined;
}

/** The cluster as a whole, for dashboards and scripts. It all works from any process, without the jobs' code. */
export interface Insights extends TenantInsights {
  /** The time by the store's clock, which all the other times follow. */
  now(): Promise<Date>;
  /** The last hour by the minute, or the last day by the quarter hour. Nodes add to it every few seconds. */
  timeline(options?: { range?: 'hour' | 'day' | undefined; queue?: string | undefined }): Promise<Timeline>;
  queues(): Promise<QueueInfo[]>;
  throttles(): Promise<ThrottleInfo[]>;
  nodes(): Promise<NodeInfo[]>;
  triggers(): Promise<TriggerInfo[]>;
  jobTypes(): Promise<JobTypeInfo[]>;
  /** Groups failed jobs, newest first, and lists the largest 200 groups. `complete` is false if time ran out. */
  failures(
    options?: SearchBudget & { queue?: string | undefined },
  ): Promise<{ groups: FailureGroup[]; examined: number; complete: boolean }>;
  /** Selects the failed jobs that have this job's name and kind of error. `undefined` if it has none, or is gone. */
  failuresLike(id: string): Promise<JobFilter | undefined>;
  /** How many jobs match. `complete` is false if time ran out, and then there are at least that many. */
  countJobs(filter: JobFilter, options?: SearchBudget): Promise<{ count: number; complete: boolean }>;
  workflow(id: string): Promise<Workflow>;
  /** A job's steps and waits, failed ones too: `limit` of them (100 by default), from the position `from`. */
  steps(id: string, options?: { from?: number | undefined; limit?: number | undefined }): Promise<StepsPage>;
  /** How many other jobs would be cancelled because they wait for these, directly or not, if these were cancelled. */
  dependants(
    jobs: JobFilter | readonly string[],
    options?: SearchBudget,
  ): Promise<{ count: number; complete: boolean }>;
  /** The latest that a job has emitted, oldest first: 100 events by default, out of `total`. */
  output(id: string, options?: { limit?: number | undefined }): Promise<{ events: OutputEvent[]; total: number }>;
  /** The latest of the operators' actions, newest first: 100 by default. They are kept for 90 days. */
  actions(options?: {
    limit?: number | undefined;
    before?: Date | number | string | undefined;
  }): Promise<(OperatorAction & { readonly at: Date })[]>;
  /** Adds to that log, as the dashboard and the command line do. */
  recordAction(action: OperatorAction): Promise<void>;
}
