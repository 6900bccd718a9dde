import type { Engine } from '../engine/engine.js';
import { type Entry, Records } from '../engine/records.js';
import { rowOf } from '../enqueue/new-job.js';
import { lineOf } from '../jobs/effects.js';
import type { Transition } from '../jobs/transitions.js';
import type { RecordChange, StoredJob } from '../storage/rows.js';
import { Batcher } from '../support/batcher.js';
import { digest, timeOf } from '../support/ids.js';
import type { OrderedPartitions } from '../workflows/ordered-partitions.js';
import { dueAtOf, isAhead, rewound, type Schedule } from './schedule.js';

/** Gives a schedule's new state, or the same one to leave it. It may be asked again if another node gets in first. */
export type Edit = (current: Schedule | undefined, now: number) => Schedule | undefined;

/** Whether a schedule was written, or moved on, before the store's clock stepped back. */
export const needsRewinding = ({ revision, value }: Entry<Schedule>, now: number): boolean =>
  isAhead(Math.max(timeOf(revision), value.passed ?? 0), now);

interface Request {
  readonly key: string;
  readonly edit: Edit;
  readonly weight: number;
  resolve(): void;
  reject(error: unknown): void;
}

/** The stored schedules. Edits that arrive together share a read and a write, and apply in the order of the calls. */
export class ScheduleStore {
  readonly records: Records<Schedule>;
  private readonly edits: Batcher<Request>;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'writer' | 'clock' | 'notifications'>,
    private readonly lines: OrderedPartitions,
  ) {
    this.records = new Records(engine.store, 'schedule');
    this.edits = new Batcher(engine.clock, {
      size: 500,
      inFlight: 1,
      weigh: (request) => request.weight,
      send: (batch) => this.send(batch),
    });
  }

  /** Those of these schedules that exist and have not been removed. */
  async find(ids: readonly string[]): Promise<Entry<Schedule>[]> {
    const found = await this.records.get(ids.map((id) => digest(id)));
    return [...found.values()].filter(({ value }) => value.removedAt === undefined);
  }

  /** `weight` is how much text the edit adds. */
  edit(id: string, edit: Edit, weight = 0): Promise<void> {
    return new Promise((resolve, reject) => this.edits.add({ key: digest(id), edit, weight, resolve, reject }));
  }

  /** Resolves once every edit so far has its answer. */
  flush(): Promise<void> {
    return this.edits.empty.reached();
  }

  /** Writes a schedule, provided that it is still as `seen`. */
  put(seen: Entry<Schedule> | undefined, schedule: Schedule): RecordChange {
    return this.records.put(seen?.key ?? digest(schedule.id), seen, schedule, dueAtOf(schedule));
  }

  /** The row of a job that a schedule makes now. */
  jobOf({ id, definition: { policy, options, input } }: Schedule, now: number, delay = 0): StoredJob {
    const job = { policy, options, input, partition: options.partition ?? '', meta: { recurringId: id } };
    return rowOf(job, this.engine.store.newId(now), now, Math.floor(now + delay));
  }

  /** Stores jobs together with the schedules that made them, or nothing if any of those has changed. */
  async commit(
    records: readonly RecordChange[],
    inserts: readonly StoredJob[],
    moves: readonly Transition[] = [],
  ): Promise<boolean> {
    const ordered = inserts.filter((job) => job.state === 'held');
    return this.engine.writer.commit({
      inserts,
      moves,
      records: [...records, ...(await this.lines.join(ordered))],
      followUp: { lines: ordered.map(lineOf) },
    });
  }

  private async send(batch: readonly Request[]): Promise<void> {
    try {
      const refusals = await this.engine.writer.untilApplied('change a recurring job', () => this.attempt(batch));
      for (const [request, error] of refusals) request.reject(error);
      for (const request of batch) request.resolve();
    } catch (error) {
      for (const request of batch) request.reject(error);
    }
  }

  private async attempt(batch: readonly Request[]): Promise<Map<Request, unknown> | undefined> {
    const { store, writer, notifications } = this.engine;
    const seen = await this.records.get(batch.map((request) => request.key));
    const now = Math.floor(store.now());
    const edited = new Map<string, Schedule>();
    const refusals = new Map<Request, unknown>();
    for (const [key, entry] of seen) if (needsRewinding(entry, now)) edited.set(key, rewound(entry.value, now));
    for (const request of batch) {
      const { key, edit } = request;
      try {
        const schedule = edit(edited.get(key) ?? seen.get(key)?.value, now);
        if (schedule) edited.set(key, schedule);
      } catch (error) {
        refusals.set(request, error);
      }
    }
    // A boot that changes nothing writes nothing, and so gets in the way of no node that is firing.
    const records = [...edited]
      .map(([key, schedule]) => this.put(seen.get(key), schedule))
      .filter(({ key, value }) => value !== JSON.stringify(seen.get(key)?.value));
    if (!(await writer.commit({ records }))) return undefined;
    if (records.length > 0) notifications.send('schedules');
    return refusals;
  }
}
