import type { Engine } from '../engine/engine.js';
import { Batcher } from '../support/batcher.js';
import { Loop, type LoopHost } from '../support/loop.js';

/** A subscription outlasts this many heartbeats without being renewed. */
const LEASE_BEATS = 3;
/** While this many items of news wait to be sent, further ones are dropped. */
const MOST_WAITING = 20_000;

/** Hears news of a topic. Without a text, it means that some news may have been missed. */
type Subscriber = (text: string | undefined) => void;

/**
 * Carries news between instances, at best effort. A subscriber tells the others which topics it wants, and renews that
 * at every heartbeat. Nothing is sent on a topic that nobody wants.
 */
export class Relay {
  private readonly subscribers = new Map<string, Set<Subscriber>>();
  /** For each topic that other instances want, the `elapsed` time until which each of them does. */
  private readonly leases = new Map<string, Map<string, number>>();
  private readonly wantedListeners: ((topic: string) => void)[] = [];
  /** The topics that have gained their first subscriber here, or lost their last, since the others were told. */
  private readonly changed = new Set<string>();
  private readonly outgoing: Batcher<[topic: string, text: string]>;
  private readonly loop: Loop;
  private renewAt = 0;
  private pruneAt = 0;

  constructor(private readonly engine: LoopHost & Pick<Engine, 'store' | 'notifications' | 'config'>) {
    const { notifications, clock } = engine;
    this.loop = new Loop(engine, 'subscribing to other nodes', () => this.announce());
    this.outgoing = new Batcher(clock, {
      size: 1000,
      inFlight: 1,
      weigh: () => 0,
      send: (news) => notifications.sendInOrder('news', news),
    });
    notifications.on('wanted', (details, { sender }) => details && this.lease(sender, ...details));
    notifications.on('news', (details) => {
      for (const topic of details ? [details[0]] : this.subscribers.keys()) this.deliver(topic, details?.[1]);
    });
    // A node that has just joined knows of no subscription.
    notifications.on('nodes', () => {
      this.renewAt = 0;
      if (this.subscribers.size > 0) this.loop.wake();
    });
  }

  /** Whether any topic is wanted, here or elsewhere. */
  get active(): boolean {
    if (this.leases.size > 0) this.prune();
    return this.leases.size + this.subscribers.size > 0;
  }

  isWantedElsewhere(topic: string): boolean {
    this.prune();
    return this.leases.has(topic);
  }

  /** Calls back whenever a subscription is made or renewed, here or elsewhere. */
  onWanted(listener: (topic: string) => void): void {
    this.wantedListeners.push(listener);
  }

  /** Hears of a topic, until the returned function is called. */
  subscribe(topic: string, subscriber: Subscriber): () => void {
    const own = this.subscribers.get(topic) ?? new Set();
    const change = () => {
      this.changed.add(topic);
      this.loop.wake();
    };
    this.subscribers.set(topic, own.add(subscriber));
    if (own.size === 1) change();
    for (const listener of this.wantedListeners) listener(topic);
    return () => {
      if (!own.delete(subscriber) || own.size > 0) return;
      this.subscribers.delete(topic);
      change();
    };
  }

  /** Tells the other instances that want the topic. The text must be short, and must hold no payload under a codec. */
  publish(topic: string, text: string): void {
    if (this.isWantedElsewhere(topic) && this.outgoing.pending < MOST_WAITING) this.outgoing.add([topic, text]);
  }

  /** Tells this instance's subscribers. */
  deliver(topic: string, text: string | undefined): void {
    for (const subscriber of this.subscribers.get(topic) ?? []) subscriber(text);
  }

  /** Resolves once the news that is waiting has been sent. */
  flush(): Promise<void> {
    return this.outgoing.empty.reached();
  }

  stop(): void {
    void this.loop.stop();
  }

  private async announce(): Promise<number> {
    const { store, notifications, clock, config } = this.engine;
    await store.ready();
    await notifications.listen();
    const topics = new Set(this.changed);
    this.changed.clear();
    if (clock.elapsed() >= this.renewAt) {
      for (const topic of this.subscribers.keys()) topics.add(topic);
      this.renewAt = clock.elapsed() + config.heartbeatInterval;
    }
    const lasts = (topic: string) => (this.subscribers.has(topic) ? LEASE_BEATS * config.heartbeatInterval : 0);
    await notifications.sendInOrder(
      'wanted',
      [...topics].map((topic) => [topic, lasts(topic)]),
    );
    return this.subscribers.size > 0 ? this.renewAt - clock.elapsed() : Infinity;
  }

  private lease(sender: string, topic: string, lasts: number): void {
    const holders = this.leases.get(topic) ?? new Map<string, number>();
    if (lasts > 0) holders.set(sender, this.engine.clock.elapsed() + lasts);
    else holders.delete(sender);
    if (holders.size > 0) this.leases.set(topic, holders);
    else this.leases.delete(topic);
    if (lasts > 0) for (const listener of this.wantedListeners) listener(topic);
  }

  private prune(): void {
    const now = this.engine.clock.elapsed();
    if (now < this.pruneAt) return;
    this.pruneAt = now + this.engine.config.heartbeatInterval;
    for (const [topic, holders] of this.leases) {
      for (const [sender, until] of holders) if (until < now) this.lease(sender, topic, 0);
    }
  }
}
