import { nextOccurrences } from '@nexjob/core';
import { describe, expect, test } from 'vitest';

const times = (cron, after, count, timeZone?) =>
  nextOccurrences(cron, { after, count, timeZone }).map((date) => date.toISOString().slice(5, 16));

const SATURDAY = '2027-01-02T10:00:00Z';
const NEW_YORK = 'America/New_York';

describe('cron as people type it', () => {
  test.each([
    ['0 9 * jan mOn', ['01-04T09:00', '01-11T09:00']],
    ['0 9 * January Monday-TUESDAY', ['01-04T09:00', '01-05T09:00']],
    ['@daily', ['01-03T00:00', '01-04T00:00']],
    [' @HOURLY\n', ['01-02T11:00', '01-02T12:00']],
    ['0 0 ? * 7', ['01-03T00:00', '01-10T00:00']],
    ['0 0 0 1 * ?', ['02-01T00:00', '03-01T00:00']],
    [' 0  0 *\t*\u00a00 ', ['01-03T00:00', '01-10T00:00']],
    ['0 0 * * 0,7', ['01-03T00:00', '01-10T00:00']],
    ['0 0 * * fri-sun', ['01-03T00:00', '01-08T00:00']],
    ['0/15 * * * *', ['01-02T10:15', '01-02T10:30']],
    ['0 0 L * *', ['01-31T00:00', '02-28T00:00']],
    ['0 0 * * mon#2', ['01-11T00:00', '02-08T00:00']],
    ['0 22-2 * * *', ['01-02T22:00', '01-02T23:00']],
    ['0 21-4/5 * * *', ['01-02T21:00', '01-03T02:00']],
    ['0 0 * * fri-mon', ['01-03T00:00', '01-04T00:00']],
    ['0 0 * * SAT-TUE/2', ['01-04T00:00', '01-09T00:00']],
    ['0 0 * * 7-1', ['01-03T00:00', '01-04T00:00']],
    ['0 0 1 dec-feb *', ['02-01T00:00', '12-01T00:00']],
    ['0 0 31-1 * *', ['01-31T00:00', '02-01T00:00']],
    ['0 0 L-1 * *', ['01-30T00:00', '02-27T00:00']],
    ['0 0 L-30 * *', ['03-01T00:00', '05-01T00:00']],
    ['0 0 L-1W * *', ['01-29T00:00', '02-26T00:00']],
    ['0 0 LW * *', ['01-29T00:00', '02-26T00:00']],
    ['0 0 L-1 feb *', ['02-27T00:00', '02-28T00:00']],
    ['0 0 * * 5L', ['01-29T00:00', '02-26T00:00']],
    ['0 0 * * FRIL', ['01-29T00:00', '02-26T00:00']],
    ['?/20 * * * *', ['01-02T10:20', '01-02T10:40']],
    ['0 0 12 ? * *', ['01-02T12:00', '01-03T12:00']],
    ['0 0 13 * +fri', ['08-13T00:00', '10-13T00:00']],
    ['@every_minute', ['01-02T10:01', '01-02T10:02']],
    ['@EVERY_SECOND', ['01-02T10:00', '01-02T10:00']],
    ['@every 45m', ['01-02T10:45', '01-02T11:30']],
    ['0 0 5 * mon', ['01-04T00:00', '01-05T00:00']],
  ])('%j', (cron, expected) => expect(times(cron, SATURDAY, 2)).toEqual(expected));

  test('a sixth field is seconds, and an occurrence is strictly later than "after"', () => {
    expect(nextOccurrences('*/20 * * * * *', { after: 20_000, count: 2 }).map(Number)).toEqual([40_000, 60_000]);
    expect(nextOccurrences('*/20 * * * * *', { after: 19_999, count: 1 }).map(Number)).toEqual([20_000]);
  });

  test('29 February waits for leap years', () => {
    const dates = nextOccurrences('0 0 29 2 *', { after: '2095-01-01T00:00:00Z', count: 2 });
    expect(dates.map((date) => date.getUTCFullYear())).toEqual([2096, 2104]);
  });

  test.each([
    ['61 * * * * *', 'second'],
    ['61 * * * *', 'minute'],
    ['*/0 * * * *', 'minute'],
    ['1x * * * *', 'minute'],
    ['* 24 * * *', 'hour'],
    ['* * 32 * *', 'day of the month'],
    ['0 0 30 2 *', 'day of the month'],
    ['* * * 13 *', 'bad month'],
    ['* * * * 8', 'day of the week'],
    ['* * * * funday', 'day of the week'],
    ['* * * *', '5 fields'],
    ['* * * * * * 2030', '5 fields'],
    ['0 25-2 * * *', 'hour'],
    ['0 0 * * fri-xyz', 'day of the week'],
    ['0 0 L-31 * *', 'day of the month'],
    ['0 0 L-29 2 *', 'never comes'],
    ['0 0 L-1 13 *', 'bad month'],
    ['@every often', "'@every 45m'"],
    ['0 12 * * ? *', "AWS.*write '0 12 \\* \\* \\*'"],
    ['cron(0 18 ? * MON-FRI *)', "write '0 18 \\* \\* MON-FRI'"],
    ['0 8 ? * 2-6 *', "write '0 8 \\* \\* 1-5'"],
    ['0 8 ? * 6#3 2030', "write '0 8 \\* \\* 5#3'.*endAt"],
    ['rate(5 minutes)', "every: '5 minutes'"],
    ['0 0 12 * * ? *', 'no field for the year'],
    ['', '5 fields'],
    ['2030-01-01T00:00:00', '5 fields'],
    ['@reboot', '@daily'],
    ['1,'.repeat(1000), 'at most 1000'],
  ])('%j is refused, naming %s', (cron, named) => {
    expect(() => nextOccurrences(cron)).toThrow(new RegExp(`"cron" .*${named}`));
  });

  test('an unknown zone is refused', () => {
    expect(() => nextOccurrences('@daily', { timeZone: 'Mars/Olympus' })).toThrow(/"timeZone".*Mars\/Olympus/);
  });
});

