import { ConfigurationError, InvalidInputError } from '../errors.js';
import { hasCosts } from '../jobs/cost.js';
import type { CheckedDebounce } from '../jobs/debounce.js';
import { laneFor, waitsAside } from '../jobs/lanes.js';
import { type JobMeta, metaOf, metaText } from '../jobs/meta.js';
import { validateStored } from '../jobs/schema.js';
import { type JobPolicy, type JobSpec, PARTITION_LENGTH } from '../jobs/spec.js';
import { recordError, waitingState } from '../jobs/transitions.js';
import type { ValueRules } from '../jobs/value-types.js';
import { decodeValue, encodeValue, UnstorableValue } from '../jobs/values.js';
import type { StoredJob } from '../storage/rows.js';
import { CLOCK_TOLERANCE } from '../support/clock.js';
import { timeOf } from '../support/ids.js';
import { andThen } from '../support/maybe-promise.js';
import { isLabel } from '../support/options.js';
import { type CheckedOptions, KEY_LENGTH } from './options.js';

const NO_TAGS: readonly string[] = [];

/** A kind of job and the checked options of a call. Any number of inputs can share one. */
export interface JobTemplate {
  readonly policy: JobPolicy;
  /** Unknown for a job that is enqueued by name. */
  readonly spec: JobSpec | undefined;
  readonly options: CheckedOptions;
}

/** A job that has passed every check, and lacks only an id and a time. */
export interface NewJob {
  readonly policy: JobPolicy;
  readonly options: CheckedOptions;
  /** As it is stored. */
  readonly input: string;
  readonly partition: string;
  readonly debounce?: CheckedDebounce | undefined;
  /** The meta that does not come from its options, such as a trace context. */
  readonly meta: JobMeta | undefined;
  /** How many it used in the system that it is imported from. */
  readonly attempts?: number;
}

export const queueOf = ({ policy, options }: Pick<NewJob, 'policy' | 'options'>): string =>
  options.queue ?? policy.queue;

/** Whether storing the job takes a guarded write, because it has a key, parents or a position among ordered jobs. */
export const needsGuards = ({ policy, options, debounce }: NewJob): boolean =>
  policy.ordered || debounce !== undefined || options.idempotencyKey !== undefined || Boolean(options.after?.length);

const refusal = (name: string, problem: string) =>
  new InvalidInputError(`The input of job ${JSON.stringify(name)} ${problem}`);

/** The stored text of an input. */
export function encodeInput(name: string, input: unknown, rules: ValueRules): string {
  try {
    return encodeValue(input, rules);
  } catch (error) {
    if (!(error instanceof UnstorableValue)) throw error;
    throw refusal(name, error.message);
  }
}

function partitionOf({ policy, spec, options }: JobTemplate, parsed: () => unknown): string {
  if (options.partition !== undefined || !policy.partitioned) return options.partition ?? '';
  if (!spec?.partition) {
    throw new ConfigurationError(`Job ${JSON.stringify(policy.name)} is partitioned, so "partition" is required`);
  }
  const partition = spec.partition(parsed());
  if (isLabel(partition, PARTITION_LENGTH)) return partition;
  const got = typeof partition === 'string' ? JSON.stringify(partition.slice(0, 60)) : typeof partition;
  const rule = `text of 1 to ${PARTITION_LENGTH} characters, without control characters`;
  throw refusal(policy.name, `has no usable partition: "partition" must return ${rule} (got ${got})`);
}

