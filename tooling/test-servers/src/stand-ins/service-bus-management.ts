import rhea, { type Message } from 'rhea';
import type { Entity, Entry } from './service-bus-entity.js';

/** The condition for settling or renewing too late. */
export const LOCK_LOST = 'com.microsoft:message-lock-lost';
/** The same for a session. */
export const SESSION_LOCK_LOST = 'com.microsoft:session-lock-lost';
/** The condition for an entity that does not exist. */
export const NOT_FOUND = 'amqp:not-found';
/** The error for a request that is throttled. */
export const SERVER_BUSY = {
  condition: 'com.microsoft:server-busy',
  description: 'The entity is being throttled. Error code: 50009.',
};

/** A message with what the broker adds to it. */
export const annotated = ({ message, sequence, enqueuedAt, failedDeliveries }: Entry, lockedUntil?: Date): Message => ({
  ...message,
  delivery_count: failedDeliveries,
  message_annotations: {
    'x-opt-sequence-number': rhea.types.wrap_long(sequence),
    'x-opt-enqueued-time': enqueuedAt,
    ...(lockedUntil && { 'x-opt-locked-until': lockedUntil }),
  },
});

const reply = (statusCode: number, body: unknown = null): Message => ({ body, application_properties: { statusCode } });

const refusal = (statusCode: number, errorCondition: string): Message => ({
  body: null,
  application_properties: { statusCode, errorCondition, statusDescription: errorCondition },
});

/** The answer to a request to `$cbs`, which accepts any token, or to an entity's `$management` node. */
export function answer(
  address: string,
  { body, application_properties }: Message,
  find: (path: string) => Entity | undefined,
) {
  if (address === '$cbs') return reply(202);
  const entity = find(address.replace(/\/\$.*/, ''));
  if (!entity) return refusal(404, NOT_FOUND);
  const locked = body['lock-tokens'] && entity.lockedBy(body['lock-tokens'][0]);

  const { operation } = application_properties!;
  const kind = /:(peek|renew)-/.exec(operation)?.[1] as 'peek' | 'renew' | undefined;
  if (entity.throttled.delete(kind ?? 'settle')) return refusal(503, SERVER_BUSY.condition);

  switch (operation) {
    case 'com.microsoft:peek-message': {
      const entries = address.includes('$DeadLetterQueue') ? entity.deadLetters : [...entity.entries];
      const messages = entries
        .filter(({ sequence }) => sequence >= body['from-sequence-number'])
        .slice(0, body['message-count'])
        .map((entry) => ({ message: rhea.message.encode(annotated(entry)) }));
      return reply(messages.length > 0 ? 200 : 204, { messages });
    }
    case 'com.microsoft:renew-lock':
      return locked?.lock.expiry.refresh()
        ? reply(200, { expirations: [entity.lockedUntil] })
        : refusal(410, LOCK_LOST);
    case 'com.microsoft:renew-session-lock':
      if (!entity.renewSession(body['session-id'])) return refusal(410, SESSION_LOCK_LOST);
      return reply(200, { expiration: entity.lockedUntil });
    // The SDK settles this way once the message's link has closed.
    case 'com.microsoft:update-disposition':
      if (!locked) return refusal(410, LOCK_LOST);
      if (body['disposition-status'] === 'completed') entity.complete(locked);
      else if (body['disposition-status'] === 'abandoned') entity.abandon(locked);
      else {
        const { 'deadletter-reason': DeadLetterReason, 'deadletter-description': DeadLetterErrorDescription } = body;
        entity.deadLetter(locked, { DeadLetterReason, DeadLetterErrorDescription });
      }
      return reply(200);
    default:
      return refusal(501, 'amqp:not-implemented');
  }
}
