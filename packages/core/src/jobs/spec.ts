import type { StandardSchemaV1 } from '@standard-schema/spec';
import * as v from 'valibot';
import { ConfigurationError } from '../errors.js';
import { callback, checkOptions, duration, label, positiveDuration, wholeNumber } from '../support/options.js';
import { type BatchRule, batchOptions } from './batch.js';
import { debounceWith } from './debounce.js';
import { isolationOptions } from './isolation-options.js';
import { type Priority, priority } from './priority.js';

export const jobName = label(200);
export const queueName = label(128);
export const PARTITION_LENGTH = 255;
export const partitionName = label(PARTITION_LENGTH);
export const resourceName = label(200);

export const schema = v.custom<StandardSchemaV1>(
  (value) => typeof (value as StandardSchemaV1 | null)?.['~standard']?.validate === 'function',
  'must be a Standard Schema, such as one from zod, valibot or arktype',
);

export const retry = v.pipe(
  v.strictObject({
    maxAttempts: v.optional(wholeNumber(1)),
    initialDelay: v.optional(duration),
    multiplier: v.optional(v.pipe(v.number(), v.minValue(1, 'must be at least 1'))),
    maxDelay: v.optional(duration),
    delay: v.optional(callback<(attempt: number, error: Error) => unknown>()),
  }),
  v.check(
    ({ delay, initialDelay, multiplier }) => !delay || (initialDelay ?? multiplier) === undefined,
    'takes either "delay" or "initialDelay" and "multiplier"',
  ),
);

/** A bad limit is refused with the name of its resource. */
const throttle = v.lazy((given) => {
  const { check, message } = wholeNumber(1);
  const { resource } = Object(given);
  const limit = v.custom<number>(check, (): string => `of the resource ${JSON.stringify(resource)} ${message}`);
  return v.pipe(
    v.strictObject({
      resource: resourceName,
      maxConcurrent: v.optional(limit),
      rate: v.optional(v.strictObject({ limit, per: positiveDuration })),
      cost: v.optional(callback<(input: unknown) => unknown>()),
      perPartition: v.optional(v.boolean(), false),
      scope: v.optional(v.picklist(['process', 'cluster'])),
    }),
    v.check(
      ({ maxConcurrent, rate }) => (maxConcurrent ?? rate) !== undefined,
      'needs "maxConcurrent", "rate" or both',
    ),
  );
});

/** A checked throttle. */
export type ThrottleSpec = v.InferOutput<typeof throttle>;

const ordered = v.lazy((given) =>
  typeof given === 'object' ? v.strictObject({ onFailure: v.optional(v.picklist(['continue', 'hold'])) }) : v.boolean(),
);

const FIELDS = {
  name: jobName,
  aliases: v.optional(v.array(jobName), []),
  input: v.optional(schema),
  output: v.optional(schema),
  version: v.optional(wholeNumber(1), 1),
  upgrades: v.optional(v.record(v.string(), callback<(input: unknown) => unknown>()), {}),
  queue: v.optional(queueName, 'default'),
  priority: v.optional(priority, 'normal'),
  retry: v.optional(retry, {}),
  timeout: v.optional(positiveDuration),
  throttle: v.optional(v.array(throttle), []),
  partition: v.optional(callback<(input: unknown) => unknown>()),
  debounce: v.optional(debounceWith(callback<(input: unknown) => unknown>())),
  ordered: v.optional(ordered, false),
  retention: v.optional(
    v.strictObject({
      purgeOnSuccess: v.optional(v.boolean(), false),
      trimPayloadOnSuccess: v.optional(v.boolean(), false),
    }),
    {},
  ),
  isolation: v.optional(isolationOptions),
  execute: v.optional(callback<(input: unknown, ctx: unknown) => unknown>()),
  batch: v.optional(batchOptions),
  executeBatch: v.optional(callback<(items: readonly unknown[], ctx: unknown) => unknown>()),
  onDeadLetter: v.optional(callback<(job: unknown, error: Error) => unknown>()),
};

const literal = v.strictObject(FIELDS);
/** An instance of a class has fields of its own beside ours. */
const instance = v.object(FIELDS);

/** A definition or declaration, checked, with its defaults filled in and its methods bound. */
export type JobSpec = v.InferOutput<typeof literal>;

