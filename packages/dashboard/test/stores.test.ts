import { randomUUID } from 'node:crypto';
import { defineJob } from '@nexjob/core';
import { mongoStorage } from '@nexjob/mongodb';
import { postgresStorage } from '@nexjob/postgres';
import { redisStorage } from '@nexjob/redis';
import { mongodb, postgres, redis } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { expect, test } from 'vitest';
import { shortId } from '../src/vocabulary.js';
import { clientOf, eventually, instance, task } from './support/client.js';

const STORES = [
  ['PostgreSQL', postgres, (url, schema) => postgresStorage({ connectionString: url, schema })],
  ['Redis', redis, (url, prefix) => redisStorage({ url, prefix })],
  ['MongoDB', mongodb, (url, database) => mongoStorage({ url, database })],
];

const range = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const mail = defineJob({ ...task, name: 'mail', queue: 'mail', partition: ({ tenant }) => tenant });

for (const [name, server, storageAt] of STORES) {
  describeWith(server, `on ${name}, with three nodes and two dashboards`, ({ url }) => {
    async function setUp() {
      const namespace = `dashboard_${randomUUID().slice(0, 8)}`;
      const create = (options) => instance({ storage: storageAt(url, namespace), ...options });
      const nodes = range(3, () => create({ jobs: [task, mail] }));
      await Promise.all(nodes.map((node) => node.start()));
      const [nexjob] = nodes;
      const viewers = range(2, () => create({ workers: 0 }));
      const counts = (wanted) => eventually(async () => expect(await nexjob.counts()).toMatchObject(wanted));
      return { nexjob, counts, viewers, clients: viewers.map((viewer) => clientOf(viewer)) };
    }

    /** Follows a list's cursors to its end, asking each dashboard in turn. */
    async function list(clients, filter) {
      const rows = [];
      for (let turn = 0, cursor; turn === 0 || cursor; turn++) {
        const page = await clients[turn % 2].read('jobs', { filter, cursor });
        rows.push(...page.jobs);
        cursor = page.cursor;
      }
      return rows;
    }

    test('the pages read the whole cluster, and a search finds each match once and no secret', async () => {
      const { nexjob, counts, clients } = await setUp();
      const inputs = range(130, (n) => ({
        tenant: n % 2 ? 'acme' : 'zoë',
        city: n < 70 ? 'Oslo' : 'Lima',
        password: 'hunter2',
      }));
      const jobs = await nexjob.enqueueMany(mail, inputs);
      await nexjob.enqueueMany(task, [{ city: 'Oslo' }, { city: `${'x'.repeat(20_000)} Oslo` }], { delay: '1h' });
      await nexjob.enqueueMany(
        task,
        range(5, (n) => ({ error: `HTTP ${n < 3 ? 503 : 404} for u${n}@example.com` })),
      );
      await counts({ mail: { succeeded: 130 }, default: { failed: 5 } });

      const [{ read }] = clients;
      expect(await read('nodes')).toMatchObject(range(3, () => ({ silent: false, queues: ['default', 'mail'] })));
      expect(await read('queues')).toMatchObject([
        { name: 'default', nodes: 3, counts: { scheduled: 2, failed: 5 } },
        { name: 'mail', nodes: 3, counts: { succeeded: 130 } },
      ]);
      expect(await read('jobTypes')).toMatchObject([{ name: 'mail', partitioned: true, nodes: 3 }, { name: 'task' }]);
      expect((await read('failures', { thorough: true })).groups.map(({ count }) => count)).toEqual([3, 2]);
      expect(await read('job', { id: jobs[0].id })).toMatchObject({ status: 'succeeded', partition: 'zoë' });

      for (const [filter, count] of [
        [{}, 137],
        [{ text: 'oslo' }, 72],
        [{ text: 'lima', partition: 'zoë' }, 30],
        [{ text: 'mail', status: 'succeeded' }, 130],
        [{ text: shortId(jobs[99].id) }, 1],
        [{ text: 'hunter' }, 0],
      ]) {
        const ids = (await list(clients, filter)).map(({ id }) => id);
        expect([ids.length, new Set(ids).size], JSON.stringify(filter)).toEqual([count, count]);
      }
    });

    test('an action on a group keeps to its count while the nodes fail more of it', async () => {
      const { nexjob, counts, clients, viewers } = await setUp();
      const failures = (count) => range(count, (n) => ({ error: `Order ${n} is gone` }));
      await nexjob.enqueueMany(task, [...failures(120), { error: 'No disk' }]);
      await nexjob.enqueueMany(task, failures(40), { delay: '1h', tags: ['late'] });
      await counts({ default: { failed: 121 } });
      // The instances read the store's clock a few milliseconds apart.
      const [{ finishedAt }] = (await nexjob.findJobs({ status: 'failed', limit: 1 })).jobs;
      const passed = (time) =>
        eventually(async () => expect(Number(await viewers[0].insights.now())).toBeGreaterThan(time));
      await passed(+finishedAt);
      const [{ error }] = (await clients[0].read('failures', { thorough: true })).groups;
      const selection = { action: 'deleteJob', filter: { name: 'task', failure: error.failure } };
      const { count, asOf } = await clients[0].read('count', selection);
      expect(count).toBe(120);

      await passed(asOf + 200);
      await nexjob.control.runNow({ tag: 'late' });
      await counts({ default: { failed: 161 } });
      let changed = 0;
      for (let turn = 1, from; turn === 1 || from; turn++) {
        const round = await clients[turn % 2].write('matchingJobs', { ...selection, asOf, from });
        changed += round.changed;
        from = round.next;
      }
      expect(changed).toBe(120);
      expect((await nexjob.findJobs({ tag: 'late' })).jobs).toHaveLength(40);
      expect((await clients[1].read('actions')).entries[0].target).toMatch(/^name: task, failure: Order \d+ is gone$/);
    });

    test('one Enqueue that reaches both dashboards makes one job', async () => {
      const { nexjob, clients } = await setUp();
      const order = { name: 'mail', queue: 'mail', input: '{}', partition: ' acme ', request: 'one' };
      const answers = await Promise.all(clients.map(({ write }) => write('enqueue', order)));
      expect(answers.map(({ duplicate }) => duplicate).sort()).toEqual([false, true]);
      expect((await nexjob.findJobs()).jobs).toMatchObject([{ id: answers[0].id, partition: 'acme' }]);
    });
  });
}
