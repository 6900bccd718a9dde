import * as v from 'valibot';
import type { JobState, StoredJob } from '../storage/rows.js';
import { timeOf } from '../support/ids.js';
import { readSummary, rebuildError, summaryOrStandIn } from './failure.js';
import { metaOf } from './meta.js';
import { kindOf, NOTE, parentsOf, type StoredError, type StoredLogLine, type StoredStep } from './notes.js';
import { checkDecoded, parseStored, UnreadableText } from './stored-text.js';
import type { JobInfo, JobStatus, JobSummary, Progress, StepInfo } from './types.js';
import type { ValueRules } from './value-types.js';
import { readValue, UndecodedType } from './values.js';

/** The status that users see for each stored state. A `purged` job is not shown at all. */
export const STATUS_OF = {
  awaiting: 'awaiting',
  held: 'enqueued',
  scheduled: 'scheduled',
  enqueued: 'enqueued',
  processing: 'processing',
  succeeded: 'succeeded',
  failed: 'failed',
  deadLetter: 'failed',
  expired: 'expired',
  cancelled: 'cancelled',
} as const satisfies Record<Exclude<JobState, 'purged'>, JobStatus>;

/** A job's status; for a purged one, how it had ended. */
export const statusOf = (job: StoredJob): JobStatus =>
  job.state === 'purged' ? (metaOf(job).ended ?? 'succeeded') : STATUS_OF[job.state];

const date = (ms: number | undefined) => (ms ? new Date(ms) : undefined);

/** What each kind of note must have for the views, the dashboard and the command line to show it. */
const SHAPES = {
  error: v.object({ name: v.string(), message: v.string(), at: v.number() }),
  logs: v.array(v.object({ message: v.string(), at: v.number() })),
  progress: v.object({ percent: v.number() }),
  checkpoint: v.string(),
  created: v.array(v.string()),
  step: v.object({ name: v.string(), at: v.number() }),
};

/** Reads the parts of one job, and keeps the reason for each that cannot be read instead of throwing it. */
class PartReader {
  private readonly problems = new Map<string, Set<string>>();

  constructor(private readonly job: StoredJob) {}

  get unreadable(): string | undefined {
    const sentences = [...this.problems].map(([why, parts]) => `Its ${[...parts].join(', ')} cannot be read: ${why}.`);
    return sentences.join(' ') || undefined;
  }

  read<T>(part: string, read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      const { message } =
        error instanceof UnreadableText || error instanceof UndecodedType ? error : new UnreadableText();
      this.problems.set(message, (this.problems.get(message) ?? new Set<string>()).add(part));
      return undefined;
    }
  }

  value(part: string, text: string | undefined, rules: ValueRules): unknown {
    return this.read(part, () => readValue(text ?? '', rules));
  }

  /** The notes of one kind that can be read. */
  notes<T>(kind: keyof typeof SHAPES): T[] {
    const parse = (text: string) => {
      const note = parseStored<T>(text);
      v.assert(SHAPES[kind], note);
      return [note];
    };
    return Object.entries(this.job.notes ?? {}).flatMap(([name, text]) =>
      name.startsWith(NOTE[kind]) ? (this.read(kind, () => parse(text)) ?? []) : [],
    );
  }
}

const byNumber = (a: { number: number }, b: { number: number }) => a.number - b.number;

/** A stored job as users see it in a list. It never throws: a part that cannot be read is left out, and named. */
export const summaryOf = (job: StoredJob, rules: ValueRules): JobSummary =>
  readSummaryOf(job, new PartReader(job), rules);

function readSummaryOf(job: StoredJob, parts: PartReader, rules: ValueRules): JobSummary {
  const meta = metaOf(job);
  parts.read('options', () => {
    if (meta.unreadable !== undefined) throw new UnreadableText();
  });
  return {
    id: job.id,
    name: job.name,
    queue: job.queue,
    status: statusOf(job),
    priority: meta.priority ?? 'normal',
    attempts: job.attempts,
    maxAttempts: meta.maxAttempts,
    input: parts.value('input', job.input, rules),
    version: meta.version ?? 1,
    result: parts.value('result', job.result, rules),
    error: parts.read('error', () => readSummary(job.error)),
    deadLetter: job.state === 'deadLetter',
    reason: meta.reason,
    tags: job.tags,
    partition: job.partition || undefined,
    idempotencyKey: meta.idempotencyKey,
    debounce: meta.debounce && { key: meta.debounce.key, count: meta.debounce.count },
    recurringId: meta.recurringId,
    createdBy: meta.createdBy,
    invoked: meta.invocation !== undefined,
    suspended: job.state === 'scheduled' && meta.asleep === true,
    message: parts.read('message', () => {
      checkDecoded(meta.message);
      return meta.message;
    }),
    traceParent: meta.trace?.traceparent,
    node: job.node || undefined,
    createdAt: new Date(timeOf(job.id)),
    runAt: new Date(job.runAt),
    deadline: date(meta.deadline),
    startedAt: date(job.startedAt),
    finishedAt: date(job.finishedAt),
    unreadable: parts.unreadable,
  };
}

