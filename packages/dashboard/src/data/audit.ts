import type { NexJob } from '@nexjob/core';
import type { Jobs } from './jobs.js';

/** Adds an entry to the action log, under the name that `control` has for the action. */
export type Audit = (actor: string, action: string, target: string, count?: number) => Promise<void>;

/** A failure to log is only a warning. The change is stored by then, and an error would invite making it twice. */
export const createAudit =
  ({ insights }: Pick<NexJob, 'insights'>, jobs: Pick<Jobs, 'redactor'>): Audit =>
  (actor, action, target, count) =>
    insights.recordAction({ actor, action, target: jobs.redactor().text(target), count }).catch((error: Error) => {
      process.emitWarning(`NexJob could not log ${action}: ${jobs.redactor().text(error.message)}`);
    });

/** Fields as text for the log, such as `status: failed, queue: mail`. */
export const describe = (fields: object): string =>
  Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => {
      const isGroup = typeof value === 'object' && value !== null && !Array.isArray(value);
      return isGroup ? `${name} (${describe(value)})` : `${name}: ${value ?? 'cleared'}`;
    })
    .join(', ');
