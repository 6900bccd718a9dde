import { describeHoldUp, type HoldUp } from '../cluster/hold-up.js';
import type { Engine } from '../engine/engine.js';
import type { QueueAdmission } from '../limits/queue-admission.js';
import { Loop } from '../support/loop.js';
import type { ReadyLanes } from './ready-lanes.js';
import type { WorkerPool } from './worker-pool.js';

/** A queue is held up once the same jobs have had all its workers for this many milliseconds. */
const HELD_UP_AFTER = 5 * 60_000;
/** How soon the workers are looked at, after hearing that jobs are ready. */
const LOOK_DELAY = 60_000;
/** How many jobs a hold-up names. Every heartbeat carries them. */
const MOST_NAMED = 3;

export interface StallParts {
  readonly admissions: readonly QueueAdmission[];
  readonly settings: { readonly workers: number };
  readonly pool: Pick<WorkerPool, 'working'>;
  readonly lanes: Pick<ReadyLanes, 'claimable'>;
}

/** Notices when a node has long started nothing although jobs are ready, as when its handlers hang with no timeout. */
export class StallWatcher {
  private readonly loop: Loop;
  private lookDue = false;
  /** The held-up queues that had ready jobs at the last look. */
  private waiting = new Set<string>();
  /** How long each queue's hold-up had lasted when it was last logged. */
  private readonly logged = new Map<string, number>();

  constructor(
    private readonly engine: Pick<Engine, 'clock' | 'store' | 'logger' | 'report'>,
    private readonly parts: StallParts,
  ) {
    this.loop = new Loop(engine, 'watching the workers', () => this.look());
  }

  /** The queues that are held up, whether or not they have ready jobs. */
  get holdUps(): HoldUp[] {
    return this.fullQueues().filter(({ lasted }) => lasted >= HELD_UP_AFTER);
  }

  get problems(): string[] {
    return this.holdUps.filter(({ queue }) => this.waiting.has(queue)).map((each) => describeHoldUp('This node', each));
  }

  onReady(): void {
    if (this.lookDue) return;
    this.lookDue = true;
    this.loop.wake(LOOK_DELAY);
  }

  stop(): Promise<void> {
    return this.loop.stop();
  }

  private async look(): Promise<number> {
    this.lookDue = false;
    this.waiting = await this.withReadyJobs(this.holdUps.map(({ queue }) => queue));
    for (const queue of this.logged.keys()) if (!this.waiting.has(queue)) this.logged.delete(queue);
    const pauses = this.fullQueues().map((holdUp) => {
      const { queue, lasted } = holdUp;
      if (lasted < HELD_UP_AFTER) return HELD_UP_AFTER - lasted;
      if (!this.waiting.has(queue)) return Infinity;
      // The warning is repeated each time the hold-up has doubled.
      if (lasted >= 2 * (this.logged.get(queue) ?? 0)) {
        this.engine.logger.warn({ queue }, describeHoldUp('This node', holdUp));
        this.logged.set(queue, lasted);
      }
      return lasted;
    });
    return Math.min(...pauses);
  }

  /** A node with no free worker makes no claim, so only the store can say whether its lanes still have jobs. */
  private async withReadyJobs(queues: readonly string[]): Promise<Set<string>> {
    if (queues.length === 0) return new Set();
    const { store } = this.engine;
    const stored = await store.call((open) => open.lanes(queues));
    const own = [...this.parts.lanes.claimable(store.time.steady()).queues.values()].flat();
    const ready = stored.filter(({ queue, lane }) =>
      own.some((each) => each.queue.queue === queue && each.name === lane),
    );
    return new Set(ready.map(({ queue }) => queue));
  }

  /** The queues that have no free worker. None has been given a job since the latest of those jobs began. */
  private fullQueues(): HoldUp[] {
    const { admissions, settings, pool } = this.parts;
    const now = this.engine.clock.elapsed();
    const all = pool.working;
    return admissions.flatMap(({ queue, workers }) => {
      const own = all.filter(({ job }) => job.queue === queue);
      const holders = own.length >= workers ? own : all.length >= settings.workers ? all : [];
      if (holders.length === 0) return [];
      const jobs = holders.slice(0, MOST_NAMED).map(({ job: { id, name } }) => ({ id, name }));
      return { queue, lasted: Math.floor(now - holders.at(-1)!.call!.began), jobs };
    });
  }
}
