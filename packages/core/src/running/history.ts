import { AsyncLocalStorage } from 'node:async_hooks';
import { kindOf, NOTE, type StepKind, type StoredStep } from '../jobs/notes.js';
import { NonRetryableError } from '../jobs/steering.js';
import { parseStored } from '../jobs/stored-text.js';
import type { Notes } from '../storage/rows.js';
import { digest } from '../support/ids.js';

/** Holds the id of the step whose work is running. */
export const insideStep = new AsyncLocalStorage<string>();

/** The id of the step whose work led to this call, if any. */
export const enclosingStep = (): string | undefined => insideStep.getStore();

const DESCRIPTIONS = { step: 'a step', sleep: 'a sleep', invoke: 'an invoked job', signal: 'a wait for a signal' };

/** Where one step or wait is stored. */
export interface Slot {
  readonly note: string;
  /** The fields that every entry of this slot has. */
  readonly head: Pick<StoredStep, 'name' | 'number' | 'kind' | 'within'>;
  /** Its entry, if an earlier run has finished it. */
  readonly settled: StoredStep | undefined;
  /** Its entry, if an earlier run has begun it and it is still to finish. */
  readonly begun: StoredStep | undefined;
}

/** A job's stored steps and waits, as one run comes to them. A name that comes up again is a new step each time. */
export class History {
  /** The number of the latest step or wait to have begun. */
  last = 0;
  private lastOrder = 0;
  private readonly lastStored: number;
  private readonly entries = new Map<string, StoredStep>();
  private readonly uses = new Map<string, { readonly path: string; count: number }>();

  constructor(
    notes: Notes | undefined,
    /** How many times an operator has retried the job. */
    readonly retries: number | undefined,
  ) {
    for (const note in notes) {
      if (!note.startsWith(NOTE.step)) continue;
      const entry = parseStored<StoredStep>(notes[note]!);
      if (entry.discarded) continue;
      this.entries.set(note, entry);
      this.last = Math.max(this.last, entry.number);
      this.lastOrder = Math.max(this.lastOrder, entry.order ?? 0);
    }
    this.lastStored = this.last;
  }

  nextOrder(): number {
    return ++this.lastOrder;
  }

  next(name: string, kind: StepKind): Slot {
    // A stored step's work is skipped, so the steps inside it must not count among those outside.
    const within = enclosingStep();
    const scopedName = `${within ?? ''}\n${name}`;
    const use = this.uses.get(scopedName) ?? { path: digest(within ?? '', name), count: 0 };
    this.uses.set(scopedName, use);
    const note = NOTE.step + digest(use.path, ++use.count);
    const stored = this.entries.get(note);
    if (stored && kindOf(stored) !== kind) {
      const change = `was ${DESCRIPTIONS[kindOf(stored)]} in an earlier run, and is now ${DESCRIPTIONS[kind]}`;
      throw new NonRetryableError(`"${name}" ${change}. Give the new one another name, and retry the job.`);
    }
    const head = { name, number: stored?.number ?? ++this.last, kind: kind === 'step' ? undefined : kind, within };
    const open = stored?.open || (stored !== undefined && this.isReopened(stored));
    return { note, head, settled: open ? undefined : stored, begun: open ? stored : undefined };
  }

  /** The first step or invocation that began after the one with this number, and that an earlier run finished. */
  firstDoneAfter(number: number): StoredStep | undefined {
    const isWork = (entry: StoredStep) => kindOf(entry) === 'step' || entry.kind === 'invoke';
    const later = [...this.entries.values()].filter((entry) => entry.number > number && !entry.open && isWork(entry));
    return later.sort((a, b) => a.number - b.number)[0];
  }

  /** An operator's retry gives a failure another chance, unless the handler went on after it, as to compensate. */
  private isReopened({ failedAfter, retries }: StoredStep): boolean {
    return failedAfter !== undefined && failedAfter >= this.lastStored && retries !== this.retries;
  }
}
