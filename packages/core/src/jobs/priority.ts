import * as v from 'valibot';

/** The number that each named priority stands for, from the most urgent to the least. */
export const NAMED_PRIORITIES = { critical: 10, high: 30, normal: 50, low: 70 } as const;

/** A name, or a whole number from 0 (the most urgent) to 99. Within a queue, a more urgent job starts first. */
export type Priority = keyof typeof NAMED_PRIORITIES | number;

export const priority = v.custom<Priority>(
  (value) =>
    typeof value === 'number'
      ? Number.isInteger(value) && value >= 0 && value <= 99
      : typeof value === 'string' && Object.hasOwn(NAMED_PRIORITIES, value),
  "must be 'critical', 'high', 'normal', 'low' or a whole number from 0 to 99",
);

export const priorityNumber = (given: Priority = 'normal'): number =>
  typeof given === 'number' ? given : NAMED_PRIORITIES[given];
