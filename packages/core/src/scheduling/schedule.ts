import type { CheckedOptions } from '../enqueue/options.js';
import { messageOf } from '../jobs/failure.js';
import type { JobPolicy } from '../jobs/spec.js';
import { codecOf } from '../jobs/stored-text.js';
import type { ValueRules } from '../jobs/value-types.js';
import { readValue } from '../jobs/values.js';
import { occurrenceAfter } from './cron.js';
import { intervalIn } from './interval.js';
import type { RecurringInfo, RecurringJobOptions } from './types.js';

const HISTORY_LENGTH = 10;
/** A removed schedule keeps its cursor this long, so that removing and adding at boot neither repeats nor loses a run. */
const TRACE_LASTS = 60_000;
/** A node that starts this soon after an occurrence may have beaten a running one to it, so it was not missed. */
const START_LEEWAY = 500;
/** A busy node that is up to this late makes a job for each occurrence. Later than that, they share one. */
const CATCH_UP = 3000;
/** Under `missed: 'skip'`, an occurrence that a running node reaches later than this is missed all the same. */
const LATEST = 60_000;
/** After a step back of the store's clock by up to this much, a schedule simply waits for its next occurrence. */
const LONGEST_STEP_WAITED_OUT = 60_000;

/** What the application registers. It is all that a node needs to make the job, without its code. */
export interface Definition {
  readonly policy: JobPolicy;
  readonly options: Pick<CheckedOptions, keyof RecurringJobOptions>;
  /** Encoded. */
  readonly input: string;
  readonly cron: string;
  readonly timeZone: string;
  readonly startAt?: number | undefined;
  readonly endAt?: number | undefined;
  readonly jitter?: number | undefined;
  readonly overlap: 'skip' | 'allow';
  readonly missed: 'once' | 'skip';
  readonly declared: boolean;
}

/** A job that a schedule made. */
export interface MadeJob {
  readonly jobId: string;
  readonly at: number;
  readonly manual?: true | undefined;
}

/** A schedule's record. Every function here is a pure decision about one. */
export interface Schedule {
  readonly id: string;
  readonly definition: Definition;
  /** The cursor: the first occurrence that has not been dealt with. */
  readonly next: number;
  /** The last occurrence that has. Small corrections of the clock never take the cursor back to it. */
  readonly passed?: number | undefined;
  /** What an interval counts from, unless it has a `startAt`. */
  readonly anchor?: number | undefined;
  readonly skippedAt?: number | undefined;
  /** Newest first. */
  readonly history: readonly MadeJob[];
  readonly paused?: true | undefined;
  readonly deleted?: true | undefined;
  readonly override?: string | undefined;
  readonly dropped?: true | undefined;
  readonly removedAt?: number | undefined;
  readonly problem?: { readonly message: string; readonly retryAt: number } | undefined;
}

/** What operators can change. */
export type Adjustment = Pick<Schedule, 'paused' | 'deleted' | 'override'>;

const cronOf = (schedule: Schedule) => schedule.override ?? schedule.definition.cron;

/** The next occurrence, even if it lies past `endAt`. */
function after(schedule: Schedule, time: number): number {
  const { timeZone, startAt } = schedule.definition;
  const from = Math.max(time, schedule.passed ?? 0, (startAt ?? 0) - 1);
  return occurrenceAfter(cronOf(schedule), timeZone, from, startAt ?? schedule.anchor);
}

const hasEnded = ({ next, definition: { endAt = Infinity } }: Schedule) => next > endAt;

function statusOf(schedule: Schedule): RecurringInfo['status'] {
  const { deleted, dropped, paused } = schedule;
  return deleted ? 'deleted' : dropped ? 'dropped' : hasEnded(schedule) ? 'ended' : paused ? 'paused' : 'active';
}

const timingOf = (schedule: Schedule) =>
  `${cronOf(schedule)} ${schedule.definition.timeZone} ${schedule.definition.startAt}`;

/** A new interval counts from the last occurrence that made a job, or else from now. */
function anchored(before: Schedule | undefined, schedule: Schedule, now: number): Schedule {
  if (!intervalIn(cronOf(schedule))) return { ...schedule, anchor: undefined };
  if (before?.anchor !== undefined && cronOf(before) === cronOf(schedule))
    return { ...schedule, anchor: before.anchor };
  const anchor = Math.min(now, schedule.history.find((made) => !made.manual)?.at ?? now);
  return { ...schedule, anchor };
}

/** When a node must next look at the record, or 0 for never. */
export function dueAtOf(schedule: Schedule): number {
  if (schedule.removedAt !== undefined) return schedule.removedAt + TRACE_LASTS;
  return statusOf(schedule) === 'active' ? (schedule.problem?.retryAt ?? schedule.next) : 0;
}

/** Moves the cursor if the timing has changed. A schedule that was behind stays behind, so that `missed` decides. */
function retimed(before: Schedule, changed: Schedule, now: number): Schedule {
  const schedule = anchored(before, changed, now);
  // What would have fallen due after its old end is not made up.
  const extended = hasEnded(before) && before.definition.endAt !== schedule.definition.endAt;
  if (!extended && timingOf(before) === timingOf(schedule)) return schedule;
  const from = hasEnded(before) ? now : Math.min(now, before.next - 1);
  return { ...schedule, next: after(schedule, from), problem: undefined };
}

