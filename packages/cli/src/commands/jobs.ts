import { JobNotFoundError } from '@nexjob/core';
import type { Command } from 'commander';
import { type FilterOptions, wholeNumber, withFilter } from '../input/arguments.js';
import type { Session } from '../session.js';
import { note } from '../terminal/output.js';
import { addJobActions } from './job-actions.js';
import { addJobUpdate } from './job-update.js';
import { infoView, jobPage, jobTable, REVEAL, redactorFor, summaryView } from './job-views.js';

interface ListOptions extends FilterOptions {
  limit: number;
  cursor?: string;
  reveal?: boolean;
}

/** `nexjob jobs`. */
export function addJobs(program: Command, session: Session): void {
  const jobs = program.command('jobs').description('list, show, explain, update, retry, cancel and delete jobs');

  withFilter(jobs.command('list').description('list unfinished jobs, then finished ones, newest first'))
    .option('--limit <number>', 'at most this many, up to 1000', wholeNumber, 50)
    .option('--cursor <cursor>', 'go on from an earlier page')
    .option(...REVEAL)
    .action(async ({ reveal, ...options }: ListOptions) => {
      const nexjob = await session.open();
      const { jobs: found, cursor } = await nexjob.findJobs(options);
      const shown: ReturnType<typeof summaryView>[] = [];
      for (const job of found) {
        // An error may repeat a secret from a step or checkpoint, which a list leaves out.
        const whole = job.error && !reveal ? await nexjob.getJob(job.id) : undefined;
        const redactor = redactorFor(job.name, reveal);
        if (whole) redactor.input(job.input);
        shown.push(summaryView(job, whole ? redactor.learn(whole) : redactor));
      }
      session.answer({ jobs: shown, cursor }, () => jobTable(shown));
      if (cursor && !session.options.json) note(`There may be more. Add --cursor ${cursor}`);
    });

  jobs
    .command('show <id>')
    .description("show a job's input, result, attempts and log")
    .option(...REVEAL)
    .action(async (id: string, { reveal }: { reveal?: boolean }) => {
      const job = await (await session.open()).getJob(id);
      if (!job) throw new JobNotFoundError(id);
      const shown = infoView(job, redactorFor(job.name, reveal));
      session.answer(shown, () => jobPage(shown));
    });

  jobs
    .command('explain <id>')
    .description('say why a job is not running')
    .action(async (id: string) => {
      const explanation = await (await session.open()).control.explain(id);
      session.answer(explanation, () => [explanation.message, ...(explanation.jobs ?? []).map((job) => `  ${job}`)]);
    });

  addJobUpdate(jobs, session);
  addJobActions(jobs, session);
}
