import { type Command, Option } from 'commander';
import type { Session } from '../session.js';
import { load } from '../store/packages.js';
import { storageFor } from '../store/providers.js';
import { interruption } from '../terminal/interrupt.js';
import { endProgress, progress } from '../terminal/output.js';
import { counted } from '../terminal/text.js';

interface Options {
  to: string;
  toSchema?: string;
  toPrefix?: string;
}

/** `nexjob copy`. */
export function addCopy(program: Command, session: Session): void {
  program
    .command('copy')
    .description('copy the whole store to an empty one of any kind; run it again to go on')
    .addOption(new Option('--to <url>', 'the other store, which is created').env('NEXJOB_TO').makeOptionMandatory())
    .option('--to-schema <name>', 'its schema, on PostgreSQL and SQL Server')
    .option('--to-prefix <prefix>', 'its prefix, on Redis and MongoDB')
    .action(async ({ to: url, toSchema: schema, toPrefix: prefix }: Options) => {
      const { copyStore } = await load<typeof import('@nexjob/core')>('@nexjob/core');
      const to = await storageFor({ url, ...(schema && { schema }), ...(prefix && { prefix }) }, true).catch(
        (error) => {
          error.message = error.message.replace(/^--(\w+) \(.*?\)/, '--to-$1').replace(/^The URL/, '--to');
          throw error;
        },
      );
      // This says what to do about a source that is missing or out of date.
      await session.open();
      const signal = interruption();
      const copying = copyStore({
        from: await storageFor(session.options, false),
        to,
        logger: session.logger('warn'),
        onProgress({ jobs, totalJobs, records }) {
          progress(
            `Copied ${jobs.toLocaleString('en')} of ${counted(totalJobs)}, and ${counted(records, 'record')}...`,
          );
          if (signal.aborted) throw new Error('Interrupted. Run the command again for the rest');
        },
      });
      const { jobs, records } = await copying.finally(endProgress);
      session.answer({ jobs, records }, () => [
        `Copied ${counted(jobs)} and ${counted(records, 'record')}. The counts agree.`,
        'Start no node on the old store again, or its jobs will run twice.',
      ]);
    });
}
