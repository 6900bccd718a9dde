/** Rewrites the forms that Cronos reads, and that the cron library does not, into ones that it does. */

const MACROS: Readonly<Record<string, string>> = {
  '@every_second': '* * * * * *',
  '@every_minute': '0 * * * * *',
  '@hourly': '0 0 * * * *',
  '@daily': '0 0 0 * * *',
  '@midnight': '0 0 0 * * *',
  '@weekly': '0 0 0 * * 0',
  '@monthly': '0 0 0 1 * *',
  '@yearly': '0 0 0 1 1 *',
  '@annually': '0 0 0 1 1 *',
};

const FULL_NAMES =
  /\b((sun|mon|tues|wednes|thurs|fri|satur)day|january|february|march|april|june|july|august|(septem|octo|novem|decem)ber)\b/g;

/** The values that a field cycles through. */
interface Cycle {
  readonly first: number;
  readonly length: number;
  readonly names?: readonly string[];
}

const CYCLES: readonly Cycle[] = [
  { first: 0, length: 60 },
  { first: 0, length: 60 },
  { first: 0, length: 24 },
  { first: 1, length: 31 },
  { first: 1, length: 12, names: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ') },
  { first: 0, length: 7, names: 'sun mon tue wed thu fri sat'.split(' ') },
];

/** The fields of an expression, seconds first. */
export type Fields = readonly [
  second: string,
  minute: string,
  hour: string,
  day: string,
  month: string,
  weekday: string,
];

/** An expression's fields as they were written, or `undefined` if it does not have the right number. */
export function fieldsOf(cron: string): Fields | undefined {
  const text = cron.toLowerCase().replace(FULL_NAMES, (name) => name.slice(0, 3));
  const given = (text.startsWith('@') ? (MACROS[text] ?? '') : text).split(' ');
  const fields = given.length === 5 ? ['0', ...given] : given;
  return fields.length === 6 ? (fields as unknown as Fields) : undefined;
}

/** Writes out a range that wraps, such as `22-2` or `fri-mon/2`. Anything else is left for the library to judge. */
function unwrapped(item: string, { first, length, names }: Cycle): string {
  const [, from = '', to = '', step = '1'] = /^(\w+)-(\w+)(?:\/([1-9]\d*))?$/.exec(item) ?? [];
  const numberOf = (text: string) => (/^\d+$/.test(text) ? Number(text) : first + (names?.indexOf(text) ?? -1));
  const [low, high] = [numberOf(from), numberOf(to)];
  // Sunday is 7 as well as 0.
  const last = length === 7 ? 7 : first + length - 1;
  if (high < first || low > last || low <= high) return item;
  const values: number[] = [];
  for (let value = low; value <= high + length; value += Number(step)) values.push(first + ((value - first) % length));
  return values.join();
}

/** The same fields, as the library reads them. A day such as `L-1` is left as it is. */
export function translated(fields: Fields): Fields {
  const items = (field: string, index: number) =>
    field.split(',').map((item) => unwrapped(item.replace(/^\?/, '*'), CYCLES[index]!));
  return fields.map((field, index) => items(field, index).join()) as unknown as Fields;
}

/** Whether its time of day has a wildcard, range or step, which makes it fire in both passes of a repeated hour. */
export const isInterval = (fields: Fields): boolean => /[*?/-]/.test(fields.slice(0, 3).join());

const MONTHS_OF_LENGTH = { 28: [2], 29: [2], 30: [4, 6, 9, 11], 31: [1, 3, 5, 7, 8, 10, 12] };

/** The plain day that `L-2` or `L-2W` stands for, in the months of one length. */
export interface DayInMonths {
  readonly day: string;
  readonly months: readonly number[];
  readonly length: number;
}

/** The days that a field such as `L-2` stands for, or `undefined` for any other field. */
export function daysBeforeLast(field: string): DayInMonths[] | undefined {
  const [, offset, weekday] = /^l-([0-2]?\d|30)(w?)$/.exec(field) ?? [];
  if (offset === undefined) return undefined;
  return Object.entries(MONTHS_OF_LENGTH)
    .filter(([length]) => Number(length) > Number(offset))
    .map(([length, months]) => ({
      day: `${Number(length) - Number(offset)}${weekday}`,
      months,
      length: Number(length),
    }));
}

/**
 * Explains an expression that is written for AWS, whose six fields end in a year and have no seconds. One of its day
 * fields is always `?`, which would be our hour or month. It is not read, since AWS also counts weekdays from 1.
 */
export function awsProblem(cron: string): string | undefined {
  const [, rate] = /^rate\((.*)\)$/i.exec(cron) ?? [];
  if (rate !== undefined) return `is an AWS rate. In place of "cron", give every: '${rate}'`;
  const [, wrapped] = /^cron\( ?(.*?) ?\)$/i.exec(cron) ?? [];
  const fields = (wrapped ?? cron).split(' ');
  const [minute, hour, day, month, weekday = '', year] = fields;
  const hasYear = /^\d{4}/.test(year ?? '');
  // With a third `?`, or one in our own day fields, it is a wildcard in an expression that has seconds.
  const marksOneDay = (day === '?' || weekday === '?') && fields.filter((field) => field === '?').length === 1;
  if (fields.length !== 6 || !(wrapped || hasYear || marksOneDay)) return undefined;
  const ours = weekday.replace(/^l$/i, '7').replace(/(?<![#/\d])[1-7](?!\d)/g, (number) => String(Number(number) - 1));
  const same = [minute, hour, day, month, ours].join(' ').replaceAll('?', '*');
  const years = year === '*' ? '' : ', and give its years as "startAt" and "endAt"';
  return `looks like AWS's, which ends in a year, but six fields here begin with seconds. For AWS's meaning write '${same}'${years}`;
}
