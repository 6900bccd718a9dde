import { declareJob } from '@nexjob/core';
import { sqs } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { describeTrigger, eventually, numbered, scenarioFor } from '@nexjob/trigger-suite';
import { expect, test, vi } from 'vitest';
import { sqsTrigger } from '../dist/index.js';
import { adapterFor } from './support.js';

const reportOf = async (nexjob) => (await nexjob.health()).triggers[0];

/** Gives the trigger the source's client, with `intercept` in front of one command. */
function intercepting({ source: { client, settings } }, command, intercept) {
  const wrap =
    (next, { commandName }) =>
    (call) =>
      commandName === command ? intercept(call.input, (input) => next({ ...call, input })) : next(call);
  client.middlewareStack.add(wrap, { step: 'initialize' });
  Object.assign(settings, { client, clientOptions: undefined });
}

describeWith(sqs, 'on SQS', (server) => {
  const adapter = adapterFor(server);
  const scenario = scenarioFor(adapter);
  describeTrigger(adapter);

  scenario(
    'repeats the deletes of a batch that SQS failed, and reports those it refused',
    {},
    async (rig, { expect }) => {
      const sizes = [];
      intercepting(rig, 'DeleteMessageBatchCommand', async (input, send) => {
        if (sizes.push(input.Entries.length) > 1) return send(input);
        const [failed, refused, ...Entries] = input.Entries;
        const answer = await send({ ...input, Entries });
        answer.output.Failed = [
          { Id: failed.Id, Code: 'InternalError', SenderFault: false },
          { Id: refused.Id, Code: 'ReceiptHandleIsInvalid', SenderFault: true },
        ];
        return answer;
      });
      rig.source.settings.concurrency = 1;
      await rig.publish(numbered(5));
      const nexjob = await rig.start();
      await eventually(() => expect(sizes).toEqual([5, 1, 1]));
      await nexjob.stop();
      const lastError = { message: expect.stringMatching(/delete 1 .*ReceiptHandleIsInvalid/) };
      expect(await reportOf(nexjob)).toMatchObject({ stored: 5, duplicates: 1, lastError });
      expect(await rig.source.backlog()).toBe(0);
    },
  );

  scenario(
    "uses the user's client, needs no right to read attributes, and passes them on",
    {},
    async (rig, { expect }) => {
      intercepting(rig, 'GetQueueAttributesCommand', async () => {
        throw Object.assign(new Error('not allowed'), { name: 'AccessDenied' });
      });
      const destroy = vi.spyOn(rig.source.client, 'destroy');
      const StringValue = 'Root=1-0af76519-16cd43dd8448eb211c80319c;Parent=b7ad6b7169203331;Sampled=1';
      await rig.source.client.sendMessage({
        QueueUrl: rig.source.settings.queueUrl,
        MessageBody: 'x',
        MessageAttributes: {
          count: { DataType: 'Number', StringValue: '3' },
          bytes: { DataType: 'Binary', BinaryValue: Buffer.from([0xff]) },
        },
        MessageSystemAttributes: { AWSTraceHeader: { DataType: 'String', StringValue } },
      });
      const nexjob = await rig.start();
      await eventually(() => expect(rig.runs).toHaveLength(1));
      expect(rig.runs[0].ctx).toMatchObject({
        message: { system: 'aws_sqs', headers: { count: '3', bytes: '/w==' } },
        trace: { traceparent: '00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01' },
      });
      await nexjob.stop();
      expect(destroy).not.toHaveBeenCalled();
    },
  );

  scenario(
    'a FIFO dead letter carries its reason if there is room, and its group goes on',
    { ordered: true, deadLetter: true },
    async (rig, { expect }) => {
      rig.source.settings.deadLetterQueueUrl = rig.source.dead;
      const headers = { 'nexjob.job_type': 'nobody' };
      const full = { ...headers, ...Object.fromEntries(numbered(9).map((name) => [name, name])) };
      await rig.publish([
        { body: 'bad', group: 'a', headers },
        { body: 'full', group: 'b', headers: full },
        { body: 'good', group: 'a' },
      ]);
      await rig.start();
      await eventually(async () => expect(await rig.source.takeDead()).toHaveLength(2));
      const dead = Object.fromEntries((await rig.source.takeDead()).map((each) => [each.Body, each.MessageAttributes]));
      expect(dead.bad['nexjob.error'].StringValue).toMatch(/"nobody"/);
      expect(Object.keys(dead.full)).toHaveLength(10);
      await eventually(() => expect(rig.runs).toMatchObject([{ input: 'good', ctx: { message: { key: 'a' } } }]));
    },
  );

  scenario('an X-Ray header that is not sampled leaves the job to start its own trace', {}, async (rig, { expect }) => {
    const StringValue = 'Root=1-0af76519-16cd43dd8448eb211c80319c;Parent=b7ad6b7169203331;Sampled=0';
    // moto drops the system attributes of a batch.
    await rig.source.client.sendMessage({
      QueueUrl: rig.source.settings.queueUrl,
      MessageBody: 'x',
      MessageSystemAttributes: { AWSTraceHeader: { DataType: 'String', StringValue } },
    });
    await rig.start();
    await eventually(() => expect(rig.runs).toHaveLength(1));
    expect(rig.runs[0].ctx.trace).toBeUndefined();
  });

  for (const ordered of [false, true]) {
    scenario(
      `SQS itself moves a rejected message of a ${ordered ? 'FIFO' : 'standard'} queue, so that it can redrive it`,
      { ordered, deadLetter: true },
      async (rig, { expect }) => {
        const group = ordered ? 'a' : undefined;
        await rig.publish([
          { body: 'bad', group, headers: { 'nexjob.job_type': 'nobody' } },
          { body: 'good', group },
        ]);
        const nexjob = await rig.start();
        // A copy would have an id of its own.
        const original = () => ({ Body: 'bad', MessageId: rig.handed.find(({ body }) => body === 'bad').id });
        await eventually(async () => expect(await rig.source.takeDead()).toMatchObject([original()]));
        await eventually(() => expect(rig.inputs).toEqual(['good']));
        expect(await reportOf(nexjob)).toMatchObject({ stored: 1, rejected: 1 });
      },
    );
  }

  scenario('a message is a failed job if the redrive policy does not move it', {}, async (rig, { expect }) => {
    intercepting(rig, 'GetQueueAttributesCommand', async () => ({
      output: { Attributes: { RedrivePolicy: '{"maxReceiveCount":"2"}' } },
    }));
    await rig.publish([{ body: 'bad', headers: { 'nexjob.job_type': 'nobody' } }]);
    const nexjob = await rig.start();
    const kept = { input: 'bad', error: { message: expect.stringContaining('not moved the message after 3') } };
    await eventually(async () => expect((await nexjob.findJobs({ status: 'failed' })).jobs).toMatchObject([kept]));
  });

  scenario('a message is a failed job if its dead-letter queue is missing', {}, async (rig, { expect }) => {
    rig.source.settings.deadLetterQueueUrl = `${rig.source.settings.queueUrl}-missing`;
    await rig.publish([{ body: 'bad', headers: { 'nexjob.job_type': 'nobody' } }]);
    const nexjob = await rig.start();
    const kept = { input: 'bad', error: { message: expect.stringContaining('The dead-letter route failed') } };
    await eventually(async () => expect((await nexjob.findJobs({ status: 'failed' })).jobs).toMatchObject([kept]));
  });

  scenario('gives up on a call that is never answered', { faulty: true }, async (rig, { expect }) => {
    rig.source.proxy.stall();
    const nexjob = await rig.start();
    await eventually(async () =>
      expect((await reportOf(nexjob)).lastError?.message).toBe('SQS did not answer in time'),
    );
  });
});

