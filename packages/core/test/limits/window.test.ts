import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nextOpening, windowAt } from '../../src/config/window.js';

const office = { start: '9:00', end: '17:30', days: ['Mon', ' tuesday', 3], timeZone: 'America/New_York' };
const fridayNight = { start: '22:00', end: '06:00', days: ['fri'] };
const sunday = { start: '00:00', end: '24:00', days: [7], timeZone: 'Asia/Kathmandu' };
const smallHours = { start: '02:15', end: '03:30', timeZone: 'America/New_York' };

test.each([
  [office, '2030-01-07T08:59:59.999-05:00', false],
  [office, '2030-01-07T09:00:00-05:00', true],
  [office, '2030-01-09T17:29:59.999-05:00', true],
  [office, '2030-01-09T17:30:00-05:00', false],
  [office, '2030-01-10T12:00:00-05:00', false],
  [office, '2030-07-02T09:00:00-04:00', true],
  [fridayNight, '2030-01-04T05:00:00Z', false],
  [fridayNight, '2030-01-04T22:00:00Z', true],
  [fridayNight, '2030-01-05T05:59:59Z', true],
  [fridayNight, '2030-01-05T22:00:00Z', false],
  [sunday, '2030-01-06T00:00:00+05:45', true],
  [sunday, '2030-01-06T23:59:59+05:45', true],
  [sunday, '2030-01-07T00:00:00+05:45', false],
])('%j at %s is open: %s', (window, time, open) => {
  expect(windowAt(window, Date.parse(time)).open).toBe(open);
});

test.each([
  [office, '2030-01-09T18:00:00-05:00', '2030-01-14T09:00:00-05:00'],
  // The clocks skip from 02:00 to 03:00.
  [smallHours, '2030-03-10T01:00:00-05:00', '2030-03-10T03:00:00-04:00'],
])('%j after %s opens at %s', (window, time, opening) => {
  expect(nextOpening(window, Date.parse(time))).toBe(Date.parse(opening));
});

test('an answer holds for as long as it says, through clock changes too', () => {
  const around = (day) => fc.integer({ min: 0, max: 3 * 86_400 }).map((s) => Date.parse(day) + s * 1000);
  const times = fc.oneof(around('2030-03-09'), around('2030-11-02'));
  const holds = (window, now) => {
    const { open, until } = windowAt(window, now);
    return until > now && windowAt(window, until - 1).open === open;
  };
  const windows = fc.constantFrom(office, fridayNight, sunday, smallHours, { start: '01:07:03', end: '01:08' });
  fc.assert(fc.property(windows, times, holds), { seed: 1, numRuns: 2000 });
});
