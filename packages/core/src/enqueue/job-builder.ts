import type { Catalogue } from '../cluster/catalogue.js';
import type { Engine } from '../engine/engine.js';
import { ConfigurationError } from '../errors.js';
import { captureContext } from '../jobs/carried-context.js';
import type { JobMeta } from '../jobs/meta.js';
import { declaredBy, type JobPolicy, jobName, policyOf, specOf } from '../jobs/spec.js';
import type { TraceContext } from '../jobs/types.js';
import { andThen, type MaybePromise } from '../support/maybe-promise.js';
import { meantBy } from '../support/names.js';
import { checkOptions } from '../support/options.js';
import { Budget } from './budget.js';
import type { CostCheck } from './cost-check.js';
import { encodeInput, type JobTemplate, type NewJob, newJob } from './new-job.js';
import { type CheckedOptions, checkRunAt, enqueueOptions } from './options.js';

/** The policies that one call has looked up, by name and queue. In a transaction, each lookup reads the store. */
type Lookups = Map<string, Promise<JobPolicy>>;

const REDIRECTIONS_KEPT = 100;
const NO_OPTIONS: CheckedOptions = {};

const nameOf = (job: unknown) =>
  String(typeof job === 'string' ? job : (declaredBy(job) as { name?: unknown } | null)?.name);

/**
 * Turns what a caller passes into new jobs, or refuses it. It answers at once wherever it can, so that jobs are stored
 * in the order of the calls.
 */
export class JobBuilder {
  /** The first few queues to which the `queue` option has sent this instance's own jobs. */
  readonly redirections = new Set<string>();

  constructor(
    private readonly engine: Pick<Engine, 'config' | 'jobs' | 'writer'>,
    private readonly catalogue: Catalogue,
    readonly costs: CostCheck,
    private readonly currentTrace: (() => TraceContext | undefined) | undefined,
  ) {}

  /** `meta` is for what only the engine sets. By default it holds the caller's trace and context. */
  one(
    job: unknown,
    input: unknown,
    options: unknown,
    meta: JobMeta | undefined = this.captured(),
  ): MaybePromise<NewJob> {
    const text = this.encode(job, input);
    return this.build(this.template(job, options), text, meta);
  }

  /** Takes either form of `enqueueMany`'s arguments. */
  many(first: unknown, second: unknown, third: unknown): MaybePromise<NewJob[]> {
    if (Array.isArray(first)) return this.items('enqueueMany', first.entries(), first.length, second);
    if (!Array.isArray(second)) throw new ConfigurationError('enqueueMany: "inputs" must be an array');
    const budget = new Budget('enqueueMany', second.length);
    const meta = this.captured();
    const template = this.template(first, third);
    const encode = (input: unknown) => budget.spend(this.encode(first, input), third);
    if (!(template instanceof Promise)) {
      return collect(second.entries(), (input) => this.build(template, encode(input), meta));
    }
    return Promise.all([template, collect(second.entries(), encode)]).then(([found, texts]) =>
      collect(texts.entries(), (text) => this.build(found, text as string, meta)),
    );
  }

  /** Builds `{ job, input, ...options }` items, each over the shared options. */
  items(
    where: string,
    items: Iterable<[string | number, unknown]>,
    count: number,
    shared: unknown,
  ): MaybePromise<NewJob[]> {
    const budget = new Budget(where, count);
    const meta = this.captured();
    const lookups: Lookups = new Map();
    return collect(items, (item) => {
      const [job, input, options] = listItem(where, item, shared);
      const text = budget.spend(this.encode(job, input), options);
      return this.build(this.template(job, options, lookups), text, meta);
    });
  }

  /** Builds a job once its template is known. The input is encoded first, since the caller may change it meanwhile. */
  private build(template: MaybePromise<JobTemplate>, text: string, meta: JobMeta | undefined): MaybePromise<NewJob> {
    return andThen(template, (found) => newJob(found, text, meta, this.engine.config, this.costs));
  }

  private encode(job: unknown, input: unknown): string {
    return encodeInput(nameOf(job), input, this.engine.config);
  }

  private template(job: unknown, given: unknown, lookups?: Lookups): MaybePromise<JobTemplate> {
    const options = given === undefined ? NO_OPTIONS : checkOptions('enqueue', enqueueOptions, given);
    const { queue, tx } = options;
    this.engine.writer.checkTransaction(tx);
    if (options.runAt !== undefined) checkRunAt(options.runAt, this.engine.config.clock.now());
    const spec = typeof job === 'string' ? undefined : specOf(job, 'declaration');
    const name = spec?.name ?? checkOptions('enqueue: job name', jobName, job);
    const own = this.engine.jobs.get(name);
    if (own && queue !== undefined && this.redirections.size < REDIRECTIONS_KEPT) this.redirections.add(queue);
    const isOwn = own && (typeof job !== 'object' || own.defined === spec);
    const known = isOwn
      ? { policy: own.policy, spec: own.spec, options }
      : spec && { policy: policyOf(spec), spec, options };
    if (known && queue !== undefined && meantBy(queue, [known.policy.queue]))
      return this.catalogue.refuseMistyped({ queue }, tx).then(() => known);
    if (known) return known;
    const key = `${name}\n${queue ?? ''}`;
    const lookup = lookups?.get(key) ?? this.catalogue.resolve(name, queue, tx);
    lookups?.set(key, lookup);
    return lookup.then((policy) => ({ policy, spec, options }));
  }

  private captured(): JobMeta | undefined {
    const trace = this.currentTrace?.();
    const context = captureContext(this.engine.config);
    return (trace ?? context) && { trace, context };
  }
}

/** The job, input and options of a `{ job, input, ...options }` item, over the shared options. */
export function listItem(where: string, item: unknown, shared: unknown): [unknown, unknown, unknown] {
  if (typeof item !== 'object' || item === null || !('job' in item)) {
    throw new ConfigurationError(`${where}: each item must be { job, input, ...options }`);
  }
  const { job, input, ...own } = item as { job: unknown; input?: unknown };
  if (Object.keys(own).length === 0) return [job, input, shared];
  return [job, input, shared === undefined ? own : { ...(shared as object), ...own }];
}

/** Builds every entry, and says in a refusal which one was at fault. */
export function collect<T>(
  entries: Iterable<[string | number, unknown]>,
  buildOne: (item: unknown) => MaybePromise<T>,
): MaybePromise<T[]> {
  const built: MaybePromise<T>[] = [];
  let located = false;
  const locate = (error: unknown, at: string | number) => {
    // The caller sees only the first refusal, and several items may share one error object.
    if (error instanceof Error && !located)
      error.message += ` (at ${typeof at === 'number' ? `index ${at}` : `key "${at}"`})`;
    located = true;
    return Promise.reject(error);
  };
  let pending = false;
  for (const [at, item] of entries) {
    try {
      const made = buildOne(item);
      pending ||= made instanceof Promise;
      built.push(made instanceof Promise ? made.catch((error) => locate(error, at)) : made);
    } catch (error) {
      // An earlier item may still be refused by an asynchronous schema, and `all` handles that rejection too.
      return Promise.all([...built, locate(error, at)]);
    }
  }
  return pending ? Promise.all(built) : (built as T[]);
}
