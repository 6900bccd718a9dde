import { declareJob } from '@nexjob/core';
import { Kafka } from 'kafkajs';
import Broker from 'kafkajs/src/broker/index.js';
import Batch from 'kafkajs/src/consumer/batch.js';
import RequestQueue from 'kafkajs/src/network/requestQueue/index.js';
import Encoder from 'kafkajs/src/protocol/encoder.js';
import fetchApi from 'kafkajs/src/protocol/requests/fetch/index.js';
import { compressSync } from 'snappy';
import { expect, test } from 'vitest';
import { DECOMPRESSORS } from '../src/codecs.js';
import { kafkaTrigger } from '../src/index.js';
import { repairKafkaJs } from '../src/repairs.js';
import { Sender } from '../src/sender.js';

const valid = { job: declareJob({ name: 'job' }), brokers: ' a:9092, b:9092,', topic: 'orders', groupId: 'g' };

test.each([
  [{ brokers: undefined }, 'give either "brokers" or "client"'],
  [{ brokers: [] }, '"brokers" must list'],
  [{ brokers: 'kafka://a:9092' }, '"brokers" must list'],
  [{ topic: 'two words' }, `"topic" must be a topic's name`],
  [{ groupId: undefined }, '"groupId" is required'],
  [{ deadLetterTopic: 'orders' }, '"deadLetterTopic" must not be "topic"'],
  [{ queue: 'a' }, 'unknown option "queue"'],
])('the trigger refuses %j', (change, message) => {
  expect(() => kafkaTrigger({ ...valid, ...change })).toThrow(message);
});

test("a group reads only one topic through a client of the user's", () => {
  const shared = { ...valid, brokers: undefined, client: new Kafka({ brokers: ['127.0.0.1:9092'] }) };
  for (const change of [{}, {}, { topic: 'refunds', groupId: 'h' }]) kafkaTrigger({ ...shared, ...change });
  expect(() => kafkaTrigger({ ...shared, topic: 'refunds' })).toThrow('group "g" already reads "orders"');
});

test('no record of an aborted transaction is read', async () => {
  const [ZERO, COMMIT] = [Buffer.from([0, 0, 0, 0]), Buffer.from([0, 0, 0, 1])];
  const log = [
    ['2', 'aborted, and begun before the fetch'],
    ['1', 'aborted, with the key of a marker', ZERO],
    ['3', 'committed'],
    ['1', 'aborted'],
    ['1', undefined, ZERO],
    ['1', 'committed later'],
    ['1', undefined, COMMIT],
    ['2', 'aborted, and last'],
  ];
  const partition = {
    abortedTransactions: [
      { producerId: '1', firstOffset: '3' },
      { producerId: '2', firstOffset: '7' },
    ],
    messages: log.map(([producerId, value, key = null], index) => ({
      offset: String(10 + index),
      key,
      value,
      isControlRecord: !value,
      batchContext: { producerId, inTransaction: true },
    })),
  };
  repairKafkaJs();
  const connectionPool = { send: async () => ({ responses: [{ partitions: [partition] }] }) };
  const broker = new Broker({ connectionPool, logger: { namespace() {} } });
  broker.lookupRequest = () => () => ({});
  const { responses } = await broker.fetch({ topics: [] });
  const batch = new Batch('orders', '10', responses[0].partitions[0]);
  expect(batch.messages.map(({ value }) => value)).toEqual(['committed', 'committed later']);
  expect(batch.lastOffset()).toBe('17');
});

test.each([4, 5, 6, 7, 8, 9, 10, 11])('a fetch of version %i moves past whole empty batches only', async (version) => {
  const emptyBatch = (firstOffset, lastOffsetDelta) => {
    const batch = Buffer.alloc(61);
    batch.writeBigInt64BE(firstOffset);
    batch.writeInt32BE(49, 8);
    batch.writeInt8(2, 16);
    batch.writeInt32BE(lastOffsetDelta, 23);
    return batch;
  };
  const partition = (batches) => {
    const fields = new Encoder().writeInt32(0).writeInt16(0).writeInt64(100).writeInt64(100);
    if (version >= 5) fields.writeInt64(0);
    fields.writeArray([new Encoder().writeInt64(7).writeInt64(3)]);
    if (version >= 11) fields.writeInt32(-1);
    return fields.writeBytes(Buffer.concat(batches));
  };
  const reply = new Encoder().writeInt32(0);
  if (version >= 7) reply.writeInt16(0).writeInt32(0);
  const partitions = [[emptyBatch(10n, 4), emptyBatch(15n, 9).subarray(0, 55)], [], [emptyBatch(10n, 30)]];
  reply.writeArray([new Encoder().writeString('orders').writeArray(partitions.map(partition))]);

  repairKafkaJs();
  const { responses } = await fetchApi.protocol({ version })({ topics: [] }).response.decode(reply.buffer);
  expect(responses[0].partitions.map(({ messages }) => messages.map(({ offset }) => offset))).toEqual([
    ['14'],
    [],
    ['40'],
  ]);
});

test("reads Snappy in the blocks that Java's clients write", async () => {
  const block = (text) => {
    const compressed = compressSync(text);
    return [Buffer.from([0, 0, 0, compressed.length]), compressed];
  };
  const header = Buffer.from('82534e41505059000000000100000001', 'hex');
  expect(String(await DECOMPRESSORS.Snappy(Buffer.concat([header, ...block('one '), ...block('two')])))).toBe(
    'one two',
  );
});

test('an idle connection sets no timer', () => {
  repairKafkaJs();
  const queue = new RequestQueue({});
  queue.checkPendingRequests();
  expect(queue.throttleCheckTimeoutId).toBeNull();
});

test.each([
  ['MESSAGE_TOO_LARGE', 'NonRetryableError'],
  ['UNKNOWN_TOPIC_OR_PARTITION', 'Error'],
  ['NOT_ENOUGH_REPLICAS', 'Error'],
])('a send that Kafka answers with %s throws a %s', async (type, name) => {
  const cause = Object.assign(new Error('refused'), { type });
  const error = Object.assign(new Error('wrapped', { cause }), { name: 'KafkaJSNumberOfRetriesExceeded' });
  const sender = new Sender({ producer: () => ({ connect: async () => {}, send: () => Promise.reject(error) }) });
  await expect(sender.send('orders', { value: '' })).rejects.toMatchObject({ name });
});
