import type { JobFilter, JobStatus, PassedOver, RetryJobOptions } from '@nexjob/core';
import type { Command } from 'commander';
import { messageOf, UsageError } from '../errors.js';
import { type FilterOptions, withFilter } from '../input/arguments.js';
import type { Session } from '../session.js';
import { interruption } from '../terminal/interrupt.js';
import { confirm, endProgress, note, progress } from '../terminal/output.js';
import { counted, toJson } from '../terminal/text.js';

interface Options extends FilterOptions {
  yes?: boolean;
  fromStep?: string;
}

interface Action {
  readonly command: string;
  readonly method: 'retryJob' | 'cancelJob' | 'runNow' | 'deleteJob';
  readonly description: string;
  readonly done: string;
  /** The statuses that it applies to, if not all, so that the count is of the jobs that would change. */
  readonly statuses?: readonly JobStatus[];
  readonly endsDependants?: true;
}

const ACTIONS: readonly Action[] = [
  {
    command: 'retry',
    method: 'retryJob',
    description: 'start failed, expired or cancelled jobs afresh',
    done: 'Retried',
    statuses: ['failed', 'expired', 'cancelled'],
  },
  {
    command: 'cancel',
    method: 'cancelJob',
    description: 'cancel jobs that have not ended',
    done: 'Cancelled',
    statuses: ['awaiting', 'scheduled', 'enqueued', 'processing'],
    endsDependants: true,
  },
  {
    command: 'run-now',
    method: 'runNow',
    description: 'make scheduled jobs due now',
    done: 'Brought forward',
    statuses: ['scheduled'],
  },
  {
    command: 'delete',
    method: 'deleteJob',
    description: 'delete jobs, running ones too',
    done: 'Deleted',
    endsDependants: true,
  },
];

/** How many of the jobs that a filter's action passed over are named. */
const MOST_NAMED = 20;

const scopeOf = ({ command, statuses = [] }: Action) => `${command} applies to jobs that are ${statuses.join(', ')}`;

const summary = ({ done }: Action, changed: number, passedOver: number) =>
  `${done} ${counted(changed)}.${passedOver > 0 ? ` Passed over ${counted(passedOver)}.` : ''}`;

async function byIds(
  session: Session,
  action: Action,
  ids: readonly string[],
  own: Pick<RetryJobOptions, 'fromStep'>,
): Promise<void> {
  const nexjob = await session.open();
  const changed: string[] = [];
  const unchanged: { id: string; status: JobStatus | undefined }[] = [];
  const passedOver: PassedOver[] = [];
  const onPassedOver = (job: PassedOver) => passedOver.push(job);
  try {
    for (const id of new Set(ids)) {
      const before = passedOver.length;
      if (await nexjob.control[action.method](id, { ...own, onPassedOver })) changed.push(id);
      else if (passedOver.length === before) unchanged.push({ id, status: (await nexjob.getJob(id))?.status });
    }
  } finally {
    if (changed.length > 0) await session.record(action.method, changed.join(' '), changed.length);
    session.answer({ changed: changed.length, unchanged, passedOver }, () => [
      summary(action, changed.length, passedOver.length),
    ]);
  }
  for (const { message } of passedOver) {
    note(`error: ${message}`);
    process.exitCode = 1;
  }
  for (const { id, status } of unchanged) {
    note(status ? `error: Job ${id} is ${status}, and ${scopeOf(action)}` : `error: There is no job ${id}`);
    process.exitCode = 1;
  }
}

async function byFilter(
  session: Session,
  action: Action,
  given: FilterOptions,
  yes: boolean,
  own: Pick<RetryJobOptions, 'fromStep'>,
): Promise<void> {
  const wanted = given.status && [given.status].flat();
  const misfit = wanted?.find((status) => action.statuses?.includes(status) === false);
  if (misfit) throw new UsageError(`--status ${misfit} would change nothing: ${scopeOf(action)}`);
  const nexjob = await session.open();
  // Jobs that come to match after the count were not agreed to.
  const asOf = (await nexjob.insights.now()).getTime() + 1;
  const filter: JobFilter = { ...given, asOf, status: wanted ?? action.statuses };
  const { count } = await nexjob.insights.countJobs(filter);
  const others = action.endsDependants ? await nexjob.insights.dependants(filter, { searchFor: '5s' }) : undefined;

  const following = others?.count
    ? ` That also cancels ${others.complete ? '' : 'at least '}${counted(others.count)} waiting for them.`
    : '';
  const matching = `${counted(count)} ${count === 1 ? 'matches' : 'match'}.${following}`;
  if (count === 0 || yes) note(matching);
  else await confirm(matching, action.command);

  const signal = interruption();
  let changed = 0;
  const passedOver: PassedOver[] = [];
  const onPassedOver = (job: PassedOver) => passedOver.push(job);
  const onProgress = (soFar: number) => {
    changed = soFar;
    progress(`${action.done} ${changed.toLocaleString('en')} of ${counted(count)}...`);
  };
  try {
    if (count > 0) changed = await nexjob.control[action.method](filter, { ...own, signal, onProgress, onPassedOver });
  } catch (cause) {
    throw new Error(`Stopped part of the way, after ${counted(changed)}. Then: ${messageOf(cause)}`, { cause });
  } finally {
    endProgress();
    if (changed > 0) await session.record(action.method, toJson(given), changed);
    session.answer({ matched: count, changed, passedOver }, () => [summary(action, changed, passedOver.length)]);
    for (const { message } of passedOver.slice(0, MOST_NAMED)) note(`warning: ${message}`);
  }
  if (signal.aborted) throw new Error('Interrupted. Run the command again for the rest');
}

/** `nexjob jobs retry`, `cancel`, `run-now` and `delete`. */
export function addJobActions(jobs: Command, session: Session): void {
  for (const action of ACTIONS) {
    const command = jobs.command(action.command).description(action.description);
    if (action.method === 'retryJob') command.option('--from-step <name>', 'do this step and the later ones again');
    withFilter(command)
      .argument('[ids...]', 'the jobs, unless a filter selects them')
      .option('-y, --yes', 'act on all that the filter selects, without asking')
      .action((ids: string[], { yes = false, fromStep, ...filter }: Options) => {
        const own = fromStep === undefined ? {} : { fromStep };
        const hasIds = ids.length > 0;
        const hasFilter = Object.keys(filter).length > 0;
        if (hasIds === hasFilter) throw new UsageError('Give either ids, or a filter such as --status failed');
        return hasIds ? byIds(session, action, ids, own) : byFilter(session, action, filter, yes, own);
      });
  }
}
