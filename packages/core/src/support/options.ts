import { inspect, types } from 'node:util';
import ms from 'ms';
import * as v from 'valibot';
import { ConfigurationError } from '../errors.js';

/** Milliseconds, or text such as `'500ms'`, `'5 minutes'` or `'7d'`. */
export type Duration = number | string;

/** A hundred years: far past any real wait, and it keeps every sum within the dates that stores can hold. */
export const LONGEST_DURATION = 100 * 365.25 * 86_400_000;

/** September 2020, in milliseconds since 1970. */
const RECENT_INSTANT = 1.6e12;

function milliseconds(value: unknown): number | undefined {
  const text = typeof value === 'string' && value.trim();
  const parsed = text ? ms(text as ms.StringValue) : value;
  return typeof parsed === 'number' && parsed >= 0 && parsed <= LONGEST_DURATION ? Math.ceil(parsed) : undefined;
}

/** A duration of zero or more, as whole milliseconds. */
export const duration = v.pipe(
  v.custom<Duration>(
    (value) => milliseconds(value) !== undefined,
    "must be a duration of at most 100 years: milliseconds, or one number and unit such as '5m'",
  ),
  // Other libraries read it as months, and six minutes' retention in place of six months would delete the history.
  v.check((value) => !/[\d ]M\s*$/.test(String(value)), "has the unit 'M': write 'm' for minutes, or days for months"),
  // As from an environment variable, where '30' is as likely to mean seconds or days.
  v.check(
    (value) => typeof value !== 'string' || !Number(value),
    ({ input }) => `has no unit: write one, as in '${Number(input)}ms', '${Number(input)}s' or '${Number(input)}d'`,
  ),
  v.check(
    (value) => typeof value !== 'number' || value < RECENT_INSTANT || value === LONGEST_DURATION,
    'looks like a moment, such as Date.now() + 5000, and would last over 50 years: give a length of time, such as 5000',
  ),
  v.transform((value) => milliseconds(value)!),
);

/** A duration that is not zero. */
export const positiveDuration = v.pipe(duration, v.minValue(1, 'must be longer than zero'));

/** A whole number within bounds. */
export const wholeNumber = (least: number, most = 2 ** 31 - 1) =>
  v.custom<number>(
    (value) => Number.isInteger(value) && (value as number) >= least && (value as number) <= most,
    `must be a whole number from ${least} to ${most}`,
  );

/** Control characters and halves of surrogate pairs, which not every store can hold. */
const UNSTORABLE = /[\p{Cc}\p{Cs}]/u;

/** Whether a value can serve as a name, unchanged, on every store. */
export const isLabel = (value: unknown, longest: number): value is string =>
  typeof value === 'string' && value.length > 0 && value.length <= longest && !UNSTORABLE.test(value);

/** A name, queue, tag or partition. */
export const label = (longest: number) =>
  v.custom<string>(
    (value) => isLabel(value, longest),
    `must be text of 1 to ${longest} characters, without control characters`,
  );

/** A function, whose parameters only the compiler checks. */
export const callback = <T>() => v.custom<T>((value) => typeof value === 'function', 'must be a function');

/** An object that has these methods. */
export const objectWith = <T>(methods: readonly string[], message: string) =>
  v.custom<T>(
    (value) => methods.every((method) => typeof (value as Record<string, unknown> | null)?.[method] === 'function'),
    message,
  );

/** Objects are named by kind and passwords hidden, since options can hold credentials. */
function show(value: unknown): string {
  if (typeof value === 'object' && value !== null && !types.isDate(value)) {
    return Array.isArray(value) ? `a list of ${value.length}` : 'an object';
  }
  if (typeof value === 'string' && value.length > 5000) return `text of ${value.length} characters`;
  const masked =
    typeof value === 'string' ? value.replace(/(?<=:\/\/[^:/]*:).*(?=@)|(?<=(?:password|pwd)\s*=).*/gi, '***') : value;
  // As from an environment variable, where the quotes alone are easy to miss.
  const kind = typeof value === 'string' && /^\s*(-?[\d.]+|true|false)\s*$/i.test(value) ? 'the text ' : '';
  return kind + inspect(masked, { maxStringLength: 60 });
}

