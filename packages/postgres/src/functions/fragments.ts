import { INLINE_SIZE, LIVE_STATES } from '@nexjob/core/storage';
import { LEFT_OUT, SEPARATOR } from '../wire.js';

/**
 * The settings of each function that the store calls. The server keeps a function's plans, even behind a pooler, so a small call
 * costs no planning. But a plan made while a table was empty must still be right when it holds millions of rows, so
 * the planner is left one way to run each statement: through an index, in a nested loop. For the same reason:
 *
 * - `LATERAL (... OFFSET 0)` and `id = ANY (ARRAY[other.id])` fix which side of a join is looked up.
 * - `= ANY` is only for the first column of an index. On a later one, PostgreSQL before 17 may filter with it instead.
 * - `among` tests membership by hashing, where a plain `IN` would become a loop within a loop.
 *
 * The settings end with the call, and the helpers that it calls inherit them.
 */
export const ENTRY_POINT = `LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off`;

/** Whether a value is in an array that may be long. */
export const among = (value: string, array: string) => `((${value} IN (SELECT unnest(${array}))) IS TRUE)`;

/** The states of a job that has not finished, as an array in SQL. */
export const LIVE = `'{${LIVE_STATES.join()}}'`;

/** A control character, in SQL. */
export const control = (character: string) => `E'\\x${character.charCodeAt(0).toString(16)}'`;

/** `SEPARATOR`, in SQL. */
export const SEP = control(SEPARATOR);

/** The array that `list` packed. */
export const unpack = (text: string) => `string_to_array(${text}, ${SEP})`;

/** The key of `ready`, or given fewer parts the start of one. The separator sorts first, so keys sort part by part. */
export const laneKey = (...parts: string[]) => `(${parts.join(` || ${SEP} || `)})`;

/** Sorts just past all the keys that start with these parts, since the space follows the separator. */
export const pastLaneKeys = (...parts: string[]) => `(${laneKey(...parts)} || ' ')`;

/** Reads one part of a `laneKey`. */
export const laneKeyPart = (key: string, part: 'queue' | 'lane' | 'partition') =>
  `split_part(${key}, ${SEP}, ${{ queue: 1, lane: 2, partition: 3 }[part]})`;

/** An input or result, unless it is too large to be sent unasked. Measuring it does not read it. */
const inline = (body: string, wanted: string) =>
  `CASE WHEN ${wanted} OR octet_length(${body}) <= ${INLINE_SIZE} THEN ${body} ELSE ${control(LEFT_OUT)} END`;

/** Puts those of a relation's jobs that are ready or scheduled in their places. It ends a WITH statement. */
export const placeJobs = (jobs: string) => `later AS (
    INSERT INTO scheduled (id, run_at, queue, lane_key)
    SELECT id, run_at, queue, ${laneKey('queue', 'lane', 'partition')} FROM ${jobs} WHERE state = 'scheduled'
  )
  INSERT INTO ready (id, run_at, lane_key)
  SELECT id, run_at, ${laneKey('queue', 'lane', 'partition')} FROM ${jobs} WHERE state = 'enqueued'`;

/** A job as `readJob` expects it. What guards a move comes first, where no other field's content can shift it. */
export const jobLine = (j: string, { bodies = 'false', notes = "''" } = {}) => `concat_ws(${SEP},
  ${notes}, ${j}.id, ${j}.attempts, ${j}.run_at, ${j}.started_at, ${j}.finished_at, ${j}.state, ${j}.revision, ${j}.node,
  ${j}.queue, ${j}.lane, ${j}.partition, ${j}.name, ${j}.tags,
  ${j}.meta, ${j}.error, ${inline(`${j}.result`, bodies)}, ${inline(`${j}.input`, bodies)})`;
