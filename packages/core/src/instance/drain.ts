import * as v from 'valibot';
import type { Engine } from '../engine/engine.js';
import { StoppedError } from '../errors.js';
import { startInChild } from '../isolation/in-child.js';
import { ignore, onAbort, unlessAborted } from '../support/async.js';
import { checkOptions, positiveDuration } from '../support/options.js';
import type { Drained } from './api.js';
import type { IdleDetector } from './idle-detector.js';
import type { Lifecycle } from './lifecycle.js';
import type { ClusterNode } from './node.js';

/** This part of a drain's timeout, or else `shutdownTimeout`, is left for the running jobs to finish. */
const STOPPING_SHARE = 0.2;

const drainOptions = v.strictObject({
  timeout: v.optional(positiveDuration),
  signal: v.optional(v.instance(AbortSignal)),
});

/** The parts of an instance that a drain drives. */
export interface Drainable {
  readonly lifecycle: Lifecycle;
  readonly node: Pick<ClusterNode, 'purge'>;
  readonly idle: IdleDetector;
}

/**
 * Serves `drain`. An instance that has not been started runs its jobs on a temporary instance with the same options,
 * which is started and stopped for each drain. So nothing is left that could run, or be taken for a dead node, while the
 * process is frozen between drains.
 */
export class Drains {
  private readonly open = new Set<AbortController>();
  /** Temporary instances run one at a time, so that together they keep to `workers`. */
  private lastTemporary: Promise<unknown> = Promise.resolve();
  private purgedAt = -Infinity;

  constructor(
    private readonly engine: Pick<Engine, 'clock' | 'config' | 'events' | 'jobs' | 'report'>,
    private readonly own: Drainable,
    private readonly makeTemporary: (shutdownTimeout: number) => Drainable,
  ) {
    own.lifecycle.onStop(() => this.endAll());
  }

  readonly drain = async (options: unknown = {}): Promise<Drained> => {
    const { timeout = Infinity, signal } = checkOptions('drain', drainOptions, options);
    const { clock, config, events, jobs } = this.engine;
    const { lifecycle } = this.own;
    if (lifecycle.isStopping) throw new StoppedError('This NexJob instance has been stopped');
    const inChild = startInChild(jobs);
    if (inChild) return inChild.then(() => ({ drained: true, succeeded: 0, failed: 0 }));

    const controller = new AbortController();
    const end = () => controller.abort();
    const stopping = lifecycle.isStarted ? 0 : Math.min(config.shutdownTimeout, timeout * STOPPING_SHARE);
    const timer = timeout < Infinity ? clock.after(timeout - stopping, end) : undefined;
    const counts = { succeeded: 0, failed: 0 };
    const listeners = [
      events.on('succeeded', () => counts.succeeded++),
      events.on('failed', () => counts.failed++),
      signal ? onAbort(signal, end) : ignore,
    ];
    if (signal?.aborted) end();
    this.open.add(controller);
    try {
      const drained = await (lifecycle.isStarted
        ? this.run(this.own, controller.signal)
        : this.onTemporary(stopping, controller));
      return { drained, ...counts };
    } finally {
      timer?.cancel();
      for (const stop of listeners) stop();
      this.open.delete(controller);
    }
  };

  private onTemporary(shutdownTimeout: number, controller: AbortController): Promise<boolean> {
    const { signal } = controller;
    const turn = unlessAborted(this.lastTemporary, signal).then(
      async () => {
        const temporary = this.makeTemporary(Math.ceil(shutdownTimeout));
        // SIGTERM stops the temporary instance.
        temporary.lifecycle.onStop(() => void controller.abort());
        try {
          const drained = await this.run(temporary, signal);
          if (drained) await this.purgeIfDue(temporary, signal);
          return drained;
        } finally {
          await temporary.lifecycle.stop();
        }
      },
      () => false,
    );
    this.lastTemporary = Promise.allSettled([this.lastTemporary, turn]).then(ignore);
    return turn;
  }

  private async run({ lifecycle, idle }: Drainable, signal: AbortSignal): Promise<boolean> {
    try {
      await unlessAborted(lifecycle.start(), signal);
      await idle.reached(signal);
      return true;
    } catch (error) {
      if (signal.aborted) return false;
      throw error;
    }
  }

  /** A node purges a minute after it starts, which a temporary instance may never see. */
  private async purgeIfDue({ node }: Drainable, signal: AbortSignal): Promise<void> {
    const { clock, config } = this.engine;
    if (clock.now() - this.purgedAt < config.retention.interval) return;
    try {
      await unlessAborted(node.purge(), signal);
      this.purgedAt = clock.now();
    } catch (error) {
      if (!signal.aborted) this.engine.report(error, 'purging finished jobs');
    }
  }

  /** A temporary instance's handlers may use this one, so this stays open until they have ended. */
  private endAll(): Promise<unknown> | undefined {
    for (const controller of this.open) controller.abort();
    return this.open.size > 0 && !this.own.lifecycle.isStarted ? this.lastTemporary : undefined;
  }
}
