import type { Poller } from '../cluster/poller.js';
import type { Engine } from '../engine/engine.js';
import { Loop } from '../support/loop.js';
import type { ReadyLanes } from './ready-lanes.js';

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
    private readonly lanes: Pick<ReadyLanes, 'add'>,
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
    notifications.on('ready', (details) => (details ? this.lanes.add(...details) : this.listing.wake()));
    notifications.on('due', (details) => {
      if (!details || this.queues.includes(details[0])) this.promoting.wake(details ? details[1] - store.now() : 0);
    });
    this.poller.onPoll(() => {
      for (const loop of [this.promoting, this.listing]) loop.wake();
    });
    this.promoting.wake(await this.promote());
    await this.list();
  }

  async stop(): Promise<void> {
    await Promise.all([this.listing.stop(), this.promoting.stop()]);
  }

  private async list(): Promise<number> {
    for (const { queue, lane } of await this.engine.store.call((store) => store.lanes(this.queues)))
      this.lanes.add(queue, lane);
    return Infinity;
  }

  private async promote(): Promise<number> {
    const { store, notifications } = this.engine;
    const now = Math.floor(store.now());
    const { lanes, nextRunAt = Infinity } = await store.call((open) => open.promote(this.queues, now, PROMOTION_SIZE));
    for (const { queue, lane } of lanes) notifications.send('ready', [queue, lane, '']);
    if (nextRunAt <= now && lanes.length > 0) return 0;
    // Due jobs that could not be promoted are locked by another node or a transaction.
    return nextRunAt <= now ? 10 * SHORTEST_PAUSE : Math.max(nextRunAt - store.now(), SHORTEST_PAUSE);
  }
}