const job = declareJob({ name: 'handle' });
const queueUrl = 'https://sqs.eu-west-1.amazonaws.com/123456789012/orders';

test('a URL as it is pasted names the same queue, and another region another', () => {
  const { source, scope } = sqsTrigger({ job, queueUrl });
  expect(source).toBe('orders');
  expect(sqsTrigger({ job, queueUrl: ` ${queueUrl}/\n` })).toMatchObject({ source, scope });
  expect(sqsTrigger({ job, queueUrl: queueUrl.replace('west-1', 'west-2') }).scope).not.toBe(scope);
});

test.each([
  [{ queueUrl: 'orders' }, /"queueUrl" must be a queue's URL/],
  [{ queueUrl: 'arn:aws:sqs:eu-west-1:123456789012:orders' }, /"queueUrl" must be a queue's URL/],
  [{ waitTime: 20 }, /"waitTime" .* a number is milliseconds/],
  [{ visibilityTimeout: '13h' }, /"visibilityTimeout" must be from/],
  [{ deadLetterQueueUrl: queueUrl }, /must not be "queueUrl"/],
  [{ client: { send() {} }, clientOptions: {} }, /not both/],
  [{ region: 'eu-west-1' }, /unknown option "region"/],
])('refuses %j', (options, message) => {
  expect(() => sqsTrigger({ job, queueUrl, ...options })).toThrow(message);
});
