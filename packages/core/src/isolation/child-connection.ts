import { AsyncResource } from 'node:async_hooks';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Engine } from '../engine/engine.js';
import { JobAbortedError } from '../errors.js';
import { contextOf } from '../jobs/carried-context.js';
import type { JobContext } from '../jobs/definition.js';
import { currentWaits } from '../jobs/handler-waits.js';
import type { JobSpec } from '../jobs/spec.js';
import { decodeValue, encodeAgain } from '../jobs/values.js';
import type { StepContext } from '../jobs/wait-types.js';
import { Context } from '../running/context.js';
import { ignore } from '../support/async.js';
import { Child } from './child.js';
import { jobOf } from './enqueue-requests.js';
import {
  type ChildCalls,
  connect,
  type EnqueueRequest,
  type ParentCalls,
  type Remote,
  type Report,
} from './protocol.js';
import { type ErrorClass, packError, unpack } from './serialised.js';

/** The parent's side of one child: it hands over runs, one at a time, and answers the calls of their `ctx`. */
export class ChildConnection {
  readonly child: Child;
  /** Resolves once the child has found its job, and rejects if it ends first. */
  readonly ready: Promise<void>;
  private readonly remote: Remote<ChildCalls>;
  private runs = 0;
  /**
   * `scopes` enter the asynchronous context of the run and of each step at work, so that a call from the child is in
   * the same trace, and inside the same step, as it would be in this process. `open` answers the calls that
   * are still pending when the run ends, since the channel would keep them for ever.
   */
  private current: { ctx: JobContext; scopes: Map<string, AsyncResource>; open: Set<() => void> } | undefined;

  /** `known` are the application's error classes that a handler's errors should be instances of. */
  constructor(
    private readonly engine: Pick<Engine, 'clock' | 'config'>,
    readonly spec: JobSpec,
    known: readonly ErrorClass[],
    continuedAfterDrop: ParentCalls['continuedAfterDrop'],
  ) {
    const { entry, maxMemory } = spec.isolation!;
    this.child = new Child(engine.clock, { entry, maxMemory, name: spec.name });
    let ready = ignore;
    this.ready = new Promise((resolve, reject) => {
      ready = resolve;
      void this.child.ended.then((crash) => {
        reject(crash);
        this.remote.$rejectPendingCalls((call) => call.reject(crash));
        this.remote.$close();
      });
    });
    this.remote = connect<ChildCalls>(
      this.child.process,
      { ready, continuedAfterDrop, ...this.contextCalls(known) },
      known,
    );
  }

  /** Only a run that `hasNotes` can have a checkpoint. */
  async run(ctx: JobContext, input: string, version: number, hasNotes: boolean): Promise<Report> {
    const { id, name, queue, attempt, maxAttempts, tags, partition, recurringId, message, trace } = ctx;
    this.current = { ctx, scopes: new Map([['', new AsyncResource('NexJob')]]), open: new Set() };
    try {
      return await this.remote.run({
        run: ++this.runs,
        job: { id, name, queue, attempt, maxAttempts, tags, partition, recurringId, message, trace },
        input,
        version,
        checkpoint: hasNotes ? this.textOf(ctx.checkpoint) : '',
        maxPayloadBytes: this.engine.config.maxPayloadBytes,
        types: [...this.engine.config.types.keys()],
        context: contextOf(ctx),
      });
    } finally {
      for (const forget of this.current.open) forget();
      this.current = undefined;
    }
  }

  abort(reason: unknown, dropped = false): void {
    this.remote.abort(packError(reason), dropped).catch(ignore);
  }

  /** Resolves once the handler has acted on all that it has been sent. */
  idle(): Promise<void> {
    return this.remote.idle().catch(ignore);
  }

  private textOf(value: unknown): string {
    return encodeAgain(value, this.engine.config);
  }

  private contextCalls(known: readonly ErrorClass[]): Omit<ParentCalls, 'ready' | 'continuedAfterDrop'> {
    const decode = (text: string) => decodeValue(text, this.engine.config);
    const itemOf = (request: EnqueueRequest) => ({
      ...request.options,
      job: jobOf(request) as string,
      input: decode(request.input),
    });
    const on = <T>(run: number, call: (ctx: JobContext) => T, step = ''): T => {
      if (!this.current || run !== this.runs) throw new JobAbortedError('This run has ended');
      return this.current.scopes.get(step)!.runInAsyncScope(call, undefined, this.current.ctx);
    };
    const durably = <T>(run: number, call: (ctx: JobContext) => Promise<T>, step?: string) =>
      new Promise<T>((resolve, reject) => {
        const answer = on(run, call, step);
        const { open } = this.current!;
        const forget = () => reject(new JobAbortedError('This run has ended'));
        open.add(forget);
        void answer.then(resolve, reject).then(() => open.delete(forget));
      });
    const work = (step: string, own?: StepContext) => {
      this.current?.scopes.set(step, new AsyncResource('NexJob'));
      own?.signal.addEventListener('abort', () =>
        this.remote.abortWork(step, packError(own.signal.reason)).catch(ignore),
      );
      return this.remote.work(step, own?.attempt).then(decode);
    };
    const schemaOf = (wait: string): StandardSchemaV1 => ({
      '~standard': {
        version: 1,
        vendor: 'nexjob',
        validate: async (value) => {
          const parsed = await this.remote.parseSignal(wait, this.textOf(value));
          return 'data' in parsed ? { value: decode(parsed.data) } : { issues: [{ message: parsed.problem }] };
        },
      },
    });
    return {
      log: (run, level, fields, message) =>
        on(run, ({ logger }) => logger[level](unpack(fields, known) as object, '%s', message)),
      reportProgress: (run, percent, message) => on(run, (ctx) => ctx.reportProgress(percent, message)),
      beginWait: (run, id) => on(run, () => currentWaits()!.begin(id)),
      endWait: (run, id) => on(run, () => currentWaits()!.end(id)),
      emit: (run, data, within) => on(run, (ctx) => ctx.emit(decode(data)), within),
      saveCheckpoint: (run, state) => on(run, (ctx) => ctx.saveCheckpoint(decode(state))),
      parentResults: async (run) => (await on(run, (ctx) => ctx.parentResults())).map((each) => this.textOf(each)),
      step: async (run, name, step, within, options) =>
        this.textOf(await durably(run, (ctx) => ctx.step(name, (own) => work(step, own), options), within)),
      sleep: (run, name, ms) => durably(run, (ctx) => ctx.sleep(name, ms)),
      waitForSignal: async (run, name, signalName, options, wait) => {
        const signal = { name: signalName, data: wait === undefined ? undefined : schemaOf(wait) };
        const received = await durably(run, (ctx) => ctx.waitForSignal(name, signal, options));
        return received && this.textOf(received.data);
      },
      invoke: async (run, name, requests, settle) => {
        const items = () => requests.map(itemOf);
        const all = await durably(run, (ctx) => Context.invokerOf(ctx as Context).invokeItems(name, items, settle));
        if (!settle) return all.map((value) => this.textOf(value));
        return (all as PromiseSettledResult<unknown>[]).map((each) =>
          each.status === 'fulfilled' ? this.textOf(each.value) : packError(each.reason),
        );
      },
      enqueue(run, request) {
        const { job, input, ...options } = itemOf(request);
        return on(run, (ctx) => ctx.enqueue(job, input, options));
      },
      enqueueMany: (run, requests) => on(run, (ctx) => ctx.enqueueMany(requests.map(itemOf))),
    };
  }
}
