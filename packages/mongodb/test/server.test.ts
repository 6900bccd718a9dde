import { randomUUID } from 'node:crypto';
import { createNexJob, defineJob } from '@nexjob/core';
import { mongoStorage } from '@nexjob/mongodb';
import { mongodb } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Reservations } from '../src/jobs/reservations.js';
import {
  clientOf,
  eventually,
  listenTo,
  newClaim,
  newJob,
  newJobs,
  newRecord,
  newWrite,
  open,
  scratchOn,
  silent,
} from './support.js';

describeWith(mongodb, 'on MongoDB', ({ url }) => {
  test('prefixes keep stores apart in one database', async () => {
    const { database } = scratchOn(url);
    const [a, b] = await Promise.all(['a', 'b'].map((prefix) => open({ url, database, prefix })));
    await a.store.insert([newJob()]);
    expect([await a.store.counts(), await b.store.counts()]).toMatchObject([[{ count: 1 }], []]);
  });

  test("works whatever a user's client says, and leaves it open and as it was", async () => {
    const { database } = scratchOn(url);
    const settings = { w: 0, readPreference: 'secondaryPreferred', useBigInt64: true, monitorCommands: true };
    const client = clientOf(url, settings);
    const concerns = new Set();
    const readers = new Set();
    client.on('commandStarted', ({ commandName, command }) => {
      if (commandName !== 'ping') readers.add(command.$readPreference?.mode ?? 'primary');
      const writes = ['insert', 'update', 'delete'].includes(commandName) && command.autocommit === undefined;
      if (writes || commandName === 'commitTransaction') concerns.add(command.writeConcern?.w);
    });
    let borrowed = 0;
    client.on('connectionCheckedOut', () => borrowed++).on('connectionCheckedIn', () => borrowed--);
    const before = { ...client.options };

    const job = defineJob({ name: 'double', execute: (n) => n * 2 });
    const nexjob = createNexJob({ storage: mongoStorage({ client, database }), jobs: [job], logger: silent });
    await nexjob.start();
    const enqueued = await nexjob.enqueueMany(job, [1, 2]);
    expect(await Promise.all(enqueued.map(({ id }) => nexjob.waitFor(id)))).toEqual([2, 4]);
    expect(await nexjob.counts()).toMatchObject({ default: { succeeded: 2 } });
    let closed = false;
    client.on('topologyClosed', () => (closed = true));
    await nexjob.stop();

    await eventually(() => expect(borrowed).toBe(0));
    expect([...concerns]).toEqual(['majority']);
    expect([...readers]).toEqual(['primary']);
    expect(closed).toBe(false);
    expect({ ...client.options }).toEqual(before);
  });

  test('a repeated notification arrives each time, and notifications do not pile up', async () => {
    const { db, database } = scratchOn(url);
    const { store } = await open({ url, database });
    const { messages } = await listenTo(store);
    for (let sent = 0; sent < 3; sent++) await store.notify('$same');
    await db.client.withSession((session) => session.withTransaction(() => store.notify('$same', session)));
    await eventually(() => expect(messages).toEqual(Array(4).fill('$same')));
    expect(await db.collection('nexjob_hints').countDocuments()).toBe(1);
  });

  test('stores that collide on a backlog share it out, in full claims', async () => {
    const { db, database } = scratchOn(url);
    const stores = await Promise.all([1, 2, 3].map(async () => (await open({ url, database })).store));
    const { messages } = await listenTo(stores[0]);
    const jobs = newJobs(900);
    await stores[0].insert(jobs);
    const taken = [];
    const work = async (store) => {
      const node = randomUUID();
      for (let claims = 0; claims < 10; claims++) taken.push(...(await store.claim({ ...newClaim(30), node })).flat());
    };
    await Promise.all(stores.map(work));
    expect(taken.map(({ id }) => id).sort()).toEqual(jobs.map(({ id }) => id));
    expect(await db.collection('nexjob_hints').countDocuments({ _id: 'claims' })).toBe(1);
    await stores[1].notify('a notification');
    await eventually(() => expect(messages).toEqual(['a notification']));
  });

  test("a claim passes over another node's reservation, until that lapses or no other job is left", async () => {
    const { db, database } = scratchOn(url);
    const { store } = await open({ url, database });
    const colliding = vi.spyOn(Reservations.prototype, 'needed', 'get').mockReturnValue(true);
    onTestFinished(() => colliding.mockRestore());
    const jobs = newJobs(10);
    await store.insert(jobs);
    const claimAt = async (startedAt, limit, node = randomUUID()) => {
      const [taken] = await store.claim({ ...newClaim(limit), node, startedAt });
      return taken.map(({ id }) => jobs.findIndex((job) => job.id === id));
    };
    const giveBack = async (...positions) => {
      const held = await store.get(positions.map((position) => jobs[position].id));
      await store.settle(
        held.map((job) => ({ job, state: 'enqueued' })),
        randomUUID(),
      );
    };

    expect(await claimAt(1000, 2)).toEqual([0, 1]);
    await giveBack(0, 1);
    expect(await claimAt(1000, 2)).toEqual([2, 3]);
    const node = randomUUID();
    expect(await claimAt(9000, 3, node)).toEqual([0, 1, 4]);
    expect(Object.keys((await db.collection('nexjob_hints').findOne({ _id: 'claims' })).byNode)).toEqual([node]);
    await giveBack(0);
    expect(await claimAt(9000, 10)).toEqual([0, 5, 6, 7, 8, 9]);
  });

  test.each([
    ['nexjob', ['update', 'commitTransaction', 'find']],
    ['shop', ['update', 'find']],
  ])('many outcomes share a transaction only where other nodes would end it: %s', async (appName, expected) => {
    const client = clientOf(url, { appName, monitorCommands: true });
    const { store } = await open({ client, database: scratchOn(url).database });
    await store.pulse([]);
    await store.insert(newJobs(100));
    const [jobs] = await store.claim(newClaim(100));
    await store.commit(newWrite({ moves: [{ job: jobs[0], state: 'cancelled', lane: '', finishedAt: 3 }] }));
    const commands = [];
    client.on('commandStarted', ({ commandName }) => commands.push(commandName));
    const moves = jobs.map((job) => ({ job, state: 'succeeded', lane: '', finishedAt: 4 }));
    expect(await store.settle(moves, randomUUID())).toEqual(jobs.map((_, index) => index > 0));
    expect(commands).toEqual(expected);
  });

  test('a commit of one record is one command', async () => {
    const client = clientOf(url, { monitorCommands: true });
    const { store } = await open({ client, database: scratchOn(url).database });
    const commands = [];
    client.on('commandStarted', ({ commandName }) => commands.push(commandName));
    let expected = null;
    for (const value of ['new', 'changed', null]) {
      const write = newWrite({ records: [newRecord({ expected, value })] });
      expect(await store.commit(write)).toBe(true);
      expected = write.revision;
    }
    expect(commands).toEqual(['insert', 'update', 'delete']);
  });

  test('withTransaction tries again when two enqueues contend for a key', async () => {
    const { db, database } = scratchOn(url);
    await db.createCollection('orders');
    const nexjob = createNexJob({ storage: mongoStorage({ url, database }), logger: silent });
    onTestFinished(() => nexjob.stop());
    const job = defineJob({ name: 'ship', execute() {} });
    const order = () =>
      db.client.withSession((session) =>
        session.withTransaction(async () => {
          await db.collection('orders').insertOne({}, { session });
          return nexjob.enqueue(job, undefined, { tx: session, idempotencyKey: 'once' });
        }),
      );
    await nexjob.counts();
    const answers = await Promise.all([order(), order(), order()]);
    expect(answers.map(({ duplicate }) => duplicate).sort()).toEqual([false, true, true]);
    expect(await db.collection('orders').countDocuments()).toBe(3);
  });

  test('refuses a session with no transaction', async () => {
    const { db, database } = scratchOn(url);
    const { store } = await open({ url, database });
    await expect(db.client.withSession((session) => store.insert([newJob()], session))).rejects.toThrow(
      'no open transaction',
    );
  });

  test('a fence in a transaction holds its job', async () => {
    const { db, database } = scratchOn(url);
    const { store } = await open({ url, database });
    await store.insert([newJob()]);
    const [[job]] = await store.claim(newClaim(1));
    await db.client.withSession(async (session) => {
      session.startTransaction();
      expect(await store.commit(newWrite({ moves: [{ job }] }), session)).toBe(true);
      expect(await store.commit(newWrite({ moves: [{ job, state: 'enqueued' }] }))).toBe(false);
    });
  });

  test('ends the transaction of a process that has died, and never that of a user', async () => {
    const { database } = scratchOn(url);
    const { store } = await open({ url, database });
    const holding = async (key, appName) => {
      const session = clientOf(url, { appName }).startSession();
      session.startTransaction();
      await store.commit(newWrite({ records: [newRecord({ key })] }), session);
      return session;
    };
    const users = await holding('user', 'shop');
    await holding('dead', 'nexjob');
    const write = newWrite({ records: [newRecord({ key: 'dead' })] });
    expect(await store.commit(write)).toBe(false);
    await eventually(async () => {
      await store.pulse([randomUUID()]);
      expect(await store.commit(write)).toBe(true);
    });
    await users.commitTransaction();
    expect(await store.records({ kind: 'kind', keys: ['user', 'dead'] })).toHaveLength(2);
  });

  test('a store that may not look lists nobody, and counts as being on another server', async () => {
    const { database } = scratchOn(url);
    const seeing = await open({ url, database });
    const blind = await open({ client: clientOf(url, { serverApi: { version: '1', strict: true } }), database });
    const { node } = await listenTo(seeing.store);
    expect((await seeing.store.pulse([node])).connected).toEqual([node]);
    const pulse = await blind.store.pulse([node]);
    expect(pulse.connected).toEqual([]);
    expect(pulse.server).not.toBe((await seeing.store.pulse([])).server);
  });

  test('a node whose client would time its wait out is never listed', async () => {
    const { store } = await open({
      client: clientOf(url, { socketTimeoutMS: 30_000 }),
      database: scratchOn(url).database,
    });
    const { node, states } = await listenTo(store);
    expect(states).toEqual([true]);
    expect((await store.pulse([node])).connected).toEqual([]);
  });

  test('keeps bodies, notes and records that no one document could hold, and leaves nothing behind', async () => {
    const { db, database } = scratchOn(url);
    const { store } = await open({ url, database });
    const huge = `$${'😀'.repeat(4_300_000)}`;
    const job = newJob({ state: 'failed', lane: '', finishedAt: 1, input: huge, notes: { $step: huge } });
    const write = newWrite({ inserts: [job], records: [newRecord({ value: huge })] });
    expect(await store.commit(write)).toBe(true);
    const [stored] = await store.get([job.id], { bodies: true, notes: true });
    const [record] = await store.records({ kind: 'kind', keys: ['key'] });
    expect([stored.input, stored.notes.$step, record.value].map((text) => text === huge)).toEqual([true, true, true]);

    expect(await store.commit(newWrite({ records: [newRecord({ expected: write.revision })] }))).toBe(true);
    expect(await store.purge('q', 'failed', 2, 10)).toBe(1);
    expect(await db.collection('nexjob_texts').countDocuments()).toBe(0);
  });

  test('commits 100,000 jobs at once, and examines few keys with 500,000 scheduled', { timeout: 120_000 }, async () => {
    const { db, database } = scratchOn(url);
    const { store } = await open({ url, database });
    const inserts = newJobs(100_000, { state: 'scheduled', runAt: 1000 });
    const records = inserts.map(({ id }) => newRecord({ key: id }));
    expect(await store.commit(newWrite({ inserts, records }))).toBe(true);
    const jobs = db.collection('nexjob_jobs');
    await jobs
      .aggregate([
        { $set: { copy: ['', 'a', 'b', 'c', 'd'] } },
        { $unwind: '$copy' },
        { $set: { _id: { $concat: ['$copy', '$_id'] } } },
        { $out: 'nexjob_jobs' },
      ])
      .toArray();
    await store.insert(newJobs(1000));
    for (const partition of 'abc') await store.insert(newJobs(1000, { lane: 'side', partition }));
    await store.insert(Array.from({ length: 1000 }, (_, n) => newJob({ lane: 'side', partition: `p${n}` })));
    expect(await store.counts()).toContainEqual({ queue: 'q', state: 'scheduled', count: 500_000 });

    async function keysExaminedBy(call) {
      await db.command({ profile: 2 });
      await call();
      await db.command({ profile: 0 });
      const entries = await db.collection('system.profile').find({ ns: jobs.namespace }).toArray();
      await db.dropCollection('system.profile');
      expect(entries).not.toEqual([]);
      return entries.reduce((sum, entry) => sum + Math.max(entry.keysExamined ?? 0, entry.docsExamined ?? 0), 0);
    }

    const sides = ['a', 'c'].map((partition) => ({ queue: 'q', lane: 'side', partition, limit: 5 }));
    const calls = {
      claim: async () => expect((await store.claim(newClaim(10))).flat()).toHaveLength(10),
      'claim from two': async () =>
        expect((await store.claim({ ...newClaim(), takes: sides })).flat()).toHaveLength(10),
      'one from each partition': async () => {
        const takes = sides.map((take) => ({ ...take, limit: 1 }));
        expect((await store.claim({ ...newClaim(), takes })).map(([job]) => job.partition)).toEqual(['a', 'c']);
      },
      'one from each queue': async () => {
        const takes = ['r', 'q'].map((queue) => ({ ...newClaim(1).takes[0], queue }));
        expect((await store.claim({ ...newClaim(), takes })).map((taken) => taken.length)).toEqual([0, 1]);
      },
      'promote none': async () =>
        expect(await store.promote(['q', 'r'], 999, 10)).toEqual({ lanes: [], nextRunAt: 1000 }),
      promote: async () => expect((await store.promote(['q'], 1000, 10)).lanes).toHaveLength(1),
      shelves: async () => expect(await store.counts({ sizes: false })).toHaveLength(3),
      lanes: async () => expect(await store.lanes(['q'])).toHaveLength(2),
      partitions: async () => expect(await store.partitions('q', 'side', '', 4)).toEqual(['a', 'b', 'c', 'p0']),
      search: () => store.search({ queue: 'q', state: 'scheduled', after: inserts[90_000], limit: 10 }),
    };
    for (const [name, call] of Object.entries(calls)) expect(await keysExaminedBy(call), name).toBeLessThan(100);
    const fruitless = () => store.search({ queue: 'q', state: 'scheduled', name: 'nobody', limit: 10 });
    expect(await keysExaminedBy(fruitless)).toBeLessThan(10_100);
  });
});
