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

export interface StoredStep {
  readonly name: string;
  readonly at: number;
  /** Its position among the steps of the run that stored it. */
  readonly number: number;
  readonly result?: string;
  readonly wakesAt?: number;
}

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
