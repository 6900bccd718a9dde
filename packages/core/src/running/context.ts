import * as v from 'valibot';
import type { Engine } from '../engine/engine.js';
import type { Enqueuer } from '../enqueue/enqueuer.js';
import type { JobContext } from '../jobs/definition.js';
import type { Enqueue, EnqueueMany } from '../jobs/enqueue-types.js';
import { NOTE } from '../jobs/notes.js';
import { decodeValue } from '../jobs/values.js';
import type { StoredJob } from '../storage/rows.js';
import { truncate } from '../support/abridge.js';
import { within } from '../support/clock.js';
import { createLogger, type Logger } from '../support/logger.js';
import { checkOptions } from '../support/options.js';
import { ParentResults } from '../workflows/results.js';
import { Journal } from './journal.js';
import type { Loader } from './loader.js';
import { success } from './outcome.js';
import type { Run } from './run.js';
import { logRun } from './run-log.js';
import type { Settler } from './settler.js';
import { encodeState, Steps } from './steps.js';

/** What a handler's calls go through. */
export interface RunServices {
  readonly engine: Engine;
  readonly settler: Settler;
  readonly loader: Loader;
  readonly enqueuer: Enqueuer;
}

/** How long `complete` lets a run's earlier writes go first, in milliseconds. */
const WRITES_GET = 50;

const progress = v.object({
  percent: v.pipe(v.number(), v.minValue(0, 'must be from 0 to 100'), v.maxValue(100, 'must be from 0 to 100')),
  message: v.optional(
    v.pipe(
      v.string(),
      v.transform((text) => truncate(text, 500)),
    ),
  ),
});

/** Checks the arguments of `ctx.reportProgress`. */
export const checkProgress = (percent: number, message?: string) =>
  checkOptions('ctx.reportProgress', progress, { percent, message });

const completion = v.strictObject({
  tx: v.custom<unknown>((tx) => tx !== undefined && tx !== null, 'must be a transaction'),
  result: v.optional(v.unknown()),
});

/** The `ctx` of a run. Its members are getters, so that they cost nothing until used and survive destructuring. */
export class Context implements JobContext {
  readonly #services: RunServices;
  readonly #run: Run;
  #journal: Journal | undefined;
  #steps: Steps | undefined;
  #logger: Logger | undefined;

  constructor(services: RunServices, run: Run) {
    this.#services = services;
    this.#run = run;
  }

  get id() {
    return this.#run.job.id;
  }
  get name() {
    return this.#run.own.spec.name;
  }
  get queue() {
    return this.#run.job.queue;
  }
  get attempt() {
    return this.#run.job.attempts;
  }
  get maxAttempts() {
    return this.#run.maxAttempts;
  }
  get tags() {
    return this.#run.job.tags;
  }
  get partition() {
    return this.#run.job.partition || undefined;
  }
  get recurringId() {
    return this.#run.meta.recurringId;
  }
  get message() {
    return this.#run.meta.message;
  }
  get trace() {
    return this.#run.meta.trace;
  }
  get signal() {
    return this.#run.signal;
  }

  get logger() {
    this.#logger ??= createLogger((level, fields, message) => {
      logRun(this.#services.engine, this.#run, level, message, fields);
      this.#notes.log(level, fields, message);
    });
    return this.#logger;
  }

  get checkpoint() {
    return decodeValue(this.#notes.read<string>(NOTE.checkpoint) ?? '');
  }

  get saveCheckpoint() {
    const { maxPayloadBytes } = this.#services.engine.config;
    return async (state: unknown) =>
      this.#notes.save(NOTE.checkpoint, encodeState('The checkpoint', state, maxPayloadBytes));
  }

  get reportProgress() {
    // It throws rather than rejects, since its promise is often dropped.
    return (percent: number, message?: string) => this.#notes.report(checkProgress(percent, message));
  }

  get parentResults() {
    return (async () => {
      const { meta } = this.#run;
      const { engine, loader } = this.#services;
      return meta.parentCount ? new ParentResults(engine).of(meta, (await loader.load(this.#run)).notes) : [];
    }) as JobContext['parentResults'];
  }

  get step() {
    return ((name, work) => this.#durable.step(name, work)) as JobContext['step'];
  }

  get sleep(): JobContext['sleep'] {
    return (name, duration) => this.#durable.sleep(name, duration);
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
      const { tx, result } = checkOptions('ctx.complete', completion, options);
      const { engine } = this.#services;
      const run = this.#run;
      engine.writer.checkTransaction(tx);
      if (run.reason || run.ended) throw run.reason ?? run.lose();
      const move = success(engine, run, result, engine.clock.elapsed());
      // From here on the transaction may lock the job, so nothing else may write to it.
      this.#notes.seal();
      // On a store with one writer, those writes are waiting for this very transaction. The move carries their notes.
      const written = run.written();
      if (written) await within(engine.clock, WRITES_GET, written);
      const revision = engine.store.newId();
      run.completion = { revision, result };
      if (!(await engine.writer.commit({ moves: [move] }, { tx, revision }))) throw run.lose();
    };
  }

  get #notes(): Journal {
    this.#journal ??= new Journal(this.#services.engine, this.#services.settler, this.#run);
    this.#run.journal = this.#journal;
    return this.#journal;
  }

  get #durable(): Steps {
    this.#steps ??= new Steps(this.#services.engine, this.#run, this.#notes);
    return this.#steps;
  }

  /** A run that has ended by itself no longer has a job to guard with, but it has not lost the right to enqueue. */
  #fenced<T>(enqueue: (fence: StoredJob | undefined) => Promise<T>): Promise<T> {
    const run = this.#run;
    if (run.aborted === 'lost' || (run.aborted && run.ended)) return Promise.reject(run.reason);
    return run.ended || run.completion ? enqueue(undefined) : run.writing(enqueue(run.job));
  }
}
