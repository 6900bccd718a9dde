import type { Engine } from '../engine/engine.js';
import { Records } from '../engine/records.js';
import type { Transition } from '../jobs/transitions.js';
import { Loop, type LoopHost } from '../support/loop.js';
import type { Activity } from './types.js';

const SAVE_EVERY = 3000;
const ENDS_ATTEMPT = new Set<Transition['event']>(['succeeded', 'retrying', 'failed']);

/** The two resolutions at which activity is kept. */
export const RANGES = {
  hour: { step: 60_000, points: 60 },
  day: { step: 900_000, points: 96 },
} as const;

export type Range = keyof typeof RANGES;

/** The attempts of one job name in one queue. `duration` and `wait` are sums, in milliseconds. */
export interface Tally {
  readonly queue: string;
  readonly name: string;
  succeeded: number;
  failed: number;
  duration: number;
  wait: number;
  longestWait: number;
}

const emptyTally = (queue: string, name: string): Tally => ({
  queue,
  name,
  succeeded: 0,
  failed: 0,
  duration: 0,
  wait: 0,
  longestWait: 0,
});

const tallyKey = (queue: string, name: string) => `${queue}\n${name}`;

function addTo(total: Tally, more: Tally): Tally {
  total.succeeded += more.succeeded;
  total.failed += more.failed;
  total.duration += Math.round(more.duration);
  total.wait += more.wait;
  total.longestWait = Math.max(total.longestWait, more.longestWait);
  return total;
}

/** Adds tallies up, and turns their sums into averages. */
export function activityOf(tallies: readonly Tally[] = []): Activity {
  const { succeeded, failed, duration, wait, longestWait } = tallies.reduce(addTo, emptyTally('', ''));
  const attempts = succeeded + failed;
  const ifAny = (value: number) => (attempts > 0 ? value : undefined);
  return {
    succeeded,
    failed,
    averageDuration: ifAny(duration / attempts),
    averageWait: ifAny(wait / attempts),
    longestWait: ifAny(longestWait),
  };
}

const prefixOf = (range: Range, start: number) => `${range}:${String(start).padStart(15, '0')}`;

/**
 * Counts this instance's attempts as they are stored, and adds them to its own record for each period. No two
 * instances share a record, so their writes never conflict. A crash loses the last few seconds of counts.
 */
export class Statistics {
  private readonly records: Records<Tally[]>;
  private unsaved = new Map<string, Tally>();
  private readonly saving: Loop;

  constructor(private readonly engine: LoopHost & Pick<Engine, 'store' | 'writer' | 'notifications'>) {
    this.records = new Records(engine.store, 'activity');
    this.saving = new Loop(engine, 'saving statistics', () => this.save().then(() => Infinity));
    engine.writer.onStored((moves) => {
      for (const move of moves) if (ENDS_ATTEMPT.has(move.event)) this.count(move);
    });
  }

  /** Saves the counts that have not been saved yet. */
  async stop(): Promise<void> {
    await this.saving.stop();
    await this.save();
  }

  /** The tallies of each period of a range, oldest first. */
  async read(range: Range): Promise<{ at: number; tallies: Tally[] }[]> {
    const { store } = this.engine;
    const { step, points } = RANGES[range];
    await store.ready();
    const latest = Math.floor(store.now() / step) * step;
    const starts = Array.from({ length: points }, (_, index) => latest - (points - 1 - index) * step);
    const periods = new Map(starts.map((at) => [prefixOf(range, at), { at, tallies: [] as Tally[] }]));
    for (const { key, value } of await this.records.under([...periods.keys()], { limit: 1000 })) {
      periods.get(key.slice(0, key.lastIndexOf(':')))!.tallies.push(...value);
    }
    return [...periods.values()];
  }

  private count({ job, event, duration = 0, startedAt = job.startedAt }: Transition): void {
    const tally = this.unsavedTally(job.queue, job.name);
    const wait = Math.max(0, startedAt - job.runAt);
    if (event === 'succeeded') tally.succeeded++;
    else tally.failed++;
    tally.duration += duration;
    tally.wait += wait;
    if (wait > tally.longestWait) tally.longestWait = wait;
  }

  private unsavedTally(queue: string, name: string): Tally {
    const key = tallyKey(queue, name);
    let tally = this.unsaved.get(key);
    if (!tally) {
      tally = emptyTally(queue, name);
      this.unsaved.set(key, tally);
      this.saving.wake(SAVE_EVERY);
    }
    return tally;
  }

  private async save(): Promise<void> {
    const { store, writer, notifications } = this.engine;
    const unsaved = this.unsaved;
    if (unsaved.size === 0) return;
    this.unsaved = new Map();
    const periods = Object.entries(RANGES).map(([range, { step, points }]) => {
      const start = Math.floor(store.now() / step) * step;
      return { key: `${prefixOf(range as Range, start)}:${notifications.connectionId}`, dueAt: start + step * points };
    });
    const stored = await this.records.get(periods.map(({ key }) => key));
    const records = periods.map(({ key, dueAt }) => {
      const totals = new Map(stored.get(key)?.value.map((tally) => [tallyKey(tally.queue, tally.name), tally]));
      for (const [id, tally] of unsaved)
        totals.set(id, addTo(totals.get(id) ?? emptyTally(tally.queue, tally.name), tally));
      return this.records.put(key, stored.get(key), [...totals.values()], dueAt);
    });
    await writer.commit({ records });
  }

  /** Deletes some periods that are too old to be shown, and says whether there may be more. */
  sweep(dueBy: number): Promise<boolean> {
    return this.engine.writer.deleteDue(this.records, dueBy);
  }
}
