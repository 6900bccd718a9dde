import type { Engine } from '../engine/engine.js';
import { inContext } from '../jobs/carried-context.js';
import { attemptsAllowed } from '../jobs/lanes.js';
import { metaOf } from '../jobs/meta.js';
import { inScopeOf, logFieldsOf } from '../jobs/scope.js';
import type { RunningJob } from '../jobs/types.js';
import type { StoredJob } from '../storage/rows.js';
import { createLogger } from '../support/logger.js';

export type HookHost = Pick<Engine, 'jobs' | 'logger' | 'config'>;

/** What `currentJob` and `jobLogFields` see inside a hook. */
export function scopeOf({ jobs, logger }: HookHost, job: StoredJob): RunningJob {
  const meta = metaOf(job);
  const scope: RunningJob = {
    id: job.id,
    name: job.name,
    queue: job.queue,
    attempt: job.attempts,
    maxAttempts: attemptsAllowed(meta, jobs.get(job.name)?.policy),
    tags: job.tags,
    partition: job.partition || undefined,
    recurringId: meta.recurringId,
    message: meta.message,
    trace: meta.trace,
    signal: new AbortController().signal,
    logger: createLogger((level, fields, text) => logger[level]({ ...fields, ...logFieldsOf(scope) }, text)),
  };
  return scope;
}

/** Calls a hook in a job's scope and context. It never rejects: a failure is logged with the message `failed`. */
export async function callHook(host: HookHost, job: StoredJob, hook: () => unknown, failed: string): Promise<void> {
  const { config } = host;
  const scope = scopeOf(host, job);
  let called = false;
  const call = async () => {
    called = true;
    try {
      await hook();
    } catch (err) {
      scope.logger.error({ err }, failed);
    }
  };
  const callInContext = async () => {
    try {
      await inContext(config, scope, metaOf(job).context, call);
    } catch (err) {
      scope.logger.error({ err }, "The job's context could not be restored");
      // That may be the very reason why the job failed, and the hook must hear of it.
      if (!called) await call();
    }
  };
  await inScopeOf(scope, () => (config.track ? config.track(callInContext) : callInContext()));
}
