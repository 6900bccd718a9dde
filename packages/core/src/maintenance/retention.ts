import type { Nodes } from '../cluster/nodes.js';
import type { Settings } from '../cluster/settings.js';
import type { Engine } from '../engine/engine.js';
import { metaOf, metaText } from '../jobs/meta.js';
import { statusOf } from '../jobs/view.js';
import { FINISHED_STATES, type FinishedState, type StoredJob } from '../storage/rows.js';
import { firstIdAt } from '../support/ids.js';
import { Loop, type LoopHost } from '../support/loop.js';
import { NeededJobs } from './needed-jobs.js';
import { RetentionClock } from './retention-clock.js';

/** However soon a job is purged, a trace of it stays this long, for `waitFor` and `after`. */
const TRACE_LASTS = 60_000;

/** Deletes some of the records that were due by a time, and says whether there may be more. */
export type Sweep = (dueBy: number) => Promise<boolean>;

function toTrace(job: StoredJob) {
  const status = statusOf(job);
  const ended = status === 'failed' || status === 'expired' || status === 'cancelled' ? status : undefined;
  return { moves: [{ job, state: 'purged', input: '', meta: metaText({ ...metaOf(job), ended }) } as const] };
}

/** Purges the finished jobs of this node's queues, and runs the sweeps of records that have expired. */
export class Retention {
  private readonly purging: Loop;
  private readonly erasing: Loop;
  private readonly time: RetentionClock;
  private stopped = false;

  constructor(
    private readonly engine: LoopHost & Pick<Engine, 'store' | 'writer' | 'config' | 'jobs'>,
    private readonly nodes: Nodes,
    private readonly settings: Settings,
    private readonly queues: readonly string[],
    private readonly sweeps: readonly Sweep[],
    /** Deletes the output of jobs that are gone, which must not outlast them. */
    private readonly sweepOutput: Sweep,
  ) {
    this.time = new RetentionClock(engine);
    this.purging = new Loop(engine, 'purging finished jobs', () => this.purge());
    this.erasing = new Loop(engine, 'purging finished jobs', async () => {
      const needed = await NeededJobs.read(engine, this.time);
      for (const queue of queues) await this.erase(queue, 'purged', TRACE_LASTS, needed);
      await this.sweep(sweepOutput);
      return TRACE_LASTS;
    });
  }

  private get options() {
    return { ...this.engine.config.retention, ...this.settings.node.retention };
  }

  start(): void {
    this.time.start();
    // The first purge comes early, since some nodes never live an hour, but lets the rest of a deployment join first.
    this.purging.wake(Math.min(this.options.interval, TRACE_LASTS));
    let applied = JSON.stringify(this.options);
    this.settings.onChange(() => {
      if (applied !== JSON.stringify(this.options)) this.purging.wake();
      applied = JSON.stringify(this.options);
    });
    if (this.engine.jobs.all.some(({ spec }) => spec.retention.purgeOnSuccess)) this.erasing.wake(TRACE_LASTS);
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await Promise.all([this.purging.stop(), this.erasing.stop()]);
  }

  async purge(): Promise<number> {
    await this.nodes.refresh();
    await this.time.update(this.options.interval);
    const needed = await NeededJobs.read(this.engine, this.time);
    for (const queue of this.queues) {
      for (const state of FINISHED_STATES) {
        const period = state === 'purged' ? TRACE_LASTS : this.periodOf(queue, state);
        if (period < Infinity) await this.erase(queue, state, Math.max(period, TRACE_LASTS), needed);
        if (period < TRACE_LASTS) await this.leaveTraces(queue, state, period);
      }
    }
    for (const sweep of [this.sweepOutput, ...this.sweeps]) await this.sweep(sweep);
    return this.options.interval;
  }

  private async sweep(sweep: Sweep): Promise<void> {
    while (!this.stopped && (await sweep(this.time.lagged(this.engine.store.now()))));
  }

  /** Where the nodes of a queue disagree, the longest period wins, and 0 is the longest. */
  private periodOf(queue: string, state: Exclude<FinishedState, 'purged'>): number {
    const periods = [this.engine.config, ...this.nodes.serving(queue)].map(({ retention }) => retention[state]);
    const set = this.settings.node.retention?.[state];
    return Math.max(...(set === undefined ? periods : [set]).map((period) => period || Infinity));
  }

  private async erase(queue: string, state: FinishedState, period: number, needed: NeededJobs): Promise<void> {
    const { store } = this.engine;
    const before = Math.max(0, Math.min(Math.floor(this.time.lagged(needed.at) - period), needed.since(queue, state)));
    const batch = () => store.call((open) => open.purge(queue, state, before, this.options.batchSize));
    while (!this.stopped && (await batch()) > 0);
  }

  private async leaveTraces(queue: string, state: FinishedState, period: number): Promise<void> {
    const { store, writer } = this.engine;
    const after = { id: firstIdAt(0), lane: '', partition: '', runAt: 0, finishedAt: Math.floor(store.now() - period) };
    for await (const jobs of store.scan({ queue, state, after })) {
      if (this.stopped) return;
      // Read afresh, since with so short a period a job may have been stored only just now.
      const needed = await NeededJobs.read(this.engine, this.time);
      await writer.commitEach(jobs.filter((job) => !needed.has(job)).map(toTrace), { byHolder: true });
    }
  }
}
