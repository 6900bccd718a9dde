import { randomUUID } from 'node:crypto';
import { createNexJob, defineJob } from '@nexjob/core';
import { redisStorage } from '@nexjob/redis';
import { startProxy, startRedis } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { expect, onTestFinished, test } from 'vitest';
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
