import { startRedisCluster } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { Cluster } from 'ioredis';
import { expect, test } from 'vitest';
import { clientOf, eventually, listenTo, newClaim, newJobs, open, owned, runOneJob } from './support.js';

describeWith(startRedisCluster, 'on a Cluster', ({ addresses, nodes }) => {
  const newCluster = (options = {}) => owned(new Cluster(addresses, options));

  test('any prefix is one slot, and a store of its own', async () => {
    for (const keyPrefix of ['', '{}', '{app}:', 'open{']) {
      const client = newCluster({ keyPrefix, lazyConnect: true });
      for (const prefix of ['}', '{}', '%7d', "it's é\0*", '\ud800', '\ud801']) {
        const { store } = await open({ client, prefix });
        await runOneJob(store);
        expect(await store.counts()).toEqual([{ queue: 'q', state: 'succeeded', count: 1 }]);
      }
    }
  });

  test('a URL of one node is refused with what to do', async () => {
    const outcomes = await Promise.allSettled(nodes.map(({ url }) => open({ url, prefix: 'by-url' })));
    const refusals = outcomes.filter(({ reason }) => /Pass an ioredis Cluster/.test(reason?.message));
    expect(refusals).toHaveLength(2);
  });

  test('applies no script while its slot is half moved, and follows the slot', async () => {
    const { store, faultOf } = await open({ client: newCluster(), prefix: 'moving' });
    const heard = await listenTo(store);
    await store.insert(newJobs(3));
    await store.counts();

    const admins = nodes.map(({ url }) => clientOf(url));
    const slot = await admins[0].cluster('KEYSLOT', 'moving');
    const held = await Promise.all(admins.map((admin) => admin.cluster('COUNTKEYSINSLOT', slot)));
    const from = admins[held.findIndex((count) => count > 0)];
    const to = admins[held.indexOf(0)];
    const migrate = (keys) => from.call('MIGRATE', '127.0.0.1', to.options.port, '', 0, 5000, 'KEYS', ...keys);
    await to.cluster('SETSLOT', slot, 'IMPORTING', await from.cluster('MYID'));
    await from.cluster('SETSLOT', slot, 'MIGRATING', await to.cluster('MYID'));
    await migrate(['{moving}:job-rows']);
    expect(await faultOf(store.claim(newClaim(3)))).toBe('notApplied');
    expect(await faultOf(store.insert(newJobs(1, { input: 'x'.repeat(100_000) })))).toBe('notApplied');
    await migrate(await from.cluster('GETKEYSINSLOT', slot, 100));
    for (const admin of [to, ...admins]) await admin.cluster('SETSLOT', slot, 'NODE', await to.cluster('MYID'));

    await eventually(async () => expect(await store.counts()).toEqual([{ queue: 'q', state: 'enqueued', count: 3 }]));
    await eventually(async () => expect((await store.pulse([heard.node])).connected).toEqual([heard.node]));
  });
});
