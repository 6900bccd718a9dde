import { open } from 'node:fs/promises';
import { addAbortSignal, type Readable } from 'node:stream';
import type { Enqueued, EnqueueItem, EnqueueOptions } from '@nexjob/core';
import { type Command, Option } from 'commander';
import { isNamed, messageOf, UsageError } from '../errors.js';
import { priority, repeated, wholeNumber } from '../input/arguments.js';
import { jsonArgument } from '../input/json.js';
import { BadLineError, type Line, readNdjson } from '../input/ndjson.js';
import type { Session } from '../session.js';
import { interruption } from '../terminal/interrupt.js';
import { endProgress, note, progress } from '../terminal/output.js';
import { counted } from '../terminal/text.js';

interface Options extends EnqueueOptions {
  file?: string;
  fromLine?: number;
  tag?: string[];
  debounceKey?: string;
  debounceWait?: string;
  debounceMaxWait?: string;
}

function withDebounce({
  debounceKey: key,
  debounceWait: wait,
  debounceMaxWait: maxWait,
  ...options
}: Options): Options {
  if (key !== undefined && wait !== undefined) return { ...options, debounce: { key, wait, maxWait } };
  if ((key ?? wait ?? maxWait) === undefined) return options;
  throw new UsageError('Give both --debounce-key and --debounce-wait');
}

/** After one of these from `enqueueMany`, none of its jobs has been stored. */
const REFUSALS = ['ConfigurationError', 'InvalidInputError', 'DuplicateJobError', 'JobNotFoundError'];

/** Stores lines in order, and keeps count of how far it has come. */
class Importer {
  stored = 0;
  duplicates = 0;
  /** The last line of a batch that the store failed on, and may hold all the same. */
  unsureUpTo: number | undefined;

  constructor(
    private readonly enqueue: (values: unknown[]) => Promise<Enqueued[]>,
    public nextLine: number,
  ) {}

  /** A batch that is refused is halved until the line at fault is found, with all before it stored. */
  async store(lines: readonly Line[]): Promise<void> {
    const last = lines.at(-1)!.number;
    try {
      const answers = await this.enqueue(lines.map(({ value }) => value));
      for (const { duplicate } of answers) duplicate ? this.duplicates++ : this.stored++;
      this.nextLine = last + 1;
    } catch (error) {
      if (!isNamed(error, ...REFUSALS)) {
        if ((error as { outcome?: string }).outcome !== 'notApplied') this.unsureUpTo = last;
        throw error;
      }
      if (lines.length === 1) throw new BadLineError(last, messageOf(error).replace(/ \(at index 0\)$/, ''));
      const half = lines.length >> 1;
      await this.store(lines.slice(0, half));
      await this.store(lines.slice(half));
    }
  }
}

async function sourceOf(file: string): Promise<Readable> {
  if (file === '-') return process.stdin;
  const handle = await open(file).catch((error) => {
    throw new UsageError(`Cannot read --file: ${messageOf(error)}`);
  });
  return handle.createReadStream();
}

function howToGoOn({ nextLine, unsureUpTo }: Importer): string {
  if (unsureUpTo) return `Lines ${nextLine} to ${unsureUpTo} may or may not have been stored. No later line was.`;
  if (nextLine === 1) return 'Nothing was stored.';
  return `Every line before ${nextLine} was stored, and none from there on. Go on with --from-line ${nextLine}.`;
}

async function enqueueLines(session: Session, job: string | undefined, file: string, from: number, options: Options) {
  const source = await sourceOf(file);
  const nexjob = await session.open();
  const importer = new Importer(
    (values) => (job ? nexjob.enqueueMany(job, values, options) : nexjob.enqueueMany(values as EnqueueItem[], options)),
    from,
  );
  let failure: string | undefined;
  try {
    for await (const lines of readNdjson(addAbortSignal(interruption(), source), from)) {
      await importer.store(lines);
      progress(`Stored ${counted(importer.stored)}...`);
    }
  } catch (error) {
    if (error instanceof BadLineError && importer.nextLine > 1) importer.nextLine = error.line;
    failure = isNamed(error, 'AbortError') ? 'Interrupted' : messageOf(error);
  }
  endProgress();

  const { stored, duplicates, nextLine, unsureUpTo } = importer;
  if (stored > 0) await session.record('enqueue', job ?? 'jobs from NDJSON', stored);
  session.answer({ stored, duplicates, complete: !failure, ...(failure && { nextLine, unsureUpTo }) }, () => [
    `Stored ${counted(stored)}${duplicates > 0 ? `, and skipped ${counted(duplicates, 'duplicate')}` : ''}.`,
  ]);
  if (failure) throw new Error(`${failure}\n${howToGoOn(importer)}`);
}

async function enqueueOne(session: Session, job: string, text: string | undefined, options: Options) {
  const input = jsonArgument('The input', text, ', or use --file');
  const nexjob = await session.open();
  const { id, duplicate } = await nexjob.enqueue(job, input, options);
  const key = options.debounce ? 'has the debounce key' : 'holds the idempotency key';
  if (duplicate) note(`This earlier job ${key}, so no other was made.`);
  if (!duplicate || options.debounce) await session.record('enqueue', `${job} ${id}`, 1);
  session.answer({ id, duplicate }, () => [id]);
}

/** `nexjob enqueue`. */
export function addEnqueue(program: Command, session: Session): void {
  program
    .command('enqueue')
    .description('store one job, or one for each line of NDJSON')
    .argument('[job]', 'its name; without one, each line of --file is { "job", "input", ...options }')
    .argument('[input]', 'its input, as JSON')
    .option('-f, --file <path>', 'read NDJSON from this file, or from standard input with -')
    .option('--from-line <number>', 'skip the lines before this one', wholeNumber)
    .option('--queue <queue>', 'by default, the one that workers have published for the job')
    .option('--priority <priority>', 'critical, high, normal, low, or a number from 0 (most urgent) to 99', priority)
    .option('--delay <duration>', 'not before this long from now, such as 5m')
    .option('--run-at <time>', 'not before this ISO time')
    .option('--deadline-after <duration>', 'expire instead of starting this much later than due')
    .option('--max-attempts <number>', 'executions in all', wholeNumber)
    .option('--tag <tag>', 'a tag; can be repeated', repeated)
    .option('--partition <partition>', 'the partition, usually the tenant')
    .option('--after <id>', 'wait until this job has succeeded; can be repeated', repeated)
    .addOption(new Option('--idempotency-key <key>', 'make no job while another holds this key').conflicts('file'))
    .option('--idempotency-window <duration>', 'how long a key is held, unless its job is cancelled or deleted')
    .option('--debounce-key <key>', 'replace the waiting job that has this key, if there is one')
    .option('--debounce-wait <duration>', 'with --debounce-key: due this long after the last enqueue')
    .option('--debounce-max-wait <duration>', 'with --debounce-key: due at most this long after the first')
    .action((job: string | undefined, input: string | undefined, { file, fromLine, tag, ...rest }: Options) => {
      const options = withDebounce({ ...rest, tags: tag });
      if (file !== undefined) {
        if (input !== undefined) throw new UsageError('Give an input or --file, not both');
        return enqueueLines(session, job, file, fromLine || 1, options);
      }
      if (job === undefined) throw new UsageError("Give a job's name, or --file");
      if (fromLine !== undefined) throw new UsageError('--from-line needs --file');
      return enqueueOne(session, job, input, options);
    });
}
