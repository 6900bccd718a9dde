import { unescape as unescapeUrl } from 'node:querystring';
import {
  type BrokerMessage,
  ConfigurationError,
  checkTriggerOptions,
  type Intake,
  inTime,
  type Trigger,
  type TriggerOptions,
  unlessAborted,
  whenAborted,
  wholeNumber,
} from '@nexjob/core/trigger';
import type { Message, Options } from 'amqplib';
import * as v from 'valibot';
import { Acknowledger } from './acknowledger.js';
import {
  CONNECTION_FIELDS,
  checkConnection,
  ManagedConnection,
  type RabbitMqConnectionOptions,
  shortText,
  waitBriefly,
} from './connection.js';
import { Sender } from './sender.js';

/** A broker that is short of memory confirms nothing. After this long the message is kept as a failed job instead. */
const DEAD_LETTER_TIMEOUT = 10_000;
const CANCELLED = 'RabbitMQ cancelled the consumer, as it does after its consumer timeout or when the queue is deleted';

/** What `rabbitMqTrigger` takes. */
export interface RabbitMqTriggerOptions extends TriggerOptions, RabbitMqConnectionOptions {
  /** RabbitMQ's queue, which must exist. */
  queue: string;
  /** The most messages that are received and not yet stored. 500 by default. */
  prefetch?: number | undefined;
  /** Where rejected messages go. By default the exchange is the nameless one, and the routing key the message's own. */
  deadLetter?: { exchange?: string | undefined; routingKey?: string | undefined } | undefined;
  /** For amqplib's `consume`. */
  consumeOptions?: Omit<Options.Consume, 'noAck'> | undefined;
}

const FIELDS = {
  ...CONNECTION_FIELDS,
  queue: v.pipe(shortText, v.nonEmpty('must not be empty')),
  prefetch: v.optional(wholeNumber(1, 65_535), 500),
  deadLetter: v.optional(
    v.pipe(
      v.strictObject({ exchange: v.optional(shortText, ''), routingKey: v.optional(shortText) }),
      v.check(({ exchange, routingKey }) => Boolean(exchange || routingKey), 'needs "exchange", "routingKey" or both'),
    ),
  ),
  consumeOptions: v.optional(v.looseObject({ noAck: v.optional(v.never()) })),
};

type Config = v.InferOutput<v.ObjectSchema<typeof FIELDS, undefined>>;

/** Makes a job of each message of a RabbitMQ queue. */
export function rabbitMqTrigger(given: RabbitMqTriggerOptions): Trigger {
  const { options, ...config } = checkTriggerOptions('rabbitMqTrigger', FIELDS, given);
  checkConnection('rabbitMqTrigger', config);
  if (config.deadLetter?.exchange === '' && config.deadLetter.routingKey === config.queue) {
    throw new ConfigurationError('rabbitMqTrigger: "deadLetter" must not lead back to "queue"');
  }
  return {
    system: 'rabbitmq',
    source: config.queue,
    scope: config.url && (unescapeUrl(new URL(config.url).pathname.slice(1)) || '/'),
    options,
    async run(intake) {
      const connection = new ManagedConnection(config);
      const sender = new Sender(config);
      try {
        await consume(config, intake, connection, sender);
      } finally {
        await Promise.all([connection.close(), sender.close()]);
      }
    },
  };
}

async function consume(config: Config, intake: Intake, connection: ManagedConnection, sender: Sender): Promise<void> {
  const closed = new AbortController();
  const storing = new Set<Promise<void>>();

  async function subscribe() {
    const channel = await connection.channel(
      (amqp) => amqp.createChannel(),
      (cause) => closed.abort(cause),
    );
    const acknowledger = new Acknowledger(channel);
    const onMessage = (message: Message | null) => {
      if (!message) return closed.abort(new Error(CANCELLED));
      acknowledger.hold(message);
      const stored = intake.store(read(message, config, sender)).then((verdict) => {
        if (verdict !== 'released') acknowledger.acknowledge(message);
        storing.delete(stored);
      });
      storing.add(stored);
    };
    await channel.prefetch(config.prefetch);
    const { consumerTag } = await channel.consume(config.queue, onMessage, config.consumeOptions);
    return () => channel.cancel(consumerTag);
  }

  async function receive() {
    const subscribing = subscribe();
    await Promise.race([subscribing.then(intake.connected), whenAborted(intake.signal)]);
    await whenAborted(intake.signal);
    await waitBriefly(subscribing.then((unsubscribe) => unsubscribe()));
    await Promise.all(storing);
  }

  // When it closes the channel or cancels the consumer, the broker takes back the messages that are not acknowledged.
  // The session must end at once, since storing them now would make a second job of each.
  await unlessAborted(receive(), closed.signal);
}

function read(message: Message, { queue, deadLetter }: Config, sender: Sender): BrokerMessage {
  const { content, fields, properties } = message;
  const { messageId = '', correlationId, replyTo, type } = properties;
  const headers: Record<string, unknown> = { ...properties.headers };
  if (correlationId !== undefined) headers['amqp.correlation_id'] = correlationId;
  if (replyTo !== undefined) headers['amqp.reply_to'] = replyTo;
  if (type !== undefined) headers['amqp.type'] = type;
  return {
    id: messageId,
    body: content,
    headers,
    key: fields.routingKey,
    orderingKey: queue,
    deadLetter: deadLetter && ((reason) => sendDeadLetter(message, reason, deadLetter, sender)),
  };
}

/** Publishes a copy. A rejection would carry no reason, and drops the message if the queue has no route after all. */
async function sendDeadLetter(
  message: Message,
  reason: string,
  route: NonNullable<Config['deadLetter']>,
  sender: Sender,
) {
  // These would have the copy expire, be refused as another user's, or go back to where it came from.
  const { expiration: _expiration, userId: _userId, ...properties } = message.properties;
  const { CC: _cc, ...headers } = properties.headers ?? {};
  const { exchange, routingKey = message.fields.routingKey } = route;
  if (exchange === message.fields.exchange && routingKey === message.fields.routingKey) {
    throw new Error('It is the way that the message came, so a copy would come back');
  }
  const sent = sender.send(exchange, routingKey, message.content, {
    ...properties,
    persistent: true,
    headers: { ...headers, 'nexjob.error': reason },
  });
  return inTime(sent, DEAD_LETTER_TIMEOUT, 'RabbitMQ');
}
