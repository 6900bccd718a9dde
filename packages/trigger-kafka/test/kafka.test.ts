import { defineJob, NonRetryableError } from '@nexjob/core';
import { kafka, startKafkaProxy } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { describeTrigger, eventually, numbered, scenarioFor } from '@nexjob/trigger-suite';
import { CompressionCodecs, CompressionTypes } from 'kafkajs';
import { describe, vi } from 'vitest';
import { kafkaProducer, kafkaTrigger } from '../dist/index.js';
import { through } from './make-trigger.mjs';
import { adapterFor, runKcat } from './support.js';

const TRACEPARENT = '00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01';
const RUNNING = { state: 'running' };

describeWith(kafka, 'on Kafka', (server) => {
  const adapter = adapterFor(server);
  const scenario = scenarioFor(adapter);
  const withJobs = (rig, jobs, more?) => rig.start({ instance: { triggers: [], jobs, ...more } });
  describeTrigger(adapter);

  /** Leads the trigger through a proxy that adds what the mock lacks, and returns how to steer that. */
  async function behindProxy({ source }, skip) {
    if (process.env.NEXJOB_TEST_KAFKA_URL) skip('The proxy reads only the replies of the mock');
    const proxy = await startKafkaProxy(server.url);
    const { close } = source;
    source.settings.proxyPort = proxy.port;
    source.close = () => Promise.all([close(), proxy.stop()]);
    return proxy.behaviour;
  }
  const publishTo = ({ source: { broker, topic } }, partition, ...bodies) =>
    runKcat(broker, ['-P', '-t', topic, '-p', String(partition)], bodies.join('\n'));

  describe.concurrent('as only Kafka does', () => {
    for (const codec of ['GZIP', 'Snappy', 'LZ4', 'ZSTD']) {
      scenario(`reads batches that kcat has compressed with ${codec}`, {}, async (rig, { expect }) => {
        const { broker, topic } = rig.source;
        await rig.start();
        const used = vi.spyOn(CompressionCodecs, CompressionTypes[codec]);
        const bodies = numbered(200).map((text) => text.padEnd(1000, 'é-'));
        await runKcat(
          broker,
          ['-P', '-t', topic, '-p', '0', '-X', `compression.codec=${codec.toLowerCase()}`],
          bodies.join('\n'),
        );
        await eventually(() => expect(rig.inputs).toEqual(bodies));
        expect(used, 'the batches really were compressed').toHaveBeenCalled();
      });
    }

    scenario(
      "reads a tombstone, a key and repeated headers, through the user's client",
      {},
      async (rig, { expect }) => {
        const { settings, client, topic } = rig.source;
        Object.assign(settings, { brokers: undefined, client });
        await rig.publish([{ body: null, group: Buffer.from([0xff]), headers: { via: ['a', 'b'] } }]);
        await rig.start();
        await eventually(() => expect(rig.inputs).toEqual(['']));
        const id = expect.stringMatching(/^\d+:0$/);
        expect(rig.runs[0].ctx.message).toEqual({
          system: 'kafka',
          source: topic,
          id,
          key: '/w==',
          headers: { via: 'b' },
        });
      },
    );

    scenario(
      'a second node joins during an outage of the store, and each record is one job',
      {},
      async (rig, { expect }) => {
        const bodies = numbered(120);
        await rig.publish(bodies.map((body) => ({ body, group: body })));
        rig.storage.fault = 'refusing';
        const stateOf = async (nexjob) => (await nexjob.health()).triggers[0].state;
        const first = await rig.start();
        await eventually(async () => expect(await stateOf(first)).toBe('waitingForStore'));
        const second = await rig.start();
        await eventually(async () => expect(await stateOf(second)).not.toBe('connecting'));
        rig.storage.fault = undefined;
        await eventually(async () => expect(await rig.source.backlog()).toBe(0));
        expect(await rig.stored()).toEqual(bodies);
      },
    );

    scenario('two triggers in one group read all of their two topics', {}, async (rig, { expect }) => {
      const { broker, topic, dead } = rig.source;
      const { proxyPort: _, ...settings } = rig.source.settings;
      const triggers = [topic, dead].map((each) => kafkaTrigger({ ...settings, topic: each, job: rig.job }));
      const nexjob = await rig.start({ instance: { triggers } });
      await eventually(async () => expect((await nexjob.health()).triggers).toMatchObject([RUNNING, RUNNING]));
      const places = [topic, dead].flatMap((each) => ['0', '1', '2', '3'].map((partition) => [each, partition]));
      for (const [each, partition] of places)
        await runKcat(broker, ['-P', '-t', each, '-p', partition], each + partition);
      await eventually(() => expect(rig.inputs).toEqual(places.map((place) => place.join('')).sort()));
    });

    scenario('a group that starts at the end misses nothing while it is away', {}, async (rig, { expect }) => {
      rig.source.settings.fromBeginning = false;
      await rig.publish(['before']);
      const first = await rig.start();
      await eventually(async () => expect((await first.health()).triggers).toMatchObject([RUNNING]));
      await first.stop();
      await rig.publish(['while away']);
      await rig.start();
      await eventually(() => expect(rig.inputs).toEqual(['while away']));
    });

    scenario(
      'a group that started at the end reads all of a partition that is added',
      {},
      async (rig, { expect, skip }) => {
        const cluster = await behindProxy(rig, skip);
        rig.source.settings.fromBeginning = false;
        rig.source.settings.consumerOptions.metadataMaxAge = 500;
        cluster.partitions = 2;
        await publishTo(rig, 0, 'before');
        const first = await rig.start();
        await eventually(async () => expect((await first.health()).triggers).toMatchObject([RUNNING]));
        await publishTo(rig, 2, 'added while running');
        cluster.partitions = 3;
        await eventually(() => expect(rig.inputs).toEqual(['added while running']));
        await first.stop();
        await publishTo(rig, 3, 'added while away');
        cluster.partitions = 4;
        await rig.start();
        await eventually(() => expect(rig.inputs).toEqual(['added while away', 'added while running']));
      },
    );

    scenario(
      'steps over batches that compaction has emptied, and commits past them',
      {},
      async (rig, { expect, skip }) => {
        (await behindProxy(rig, skip)).compacted = 'outdated';
        for (const bodies of [['first'], numbered(50, 'outdated'), ['second'], ['outdated']]) {
          await publishTo(rig, 1, ...bodies);
        }
        await rig.start();
        await eventually(async () => expect(await rig.source.backlog()).toBe(0));
        await eventually(() => expect(rig.inputs).toEqual(['first', 'second']));
      },
    );

    scenario(
      'is degraded while one partition makes no progress behind a growing lag',
      {},
      async (rig, { expect, skip }) => {
        const cluster = await behindProxy(rig, skip);
        cluster.silentPartition = 2;
        const nexjob = await rig.start();
        await vi.waitFor(
          async () => {
            await Promise.all([publishTo(rig, 1, 'read'), publishTo(rig, 2, 'stuck')]);
            expect((await nexjob.health()).triggers[0].state).toBe('stalled');
          },
          { timeout: 50_000, interval: 1500 },
        );
        const problems = [expect.stringMatching(/is stalled: .* from partition 2 at offset 0$/)];
        expect(await nexjob.health()).toMatchObject({ status: 'degraded', problems });
        cluster.silentPartition = undefined;
        await eventually(async () =>
          expect(await nexjob.health()).toMatchObject({ problems: [], triggers: [RUNNING] }),
        );
      },
    );

    scenario('the producer publishes to a partition that has just been added', {}, async (rig, { expect, skip }) => {
      const cluster = await behindProxy(rig, skip);
      const { broker, topic, settings, take } = rig.source;
      const producer = kafkaProducer({ brokers: broker, clientOptions: through(settings.proxyPort), topic });
      const nexjob = await withJobs(rig, [producer]);
      for (const partition of [1, 2]) {
        cluster.partitions = partition + 1;
        await nexjob.waitFor((await nexjob.enqueue(producer, { partition, body: `to ${partition}` })).id);
      }
      expect((await take()).map(({ body }) => body).sort()).toEqual(['to 1', 'to 2']);
    });

    scenario(
      'the producer publishes text, bytes, JSON and tombstones, with the trace context',
      {},
      async (rig, { expect }) => {
        const { broker, topic, take } = rig.source;
        const producer = kafkaProducer({ brokers: broker, topic, job: { ordered: true } });
        const plugins = [{ name: 'tracer', currentTrace: () => ({ traceparent: TRACEPARENT }) }];
        const nexjob = await withJobs(rig, [producer], { plugins });
        const bodies = ['"text"', '', Buffer.from([0, 0xff]), { a: [1] }, null];
        const jobs = await nexjob.enqueueMany(
          producer,
          bodies.map((body) => ({ body, key: 'k', headers: { a: 'b' } })),
        );
        await Promise.all(jobs.map(({ id }) => nexjob.waitFor(id)));
        const sent = await take();
        expect(sent.map(({ body }) => body)).toEqual(['"text"', '', '\0\xff', '{"a":[1]}', null]);
        expect(sent[0]).toMatchObject({
          key: 'k',
          headers: `nexjob.message_id=${jobs[0].id},a=b,traceparent=${TRACEPARENT}`,
        });
      },
    );

    scenario('an unroutable message fails its job', {}, async (rig, { expect }) => {
      const { broker, topic } = rig.source;
      const producer = kafkaProducer({ brokers: broker });
      const nexjob = await withJobs(rig, [producer]);
      await expect(nexjob.enqueue(producer, { body: 'x' })).rejects.toThrow(/topic/);
      const { id } = await nexjob.enqueue(producer, { topic, partition: 999, body: 'x' });
      await expect(nexjob.waitFor(id)).rejects.toThrow('has no partition 999');
    });

    scenario('the producer retries until the broker is back', { faulty: true }, async (rig, { expect }) => {
      const { broker, topic, proxy, take } = rig.source;
      const job = { retry: { initialDelay: 100, multiplier: 1, maxAttempts: 1000 } };
      const producer = kafkaProducer({ brokers: broker, clientOptions: through(proxy.port), topic, job });
      const nexjob = await withJobs(rig, [producer]);
      for (const body of ['never connected', 'disconnected']) {
        proxy.cut();
        const { id } = await nexjob.enqueue(producer, { body, key: 'k' });
        await eventually(async () => expect((await nexjob.getJob(id)).errors).not.toEqual([]));
        proxy.resume();
        await nexjob.waitFor(id);
      }
      expect((await take()).map(({ body }) => body)).toEqual(['never connected', 'disconnected']);
    });

    scenario('a dead-lettered job is forwarded', {}, async (rig, { expect }) => {
      const { broker, dead, take } = rig.source;
      const producer = kafkaProducer({ brokers: broker, topic: dead });
      const doomed = defineJob({
        name: 'doomed',
        execute: () => Promise.reject(new NonRetryableError('no stock')),
        onDeadLetter: (job, error) => producer.forward(nexjob, job, error),
      });
      const nexjob = await withJobs(rig, [producer, doomed]);
      await nexjob.enqueue(doomed, { order: 1 });
      const forwarded = { body: '{"order":1}', headers: expect.stringContaining('nexjob.error=no stock') };
      await eventually(async () => expect(await take(dead)).toMatchObject([forwarded]));
    });
  });
});
