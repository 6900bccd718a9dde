import type { Channel, Message } from 'amqplib';

/** Acknowledges many messages with one frame where that covers no earlier message that is still being stored. */
export class Acknowledger {
  /** The messages that are still being stored, in order of delivery. */
  private readonly open = new Set<Message>();
  private done: Message[] = [];

  constructor(private readonly channel: Pick<Channel, 'ack'>) {}

  hold(message: Message): void {
    this.open.add(message);
  }

  acknowledge(message: Message): void {
    this.open.delete(message);
    if (this.done.push(message) === 1) queueMicrotask(() => this.flush());
  }

  private flush(): void {
    const done = this.done.sort((a, b) => a.fields.deliveryTag - b.fields.deliveryTag);
    this.done = [];
    const [oldest] = this.open;
    const last = done.findLastIndex(({ fields }) => !oldest || fields.deliveryTag < oldest.fields.deliveryTag);
    try {
      if (last >= 0) this.channel.ack(done[last]!, true);
      for (const message of done.slice(last + 1)) this.channel.ack(message);
    } catch {
      // The channel has closed, which ends the session. The broker delivers these again.
    }
  }
}
