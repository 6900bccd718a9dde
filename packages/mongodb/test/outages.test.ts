import { inspect } from 'node:util';
import { ConfigurationError, createNexJob, defineJob } from '@nexjob/core';
import { mongoStorage } from '@nexjob/mongodb';
import { freePort, startMongod, startMongodb, startProxy } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { expect, onTestFinished, test } from 'vitest';
import {
  clientOf,
  eventually,
  forTest,
  listenTo,
  newClaim,
  newDatabase,
  newJobs,
  newRecord,
  newWrite,
  open,
  silent,
} from './support.js';

test('names an address where nothing listens, without the password', async () => {
  const address = `127.0.0.1:${await freePort()}`;
  const error = await open({ url: `mongodb://app:hunter2@${address}` }, 200).catch((caught) => caught);
  expect(error).toMatchObject({ outcome: 'notApplied', message: expect.stringContaining(address) });
  expect(inspect(error)).not.toContain('hunter2');
});

describeWith(startMongod, 'a standalone server', ({ url }) => {
  test('is refused with the steps to mend it', async () => {
    const error = await open({ url }).catch((caught) => caught);
    expect(error).toBeInstanceOf(ConfigurationError);
    expect(error.message).toMatch(/standalone.*--replSet.*rs\.initiate\(\)/s);
  });

  test('cannot lend its session to a store elsewhere', async () => {
    const { store } = await open(await forTest(startMongodb()).then((set) => ({ url: set.url })));
    await clientOf(url).withSession(async (session) => {
      session.startTransaction();
      await expect(store.insert(newJobs(1), session)).rejects.toThrow('another MongoDB deployment');
    });
  });
});

describeWith(
  () => startMongodb({ auth: true }),
  'with access control',
  async (set) => {
    const as = (user, password = 'secret', url = set.url) => url.replace('//', `//${user}:${password}@`);
    const database = 'app';

    test('readWrite is enough, and other users count as being on another server', async () => {
      await clientOf(set.url)
        .db('admin')
        .command({ createUser: 'root', pwd: 'secret', roles: ['root'] });
      for (const createUser of ['ann', 'bob']) {
        const roles = [{ role: 'readWrite', db: database }];
        await clientOf(as('root')).db('admin').command({ createUser, pwd: 'secret', roles });
      }
      const [ann, alsoAnn, bob] = await Promise.all(
        ['ann', 'ann', 'bob'].map((user) => open({ url: as(user), database })),
      );
      const heard = await listenTo(ann.store);
      await bob.store.insert(newJobs(2));
      await bob.store.notify('message');
      await eventually(() => expect(heard.messages).toEqual(['message']));
      await eventually(async () => expect((await alsoAnn.store.pulse([heard.node])).connected).toEqual([heard.node]));
      const servers = await Promise.all([ann, alsoAnn, bob].map(async ({ store }) => (await store.pulse([])).server));
      expect(servers.map((server) => server === servers[0])).toEqual([true, true, false]);
    });

    test('a wrong password is refused for good, and not shown', async () => {
      const error = await open({ url: as('ann', 'hunter2'), database }).catch((caught) => caught);
      expect(error).toBeInstanceOf(ConfigurationError);
      expect(error.message).toContain('Authentication failed');
      expect(inspect(error)).not.toContain('hunter2');
    });
  },
);

