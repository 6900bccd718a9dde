import { randomUUID } from 'node:crypto';
import { redis } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { FlowProducer, Queue, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { priorityScale } from '../src/bullmq/convert.js';
import { project } from './support.js';

const patience = { timeout: 20_000 };

describeWith(redis, 'import bullmq', ({ url }) => {
  async function setUp() {
    const connection = new Redis(url, { maxRetriesPerRequest: null });
    onTestFinished(() => connection.disconnect());
    const bull = { connection, prefix: `bull[${randomUUID().slice(0, 8)}]` };
    const { run, instance } = project();
    const nexjob = instance();
    await nexjob.counts();
    const command = (...args) =>
      run(['import', 'bullmq', '--from', url, '--from-prefix', bull.prefix, '--json', ...args]);
    const answer = async (...args) => {
      const { code, stdout, stderr } = await command(...args);
      expect(code, stderr).toBe(0);
      return JSON.parse(stdout);
    };
    async function dump() {
      const keys = (await connection.keys('*')).filter((key) => key.startsWith(bull.prefix)).sort();
      return Promise.all(keys.map(async (key) => [key, await connection.dumpBuffer(key)]));
    }
    return { bull, queue: new Queue('mail', bull), nexjob, instance, command, answer, dump };
  }

  test('keeps the order of priorities, runs each job once, and leaves the source as it was', async () => {
    const { queue, nexjob, instance, command, answer, dump } = await setUp();
    const plain = Array.from({ length: 1010 }, (_, n) => n);
    await queue.add('send', 'last', { priority: 2_000_000 });
    await queue.add('send', 'urgent', { priority: 3 });
    await queue.addBulk(plain.map((n) => ({ name: 'send', data: { n } })));
    await queue.add('send', 'also urgent', { priority: 3, jobId: 'own-id' });
    const before = await dump();

    expect(await command()).toMatchObject({ code: 2, stderr: expect.stringContaining('1,013 jobs') });
    expect(await answer('--dry-run')).toMatchObject({ jobs: 1013, notCarried: 0 });
    expect((await nexjob.findJobs()).jobs).toEqual([]);
    expect(await answer('--yes')).toMatchObject({ jobs: 1013, alreadyThere: 0 });

    const runs = [];
    const send = { name: 'send', queue: 'mail', execute: (data) => void runs.push(data.n ?? data) };
    await instance({ jobs: [send], workers: 1 }).start();
    await expect.poll(() => nexjob.counts(), patience).toMatchObject({ mail: { succeeded: 1013 } });
    expect(runs).toEqual([...plain, 'urgent', 'also urgent', 'last']);
    await nexjob.control.deleteJob({ status: 'succeeded' });
    expect(await answer('--yes')).toMatchObject({ jobs: 0, alreadyThere: 1013 });
    expect(await dump()).toEqual(before);
  });

  test('keeps due times, attempts and failures, and refuses while a worker is connected', async () => {
    const { bull, queue, nexjob, command, answer } = await setUp();
    const retrying = await queue.add('retrying', {}, { attempts: 5, backoff: 3_600_000 });
    await queue.add('failed', { to: 'ada' }, { attempts: 2 });
    const delayed = await queue.add('delayed', {}, { delay: 86_400_000, priority: 9 });
    const worker = new Worker('mail', () => Promise.reject(new Error('Bounced')), bull);
    await expect.poll(() => queue.getJobCounts(), patience).toMatchObject({ failed: 1, delayed: 2 });
    expect(await command('--yes')).toMatchObject({ code: 1, stderr: expect.stringContaining('connected to mail') });
    await worker.close();
    await queue.pause();
    await queue.add('waiting', {});

    expect(await answer('--yes')).toMatchObject({ jobs: 4, paused: ['mail'] });
    const jobs = Object.fromEntries((await nexjob.findJobs({ queue: 'mail' })).jobs.map((job) => [job.name, job]));
    expect(jobs).toMatchObject({
      waiting: { status: 'enqueued', priority: 'normal', attempts: 0, maxAttempts: undefined },
      delayed: { status: 'scheduled', priority: 51, runAt: new Date(delayed.timestamp + 86_400_000) },
      retrying: { status: 'scheduled', attempts: 1, maxAttempts: 5 },
      failed: { status: 'failed', attempts: 2, input: { to: 'ada' }, error: { message: 'Bounced' } },
    });
    expect(jobs.retrying.runAt - retrying.timestamp).toBeGreaterThanOrEqual(3_600_000);
    expect((await nexjob.getJob(jobs.failed.id)).errors[0].stack).toContain('bullmq.test.ts');
    expect(await nexjob.insights.queues()).toMatchObject([{ name: 'mail', paused: true }]);
  });

  test('carries schedulers without their next jobs, and lists what stays behind', async () => {
    const { bull, queue, nexjob, answer, command } = await setUp();
    const nightly = { pattern: '0 0 3 * * *', tz: 'Asia/Tokyo' };
    await queue.upsertJobScheduler('digest', nightly, { name: 'digest', data: { n: 1 } });
    await new Queue('other', bull).upsertJobScheduler('digest', nightly);
    await queue.upsertJobScheduler('poll', { every: 2_700_000, startDate: Date.now() + 600_000 });
    await queue.upsertJobScheduler('thrice', { ...nightly, limit: 3 });
    await new FlowProducer(bull).add({
      name: 'parent',
      queueName: 'mail',
      children: [{ name: 'child', queueName: 'mail' }],
    });
    await queue.add('bad\nname', {});

    const { left, ...totals } = await answer('--yes');
    expect(totals).toMatchObject({ schedules: 3, jobs: 1, notCarried: 4 });
    const reasons = [/limit/, /flow/, /job name/, /flow/].map((reason) => ({ reason: expect.stringMatching(reason) }));
    expect(left).toMatchObject(reasons);
    const nextRunOf = async (id) => new Date((await queue.getJobScheduler(id)).next);
    expect(await nexjob.control.listRecurring()).toMatchObject([
      { id: 'mail:digest', job: 'digest', queue: 'mail', input: { n: 1 }, nextRunAt: await nextRunOf('digest') },
      { id: 'other:digest', queue: 'other' },
      { id: 'poll', job: 'poll', nextRunAt: await nextRunOf('poll') },
    ]);
    expect(await answer('--yes', '--queue', 'mail')).toMatchObject({ schedules: 0, jobs: 0, alreadyThere: 3 });
    expect(await command('--yes', '--queue', 'male')).toMatchObject({ code: 2 });
    expect((await command('--yes', '--from-prefix', 'none')).stderr).toContain('no BullMQ queues');
  });
});

test('more priorities than there are levels share them, in order', () => {
  const inUse = Array.from({ length: 500 }, (_, n) => 7 * (n + 1));
  const levels = inUse.map(priorityScale(inUse));
  expect(levels).toEqual(levels.toSorted());
  expect([levels[0], levels.at(-1)]).toEqual([51, 99]);
});
