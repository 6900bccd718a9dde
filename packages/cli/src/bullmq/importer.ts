import type { ImportedJob, NexJob } from '@nexjob/core';
import { isNamed, messageOf } from '../errors.js';
import { jobFrom, optionsOf, type PriorityScale, priorityScale, scheduleFrom } from './convert.js';
import type { BullJob, BullScheduler, BullSource } from './source.js';

/** A job or scheduler that stays behind. */
export interface NotCarried {
  readonly queue: string;
  readonly kind: 'job' | 'scheduler';
  readonly id: string;
  readonly reason: string;
}

export interface ImportListener {
  onNotCarried(item: NotCarried): void;
  /** Hears how many jobs have been read. It may throw to stop the import. */
  onProgress(read: number): void;
}

/** Brings BullMQ's queues into an instance. Without one, it only says what it would do. */
export class BullImporter {
  readonly totals = { jobs: 0, schedules: 0, alreadyThere: 0, notCarried: 0, paused: [] as string[] };
  private read = 0;

  constructor(
    private readonly source: BullSource,
    private readonly nexjob: NexJob | undefined,
    private readonly listener: ImportListener,
  ) {}

  /** `schedulers` are those of every queue, since their ids share one space here. */
  async importQueue(queue: string, schedulers: readonly BullScheduler[]): Promise<void> {
    const { source, nexjob } = this;
    if (await source.isPaused(queue)) {
      await nexjob?.control.pauseQueue(queue);
      this.totals.paused.push(queue);
    }
    const own = schedulers.filter((each) => each.queue === queue);
    const scale = priorityScale([
      ...(await source.priorities(queue)),
      ...own.map(({ fields }) => optionsOf(fields).priority ?? 0),
    ]);
    const shared = new Set(schedulers.filter((each) => each.queue !== queue).map(({ id }) => id));
    const carried = new Set<string | undefined>();
    for (const scheduler of own) {
      const { id } = scheduler;
      if (await this.importScheduler(shared.has(id) ? `${queue}:${id}` : id, scheduler, scale)) carried.add(id);
    }

    // One page is read while the one before it is stored.
    let storing = Promise.resolve();
    try {
      for await (const page of source.jobs(queue)) {
        // A scheduler keeps its next run as a delayed job, which the schedule will make itself.
        const jobs = page.filter(({ set, fields }) => !(set === 'delayed' && carried.has(fields.rjk) && !fields.atm));
        await storing;
        storing = this.importJobs(queue, jobs, scale);
        storing.catch(() => {});
        this.read += page.length;
        this.listener.onProgress(this.read);
      }
    } finally {
      await storing;
    }
  }

  private async importScheduler(id: string, scheduler: BullScheduler, scale: PriorityScale): Promise<boolean> {
    const where = { queue: scheduler.queue, kind: 'scheduler', id: scheduler.id } as const;
    const options = this.convert(where, () => scheduleFrom(scheduler, scale));
    if (!options) return false;
    if (await this.nexjob?.control.getRecurring(id)) {
      this.totals.alreadyThere++;
      return true;
    }
    try {
      await this.nexjob?.recurring(id, options);
    } catch (error) {
      if (!isNamed(error, 'ConfigurationError', 'InvalidInputError')) throw error;
      this.leave({ ...where, reason: messageOf(error) });
      return false;
    }
    this.totals.schedules++;
    return true;
  }

  private async importJobs(queue: string, page: readonly BullJob[], scale: PriorityScale): Promise<void> {
    const converted: { id: string; job: ImportedJob }[] = page.flatMap((each) => {
      const job = this.convert({ queue, kind: 'job', id: each.id }, () => jobFrom(queue, each, scale));
      return job ? { id: each.id, job } : [];
    });
    const outcomes = await this.nexjob?.control.importJobs(converted.map(({ job }) => job));
    for (const [index, { id }] of converted.entries()) {
      const outcome = outcomes?.[index];
      if (outcome && 'refused' in outcome) this.leave({ queue, kind: 'job', id, reason: outcome.refused });
      else this.totals[outcome?.duplicate ? 'alreadyThere' : 'jobs']++;
    }
  }

  private convert<T>(where: Omit<NotCarried, 'reason'>, make: () => T): T | undefined {
    try {
      return make();
    } catch (error) {
      this.leave({ ...where, reason: messageOf(error) });
      return undefined;
    }
  }

  private leave(item: NotCarried): void {
    this.totals.notCarried++;
    this.listener.onNotCarried(item);
  }
}