describeWith(
  () => startMongodb({ members: 3 }),
  'on three members',
  (set) => {
    async function throughProxy(timeout?) {
      const database = newDatabase();
      const proxy = await forTest(startProxy((await set.primary()).url));
      const direct = await open({ url: set.url, database });
      return { proxy, direct: direct.store, ...(await open({ url: proxy.url, database }, timeout)) };
    }

    test('a write whose reply is lost has an unknown outcome, and its repeat succeeds', async () => {
      const { proxy, store, direct, faultOf } = await throughProxy();
      const write = newWrite({ records: [newRecord()] });
      proxy.stall('replies');
      const fault = faultOf(store.commit(write));
      await eventually(async () => expect(await direct.records({ kind: 'kind', keys: ['key'] })).toHaveLength(1));
      proxy.cut();
      expect(await fault).toBe('unknown');
      proxy.resume();
      expect(await eventually(() => store.commit(write))).toBe(true);
    });

    test('a transaction that is cut off stores nothing, and does not stand in the way of its repeat', async () => {
      const { proxy, store, direct, faultOf } = await throughProxy(2000);
      const jobs = newJobs(2);
      const admin = clientOf(set.url).db('admin');
      proxy.stall('replies');
      const fault = faultOf(store.insert(jobs));
      await eventually(async () =>
        expect(await admin.aggregate([{ $currentOp: {} }, { $match: { type: 'idleSession' } }]).toArray()).toHaveLength(
          1,
        ),
      );
      proxy.cut();
      expect(await fault).toBe('notApplied');
      expect(await faultOf(store.claim(newClaim(1)))).toBe('notApplied');
      expect(await direct.counts()).toEqual([]);
      proxy.resume();
      await eventually(() => store.insert(jobs));
      expect(await direct.counts()).toMatchObject([{ count: 2 }]);
    });

    test('where sessions may not be ended, one that was cut off does not stop later transactions', async () => {
      const proxy = await forTest(startProxy((await set.primary()).url));
      const client = clientOf(proxy.url, { serverApi: { version: '1', strict: true }, monitorCommands: true });
      const { store, faultOf } = await open({ client, database: newDatabase() });
      client.once('commandStarted', () => proxy.cut());
      expect(await faultOf(store.insert(newJobs(2)))).toBe('notApplied');
      proxy.resume();
      await eventually(() => store.insert(newJobs(2)));
      expect(await store.counts()).toMatchObject([{ count: 2 }]);
    });

    test('a read does not show a write that a failover could still undo', async () => {
      const database = newDatabase();
      const { store } = await open({ url: set.url, database });
      const impatient = await open({ url: set.url, database }, 1000);
      const primary = await set.primary();
      const secondaries = set.members
        .filter((member) => member !== primary)
        .map(({ url }) => clientOf(url).db('admin'));
      const tellSecondaries = (command) => Promise.all(secondaries.map((admin) => admin.command(command)));
      const [job] = newJobs(1);
      const reads = ({ store }) => [
        store.get([job.id]),
        store.records({ kind: 'kind', keys: ['key'] }),
        store.records({ kind: 'kind', prefixes: ['k', 'x'], limit: 1 }),
        store.records({ kind: 'kind', dueBy: 1, limit: 1 }),
      ];

      await tellSecondaries({ fsync: 1, lock: true });
      const written = store.commit(newWrite({ inserts: [job], records: [newRecord({ dueAt: 1 })] }));
      let patient;
      try {
        const jobs = clientOf(set.url).db(database).collection('nexjob_jobs');
        await eventually(async () => expect(await jobs.countDocuments()).toBe(1));
        patient = Promise.all(reads({ store }));
        expect(await Promise.all(reads(impatient).map(impatient.faultOf))).toEqual(Array(4).fill('unknown'));
      } finally {
        await tellSecondaries({ fsyncUnlock: 1 });
      }
      expect(await written).toBe(true);
      expect((await patient).flat()).toHaveLength(4);
    });

    test('notifications and presence come back after an outage', async () => {
      const { proxy, store, direct } = await throughProxy(1000);
      const { node, states, messages } = await listenTo(store);
      const expectConnected = (nodes) =>
        eventually(async () => expect((await direct.pulse([node])).connected).toEqual(nodes));
      await expectConnected([node]);
      proxy.cut();
      await expectConnected([]);
      await eventually(() => expect(states.at(-1)).toBe(false));
      proxy.resume();
      await eventually(() => expect(states.at(-1)).toBe(true));
      await direct.notify('back');
      await eventually(() => expect(messages).toEqual(['back']));
      await expectConnected([node]);
    });

    test('closes its sockets although the server is silent', async () => {
      const sockets = () => process.getActiveResourcesInfo().filter((name) => name === 'TCPSocketWrap').length;
      const proxy = await forTest(startProxy((await set.primary()).url));
      const before = sockets();
      const { store } = await open({ url: proxy.url, database: newDatabase() }, 60_000);
      await listenTo(store);
      proxy.stall();
      const pending = store.insert(newJobs(2)).catch(() => 'failed');
      await store.close();
      expect(await pending).toBe('failed');
      proxy.resume();
      await eventually(() => expect(sockets()).toBeLessThanOrEqual(before));
    });

    test('the engine runs each job once through a step-down', { timeout: 90_000 }, async () => {
      const storage = mongoStorage({ url: set.url, database: newDatabase() });
      const runs = [];
      let resolve;
      const steppedDown = new Promise((done) => (resolve = done));
      const job = defineJob({ name: 'count', execute: (n) => void runs.push(n) });
      let longRuns = 0;
      const long = defineJob({
        name: 'long',
        async execute() {
          longRuns++;
          await steppedDown;
        },
      });
      const options = { storage, jobs: [job, long], heartbeatInterval: 250, storageTimeout: '30s', logger: silent };
      const nodes = [createNexJob(options), createNexJob(options)];
      onTestFinished(() => Promise.all(nodes.map((node) => node.stop())));
      await Promise.all(nodes.map((node) => node.start()));
      await nodes[0].enqueue(long);

      let sent = 0;
      let sending = true;
      const producers = nodes.map(async (node, index) => {
        while (sending) {
          const inputs = Array.from({ length: 5 }, () => sent++);
          await Promise.all(inputs.map((n) => node.enqueue(job, n, index ? { idempotencyKey: `${n}` } : {})));
        }
      });
      await eventually(() => expect(runs.length > 100 && longRuns).toBe(1));
      const { store } = await open({ url: set.url, database: newDatabase() });
      const heard = await listenTo(store);
      const { server } = await store.pulse([]);
      const first = await set.primary();
      await set.stepDown();
      expect(await set.primary()).not.toBe(first);
      const soFar = runs.length;
      await eventually(() => expect(runs.length).toBeGreaterThan(soFar + 300));
      sending = false;
      resolve();
      await Promise.all(producers);

      await eventually(async () => expect((await nodes[0].counts()).default.succeeded).toBe(sent + 1));
      expect(runs.toSorted((a, b) => a - b)).toEqual(Array.from({ length: sent }, (_, n) => n));
      expect(longRuns).toBe(1);

      await eventually(async () => {
        await store.notify('after');
        expect(heard.messages).toContain('after');
        expect((await store.pulse([heard.node])).connected).toEqual([heard.node]);
      });
      expect((await store.pulse([])).server).not.toBe(server);
    });
  },
);
