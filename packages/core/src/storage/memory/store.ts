import { type Clock, nextTurn } from '../../support/clock.js';
import type {
  Claim,
  GetOptions,
  JobPage,
  JobPosition,
  JobQuery,
  Lane,
  Listener,
  Promotion,
  Pulse,
  RecordQuery,
  StateCount,
  Store,
  StoredFormat,
  Write,
} from '../contract.js';
import type { FinishedState, JobMove, StoredJob, StoredRecord } from '../rows.js';
import { endOf, JobTable, startOf } from './job-table.js';
import { RecordTable } from './record-table.js';
import { search } from './search.js';
import { takeWhile } from './sorted.js';

/** What all connections to one memory storage share. It stands where other providers have a server. */
export class MemoryData {
  format: StoredFormat = { format: 0, oldestUsable: 0 };
  readonly jobs = new JobTable();
  readonly records = new RecordTable();
  readonly listeners = new Map<MemoryStore, Listener>();
}

/** One connection. No method awaits anything before its work is done, which is what makes each of them atomic. */
export class MemoryStore implements Store {
  readonly #shared: MemoryData;
  readonly #clock: Clock;
  #closed = false;

  constructor(shared: MemoryData, clock: Clock) {
    this.#shared = shared;
    this.#clock = clock;
  }

  get #data(): MemoryData {
    if (this.#closed) throw new Error('This connection to the memory storage is closed.');
    return this.#shared;
  }

  async pulse(nodes: readonly string[]): Promise<Pulse> {
    const listening = new Set(Array.from(this.#data.listeners.values(), ({ node }) => node));
    const connected = nodes.filter((node) => listening.has(node));
    return { now: this.#clock.now(), server: 'memory', certain: true, connected, format: this.#data.format };
  }

  async insert(fresh: readonly StoredJob[]): Promise<void> {
    const { jobs } = this.#data;
    // An insert is all or none, so one job that exists shows that this call is a repeat.
    if (fresh.some(({ id }) => jobs.find(id))) return;
    for (const job of fresh) jobs.add(job);
    // As a server's reply would, or a loop of enqueues would hold the event loop.
    await nextTurn(this.#clock);
  }

  async claim({ node, revision, startedAt, takes }: Claim): Promise<StoredJob[][]> {
    const { jobs } = this.#data;
    return takes.map(({ queue, lane, partition, limit }) => {
      const waiting = jobs.scan(queue, 'enqueued', startOf(lane, partition));
      return takeWhile(waiting, limit, (job) => job.lane === lane && job.partition === partition).map((job) =>
        jobs.copy(jobs.move({ job, state: 'processing', node, startedAt, attempts: job.attempts + 1 }, revision)),
      );
    });
  }

  async settle(moves: readonly JobMove[], revision: string): Promise<boolean[]> {
    const { jobs } = this.#data;
    return moves.map((move) => {
      if (jobs.find(move.job.id)?.revision === revision) return true;
      if (!jobs.allows(move)) return false;
      jobs.move(move, revision);
      return true;
    });
  }

  async commit({ revision, inserts, moves, records: changes }: Write): Promise<boolean> {
    const { jobs, records } = this.#data;
    const isRepeat =
      inserts.some(({ id }) => jobs.find(id)) ||
      moves.some(({ job }) => jobs.find(job.id)?.revision === revision) ||
      changes.some((change) => records.revisionOf(change) === revision);
    if (isRepeat) return true;

    if (!moves.every((move) => jobs.allows(move))) return false;
    if (!changes.every((change) => records.revisionOf(change) === change.expected)) return false;

    for (const job of inserts) jobs.add(job);
    for (const move of moves) {
      if (move.remove) jobs.remove(move.job.id);
      else jobs.move(move, revision);
    }
    for (const change of changes) records.change(change, revision);
    return true;
  }

  async promote(queues: readonly string[], now: number, limit: number): Promise<Promotion> {
    const { jobs } = this.#data;
    const lanes: Lane[] = [];
    let left = limit;
    let nextRunAt: number | undefined;
    for (const queue of queues) {
      const due = takeWhile(jobs.scan(queue, 'scheduled'), left, ({ runAt }) => runAt <= now);
      left -= due.length;
      for (const job of due) jobs.move({ job, state: 'enqueued' }, job.revision);
      for (const lane of new Set(due.map((job) => job.lane))) lanes.push({ queue, lane });

      const [next] = jobs.scan(queue, 'scheduled');
      if (next) nextRunAt = Math.min(next.runAt, nextRunAt ?? next.runAt);
    }
    return { lanes, nextRunAt };
  }

  async lanes(queues: readonly string[], options?: { sizes?: boolean }): Promise<Lane[]> {
    const { jobs } = this.#data;
    const oldestIn = (queue: string, lane: string) =>
      this.#heads(queue, startOf(lane, ''), Infinity).reduce((min, job) => Math.min(min, job.runAt), Infinity);
    return queues.flatMap((queue) =>
      Array.from(jobs.laneSizes(queue), ([lane, size]) =>
        options?.sizes ? { queue, lane, size, oldestRunAt: oldestIn(queue, lane) } : { queue, lane },
      ),
    );
  }

  async partitions(queue: string, lane: string, after: string, limit: number): Promise<string[]> {
    return this.#heads(queue, endOf(lane, after), limit).map((job) => job.partition);
  }

  /** The first job of each partition of a lane, from a position on. It skips the other jobs, however many there are. */
  #heads(queue: string, from: JobPosition, limit: number): StoredJob[] {
    const heads: StoredJob[] = [];
    for (let after = from; heads.length < limit; after = endOf(from.lane, heads.at(-1)!.partition)) {
      const [first] = this.#data.jobs.scan(queue, 'enqueued', after);
      if (first?.lane !== from.lane) break;
      heads.push(first);
    }
    return heads;
  }

  async get(ids: readonly string[], options?: GetOptions): Promise<StoredJob[]> {
    const { jobs } = this.#data;
    return ids.flatMap((id) => jobs.find(id) ?? []).map((row) => jobs.copy(row, options));
  }

  async search(query: JobQuery): Promise<JobPage> {
    return search(this.#data.jobs, query);
  }

  async counts(): Promise<StateCount[]> {
    return this.#data.jobs.counts();
  }

  async purge(queue: string, state: FinishedState, before: number, limit: number): Promise<number> {
    const { jobs } = this.#data;
    const old = takeWhile(jobs.scanBackwards(queue, state), limit, ({ finishedAt }) => finishedAt < before);
    for (const { id } of old) jobs.remove(id);
    return old.length;
  }

  async records(query: RecordQuery): Promise<StoredRecord[]> {
    return this.#data.records.read(query);
  }

  async recordKinds(): Promise<string[]> {
    return this.#data.records.kinds();
  }

  async notify(message: string): Promise<void> {
    for (const [store, listener] of this.#data.listeners) {
      store.#clock.defer(() => {
        if (!store.#closed) listener.onMessage(message);
      });
    }
  }

  async listen(listener: Listener): Promise<void> {
    this.#data.listeners.set(this, listener);
    listener.onState(true);
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#shared.listeners.delete(this);
  }
}
