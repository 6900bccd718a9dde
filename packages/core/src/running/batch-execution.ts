/** The way from a batch's stored inputs, through the middleware, to an outcome for each item. */

import { types } from 'node:util';
import { smallerBatch } from '../jobs/batch.js';
import type { BatchItem } from '../jobs/definition.js';
import { toError } from '../jobs/failure.js';
import type { Parsed } from '../jobs/input.js';
import { NonRetryableError, RetryAfterError } from '../jobs/steering.js';
import { unique } from '../support/lists.js';
import type { MaybePromise } from '../support/maybe-promise.js';
import type { BatchRunContext } from './batch-context.js';
import { type ExecutionServices, needsPreparing, prepare } from './execution.js';
import type { Ending } from './handler-call.js';
import type { HeldBatch, HeldItem } from './held-batch.js';
import { checkResult, NotStarted, type Outcome, outcomeOf } from './outcome.js';
import { parseStoredInput } from './stored-input.js';

const threw = (error: unknown): Ending => ({ how: 'threw', error: toError(error) });

/** Calls the handler with the items that can be read, and gives each item its `ending`, unless the call throws. */
export async function executeBatch(services: ExecutionServices, held: HeldBatch, ctx: BatchRunContext): Promise<void> {
  const { spec } = held.own;
  const call = held.call!;
  const reads = held.items.map((item) => read(services, item));
  const inputs = reads.some((each) => each instanceof Promise) ? await Promise.all(reads) : (reads as Parsed[]);
  const items = held.items.filter((item, index) => {
    if (item.ending || item.lost) return false;
    ctx.batch.push(viewOf(item, inputs[index]!.value));
    return true;
  });
  if (items.length === 0) return;
  const { lease, engine } = services;
  if (!lease.trusted(engine.clock.elapsed())) throw new NotStarted('This node may have lost its lease');

  const given = [...ctx.batch];
  const through = async (index: number): Promise<unknown> => {
    const middleware = services.middleware[index];
    if (middleware) return middleware(ctx, () => through(index + 1));
    if (call.abortReason) throw call.abortReason;
    try {
      return spec.executeBatch!(given, ctx);
    } finally {
      held.permit?.start(engine.store.time.steady());
    }
  };
  call.setTimeout(spec.timeout);
  const returned = await through(0);
  if (call.abortReason || !Array.isArray(returned)) return;
  if (returned.length !== items.length) {
    // The work may well have been done, so it is not done again unasked.
    const counts = `a list of ${returned.length} for a batch of ${items.length}`;
    throw new NonRetryableError(`executeBatch returned ${counts}. Return nothing, or one result for each item`);
  }
  for (const [index, item] of inOrderOf(given, items).entries()) {
    const value: unknown = returned[index];
    if (value instanceof Error || types.isNativeError(value)) item.ending = threw(value);
    else item.ending = { how: 'returned', value: spec.output ? await checkResult(engine, item, value) : value };
  }
}

/** A handler that has sorted its list in place gives its results in the new order. */
function inOrderOf(given: readonly BatchItem[], items: readonly HeldItem[]): readonly HeldItem[] {
  const byId = new Map(items.map((item) => [item.job.id, item]));
  const sorted = unique(given.flatMap((each) => byId.get(each?.id) ?? []));
  return sorted.length === items.length ? sorted : items;
}

/** An item that cannot be read ends by itself, without holding up the others. */
function read(services: ExecutionServices, item: HeldItem): MaybePromise<Parsed | undefined> {
  const parse = (text: string) => parseStoredInput(item, text, services.engine.config);
  const fail = (error: unknown) => {
    item.ending = threw(error);
    return undefined;
  };
  try {
    const parsed = needsPreparing(item) ? prepare(services, item).then(parse) : parse(item.job.input!);
    return parsed instanceof Promise ? parsed.catch(fail) : parsed;
  } catch (error) {
    return fail(error);
  }
}

const viewOf = ({ job, meta, maxAttempts }: HeldItem, input: unknown): BatchItem => ({
  id: job.id,
  input,
  attempt: job.attempts,
  maxAttempts,
  tags: job.tags,
  recurringId: meta.recurringId,
  message: meta.message,
  trace: meta.trace,
});

/** An item's outcome, given how its batch ended. A failure also decides how large the item's next batch may be. */
export function itemOutcome(item: HeldItem, ending: Ending, size: number): Outcome {
  const outcome = outcomeOf(item, item.ending ?? ending);
  if (outcome.kind !== 'failure') return outcome;
  const attemptsLeft = item.maxAttempts - item.job.attempts;
  const mayBeAnothersFault = !item.ending && !(outcome.error instanceof RetryAfterError);
  if (attemptsLeft === 1 || (attemptsLeft > 1 && mayBeAnothersFault)) {
    item.changeMeta({ batchLimit: smallerBatch(size, attemptsLeft) });
  }
  return outcome;
}
