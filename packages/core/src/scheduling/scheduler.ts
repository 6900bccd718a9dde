import type { Peers } from '../cluster/peers.js';
import type { Poller } from '../cluster/poller.js';
import type { Settings } from '../cluster/settings.js';
import type { Engine } from '../engine/engine.js';
import { END_OF_TIME, type Entry } from '../engine/records.js';
import { StoppedError, StorageUnavailableError } from '../errors.js';
import { messageOf, summaryOrStandIn } from '../jobs/failure.js';
import { type Transition, wake } from '../jobs/transitions.js';
import { isFinished, type RecordChange, type StoredJob } from '../storage/rows.js';
import { bisect } from '../support/bisect.js';
import { backoff } from '../support/clock.js';
import { batches } from '../support/lists.js';
import { Loop, type LoopHost } from '../support/loop.js';
import { scheduleName } from './options.js';
import { advanced, longestJitter, overlapCandidates, rewound, type Schedule, withJob } from './schedule.js';
import { needsRewinding, type ScheduleStore } from './schedule-store.js';

const READ_SIZE = 2000;
const WRITE_SIZE = 500;
/** How long a schedule that cannot fire is left alone. */
const RETRY_AFTER = 60_000;
/** How many of the schedules that are due first are checked for a step of the clock, and how often. */
const SAMPLE_SIZE = 10;
const POLLS_BETWEEN_SAMPLES = 30;

type Due = Entry<Schedule>;

/**
 * Whether a job is waiting out the delay after a failed attempt, unless its handler chose that delay. A job that sleeps
 * or has been snoozed has no start time.
 */
const isBackingOff = (job: StoredJob | undefined, now: number): job is StoredJob =>
  job?.state === 'scheduled' &&
  job.startedAt > 0 &&
  job.runAt > now &&
  summaryOrStandIn(job.error)?.name !== 'RetryAfterError';

/**
 * Fires the schedules that are due. Nodes take turns by their rank among their peers, so a later one acts only if those
 * before it have not. When several do act, the guard on each record picks the winner.
 */
export class Scheduler {
  private readonly loop: Loop;
  private readonly rewinding: Loop;
  /** The `elapsed` time at which this node started. */
  private startedAt = 0;
  private steppedBack = false;
  private losses = 0;
  private stopped = false;

  constructor(
    private readonly engine: LoopHost & Pick<Engine, 'store' | 'writer' | 'notifications'>,
    private readonly settings: Settings,
    private readonly poller: Poller,
    private readonly peers: Pick<Peers, 'delay'>,
    private readonly schedules: ScheduleStore,
  ) {
    this.loop = new Loop(engine, 'firing recurring jobs', () => this.round());
    this.rewinding = new Loop(engine, 'checking recurring jobs against the clock', () => this.rewind());
  }

  /** Why the last round failed, if it did. */
  get failure(): unknown {
    return this.loop.failure;
  }

  start(): void {
    this.startedAt = this.engine.clock.elapsed();
    this.engine.store.time.onStep((step) => {
      this.steppedBack ||= step <= 0;
      this.rewinding.wake();
    });
    this.rewinding.wake();
    this.engine.notifications.on('schedules', () => this.loop.wake(this.peers.delay()));
    this.poller.onPoll(this.loop.wake);
    this.loop.wake();
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await Promise.all([this.loop.stop(), this.rewinding.stop()]);
  }

  async isPending(): Promise<boolean> {
    return (await this.schedules.records.due(this.engine.store.now(), 1)).length > 0;
  }

