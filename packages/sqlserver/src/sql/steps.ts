/**
 * A write is a list of steps, each one kind of change to at most a page of rows, which the server runs in one request.
 * Every write locks in one order: existing jobs by id, existing records by path, then new records by path.
 */

import { applyMove, chunks, type JobMove, relabels, type StoredJob, type Write } from '@nexjob/core/storage';
import {
  ID_TYPE,
  JOB_TYPES,
  jobValues,
  LABEL_TYPES,
  labelValues,
  MOVING_TYPES,
  movingValues,
  NOTE_NAME_TYPE,
  noteName,
  PATH_TYPE,
  pathOf,
  sortBy,
  TEXT_TYPE,
} from './rows.js';
import { forEach, LOCK, numbered, PAGE, rowsIn, type Tables } from './statement.js';

const GUARD_TYPES = { id: ID_TYPE, was_state: MOVING_TYPES.state, was_revision: ID_TYPE };
const RECORD_TYPES = { path: PATH_TYPE, kind: 'varchar(16)', due_at: 'bigint', value: TEXT_TYPE };
const NOTE_TYPES = { name: NOTE_NAME_TYPE, value: TEXT_TYPE };

const guardOf = ({ id, state, revision }: StoredJob) => ({ id, was_state: state, was_revision: revision });
const HOLDS = 'j.state = i.was_state AND j.revision = i.was_revision';

/** Joins the step's items `i` to their jobs `j`. */
const withJobs = ({ jobs }: Tables, types = {}) =>
  `${rowsIn('@items', { ...GUARD_TYPES, ...types })} AS i JOIN ${jobs} AS j ${LOCK} ON j.id = i.id`;

const withRecords = ({ records }: Tables, types = {}) =>
  `${rowsIn('@items', { path: PATH_TYPE, ...types })} AS i JOIN ${records} AS r ${LOCK} ON r.path = i.path`;

export function insertJobs({ jobs }: Tables, json: string): string {
  const columns = Object.keys(JOB_TYPES).join(', ');
  return `INSERT INTO ${jobs} (${columns}) SELECT ${columns} FROM ${rowsIn(json, JOB_TYPES)} AS i;`;
}

/** Deletes the notes of the jobs in a table of ids. */
export const deleteNotes = ({ notes }: Tables, ids: string): string =>
  `DELETE n FROM ${ids} AS i JOIN ${notes} AS n ${LOCK} ON n.job_id = i.id;`;

const requireAll = (rows: string) => `IF (SELECT COUNT(*) FROM ${rows}) < @size SET @applies = 0;`;

const STEPS = {
  /** For a settle: answers with the jobs whose moves will apply, or did before. */
  tryJobs: (tables) => `SELECT j.id FROM ${withJobs(tables)} WHERE (${HOLDS}) OR j.revision = @revision;`,
  requireJobs: (tables) => requireAll(`${withJobs(tables)} WHERE ${HOLDS}`),
  requireRecords: (tables) => requireAll(`${withRecords(tables, { expected: ID_TYPE })} WHERE r.revision = i.expected`),
  /** The primary key is the guard. A lock on the missing key would cover its neighbours too. */
  createRecords: ({ records }) => `INSERT INTO ${records} (path, kind, revision, due_at, value)
    SELECT path, kind, @revision, due_at, value FROM ${rowsIn('@items', RECORD_TYPES)} AS i;`,
  insertJobs: (tables) => insertJobs(tables, '@items'),
  putNotes: (tables) => `DELETE n FROM ${withJobs(tables, { name: NOTE_NAME_TYPE })}
    JOIN ${tables.notes} AS n ${LOCK} ON n.job_id = i.id AND n.name = i.name WHERE ${HOLDS};
    INSERT INTO ${tables.notes} (job_id, name, value)
    SELECT i.id, i.name, i.value FROM ${withJobs(tables, NOTE_TYPES)} WHERE ${HOLDS};`,
  /** Apart from the move, which would otherwise write every large input again. */
  setInputs: (tables) => `UPDATE j SET input = i.input FROM ${withJobs(tables, { input: TEXT_TYPE })} WHERE ${HOLDS};`,
  setLabels: (tables) => `UPDATE j SET queue = i.queue, part = i.part, tags = i.tags
    FROM ${withJobs(tables, LABEL_TYPES)} WHERE ${HOLDS};`,
  moveJobs: (tables) => `UPDATE j SET result = COALESCE(i.result, j.result),
    ${Object.keys(MOVING_TYPES).map((name) => `${name} = i.${name}`)}
    FROM ${withJobs(tables, { ...MOVING_TYPES, result: TEXT_TYPE })} WHERE ${HOLDS};`,
  removeJobs: (tables) => `DELETE j FROM ${withJobs(tables)} WHERE ${HOLDS};
    ${deleteNotes(tables, rowsIn('@items', { id: ID_TYPE }))}`,
  changeRecords: (tables) => `UPDATE r SET revision = @revision, due_at = i.due_at, value = i.value
    FROM ${withRecords(tables, { due_at: 'bigint', value: TEXT_TYPE })};`,
  deleteRecords: (tables) => `DELETE r FROM ${withRecords(tables)};`,
} satisfies Record<string, (tables: Tables) => string>;

