import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { inspect, promisify } from 'node:util';
import { createNexJob, defineJob } from '@nexjob/core';
import { postgres, startPgBouncer, startPostgres, startProxy } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { postgresStorage } from '../src/index.js';
import { claim, clientFor, contextWith, listen, newJob, newSchema, open, schemaFor, sql, succeed } from './support.js';

const eventually = (read) => expect.poll(read, { timeout: 20_000 });
const failureOf = (promise) => promise.then(expect.unreachable, (error) => error);
const { faultOf } = postgresStorage({ connectionString: 'postgres://127.0.0.1' });
const withUrl = (url, parts) => Object.assign(new URL(url), parts).href;

async function proxyFor(url) {
  const proxy = await startProxy(url);
  onTestFinished(() => proxy.stop());
  return proxy;
}

/** Runs a script that has `store`, and resolves once its process has ended by itself. */
function runScript(options, body) {
  const script = `
    import { postgresStorage } from ${JSON.stringify(new URL('../dist/index.js', import.meta.url).href)};
    const store = await postgresStorage(${JSON.stringify(options)}).connect({ logger: console, timeout: 60_000 });
    ${body}`;
  return promisify(execFile)(process.execPath, ['--input-type=module', '--eval', script], { timeout: 20_000 });
}

describeWith(postgres, 'connections', ({ url }) => {
  test('a wrong database is named without the password, and is not a passing fault', async () => {
    const password = new URL(url).password || 'hunter2';
    const error = await failureOf(open({ connectionString: withUrl(url, { pathname: '/missing', password }) }));
    expect(error.message).toMatch(/^Cannot connect to PostgreSQL at \S+\/missing: database "missing" does not exist/);
    expect(inspect(error)).not.toContain(`:${password}@`);
    expect(faultOf(error)).toBeUndefined();
  });

  test('a connection string may have white space around it', async () => {
    expect(await (await open({ connectionString: ` ${url}\r\n`, schema: schemaFor(url) })).counts()).toEqual([]);
  });

  test('a database that cannot hold all text is refused', async () => {
    const name = newSchema();
    const provider = (await sql(url, 'SHOW server_version_num'))[0].server_version_num >= 150000;
    await sql(
      url,
      `CREATE DATABASE ${name} TEMPLATE template0 ENCODING LATIN1 LOCALE 'C' ${provider ? 'LOCALE_PROVIDER libc' : ''}`,
    );
    onTestFinished(() => sql(url, `DROP DATABASE ${name} WITH (FORCE)`));
    await expect(open({ connectionString: withUrl(url, { pathname: name }) })).rejects.toThrow('encoding LATIN1');
  });

  test('a server that may lose commits gets one warning', async () => {
    const connectionString = withUrl(url, { search: 'options=-c synchronous_commit=off' });
    const storage = postgresStorage({ connectionString, schema: schemaFor(url) });
    const warnings = [];
    for (const _ of [1, 2]) await (await storage.connect(contextWith({ warnings }))).close();
    expect(warnings).toEqual([expect.stringContaining('synchronous_commit off')]);
  });

  test('fsync off gets a warning, except on Neon, where it loses nothing', async () => {
    const server = await startPostgres({ settings: { fsync: 'off' } });
    onTestFinished(() => server.stop());
    const [plain, neon] = [[], []];
    await open({ connectionString: server.url }, { warnings: plain });
    const connectionString = withUrl(server.url, { search: 'options=-c neon.timeline_id=b93d' });
    await open({ connectionString }, { warnings: neon });
    expect([plain, neon]).toEqual([[expect.stringContaining('fsync off')], []]);
  });

  test('their number is fixed, and close ends them all', async () => {
    const name = newSchema();
    const connectionString = withUrl(url, { search: `application_name=${name}` });
    const store = await open({ connectionString, schema: schemaFor(url) });
    const connections = async () =>
      (await sql(url, 'SELECT FROM pg_stat_activity WHERE application_name = $1', [name])).length;
    await listen(store);
    await Promise.all(Array.from({ length: 100 }, () => store.insert([newJob()])));
    expect(await connections()).toBe(7);
    await store.close();
    await eventually(connections).toBe(0);
  });

  test("a user's pool keeps its parsers, its listeners and all its connections, and stays open", async () => {
    const types = { getTypeParser: () => () => 'parsed' };
    const pool = new pg.Pool({ connectionString: url, max: 1, types });
    onTestFinished(() => pool.end());
    const store = await open({ pool, schema: schemaFor(url) });
    const heard = await listen(store);
    const job = newJob();
    await store.insert([job]);
    expect(await store.get([job.id])).toEqual([job]);
    expect((await store.pulse([heard.node])).connected).toEqual([heard.node]);
    await store.close();

    expect(pool.eventNames()).toEqual([]);
    const client = await pool.connect();
    onTestFinished(() => client.release());
    expect(client.listenerCount('error')).toBe(0);
    expect((await client.query('SELECT 1 AS one')).rows).toEqual([{ one: 'parsed' }]);
  });

  test('a producer exits without closing', async () => {
    const options = { connectionString: url, schema: schemaFor(url) };
    await runScript(options, `await store.insert([${JSON.stringify(newJob())}])`);
    expect(await claim(await open(options))).toHaveLength(1);
  });

  test('close lets the process exit while the server is silent', async () => {
    const proxy = await proxyFor(url);
    const script = runScript(
      { connectionString: proxy.url, schema: schemaFor(url) },
      `await store.listen({ node: 'n', onMessage() {}, onState() {} });
       console.log('listening');
       for await (const _ of process.stdin);
       const calls = Promise.allSettled(Array.from({ length: 10 }, () => store.counts()));
       await new Promise(setImmediate);
       await store.close();
       console.log(...new Set((await calls).map((call) => call.status)));`,
    );
    script.child.stdout.once('data', () => {
      proxy.stall();
      script.child.stdin.end();
    });
    expect((await script).stdout).toBe('listening\nrejected\n');
  });

  test('a lost reply is an unknown outcome, and no connection is a call not applied', async () => {
    const proxy = await proxyFor(url);
    const schema = schemaFor(url);
    const store = await open({ connectionString: proxy.url, schema });
    const job = newJob();
    proxy.stall('replies');
    const lost = failureOf(store.insert([job]));
    await eventually(() => sql(url, `SELECT id FROM ${schema}.jobs`)).toHaveLength(1);
    proxy.cut();
    expect(faultOf(await lost)).toBe('unknown');

    const refused = await failureOf(store.insert([job]));
    expect(refused.message).toContain(`127.0.0.1:${proxy.port}`);
    expect(faultOf(refused)).toBe('notApplied');
    proxy.resume();
    await store.insert([job]);
    expect(await claim(store)).toHaveLength(1);
  });

  test('a stall is noticed by calls and by the listener, and both come back', async () => {
    const proxy = await proxyFor(url);
    const schema = schemaFor(url);
    await open({ connectionString: url, schema });
    const store = await open({ connectionString: proxy.url, schema }, { timeout: 1000 });
    const heard = await listen(store);
    await store.counts();
    proxy.stall();
    expect(faultOf(await failureOf(store.counts()))).toBe('unknown');
    await eventually(() => heard.states).toEqual([true, false]);
    proxy.resume();
    await eventually(() => heard.states).toEqual([true, false, true]);
    await store.notify('again');
    await eventually(() => heard.messages).toEqual(['again']);
  });

  test.each(['its own', "a user's"])(
    'an enqueue outlives the silent loss of every idle one in %s pool',
    async (kind) => {
      const proxy = await proxyFor(url);
      const pool = new pg.Pool({ connectionString: proxy.url, max: 20 }).on('error', () => {});
      onTestFinished(() => pool.end());
      const schema = schemaFor(url);
      const storage = postgresStorage(kind === 'its own' ? { connectionString: proxy.url, schema } : { pool, schema });
      // Finding the dead connections one after another would not fit in this timeout.
      const nexjob = createNexJob({
        storage,
        logger: contextWith().logger,
        handleSignals: false,
        storageTimeout: '4s',
      });
      onTestFinished(() => nexjob.stop());
      await Promise.all(Array.from({ length: 20 }, () => nexjob.getJob(newJob().id)));
      proxy.dropSilently();
      // Only a connection that has been idle is checked.
      await sleep(600);
      const { id } = await nexjob.enqueue(defineJob({ name: 'job', execute() {} }));
      expect(await sql(url, `SELECT id FROM ${schema}.jobs`)).toEqual([{ id }]);
    },
  );

  test('the listener replaces one that was silently dropped', async () => {
    const proxy = await proxyFor(url);
    const schema = schemaFor(url);
    const sender = await open({ connectionString: url, schema });
    const heard = await listen(await open({ connectionString: proxy.url, schema }, { timeout: 1000 }));
    proxy.dropSilently();
    await eventually(() => heard.states).toEqual([true, false, true]);
    await sender.notify('again');
    await eventually(() => heard.messages).toEqual(['again']);
  });

  test('a call behind a locked table leaves no backend waiting', async () => {
    const schema = schemaFor(url);
    await open({ connectionString: url, schema });
    const store = await open({ connectionString: url, schema }, { timeout: 1000 });
    const holder = await clientFor(url);
    await holder.query(`BEGIN; LOCK TABLE ${schema}.jobs`);
    expect(faultOf(await failureOf(store.insert([newJob()])))).toBe('notApplied');
    expect(await sql(url, `SELECT FROM pg_locks WHERE relation = '${schema}.jobs'::regclass AND NOT granted`)).toEqual(
      [],
    );
  });

  test('a listening address that leads to another database is reported', async () => {
    const name = newSchema();
    await sql(url, `CREATE DATABASE ${name} TEMPLATE template0`);
    onTestFinished(() => sql(url, `DROP DATABASE ${name} WITH (FORCE)`));
    const options = { connectionString: url, schema: schemaFor(url) };
    await open(options);
    const listenConnectionString = withUrl(url, { pathname: name });
    const heard = await listen(await open({ ...options, listenConnectionString }, { timeout: 2000 }));
    expect(heard).toMatchObject({ states: [false], reasons: [expect.stringContaining('the same database')] });
  });
});