describe('when the clocks skip 02:00 to 03:00 (07:00 UTC)', () => {
  test.each([
    ['30 2 * * *', ['03-14T07:00', '03-15T06:30', '03-16T06:30']],
    ['0,30 2 * * *', ['03-14T07:00', '03-15T06:00', '03-15T06:30']],
    ['0 2,3 * * *', ['03-14T07:00', '03-15T06:00', '03-15T07:00']],
    ['*/30 2 * * *', ['03-14T07:00', '03-15T06:00', '03-15T06:30']],
    ['0 */2 * * *', ['03-14T07:00', '03-14T08:00', '03-14T10:00']],
    ['*/30 * * * *', ['03-14T06:30', '03-14T07:00', '03-14T07:30']],
    ['30 * * * *', ['03-14T06:30', '03-14T07:00', '03-14T07:30']],
    ['30 22-2 * * *', ['03-14T06:30', '03-14T07:00', '03-15T02:30']],
    ['30 2 L-17 * *', ['03-14T07:00', '04-13T06:30', '05-14T06:30']],
  ])('%s', (cron, expected) => expect(times(cron, '2027-03-14T06:10:00Z', 3, NEW_YORK)).toEqual(expected));
});

describe('when the clocks repeat 01:00 to 02:00 (05:00 and 06:00 UTC)', () => {
  test.each([
    ['30 1 * * *', ['11-07T05:30', '11-08T06:30', '11-09T06:30']],
    ['30 1,2 * * *', ['11-07T05:30', '11-07T07:30', '11-08T06:30']],
    ['*/30 * * * *', ['11-07T05:30', '11-07T06:00', '11-07T06:30']],
    ['30 1-2 * * *', ['11-07T05:30', '11-07T06:30', '11-07T07:30']],
    ['30 22-1 * * *', ['11-07T05:30', '11-07T06:30', '11-08T03:30']],
    ['@hourly', ['11-07T06:00', '11-07T07:00', '11-07T08:00']],
    ['30 * * * *', ['11-07T05:30', '11-07T06:30', '11-07T07:30']],
  ])('%s', (cron, expected) => expect(times(cron, '2027-11-07T05:10:00Z', 3, NEW_YORK)).toEqual(expected));

  test('asking during the second pass gives no second run', () => {
    expect(times('45 1 * * *', '2027-11-07T06:10:00Z', 1, NEW_YORK)).toEqual(['11-08T06:45']);
  });
});

test('an interval fires after a gap that does not begin on the hour', () => {
  // The Chatham Islands go from 02:45 to 03:45.
  expect(times('*/50 2 * * *', '2027-09-25T13:30:00Z', 1, 'Pacific/Chatham')).toEqual(['09-25T14:00']);
});

test.each(['Europe/London', 'Australia/Lord_Howe', 'America/Santiago', 'Africa/Cairo', 'Asia/Kathmandu'])(
  'a daily schedule fires on every day of a year in %s',
  (timeZone) => {
    const day = new Intl.DateTimeFormat('en-CA', { timeZone });
    for (const cron of ['0 0 * * *', '30 1 * * *', '15 2 * * *']) {
      const dates = nextOccurrences(cron, { timeZone, after: SATURDAY, count: 365 });
      const days = dates.map((date) => Date.parse(day.format(date)) / 86_400_000);
      expect(days).toEqual(days.map((_, index) => days[0] + index));
    }
  },
);
