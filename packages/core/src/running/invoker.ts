import * as v from 'valibot';
import type { Engine } from '../engine/engine.js';
import type { Change } from '../engine/writer.js';
import type { Enqueuer } from '../enqueue/enqueuer.js';
import type { NewJob } from '../enqueue/new-job.js';
import { MAX_GRAPH_JOBS } from '../enqueue/options.js';
import { ConfigurationError, JobFailedError, JobNotFoundError, ResultUnavailableError } from '../errors.js';
import { rebuildError, summaryOrStandIn } from '../jobs/failure.js';
import { type InvokedOutcome, NOTE, type StoredStep } from '../jobs/notes.js';
import { checkDecoded } from '../jobs/stored-text.js';
import { decodeValue } from '../jobs/values.js';
import type { Notes } from '../storage/rows.js';
import { serially } from '../support/async.js';
import { batches } from '../support/lists.js';
import { checkOptions } from '../support/options.js';
import { invokedJobIn, type RetryJobs } from '../workflows/invocations.js';
import type { DurableRun } from './durable-run.js';
import type { HeldJob } from './held-job.js';
import type { Journal } from './journal.js';
import type { Arrival } from './open-waits.js';
import type { Operation } from './sequencer.js';
import type { WaitStore } from './wait-store.js';
import { checkWait } from './waits.js';

/** How many characters of outcomes one note holds, unless a single result is longer. */
const NOTE_WEIGHT = 512 * 1024;

const refused = v.optional(v.undefined('cannot be used, since an invoked job is made once and for its caller alone'));
const invokeOptions = v.looseObject({
  settle: v.optional(v.boolean()),
  idempotencyKey: refused,
  debounce: refused,
  tx: refused,
});

/** Checks a call of `ctx.invoke` or `ctx.invokeMany`, leaving the options that it shares with `enqueue` to that. */
export function checkInvoke(call: 'invoke' | 'invokeMany', given: unknown, inputs: unknown, chosen: unknown = {}) {
  const name = checkWait(call, given);
  const { settle, ...options } = checkOptions(`ctx.${call}`, invokeOptions, chosen);
  if (call === 'invoke' && settle !== undefined) throw new ConfigurationError('ctx.invoke: unknown option "settle"');
  if (!Array.isArray(inputs) || inputs.length > MAX_GRAPH_JOBS) {
    throw new ConfigurationError(`ctx.${call}: "inputs" must be an array of at most ${MAX_GRAPH_JOBS}`);
  }
  return { name, settle, options };
}

/** What the invoker needs beyond its run. */
export interface InvokerServices {
  readonly engine: Pick<Engine, 'store' | 'writer' | 'config'>;
  readonly enqueuer: Pick<Enqueuer, 'builder' | 'plan'>;
  readonly waits: WaitStore;
  readonly retryJobs: RetryJobs;
}

interface Unsaved {
  readonly notes: Notes;
  readonly plan: () => Promise<Change>;
}

/** Makes the jobs that a run invokes, each in the write that stores its step, and gives their outcomes. */
export class Invoker {
  private readonly unsaved: Unsaved[] = [];

  constructor(
    private readonly services: InvokerServices,
    private readonly run: DurableRun,
    private readonly held: HeldJob,
    private readonly journal: Journal,
  ) {}

  async invoke(given: unknown, job: unknown, input: unknown, chosen: unknown): Promise<unknown> {
    const { name, options } = checkInvoke('invoke', given, [], chosen);
    const build = async () => [await this.services.enqueuer.builder.one(job, input, options)];
    return ((await this.perform(name, build, false)) as unknown[])[0];
  }

  async invokeMany(given: unknown, job: unknown, inputs: unknown, chosen: unknown): Promise<unknown[]> {
    const { name, settle, options } = checkInvoke('invokeMany', given, inputs, chosen);
    return this.perform(name, async () => this.services.enqueuer.builder.many(job, inputs, options), settle);
  }

