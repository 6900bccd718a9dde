/**
 * What happened, as seen from outside the engine. Entries are plain JSON and may be gathered in any order. Times are
 * milliseconds on one clock, and `node` names one life of one process.
 */
import type { JobStatus } from '@nexjob/core';

/** The answer to an enqueue, for one of its jobs. A process that dies first leaves no entry. */
export interface Enqueue {
  readonly type: 'enqueue';
  /** The workload's own name for the job, which is also in its input. */
  readonly ref: string;
  readonly began: number;
  readonly at: number;
  readonly answer: 'stored' | 'duplicate' | 'uncertain' | 'refused';
  readonly id?: string | undefined;
  readonly delay?: number | undefined;
  /** Of an ordered job: its line, and the job before it in the same call. */
  readonly line?: string | undefined;
  readonly follows?: string | undefined;
  /** Its idempotency key, and whether that stays taken once the job has ended. */
  readonly key?: string | undefined;
  readonly keyLasts?: boolean | undefined;
  /** Its debounce key. */
  readonly debounce?: string | undefined;
}

/** A limit that a run counts against: so many at once, or so many starts in `per` milliseconds. */
export interface Limit {
  readonly resource: string;
  readonly limit: number;
  readonly per?: number;
  /** How much of it the run uses. 1 by default. */
  readonly cost?: number | undefined;
}

/** A node has paused a tenant, or one of its handlers has asked for a hold. */
export interface Hold {
  readonly type: 'hold';
  readonly node: string;
  readonly tenant: string;
  readonly from: number;
  readonly to: number;
}

/** A node has given a worker to a job whose tenant can be held. Its handler may be called somewhat later. */
export interface Admission {
  readonly type: 'admission';
  readonly id: string;
  readonly node: string;
  readonly at: number;
}

/** A handler was called. */
export interface Start {
  readonly type: 'start';
  /** Names this call. The handler returns it, or has it as the message of its error. */
  readonly run: string;
  readonly id: string;
  readonly node: string;
  readonly attempt: number;
  readonly maxAttempts: number;
  readonly tenant?: string | undefined;
  /** Whether its job's final failure stops its line. */
  readonly holdsLine?: true | undefined;
  readonly at: number;
  readonly limits?: readonly Limit[] | undefined;
  readonly line?: string | undefined;
  /** Of a debounced job: its key, and the `ref` of the enqueue whose input it was given. */
  readonly debounce?: string | undefined;
  readonly edit?: string | undefined;
  /** Of an item in a batch: the first item's run, the most items allowed, and this item's partition. */
  readonly batch?: { readonly name: string; readonly size: number; readonly partition: string } | undefined;
}

/** A handler ended, or its signal aborted. `yielded` is a snooze or a wait. */
export interface End {
  readonly type: 'end';
  readonly run: string;
  readonly at: number;
  readonly how: 'returned' | 'threw' | 'yielded' | 'aborted' | 'timedOut';
}

/** A step's work began, or the engine said that its result was stored. */
export interface Step {
  readonly type: 'step';
  readonly run: string;
  readonly name: string;
  readonly at: number;
  readonly stored: boolean;
}

/** What a run was given by one of its waits, as JSON. `since` is a time before a wait for a signal began. */
export interface Wait {
  readonly type: 'wait';
  readonly run: string;
  readonly name: string;
  readonly value: string;
  readonly since?: number | undefined;
}

/** A signal to this job was acknowledged. The next is sent only then. */
export interface Signal {
  readonly type: 'signal';
  readonly id: string;
  readonly number: number;
  readonly at: number;
}

/** What a run was given as its parents' results; `null` for none. */
export interface Inheritance {
  readonly type: 'inheritance';
  readonly run: string;
  readonly results: readonly (string | null)[];
}

/** A node said that it had stored an outcome. One that dies just after storing it says nothing. */
export interface Outcome {
  readonly type: 'outcome';
  readonly id: string;
  readonly node: string;
  readonly attempt: number;
  readonly at: number;
  readonly event: 'succeeded' | 'retrying' | 'failed' | 'expired' | 'cancelled' | 'rescued';
  readonly run?: string | undefined;
}

/** A call of `onDeadLetter` ran to its end. */
export interface DeadLetter {
  readonly type: 'deadLetter';
  readonly id: string;
  readonly node: string;
  readonly at: number;
}

/** An operator's action. It is entered before the call, as `uncertain`, and again if an answer comes. */
export interface Action {
  readonly type: 'action';
  readonly call: string;
  readonly action: 'cancelJob' | 'retryJob' | 'runNow' | 'deleteJob' | 'updateJob';
  readonly id: string;
  readonly began: number;
  readonly answer: 'uncertain' | 'changed' | 'unchanged';
}

/** A schedule's history showed this job for this occurrence. */
export interface Occurrence {
  readonly type: 'occurrence';
  readonly schedule: string;
  /** The time between its occurrences. */
  readonly every: number;
  readonly due: number;
  readonly id: string;
}

/** Something done to a node, or without `node` to all of them. A graceful stop counts, since it can abort runs. */
export interface Fault {
  readonly type: 'fault';
  readonly what: string;
  readonly node?: string | undefined;
  readonly from: number;
  /** When the node was itself again; for a crash, the same as `from`. */
  readonly to: number;
  /** It may hold work up, but excuses no repeat and no broken limit. */
  readonly keepsLease?: boolean | undefined;
  /** The store's clock was wrong, or nodes could disagree on it. That excuses only what depends on the time. */
  readonly stepsClock?: boolean | undefined;
  /** The store may have lost writes that it had acknowledged. */
  readonly losesWrites?: boolean | undefined;
}

/** The store lost writes to this job that it had acknowledged. If the job is `erased`, one of them was its insert. */
export interface Loss {
  readonly type: 'loss';
  readonly id: string;
  readonly erased: boolean;
}

/** A job as the store had it at the end, or just before it was purged. */
export interface FinalJob {
  readonly type: 'job';
  readonly id: string;
  readonly ref?: string | undefined;
  readonly status: JobStatus;
  readonly attempts: number;
  readonly createdAt: number;
  /** The run that returned its result. */
  readonly result?: string | undefined;
  /** The name of its last error. */
  readonly error?: string | undefined;
  readonly hasDeadline?: boolean | undefined;
  readonly schedule?: string | undefined;
  readonly parents?: readonly string[] | undefined;
  readonly runsIfParentFails?: boolean | undefined;
  /** The job that invoked it. */
  readonly caller?: string | undefined;
}

/** A record that was still in the store when there was no work left. */
export interface Leftover {
  readonly type: 'leftover';
  readonly kind: string;
  readonly key: string;
  readonly value: string;
}

/** One line of the ledger. */
export type Entry =
  | Enqueue
  | Start
  | Hold
  | Admission
  | End
  | Step
  | Wait
  | Signal
  | Inheritance
  | Outcome
  | DeadLetter
  | Action
  | Occurrence
  | Fault
  | Loss
  | FinalJob
  | Leftover;

/** Takes an entry. It must have kept it by the time it returns, or a crash would look like a fault of the engine's. */
export type Recorder = (entry: Entry) => void;
