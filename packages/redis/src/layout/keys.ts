/**
 * Where things are kept. Every key starts with the store's base, `{prefix}:`, and none expires.
 *
 * | Key                     | Type       | Holds                                                          |
 * |-------------------------|------------|----------------------------------------------------------------|
 * | `format`                | string     | The version of this layout                                     |
 * | `jobs`                  | hash       | Id to row: the job as it was inserted                          |
 * | `statuses`              | hash       | Id to the fields that change, once they have                   |
 * | `input:<id>`            | string     | An input too large for the row                                 |
 * | `results`               | hash       | Id to a result too large for the status                        |
 * | `notes:<id>`            | hash       | A job's notes                                                  |
 * | `index:<state>:<queue>` | sorted set | The place of each job in that state and queue                  |
 * | `pack-labels`           | hash       | A pack's span of ids to its lane and ids                       |
 * | `pack:<span>`           | string     | A pack's rows, which are not in `jobs`                         |
 * | `pack-taken`            | hash       | The span of a pack that still waits to how many have left it   |
 * | `pack-spans`            | sorted set | The spans, in order                                            |
 * | `pack-waiting:<queue>`  | hash       | Lane to how many more jobs than places it has                  |
 * | `last-unpacked`         | string     | The highest span that has been unpacked                        |
 * | `queues`                | set        | The queues that may have jobs                                  |
 * | `claims`                | sorted set | The revisions of the latest claims                             |
 * | `records:<kind>`        | hash       | Key to record                                                  |
 * | `keys:<kind>`           | sorted set | Record keys, in order, unless the kind is `unlisted`           |
 * | `due:<kind>`            | sorted set | Record keys, by due time                                       |
 * | `staged:<number>`       | string     | A long text on its way in. It never outlasts its transaction   |
 *
 * Jobs share a few big keys so that one command serves a whole batch: a command costs far more than an argument.
 */

import type { JobState } from '@nexjob/core/storage';

/** The version of the layout that this code reads and writes. */
export const FORMAT = 1;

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
