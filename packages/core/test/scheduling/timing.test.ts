import { defineJob } from '@nexjob/core';
import { createTestNexJob } from '@nexjob/core/testing';
import { expect, test } from 'vitest';
import { cluster } from '../cluster.js';
import { mockLogger } from '../harness.js';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const RARELY = { pollingInterval: '1h', heartbeatInterval: '2m', heartbeatTimeout: '10m' };

/** A cluster whose nodes declare one schedule, and the store's time at each run of its job. */
function scheduled(schedule, now = 0) {
  const runs = [];
  const job = defineJob({ name: 'tick', execute: () => void runs.push(nodes.time.now()) });
  const nodes = cluster(RARELY, now);
  const start = (options?) => nodes.start({ jobs: [job], recurring: { a: { job, ...schedule } }, ...options });
  return { ...nodes, start, job, runs };
}

test('a skipped local time fires once, beside a schedule whose zone this node cannot read', async () => {
  const nightly = { cron: '30 2 * * *', timeZone: 'America/New_York' };
  const { client, start, pass, job, runs } = scheduled(nightly, Date.parse('2027-03-14T06:00Z'));
  // As if a node with newer time zone data had registered it.
  client.storage.intercept = (method, [write], call) => {
    if (method === 'commit') for (const each of write.records) each.value = each.value.replace('Detroit', 'Atlantis');
    return call();
  };
  await client.recurring('broken', { job, ...nightly, timeZone: 'America/Detroit' });
  await start();
  await pass(3 * HOUR);
  expect(runs).toEqual([Date.parse('2027-03-14T07:00Z')]);
  expect((await client.control.getRecurring('broken')).error).toContain('Atlantis');
});

test('timers that fire 20 ms early neither end a series nor start it early', async () => {
  const { start, pass, runs } = scheduled({ cron: '@hourly' });
  await start({ early: 20 });
  await pass(3 * HOUR + MINUTE);
  expect(runs).toEqual([HOUR, 2 * HOUR, 3 * HOUR]);
});

test.each(['before', 'after'])('a node that dies just %s it stores an occurrence costs none', async (when) => {
  const { start, pass, runs } = scheduled({ cron: '@hourly' });
  const dying = await start();
  dying.storage.intercept = async (method, [write], call) => {
    if (method !== 'commit' || write.inserts.length === 0) return call();
    dying.clock.freeze();
    if (when === 'after') await call();
    return new Promise(() => {});
  };
  await pass(HOUR + MINUTE);
  await start();
  await pass(HOUR);
  // The dead node is still listed, so the new one may be the second to take its turn.
  expect(runs).toEqual([HOUR + MINUTE, expect.toBeOneOf([2 * HOUR, 2 * HOUR + 100])]);
});

test.each([10, -10])("a node whose clock is %i minutes out fires a monthly job on the store's day", async (minutes) => {
  const midnight = Date.parse('2027-02-01T00:00Z');
  const { start, pass, runs } = scheduled({ cron: '@monthly' }, midnight - 5 * MINUTE);
  await start({ skew: minutes * MINUTE });
  await pass(HOUR);
  // The memory store tells the time to the millisecond, so that is how well a node can know it.
  expect(runs).toEqual([expect.toBeOneOf([midnight - 1, midnight])]);
});

test.each([DAY, -DAY])("a jump of %i ms in a node's clock moves no timeout, delay or lease", async (jump) => {
  const { client, start, pass } = cluster({ maxAttempts: 1 });
  const job = defineJob({ name: 'job', timeout: '1m', execute: () => new Promise(() => {}) });
  const node = await start({ jobs: [job], abortGracePeriod: 0 });
  await start({ workers: 0 });
  const stored = await client.enqueueMany([{ job }, { job, delay: '1m' }]);
  const statuses = () => Promise.all(stored.map(async ({ id }) => (await client.getJob(id)).status));
  await pass(1000);
  node.clock.skew = jump;
  await pass(58_000);
  expect(await statuses()).toEqual(['processing', 'scheduled']);
  await pass(2000);
  expect(await statuses()).toEqual(['failed', 'processing']);
});

test('30 days as a cron gap, a backoff and a timeout each last just that, and the statistics outlive the gaps', async () => {
  const times = [];
  const note = () => times.push((nexjob.now() - Date.parse('2027-04-01')) / DAY);
  const job = defineJob({
    name: 'job',
    timeout: '30d',
    retry: { maxAttempts: 2, delay: () => '30d' },
    execute(_, ctx) {
      note();
      if (ctx.attempt === 1) throw new Error('no');
      return new Promise((resolve) => ctx.signal.addEventListener('abort', () => resolve(note())));
    },
  });
  const recurring = { a: { job, cron: '0 0 1 5 *' } };
  const nexjob = createTestNexJob({
    jobs: [job],
    recurring,
    now: '2027-04-01T00:00Z',
    patience: 10,
    logger: mockLogger(),
  });
  await nexjob.advance(90 * DAY + MINUTE);
  expect(times).toEqual([30, 60, 90]);
  const { points } = await nexjob.insights.timeline();
  expect(points.filter(({ failed }) => failed > 0)).toMatchObject([{ failed: 1 }]);
});
