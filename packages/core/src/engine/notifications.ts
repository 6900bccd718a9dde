import { messageOf } from '../jobs/failure.js';
import { Condition, ignore } from '../support/async.js';
import { type Clock, microtask } from '../support/clock.js';
import type { Logger } from '../support/logger.js';
import type { StoreClient } from './store-client.js';

/**
 * Says that a lane has gained jobs. It asks `width` of the lane's nodes to claim, starting `skip` nodes past the sender.
 * `asked` is how many have been asked before. By default it asks one node, which is the sender if that serves the lane.
 */
export type Ready = [queue: string, lane: string, partition: string, skip?: number, asked?: number, width?: number];

/** The listening connection that a notification came from, and a random number that all its receivers share. */
export interface Origin {
  readonly sender: string;
  readonly seed: number;
}

/** The details of each kind of notification. Any can also come without them, which means "look for yourself". */
interface NotificationDetails {
  ready: Ready;
  /** A job has been scheduled. */
  due: [queue: string, runAt: number];
  /** A running job was taken from its node. */
  revoked: [node: string];
  /** Someone is in `waitFor`, and wants to hear of jobs that finish. */
  waiting: [];
  finished: [id: string];
  /** A running job has gained a child. */
  followed: [id: string];
  followUp: [];
  deadLetter: [];
  /** A node has handed permits back. */
  permit: [key: string, node: string];
  nodes: [];
  /** Someone wants a fresh report from each node, which covers this partition. */
  report: [partition: string];
  settings: [];
  /** A partition's pause, circuit or limits have changed. */
  tenant: [partition: string];
  schedules: [];
  /** The sender wants news of a topic for this many milliseconds, or with 0, no longer. */
  wanted: [topic: string, lasts: number];
  news: [topic: string, text: string];
  /** A job of this name is in the inbox. */
  inbox: [name: string];
}

export type NotificationKind = keyof NotificationDetails;

type Handler<TKind extends NotificationKind> = (
  details: NotificationDetails[TKind] | undefined,
  origin: Origin,
) => void;

type Notification = [kind: NotificationKind, ...details: (string | number | undefined)[]];

/** A write that sends a message in the same round trip. */
type Carrier = (message: string) => Promise<void>;

/** With more notifications of one kind than this waiting, one without details stands for them all. */
const MOST_OF_A_KIND = 20;
const MESSAGE_LENGTH = 2000;
/** How long one `waiting` notification keeps a node reporting the jobs that it ends. */
const WAITING_LASTS = 5000;
/**
 * After `BURST` messages that each came within `BUSY` milliseconds of the one before, the next waits for `PAUSE`. A busy
 * producer then sends hundreds a second rather than one for each job, while a short burst of jobs does not wait.
 */
const BURST = 4;
const BUSY = 0.2;
const PAUSE = 2;

/** Packs notifications into messages, each a list of the origin's fields and some of them. */
function messagesOf({ sender, seed }: Origin, notifications: readonly Notification[]): string[] {
  const messages: string[] = [];
  const opening = `[${JSON.stringify(sender)},${seed}`;
  for (const notification of notifications) {
    const text = `,${JSON.stringify(notification)}`;
    const last = messages.length - 1;
    if (last >= 0 && messages[last]!.length + text.length < MESSAGE_LENGTH) messages[last] += text;
    else messages.push(opening + text);
  }
  return messages.map((message) => `${message}]`);
}

/** Notifications that are waiting to be sent, each once. */
export class Outbox {
  private readonly kinds = new Map<NotificationKind, Map<string, Notification> | 'many'>();

  get empty(): boolean {
    return this.kinds.size === 0;
  }

  send<TKind extends NotificationKind>(kind: TKind, details?: NotificationDetails[TKind]): void {
    const known = this.kinds.get(kind) ?? new Map<string, Notification>();
    if (known === 'many') return;
    if (details) known.set(details.join('\n'), [kind, ...details]);
    this.kinds.set(kind, details && known.size <= MOST_OF_A_KIND ? known : 'many');
  }

  /** Empties the box into messages. */
  pack(origin: Origin): string[] {
    const all = [...this.kinds].flatMap(([kind, known]): Notification[] =>
      known === 'many' ? [[kind]] : [...known.values()],
    );
    this.kinds.clear();
    return messagesOf(origin, all);
  }
}

/** Wake-ups within this instance and between nodes. They only make things prompt: every receiver also polls. */
export class Notifications {
  /** The id under which the store sees this instance's listening connection. */
  readonly connectionId: string;
  /** Whether other nodes' notifications are arriving; `undefined` before the first attempt. */
  listening: boolean | undefined;
  readonly sent = new Condition(() => !this.sending);
  private readonly handlers = new Map<NotificationKind, Handler<never>[]>();
  private readonly outbox = new Outbox();
  private waitingUntil = -Infinity;
  private sending = false;
  private sentAt = -Infinity;
  /** How many messages in a row have followed closely on the last. */
  private burst = 0;
  private subscription: Promise<void> | undefined;

