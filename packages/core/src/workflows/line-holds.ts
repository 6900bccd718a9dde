import type { Nodes } from '../cluster/nodes.js';
import type { Engine } from '../engine/engine.js';
import { type Entry, Records } from '../engine/records.js';
import { effectsOfEnding, LINE_HOLD_KIND, type LineHold, lineHoldKey } from '../jobs/effects.js';
import { metaOf } from '../jobs/meta.js';
import type { StoredJob } from '../storage/rows.js';
import { timeOf } from '../support/ids.js';
import { groupBy, unique } from '../support/lists.js';
import { Loop, type LoopHost } from '../support/loop.js';

/** A job has one hold at most, unless the store has lost writes. */
const MOST_HOLDS = 8;

/** Whether this may be a debounced job that was cancelled or deleted while it ran, even if it has been retried since. */
export function wasStopped(job: StoredJob | undefined): boolean {
  if (!job) return true;
  const { debounce, retries } = metaOf(job);
  return debounce !== undefined && (job.state === 'cancelled' || retries !== undefined);
}

/** The holds that keep a line from moving on, or a debounce key's next job from starting, although a job has ended. */
export class LineHolds {
  readonly records: Records<LineHold>;
  private readonly lost: StoredJob[] = [];
  private readonly releasing: Loop;

  constructor(
    private readonly engine: LoopHost & Pick<Engine, 'store' | 'writer'>,
    private readonly nodes: Pick<Nodes, 'read'>,
  ) {
    this.records = new Records(engine.store, LINE_HOLD_KIND);
    this.releasing = new Loop(engine, 'releasing waiting jobs', () => this.releaseLost());
  }

  /** The holds of some jobs, by job id. */
  async of(ids: readonly string[], tx?: unknown): Promise<Map<string, Entry<LineHold>[]>> {
    return groupBy(await this.records.under(ids, { limit: MOST_HOLDS, tx }), ({ value }) => value.id);
  }

  /**
   * The ids of the jobs whose handlers may still be running. A node releases its own holds, but that write can be
   * lost. So a hold also ends with its node, or once that node has had time to notice, abort and abandon the handler.
   */
  async stillRunning(holds: readonly Entry<LineHold>[]): Promise<Set<string>> {
    const stopping = holds.filter(({ value }) => value.node !== undefined);
    const nodes = await this.nodes.read(unique(stopping.map(({ value }) => value.node!)));
    const running = stopping.filter(({ value, revision }) => {
      const node = nodes.find(({ key }) => key === value.node)?.value;
      if (!node) return false;
      const age = node.beatAt - timeOf(revision);
      // A hold that is far newer than a live node's heartbeat dates from before a step back of the clock.
      return age > -node.heartbeatTimeout && age < 2 * node.heartbeatInterval + (node.abortGracePeriod ?? 0);
    });
    return new Set(running.map(({ value }) => value.id));
  }

  /** The same for some ended jobs, whose holds are deleted if they have run out. */
  async stillRunningOf(ids: readonly string[]): Promise<Set<string>> {
    const holds = [...(await this.of(ids)).values()].flat().filter(({ value }) => value.node !== undefined);
    if (holds.length === 0) return new Set();
    const running = await this.stillRunning(holds);
    const over = holds.filter(({ value }) => !running.has(value.id));
    await this.engine.writer.commitEach(over.map((hold) => ({ records: [this.records.delete(hold)] })));
    return running;
  }

  /** Called when a job that was taken from this node is not running here, and will not start. */
  release(job: StoredJob): void {
    const { ordered, debounce } = metaOf(job);
    if (!ordered && !debounce) return;
    this.lost.push(job);
    this.releasing.wake();
  }

  /** Resolves once the holds that are being released have been. */
  async stop(): Promise<void> {
    await this.releasing.stop();
    await this.releaseLost();
  }

  private async releaseLost(): Promise<number> {
    const jobs = new Map(this.lost.map((job) => [lineHoldKey(job), job]));
    const count = this.lost.length;
    const holds = [...(await this.records.get(jobs.keys())).values()].filter(({ value }) => value.node !== undefined);
    await this.engine.writer.commitEach(
      holds.map((hold) => {
        const job = jobs.get(hold.key)!;
        const { ordered, debounce } = metaOf(job);
        return {
          ...effectsOfEnding(job, { ordered, followed: debounce && true }),
          records: [this.records.delete(hold)],
        };
      }),
    );
    this.lost.splice(0, count);
    return Infinity;
  }
}
