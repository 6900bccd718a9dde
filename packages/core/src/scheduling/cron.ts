import { Cron, CronPattern } from 'croner';
import * as v from 'valibot';
import { timeZone } from '../config/window.js';
import { systemClock } from '../support/clock.js';
import { checkOptions, instant, wholeNumber } from '../support/options.js';

/** `0/15` is accepted, and `30 2,14 * * *` counts as fixed times when the clocks change. */
const DIALECT = { mode: '5-or-6-parts', sloppyRanges: true, fixedTimeRule: 'no-wildcard' } as const;

const FIELD_NAMES: Readonly<Record<string, string>> = { day: 'day of the month', dayOfWeek: 'day of the week' };

const FULL_NAMES =
  /\b((sun|mon|tues|wednes|thurs|fri|satur)day|january|february|march|april|june|july|august|(septem|octo|novem|decem)ber)\b/gi;

/** Parsing costs ten times more than using, but each parsed expression holds some tens of kilobytes. */
const MOST_TIMETABLES = 128;

const abbreviated = (cron: string) => cron.replace(FULL_NAMES, (name) => name.slice(0, 3));

/**
 * The library passes over a skipped hour for a schedule with a wildcard or a step, so `* 2 * * *` would lose a day.
 * The first time in each of its hours, written out, is a fixed-time schedule, and so fires after the gap.
 */
function firstInEachHour(cron: string): string[] {
  const fields = cron.split(' ');
  if (!/[*/?]/.test(fields.slice(0, -3).join())) return [];
  const { second, minute, hour } = new CronPattern(cron, undefined, DIALECT);
  const hours = hour.flatMap((chosen, index) => (chosen ? index : []));
  return hours.length === 24 ? [] : [[second.indexOf(1), minute.indexOf(1), hours, ...fields.slice(-3)].join(' ')];
}

/** The times of one expression in one zone. */
class Timetable {
  private readonly crons: Cron[];
  /** The last answer, which holds for any time in between. Schedules that are due together all ask the same. */
  private known = { from: 0, next: 0 };

  constructor(cron: string, zone: string) {
    this.crons =
      zone === 'UTC'
        ? [new Cron(cron, { ...DIALECT, utcOffset: 0 })]
        : [cron, ...firstInEachHour(cron)].map((each) => new Cron(each, { ...DIALECT, timezone: zone }));
  }

  after(from: number): number {
    if (from < this.known.from || from >= this.known.next) {
      const times = this.crons.map((cron) => cron.nextRun(new Date(from))?.getTime() ?? Infinity);
      this.known = { from, next: Math.min(...times) };
    }
    return this.known.next;
  }
}

const timetables = new Map<string, Timetable>();

/** The first occurrence that is later than `from`, or `Infinity` if there is none. */
export function occurrenceAfter(cron: string, zone: string, from: number): number {
  const key = `${zone} ${cron}`;
  let timetable = timetables.get(key);
  if (!timetable) {
    timetable = new Timetable(abbreviated(cron), zone);
    if (timetables.size === MOST_TIMETABLES) timetables.clear();
    timetables.set(key, timetable);
  }
  return timetable.after(from);
}

function problemWith(cron: string): string | undefined {
  const fields = cron.split(' ').length;
  if (!(cron.startsWith('@') ? fields === 1 : fields === 5 || fields === 6)) {
    return "must have 5 fields, or 6 with seconds first, or be a name such as '@daily'";
  }
  // The library would take it for a single date.
  if (cron.includes(':')) return 'must not contain ":"';
  try {
    return occurrenceAfter(cron, 'UTC', 0) === Infinity ? 'names a day of the month that never comes' : undefined;
  } catch {
    const verdict = Cron.validate(abbreviated(cron), DIALECT);
    if (verdict.valid || !verdict.field) return "must be a cron expression such as '0 9 * * mon-fri' or '@daily'";
    const reason = verdict.message.replace(/^CronPattern: /, '');
    return `has a bad ${FIELD_NAMES[verdict.field] ?? verdict.field} field, "${verdict.value}": ${reason}`;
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
    time = occurrenceAfter(checked.cron, checked.timeZone, time);
    if (time === Infinity) break;
  }
  return dates;
}