/** The schedule after its application has registered it, for the first time or again. */
export function registered(id: string, current: Schedule | undefined, definition: Definition, now: number): Schedule {
  if (current && current.removedAt === undefined) {
    return retimed(current, { ...current, definition, dropped: undefined }, now);
  }
  const fresh = { id, definition, next: 0, history: [] };
  if (current?.definition.policy.name !== definition.policy.name) {
    const first = anchored(undefined, fresh, now);
    // A `startAt` of the present moment has passed by the time that it is stored, and is an occurrence all the same.
    const { startAt = now + 1 } = definition;
    return { ...first, next: after(first, startAt > now - CATCH_UP ? Math.min(now, startAt - 1) : now) };
  }
  const again = anchored(current, { ...fresh, history: current.history, passed: current.passed }, now);
  const running = statusOf(current) === 'active' && cronOf(current) === definition.cron;
  return { ...again, next: after(again, running ? Math.min(now, current.next - 1) : now) };
}

/** The schedule after an operator's change. What fell due while they had it stopped is not made up. */
export function adjusted(current: Schedule, change: Adjustment, now: number): Schedule {
  const schedule = retimed(current, { ...current, ...change }, now);
  return current.paused || current.deleted ? { ...schedule, next: after(schedule, now), problem: undefined } : schedule;
}

/** Whether a time lies so far ahead that the store's clock must have stepped back since it was recorded. */
export const isAhead = (time: number, now: number): boolean => time > now + LONGEST_STEP_WAITED_OUT;

/** Brings the cursor back after such a step. The occurrences in the history will be passed over, not repeated. */
export function rewound(schedule: Schedule, now: number): Schedule {
  const current = { ...schedule, passed: Math.min(schedule.passed ?? now, now), problem: undefined };
  return { ...current, next: Math.min(schedule.next, after(current, now)) };
}

/** The schedule with one more job in its history. */
export const withJob = (schedule: Schedule, made: MadeJob): Schedule => ({
  ...schedule,
  history: [made, ...schedule.history].slice(0, HISTORY_LENGTH),
});

/** The jobs that must have ended before another is made: the last occurrence's, and any that operators made since. */
export function overlapCandidates({ definition, history }: Schedule): string[] {
  if (definition.overlap === 'allow') return [];
  return history.slice(0, history.findIndex((made) => !made.manual) + 1 || undefined).map((made) => made.jobId);
}

/** What a node knows when it finds a schedule due. */
export interface Moment {
  readonly now: number;
  /** When the node started. */
  readonly since: number;
  /** Whether one of its `overlapCandidates` is unfinished. */
  readonly busy: boolean;
}

/** What comes of a due schedule. */
interface Advance {
  readonly schedule: Schedule;
  /** The occurrence for which a job is to be made, if any. */
  readonly occurrence?: number;
  /** Whether a job would have been made, had the last one ended. */
  readonly overlapped?: boolean;
}

/** Moves a due schedule on. */
export function advanced(schedule: Schedule, { now, since, busy }: Moment): Advance {
  const watchedFrom = since - START_LEEWAY;
  const behind = schedule.next < Math.max(watchedFrom, now - CATCH_UP);
  const skips = behind && schedule.definition.missed === 'skip';
  const occurrence = skips ? after(schedule, Math.max(watchedFrom, now - LATEST, schedule.next - 1)) : schedule.next;
  const passed = behind ? now : schedule.next;
  const moved = { ...schedule, next: after(schedule, passed), passed, problem: undefined };
  if (schedule.history.some((made) => made.at === occurrence && !made.manual)) return { schedule: moved };
  // What was missed is not made up once the schedule's end has passed.
  const wanted = occurrence <= now && !(behind && now > (schedule.definition.endAt ?? Infinity));
  return wanted && !busy
    ? { schedule: moved, occurrence }
    : { schedule: { ...moved, skippedAt: schedule.next }, overlapped: wanted };
}

/** The longest random delay for the job that a schedule has just made: it must not reach the next occurrence or the end. */
export function longestJitter({ definition: { jitter = 0, endAt = Infinity }, next }: Schedule, now: number): number {
  return Math.max(0, Math.min(jitter, next - now, endAt - now));
}

function readInput(text: string, rules: ValueRules): Pick<RecurringInfo, 'input' | 'unreadable'> {
  try {
    return { input: readValue(text, rules), unreadable: undefined };
  } catch (error) {
    return { input: undefined, unreadable: `Its input cannot be read: ${messageOf(error)}.` };
  }
}

const dateOf = (time: number | undefined) => (time === undefined ? undefined : new Date(time));

/** A schedule as operators see it. */
export function infoOf(schedule: Schedule, rules: ValueRules): RecurringInfo {
  const { policy, options, input, cron, timeZone, startAt, endAt, jitter, overlap, missed, declared } =
    schedule.definition;
  const status = statusOf(schedule);
  const history = schedule.history.map(({ jobId, at, manual = false }) => ({ jobId, at: new Date(at), manual }));
  return {
    id: schedule.id,
    job: policy.name,
    queue: options.queue ?? policy.queue,
    ...readInput(input, rules),
    cron: cronOf(schedule),
    registeredCron: cron,
    cronOverride: schedule.override,
    every: intervalIn(cronOf(schedule)),
    timeZone,
    startAt: dateOf(startAt),
    endAt: dateOf(endAt),
    jitter,
    overlap,
    missed,
    status,
    declared,
    nextRunAt: status === 'active' ? new Date(schedule.next) : undefined,
    lastRunAt: history[0]?.at,
    lastJobId: history[0]?.jobId,
    lastSkippedAt: dateOf(schedule.skippedAt),
    history,
    error: codecOf(schedule.problem?.message) ? 'The error cannot be decoded here' : schedule.problem?.message,
  };
}
