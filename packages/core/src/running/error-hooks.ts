import type { Engine } from '../engine/engine.js';
import type { FailedJob } from '../jobs/hooks.js';
import type { Transition } from '../jobs/transitions.js';
import { summaryOf } from '../jobs/view.js';
import { applyMove, type StoredJob } from '../storage/rows.js';
import { Condition } from '../support/async.js';
import { chunks } from '../support/lists.js';
import { callHook, type HookHost, scopeOf } from './hook-calls.js';

/** How many large inputs are read at once. */
const READ_SIZE = 16;

const isFailure = ({ event }: Transition) => event === 'retrying' || event === 'failed' || event === 'rescued';

/** Calls `onError` for each failed attempt that this instance stores, whether it ran the job or rescued it. */
export class ErrorHooks {
  private pending = 0;
  private readonly idle = new Condition(() => this.pending === 0);

  constructor(private readonly engine: HookHost & Pick<Engine, 'store' | 'writer' | 'report'>) {
    if (engine.config.errorHooks.length === 0) return;
    engine.writer.onStored((moves) => {
      const failures = moves.filter(isFailure);
      if (failures.length > 0) void this.tell(failures);
    });
  }

  /** Resolves once every call has returned, so that a report is sent before the process ends. */
  flush(): Promise<void> {
    return this.idle.reached();
  }

  private async tell(failures: readonly Transition[]): Promise<void> {
    this.pending++;
    const calls: Promise<void>[] = [];
    for (const some of chunks(failures, READ_SIZE)) {
      const whole = await this.read(some.flatMap(({ job }) => (job.input === undefined ? job.id : [])));
      for (const move of some) {
        const job = { ...applyMove(move, ''), input: move.job.input ?? whole.get(move.job.id)?.input };
        calls.push(...this.call(job, move.outcome as Error));
      }
    }
    await Promise.all(calls);
    this.pending--;
    this.idle.check();
  }

  /** A claim leaves out a large input. If that cannot be read, the hooks are called without it. */
  private async read(ids: readonly string[]): Promise<ReadonlyMap<string, StoredJob>> {
    try {
      return await this.engine.store.get(ids, { bodies: true });
    } catch (error) {
      this.engine.report(error, 'reading a job for "onError"');
      return new Map();
    }
  }

  private call(job: StoredJob, error: Error): Promise<void>[] {
    const { config } = this.engine;
    const { attempt, maxAttempts, trace } = scopeOf(this.engine, job);
    const failed: FailedJob = { ...summaryOf(job, config), attempt, maxAttempts, trace };
    return config.errorHooks.map((hook) => callHook(this.engine, job, () => hook(error, failed), '"onError" failed'));
  }
}