const entriesOf = (parts: PartReader) =>
  parts
    .notes<StoredStep>('step')
    .filter(({ discarded }) => !discarded)
    .sort(byNumber);

/** Whether a step has thrown, and is left for the job's next attempt. */
const isFailedTry = ({ open, error, wakesAt }: StoredStep) => open && error && !wakesAt;

function stepStatusOf(entry: StoredStep): StepInfo['status'] {
  if (entry.failedAfter !== undefined || isFailedTry(entry)) return 'failed';
  if (entry.open) return 'waiting';
  return entry.signal && entry.result === undefined ? 'timedOut' : 'succeeded';
}

function stepInfoOf(entry: StoredStep, parts: PartReader, rules: ValueRules): StepInfo {
  const { name, at, startedAt = at, endedAt = at, result, wakesAt, error, tries = 1, signal, jobs } = entry;
  const kind = kindOf(entry);
  const status = stepStatusOf(entry);
  return {
    name,
    kind,
    status,
    at: new Date(at),
    startedAt: new Date(startedAt),
    finishedAt: status === 'waiting' ? undefined : new Date(endedAt),
    result: parts.value('step', result, rules),
    wakesAt: date(wakesAt),
    error,
    attempts: kind === 'step' ? tries : undefined,
    signal,
    jobs,
  };
}

const createdJobs = (parts: PartReader, entries: readonly StoredStep[]) =>
  [...parts.notes<string[]>('created'), ...entries.map(({ jobs = [] }) => jobs)].flat().sort();

/** The ids of the jobs that a job, read with its notes, has enqueued or invoked. */
export function createdBy(job: StoredJob): string[] {
  const parts = new PartReader(job);
  return createdJobs(parts, entriesOf(parts));
}

/** Some of the steps and waits of a job that was read with its notes, failed ones too, and how many it has in all. */
export function stepsOf(job: StoredJob, rules: ValueRules, from = 0, limit = Infinity) {
  const parts = new PartReader(job);
  const entries = entriesOf(parts);
  const steps = entries.slice(from, from + limit).map((entry) => stepInfoOf(entry, parts, rules));
  return { steps, total: entries.length };
}

/** A job that was read with its bodies and notes, as users see it. */
export function infoOf(job: StoredJob, rules: ValueRules): JobInfo {
  const parts = new PartReader(job);
  const entries = entriesOf(parts);
  return {
    ...readSummaryOf(job, parts, rules),
    errors: parts
      .notes<StoredError>('error')
      .sort(byNumber)
      .map(({ number: _, at, ...error }) => ({ ...error, at: new Date(at) })),
    logs: (parts.notes<StoredLogLine[]>('logs')[0] ?? []).map((line) => ({ ...line, at: new Date(line.at) })),
    progress: parts.notes<Progress>('progress')[0],
    checkpoint: parts.value('checkpoint', parts.notes<string>('checkpoint')[0], rules),
    steps: entries.filter((entry) => !isFailedTry(entry)).map((entry) => stepInfoOf(entry, parts, rules)),
    created: createdJobs(parts, entries),
    parents: parts.read('parents', () => [...parentsOf(metaOf(job), job.notes)]) ?? [],
    unreadable: parts.unreadable,
  };
}

/** The job's last error, rebuilt from what was read. If any of its errors cannot be read, the summary stands in. */
export function lastErrorOf(job: StoredJob): Error | undefined {
  const parts = new PartReader(job);
  const last = parts.notes<StoredError>('error').sort(byNumber).at(-1);
  if (last && !parts.unreadable) {
    const { number: _number, attempt: _attempt, at: _at, node: _node, ...details } = last;
    return rebuildError(details);
  }
  const summary = summaryOrStandIn(job.error);
  return summary && rebuildError(summary);
}
