import * as v from 'valibot';
import type { Engine } from '../engine/engine.js';
import type { Enqueuer } from '../enqueue/enqueuer.js';
import type { JobContext } from '../jobs/definition.js';
import type { Enqueue, EnqueueMany } from '../jobs/enqueue-types.js';
import { type HandlerWaits, WAITS } from '../jobs/handler-waits.js';
import { NOTE } from '../jobs/notes.js';
import { progressOf } from '../jobs/progress.js';
import { UnreadableText } from '../jobs/stored-text.js';
import { decodeValue } from '../jobs/values.js';
import type { StoredJob } from '../storage/rows.js';
import { within } from '../support/clock.js';
import { createLogger, type Logger } from '../support/logger.js';
import { checkOptions } from '../support/options.js';
import { ParentResults } from '../workflows/results.js';
import { Contender } from './contender.js';
import { DurableRun } from './durable-run.js';
import type { HandlerCall } from './handler-call.js';
import type { HeldJob } from './held-job.js';
import { enclosingStep } from './history.js';
import { Invoker, type InvokerServices } from './invoker.js';
import { Journal } from './journal.js';
import type { Loader } from './loader.js';
import { checkResult, succeed } from './outcome.js';
import { Output } from './output.js';
import { awaitedLater } from './sequencer.js';
import type { Settler } from './settler.js';
import { encodeState, Steps } from './steps.js';
import { Waits } from './waits.js';

/** What a handler's calls go through. */
export interface ContextServices extends InvokerServices {
  readonly engine: Pick<Engine, 'store' | 'writer' | 'clock' | 'config' | 'events' | 'logger' | 'report'>;
  readonly settler: Settler;
  readonly loader: Loader;
  readonly enqueuer: Enqueuer;
  readonly loans: { waitsOf(held: HeldJob): HandlerWaits };
}

/** How long `complete` lets a run's earlier writes go first, in milliseconds. */
const EARLIER_WRITES_WAIT = 50;

const completion = v.strictObject({
  tx: v.custom<unknown>((tx) => tx !== undefined && tx !== null, 'must be a transaction'),
  result: v.optional(v.unknown()),
});

/** The `ctx` of a run. Its members are getters, so that they cost nothing until used and survive destructuring. */
export class Context implements JobContext {
  readonly #services: ContextServices;
  readonly #held: HeldJob;
  readonly #call: HandlerCall;
  #journal: Journal | undefined;
  #run: DurableRun | undefined;
  #invoker: Invoker | undefined;
  #output: Output | undefined;
  #logger: Logger | undefined;

  constructor(services: ContextServices, held: HeldJob, call: HandlerCall) {
    this.#services = services;
    this.#held = held;
    this.#call = call;
  }

  get id() {
    return this.#held.job.id;
  }
  get name() {
    return this.#held.own.spec.name;
  }
  get input() {
    return this.#held.input;
  }
  get queue() {
    return this.#held.job.queue;
  }
  get attempt() {
    return this.#held.job.attempts;
  }
  get maxAttempts() {
    return this.#held.maxAttempts;
  }
  get tags() {
    return this.#held.job.tags;
  }
  get partition() {
    return this.#held.job.partition || undefined;
  }
  get recurringId() {
    return this.#held.meta.recurringId;
  }
  get message() {
    return this.#held.meta.message;
  }
  get trace() {
    return this.#held.meta.trace;
  }
  get signal() {
    return this.#call.signal;
  }

