import type { Engine } from '../engine/engine.js';
import { eventOf } from '../engine/events.js';
import type { Entry } from '../engine/records.js';
import type { Enqueued } from '../jobs/enqueue-types.js';
import { type JobMeta, metaOf } from '../jobs/meta.js';
import type { StoredJob } from '../storage/rows.js';
import { unique } from '../support/lists.js';
import { type LineHolds, wasStopped } from '../workflows/line-holds.js';
import { Debouncing } from './debouncing.js';
import { jobsOf, type KeyHolder } from './keys.js';
import type { NewJob } from './new-job.js';

const countOf = (job: StoredJob) => metaOf(job).debounce?.count ?? 0;

/** The debounce keys of one guarded write, through all its tries. */
export class DebounceKeys {
  /** What the current try does for each key. */
  readonly debouncings = new Map<string, Debouncing>();
  /** The keys for which another producer's enqueue came between two tries. */
  readonly overtaken = new Set<string>();
  /** The stored job that the write has replaced for each key. */
  readonly written = new Map<string, StoredJob>();
  /** The job that each key named at the first try. */
  private readonly firstSeen = new Map<string, StoredJob>();
  private holders = new Map<string, KeyHolder>();
  private jobs: ReadonlyMap<string, StoredJob> = new Map();
  private stopping: Pick<Set<string>, 'has'> = new Set();
  /** A job for each enqueue of the current try that replaced one. */
  private replaced: StoredJob[] = [];

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'events'>,
    private readonly holds: Pick<LineHolds, 'of'>,
    private readonly tx: unknown,
  ) {}

  /** Begins a try, given the keys' records and the jobs that they name. */
  async begin(records: readonly Entry<KeyHolder>[], jobs: ReadonlyMap<string, StoredJob>): Promise<void> {
    this.holders = new Map(records.map(({ key, value }) => [key, value]));
    this.jobs = jobs;
    this.debouncings.clear();
    this.replaced = [];
    const stopped = records.flatMap(({ value }) => jobsOf(value)).filter((id) => wasStopped(jobs.get(id)));
    if (stopped.length > 0) this.stopping = await this.holds.of(unique(stopped), this.tx);
  }

  /** The keys whose jobs have changed since the snapshot of the caller's transaction. Their records would not show it. */
  async hidden(): Promise<string[]> {
    const latest = await this.engine.store.get([...this.holders.values()].map(({ job }) => job));
    return [...this.holders].flatMap(([key, { job }]) => {
      const [inside, outside] = [this.jobs.get(job), latest.get(job)];
      return inside?.revision === outside?.revision && inside?.state === outside?.state ? [] : key;
    });
  }

  /** Applies an enqueue, whose job gets `id` if it is a new one. */
  add(key: string, job: NewJob, id: string, now: number, relations: JobMeta | undefined): Enqueued {
    const holder = this.holders.get(key);
    // An earlier try stored it, although its reply was lost.
    if (holder && jobsOf(holder).includes(id)) return { id, duplicate: false };
    if (holder && this.isOvertaken(key, holder)) return { id: holder.job, duplicate: true };

    const debouncing = this.debouncings.get(key) ?? new Debouncing(holder, this.jobs, this.stopping);
    this.debouncings.set(key, debouncing);
    const duplicate = debouncing.add(job, id, now, relations);
    if (duplicate) this.replaced.push(debouncing.row!);
    return { id: debouncing.row!.id, duplicate };
  }

  /** Called when the current try has been stored. */
  onStored(revision: string): void {
    const { events } = this.engine;
    for (const [key, { row, isNew }] of this.debouncings) if (!isNew) this.written.set(key, { ...row!, revision });
    if (this.tx !== undefined || !events.heard('debounced')) return;
    for (const job of this.replaced) events.emit('debounced', eventOf(job));
  }

  /**
   * If another producer's enqueue was stored during this call, neither came first, so this one counts as the one that was
   * replaced and need not be written. That is why no producer starves on a busy key.
   */
  private isOvertaken(key: string, holder: KeyHolder): boolean {
    const current = this.jobs.get(holder.job);
    // What a transaction has changed is not visible yet, so the other producer's job could miss it.
    if (!current || this.tx !== undefined) return false;
    const first = this.firstSeen.get(key) ?? current;
    this.firstSeen.set(key, first);
    if (first === current) return false;
    if (current.id === first.id ? countOf(current) > countOf(first) : holder.after?.includes(first.id)) {
      this.overtaken.add(key);
    }
    return this.overtaken.has(key);
  }
}