describeWith(startPostgres, 'a restart of the server', (server) => {
  test('loses no job, shows in the pulse, and is outlived by the listener', async () => {
    const store = await open({ connectionString: server.url });
    const heard = await listen(store);
    await store.insert([newJob()]);
    const [job] = await claim(store);
    const before = await store.pulse([heard.node]);

    await server.kill();
    expect(faultOf(await failureOf(store.counts()))).toBeDefined();
    await server.restart();
    await eventually(() => heard.states).toEqual([true, false, true]);
    const after = await store.pulse([heard.node]);
    expect(after.connected).toEqual([heard.node]);
    expect(after.server).not.toBe(before.server);
    expect(await store.settle([succeed(job)], randomUUID())).toEqual([true]);
  });

  test('shows in the pulse if a crash caused it, to a role without privileges too', async () => {
    const schema = newSchema();
    await sql(server.url, `CREATE ROLE plain LOGIN; CREATE SCHEMA ${schema} AUTHORIZATION plain`);
    const store = await open({ connectionString: withUrl(server.url, { username: 'plain' }), schema });
    const heard = await listen(store);
    const before = await store.pulse([]);
    const victim = new pg.Client(server.url).on('error', () => {});
    await victim.connect();
    expect((await store.pulse([])).server).toBe(before.server);
    process.kill(victim.processID, 'SIGKILL');
    await eventually(() => heard.states).toEqual([true, false, true]);
    await eventually(async () => (await store.pulse([])).server).not.toBe(before.server);
  });
});

