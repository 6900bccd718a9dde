import { setTimeout as sleep } from 'node:timers/promises';
import {
  type BatchResultErrorEntry,
  ChangeMessageVisibilityBatchCommand,
  DeleteMessageBatchCommand,
  GetQueueAttributesCommand,
  type Message,
  ReceiveMessageCommand,
  SendMessageCommand,
  type SQSClient,
} from '@aws-sdk/client-sqs';
import { unlessAborted } from '@nexjob/core/trigger';

const CALL_TIMEOUT = 10_000;
/** The most messages in one call, and the most attributes on one message. */
const SQS_LIMIT = 10;
const BATCH_TRIES = 3;
const DEFAULT_MAX_RECEIVE_COUNT = 10;

type Entry = { Id: string; ReceiptHandle: string | undefined };
type CallOptions = { abortSignal: AbortSignal };
type BatchCall = (entries: Entry[], options: CallOptions) => Promise<{ Failed?: BatchResultErrorEntry[] | undefined }>;

/** The SDK has no timeout by default, and does not heed its signal while it looks for credentials. */
async function call<T>(send: (options: CallOptions) => Promise<T>, cancel?: AbortSignal, wait = 0): Promise<T> {
  cancel?.throwIfAborted();
  const giveUp = new AbortController();
  const abort = () => giveUp.abort(new Error('SQS did not answer in time'));
  const timer = setTimeout(abort, wait + CALL_TIMEOUT);
  cancel?.addEventListener('abort', abort);
  try {
    return await unlessAborted(send({ abortSignal: giveUp.signal }), giveUp.signal);
  } finally {
    clearTimeout(timer);
    cancel?.removeEventListener('abort', abort);
  }
}

/** A batch call succeeds even if its entries fail. This repeats those that are SQS's fault, and gives what is left. */
async function forEach(messages: readonly Message[], send: BatchCall): Promise<BatchResultErrorEntry[]> {
  const refused: BatchResultErrorEntry[] = [];
  let entries = messages.map(({ ReceiptHandle }, index) => ({ Id: String(index), ReceiptHandle }));
  for (let tries = 1; entries.length > 0; tries++) {
    const { Failed = [] } = await call((options) => send(entries, options));
    refused.push(...Failed.filter(({ SenderFault }) => SenderFault || tries === BATCH_TRIES));
    entries = entries.filter(({ Id }) => Failed.some((failure) => failure.Id === Id && !refused.includes(failure)));
    if (entries.length > 0) await sleep(100 * tries);
  }
  return refused;
}

/** One queue's calls, each with a deadline. Durations are whole seconds, as in SQS. */
export class Queue {
  constructor(
    private readonly client: SQSClient,
    private readonly url: string,
  ) {}

  async receive(wait: number, visibility: number, cancel: AbortSignal): Promise<Message[]> {
    const command = new ReceiveMessageCommand({
      QueueUrl: this.url,
      MaxNumberOfMessages: SQS_LIMIT,
      WaitTimeSeconds: wait,
      VisibilityTimeout: visibility,
      MessageAttributeNames: ['All'],
      MessageSystemAttributeNames: ['All'],
    });
    return (await call((options) => this.client.send(command, options), cancel, wait * 1000)).Messages ?? [];
  }

  delete(messages: readonly Message[]): Promise<BatchResultErrorEntry[]> {
    return forEach(messages, (Entries, options) =>
      this.client.send(new DeleteMessageBatchCommand({ QueueUrl: this.url, Entries }), options),
    );
  }

  hide(messages: readonly Message[], VisibilityTimeout: number): Promise<BatchResultErrorEntry[]> {
    return forEach(messages, (entries, options) => {
      const Entries = entries.map((entry) => ({ ...entry, VisibilityTimeout }));
      return this.client.send(new ChangeMessageVisibilityBatchCommand({ QueueUrl: this.url, Entries }), options);
    });
  }

  /** After how many receives the redrive policy moves a message, if there is a policy and we may read it. */
  async maxReceiveCount(cancel: AbortSignal): Promise<number | undefined> {
    const command = new GetQueueAttributesCommand({ QueueUrl: this.url, AttributeNames: ['RedrivePolicy'] });
    try {
      const policy = (await call((options) => this.client.send(command, options), cancel)).Attributes?.RedrivePolicy;
      return policy ? Number(JSON.parse(policy).maxReceiveCount ?? DEFAULT_MAX_RECEIVE_COUNT) : undefined;
    } catch (error) {
      if (error instanceof Error && error.name.startsWith('AccessDenied')) return undefined;
      throw error;
    }
  }

  /** Sends a copy of another queue's message, with the reason if there is room for one more attribute. */
  sendCopy({ MessageId, Body, Attributes, MessageAttributes = {} }: Message, reason: string): Promise<unknown> {
    const explained = { ...MessageAttributes, 'nexjob.error': { DataType: 'String', StringValue: reason } };
    const command = new SendMessageCommand({
      QueueUrl: this.url,
      MessageBody: Body,
      MessageAttributes: Object.keys(explained).length > SQS_LIMIT ? MessageAttributes : explained,
      ...(this.url.endsWith('.fifo') && {
        MessageGroupId: Attributes?.MessageGroupId ?? MessageId,
        MessageDeduplicationId: MessageId,
      }),
    });
    return call((options) => this.client.send(command, options));
  }
}
