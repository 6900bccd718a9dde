const whole = new Intl.NumberFormat('en');
const short = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });
const full = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'long' });
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });
const hourAndMinute = new Intl.DateTimeFormat(undefined, { timeStyle: 'short', hourCycle: 'h23' });

/** Stands where there is no value. */
export const NONE = '–';

export const number = (value: number) => whole.format(value);
export const compact = (value: number) => short.format(value);
export const plural = (count: number, noun: string) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
export const dateTime = (time: string | number) => full.format(new Date(time));
export const timeOfDay = (time: string | number) => clock.format(new Date(time));
export const minute = (time: number) => hourAndMinute.format(time);
export const sum = <T>(items: readonly T[], of: (item: T) => number) =>
  items.reduce((total, item) => total + of(item), 0);

export { shortId } from '../../src/vocabulary.js';

export function percent(part: number, total: number): string {
  if (total === 0) return NONE;
  return part > 0 && part / total < 0.001 ? '<0.1%' : `${Number(((100 * part) / total).toFixed(1))}%`;
}

const UNITS = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['m', 60_000],
  ['s', 1000],
] as const;

/** Such as `250ms`, `1.5s` or `3m 20s`. */
export function duration(ms: number | undefined, parts = 2): string {
  if (ms === undefined) return NONE;
  if (ms < 999.5) return `${Math.max(0, Math.round(ms))}ms`;
  if (ms < 10_000) return `${Number((ms / 1000).toFixed(1))}s`;
  const first = UNITS.findIndex(([, size]) => ms >= size);
  return UNITS.map(
    ([unit, size], index) => [Math.floor((ms % (UNITS[index - 1]?.[1] ?? Infinity)) / size), unit] as const,
  )
    .slice(first, first + parts)
    .flatMap(([count, unit]) => (count > 0 ? count + unit : []))
    .join(' ');
}

/** A duration that the engine reads back as the same number. */
export function exactDuration(ms: number): string {
  const [unit, size] = UNITS.find(([, each]) => ms % each === 0) ?? ['ms', 1];
  return ms === 0 ? '0' : `${ms / size}${unit}`;
}

export const capitalised = (text: string) => text.replace(/^./, (letter) => letter.toUpperCase());

/** A count that may have been cut short, such as `at least 12 jobs`. */
export const counted = ({ count, complete }: { count: number; complete: boolean }, noun: string) =>
  `${complete ? '' : 'at least '}${plural(count, noun)}`;

/** `crypto.randomUUID` is missing on a page that is served over plain HTTP. */
export const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(36);
