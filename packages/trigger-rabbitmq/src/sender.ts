import { NonRetryableError } from '@nexjob/core/trigger';
import type { ConfirmChannel, Message, Options } from 'amqplib';
import { ManagedConnection, type RabbitMqConnectionOptions } from './connection.js';

const NOT_FOUND = 404;

/** A message that awaits its confirmation. */
interface Unconfirmed {
  readonly routingKey: string;
  readonly content: Buffer;
  readonly messageId: string | undefined;
  returned?: true;
}

/** The channel for one exchange. Publishing to a missing exchange closes the channel, so exchanges do not share one. */
interface Route {
  readonly channel: ConfirmChannel;
  readonly unconfirmed: Set<Unconfirmed>;
  closedBy?: Error & { code?: number };
}

/** Publishes with confirmation, and fails for a message that reaches no queue. It connects when it needs to. */
export class Sender {
  private connection: ManagedConnection | undefined;
  private routes = new Map<string, Promise<Route>>();

  constructor(private readonly options: RabbitMqConnectionOptions) {}

  async send(exchange: string, routingKey: string, content: Buffer, properties: Options.Publish): Promise<void> {
    const route = await this.routeTo(exchange);
    const message: Unconfirmed = { routingKey, content, messageId: properties.messageId };
    route.unconfirmed.add(message);
    const failure = await new Promise<unknown>((resolve) =>
      route.channel.publish(exchange, routingKey, content, { ...properties, mandatory: true }, resolve),
    ).finally(() => route.unconfirmed.delete(message));

    const unroutable = `The message is unroutable: exchange "${exchange}"`;
    if (message.returned) throw new NonRetryableError(`${unroutable} has no queue for "${routingKey}"`);
    if (!failure) return;
    if (route.closedBy?.code === NOT_FOUND) throw new NonRetryableError(`${unroutable} does not exist`);
    throw route.closedBy ?? failure;
  }

  async close(): Promise<void> {
    await this.connection?.close();
  }

  private routeTo(exchange: string): Promise<Route> {
    if (!this.connection || this.connection.lost.aborted) {
      void this.connection?.close();
      this.connection = new ManagedConnection(this.options);
      this.routes = new Map();
    }
    const { connection, routes } = this;
    // Each attempt would leave one more copy in the socket, and all would be delivered once the alarm is over.
    if (connection.blockedBy !== undefined) throw new Error(`RabbitMQ is blocking publishers: ${connection.blockedBy}`);
    let route = routes.get(exchange);
    if (!route) {
      const forget = () => routes.delete(exchange);
      route = openRoute(connection, forget);
      route.catch(forget);
      routes.set(exchange, route);
    }
    return route;
  }
}

async function openRoute(connection: ManagedConnection, onClose: () => void): Promise<Route> {
  const channel = await connection.channel(
    (amqp) => amqp.createConfirmChannel(),
    (cause) => {
      route.closedBy = cause;
      onClose();
    },
  );
  const route: Route = { channel, unconfirmed: new Set() };
  // An unroutable message is returned just before it is confirmed. A return has no tag, so it is matched by content.
  channel.on('return', ({ fields, properties, content }: Message) => {
    for (const each of route.unconfirmed) {
      const same = each.messageId === properties.messageId && each.routingKey === fields.routingKey;
      if (same && each.content.equals(content)) each.returned = true;
    }
  });
  return route;
}
