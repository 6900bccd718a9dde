import { type RecurringInfo, RecurringNotFoundError } from '@nexjob/core';
import type { Command } from 'commander';
import ms from 'ms';
import { UsageError } from '../errors.js';
import type { Session } from '../session.js';
import { columns, relative, table } from '../terminal/text.js';
import { REVEAL, redactorFor } from './job-views.js';

const CHANGES = [
  ['pause', 'pauseRecurring', 'stop a schedule making jobs', 'Paused'],
  ['resume', 'resumeRecurring', 'let it go on from its next occurrence', 'Resumed'],
  ['delete', 'deleteRecurring', 'stop it until it is restored, however often it is registered', 'Deleted'],
  ['restore', 'restoreRecurring', 'undo delete', 'Restored'],
] as const;

function viewOf(schedule: RecurringInfo, reveal?: boolean) {
  const redactor = redactorFor(schedule.job, reveal);
  const input = schedule.input === undefined ? undefined : redactor.input(schedule.input);
  return { ...schedule, input, error: schedule.error && redactor.text(schedule.error) };
}

const FIELDS: Record<string, (schedule: RecurringInfo) => string | undefined> = {
  ID: ({ id }) => id,
  JOB: ({ job }) => job,
  QUEUE: ({ queue }) => queue,
  CRON: ({ cron, cronOverride }) => (cronOverride ? `${cron} (override)` : cron),
  ZONE: ({ timeZone }) => timeZone,
  STATUS: ({ status, error }) => (error ? `${status}, failing` : status),
  LAST: ({ lastRunAt }) => relative(lastRunAt),
  NEXT: ({ nextRunAt }) => relative(nextRunAt),
};

/** `nexjob recurring`. */
export function addRecurring(program: Command, session: Session): void {
  const recurring = program.command('recurring').description('list and control schedules');

  recurring
    .command('list', { isDefault: true })
    .description('list the schedules')
    .action(async () => {
      const all = (await (await session.open()).control.listRecurring()).map((schedule) => viewOf(schedule));
      session.answer(all, () => table(all, 'No schedules yet.', FIELDS));
    });

  recurring
    .command('show <id>')
    .description('show a schedule and its last jobs')
    .option(...REVEAL)
    .action(async (id: string, { reveal }: { reveal?: boolean }) => {
      const found = await (await session.open()).control.getRecurring(id);
      if (!found) throw new RecurringNotFoundError(id);
      const schedule = viewOf(found, reveal);
      session.answer(schedule, () => [
        ...columns([
          ...Object.entries(FIELDS).map(([heading, field]) => [heading, field(schedule)]),
          ['START', schedule.startAt?.toISOString()],
          ['END', schedule.endAt?.toISOString()],
          ['JITTER', schedule.jitter ? ms(schedule.jitter, { long: true }) : undefined],
          ['INPUT', schedule.unreadable ?? JSON.stringify(schedule.input)],
          ['ERROR', schedule.error],
        ]),
        '',
        ...table(schedule.history, 'It has made no jobs yet.', {
          AT: ({ at }) => at.toISOString(),
          JOB: ({ jobId }) => jobId,
          BY: ({ manual }) => (manual ? 'an operator' : 'the schedule'),
        }),
      ]);
    });

  recurring
    .command('trigger <id>')
    .description('make one of its jobs now')
    .action(async (id: string) => {
      const enqueued = await (await session.open()).control.triggerRecurring(id);
      await session.record('triggerRecurring', id);
      session.answer(enqueued, () => [enqueued.id]);
    });

  recurring
    .command('override <id> [cron]')
    .description('have it follow another expression than the registered one')
    .option('--clear', 'follow the registered one again')
    .action(async (id: string, cron: string | undefined, { clear = false }: { clear?: boolean }) => {
      if (clear === (cron !== undefined)) throw new UsageError('Give either an expression, in quotes, or --clear');
      await (await session.open()).control.overrideRecurring(id, cron ?? null);
      const follows = cron ?? 'its registered expression';
      await session.record('overrideRecurring', `${id}: ${follows}`);
      session.answer({ id, action: 'override', cron }, () => [`${id} now follows ${follows}`]);
    });

  for (const [command, method, description, done] of CHANGES) {
    recurring
      .command(`${command} <id>`)
      .description(description)
      .action(async (id: string) => {
        await (await session.open()).control[method](id);
        await session.record(method, id);
        session.answer({ id, action: command }, () => [`${done} ${id}.`]);
      });
  }
}
