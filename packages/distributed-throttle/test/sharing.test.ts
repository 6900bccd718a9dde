import { randomUUID } from 'node:crypto';
import { memoryStorage } from '@nexjob/core';
import { systemClock } from '@nexjob/core/storage';
import { redis, redisCluster } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { Cluster, Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { redisThrottle } from '../src/index.js';
import { cluster, eventually } from './support.js';

async function sharesALimit(options) {
  const { start, meter, prefix } = cluster(options, { maxConcurrent: 3 });
  const nodes = [await start(), await start({ storage: memoryStorage() })];
  for (const node of nodes) await node.add(30, 5);
  await eventually(() => expect(meter).toMatchObject({ running: 0, starts: { length: 60 } }));
  await Promise.all(nodes.map((node) => node.stop()));
  expect(meter.peak).toBe(3);
  expect(nodes.flatMap((node) => node.warnings)).toEqual([]);
  return prefix;
}

describeWith(redis, 'on Redis', ({ url }) => {
  test('services with different main stores share a limit by default', () => sharesALimit({ url: ` ${url}\n` }));

  test("the user's client is left open, and nothing is left in Redis", async () => {
    const client = new Redis(url, { keyPrefix: 'app:', stringNumbers: true, lazyConnect: true });
    onTestFinished(() => client.disconnect());
    const prefix = await sharesALimit({ client });
    expect(await client.keys(`*${prefix}*`)).toEqual([]);
  });

  test('a rate holds over every window', async () => {
    const { start, meter } = cluster({ url }, { rate: { limit: 5, per: 100 } });
    const [node] = [await start(), await start()];
    await node.add(30, 0);
    await eventually(() => expect(meter.starts).toHaveLength(30));
    const gaps = meter.starts.slice(5).map((time, index) => time - meter.starts[index]);
    expect(Math.min(...gaps)).toBeGreaterThanOrEqual(100);
  });

  test("scope 'process', or another prefix, keeps limits apart", async () => {
    const local = cluster({ url }, { maxConcurrent: 1, scope: 'process' });
    const shared = [cluster({ url }, { maxConcurrent: 1 }), cluster({ url }, { maxConcurrent: 1 })];
    for (const { start } of [local, local, ...shared]) await (await start()).add(3, 'held');
    await eventually(() => expect([local, ...shared].map(({ meter }) => meter.running)).toEqual([2, 1, 1]));
  });

  test('a job holds its slot no longer than the ttl', async () => {
    const { start, meter } = cluster({ url, ttl: '200ms' }, { maxConcurrent: 1 });
    await (await start()).add(2, 'held');
    await eventually(() => expect(meter.running).toBe(2));
    expect(meter.starts[1] - meter.starts[0]).toBeGreaterThan(150);
  });

  test('without a ttl it keeps the slot, which is renewed, and restored if Redis loses it', async () => {
    const client = new Redis(url);
    onTestFinished(() => client.disconnect());
    const { start, meter, prefix } = cluster({ url }, { maxConcurrent: 1 });
    await (await start()).add(1, 'held');
    await eventually(() => expect(meter.running).toBe(1));
    const [key] = await client.keys(`*${prefix}*`);
    await client.del(key);
    await eventually(async () => expect(await client.pttl(key)).toBeGreaterThan(60_000));
    const other = await start({ storage: memoryStorage() });
    const [{ id }] = await other.add(1, 0);
    await eventually(async () => expect(await other.control.explain(id)).toMatchObject({ reason: 'throttled' }));
  });

  test("a slot that another service's node has not renewed for a minute is free", async () => {
    const { start, meter } = cluster({ url }, { maxConcurrent: 1 });
    await (await start()).add(1, 'held');
    await eventually(() => expect(meter.running).toBe(1));
    const clock = { ...systemClock, now: () => Date.now() + 61_000 };
    await (await start({ storage: memoryStorage(), clock })).add(1, 'held');
    await eventually(() => expect(meter.peak).toBe(2));
  });

  test('a write is all or nothing, and safe to repeat', async () => {
    const tables = redisThrottle({ url, prefix: randomUUID() }).connect({ clock: systemClock, timeout: 10_000 });
    onTestFinished(() => tables.close());
    const put = (key, expected, value) => ({ key, expected, value, lifetime: 60_000 });
    expect(await tables.write([put('a', null, 'one two')], 'first')).toBe(true);
    expect(await tables.write([put('a', null, 'one two')], 'first')).toBe(true);
    expect(await tables.write([put('b', null, 'new'), put('a', 'stale', null)], 'second')).toBe(false);
    expect(await tables.read(['b', 'a'])).toEqual([{ key: 'a', revision: 'first', value: 'one two' }]);
  });
});

describeWith(redisCluster, 'on a Cluster', ({ addresses }) => {
  test('services share a limit', async () => {
    const client = new Cluster([...addresses]);
    onTestFinished(() => client.disconnect());
    await client.ping();
    await sharesALimit({ client });
  });
});

test.each([
  [{}, /either "url" or "client"/],
  [{ client: {} }, /"client" must be an ioredis/],
  [{ url: 'localhost:6379' }, /"url" must look like/],
  [{ url: 'redis://:se/cret@localhost' }, /^(?!.*cret).*percent-encoded/],
  [{ url: 'redis://localhost', ttl: 0 }, /"ttl" must be longer than zero/],
  [{ url: 'redis://localhost', tll: 1 }, /tll/],
])('%j is refused', (options, message) => {
  expect(() => redisThrottle(options)).toThrow(message);
});
