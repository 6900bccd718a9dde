import { randomUUID } from 'node:crypto';
import { newJobs } from '@nexjob/storage-contract/samples';
import { postgres } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { expect, test } from 'vitest';
import { claim, clientFor, open, schemaFor, sql, succeed, write } from './support.js';

const removal = (jobs) => write({ moves: jobs.map((job) => ({ job, remove: true })) });
const idsOf = (jobs) => jobs.map((job) => job.id);

describeWith(postgres, 'jobs that finish in one millisecond', ({ url }) => {
  async function finished(count) {
    const schema = schemaFor(url);
    const store = await open({ connectionString: url, schema });
    await store.insert(newJobs(count));
    await store.settle((await claim(store, count)).map(succeed), randomUUID());
    const list = async () => (await store.search({ queue: 'q', state: 'succeeded', limit: 1000 })).jobs;
    const rows = () => sql(url, `SELECT FROM ${schema}.timeline`);
    return { store, list, rows, jobs: await list() };
  }

  test('share rows of the timeline, and can leave them in any order', async () => {
    const { store, list, rows, jobs } = await finished(250);
    expect(await rows()).toHaveLength(3);
    expect(idsOf(jobs)).toEqual(idsOf(jobs).sort().reverse());

    const kept = jobs.filter((_, index) => index % 7 > 0);
    expect(await store.commit(removal(jobs.filter((job) => !kept.includes(job))))).toBe(true);
    expect(await list()).toEqual(kept);
    expect(await store.purge('q', 'succeeded', 9, 130)).toBe(130);
    expect(await list()).toHaveLength(kept.length - 130);
    expect(await store.purge('q', 'succeeded', 9, 130)).toBe(kept.length - 130);
    expect([await rows(), await store.counts()]).toEqual([[], []]);
  });

  test('leave no row when two writers empty it between them, and a purge does not wait for either', async () => {
    const { store, rows, jobs } = await finished(2);
    const [first, second] = [await clientFor(url), await clientFor(url)];
    for (const tx of [first, second]) await tx.query('BEGIN');
    expect(await store.commit(removal([jobs[0]]), first)).toBe(true);
    expect(await store.purge('q', 'succeeded', 9, 10)).toBe(0);

    const waiting = store.commit(removal([jobs[1]]), second);
    const blockers = () => sql(url, 'SELECT pg_blocking_pids($1) AS pids', [second.processID]);
    await expect.poll(blockers).toEqual([{ pids: [first.processID] }]);
    await first.query('COMMIT');
    expect(await waiting).toBe(true);
    await second.query('COMMIT');
    expect([await rows(), await store.counts()]).toEqual([[], []]);
  });
});