  get logger() {
    this.#logger ??= createLogger((level, fields, message) => {
      this.#held.log(this.#services.engine.logger, level, message, fields);
      this.#notes.log(level, { fields, message });
    });
    return this.#logger;
  }

  get checkpoint() {
    return decodeValue(this.#notes.read<string>(NOTE.checkpoint) ?? '', this.#services.engine.config);
  }

  get saveCheckpoint() {
    const { config } = this.#services.engine;
    return async (state: unknown) =>
      this.#call.dropped
        ? this.#call.stir()
        : this.#notes.save(NOTE.checkpoint, encodeState('The checkpoint', state, config));
  }

  get reportProgress() {
    return (percent: number, message?: string) => this.#notes.report(progressOf(percent, message));
  }

  get emit(): JobContext['emit'] {
    const { engine } = this.#services;
    this.#output ??= new Output(engine, this.#held, this.#call);
    const output = this.#output;
    return (data) => output.emit(encodeState('The output', data, engine.config), !!enclosingStep());
  }

  get parentResults() {
    return (async () => {
      const { meta } = this.#held;
      const { engine, loader } = this.#services;
      try {
        return meta.parentCount ? await new ParentResults(engine).of(meta, (await loader.load(this.#held)).notes) : [];
      } catch (error) {
        if (error instanceof UnreadableText) this.#held.undecoded = error.codec;
        throw error;
      }
    }) as JobContext['parentResults'];
  }

  get suspended() {
    return this.#held.suspension !== undefined;
  }

  get step() {
    const steps = new Steps(this.#services.engine, this.#durable, this.#held, this.#notes);
    return ((name: unknown, work: unknown, options?: unknown): Promise<unknown> =>
      new Contender(steps.step(name, work, options))) as JobContext['step'];
  }

  get sleep(): JobContext['sleep'] {
    return (name, duration) => new Contender(this.#waits.sleep(name, duration));
  }

  get waitForSignal() {
    return ((name: unknown, signal: unknown, options: unknown) =>
      this.#waits.waitForSignal(name, signal, options)) as JobContext['waitForSignal'];
  }

  get invoke() {
    return ((name: unknown, job: unknown, input: unknown, options: unknown) =>
      awaitedLater(new Contender(Context.invokerOf(this).invoke(name, job, input, options)))) as JobContext['invoke'];
  }

  get invokeMany() {
    return ((name: unknown, job: unknown, inputs: unknown, options: unknown) =>
      awaitedLater(
        new Contender(Context.invokerOf(this).invokeMany(name, job, inputs, options)),
      )) as JobContext['invokeMany'];
  }

  /** It is static so that handlers do not see it. An isolated job's calls need it, since their jobs come ready made. */
  static invokerOf(ctx: Context): Invoker {
    ctx.#invoker ??= new Invoker(ctx.#services, ctx.#durable, ctx.#held, ctx.#notes);
    return ctx.#invoker;
  }

  get enqueue() {
    return ((job: unknown, input: unknown, options: unknown) =>
      this.#fenced((fence) => this.#services.enqueuer.enqueue(job, input, options, fence))) as Enqueue;
  }

  get enqueueMany() {
    return ((first: unknown, second: unknown, third: unknown) =>
      this.#fenced((fence) => this.#services.enqueuer.enqueueMany(first, second, third, fence))) as EnqueueMany;
  }

  get complete(): JobContext['complete'] {
    return async (options) => {
      const { tx, result: given } = checkOptions('ctx.complete', completion, options);
      const { engine } = this.#services;
      const held = this.#held;
      const result = held.own.spec.output && given !== undefined ? await checkResult(engine, held, given) : given;
      const { abortReason, ended } = this.#call;
      engine.writer.checkTransaction(tx);
      if (abortReason || ended) throw abortReason ?? held.lose();
      const move = succeed(engine, held, result, engine.clock.elapsed());
      // From here on the transaction may lock the job, so nothing else may write to it.
      this.#notes.seal();
      // On a store with one writer, those writes are waiting for this very transaction. The move carries their notes.
      const written = held.written();
      if (written) await within(engine.clock, EARLIER_WRITES_WAIT, written);
      const revision = engine.store.newId();
      held.completion = { revision, result };
      if (!(await engine.writer.commit({ moves: [move] }, { tx, revision }))) throw held.lose();
    };
  }

  get [WAITS](): HandlerWaits {
    return this.#services.loans.waitsOf(this.#held);
  }

  get #notes(): Journal {
    this.#journal ??= new Journal(this.#services.engine, this.#services.settler, this.#held, this.#call);
    this.#held.journal = this.#journal;
    return this.#journal;
  }

  get #durable(): DurableRun {
    this.#run ??= new DurableRun(this.#services.engine, this.#services.waits, this.#held, this.#call);
    return this.#run;
  }

  get #waits(): Waits {
    this.#held.journal ??= this.#notes;
    return new Waits(this.#services.engine, this.#services.waits, this.#durable, this);
  }

  /** Guards an enqueue with the held job. A handler that has returned may still enqueue, although it holds no job. */
  #fenced<T>(enqueue: (fence: StoredJob | undefined) => Promise<T>): Promise<T> {
    const held = this.#held;
    const { abortReason, ended, dropped } = this.#call;
    if (dropped) return this.#call.stir();
    if (abortReason && (held.lost || ended)) return Promise.reject(abortReason);
    return ended || held.completion ? enqueue(undefined) : held.writing(enqueue(held.job));
  }
}