  constructor(
    private readonly store: StoreClient,
    private readonly clock: Clock,
    private readonly logger: Logger,
  ) {
    this.connectionId = store.newId();
    this.on('waiting', () => {
      // Jobs that ended while this notification was on its way were not reported.
      if (!this.someoneIsWaiting) this.send('finished');
      this.waitingUntil = clock.elapsed() + WAITING_LASTS;
    });
  }

  /** Whether some instance is in `waitFor`, and so wants to hear of jobs that end. */
  get someoneIsWaiting(): boolean {
    return this.clock.elapsed() <= this.waitingUntil;
  }

  on<TKind extends NotificationKind>(kind: TKind, handler: Handler<TKind>): void {
    this.handlers.set(kind, [...(this.handlers.get(kind) ?? []), handler]);
  }

  /** Tells this instance at once, and the others soon. */
  send<TKind extends NotificationKind>(kind: TKind, details?: NotificationDetails[TKind]): void {
    this.outbox.send(kind, details);
    if (!this.sending) this.schedule();
    this.deliver(kind, details);
  }

  /** Tells the other instances all of these, one message after another, without holding up any wake-up. */
  async sendInOrder<TKind extends NotificationKind>(kind: TKind, list: readonly NotificationDetails[TKind][]) {
    const notifications = list.map((details): Notification => [kind, ...details]);
    for (const message of messagesOf(this.origin(), notifications)) await this.transmit([message]);
  }

  /** Whether a notification would leave at once. */
  get idle(): boolean {
    return !this.sending && (this.burst < BURST || this.rested);
  }

  /** Has a write take these notifications along, in the place of the next message. Only while `idle`. */
  async sendAlong(outbox: Outbox, write: Carrier): Promise<void> {
    const [first, ...rest] = outbox.pack(this.origin());
    this.begin();
    try {
      await write(first!);
      for (const message of [first!, ...rest]) this.unpack(message);
      await this.transmit(rest);
    } finally {
      this.afterSending();
    }
  }

  /** Has the store deliver these notifications, to this instance too, if and when the transaction commits. */
  async sendAtCommit(tx: unknown, outbox: Outbox, write?: Carrier): Promise<void> {
    const messages = outbox.pack(this.origin(''));
    await write?.(messages.shift()!);
    for (const message of messages) {
      await this.store.call((store) => store.notify(message, tx), { writes: true, once: true });
    }
  }

  /** Starts receiving other nodes' notifications. */
  listen(): Promise<void> {
    this.subscription ??= this.store
      .call((store) => store.listen({ node: this.connectionId, onMessage: this.receive, onState: this.changed }), {
        once: true,
      })
      .catch((error) => this.changed(false, error));
    return this.subscription;
  }

  private origin(sender = this.connectionId): Origin {
    return { sender, seed: Math.floor(this.clock.random() * 2 ** 20) };
  }

  private get rested(): boolean {
    return this.clock.elapsed() - this.sentAt >= BUSY;
  }

  private begin(): void {
    this.burst = this.rested ? 0 : this.burst + 1;
    this.sending = true;
  }

  private schedule(): void {
    if (this.idle) microtask(this.flush);
    else this.clock.after(PAUSE, this.flush);
    this.begin();
  }

  private readonly flush = (): void => {
    void this.transmit(this.outbox.pack(this.origin())).then(() => this.afterSending());
  };

  private afterSending(): void {
    this.sentAt = this.clock.elapsed();
    this.sending = false;
    if (this.outbox.empty) this.sent.check();
    else this.schedule();
  }

  private transmit(messages: readonly string[]): Promise<unknown> {
    const send = (message: string) => this.store.call((store) => store.notify(message), { once: true }).catch(ignore);
    return Promise.all(messages.map(send));
  }

  private readonly receive = (message: string): void => {
    try {
      if (!message.startsWith(`["${this.connectionId}"`)) this.unpack(message);
    } catch (err) {
      this.logger.debug({ err }, 'A notification could not be read');
    }
  };

  private readonly changed = (listening: boolean, reason?: unknown): void => {
    const before = this.listening;
    this.listening = listening;
    if (listening && before !== undefined) for (const kind of this.handlers.keys()) this.deliver(kind, undefined);
    if (!listening && before !== false) {
      this.logger.warn(
        `Wake-ups are not arriving, so jobs are found by polling: ${messageOf(reason ?? 'no listener')}`,
      );
    }
  };

  private unpack(message: string): void {
    const [sender, seed, ...notifications] = JSON.parse(message) as [string, number, ...Notification[]];
    for (const [kind, ...details] of notifications) {
      this.deliver(kind, details.length > 0 ? details : undefined, { sender, seed });
    }
  }

  private deliver(kind: NotificationKind, details: unknown, origin = { sender: this.connectionId, seed: 0 }): void {
    for (const handler of this.handlers.get(kind) ?? []) handler(details as never, origin);
  }
}
