import type { Engine } from '../engine/engine.js';
import { toError } from '../jobs/failure.js';
import { metaText } from '../jobs/meta.js';
import { NonRetryableError, RetryAfterError, SnoozeError } from '../jobs/steering.js';
import { end, giveBack, recordError, retry, stateAt, type Transition } from '../jobs/transitions.js';
import { encodeValue, UnstorableValue } from '../jobs/values.js';
import type { HealthSignal } from '../limits/circuit.js';
import { retryDelay } from './retry-delay.js';
import type { Run } from './run.js';
import { logRun } from './run-log.js';

/** How a handler ended: `value` is what it returned or threw. */
export interface Ending {
  readonly returned: boolean;
  readonly value: unknown;
  readonly elapsed: number;
}

const startOf = ({ store }: Engine, run: Run) => Math.floor(store.timeAt(run.began));

/** Has the job succeed without a result. A result is never worth running a job again for. */
export function dropResult(engine: Engine, run: Run, reason: string): void {
  run.changeMeta({ resultLost: reason });
  logRun(engine, run, 'warn', `The job succeeded, but its result is not kept: ${reason}`);
}

/** The reason to give when encoding a result has thrown this. */
export const whyLost = (error: unknown): string =>
  error instanceof UnstorableValue ? `it ${error.message}` : toError(error).message;

function encodeResult(engine: Engine, run: Run, value: unknown): string {
  try {
    return run.meta.resultLost ? '' : encodeValue(value, engine.config.maxPayloadBytes);
  } catch (error) {
    dropResult(engine, run, whyLost(error));
    return '';
  }
}

/** The move that ends a run in success. */
export function success(engine: Engine, run: Run, value: unknown, elapsed: number): Transition {
  const { purgeOnSuccess, trimPayloadOnSuccess } = run.own.spec.retention;
  const result = encodeResult(engine, run, value);
  return {
    job: run.job,
    state: purgeOnSuccess ? 'purged' : 'succeeded',
    lane: '',
    startedAt: startOf(engine, run),
    finishedAt: Math.floor(engine.store.timeAt(elapsed)),
    result,
    input: purgeOnSuccess || trimPayloadOnSuccess ? '' : undefined,
    meta: run.metaChanged ? metaText(run.meta) : undefined,
    notes: run.journal?.seal(),
    event: 'succeeded',
    outcome: value,
    duration: elapsed - run.began,
  };
}

/** Whether the run stopped short of an outcome, and so uses no attempt. */
const isInterrupted = (run: Run, { returned, value }: Ending) =>
  run.aborted === 'shutdown' ||
  run.unstarted === 'unreadable' ||
  (!run.aborted && (run.sleep !== undefined || (!returned && value instanceof SnoozeError)));

/** What a run's end says about the service behind its queue. */
export function verdictOf(run: Run, ending: Ending): HealthSignal {
  if (run.aborted === 'timeout') return run.reason;
  if (run.aborted || run.unstarted || isInterrupted(run, ending)) return undefined;
  return ending.returned ? 'success' : toError(ending.value);
}

/** The move that a run's end calls for. An aborted handler may have returned early, so its return counts for nothing. */
export function outcomeOf(engine: Engine, run: Run, ending: Ending): Transition {
  const { returned, value, elapsed } = ending;
  if (returned && !run.aborted && !run.sleep) return success(engine, run, value, elapsed);

  const { job, journal, sleep } = run;
  const now = engine.store.timeAt(elapsed);
  const notes = journal?.seal();
  const meta = { ...run.meta, resumes: run.meta.resumes || journal?.resumable || undefined, resultLost: undefined };
  if (isInterrupted(run, ending)) {
    const snooze = value instanceof SnoozeError && !run.aborted ? Math.ceil(now + value.delay) : undefined;
    const runAt = sleep?.wakesAt ?? snooze ?? job.runAt;
    const back = { ...giveBack(job), state: stateAt(runAt, now), runAt } as const;
    if (sleep)
      return { ...back, meta: metaText({ ...meta, resumes: true, asleep: true }), notes: { ...notes, ...sleep.notes } };
    return { ...back, meta: metaText(snooze ? { ...meta, asleep: undefined } : meta), notes };
  }

  const error = run.reason ?? toError(value);
  const failed = {
    ...recordError(job, { ...meta, asleep: undefined }, error, now, notes),
    startedAt: startOf(engine, run),
    duration: elapsed - run.began,
  };
  const retryable = !(error instanceof NonRetryableError);
  if (retryable && job.attempts < run.maxAttempts) {
    const delay = error instanceof RetryAfterError ? error.delay : retryDelay(engine, run, error);
    const runAt = delay > 0 ? Math.ceil(now + delay) : Math.floor(now);
    return { ...retry(job, meta, run.maxAttempts, runAt, now), ...failed, event: 'retrying' };
  }
  const deadLetterFor = run.own.spec.onDeadLetter && job.node;
  return { ...end(job, retryable ? 'deadLetter' : 'failed', now), ...failed, event: 'failed', deadLetterFor };
}
