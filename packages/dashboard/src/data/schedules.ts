import { type NexJob, nextOccurrences, type RecurringInfo, RecurringNotFoundError } from '@nexjob/core';
import { chunks } from '@nexjob/core/storage';
import * as v from 'valibot';
import { statusesFor } from '../vocabulary.js';
import type { Audit } from './audit.js';
import type { Jobs } from './jobs.js';
import { RECENT, read, short, write } from './operation.js';
import { inputView } from './views.js';

const RECURRING_ACTIONS = ['pauseRecurring', 'resumeRecurring', 'deleteRecurring', 'restoreRecurring'] as const;
/** A schedule that is this late has no node to fire it. */
const OVERDUE_AFTER = 60_000;
const UPCOMING = 5;

async function find({ control }: NexJob, id: string): Promise<RecurringInfo> {
  const schedule = await control.getRecurring(id);
  if (!schedule) throw new RecurringNotFoundError(id);
  return schedule;
}

/** What the pages read about schedules. */
export function scheduleReads(nexjob: NexJob, jobs: Jobs) {
  const statusOf = async (jobId: string) => (await nexjob.getJob(jobId))?.status;

  /** What is wrong with a schedule that is active, if anything. */
  async function troubleOf({ status, error, nextRunAt, jitter = 0, lastSkippedAt, history }: RecurringInfo) {
    if (status !== 'active') return undefined;
    if (error) return 'cannotFire';
    if (Number(nextRunAt) + jitter + OVERDUE_AFTER < Number(await nexjob.insights.now())) return 'overdue';
    if (lastSkippedAt && lastSkippedAt > (history.find(({ manual }) => !manual)?.at ?? 0)) return 'skipping';
    for (const { jobId } of history) {
      const last = await statusOf(jobId);
      if (last && statusesFor('cancelJob').includes(last)) continue;
      return last === 'failed' || last === 'expired' ? 'failing' : undefined;
    }
    return undefined;
  }

  async function view(schedule: RecurringInfo) {
    const { input: _, history: __, error, ...rest } = schedule;
    const redactor = jobs.redactor(schedule.job);
    const input = inputView(schedule.input, redactor);
    return { ...rest, input, error: error && redactor.text(error), trouble: await troubleOf(schedule) } as const;
  }

  return {
    schedules: read(RECENT, {}, async () => {
      const views = [];
      for (const some of chunks(await nexjob.control.listRecurring(), 32))
        views.push(...(await Promise.all(some.map(view))));
      return views.map((schedule) => ({ ...schedule, input: undefined }));
    }),

    schedule: read(RECENT, { id: short }, async ({ id }) => {
      const schedule = await find(nexjob, id);
      const { cron, timeZone, nextRunAt: after, history } = schedule;
      return {
        ...(await view(schedule)),
        upcoming: after
          ? [after, ...nextOccurrences(cron, { timeZone, after, count: UPCOMING - 1 })].filter(
              (at) => !schedule.endAt || at <= schedule.endAt,
            )
          : [],
        history: await Promise.all(history.map(async (run) => ({ ...run, status: await statusOf(run.jobId) }))),
      };
    }),

    /** When a schedule would run with another timing. */
    preview: read(0, { id: short, cron: short }, async ({ id, cron }) => {
      const { timeZone, startAt, endAt } = await find(nexjob, id);
      const after = Math.max(Number(await nexjob.insights.now()), Number(startAt ?? 0) - 1);
      return nextOccurrences(cron, { timeZone, after, count: UPCOMING }).filter((at) => !endAt || at <= endAt);
    }),
  };
}

/** What operators do to schedules. */
export function scheduleWrites(nexjob: NexJob, record: Audit) {
  const { control } = nexjob;
  const triggering = new Map<string, Promise<unknown>>();
  return {
    schedule: write({ action: v.picklist(RECURRING_ACTIONS), id: short }, async ({ action, id }, actor) => {
      await control[action](id);
      await record(actor, action, id);
    }),

    /** `unlessSince` is the time of an earlier press that got no answer, and that may have made the job. */
    triggerSchedule: write({ id: short, unlessSince: v.optional(v.number()) }, async ({ id, unlessSince }, actor) => {
      if (unlessSince !== undefined) {
        await Promise.allSettled([triggering.get(id)]);
        const made = (await find(nexjob, id)).history.find(({ manual, at }) => manual && Number(at) >= unlessSince);
        if (made) return { id: made.jobId, duplicate: true };
      }
      const making = control.triggerRecurring(id);
      triggering.set(id, making);
      const job = await making.finally(() => triggering.delete(id));
      await record(actor, 'triggerRecurring', id);
      return { id: String(job.id), duplicate: false };
    }),

    overrideSchedule: write({ id: short, cron: v.nullable(short) }, async ({ id, cron }, actor) => {
      await control.overrideRecurring(id, cron);
      await record(actor, 'overrideRecurring', `${id}: ${cron ?? 'as registered'}`);
    }),
  };
}
