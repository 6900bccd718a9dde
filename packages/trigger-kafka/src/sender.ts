import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, NonRetryableError } from '@nexjob/core/trigger';
import kafkajs, { type Message, type Producer, type ProducerConfig } from 'kafkajs';
import { type KafkaClient, rootOf } from './client.js';

/** Kafka's answers that no retry changes. An unknown topic is not one: it may be being created, or moved. */
const FINAL = ['INVALID_TOPIC_EXCEPTION', 'MESSAGE_TOO_LARGE', 'RECORD_LIST_TOO_LARGE', 'INVALID_RECORD'];
/** How old a producer's list of partitions may be. kafkajs keeps it for five minutes, and has no call to refresh it. */
const METADATA_MAX_AGE = 2000;

/** Publishes, and waits for every replica that is in sync. It connects when it needs to. */
export class Sender {
  /** One for each topic, since in kafkajs a topic that is missing fails the sends to all of a producer's others. */
  private readonly producers = new Map<string, { producer: Producer; connecting: Promise<void> }>();

  constructor(
    private readonly kafka: KafkaClient,
    private readonly options?: ProducerConfig,
  ) {}

  async send(topic: string, message: Message): Promise<void> {
    try {
      const { producer, connecting } = this.producerFor(topic);
      await connecting;
      // kafkajs leaves out, without an error, a message for a partition that it does not know.
      const write = async () => (await producer.send({ topic, messages: [message], acks: -1 })).length > 0;
      if (await write()) return;
      // The partition may be new, so try again once the list of partitions has surely expired.
      await sleep(METADATA_MAX_AGE + 100);
      if (!(await write())) throw new NonRetryableError(`Topic "${topic}" has no partition ${message.partition}`);
    } catch (error) {
      const cause = rootOf(error);
      const { type } = cause as { type?: string };
      if (!type) throw cause;
      const Refusal = FINAL.includes(type) ? NonRetryableError : Error;
      throw new Refusal(`Topic "${topic}" cannot take the message: ${messageOf(cause)}`, { cause });
    }
  }

  async close(): Promise<void> {
    const closing = [...this.producers.values()].map(({ producer, connecting }) =>
      connecting.then(() => producer.disconnect()),
    );
    await Promise.allSettled(closing);
  }

  private producerFor(topic: string) {
    let entry = this.producers.get(topic);
    if (!entry) {
      const createPartitioner = kafkajs.Partitioners.DefaultPartitioner;
      const metadataMaxAge = Math.min(this.options?.metadataMaxAge ?? METADATA_MAX_AGE, METADATA_MAX_AGE);
      const producer = this.kafka.producer({ createPartitioner, ...this.options, metadataMaxAge });
      entry = { producer, connecting: producer.connect() };
      entry.connecting.catch(() => this.producers.delete(topic));
      this.producers.set(topic, entry);
    }
    return entry;
  }
}
