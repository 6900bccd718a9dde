/**
 * Core's strings hold no control characters, so those can separate values without any escaping. Batches travel as
 * joined text because the driver and Lua both charge by the argument.
 */

import { chunks } from '@nexjob/core/storage';

/** Ends each item of a batch. */
export const ITEM = '\0';
/** Follows the claim at the front of a `processing` job's status. */
export const CLAIM = '\x1d';
/** Separates the parts of a row. */
export const PART = '\x1e';
/** Separates the fields of a part. */
export const FIELD = '\x1f';
/** Stands in for a body that is kept apart. */
export const APART = '\x01';

/** Lua's stack holds about 8,000 values, and a list passes through it whole. It is even, so that pairs stay together. */
const LONGEST_LIST = 4000;

/** Lists for Lua's `nextList`, each a count and that many items. Each starts with `head`, such as a command and its key. */
export const listsOf = (items: readonly string[], ...head: string[]): string =>
  chunks(items, LONGEST_LIST)
    .map((some) => [head.length + some.length, ...head, some.join(ITEM), ''].join(ITEM))
    .join('');
