import * as v from 'valibot';
import { normalId } from '../control/queries.js';
import type { Engine } from '../engine/engine.js';
import { JobNotFoundError } from '../errors.js';
import { statusOf, stepsOf } from '../jobs/view.js';
import type { StoredJob } from '../storage/rows.js';
import { checkOptions, wholeNumber } from '../support/options.js';
import type { InvokedJob, StepsPage } from './types.js';

const INVOKED_SHOWN = 20;

const pageOptions = v.strictObject({
  from: v.optional(wholeNumber(0), 0),
  limit: v.optional(wholeNumber(1, 1000), 100),
});

const inShort = (job: StoredJob): InvokedJob => ({
  id: job.id,
  name: job.name,
  status: statusOf(job),
  startedAt: job.startedAt ? new Date(job.startedAt) : undefined,
  finishedAt: job.finishedAt ? new Date(job.finishedAt) : undefined,
});

/** Answers `insights.steps`. */
export async function readSteps(
  { store, config }: Pick<Engine, 'store' | 'config'>,
  given: string,
  options: unknown = {},
): Promise<StepsPage> {
  const { from, limit } = checkOptions('steps', pageOptions, options);
  const id = normalId('steps', given);
  const job = id && (await store.get([id], { notes: true })).get(id);
  if (!job || job.state === 'purged') throw new JobNotFoundError(given);
  const { steps, total } = stepsOf(job, config, from, limit);
  const shown = steps.map(({ jobs = [] }) => jobs.slice(0, INVOKED_SHOWN));
  const rows = await store.get(shown.flat());
  const invokedAt = (index: number) => shown[index]!.flatMap((each) => rows.get(each) ?? []).map(inShort);
  return { steps: steps.map((step, index) => ({ ...step, invoked: invokedAt(index) })), total };
}
