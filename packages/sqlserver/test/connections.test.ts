import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { ConfigurationError, createNexJob } from '@nexjob/core';
import { faultOf } from '@nexjob/core/storage';
import { freePort, makeCertificate, startProxy } from '@nexjob/test-servers';
import mssql from 'mssql';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connectionConfig, sqlServerStorage } from '../src/index.js';
import { startStandIn } from './stand-in.js';
import { begin, connect, failureOf, listen, newJob, open, record, write } from './support.js';

const eventually = (check) => vi.waitFor(check, { timeout: 10_000, interval: 10 });
const logger = { debug() {}, info() {}, warn() {}, error() {} };
const errors = (...numbers) => ({ errors: numbers.map((number) => ({ number })) });

describe('the pool', () => {
  test('opens no more than its size, reuses them, and closes them all', async () => {
    const server = await startStandIn();
    const store = await open(server, { maxConnections: 3 });
    const waiting = [];
    server.answer = () => new Promise((release) => waiting.push(release));
    const calls = Promise.all(Array.from({ length: 12 }, () => store.counts()));
    await eventually(() => expect(waiting).toHaveLength(3));
    server.answer = () => [];
    for (const release of waiting) release([]);
    expect(await calls).toHaveLength(12);
    expect(server.logins).toBe(3);
    await store.close();
    await eventually(() => expect(server.sockets.size).toBe(0));
  });

  test('replaces a connection that broke while it was idle', async () => {
    const server = await startStandIn();
    const store = await open(server);
    for (const socket of server.sockets) socket.end();
    await eventually(() => expect(server.sockets.size).toBe(0));
    expect(await store.counts()).toEqual([]);
    expect(server.logins).toBe(2);
  });

  test('an enqueue gets past idle connections that were silently dropped', async () => {
    const server = await startStandIn();
    const [, port] = server.connectionString.match(/,(\d+)/);
    const proxy = await startProxy(`tcp://127.0.0.1:${port}`);
    onTestFinished(() => proxy.stop());
    const connectionString = server.connectionString.replace(port, `${proxy.port}`);
    const nexjob = createNexJob({ storage: sqlServerStorage({ connectionString }), logger, storageTimeout: '4s' });
    onTestFinished(() => nexjob.stop());
    await Promise.all(Array.from({ length: 12 }, () => nexjob.counts()));
    expect(server.logins).toBeGreaterThan(4);
    proxy.dropSilently();
    await sleep(1100);
    const { id } = await nexjob.enqueue('mail', { to: 'ada' }, { queue: 'q' });
    expect(server.calls.flatMap(({ values }) => values.first ?? [])).toEqual([id]);
  });

  test('gives up on a silent connection, and on waiting for it', async () => {
    const server = await startStandIn();
    const store = await open(server, { maxConnections: 1 }, { timeout: 1000 });
    server.answer = () => 'silence';
    const [sent, queued] = await Promise.all([failureOf(store.counts()), failureOf(store.counts())]);
    expect([faultOf(sent), sent.message]).toEqual(['unknown', expect.stringContaining('did not answer')]);
    expect([faultOf(queued), queued.message]).toEqual(['notApplied', expect.stringContaining('came free')]);
    await eventually(() => expect(server.sockets.size).toBe(0));
  });

  test.each([
    ['without closing, when idle', ''],
    ['once closed, with a request and a login unanswered', 'closing'],
  ])('lets the process exit %s', async (_title, closing) => {
    const server = await startStandIn(({ text }) => {
      if (!text.includes('COUNT_BIG')) return undefined;
      server.login = 'silence';
      return 'silence';
    });
    const program = `
      import { sqlServerStorage } from ${JSON.stringify(new URL('../dist/index.js', import.meta.url))};
      const store = await sqlServerStorage({ connectionString: process.argv[1] }).connect({ timeout: 600000 });
      if (process.argv[2]) {
        const pause = () => new Promise((resolve) => setTimeout(resolve, 200));
        const calls = Promise.allSettled([store.counts(), pause().then(store.counts)]);
        await pause().then(pause).then(store.close);
        await calls;
      }
      console.log('ended');`;
    const args = ['--input-type=module', '--eval', program, server.connectionString, closing];
    expect((await promisify(execFile)(process.execPath, args, { timeout: 20_000 })).stdout).toBe('ended\n');
  });
});

