import { Cron } from 'croner';
import * as v from 'valibot';
import { timeZone } from '../config/window.js';
import { systemClock } from '../support/clock.js';
import { checkOptions, instant, wholeNumber } from '../support/options.js';
import { awsProblem, daysBeforeLast, type Fields, fieldsOf, translated } from './cron-dialect.js';
import { INTERVAL_PREFIX, intervalIn, intervalProblem } from './interval.js';
import { DIALECT, Timetable } from './timetable.js';

const FIELD_NAMES: Readonly<Record<string, string>> = { day: 'day of the month', dayOfWeek: 'day of the week' };

/** Parsing costs ten times more than using, but each parsed expression holds some tens of kilobytes. */
const MOST_TIMETABLES = 128;

const timetables = new Map<string, Timetable>();

/** The first occurrence that is later than `from`, or `Infinity` if there is none. An interval counts from `anchor`. */
export function occurrenceAfter(cron: string, zone: string, from: number, anchor = 0): number {
  const interval = intervalIn(cron);
  if (interval) return anchor + (Math.floor((from - anchor) / interval) + 1) * interval;
  const key = `${zone} ${cron}`;
  let timetable = timetables.get(key);
  if (!timetable) {
    timetable = new Timetable(fieldsOf(cron)!, zone);
    if (timetables.size === MOST_TIMETABLES) timetables.clear();
    timetables.set(key, timetable);
  }
  return timetable.after(from);
}

function fieldProblem(fields: Fields): string {
  const readable = translated(fields).map((field, index) => (index === 3 && daysBeforeLast(field) ? 'l' : field));
  const verdict = Cron.validate(readable.join(' '), DIALECT);
  if (verdict.valid || !verdict.field) return "must be a cron expression such as '0 9 * * mon-fri' or '@daily'";
  const reason = verdict.message.replace(/^CronPattern: /, '');
  return `has a bad ${FIELD_NAMES[verdict.field] ?? verdict.field} field, "${verdict.value}": ${reason}`;
}

function problemWith(cron: string): string | undefined {
  if (cron.startsWith(INTERVAL_PREFIX)) return intervalProblem(cron);
  const foreign = awsProblem(cron);
  if (foreign) return foreign;
  const fields = fieldsOf(cron);
  if (!fields) {
    const year = cron.split(' ').length === 7 ? '. There is no field for the year' : '';
    return `must have 5 fields, or 6 with seconds first, or be a name such as '@daily'${year}`;
  }
  // The library would take it for a single date.
  if (cron.includes(':')) return 'must not contain ":"';
  try {
    return occurrenceAfter(cron, 'UTC', 0) === Infinity ? 'names a day of the month that never comes' : undefined;
  } catch {
    return fieldProblem(fields);
  }
}

/** A cron expression, with single spaces. */
export const cronExpression = v.pipe(
  v.string(),
  v.maxLength(1000, 'must have at most 1000 characters'),
  v.transform((cron) => cron.trim().replace(/\s+/g, ' ')),
  v.rawCheck(({ dataset, addIssue }) => {
    const message = dataset.typed && problemWith(dataset.value);
    if (message) addIssue({ message });
  }),
);

/** What `nextOccurrences` takes. */
export interface OccurrenceOptions {
  /** UTC by default. */
  timeZone?: string | undefined;
  /** Every occurrence is later than this. Now by default. */
  after?: Date | number | string | undefined;
  /** 5 by default, and at most 10,000. */
  count?: number | undefined;
}

const occurrenceOptions = v.strictObject({
  cron: cronExpression,
  timeZone: v.optional(timeZone, 'UTC'),
  after: v.optional(instant, () => systemClock.now()),
  count: v.optional(wholeNumber(0, 10_000), 5),
});

/** The next times at which a schedule would fire. A bad expression or zone is refused as `recurring` refuses it. */
export function nextOccurrences(cron: string, options: OccurrenceOptions = {}): Date[] {
  const checked = checkOptions('nextOccurrences', occurrenceOptions, { ...options, cron });
  const dates: Date[] = [];
  for (let time = checked.after; dates.length < checked.count; dates.push(new Date(time))) {
    time = occurrenceAfter(checked.cron, checked.timeZone, time, checked.after);
    if (time === Infinity) break;
  }
  return dates;
}