async function startPooled() {
  const direct = await postgres();
  const pooler = await startPgBouncer(direct.url).catch((error) => direct.stop().then(() => Promise.reject(error)));
  return { direct: direct.url, pooled: pooler.url, stop: () => pooler.stop().then(() => direct.stop()) };
}

describeWith(startPooled, 'listening beside PgBouncer', ({ direct, pooled }) => {
  test('through it, says that notifications cannot flow, and claims no presence', async () => {
    const store = await open({ connectionString: pooled, schema: schemaFor(direct) });
    const heard = await listen(store);
    expect(heard).toMatchObject({ states: [false], reasons: [expect.stringContaining('Set listenConnectionString')] });
    expect((await store.pulse([heard.node])).connected).toEqual([]);
  });

  test('with a direct address, has notifications and presence', async () => {
    const store = await open({ connectionString: pooled, listenConnectionString: direct, schema: schemaFor(direct) });
    const heard = await listen(store);
    await store.notify('hello');
    await eventually(() => heard).toMatchObject({ states: [true], messages: ['hello'] });
    expect((await store.pulse([heard.node])).connected).toEqual([heard.node]);
  });

  test('has both through a proxy that hides the process id but keeps the session, as Neon does', async () => {
    const proxy = await startPgBouncer(direct, { mode: 'session' });
    onTestFinished(() => proxy.stop());
    const schema = schemaFor(direct);
    const [store, observer] = [
      await open({ connectionString: proxy.url, schema }),
      await open({ connectionString: direct, schema }),
    ];
    const heard = await listen(store);
    await observer.notify('hello');
    await eventually(() => heard).toMatchObject({ states: [true], messages: ['hello'] });
    const connected = async () => (await observer.pulse([heard.node])).connected;
    expect(await connected()).toEqual([heard.node]);
    await store.close();
    await eventually(connected).toEqual([]);
  });

  test('finds out that the listening address is the pooler too', async () => {
    const options = { connectionString: pooled, schema: schemaFor(direct) };
    await open(options);
    const store = await open({ ...options, listenConnectionString: pooled }, { timeout: 2000 });
    const heard = await listen(store);
    expect(heard).toMatchObject({ states: [false], reasons: [expect.stringContaining('transaction pooling')] });
    expect((await store.pulse([heard.node])).connected).toEqual([]);
  });
});
