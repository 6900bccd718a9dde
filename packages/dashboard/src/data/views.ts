// What the browser is told about jobs. Fields are listed one by one, so that a new one is never sent unmasked.
import type { ErrorDetails, JobInfo, JobSummary, OutputEvent, StepInfo } from '@nexjob/core';
import type { Json, Redactor } from '@nexjob/core/secrets';

const PREVIEW_LENGTH = 160;
const VALUE_LENGTH = 100_000;
const STEP_LENGTH = 2000;
const MOST_ENTRIES = 200;

const cut = (text: string, length: number) => (text.length > length ? `${text.slice(0, length)}…` : text);
function pretty(value: Json, length = VALUE_LENGTH): string {
  const text = JSON.stringify(value, null, 2);
  return text.length > length ? `${cut(text, length)}\n(The rest is too long to show)` : text;
}

const ifAny = <T, U>(value: T | undefined, show: (value: T) => U) => (value === undefined ? undefined : show(value));

/** An input, as text to show. */
export const inputView = (input: unknown, redactor: Redactor) => ifAny(input, () => pretty(redactor.input(input)));

const errorView = ({ name, message }: ErrorDetails, redactor: Redactor) => ({ name, message: redactor.text(message) });

function common(job: JobSummary) {
  const { id, name, queue, status, priority, attempts, maxAttempts, tags, partition } = job;
  const { createdAt, runAt, startedAt, finishedAt, unreadable } = job;
  return {
    id: String(id),
    name,
    queue,
    status,
    priority,
    attempts,
    maxAttempts,
    tags,
    partition,
    suspended: job.suspended,
    createdAt,
    runAt,
    startedAt,
    finishedAt,
    unreadable,
  };
}

/** Has a redactor that has seen a job's input remember the secrets in all else that was read, which text may repeat. */
export function learnAll(job: JobSummary & Partial<JobInfo>, redactor: Redactor): Redactor {
  for (const { fields } of job.logs ?? []) ifAny(fields, redactor.text);
  return redactor.learn(job);
}

/** A job in a list. */
export function rowView(job: JobSummary & Partial<JobInfo>, redactor: Redactor) {
  const input = ifAny(job.input, () => cut(JSON.stringify(redactor.input(job.input)), PREVIEW_LENGTH));
  return { ...common(job), input, error: ifAny(job.error, (error) => errorView(error, learnAll(job, redactor))) };
}

/** A job on its own page. Values come before text, which may repeat their secrets. */
export function jobView(job: JobInfo, redactor: Redactor) {
  const { version, deadLetter, recurringId, traceParent, node, deadline } = job;
  const input = inputView(job.input, redactor);
  learnAll(job, redactor);
  const value = (given: unknown) => ifAny(given, () => pretty(redactor.value(given)));
  return {
    ...common(job),
    version,
    deadLetter,
    recurringId,
    traceId: traceParent?.split('-')[1],
    node,
    deadline,
    input,
    createdBy: job.createdBy,
    message: value(job.message),
    result: value(job.result),
    checkpoint: value(job.checkpoint),
    parentCount: job.parents.length,
    droppedLogs: job.logs[0]?.dropped ?? 0,
    stepCount: job.steps.length,
    logs: job.logs.map(({ at, attempt, level, message, fields }) => ({
      at,
      attempt,
      level,
      fields: ifAny(fields, redactor.text),
      message: redactor.text(message),
    })),
    errorCount: job.errors.length,
    errors: job.errors.slice(-MOST_ENTRIES).map((error) => ({
      ...errorView(error, redactor),
      stack: ifAny(error.stack, redactor.text),
      attempt: error.attempt,
      at: error.at,
      node: error.node,
    })),
    error: ifAny(job.error, (error) => errorView(error, redactor)),
    progress: ifAny(job.progress, ({ percent, message }) => ({ percent, message: ifAny(message, redactor.text) })),
    reason: ifAny(job.reason, redactor.text),
    idempotencyKey: ifAny(job.idempotencyKey, redactor.text),
    debounce: ifAny(job.debounce, ({ key, count }) => ({ key: redactor.text(key), count })),
  };
}

/** A job's latest output. Pieces of text are joined first, since a secret may be spread over several. */
export function outputView({ events, total }: { events: readonly OutputEvent[]; total: number }, redactor: Redactor) {
  const parts: { attempt: number; text: string; isText: boolean }[] = [];
  for (const { attempt, data, unreadable } of events) {
    const isText = typeof data === 'string';
    const last = parts.at(-1);
    if (isText && last?.isText && last.attempt === attempt) last.text += data;
    else parts.push({ attempt, isText, text: isText ? data : (unreadable ?? JSON.stringify(redactor.value(data))) });
  }
  const shown = parts.map(({ attempt, text, isText }) => {
    const masked = isText ? redactor.text(text) : cut(text, STEP_LENGTH);
    return { attempt, text: masked.length > VALUE_LENGTH ? `…${masked.slice(-VALUE_LENGTH)}` : masked };
  });
  return { parts: shown, shown: events.length, total };
}

/** A step or a wait, for a redactor that has learned its job's secrets. */
export function stepView(step: StepInfo, redactor: Redactor) {
  const { name, kind, status, startedAt, finishedAt, wakesAt, attempts } = step;
  return {
    name,
    kind,
    status,
    startedAt,
    finishedAt,
    wakesAt,
    attempts,
    result: ifAny(step.result, (result) => pretty(redactor.value(result), STEP_LENGTH)),
    error: ifAny(step.error, (error) => errorView(error, redactor)),
    signal: ifAny(step.signal, (signal) => ({ name: signal.name, key: redactor.text(signal.key) })),
    jobCount: step.jobs?.length ?? 0,
  };
}
