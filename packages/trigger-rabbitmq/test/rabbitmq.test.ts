import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { createNexJob, defineJob, NonRetryableError } from '@nexjob/core';
import { postgresStorage } from '@nexjob/postgres';
import { postgres, rabbitMq, startRabbitMqProxy } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { describeTrigger, eventually, numbered, scenarioFor } from '@nexjob/trigger-suite';
import pg from 'pg';
import { rabbitMqProducer } from '../dist/index.js';
import { adapterFor } from './support.js';

const TRACEPARENT = '00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01';

describeWith(rabbitMq, 'on RabbitMQ', (server) => {
  const adapter = adapterFor(server);
  const scenario = scenarioFor(adapter);
  const lastError = async (nexjob) => (await nexjob.health()).triggers[0].lastError?.message;
  const withJobs = (rig, jobs, more?) => rig.start({ instance: { triggers: [], jobs, ...more } });
  describeTrigger(adapter);

  scenario('consumes again once a deleted queue is back', {}, async (rig, { expect }) => {
    const { channel, queue } = rig.source;
    const nexjob = await rig.start();
    await rig.publish(['one']);
    await eventually(() => expect(rig.inputs).toEqual(['one']));
    await channel.deleteQueue(queue);
    await eventually(async () => expect(await lastError(nexjob)).toMatch(/NOT_FOUND - no queue/));
    await channel.assertQueue(queue, { expires: 600_000 });
    await rig.publish(['two']);
    await eventually(() => expect(rig.inputs).toEqual(['one', 'two']));
  });

  scenario("uses the user's connection and leaves it open, and passes on properties", {}, async (rig, { expect }) => {
    const { connection, queue, settings } = rig.source;
    Object.assign(settings, { url: undefined, connection });
    const nexjob = await rig.start();
    const headers = { count: 3, list: ['a'], bytes: Buffer.from([0xff]) };
    await rig.publish([{ body: Buffer.from('x'), headers, correlationId: 'c-1' }]);
    await eventually(() => expect(rig.runs).toHaveLength(1));
    expect(rig.runs[0].ctx.message).toMatchObject({
      system: 'rabbitmq',
      source: queue,
      id: 'reused',
      key: queue,
      headers: { count: '3', list: '["a"]', bytes: '/w==', 'amqp.correlation_id': 'c-1' },
    });
    await nexjob.stop();
    expect(await rig.source.channel.checkQueue(queue)).toMatchObject({ consumerCount: 0, messageCount: 0 });
  });

  scenario(
    'a dead letter carries its reason, and is a failed job if it reaches no queue',
    { deadLetter: true },
    async (rig, { expect }) => {
      const { channel, dead, take } = rig.source;
      const nexjob = await rig.start();
      await rig.publish([{ body: Buffer.from([0xff]), expiration: 500_000 }]);
      const properties = { expiration: undefined, headers: { 'nexjob.error': 'The body is not UTF-8 text' } };
      await eventually(async () => expect(await take(dead)).toMatchObject([{ properties }]));
      await channel.deleteQueue(dead);
      await rig.publish([{ body: Buffer.from([0xfe]) }]);
      const kept = { input: Buffer.from([0xfe]), error: { message: expect.stringContaining('unroutable') } };
      await eventually(async () => expect((await nexjob.findJobs({ status: 'failed' })).jobs).toMatchObject([kept]));
    },
  );

  scenario('a dead letter that comes back is kept as a failed job', {}, async (rig, { expect }) => {
    const { channel, queue, settings } = rig.source;
    await channel.bindQueue(queue, 'amq.direct', queue);
    settings.deadLetter = { exchange: 'amq.direct' };
    const nexjob = await rig.start();
    await rig.publish([{ body: Buffer.from([0xff]) }]);
    const kept = { input: Buffer.from([0xff]), error: { message: expect.stringContaining('would come back') } };
    await eventually(async () => expect((await nexjob.findJobs({ status: 'failed' })).jobs).toMatchObject([kept]));
    expect(rig.handed).toHaveLength(2);
  });

  scenario(
    'messages that are taken back while the store refuses are not delivered again until it works',
    { faulty: true },
    async (rig, { expect }) => {
      const bodies = ['one', 'three', 'two'];
      await rig.publish(bodies);
      rig.storage.fault = 'refusing';
      const nexjob = await rig.start({ enqueue: rig.keyed });
      await eventually(() => expect(rig.handed).toHaveLength(3));
      await eventually(async () => expect(await lastError(nexjob)).toBe('the disk is full'));
      rig.source.cut();
      rig.source.resume();
      // Only time can show that it does not consume.
      await sleep(2000);
      expect(rig.handed).toHaveLength(3);
      rig.storage.fault = undefined;
      await eventually(() => expect(rig.handed).toHaveLength(6));
      await nexjob.stop();
      expect(await rig.stored()).toEqual(bodies);
    },
  );

  scenario(
    'messages that a consumer timeout requeues make one job each',
    {},
    async (rig, { expect, onTestFinished }) => {
      const proxy = await startRabbitMqProxy(server.url);
      onTestFinished(proxy.stop);
      rig.source.settings.url = proxy.url;
      const log = [];
      const logger = { debug() {}, info() {}, error() {}, warn: (line) => log.push(line) };
      const nexjob = await rig.start({ instance: { logger } });
      await eventually(async () => expect((await nexjob.health()).triggers[0].state).toBe('running'));
      rig.storage.fault = 'down';
      await rig.publish(numbered(30));
      await eventually(() => expect(rig.handed).toHaveLength(30));
      proxy.timeOutConsumers();
      await eventually(async () => expect(await rig.source.backlog()).toBe(30));
      // The outage outlasts the write that was under way, which cannot be called back.
      await eventually(() => expect(log.join()).toMatch(/cancelled the consumer/));
      await eventually(async () => expect(await lastError(nexjob)).not.toMatch(/cancelled the consumer/));
      rig.storage.fault = undefined;
      await eventually(() => expect(rig.handed).toHaveLength(60));
      await nexjob.stop();
      expect(await rig.stored()).toEqual(numbered(30));
    },
  );

  scenario('the process ends after stop() although the broker is silent', { faulty: true }, async (rig, { expect }) => {
    await rig.publish(['hello']);
    const child = await rig.fork();
    await eventually(async () => expect(await rig.stored()).toEqual(['hello']));
    rig.source.proxy.stall();
    child.stop();
    expect(await child.exit).toBe(0);
  });

  scenario('the producer publishes text, bytes and JSON, with the trace context', {}, async (rig, { expect }) => {
    const producer = rabbitMqProducer({ url: server.url, routingKey: rig.source.queue, job: { ordered: true } });
    const plugins = [{ name: 'tracer', currentTrace: () => ({ traceparent: TRACEPARENT }) }];
    const nexjob = await withJobs(rig, [producer], { plugins });
    const bodies = ['"text"', '', Buffer.from([0, 0xff]), { a: [1] }];
    const jobs = await nexjob.enqueueMany(
      producer,
      bodies.map((body) => ({ body, headers: { a: 'b' } })),
    );
    await Promise.all(jobs.map(({ id }) => nexjob.waitFor(id)));
    const sent = await rig.source.take();
    expect(sent.map(({ content }) => content.toString('latin1'))).toEqual(['"text"', '', '\0\xff', '{"a":[1]}']);
    expect(sent[3].properties).toMatchObject({
      messageId: jobs[3].id,
      deliveryMode: 2,
      contentType: 'application/json',
      headers: { a: 'b', traceparent: TRACEPARENT },
    });
  });

  scenario('an unroutable message fails its job, and no other', {}, async (rig, { expect }) => {
    const producer = rabbitMqProducer({ url: server.url, routingKey: rig.source.queue });
    const nexjob = await withJobs(rig, [producer]);
    const addresses = [{}, { routingKey: randomUUID() }, { exchange: randomUUID() }, {}];
    const jobs = await nexjob.enqueueMany(
      producer,
      addresses.map((address) => ({ ...address, body: 'x' })),
    );
    expect(await Promise.all(jobs.map(({ id }) => nexjob.waitFor(id).catch((error) => error.message)))).toEqual([
      undefined,
      expect.stringMatching(/unroutable.*has no queue/),
      expect.stringMatching(/unroutable.*does not exist/),
      undefined,
    ]);
    expect(await rig.source.take()).toHaveLength(2);
    await expect(nexjob.enqueue(producer, { body: 'x', headers: { CC: 'audit' } })).rejects.toThrow('CC, BCC');
  });

  scenario(
    'the producer succeeds only on a confirmation, and reconnects',
    { faulty: true },
    async (rig, { expect }) => {
      const { proxy, queue, take } = rig.source;
      const job = { retry: { initialDelay: 100, multiplier: 1, maxAttempts: 1000 } };
      const producer = rabbitMqProducer({ url: proxy.url, routingKey: queue, job });
      const nexjob = await withJobs(rig, [producer]);
      await nexjob.waitFor((await nexjob.enqueue(producer, { body: 'one' })).id);
      proxy.stall('replies');
      const { id } = await nexjob.enqueue(producer, { body: 'two' });
      await eventually(async () => expect(await take()).toHaveLength(2));
      expect((await nexjob.getJob(id)).status).toBe('processing');
      proxy.cut();
      await eventually(async () => expect((await nexjob.getJob(id)).errors.length).toBeGreaterThan(1));
      proxy.resume();
      await nexjob.waitFor(id);
      expect((await take()).slice(1).map(({ properties }) => properties.messageId)).toEqual([id, id]);
    },
  );

  scenario('a dead-lettered job is forwarded', {}, async (rig, { expect }) => {
    const producer = rabbitMqProducer({ url: server.url });
    const doomed = defineJob({
      name: 'doomed',
      execute: () => Promise.reject(new NonRetryableError('no stock')),
      onDeadLetter: (job, error) => producer.forward(nexjob, job, error, { routingKey: rig.source.dead }),
    });
    const nexjob = await rig.start({ job: doomed, instance: { jobs: [producer] } });
    const brokers = { CC: [randomUUID()], 'x-death': [{ count: 1, queue: 'earlier', reason: 'expired' }] };
    await rig.publish([{ body: Buffer.from('<order/>'), headers: { tenant: 'acme', ...brokers } }]);
    const headers = { tenant: 'acme', 'nexjob.job_type': 'doomed', 'nexjob.error': 'no stock' };
    const forwarded = { content: Buffer.from('<order/>'), properties: { headers } };
    await eventually(async () => expect(await rig.source.take(rig.source.dead)).toMatchObject([forwarded]));
  });

  describeWith(postgres, 'with PostgreSQL', ({ url }) => {
    scenario('the producer is an outbox', {}, async (rig, { expect }) => {
      const producer = rabbitMqProducer({ url: server.url, routingKey: rig.source.queue });
      const schema = `outbox_${randomUUID().slice(0, 8)}`;
      const storage = postgresStorage({ connectionString: url, schema });
      const nexjob = createNexJob({ storage, jobs: [producer], handleSignals: false });
      const tx = new pg.Client(url);
      await Promise.all([nexjob.start(), tx.connect()]);
      try {
        for (const end of ['ROLLBACK', 'COMMIT']) {
          await tx.query('BEGIN');
          await nexjob.enqueue(producer, { body: end }, { tx });
          await tx.query(end);
        }
        await eventually(async () =>
          expect((await nexjob.counts()).default).toMatchObject({ succeeded: 1, enqueued: 0 }),
        );
        expect((await rig.source.take()).map(({ content }) => String(content))).toEqual(['COMMIT']);
      } finally {
        await nexjob.stop();
        await tx.query(`DROP SCHEMA ${schema} CASCADE`).finally(() => tx.end());
      }
    });
  });
});
