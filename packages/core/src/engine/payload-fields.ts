/** Every place in the store that holds users' data, which a codec must therefore cover. */

import { NOTE } from '../jobs/notes.js';
import { codecOf, mayHoldTag } from '../jobs/stored-text.js';
import { isFinished, type JobChanges, type Notes } from '../storage/rows.js';

/** Encodes or decodes one text. */
export type Convert = (text: string) => string;

/** The way to a part of a JSON value. `*` stands for every member of a list. */
type Path = readonly (string | number)[];

/**
 * Only these parts of a job's meta and of records are converted. The rest stays plain, so that a node without the
 * codec can still cancel and rescue jobs, release dependants and fire schedules.
 */
const META_PATHS: readonly Path[] = [['message'], ['context'], ['unfit'], ['resultLost'], ['trace', 'tracestate']];
const RECORD_PATHS: ReadonlyMap<string, readonly Path[]> = new Map([
  [
    'schedule',
    [
      ['definition', 'input'],
      ['problem', 'message'],
    ],
  ],
  ['result', [[]]],
  ['signal', [['data']]],
  ['outcome', [['result'], ['error'], ['lost']]],
  ['addition', [['notes']]],
  ['output', [['items']]],
  ['action', [['target']]],
]);

/** Notes are converted whole, but for these, which hold only ids. */
const PLAIN_NOTES: readonly string[] = [NOTE.parents, NOTE.started];
/** Parents' results are converted one by one, since a node without the codec copies them here as they are. */
const PARENT_RESULT_PATHS: readonly Path[] = [['*', 1]];

function mapAt(value: unknown, [step, ...rest]: Path, map: (part: unknown) => unknown): unknown {
  if (step === undefined) return map(value);
  if (typeof value !== 'object' || value === null) return value;
  const parts = value as Record<string | number, unknown>;
  for (const key of step === '*' ? Object.keys(parts) : [step]) {
    if (parts[key] !== undefined) parts[key] = mapAt(parts[key], rest, map);
  }
  return value;
}

/** Maps some parts of a JSON text. A damaged text is left for its reader to report. */
function mapJson(text: string, paths: readonly Path[], map: (part: unknown) => unknown): string {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return text;
  }
  for (const path of paths) value = mapAt(value, path, map);
  return JSON.stringify(value);
}

const mapTexts = (text: string, paths: readonly Path[], convert: Convert) =>
  mapJson(text, paths, (part) => (typeof part === 'string' && part !== '' ? convert(part) : part));

/** A part of the meta may be any JSON value, and a tagged text takes its place. */
function mapMeta(text: string, convert: Convert): string {
  if (!META_PATHS.some((path) => text.includes(`"${path.at(-1)}":`))) return text;
  return mapJson(text, META_PATHS, (part) => {
    const converted = convert(codecOf(part) === undefined ? JSON.stringify(part) : String(part));
    try {
      return codecOf(converted) === undefined ? JSON.parse(converted) : converted;
    } catch {
      return part;
    }
  });
}

function mapNotes(notes: Notes, convert: Convert): Notes {
  const mapNote = (name: string, text: string) => {
    if (name.startsWith(NOTE.parentResults)) return mapTexts(text, PARENT_RESULT_PATHS, convert);
    return PLAIN_NOTES.includes(name) || name.startsWith(NOTE.created) ? text : convert(text);
  };
  return Object.fromEntries(Object.entries(notes).map(([name, text]) => [name, mapNote(name, text)]));
}

/**
 * Converts the payloads of a job or a move. An empty one stays empty, except for the input of a job that has yet to run.
 * That input's tag keeps the job from a node that would store its result and logs in the clear.
 */
export function mapJob<T extends JobChanges>(job: T, convert: Convert, isNew = false): T {
  const { input, result, error, meta, notes } = job;
  const waits = isNew || (job.state !== undefined && !isFinished(job.state));
  const changes = {
    input: input || (waits && input === '') ? convert(input) : input,
    result: result && convert(result),
    error: error && convert(error),
    meta: meta && mapMeta(meta, convert),
    notes: notes && mapNotes(notes, convert),
  };
  // Copying a job costs as much as encrypting a small value, so one without changes is given back as it is.
  const isSame =
    changes.input === input && changes.result === result && changes.error === error && changes.meta === meta;
  return isSame && !notes ? job : Object.assign({}, job, changes);
}

/** Converts the payloads in the value of a record of this kind. */
export function mapRecord<T extends { value: string | null }>(kind: string, record: T, convert: Convert): T {
  const paths = RECORD_PATHS.get(kind);
  return paths && record.value !== null ? { ...record, value: mapTexts(record.value, paths, convert) } : record;
}

/** The name of a codec with which some part of a job is still encoded, if there is one. */
export function undecodedIn(job: JobChanges): string | undefined {
  if (!job.notes && !(job.meta && mayHoldTag(job.meta))) return codecOf(job.input);
  let found: string | undefined;
  mapJob({ input: job.input, meta: job.meta, notes: job.notes }, (text) => {
    found ??= codecOf(text);
    return text;
  });
  return found;
}
