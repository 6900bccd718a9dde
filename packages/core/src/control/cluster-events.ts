import * as v from 'valibot';
import type { Relay } from '../cluster/relay.js';
import type { Engine } from '../engine/engine.js';
import { type EventListener, type EventName, Events } from '../engine/events.js';
import { detailsOf, type ErrorDetails, rebuildError } from '../jobs/failure.js';
import type { ValueRules } from '../jobs/value-types.js';
import { infoOf, lastErrorOf, summaryOf } from '../jobs/view.js';
import type { GetOptions } from '../storage/contract.js';
import type { StoredJob } from '../storage/rows.js';
import { truncate } from '../support/abridge.js';
import { Batcher } from '../support/batcher.js';
import { checkOptions } from '../support/options.js';

/** The longest progress message that a notification carries, in bytes. */
const INLINE_BYTES = 600;
/** While this many events wait for their jobs to be read, further ones are dropped. */
const MOST_WAITING = 20_000;

/** What `on` takes. */
export interface ListenOptions {
  /** Also hears the events of every other node, at best effort. */
  cluster?: boolean | undefined;
}

const listenOptions = v.strictObject({ cluster: v.optional(v.boolean(), false) });

/** An event as it travels. Notifications are short and pass no codec, so its payload is named, and read from the store. */
interface Sent {
  readonly name: EventName;
  readonly fields: { readonly id?: string; readonly runAt?: string; readonly [field: string]: unknown };
  readonly stored?: keyof typeof READERS | undefined;
}

const READERS = {
  result: (job: StoredJob | undefined, rules: ValueRules) => job && summaryOf(job, rules).result,
  error: (job: StoredJob | undefined) => (job && lastErrorOf(job)) ?? new Error('The error is no longer stored'),
  message: (job: StoredJob | undefined, rules: ValueRules) => job && infoOf(job, rules).progress?.message,
};

/** An instance shares its events with the temporary one that runs its drain, and only one must pass each on. */
const published = new WeakSet<object>();

/** Serves `on`, and passes this instance's events to those that listen to the whole cluster. */
export class ClusterEvents {
  /** The listeners for other instances' events. */
  private readonly remote: Events;
  private readonly subscriptions = new Map<EventName, () => void>();
  private readonly forwarded = new Set<EventName>();
  private readonly incoming: Batcher<Sent>;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'clock' | 'events' | 'logger' | 'config'>,
    private readonly relay: Relay,
    /** Names this instance, together with the temporary ones that share its listeners while it drains. */
    private readonly source: string,
  ) {
    this.remote = new Events(engine.logger);
    this.incoming = new Batcher(engine.clock, { size: 64, inFlight: 1, weigh: () => 0, send: (all) => this.emit(all) });
    relay.onWanted((topic) => engine.events.has(topic) && this.forward(topic));
  }

  on<TName extends EventName>(name: TName, listener: EventListener<TName>, options: unknown = {}): () => void {
    const { cluster } = checkOptions('on', listenOptions, options);
    const stopHere = this.engine.events.on(name, listener);
    if (!cluster) return stopHere;
    const stopElsewhere = this.remote.on(name, listener);
    if (!this.subscriptions.has(name)) this.subscriptions.set(name, this.relay.subscribe(name, this.receive));
    return () => {
      stopHere();
      stopElsewhere();
      if (this.remote.heard(name)) return;
      this.subscriptions.get(name)?.();
      this.subscriptions.delete(name);
    };
  }

  private forward(name: EventName): void {
    const { relay, forwarded } = this;
    if (forwarded.has(name) || !relay.isWantedElsewhere(name)) return;
    forwarded.add(name);
    const stop = this.engine.events.on(name, (event) => {
      if (relay.isWantedElsewhere(name)) return this.publish(name, event);
      // Without a listener, the event is not even built.
      forwarded.delete(name);
      stop();
    });
  }

  private publish(name: EventName, event: object): void {
    if (published.has(event)) return;
    published.add(event);
    this.relay.publish(name, JSON.stringify([this.source, this.pack(name, event)]));
  }

  private pack(name: EventName, event: object): Sent {
    if (name === 'error') {
      const details = detailsOf(event as Error);
      return { name, fields: { name: truncate(details.name, 50), message: truncate(details.message, 200) } };
    }
    const { result, error, message, ...fields } = event as Record<string, unknown>;
    if (error !== undefined) return { name, fields, stored: 'error' };
    if (result !== undefined) return { name, fields, stored: 'result' };
    if (message === undefined) return { name, fields };
    const fits = !this.engine.store.codecs.active && Buffer.byteLength(JSON.stringify(message)) <= INLINE_BYTES;
    return fits ? { name, fields: { ...fields, message } } : { name, fields, stored: 'message' };
  }

  private readonly receive = (text: string | undefined): void => {
    if (text === undefined || this.incoming.pending >= MOST_WAITING) return;
    const [source, sent]: [string, Sent] = JSON.parse(text);
    if (source !== this.source) this.incoming.add(sent);
  };

  private async emit(events: readonly Sent[]): Promise<void> {
    const read = (wanted: (sent: Sent) => unknown, options: GetOptions) =>
      this.engine.store.get(
        events.flatMap((sent) => (wanted(sent) ? sent.fields.id! : [])),
        options,
      );
    try {
      const [withBodies, withNotes] = await Promise.all([
        read(({ stored }) => stored === 'result', { bodies: true }),
        read(({ stored }) => stored && stored !== 'result', { notes: true }),
      ]);
      for (const { name, fields, stored } of events) {
        const job = (stored === 'result' ? withBodies : withNotes).get(fields.id ?? '');
        const event = {
          ...fields,
          ...(fields.runAt && { runAt: new Date(fields.runAt) }),
          ...(stored && { [stored]: READERS[stored](job, this.engine.config) }),
        };
        this.remote.emit(name, (name === 'error' ? rebuildError(event as unknown as ErrorDetails) : event) as never);
      }
    } catch (err) {
      // It is not reported as an `error` event, which other nodes may be listening for in turn.
      this.engine.logger.debug({ err }, "Some of the other nodes' events could not be read");
    }
  }
}
