import type { Engine } from '../engine/engine.js';
import { InvalidInputError } from '../errors.js';
import { effectsOfEnding } from '../jobs/effects.js';
import { messageOf } from '../jobs/failure.js';
import { metaText } from '../jobs/meta.js';
import { validateStored } from '../jobs/schema.js';
import { NonRetryableError, RetryAfterError, SnoozeError } from '../jobs/steering.js';
import { fail, postpone, recordError, retry, type Suspension, suspend, type Transition } from '../jobs/transitions.js';
import { decodeValue, encodeValue } from '../jobs/values.js';
import type { HealthSignal } from '../limits/circuit.js';
import { isNews, whyLost } from './dropped.js';
import type { Ending } from './handler-call.js';
import type { HeldJob } from './held-job.js';
import { retryDelay } from './retry-delay.js';
import { setAside } from './set-aside.js';

export type OutcomeHost = Pick<Engine, 'store' | 'clock' | 'config' | 'logger'>;

type ResultHost = Pick<Engine, 'config' | 'logger'>;

/** What the end of a handler's call means for its job. Only a success or a failure uses an attempt. */
export type Outcome =
  | { readonly kind: 'success'; readonly value: unknown }
  | { readonly kind: 'failure'; readonly error: Error }
  | { readonly kind: 'suspend'; readonly suspension: Suspension }
  | { readonly kind: 'snooze'; readonly delay: number }
  | { readonly kind: 'undecoded'; readonly codec: string }
  | { readonly kind: 'interrupted' };

/** The node could not get as far as calling the handler, through no fault of the job's. */
export class NotStarted extends Error {}

/** The stored input cannot be given to the handler. That says nothing about the service that the handler calls. */
export class InvalidStoredInput extends InvalidInputError {}

/** The same, for an input that no node will ever be able to read. */
export class UnreadableInput extends NonRetryableError {}

export function outcomeOf({ suspension, undecoded }: HeldJob, ending: Ending): Outcome {
  if (suspension && ending.how !== 'timeout') return { kind: 'suspend', suspension };
  if (ending.how === 'returned') return { kind: 'success', value: ending.value };
  const { how, error } = ending;
  if (how === 'threw' && undecoded !== undefined) return { kind: 'undecoded', codec: undecoded };
  if (how === 'shutdown' || how === 'lost' || error instanceof NotStarted) return { kind: 'interrupted' };
  return error instanceof SnoozeError ? { kind: 'snooze', delay: error.delay } : { kind: 'failure', error };
}

/** What an outcome tells the queue's circuit breaker. */
export function healthSignalOf(outcome: Outcome): HealthSignal {
  if (outcome.kind === 'success') return 'success';
  if (outcome.kind !== 'failure') return undefined;
  return outcome.error instanceof InvalidStoredInput || outcome.error instanceof UnreadableInput
    ? undefined
    : outcome.error;
}

/** Has the job succeed without a result, since a result is never worth running a job again for. */
export function dropResult({ config, logger }: ResultHost, held: HeldJob, reason: string): void {
  held.changeMeta({ resultLost: reason });
  if (!isNews(config, 'result', held.job.name, reason)) return;
  held.log(logger, 'warn', `The job succeeded, but its result is not kept: ${reason}`);
}

function encodeResult(host: ResultHost, held: HeldJob, value: unknown): string {
  try {
    return held.meta.resultLost ? '' : encodeValue(value, host.config);
  } catch (error) {
    dropResult(host, held, whyLost(error));
    return '';
  }
}

/** Checks a result against the job's `output` schema, and gives its stored form without the fields that it strips. */
export async function checkResult(host: ResultHost, held: HeldJob, result: unknown): Promise<unknown> {
  const given = encodeResult(host, held, result);
  if (held.meta.resultLost) return result;
  try {
    const { text } = await validateStored(held.own.spec.output!, given, host.config, (problems) => new Error(problems));
    return decodeValue(text, host.config);
  } catch (error) {
    dropResult(host, held, `it fails the output schema: ${messageOf(error)}`);
    return result;
  }
}

/** The transition of a job whose handler has succeeded. `endedAt` is an `elapsed` time. */
export function succeed(host: OutcomeHost, held: HeldJob, value: unknown, endedAt: number): Transition {
  const { purgeOnSuccess, trimPayloadOnSuccess } = held.own.spec.retention;
  const { began } = held.call!;
  const result = encodeResult(host, held, value);
  return {
    job: held.job,
    state: purgeOnSuccess ? 'purged' : 'succeeded',
    lane: '',
    startedAt: Math.floor(host.store.timeAt(began)),
    finishedAt: Math.floor(host.store.timeAt(endedAt)),
    result,
    input: purgeOnSuccess || trimPayloadOnSuccess ? '' : undefined,
    meta: held.metaChanged ? metaText(held.meta) : undefined,
    notes: held.journal?.seal(),
    effects: effectsOfEnding(held.job, held.meta),
    event: 'succeeded',
    outcome: value,
    duration: endedAt - began,
  };
}

/** The transition that stores an outcome. `endedAt` is an `elapsed` time. */
export function transitionFor(host: OutcomeHost, held: HeldJob, outcome: Outcome, endedAt: number): Transition {
  if (outcome.kind === 'success') return succeed(host, held, outcome.value, endedAt);

  const { job, journal, own } = held;
  const now = host.store.timeAt(endedAt);
  const notes = journal?.seal();
  const resumes = held.meta.resumes || journal?.resumable || undefined;
  const kept = { ...held.meta, resumes, resultLost: undefined, suspension: undefined };
  if (outcome.kind === 'suspend') return suspend(job, kept, outcome.suspension, now, notes);
  if (outcome.kind === 'undecoded') return setAside(host, job, kept, outcome.codec, notes);
  if (outcome.kind === 'interrupted') return postpone(job, kept, Math.min(job.runAt, Math.floor(now)), now, notes);

  const meta = { ...kept, asleep: undefined };
  const dueAfter = (delay: number) => (delay > 0 ? Math.ceil(now + delay) : Math.floor(now));
  if (outcome.kind === 'snooze') return postpone(job, meta, dueAfter(outcome.delay), now, notes);

  const { error } = outcome;
  const { began } = held.call!;
  const attempt = {
    ...recordError(job, meta, error, now, notes),
    startedAt: Math.floor(host.store.timeAt(began)),
    duration: endedAt - began,
  };
  const retryable = !(error instanceof NonRetryableError) && !held.isReplayed(error);
  if (retryable && job.attempts < held.maxAttempts) {
    const delay = error instanceof RetryAfterError ? error.delay : retryDelay(host, held, error);
    return { ...retry(job, meta, dueAfter(delay), now), ...attempt, event: 'retrying' };
  }
  return {
    ...fail(job, meta, retryable ? 'deadLetter' : 'failed', own.spec.onDeadLetter && job.node, now),
    ...attempt,
  };
}
