import { JobAbortedError } from '../errors.js';
import { messageOf } from '../jobs/failure.js';
import { attemptsAllowed } from '../jobs/lanes.js';
import type { JobMeta } from '../jobs/meta.js';
import type { OwnJob } from '../jobs/registry.js';
import { logFieldsOf } from '../jobs/scope.js';
import type { Suspension } from '../jobs/transitions.js';
import type { Permit } from '../limits/pool.js';
import type { Notes, StoredJob } from '../storage/rows.js';
import { Condition } from '../support/async.js';
import type { Logger, LogLevel } from '../support/logger.js';
import type { HandlerCall } from './handler-call.js';

/** The notes that a run has written, as far as its outcome is concerned. */
export interface PendingNotes {
  /** Whether the next run must read the job's notes. */
  readonly resumable: boolean;
  /** All the job's notes, as they will be once the outcome is stored. */
  all(): Notes;
  /** Counts notes of waits towards the job's limit, and throws past it. */
  count(notes: Notes): void;
  /** Takes in notes that another write has stored. */
  adopt(notes: Notes): void;
  /** Gives the notes that are not stored yet. From now on they are stored only with the outcome. */
  seal(): Notes | undefined;
  /** Called once those notes are stored. */
  announce(): void;
}

/** A job that this node has claimed, until its outcome is stored. What a plain job does not need is made on first use. */
export class HeldJob {
  /** The call of its handler, once it has a worker. */
  call: HandlerCall | undefined = undefined;
  /** Whether it has been cancelled, deleted or rescued since the claim. If so, no outcome is stored. */
  lost = false;
  /** What `execute` gets, once the stored input has been parsed. */
  input: unknown = undefined;
  /** Why that failed, if it did. */
  inputRefusal: Error | undefined = undefined;
  /** The job's stored notes, if earlier runs may have left some. */
  notes: Notes | undefined = undefined;
  journal: PendingNotes | undefined = undefined;
  /** Whether `meta` differs from what is stored. */
  metaChanged = false;
  /** What the handler has asked to wait for. */
  suspension: Suspension | undefined = undefined;
  /** The codec of something that the run needed and could not decode. */
  undecoded: string | undefined = undefined;
  /** Why its input has no cost, which fails the job. */
  refusal: Error | undefined = undefined;
  /** What `ctx.complete` wrote in a transaction that may or may not commit. */
  completion: { revision: string; result: unknown } | undefined = undefined;
  /** The last write of the run's waits. */
  lastWait: Promise<boolean> | undefined = undefined;
  /** The stored errors that the handler has been given, by name and message, since they may cross to a child and back. */
  private replayed: Set<string> | undefined = undefined;
  private writes: { count: number; readonly none: Condition } | undefined = undefined;

  constructor(
    readonly job: StoredJob,
    public meta: JobMeta,
    readonly own: OwnJob,
    readonly permit: Permit | undefined,
  ) {}

  get maxAttempts(): number {
    return attemptsAllowed(this.meta, this.own.policy);
  }

  changeMeta(changes: JobMeta): void {
    this.meta = { ...this.meta, ...changes };
    this.metaChanged = true;
  }

  /** Records that the job is no longer this node's, aborts its handler, and returns the error that says why. */
  lose(): Error {
    const error = new JobAbortedError(`Job ${this.job.id} was cancelled, deleted or given to another node`);
    this.lost = true;
    this.call?.abort('lost', error);
    return error;
  }

  /** Marks an error as one that every later run would be given too. */
  replays(error: Error): Error {
    this.replayed ??= new Set();
    this.replayed.add(`${error.name}: ${messageOf(error)}`);
    return error;
  }

  /** Whether another attempt could only end in the same error. */
  isReplayed(error: Error): boolean {
    return this.replayed?.has(`${error.name}: ${messageOf(error)}`) ?? false;
  }

  /** Makes the outcome wait for a write that needs the job to be still held. */
  async writing<T>(write: Promise<T>): Promise<T> {
    this.writes ??= { count: 0, none: new Condition(() => this.writes!.count === 0) };
    this.writes.count++;
    try {
      return await write;
    } finally {
      this.writes.count--;
      this.writes.none.check();
    }
  }

  /** Resolves once every such write has been answered. Gives `undefined` if none is in flight. */
  written(): Promise<void> | undefined {
    return this.writes?.count ? this.writes.none.reached() : undefined;
  }

  /** Writes a line to a logger, with the fields that name this job. */
  log(logger: Logger, level: LogLevel, message: string, fields?: object): void {
    const { id, name, queue, attempts: attempt } = this.job;
    logger[level]({ ...fields, ...logFieldsOf({ id, name, queue, attempt, trace: this.meta.trace }) }, message);
  }
}
