import type { protos } from '@google-cloud/pubsub';
import type { BrokerMessage, Intake } from '@nexjob/core/trigger';
import type { Published, Subscription } from './subscription.js';

type Received = protos.google.pubsub.v1.IReceivedMessage;

/** An empty subscription sends nothing, so a stream that lasts this long is taken to be accepted. */
const ACCEPTED_AFTER = 1000;
/** Pub/Sub ends healthy streams now and then. One that ends sooner than this has failed. */
const SHORTEST_STREAM = 5000;
/** How long messages that are on their way may take to arrive on stopping. */
const GRACE = 1000;
/** The longest pause between renewals, which also keep an idle stream open. */
const LONGEST_PAUSE = 30_000;

/** How to pull. */
export interface Pulling {
  readonly prefetch: number;
  /** In seconds. */
  readonly ackDeadline: number;
  readonly deadLetterTopic: string | undefined;
}

/** One stream's messages, from their arrival until they are settled. */
export class Puller {
  /** The acknowledgement ids whose leases are being renewed. */
  private readonly leased = new Set<string>();
  private readonly released: string[] = [];
  private readonly work = new Set<Promise<unknown>>();
  private open = true;

  constructor(
    private readonly subscription: Subscription,
    private readonly pulling: Pulling,
    private readonly intake: Intake,
  ) {}

  /**
   * Resolves once the stream has ended and its messages are settled. A stream opened sooner would exceed
   * `prefetch`.
   */
  async run(): Promise<void> {
    const { prefetch, ackDeadline } = this.pulling;
    const { signal } = this.intake;
    const opened = performance.now();
    const stream = this.subscription.pull(prefetch, ackDeadline);
    stream.on('data', ({ receivedMessages }) => this.track(this.settle(receivedMessages)));
    const accepted = setTimeout(this.reportConnected, ACCEPTED_AFTER);
    const renewing = setInterval(
      () => {
        if (this.open) stream.write({});
        if (this.leased.size > 0) this.track(this.subscription.setDeadline([...this.leased], ackDeadline));
      },
      Math.min((ackDeadline * 1000) / 3, LONGEST_PAUSE),
    );
    const stop = () => {
      this.open = false;
      stream.end();
      setTimeout(() => stream.cancel(), GRACE).unref();
    };
    signal.addEventListener('abort', stop);

    const ending = await new Promise((resolve) => {
      stream.on('error', resolve).on('end', () => resolve(new Error('Pub/Sub ended the stream')));
    });
    const failed = !signal.aborted && performance.now() - opened < SHORTEST_STREAM;
    this.open = false;
    signal.removeEventListener('abort', stop);
    clearTimeout(accepted);
    while (this.work.size > 0) await Promise.all(this.work);
    clearInterval(renewing);
    // Messages are given back last, or the stream or a late renewal would lease them again.
    await this.subscription.setDeadline(this.released, 0);
    if (failed) throw ending;
  }

  private readonly reportConnected = (): void => {
    if (this.open) this.intake.connected();
  };

  /** If a call fails, its messages come again, and are then known by their identities. */
  private track(work: Promise<unknown>): void {
    const tracked = work.then(this.reportConnected, this.intake.interrupted).finally(() => this.work.delete(tracked));
    this.work.add(tracked);
  }

  private async settle(batch: readonly Received[]): Promise<void> {
    this.reportConnected();
    const ids = batch.map(({ ackId }) => ackId!);
    for (const id of ids) this.leased.add(id);
    const verdicts = await Promise.all(batch.map(({ message }) => this.intake.store(this.read(message!))));
    for (const id of ids) this.leased.delete(id);
    this.released.push(...ids.filter((_, index) => verdicts[index] === 'released'));
    await this.subscription.acknowledge(ids.filter((_, index) => verdicts[index] !== 'released'));
  }

  private read(message: Published): BrokerMessage {
    const { messageId, publishTime, data, attributes, orderingKey } = message;
    const { deadLetterTopic: topic } = this.pulling;
    return {
      id: messageId!,
      // An id is unique only within its topic, and the subscription may be made anew on another.
      identity: `${this.subscription.name}/${messageId}@${publishTime?.seconds}.${publishTime?.nanos}`,
      body: data ?? '',
      headers: attributes ?? {},
      key: orderingKey || undefined,
      orderingKey: orderingKey || undefined,
      traceparent: attributes?.googclient_traceparent,
      deadLetter: topic ? (reason) => this.subscription.deadLetter(topic, message, reason) : undefined,
    };
  }
}
