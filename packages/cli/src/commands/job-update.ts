import { JobNotFoundError, type JobUpdate } from '@nexjob/core';
import type { Command } from 'commander';
import { priority, repeated } from '../input/arguments.js';
import { jsonArgument } from '../input/json.js';
import type { Session } from '../session.js';

interface Options extends JobUpdate {
  input?: string;
  tag?: string[];
}

/** `nexjob jobs update`. */
export function addJobUpdate(jobs: Command, session: Session): void {
  jobs
    .command('update <id>')
    .description('change a job that is neither running nor ended')
    .option('--input <json>', 'its whole new input')
    .option('--delay <duration>', 'make it due this long from now, such as 5m')
    .option('--run-at <time>', 'make it due at this ISO time')
    .option('--priority <priority>', 'critical, high, normal, low, or a number from 0 (most urgent) to 99', priority)
    .option('--queue <queue>', 'move it to this queue')
    .option('--tag <tag>', 'a tag, in place of those that it has; can be repeated', repeated)
    .action(async (id: string, { input, tag, ...rest }: Options) => {
      const update = { ...rest, input: jsonArgument('--input', input), tags: tag };
      const nexjob = await session.open();
      if (!(await nexjob.control.updateJob(id, update))) {
        const job = await nexjob.getJob(id);
        throw job ? new Error(`Job ${id} is ${job.status}, so it cannot be changed`) : new JobNotFoundError(id);
      }
      await session.record('updateJob', id, 1);
      session.answer({ changed: 1 }, () => ['Updated 1 job.']);
    });
}
