import { randomUUID } from 'node:crypto';
import { postgres } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { libraries } from './orms.js';
import { claim, clientFor, listen, newJob, open, schemaFor, sql, succeed, write } from './support.js';

const key = { kind: 'key', key: 'k', expected: null, value: 'v' };

describeWith(postgres, "the caller's transaction", ({ url }) => {
  describe.each(Object.keys(libraries))('of %s', (name) => {
    async function setUp() {
      const library = await libraries[name](url);
      onTestFinished(library.close);
      // Every character that a library or SQL might take for its own.
      const schema = schemaFor(url, `a "b" ? $1 $$ :c \\ ' é ${randomUUID().slice(0, 8)}`);
      return { ...library, store: await open({ connectionString: url, schema }) };
    }

    test('commits jobs, records and hints, and goes on after a failed guard', async () => {
      const { store, wrap, transaction } = await setUp();
      const heard = await listen(store);
      const jobs = [newJob({ input: `"? $1 \\" ' 😀"`, tags: ['a', 'b'] }), newJob({ name: '2027-01-01T00:00:00Z' })];
      const ids = jobs.map((job) => job.id);
      await transaction(async (own, run) => {
        const tx = wrap(own);
        await store.insert([jobs[0]], tx);
        expect(await store.commit(write({ inserts: [jobs[1]], records: [key] }), tx)).toBe(true);
        expect(await store.commit(write({ inserts: [newJob()], records: [key] }), tx)).toBe(false);
        await run('SET LOCAL work_mem = 1024');
        await store.notify('stored', tx);
        expect(await store.get(ids, { tx })).toEqual(jobs);
        expect(await store.records({ kind: 'key', prefixes: [''], limit: 5 }, tx)).toMatchObject([{ key: 'k' }]);
        expect(await store.get(ids)).toEqual([]);
      });
      expect(await store.counts()).toEqual([{ queue: 'q', state: 'enqueued', count: 2 }]);
      await expect.poll(() => heard.messages, { timeout: 10_000 }).toEqual(['stored']);
    });

    test('leaves no job after a rollback', async () => {
      const { store, wrap, transaction } = await setUp();
      const failing = transaction(async (own) => {
        await store.insert([newJob()], wrap(own));
        throw new Error('changed my mind');
      });
      await expect(failing).rejects.toThrow('changed my mind');
      expect(await store.counts()).toEqual([]);
    });

    test('is refused if it is the database or pool instead', async () => {
      const { store, wrap, db } = await setUp();
      await expect(async () => store.insert([newJob()], wrap(db))).rejects.toThrow(/not a transaction/);
      expect(await store.counts()).toEqual([]);
    });
  });

  test("may be a TypeORM query runner's, until it ends", async () => {
    const { source, wrap, close } = await libraries.TypeORM(url);
    onTestFinished(close);
    const store = await open({ connectionString: url, schema: schemaFor(url) });
    const runner = source.createQueryRunner();
    await runner.startTransaction();
    const tx = wrap(runner);
    await store.insert([newJob()], tx);
    await runner.commitTransaction();
    await expect(store.insert([newJob()], tx)).rejects.toThrow('not a transaction');
    await runner.release();
    expect(await claim(store)).toHaveLength(1);
  });

  test('is refused if it has not begun, or is not wrapped', async () => {
    const store = await open({ connectionString: url, schema: schemaFor(url) });
    await expect(store.insert([newJob()], await clientFor(url))).rejects.toThrow('no open transaction');
    for (const tx of [null, 'tx', {}, { query() {} }]) {
      await expect(store.insert([newJob()], tx)).rejects.toThrow('wrapped by fromDrizzle');
    }
    expect(await store.counts()).toEqual([]);
  });

  test('may be on an older driver, which does not say whether one is open', async () => {
    const store = await open({ connectionString: url, schema: schemaFor(url) });
    const tx = Object.assign(await clientFor(url), { getTransactionStatus: undefined });
    await expect(store.insert([newJob()], tx)).rejects.toThrow('no open transaction');
    await tx.query('BEGIN');
    await store.insert([newJob()], tx);
    await tx.query('COMMIT');
    expect(await claim(store)).toHaveLength(1);
  });

  test('needs no other connection, and keeps its settings', async () => {
    const pool = new pg.Pool({ connectionString: url, max: 1 });
    onTestFinished(() => pool.end());
    const store = await open({ pool, schema: schemaFor(url) });
    const tx = await pool.connect();
    onTestFinished(() => tx.release(true));
    await tx.query('BEGIN');
    const before = await tx.query('SHOW ALL');
    expect(await store.commit(write({ inserts: [newJob()], records: [key] }), tx)).toBe(true);
    expect((await tx.query('SHOW ALL')).rows).toEqual(expect.arrayContaining(before.rows));
  });

  describe.each(['READ COMMITTED', 'REPEATABLE READ', 'SERIALIZABLE'])('at %s', (level) => {
    async function setUp() {
      const schema = schemaFor(url);
      const store = await open({ connectionString: url, schema });
      await store.insert([newJob(), newJob(), newJob()]);
      const jobs = await claim(store);
      const begin = async () => {
        const tx = await clientFor(url);
        await tx.query(`BEGIN ISOLATION LEVEL ${level}; SELECT 1`);
        return tx;
      };
      return { schema, store, jobs, begin };
    }

    test.each([
      ['finished', succeed],
      ['rescued', (job) => ({ job, state: 'enqueued' })],
      ['cancelled', (job) => ({ job, state: 'cancelled', lane: '', finishedAt: 3, error: 'cancelled' })],
    ])('cannot move a job that was %s after it began, and stays usable', async (_, moveOf) => {
      const { store, jobs, begin } = await setUp();
      const tx = await begin();
      expect(await store.settle([moveOf(jobs[0])], randomUUID())).toEqual([true]);
      expect(await store.commit(write({ moves: [succeed(jobs[0])] }), tx)).toBe(false);
      expect(await store.commit(write({ moves: [{ job: jobs[0], state: 'scheduled' }] }), tx)).toBe(false);
      expect((await tx.query('COMMIT')).command).toBe('COMMIT');
      expect(await store.get([jobs[0].id])).toMatchObject([{ state: moveOf(jobs[0]).state }]);
    });

    test('does not conflict with another that also enqueues', async () => {
      const { store, begin } = await setUp();
      const both = [await begin(), await begin()];
      for (const tx of [...both, ...both]) await store.insert([newJob()], tx);
      for (const tx of both) await tx.query('COMMIT');
      expect(await claim(store)).toHaveLength(4);
    });

    test('stays usable after losing a key to a later commit', async () => {
      const { store, begin } = await setUp();
      const tx = await begin();
      expect(await store.commit(write({ records: [key] }))).toBe(true);
      expect(await store.commit(write({ inserts: [newJob()], records: [key] }), tx)).toBe(false);
      expect((await tx.query('COMMIT')).command).toBe('COMMIT');
    });

    test('completes a job, shutting out a rescue but not the rest of its claim', async () => {
      const { schema, store, jobs, begin } = await setUp();
      const [first, second] = [await begin(), await begin()];
      expect(await store.commit(write({ moves: [succeed(jobs[0])] }), first)).toBe(true);
      expect(await store.settle([succeed(jobs[1])], randomUUID())).toEqual([true]);
      expect(await store.commit(write({ moves: [succeed(jobs[2])] }), second)).toBe(true);
      expect(await store.commit(write({ moves: [{ job: jobs[0], state: 'enqueued' }] }))).toBe(false);
      for (const tx of [first, second]) expect((await tx.query('COMMIT')).command).toBe('COMMIT');

      expect(await store.counts()).toEqual([{ queue: 'q', state: 'succeeded', count: 3 }]);
      await store.promote(['q'], 0, 1);
      expect(await sql(url, `SELECT FROM ${schema}.claims UNION ALL SELECT FROM ${schema}.departures`)).toEqual([]);
    });
  });
});
