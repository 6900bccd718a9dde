import type { Burst } from '../jobs/debounce.js';
import { type JobMeta, metaOf } from '../jobs/meta.js';
import { changeTo, dueTimeOf, type Transition } from '../jobs/transitions.js';
import { isFinished, type StoredJob } from '../storage/rows.js';
import type { Edge } from '../workflows/dependencies.js';
import { jobsOf, type KeyHolder } from './keys.js';
import { type NewJob, rowOf, runAtOf } from './new-job.js';

/** A job that left steps or a checkpoint is in the middle of a run, and an update may have given one to another tenant. */
const isReplaceable = (job: StoredJob, meta: JobMeta, by: NewJob) =>
  job.state !== 'processing' && !meta.resumes && job.partition === by.partition;

/**
 * What one write does for one debounce key. Each enqueue replaces the key's waiting job. If there is none, it makes one,
 * which waits for the run that is under way as a child does for its parent.
 */
export class Debouncing {
  /** The key's waiting job as this write leaves it. */
  row: StoredJob | undefined;
  private stored: StoredJob | undefined;
  /** The ids of the key's jobs that a new one must wait for, and the latest of them that has not ended. */
  private readonly ahead: readonly string[];
  private readonly latest: StoredJob | undefined;

  /** `stopping` has the jobs that were cancelled or deleted while they ran, and whose handlers may still be at work. */
  constructor(holder: KeyHolder | undefined, jobs: ReadonlyMap<string, StoredJob>, stopping: Pick<Set<string>, 'has'>) {
    const isUnfinished = (id: string) => !isFinished(jobs.get(id)?.state ?? 'purged');
    this.ahead = holder ? jobsOf(holder).filter((id) => isUnfinished(id) || stopping.has(id)) : [];
    this.latest = jobs.get(this.ahead.find(isUnfinished) ?? '');
  }

  get isNew(): boolean {
    return this.stored === undefined;
  }

  /** The move that replaces a stored job, unless `row` is a new one. */
  get move(): Transition | undefined {
    return this.stored && changeTo(this.stored, this.row!);
  }

  /** What a new job waits for. */
  get edges(): Edge[] {
    const { ahead, row } = this;
    return ahead.map((parent, position) => ({ parent, child: row!.id, position, parentCount: ahead.length }));
  }

  /** Applies an enqueue, whose job gets `id` if it is a new one. Says whether it replaced another. */
  add(job: NewJob, id: string, now: number, relations: JobMeta | undefined): boolean {
    const waiting = this.row ?? this.latest;
    const meta = waiting && metaOf(waiting);
    if (waiting && meta && (this.row || isReplaceable(waiting, meta, job))) {
      if (!this.row) this.stored = waiting;
      this.row = replacement(job, waiting, meta, now);
      return true;
    }
    const after = this.ahead.length > 0 ? this.ahead : undefined;
    const debounce = { key: job.debounce!.key, since: Math.floor(now), count: 1, after };
    const behind = after && ({ waiting: after.length, runsIfParentFails: true } as const);
    const own = { ...job.meta, ...relations, ...behind, debounce };
    this.row = rowOf({ ...job, meta: own }, id, now, dueTime(job, debounce, now));
    return false;
  }
}

/** A job whose wait is over keeps its position in the lane, so that enqueues cannot push it back for ever. */
function dueTime({ options, debounce }: NewJob, { since }: Burst, now: number, before = Math.floor(now)): number {
  const { wait, maxWait = Infinity } = debounce!;
  const isDelayed = (options.delay ?? options.runAt) !== undefined;
  if (wait === 0 && !isDelayed) return before;
  const waitEnds = wait === 0 ? 0 : Math.min(Math.ceil(now + wait), since + maxWait);
  const runAt = Math.max(waitEnds, runAtOf(options, now));
  return runAt > now ? runAt : Math.min(runAt, before);
}

/** The job takes all of the last enqueue, and keeps its ties to other jobs. One that has failed starts afresh. */
export function replacement(job: NewJob, old: StoredJob, meta: JobMeta, now: number, revision = ''): StoredJob {
  const { waiting, runsIfParentFails, followed, children, ordered, held, errors, retries, firstQueue } = meta;
  const hasRun = old.attempts > 0;
  const debounce: Burst = {
    key: job.debounce!.key,
    since: Math.floor(hasRun ? now : Math.min(now, meta.debounce?.since ?? now)),
    count: (meta.debounce?.count ?? 1) + 1,
    after: meta.debounce?.after,
  };
  const kept = {
    ...job.meta,
    waiting,
    runsIfParentFails,
    followed,
    children,
    ordered,
    held,
    errors,
    retries,
    firstQueue,
    debounce,
  };
  const runAt = dueTime(job, debounce, now, hasRun ? undefined : dueTimeOf(old, meta, now));
  const { id, queue, startedAt, node, error } = old;
  return Object.assign(rowOf({ ...job, meta: kept }, id, now, runAt), { queue, revision, startedAt, node, error });
}
