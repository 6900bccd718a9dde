import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { postgresStorage } from '@nexjob/postgres';
import { postgres, startProxy, startRedis } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { redisThrottle } from '../src/index.js';
import { cluster, eventually } from './support.js';

const statuses = (nodes) => Promise.all(nodes.map(async (node) => (await node.health()).status));

describeWith(startRedis, 'on a Redis that fails', (server) => {
  async function keysOf(prefix) {
    const client = new Redis(server.url);
    return client.keys(`*${prefix}*`).finally(() => client.disconnect());
  }

  const outages = {
    'is killed': async () => ({ url: server.url, begin: () => server.kill(), end: () => server.restart() }),
    async 'goes silent'() {
      const proxy = await startProxy(server.url);
      onTestFinished(() => proxy.stop());
      return { url: proxy.url, begin: () => proxy.stall(), end: () => proxy.resume() };
    },
  };

  test.each(Object.keys(outages))(
    'while it %s each node takes a share, with one warning, until it is back',
    async (how) => {
      const { url, begin, end } = await outages[how]();
      const { start, meter, prefix, releaseAll } = cluster({ url }, { maxConcurrent: 5 });
      const nodes = [await start(), await start()];
      await nodes[0].waitFor((await nodes[0].add(1, 0))[0].id);
      // Permits that a node had borrowed before the outage would count beside the other's share.
      await eventually(async () => expect(await keysOf(prefix)).toEqual([]));

      await begin();
      await nodes[0].add(30, 'held');
      await eventually(() => expect(meter.running).toBe(4));
      await nodes[0].overtake();
      expect(meter.peak).toBe(4);
      expect(await statuses(nodes)).toEqual(['degraded', 'degraded']);

      await end();
      await eventually(() => expect(meter.running).toBe(5));
      await eventually(async () => expect(await statuses(nodes)).toEqual(['healthy', 'healthy']));
      await eventually(() => {
        releaseAll();
        expect(meter.starts).toHaveLength(31);
      });
      expect(meter.peak).toBe(5);
      for (const { warnings } of nodes) expect(warnings).toEqual([expect.stringMatching(/Redis.*unreachable/)]);
    },
  );

  test('a call on an idle connection that was dropped silently is made over a new one', async () => {
    const proxy = await startProxy(server.url);
    onTestFinished(() => proxy.stop());
    const tables = redisThrottle({ url: proxy.url, prefix: randomUUID() }).connect({ timeout: 2000 });
    onTestFinished(() => tables.close());
    await tables.read(['a']);
    await sleep(500);
    proxy.dropSilently();
    expect(await tables.write([{ key: 'a', expected: null, value: 'one', lifetime: 60_000 }], 'first')).toBe(true);
    expect(await tables.read(['a'])).toMatchObject([{ value: 'one' }]);
  });

  test('a slow server delays permits, and does not withhold them', async () => {
    const proxy = await startProxy(server.url);
    onTestFinished(() => proxy.stop());
    proxy.delay(40);
    const { start, meter } = cluster({ url: proxy.url }, { maxConcurrent: 2, rate: { limit: 4, per: 100 } });
    const [node] = [await start(), await start()];
    await node.add(10, 5);
    await eventually(() => expect(meter.starts).toHaveLength(10));
    expect(meter.peak).toBe(2);
  });

  test('a node that starts during an outage runs at least one job, and stops cleanly', async () => {
    const proxy = await startProxy(server.url);
    onTestFinished(() => proxy.stop());
    proxy.cut();
    const { start, meter } = cluster({ url: proxy.url }, { maxConcurrent: 1 });
    const [node] = [await start(), await start()];
    await node.add(5, 'held');
    await eventually(() => expect(meter.running).toBe(2));
  });

  describeWith(postgres, 'with PostgreSQL as the main store', ({ url: connectionString }) => {
    test("a killed node's slots come back with its jobs", async () => {
      const storage = { connectionString, schema: `test_${randomUUID().replaceAll('-', '')}` };
      const { start, meter, prefix } = cluster({ url: server.url }, { maxConcurrent: 2 }, postgresStorage(storage));
      const settings = JSON.stringify({ storage, throttle: { url: server.url, prefix } });
      const holder = fork(new URL('./holder.mjs', import.meta.url), [settings], { execArgv: [] });
      onTestFinished(() => void holder.kill('SIGKILL'));
      await once(holder, 'message');

      const node = await start({ heartbeatInterval: 200 });
      const [{ id }] = await node.add(1, 'held');
      await eventually(async () => expect(await node.control.explain(id)).toMatchObject({ reason: 'throttled' }));
      expect(meter.peak).toBe(0);
      holder.kill('SIGKILL');
      await eventually(() => expect(meter.running).toBe(2));
    });
  });
});
