/** Carries a small value, such as a tenant or a request's id, from an enqueue to the code that runs for its job. */

import { ConfigurationError } from '../errors.js';
import { currentJob } from './scope.js';
import type { RunningJob } from './types.js';
import type { ValueRules } from './value-types.js';
import { decodeValue, encodeValue, OversizedValue, UnstorableValue } from './values.js';

const MAX_CONTEXT_BYTES = 8192;

/** The `context` option. */
// biome-ignore lint/suspicious/noExplicitAny: It lets users write `restore` without annotations.
export interface ContextCarrier<TValue = any> {
  /** Called at each enqueue. It gives the value to store with the job, or `undefined` if there is none. */
  capture(): TValue | undefined;
  /** Must call `next` inside the context, and return what that gives. It is not called for a job without a value. */
  restore(value: TValue, next: () => Promise<unknown>): unknown;
}

/** The stored text of each carrier's value, under its plugin's name, or under `''` for the instance's own. */
export type CarriedContext = Readonly<Record<string, string>>;

export interface ContextRules extends ValueRules {
  readonly carriers: ReadonlyMap<string, ContextCarrier>;
}

const contexts = new WeakMap<RunningJob, CarriedContext>();

/** The context that was stored with a running job. */
export const contextOf = (job: RunningJob | undefined): CarriedContext | undefined => job && contexts.get(job);

function encodeContext(value: unknown, { types }: ValueRules): string {
  try {
    return encodeValue(value, { types, maxPayloadBytes: MAX_CONTEXT_BYTES });
  } catch (error) {
    if (!(error instanceof UnstorableValue)) throw error;
    const problem = error instanceof OversizedValue ? `is larger than ${MAX_CONTEXT_BYTES} bytes` : error.message;
    throw new ConfigurationError(`The value that "context.capture" gave ${problem}`);
  }
}

/** The context to store with a new job. One that another job enqueues inherits what no carrier gives afresh. */
export function captureContext(rules: ContextRules): CarriedContext | undefined {
  let context = contextOf(currentJob());
  for (const [name, carrier] of rules.carriers) {
    const value = carrier.capture();
    if (value !== undefined) context = { ...context, [name]: encodeContext(value, rules) };
  }
  return context;
}

/** The values that all the items of a batch have. One item's tenant must not be taken for another's. */
export function sharedContext([first, ...others]: readonly (CarriedContext | undefined)[]): CarriedContext | undefined {
  const isShared = ([name, text]: [string, string]) => others.every((other) => other?.[name] === text);
  const shared = Object.entries(first ?? {}).filter(isShared);
  return shared.length > 0 ? Object.fromEntries(shared) : undefined;
}

/** Does some work for a job inside its context. The first carrier is outermost. */
export function inContext(
  rules: ContextRules,
  job: RunningJob,
  context: CarriedContext | undefined,
  work: () => unknown,
) {
  // One that this instance cannot decode is still a tagged text.
  if (typeof context !== 'object') return work();
  contexts.set(job, context);
  const carriers = [...rules.carriers].filter(([name]) => Object.hasOwn(context, name));
  const from = async (index: number): Promise<unknown> => {
    if (index === carriers.length) return work();
    const [name, carrier] = carriers[index]!;
    let inner: Promise<unknown> | undefined;
    await carrier.restore(decodeValue(context[name]!, rules), () => {
      inner = from(index + 1);
      return inner;
    });
    // The job's outcome is the work's, so a `restore` that forgets to return it cannot make a job succeed unrun.
    if (!inner) throw new ConfigurationError('"context.restore" returned without calling "next"');
    return inner;
  };
  return from(0);
}
