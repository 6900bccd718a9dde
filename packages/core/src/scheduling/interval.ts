/** A schedule's `every` is kept as the expression `@every 45m`, so that operators see and override it like any other. */

import * as v from 'valibot';
import { duration } from '../support/options.js';

export const INTERVAL_PREFIX = '@every ';

/** A shorter one is far more likely to be a number of seconds than meant. */
const SHORTEST = 50;

const UNITS = Object.entries({ d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 });

/** The `every` option, in milliseconds. */
export const interval = v.pipe(duration, v.minValue(SHORTEST, `must be at least ${SHORTEST} ms, such as '45m'`));

const parse = (cron: string) => v.safeParse(interval, cron.slice(INTERVAL_PREFIX.length));

/** The expression for an interval. */
export function intervalExpression(ms: number): string {
  const [unit, size] = UNITS.find(([, size]) => ms % size === 0)!;
  return `${INTERVAL_PREFIX}${ms / size}${unit}`;
}

/** The milliseconds of a checked expression, if it is an interval. */
export const intervalIn = (cron: string): number | undefined =>
  cron.startsWith(INTERVAL_PREFIX) ? (parse(cron).output as number) : undefined;

/** What is wrong with an expression that starts as an interval, if anything. */
export const intervalProblem = (cron: string): string | undefined =>
  parse(cron).success ? undefined : `must have a duration of at least ${SHORTEST} ms, as in '@every 45m'`;
