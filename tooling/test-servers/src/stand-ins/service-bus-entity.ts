import { randomBytes } from 'node:crypto';
import type { Message } from 'rhea';

/** A queue's or subscription's settings. Durations are milliseconds. */
export interface EntityOptions {
  lockDuration?: number;
  maxDeliveryCount?: number;
  requiresSession?: boolean;
}

/** A message in an entity. */
export interface Entry {
  readonly message: Message;
  readonly sequence: number;
  readonly enqueuedAt: Date;
  failedDeliveries: number;
  /** In a session, it lasts as long as the session's. */
  lock?: { readonly token: Buffer; readonly expiry?: NodeJS.Timeout } | undefined;
}

/** Service Bus's rules for one queue or subscription, without the protocol. */
export class Entity {
  readonly options: Required<EntityOptions>;
  readonly entries = new Set<Entry>();
  readonly deadLetters: Entry[] = [];
  /** The next request of each kind in this set is refused as throttled, and its kind is then removed. */
  readonly throttled = new Set<'attach' | 'settle' | 'peek' | 'renew'>();
  private readonly sessions = new Map<string, NodeJS.Timeout>();
  private sequence = 0;

  constructor(
    options: EntityOptions,
    private readonly onChange: () => void,
  ) {
    const defaults = { lockDuration: 60_000, maxDeliveryCount: 10, requiresSession: false };
    this.options = { ...defaults, ...options };
  }

  /** When a lock that is taken or renewed now runs out. */
  get lockedUntil(): Date {
    return new Date(Date.now() + this.options.lockDuration);
  }

  add(message: Message): void {
    this.entries.add({ message, sequence: ++this.sequence, enqueuedAt: new Date(), failedDeliveries: 0 });
    this.onChange();
  }

  /** Locks the oldest free messages. */
  take(count: number, session?: string): Entry[] {
    const free = [...this.entries].filter(({ lock, message }) => !lock && (!session || message.group_id === session));
    const taken = free.slice(0, count);
    for (const entry of taken) {
      const token = randomBytes(16);
      entry.lock = session ? { token } : { token, expiry: this.onExpiry(() => this.abandon(entry)) };
    }
    return taken;
  }

  lockedBy(token: Buffer): Entry | undefined {
    return [...this.entries].find(({ lock }) => lock?.token.equals(token));
  }

  complete(entry: Entry): void {
    this.unlock(entry);
    this.entries.delete(entry);
  }

  abandon(entry: Entry): void {
    this.unlock(entry);
    if (++entry.failedDeliveries < this.options.maxDeliveryCount) return;
    this.deadLetter(entry, { DeadLetterReason: 'MaxDeliveryCountExceeded' });
  }

  deadLetter(entry: Entry, reason: object): void {
    this.complete(entry);
    entry.message.application_properties = { ...entry.message.application_properties, ...reason };
    this.deadLetters.push(entry);
  }

  /** Locks the free session that has the oldest message, if there is one. */
  acceptSession(onLost: () => void): string | undefined {
    const session = [...this.entries].find(({ message }) => !this.sessions.has(message.group_id!))?.message.group_id;
    if (session === undefined) return undefined;
    const expiry = this.onExpiry(() => {
      for (const entry of this.lockedIn(session)) this.abandon(entry);
      this.closeSession(session);
      onLost();
    });
    this.sessions.set(session, expiry);
    return session;
  }

  renewSession(session: string): boolean {
    return Boolean(this.sessions.get(session)?.refresh());
  }

  /** Unlike a lock that runs out, this counts no delivery. */
  closeSession(session: string): void {
    clearTimeout(this.sessions.get(session));
    this.sessions.delete(session);
    for (const entry of this.lockedIn(session)) this.unlock(entry);
    this.onChange();
  }

  private lockedIn(session: string): Entry[] {
    return [...this.entries].filter(({ lock, message }) => lock && message.group_id === session);
  }

  private unlock(entry: Entry): void {
    clearTimeout(entry.lock?.expiry);
    entry.lock = undefined;
    this.onChange();
  }

  private onExpiry(expire: () => void): NodeJS.Timeout {
    return setTimeout(expire, this.options.lockDuration).unref();
  }
}
