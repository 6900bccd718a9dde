import type { Engine } from '../engine.js';
import type { Glance, GlanceQuery } from '../storage/contract.js';
import { Loop } from '../support/loop.js';
import type { Settings } from './settings.js';

/**
 * The safety net behind hints: at each `pollingInterval` it wakes the parts that may have missed one. It first asks the
 * store which of them would find anything, which spares the others a call. Without an answer, it wakes them all.
 */
export class Lookout {
  private queues: readonly string[] = [];
  private onJobs = () => {};
  private readonly onDue = new Map<string, () => void>();
  private readonly loop: Loop;
  private asking = false;
  private stopped = false;

  constructor(
    private readonly engine: Engine,
    private readonly settings: Settings,
  ) {
    this.loop = new Loop(engine, 'polling', async () => {
      if (this.asking) this.wake(undefined);
      else void this.ask();
      return settings.pollingInterval;
    });
  }

  /** Calls back while these queues may have jobs that are ready, or will be before the next poll. */
  watchQueues(queues: readonly string[], onJobs: () => void): void {
    this.queues = queues;
    this.onJobs = onJobs;
  }

  /** Calls back while records of this kind may be due, or will be before the next poll. */
  watchRecords(kind: string, onDue: () => void): void {
    this.onDue.set(kind, onDue);
  }

  start(): void {
    const wait = () => this.loop.wake(this.settings.pollingInterval);
    this.settings.onChange(wait);
    wait();
  }

  stop(): Promise<void> {
    this.stopped = true;
    return this.loop.stop();
  }

  private async ask(): Promise<void> {
    const { engine, settings, queues } = this;
    const dueBy = Math.floor(engine.store.now() + settings.pollingInterval);
    const query: GlanceQuery = { queues, kinds: [...this.onDue.keys()], dueBy, listed: settings.kind };
    this.asking = true;
    const seen = await engine.turns
      .take(() => engine.store.glance(query))
      .catch((error) => {
        if (!this.stopped) engine.report(error, 'polling');
        return undefined;
      });
    this.asking = false;
    this.wake(seen);
  }

  private wake(seen: Glance | undefined): void {
    this.settings.expect(seen?.revisions);
    if (!seen || seen.jobs) this.onJobs();
    for (const [kind, onDue] of this.onDue) if (!seen || seen.due.includes(kind)) onDue();
  }
}