describe('faults', () => {
  test.each([
    ['a deadlock', errors(1205), 'notApplied'],
    ['a deadlock among other errors', errors(1205, 3998), 'notApplied'],
    ['a lock timeout', errors(1222), 'notApplied'],
    ['a repeat that met its first call', errors(2627), 'notApplied'],
    ["Azure's throttling", errors(40501), 'notApplied'],
    ['a failover', errors(40197), 'unknown'],
    ['a fatal error', { errors: [{ number: 823, severity: 24 }] }, 'unknown'],
    ['a lost reply', 'cut', 'unknown'],
    ['a missing permission', errors(229), undefined],
  ])('%s is judged, and its connection is not used again', async (_title, reply, verdict) => {
    const server = await startStandIn();
    const store = await open(server);
    server.answer = () => reply;
    const error = await failureOf(store.insert([newJob()]));
    expect(faultOf(error)).toBe(verdict);
    expect(error.message).not.toBe('');
    server.answer = () => undefined;
    await store.insert([newJob()]);
    expect(server.logins).toBe(2);
  });

  test('an enqueue outlasts a deadlock and a lost reply, and sends the same job each time', async () => {
    const replies = [errors(1205), 'cut'];
    const server = await startStandIn(({ values }) => (values.jobs ? replies.shift() : undefined));
    const nexjob = createNexJob({ storage: sqlServerStorage({ connectionString: server.connectionString }), logger });
    onTestFinished(() => nexjob.stop());
    const { id } = await nexjob.enqueue({ name: 'mail', execute() {} }, { to: 'ada' });
    expect(server.calls.flatMap(({ values }) => values.first ?? [])).toEqual([id, id, id]);
  });

  test.each([
    ['a wrong password', [18456], undefined],
    ['a database that is not up yet', [4060, 18456], 'notApplied'],
    ['a paused Azure database', [40613], 'notApplied'],
  ])('%s is named at login, without the password', async (_title, numbers, verdict) => {
    const server = await startStandIn();
    server.login = errors(...numbers).errors;
    const error = await failureOf(open(server));
    expect(error.message).toMatch(new RegExp(`^Cannot connect to SQL Server at 127.0.0.1,\\d+: Error ${numbers[0]}`));
    expect(error.message).not.toContain('hunter2');
    expect([faultOf(error), error instanceof ConfigurationError]).toEqual([verdict, !verdict]);
    await eventually(() => expect(server.sockets.size).toBe(0));
  });

  test('a server that is down is a passing fault', async () => {
    const error = await failureOf(open({ connectionString: `Server=127.0.0.1,${await freePort()};User Id=app` }));
    expect([faultOf(error), error.message]).toEqual(['notApplied', expect.stringContaining('Cannot connect')]);
  });
});

describe('connecting', () => {
  const database = (description) =>
    startStandIn(({ text }) => (text.includes('compatibility_level') ? [['app', ...description]] : undefined));

  test('refuses an old compatibility level with the remedy', async () => {
    const server = await database([120, true, 1, 0]);
    await expect(open(server)).rejects.toThrow('ALTER DATABASE [app] SET COMPATIBILITY_LEVEL = 130');
    await eventually(() => expect(server.sockets.size).toBe(0));
  });

  test('warns of delayed durability', async () => {
    const warnings = [];
    for (const delayed of [0, 2]) await open(await database([160, true, 0, delayed]), {}, { warnings });
    expect(warnings).toEqual([expect.stringContaining('delayed durability')]);
  });

  test('uses a database that allows no snapshots, and warns with the remedy', async () => {
    const warnings = [];
    const server = await database([160, false, 0, 0]);
    await (await open(server, {}, { warnings })).counts();
    expect(server.calls.at(-1).text).toContain('ISOLATION LEVEL READ COMMITTED');
    expect(warnings).toEqual([expect.stringContaining('ALTER DATABASE [app] SET ALLOW_SNAPSHOT_ISOLATION ON')]);
  });

  test('reads under SNAPSHOT where READ COMMITTED would wait, and never writes under it', async () => {
    const server = await database([160, false, 1, 0]);
    const store = await open(server);
    await store.counts();
    await store.purge('q', 'failed', 1, 1);
    const levels = server.calls.slice(-2).map(({ text }) => text.match(/ISOLATION LEVEL ([^;]+)/)[1]);
    expect(levels).toEqual(['SNAPSHOT', 'READ COMMITTED']);
  });
});

