import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { createNexJob, defineJob } from '@nexjob/core';
import { redisStorage } from '@nexjob/redis';
import { startProxy, startRedis } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { expect, onTestFinished, test } from 'vitest';
import * as support from './support.js';

const { clientOf, contextWith, eventually, forTest, listenTo, newJob, newJobs, open, runOneJob } = support;

describeWith(startRedis, 'through outages', (server) => {
  const { url } = server;

  test('a lost reply is unknown; a call with no connection is not applied, then or later', async () => {
    const proxy = await forTest(startProxy(url));
    const prefix = randomUUID();
    // These settings would have ioredis hold and resend commands for ever.
    const client = clientOf(proxy.url, { maxRetriesPerRequest: null, retryStrategy: () => 10 });
    const { store, faultOf } = await open({ client, prefix });
    const direct = (await open({ url, prefix })).store;
    await runOneJob(store);
    const [applied, refused] = newJobs(2);

    proxy.stall('replies');
    const lost = faultOf(store.insert([applied]));
    await eventually(async () => expect(await direct.get([applied.id])).toHaveLength(1));
    proxy.cut();
    expect(await lost).toBe('unknown');
    expect(await faultOf(store.insert([refused]))).toBe('notApplied');

    proxy.resume();
    expect(await store.get([applied.id, refused.id])).toEqual([applied]);
  });

  test('drops silent connections, and listens again', async () => {
    const proxy = await forTest(startProxy(url));
    const { store, faultOf } = await open({ url: proxy.url }, 1000);
    const heard = await listenTo(store);
    proxy.stall();
    expect(await faultOf(store.counts())).toBe('unknown');
    await eventually(() => expect(heard.states).toEqual([true, false]));
    proxy.resume();
    await eventually(() => expect(heard.states).toEqual([true, false, true]));
    await store.notify('back');
    await eventually(() => expect(heard.messages).toEqual(['back']));
  });

  test('after idle connections are dropped silently, an enqueue is stored and notifications flow again', async () => {
    const proxy = await forTest(startProxy(url));
    const prefix = randomUUID();
    const { store } = await open({ url: proxy.url, prefix }, 2000);
    const heard = await listenTo(store);
    const nexjob = createNexJob({ storage: redisStorage({ url: proxy.url, prefix }), logger: contextWith().logger });
    onTestFinished(() => nexjob.stop());
    const job = defineJob({ name: 'job', queue: 'q', execute() {} });
    await nexjob.enqueue(job);
    await sleep(500);
    proxy.dropSilently();
    await nexjob.enqueue(job);
    await eventually(() => expect(heard.states).toEqual([true, false, true]));
    await eventually(async () => expect(await store.counts()).toEqual([{ queue: 'q', state: 'enqueued', count: 2 }]));
    await store.notify('back');
    await eventually(() => expect(heard.messages).toContain('back'));
  });

  test('does not take a blocked event loop for a silent server', async () => {
    const { store } = await open({ url }, 500);
    const heard = await listenTo(store);
    await sleep(300);
    const inserting = store.insert([newJob()]);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1500);
    await inserting;
    expect((await store.pulse([heard.node])).connected).toEqual([heard.node]);
    expect(heard.states).toEqual([true]);
  });

  test('closing does not wait for a silent server, and ends the calls that do', async () => {
    const proxy = await forTest(startProxy(url));
    const { store, faultOf } = await open({ url: proxy.url }, 600_000);
    await listenTo(store);
    proxy.stall();
    const waiting = faultOf(store.insert([newJob()]));
    await store.close();
    expect(await waiting).toBe('unknown');
    expect(await faultOf(store.counts())).toBe('notApplied');
  });

  test.each(['stall', 'cut'])('connecting fails by name after a %s', async (fault) => {
    const proxy = await forTest(startProxy(url));
    proxy[fault]();
    const storage = redisStorage({ url: proxy.url.replace('//', '//user:hunter2@') });
    const error = await storage.connect(contextWith(200)).catch((error) => error);
    expect(error.message).toContain(`Cannot reach Redis at ${proxy.url}`);
    expect(storage.faultOf(error)).toBe('notApplied');
  });

  test('survives flushed scripts', async () => {
    const { store } = await open({ url });
    await runOneJob(store);
    await clientOf(url).script('FLUSH');
    await runOneJob(store);
  });

  test('a demoted primary applies nothing, and serves again once promoted', async () => {
    const { store, faultOf } = await open({ url });
    const unreachable = await forTest(startProxy(url));
    unreachable.cut();
    const admin = clientOf(url);
    await admin.replicaof('127.0.0.1', unreachable.port);
    const faults = [await faultOf(store.insert([newJob()])), await faultOf(store.counts())];
    await admin.replicaof('NO', 'ONE');
    expect(faults).toEqual(['notApplied', 'notApplied']);
    await runOneJob(store);
  });

  test('a node stays present when the server drops it for leaving notifications unread', async () => {
    const proxy = await forTest(startProxy(url));
    const prefix = randomUUID();
    const heard = await listenTo((await open({ url: proxy.url, prefix })).store);
    const { store } = await open({ url, prefix });
    const admin = clientOf(url);
    const drops = async () => /output_buffer_limit_disconnections:(\d+)/.exec(await admin.info('stats'))[1];
    const before = await drops();
    // The node cannot learn of the drop and reconnect, as if its event loop were blocked.
    proxy.stall();
    await admin.config('SET', 'client-output-buffer-limit', 'pubsub 100kb 0 0');
    await store.notify('x'.repeat(200_000));
    await eventually(async () => expect(await drops()).not.toBe(before));
    expect((await store.pulse([heard.node])).connected).toEqual([heard.node]);
  });

  test('after a crash it has its jobs, is a new server, and is listened to', async () => {
    const { store } = await open({ url });
    const heard = await listenTo(store);
    const before = await store.pulse([]);
    const job = newJob();
    await store.insert([job]);
    await server.restart();
    await eventually(async () => expect((await store.pulse([heard.node])).connected).toEqual([heard.node]));
    expect((await store.pulse([])).server).not.toBe(before.server);
    expect(await store.get([job.id])).toEqual([job]);
  });
});
