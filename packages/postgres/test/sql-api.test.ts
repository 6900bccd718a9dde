import { randomUUID } from 'node:crypto';
import { createNexJob, defineJob, encryption } from '@nexjob/core';
import { postgres } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import pg from 'pg';
import * as v from 'valibot';
import { expect, onTestFinished, test } from 'vitest';
import { postgresStorage } from '../src/index.js';
import { clientFor, contextWith, schemaFor, sql } from './support.js';

const echo = defineJob({ name: 'écho "1"', aliases: ['old-echo'], queue: 'q', execute: (input) => input });
const patience = { timeout: 20_000 };

describeWith(postgres, 'enqueuing in SQL', ({ url }) => {
  async function setUp(jobs = [echo], options = {}) {
    const name = schemaFor(url, `a "b" $$ é ${randomUUID().slice(0, 8)}`);
    const schema = pg.escapeIdentifier(name);
    const instance = (more = {}) => {
      const storage = postgresStorage({ connectionString: url, schema: name });
      // Only a notification can wake a worker in time.
      const nexjob = createNexJob({ storage, jobs, logger: contextWith().logger, pollingInterval: '1h', ...more });
      onTestFinished(() => nexjob.stop());
      return nexjob;
    };
    const nexjob = instance(options);
    await nexjob.start();
    const client = await clientFor(url);
    const query = async (text, values?) => (await client.query(text, values)).rows;
    const enqueue = async (job, input, given = {}) => {
      const values = [job, typeof input === 'string' ? input : JSON.stringify(input), JSON.stringify(given)];
      return (await query(`SELECT ${schema}.enqueue($1, $2, $3) AS id`, values))[0].id;
    };
    return { schema, nexjob, instance, query, enqueue };
  }

  test("commits and rolls back with a trigger's transaction, for a role that may do nothing else", async () => {
    const codec = encryption({ keys: { a: Buffer.alloc(32, 1).toString('base64') }, current: 'a' });
    const { schema, nexjob, query } = await setUp([echo], { codec });
    const role = `role_${randomUUID().slice(0, 8)}`;
    await query(`CREATE ROLE ${role}; GRANT USAGE ON SCHEMA ${schema} TO ${role}; SET ROLE ${role}`);
    await expect(query(`SELECT ${schema}.enqueue('old-echo')`)).rejects.toThrow('permission denied');
    await sql(url, `GRANT EXECUTE ON FUNCTION ${schema}.enqueue TO ${role}`);
    await query(`CREATE TEMP TABLE users (name text, job uuid);
      CREATE FUNCTION pg_temp.welcome() RETURNS trigger LANGUAGE plpgsql AS $f$
      BEGIN NEW.job := ${schema}.enqueue('old-echo', to_jsonb(NEW.name)); RETURN NEW; END $f$;
      CREATE TRIGGER welcome BEFORE INSERT ON users FOR EACH ROW EXECUTE FUNCTION pg_temp.welcome()`);

    await query("BEGIN; INSERT INTO users VALUES ('never'); ROLLBACK");
    const name = 'a\n\u001f"\\ 😀';
    const [{ job }] = await query('INSERT INTO users VALUES ($1) RETURNING job', [name]);
    expect(await nexjob.waitFor(job, patience)).toBe(name);
    expect(await sql(url, `SELECT name, status, input FROM ${schema}.all_jobs`)).toEqual([
      { name: echo.name, status: 'succeeded', input: null },
    ]);
    for (const table of ['records', 'all_jobs']) {
      await expect(query(`SELECT FROM ${schema}.${table}`)).rejects.toThrow('permission denied');
    }
  });

  test('keeps the options and the id while no worker is running', async () => {
    const { schema, nexjob, instance, query, enqueue } = await setUp();
    await nexjob.stop();
    const options = { delay: '1h', priority: 7, queue: 'other', tags: ['a', 'b'], maxAttempts: 2, partition: null };
    const id = await enqueue(echo.name, { n: 1.5 }, options);
    const next = instance();
    const expected = { id, status: 'scheduled', queue: 'other', tags: ['a', 'b'], input: { n: 1.5 } };
    const inView = () => query(`SELECT * FROM ${schema}.all_jobs WHERE id = $1`, [id]);
    const [waiting, [row]] = [await next.getJob(id), await inView()];
    expect(waiting).toMatchObject({ ...expected, priority: 7 });
    expect(row).toMatchObject({ ...expected, priority: '7', created_at: waiting.createdAt, run_at: waiting.runAt });
    expect(Math.abs(waiting.runAt - waiting.createdAt - 3_600_000)).toBeLessThan(2);

    const watch = next.watch(id);
    expect((await watch.next()).value).toMatchObject({ status: 'scheduled' });
    await watch.return();

    await next.start();
    await expect.poll(async () => (await next.findJobs()).jobs, patience).toMatchObject([expected]);
    expect(await next.getJob(id)).toEqual(waiting);
    expect(await inView()).toEqual([row]);
  });

  test('refuses a bad option by name', async () => {
    const { schema, query, enqueue } = await setUp();
    const bad = [
      ...[-1, '6M', 'soon', '200y', true].map((delay) => ({ delay })),
      ...[100, 1.5, 'urgent'].map((priority) => ({ priority })),
      ...['a', [''], [1], ['😀'.repeat(65)]].map((tags) => ({ tags })),
      ...['2030-01-31T09:00:00', -1].map((runAt) => ({ runAt })),
      { queue: 'a\nb' },
      { partition: 7 },
      { idempotencyKey: '' },
      { idempotencyWindow: '1h' },
      { maxAttempts: 0 },
      { deadlineAfter: 0 },
      { delay: 1, runAt: 1 },
      { prioritty: 1 },
    ];
    for (const options of bad) await expect(enqueue(echo.name, 1, options)).rejects.toThrow(Object.keys(options)[0]);
    await expect(enqueue(echo.name, 1, [])).rejects.toThrow('must be a JSON object');
    await expect(enqueue('unknown', 1)).rejects.toThrow('"queue" is required');
    await expect(enqueue(null, 1)).rejects.toThrow('the job name');
    await query(`SELECT ${schema}.enqueue('old-echo', options => jsonb_build_object('runAt', now() + '1 day'))`);
    await query(`SELECT ${schema}.enqueue('old-echo', options => jsonb_build_object('delay', interval '1 day'))`);
    const hours = 'round(extract(epoch FROM run_at - now()) / 3600)::int AS hours';
    expect(await query(`SELECT ${hours} FROM ${schema}.all_jobs`)).toEqual([{ hours: 24 }, { hours: 24 }]);
  });

  test("applies the owner's schema and partition, and fails a job whose input is bad", async () => {
    const input = v.object({ tenant: v.string(), n: v.number() });
    const job = defineJob({ name: 'job', input, partition: ({ tenant }) => tenant, execute: ({ n }) => n });
    const { schema, nexjob, query, enqueue } = await setUp([job], { maxPayloadBytes: 2000, maxAttempts: 1 });
    for (const n of ['9007199254740991', '0.1000000000000000000', '0.30000000000000004', '1e22']) {
      const id = await enqueue('job', `{"tenant": "12345678901234567890", "n": ${n}}`);
      expect(await nexjob.waitFor(id, patience)).toBe(Number(n));
      expect(await nexjob.getJob(id)).toMatchObject({ partition: '12345678901234567890' });
    }
    for (const [text, reason] of [
      ['{"tenant": 1, "n": 1}', 'is invalid: tenant'],
      [`{"tenant": "${'a'.repeat(3000)}", "n": 1}`, 'maxPayloadBytes'],
      ['{"tenant": "a", "n": 9007199254740993}', '9007199254740993, which JavaScript would round'],
      ['{"tenant": "a", "n": 1, "deep": [[0.12345678901234567890]]}', 'would round'],
      ['{"tenant": "a", "n": 1e400}', 'would round'],
    ]) {
      const id = await enqueue('job', text);
      await expect(nexjob.waitFor(id, patience)).rejects.toThrow(reason);
      const rows = await query(`SELECT status, error FROM ${schema}.all_jobs WHERE id = $1`, [id]);
      expect(rows).toEqual([{ status: 'failed', error: expect.stringContaining(reason) }]);
      await nexjob.control.retryJob(id);
      if (reason !== 'maxPayloadBytes') await expect(nexjob.waitFor(id, patience)).rejects.toThrow('invalid');
    }
  });

  test.each(['order-7', 'any "text" é'])('shares the idempotency key %j with Node', async (idempotencyKey) => {
    const { nexjob, query, enqueue } = await setUp();
    const options = { idempotencyKey, delay: '1h' };
    await query('BEGIN');
    const id = await enqueue(echo.name, 1, options);
    expect(await enqueue('old-echo', 2, options)).toBe(id);
    await query('COMMIT');
    await expect.poll(async () => (await nexjob.findJobs()).jobs, patience).toHaveLength(1);
    expect(await enqueue(echo.name, 3, options)).toBe(id);
    expect(await nexjob.enqueue(echo, 4, options)).toEqual({ id, duplicate: true });

    await nexjob.control.runNow(id);
    expect(await nexjob.waitFor(id, patience)).toBe(1);
    expect(await enqueue(echo.name, 5, { idempotencyKey, idempotencyWindow: '1h' })).toBe(id);
    expect(await nexjob.waitFor(await enqueue(echo.name, 6, { idempotencyKey }), patience)).toBe(6);
    const windowed = { idempotencyKey: 'other', idempotencyWindow: '1h' };
    await nexjob.control.cancelJob((await nexjob.enqueue(echo, 7, { ...windowed, delay: '1h' })).id);
    expect(await nexjob.waitFor(await enqueue(echo.name, 8, windowed), patience)).toBe(8);
  });

  test('makes one job of each entry, in order, however many nodes look', async () => {
    const runs = [];
    const job = defineJob({ name: 'job', ordered: true, partition: (n) => `p${n % 30}`, execute: (n) => runs.push(n) });
    const { schema, instance, query } = await setUp([job]);
    await Promise.all([1, 2].map(() => instance({ pollingInterval: 20 }).start()));
    await query(`SELECT ${schema}.enqueue('job', to_jsonb(n)) FROM generate_series(0, 599) n`);
    const statuses = () => query(`SELECT status, count(*)::int FROM ${schema}.all_jobs GROUP BY 1`);
    await expect.poll(statuses, patience).toEqual([{ status: 'succeeded', count: 600 }]);
    const expected = Array.from({ length: 600 }, (_, n) => n);
    const byPartition = (a, b) => (a % 30) - (b % 30);
    expect(runs.sort(byPartition)).toEqual(expected.sort(byPartition));
  });

  test('shows the status that getJob does', async () => {
    const slow = defineJob({ name: 'slow', execute: (_, { signal }) => new Promise((end) => (signal.onabort = end)) });
    const { schema, nexjob, query } = await setUp([echo, slow]);
    const running = await nexjob.enqueue(slow);
    await nexjob.waitFor((await nexjob.enqueue(echo, new Date())).id, patience);
    await nexjob.enqueue(echo, '\0', { after: running.id });
    await nexjob.enqueue(echo, 1, { queue: 'unserved' });
    await nexjob.control.cancelJob((await nexjob.enqueue(echo, 1, { delay: '1h' })).id);
    const statuses = async () => (await query(`SELECT * FROM ${schema}.all_jobs ORDER BY id`)).map((job) => job.status);
    await expect.poll(statuses, patience).toEqual(['processing', 'succeeded', 'awaiting', 'enqueued', 'cancelled']);
    await nexjob.control.cancelJob(running.id);
  });
});
