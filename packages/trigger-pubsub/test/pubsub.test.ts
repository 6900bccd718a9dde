import { setTimeout as sleep } from 'node:timers/promises';
import { PubSub } from '@google-cloud/pubsub';
import { declareJob } from '@nexjob/core';
import { pubSub } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { describeTrigger, eventually, numbered, scenarioFor } from '@nexjob/trigger-suite';
import { afterAll, expect, test } from 'vitest';
import { pubSubTrigger } from '../dist/index.js';
import { adapterFor } from './support.js';

const TRACEPARENT = '00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01';
const reportOf = async (nexjob) => (await nexjob.health()).triggers[0];

describeWith(pubSub, 'on Pub/Sub', (server) => {
  const adapter = adapterFor(server);
  const scenario = scenarioFor(adapter);
  afterAll(adapter.close);
  describeTrigger(adapter);

  scenario(
    'a stream that ends while the store is down is reopened only afterwards',
    {},
    async (rig, { expect, skip }) => {
      if (!server.endStreams) skip('Only the stand-in ends a stream on request');
      await rig.publish(numbered(120));
      rig.storage.fault = 'refusing';
      const nexjob = await rig.start();
      await eventually(() => expect(rig.handed).toHaveLength(50));
      // Only time makes the stream's end a routine one, and shows that the leases outlast it.
      await sleep(5500);
      server.endStreams(rig.source.settings.subscription);
      await sleep(adapter.lockDuration + 500);
      expect(rig.handed).toHaveLength(50);
      rig.storage.fault = undefined;
      await eventually(() => expect(rig.inputs).toEqual(numbered(120)));
      expect(await reportOf(nexjob)).toMatchObject({ duplicates: 0, lastError: { message: 'the disk is full' } });
    },
  );

  scenario(
    "takes a short name in the project of the user's client, and leaves that as it was",
    {},
    async (rig, { expect }) => {
      const { settings } = rig.source;
      const client = new PubSub(settings.clientOptions);
      const before = { ...client.options };
      Object.assign(settings, {
        client,
        clientOptions: undefined,
        subscription: settings.subscription.split('/').at(-1),
      });
      await rig.publish([{ body: Buffer.from('x'), group: 'a', headers: { googclient_traceparent: TRACEPARENT } }]);
      const nexjob = await rig.start();
      await eventually(() => expect(rig.runs).toHaveLength(1));
      expect(rig.runs[0].ctx).toMatchObject({
        trace: { traceparent: TRACEPARENT },
        message: { system: 'gcp_pubsub', source: settings.subscription, key: 'a' },
      });
      await nexjob.stop();
      expect(client.isOpen).toBe(true);
      expect(client.options).toEqual(before);
    },
  );

  scenario(
    'the broker itself counts deliveries, and dead-letters at the limit',
    { deadLetter: true },
    async (rig, { expect }) => {
      await rig.publish(['refused']);
      await eventually(async () => {
        await rig.source.peek(rig.source.settings.subscription);
        expect(await rig.source.deadLetters()).toEqual([Buffer.from('refused')]);
      });
    },
  );

  scenario('says so if the broker never answers', { faulty: true }, async (rig, { expect }) => {
    rig.source.proxy.stall();
    const nexjob = await rig.start();
    await eventually(async () => expect((await reportOf(nexjob)).lastError?.message).toMatch(/DEADLINE_EXCEEDED/));
  });

  scenario('pulls again once a deleted subscription is back', {}, async (rig, { expect }) => {
    const { subscriber, topic, settings } = rig.source;
    const nexjob = await rig.start();
    await eventually(async () => expect((await reportOf(nexjob)).state).toBe('running'));
    await subscriber.deleteSubscription({ subscription: settings.subscription });
    await eventually(async () => expect((await reportOf(nexjob)).lastError?.message).toMatch(/NOT_FOUND/));
    await subscriber.createSubscription({ name: settings.subscription, topic });
    await rig.publish(['back']);
    await eventually(() => expect(rig.inputs).toEqual(['back']));
  });

  scenario(
    'a dead letter carries its reason, and is a failed job if nobody subscribes',
    { deadLetter: true },
    async (rig, { expect }) => {
      const { subscriber, dead, peek } = rig.source;
      const nexjob = await rig.start();
      await rig.publish([{ body: Buffer.from([0xff]), headers: { tenant: 'acme' } }]);
      const attributes = { tenant: 'acme', 'nexjob.error': 'The body is not UTF-8 text' };
      await eventually(async () => expect(await peek(dead.name)).toMatchObject([{ attributes }]));
      await subscriber.deleteSubscription({ subscription: dead.name });
      // The last check of the topic serves for this long.
      await sleep(5000);
      await rig.publish([{ body: Buffer.from([0xfe]) }]);
      const kept = { input: Buffer.from([0xfe]), error: { message: expect.stringContaining('has no subscription') } };
      await eventually(async () => expect((await nexjob.findJobs({ status: 'failed' })).jobs).toMatchObject([kept]));
    },
  );

  scenario('dead letters with different ordering keys all arrive', { deadLetter: true }, async (rig, { expect }) => {
    await rig.publish(numbered(5).map((group) => ({ body: Buffer.from([0xff]), group })));
    await rig.start();
    await eventually(async () => expect(await rig.source.backlog()).toBe(0));
    expect(await rig.source.deadLetters()).toHaveLength(5);
  });

  scenario('dead letters share their administrator calls', { deadLetter: true }, async (rig, { expect, skip }) => {
    if (!server.limitAdministratorCalls) skip('Only the stand-in has a quota');
    server.limitAdministratorCalls(rig.source.dead.topic, 5);
    await rig.publish(Array(120).fill({ body: Buffer.from([0xff]) }));
    await rig.start();
    await eventually(async () => expect(await rig.source.backlog()).toBe(0));
    expect(await rig.source.deadLetters()).toHaveLength(120);
  });

  scenario('receives although the quota of administrator calls is spent', {}, async (rig, { expect, skip }) => {
    if (!server.limitAdministratorCalls) skip('Only the stand-in has a quota');
    server.limitAdministratorCalls(rig.source.settings.subscription, 0);
    await rig.publish(['hello']);
    await rig.start();
    await eventually(() => expect(rig.inputs).toEqual(['hello']));
  });

  scenario('an acknowledgement that fails for a passing reason is sent again', {}, async (rig, { expect, skip }) => {
    if (!server.refuseAcknowledgement) skip('Only the stand-in refuses one on request');
    server.refuseAcknowledgement(rig.source.settings.subscription);
    await rig.publish(['once']);
    const nexjob = await rig.start();
    await eventually(async () => expect(await rig.source.backlog()).toBe(0));
    expect(await reportOf(nexjob)).toMatchObject({ stored: 1, duplicates: 0, lastError: undefined });
  });

  scenario('reports a key file that is missing', {}, async (rig, { expect }) => {
    const { clientOptions } = rig.source.settings;
    Object.assign(clientOptions, { emulatorMode: false, credentials: undefined, keyFilename: 'no-such-key.json' });
    const nexjob = await rig.start();
    await eventually(async () => expect((await reportOf(nexjob)).lastError?.message).toMatch(/no-such-key/));
  });

  scenario('the process ends after stop() although the broker is silent', { faulty: true }, async (rig, { expect }) => {
    await rig.publish(['hello']);
    const child = await rig.fork();
    await eventually(async () => expect(await rig.stored()).toEqual(['hello']));
    rig.source.proxy.stall();
    child.stop();
    expect(await child.exit).toBe(0);
  });
});

test.each([
  [{ subscription: 'projects/shop/topics/orders' }, /"subscription" must be a name, or projects/],
  [{ subscription: ' ' }, /"subscription" must be a name/],
  [{ ackDeadline: 60 }, /"ackDeadline" .* a number is milliseconds/],
  [{ client: {} }, /"client" must be a PubSub client/],
  [{ client: { getClientConfig() {} }, clientOptions: {} }, /not both/],
])('refuses %j', (options, message) => {
  expect(() => pubSubTrigger({ job: declareJob({ name: 'handle' }), subscription: 'orders', ...options })).toThrow(
    message,
  );
});
