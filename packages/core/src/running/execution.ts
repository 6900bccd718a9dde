/** The way from a held job's stored input, through the middleware, to its handler's result. */

import { undecodedIn } from '../engine/payload-fields.js';
import { inContext } from '../jobs/carried-context.js';
import type { JobContext, Middleware } from '../jobs/definition.js';
import { messageOf } from '../jobs/failure.js';
import { markStarted, needsStartMark } from '../jobs/rescue.js';
import type { ContextServices } from './context.js';
import type { HandlerCall } from './handler-call.js';
import type { HeldJob } from './held-job.js';
import { checkResult, NotStarted } from './outcome.js';
import { parseStoredInput } from './stored-input.js';

export interface ExecutionServices extends ContextServices {
  readonly middleware: readonly Middleware[];
  /** Whether the node is sure enough of its lease to start a job. */
  readonly lease: { trusted(elapsed: number): boolean };
  /** Calls the handlers of jobs that have `isolation`, and is given the input as stored. */
  readonly isolation: { call(held: HeldJob, call: HandlerCall, input: string, ctx: JobContext): Promise<unknown> };
}

/** A job that needs nothing from the store goes straight to its handler, without a promise of ours in between. */
export function execute(services: ExecutionServices, held: HeldJob, ctx: JobContext): unknown {
  const { job, own } = held;
  const result = needsPreparing(held)
    ? prepare(services, held).then((input) => begin(services, held, input, ctx))
    : begin(services, held, job.input!, ctx);
  return own.spec.output ? checkOutput(services, held, result) : result;
}

export const needsPreparing = ({ job, meta, own }: HeldJob): boolean =>
  job.input === undefined || meta.resumes === true || needsStartMark(job, meta, own.policy);

/** Stores the start mark if the job needs one, reads what its claim left out, and gives its stored input. */
export async function prepare(
  { engine, settler, loader, lease, waits }: ExecutionServices,
  held: HeldJob,
): Promise<string> {
  const { job, meta, own } = held;
  let { input } = job;
  try {
    if (needsStartMark(job, meta, own.policy) && !(await settler.storeNotes(markStarted(job)))) throw held.lose();
    if (input === undefined || meta.resumes) {
      const kept = waits.histories.has(held) && (await waits.histories.take(held));
      ({ input, notes: held.notes } = kept || (await loader.load(held)));
    }
  } catch (cause) {
    if (!held.lost && !held.call!.abortReason) engine.report(cause, 'preparing a job');
    throw new NotStarted(messageOf(cause));
  }
  held.undecoded = undecodedIn({ input, notes: held.notes });
  if (held.undecoded !== undefined) throw new NotStarted('The job cannot be decoded here');
  // If that took long, a rescuer may have found the job unmarked and given it to another node.
  if (!lease.trusted(engine.clock.elapsed())) throw new NotStarted('This node may have lost its lease');
  return input!;
}

function begin(services: ExecutionServices, held: HeldJob, input: string, ctx: JobContext): unknown {
  held.call!.setTimeout(held.own.spec.timeout);
  const { config } = services.engine;
  const { context } = held.meta;
  if (!context && !config.track) return start(services, held, input, ctx);
  const inItsContext = () => inContext(config, ctx, context, () => start(services, held, input, ctx));
  return config.track ? config.track(inItsContext, ctx.signal) : inItsContext();
}

/** The input is parsed first, for the middleware to see. A refusal is thrown further in, for it to see that too. */
function start(services: ExecutionServices, held: HeldJob, input: string, ctx: JobContext): unknown {
  const parsing = parseStoredInput(held, input, services.engine.config);
  return parsing ? parsing.then(() => through(0, services, held, input, ctx)) : through(0, services, held, input, ctx);
}

/** Calls the middleware from this index on, and then the handler. */
function through(index: number, services: ExecutionServices, held: HeldJob, input: string, ctx: JobContext): unknown {
  const middleware = services.middleware[index];
  if (middleware) return middleware(ctx, async () => through(index + 1, services, held, input, ctx));
  if (held.inputRefusal) throw held.inputRefusal;
  return callHandler(services, held, input, held.input, ctx);
}

function callHandler(services: ExecutionServices, held: HeldJob, text: string, input: unknown, ctx: JobContext) {
  const call = held.call!;
  if (call.abortReason) throw call.abortReason;
  if (held.own.spec.isolation) return services.isolation.call(held, call, text, ctx);
  try {
    const isWrapped = services.middleware.length > 0 || held.meta.context || services.engine.config.track;
    return isWrapped ? call.untilDropped(() => held.own.spec.execute!(input, ctx)) : held.own.spec.execute!(input, ctx);
  } finally {
    // This comes after the call, so that a rate's window cannot begin before the handler does.
    held.permit?.start(services.engine.store.time.steady());
  }
}

async function checkOutput({ engine }: ExecutionServices, held: HeldJob, pending: unknown): Promise<unknown> {
  const result = await pending;
  return held.suspension || held.completion ? result : checkResult(engine, held, result);
}
