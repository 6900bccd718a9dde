import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import type { ServerDuplexStream, ServiceDefinition, sendUnaryData } from '@grpc/grpc-js';
import { freePort } from '../ports.js';
import { fromEnvironment, LOOPBACK, type Server } from '../server.js';
import { type Published, type Settings, Subscription } from './pubsub-subscription.js';

const INVALID_ARGUMENT = 3;
const NOT_FOUND = 5;
const RESOURCE_EXHAUSTED = 8;
const FAILED_PRECONDITION = 9;
const UNAVAILABLE = 14;

type Stream = ServerDuplexStream<Opening, object>;
type Opening = { subscription: string; streamAckDeadlineSeconds: number; maxOutstandingMessages: number };
type Acknowledgement = { subscription: string; ackIds: string[]; ackDeadlineSeconds: number };

/** A stand-in for Pub/Sub. */
export interface PubSubStandIn extends Server {
  /** How many of a subscription's messages have not been acknowledged, leased ones too. */
  backlog(subscription: string): number;
  /** Ends a subscription's streams, as Pub/Sub does from time to time. */
  endStreams(subscription: string): void;
  /** Refuses a subscription's next acknowledgement as out of order, as one with exactly-once delivery may. */
  refuseAcknowledgement(subscription: string): void;
  /** Allows only this many more administrator calls about a topic or subscription, as the project's quota would. */
  limitAdministratorCalls(resource: string, calls: number): void;
}

/** The emulator that `NEXJOB_TEST_PUBSUB_URL` names, else a new stand-in. */
export async function pubSub(): Promise<Server | PubSubStandIn> {
  return fromEnvironment('PUBSUB') ?? startPubSubStandIn();
}

const unary =
  <T>(handle: (request: T) => unknown) =>
  ({ request }: { request: T }, reply: sendUnaryData<unknown>) => {
    try {
      reply(null, handle(request) ?? {});
    } catch (error) {
      reply(error as Error);
    }
  };

const missing = (name: string) => Object.assign(new Error(`Resource not found: ${name}`), { code: NOT_FOUND });

/** A protocol buffer's field of text or bytes, shorter than 16,384 bytes. */
function field(number: number, ...parts: (string | Buffer)[]): Buffer {
  const value = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([Buffer.from([(number << 3) | 2, 0x80 | (value.length & 0x7f), value.length >> 7]), value]);
}

/** A `google.rpc.Status` whose `ErrorInfo` says that each of a few ids came ahead of its turn. */
function unordered(ackIds: string[]): Buffer {
  const entries = ackIds.map((id) => field(3, field(1, id), field(2, 'TRANSIENT_FAILURE_UNORDERED_ACK_ID')));
  const info = [field(1, 'EXACTLY_ONCE_ACKID_FAILURE'), field(2, 'pubsub.googleapis.com'), ...entries];
  return field(3, field(1, 'type.googleapis.com/google.rpc.ErrorInfo'), field(2, ...info));
}

