import { setImmediate as nextTurn } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import type { ServiceBusReceivedMessage, ServiceBusReceiver } from '@azure/service-bus';
import type { BrokerMessage } from '@nexjob/core/trigger';
import type { Throttling } from './throttling.js';

/** A Service Bus message as the engine takes it. */
export function read(
  message: ServiceBusReceivedMessage,
  receiver: ServiceBusReceiver,
  throttling: Throttling,
): BrokerMessage {
  const { messageId = '', sequenceNumber, enqueuedTimeUtc, sessionId, subject, correlationId, replyTo } = message;
  const headers: Record<string, unknown> = { ...message.applicationProperties };
  if (subject !== undefined) headers['amqp.subject'] = subject;
  if (correlationId !== undefined) headers['amqp.correlation_id'] = correlationId;
  if (replyTo !== undefined) headers['amqp.reply_to'] = replyTo;
  const id = Buffer.isBuffer(messageId) ? messageId.toString('hex') : String(messageId);
  const content = bodyOf(message);
  return {
    id,
    // Senders choose `messageId`, and sequence numbers start again when an entity is made anew. The SDK also
    // rounds the numbers just above 2^53, which a partitioned entity can have, so that neighbours share one.
    identity:
      sequenceNumber && `${sequenceNumber.toString()}@${enqueuedTimeUtc?.getTime()}:${crc32(content.body)}:${id}`,
    ...content,
    headers,
    key: sessionId ?? message.partitionKey,
    orderingKey: sessionId,
    traceparent: headers['Diagnostic-Id'],
    async deadLetter(reason) {
      // The SDK's AMQP library gives neighbours that are settled in one turn the outcome of the first, so a dead
      // letter that followed a stored message would be completed, and lost.
      await nextTurn();
      const why = { deadLetterReason: 'MessageRejected', deadLetterErrorDescription: reason };
      await throttling.settle(message, (it) => receiver.deadLetterMessage(it, why));
    },
  };
}

/** Most senders send bytes, in one section or several. An AMQP value or sequence arrives decoded. */
function bodyOf({ body, _rawAmqpMessage }: ServiceBusReceivedMessage): Pick<BrokerMessage, 'body' | 'unreadable'> {
  if (typeof body === 'string' || body instanceof Uint8Array) return { body };
  if (body === undefined || body === null) return { body: '' };
  if (_rawAmqpMessage.bodyType === 'data') return { body: Buffer.concat(body) };
  return { body: JSON.stringify(body), unreadable: `The body is an AMQP ${_rawAmqpMessage.bodyType} that is not text` };
}
