import { type Command, Option } from 'commander';
import { BullImporter, type NotCarried } from '../bullmq/importer.js';
import { BullSource } from '../bullmq/source.js';
import { messageOf, UsageError } from '../errors.js';
import { repeated } from '../input/arguments.js';
import type { Session } from '../session.js';
import { unquoted } from '../store/providers.js';
import { interruption } from '../terminal/interrupt.js';
import { confirm, endProgress, note, progress } from '../terminal/output.js';
import { counted } from '../terminal/text.js';

interface Options {
  from: string;
  fromPrefix: string;
  queue?: string[];
  dryRun?: boolean;
  yes?: boolean;
}

/** How many of the things that stay behind are in the JSON answer. Each has a warning of its own. */
const MOST_LISTED = 1000;

async function chooseQueues(
  source: BullSource,
  all: readonly string[],
  { queue: wanted, fromPrefix, dryRun }: Options,
) {
  if (all.length === 0) {
    throw new Error(`There are no BullMQ queues with the prefix "${fromPrefix}". Check --from and --from-prefix`);
  }
  const unknown = wanted?.find((name) => !all.includes(name));
  if (unknown) throw new UsageError(`BullMQ has no queue "${unknown}". It has: ${all.join(', ')}`);
  const queues = all.filter((name) => wanted?.includes(name) ?? true);
  const served = dryRun ? [] : await source.withWorkers(queues);
  if (served.length > 0) {
    throw new Error(`BullMQ workers are connected to ${served.join(', ')}, so jobs would run twice. Stop them first`);
  }
  return queues;
}

async function importFrom(source: BullSource, session: Session, options: Options): Promise<void> {
  const { dryRun = false, yes } = options;
  const nexjob = dryRun ? undefined : await session.open();
  const all = await source.queues();
  const queues = await chooseQueues(source, all, options);
  const total = (await Promise.all(queues.map((queue) => source.size(queue)))).reduce((sum, size) => sum + size);
  const schedulers = (await Promise.all(all.map((queue) => source.schedulers(queue)))).flat();

  const chosen = schedulers.filter(({ queue }) => queues.includes(queue));
  const found = `BullMQ has ${counted(total)} and ${counted(chosen.length, 'scheduler')} in ${queues.join(', ')}.`;
  if (dryRun || yes) note(found);
  else await confirm(found, 'import them');

  const signal = interruption();
  const left: NotCarried[] = [];
  const importer = new BullImporter(source, nexjob, {
    onNotCarried(item) {
      if (left.length < MOST_LISTED) left.push(item);
      note(`warning: ${item.kind} ${item.id} of ${item.queue} is not carried: ${item.reason}`);
    },
    onProgress(read) {
      progress(`Read ${read.toLocaleString('en')} of ${counted(total)}...`);
      if (signal.aborted) throw new Error('Interrupted');
    },
  });
  try {
    for (const queue of queues) await importer.importQueue(queue, schedulers);
  } catch (cause) {
    throw new Error(`Stopped part of the way. Run the command again for the rest. ${messageOf(cause)}`, { cause });
  } finally {
    endProgress();
    const { jobs, schedules, alreadyThere, notCarried, paused } = importer.totals;
    if (jobs + schedules > 0) await session.record('import', `BullMQ's ${queues.join(', ')}`, jobs);
    session.answer({ dryRun, ...importer.totals, left }, () => [
      `${dryRun ? 'Would import' : 'Imported'} ${counted(jobs)} and ${counted(schedules, 'schedule')}.`,
      ...(alreadyThere > 0 ? [`Already here: ${alreadyThere.toLocaleString('en')}.`] : []),
      ...(notCarried > 0 ? [`Not carried: ${notCarried.toLocaleString('en')}.`] : []),
      ...(paused.length > 0 ? [`Paused, as in BullMQ: ${paused.join(', ')}.`] : []),
    ]);
  }
}

/** `nexjob import bullmq`. */
export function addImport(program: Command, session: Session): void {
  program
    .command('import')
    .description('bring jobs in from another system')
    .command('bullmq')
    .description("import BullMQ's waiting, delayed, prioritised and failed jobs, and its job schedulers")
    .addOption(
      new Option('--from <url>', "BullMQ's Redis, which is only read").env('NEXJOB_FROM').makeOptionMandatory(),
    )
    .option('--from-prefix <prefix>', "BullMQ's prefix", 'bull')
    .option('--queue <queue>', 'import only this queue; can be repeated', repeated)
    .option('--dry-run', 'say what would be imported, and change nothing')
    .option('-y, --yes', 'import without asking')
    .action(async (options: Options) => {
      const source = await BullSource.open(unquoted(options.from), options.fromPrefix);
      await importFrom(source, session, options).finally(() => source.close());
    });
}