function debounceOf({ policy, spec, options }: JobTemplate, parsed: () => unknown): CheckedDebounce | undefined {
  if (!(options.debounce ?? policy.debounced)) return undefined;
  const misuse = (problem: string) => new ConfigurationError(`Job ${JSON.stringify(policy.name)} ${problem}`);
  if (options.after?.length) throw misuse('cannot have both "debounce" and "after". Pass "debounce: false"');
  if (options.debounce) return options.debounce;
  if (!spec?.debounce) throw misuse('is debounced, so "debounce" is required');
  const key = spec.debounce.key(parsed());
  if (typeof key === 'string' && key !== '' && key.length <= KEY_LENGTH) return { ...spec.debounce, key };
  const got = typeof key === 'string' ? `${key.length} characters` : typeof key;
  const rule = `text of 1 to ${KEY_LENGTH} characters`;
  throw refusal(policy.name, `has no usable key: "debounce.key" must return ${rule} (got ${got})`);
}

/** Checks an input, which is already encoded as `text`. It answers at once unless the job's schema is asynchronous. */
export function newJob(
  template: JobTemplate,
  text: string,
  meta: JobMeta | undefined,
  rules: ValueRules,
  costs: { check(job: NewJob, spec: JobSpec, input: unknown): NewJob | Promise<NewJob> },
): NewJob | Promise<NewJob> {
  const { policy, spec, options } = template;
  /** `parsed` gives what `execute` will get. */
  const build = (input: string, parsed: () => unknown) => {
    const partition = partitionOf(template, parsed);
    const job = { policy, options, input, partition, debounce: debounceOf(template, parsed), meta };
    return spec && hasCosts(spec) ? costs.check(job, spec, parsed()) : job;
  };
  if (!spec?.input) return build(text, () => decodeValue(text, rules));
  const checked = validateStored(spec.input, text, rules, (problems) =>
    refusal(policy.name, `is invalid: ${problems}`),
  );
  return andThen(checked, (stored) => build(stored.text, () => stored.value));
}

/** When a job with this `delay` or `runAt` is due. */
export const runAtOf = ({ delay, runAt = 0 }: Pick<CheckedOptions, 'delay' | 'runAt'>, now: number): number =>
  delay ? Math.ceil(now + delay) : Math.max(runAt, Math.floor(now));

/** The row for a job that is stored now. */
export function rowOf(job: NewJob, id: string, now: number, runAt = runAtOf(job.options, now)): StoredJob {
  const { policy, options, input, partition } = job;
  const { priority = policy.priority, deadlineAfter, maxAttempts, tags = NO_TAGS } = options;
  const ordered = policy.ordered || undefined;
  const waits = runAt > now || ordered || job.meta?.waiting;
  const meta: JobMeta = {
    priority: priority === 'normal' ? undefined : priority,
    version: policy.version === 1 ? undefined : policy.version,
    maxAttempts,
    givenRunAt: runAt > now ? options.runAt : undefined,
    datedAt: waits && Math.abs(now - timeOf(id)) > CLOCK_TOLERANCE ? Math.floor(now) : undefined,
    deadlineAfter,
    // The deadline of a job that has parents is fixed when they have ended.
    deadline: deadlineAfter && !job.meta?.waiting ? (options.runAt ?? runAt) + deadlineAfter : undefined,
    idempotencyKey: options.idempotencyKey,
    runsIfParentFails: options.onParentFailure === 'run' || undefined,
    ordered,
    holdsLine: policy.holdsLine,
    held: ordered,
    ...job.meta,
  };
  const { name } = policy;
  return {
    id,
    queue: queueOf(job),
    name,
    partition,
    tags,
    state: waitingState(meta, runAt, now),
    lane: laneFor({ name, partition }, meta, waitsAside(policy)),
    revision: '',
    attempts: job.attempts ?? 0,
    runAt,
    startedAt: 0,
    finishedAt: 0,
    node: '',
    input,
    result: '',
    error: '',
    meta: metaText(meta),
  };
}

/** A new row, as a job that has failed without running. */
export function failedRow(row: StoredJob, failure: Error, now: number): StoredJob {
  const { error, meta, notes } = recordError(row, metaOf(row), failure, now);
  return { ...row, state: 'failed', lane: '', finishedAt: Math.floor(now), error, meta, notes };
}
