import type { Notes } from '../storage/rows.js';
import type { ErrorDetails } from './failure.js';
import type { JobMeta } from './meta.js';
import { parseStored } from './stored-text.js';
import type { LogLine } from './types.js';

/** The names under which a job's notes are stored. Those ending in a colon are followed by a number or digest. */
export const NOTE = {
  started: 'started',
  logs: 'logs',
  progress: 'progress',
  checkpoint: 'checkpoint',
  step: 'step:',
  outcomes: 'outcomes:',
  created: 'created:',
  error: 'error:',
  parents: 'parents',
  parentResults: 'results:',
} as const;

const MOST_ERRORS = 1000;
const FIRST_ERRORS = 100;

/** The note for a job's nth error. One that fails without end keeps its first errors and its latest. */
export const errorNote = (number: number): string =>
  NOTE.error +
  (number <= MOST_ERRORS ? number : FIRST_ERRORS + 1 + ((number - FIRST_ERRORS - 1) % (MOST_ERRORS - FIRST_ERRORS)));

export type StoredLogLine = Omit<LogLine, 'at'> & { readonly at: number };

export interface StoredError extends ErrorDetails {
  /** Its position among the job's errors, which an operator's retry does not reset. */
  readonly number: number;
  readonly attempt: number;
  readonly at: number;
  readonly node: string;
}

export type StepKind = 'step' | 'sleep' | 'invoke' | 'signal';

/** How an invoked job ended. It succeeded if there is no `status`. */
export interface InvokedOutcome {
  readonly at: number;
  readonly status?: 'failed' | 'expired' | 'cancelled' | undefined;
  readonly result?: string | undefined;
  /** Why its result was not kept. */
  readonly lost?: string | undefined;
  /** The summary of its last error. */
  readonly error?: string | undefined;
  /** It was cancelled because another job of the same call had failed. */
  readonly collateral?: true | undefined;
  /** The job's partition, by which an erasure finds this copy. */
  readonly partition?: string | undefined;
}

/** A step or a wait. */
export interface StoredStep {
  readonly name: string;
  /** Absent for a step. */
  readonly kind?: Exclude<StepKind, 'step'> | undefined;
  /** When a step last ended, or a wait began. */
  readonly at: number;
  /** Its position among the job's steps and waits, by when they began. */
  readonly number: number;
  /** Its position by when they ended, if it overlapped with another. */
  readonly order?: number | undefined;
  /** The note of the step around it. */
  readonly within?: string | undefined;
  /** It has no outcome yet. */
  readonly open?: true | undefined;
  /** `retryJob` has cleared it, to be done again. */
  readonly discarded?: true | undefined;
  /** A step's result, or a signal's data. */
  readonly result?: string | undefined;
  /** The end of a sleep, the timeout of a wait for a signal, or a step's next try. */
  readonly wakesAt?: number | undefined;
  /** When a step's work last began. */
  readonly startedAt?: number | undefined;
  /** When a wait ended. */
  readonly endedAt?: number | undefined;

  /** A step's last error, and how many tries it has had. */
  readonly error?: ErrorDetails | undefined;
  readonly tries?: number | undefined;
  /** For one that ended by throwing, the number of the last step or wait to have begun by then. */
  readonly failedAfter?: number | undefined;
  /** The job's count of operators' retries when this was stored. */
  readonly retries?: number | undefined;

  readonly signal?: { readonly name: string; readonly key: string } | undefined;

  readonly invocation?: string | undefined;
  readonly jobs?: readonly string[] | undefined;
  readonly settle?: true | undefined;
  /** The jobs' outcomes, unless they are so large that they fill `parts` notes of their own. */
  readonly outcomes?: readonly InvokedOutcome[] | undefined;
  readonly parts?: number | undefined;
}

/** Format 1 stored no kinds. Only its sleeps had a time to wake. */
export const kindOf = ({ kind, wakesAt, tries }: StoredStep): StepKind =>
  kind ?? (wakesAt === undefined || tries ? 'step' : 'sleep');

/** Parses the note of this name, if there is one, or throws `UnreadableText`. */
export function readNote<T>(notes: Notes | undefined, name: string): T | undefined {
  const text = notes?.[name];
  return text === undefined ? undefined : parseStored<T>(text);
}

/** Parses every note whose name starts with `prefix`. */
export const readNotes = <T>(notes: Notes | undefined, prefix: string): T[] =>
  Object.entries(notes ?? {}).flatMap(([name, text]) => (name.startsWith(prefix) ? [parseStored<T>(text)] : []));

/** The ids of all a job's parents. */
export const parentsOf = (meta: JobMeta, notes: Notes | undefined): readonly string[] =>
  readNote<string[]>(notes, NOTE.parents) ?? meta.parents ?? [];

/** The note that lists the jobs which one write of a handler's enqueues has made, if it has made any. */
export function createdNote(answers: readonly { id: string; duplicate: boolean }[]): Notes | undefined {
  const ids = answers.filter(({ duplicate }) => !duplicate).map(({ id }) => id);
  return ids.length > 0 ? { [NOTE.created + ids[0]]: JSON.stringify(ids) } : undefined;
}
