import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineJob, encryption, NonRetryableError } from '@nexjob/core';
import { expect, test } from 'vitest';
import { project } from './support.js';

test('a failed job is shown as inert text and without its secrets, unless they are revealed', async () => {
  const { instance, run } = project();
  const text = 'a\u001b[2J\u009b31m\u202eb';
  const job = defineJob({
    name: 'charge',
    async execute({ apiKey }, ctx) {
      const { token } = await ctx.step('sign in', () => ({ token: 'tk-654321' }));
      throw new NonRetryableError(`${text} refused ${apiKey} ${token}`);
    },
  });
  const nexjob = instance({ jobs: [job] });
  await nexjob.start();
  const { id } = await nexjob.enqueue(job, { apiKey: 'sk-123456', text, total: 5n });
  await expect(nexjob.waitFor(id)).rejects.toThrow('refused');

  const [page, list, json, revealed] = await Promise.all([
    run(['jobs', 'show', id]),
    run(['jobs', 'list', '--status', 'Failed', '--since', '1h']),
    run(['jobs', 'show', id, '--json']),
    run(['jobs', 'show', id, '--reveal']),
  ]);
  for (const { code, stdout } of [page, list, json]) {
    expect(code).toBe(0);
    expect(stdout).toContain('a\\u001b[2J\\u009b31m\\u202eb refused ••••••');
    expect(stdout.replaceAll('\n', '')).not.toMatch(/sk-123456|tk-654321|[\p{Cc}\p{Bidi_Control}]/u);
  }
  expect(JSON.parse(json.stdout).input).toEqual({ apiKey: '••••••', text, total: { $bigint: '5' } });
  expect(revealed.stdout).toContain('"apiKey": "sk-123456"');
});

test('an action by filter counts first, needs --yes, and is logged', async () => {
  const { instance, run } = project();
  const nexjob = instance();
  const [first] = await nexjob.enqueueMany('mail', [1, 2, 3], { queue: 'mail' });
  const other = await nexjob.enqueue('report', 1, { queue: 'reports' });
  await nexjob.enqueue('digest', 1, { queue: 'digests', after: first.id });

  expect(await run(['jobs', 'cancel', '--queue', 'mail'])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/3 jobs match. That also cancels 1 job waiting.*--yes/),
  });
  expect((await run(['jobs', 'cancel', '--text', '', '--yes'])).code).toBe(2);
  expect((await nexjob.counts()).mail.enqueued).toBe(3);
  const cancelled = await run(['jobs', 'cancel', '--queue', 'mail', '--yes', '--json']);
  expect(JSON.parse(cancelled.stdout)).toEqual({ matched: 3, changed: 3, passedOver: [] });

  const retried = await run(['jobs', 'retry', first.id, other.id]);
  expect(retried).toMatchObject({ code: 1, stdout: 'Retried 1 job.\n' });
  expect(retried.stderr).toContain(`Job ${other.id} is enqueued`);
  expect(await nexjob.counts()).toMatchObject({ mail: { enqueued: 1, cancelled: 2 }, reports: { enqueued: 1 } });
  expect(await nexjob.insights.actions()).toMatchObject([
    { action: 'retryJob', target: first.id, count: 1 },
    { action: 'cancelJob', target: '{"queue":"mail"}', count: 3 },
  ]);
});

test('a waiting job is replaced by its debounce key, found by its idempotency key and updated', async () => {
  const { instance, run } = project();
  const nexjob = instance();
  const debounce = { key: 'doc', wait: '1h' };
  const { id } = await nexjob.enqueue('index', 1, { queue: 'search', debounce });
  const options = ['--debounce-key', 'doc', '--debounce-wait', '1h', '--idempotency-key', 'k'];
  expect((await run(['enqueue', 'index', '2', '--queue', 'search', ...options])).stdout).toBe(`${id}\n`);
  expect((await run(['jobs', 'update', id, '--delay', '0', '--priority', '5', '--tag', 'late'])).code).toBe(0);
  expect(JSON.parse((await run(['jobs', 'list', '--idempotency-key', 'k', '--json'])).stdout).jobs).toMatchObject([
    { id, input: 2, status: 'enqueued', priority: 5, tags: ['late'], debounce: { key: 'doc', count: 2 } },
  ]);
  await nexjob.control.cancelJob(id);
  const refused = await run(['jobs', 'update', id, '--input', '3']);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('is cancelled') });
});

