import * as v from 'valibot';
import { tagList } from '../enqueue/options.js';
import { priority } from '../jobs/priority.js';
import { declaredBy, hasCode, queueName, specOf } from '../jobs/spec.js';
import { callback, checkOptions, duration, objectWith, positiveDuration } from '../support/options.js';
import type { ReceivedMessage, Trigger, TriggerJob, TriggerOptions } from './types.js';

const job = v.pipe(
  v.unknown(),
  v.transform(declaredBy),
  v.custom<TriggerJob>(
    (given) => typeof given === 'object' && given !== null && Boolean(specOf(given, 'declaration')),
    'must be a job from defineJob or declareJob',
  ),
);

const fromMessage = v.optional(callback<(message: ReceivedMessage) => string | undefined>());

const TRIGGER_FIELDS = {
  job,
  jobs: v.optional(v.array(job), []),
  enqueue: v.optional(
    v.strictObject({
      queue: v.optional(queueName),
      priority: v.optional(priority),
      tags: v.optional(tagList),
      partition: fromMessage,
      idempotencyKey: fromMessage,
      idempotencyWindow: v.optional(positiveDuration, '7d'),
    }),
    {},
  ),
};

const common = v.strictObject(TRIGGER_FIELDS);

/** The common options, checked, with their defaults. */
type TriggerConfig = v.InferOutput<typeof common>;

/**
 * Checks a trigger's options: those that every trigger takes, and the package's own `fields`, which are valibot
 * schemas. It gives the package's own, and the common ones under `options`.
 */
export function checkTriggerOptions<TFields extends v.ObjectEntries>(
  where: string,
  fields: TFields,
  given: unknown,
): v.InferOutput<v.ObjectSchema<TFields, undefined>> & { options: TriggerOptions } {
  const all: v.ObjectEntries = { ...TRIGGER_FIELDS, ...fields };
  const { job, jobs, enqueue, ...own } = checkOptions(where, v.strictObject(all), given);
  const options = { job, jobs, enqueue } as TriggerOptions;
  return { ...(own as v.InferOutput<v.ObjectSchema<TFields, undefined>>), options };
}

/** Options that go to an SDK as they are. */
export const sdkOptions = <T>() =>
  v.optional(v.custom<T>((given) => typeof given === 'object' && given !== null, 'must be an object'));

/** A duration between two others, for a broker that counts in whole seconds. */
export function wholeSeconds(least: string, most: string) {
  const [shortest, longest] = [v.parse(duration, least), v.parse(duration, most)];
  const rule = `must be from '${least}' to '${most}'; a number is milliseconds`;
  return v.pipe(
    duration,
    v.check((time) => time >= shortest && time <= longest, rule),
    v.transform((time) => Math.ceil(time / 1000)),
  );
}

/** A trigger with its checked options. */
export interface CheckedTrigger extends TriggerConfig {
  readonly trigger: Trigger;
}

const TRIGGER_RULE = 'must be a trigger, such as kafkaTrigger(...)';

/** The `triggers` option. The common options are checked here too, for a trigger that is written by hand. */
export const triggerList = v.optional(
  v.array(
    v.pipe(
      objectWith<Trigger>(['run'], TRIGGER_RULE),
      v.check(({ system, source }) => typeof system === 'string' && typeof source === 'string', TRIGGER_RULE),
      v.transform(
        (trigger): CheckedTrigger => ({
          ...checkOptions(`The ${trigger.system} trigger`, common, trigger.options),
          trigger,
        }),
      ),
    ),
  ),
  [],
);

/** Adds to an instance's own jobs the definitions that only its triggers name. */
export function withTriggerJobs(own: readonly unknown[], triggers: readonly CheckedTrigger[]): unknown[] {
  const names = new Set(
    own.map((each) => specOf(each, 'definition')).flatMap(({ name, aliases }) => [name, ...aliases]),
  );
  const named = new Set(triggers.flatMap(({ job, jobs }) => [job, ...jobs]));
  return [...own, ...[...named].filter((each) => hasCode(specOf(each, 'declaration')) && !names.has(each.name))];
}
