import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { connectionConfig } from '@nexjob/sqlserver';
import { freePort, mongodb, postgres, startRedis } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { expect, test } from 'vitest';
import { connectionStringOf } from '../src/store/sqlserver-url.js';
import { PACKAGE, project } from './support.js';

const NOT_SET_UP = /has not been set up.*nexjob migrate/;

/** The second look would find whatever the first had created. */
async function expectOnlyMigrateToCreate(env) {
  const { run } = project();
  expect(await run(['enqueue', 'mail'], { env })).toMatchObject({ code: 1, stderr: expect.stringMatching(NOT_SET_UP) });
  expect(await run(['doctor'], { env })).toMatchObject({ code: 1, stdout: expect.stringMatching(NOT_SET_UP) });
  expect((await run(['migrate'], { env })).code).toBe(0);
  expect((await run(['doctor'], { env })).stdout).toMatch(/ok +schema +At version \d/);
}

test('a mistyped path creates no database', async () => {
  const { folder, run } = project();
  const { code, stderr } = await run(['status', '--url', 'sqlite:jbos.db']);
  expect(code).toBe(1);
  expect(stderr).toMatch(/there is no database at .*jbos\.db/);
  expect(readdirSync(folder)).toEqual(['node_modules']);
});

test("another program's SQLite file is left as it is", async () => {
  const { folder, run } = project();
  writeFileSync(join(folder, 'jobs.db'), '');
  expect(await run(['status'])).toMatchObject({ code: 1, stderr: expect.stringMatching(NOT_SET_UP) });
  expect(readFileSync(join(folder, 'jobs.db'))).toHaveLength(0);
});

test('a live node of format 1 holds migrate up until it is forced, in a file that has other tables too', async () => {
  const { folder, run } = project();
  const sqlite = createRequire(import.meta.url).resolve('@nexjob/sqlite');
  const Database = createRequire(sqlite)('better-sqlite3');
  const node = { id: 'old-node', host: 'web-1', pid: 7, beatAt: Date.now(), heartbeatTimeout: 300_000 };
  new Database(join(folder, 'jobs.db'))
    .exec(`BEGIN; ${readFileSync(join(sqlite, '../../test/formats/1.dump'), 'utf8')} CREATE TABLE orders (id);`)
    .exec(`INSERT INTO nexjob_records VALUES ('node', 'old-node', '', 0, '${JSON.stringify(node)}'); COMMIT`)
    .close();

  expect((await run(['doctor'])).stdout).toMatch(/failed +store .*is at format 1 of 2\. Run `nexjob migrate`/);
  expect(await run(['migrate'])).toMatchObject({ code: 1, stderr: expect.stringContaining('old-node (web-1') });
  expect(await run(['migrate', '--force'])).toMatchObject({ code: 0, stdout: expect.stringContaining('up to date') });
});

test('no error repeats a password', async () => {
  const { run } = project();
  const address = `127.0.0.1:${await freePort()}`;
  const results = await Promise.all([
    run(['doctor', '--url', `postgres://app:hunter2@${address}/app`]),
    run(['status', '--url', `app:hunter2@${address}/app`]),
    run(['status', `--ulr=redis://app:a/hunter2@${address}`]),
  ]);
  expect(results.map(({ code }) => code)).toEqual([1, 2, 2]);
  expect(JSON.stringify(results)).not.toContain('hunter2');
});

test("a missing provider gets the install command of the project's package manager", async () => {
  const { folder, run } = project(['@nexjob/core', 'commander', 'cli-table3', 'lossless-json', 'ms'], 'dist/main.js');
  for (const name of ['dist', 'package.json']) cpSync(join(PACKAGE, name), join(folder, name), { recursive: true });
  writeFileSync(join(folder, 'pnpm-lock.yaml'), '');
  const { code, stderr } = await run(['status']);
  expect(code).toBe(1);
  expect(stderr).toContain('pnpm add @nexjob/sqlite');
});

test.each([
  'sqlserver://app:a%3B%22b@db:1444/shop?encrypt=false',
  'sqlserver://db:1444;database=shop;user=app;password="a;""b";encrypt=false',
])('%s names a SQL Server', (url) => {
  expect(connectionConfig(connectionStringOf(url))).toMatchObject({
    server: 'db',
    options: { port: 1444, database: 'shop', encrypt: false },
    authentication: { options: { userName: 'app', password: 'a;"b' } },
  });
});

describeWith(postgres, 'on PostgreSQL', ({ url }) => {
  test('only migrate creates a schema', async () => {
    const { run } = project();
    const options = { env: { NEXJOB_URL: url, NEXJOB_SCHEMA: `cli_${Date.now()}` } };
    await expectOnlyMigrateToCreate(options.env);
    expect((await run(['migrate', '--sql'], options)).stdout).toContain(options.env.NEXJOB_SCHEMA);
    expect((await run(['enqueue', 'mail', '--queue', 'mail'], options)).code).toBe(0);
    expect(JSON.parse((await run(['queues', '--json'], options)).stdout)).toMatchObject([{ counts: { enqueued: 1 } }]);
  });
});

describeWith(mongodb, 'on MongoDB', ({ url }) => {
  test('only migrate creates collections', () =>
    expectOnlyMigrateToCreate({ NEXJOB_URL: url, NEXJOB_PREFIX: `cli_${Date.now()}` }));
});

describeWith(
  () => startRedis({ args: ['--maxmemory-policy', 'allkeys-lru'] }),
  'on Redis',
  ({ url }) => {
    test('only migrate creates a prefix, and doctor reports a setting that can lose jobs', async () => {
      await expectOnlyMigrateToCreate({ NEXJOB_URL: url, NEXJOB_PREFIX: 'cli' });
      const { code, stdout } = await project().run(['doctor', '--url', url, '--prefix', 'cli', '--json']);
      expect(code).toBe(1);
      expect(JSON.parse(stdout).checks.filter(({ status }) => status !== 'ok')).toEqual([
        { check: 'server', status: 'warning', message: expect.stringContaining('allkeys-lru') },
      ]);
    });
  },
);
