import type { Engine } from '../engine/engine.js';
import { END_OF_TIME } from '../engine/records.js';
import type { StepInfo } from '../jobs/types.js';
import { stepsOf } from '../jobs/view.js';
import { isFinished, type StoredJob } from '../storage/rows.js';

const WAITS_NAMED = 3;

function describe({ kind, name, signal }: StepInfo, unfinished: readonly string[]): string {
  const at = JSON.stringify(name);
  if (signal) return `for the signal ${JSON.stringify(signal.name)} with key ${JSON.stringify(signal.key)} at ${at}`;
  if (kind === 'invoke')
    return `for ${unfinished.length === 1 ? `job ${unfinished[0]}` : `${unfinished.length} jobs`} at ${at}`;
  return kind === 'sleep' ? `for its sleep ${at} to end` : `to try its step ${at} again`;
}

/** Says what a suspended job, read with its notes, is waiting for. The latest waits are named first. */
export async function explainWaits({ store, config }: Pick<Engine, 'store' | 'config'>, job: StoredJob) {
  const open = stepsOf(job, config)
    .steps.filter(({ status }) => status === 'waiting')
    .reverse();
  const invoked = await store.get(open.flatMap(({ jobs = [] }) => jobs));
  const unfinishedIn = ({ jobs = [] }: StepInfo) =>
    jobs.filter((id) => !isFinished(invoked.get(id)?.state ?? 'purged'));
  const jobs = open.flatMap(unfinishedIn).sort();
  const named = open.slice(0, WAITS_NAMED).map((wait) => describe(wait, unfinishedIn(wait)));
  const more = open.length > WAITS_NAMED ? `, and at ${open.length - WAITS_NAMED} more` : '';
  const until = job.runAt < END_OF_TIME ? new Date(job.runAt) : undefined;
  const waitsFor = (kind: StepInfo['kind']) => open.some((wait) => wait.kind === kind);
  return {
    reason: waitsFor('signal') ? 'awaitingSignal' : waitsFor('invoke') ? 'awaitingInvokedJobs' : 'notDue',
    message: `It is waiting${named.length > 0 ? ' ' : ''}${named.join(', and ')}${more}${until ? `, until ${until.toISOString()}` : ''}`,
    ...(until && { until }),
    ...(jobs.length > 0 && { jobs }),
  } as const;
}
