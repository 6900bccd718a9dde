import { setTimeout as sleep } from 'node:timers/promises';
import { defineJob, memoryStorage, NonRetryableError } from '@nexjob/core';
import { basicAuth, dashboard } from '@nexjob/dashboard';
import { expect, onTestFinished, test, vi } from 'vitest';
import { SharedReads } from '../src/http/shared-reads.js';
import { shortId } from '../src/vocabulary.js';
import { clientOf, eventually, instance, post } from './support/client.js';

test('it is closed unless it is told who may come in', () => {
  const nexjob = instance();
  expect(() => dashboard({ nexjob })).toThrow('authorize: () => true');
  expect(() => dashboard({ nexjob, authorise: () => true })).toThrow('unknown option "authorise"');
  expect(() => basicAuth({ username: 'ana', password: undefined })).toThrow('"password" is required');
  expect(() => basicAuth({ username: 'ana', password: '' })).toThrow('must not be empty');
});

test.each([
  ['false', () => false],
  ['nothing', () => {}],
  ['null', () => null],
  ['any other text', () => 'false'],
  ['any other object', () => ({ id: 1 })],
  ['a throw', () => JSON.parse('secret')],
  ['a rejection', () => Promise.reject(new Error('secret'))],
])('%s from authorize denies', async (_name, authorize) => {
  const { send } = clientOf(instance(), { authorize });
  for (const query of [{}, { asset: 'app.js' }, { read: 'queues' }]) {
    const response = await send(query);
    expect([response.status, await response.json()]).toEqual([
      403,
      { error: 'You are not allowed to use this dashboard' },
    ]);
  }
});

test.each([
  [{ read: 'constructor' }, undefined, 404, 'no operation'],
  [{ asset: '../index.js' }, undefined, 404, 'no such asset'],
  [{ read: 'jobs', args: '{' }, undefined, 400, 'not JSON'],
  [{ read: 'jobs', args: 'null' }, undefined, 400, 'must be Object'],
  [{ read: 'jobs', args: '{"filter":{"status":"done"}}' }, undefined, 400, 'filter.status'],
  [{ read: 'jobs', args: '{"filter":{"since":"soon"}}' }, undefined, 400, '"since" must be'],
  [{ read: 'jobs', args: '{"filter":{},"cursor":"x"}' }, undefined, 400, 'earlier page'],
  [{ read: 'jobs', args: `{"filter":{"text":"${'x'.repeat(501)}"}}` }, undefined, 400, 'at most 500'],
  [{ read: 'job', args: '{"id":"x"}' }, undefined, 404, 'no job x'],
  [{ read: 'schedule', args: '{"id":"x"}' }, undefined, 404, 'x'],
  [{ write: 'queue' }, undefined, 405, 'POST'],
  [{ write: 'queue' }, post('{'), 400, 'not JSON'],
  [{ write: 'queue' }, post({ action: 'deleteJob', queue: 'a' }), 400, '"action"'],
  [{ write: 'tripCircuit' }, post({ queue: 'a', for: 'ever' }), 400, 'duration'],
  [{ write: 'settings' }, post({ change: { workers: -1 } }), 400, '"workers"'],
  [{ write: 'triggerSchedule' }, post({ id: 'x' }), 404, 'x'],
])('bad request %# gets a 4xx that names the cause', async (query, init, status, cause) => {
  const response = await clientOf(instance()).send(query, init);
  expect([response.status, (await response.json()).error]).toEqual([status, expect.stringContaining(cause)]);
});

test('twenty tabs share one read, and a change is seen at once', async () => {
  const nexjob = instance();
  const queues = vi.spyOn(nexjob.insights, 'queues');
  const { read, write } = clientOf(nexjob);
  await Promise.all(Array.from({ length: 20 }, () => read('queues')));
  await read('queues');
  expect(queues).toHaveBeenCalledTimes(1);
  await write('queue', { action: 'pauseQueue', queue: 'mail' });
  expect(await read('queues')).toMatchObject([{ paused: true }]);
});

