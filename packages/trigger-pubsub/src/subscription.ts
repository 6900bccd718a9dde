import { randomUUID } from 'node:crypto';
import { type ClientConfig, type protos, v1 } from '@google-cloud/pubsub';
import { ignore } from '@nexjob/core/trigger';
import { forIds } from './settling.js';

/** A message as it was published. */
export type Published = protos.google.pubsub.v1.IPubsubMessage;

/** The SDK would retry a call for ten minutes. */
const ONCE = { timeout: 10_000, retry: null };
const PERMISSION_DENIED = 7;
const RESOURCE_EXHAUSTED = 8;
/**
 * How long one check of a dead-letter topic serves. Each spends one of a project's 6,000 administrator
 * calls a minute.
 */
const TOPIC_CHECK_LIFETIME = 5000;
/** Pub/Sub's limits: attributes on a message, and characters that always fit in the 1024 bytes of a value. */
const ATTRIBUTES = { count: 100, length: 340 };

/** The role that lets a service receive does not let it read settings. */
function unlessDenied(error: { code?: unknown }): [] {
  if (error.code !== PERMISSION_DENIED) throw error;
  return [];
}

async function requireSubscription(publisher: v1.PublisherClient, topic: string): Promise<void> {
  const [subscriptions] = await publisher
    .listTopicSubscriptions({ topic, pageSize: 1 }, { ...ONCE, autoPaginate: false })
    .catch(unlessDenied);
  if (subscriptions?.length === 0) throw new Error(`${topic} has no subscription, so it would drop the message`);
}

/**
 * One subscription's calls, each with a deadline, on connections of its own. It uses the SDK's lower layer, because the
 * upper one hides failed calls, and takes more messages whenever it reopens a stream, however many it holds.
 */
export class Subscription {
  private readonly options: ConstructorParameters<typeof v1.SubscriberClient>[0];
  private readonly subscriber: v1.SubscriberClient;
  /** Tells Pub/Sub that each stream carries on from the last. */
  private readonly clientId = randomUUID();
  private publisher: v1.PublisherClient | undefined;
  private policyTopic: string | undefined;
  private topicCheck: { topic: string; at: number; passed: Promise<void> } | undefined;

  constructor(
    readonly name: string,
    config: ClientConfig,
  ) {
    this.options = { ...config, port: config.port === undefined ? 443 : Number(config.port) };
    this.subscriber = new v1.SubscriberClient(this.options);
  }

  /** Connects, and gives the topic of the subscription's dead-letter policy, if there is one and we may read it. */
  async connect(): Promise<string | undefined> {
    // Any other call would make bad credentials an unhandled rejection.
    await this.subscriber.initialize();
    try {
      const [settings] = await this.subscriber.getSubscription({ subscription: this.name }, ONCE).catch(unlessDenied);
      this.policyTopic = settings?.deadLetterPolicy?.deadLetterTopic || undefined;
    } catch (error) {
      // The whole project shares the quota of administrator calls, and receiving does not need it.
      if ((error as { code?: unknown }).code !== RESOURCE_EXHAUSTED) throw error;
    }
    return this.policyTopic;
  }

  /** Opens a stream on which Pub/Sub keeps at most `prefetch` messages, or 100 MiB, unacknowledged. */
  pull(prefetch: number, ackDeadlineSeconds: number): ReturnType<v1.SubscriberClient['streamingPull']> {
    const headers = { 'x-goog-request-params': `subscription=${encodeURIComponent(this.name)}` };
    const stream = this.subscriber.streamingPull({ otherArgs: { headers } });
    stream.write({
      subscription: this.name,
      clientId: this.clientId,
      streamAckDeadlineSeconds: ackDeadlineSeconds,
      maxOutstandingMessages: prefetch,
      maxOutstandingBytes: 100 * 1024 * 1024,
    });
    return stream;
  }

  acknowledge(ids: readonly string[]): Promise<unknown> {
    return forIds(ids, (ackIds) => this.subscriber.acknowledge({ subscription: this.name, ackIds }, ONCE));
  }

  /** Zero gives the messages back. */
  setDeadline(ids: readonly string[], ackDeadlineSeconds: number): Promise<unknown> {
    return forIds(ids, (ackIds) =>
      this.subscriber.modifyAckDeadline({ subscription: this.name, ackIds, ackDeadlineSeconds }, ONCE),
    );
  }

  /** Publishes a copy. A refusal would carry no reason, and replays the later messages with its ordering key. */
  async deadLetter(topic: string, { data, attributes, orderingKey }: Published, reason: string): Promise<void> {
    this.publisher ??= new v1.PublisherClient(this.options);
    await this.publisher.initialize();
    const at = performance.now();
    if (this.topicCheck?.topic !== topic || at - this.topicCheck.at > TOPIC_CHECK_LIFETIME) {
      this.topicCheck = { topic, at, passed: requireSubscription(this.publisher, topic) };
    }
    await this.topicCheck.passed;
    const explained = { ...attributes, 'nexjob.error': reason.slice(0, ATTRIBUTES.length).replace(/\p{Cs}/gu, '') };
    const copy = {
      data,
      orderingKey,
      attributes: Object.keys(explained).length > ATTRIBUTES.count ? attributes : explained,
    };
    // The SDK would join copies into one request, which may have only one ordering key.
    await this.publisher.publish({ topic, messages: [copy] }, { ...ONCE, isBundling: false });
  }

  async close(): Promise<void> {
    await Promise.all([this.subscriber.close(), this.publisher?.close()]).catch(ignore);
  }
}