  /** The same for `{ job, input, ...options }` items. `items` is called only if the jobs have not been made. */
  invokeItems(name: string, items: () => readonly object[], settle: boolean | undefined): Promise<unknown[]> {
    return this.perform(name, async () => this.services.enqueuer.builder.many(items(), undefined, undefined), settle);
  }

  private async perform(name: string, build: () => Promise<NewJob[]>, settle = false): Promise<unknown[]> {
    const entry = await this.run.perform(name, 'invoke', (operation) => this.begin(operation, build, settle));
    const parts = Array.from({ length: entry.parts ?? 0 }, (_, part) => partNote(entry, part));
    const outcomes = entry.outcomes ?? parts.flatMap((note) => this.journal.read<InvokedOutcome[]>(note)!);
    const errorAt = (index: number) => this.errorOf(entry.jobs![index]!, outcomes[index]!);
    const resultOf = ({ result = '' }: InvokedOutcome) => decodeValue(result, this.services.engine.config);
    if (settle) {
      return outcomes.map((outcome, index) =>
        hasValue(outcome)
          ? { status: 'fulfilled', value: resultOf(outcome) }
          : { status: 'rejected', reason: errorAt(index) },
      );
    }
    const first = firstFailure(outcomes);
    if (first !== undefined) throw errorAt(first);
    return outcomes.map(resultOf);
  }

  private async begin(operation: Operation, build: () => Promise<NewJob[]>, settle: boolean): Promise<StoredStep> {
    const { run, held } = this;
    const { begun } = operation;
    const attached = begun?.open && begun.retries === held.meta.retries;
    const entry = attached
      ? begun
      : await run.sequencer.whileBusy(async () =>
          begun ? this.reattach(operation, begun) : this.create(operation, await build(), settle),
        );
    const invocation = `${held.job.id}:${entry.invocation}`;
    const look = () => this.collect(invocation, entry);
    return run.wait({ operation, entry, resumed: Boolean(begun) || entry.jobs!.length === 0, invocation, look });
  }

  private async create({ note, head }: Operation, given: readonly NewJob[], settle: boolean): Promise<StoredStep> {
    const { engine, enqueuer, waits } = this.services;
    const { job: caller, meta } = this.held;
    for (const job of given) this.checkInvocable(job);
    const now = engine.store.now();
    const invocation = engine.store.newId(now);
    const candidates = given.map((job) => ({
      job: { ...job, meta: { ...job.meta, createdBy: caller.id, invocation } },
      id: engine.store.newId(now),
    }));
    const jobs = candidates.map(({ id }) => id);
    const opening = { at: Math.floor(now), open: true, retries: meta.retries, settle: settle || undefined } as const;
    const entry = { ...head, ...opening, invocation, jobs };
    const call = { settle: entry.settle };
    const records = jobs.map((id) => waits.invocations.calls.put(`${caller.id}:${invocation}:${id}`, undefined, call));
    // A parent that does not exist is the handler's mistake, so it is refused here and not in the shared write.
    const plan = () => enqueuer.plan(candidates);
    let planned: Change | undefined = await waits
      .patiently(this.held, plan)
      .catch((error) => (error instanceof JobNotFoundError ? Promise.reject(error) : this.run.giveUp(error)));
    await this.store(note, entry, async () => {
      const change = planned ?? (await plan());
      planned = undefined;
      return { ...change, records: [...(change.records ?? []), ...records] };
    });
    return entry;
  }

  /** After an operator's retry, the jobs that did not succeed are retried too, and all are reported afresh. */
  private async reattach({ note, head }: Operation, begun: StoredStep): Promise<StoredStep> {
    const { waits, retryJobs } = this.services;
    const { at, invocation, jobs, settle } = begun;
    const entry = { ...head, at, open: true, retries: this.held.meta.retries, settle, invocation, jobs } as const;
    await this.store(note, entry, async () => {
      await waits.invocations.reopen(`${this.held.job.id}:${invocation}`, jobs!, { settle }, retryJobs);
      return {};
    });
    return entry;
  }

