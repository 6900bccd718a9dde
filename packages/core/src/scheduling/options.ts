import * as v from 'valibot';
import { timeZone } from '../config/window.js';
import { enqueueOptions } from '../enqueue/options.js';
import { ConfigurationError } from '../errors.js';
import { checkOptions, duration, instant, label } from '../support/options.js';
import { cronExpression } from './cron.js';
import { interval, intervalExpression } from './interval.js';

const { queue, priority, tags, partition, maxAttempts, deadlineAfter } = enqueueOptions.entries;

export const scheduleId = label(200);

const recurringOptions = v.strictObject({
  job: v.custom<unknown>((job) => Boolean(job), 'must be a job or its name'),
  cron: v.optional(cronExpression),
  every: v.optional(interval),
  startAt: v.optional(instant),
  endAt: v.optional(instant),
  jitter: v.optional(duration),
  input: v.optional(v.unknown()),
  timeZone: v.optional(timeZone, 'UTC'),
  overlap: v.optional(v.picklist(['skip', 'allow']), 'skip'),
  missed: v.optional(v.picklist(['once', 'skip']), 'once'),
  queue,
  priority,
  tags,
  partition,
  maxAttempts,
  deadlineAfter,
});

/** A schedule as its application gave it, checked apart from its job and input. */
export type Registration = Omit<v.InferOutput<typeof recurringOptions>, 'cron' | 'every'> & {
  readonly id: string;
  readonly cron: string;
};

/** How messages name a schedule. */
export const scheduleName = (id: string): string => `Recurring job ${JSON.stringify(id)}`;

/** Checks one schedule. */
export function registrationOf(givenId: unknown, options: unknown): Registration {
  const { id } = checkOptions('recurring', v.object({ id: scheduleId }), { id: givenId });
  const { cron, every, ...rest } = checkOptions(scheduleName(id), recurringOptions, options);
  const refuse = (problem: string) => new ConfigurationError(`${scheduleName(id)}: ${problem}`);
  if (cron === undefined && every === undefined) throw refuse('"cron" is required, or "every" in its place');
  if (cron !== undefined && every !== undefined) throw refuse('"cron" and "every" cannot both be given');
  if ((rest.endAt ?? Infinity) < (rest.startAt ?? 0)) throw refuse('"endAt" must not be before "startAt"');
  return { ...rest, id, cron: cron ?? intervalExpression(every!) };
}

function registrationsOf(given: object): Registration[] {
  if (!Array.isArray(given)) return Object.entries(given).map(([id, options]) => registrationOf(id, options));
  const ids = new Set<unknown>();
  return given.map((item) => {
    const { id, ...options } = item ?? {};
    if (ids.has(id)) throw new ConfigurationError(`Two recurring jobs have the id ${JSON.stringify(id)}`);
    ids.add(id);
    return registrationOf(id, options);
  });
}

/** The `recurring` option. */
export const recurringDeclarations = v.pipe(
  v.custom<object>(
    (given) => Array.isArray(given) || Object.prototype.toString.call(given) === '[object Object]',
    'must be an object of schedules by id, or a list of { id, job, cron }',
  ),
  v.transform(registrationsOf),
);