/** What other nodes need to know about a job in order to enqueue or rescue it without its code. */
export interface JobPolicy {
  readonly name: string;
  readonly aliases: readonly string[];
  readonly queue: string;
  readonly priority: Priority;
  readonly version: number;
  /** Unknown for a declaration that leaves it to its owner. */
  readonly maxAttempts?: number | undefined;
  readonly throttled: boolean;
  readonly batch?: BatchRule | undefined;
  readonly partitioned: boolean;
  readonly ordered: boolean;
  readonly debounced?: true | undefined;
  readonly holdsLine?: true | undefined;
  readonly hasDeadLetterHandler: boolean;
}

/** The policy of a job, given the instance's `maxAttempts` if the instance owns the job. */
export const policyOf = (spec: JobSpec, maxAttempts?: number): JobPolicy => ({
  name: spec.name,
  aliases: spec.aliases,
  queue: spec.queue,
  priority: spec.priority,
  version: spec.version,
  maxAttempts: spec.retry.maxAttempts ?? maxAttempts,
  throttled: spec.throttle.length > 0,
  batch: spec.batch,
  partitioned: spec.partition !== undefined,
  debounced: spec.debounce && true,
  ordered: spec.ordered !== false,
  holdsLine: (typeof spec.ordered === 'object' && spec.ordered.onFailure === 'hold') || undefined,
  hasDeadLetterHandler: spec.onDeadLetter !== undefined,
});

/** Finds the policy for a stored job's name. */
export const findPolicy = (policies: readonly JobPolicy[], name: string): JobPolicy | undefined =>
  policies.find((policy) => policy.name === name || policy.aliases.includes(name));

function checkBatch(where: string, spec: JobSpec): void {
  if (spec.executeBatch && !spec.batch) throw new ConfigurationError(`${where}: "executeBatch" needs "batch"`);
  if (spec.batch && spec.throttle.some(({ cost }) => cost)) {
    throw new ConfigurationError(
      `${where}: "batch" cannot be used with a throttle's "cost", since a batch takes one slot`,
    );
  }
  const clash = spec.batch && (['execute', 'ordered', 'isolation'] as const).find((field) => spec[field]);
  if (!clash) return;
  const advice = clash === 'execute' ? '. Write "executeBatch" instead' : '';
  throw new ConfigurationError(`${where}: "batch" cannot be used with "${clash}"${advice}`);
}

function check(job: object): JobSpec {
  const { name } = job as { name?: unknown };
  const where = typeof name === 'string' ? `Job ${JSON.stringify(name.slice(0, 200))}` : 'A job';
  const spec = checkOptions(where, Object.getPrototypeOf(job) === Object.prototype ? literal : instance, job);
  for (const from of Object.keys(spec.upgrades)) {
    if (!/^[1-9]\d*$/.test(from) || Number(from) >= spec.version) {
      const rule = `must be keyed by the version it upgrades from: 1 or more, and below "version" (${spec.version})`;
      throw new ConfigurationError(`${where}: "upgrades.${from}" ${rule}`);
    }
  }
  checkBatch(where, spec);
  return {
    ...spec,
    partition: spec.partition?.bind(job),
    execute: spec.execute?.bind(job),
    executeBatch: spec.executeBatch?.bind(job),
    onDeadLetter: spec.onDeadLetter?.bind(job),
  };
}

/** Whether a job is a definition, and not just a declaration. */
export const hasCode = (spec: JobSpec): boolean => (spec.execute ?? spec.executeBatch) !== undefined;

const specs = new WeakMap<object, JobSpec>();

/** Where a decorator, such as `@Job` of `@nexjob/nestjs`, leaves the declaration that a class stands for. */
const DECLARATION = Symbol.for('nexjob.declaration');

/** The declaration of a decorated class. Anything else stands for itself. */
export const declaredBy = (job: unknown): unknown =>
  (typeof job === 'function' && Object.getOwnPropertyDescriptor(job, DECLARATION)?.value) || job;

/** Checks a job the first time that it is seen. A `definition` must have code. */
export function specOf(given: unknown, needed: 'definition' | 'declaration'): JobSpec {
  const job = needed === 'declaration' ? declaredBy(given) : given;
  if (typeof job !== 'object' || job === null) {
    const got = typeof job === 'function' && job.name ? `the class or function ${job.name}` : typeof job;
    throw new ConfigurationError(`Expected a job from defineJob or an instance of a job class, got ${got}`);
  }
  let spec = specs.get(job);
  if (!spec) {
    spec = check(job);
    specs.set(job, spec);
  }
  if (needed === 'definition' && !hasCode(spec)) {
    throw new ConfigurationError(
      `Job ${JSON.stringify(spec.name)}: "${spec.batch ? 'executeBatch' : 'execute'}" is required`,
    );
  }
  return spec;
}
