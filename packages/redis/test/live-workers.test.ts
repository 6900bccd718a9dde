import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createNexJob, defineJob } from '@nexjob/core';
import { redisStorage } from '@nexjob/redis';
import { startProxy, startRedis } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test, vi } from 'vitest';
import { clientOf, contextWith, eventually, forTest, newClaim, open } from './support.js';

const echo = defineJob({ name: 'echo', queue: 'q', execute: (input) => input });

async function start(storage, options = {}) {
  const shared = { jobs: [echo], logger: contextWith().logger, handleSignals: false, shutdownTimeout: 0 };
  const nexjob = createNexJob({ storage: redisStorage(storage), ...shared, ...options });
  onTestFinished(() => nexjob.stop());
  await nexjob.start();
  return nexjob;
}

describeWith(startRedis, 'a live worker', (server) => {
  const { url } = server;

  test('is unhealthy on a replica, and takes jobs after that, a flush of scripts and a restart', async () => {
    const worker = await start({ url, prefix: randomUUID() }, { heartbeatInterval: 200 });
    async function works() {
      await eventually(async () => expect(await worker.health()).toMatchObject({ status: 'healthy' }));
      expect(await worker.waitFor((await worker.enqueue(echo, 1)).id)).toBe(1);
    }
    const admin = clientOf(url);
    const unreachable = await forTest(startProxy(url));
    unreachable.cut();
    await admin.replicaof('127.0.0.1', unreachable.port);
    await eventually(async () => expect(await worker.health()).toMatchObject({ ok: false }));
    await admin.replicaof('NO', 'ONE');
    await works();
    await admin.script('FLUSH');
    await works();
    await server.restart();
    await works();
  });

  async function urlWithTheManualsAcl(prefix) {
    const manual = readFileSync(new URL('../../../docs/redis.md', import.meta.url), 'utf8');
    const rules = /^ACL SETUSER \S+ (.*)$/m.exec(manual)[1].replaceAll('{nexjob}', `{${prefix}}`);
    await clientOf(url).call('ACL', 'SETUSER', prefix, ...rules.split(' '));
    const restricted = url.replace('//', `//${prefix}:password@`);
    await expect(clientOf(restricted, { enableReadyCheck: false }).info()).rejects.toThrow('NOPERM');
    return restricted;
  }

  test("under the manual's ACL, rescues a node whose connections are gone without waiting for its heartbeats", async () => {
    const prefix = randomUUID();
    const restricted = await urlWithTheManualsAcl(prefix);
    const proxy = await forTest(startProxy(restricted));
    const hanging = defineJob({ name: 'echo', queue: 'q', execute: () => new Promise(() => {}) });
    const options = { heartbeatInterval: 200, heartbeatTimeout: '1h', disconnectTimeout: 500 };
    const dying = await start({ url: proxy.url, prefix }, { ...options, jobs: [hanging] });
    const { id } = await dying.enqueue(hanging, 1);
    const { store } = await open({ url: restricted, prefix });
    await eventually(async () => expect(await store.get([id])).toMatchObject([{ state: 'processing' }]));
    await eventually(async () => {
      const [node] = await store.records({ kind: 'node', prefixes: [''], limit: 1 });
      expect(JSON.parse(node.value).link).toBeDefined();
    });
    await start({ url: restricted, prefix }, options);
    proxy.cut();
    await eventually(async () => expect(await store.get([id])).toMatchObject([{ state: 'succeeded' }]));
  });

  test("under the manual's ACL, all agree on the server, and see that it has restarted", async () => {
    const prefix = randomUUID();
    const restricted = await urlWithTheManualsAcl(prefix);
    const serverOf = async ({ store }) => (await store.pulse([])).server;
    const first = await open({ url: restricted, prefix });
    const before = await serverOf(first);
    expect(await serverOf(await open({ url: restricted, prefix }))).toBe(before);
    await server.restart();
    await urlWithTheManualsAcl(prefix);
    const after = await serverOf(await open({ url: restricted, prefix }));
    expect(after).not.toBe(before);
    await eventually(async () => expect(await serverOf(first)).toBe(after));
  });

  test('sends no request over 10 MB for jobs in Chinese', async () => {
    const producer = await start({ url, prefix: randomUUID() }, { workers: 0 });
    const sent = vi.spyOn(Redis.prototype, 'sendCommand');
    onTestFinished(() => sent.mockRestore());
    const input = '漢'.repeat(10_000);
    await producer.enqueueMany(echo, Array(400).fill(input));
    await Promise.all(Array.from({ length: 400 }, () => producer.enqueue(echo, input)));
    const largest = Math.max(...sent.mock.calls.map(([{ args }]) => Buffer.byteLength(args.join(''))));
    expect(largest).toBeGreaterThan(1_000_000);
    expect(largest).toBeLessThan(10_000_000);
  });

  test('rescues 50,000 jobs from one dead node', { timeout: 90_000 }, async () => {
    const prefix = randomUUID();
    const proxy = await forTest(startProxy(url));
    const dying = await start({ url: proxy.url, prefix }, { heartbeatInterval: 200, disconnectTimeout: 400 });
    await dying.control.pauseQueue('q');
    await dying.enqueueMany(echo, Array(50_000).fill(0));
    const { node } = await dying.health();
    const { store } = await open({ url, prefix });
    const [{ lane }] = await store.lanes(['q']);
    for (let left = 50_000; left > 0; left -= 2000) {
      await store.claim({ ...newClaim(), node, takes: [{ queue: 'q', lane, partition: '', limit: 2000 }] });
    }
    expect(await store.counts()).toEqual([{ queue: 'q', state: 'processing', count: 50_000 }]);

    proxy.cut();
    await start({ url, prefix }, { workers: 0 });
    const counts = expect.poll(() => store.counts(), { timeout: 60_000 });
    await counts.toEqual([{ queue: 'q', state: 'enqueued', count: 50_000 }]);
  });
});
