import { createNexJob, defineJob } from '@nexjob/core';
import { postgres } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { expect, onTestFinished, test, vi } from 'vitest';
import { postgresStorage } from '../src/index.js';
import { clientFor, contextWith, newSchema, schemaFor, sql } from './support.js';

const eventually = (read) => expect.poll(read, { timeout: 20_000 });
const attempt = defineJob({ name: 'attempt', execute: (_, ctx) => ctx.attempt });

function instance(storage, options = {}) {
  const shared = { jobs: [attempt], logger: contextWith().logger, handleSignals: false };
  const nexjob = createNexJob({ storage: postgresStorage(storage), ...shared, ...options });
  onTestFinished(() => nexjob.stop());
  return nexjob;
}

describeWith(postgres, 'a live worker', ({ url }) => {
  test('is degraded while its listening session is ended, and then finds what it missed', async () => {
    const [schema, role] = [schemaFor(url), newSchema()];
    await sql(url, `CREATE ROLE ${role} LOGIN PASSWORD 'listener'`);
    onTestFinished(() => sql(url, `DROP ROLE ${role}`));
    const listenConnectionString = Object.assign(new URL(url), { username: role, password: 'listener' }).href;
    const worker = instance({ connectionString: url, listenConnectionString, schema }, { pollingInterval: '1h' });
    const producer = instance({ connectionString: url, schema });
    await worker.start();

    await sql(url, `ALTER ROLE ${role} NOLOGIN`);
    await sql(url, 'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = $1', [role]);
    await eventually(worker.health).toMatchObject({ status: 'degraded', problems: [expect.stringMatching('polling')] });
    const { id } = await producer.enqueue(attempt);
    await producer.stop();
    expect(await worker.getJob(id)).toMatchObject({ status: 'enqueued' });

    await sql(url, `ALTER ROLE ${role} LOGIN`);
    await eventually(() => worker.getJob(id)).toMatchObject({ status: 'succeeded' });
    expect(await worker.health()).toMatchObject({ status: 'healthy' });
  });

  test('sets its schema up again if that is dropped', async () => {
    const schema = schemaFor(url);
    const worker = instance({ connectionString: url, schema }, { heartbeatInterval: 200 });
    await worker.start();
    // The drop can deadlock with one of the worker's calls.
    await vi.waitFor(() => sql(url, `DROP SCHEMA ${schema} CASCADE`), 20_000);
    const { id } = await vi.waitFor(() => worker.enqueue(attempt), 20_000);
    await eventually(() => worker.getJob(id)).toMatchObject({ status: 'succeeded' });
  });

  test('goes on through an upgrade, which gives way sooner than wait for a table', { timeout: 60_000 }, async () => {
    const options = { connectionString: url, schema: schemaFor(url) };
    const results = [];
    const job = defineJob({ name: 'note', execute: (_, ctx) => void results.push(ctx.attempt) });
    const old = instance(options, { jobs: [job] });
    await old.start();
    let loading = true;
    const load = (async () => {
      for (let stored = 20; loading; stored += 20) {
        await old.enqueueMany(job, Array(20).fill(0));
        await vi.waitUntil(() => results.length >= stored, 20_000);
      }
    })();
    const moreJobsRun = () => eventually(() => results.length).toBeGreaterThan(results.length + 40);

    const steps = ['ALTER TABLE jobs ADD COLUMN added text;', 'CREATE INDEX jobs_added ON jobs (added);'];
    const prepare = (schema) => schema.apply(steps, { format: 3, oldestUsable: 2 });
    const migrate = async () => (await postgresStorage(options).connect({ ...contextWith(), prepare })).close();
    const reader = await clientFor(url);
    await reader.query(`BEGIN; SELECT FROM ${options.schema}.jobs`);
    await expect(migrate()).rejects.toThrow('lock timeout');
    await moreJobsRun();

    await reader.query('COMMIT');
    await Promise.all([1, 2, 3].map(migrate));
    await moreJobsRun();
    loading = false;
    await load;
    expect(new Set(results)).toEqual(new Set([1]));
    expect(await sql(url, `SELECT FROM ${options.schema}.nexjob_migrations`)).toHaveLength(3);
  });
});
