import { SQSClient, type SQSClientConfig } from '@aws-sdk/client-sqs';
import {
  ConfigurationError,
  checkTriggerOptions,
  type Duration,
  objectWith,
  type Trigger,
  type TriggerOptions,
  wholeNumber,
  wholeSeconds,
} from '@nexjob/core/trigger';
import * as v from 'valibot';
import { byRedrivePolicy, copyTo, type DeadLetterRoute } from './dead-letters.js';
import { Poller } from './poller.js';
import { Queue } from './queue.js';

/** What `sqsTrigger` takes. */
export interface SqsTriggerOptions extends TriggerOptions {
  /** Such as `https://sqs.eu-west-1.amazonaws.com/123456789012/orders`. */
  queueUrl: string;
  /** Your own client. It stays yours to destroy. */
  client?: SQSClient | undefined;
  /** For the client that the trigger makes otherwise. Its region is that of `queueUrl` by default. */
  clientOptions?: SQSClientConfig | undefined;
  /** Where a copy of each rejected message goes. By default the queue's redrive policy moves the message itself. */
  deadLetterQueueUrl?: string | undefined;
  /** How many polls run at once, each of up to ten messages. 4 by default. */
  concurrency?: number | undefined;
  /** How long a poll waits for a message. 20 seconds by default, which is the most. */
  waitTime?: Duration | undefined;
  /** How soon a crashed node's messages come back. It is renewed until they are stored. 30 seconds by default. */
  visibilityTimeout?: Duration | undefined;
}

const URL_RULE = "must be a queue's URL, such as https://sqs.eu-west-1.amazonaws.com/123456789012/orders";

const queueUrl = v.pipe(
  v.string(URL_RULE),
  v.trim(),
  v.url(URL_RULE),
  v.regex(/^https?:\/\/[^/]+\/[^/]/i, URL_RULE),
  v.transform((url) => url.replace(/\/$/, '')),
);

const FIELDS = {
  queueUrl,
  client: v.optional(objectWith<SQSClient>(['send'], 'must be an SQSClient')),
  clientOptions: v.optional(v.looseObject({})),
  deadLetterQueueUrl: v.optional(queueUrl),
  // Long polls must leave some of the SDK's 50 sockets for renewals and dead letters.
  concurrency: v.optional(wholeNumber(1, 40), 4),
  waitTime: v.optional(wholeSeconds('1s', '20s'), '20s'),
  visibilityTimeout: v.optional(wholeSeconds('1s', '12h'), '30s'),
};

/** Makes a job of each message of an SQS queue, standard or FIFO. */
export function sqsTrigger(given: SqsTriggerOptions): Trigger {
  const { options, ...config } = checkTriggerOptions('sqsTrigger', FIELDS, given);
  if (config.client && config.clientOptions) {
    throw new ConfigurationError('sqsTrigger: give "client" or "clientOptions", not both');
  }
  if (config.deadLetterQueueUrl === config.queueUrl) {
    throw new ConfigurationError('sqsTrigger: "deadLetterQueueUrl" must not be "queueUrl"');
  }
  const { hostname, pathname } = new URL(config.queueUrl);
  const region = /(?:^|\.)sqs(?:-fips)?\.([a-z]+(?:-[a-z]+)+-\d+)\./.exec(hostname)?.[1];
  return {
    system: 'aws_sqs',
    source: pathname.split('/').at(-1)!,
    scope: `${region ?? ''}${pathname}`,
    options,
    async run(intake) {
      const client = config.client ?? new SQSClient({ ...(region && { region }), ...config.clientOptions });
      try {
        const queue = new Queue(client, config.queueUrl);
        const route = config.deadLetterQueueUrl
          ? copyTo(new Queue(client, config.deadLetterQueueUrl))
          : await redriveRoute(queue, intake.signal);
        await new Poller(queue, route, config, intake).run();
      } finally {
        if (!config.client) client.destroy();
      }
    },
  };
}

async function redriveRoute(queue: Queue, stopping: AbortSignal): Promise<DeadLetterRoute | undefined> {
  const maxReceiveCount = await queue.maxReceiveCount(stopping).catch((error) => {
    if (!stopping.aborted) throw error;
  });
  return maxReceiveCount ? byRedrivePolicy(maxReceiveCount) : undefined;
}
