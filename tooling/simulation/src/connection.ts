import type { Listener, Storage, Store } from '@nexjob/core/storage';
import { pick } from '@nexjob/invariants';
import type { Process } from './process.js';
import type { DataMethod, Server } from './server.js';
import type { World } from './world.js';

const DATA_METHODS = [
  ...['insert', 'claim', 'settle', 'commit', 'promote', 'lanes'],
  ...['partitions', 'get', 'search', 'counts', 'purge', 'records'],
] as DataMethod[];

/**
 * What can become of a call. A `reset` is a failure that the caller hears of at once, and a `lost` one is silence. A
 * `late` request lands after the caller has stopped waiting, and a `straggler` after it has been reset and repeated.
 */
const MISHAPS = [
  'refused',
  'lostRequest',
  'resetReply',
  'resetReply',
  'lostReply',
  'slow',
  'late',
  'straggler',
] as const;

const RECONNECT_AFTER = 100;

class NetworkError extends Error {
  constructor(readonly outcome: 'notApplied' | 'unknown') {
    super(outcome === 'unknown' ? 'connection reset' : 'connection refused');
  }
}

/** How a network behaves when nothing is wrong with it. */
export interface Weather {
  /** The longest that a message takes, in milliseconds. */
  readonly latency: number;
  readonly hintLoss: number;
}

/** One process's way to the server. Every message takes a time of its own, so calls overtake one another. */
export class Connection {
  /** Until when this share of calls meets a mishap. */
  trouble = { until: 0, share: 0 };
  /** Until when nothing gets through, though the connection stays open. */
  cutUntil = 0;
  readonly storage: Storage;
  private listener: Listener | undefined;

  constructor(
    private readonly world: World,
    private readonly server: Server,
    readonly process: Process,
    private readonly weather: Weather,
  ) {
    this.storage = {
      name: 'simulated',
      transactions: false,
      notifiesOnInsert: world.chance(0.5),
      faultOf: (error) => (error instanceof NetworkError ? error.outcome : undefined),
      connect: () => this.send('connect', [], () => undefined).then(() => this.open()),
    };
  }

  get link(): string | undefined {
    return this.listener?.node;
  }

  hear(message: string): void {
    if (this.world.elapsed() < this.cutUntil || this.world.chance(this.weather.hintLoss)) return;
    this.process.run(this.delay(), () => this.listener?.onMessage(message));
  }

  /** The listening connection breaks, and is made again as a driver would. */
  dropListener(): void {
    if (!this.server.listeners.delete(this)) return;
    this.process.run(this.delay(), () => this.listener?.onState(false, 'the connection broke'));
    this.process.run(RECONNECT_AFTER, this.subscribe);
  }

  /** The process has closed its sockets, or died. */
  close(): void {
    this.listener = undefined;
    this.server.listeners.delete(this);
  }

  private readonly subscribe = (): void => {
    if (!this.listener) return;
    const reached = this.server.state === 'up' && this.world.elapsed() >= this.cutUntil;
    if (reached) this.server.listeners.add(this);
    else this.process.run(RECONNECT_AFTER, this.subscribe);
    this.listener.onState(reached, 'there is no connection');
  };

  private open(): Store {
    const { server } = this;
    const remote =
      (method: DataMethod) =>
      (...args: unknown[]) =>
        this.send(method, args, () => server.execute(this, method, args));
    return {
      ...(Object.fromEntries(DATA_METHODS.map((method) => [method, remote(method)])) as Pick<Store, DataMethod>),
      pulse: (links) => this.send('pulse', [links], () => server.pulse(links)),
      notify: (message) => this.send('notify', [message], () => server.notify(message)),
      listen: async (listener) => {
        this.listener = listener;
        this.subscribe();
      },
      close: async () => this.close(),
    };
  }

  private delay(): number {
    return this.world.between(this.weather.latency / 20, this.weather.latency);
  }

  private send<T>(method: string, args: unknown[], work: () => T | Promise<T>): Promise<T> {
    const { world, server, process, trouble } = this;
    const troubled = world.elapsed() < trouble.until && world.chance(trouble.share);
    const mishap = world.elapsed() < this.cutUntil ? 'lostRequest' : troubled ? pick(world, MISHAPS) : undefined;
    const leg = () => (mishap === 'slow' ? world.between(10, 500) : this.delay());
    const heldUp = mishap === 'late' ? world.between(1000, 4000) : mishap === 'straggler' && world.between(20, 2000);

    return new Promise((resolve, reject) => {
      const reply = (settle: () => void) => world.elapsed() >= this.cutUntil && process.run(leg(), settle);
      const fail = (outcome: NetworkError['outcome']) => reply(() => reject(new NetworkError(outcome)));
      const answered = (answer: T) => {
        world.trace(process.name, mishap ? `${method} (${mishap})` : method, args, answer);
        if (mishap === 'resetReply') fail('unknown');
        else if (mishap !== 'lostReply' && mishap !== 'straggler') reply(() => resolve(answer));
      };
      const arrive = () => {
        if (heldUp) server.stragglers--;
        if (server.state === 'silent' || mishap === 'lostRequest') return;
        if (server.state === 'refusing' || mishap === 'refused') fail('notApplied');
        else Promise.resolve(work()).then(answered, (error) => reply(() => reject(error)));
      };
      if (heldUp) server.stragglers++;
      if (mishap === 'straggler') fail('unknown');
      world.after(heldUp || leg(), arrive);
    });
  }
}
