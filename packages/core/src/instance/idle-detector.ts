import { LATE_AFTER, type Nodes } from '../cluster/nodes.js';
import type { Engine } from '../engine/engine.js';
import { unlessAborted } from '../support/async.js';
import { sleepUnlessAborted } from '../support/clock.js';
import type { Worker } from './worker.js';

/** A job that falls due within this many milliseconds of the last work is waited for. */
const SOON = 5000;
/** Whatever else is expected, as a job that a limit holds, is given up on when nothing has happened for this long. */
const LONGEST_WAIT = SOON + 1000;
/** The shortest and the longest pause between two looks at the store. */
const PAUSES = [10, 250] as const;

/** Something that makes or frees jobs in the background. */
export interface Pending {
  /** Whether it has work that is due by now. */
  isPending(): Promise<boolean>;
}

/** Finds the moment at which a started instance has no job that is running or ready to start soon. */
export class IdleDetector {
  /** How many moves of jobs the instance has stored. */
  private writes = 0;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'writer' | 'clock'>,
    private readonly worker: Worker | undefined,
    private readonly nodes: Nodes,
    private readonly sources: readonly Pending[],
  ) {
    engine.writer.onStored((moves) => {
      this.writes += moves.length;
    });
  }

  /** Resolves at that moment, or rejects when the signal aborts. */
  async reached(signal: AbortSignal): Promise<void> {
    const { clock, store } = this.engine;
    const { worker } = this;
    let seen = -1;
    let activeAt = 0;
    for (let pause: number = PAUSES[0]; ; pause = Math.min(2 * pause, PAUSES[1])) {
      if (worker?.busy || seen !== this.writes) {
        if (worker) await unlessAborted(worker.settled(), signal);
        [seen, activeAt, pause] = [this.writes, clock.elapsed(), PAUSES[0]];
      }
      const mayWait = clock.elapsed() < activeAt + LONGEST_WAIT;
      const expecting = mayWait && (await unlessAborted(this.isExpecting(store.timeAt(activeAt) + SOON), signal));
      if (!expecting && !worker?.busy && !worker?.claiming && seen === this.writes) return;
      await sleepUnlessAborted(clock, pause, signal);
      signal.throwIfAborted();
    }
  }

  /** Work is looked for in the order in which it moves, so that none slips between two reads. */
  private async isExpecting(dueBy: number): Promise<boolean> {
    const { store, writer } = this.engine;
    for (const source of this.sources) if (await source.isPending()) return true;
    if (!this.worker) return false;
    if ((await writer.followUps.due(dueBy, 1)).length > 0 || (await this.worker.hasJobsBy(dueBy))) return true;
    // A node that was killed with jobs in hand is found dead only after it has been watched for a while.
    const nodes = await this.nodes.refresh();
    return nodes.some(({ beatAt, heartbeatInterval }) => beatAt + LATE_AFTER * heartbeatInterval < store.now());
  }
}
