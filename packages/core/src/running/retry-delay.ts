import type { Engine } from '../engine/engine.js';
import { checkOptions, duration, LONGEST_DURATION } from '../support/options.js';

import type { HeldJob } from './held-job.js';

/** attempt⁴ + 15 seconds, and a spread that grows with the attempt: 16 to 74 s before the second. */
const standardDelay = (attempt: number, random: number) =>
  (attempt ** 4 + 15 + Math.floor(random * 30) * (attempt + 1)) * 1000;

/** How long to wait after the failure of a job's attempt, or of a step's with its own `retry`, in milliseconds. */
export function retryDelay(
  engine: Pick<Engine, 'clock' | 'config' | 'logger'>,
  held: HeldJob,
  error: Error,
  retry = held.own.spec.retry,
  attempt = held.job.attempts,
): number {
  const { delay, initialDelay, multiplier, maxDelay = LONGEST_DURATION } = retry;
  const standard = (after: number) => standardDelay(after, engine.clock.random());
  const global = (after: number) =>
    engine.config.retryDelay ? checkOptions('retryDelay', duration, engine.config.retryDelay(after)) : standard(after);
  const chosen = () => {
    if (delay) return checkOptions('retry.delay', duration, delay(attempt, error));
    if ((initialDelay ?? multiplier) === undefined) return global(attempt);
    const first = initialDelay ?? global(1);
    return first && first * (multiplier ?? 2) ** (attempt - 1);
  };
  try {
    return Math.min(chosen(), maxDelay);
  } catch (err) {
    held.log(engine.logger, 'error', 'The retry delay could not be worked out, so the standard one is used', { err });
    return Math.min(standard(attempt), maxDelay);
  }
}
