import * as v from 'valibot';
import type { Engine } from '../engine/engine.js';
import type { JobBuilder } from '../enqueue/job-builder.js';
import { describeClash, type IdempotencyKeys } from '../enqueue/keys.js';
import { runAtOf } from '../enqueue/new-job.js';
import { enqueueOptions } from '../enqueue/options.js';
import { ConfigurationError, NexJobError } from '../errors.js';
import type { EnqueueOptions } from '../jobs/enqueue-types.js';
import { parseInput } from '../jobs/input.js';
import { isSideLane, laneFor } from '../jobs/lanes.js';
import { type JobMeta, metaOf, metaText } from '../jobs/meta.js';
import { changeTo, dueTimeOf, waitingState } from '../jobs/transitions.js';
import { isFinished, type StoredJob } from '../storage/rows.js';
import { checkOptions } from '../support/options.js';
import { normalId } from './queries.js';

/** What `updateJob` changes. Whatever is left out stays as it is. */
export interface JobUpdate extends Pick<EnqueueOptions, 'delay' | 'runAt' | 'priority' | 'queue' | 'tags'> {
  /** Takes the place of the whole input. */
  input?: unknown;
  /** Your open transaction: the job changes if and when that commits. */
  tx?: unknown;
}

const { delay, runAt, priority, queue, tags, tx } = enqueueOptions.entries;

const jobUpdate = v.pipe(
  v.strictObject({ input: v.optional(v.unknown()), delay, runAt, priority, queue, tags, tx }),
  v.check(({ delay, runAt }) => delay === undefined || runAt === undefined, '"delay" and "runAt" exclude each other'),
  v.check(
    ({ tx: _, ...changes }) => Object.values(changes).some((value) => value !== undefined),
    'needs at least one of "input", "delay", "runAt", "priority", "queue" and "tags"',
  ),
);

type CheckedUpdate = v.InferOutput<typeof jobUpdate>;

/** Changes jobs that are neither running nor ended. */
export class Updates {
  constructor(
    private readonly engine: Pick<Engine, 'store' | 'writer' | 'jobs' | 'config'>,
    private readonly builder: JobBuilder,
    private readonly keys: IdempotencyKeys,
  ) {}

  readonly updateJob = async (given: unknown, changes: unknown): Promise<boolean> => {
    const { store, writer } = this.engine;
    const id = normalId('updateJob', given);
    const update = checkOptions('updateJob', jobUpdate, changes);
    const { tx } = update;
    writer.checkTransaction(tx);
    if (id === undefined) return false;
    await store.ready(tx);
    return writer.untilApplied('update a job', async () => {
      const job = (await store.get([id], { tx })).get(id);
      if (!job || job.state === 'processing' || isFinished(job.state)) return false;
      const wanted = await this.updated(job, update);
      const records = wanted.queue === job.queue ? [] : await this.keys.carryOver(job, wanted.queue, store.now(), tx);
      if (!Array.isArray(records)) {
        throw new NexJobError(
          `Job ${id} was not moved to the queue "${wanted.queue}", where ${describeClash(records)}`,
        );
      }
      return (
        (await writer.commit({ moves: [{ ...changeTo(job, wanted), event: 'updated' }], records }, { tx })) || undefined
      );
    });
  };

  private async updated(stored: StoredJob, update: CheckedUpdate): Promise<StoredJob> {
    const before = metaOf(stored);
    if (before.unreadable !== undefined)
      throw new NexJobError(`Job ${stored.id} was not updated: its options cannot be read`);
    const withInput = update.input === undefined ? undefined : await this.withInput(stored, before, update);
    const { queue = stored.queue, tags = stored.tags, priority = before.priority } = update;
    const job = { ...stored, queue, tags, ...withInput?.fields };
    if (before.ordered && (queue !== stored.queue || job.partition !== stored.partition)) {
      const field = queue === stored.queue ? 'partition' : '"queue"';
      throw new ConfigurationError(`updateJob: job ${job.id} is ordered, so its ${field} cannot change`);
    }
    const now = this.engine.store.now();
    const isRetimed = (update.delay ?? update.runAt) !== undefined;
    const runAt = isRetimed ? runAtOf(update, now) : dueTimeOf(stored, before, now);
    const timing: JobMeta = {
      givenRunAt: runAt > now ? update.runAt : undefined,
      deadline: before.deadline && before.deadlineAfter && runAt + before.deadlineAfter,
    };
    const takesKeys = queue !== stored.queue && (before.idempotencyKey ?? before.debounce) !== undefined;
    const firstQueue = before.firstQueue ?? (takesKeys ? stored.queue : undefined);
    const meta = { ...before, firstQueue, ...withInput?.meta, ...(isRetimed && timing), priority };
    const lane = laneFor(job, meta, isSideLane(job.lane));
    return { ...job, state: waitingState(meta, runAt, now), lane, runAt, meta: metaText(meta) };
  }

  /** The input is checked as at enqueue, if this instance has the job's schema. */
  private async withInput(job: StoredJob, meta: JobMeta, { input, tx }: CheckedUpdate) {
    const own = this.engine.jobs.get(job.name);
    const partition = (await this.hasDerivedPartition(job, meta, tx)) ? undefined : job.partition || undefined;
    const built = await this.builder.one(job.name, input, { queue: job.queue, partition, debounce: false, tx }, {});
    const version = own ? own.policy.version : Math.max(built.policy.version, meta.version ?? 1);
    const isMoved = meta.debounce && built.partition !== job.partition;
    const debounce = isMoved ? { partition: job.partition, ...meta.debounce } : meta.debounce;
    return {
      fields: { input: built.input, partition: built.partition },
      meta: { version: version === 1 ? undefined : version, unfit: undefined, debounce },
    };
  }

  /** Whether the job's partition came from its input, and not from the `partition` option. */
  private async hasDerivedPartition({ id, name, partition }: StoredJob, { version = 1 }: JobMeta, tx: unknown) {
    const spec = this.engine.jobs.get(name)?.spec;
    if (!spec?.partition) return false;
    const whole = (await this.engine.store.get([id], { bodies: true, tx })).get(id);
    try {
      return (
        spec.partition((await parseInput(spec, whole?.input ?? '', version, this.engine.config)).value) === partition
      );
    } catch {
      // The old input may be the very thing that is being mended.
      return true;
    }
  }
}
