import { once } from 'node:events';
import type { Socket } from 'node:net';
import rhea, { type AmqpError, type EventContext, type Message, type Sender } from 'rhea';
import { freePort } from '../ports.js';
import { fromEnvironment, LOOPBACK, type Server } from '../server.js';
import { Entity, type EntityOptions } from './service-bus-entity.js';
import { annotated, answer, LOCK_LOST, NOT_FOUND, SERVER_BUSY, SESSION_LOCK_LOST } from './service-bus-management.js';

const SESSION_FILTER = 'com.microsoft:session-filter';
const TICKS_BEFORE_1970 = 621_355_968_000_000_000n;

/** A stand-in for Service Bus. Its `url` is a connection string. */
export interface ServiceBusStandIn extends Server {
  /** Creates a queue, or a subscription if the path is `topic/Subscriptions/name`. */
  create(path: string, options?: EntityOptions): Entity;
}

/** The parts of rhea that it does not declare. */
type Link = Sender & {
  credit: number;
  state: { open_requests: number };
  local: { attach: { properties: object } };
  connection: { _register(): void };
};
const outcomes = rhea.message as unknown as Record<
  'accepted' | 'rejected',
  (fields: object) => { described(): unknown }
>;

interface Consumer {
  readonly entity: Entity;
  session?: string | undefined;
  /** Runs while it waits for a session. */
  waiting?: NodeJS.Timeout | undefined;
  draining?: boolean;
}

/** A delivery tag is the lock token in .NET's byte order. The swap is its own inverse. */
const swapped = (guid: Buffer) =>
  Buffer.from([3, 2, 1, 0, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15].map((at) => guid[at]!));

/** The namespace whose connection string is in `NEXJOB_TEST_SERVICE_BUS_URL`, else a new stand-in. */
export async function serviceBus(): Promise<Server | ServiceBusStandIn> {
  return fromEnvironment('SERVICE_BUS') ?? startServiceBusStandIn();
}

/** Starts an AMQP 1.0 server in this process, with as much of Service Bus as a sender and a peek-lock receiver use. */
export async function startServiceBusStandIn(): Promise<ServiceBusStandIn> {
  const broker = new Broker();
  const port = await freePort();
  const sockets = new Set<Socket>();
  const listener = broker.container.listen({ host: LOOPBACK, port, receiver_options: { max_message_size: 2 ** 20 } });
  listener.on('connection', (socket) => sockets.add(socket.setNoDelay()));
  await once(listener, 'listening');
  return {
    url: `Endpoint=sb://${LOOPBACK}:${port};SharedAccessKeyName=test;SharedAccessKey=test;UseDevelopmentEmulator=true`,
    create: (path, options = {}) => broker.create(path, options),
    async stop() {
      for (const socket of sockets) socket.destroy();
      await new Promise((closed) => listener.close(closed));
    },
  };
}

class Broker {
  readonly container = rhea.create_container({ treat_modified_as_released: false });
  private readonly entities = new Map<string, Entity>();
  private readonly consumers = new Map<Link, Consumer>();
  private delivering: NodeJS.Immediate | undefined;

  constructor() {
    const on = (event: string, handle: (context: EventContext, link: Link) => void) =>
      this.container.on(event, (context) => handle(context, context.sender));
    this.container.sasl_server_mechanisms.enable_anonymous();
    on('receiver_open', ({ receiver }) => receiver!.set_target(receiver!.target));
    on('message', (context) => this.receive(context));
    on('sender_open', (_, link) => this.attach(link));
    on('sender_flow', (_, link) => this.flow(link, false));
    on('sender_draining', (_, link) => this.flow(link, true));
    for (const event of ['accepted', 'modified', 'rejected']) on(event, (context) => this.settle(event, context));
    on('sender_close', (_, link) => this.detach((each) => each === link));
    for (const event of ['connection_close', 'disconnected']) {
      on(event, ({ connection }) => this.detach((link) => link.connection === connection));
    }
  }

  create(path: string, options: EntityOptions): Entity {
    const entity = new Entity(options, () => this.deliverSoon());
    this.entities.set(path, entity);
    return entity;
  }

