import type { JobInfo, JobSummary } from '@nexjob/core';
import { Redactor } from '@nexjob/core/secrets';
import { columns, cut, indented, relative, table } from '../terminal/text.js';

/** The option that switches masking off. */
export const REVEAL = ['--reveal', 'show the fields that look like secrets'] as const;

/** Hides one job's secrets as the dashboard does, unless they are to be revealed. */
export const redactorFor = (job: string, reveal: boolean | undefined): Redactor =>
  new Redactor(reveal ? false : undefined, job);

const ifAny = <T, U>(value: T | undefined, show: (value: T) => U) => (value === undefined ? undefined : show(value));

/** A job with its values in JSON's terms, and its secrets hidden. Values come before text, which may repeat them. */
export function summaryView(job: JobSummary, redactor: Redactor) {
  return {
    ...job,
    input: ifAny(job.input, (input) => redactor.input(input)),
    message: ifAny(job.message, (message) => redactor.value(message)),
    result: ifAny(job.result, (result) => redactor.value(result)),
    error: ifAny(job.error, ({ name, message }) => ({ name, message: redactor.text(message) })),
    reason: ifAny(job.reason, redactor.text),
    idempotencyKey: ifAny(job.idempotencyKey, redactor.text),
    debounce: ifAny(job.debounce, ({ key, count }) => ({ key: redactor.text(key), count })),
  };
}

/** The same, with all that is known about it. */
export function infoView(job: JobInfo, redactor: Redactor) {
  redactor.input(job.input);
  return {
    ...summaryView(job, redactor.learn(job)),
    parents: job.parents,
    checkpoint: ifAny(job.checkpoint, (state) => redactor.value(state)),
    steps: job.steps.map((step) => ({
      ...step,
      result: ifAny(step.result, (result) => redactor.value(result)),
      error: ifAny(step.error, ({ name, message }) => ({ name, message: redactor.text(message) })),
      signal: ifAny(step.signal, ({ name, key }) => ({ name, key: redactor.text(key) })),
    })),
    logs: job.logs.map((line) => ({
      ...line,
      fields: ifAny(line.fields, redactor.text),
      message: redactor.text(line.message),
    })),
    errors: job.errors.map(({ attempt, at, node, name, message, stack }) => ({
      ...{ attempt, at, node, name },
      message: redactor.text(message),
      stack: ifAny(stack, redactor.text),
    })),
    progress: ifAny(job.progress, ({ percent, message }) => ({ percent, message: ifAny(message, redactor.text) })),
  };
}

/** A row for each job. */
export const jobTable = (jobs: readonly ReturnType<typeof summaryView>[]): string[] =>
  table(jobs, 'No job matches.', {
    ID: (job) => job.id,
    NAME: (job) => job.name,
    QUEUE: (job) => job.queue,
    STATUS: (job) => job.status,
    ATTEMPTS: (job) => job.attempts,
    ENQUEUED: (job) => relative(job.createdAt),
    'LAST ERROR': (job) => ifAny(job.unreadable ?? job.error?.message, (text) => cut(text, 60)),
  });

const time = (at: Date | undefined) => at && `${at.toISOString()} (${relative(at)})`;
const section = (title: string, texts: string[]) => (texts.length > 0 ? ['', title, ...texts.flatMap(indented)] : []);
const value = (title: string, json: unknown) =>
  section(title, json === undefined ? [] : [JSON.stringify(json, null, 2)]);

/** One job, for people. What it does not have is left out. */
export function jobPage(job: ReturnType<typeof infoView>): string[] {
  const facts = Object.entries({
    Id: job.id,
    Name: job.name,
    Queue: job.queue,
    Status: job.deadLetter ? `${job.status} (out of attempts)` : job.status,
    Reason: job.reason,
    Unreadable: job.unreadable,
    Priority: job.priority,
    Attempts: job.maxAttempts ? `${job.attempts} of ${job.maxAttempts}` : job.attempts,
    Progress: job.progress && `${job.progress.percent}% ${job.progress.message ?? ''}`,
    Tags: job.tags.join(', '),
    Partition: job.partition,
    'Idempotency key': job.idempotencyKey,
    'Debounce key': job.debounce && `${job.debounce.key} (enqueues: ${job.debounce.count})`,
    Schedule: job.recurringId,
    [job.invoked ? 'Invoked by' : 'Enqueued by']: job.createdBy,
    After: cut(job.parents.join(', '), 400),
    Trace: job.traceParent?.split('-')[1],
    Node: job.node,
    Enqueued: time(job.createdAt),
    Due: job.suspended && job.runAt.getUTCFullYear() === 9999 ? 'when its wait is over' : time(job.runAt),
    Deadline: time(job.deadline),
    Started: time(job.startedAt),
    Finished: time(job.finishedAt),
  });
  const steps = job.steps.map(
    ({ at, name, status, result }) =>
      `${at.toISOString()} ${name} ${status === 'succeeded' ? (JSON.stringify(result) ?? '') : `(${status})`}`,
  );
  const logs = job.logs.map((line) => `${line.at.toISOString()} ${line.level} ${line.message} ${line.fields ?? ''}`);
  return [
    ...columns(facts.filter(([, fact]) => fact !== undefined && fact !== '')),
    ...value('Input', job.input),
    ...value('Message', job.message),
    ...value('Result', job.result),
    ...value('Checkpoint', job.checkpoint),
    ...section('Steps', steps),
    ...job.errors.flatMap(({ attempt, at, node, name, message, stack }) =>
      section(`Attempt ${attempt} failed at ${at.toISOString()} on node ${node}`, [
        stack?.includes(message) ? stack : `${name}: ${message}\n${stack ?? ''}`.trimEnd(),
      ]),
    ),
    ...section(job.logs[0]?.dropped ? `Log, without its first ${job.logs[0].dropped} lines` : 'Log', logs),
  ];
}