interface Step {
  readonly step: keyof typeof STEPS;
  readonly size: number;
  readonly items: readonly object[];
}

const pages = (step: Step['step'], all: readonly object[]): Step[] =>
  chunks(all, PAGE).map((items) => ({ step, size: items.length, items }));

const notesOf = (job: StoredJob, { notes = {} }: StoredJob | JobMove) =>
  Object.entries(notes).map(([name, value]) => ({ ...guardOf(job), name: noteName(name), value }));

/** The steps of a write. Those that set notes, inputs and labels repeat the guard, so they come before the moves. */
export function stepsOf(write: Write, lockJobs: 'tryJobs' | 'requireJobs'): Step[] {
  const inserts = sortBy(write.inserts, ({ id }) => id);
  const moves = sortBy(write.moves, ({ job }) => job.id);
  const kept = moves.filter(({ remove }) => !remove);
  const records = sortBy(
    write.records.map(({ kind, key, expected, value, dueAt = 0 }) => ({
      path: pathOf(kind, key),
      kind,
      expected,
      due_at: dueAt,
      value,
    })),
    ({ path }) => path,
  );
  const existing = records.filter(({ expected }) => expected !== null);
  const items = {
    [lockJobs]: moves.map(({ job }) => guardOf(job)),
    requireRecords: existing.map(({ path, expected }) => ({ path, expected })),
    createRecords: records.filter(({ expected }) => expected === null),
    insertJobs: inserts.map(jobValues),
    putNotes: [...inserts.flatMap((job) => notesOf(job, job)), ...kept.flatMap((move) => notesOf(move.job, move))],
    setInputs: kept.flatMap(({ job, state, input }) =>
      state && input !== undefined ? { ...guardOf(job), input } : [],
    ),
    setLabels: kept.filter(relabels).map((move) => ({ ...guardOf(move.job), ...labelValues(applyMove(move, '')) })),
    moveJobs: kept
      .filter(({ state }) => state)
      .map((move) => ({ ...guardOf(move.job), ...movingValues(applyMove(move, write.revision)), result: move.result })),
    removeJobs: moves.filter(({ remove }) => remove).map(({ job }) => guardOf(job)),
    changeRecords: existing.filter(({ value }) => value !== null),
    deleteRecords: existing.filter(({ value }) => value === null),
  };
  return numbered(Object.entries(items).flatMap(([step, all]) => pages(step as Step['step'], all)));
}

/** Runs the steps in the parameter `@steps`, and stops with `@applies` at 0 if a required guard fails. */
export function runSteps(tables: Tables, steps: readonly Step[]): string {
  const used = [...new Set(steps.map(({ step }) => step))];
  const branches = used.map((step) => `IF @step = '${step}'\nBEGIN\n${STEPS[step](tables)}\nEND;`);
  const types = { step: 'varchar(20)', size: 'int', items: `${TEXT_TYPE} AS JSON` };
  return `DECLARE @applies bit = 1;${forEach('@steps', types, `${branches.join('\n')}\nIF @applies = 0 BREAK;`)}`;
}