test('a paused, unserved queue shows in status, explain and doctor, and a mistyped one is refused', async () => {
  const { instance, run } = project();
  const { id } = await instance().enqueue('mail', 1, { queue: 'mail' });
  expect((await run(['queues', 'pause', 'mail'])).code).toBe(0);
  const [typo, status, explained, doctor] = await Promise.all(
    [['queues', 'pause', 'mial'], ['status'], ['jobs', 'explain', id, '--json'], ['doctor']].map((args) => run(args)),
  );
  expect([typo.code, doctor.code]).toEqual([1, 1]);
  expect(typo.stderr).toContain('The queues are: mail');
  expect(status.stdout).toMatch(/^mail +0 +0 +1 .*paused, unserved$/m);
  expect(JSON.parse(explained.stdout).reason).toBe('paused');
  expect(doctor.stdout).toContain('1 job waiting, and no live node serves it');
});

test('doctor names a job that no node knows, and one that is stuck', async () => {
  const { instance, run } = project();
  const deaf = { name: 'deaf', timeout: 1, retry: { maxAttempts: 1 }, execute: () => new Promise(() => {}) };
  const worker = instance({ jobs: [deaf], abortGracePeriod: 0 });
  const typo = await worker.enqueue('daef', 1, { queue: 'default' });
  const { id } = await worker.enqueue(deaf);
  await worker.start();
  // Asking why has the node report at once.
  const nodes = () => worker.control.explain(typo.id).then(worker.insights.nodes);
  await expect.poll(nodes, { timeout: 20_000 }).toMatchObject([{ stuck: [id] }]);
  const { stdout } = await run(['doctor']);
  expect(stdout).toContain('has "daef" jobs waiting that no live node knows');
  expect(stdout).toContain(`${id} is stuck`);
});

test("a worker runs a module's jobs and schedules, and finishes the running job on SIGTERM", async () => {
  const { folder, instance, launch, run } = project();
  writeFileSync(
    join(folder, 'jobs.mjs'),
    `import { once } from 'node:events';
    import { defineJob } from '@nexjob/core';
    export const double = defineJob({ name: 'double', execute: (number) => number * 2 });
    export const last = defineJob({
      name: 'last',
      execute: () => Promise.all([once(process, 'SIGTERM'), process.kill(process.pid)]).then(() => 'finished'),
    });
    export const options = { recurring: { yearly: { job: double, input: 4, cron: '@yearly' } } };`,
  );
  const worker = launch(['worker', 'jobs.mjs', '--workers', '3', '--json']);
  expect((await worker.answer()).workers).toBe(3);
  const nexjob = instance();
  const [enqueued, triggered] = await Promise.all([
    run(['enqueue', 'double', '21']),
    run(['recurring', 'trigger', 'yearly']),
    run(['recurring', 'pause', 'yearly']),
  ]);
  expect(await nexjob.waitFor(enqueued.stdout.trim())).toBe(42);
  expect(await nexjob.waitFor(triggered.stdout.trim())).toBe(8);
  expect((await run(['recurring'])).stdout).toMatch(/^yearly +double .* paused/m);

  const { id } = await nexjob.enqueue('last');
  expect((await worker.ended).code).toBe(0);
  expect(await nexjob.getJob(id)).toMatchObject({ status: 'succeeded', result: 'finished' });
});

test('the dashboard asks for its password, and ends on SIGTERM', async () => {
  const { instance, launch, run } = project();
  instance();
  expect((await run(['dashboard', '--public'])).code).toBe(2);
  const dashboard = launch(['dashboard', '--port', '0', '--json'], { env: { NEXJOB_DASHBOARD_PASSWORD: 'sesame' } });
  const { url } = await dashboard.answer();
  expect((await fetch(url)).status).toBe(401);
  expect((await fetch(url, { headers: { authorization: `Basic ${btoa('admin:sesame')}` } })).status).toBe(200);
  dashboard.child.kill();
  expect((await dashboard.ended).code).toBe(0);
});

test('a reader that has gone away is no error', async () => {
  const { instance, launch } = project();
  instance();
  const { child, ended } = launch(['status']);
  child.stdout.destroy();
  expect(await ended).toMatchObject({ code: 0, stderr: '' });
});

test('a retry names the jobs that it passes over for their idempotency key', async () => {
  const { instance, run } = project();
  const nexjob = instance();
  const options = { queue: 'mail', idempotencyKey: 'k' };
  const old = await nexjob.enqueue('mail', 1, options);
  await nexjob.control.cancelJob(old.id);
  const live = await nexjob.enqueue('mail', 1, options);
  const stdout = 'Retried 0 jobs. Passed over 1 job.\n';
  const stderr = expect.stringContaining(`Job ${old.id} was not retried: job ${live.id} has its idempotency key`);
  expect(await run(['jobs', 'retry', old.id])).toMatchObject({ code: 1, stdout, stderr });
  expect(await run(['jobs', 'retry', '--queue', 'mail', '--yes'])).toMatchObject({ code: 0, stdout, stderr });
});

