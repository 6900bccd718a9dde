import { eventOf } from '../engine/events.js';
import { ChildPool } from '../isolation/pool.js';
import type { Middleware } from '../jobs/definition.js';
import { toError } from '../jobs/failure.js';
import { inScopeOf } from '../jobs/scope.js';
import type { Transition } from '../jobs/transitions.js';
import type { Throttles } from '../limits/throttles.js';
import type { StoredJob } from '../storage/rows.js';
import { Condition } from '../support/async.js';
import { Context, type RunServices } from './context.js';
import type { DeadLetters } from './dead-letters.js';
import { Execution } from './execution.js';
import { type Ending, outcomeOf, verdictOf } from './outcome.js';
import type { Run } from './run.js';
import { logRun } from './run-log.js';

/** Names a run without keeping its input alive. */
const keyOf = ({ job }: Run) => job.id + job.revision;

/** Runs one job on a worker, from the call of its handler to the storing of its outcome. */
export class Runner {
  readonly concluded = new Condition(() => this.concluding === 0);
  readonly children: ChildPool;
  /** The job of each handler that was left running and has not returned, by `keyOf` its run. */
  readonly stuck = new Map<string, string>();
  /** Outcomes that wait for their run's last writes. */
  private concluding = 0;
  private readonly execution: Execution;

  constructor(
    private readonly services: RunServices,
    private readonly throttles: Throttles,
    private readonly deadLetters: DeadLetters,
    middleware: readonly Middleware[],
    /** The run's worker is free again. */
    private readonly onEnd: (run: Run, elapsed: number) => void,
  ) {
    this.children = new ChildPool(services.engine);
    this.execution = new Execution(services, middleware, this.children);
  }

  start(run: Run, elapsed: number): void {
    const { clock, events, store } = this.services.engine;
    run.began = elapsed;
    run.onAbort = this.allowGrace;
    run.limitTime(clock);
    if (run.permit) run.keep('slots', this.throttles.releaseAfterTtl(run.permit));
    if (events.heard('started')) {
      events.emit('started', { ...eventOf(run.job), waited: Math.max(0, store.timeAt(elapsed) - run.job.runAt) });
    }

    const ctx = new Context(this.services, run);
    let result: Promise<unknown>;
    try {
      result = Promise.resolve(inScopeOf(ctx, () => this.execution.execute(run, ctx)));
    } catch (error) {
      result = Promise.reject(error);
    }
    result.then(
      (value) => this.end(run, true, value),
      (error) => this.end(run, false, toError(error)),
    );
  }

  /** Ends a run without waiting any longer for its handler. */
  abandon(run: Run): void {
    if (run.ended) return;
    logRun(this.services.engine, run, 'warn', 'The handler has not stopped on its signal, and is left running');
    this.end(run, false, run.reason);
    this.stuck.set(keyOf(run), run.job.id);
  }

  private readonly allowGrace = (run: Run): void => {
    const { clock, config } = this.services.engine;
    run.keep(
      'grace',
      clock.after(config.abortGracePeriod, () => this.abandon(run)),
    );
  };

  private end(run: Run, returned: boolean, value: unknown): void {
    if (run.ended) {
      this.stuck.delete(keyOf(run));
      return;
    }
    run.end();
    const ending = { returned, value, elapsed: this.services.engine.clock.elapsed() };
    const { source, phase } = run.take;
    const { circuit } = source.queue.gate;
    if (circuit.watchesOutcomes) circuit.report(phase, verdictOf(run, ending));
    // A suspect's permit waits for its outcome, which the next suspect could otherwise take down with the process.
    if (source.traits.claiming !== 'suspect') run.permit?.release();
    const written = run.written();
    if (!written) this.conclude(run, ending);
    else {
      this.concluding++;
      void written.then(() => {
        this.conclude(run, ending);
        this.concluding--;
        this.concluded.check();
      });
    }
    this.onEnd(run, ending.elapsed);
  }

  private conclude(run: Run, ending: Ending): void {
    if (run.aborted === 'lost') {
      run.permit?.release();
      return;
    }
    const { engine, settler } = this.services;
    const move = outcomeOf(engine, run, ending);
    if (move.deadLetterFor !== undefined) this.deadLetters.expect(run.job.id, move.outcome as Error);
    const plain = move.event === 'succeeded' && !run.journal && !run.permit;
    const done = plain
      ? undefined
      : (applied: boolean, current?: StoredJob) => this.stored(run, move, applied, current);
    settler.add({ move, done, mayBeLocked: run.completion !== undefined });
  }

  private stored(run: Run, move: Transition, applied: boolean, current: StoredJob | undefined): void {
    const { engine } = this.services;
    const { completion, job } = run;
    run.permit?.release();
    if (move.deadLetterFor !== undefined) {
      if (!applied) this.deadLetters.forget(job.id);
      this.deadLetters.look();
    }
    if (completion && current?.revision === completion.revision) {
      const succeeded = {
        job,
        state: current.state,
        event: 'succeeded',
        outcome: completion.result,
        duration: move.duration,
      } as const;
      engine.announcer.announce([], [succeeded], true);
    }
    if (!applied) return;
    run.journal?.announce();
    const err = move.outcome;
    if (move.event === 'failed') logRun(engine, run, 'error', 'The job failed, and will not be tried again', { err });
    else if (move.event === 'retrying') {
      logRun(engine, run, 'warn', `The attempt failed. The next is at ${new Date(move.runAt!).toISOString()}`, { err });
    }
  }
}
