import { Cron, CronPattern } from 'croner';
import { daysBeforeLast, type Fields, isInterval, translated } from './cron-dialect.js';

/** `0/15` is accepted. */
export const DIALECT = { mode: '6-part', sloppyRanges: true } as const;

/** Gives the first time that is later than `from`, or `Infinity`. */
type Series = (from: number) => number;

const chosen = (flags: readonly number[], first = 0) => flags.flatMap((flag, index) => (flag ? index + first : []));

const februaryLength = (year: number) => new Date(Date.UTC(year, 2, 0)).getUTCDate();

/**
 * When the clocks change, the library fires fixed times once, even if they are skipped, and an interval at whatever
 * times exist. An interval must also fire after a gap, so its times are written out and followed as fixed ones too.
 */
function seriesOf(fields: Fields, zone: string, interval: boolean): Series[] {
  const series = (pattern: readonly unknown[], fixedTimeRule: 'no-wildcard' | 'single-value'): Series => {
    const place = zone === 'UTC' ? { utcOffset: 0 } : { timezone: zone };
    const cron = new Cron(pattern.join(' '), { ...DIALECT, ...place, fixedTimeRule });
    return (from) => cron.nextRun(new Date(from))?.getTime() ?? Infinity;
  };
  if (zone === 'UTC' || !interval) return [series(fields, 'no-wildcard')];
  const { second, minute, hour } = new CronPattern(fields.join(' '), undefined, DIALECT);
  const times = [second, minute, hour].map((flags) => chosen(flags));
  return [series(fields, 'single-value'), series([...times, ...fields.slice(3)], 'no-wildcard')];
}

/** Keeps a series of February's times to the years in which February has this length. */
const inFebruariesOf =
  (length: number, series: Series): Series =>
  (from) => {
    for (let time = series(from); ; ) {
      const year = new Date(time).getUTCFullYear();
      if (time === Infinity || februaryLength(year) === length) return time;
      time = series(Date.UTC(year, 3));
    }
  };

/** The times of one expression in one zone. It throws if the library cannot read the expression. */
export class Timetable {
  private readonly series: Series[];
  /** The last answer, which holds for any time in between. Schedules that are due together all ask the same. */
  private known = { from: 0, next: 0 };

  constructor(written: Fields, zone: string) {
    const fields = translated(written);
    const [second, minute, hour, day, month, weekday] = fields;
    const interval = isInterval(written);
    const days = daysBeforeLast(day);
    if (!days) {
      this.series = seriesOf(fields, zone, interval);
      return;
    }
    const wanted = chosen(
      new CronPattern([second, minute, hour, '*', month, weekday].join(' '), undefined, DIALECT).month,
      1,
    );
    this.series = days.flatMap(({ day, months, length }) => {
      const both = months.filter((each) => wanted.includes(each)).join();
      const all = both === '' ? [] : seriesOf([second, minute, hour, day, both, weekday], zone, interval);
      return length < 30 ? all.map((each) => inFebruariesOf(length, each)) : all;
    });
  }

  after(from: number): number {
    if (from < this.known.from || from >= this.known.next) {
      this.known = { from, next: Math.min(...this.series.map((series) => series(from))) };
    }
    return this.known.next;
  }
}
