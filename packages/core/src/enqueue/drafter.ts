import type { Catalogue } from '../cluster/catalogue.js';
import type { Engine } from '../engine/engine.js';
import { ConfigurationError } from '../errors.js';
import type { JobMeta } from '../jobs/meta.js';
import { type JobPolicy, type JobSpec, jobName, policyOf, specOf } from '../jobs/spec.js';
import type { TraceContext } from '../jobs/types.js';
import { same } from '../support/lists.js';
import { checkOptions } from '../support/options.js';
import { Budget } from './budget.js';
import { type Draft, draftOf, encodeInput, Plan } from './draft.js';
import { type CheckedOptions, enqueueOptions, KEY_LENGTH } from './options.js';

type Soon<T> = T | Promise<T>;

const REDIRECTIONS_KEPT = 100;

const nameOf = (job: unknown) => String(typeof job === 'string' ? job : (job as { name?: unknown } | null)?.name);

/** Drafts a job once its plan is known. */
const draftOnce = (plan: Soon<Plan>, input: unknown, text: string, meta: JobMeta | undefined): Soon<Draft> =>
  plan instanceof Promise ? plan.then((found) => draftOf(found, input, text, meta)) : draftOf(plan, input, text, meta);

type Given = Readonly<Record<string, unknown>>;

/** Whether two sets of options are the same, but for the one named, without looking inside any but lists. */
function alike(a: unknown, b: unknown, except?: string): boolean {
  if (a === b || !a || !b) return a === b;
  const own: Given = Object(a);
  const other: Given = Object(b);
  for (const key in own) if (key !== except && !(key in other && same(own[key], other[key]))) return false;
  for (const key in other) if (!(key in own)) return false;
  return true;
}

/** The idempotency key of options that are a plain object, if it is valid. */
function keyIn(given: unknown): string | undefined {
  const key = (given as Given | null | undefined)?.idempotencyKey;
  const valid = typeof key === 'string' && key.length > 0 && key.length <= KEY_LENGTH;
  return valid && Object.getPrototypeOf(given) === Object.prototype ? key : undefined;
}

/** Turns what a caller passes into drafts, or refuses it. It stays synchronous wherever it can, for speed and order. */
export class Drafter {
  /** The first few queues to which the `queue` option has sent this instance's own jobs. */
  readonly redirections = new Set<string>();
  /** The plans for jobs enqueued without options. */
  private readonly usual = new WeakMap<object, Plan>();
  /** Each job's last plan with a key, since calls in a row mostly differ in nothing else. */
  private readonly keyed = new WeakMap<object, { given: Given; plan: Plan }>();

  constructor(
    private readonly engine: Engine,
    private readonly catalogue: Catalogue,
    private readonly currentTrace: (() => TraceContext | undefined) | undefined,
  ) {}

  /** `meta` is for what only the engine sets, such as a trigger's message. */
  one(job: unknown, input: unknown, options: unknown, meta: JobMeta | undefined = this.traced()): Soon<Draft> {
    const text = encodeInput(nameOf(job), input, this.engine.config.maxPayloadBytes);
    return draftOnce(this.plan(job, options), input, text, meta);
  }

  /** Takes either form of `enqueueMany`'s arguments. */
  many(first: unknown, second: unknown, third: unknown): Soon<Draft[]> {
    if (Array.isArray(first)) return this.items('enqueueMany', first.entries(), first.length, second);
    if (!Array.isArray(second)) throw new ConfigurationError('enqueueMany: "inputs" must be an array');
    const budget = new Budget('enqueueMany', second.length);
    const name = nameOf(first);
    const meta = this.traced();
    const plan = this.plan(first, third);
    const encode = (input: unknown) =>
      budget.spend(encodeInput(name, input, this.engine.config.maxPayloadBytes), third);
    if (plan instanceof Plan) return collect(second.entries(), (input) => draftOf(plan, input, encode(input), meta));
    // The caller may change the inputs while the name is looked up; with no definition, only their text is needed.
    return Promise.all([plan, collect(second.entries(), encode)]).then(([found, texts]) =>
      collect(texts.entries(), (text) => draftOf(found, undefined, text as string, meta)),
    );
  }

