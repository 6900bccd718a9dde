import { randomUUID } from 'node:crypto';
import { newJobs } from '@nexjob/storage-contract/samples';
import { startPostgres } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { expect, test } from 'vitest';
import { claim, open, sql, succeed, write } from './support.js';

// A server of its own, since the publication would take in every other test's tables.
const startPublisher = () => startPostgres({ settings: { wal_level: 'logical' } });

describeWith(startPublisher, 'under a publication of all tables', ({ url }) => {
  test('the store is set up, promotes, deletes and purges', async () => {
    await sql(url, 'CREATE PUBLICATION p FOR ALL TABLES');
    const store = await open({ connectionString: url });
    await store.insert(newJobs(240));
    // Each settle appends a tally, and a promotion merges them once there are over a hundred.
    for (let round = 0; round < 120; round++) await store.settle((await claim(store, 2)).map(succeed), randomUUID());
    await store.insert(newJobs(1, { state: 'scheduled', runAt: 1 }));
    expect((await store.promote(['q'], 1, 10)).lanes).toHaveLength(1);
    expect(await sql(url, 'SELECT FROM nexjob.tallies')).toHaveLength(1);

    const { jobs } = await store.search({ queue: 'q', state: 'succeeded', limit: 1 });
    expect(await store.commit(write({ moves: [{ job: jobs[0], remove: true }] }))).toBe(true);
    expect(await store.purge('q', 'succeeded', 9, 1000)).toBe(239);

    const withoutIdentity = `SELECT relname FROM pg_class WHERE relnamespace = 'nexjob'::regnamespace AND relkind = 'r'
      AND relreplident <> 'f' AND pg_get_replica_identity_index(oid) IS NULL`;
    expect(await sql(url, withoutIdentity)).toEqual([]);
  });
});
