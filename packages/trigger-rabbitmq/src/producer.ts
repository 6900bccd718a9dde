import {
  checkProducerOptions,
  createProducer,
  type OutgoingMessage,
  type Producer,
  type ProducerOptions,
  wholeNumber,
} from '@nexjob/core/trigger';
import type { Options } from 'amqplib';
import * as v from 'valibot';
import { CONNECTION_FIELDS, checkConnection, type RabbitMqConnectionOptions, shortText } from './connection.js';
import { Sender } from './sender.js';

const text = v.optional(shortText);

const PROPERTIES = {
  messageId: text,
  correlationId: text,
  replyTo: text,
  type: text,
  appId: text,
  contentType: text,
  contentEncoding: text,
  priority: v.optional(wholeNumber(0, 255)),
  expiration: v.optional(wholeNumber(0)),
};

/** The input of a RabbitMQ producer's job. */
export interface RabbitMqMessage extends OutgoingMessage {
  exchange?: string | undefined;
  routingKey?: string | undefined;
  /** `messageId` is the job's id by default, and `contentType` follows the body. `expiration` is in milliseconds. */
  properties?:
    | (Pick<Options.Publish, Exclude<keyof typeof PROPERTIES, 'expiration'>> & { expiration?: number })
    | undefined;
}

/** What `rabbitMqProducer` takes. */
export interface RabbitMqProducerOptions extends ProducerOptions<RabbitMqMessage>, RabbitMqConnectionOptions {
  /** For a message that names none. By default the nameless exchange, whose routing keys are the names of queues. */
  exchange?: string | undefined;
  /** For a message that has none. */
  routingKey?: string | undefined;
}

const FIELDS = {
  ...CONNECTION_FIELDS,
  exchange: v.optional(shortText, ''),
  routingKey: v.optional(shortText, ''),
};

/** A job that publishes its input as a persistent message, and succeeds once RabbitMQ has routed and confirmed it. */
export function rabbitMqProducer(given: RabbitMqProducerOptions): Producer<RabbitMqMessage> {
  const config = checkProducerOptions('rabbitMqProducer', FIELDS, given);
  checkConnection('rabbitMqProducer', config);
  return createProducer<RabbitMqMessage>({
    name: ['rabbitmq-publish', config.exchange, config.routingKey].join(':').replace(/:+$/, ''),
    job: given.job,
    fields: { exchange: text, routingKey: text, properties: v.optional(v.strictObject(PROPERTIES)) },
    // These must be lists. As text, they make the broker close the channel on every message that is under way.
    reservedHeaders: ['CC', 'BCC'],
    open() {
      const sender = new Sender(config);
      return {
        publish: ({ exchange = config.exchange, routingKey = config.routingKey, properties }, encoded) =>
          sender.send(exchange, routingKey, encoded.body, {
            ...properties,
            messageId: properties?.messageId ?? encoded.id,
            contentType: properties?.contentType ?? encoded.contentType,
            headers: encoded.headers,
            persistent: true,
          }),
        close: () => sender.close(),
      };
    },
  });
}
