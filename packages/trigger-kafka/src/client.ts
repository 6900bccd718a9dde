import { setMaxListeners } from 'node:events';
import { connect as connectPlain, isIP } from 'node:net';
import { connect as connectTls } from 'node:tls';
import { ConfigurationError, objectWith, sdkOptions, seeOff } from '@nexjob/core/trigger';
import kafkajs, { type ISocketFactory, type Kafka, type KafkaConfig } from 'kafkajs';
import * as v from 'valibot';
import { repairKafkaJs } from './repairs.js';

/** How long disconnecting may take. It first waits for a join that is under way, which takes at least 3 seconds. */
const CLOSE_TIMEOUT = 8000;

/** The part of a kafkajs `Kafka` that is used. */
export type KafkaClient = Pick<Kafka, 'admin' | 'consumer' | 'producer'>;

/** How to reach Kafka: by `brokers`, or through your own `client`. */
export interface KafkaConnectionOptions {
  /** `host:port` of some brokers, as a list or with commas between them. */
  brokers?: readonly string[] | string | undefined;
  /** For kafkajs's `new Kafka`: `ssl`, `sasl`, `clientId` and the rest. */
  clientOptions?: Omit<KafkaConfig, 'brokers'> | undefined;
  /** A kafkajs `Kafka`. Only what is made from it is closed. */
  client?: KafkaClient | undefined;
}

const BROKERS_RULE = 'must list at least one broker, each as host:port';

export const CONNECTION_FIELDS = {
  brokers: v.optional(
    v.pipe(
      v.union([v.string(), v.array(v.string())], BROKERS_RULE),
      v.transform((given) => [given].flat().flatMap((text) => text.split(/[\s,]+/).filter(Boolean))),
      v.check((list) => list.length > 0 && list.every((each) => /^[^:/]+:\d+$/.test(each)), BROKERS_RULE),
    ),
  ),
  clientOptions: sdkOptions<Omit<KafkaConfig, 'brokers'>>(),
  client: v.optional(objectWith<KafkaClient>(['admin', 'consumer', 'producer'], 'must be a Kafka from kafkajs')),
};

export type ConnectionConfig = v.InferOutput<v.ObjectSchema<typeof CONNECTION_FIELDS, undefined>>;

export const topicName = v.pipe(
  v.string(),
  v.regex(/^[\w.-]{1,249}$/, "must be a topic's name: up to 249 letters, digits, dots, hyphens and underscores"),
);

export function checkConnection(where: string, { brokers, clientOptions, client }: ConnectionConfig): void {
  if (!brokers === !client) throw new ConfigurationError(`${where}: give either "brokers" or "client"`);
  if (client && clientOptions) throw new ConfigurationError(`${where}: "clientOptions" needs "brokers"`);
}

/** kafkajs cannot be made to give up on a silent broker, so its sockets are destroyed when a signal aborts. */
const socketsUntil =
  (signal: AbortSignal): ISocketFactory =>
  ({ host, port, ssl, onConnect }) => {
    const address = { host, port, signal };
    const servername = isIP(host) ? undefined : host;
    const socket = ssl ? connectTls({ servername, ...address, ...ssl }, onConnect) : connectPlain(address, onConnect);
    return socket.setKeepAlive(true, 60_000).setNoDelay();
  };

/** A client, ours or the user's, for one session. */
export class Client {
  readonly kafka: KafkaClient;
  private readonly sockets = new AbortController();

  constructor({ brokers = [], clientOptions, client }: ConnectionConfig) {
    repairKafkaJs();
    setMaxListeners(0, this.sockets.signal);
    this.kafka =
      client ??
      new kafkajs.Kafka({
        clientId: 'nexjob',
        connectionTimeout: 10_000,
        logLevel: clientOptions?.logCreator ? kafkajs.logLevel.INFO : kafkajs.logLevel.NOTHING,
        // The engine retries for longer, and shows why. kafkajs's nested retries would hide an outage for minutes.
        retry: { retries: 2, initialRetryTime: 200 },
        socketFactory: socketsUntil(this.sockets.signal),
        ...clientOptions,
        brokers,
      });
  }

  /** Waits a while for `disconnecting`, and then ends whatever is still open. */
  async close(disconnecting: Promise<unknown>): Promise<void> {
    await seeOff(disconnecting, CLOSE_TIMEOUT);
    this.sockets.abort();
  }
}

/** The original error, since the messages of the errors that kafkajs wraps around it do not name the cause. */
export const rootOf = (error: unknown): unknown =>
  error instanceof Error && error.name.startsWith('KafkaJS') && error.cause ? rootOf(error.cause) : error;
