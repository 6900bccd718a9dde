import { AsyncResource } from 'node:async_hooks';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import { ConfigurationError } from '../errors.js';
import { messageOf } from '../jobs/failure.js';
import { validate } from '../jobs/schema.js';
import type { ValueRules } from '../jobs/value-types.js';
import { decodeValue, encodeAgain } from '../jobs/values.js';
import type { StepOptions } from '../jobs/wait-types.js';
import { enclosingStep } from '../running/history.js';
import { checkInvoke } from '../running/invoker.js';
import { awaitedLater } from '../running/sequencer.js';
import { checkStep, performStep } from '../running/steps.js';
import { checkSignalWait, checkSleep } from '../running/waits.js';
import { ignore, never } from '../support/async.js';
import { systemClock } from '../support/clock.js';
import { requestOf, requestsOf } from './enqueue-requests.js';
import type { Assignment, Ending, ParentCalls, Remote } from './protocol.js';
import { unpack } from './serialised.js';

interface RemoteStep {
  perform(attempt: number | undefined): Promise<string>;
  controller?: AbortController;
}

/** The child's side of a run's steps and waits. The parent stores them, and decides when the run is dropped. */
export class RemoteDurableCalls {
  /** Whether the job has been suspended. */
  dropped = false;
  private ended = false;
  /** When the run was dropped, until the parent has been told that its handler went on. */
  private droppedAt: number | undefined;
  private onDrop = ignore;
  private count = 0;
  private readonly steps = new Map<string, RemoteStep>();
  private readonly schemas = new Map<string, StandardSchemaV1>();

  constructor(
    private readonly parent: Remote<ParentCalls>,
    private readonly assignment: Assignment,
    private readonly rules: ValueRules,
  ) {}

  /** Gives the handler's ending, or an empty one as soon as the run is dropped. */
  untilDropped(handler: Promise<Ending>): Promise<Ending> {
    return new Promise<Ending>((resolve) => {
      this.onDrop = () => resolve({ result: '' });
      void handler.then(resolve).then(() => this.reportContinued());
    }).finally(() => {
      this.ended = true;
    });
  }

  drop(): void {
    this.dropped = true;
    this.droppedAt = systemClock.elapsed();
    this.onDrop();
  }

  /** Makes a call of the parent. Once the run is dropped, no call is made and none is answered. */
  async unlessDropped<T>(call: () => Promise<T>): Promise<T> {
    if (!this.dropped) return call().finally(() => this.dropped && never());
    this.reportContinued();
    return never();
  }

  readonly step = async (...given: [name: unknown, work: unknown, options?: unknown]): Promise<unknown> => {
    const { name, work, options } = checkStep(given[0], given[1], given[2]);
    if (options?.retry?.delay) {
      throw new ConfigurationError('ctx.step: "retry.delay" cannot be used in a job that has "isolation"');
    }
    const id = String(++this.count);
    let failure: { readonly thrown: unknown } | undefined;
    const step: RemoteStep = {
      perform: AsyncResource.bind((attempt: number | undefined) => {
        step.controller = new AbortController();
        const { signal } = step.controller;
        const performed = performStep(name, id, () => (attempt ? work({ attempt, signal }) : work()), this.rules);
        performed.catch((thrown) => {
          if (!signal.aborted) failure = { thrown };
        });
        return performed;
      }),
    };
    this.steps.set(id, step);
    try {
      const call = () => this.parent.step(this.assignment.run, name, id, enclosingStep(), options as StepOptions);
      return decodeValue(await this.unlessDropped(call), this.rules);
    } catch (error) {
      // An error that is not stored reaches the handler as it is, without a trip through the parent.
      throw failure && !options?.retry ? failure.thrown : error;
    } finally {
      this.steps.delete(id);
    }
  };

  readonly sleep = async (name: unknown, length: unknown): Promise<void> =>
    this.wait(() => this.parent.sleep(this.assignment.run, ...checkSleep(name, length)));

  readonly waitForSignal = async (given: unknown, definition: unknown, chosen?: unknown): Promise<unknown> => {
    const { name, signal, options } = checkSignalWait(given, definition, chosen);
    const id = signal.data && String(++this.count);
    if (id) this.schemas.set(id, signal.data!);
    const data = await this.wait(() => this.parent.waitForSignal(this.assignment.run, name, signal.name, options, id));
    return data === undefined ? undefined : { data: decodeValue(data, this.rules) };
  };

  readonly invoke = (given: unknown, job: unknown, input?: unknown, chosen?: unknown): Promise<unknown> => {
    const call = async () => {
      const { name, options } = checkInvoke('invoke', given, [], chosen);
      return this.parent.invoke(this.assignment.run, name, [await requestOf(job, input, options, this.rules)], false);
    };
    return awaitedLater(this.wait(call).then(([result]) => decodeValue(result as string, this.rules)));
  };

  readonly invokeMany = (given: unknown, job: unknown, inputs: unknown, chosen?: unknown): Promise<unknown[]> => {
    const call = async () => {
      const { name, settle, options } = checkInvoke('invokeMany', given, inputs, chosen);
      const requests = await requestsOf(job, inputs, options, this.rules);
      return (await this.parent.invoke(this.assignment.run, name, requests, settle)).map((outcome) => {
        if (typeof outcome !== 'string') return { status: 'rejected', reason: unpack(outcome) };
        const value = decodeValue(outcome, this.rules);
        return settle ? { status: 'fulfilled', value } : value;
      });
    };
    return awaitedLater(this.wait(call));
  };

  work(step: string, attempt: number | undefined): Promise<string> {
    return this.steps.get(step)!.perform(attempt);
  }

  abortWork(step: string, reason: unknown): void {
    this.steps.get(step)?.controller?.abort(reason);
  }

  async parseSignal(wait: string, data: string): Promise<{ data: string } | { problem: string }> {
    try {
      const parsed = await validate(this.schemas.get(wait)!, decodeValue(data, this.rules), (why) => new Error(why));
      return { data: encodeAgain(parsed.value, this.rules) };
    } catch (error) {
      return { problem: messageOf(error) };
    }
  }

  /** A wait that is still open when its handler returns is never answered. */
  private wait<T>(call: () => Promise<T>): Promise<T> {
    return this.unlessDropped(call).finally(() => this.ended && never());
  }

  private reportContinued(): void {
    if (this.droppedAt === undefined) return;
    this.parent.continuedAfterDrop(this.assignment.job.id, systemClock.elapsed() - this.droppedAt).catch(ignore);
    this.droppedAt = undefined;
  }
}