  /** Drafts `{ job, input, ...options }` items, each over the shared options. */
  items(where: string, items: Iterable<[string | number, unknown]>, count: number, shared: unknown): Soon<Draft[]> {
    const budget = new Budget(where, count);
    const meta = this.traced();
    let last: { job: unknown; options: unknown; plan: Soon<Plan> } | undefined;
    return collect(items, (item) => {
      const [job, input, options] = listItem(where, item, shared);
      const text = budget.spend(encodeInput(nameOf(job), input, this.engine.config.maxPayloadBytes), options);
      // Neighbours are often alike, as the branches of a fan-out are.
      if (!last || last.job !== job || !alike(last.options, options))
        last = { job, options, plan: this.plan(job, options) };
      return draftOnce(last.plan, input, text, meta);
    });
  }

  plan(job: unknown, given: unknown): Soon<Plan> {
    const usual = given === undefined && this.usual.get(job as object);
    if (usual) return usual;
    const key = keyIn(given);
    const last = key !== undefined && this.keyed.get(job as object);
    if (last && alike(given, last.given, 'idempotencyKey')) {
      return new Plan(last.plan.policy, last.plan.spec, { ...last.plan.options, idempotencyKey: key });
    }
    const options: CheckedOptions = given === undefined ? {} : checkOptions('enqueue', enqueueOptions, given);
    this.engine.writer.checkTransaction(options.tx);
    if (
      options.queue !== undefined &&
      this.redirections.size < REDIRECTIONS_KEPT &&
      this.engine.jobs.get(nameOf(job))
    ) {
      this.redirections.add(options.queue);
    }
    if (typeof job === 'string') return this.planByName(checkOptions('enqueue: job name', jobName, job), options);
    const spec = specOf(job, 'declaration');
    const plan = new Plan(this.policyOf(spec), spec, options);
    if (given === undefined) this.usual.set(job as object, plan);
    // A list or a date could be changed before the next call, and a transaction must not be kept.
    else if (key !== undefined && Object.values(given as Given).every((value) => Object(value) !== value)) {
      this.keyed.set(job as object, { given: { ...given }, plan });
    }
    return plan;
  }

  private planByName(name: string, options: CheckedOptions): Soon<Plan> {
    const own = this.engine.jobs.get(name);
    if (own) return new Plan(own.policy, own.spec, options);
    return this.catalogue
      .resolve(name, options.queue, options.tx)
      .then((policy) => new Plan(policy, undefined, options));
  }

  private policyOf(spec: JobSpec): JobPolicy {
    const own = this.engine.jobs.get(spec.name);
    return own?.spec === spec ? own.policy : policyOf(spec);
  }

  private traced(): JobMeta | undefined {
    const trace = this.currentTrace?.();
    return trace && { trace };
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

/** Drafts every entry, and says in a refusal which one was at fault. */
export function collect<T>(
  entries: Iterable<[string | number, unknown]>,
  draft: (item: unknown) => Soon<T>,
): Soon<T[]> {
  const drafts: Soon<T>[] = [];
  let located = false;
  const locate = (error: unknown, at: string | number) => {
    // Only the first is seen, and all may share one error.
    if (error instanceof Error && !located)
      error.message += ` (at ${typeof at === 'number' ? `index ${at}` : `key "${at}"`})`;
    located = true;
    return Promise.reject(error);
  };
  let pending = false;
  for (const [at, item] of entries) {
    try {
      const made = draft(item);
      pending ||= made instanceof Promise;
      drafts.push(made instanceof Promise ? made.catch((error) => locate(error, at)) : made);
    } catch (error) {
      // Through `all`, so that a refusal of an earlier item that comes later is not left unhandled.
      return Promise.all([...drafts, locate(error, at)]);
    }
  }
  return pending ? Promise.all(drafts) : (drafts as T[]);
}
