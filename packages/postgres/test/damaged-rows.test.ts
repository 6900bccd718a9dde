import { randomUUID } from 'node:crypto';
import { createNexJob, defineJob } from '@nexjob/core';
import { newJobs } from '@nexjob/storage-contract/samples';
import { postgres } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { expect, onTestFinished, test } from 'vitest';
import { postgresStorage } from '../src/index.js';
import { claim, contextWith, open, schemaFor, sql, write } from './support.js';

const DAMAGE = ['a\x1fb', 'a\x1eb', '\x15', '\x1f'.repeat(18)];
const COLUMNS = ['queue', 'name', 'partition', 'tags', 'lane', 'revision', 'node', 'input', 'result', 'error', 'meta'];

describeWith(postgres, 'a row that was edited by hand', ({ url }) => {
  test.each(COLUMNS)('with separators in its %s leaves its neighbours as they are', async (column) => {
    const schema = schemaFor(url);
    const store = await open({ connectionString: url, schema });
    for (const damage of DAMAGE) {
      const jobs = newJobs(3).map((job, index) => ({ ...job, input: `${index}`, meta: `m${index}` }));
      const ids = jobs.map((job) => job.id);
      const neighbours = (list) => list.filter((job) => job.id !== ids[1]);
      await store.insert(jobs);
      await sql(url, `UPDATE ${schema}.jobs SET ${column} = $1 WHERE id = $2`, [damage, ids[1]]);
      expect(neighbours(await store.get(ids))).toEqual(neighbours(jobs));
      const found = await store.search({ queue: 'q', state: 'enqueued', limit: 10 });
      expect(neighbours(found.jobs)).toEqual(neighbours(jobs));

      const claimed = await claim(store);
      const moves = claimed.map((job) => ({ job, state: 'failed', lane: '', finishedAt: 3, error: job.id }));
      await store.settle(moves, randomUUID());
      expect(neighbours(await store.get(ids))).toMatchObject(
        neighbours(jobs).map(({ id, input, meta }) => ({ id, input, meta, state: 'failed', error: id })),
      );
    }
  });

  test('among the records leaves its neighbours as they are when all are written back', async () => {
    const schema = schemaFor(url);
    const store = await open({ connectionString: url, schema });
    const keys = ['a', 'b', 'c'];
    await store.commit(write({ records: keys.map((key) => ({ kind: 'k', key, expected: null, value: key })) }));
    await sql(url, `UPDATE ${schema}.records SET value = E'1\\x1f2\\x1e3' WHERE key = 'b'`);
    const read = () => store.records({ kind: 'k', prefixes: [''], limit: 9 });
    const records = (await read()).map(({ key, value, revision }) => ({ kind: 'k', key, value, expected: revision }));
    expect(await store.commit(write({ records }))).toBe(true);
    expect((await read()).map((record) => record.value)).toEqual(['a', '1\x1a2\x1a3', 'c']);
  });

  test('is not run with part of its input, while the jobs beside it succeed', async () => {
    const schema = schemaFor(url);
    const ran = [];
    const job = defineJob({ name: 'note', execute: (input) => void ran.push(input) });
    const storage = postgresStorage({ connectionString: url, schema });
    const nexjob = createNexJob({ storage, jobs: [job], logger: contextWith().logger, handleSignals: false });
    onTestFinished(() => nexjob.stop());
    const [first, damaged, last] = await nexjob.enqueueMany(job, [1, 2, 3]);
    await sql(url, `UPDATE ${schema}.jobs SET input = E'2\\x1f0' WHERE id = $1`, [damaged.id]);
    await nexjob.start();
    await Promise.all([first, last].map(({ id }) => nexjob.waitFor(id, { timeout: '20s' })));
    await expect(nexjob.waitFor(damaged.id, { timeout: '20s' })).rejects.toThrow('stored input');
    expect(ran.sort()).toEqual([1, 3]);
  });
});
