import { eventOf } from '../engine/events.js';
import { toError } from '../jobs/failure.js';
import { inScopeOf } from '../jobs/scope.js';
import type { Transition } from '../jobs/transitions.js';
import type { StoredJob } from '../storage/rows.js';
import { Condition, ignore } from '../support/async.js';
import { unique } from '../support/lists.js';
import { BatchRunContext } from './batch-context.js';
import { executeBatch, itemOutcome } from './batch-execution.js';
import { Context } from './context.js';
import type { DeadLetters } from './dead-letters.js';
import { type ExecutionServices, execute } from './execution.js';
import { type Ending, HandlerCall } from './handler-call.js';
import { type HeldBatch, HeldItem } from './held-batch.js';
import type { HeldJob } from './held-job.js';
import { type Outcome, type OutcomeHost, outcomeOf, transitionFor } from './outcome.js';

/** Runs a held job, from the call of its handler to the storing of its outcome. */
export class Runner {
  /** Jobs whose handlers have ended, and whose outcomes wait for their last writes. */
  readonly finishing = new Set<HeldJob>();
  readonly noneFinishing = new Condition(() => this.finishing.size === 0);
  private readonly abandoned = new Set<{ readonly id: string }>();

  constructor(
    private readonly services: ExecutionServices,
    private readonly deadLetters: Pick<DeadLetters, 'expect' | 'afterFailure'>,
  ) {}

  /** The ids of the jobs whose handlers were abandoned after their grace period, and are still running. */
  get stuck(): string[] {
    return unique([...this.abandoned].map(({ id }) => id));
  }

  /** `onEnd` is called when the job no longer needs its worker. Both times are `elapsed` times. */
  start<T extends HeldJob>(held: T, began: number, onEnd: (held: T, outcome: Outcome, at: number) => void): void {
    const { clock, config } = this.services.engine;
    let result: Promise<unknown>;
    const call = new HandlerCall(clock, began, config.abortGracePeriod, (ending, abandoned) => {
      if (abandoned) this.trackAbandoned(held, result);
      const outcome = outcomeOf(held, ending);
      const endedAt = clock.elapsed();
      this.finish(held, outcome, endedAt);
      onEnd(held, outcome, endedAt);
    });
    held.call = call;
    this.announceStart(held, began);

    const ctx = new Context(this.services, held, call);
    try {
      result = Promise.resolve(inScopeOf(ctx, () => execute(this.services, held, ctx)));
    } catch (error) {
      result = Promise.reject(error);
    }
    result.then(
      (value) => call.end({ how: 'returned', value }),
      (error) => call.end({ how: 'threw', error: toError(error) }),
    );
  }

  /** The same for a batch. `onEnd` is told of a success if any item had one. */
  startBatch<T extends HeldBatch>(
    held: T,
    began: number,
    onEnd: (held: T, outcome: Outcome, at: number) => void,
  ): void {
    const { clock, config, events } = this.services.engine;
    const { items } = held;
    const call = new HandlerCall(clock, began, config.abortGracePeriod, (ending, abandoned) => {
      if (abandoned) this.trackAbandoned(held, result);
      const endedAt = clock.elapsed();
      const outcomes = this.finishBatch(held, ending, endedAt);
      const telling = (kind: Outcome['kind']) => outcomes.findLast((outcome) => outcome.kind === kind);
      onEnd(held, telling('success') ?? telling('failure') ?? outcomes[0]!, endedAt);
    });
    held.call = call;
    for (const item of items) {
      item.call = call;
      this.announceStart(item, began);
    }
    events.emit('batch', { ...eventOf(items[0]!.job), size: items.length });

    const ctx = new BatchRunContext(this.services, held);
    const result = inScopeOf(ctx, () => executeBatch(this.services, held, ctx));
    result.then(
      () => call.end({ how: 'returned', value: undefined }),
      (error) => call.end({ how: 'threw', error: toError(error) }),
    );
  }

  private announceStart({ job }: HeldJob, began: number): void {
    const { events, store } = this.services.engine;
    if (!events.heard('started')) return;
    events.emit('started', { ...eventOf(job), waited: Math.max(0, store.timeAt(began) - job.runAt) });
  }

  private finishBatch(held: HeldBatch, ending: Ending, endedAt: number): Outcome[] {
    const { store, clock, config, logger } = this.services.engine;
    const { items } = held;
    const outcomes = items.map((item) => itemOutcome(item, ending, items.length));
    // Items that fail together get the same jitter, so that they can be retried together.
    const jitter = clock.random();
    const host = { store, config, logger, clock: { ...clock, random: () => jitter } };
    const written = held.written();
    for (const [index, item] of items.entries()) this.finish(item, outcomes[index]!, endedAt, written, host);
    return outcomes;
  }

  private trackAbandoned(held: HeldJob, result: Promise<unknown>): void {
    const entry = { id: held.job.id };
    held.log(this.services.engine.logger, 'warn', 'The handler has not stopped on its signal, and is left running');
    this.abandoned.add(entry);
    void result.catch(ignore).then(() => this.abandoned.delete(entry));
  }

  private finish(
    held: HeldJob,
    outcome: Outcome,
    endedAt: number,
    written = held.written(),
    host: OutcomeHost = this.services.engine,
  ): void {
    if (!written) this.settle(held, outcome, endedAt, host);
    else {
      this.finishing.add(held);
      void written.then(() => {
        this.settle(held, outcome, endedAt, host);
        this.finishing.delete(held);
        this.noneFinishing.check();
      });
    }
  }

  private settle(held: HeldJob, outcome: Outcome, endedAt: number, host: OutcomeHost): void {
    if (held.lost) {
      held.permit?.release();
      this.services.settler.addLost(held.job);
      return;
    }
    const { settler } = this.services;
    const move = transitionFor(host, held, outcome, endedAt);
    if (move.event === 'failed' && held.own.spec.onDeadLetter)
      this.deadLetters.expect(held.job.id, move.outcome as Error);
    const plain = move.event === 'succeeded' && !held.journal && !held.permit;
    const done = plain ? undefined : (applied: boolean, now?: StoredJob) => this.settled(held, move, applied, now);
    settler.add({ move, done, mayBeLocked: held.completion !== undefined });
  }

  private settled(held: HeldJob, move: Transition, applied: boolean, current: StoredJob | undefined): void {
    const { writer, logger } = this.services.engine;
    const { completion, job } = held;
    held.permit?.release();
    if (move.event === 'failed' && held.own.spec.onDeadLetter) this.deadLetters.afterFailure(job.id, applied);
    if (completion && current?.revision === completion.revision) {
      // The caller's transaction has stored the success, which nobody has announced yet.
      const { duration } = move;
      const success = { job, state: current.state, event: 'succeeded', outcome: completion.result, duration } as const;
      writer.announce({ inserts: [], moves: [success], byHolder: true });
    }
    if (!applied) return;
    held.journal?.announce();
    const err = move.outcome;
    if (move.event === 'failed') held.log(logger, 'error', 'The job failed, and will not be tried again', { err });
    else if (move.event === 'retrying' && !(held instanceof HeldItem && held.followsFirst)) {
      held.log(logger, 'warn', `The attempt failed. The next is at ${new Date(move.runAt!).toISOString()}`, { err });
    }
  }
}
