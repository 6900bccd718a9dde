import { crc32 } from 'node:zlib';
import {
  type BrokerMessage,
  ConfigurationError,
  checkTriggerOptions,
  chunks,
  type Intake,
  ignore,
  label,
  sdkOptions,
  type Trigger,
  type TriggerOptions,
  whenAborted,
  wholeNumber,
} from '@nexjob/core/trigger';
import type { ConsumerConfig, EachBatchPayload, KafkaMessage } from 'kafkajs';
import * as v from 'valibot';
import {
  Client,
  CONNECTION_FIELDS,
  checkConnection,
  type KafkaConnectionOptions,
  rootOf,
  topicName,
} from './client.js';
import { registerCodecs } from './codecs.js';
import { bySubscription, claimGroup, positionsOf, startNewGroupAtEnd } from './group.js';
import { Sender } from './sender.js';
import { watchForStalls } from './stalls.js';

/** How many partitions are stored at once, so that they share writes. */
const PARTITIONS_AT_ONCE = 8;
/** How often kafkajs is asked for a heartbeat during a slow write. It sends only one in each `heartbeatInterval`. */
const HEARTBEAT_CHECK = 500;
/** kafkajs's default. */
const SESSION_TIMEOUT = 30_000;

/** What `kafkaTrigger` takes. */
export interface KafkaTriggerOptions extends TriggerOptions, KafkaConnectionOptions {
  topic: string;
  groupId: string;
  /** Whether a group that has no offset in the topic starts at the earliest record, or at the end. True by default. */
  fromBeginning?: boolean | undefined;
  /** The most messages of one partition that are on their way to the store. 1,000 by default. */
  prefetch?: number | undefined;
  /** Where rejected messages go. */
  deadLetterTopic?: string | undefined;
  /** For kafkajs's `consumer`. */
  consumerOptions?: Omit<ConsumerConfig, 'groupId'> | undefined;
}

const FIELDS = {
  ...CONNECTION_FIELDS,
  topic: topicName,
  groupId: label(255),
  fromBeginning: v.optional(v.boolean(), true),
  prefetch: v.optional(wholeNumber(1, 100_000), 1000),
  deadLetterTopic: v.optional(topicName),
  consumerOptions: sdkOptions<Omit<ConsumerConfig, 'groupId'>>(),
};

type Config = v.InferOutput<v.ObjectSchema<typeof FIELDS, undefined>>;

/** Makes a job of each record of a Kafka topic. */
export function kafkaTrigger(given: KafkaTriggerOptions): Trigger {
  const { options, ...config } = checkTriggerOptions('kafkaTrigger', FIELDS, given);
  checkConnection('kafkaTrigger', config);
  if (config.deadLetterTopic === config.topic) {
    throw new ConfigurationError('kafkaTrigger: "deadLetterTopic" must not be "topic"');
  }
  if (config.client) claimGroup(config.client, config.groupId, config.topic);
  registerCodecs();
  return { system: 'kafka', source: config.topic, options, run: (intake) => consume(config, intake) };
}

