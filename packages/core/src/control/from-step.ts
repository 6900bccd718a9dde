import type { Engine } from '../engine/engine.js';
import { metaOf, metaText } from '../jobs/meta.js';
import { NOTE, type StoredStep } from '../jobs/notes.js';
import { parseStored } from '../jobs/stored-text.js';
import type { Notes, StoredJob } from '../storage/rows.js';
import { chunks } from '../support/lists.js';
import { type Decision, isChange, type PassedOver } from './bulk.js';

/** A job's notes can be large, so only those of a few jobs are held at once. */
const READ_AT_ONCE = 50;

/** The notes that clear the first step of this name, those around it, and all that began after it. */
function clearedNotes({ id, notes = {} }: StoredJob, fromStep: string): Notes | PassedOver {
  const entries = new Map<string, StoredStep>();
  try {
    for (const [note, text] of Object.entries(notes))
      if (note.startsWith(NOTE.step)) entries.set(note, parseStored(text));
  } catch {
    return { id, reason: 'unreadable', message: `Job ${id} was not retried: its steps cannot be read` };
  }
  const kept = [...entries].filter(([, { discarded }]) => !discarded).sort(([, a], [, b]) => a.number - b.number);
  const [, first] = kept.find(([, { name }]) => name === fromStep) ?? [];
  if (!first) {
    return {
      id,
      reason: 'noSuchStep',
      message: `Job ${id} was not retried: it has no step ${JSON.stringify(fromStep)}`,
    };
  }
  const around = new Set<string>();
  for (let note = first.within; note; note = entries.get(note)?.within) around.add(note);
  const cleared = kept.filter(([note, { number }]) => number >= first.number || around.has(note));
  return Object.fromEntries(
    cleared.map(([note, { name, at, number }]) => [note, JSON.stringify({ name, at, number, discarded: true })]),
  );
}

/** Adds to the retry of each job that it is to be done again from a step. A store cannot delete a note, so it is marked. */
export async function retryingFrom(
  { store }: Pick<Engine, 'store'>,
  fromStep: string,
  jobs: readonly StoredJob[],
  decisions: readonly Decision[],
): Promise<Decision[]> {
  const cleared = new Map<string, Notes | PassedOver>();
  for (const some of chunks(jobs, READ_AT_ONCE)) {
    const whole = await store.get(
      some.map(({ id }) => id),
      { notes: true },
    );
    for (const job of some) cleared.set(job.id, clearedNotes(whole.get(job.id) ?? job, fromStep));
  }
  return decisions.map((decision, index) => {
    const notes = cleared.get(jobs[index]!.id)!;
    if (!isChange(decision)) return decision;
    if ('reason' in notes) return notes as PassedOver;
    const moves = decision.moves!.map((move) => {
      const meta = metaText({ ...metaOf({ meta: move.meta! }), resumes: true, suspension: undefined });
      return { ...move, meta, notes };
    });
    return { ...decision, moves };
  });
}
