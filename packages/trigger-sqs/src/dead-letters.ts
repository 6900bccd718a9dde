import type { Message } from '@aws-sdk/client-sqs';
import type { Queue } from './queue.js';

/** How many rejected messages are remembered. One that is forgotten is only rejected and counted once more. */
const MOST_REMEMBERED = 10_000;

/** How rejected messages reach a dead-letter queue. */
export interface DeadLetterRoute {
  /** Whether a rejected message must stay in its queue, for SQS to move it. */
  readonly movedBySqs: boolean;
  /** Rejects unless the message has arrived, or surely will. */
  send(message: Message, reason: string): Promise<unknown>;
  /** Whether the message was rejected on an earlier receive, and only has to be given back again. */
  awaitsMove(message: Message): boolean;
}

/** Sends a copy, with the reason, to a queue that the user has named. */
export const copyTo = (queue: Queue): DeadLetterRoute => ({
  movedBySqs: false,
  send: (message, reason) => queue.sendCopy(message, reason),
  awaitsMove: () => false,
});

/**
 * Leaves a message to the queue's redrive policy, which moves it once it has been received `maxReceiveCount` times.
 * That takes more calls than a copy, but SQS can redrive to its source only a message that it has moved itself.
 */
export function byRedrivePolicy(maxReceiveCount: number): DeadLetterRoute {
  const rejected = new Set<string | undefined>();
  const receivesOf = ({ Attributes }: Message) => Number(Attributes?.ApproximateReceiveCount);
  return {
    movedBySqs: true,
    async send(message) {
      const receives = receivesOf(message);
      if (!(receives <= maxReceiveCount)) throw new Error(`SQS has not moved the message after ${receives} receives`);
      if (rejected.size >= MOST_REMEMBERED) rejected.delete(rejected.keys().next().value);
      rejected.add(message.MessageId);
    },
    awaitsMove: (message) => rejected.has(message.MessageId) && receivesOf(message) <= maxReceiveCount,
  };
}
