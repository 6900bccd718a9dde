import type { Poller } from '../cluster/poller.js';
import type { Engine } from '../engine/engine.js';
import { Loop } from '../support/loop.js';
import type { Board } from './ready-lanes.js';

const PROMOTION_SIZE = 2000;
/** Jobs that fall due close together are promoted together. */
const SHORTEST_PAUSE = 5;

/** Keeps the board up to date: it follows notifications and the poller, and moves scheduled jobs into their lanes on time. */
export class LaneWatcher {
  private readonly queues: string[];
  private readonly surveying: Loop;
  private readonly promoting: Loop;

  constructor(
    private readonly engine: Engine,
    private readonly poller: Poller,
    private readonly board: Board,
  ) {
    this.queues = [...board.queues.keys()];
    this.surveying = new Loop(engine, 'looking for jobs', () => this.survey());
    this.promoting = new Loop(engine, 'looking for due jobs', () => this.promote());
  }

  /** Why the last look for ready or due jobs failed, if it did. */
  get failure(): unknown {
    return this.surveying.failure ?? this.promoting.failure;
  }

  /** Resolves once the board shows what is ready now. */
  async start(): Promise<void> {
    const { notifications, store } = this.engine;
    notifications.on('ready', (details) => (details ? this.board.mark(...details) : this.surveying.wake()));
    notifications.on('due', (details) => {
      if (!details || this.board.queues.has(details[0])) this.promoting.wake(details ? details[1] - store.now() : 0);
    });
    this.poller.onPoll(() => {
      for (const loop of [this.promoting, this.surveying]) loop.wake();
    });
    this.promoting.wake(await this.promote());
    await this.survey();
  }

  async stop(): Promise<void> {
    await Promise.all([this.surveying.stop(), this.promoting.stop()]);
  }

  private async survey(): Promise<number> {
    for (const { queue, lane } of await this.engine.store.call((store) => store.lanes(this.queues)))
      this.board.mark(queue, lane);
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
