import * as v from 'valibot';

const DAYS = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday'];
const DAY = 86_400_000;
/** Clock changes fall on quarter hours, so a window is looked at again at each. */
const QUARTER_HOUR = 900_000;

/** The hours in which a queue starts jobs. If `end` is not after `start`, the window runs overnight. */
export interface ExecutionWindow {
  /** Such as `'09:00'` or `'22:30:15'`. */
  start: string;
  end: string;
  /** The days on which it opens: names such as `'mon'`, or numbers with Sunday as 0 or 7. Every day by default. */
  days?: readonly (string | number)[] | undefined;
  /** UTC by default. */
  timeZone?: string | undefined;
}

function dayNumber(day: unknown): number {
  if (typeof day === 'number') return Number.isInteger(day) && day >= 0 && day <= 7 ? day % 7 : -1;
  const name = typeof day === 'string' ? day.trim().toLowerCase() : '';
  return name.length < 3 ? -1 : DAYS.findIndex((full) => full.startsWith(name));
}

const formats = new Map<string, Intl.DateTimeFormat>();

function formatIn(timeZone: string): Intl.DateTimeFormat {
  const fields = { weekday: 'long', hour: 'numeric', minute: 'numeric', second: 'numeric', hourCycle: 'h23' } as const;
  const format = formats.get(timeZone) ?? new Intl.DateTimeFormat('en-US', { timeZone, ...fields });
  formats.set(timeZone, format);
  return format;
}

function isTimeZone(name: string): boolean {
  try {
    return Boolean(formatIn(name));
  } catch {
    return false;
  }
}

/** `Intl` takes these, but not as people mean them: `BST` is Bangladesh, `AST` is Alaska, and `EST` has no summer time. */
const ABBREVIATION = /^(?!GMT|UCT|[CEMW]ET)[a-z]{2}T$/i;

/** An IANA time zone. */
export const timeZone = v.pipe(
  v.string(),
  v.trim(),
  v.custom<string>((name) => isTimeZone(name as string), "must be a time zone such as 'Europe/Paris'"),
  v.check((name) => !ABBREVIATION.test(name), "is an ambiguous abbreviation: name a place, such as 'America/New_York'"),
);

const timeOfDay = v.pipe(
  v.string(),
  v.trim(),
  v.regex(/^(([01]?\d|2[0-3])(:[0-5]\d){1,2}|24:00)$/, "must be a 24-hour time such as '09:00'"),
);

export const executionWindow = v.strictObject({
  start: timeOfDay,
  end: timeOfDay,
  days: v.optional(
    v.pipe(
      v.array(v.custom<string | number>((day) => dayNumber(day) >= 0, "must be a day such as 'mon', or 0 to 7")),
      v.minLength(1, 'must name at least one day'),
    ),
  ),
  timeZone: v.optional(timeZone),
});

function sinceMidnight(time: string): number {
  const [hours = 0, minutes = 0, seconds = 0] = time.split(':').map(Number);
  return (((hours * 60 + minutes) * 60 + seconds) * 1000) % DAY;
}

/** Whether the window is open, and until when that answer surely holds. */
export function windowAt(window: ExecutionWindow, now: number): { open: boolean; until: number } {
  const parts = formatIn(window.timeZone ?? 'UTC').formatToParts(now);
  const part = (type: Intl.DateTimeFormatPartTypes) => parts.find((each) => each.type === type)!.value;
  const time = sinceMidnight(`${part('hour')}:${part('minute')}:${part('second')}`) + (now % 1000);
  const start = sinceMidnight(window.start);
  const length = (sinceMidnight(window.end) - start + DAY) % DAY || DAY;
  const sinceStart = (time - start + DAY) % DAY;
  const openedOn = (dayNumber(part('weekday')) + (time < start ? 6 : 0)) % 7;
  const open = sinceStart < length && (window.days?.some((day) => dayNumber(day) === openedOn) ?? true);
  const untilEdge = (sinceStart < length ? length : DAY) - sinceStart;
  return { open, until: now + Math.min(untilEdge, QUARTER_HOUR - (now % QUARTER_HOUR)) };
}

/** When a closed window next opens. */
export function nextOpening(window: ExecutionWindow, now: number): number {
  let time = now;
  for (let state = windowAt(window, time); !state.open; state = windowAt(window, time)) time = state.until;
  return time;
}
