import type { Enqueued, EnqueueOptions, InputField, JobReference } from '../jobs/enqueue-types.js';
import type { Duration } from '../support/options.js';

/** The enqueue options that a schedule can give each of its jobs. */
export type RecurringJobOptions = Pick<
  EnqueueOptions,
  'queue' | 'priority' | 'tags' | 'partition' | 'maxAttempts' | 'deadlineAfter'
>;

/** When a schedule's occurrences are. */
export type RecurringTiming =
  | {
      /** 5 fields, or 6 with seconds first, or a name such as `'@daily'`. */
      cron: string;
      every?: undefined;
    }
  | {
      /** The time between occurrences, counted from `startAt`, or else from when it is first registered. */
      every: Duration;
      cron?: undefined;
    };

/** What a schedule runs, and when. */
export type RecurringOptions<TJob = JobReference> = InputField<NoInfer<TJob>> &
  RecurringTiming &
  RecurringJobOptions & {
    job: TJob;
    /** No occurrence comes before this. */
    startAt?: Date | number | string | undefined;
    /** No occurrence comes after this. */
    endAt?: Date | number | string | undefined;
    /** Delays each job by a random time up to this long, so that schedules which fall due together do not run together. */
    jitter?: Duration | undefined;
    /** UTC by default. */
    timeZone?: string | undefined;
    /** Whether an occurrence makes a job while the last one is unfinished. `skip` by default. */
    overlap?: 'skip' | 'allow' | undefined;
    /** What the occurrences that no node was there for come to: one job (the default), or none. */
    missed?: 'once' | 'skip' | undefined;
  };

/** The `recurring` option: schedules by id, or a list of them. */
export type RecurringDeclarations =
  Readonly<Record<string, RecurringOptions>> | readonly (RecurringOptions & { id: string })[];

/** A job that a schedule made. */
export interface RecurringRun {
  readonly jobId: string;
  /** The occurrence, or when an operator asked. */
  readonly at: Date;
  /** It came from `triggerRecurring`. */
  readonly manual: boolean;
}

/** A schedule as operators see it. */
export interface RecurringInfo {
  readonly id: string;
  /** The job's name. */
  readonly job: string;
  readonly queue: string;
  readonly input: unknown;
  /** The expression in force: the override if there is one, and otherwise `registeredCron`. An interval is `@every 45m`. */
  readonly cron: string;
  readonly registeredCron: string;
  readonly cronOverride: string | undefined;
  /** The interval in force, in milliseconds, if the expression is one. */
  readonly every: number | undefined;
  readonly timeZone: string;
  readonly startAt: Date | undefined;
  readonly endAt: Date | undefined;
  /** In milliseconds. */
  readonly jitter: number | undefined;
  readonly overlap: 'skip' | 'allow';
  readonly missed: 'once' | 'skip';
  /** `deleted`: by an operator. `dropped`: the service that declared it no longer does. `ended`: by its `endAt`. */
  readonly status: 'active' | 'paused' | 'deleted' | 'dropped' | 'ended';
  /** Whether it comes from the `recurring` option. */
  readonly declared: boolean;
  /** Only while it is active. */
  readonly nextRunAt: Date | undefined;
  readonly lastRunAt: Date | undefined;
  readonly lastJobId: string | undefined;
  /** The last occurrence that made no job, because of `overlap` or `missed`. */
  readonly lastSkippedAt: Date | undefined;
  /** Its last ten jobs, newest first. They may have been purged since. */
  readonly history: readonly RecurringRun[];
  /** Why it could not fire when last due. It is tried again each minute. */
  readonly error: string | undefined;
  /** Why its input cannot be read, in which case that is left out. */
  readonly unreadable: string | undefined;
}

/** What operators do with schedules. Their changes outlast restarts and registering again. */
export interface RecurringControl {
  /** Every schedule, deleted and dropped ones too, by id. */
  listRecurring(): Promise<RecurringInfo[]>;
  /** One schedule, or `undefined` if there is none. */
  getRecurring(id: string): Promise<RecurringInfo | undefined>;
  /** Stops it making jobs until `resumeRecurring`. */
  pauseRecurring(id: string): Promise<void>;
  /** Lets it go on from its next occurrence. Those that fell in the pause are not made up. */
  resumeRecurring(id: string): Promise<void>;
  /** Makes one of its jobs now, even if it is paused or the last is unfinished. Its next run stays as it was. */
  triggerRecurring(id: string): Promise<Enqueued>;
  /** Has it follow another expression than the registered one, or with `null`, the registered one again. */
  overrideRecurring(id: string, cron: string | null): Promise<void>;
  /** Stops it until `restoreRecurring`, however often it is registered. */
  deleteRecurring(id: string): Promise<void>;
  /** Undoes `deleteRecurring`. */
  restoreRecurring(id: string): Promise<void>;
}
