import type { Engine } from '../engine/engine.js';
import { Records } from '../engine/records.js';
import { ConfigurationError } from '../errors.js';
import { findPolicy, type JobPolicy } from '../jobs/spec.js';
import { digest } from '../support/ids.js';
import { meantBy } from '../support/names.js';
import { jsonSchemaOf } from './input-schema.js';
import { type Nodes, queuesOf } from './nodes.js';

/** How long a producer goes on using what it read about a name. */
const CACHE_LIFETIME = 5000;

type PublishedJob = JobPolicy & { readonly inputSchema?: Record<string, unknown> | undefined };

/** What is assumed of a job that no worker has published in its queue. */
const UNPUBLISHED = {
  priority: 'normal',
  version: 1,
  aliases: [],
  throttled: false,
  partitioned: false,
  ordered: false,
  hasDeadLetterHandler: false,
} as const;

const keyOf = (name: string, queue?: string) => `${digest(name)}:${queue === undefined ? '' : digest(queue)}`;

/** The queues and jobs that workers had at an `elapsed` time. */
interface KnownNames {
  readonly at: number;
  readonly queue: readonly string[];
  readonly name: readonly string[];
}

function mistake(kind: string, given: string, known: readonly string[]): string | undefined {
  const meant = meantBy(given, known);
  return meant && `No worker has the ${kind} ${JSON.stringify(given)}. Did you mean ${JSON.stringify(meant)}?`;
}

/** What workers have published about their jobs, so that anyone can enqueue one by name. The records stay after the workers stop. */
export class Catalogue {
  private readonly records: Records<PublishedJob>;
  private readonly cache = new Map<string, Promise<JobPolicy[]>>();
  private cachedAt = -Infinity;
  private known: KnownNames | undefined;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'writer' | 'clock' | 'jobs'>,
    private readonly nodes: Nodes,
  ) {
    this.records = new Records(engine.store, 'job');
  }

  async publish(): Promise<void> {
    const { jobs, writer } = this.engine;
    const policies = new Map(
      jobs.all.flatMap(({ policy, spec }) => {
        const published = { ...policy, inputSchema: jsonSchemaOf(spec.input) };
        return [policy.name, ...policy.aliases].map((name) => [keyOf(name, policy.queue), published]);
      }),
    );
    await writer.untilApplied('publish the jobs', async () => {
      const seen = await this.records.get(policies.keys());
      const records = [...policies]
        .filter(([key, policy]) => JSON.stringify(policy) !== JSON.stringify(seen.get(key)?.value))
        .map(([key, policy]) => this.records.put(key, seen.get(key), policy));
      return (await writer.commit({ records })) || undefined;
    });
  }

  /** Every published job, once for each queue that it has been published in. */
  async all(): Promise<PublishedJob[]> {
    const entries = await this.records.all();
    return entries.filter(({ key, value }) => key === keyOf(value.name, value.queue)).map(({ value }) => value);
  }

  /** The policy under which to enqueue a name. */
  async resolve(name: string, queue: string | undefined, tx?: unknown): Promise<JobPolicy> {
    const published = await this.published(name, tx);
    const policy =
      published.find((each) => each.queue === queue) ?? (published.length === 1 ? published[0] : undefined);
    if (queue !== undefined && policy?.queue !== queue) await this.refuseMistyped({ queue, name }, tx);
    if (policy) return policy;
    if (queue !== undefined) return { name, queue, ...UNPUBLISHED };
    const queues = published.map((each) => JSON.stringify(each.queue)).join(' and ');
    const problem = queues ? `is published in the queues ${queues}` : 'has not been published by any worker';
    throw new ConfigurationError(`Job ${JSON.stringify(name)} ${problem}, so "queue" is required`);
  }

  /** Refuses a queue or job that no worker has, if one has the same name but for its case or outer spaces. */
  async refuseMistyped(given: { queue: string; name?: string }, tx?: unknown): Promise<void> {
    const mistakeIn = ({ queue, name }: KnownNames) =>
      mistake('queue', given.queue, queue) ?? (given.name === undefined ? undefined : mistake('job', given.name, name));
    const { known } = this;
    if (known && this.engine.clock.elapsed() - known.at <= CACHE_LIFETIME && !mistakeIn(known)) return;
    const [entries, nodes] = [await this.records.all('', tx), await this.nodes.read(undefined, tx)];
    const policies = entries.map(({ value }) => value);
    this.known = {
      at: this.engine.clock.elapsed(),
      queue: [...policies.map(({ queue }) => queue), ...nodes.flatMap(({ value }) => queuesOf(value))],
      name: policies.flatMap(({ name, aliases }) => [name, ...aliases]),
    };
    const problem = mistakeIn(this.known);
    if (problem) throw new ConfigurationError(problem);
  }

  private published(name: string, tx: unknown): Promise<JobPolicy[]> {
    const now = this.engine.clock.elapsed();
    if (now - this.cachedAt > CACHE_LIFETIME) {
      this.cache.clear();
      this.cachedAt = now;
    }
    const cached = this.cache.get(name);
    if (cached) return cached;
    const reading = this.read(name, tx);
    if (tx === undefined) this.cache.set(name, reading);
    const forget = () => this.cache.delete(name);
    reading.then((policies) => policies.length > 0 || forget(), forget);
    return reading;
  }

  /** A job that has moved to another queue leaves its old entry behind, so those that live nodes confirm come first. */
  private async read(name: string, tx: unknown): Promise<JobPolicy[]> {
    const policies = (await this.records.all(keyOf(name), tx)).map(
      ({ value: { inputSchema: _, ...policy } }) => policy,
    );
    if (policies.length < 2) return policies;
    const nodes = await this.nodes.read(undefined, tx);
    const current = policies.filter(({ queue }) =>
      nodes.some(({ value }) => findPolicy(value.jobs, name)?.queue === queue),
    );
    return current.length > 0 ? current : policies;
  }
}
