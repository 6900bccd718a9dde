import type { Peers } from '../cluster/peers.js';
import type { Poller } from '../cluster/poller.js';
import type { Engine } from '../engine/engine.js';
import { Loop } from '../support/loop.js';
import type { Responder } from './responder.js';

const PROMOTION_SIZE = 2000;
/** Jobs that fall due within this many milliseconds of each other are promoted together. */
const SHORTEST_PAUSE = 5;

/** Finds the lanes that have jobs, from notifications and polls, and moves scheduled jobs into their lanes on time. */
export class LaneWatcher {
  private readonly listing: Loop;
  private readonly promoting: Loop;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'notifications' | 'clock' | 'report'>,
    private readonly poller: Pick<Poller, 'onPoll'>,
    private readonly queues: readonly string[],
    private readonly peers: Pick<Peers, 'delay'>,
    private readonly responder: Pick<Responder, 'hear' | 'found'>,
  ) {
    this.listing = new Loop(engine, 'looking for jobs', () => this.list());
    this.promoting = new Loop(engine, 'looking for due jobs', () => this.promote());
  }

  /** Why the last look for ready or due jobs failed, if it did. */
  get failure(): unknown {
    return this.listing.failure ?? this.promoting.failure;
  }

  /** Resolves once the lanes that are ready now have been found. */
  async start(): Promise<void> {
    const { notifications, store } = this.engine;
    const served = new Set(this.queues);
    notifications.on('ready', (details, origin) => {
      if (!details) this.listing.wake();
      // The node that was asked may be dead or blocked, so the nodes on call look a little later.
      else if (served.has(details[0]) && this.responder.hear(details, origin)) this.listing.wake(this.peers.delay(1));
    });
    notifications.on('due', (details) => {
      if (!details) this.promoting.wake();
      else if (served.has(details[0])) this.promoting.wake(Math.max(0, details[1] - store.now()) + this.peers.delay());
    });
    for (const loop of [this.listing, this.promoting]) this.poller.onPoll(loop.wake);
    this.promoting.wake(await this.promote());
    await this.list();
  }

  async stop(): Promise<void> {
    await Promise.all([this.listing.stop(), this.promoting.stop()]);
  }

  private async list(): Promise<number> {
    for (const { queue, lane } of await this.engine.store.call((store) => store.lanes(this.queues)))
      this.responder.found(queue, lane);
    return Infinity;
  }

  /** The first node of each kind promotes on time, and the others on call only make sure that it has. */
  private async promote(): Promise<number> {
    const { store, notifications, clock } = this.engine;
    const now = Math.floor(store.now());
    const { lanes, nextRunAt = Infinity } = await store.call((open) => open.promote(this.queues, now, PROMOTION_SIZE));
    // A random node is asked to claim, or this one would run every delayed job that it has room for.
    for (const { queue, lane } of lanes)
      notifications.send('ready', [queue, lane, '', Math.floor(clock.random() * 2 ** 20)]);
    if (nextRunAt <= now && lanes.length > 0) return 0;
    // Due jobs that could not be promoted are locked by another node or a transaction.
    const pause = nextRunAt <= now ? 10 * SHORTEST_PAUSE : Math.max(nextRunAt - store.now(), SHORTEST_PAUSE);
    return pause + this.peers.delay();
  }
}