  /** Corrects the schedules that a step back of the clock left in the future. It samples, in case no node saw the step. */
  private async rewind(): Promise<number> {
    const { store, writer, notifications } = this.engine;
    const { schedules } = this;
    const isAhead = (entry: Due) => !store.time.inDoubt && needsRewinding(entry, store.now());
    if (this.steppedBack || (await schedules.records.due(END_OF_TIME, SAMPLE_SIZE)).some(isAhead)) {
      const ahead = (await schedules.records.all()).filter(isAhead);
      const now = Math.floor(store.now());
      await writer.commitEach(ahead.map((entry) => ({ records: [schedules.put(entry, rewound(entry.value, now))] })));
      if (ahead.length > 0) notifications.send('schedules');
      this.steppedBack = false;
    }
    return POLLS_BETWEEN_SAMPLES * this.settings.pollingInterval;
  }

  private async round(): Promise<number> {
    const { store, clock } = this.engine;
    const { pollingInterval } = this.settings;
    // An idle node reads one record at most, however many schedules there are.
    const [first] = await this.schedules.records.due(store.now() + pollingInterval, 1);
    if (!first) return Infinity;
    if (first.dueAt > store.now()) return first.dueAt - store.now() + this.peers.delay();

    const due = await this.schedules.records.due(store.now(), READ_SIZE);
    const writes = batches(due, WRITE_SIZE, ({ value }) => 2 * value.definition.input.length);
    // Each node begins at a batch of its own, and backs off when another node has fired it.
    writes.push(...writes.splice(0, Math.floor(clock.random() * writes.length)));
    for (const batch of writes) {
      if (this.stopped || (await this.fireApart(batch))) continue;
      return backoff(clock, this.losses++, 40, 250) + this.peers.delay();
    }
    this.losses = 0;
    return 0;
  }

  /** Fires a batch, putting off any schedule that cannot fire. Answers `false` if another node got in first. */
  private async fireApart(batch: readonly Due[]): Promise<boolean> {
    let won = true;
    await bisect(batch, async (some) => {
      try {
        won &&= await this.fire(some);
      } catch (error) {
        if (error instanceof StorageUnavailableError || error instanceof StoppedError) throw error;
        if (some.length > 1) return false;
        won = await this.putOff(some[0]!, error);
      }
      return true;
    });
    return won;
  }

  private async fire(batch: readonly Due[]): Promise<boolean> {
    const { schedules } = this;
    const { store, clock } = this.engine;
    const earlier = await store.get(batch.flatMap(({ value }) => overlapCandidates(value)));
    const unfinished = (id: string) => !isFinished(earlier.get(id)?.state ?? 'purged');
    const records: RecordChange[] = [];
    const jobs: StoredJob[] = [];
    const retries: Transition[] = [];
    const present = store.now();
    for (const entry of batch) {
      if (entry.value.removedAt !== undefined) {
        records.push(schedules.records.delete(entry));
        continue;
      }
      // The reading of the store's clock may have been corrected backwards since the record was found due.
      const now = Math.max(Math.floor(present), entry.dueAt);
      const { schedule, occurrence, overlapped } = advanced(entry.value, {
        now,
        since: store.timeAt(this.startedAt),
        busy: overlapCandidates(entry.value).some(unfinished),
      });
      // The retry stands in for the job that cannot be made, or a long backoff would stall the schedule.
      for (const job of overlapped ? overlapCandidates(schedule).map((id) => earlier.get(id)) : []) {
        if (isBackingOff(job, now)) retries.push(wake(job, now));
      }
      if (occurrence === undefined) records.push(schedules.put(entry, schedule));
      else {
        const job = schedules.jobOf(
          schedule,
          now,
          schedule.definition.jitter && clock.random() * longestJitter(schedule, now),
        );
        jobs.push(job);
        records.push(schedules.put(entry, withJob(schedule, { jobId: job.id, at: occurrence })));
      }
    }
    return schedules.commit(records, jobs, retries);
  }

  private putOff(entry: Due, error: unknown): Promise<boolean> {
    const problem = { message: messageOf(error), retryAt: Math.floor(this.engine.store.now()) + RETRY_AFTER };
    this.engine.report(error, `firing ${scheduleName(entry.value.id)}`);
    return this.schedules.commit([this.schedules.put(entry, { ...entry.value, problem })], []);
  }
}
