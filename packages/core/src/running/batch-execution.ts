/** The way from a batch's stored inputs, through the middleware, to an outcome for each item. */

import { types } from 'node:util';
import { smallerBatch } from '../jobs/batch.js';
import { inContext, sharedContext } from '../jobs/carried-context.js';
import type { BatchItem } from '../jobs/definition.js';
import { toError } from '../jobs/failure.js';
import { NonRetryableError, RetryAfterError } from '../jobs/steering.js';
import { unique } from '../support/lists.js';
import type { BatchRunContext } from './batch-context.js';
import { type ExecutionServices, needsPreparing, prepare } from './execution.js';
import type { Ending } from './handler-call.js';
import type { HeldBatch, HeldItem } from './held-batch.js';
import { checkResult, NotStarted, type Outcome, outcomeOf } from './outcome.js';
import { parseStoredInput } from './stored-input.js';

const threw = (error: unknown): Ending => ({ how: 'threw', error: toError(error) });

/** Calls the handler with the items that can be read, and gives each item its `ending`, unless the call throws. */
export function executeBatch(services: ExecutionServices, held: HeldBatch, ctx: BatchRunContext): Promise<void> {
  const { track } = services.engine.config;
  return track ? track(() => runBatch(services, held, ctx), ctx.signal) : runBatch(services, held, ctx);
}

async function runBatch(services: ExecutionServices, held: HeldBatch, ctx: BatchRunContext): Promise<void> {
  const { spec } = held.own;
  const call = held.call!;
  const reads = held.items.map((item) => read(services, item));
  if (reads.some(Boolean)) await Promise.all(reads);
  const items = held.items.filter((item) => {
    if (item.inputRefusal) item.ending = threw(item.inputRefusal);
    if (item.ending || item.lost) return false;
    ctx.batch.push(viewOf(item, item.input));
    return true;
  });
  if (items.length === 0) return;
  const { lease, engine } = services;
  if (!lease.trusted(engine.clock.elapsed())) throw new NotStarted('This node may have lost its lease');

  const given = [...ctx.batch];
  held.input = given.map(({ input }) => input);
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
  const returned = await inContext(engine.config, ctx, sharedContext(items.map(({ meta }) => meta.context)), () =>
    through(0),
  );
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
function read(services: ExecutionServices, item: HeldItem): Promise<void> | undefined {
  const parse = (text: string) => parseStoredInput(item, text, services.engine.config);
  const fail = (error: unknown) => {
    item.ending = threw(error);
    return undefined;
  };
  try {
    const parsed = needsPreparing(item) ? prepare(services, item).then(parse) : parse(item.job.input!);
    return parsed?.catch(fail);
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