  private checkInvocable(job: NewJob): void {
    const { job: caller, meta } = this.held;
    const { policy, options, partition } = job;
    const what = `Job ${JSON.stringify(policy.name)} cannot be invoked`;
    if ('debounce' in job && job.debounce) throw new ConfigurationError(`${what}, since it has "debounce"`);
    if (meta.ordered && policy.ordered && (options.queue ?? policy.queue) === caller.queue) {
      if (partition === caller.partition)
        throw new ConfigurationError(`${what}: it is "ordered" behind its own caller`);
    }
  }

  private store(note: string, entry: StoredStep, plan: Unsaved['plan']): Promise<void> {
    if (this.held.call!.ended) throw new Error('This run has ended');
    this.held.changeMeta({ invokes: true });
    this.unsaved.push({ notes: { [note]: JSON.stringify(entry) }, plan });
    return this.held.writing(this.flush()).catch((error) => this.run.giveUp(error));
  }

  /** Invocations that begin together share a write. */
  private readonly flush = serially(async () => {
    const { engine, waits } = this.services;
    await new Promise((resolve) => process.nextTick(resolve));
    const unsaved = this.unsaved.splice(0);
    const notes = Object.assign({}, ...unsaved.map((each) => each.notes));
    await engine.writer.untilApplied('invoke a job', async () => {
      const changes = await Promise.all(unsaved.map(({ plan }) => waits.patiently(this.held, plan)));
      return (await waits.save(this.held, notes, ...changes)) || undefined;
    });
  });

  private async collect(invocation: string, entry: StoredStep): Promise<Arrival | undefined> {
    const { waits, engine } = this.services;
    const reported = await waits.outcomesOf(invocation);
    if (!reported) return undefined;
    const byJob = new Map(reported.map(({ key, value }) => [invokedJobIn(key), value]));
    const gone: InvokedOutcome = { at: Math.floor(engine.store.now()), status: 'cancelled' };
    const outcomes = entry.jobs!.map((id) => byJob.get(id) ?? gone);
    for (const { result, error, lost } of outcomes) for (const text of [result, error, lost]) checkDecoded(text);
    const parts = batches(
      outcomes,
      Infinity,
      ({ result = '', error = '' }) => result.length + error.length + 40,
      NOTE_WEIGHT,
    );
    const failed = !entry.settle && firstFailure(outcomes) !== undefined;
    const inline = parts.length <= 1;
    return {
      at: outcomes.reduce((latest, { at }) => Math.max(latest, at), entry.at),
      fields: {
        ...(inline ? { outcomes } : { parts: parts.length }),
        failedAfter: failed ? this.run.sequencer.history.last : undefined,
      },
      notes: inline
        ? undefined
        : Object.fromEntries(parts.map((part, at) => [partNote(entry, at), JSON.stringify(part)])),
      records: reported.map((outcome) => waits.invocations.outcomes.delete(outcome)),
    };
  }

  private errorOf(id: string, { status, error = '', lost }: InvokedOutcome): Error {
    const cause = summaryOrStandIn(error);
    return this.held.replays(
      status
        ? new JobFailedError(id, status, cause && rebuildError(cause))
        : new ResultUnavailableError(id, `was not kept: ${lost}`),
    );
  }
}

const partNote = ({ invocation }: StoredStep, part: number) => `${NOTE.outcomes}${invocation}:${part}`;

const hasValue = ({ status, lost }: InvokedOutcome) => status === undefined && lost === undefined;

/** The index of the failure that came first. Jobs that were cancelled because of another come last. */
function firstFailure(outcomes: readonly InvokedOutcome[]): number | undefined {
  const rank = (index: number) => (outcomes[index]!.collateral ? Infinity : outcomes[index]!.at);
  let first: number | undefined;
  for (const [index, outcome] of outcomes.entries()) {
    if (!hasValue(outcome) && (first === undefined || rank(index) < rank(first))) first = index;
  }
  return first;
}