/** Names an option that a rule asks for and that was given as `undefined`, as an unset environment variable is. */
function unset(rule: string, options: unknown): string {
  const entries = typeof options === 'object' && options !== null ? Object.entries(options) : [];
  const [name] = entries.find(([key, value]) => value === undefined && rule.includes(`"${key}"`)) ?? [];
  return name === undefined ? '' : ` ("${name}" is undefined)`;
}

function explain(issue: v.BaseIssue<unknown>): string {
  const path = v.getDotPath(issue);
  if (issue.expected === 'never') return `unknown option "${path}"`;
  const subject = path ? `"${path}"` : 'it';
  if (issue.input === undefined) return `${subject} is required`;
  const rule = issue.message || `must be ${issue.expected}`;
  return issue.type === 'check' || issue.type === 'partial_check'
    ? `${path ? `${subject} ` : ''}${rule}${unset(rule, issue.input)}`
    : `${subject} ${rule} (got ${show(issue.input)})`;
}

const CONFIG = { abortEarly: true, message: '' };

/**
 * Parses options with a valibot schema, or throws a `ConfigurationError` that names `where` and the option at fault.
 * A schema's own messages should read on from the option's name: "must be ...".
 */
export function checkOptions<TSchema extends v.GenericSchema>(
  where: string,
  schema: TSchema,
  options: unknown,
): v.InferOutput<TSchema> {
  const parsed = v.safeParse(schema, options, CONFIG);
  if (parsed.success) return parsed.output;
  throw new ConfigurationError(`${where}: ${explain(parsed.issues[0])}`);
}

/** An optional object keyed by users' names, as a map: an object would lose a name such as `constructor`. */
export const byName = <TValue extends v.GenericSchema>(name: v.GenericSchema<string>, value: TValue) =>
  v.optional(
    v.pipe(
      v.custom<object>(
        (given) => typeof given === 'object' && given !== null && !Array.isArray(given),
        'must be an object',
      ),
      v.transform((given) => new Map(Object.entries(given))),
      v.map(name, value),
    ),
    {},
  );

const LAST_INSTANT = Date.UTC(9999, 0);

/** ISO 8601, and its forms that databases print. Without an offset, it would name different moments on different machines. */
const TIME_WITH_OFFSET =
  /^(\d{4}-\d\d-(\d\d))[T ](\d\d?)(:\d\d(?::\d\d(?:[.,]\d+)?)?) ?(?:Z|UTC|GMT|([+-]\d\d)(?::?(\d\d))?)$/i;

function timeIn(value: unknown): number {
  if (typeof value === 'number' || types.isDate(value)) return Number(value);
  const parts = typeof value === 'string' && TIME_WITH_OFFSET.exec(value.trim());
  const [, date, day, hour = '', rest = '', offset = '+00', minutes = '00'] = parts || [];
  // Date would take 30 February for a day in March.
  if (!date || new Date(date).getUTCDate() !== Number(day)) return Number.NaN;
  return Date.parse(`${date}T${hour.padStart(2, '0')}${rest.replace(',', '.')}${offset}:${minutes}`);
}

/** Read as milliseconds, the seconds of any date from 2001 to 2286 fall in the first months of 1970. */
const isUnixSeconds = (value: unknown) => typeof value !== 'string' && timeIn(value) >= 1e9 && timeIn(value) < 1e10;

/** A moment, as whole milliseconds since 1970. */
export const instant = v.pipe(
  v.custom<Date | number | string>(
    (value) => timeIn(value) >= 0 && timeIn(value) <= LAST_INSTANT,
    "must be a valid Date, milliseconds since 1970, or an ISO time with its offset such as '2030-01-31T09:00:00Z'",
  ),
  v.check((value) => !isUnixSeconds(value), 'looks like seconds since 1970: multiply it by 1000 for milliseconds'),
  v.transform((value) => Math.ceil(timeIn(value))),
);
