import { setTimeout as sleep } from 'node:timers/promises';
import { createNexJob, defineJob } from '@nexjob/core';
import { mongoStorage } from '@nexjob/mongodb';
import { startMongodb, startProxy } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { ObjectId } from 'mongodb';
import { expect, onTestFinished, test } from 'vitest';
import { clientOf, forTest, newClaim, newJob, newJobs, open, scratchOn, silent } from './support.js';

const idsOf = (jobs) => jobs.map(({ id }) => id);

describeWith(startMongodb, 'on MongoDB', ({ url, members }) => {
  function nexjobOn(storageOptions, options) {
    const nexjob = createNexJob({ storage: mongoStorage(storageOptions), logger: silent, ...options });
    onTestFinished(() => nexjob.stop());
    return nexjob;
  }

  test("no command has more than the 50 stages that Atlas's small clusters allow", async () => {
    const client = clientOf(url, { monitorCommands: true });
    const stagesOf = (pipeline = []) =>
      pipeline.reduce((sum, stage) => sum + 1 + stagesOf(stage.$unionWith?.pipeline), 0);
    let most = 0;
    client.on('commandStarted', ({ command }) => (most = Math.max(most, stagesOf(command.pipeline))));
    const { database } = scratchOn(url);
    const { store } = await open({ client, database });
    const names = Array.from({ length: 120 }, (_, n) => `p${n}`);
    await store.insert(names.map((partition) => newJob({ partition })));
    const takes = names.map((partition) => ({ ...newClaim(2).takes[0], partition }));
    expect((await store.claim({ ...newClaim(), takes })).map(([job]) => job.partition)).toEqual(names);

    const job = defineJob({ name: 'step', execute: () => 'done' });
    const nexjob = nexjobOn({ client, database: scratchOn(url).database }, { jobs: [job] });
    const parents = await nexjob.enqueueMany(job, Array(300).fill(1));
    const child = await nexjob.enqueue(job, 1, { after: idsOf(parents) });
    await nexjob.start();
    expect(await nexjob.waitFor(child.id)).toBe('done');
    expect(most).toBeGreaterThan(40);
    expect(most).toBeLessThanOrEqual(50);
  });

  test.each(['url', 'client'])('an enqueue gets past idle connections that were silently dropped: %s', async (kind) => {
    const proxy = await forTest(startProxy(members[0].url));
    const { db, database } = scratchOn(url);
    const through = kind === 'url' ? { url: proxy.url } : { client: clientOf(proxy.url) };
    const nexjob = nexjobOn({ ...through, database }, { storageTimeout: '4s' });
    await Promise.all(Array.from({ length: 8 }, () => nexjob.counts()));
    proxy.dropSilently();
    await sleep(1100);
    await nexjob.enqueue('mail', 1, { queue: 'q', idempotencyKey: 'first' });
    await nexjob.enqueue('mail', 2, { queue: 'q' });
    expect(await db.collection('nexjob_jobs').countDocuments()).toBe(2);
    proxy.cut();
  });

  test.each([
    ['fields of other types', { $set: { tags: 5, meta: {}, input: [1], error: {}, attempts: 'x', name: 7 } }],
    ['fields that are gone', { $unset: { queue: 1, name: 1, lane: 1, revision: 1, runAt: 1, input: 1 } }],
    ['an input that is gone from the texts', { $set: { input: null, texts: true } }],
    ['a due time that was edited', { $set: { runAt: 9e12 } }],
  ])('a job with %s does not harm its neighbours', async (_title, damage) => {
    const { db, database } = scratchOn(url);
    const { store } = await open({ url, database });
    const [damaged, ...sound] = newJobs(4, { state: 'scheduled' });
    await store.insert([damaged, ...sound]);
    await db.collection('nexjob_jobs').updateOne({ _id: damaged.id }, damage);
    const expectSound = (jobs) => expect(idsOf(jobs)).toEqual(expect.arrayContaining(idsOf(sound)));

    expectSound((await store.search({ queue: 'q', state: 'scheduled', text: '{', limit: 9 })).jobs);
    const read = await store.get(idsOf([damaged, ...sound]), { bodies: true, notes: true });
    expectSound(read);
    for (const field of Object.keys(damaged).filter((name) => !/^(revision|input|notes)$/.test(name)))
      expect(
        read.map((job) => job[field].constructor),
        field,
      ).toEqual(Array(4).fill(damaged[field].constructor));
    expect((await store.promote(['q'], 5, 9)).nextRunAt).toBeUndefined();
    expectSound((await store.claim(newClaim(4))).flat());
  });

  test('a copy of a job that has an ObjectId is set aside', async () => {
    const { db, database } = scratchOn(url);
    const { store } = await open({ url, database });
    const jobs = newJobs(2);
    await store.insert(jobs);
    const collection = db.collection('nexjob_jobs');
    await collection.insertOne({ ...(await collection.findOne()), _id: new ObjectId(), runAt: 0 });
    expect(idsOf((await store.search({ queue: 'q', state: 'enqueued', limit: 9 })).jobs)).toEqual(idsOf(jobs));
    expect(idsOf((await store.claim(newClaim(2))).flat())).toEqual(idsOf(jobs));
    expect(idsOf((await store.search({ queue: 'q', state: 'processing', limit: 9 })).jobs)).toEqual(idsOf(jobs));
  });
});
