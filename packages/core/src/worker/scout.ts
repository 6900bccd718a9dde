import type { Lookout } from '../cluster/lookout.js';
import type { Engine } from '../engine.js';
import { Poll } from '../support/loop.js';
import type { Board } from './board.js';

const PROMOTION_SIZE = 2000;
/** Jobs that fall due close together are promoted together. */
const SHORTEST_PAUSE = 5;

/** Keeps the board up to date: it follows hints and the lookout, and moves scheduled jobs into their lanes on time. */
export class Scout {
  private readonly queues: string[];
  private readonly surveying: Poll;
  private readonly promoting: Poll;

  constructor(
    private readonly engine: Engine,
    private readonly lookout: Lookout,
    private readonly board: Board,
  ) {
    this.queues = [...board.queues.keys()];
    this.surveying = new Poll(engine, 'looking for jobs', () => this.survey());
    this.promoting = new Poll(engine, 'looking for due jobs', () => this.promote());
  }

  /** Why the last look for ready or due jobs failed, if it did. */
  get failure(): unknown {
    return this.surveying.failure ?? this.promoting.failure;
  }

  /** Resolves once the board shows what is ready now. */
  async start(): Promise<void> {
    const { hints, store } = this.engine;
    hints.on('ready', (details) => (details ? this.board.mark(...details) : this.surveying.wake()));
    hints.on('due', (details) => {
      if (!details || this.board.queues.has(details[0])) this.promoting.wake(details ? details[1] - store.now() : 0);
    });
    this.lookout.watchQueues(this.queues, () => {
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
    const { store, hints } = this.engine;
    const now = Math.floor(store.now());
    const { lanes, nextRunAt = Infinity } = await store.call((open) => open.promote(this.queues, now, PROMOTION_SIZE));
    for (const { queue, lane } of lanes) hints.send('ready', [queue, lane, '']);
    if (nextRunAt <= now && lanes.length > 0) return 0;
    // Due jobs that could not be promoted are locked by another node or a transaction.
    return nextRunAt <= now ? 10 * SHORTEST_PAUSE : Math.max(nextRunAt - store.now(), SHORTEST_PAUSE);
  }
}
