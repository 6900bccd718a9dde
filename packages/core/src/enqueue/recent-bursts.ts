import type { Engine } from '../engine/engine.js';
import { eventOf } from '../engine/events.js';
import { metaOf } from '../jobs/meta.js';
import { changeTo } from '../jobs/transitions.js';
import type { StoredJob } from '../storage/rows.js';
import { replacement } from './debouncing.js';
import type { NewJob } from './new-job.js';

const MOST_REMEMBERED = 10_000;
const LONGEST_INPUT = 2000;

/** A key's enqueues, in order. */
interface KeyedBurst {
  readonly key: string;
  readonly jobs: readonly NewJob[];
}

/**
 * The jobs that this instance last replaced for its debounce keys. One that is not due yet is most likely unchanged, so
 * it is replaced again without reading its key and its row first. The guard on its revision catches the rest.
 */
export class RecentBursts {
  private readonly jobs = new Map<string, StoredJob>();

  constructor(private readonly engine: Pick<Engine, 'store' | 'writer' | 'events'>) {}

  remember(key: string, job: StoredJob): void {
    if (this.jobs.size > MOST_REMEMBERED) this.jobs.clear();
    if (job.state === 'scheduled' && job.input!.length <= LONGEST_INPUT) this.jobs.set(key, job);
    else this.jobs.delete(key);
  }

  /** Whether a key's job is known, and is not about to start. */
  knows(key: string, now: number): boolean {
    return (this.jobs.get(key)?.runAt ?? 0) > now;
  }

  forget(key: string): void {
    this.jobs.delete(key);
  }

  /** Stores the bursts of known keys, and gives their jobs. If that meets a conflict, it gives the keys whose jobs had changed. */
  async replace(bursts: readonly KeyedBurst[]): Promise<{ jobs: StoredJob[] } | { changed: string[] }> {
    const { store, writer, events } = this.engine;
    const now = store.now();
    const revision = store.newId(now);
    const known = bursts.map(({ key }) => this.jobs.get(key)!);
    const jobs = bursts.map((burst, index) =>
      burst.jobs.reduce((row, job) => replacement(job, row, metaOf(row), now, revision), known[index]!),
    );
    if (!(await writer.commit({ moves: jobs.map((job, index) => changeTo(known[index]!, job)) }, { revision }))) {
      const current = await store.get(known.map(({ id }) => id));
      const isAsKnown = ({ id, revision, state }: StoredJob) =>
        current.get(id)?.revision === revision && current.get(id)?.state === state;
      return { changed: bursts.filter((_, index) => !isAsKnown(known[index]!)).map(({ key }) => key) };
    }
    for (const [index, burst] of bursts.entries()) {
      this.remember(burst.key, jobs[index]!);
      if (events.heard('debounced')) for (const _ of burst.jobs) events.emit('debounced', eventOf(jobs[index]!));
    }
    return { jobs };
  }
}