describe('encryption', () => {
  const encrypted = ({ connectionString }, more = '') => connectionString.replace('Encrypt=false', more);

  test.each(['', 'Encrypt=true'])('the login is not sent to a server that offers none, with "%s"', async (setting) => {
    const server = await startStandIn();
    const connectionString = encrypted(server, setting);
    const error = await failureOf(open({ connectionString }));
    expect([error instanceof ConfigurationError, error.message]).toEqual([
      true,
      expect.stringContaining('no encryption'),
    ]);
    await expect(connect(connectionString)).rejects.toThrow('no encryption');
    await expect(open({}, { config: connectionConfig(server.connectionString) })).resolves.toBeDefined();
    const { options, ...config } = connectionConfig(server.connectionString);
    await expect(open({}, { config: { ...config, options: { port: options.port } } })).rejects.toThrow('no encryption');
    expect(server.logins).toBe(1);
  });

  test('an IP address is not given as the server name, and the certificate is still checked against it', async () => {
    const { certFile, keyFile, stop } = await makeCertificate();
    onTestFinished(stop);
    const server = await startStandIn();
    server.tls = { cert: readFileSync(certFile), key: readFileSync(keyFile) };
    const store = await open({ connectionString: encrypted(server, 'TrustServerCertificate=true') });
    expect(await store.counts()).toEqual([]);
    expect(server.serverNames.map(isIP)).toEqual([0]);

    const trusting = (more) => connect(encrypted(server, more), { cryptoCredentialsDetails: { ca: server.tls.cert } });
    await expect(trusting()).rejects.toThrow('IP: 127.0.0.1 is not in the cert');
    (await trusting('HostNameInCertificate=localhost')).close();
    expect(server.logins).toBe(2);
  });
});

