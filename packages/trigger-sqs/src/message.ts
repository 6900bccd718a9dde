import type { Message } from '@aws-sdk/client-sqs';
import type { BrokerMessage } from '@nexjob/core/trigger';
import type { DeadLetterRoute } from './dead-letters.js';

/** An SQS message as the engine takes it. */
export function read(message: Message, route: DeadLetterRoute | undefined): BrokerMessage {
  const { MessageId = '', Body = '', Attributes = {}, MessageAttributes = {} } = message;
  return {
    id: MessageId,
    identity: MessageId,
    body: Body,
    headers: Object.fromEntries(
      Object.entries(MessageAttributes).map(([name, value]) => [name, value.StringValue ?? value.BinaryValue]),
    ),
    key: Attributes.MessageGroupId,
    // A standard queue's messages can have a group too, but no order.
    orderingKey: Attributes.SequenceNumber && Attributes.MessageGroupId,
    traceparent: Attributes.AWSTraceHeader && fromXRay(Attributes.AWSTraceHeader),
    deadLetter: route && ((reason) => route.send(message, reason)),
  };
}

/**
 * An X-Ray header as a `traceparent`, which the engine ignores if a part is missing. AWS sends `Sampled=0` whenever
 * X-Ray is off, so that is no decision to drop the trace, and the job starts one of its own.
 */
function fromXRay(header: string): string | undefined {
  const fields = new URLSearchParams(header.replace(/;\s*/g, '&'));
  if (fields.get('Sampled') !== '1') return undefined;
  return `00-${fields.get('Root')?.slice(2).replace('-', '')}-${fields.get('Parent')}-01`;
}