test('a read that was slow once is soon made again, and one that is always slow is not', async () => {
  const reads = new SharedReads();
  const load = vi.fn(() => sleep(300));
  const readAfterRest = () => sleep(20).then(() => reads.get('jobs', 1, load));
  for (let round = 0; round < 3; round++) await readAfterRest();
  expect(load).toHaveBeenCalledTimes(2);
});

test('an action on a group goes in rounds, on any server, and leaves the rest and newer jobs alone', async () => {
  const job = defineJob({
    name: 'task',
    execute(message) {
      throw new NonRetryableError(message);
    },
  });
  const nexjob = instance({ jobs: [job], workers: 100 });
  await nexjob.start();
  const failed = (count) => eventually(async () => expect((await nexjob.counts()).default.failed).toBe(count));
  await nexjob.enqueueMany(job, ['No disk', ...Array.from({ length: 2100 }, (_, n) => `Order ${n} is gone`)]);
  await failed(2101);
  const { read } = clientOf(nexjob);
  const [{ name, error, example }] = (await read('failures', { thorough: true })).groups;
  const filter = { name, failure: error.failure };
  await nexjob.control.deleteJob(example);
  const { count, asOf } = await read('count', { filter, action: 'deleteJob' });
  expect(count).toBe(2099);
  await eventually(async () => expect((await nexjob.insights.now()).getTime()).toBeGreaterThan(asOf));
  await nexjob.enqueue(job, 'Order 1 is gone');
  await failed(2101);

  // Each page now seems to take a whole round.
  const { findJobs } = nexjob;
  const realNow = performance.now.bind(performance);
  let skipped = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => realNow() + skipped);
  onTestFinished(() => clock.mockRestore());
  nexjob.findJobs = (options) => findJobs(options).finally(() => (skipped += 2000));
  const rounds = [];
  let from;
  do {
    const { changed, next } = await clientOf(nexjob).write('matchingJobs', { action: 'deleteJob', filter, asOf, from });
    rounds.push(changed);
    from = next;
  } while (from);
  expect(rounds.length).toBeGreaterThan(2);
  expect(rounds.reduce((a, b) => a + b)).toBe(2099);
  await failed(2);
  expect((await nexjob.insights.actions()).reduce((sum, { count }) => sum + count, 0)).toBe(2099);
});

test('an input of an older version is not enqueued again as the newer one', async () => {
  const storage = memoryStorage();
  const { id } = await instance({ storage }).enqueue({ name: 'task' }, { old: true }, { delay: '1h' });
  await instance({
    storage,
    jobs: [defineJob({ name: 'task', version: 2, upgrades: { 1: () => ({}) }, execute() {} })],
  }).start();
  const { write } = clientOf(instance({ storage }));
  await expect(write('enqueueAgain', { id })).rejects.toThrow(/^409 .*version 1/);
  expect(await write('enqueueAgain', { id, input: '{}' })).toMatchObject({ id: expect.any(String) });
});

test('a retry counts the jobs that it passes over for their idempotency key', async () => {
  const nexjob = instance();
  const enqueue = () => nexjob.enqueue({ name: 'task' }, 1, { idempotencyKey: 'k' });
  const { id } = await enqueue();
  await nexjob.control.cancelJob(id);
  await enqueue();
  const { write } = clientOf(nexjob);
  const answer = { changed: 0, passedOver: { idempotencyKey: 1, unreadable: 0, noSuchStep: 0 } };
  expect(await write('jobs', { action: 'retryJob', ids: [id] })).toEqual(answer);
  expect(await write('matchingJobs', { action: 'retryJob', filter: {}, asOf: Date.now() + 1000 })).toEqual(answer);
});

