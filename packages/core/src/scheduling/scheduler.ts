import type { Poller } from '../cluster/poller.js';
import type { Settings } from '../cluster/settings.js';
import type { Engine } from '../engine/engine.js';
import type { Entry } from '../engine/records.js';
import { StoppedError, StorageUnavailableError } from '../errors.js';
import { messageOf } from '../jobs/failure.js';
import { isFinished, type RecordChange, type StoredJob } from '../storage/rows.js';
import { backoff } from '../support/clock.js';
import { batches, halves } from '../support/lists.js';
import { Loop } from '../support/loop.js';
import type { Book } from './book.js';
import { scheduleName } from './options.js';
import { advanced, rivalsOf, type Schedule, withJob } from './schedule.js';

const READ_SIZE = 2000;
const WRITE_SIZE = 500;
/** How long a schedule that cannot fire is left alone. */
const RETRY_AFTER = 60_000;

type Due = Entry<Schedule>;

/** Fires the schedules that are due. Every started node does this, and the guard on each record picks the winner. */
export class Scheduler {
  private readonly loop: Loop;
  private since = 0;
  private losses = 0;
  private stopped = false;

  constructor(
    private readonly engine: Engine,
    private readonly settings: Settings,
    private readonly poller: Poller,
    private readonly book: Book,
  ) {
    this.loop = new Loop(engine, 'firing recurring jobs', () => this.round());
  }

  /** Why the last round failed, if it did. */
  get failure(): unknown {
    return this.loop.failure;
  }

  start(): void {
    this.since = this.engine.store.now();
    this.engine.notifications.on('schedules', () => this.loop.wake());
    this.poller.onPoll(() => this.loop.wake());
    this.loop.wake();
  }

  stop(): Promise<void> {
    this.stopped = true;
    return this.loop.stop();
  }

  private async round(): Promise<number> {
    const { store, clock } = this.engine;
    const { pollingInterval } = this.settings;
    // An idle node reads one record at most, however many schedules there are.
    const [first] = await this.book.records.due(store.now() + pollingInterval, 1);
    if (!first) return Infinity;
    if (first.dueAt > store.now()) return first.dueAt - store.now();

    const due = await this.book.records.due(store.now(), READ_SIZE);
    const writes = batches(due, WRITE_SIZE, ({ value }) => 2 * value.definition.input.length);
    // Each node begins at a batch of its own, and stands back when it meets another's work.
    writes.push(...writes.splice(0, Math.floor(clock.random() * writes.length)));
    for (const batch of writes) {
      if (!this.stopped && !(await this.fireApart(batch))) return backoff(clock, this.losses++, 40, 250);
    }
    this.losses = 0;
    return 0;
  }

  /** Fires a batch. If that is refused, its halves are fired apart, until the schedule at fault stands alone. */
  private async fireApart(batch: readonly Due[]): Promise<boolean> {
    try {
      return await this.fire(batch);
    } catch (error) {
      if (error instanceof StorageUnavailableError || error instanceof StoppedError) throw error;
      if (batch.length === 1) return this.putOff(batch[0]!, error);
      for (const half of halves(batch)) if (!(await this.fireApart(half))) return false;
      return true;
    }
  }

  private async fire(batch: readonly Due[]): Promise<boolean> {
    const { book, since } = this;
    const { store } = this.engine;
    const rivals = await store.get(batch.flatMap(({ value }) => rivalsOf(value)));
    const unfinished = (id: string) => !isFinished(rivals.get(id)?.state ?? 'purged');
    const records: RecordChange[] = [];
    const jobs: StoredJob[] = [];
    const present = store.now();
    for (const entry of batch) {
      if (entry.value.removedAt !== undefined) {
        records.push(book.records.delete(entry));
        continue;
      }
      // The reading of the store's clock may have been corrected backwards since the record was found due.
      const now = Math.max(Math.floor(present), entry.dueAt);
      const { schedule, occurrence } = advanced(entry.value, {
        now,
        since,
        busy: rivalsOf(entry.value).some(unfinished),
      });
      if (occurrence === undefined) records.push(book.put(entry, schedule));
      else {
        const job = book.jobOf(schedule, now);
        jobs.push(job);
        records.push(book.put(entry, withJob(schedule, { jobId: job.id, at: occurrence })));
      }
    }
    return book.commit(records, jobs);
  }

  private putOff(entry: Due, error: unknown): Promise<boolean> {
    const problem = { message: messageOf(error), retryAt: Math.floor(this.engine.store.now()) + RETRY_AFTER };
    this.engine.report(error, `firing ${scheduleName(entry.value.id)}`);
    return this.book.commit([this.book.put(entry, { ...entry.value, problem })], []);
  }
}
