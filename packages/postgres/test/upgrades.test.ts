import { randomUUID } from 'node:crypto';
import { testFrozenMigrations } from '@nexjob/fixtures';
import { postgres } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { FUNCTIONS } from '../src/functions/index.js';
import { migrationSql } from '../src/index.js';
import { INDEXES, MIGRATIONS, tablesOf } from '../src/migrations/index.js';
import { claim, clientFor, contextWith, newJob, open, schemaFor, sql, succeed } from './support.js';

const eventually = (read) => expect.poll(read, { timeout: 20_000 });
const idsOf = (jobs) => jobs.map((job) => job.id);

testFrozenMigrations(MIGRATIONS, ['7106812348bd83f4177080ede431011f6f63060ea7409e4134a597785c2b874e']);

describeWith(postgres, 'upgrades', ({ url }) => {
  const waitingFor = (blocker) =>
    sql(url, 'SELECT pid FROM pg_stat_activity WHERE $1 = ANY (pg_blocking_pids(pid))', [blocker.processID]);

  /** A schema of format 1, and the calls that its release makes. */
  async function format1() {
    const schema = schemaFor(url);
    const client = await clientFor(url);
    await client.query(`CREATE SCHEMA ${schema}; SET search_path = ${schema}; ${MIGRATIONS[0].steps[0]};
      CREATE TABLE nexjob_migrations (version integer PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now());
      INSERT INTO nexjob_migrations VALUES (1)`);
    const revision = randomUUID();
    const takes = JSON.stringify([{ queue: 'q', lane: 'main', partition: '', limit: 1 }]);
    const old = {
      async insert(runAt) {
        const { id } = newJob();
        const columns = ['q', 'n', '', '', 'enqueued', 'main', '', 0, runAt, 0, 0, '', '', '', ''].join('\x1e');
        await client.query("SELECT insert_jobs(false, $1, $2, '1')", [[id], columns]);
        return id;
      },
      claim: () => client.query("SELECT claim_jobs('node', $1, 1, $2)", [revision, takes]),
      finish(id) {
        const columns = ['q', 'succeeded', 1, 1, 2, 'node', ''].join('\x1e');
        return client.query("SELECT commit_finishes('r', $1, '1', $2, $3, '')", [revision, [id], columns]);
      },
    };
    return { schema, old, options: { connectionString: url, schema } };
  }

  describe('from format 1', () => {
    test('puts the waiting jobs in order of due time, and tells a process that is left behind why it fails', async () => {
      const { old, options } = await format1();
      const ids = [await old.insert(30), await old.insert(10), await old.insert(20)];
      const store = await open(options);
      await expect(old.insert(5)).rejects.toThrow(/past format 1\. Upgrade/);
      await expect(old.claim()).rejects.toThrow(/past format 1\. Upgrade/);
      expect(await sql(url, `SELECT DISTINCT state FROM ${options.schema}.resting_jobs`)).toEqual([
        { state: 'enqueued' },
      ]);
      expect(idsOf(await claim(store))).toEqual([ids[1], ids[2], ids[0]]);
    });

    test.each(['insert', 'finish'])('fails an old %s that was waiting for the migration to end', async (call) => {
      const { schema, old, options } = await format1();
      const id = await old.insert(1);
      await old.claim();
      const migrator = await clientFor(url);
      await migrator.query(`BEGIN; ${migrationSql({ schema })}`);
      const waiting = (call === 'insert' ? old.insert(2) : old.finish(id)).catch((error) => error);
      await eventually(() => waitingFor(migrator)).toHaveLength(1);
      await migrator.query('COMMIT');
      expect(await waiting).toBeInstanceOf(Error);
      expect(await (await open(options)).counts()).toEqual([{ queue: 'q', state: 'processing', count: 1 }]);
    });

    test('leaves format 1 whole if it is killed halfway, and starts again', async () => {
      const { schema, old, options } = await format1();
      const first = await old.insert(1);
      // The migration's last step waits for this lock, by when it has refilled the lanes.
      const reader = await clientFor(url);
      await reader.query(`BEGIN; SELECT FROM ${schema}.nexjob_migrations`);
      const killed = open(options).catch((error) => error);
      await eventually(() => waitingFor(reader)).toHaveLength(1);
      await sql(url, 'SELECT pg_terminate_backend($1)', [(await waitingFor(reader))[0].pid]);
      expect(await killed).toBeInstanceOf(Error);
      await reader.query('COMMIT');

      const second = await old.insert(2);
      expect(idsOf(await claim(await open(options)))).toEqual([first, second]);
    });
  });

  test("releases with different functions run side by side, and neither replaces the other's", async () => {
    const options = { connectionString: url, schema: schemaFor(url) };
    const { finished } = await import('../src/functions/finished.js');
    vi.resetModules();
    vi.doMock('../src/functions/finished.js', async (original) => ({
      ...(await original()),
      finished: finished.replace('RETURN cardinality(_ids)', 'RETURN 42'),
    }));
    onTestFinished(() => vi.doUnmock('../src/functions/finished.js'));
    const next = await import('../src/index.js');
    async function openNext(rest = {}) {
      const store = await next.postgresStorage({ ...options, ...rest }).connect(contextWith());
      onTestFinished(() => store.close());
      return store;
    }

    const running = await open(options);
    await expect(openNext({ migrate: false })).rejects.toThrow(/lacks the functions of this release.*migrationSql/);
    // Installing functions must not wait for a transaction that uses the tables.
    const tx = await clientFor(url);
    await tx.query('BEGIN');
    await running.insert([newJob()], tx);
    const upgraded = await openNext();
    await tx.query('COMMIT');
    const rolledBack = await open(options);

    const stores = [running, upgraded, rolledBack, await openNext({ migrate: false })];
    expect(await Promise.all(stores.map((store) => store.purge('q', 'failed', 1, 1)))).toEqual([0, 42, 0, 42]);
    expect(await running.settle((await claim(upgraded)).map(succeed), randomUUID())).toEqual([true]);
    expect(await upgraded.counts()).toEqual([{ queue: 'q', state: 'succeeded', count: 1 }]);
    expect((await upgraded.pulse([])).format).toEqual({ format: 2, oldestUsable: 2 });
  });

  describe('a schema that is only partly there', () => {
    async function damaged(statements) {
      const options = { connectionString: url, schema: schemaFor(url) };
      await (await open(options)).insert([newJob()]);
      const list = async (text) => (await sql(url, text, [options.schema])).map((row) => row.item).sort();
      const indexes = () => list('SELECT indexdef AS item FROM pg_indexes WHERE schemaname = $1');
      const before = await indexes();
      await sql(url, `SET search_path = ${options.schema}; ${statements}`);
      return { options, list, indexes, before };
    }

    test('gets its indexes back, as the migrations made them', async () => {
      const drop = (name) =>
        name.endsWith('_pkey') ? `ALTER TABLE ${name.slice(0, -5)} DROP CONSTRAINT ${name}` : `DROP INDEX ${name}`;
      const { options, list, indexes, before } = await damaged(Object.keys(INDEXES).map(drop).join(';'));
      expect(await indexes()).toEqual([expect.stringContaining('nexjob_migrations_pkey')]);
      await expect(open({ ...options, migrate: false })).rejects.toThrow(/partly there.*index jobs_pkey/);
      expect(await claim(await open(options))).toHaveLength(1);
      expect(await indexes()).toEqual(before);
      expect(await list('SELECT tablename AS item FROM pg_tables WHERE schemaname = $1')).toEqual(
        [...tablesOf(MIGRATIONS.length), 'nexjob_migrations'].sort(),
      );
    });

    test.each([`FUNCTION ${FUNCTIONS.nameOf('leave_claim')}`, `TYPE ${FUNCTIONS.nameOf('job_move')} CASCADE`])(
      'gets back a dropped %s',
      async (part) => {
        const store = await open((await damaged(`DROP ${part}`)).options);
        const [job] = await claim(store);
        expect(await store.settle([{ job, state: 'enqueued' }], randomUUID())).toEqual([true]);
      },
    );

    test.each([
      ['DROP TABLE ready, notes CASCADE', /partly there.*table ready, table notes/],
      ['DROP TABLE nexjob_migrations', /partly there.*nexjob_migrations/],
      ['DELETE FROM nexjob_migrations', /partly there.*nexjob_migrations/],
    ])('is refused after %s', async (statements, message) => {
      await expect(open((await damaged(statements)).options)).rejects.toThrow(message);
    });
  });
});