describe("a caller's transaction", () => {
  test('carries concurrent calls one at a time, however it gives its rows', async () => {
    const server = await startStandIn();
    const store = await open(server);
    const tx = await begin(server, { useColumnNames: true });
    const commits = ['a', 'b', 'c'].map((key) => store.commit(write({ records: [record(key)] }), tx));
    expect(await Promise.all(commits)).toEqual([true, true, true]);
    for (const { socket, text } of server.calls.slice(-3)) {
      expect(socket.remotePort).toBe(tx.socket.localPort);
      expect(text).not.toMatch(/BEGIN TRANSACTION|COMMIT|ROLLBACK TRANSACTION;|ISOLATION|LOCK_TIMEOUT/);
    }
  });

  test.each(['commit', 'rollback'])("may be mssql's, which can then %s", async (end) => {
    const server = await startStandIn();
    const store = await open(server);
    const { server: host, options, authentication } = connectionConfig(server.connectionString);
    const pool = await new mssql.ConnectionPool({
      server: host,
      options,
      authentication,
      port: options.port,
    }).connect();
    onTestFinished(() => pool.close());
    const tx = pool.transaction();
    await expect(store.insert([newJob()], pool)).rejects.toThrow('or an mssql Transaction');
    await expect(store.insert([newJob()], tx)).rejects.toThrow('has not begun');

    await tx.begin();
    await tx.request().query('SELECT 1');
    const own = server.calls.at(-1);
    await Promise.all([store.insert([newJob()], tx), store.insert([newJob()], tx)]);
    for (const { socket, values } of server.calls.slice(-2)) {
      expect(socket).toBe(own.socket);
      expect(values).toHaveProperty('jobs');
    }
    await tx[end]();
    await expect(store.insert([newJob()], tx)).rejects.toThrow('has not begun');
  });

  test('is refused if it is not one', async () => {
    const server = await startStandIn();
    const store = await open(server);
    const idle = await connect(server.connectionString);
    onTestFinished(() => idle.close());
    await expect(store.insert([newJob()], idle)).rejects.toThrow('has no open transaction');
    for (const tx of [{}, 'tx', null]) await expect(store.insert([newJob()], tx)).rejects.toThrow('must be a tedious');
  });

  test('gets a deadlock as its own error, not as a fault to repeat', async () => {
    const server = await startStandIn(({ values }) => (values.jobs ? errors(1205, 266) : undefined));
    const error = await failureOf((await open(server)).insert([newJob()], await begin(server)));
    expect([faultOf(error), error.number]).toEqual([undefined, 1205]);
  });

  test('is taken back to the savepoint after a timeout, before the next call', async () => {
    const server = await startStandIn(({ text }) => (text.includes('SAVE TRANSACTION') ? 'silence' : undefined));
    const store = await open(server);
    const tx = await begin(server, { requestTimeout: 1000 });
    const [error] = await Promise.all([
      failureOf(store.commit(write({ inserts: [newJob()] }), tx)),
      store.insert([newJob()], tx),
    ]);
    const [commit, undo, insert] = server.calls.slice(-3);
    expect(error.code).toBe('ETIMEOUT');
    expect(undo.text).toMatch(/\nROLLBACK TRANSACTION @savepoint;$/);
    expect(undo.values.savepoint).toBe(commit.values.savepoint);
    expect(insert.values).toHaveProperty('jobs');
  });
});

describe('listening', () => {
  test('delivers each notification once, even one that is committed after a later one', async () => {
    const notifications = new Map([[7, 'before']]);
    const server = await startStandIn(({ text, values }) => {
      if (text.includes('MAX(number)')) return [[7n]];
      if (!values.gaps) return undefined;
      const gaps = JSON.parse(values.gaps).map(({ number }) => number);
      return [...notifications]
        .filter(([n]) => n > values.seen || gaps.includes(n))
        .map(([n, notification]) => [BigInt(n), notification]);
    });
    const { messages } = await listen(await open(server));
    for (const [count, number] of [9, 8, 1e9].entries()) {
      notifications.set(number, `notification ${number}`);
      await eventually(() => expect(messages).toHaveLength(count + 1));
    }
    expect(messages).toEqual(['notification 9', 'notification 8', 'notification 1000000000']);
  });

  test('reports a lost connection, and takes its lock again on the next', async () => {
    const server = await startStandIn();
    const { node, states } = await listen(await open(server));
    const locks = () => server.calls.filter(({ values }) => values.node === node);
    locks()[0].socket.resetAndDestroy();
    await eventually(() => expect(states).toEqual([true, false, true]));
    expect(locks()).toHaveLength(2);
  });

  test('resolves although the first attempt fails', async () => {
    const server = await startStandIn();
    const store = await open(server);
    server.login = errors(40613).errors;
    expect((await listen(store)).states).toEqual([false]);
  });

  test('lists nobody as connected where a restart cannot be seen', async () => {
    const server = await startStandIn();
    const store = await open(server);
    server.answer = () => [['node'], [5n, 'host', 'monday'], [3, 2]];
    expect(await store.pulse(['node'])).toEqual({
      now: 5,
      server: 'host monday',
      connected: ['node'],
      format: { format: 3, oldestUsable: 2 },
    });
    server.answer = () => [['node'], [5n, 'host', null], [3, 2]];
    expect((await store.pulse(['node'])).connected).toEqual([]);
  });
});
