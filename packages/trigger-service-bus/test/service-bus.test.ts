import { setTimeout as sleep } from 'node:timers/promises';
import { declareJob } from '@nexjob/core';
import { serviceBus } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { describeTrigger, eventually, numbered, scenarioFor } from '@nexjob/trigger-suite';
import { expect, test } from 'vitest';
import { serviceBusTrigger } from '../dist/index.js';
import { adapterFor } from './support.js';

const TRACEPARENT = '00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01';
const reportOf = async (nexjob) => (await nexjob.health()).triggers[0];
const inSession = (group) => (body) => ({ body: Buffer.from(body), group });

describeWith(serviceBus, 'on Service Bus', (server) => {
  const adapter = adapterFor(server);
  const scenario = scenarioFor(adapter);

  scenario("a session's lock is renewed while the store is down", { ordered: true }, async (rig, { expect }) => {
    await rig.publish(numbered(5).map(inSession('a')));
    rig.storage.fault = 'refusing';
    const nexjob = await rig.start();
    await eventually(() => expect(rig.handed).toHaveLength(5));
    // Only time can show that a lock is being renewed.
    await sleep(2 * adapter.lockDuration);
    await nexjob.stop();
    expect((await rig.source.peek()).map(({ deliveryCount }) => deliveryCount)).toEqual([0, 0, 0, 0, 0]);
    expect(rig.handed).toHaveLength(5);
  });

  describeTrigger(adapter);

  scenario(
    'waits for sessions, and takes more than it reads at once',
    { ordered: true, subscribed: true },
    async (rig, { expect }) => {
      const nexjob = await rig.start();
      // Long enough for the first wait for a session to time out.
      await sleep(6000);
      for (const group of numbered(5)) await rig.publish([inSession(group)(group)]);
      await eventually(() => expect(rig.inputs).toEqual(numbered(5)));
      expect(rig.runs.map(({ ctx }) => ctx.message.key).sort()).toEqual(numbered(5));
      expect(await reportOf(nexjob)).toMatchObject({ state: 'running', lastError: undefined });
    },
  );

  scenario('the process ends after stop() while it waits for a session', { ordered: true }, async (rig, { expect }) => {
    await rig.publish([inSession('a')('hello')]);
    const child = await rig.fork();
    await eventually(async () => expect(await rig.stored()).toEqual(['hello']));
    child.stop();
    expect(await child.exit).toBe(0);
  });

  scenario(
    'sessions are read again after the connection is lost',
    { ordered: true, faulty: true },
    async (rig, { expect }) => {
      const nexjob = await rig.start();
      await rig.publish([inSession('a')('one')]);
      await eventually(() => expect(rig.inputs).toEqual(['one']));
      rig.source.cut();
      await eventually(async () => expect((await reportOf(nexjob)).state).toBe('reconnecting'));
      rig.source.resume();
      await rig.publish([inSession('a')('two')]);
      await eventually(() => expect(rig.inputs).toEqual(['one', 'two']));
    },
  );

  scenario(
    "reads a subscription with the user's client, and leaves it open",
    { subscribed: true },
    async (rig, { expect }) => {
      const { client, sender, settings } = rig.source;
      Object.assign(settings, { connectionString: undefined, client });
      const nexjob = await rig.start();
      const applicationProperties = { 'Diagnostic-Id': TRACEPARENT, count: 3, at: new Date(0) };
      await sender.sendMessages({ body: Buffer.from('x'), subject: 'placed', applicationProperties });
      await eventually(() => expect(rig.runs).toHaveLength(1));
      expect(rig.runs[0].ctx).toMatchObject({
        trace: { traceparent: TRACEPARENT },
        message: {
          system: 'servicebus',
          source: `${settings.topic}/Subscriptions/jobs`,
          headers: { count: '3', at: '1970-01-01T00:00:00.000Z', 'amqp.subject': 'placed' },
        },
      });
      await nexjob.stop();
      expect(await rig.source.backlog()).toBe(0);
    },
  );

  scenario(
    'an AMQP value is taken if it is text, and each dead letter has its own reason',
    {},
    async (rig, { expect }) => {
      for (const [bodyType, body] of [
        ['value', '"text"'],
        ['value', { a: 1 }],
        ['sequence', [1]],
      ]) {
        await rig.source.sender.sendMessages({ bodyType, body });
      }
      await rig.start();
      const reasons = async () => (await rig.source.peek('deadLetter')).map((each) => each.deadLetterErrorDescription);
      await eventually(async () =>
        expect(await reasons()).toEqual(
          ['value', 'sequence'].map((type) => `The body is an AMQP ${type} that is not text`),
        ),
      );
      await eventually(() => expect(rig.inputs).toEqual(['"text"']));
    },
  );

  for (const ordered of [false, true]) {
    const name = `waits out throttling ${ordered ? 'with' : 'without'} sessions, and has no message delivered again`;
    scenario(name, { ordered }, async (rig, { expect, skip }) => {
      const { entity } = rig.source;
      if (!entity) skip('Only the stand-in throttles on request');
      const publish = (body) => rig.publish([{ body, group: ordered ? 'a' : undefined }]);
      for (const kind of ['peek', 'attach', 'renew', 'settle']) entity.throttled.add(kind);
      rig.storage.fault = 'refusing';
      await publish(Buffer.from('one'));
      const nexjob = await rig.start();
      await eventually(() => expect([...entity.throttled]).toEqual(['settle']));
      rig.storage.fault = undefined;
      await eventually(() => expect(entity.entries.size).toBe(0));
      expect(await reportOf(nexjob)).toMatchObject({ state: 'running', lastError: { message: 'the disk is full' } });

      entity.throttled.add('settle');
      await publish(Buffer.from([0xff]));
      await eventually(() => expect(entity.deadLetters).toHaveLength(1));
      expect([rig.handed.length, await rig.stored()]).toEqual([2, ['one']]);
    });
  }

  scenario('the broker itself counts deliveries, and dead-letters at the limit', {}, async (rig, { expect }) => {
    await rig.publish(['refused']);
    const receiver = rig.source.client.createReceiver(rig.source.settings.queue);
    for (let deliveries = 0; deliveries < 10; deliveries++) {
      await receiver.abandonMessage((await receiver.receiveMessages(1))[0]);
    }
    expect(await rig.source.peek('deadLetter')).toMatchObject([{ deadLetterReason: 'MaxDeliveryCountExceeded' }]);
  });

  scenario('says so if the entity is missing or needs sessions', { ordered: true }, async (rig, { expect }) => {
    rig.source.settings.sessions = false;
    const plain = await rig.start();
    rig.source.settings.queue = 'nexjob-missing';
    const missing = await rig.start();
    await eventually(async () => expect((await reportOf(plain)).lastError?.message).toMatch(/session/i));
    await eventually(async () => expect((await reportOf(missing)).lastError?.message).toMatch(/not.(be.)?found/i));
  });
});

const job = declareJob({ name: 'handle' });
const connectionString = 'Endpoint=sb://shop.servicebus.windows.net/;SharedAccessKeyName=k;SharedAccessKey=secret';

test('identities count within the namespace, whichever key is used', () => {
  const scopeOf = (text) => serviceBusTrigger({ job, connectionString: text, queue: 'orders' }).scope;
  expect(scopeOf(` ${connectionString}2\n`)).toBe(scopeOf(connectionString));
  expect(scopeOf(connectionString.replace('shop', 'bank'))).not.toBe(scopeOf(connectionString));
});

test.each([
  [{ connectionString: undefined }, /either "connectionString" or "client"/],
  [{ connectionString: 'SharedAccessKey=secret' }, /^(?!.*secret).*"connectionString" must be like/],
  [{ connectionString: 'secret' }, /^(?!.*secret).*"connectionString" must be like/],
  [{ queue: undefined, topic: 'orders' }, /"topic" and "subscription"/],
  [{ subscription: 'jobs' }, /either "queue", or/],
  [{ prefetch: 0 }, /"prefetch" must be a whole number/],
])('refuses %j', (options, message) => {
  expect(() => serviceBusTrigger({ job, connectionString, queue: 'orders', ...options })).toThrow(message);
});
