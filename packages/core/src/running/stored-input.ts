import { messageOf } from '../jobs/failure.js';
import { type Parsed, parseInput } from '../jobs/input.js';
import { NonRetryableError } from '../jobs/steering.js';
import { UnreadableText } from '../jobs/stored-text.js';
import type { ValueRules } from '../jobs/value-types.js';
import type { MaybePromise } from '../support/maybe-promise.js';
import type { HeldJob } from './held-job.js';
import { InvalidStoredInput, UnreadableInput } from './outcome.js';

/** What `execute` gets for a held job's input, or the error with which its attempt fails. */
export function parseStoredInput(
  { meta, own, refusal }: HeldJob,
  text: string,
  rules: ValueRules,
): MaybePromise<Parsed> {
  try {
    if (meta.unreadable !== undefined) {
      throw new NonRetryableError("the job's options, which are stored with it, cannot be read");
    }
    if (refusal) throw refusal;
    if (meta.unfit) throw new NonRetryableError(meta.unfit);
    const parsed = parseInput(own.spec, text, meta.version ?? 1, rules);
    return parsed instanceof Promise ? parsed.catch(refuse) : parsed;
  } catch (cause) {
    return refuse(cause);
  }
}

/** What this node's schema refuses may suit a newer node's, and an asynchronous check may have met an outage. */
function refuse(cause: unknown): never {
  const isFinal = cause instanceof UnreadableText || cause instanceof NonRetryableError;
  const Refusal = isFinal ? UnreadableInput : InvalidStoredInput;
  throw new Refusal(`The stored input is invalid: ${messageOf(cause)}`, { cause });
}
