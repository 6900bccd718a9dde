import { readFileSync } from 'node:fs';
import { testFrozenMigrations } from '@nexjob/fixtures';
import { mongodb } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { BSON } from 'mongodb';
import { expect, test, vi } from 'vitest';
import { toDocument } from '../src/layout/documents.js';
import { MIGRATIONS } from '../src/migrations.js';
import { clientOf, newClaim, newJob, open, scratchOn } from './support.js';

const FORMAT_1 = readFileSync(new URL('formats/1.dump', import.meta.url), 'utf8')
  .trimEnd()
  .split('\n')
  .map((line) => BSON.EJSON.parse(line));

testFrozenMigrations(MIGRATIONS, ['19beabe3d95659fb6faafce0529fb9cd3ee7cf9e08e463782d549d08ea76e0e3']);

test('the first migration makes the indexes that format 1 was released with', () => {
  const released = FORMAT_1.flatMap(({ indexes = [] }) => indexes);
  const made = MIGRATIONS[0].steps.map(({ index, create }) => ({ name: index, ...create }));
  for (const index of released) expect(made).toContainEqual(index);
});

describeWith(mongodb, 'on MongoDB', ({ url }) => {
  async function formatOne() {
    const { db, database } = scratchOn(url);
    for (const command of FORMAT_1.filter(({ indexes, documents }) => indexes || documents[0]._id === 'format'))
      await db.command(command);
    return { db, database, jobs: db.collection('nexjob_jobs') };
  }

  async function indexesOf(db) {
    const lists = await Promise.all((await db.collections()).map((collection) => collection.indexes()));
    return lists.flatMap((list) => list.map(({ name }) => name)).sort();
  }

  const INDEXES = ['_id_', '_id_', '_id_', '_id_', 'kind_1_dueAt_1', 'others', 'owner_1_name_1', 'ready'];

  test('jobs that format 1 wrote, before the migration or after it, are claimed by due time', async () => {
    const { database, jobs } = await formatOne();
    const [third, second, first] = [30, 20, 10].map((runAt) => newJob({ runAt }));
    await jobs.insertMany([third, first].map(toDocument));
    const { store } = await open({ url, database });
    await jobs.insertOne(toDocument(second));
    expect((await store.claim(newClaim(2))).flat().map(({ id }) => id)).toEqual([first.id, second.id]);
    expect((await store.pulse([])).format).toEqual({ format: 2, oldestUsable: 2 });
    // Format 1's search, which must not answer that there are no jobs.
    await expect(jobs.find({}, { hint: { shelf: 1, rank: 1, _id: 1 } }).toArray()).rejects.toThrow('hint');
  });

  test.each([0, 1, 2])('a migration that is cut short before step %i goes on at the next connection', async (step) => {
    const { db, database, jobs } = await formatOne();
    await jobs.insertOne(toDocument(newJob()));
    const client = clientOf(url);
    const { command } = Object.getPrototypeOf(db);
    let taken = 0;
    const dying = vi.spyOn(Object.getPrototypeOf(db), 'command').mockImplementation(function (sent, options) {
      if ((sent.createIndexes || sent.dropIndexes) && taken++ === step) return Promise.reject(new Error('Killed'));
      return command.call(this, sent, options);
    });
    await expect(open({ client, database }).finally(() => dying.mockRestore())).rejects.toThrow('Killed');
    const { store } = await open({ url, database });
    expect(await indexesOf(db)).toEqual(INDEXES);
    expect((await store.claim(newClaim(2))).flat()).toHaveLength(1);
  });

  test('twenty nodes that set up one store at once leave only the present indexes', async () => {
    const { db, database } = scratchOn(url);
    await Promise.all(Array.from({ length: 20 }, () => open({ url, database })));
    expect(await indexesOf(db)).toEqual(INDEXES);
  });

  test('lost indexes and notifications are rebuilt, or named if migrate is false', async () => {
    const { db, database } = scratchOn(url);
    await open({ url, database });
    await db.dropCollection('nexjob_hints');
    for (const name of ['jobs', 'records', 'texts']) await db.collection(`nexjob_${name}`).dropIndexes();
    await expect(open({ url, database, migrate: false })).rejects.toThrow(`index ready of ${database}.nexjob_jobs`);
    await open({ url, database });
    expect(await indexesOf(db)).toEqual(INDEXES);
  });

  test.each(['jobs', 'records', 'texts'])('lost %s are named, until the collection is made again', async (name) => {
    const { db, database } = scratchOn(url);
    await (await open({ url, database })).store.insert([newJob()]);
    await db.dropCollection(`nexjob_${name}`);
    await expect(open({ url, database })).rejects.toThrow(`collection ${database}.nexjob_${name}`);
    await db.createCollection(`nexjob_${name}`);
    await open({ url, database });
    expect(await indexesOf(db)).toEqual(INDEXES);
  });
});
