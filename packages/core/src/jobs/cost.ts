import type { JobSpec, ThrottleSpec } from './spec.js';

export const hasCosts = (spec: JobSpec | undefined): boolean => spec?.throttle.some(({ cost }) => cost) ?? false;

/** How much of a throttle's limit an input uses, rounded up. Throws if the throttle's `cost` gives no such number. */
export function costOf({ cost, resource }: ThrottleSpec, input: unknown): number {
  const given = cost ? cost(input) : 1;
  if (typeof given === 'number' && given >= 0 && given < Infinity) return Math.ceil(given);
  const got = typeof given === 'number' ? given : typeof given;
  throw new Error(`"cost" of the resource ${JSON.stringify(resource)} must return a number from 0 (got ${got})`);
}
