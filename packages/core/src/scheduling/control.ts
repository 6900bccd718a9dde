import * as v from 'valibot';
import type { Engine } from '../engine/engine.js';
import { NexJobError, RecurringNotFoundError } from '../errors.js';
import { checkOptions } from '../support/options.js';
import { cronExpression } from './cron.js';
import { scheduleName } from './options.js';
import { type Adjustment, adjusted, infoOf, withJob } from './schedule.js';
import type { ScheduleStore } from './schedule-store.js';
import type { RecurringControl } from './types.js';

const override = v.object({ cron: v.nullable(cronExpression) });

const idOf = (given: unknown) => checkOptions("A recurring job's id", v.string(), given);

/** What operators do with schedules. */
export function recurringControl(
  { store, writer, config }: Pick<Engine, 'store' | 'writer' | 'config'>,
  schedules: ScheduleStore,
): RecurringControl {
  const find = async (id: string) => (await schedules.find([idOf(id)]))[0];

  const adjust = async (id: string, change: Adjustment) =>
    schedules.edit(idOf(id), (current, now) => {
      if (!current || current.removedAt !== undefined) throw new RecurringNotFoundError(id);
      return adjusted(current, change, now);
    });

  return {
    async listRecurring() {
      const stored = (await schedules.records.all()).map((entry) => entry.value);
      return stored
        .filter((schedule) => schedule.removedAt === undefined)
        .sort((a, b) => (a.id < b.id ? -1 : 1))
        .map((schedule) => infoOf(schedule, config));
    },
    async getRecurring(id) {
      const entry = await find(id);
      return entry && infoOf(entry.value, config);
    },
    pauseRecurring: (id) => adjust(id, { paused: true }),
    resumeRecurring: (id) => adjust(id, { paused: undefined }),
    deleteRecurring: (id) => adjust(id, { deleted: true }),
    restoreRecurring: (id) => adjust(id, { deleted: undefined }),
    overrideRecurring: async (id, cron) =>
      adjust(id, { override: checkOptions('overrideRecurring', override, { cron }).cron ?? undefined }),
    triggerRecurring: (id) =>
      writer.untilApplied('run a recurring job', async () => {
        const entry = await find(id);
        if (!entry) throw new RecurringNotFoundError(id);
        if (entry.value.deleted) throw new NexJobError(`${scheduleName(id)} has been deleted: restore it first`);
        const job = schedules.jobOf(entry.value, store.now());
        const schedule = withJob(entry.value, { jobId: job.id, at: job.runAt, manual: true });
        return (await schedules.commit([schedules.put(entry, schedule)], [job]))
          ? { id: job.id, duplicate: false }
          : undefined;
      }),
  };
}
