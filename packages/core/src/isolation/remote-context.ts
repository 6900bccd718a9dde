import type { ContextRules } from '../jobs/carried-context.js';
import type { JobContext } from '../jobs/definition.js';
import type { Enqueue, EnqueueMany } from '../jobs/enqueue-types.js';
import { type HandlerWaits, WAITS } from '../jobs/handler-waits.js';
import { progressOf } from '../jobs/progress.js';
import { decodeValue } from '../jobs/values.js';
import { enclosingStep } from '../running/history.js';
import { encodeState } from '../running/steps.js';
import { ignore } from '../support/async.js';
import { createLogger, type Logger } from '../support/logger.js';
import { requestOf, requestsOf, txRefusal } from './enqueue-requests.js';
import { ProgressSender } from './progress-sender.js';
import type { Assignment, ParentCalls, Remote } from './protocol.js';
import { RemoteDurableCalls } from './remote-durable.js';
import { pack, packText } from './serialised.js';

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
  readonly durable: RemoteDurableCalls;

  constructor(
    readonly parent: Remote<ParentCalls>,
    readonly assignment: Assignment,
    readonly rules: ContextRules,
  ) {
    this.durable = new RemoteDurableCalls(parent, assignment, rules);
  }

  track<T>(send: () => Promise<T>): Promise<T> {
    return this.durable.unlessDropped(() => {
      const enqueue = send();
      this.enqueuing.add(enqueue);
      return enqueue.finally(() => this.enqueuing.delete(enqueue));
    });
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
      await this.#remote.durable.unlessDropped(() => parent.saveCheckpoint(assignment.run, this.#checkpoint!));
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

  get suspended() {
    return this.#remote.durable.dropped;
  }

  get step() {
    return this.#remote.durable.step as JobContext['step'];
  }

  get sleep(): JobContext['sleep'] {
    return this.#remote.durable.sleep;
  }

  get waitForSignal() {
    return this.#remote.durable.waitForSignal as JobContext['waitForSignal'];
  }

  get invoke() {
    return this.#remote.durable.invoke as JobContext['invoke'];
  }

  get invokeMany() {
    return this.#remote.durable.invokeMany as JobContext['invokeMany'];
  }

  get enqueue() {
    const { parent, assignment } = this.#remote;
    return ((job: unknown, input: unknown, options: unknown) => {
      const prepared = requestOf(job, input, options, this.#remote.rules);
      return this.#remote.track(() => prepared.then((request) => parent.enqueue(assignment.run, request)));
    }) as Enqueue;
  }

  get enqueueMany() {
    const { parent, assignment } = this.#remote;
    return ((first: unknown, second: unknown, third: unknown) => {
      const prepared = requestsOf(first, second, third, this.#remote.rules);
      return this.#remote.track(() => prepared.then((requests) => parent.enqueueMany(assignment.run, requests)));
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
