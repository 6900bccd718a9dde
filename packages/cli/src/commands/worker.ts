import type { NexJob, NexJobOptions } from '@nexjob/core';
import type { Command } from 'commander';
import { UsageError } from '../errors.js';
import { repeated, wholeNumber } from '../input/arguments.js';
import { exportsOf, isInstance, isJob } from '../input/module.js';
import type { Session } from '../session.js';
import { storageFor } from '../store/providers.js';
import { interruption, untilAborted } from '../terminal/interrupt.js';
import { counted } from '../terminal/text.js';

interface Options {
  queue?: string[];
  workers?: number;
  drain?: boolean;
  timeout?: string;
}

async function instanceFor(session: Session, path: string, { queue, workers }: Options): Promise<NexJob> {
  const exported = await exportsOf(path);
  const values = [...new Set(Object.values(exported).flat())];
  const [instance, another] = values.filter(isInstance);
  if (another) throw new UsageError(`${path} exports more than one instance`);
  if (instance) {
    if (!queue && workers === undefined) return session.adopt(instance);
    throw new UsageError(`${path} exports an instance, which has its own options. Leave --queue and --workers out`);
  }

  const options: Partial<NexJobOptions> = Object(exported.options);
  const jobs = [...new Set([...values.filter(isJob), ...(options.jobs ?? [])])];
  if (jobs.length === 0 && !exported.options) throw new UsageError(`${path} exports no job, options or instance`);
  return session.create({
    logger: session.logger('info'),
    ...options,
    ...(queue && { queues: queue }),
    ...(workers !== undefined && { workers }),
    jobs,
    storage: options.storage ?? (await storageFor(session.options, true)),
  });
}

/** `nexjob worker`. */
export function addWorker(program: Command, session: Session): void {
  program
    .command('worker')
    .description("run a module's jobs until SIGTERM or Ctrl+C")
    .argument('<module>', 'a file that exports jobs and perhaps `options`, or an instance')
    .option('--queue <queue>', 'serve only this queue; can be repeated', repeated)
    .option('--workers <number>', 'how many jobs to run at once', wholeNumber)
    .option('--drain', 'exit once no job is running or ready to start soon')
    .option('--timeout <duration>', 'with --drain, exit within this long even if jobs are left, such as 10m')
    .action(async (path: string, options: Options) => {
      if (options.timeout !== undefined && !options.drain) throw new UsageError('--timeout needs --drain');
      const nexjob = await instanceFor(session, path, options);
      const signal = interruption();
      if (options.drain) {
        const result = await nexjob.drain({ timeout: options.timeout, signal });
        const outcome = `${counted(result.succeeded, 'job')} succeeded and ${result.failed} failed`;
        return session.answer(result, () => [
          `${result.drained ? 'Drained' : 'Stopped before it had drained'}: ${outcome}.`,
        ]);
      }
      await nexjob.start();
      const { node, workers } = await nexjob.health();
      session.answer({ node, workers: workers.total }, () => [
        `Node ${node} has started, with ${counted(workers.total, 'worker')}.`,
      ]);
      await untilAborted(signal);
    });
}
