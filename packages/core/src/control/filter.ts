import * as v from 'valibot';
import { keyText } from '../enqueue/options.js';
import { jobName, PARTITION_LENGTH, queueName } from '../jobs/spec.js';
import { type JobStatus, type JobSummary, STATUSES } from '../jobs/types.js';
import { callback, instant, label } from '../support/options.js';

/** Selects jobs. Every field that is given must match. */
export interface JobFilter {
  status?: JobStatus | readonly JobStatus[] | undefined;
  queue?: string | undefined;
  name?: string | undefined;
  tag?: string | undefined;
  partition?: string | undefined;
  /** With `name`, an unfinished job is found without a search. */
  idempotencyKey?: string | undefined;
  /** Enqueued at or after this time. */
  since?: Date | number | string | undefined;
  /** Enqueued before this time. */
  until?: Date | number | string | undefined;
  /**
   * Leaves out the jobs that have come to match since this time: by being enqueued, by reaching a status, or by failing.
   * A count and a later action that share it agree.
   */
  asOf?: Date | number | string | undefined;
  /** Found in the input or the last error, ignoring the case of ASCII letters. */
  text?: string | undefined;
  /** A kind of error, from a group of `insights.failures()`. */
  failure?: string | undefined;
  /** Any other test. It runs in this process, on each job that matches the rest. */
  where?: ((job: JobSummary) => boolean) | undefined;
}

export const FILTER_FIELDS = {
  status: v.optional(
    v.pipe(
      v.unknown(),
      v.transform((status) => [status].flat()),
      v.array(v.picklist(STATUSES)),
    ),
  ),
  queue: v.optional(queueName),
  name: v.optional(jobName),
  tag: v.optional(label(128)),
  partition: v.optional(label(PARTITION_LENGTH)),
  idempotencyKey: v.optional(keyText),
  since: v.optional(instant),
  until: v.optional(instant),
  asOf: v.optional(instant),
  text: v.optional(v.pipe(v.string(), v.maxLength(500, 'must have at most 500 characters'))),
  failure: v.optional(v.string()),
  where: v.optional(callback<(job: JobSummary) => boolean>()),
};

/** A filter, checked, with times in milliseconds. */
export type CheckedFilter = v.InferOutput<v.StrictObjectSchema<typeof FILTER_FIELDS, undefined>>;