test('encrypted jobs are shown and searched with the key, from the environment or a module', async () => {
  const { folder, instance, run } = project();
  const key = Buffer.alloc(32, 7).toString('base64');
  const nexjob = instance({ codec: encryption({ keys: { k1: key }, current: 'k1' }) });
  const { id } = await nexjob.enqueue('mail', 'Dear Ada', { queue: 'mail' });
  const module = `import { encryption } from '@nexjob/core';
    export const codec = encryption({ keys: { k1: '${key}' }, current: 'k1' });`;
  writeFileSync(join(folder, 'codec.mjs'), module);
  const env = { NEXJOB_ENCRYPTION_KEYS: ` k2:${'ab'.repeat(32)}, k1:${key}\n` };
  const [without, found, shown, bad] = await Promise.all([
    run(['jobs', 'show', id]),
    run(['jobs', 'list', '--text', 'dear ada'], { env }),
    run(['jobs', 'show', id, '--codec', 'codec.mjs']),
    run(['jobs', 'list'], { env: { NEXJOB_ENCRYPTION_KEYS: key } }),
  ]);
  expect(without.stdout).toContain('Its input cannot be read: it is encoded with "aes-256-gcm.k1"');
  expect(found.stdout).toContain(id);
  expect(shown.stdout).toContain('"Dear Ada"');
  expect(bad).toMatchObject({ code: 2, stderr: expect.stringContaining('must be id:key pairs') });
  expect(bad.stderr).not.toContain(key);
});

test('tenants are paused, limited and listed', async () => {
  const { instance, run } = project();
  const nexjob = instance();
  await nexjob.enqueueMany('mail', [1, 2], { queue: 'mail', partition: 'acme' });

  expect((await run(['tenants', 'pause', 'mail', 'acme', '--for', '1h'])).code).toBe(0);
  const limit = ['limits', 'set', 'api', '--partition', 'acme', '--rate', '100/m'];
  expect((await run(limit)).stderr).toContain('No live node has the resource "api"');
  expect((await run([...limit, '--force'])).code).toBe(0);
  expect((await run(['tenants'])).stdout).toMatch(/acme +2 .*api: 100 per 60000 ms +paused in mail/);

  await run(['tenants', 'resume', 'mail', 'acme']);
  await run(['limits', 'clear', 'api', '--partition', 'acme']);
  expect((await nexjob.insights.tenants()).tenants).toMatchObject([{ limits: [], queues: [{ paused: false }] }]);
});

test('a worker with --drain runs what is ready, and exits', async () => {
  const { folder, instance, run } = project();
  writeFileSync(join(folder, 'jobs.mjs'), "export const double = { name: 'double', execute: (number) => number * 2 };");
  await instance().enqueueMany([0, 0, '1h'].map((delay) => ({ job: 'double', input: 1, queue: 'default', delay })));
  const [drained, refused] = await Promise.all([
    run(['worker', 'jobs.mjs', '--drain', '--timeout', '5m']),
    run(['worker', 'jobs.mjs', '--timeout', '5m']),
  ]);
  expect(drained).toMatchObject({ code: 0, stdout: 'Drained: 2 jobs succeeded and 0 failed.\n' });
  expect(refused.stderr).toContain('--timeout needs --drain');
});

test('a signal reaches a waiting job once, and a retry can go back to its wait', async () => {
  const { instance, run } = project();
  const job = defineJob({
    name: 'review',
    async execute(_, ctx) {
      const { data } = await ctx.waitForSignal('approval', 'approved', { key: 'doc-7' });
      if (!data.by) throw new NonRetryableError('Nobody approved');
      return data.by;
    },
  });
  const nexjob = instance({ jobs: [job] });
  await nexjob.start();
  const { id } = await nexjob.enqueue(job);
  const send = (data, key) => run(['signal', 'approved', data, '--key', 'doc-7', '--idempotency-key', key]);
  expect(await send('{}', 'first')).toMatchObject({ code: 0, stdout: 'Sent.\n' });
  await expect(nexjob.waitFor(id)).rejects.toThrow('Nobody approved');

  expect((await send('{}', 'first')).stdout).toContain('It was sent before');
  await Promise.all([send('{"by":"ada"}', 'second'), run(['jobs', 'retry', id, '--from-step', 'approval'])]);
  expect(await nexjob.waitFor(id)).toBe('ada');
});
