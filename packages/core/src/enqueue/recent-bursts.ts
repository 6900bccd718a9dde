import type { Engine } from '../engine/engine.js';
import { eventOf } from '../engine/events.js';
import { metaOf } from '../jobs/meta.js';
import { changeTo } from '../jobs/transitions.js';
import type { StoredJob } from '../storage/rows.js';
import { replacement } from './debouncing.js';
import type { NewJob } from './new-job.js';

const MOST_REMEMBERED = 10_000;
const LONGEST_INPUT = 2000;
/** After a job turns out to have changed, others are writing too, and nothing is remembered for this many milliseconds. */
const DISTRUST_FOR = 2000;

/**
 * The jobs that this instance last replaced for its debounce keys. One that is not due yet is most likely unchanged, so it
 * is replaced without reading its key and its row first. The guard on its revision catches the rest.
 */
export class RecentBursts {
  private readonly jobs = new Map<string, StoredJob>();
  private distrustUntil = -Infinity;

  constructor(private readonly engine: Pick<Engine, 'store' | 'writer' | 'events' | 'clock'>) {}

  remember(written: Iterable<readonly [key: string, job: StoredJob]>): void {
    const { jobs } = this;
    if (this.engine.clock.elapsed() < this.distrustUntil) return;
    if (jobs.size > MOST_REMEMBERED) jobs.clear();
    for (const [key, job] of written) {
      if (job.state === 'scheduled' && job.input!.length <= LONGEST_INPUT) jobs.set(key, job);
      else jobs.delete(key);
    }
  }

  /** Whether a key's job is known, and is not about to start. */
  knows(key: string, now: number): boolean {
    return (this.jobs.get(key)?.runAt ?? 0) > now;
  }

  /** Called when a key is written in some other way. */
  forget(key: string): void {
    this.jobs.delete(key);
  }

  /** Applies each known key's enqueues in order, and gives the keys' jobs, or nothing if any of those had changed. */
  async replace(
    bursts: readonly (readonly [key: string, jobs: readonly NewJob[]])[],
  ): Promise<StoredJob[] | undefined> {
    const { store, writer, events, clock } = this.engine;
    const now = store.now();
    const revision = store.newId(now);
    const stored = bursts.map(([key]) => this.jobs.get(key)!);
    const rows = bursts.map(([, jobs], index) =>
      jobs.reduce((row, job) => replacement(job, row, metaOf(row), now, revision), stored[index]!),
    );
    if (!(await writer.commit({ moves: rows.map((row, index) => changeTo(stored[index]!, row)) }, { revision }))) {
      this.jobs.clear();
      this.distrustUntil = clock.elapsed() + DISTRUST_FOR;
      return undefined;
    }
    this.remember(bursts.map(([key], index) => [key, rows[index]!] as const));
    if (events.heard('debounced')) {
      for (const [index, [, jobs]] of bursts.entries())
        for (const _ of jobs) events.emit('debounced', eventOf(rows[index]!));
    }
    return rows;
  }
}
