import { AsyncResource } from 'node:async_hooks';
import type { ContextRules } from '../jobs/carried-context.js';
import type { JobContext } from '../jobs/definition.js';
import type { Enqueue, EnqueueMany } from '../jobs/enqueue-types.js';
import { type HandlerWaits, WAITS } from '../jobs/handler-waits.js';
import { progressOf } from '../jobs/progress.js';
import { decodeValue } from '../jobs/values.js';
import { checkSleep, checkStepName, enclosingStep, encodeState, performStep } from '../running/steps.js';
import { ignore } from '../support/async.js';
import { createLogger, type Logger } from '../support/logger.js';
import { orderOf, ordersOf, txRefusal } from './orders.js';
import { pack, packText } from './parcels.js';
import { ProgressSender } from './progress-sender.js';
import type { Assignment, ParentCalls, Remote } from './protocol.js';

/** A run as the child sees it. */
export class RemoteRun {
  input: unknown;
  readonly controller = new AbortController();
  readonly ctx: JobContext = new RemoteContext(this);
  readonly progress = new ProgressSender(({ percent, message }) =>
    this.parent.reportProgress(this.assignment.run, percent, message),
  );
  /** Enqueues that have no answer yet. The result must not overtake one that was not awaited. */
  readonly enqueuing = new Set<Promise<unknown>>();
  /** The work of each step that has been asked for, by id. */
  readonly steps = new Map<string, () => Promise<string>>();
  private stepCount = 0;

  constructor(
    readonly parent: Remote<ParentCalls>,
    readonly assignment: Assignment,
    readonly rules: ContextRules,
  ) {}

  /** What the work throws reaches the handler as it is, without a trip through the parent. */
  async step(given: unknown, work: () => unknown): Promise<unknown> {
    const { run } = this.assignment;
    const name = checkStepName(given, work);
    const id = String(++this.stepCount);
    let performed: ReturnType<typeof performStep> | undefined;
    const perform = () => {
      performed = performStep(name, id, work, this.rules);
      return performed;
    };
    this.steps.set(id, AsyncResource.bind(perform));
    try {
      const stored = await this.parent.step(run, name, id, enclosingStep());
      return decodeValue(stored, this.rules);
    } catch (error) {
      await performed;
      throw error;
    } finally {
      this.steps.delete(id);
    }
  }

  track<T>(enqueue: Promise<T>): Promise<T> {
    this.enqueuing.add(enqueue);
    return enqueue.finally(() => this.enqueuing.delete(enqueue));
  }
}

/** Hands each call to the real `ctx` in the parent. As there, its members are getters, which cost nothing until used. */
class RemoteContext implements JobContext {
  readonly #remote: RemoteRun;
  #checkpoint: string | undefined;
  #logger: Logger | undefined;

  constructor(remote: RemoteRun) {
    this.#remote = remote;
  }

  get id() {
    return this.#remote.assignment.job.id;
  }
  get name() {
    return this.#remote.assignment.job.name;
  }
  get input() {
    return this.#remote.input;
  }
  get queue() {
    return this.#remote.assignment.job.queue;
  }
  get attempt() {
    return this.#remote.assignment.job.attempt;
  }
  get maxAttempts() {
    return this.#remote.assignment.job.maxAttempts;
  }
  get tags() {
    return this.#remote.assignment.job.tags;
  }
  get partition() {
    return this.#remote.assignment.job.partition;
  }
  get recurringId() {
    return this.#remote.assignment.job.recurringId;
  }
  get message() {
    return this.#remote.assignment.job.message;
  }
  get trace() {
    return this.#remote.assignment.job.trace;
  }
  get signal() {
    return this.#remote.controller.signal;
  }

  get logger() {
    const { parent, assignment } = this.#remote;
    this.#logger ??= createLogger((level, fields, message) => {
      parent.log(assignment.run, level, pack({ ...fields }, 3), packText(message)).catch(ignore);
    });
    return this.#logger;
  }

  get checkpoint() {
    return decodeValue(this.#checkpoint ?? this.#remote.assignment.checkpoint, this.#remote.rules);
  }

  get saveCheckpoint() {
    const { parent, assignment } = this.#remote;
    return async (state: unknown) => {
      this.#checkpoint = encodeState('The checkpoint', state, this.#remote.rules);
      await parent.saveCheckpoint(assignment.run, this.#checkpoint);
    };
  }

  get reportProgress(): JobContext['reportProgress'] {
    return (percent, message) => this.#remote.progress.report(progressOf(percent, message));
  }

  get emit(): JobContext['emit'] {
    const { parent, assignment } = this.#remote;
    return (data) => {
      const text = encodeState('The output', data, this.#remote.rules);
      return parent.emit(assignment.run, text, enclosingStep()).catch(ignore);
    };
  }

  get parentResults() {
    const { parent, assignment } = this.#remote;
    return (async () =>
      (await parent.parentResults(assignment.run)).map((text) =>
        decodeValue(text, this.#remote.rules),
      )) as JobContext['parentResults'];
  }

  get step() {
    return ((name, work) => this.#remote.step(name, work)) as JobContext['step'];
  }

  get sleep(): JobContext['sleep'] {
    const { parent, assignment } = this.#remote;
    return async (name, duration) => parent.sleep(assignment.run, ...checkSleep(name, duration));
  }

  get enqueue() {
    const { parent, assignment } = this.#remote;
    return ((job: unknown, input: unknown, options: unknown) => {
      const ordered = orderOf(job, input, options, this.#remote.rules);
      return this.#remote.track(ordered.then((order) => parent.enqueue(assignment.run, order)));
    }) as Enqueue;
  }

  get enqueueMany() {
    const { parent, assignment } = this.#remote;
    return ((first: unknown, second: unknown, third: unknown) => {
      const ordered = ordersOf(first, second, third, this.#remote.rules);
      return this.#remote.track(ordered.then((orders) => parent.enqueueMany(assignment.run, orders)));
    }) as EnqueueMany;
  }

  get [WAITS](): HandlerWaits {
    const { parent, assignment } = this.#remote;
    // A wait may outlast its run, and then has no worker to lend.
    const unlessEnded = (error: Error) => (error.name === 'JobAbortedError' ? undefined : Promise.reject(error));
    return {
      begin: (id) => parent.beginWait(assignment.run, id).catch(unlessEnded),
      end: (id) => parent.endWait(assignment.run, id).catch(unlessEnded),
    };
  }

  get complete(): JobContext['complete'] {
    return () => Promise.reject(txRefusal('ctx.complete'));
  }
}
