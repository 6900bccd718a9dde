import { messageOf } from '../jobs/failure.js';
import type { ValueRules } from '../jobs/value-types.js';
import { UnstorableValue } from '../jobs/values.js';

/** The reason to give when encoding a result has thrown this. */
export const whyLost = (error: unknown): string =>
  error instanceof UnstorableValue ? `it ${error.message}` : messageOf(error);

const reported = new WeakMap<ValueRules, Set<string>>();

/**
 * Whether to log that a result is dropped. Code that returns a live thing does so on every run, so an instance says
 * that once for each job type. Any other reason is news each time.
 */
export function isNews(rules: ValueRules, what: 'result' | 'step', jobName: string, reason: string): boolean {
  if (!reason.startsWith('it cannot be stored')) return true;
  const known = reported.get(rules) ?? new Set();
  reported.set(rules, known);
  return known.size < known.add(`${what}:${jobName}`).size;
}
