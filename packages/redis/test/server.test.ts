import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { inspect, promisify } from 'node:util';
import { ConfigurationError } from '@nexjob/core/storage';
import { startRedis } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { expect, onTestFinished, test } from 'vitest';
import { Connection } from '../src/connection/connection.js';
import { urlEndpoint } from '../src/connection/endpoint.js';
import * as support from './support.js';

const { clientOf, contextWith, eventually, listenTo, newClaim, newJob, newJobs, newWrite, open, runOneJob } = support;

/** Long enough to be staged. */
const LONG = 'é'.repeat(100_000);

describeWith(startRedis, 'on a server', ({ url }) => {
  async function configure(settings) {
    const admin = clientOf(url);
    const before = await admin.config('GET', ...Object.keys(settings));
    await admin.config('SET', ...Object.entries(settings).flat());
    onTestFinished(() => admin.config('SET', ...before));
  }

  async function urlOfUser(...rules) {
    const name = randomUUID();
    await clientOf(url).call('ACL', 'SETUSER', name, 'on', '>hunter2', '~*', '&*', '+@all', ...rules);
    return url.replace('//', `//${name}:hunter2@`);
  }

  test('warns once if it evicts and does not persist', async () => {
    await configure({ 'maxmemory-policy': 'allkeys-lru', appendonly: 'no' });
    const { storage, warn } = await open({ url });
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/allkeys-lru.*does not persist/)]]);
    const context = contextWith();
    await (await storage.connect(context)).close();
    expect(context.logger.warn).not.toHaveBeenCalled();
  });

  test('does not warn of snapshots, or of evicting keys that expire', async () => {
    await configure({ 'maxmemory-policy': 'volatile-lru', appendonly: 'no', save: '3600 1' });
    expect((await open({ url })).warn).not.toHaveBeenCalled();
  });

  test('works where settings and subscribers cannot be read', async () => {
    await configure({ appendonly: 'no' });
    for (const rules of [['-config'], ['-@dangerous', '-pubsub']]) {
      const { store, warn } = await open({ url: await urlOfUser(...rules) });
      await runOneJob(store);
      await store.insert(newJobs(1, { input: LONG }));
      expect(await store.pulse([randomUUID()])).toMatchObject({ connected: [] });
      expect(warn).not.toHaveBeenCalled();
    }
  });

  test('names a wrong password or database, without the password', async () => {
    const right = await urlOfUser();
    for (const [wrong, cause] of [
      [right.replace('hunter2', 'hunter22'), /WRONGPASS/],
      [`${right}/99`, /DB index/],
    ]) {
      const error = await open({ url: wrong }).catch((error) => error);
      expect(error).toBeInstanceOf(ConfigurationError);
      expect(error.message).toMatch(cause);
      expect(inspect(error, { depth: 9 })).not.toContain('hunter2');
    }
  });

  test('refuses a newer format, and leaves it alone', async () => {
    const admin = clientOf(url);
    await admin.set('{newer}:format', '99');
    await expect(open({ url, prefix: 'newer' })).rejects.toThrow(/format 99.*Upgrade/);
    expect(await admin.get('{newer}:format')).toBe('99');
  });

  test('when full, refuses new jobs and still drains and purges', async () => {
    const { store, faultOf } = await open({ url });
    await store.insert(newJobs(2));
    await configure({ maxmemory: '1' });
    expect(await faultOf(store.insert(newJobs(1)))).toBe('notApplied');
    expect(await faultOf(store.commit(newWrite({ inserts: newJobs(1) })))).toBe('notApplied');
    expect(await faultOf(store.insert(newJobs(1, { input: LONG })))).toBe('notApplied');
    const [claimed] = await store.claim(newClaim(9));
    expect(await store.settle(claimed.map(support.succeed), randomUUID())).toEqual([true, true]);
    expect(await store.purge('q', 'succeeded', 9, 9)).toBe(2);
  });

  test('a server that fills up just before a transaction ends has a passing fault', async () => {
    const connection = new Connection(urlEndpoint(new URL(url)), '', 10_000);
    onTestFinished(() => connection.close(undefined));
    await connection.opened;
    await connection.send('multi', []);
    await connection.send('mset', ['staged', LONG]);
    await configure({ maxmemory: '1' });
    await expect(connection.send('exec', [])).rejects.toMatchObject({ outcome: 'notApplied', code: 'OOM' });
  });

  test('finds the oldest job among more partitions than one script looks at', async () => {
    const { store } = await open({ url });
    const jobs = Array.from({ length: 4500 }, (_, at) => newJob({ partition: `p${at}`, runAt: at === 999 ? 5 : 9 }));
    await store.commit(newWrite({ inserts: jobs }));
    expect(await store.lanes(['q'], { sizes: true })).toMatchObject([{ size: 4500, oldestRunAt: 5 }]);
  });

  test('sets no expiry, and leaves nothing of a job that is purged or deleted', async () => {
    const admin = clientOf(url);
    const { store } = await open({ url, prefix: 'tidy' });
    const empty = await admin.keys('{tidy}*');
    const large = 'x'.repeat(20_000);
    await store.insert(newJobs(20, { input: large }));
    const [claimed] = await store.claim(newClaim(20));
    const moves = claimed.map((job) => ({ ...support.succeed(job), result: large, notes: { log: 'a line' } }));
    await store.settle(moves, randomUUID());
    for (const key of await admin.keys('{tidy}*')) expect(await admin.ttl(key)).toBe(-1);

    const [job] = await store.get([claimed[0].id]);
    await store.commit(newWrite({ moves: [{ job, remove: true }] }));
    await store.purge('q', 'succeeded', 9, 99);
    await store.counts();
    expect((await admin.keys('{tidy}*')).sort()).toEqual([...empty, '{tidy}:last-unpacked'].sort());
  });

  test('leaves nothing of a long input whose write is refused or repeated', async () => {
    const admin = clientOf(url);
    const { store } = await open({ url, prefix: 'long' });
    const [job, refused] = newJobs(2, { input: LONG });
    await admin.script('FLUSH');
    await store.insert([job]);
    expect(await store.get([job.id], { bodies: true })).toEqual([job]);
    const stale = { job: { ...job, revision: randomUUID() }, state: 'cancelled' };
    expect(await store.commit(newWrite({ inserts: [refused], moves: [stale] }))).toBe(false);
    await store.commit(newWrite({ moves: [{ ...support.succeed(job), input: '' }] }));
    await store.insert([job]);
    expect((await admin.keys('{long}*')).filter((key) => /input|staged/.test(key))).toEqual([]);
  });

  test('a long input that is trimmed during a read comes with the job that goes with it', async () => {
    const { store } = await open({ url });
    const job = newJob({ input: LONG });
    await store.insert([job]);
    await store.get([job.id]);
    await store.commit(newWrite({ moves: [{ job, notes: { log: 'so that the script is loaded' } }] }));
    const reading = store.get([job.id], { bodies: true });
    await store.commit(newWrite({ moves: [{ ...support.succeed(job), input: 'trimmed' }] }));
    expect(await reading).toMatchObject([{ state: 'succeeded', input: 'trimmed' }]);
  });

  test('keeps no order of records that are unlisted', async () => {
    const { store } = await open({ url, prefix: 'unlisted' });
    const record = { kind: 'kind', key: 'key', expected: null, value: 'value', unlisted: true };
    await store.commit(newWrite({ records: [record] }));
    expect(await store.records({ kind: 'kind', keys: ['key'] })).toMatchObject([{ value: 'value' }]);
    expect(await clientOf(url).keys('{unlisted}:*:kind')).toEqual(['{unlisted}:values:kind']);
  });

  test("keeps within a client's keyPrefix and database, and leaves the client as it was", async () => {
    const client = clientOf(url, { keyPrefix: 'app:', db: 3, stringNumbers: true, enableAutoPipelining: true });
    await client.ping();
    const before = { options: { ...client.options }, events: client.eventNames() };
    const { store } = await open({ client });
    await listenTo(store);
    await runOneJob(store);
    expect(await store.counts()).toEqual([{ queue: 'q', state: 'succeeded', count: 1 }]);
    await store.close();
    expect(new Set((await client.keys('*')).map((key) => key.slice(0, 5)))).toEqual(new Set(['app:{']));
    expect({ options: client.options, events: client.eventNames() }).toEqual(before);
  });

  test('notifications stay within their database', async () => {
    const [one, two] = await Promise.all([1, 2].map((db) => open({ url: ` ${url}/${db}\n`, prefix: 'same' })));
    const heard = await listenTo(one.store);
    await two.store.notify('far');
    await one.store.notify('near');
    await eventually(() => expect(heard.messages).toEqual(['near']));
  });

  test('uses three connections, however much it is asked at once', async () => {
    const client = clientOf(url, { connectionName: 'counted', lazyConnect: true });
    const { store } = await open({ client });
    await listenTo(store);
    await Promise.all(newJobs(100).flatMap((job) => [store.insert([job]), store.claim(newClaim(1))]));
    expect((await clientOf(url).client('LIST')).match(/name=counted/g)).toHaveLength(3);
  });

  test('a producer that never closes its store exits once its job is stored', async () => {
    const job = newJob();
    const script = `
      const storage = require('@nexjob/redis').redisStorage({ url: '${url}', prefix: 'script' });
      storage.connect({ logger: console, timeout: 60000 }).then((store) => store.insert([${JSON.stringify(job)}]));`;
    await promisify(execFile)(process.execPath, ['--input-type=commonjs', '--eval', script], { timeout: 20_000 });
    const { store } = await open({ url, prefix: 'script' });
    expect(await store.get([job.id])).toEqual([job]);
  });
});
