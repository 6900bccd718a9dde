import * as v from 'valibot';
import type { StoredJob } from '../storage/rows.js';
import { CLOCK_TOLERANCE } from '../support/clock.js';
import { duration, wholeNumber } from '../support/options.js';
import { metaOf } from './meta.js';

export const batchOptions = v.strictObject({ size: wholeNumber(1, 1000), wait: duration });

/** Batch options, checked. */
export type BatchRule = v.InferOutput<typeof batchOptions>;

/** When the batch that these ready jobs would form is due. A retry has waited already, and no item may wait past its deadline. */
export function batchDueAt({ size, wait }: BatchRule, items: readonly StoredJob[], now: number): number {
  if (items.length >= size) return 0;
  let dueAt = Infinity;
  for (const item of items) {
    // A ready job that is due in the future was stored before the store's clock stepped back.
    if (item.runAt > now + CLOCK_TOLERANCE) return 0;
    const { deadline = Infinity, errors } = metaOf(item);
    dueAt = Math.min(dueAt, item.runAt + (errors ? 0 : Math.min(wait, (deadline - item.runAt) / 2)));
  }
  return dueAt;
}

/**
 * The largest batch in which an item is tried again after a batch of `size` has thrown. It is at most half as large, and
 * shrinks fast enough for the last attempt to be made alone. It is a power of two, so that there are few lanes for it.
 */
export function smallerBatch(size: number, attemptsLeft: number): number {
  const exponent = Math.log2(size);
  return 2 ** Math.max(0, Math.floor(Math.min(exponent - 1, exponent * (1 - 1 / attemptsLeft))));
}

/** The rule for the batches of a lane. Retries do not wait, and a job that is suspected of crashes runs alone. */
export function batchRuleOf(
  rule: BatchRule,
  lane: { readonly suspect: boolean; readonly batchLimit: number | undefined },
): BatchRule {
  const limit = lane.suspect ? 1 : lane.batchLimit;
  return limit === undefined && rule.size > 1 ? rule : { size: Math.min(rule.size, limit ?? 1), wait: 0 };
}