test('a job whose input cannot be read is listed with the cause, and is not copied', async () => {
  const storage = memoryStorage();
  const nexjob = instance({ storage });
  const [, { id }] = await nexjob.enqueueMany({ name: 'task' }, ['sound', 'damaged']);
  const store = await storage.connect({ clock: { now: Date.now } });
  const [job] = await store.get([id]);
  const moves = [{ job, state: job.state, input: '?' }];
  await store.commit({ revision: crypto.randomUUID(), inserts: [], moves, records: [] });
  const { read, write } = clientOf(nexjob);
  const unreadable = expect.stringContaining('Its input cannot be read');
  expect((await read('jobs', { filter: {} })).jobs).toMatchObject([{ input: '"sound"' }, { id, unreadable }]);
  expect((await read('jobs', { filter: { text: 'sound' } })).jobs).toHaveLength(1);
  expect(await read('job', { id })).toMatchObject({ unreadable });
  await expect(write('enqueueAgain', { id })).rejects.toThrow(/^409 .*cannot be read/);
});

test.each([
  ['follows the field that held it', { tenant: 'acme' }, { tenant: 'globex' }, {}, 'globex'],
  ['stays if that field does', { tenant: 'acme', n: 1 }, { tenant: 'acme', n: 2 }, {}, 'acme'],
  ['is the one that was typed', { tenant: 'acme' }, { tenant: 'b' }, { partition: ' globex ' }, 'globex'],
  ['is asked for if two fields disagree', { tenant: 'acme', to: 'acme' }, { tenant: 'acme', to: 'b' }, {}, undefined],
  ['is asked for if the code derives it', { tenant: 'ACME' }, { tenant: 'GLOBEX' }, {}, undefined],
])("an edited copy's partition %s", async (_name, input, edited, typed, expected) => {
  const storage = memoryStorage();
  const job = defineJob({ name: 'task', partition: ({ tenant }) => tenant.toLowerCase(), execute() {} });
  const worker = instance({ storage, jobs: [job] });
  await worker.start();
  const { id } = await worker.enqueue(job, input);
  const copying = clientOf(instance({ storage })).write('enqueueAgain', {
    id,
    input: JSON.stringify(edited),
    ...typed,
  });
  if (expected) expect((await worker.getJob((await copying).id)).partition).toBe(expected);
  else await expect(copying).rejects.toThrow(/^400 "partition" is needed/);
});

test.each([undefined, false])('a search finds a short id and a name, with mask: %s', async (mask) => {
  const nexjob = instance({ jobs: [defineJob({ name: 'send-invoice', execute() {} })] });
  await nexjob.start();
  const [{ id }] = await nexjob.enqueueMany('send-invoice', [1, 2], { delay: '1h' });
  await nexjob.enqueue('other', 3, { queue: 'default', delay: '1h' });
  const found = async (text) => (await clientOf(nexjob, { mask }).read('jobs', { filter: { text } })).jobs;
  expect(await found(shortId(id))).toMatchObject([{ id }]);
  expect(await found('Invoice')).toHaveLength(2);
});

test('two servers that save parts of one setting at the same instant keep both changes', async () => {
  const storage = memoryStorage();
  const [one, other] = [instance({ storage }), instance({ storage })];
  const save = async (nexjob, write, body) => {
    const request = new Request(`http://localhost/?write=${write}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    expect((await dashboard({ nexjob, authorize: () => true }).fetch(request)).ok).toBe(true);
  };
  await one.control.updateSettings({ queues: { mail: { window: { start: '09:00', end: '17:00' } } } });
  await Promise.all([
    save(one, 'settings', { change: { retention: { succeeded: '1s' } } }),
    save(other, 'settings', { change: { retention: { failed: '2s' } } }),
    save(one, 'configureQueue', { queue: 'mail', window: { start: '08:00' } }),
    save(other, 'configureQueue', { queue: 'mail', window: { end: '18:00' } }),
  ]);
  expect(await one.control.getSettings()).toEqual({
    retention: { succeeded: 1000, failed: 2000 },
    queues: { mail: { window: { start: '08:00', end: '18:00' } } },
  });
  const mistyped = one.control.updateSettings({ retention: () => ({ faild: '1d' }) });
  await expect(mistyped).rejects.toThrow('unknown option "faild"');
});
