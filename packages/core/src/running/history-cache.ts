import type { Engine } from '../engine/engine.js';
import { Records } from '../engine/records.js';
import { NOTE } from '../jobs/notes.js';
import { codecOf } from '../jobs/stored-text.js';
import type { Suspension } from '../jobs/transitions.js';
import type { Notes } from '../storage/rows.js';
import { ADDITION_KIND } from '../workflows/wait-reviews.js';
import type { HeldJob } from './held-job.js';

/** A job with fewer characters of notes than this is simply read again. */
const WORTH_KEEPING = 8 * 1024;
/** How many characters a node keeps in all. */
const MOST_KEPT = 32 * 1024 * 1024;
/** A run that added more than this leaves no record of it, and other nodes read the whole job again. */
const LARGEST_ADDITION = 256 * 1024;
const ADDITIONS_LAST = 3_600_000;
const MOST_ADDITIONS = 200;

/** The notes that one run added, as JSON, and the suspension from which that run had resumed. */
interface Addition {
  readonly after: string;
  readonly notes: string;
}

interface Kept {
  readonly suspension: string;
  readonly notes: Notes;
  readonly size: number;
}

/**
 * Spares a job that waits again and again from reading all its notes at each turn. A node keeps the long histories that
 * it has suspended, and catches up on other nodes' turns from a short record of each. A job that left a run in any other
 * way has no `suspension` in its meta, and is read whole.
 */
export class HistoryCache {
  /** By job, the longest unused first. */
  private readonly kept = new Map<string, Kept>();
  private size = 0;
  private readonly additions: Records<Addition>;

  constructor(private readonly engine: Pick<Engine, 'store'>) {
    this.additions = new Records(engine.store, ADDITION_KIND);
  }

  /** Keeps the notes that a job will have once it is suspended, and adds the record of this run to the suspension. */
  keep(held: HeldJob, suspension: Suspension): Suspension {
    const { job, meta } = held;
    const notes = { ...held.journal?.all(), ...suspension.notes };
    let size = 0;
    for (const name in notes) size += name.length + notes[name]!.length;
    if (size < WORTH_KEEPING || size > MOST_KEPT) return suspension;

    this.forget(job.id);
    this.kept.set(job.id, { suspension: suspension.id, notes, size });
    this.size += size;
    for (const id of this.kept.keys()) {
      if (this.size <= MOST_KEPT) break;
      this.forget(id);
    }
    if (meta.suspension === undefined) return suspension;
    const added = Object.entries(notes).filter(([name, text]) => text !== held.notes?.[name] && name !== NOTE.started);
    const addition = { after: meta.suspension, notes: JSON.stringify(Object.fromEntries(added)) };
    if (addition.notes.length > LARGEST_ADDITION) return suspension;
    const dueAt = this.engine.store.now() + ADDITIONS_LAST;
    const record = this.additions.put(`${job.id}:${suspension.id}`, undefined, addition, dueAt);
    const { effects } = suspension;
    return { ...suspension, effects: { ...effects, records: [...(effects?.records ?? []), record] } };
  }

  /** Whether it is worth asking for this job's notes. */
  has({ job, meta }: HeldJob): boolean {
    return meta.suspension !== undefined && this.kept.has(job.id);
  }

  /** The job's input and notes as they are stored, if they can be had without reading them all. */
  async take({ job, meta }: HeldJob): Promise<{ input: string; notes: Notes } | undefined> {
    const kept = this.kept.get(job.id)!;
    this.forget(job.id);
    const prefix = `${job.id}:`;
    const range = { after: prefix + kept.suspension, limit: MOST_ADDITIONS };
    const later = meta.suspension === kept.suspension ? [] : await this.additions.under([prefix], range);
    const bySuspension = new Map(later.map(({ key, value }) => [key.slice(prefix.length), value]));
    const added: Notes[] = [];
    for (let suspension = meta.suspension!; suspension !== kept.suspension; ) {
      const addition = bySuspension.get(suspension);
      if (!addition || codecOf(addition.notes) !== undefined) return undefined;
      added.unshift(JSON.parse(addition.notes));
      suspension = addition.after;
    }
    const input = job.input ?? (await this.engine.store.get([job.id], { bodies: true })).get(job.id)?.input;
    return input === undefined ? undefined : { input, notes: Object.assign({}, kept.notes, ...added) };
  }

  private forget(id: string): void {
    this.size -= this.kept.get(id)?.size ?? 0;
    this.kept.delete(id);
  }
}
