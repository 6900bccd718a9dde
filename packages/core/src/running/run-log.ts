import type { Engine } from '../engine/engine.js';
import { logFieldsOf } from '../jobs/scope.js';
import type { LogLevel } from '../support/logger.js';
import type { Run } from './run.js';

/** Writes a line about a run to the instance's logger, with the job's fields. */
export function logRun(
  { logger }: Engine,
  { job, meta }: Run,
  level: LogLevel,
  message: string,
  fields?: object,
): void {
  const own = logFieldsOf({ id: job.id, name: job.name, queue: job.queue, attempt: job.attempts, trace: meta.trace });
  logger[level]({ ...fields, ...own }, message);
}