async function consume(config: Config, intake: Intake): Promise<void> {
  const { topic, groupId, fromBeginning, consumerOptions } = config;
  const client = new Client(config);
  const sender = new Sender(client.kafka);
  const consumer = client.kafka.consumer({
    // A stop waits for the fetch that is open.
    maxWaitTimeInMs: 500,
    allowAutoTopicCreation: false,
    partitionAssigners: [bySubscription],
    ...consumerOptions,
    groupId,
    retry: { retries: 2, ...consumerOptions?.retry, restartOnFailure: async () => false },
  });
  // `run` resolves even if joining has failed: only this event tells.
  const crashed = new Promise((_, reject) => consumer.on('consumer.crash', ({ payload }) => reject(payload.error)));
  const admin = client.kafka.admin({ retry: { retries: 2 } });
  const readPositions = () => admin.connect().then(() => positionsOf(admin, groupId, topic));
  let assigned: readonly number[] = [];

  async function join() {
    await consumer.connect();
    if (!fromBeginning) await startNewGroupAtEnd(consumer, topic, await readPositions());
    await consumer.subscribe({ topics: [topic], fromBeginning: true });
    if (intake.signal.aborted) return;
    consumer.on('consumer.group_join', ({ payload }) => {
      assigned = payload.memberAssignment[topic] ?? [];
      intake.connected();
    });
    await consumer.run({
      eachBatchAutoResolve: false,
      // Otherwise a fetch that holds only transaction markers or empty batches is not committed, and shows as lag.
      autoCommitThreshold: 1,
      partitionsConsumedConcurrently: PARTITIONS_AT_ONCE,
      eachBatch: (payload) => storeBatch(payload, config, intake, sender),
    });
  }

  const ownPositions = async () => (await readPositions()).filter(({ partition }) => assigned.includes(partition));
  const ended = new AbortController();
  const signal = AbortSignal.any([intake.signal, ended.signal]);
  const watching = watchForStalls(
    ownPositions,
    (consumerOptions?.sessionTimeout ?? SESSION_TIMEOUT) / 2,
    intake,
    signal,
  );
  const joining = join();
  try {
    await Promise.race([joining.then(() => crashed), crashed, whenAborted(intake.signal)]);
  } catch (error) {
    throw rootOf(error);
  } finally {
    ended.abort();
    // Disconnecting waits for the batches in hand and commits them, but would not stop a consumer that is joining.
    const leaving = joining.catch(ignore).then(() => consumer.disconnect());
    await client.close(
      Promise.allSettled([
        leaving.finally(() => sender.close()),
        watching.then(() => joining.catch(ignore)).then(() => admin.disconnect()),
      ]),
    );
  }
}

/** Resolves an offset only once everything up to it is stored. kafkajs commits what is resolved. */
async function storeBatch(payload: EachBatchPayload, config: Config, intake: Intake, sender: Sender): Promise<void> {
  const { batch, heartbeat, resolveOffset } = payload;
  for (const records of chunks(batch.messages, config.prefetch)) {
    await withHeartbeats(intake.ready(), heartbeat);
    if (intake.signal.aborted || !payload.isRunning() || payload.isStale()) return;
    const storing = records.map((record) => intake.store(read(record, batch.partition, config, sender)));
    const verdicts = await withHeartbeats(Promise.all(storing), heartbeat);
    if (verdicts.includes('released')) return;
    resolveOffset(records.at(-1)!.offset);
    await heartbeat();
  }
}

/**
 * Sends heartbeats during `work`, which kafkajs does not. A failed one is thrown, since it may
 * announce a rebalance.
 */
function withHeartbeats<T>(work: Promise<T>, heartbeat: () => Promise<void>): Promise<T> {
  let timer: NodeJS.Timeout;
  return new Promise<T>((resolve, reject) => {
    timer = setInterval(() => heartbeat().catch(reject), HEARTBEAT_CHECK);
    work.then(resolve, reject);
  }).finally(() => clearInterval(timer));
}

function read(record: KafkaMessage, partition: number, config: Config, sender: Sender): BrokerMessage {
  const { key, value, offset, timestamp, headers = {} } = record;
  const { topic, deadLetterTopic } = config;
  const body = value ?? '';
  const id = `${partition}:${offset}`;
  const deadLetter = (reason: string) =>
    sender.send(deadLetterTopic!, {
      key,
      value,
      headers: { ...headers, 'nexjob.error': reason, 'nexjob.origin': `${topic}:${id}` },
    });
  return {
    id,
    // Offsets alone are not unique: a recreated topic, or one of the same name in another cluster, uses them again.
    identity: `${id}:${timestamp}:${crc32(body)}`,
    body,
    key,
    headers: Object.fromEntries(
      Object.entries(headers).map(([name, each]) => [name, Array.isArray(each) ? each.at(-1) : each]),
    ),
    orderingKey: `${topic}:${partition}`,
    deadLetter: deadLetterTopic ? deadLetter : undefined,
  };
}