/** Starts a gRPC server in this process, built from the SDK's own protocol definitions. */
export async function startPubSubStandIn(): Promise<PubSubStandIn> {
  // Loaded here, since every other package's tests import this module too.
  const [grpc, { fromJSON }] = await Promise.all([import('@grpc/grpc-js'), import('@grpc/proto-loader')]);
  const protos = createRequire(import.meta.url)('@google-cloud/pubsub/build/protos/protos.json');
  const services = fromJSON(protos, { longs: Number, defaults: true });
  const topics = new Set<string>();
  const subscriptions = new Map<string, Subscription>();
  const streams = new Map<Stream, Opening>();
  const refusing = new Set<string>();
  const quotas = new Map<string, number>();
  let published = 0;
  let delivering: NodeJS.Immediate | undefined;

  function find(name: string): Subscription {
    if (!subscriptions.has(name)) throw missing(name);
    return subscriptions.get(name)!;
  }

  function spendQuota(resource: string): string {
    const left = quotas.get(resource) ?? Number.POSITIVE_INFINITY;
    if (left === 0) throw Object.assign(new Error('Quota exceeded: administrator'), { code: RESOURCE_EXHAUSTED });
    quotas.set(resource, left - 1);
    return resource;
  }

  function subscribersOf(topic: string): Subscription[] {
    if (!topics.has(topic)) throw missing(topic);
    return [...subscriptions.values()].filter(({ settings }) => settings.topic === topic);
  }

  function publish(topic: string, message: Published): string {
    const now = Date.now();
    const stamp = {
      messageId: `${++published}`,
      publishTime: { seconds: Math.floor(now / 1000), nanos: (now % 1000) * 1e6 },
    };
    for (const subscription of subscribersOf(topic)) subscription.add({ ...message, ...stamp });
    return stamp.messageId;
  }

  function deliverSoon() {
    if (delivering) return;
    delivering = setImmediate(() => {
      delivering = undefined;
      for (const [stream, { subscription, maxOutstandingMessages, streamAckDeadlineSeconds }] of streams) {
        const most = maxOutstandingMessages || Number.POSITIVE_INFINITY;
        const receivedMessages = find(subscription).lease(stream, most, streamAckDeadlineSeconds);
        if (receivedMessages.length > 0) stream.write({ receivedMessages });
      }
    });
  }

  function endStreams(name: string, error: object) {
    for (const [stream, { subscription }] of streams) {
      if (subscription === name && streams.delete(stream)) stream.emit('error', error);
    }
  }

  const server = new grpc.Server();
  server.addService(services['google.pubsub.v1.Publisher'] as ServiceDefinition, {
    createTopic: unary((topic: { name: string }) => topics.add(topic.name) && topic),
    listTopicSubscriptions: unary(({ topic }: { topic: string }) => ({
      subscriptions: subscribersOf(spendQuota(topic)).map(({ settings }) => settings.name),
    })),
    publish: unary(({ topic, messages }: { topic: string; messages: Published[] }) => {
      if (new Set(messages.map(({ orderingKey }) => orderingKey)).size > 1) {
        throw Object.assign(new Error('A request may have only one ordering key'), { code: FAILED_PRECONDITION });
      }
      return { messageIds: messages.map((message) => publish(topic, message)) };
    }),
  });
  server.addService(services['google.pubsub.v1.Subscriber'] as ServiceDefinition, {
    createSubscription: unary((settings: Settings) => {
      subscriptions.set(settings.name, new Subscription(settings, publish, deliverSoon));
      return settings;
    }),
    getSubscription: unary(({ subscription }: Opening) => find(spendQuota(subscription)).settings),
    deleteSubscription: unary(({ subscription }: Opening) => {
      subscriptions.delete(subscription);
      endStreams(subscription, missing(subscription));
    }),
    pull: unary(({ subscription, maxMessages }: { subscription: string; maxMessages: number }) => {
      const found = find(subscription);
      return { receivedMessages: found.lease({}, maxMessages, found.settings.ackDeadlineSeconds || 10) };
    }),
    acknowledge: unary(({ subscription, ackIds }: Acknowledgement) => {
      if (!refusing.delete(subscription)) return find(subscription).acknowledge(ackIds);
      const metadata = new grpc.Metadata();
      metadata.set('grpc-status-details-bin', unordered(ackIds));
      throw Object.assign(new Error('Some acknowledgement ids failed'), { code: INVALID_ARGUMENT, metadata });
    }),
    modifyAckDeadline: unary(({ subscription, ackIds, ackDeadlineSeconds }: Acknowledgement) =>
      find(subscription).modifyDeadline(ackIds, ackDeadlineSeconds),
    ),
    streamingPull(stream: Stream) {
      stream.once('data', (opening: Opening) => {
        if (subscriptions.has(opening.subscription)) streams.set(stream, opening);
        else stream.emit('error', missing(opening.subscription));
        deliverSoon();
      });
      stream.on('end', () => streams.delete(stream) && stream.end());
      stream.on('cancelled', () => streams.delete(stream));
    },
  });

  const address = `${LOOPBACK}:${await freePort()}`;
  await promisify(server.bindAsync.bind(server))(address, grpc.ServerCredentials.createInsecure());
  return {
    url: `http://${address}`,
    backlog: (subscription) => find(subscription).backlog,
    endStreams: (subscription) => endStreams(subscription, { code: UNAVAILABLE, details: 'Please try again' }),
    refuseAcknowledgement: (subscription) => void refusing.add(subscription),
    limitAdministratorCalls: (resource, calls) => void quotas.set(resource, calls),
    stop: async () => server.forceShutdown(),
  };
}
