import type { CheckedOptions } from '../enqueue/options.js';
import { messageOf } from '../jobs/failure.js';
import type { JobPolicy } from '../jobs/spec.js';
import { codecOf } from '../jobs/stored-text.js';
import type { ValueRules } from '../jobs/value-types.js';
import { readValue } from '../jobs/values.js';
import { occurrenceAfter } from './cron.js';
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

const after = (schedule: Schedule, time: number) =>
  occurrenceAfter(cronOf(schedule), schedule.definition.timeZone, Math.max(time, schedule.passed ?? 0));

const statusOf = ({ deleted, dropped, paused }: Schedule): RecurringInfo['status'] =>
  deleted ? 'deleted' : dropped ? 'dropped' : paused ? 'paused' : 'active';

/** When a node must next look at the record, or 0 for never. */
export function dueAtOf(schedule: Schedule): number {
  if (schedule.removedAt !== undefined) return schedule.removedAt + TRACE_LASTS;
  return statusOf(schedule) === 'active' ? (schedule.problem?.retryAt ?? schedule.next) : 0;
}

/** Moves the cursor if the timing has changed. A schedule that was behind stays behind, so that `missed` decides. */
function retimed(before: Schedule, schedule: Schedule, now: number): Schedule {
  const same = cronOf(before) === cronOf(schedule) && before.definition.timeZone === schedule.definition.timeZone;
  return same ? schedule : { ...schedule, next: after(schedule, Math.min(now, before.next - 1)), problem: undefined };
}

/** The schedule after its application has registered it, for the first time or again. */
export function registered(id: string, current: Schedule | undefined, definition: Definition, now: number): Schedule {
  if (current && current.removedAt === undefined) {
    return retimed(current, { ...current, definition, dropped: undefined }, now);
  }
  const fresh = { id, definition, next: 0, history: [] };
  if (current?.definition.policy.name !== definition.policy.name) return { ...fresh, next: after(fresh, now) };
  const again = { ...fresh, history: current.history, passed: current.passed };
  const running = statusOf(current) === 'active' && cronOf(current) === definition.cron;
  return { ...again, next: after(again, running ? Math.min(now, current.next - 1) : now) };
}

/** The schedule after an operator's change. What fell due while they had it stopped is not made up. */
export function adjusted(current: Schedule, change: Adjustment, now: number): Schedule {
  const schedule = { ...current, ...change };
  return current.paused || current.deleted
    ? { ...schedule, next: after(schedule, now), problem: undefined }
    : retimed(current, schedule, now);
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

/** Moves a due schedule on, and gives the occurrence for which a job is to be made, if any. */
export function advanced(
  schedule: Schedule,
  { now, since, busy }: Moment,
): { schedule: Schedule; occurrence?: number } {
  const watchedFrom = since - START_LEEWAY;
  const behind = schedule.next < Math.max(watchedFrom, now - CATCH_UP);
  const skips = behind && schedule.definition.missed === 'skip';
  const occurrence = skips ? after(schedule, Math.max(watchedFrom, now - LATEST, schedule.next - 1)) : schedule.next;
  const passed = behind ? now : schedule.next;
  const moved = { ...schedule, next: after(schedule, passed), passed, problem: undefined };
  if (schedule.history.some((made) => made.at === occurrence && !made.manual)) return { schedule: moved };
  return busy || occurrence > now
    ? { schedule: { ...moved, skippedAt: schedule.next } }
    : { schedule: moved, occurrence };
}

function readInput(text: string, rules: ValueRules): Pick<RecurringInfo, 'input' | 'unreadable'> {
  try {
    return { input: readValue(text, rules), unreadable: undefined };
  } catch (error) {
    return { input: undefined, unreadable: `Its input cannot be read: ${messageOf(error)}.` };
  }
}

/** A schedule as operators see it. */
export function infoOf(schedule: Schedule, rules: ValueRules): RecurringInfo {
  const { policy, options, input, cron, timeZone, overlap, missed, declared } = schedule.definition;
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
    timeZone,
    overlap,
    missed,
    status,
    declared,
    nextRunAt: status === 'active' ? new Date(schedule.next) : undefined,
    lastRunAt: history[0]?.at,
    lastJobId: history[0]?.jobId,
    lastSkippedAt: schedule.skippedAt === undefined ? undefined : new Date(schedule.skippedAt),
    history,
    error: codecOf(schedule.problem?.message) ? 'The error cannot be decoded here' : schedule.problem?.message,
  };
}
