import * as v from 'valibot';
import { ConfigurationError } from '../errors.js';
import { debounceWith } from '../jobs/debounce.js';
import { priority } from '../jobs/priority.js';
import { PARTITION_LENGTH, queueName } from '../jobs/spec.js';
import { duration, instant, label, positiveDuration, wholeNumber } from '../support/options.js';

/** The most jobs in a graph, and the most parents of one job. */
export const MAX_GRAPH_JOBS = 200_000;

export const tagList = v.pipe(v.array(label(128)), v.maxLength(32, 'must have at most 32 tags'));

export const KEY_LENGTH = 2000;

/** An idempotency key or a debounce key. */
export const keyText = v.pipe(
  v.string(),
  v.nonEmpty('must not be empty'),
  v.maxLength(KEY_LENGTH, `must have at most ${KEY_LENGTH} characters`),
);

const debounce = debounceWith(keyText);

export const enqueueOptions = v.pipe(
  v.strictObject({
    queue: v.optional(queueName),
    priority: v.optional(priority),
    delay: v.optional(duration),
    runAt: v.optional(instant),
    deadlineAfter: v.optional(positiveDuration),
    maxAttempts: v.optional(wholeNumber(1)),
    tags: v.optional(tagList),
    partition: v.optional(label(PARTITION_LENGTH)),
    idempotencyKey: v.optional(keyText),
    duplicatePolicy: v.optional(v.picklist(['allowAfterFinished', 'rejectIfFailed', 'rejectAlways'])),
    idempotencyWindow: v.optional(positiveDuration),
    debounce: v.optional(v.lazy((given) => (given === false ? v.literal(false) : debounce))),
    after: v.optional(
      v.pipe(
        v.union([v.string(), v.array(v.string())], 'must be an id or a list of ids'),
        v.transform((after) => (typeof after === 'string' ? [after] : after)),
        v.maxLength(MAX_GRAPH_JOBS, `must name at most ${MAX_GRAPH_JOBS} parents`),
      ),
    ),
    onParentFailure: v.optional(v.picklist(['cancel', 'run'])),
    tx: v.optional(v.custom<unknown>((tx) => tx !== null, 'must be a transaction')),
  }),
  v.check(({ delay, runAt }) => delay === undefined || runAt === undefined, '"delay" and "runAt" exclude each other'),
  v.check(
    ({ idempotencyKey, duplicatePolicy, idempotencyWindow }) =>
      idempotencyKey !== undefined || (duplicatePolicy ?? idempotencyWindow) === undefined,
    '"duplicatePolicy" and "idempotencyWindow" need an "idempotencyKey"',
  ),
);

/** A moment early in 1970 is a length of time in disguise, unless a test has set the clock back there. */
export function checkRunAt(runAt: number, now: number): void {
  if (runAt >= 1000 && runAt < 1e9 && now > 1e11)
    throw new ConfigurationError(
      `enqueue: "runAt" is in January 1970. For a length of time, use "delay" (got ${runAt})`,
    );
}

/** Enqueue options, checked, with times in milliseconds. */
export type CheckedOptions = v.InferOutput<typeof enqueueOptions>;
