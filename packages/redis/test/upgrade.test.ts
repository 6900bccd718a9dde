import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { testFrozenMigrations } from '@nexjob/fixtures';
import { startRedis, startRedisCluster } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { Cluster } from 'ioredis';
import { expect, onTestFinished, test, vi } from 'vitest';
import { urlEndpoint } from '../src/connection/endpoint.js';
import { Primary } from '../src/connection/primary.js';
import { FORMAT_2 } from '../src/migrations/format-2.js';
import { MIGRATIONS, schemaOf } from '../src/schema.js';
import { clientOf, contextWith, newClaim, open, owned } from './support.js';

/**
 * What the release with format 1 sent to Redis: its scripts, the calls that filled a store, a write of each kind, and
 * the jobs that it read back. The store has single jobs, and packs that are waiting, partly claimed, and of mixed times.
 */
const recorded = readFileSync(new URL('format-1-calls.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const { jobs } = recorded.at(-1);
const writes = recorded.filter(({ write }) => write);

async function format1Store(client) {
  const prefix = randomUUID();
  const base = `{${prefix}}:`;
  const replay = ([script, ...args]) => client.eval(recorded[script].script, 2, `${base}format`, base, ...args);
  for (const { setUp } of recorded) if (setUp) await replay(setUp);
  return { prefix, base, replay };
}

async function expectWhole(store) {
  const byId = (a, b) => (a.id < b.id ? -1 : 1);
  const waiting = (lane) =>
    jobs
      .filter((job) => job.state === 'enqueued' && job.queue === 'q' && job.lane === lane)
      .sort((a, b) => a.runAt - b.runAt || byId(a, b));
  const lanes = [waiting('main'), waiting('side')];
  expect(await store.lanes(['q'], { sizes: true })).toEqual(
    lanes.map((all) => ({ queue: 'q', lane: all[0].lane, size: all.length, oldestRunAt: all[0].runAt })),
  );
  expect((await store.counts()).reduce((sum, { count }) => sum + count, 0)).toBe(jobs.length);
  const takes = lanes.map(([{ lane, partition }]) => ({ queue: 'q', lane, partition, limit: 99 }));
  const claimed = await store.claim({ ...newClaim(), takes });
  const brief = (lists) => lists.map((all) => all.map(({ id, input }) => [id, input]));
  expect(brief(claimed)).toEqual(brief(lanes));
  const others = jobs.filter((job) => !lanes.flat().includes(job));
  expect((await store.get(others.map(({ id }) => id))).sort(byId)).toEqual(others.sort(byId));
  expect(await store.records({ kind: 'schedule', dueBy: 9, limit: 9 })).toMatchObject([{ key: 'nightly' }]);
  expect(await store.records({ kind: 'schedule', prefixes: [''], limit: 9 })).toHaveLength(1);
}

testFrozenMigrations(MIGRATIONS, ['17f9d8585c9ced2339609c3ae60c2add0ff8d2949cac627b32863f80e99cd259']);

describeWith(startRedis, 'a store in format 1', ({ url }) => {
  test('is migrated whole by many at once, and its packs of one due time stay packs', async () => {
    const admin = clientOf(url);
    const { prefix, base } = await format1Store(admin);
    const opened = await Promise.all(Array.from({ length: 5 }, () => open({ url, prefix })));
    expect(opened.flatMap(({ warn }) => warn.mock.calls)).toEqual([]);
    expect(await admin.hlen(`${base}packs`)).toBe(2);
    await expectWhole(opened[0].store);
  });

  test.each([1, 2, 3])('goes on from a migration that was killed after %i scripts', async (scripts) => {
    const admin = clientOf(url);
    const { prefix, base, replay } = await format1Store(admin);
    const primary = new Primary(urlEndpoint(new URL(url)), base, 10_000);
    onTestFinished(() => primary.close());
    const run = primary.run.bind(primary);
    let left = scripts;
    vi.spyOn(primary, 'run').mockImplementation((...args) => (left-- > 0 ? run(...args) : Promise.reject('killed')));
    const schema = schemaOf(primary, true, contextWith().logger);
    await expect(schema.apply(FORMAT_2, { format: 2, oldestUsable: 2 })).rejects.toBe('killed');
    expect(await schema.format()).toEqual({ format: 1, oldestUsable: 2 });
    for (const { write } of writes) await expect(replay(write)).rejects.toThrow('WRONGTYPE');
    await expectWhole((await open({ url, prefix })).store);
  });

  test.each(writes)('once migrated, refuses $name from an old process and stays whole', async ({ write }) => {
    const admin = clientOf(url);
    await (await format1Store(admin)).replay(write);
    const { prefix, replay } = await format1Store(admin);
    const { store } = await open({ url, prefix });
    await expect(replay(write)).rejects.toThrow('WRONGTYPE');
    await expectWhole(store);
  });

  test.each(['format', 'queues', 'index:enqueued:q'])('is migrated whole after it lost the key %s', async (key) => {
    const admin = clientOf(url);
    const { prefix, base } = await format1Store(admin);
    await admin.del(base + key);
    await expectWhole((await open({ url, prefix })).store);
  });
});

describeWith(startRedisCluster, 'on a Cluster', ({ addresses }) => {
  test('a store in format 1 is migrated whole', async () => {
    const client = owned(new Cluster(addresses));
    const { prefix } = await format1Store(client);
    await expectWhole((await open({ client, prefix })).store);
  });
});

describeWith(startRedis, 'a store that is only partly there', ({ url }) => {
  async function without(key) {
    const admin = clientOf(url);
    const { prefix, base } = await format1Store(admin);
    await open({ url, prefix });
    expect(await admin.del(base + key)).toBe(1);
    return { url, prefix };
  }

  const indexes = ['enqueued', 'scheduled', 'processing', 'succeeded'].map((state) => `index:${state}:q`);
  const counters = ['pack-rows', 'pack-spans', 'pack-waiting:q'];

  test.each([...indexes, ...counters, 'queues', 'due:schedule', 'keys:schedule'])(
    'is mended without %s',
    async (key) => {
      const options = await without(key);
      await expect(open({ ...options, migrate: false })).rejects.toThrow('lacks an index of');
      const { store, warn } = await open(options);
      expect(warn).toHaveBeenCalledWith(expect.stringContaining('has lost an index'));
      await open({ ...options, migrate: false });
      await expectWhole(store);
    },
  );

  test.each(['format', 'job-rows', 'job-statuses', 'packs'])('is refused by name without %s', async (key) => {
    const options = await without(key);
    await expect(open(options)).rejects.toThrow(`lacks the key {${options.prefix}}:${key}`);
  });
});
