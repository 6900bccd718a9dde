/**
 * Where things are kept. Every key starts with the store's base, `{prefix}:`, and none expires.
 *
 * | Key                     | Type       | Holds                                                          |
 * |-------------------------|------------|----------------------------------------------------------------|
 * | `format`                | string     | The format, then the oldest usable one if that differs         |
 * | `migration`             | hash       | How far an unfinished migration has got                        |
 * | `server`                | string     | An id for the server, which changes when it restarts           |
 * | `job-rows`              | hash       | Id to row: the job as it was inserted                          |
 * | `job-statuses`          | hash       | Id to the fields that change, once they have                   |
 * | `input:<id>`            | string     | An input too large for the row                                 |
 * | `results`               | hash       | Id to a result too large for the status                        |
 * | `notes:<id>`            | hash       | A job's notes                                                  |
 * | `damaged`               | hash       | Id to the row and status of a job that could not be read       |
 * | `index:<state>:<queue>` | sorted set | An entry for each job or pack in that state and queue          |
 * | `packs`                 | hash       | A pack's span of ids to its label: its lane and ids            |
 * | `pack:<span>`           | string     | A pack's rows, which are not in `job-rows`                     |
 * | `pack-rows`             | string     | How many rows are in packs                                     |
 * | `pack-taken`            | hash       | The span of a pack that still waits to how many have left it   |
 * | `pack-spans`            | sorted set | The spans, in order                                            |
 * | `pack-waiting:<queue>`  | hash       | Lane to how many more jobs than entries it has                 |
 * | `last-unpacked`         | string     | The highest span that has been unpacked                        |
 * | `queues`                | set        | The queues that may have jobs                                  |
 * | `kinds`                 | hash       | A kind of record to `listed` or `unlisted`                     |
 * | `values:<kind>`         | hash       | Key to record                                                  |
 * | `keys:<kind>`           | sorted set | Record keys, in order, if the kind is listed                   |
 * | `due:<kind>`            | sorted set | Record keys, by due time                                       |
 * | `staged:<number>`       | string     | A long text on its way in. It never outlasts its transaction   |
 *
 * `jobs`, `statuses`, `pack-labels`, `claims` and `records:<kind>` are strings that make format 1's scripts fail.
 *
 * Jobs share a few big keys so that one command serves a whole batch: a command costs far more than an argument.
 */

import type { JobState } from '@nexjob/core/storage';

const percentEncode = (text: string, unsafe: RegExp) =>
  text.replace(unsafe, (character) => `%${character.charCodeAt(0).toString(16).padStart(2, '0')}`);

/**
 * The start of every key. The braces put them all in one Cluster slot, which a script needs, so braces in the prefix
 * are escaped. So is an empty pair in the client's own `keyPrefix`, which would switch hash tags off.
 */
export const baseOf = (keyPrefix: string, prefix: string): string =>
  `${percentEncode(keyPrefix, /\{(?=\})/g)}{${percentEncode(prefix, /[%{}\p{Cs}]/gu)}}:`;

/** The key, after the base, of a state and queue's index. */
export const indexKey = (state: JobState, queue: string): string => `index:${state}:${queue}`;

/** The key, after the base, of a large input. */
export const inputKey = (id: string): string => `input:${id}`;
