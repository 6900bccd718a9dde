import { messageOf } from '../jobs/failure.js';
import { parseInput } from '../jobs/input.js';
import { NonRetryableError } from '../jobs/steering.js';
import { UnreadableText } from '../jobs/stored-text.js';
import type { ValueRules } from '../jobs/value-types.js';
import type { HeldJob } from './held-job.js';
import { InvalidStoredInput, UnreadableInput } from './outcome.js';

/** Sets a held job's `input`, or its `inputRefusal`. It gives a promise only if there is something to wait for. */
export function parseStoredInput(held: HeldJob, text: string, rules: ValueRules): Promise<void> | undefined {
  const { meta, own, refusal } = held;
  try {
    if (meta.unreadable !== undefined) {
      throw new NonRetryableError("the job's options, which are stored with it, cannot be read");
    }
    if (refusal) throw refusal;
    if (meta.unfit) throw new NonRetryableError(meta.unfit);
    const parsed = parseInput(own.spec, text, meta.version ?? 1, rules);
    if (parsed instanceof Promise) {
      return parsed.then(
        ({ value }) => {
          held.input = value;
        },
        (cause) => refuse(held, cause),
      );
    }
    held.input = parsed.value;
  } catch (cause) {
    refuse(held, cause);
  }
  return undefined;
}

/** What this node's schema refuses may suit a newer node's, and an asynchronous check may have met an outage. */
function refuse(held: HeldJob, cause: unknown): void {
  const isFinal = cause instanceof UnreadableText || cause instanceof NonRetryableError;
  const Refusal = isFinal ? UnreadableInput : InvalidStoredInput;
  held.inputRefusal = new Refusal(`The stored input is invalid: ${messageOf(cause)}`, { cause });
}
