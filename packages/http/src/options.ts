import { ConfigurationError, type Duration, type NexJob } from '@nexjob/core';
import { checkOptions, positiveDuration } from '@nexjob/core/storage';
import * as v from 'valibot';
import type { Authorize } from './access.js';

/** A definition, a declaration or a name. */
export type Listed = string | { readonly name: string; readonly aliases?: readonly string[] | undefined };

/** What `jobsApi` takes. */
export interface JobsApiOptions {
  /** It need not be started. */
  nexjob: NexJob;
  /** Decides on every request, for the OpenAPI document too. */
  authorize: Authorize;
  /** The only jobs that callers can enqueue, or learn of. */
  jobs: readonly Listed[];
  /** The signals that callers can send to a key of their choice. Any other must have a listed job's id as its key. */
  signals?: readonly Listed[] | undefined;
  /** The largest body, in bytes. 1 MiB by default. */
  bodyLimit?: number | undefined;
  /** How long an `Idempotency-Key` goes on naming its job after the request that made it. A day by default. */
  idempotencyWindow?: Duration | undefined;
}

export const nameOf = (listed: Listed): string => (typeof listed === 'string' ? listed : listed?.name);

const listed = v.array(
  v.custom<Listed>((given) => typeof nameOf(given as Listed) === 'string', 'must be a definition or a name'),
);

const apiOptions = v.strictObject({
  nexjob: v.custom<NexJob>((given) => Boolean((given as NexJob | null)?.control), 'must come from createNexJob'),
  authorize: v.optional(v.custom<Authorize>((given) => typeof given === 'function', 'must be a function')),
  jobs: v.pipe(listed, v.nonEmpty('must list the jobs that callers may use')),
  signals: v.optional(listed, []),
  bodyLimit: v.optional(v.pipe(v.number(), v.integer('must be whole'), v.minValue(1, 'must be at least 1')), 2 ** 20),
  idempotencyWindow: v.optional(positiveDuration, '1d'),
});

/** Checks the options. */
export function readOptions(options: JobsApiOptions) {
  const { authorize, ...rest } = checkOptions('jobsApi', apiOptions, options);
  if (!authorize) {
    throw new ConfigurationError(
      'jobsApi: "authorize" is required. Pass your own check, bearerAuth(token), or `authorize: () => true` for a port ' +
        'that the network already guards',
    );
  }
  return { authorize, ...rest };
}

export type Settings = ReturnType<typeof readOptions>;