  private receive({ connection, receiver, message }: EventContext): void {
    const { address } = receiver!.target;
    if (address.includes('$')) {
      const { reply_to, message_id } = message!;
      const link = connection.find_sender(
        (each: Sender) => each.name === reply_to || each.target?.address === reply_to,
      );
      link?.send({ ...answer(address, message!, (path) => this.entities.get(path)), correlation_id: message_id });
      return;
    }
    // A batch arrives undecoded, and each of its sections is a message.
    const parts: (Buffer | Message)[] = Buffer.isBuffer(message)
      ? [rhea.message.decode(message).body.content].flat()
      : [message];
    for (const [path, entity] of this.entities) {
      if (path.split('/Subscriptions/')[0] !== address) continue;
      for (const part of parts)
        entity.add({ body: null, ...(Buffer.isBuffer(part) ? rhea.message.decode(part) : part) } as Message);
    }
  }

  private attach(link: Link): void {
    const { address, filter = {} } = link.source;
    link.set_source({ address });
    if (address.includes('$')) return;
    const entity = this.entities.get(address);
    if (!entity)
      link.close({ condition: NOT_FOUND, description: `The messaging entity '${address}' could not be found.` });
    else if (entity.throttled.delete('attach')) link.close(SERVER_BUSY);
    else if (entity.options.requiresSession !== SESSION_FILTER in (filter ?? {})) {
      link.close({
        condition: 'amqp:not-allowed',
        description: 'The entity and the receiver disagree about sessions.',
      });
    } else if (entity.options.requiresSession) {
      // rhea would answer the attach at once, but Service Bus answers when it has a session to give.
      link.state.open_requests = 0;
      const giveUp = () =>
        this.refuse(link, { condition: 'com.microsoft:timeout', description: 'No session is free.' });
      this.consumers.set(link, {
        entity,
        waiting: setTimeout(giveUp, link.properties['com.microsoft:timeout']).unref(),
      });
      this.deliverSoon();
    } else this.consumers.set(link, { entity });
  }

  private refuse(link: Link, error: AmqpError): void {
    if (this.consumers.get(link)?.waiting) link.state.open_requests = 1;
    this.consumers.delete(link);
    link.close(error);
  }

  private detach(matches: (link: Link) => boolean): void {
    for (const [link, { entity, session, waiting }] of this.consumers) {
      if (!matches(link)) continue;
      this.consumers.delete(link);
      clearTimeout(waiting);
      if (session) entity.closeSession(session);
    }
  }

  private flow(link: Link, draining: boolean): void {
    const consumer = this.consumers.get(link);
    if (consumer) consumer.draining = draining;
    if (draining) link.set_drained(true);
    else this.deliverSoon();
  }

  /** In a later turn, when rhea has counted earlier deliveries against each link's credit. */
  private deliverSoon(): void {
    this.delivering ??= setImmediate(() => {
      this.delivering = undefined;
      for (const [link, consumer] of this.consumers) {
        const { entity, session, waiting, draining } = consumer;
        if (waiting) this.offerSession(link, consumer);
        else if (!draining && link.is_open()) {
          for (const entry of entity.take(link.credit, session)) {
            link.send(annotated(entry, entity.lockedUntil), swapped(entry.lock!.token));
          }
        }
      }
    });
  }

  private offerSession(link: Link, consumer: Consumer): void {
    const lose = () => this.refuse(link, { condition: SESSION_LOCK_LOST, description: 'The session lock was lost.' });
    consumer.session = consumer.entity.acceptSession(lose);
    if (!consumer.session) return;
    clearTimeout(consumer.waiting);
    consumer.waiting = undefined;
    const ticks = Buffer.alloc(8);
    ticks.writeBigInt64BE(TICKS_BEFORE_1970 + BigInt(consumer.entity.lockedUntil.getTime()) * 10_000n);
    link.set_source({ address: link.source.address, filter: { [SESSION_FILTER]: consumer.session } });
    link.local.attach.properties = { 'com.microsoft:locked-until-utc': rhea.types.wrap_long(ticks) };
    link.state.open_requests = 1;
    link.connection._register();
  }

  private settle(outcome: string, { sender, delivery }: EventContext): void {
    const entity = this.entities.get(sender!.source.address);
    if (!entity) return;
    const entry = entity.lockedBy(swapped(delivery!.tag as Buffer));
    if (!entry || entity.throttled.delete('settle')) {
      const error = entry ? SERVER_BUSY : { condition: LOCK_LOST, description: 'The lock supplied is invalid.' };
      // In a turn of its own, or rhea would merge it with its neighbour's outcome.
      setImmediate(() => delivery!.update(true, outcomes.rejected({ error }).described()));
      return;
    }
    if (outcome === 'accepted') entity.complete(entry);
    else if (outcome === 'modified') entity.abandon(entry);
    else entity.deadLetter(entry, delivery!.remote_state!.error.info);
    delivery!.update(true, outcomes.accepted({}).described());
  }
}
