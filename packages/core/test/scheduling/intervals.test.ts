import { defineJob, RetryAfterError } from '@nexjob/core';
import { createTestNexJob } from '@nexjob/core/testing';
import { expect, test } from 'vitest';
import { cluster } from '../cluster.js';
import { mockLogger, range } from '../harness.js';

const MINUTE = 60_000;
const START = Date.parse('2027-01-04T09:07:00Z');
const at = (minutes) => START + minutes * MINUTE;

/** A test kit with one schedule, and the minute of each run of its job. */
async function scheduled(schedule, execute = (_minute, _ctx) => {}) {
  const runs = [];
  const job = defineJob({
    name: 'tick',
    retry: { maxAttempts: 100, initialDelay: '1h' },
    execute: (_, ctx) => execute(runs[runs.push((kit.now() - START) / MINUTE) - 1], ctx),
  });
  const kit = createTestNexJob({ now: START, jobs: [job], logger: mockLogger() });
  const register = (options) => kit.recurring('a', { job, ...options });
  await register(schedule);
  return { kit, runs, register, info: () => kit.control.getRecurring('a') };
}

test('an interval counts from its first registration, however often it is registered', async () => {
  const { kit, runs, register, info } = await scheduled({ every: '45m' });
  await kit.advance('60m');
  await register({ every: 45 * MINUTE });
  await kit.advance('10m');
  await kit.removeRecurring('a');
  await register({ every: '45m' });
  await kit.advance('70m');
  expect(runs).toEqual([45, 90, 135]);
  expect(await info()).toMatchObject({ cron: '@every 45m', every: 45 * MINUTE, nextRunAt: new Date(at(180)) });
});

test('a new interval counts from the last run, and an operator can set one', async () => {
  const { kit, runs, register } = await scheduled({ every: '45m' });
  await kit.advance('50m');
  await register({ every: '20m' });
  await kit.advance('20m');
  await kit.control.overrideRecurring('a', '@every 1h');
  await kit.advance('60m');
  expect(runs).toEqual([45, 65, 125]);
});

test.each([
  [{ every: '10m', startAt: at(25), endAt: at(45) }, [25, 35, 45]],
  [{ every: '10m', startAt: at(-1005), endAt: at(20) }, [5, 15]],
  [{ every: '10m', startAt: START - 20, endAt: at(1) }, [0]],
  [{ cron: '*/10 * * * *', startAt: new Date(at(13)), endAt: '2027-01-04T09:45:00Z' }, [13, 23, 33]],
  [{ cron: '* * * * *', endAt: at(-1) }, []],
])('%j runs from its start to its end, both included', async (schedule, expected) => {
  const { kit, runs, info } = await scheduled(schedule);
  await kit.advance('3h');
  expect(runs).toEqual(expected);
  expect(await info()).toMatchObject({ status: 'ended', nextRunAt: undefined });
});

test('a later end starts an ended schedule again, without making up what fell between', async () => {
  const { kit, runs, register } = await scheduled({ every: '10m', endAt: at(10) });
  await kit.advance('55m');
  await register({ every: '10m', endAt: at(60) });
  await kit.advance('1h');
  expect(runs).toEqual([10, 60]);
});

test('what was missed is not made up after the end', async () => {
  const job = defineJob({ name: 'tick', execute() {} });
  const { client, start, pass } = cluster({}, START);
  await client.recurring('a', { job, every: '10m', endAt: at(30) });
  await pass(40 * MINUTE);
  await start({ jobs: [job] });
  await pass(MINUTE);
  expect(await client.control.getRecurring('a')).toMatchObject({ status: 'ended', history: [] });
});

test.each([
  ['5m', 5],
  ['1d', 10],
])('a jitter of %s spreads the runs, and neither drifts nor loses one', async (jitter, longest) => {
  const { kit, runs } = await scheduled({ every: '10m', jitter, endAt: at(309.999) });
  await kit.advance('6h');
  expect(runs.map((minute) => Math.floor(minute / 10))).toEqual(range(30).map((index) => index + 1));
  const delays = runs.map((minute) => minute % 10);
  expect(Math.max(...delays)).toBeLessThan(longest);
  expect(Math.max(...delays) - Math.min(...delays)).toBeGreaterThan(longest / 2);
});

test.each([
  [{}, '"cron" is required, or "every"'],
  [{ cron: '@daily', every: '1d' }, 'cannot both'],
  [{ every: 30 }, '"every" must be at least 50 ms'],
  [{ every: '1h', startAt: at(2), endAt: at(1) }, '"endAt" must not be before'],
  [{ every: '1h', startAt: '2030-01-01' }, '"startAt" must be a valid Date'],
])('%j is refused', (schedule, message) => expect(scheduled(schedule)).rejects.toThrow(message));

test("after an outage a schedule goes on at its next occurrence, whatever its retry's delay", async () => {
  const { kit, runs } = await scheduled({ cron: '* * * * *' }, (minute) => {
    if (minute <= 60) throw new Error('down');
  });
  await kit.advance('90s');
  expect((await kit.control.explain(kit.enqueued()[0].id)).message).toContain('its schedule brings the retry forward');
  await kit.advance('62m');
  expect(runs).toEqual(range(63).map((index) => index + 1));
  expect(kit.enqueued().map(({ attempts }) => attempts)).toEqual([61, 1, 1]);
});

test.each([
  ['a sleep', (_, ctx) => ctx.sleep('nap', '30m')],
  ['a delay that the handler chose', () => Promise.reject(new RetryAfterError('30m'))],
])('an occurrence does not cut short %s', async (_, execute) => {
  const { kit, runs } = await scheduled({ cron: '* * * * *' }, execute);
  await kit.advance('20m');
  expect(runs).toEqual([1]);
});
