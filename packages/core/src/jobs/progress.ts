import { truncate } from '../support/abridge.js';
import type { Progress } from './types.js';

/**
 * Makes the best of the arguments of `ctx.reportProgress`, which are not worth failing a job for. Sums of fractions
 * overshoot 100, and a share of no items is not a number.
 */
export const progressOf = (percent: unknown, message?: unknown): Progress => ({
  percent: Math.min(100, Math.max(0, Number(textOf(percent)) || 0)),
  message: message === undefined ? undefined : truncate(textOf(message), 500) || undefined,
});

const textOf = (value: unknown) => (Object(value) === value || value === null ? '' : String(value));
