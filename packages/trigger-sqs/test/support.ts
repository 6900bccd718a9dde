import { randomUUID } from 'node:crypto';
import { SQS } from '@aws-sdk/client-sqs';
import { startProxy } from '@nexjob/test-servers';

const { NEXJOB_TEST_SQS_REGION, NEXJOB_TEST_SQS_ACCESS_KEY_ID, NEXJOB_TEST_SQS_SECRET_ACCESS_KEY } = process.env;

/** Credentials are always given, so that the SDK looks for none. */
const optionsFor = (endpoint) => ({
  endpoint,
  useQueueUrlAsEndpoint: false,
  region: NEXJOB_TEST_SQS_REGION ?? 'us-east-1',
  credentials: {
    accessKeyId: NEXJOB_TEST_SQS_ACCESS_KEY_ID ?? 'test',
    secretAccessKey: NEXJOB_TEST_SQS_SECRET_ACCESS_KEY ?? 'test',
  },
});

const attributesOf = (headers) =>
  Object.fromEntries(Object.entries(headers).map(([name, StringValue]) => [name, { DataType: 'String', StringValue }]));

/** The shared suite's adapter. */
export const adapterFor = (server) => ({
  module: new URL('./make-trigger.mjs', import.meta.url),
  identifies: true,
  lacks: ['bytes', 'emptyBodies', 'oddHeaders'],
  lockDuration: 4000,
  async createSource({ ordered, deadLetter, faulty } = {}) {
    const client = new SQS(optionsFor(server.url));
    const created = [];
    const create = async (attributes = {}) => {
      const { QueueUrl } = await client.createQueue({
        QueueName: `nexjob-test-${randomUUID()}${ordered ? '.fifo' : ''}`,
        Attributes: { ...attributes, ...(ordered && { FifoQueue: 'true' }) },
      });
      created.push(QueueUrl);
      return QueueUrl;
    };
    const describe = async (QueueUrl) =>
      (await client.getQueueAttributes({ QueueUrl, AttributeNames: ['All'] })).Attributes;
    const dead = deadLetter && (await create());
    const redrive = dead && { deadLetterTargetArn: (await describe(dead)).QueueArn, maxReceiveCount: 5 };
    const QueueUrl = await create(redrive ? { RedrivePolicy: JSON.stringify(redrive) } : {});
    const proxy = faulty ? await startProxy(server.url) : undefined;
    const taken = new Map();
    const takeDead = async () => {
      const request = { QueueUrl: dead, MaxNumberOfMessages: 10, MessageAttributeNames: ['All'] };
      for (const message of (await client.receiveMessage(request)).Messages ?? [])
        taken.set(message.MessageId, message);
      return [...taken.values()];
    };
    return {
      settings: {
        queueUrl: QueueUrl,
        clientOptions: optionsFor((proxy ?? server).url),
        concurrency: 2,
        waitTime: '1s',
        visibilityTimeout: '4s',
      },
      async publish(messages) {
        for (let start = 0; start < messages.length; start += 10) {
          const Entries = messages.slice(start, start + 10).map(({ body, headers, group, ...rest }, index) => ({
            Id: String(index),
            MessageBody: body.toString(),
            MessageAttributes: headers && attributesOf(headers),
            ...(group && { MessageGroupId: group, MessageDeduplicationId: randomUUID() }),
            ...rest,
          }));
          const { Failed } = await client.sendMessageBatch({ QueueUrl, Entries });
          if (Failed?.length) throw new Error(JSON.stringify(Failed));
        }
      },
      async backlog() {
        const counts = await describe(QueueUrl);
        return Number(counts.ApproximateNumberOfMessages) + Number(counts.ApproximateNumberOfMessagesNotVisible);
      },
      deadLetters: dead ? async () => (await takeDead()).map(({ Body }) => Buffer.from(Body)) : undefined,
      cut: proxy?.cut,
      resume: proxy?.resume,
      async close() {
        await Promise.all([...created.map((QueueUrl) => client.deleteQueue({ QueueUrl })), proxy?.stop()]);
        client.destroy();
      },
      client,
      dead,
      takeDead,
      proxy,
    };
  },
});
