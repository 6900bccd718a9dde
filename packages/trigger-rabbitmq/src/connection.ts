import { ConfigurationError, objectWith, sdkOptions, seeOff } from '@nexjob/core/trigger';
import { type Channel, type ChannelModel, connect, type SocketOptions } from 'amqplib';
import * as v from 'valibot';

/** How long the broker gets to accept a connection. */
const CONNECT_TIMEOUT = 10_000;
/** How long the broker gets to confirm a close or a cancel. */
const CLOSE_TIMEOUT = 2000;

/** The part of an amqplib connection that is used. */
export type Connection = Pick<ChannelModel, 'createChannel' | 'createConfirmChannel'>;

/** How to reach RabbitMQ: by `url`, or over your own `connection`. */
export interface RabbitMqConnectionOptions {
  /** `amqp://user:password@host:5672/vhost`, or `amqps://` for TLS. */
  url?: string | undefined;
  /** For amqplib's `connect`: certificates, `credentials`, `clientProperties`. */
  socketOptions?: SocketOptions | undefined;
  /** An amqplib connection, which stays yours to recover and to close. */
  connection?: Connection | undefined;
}

const URL_RULE = 'must be a URL that starts with amqp:// or amqps://';

export const CONNECTION_FIELDS = {
  url: v.optional(v.pipe(v.string(), v.trim(), v.regex(/^amqps?:\/\//i, URL_RULE), v.url(URL_RULE))),
  socketOptions: sdkOptions<SocketOptions>(),
  connection: v.optional(objectWith<Connection>(['createChannel'], 'must be an amqplib connection')),
};

/** A name that AMQP can carry. */
export const shortText = v.pipe(v.string(), v.maxBytes(255, 'must have at most 255 bytes'));

export function checkConnection(where: string, { url, socketOptions, connection }: RabbitMqConnectionOptions): void {
  if (!url === !connection) throw new ConfigurationError(`${where}: give either "url" or "connection"`);
  if (connection && socketOptions) throw new ConfigurationError(`${where}: "socketOptions" needs "url"`);
}

/** Waits for the reply to a close or a cancel, but not for long, since the broker may be gone. */
export const waitBriefly = (reply: Promise<unknown>): Promise<void> => seeOff(reply, CLOSE_TIMEOUT);

/** One connection, ours or the user's, and the channels that we open on it. */
export class ManagedConnection {
  private readonly socket = new AbortController();
  private readonly losing = new AbortController();
  /** Aborts, with the cause, when a connection of ours is lost. */
  readonly lost: AbortSignal = this.losing.signal;
  /** Why the broker has stopped reading a connection of ours, while it has. */
  blockedBy: string | undefined;
  private readonly channels = new Set<Channel>();
  private readonly opening: Promise<Connection>;
  private own: ChannelModel | undefined;

  constructor({ url, socketOptions, connection }: RabbitMqConnectionOptions) {
    this.opening = connection ? Promise.resolve(connection) : this.connect(url!, socketOptions);
    this.opening.catch((error) => this.losing.abort(error));
  }

  /** Opens a channel. `onClose` is told why it closed. */
  async channel<T extends Channel>(open: (on: Connection) => Promise<T>, onClose: (cause: Error) => void): Promise<T> {
    const channel = await open(await this.opening);
    let cause: Error | undefined;
    this.channels.add(channel);
    channel.on('error', (error) => {
      cause = error;
    });
    // When a connection is lost, amqplib closes its channels before it gives the cause, so wait for that.
    channel.on('close', () =>
      queueMicrotask(() => {
        this.channels.delete(channel);
        onClose(cause ?? this.lost.reason ?? new Error('The channel was closed'));
      }),
    );
    if (this.socket.signal.aborted) await waitBriefly(channel.close());
    return channel;
  }

  /** Closes the channels first, or closing the connection could overtake their last acknowledgements. */
  async close(): Promise<void> {
    await waitBriefly(
      Promise.allSettled([...this.channels].map((channel) => channel.close())).then(() => this.own?.close()),
    );
    this.socket.abort();
  }

  private async connect(url: string, socketOptions: SocketOptions | undefined): Promise<Connection> {
    const options = { noDelay: true, timeout: CONNECT_TIMEOUT, ...socketOptions, signal: this.socket.signal };
    this.own = await connect(url, options);
    this.own.on('error', (error) => this.losing.abort(error));
    this.own.on('close', (error) => this.losing.abort(error ?? new Error('The connection was closed')));
    this.own.on('blocked', (reason) => {
      this.blockedBy = reason;
    });
    this.own.on('unblocked', () => {
      this.blockedBy = undefined;
    });
    return this.own;
  }
}
