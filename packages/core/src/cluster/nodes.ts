import type { BreakerConfig, Config } from '../config/options.js';
import type { ThrottleUse } from '../config/throttle-rules.js';
import type { ExecutionWindow } from '../config/window.js';
import { type Entry, Records } from '../engine/records.js';
import type { StoreClient } from '../engine/store-client.js';
import type { JobPolicy } from '../jobs/spec.js';
import type { RecordChange } from '../storage/rows.js';
import { serially } from '../support/async.js';
import { digest } from '../support/ids.js';
import { unique } from '../support/lists.js';
import type { HoldUp } from './hold-up.js';
import type { TriggerReport } from './trigger-report.js';

/** How a node serves a queue, by its own options. */
interface QueueReport {
  readonly name: string;
  readonly running: number;
  readonly workers?: number | undefined;
  readonly weight?: number | undefined;
  readonly window?: ExecutionWindow | undefined;
  readonly circuitBreaker?: Omit<BreakerConfig, 'breakOn'> | undefined;
}

/** What a node says about itself. With it, others can rescue its jobs and explain its choices without its code. */
export interface NodeReport {
  readonly workers: number;
  readonly running: number;
  readonly stuck?: readonly string[] | undefined;
  readonly holdUps?: readonly HoldUp[] | undefined;
  /** The running job that keeps other jobs suspected of crashes from starting. */
  readonly suspect?: string | undefined;
  readonly queues: readonly QueueReport[];
  readonly jobs: readonly JobPolicy[];
  readonly throttles: readonly ThrottleUse[];
  readonly triggers: readonly TriggerReport[];
  readonly retention: Config['retention'];
  /** Nodes of format 1 do not say. */
  readonly abortGracePeriod?: number | undefined;
  readonly pollingInterval?: number | undefined;
  /** Stands for the schedules that it declares. */
  readonly manifest?: string | undefined;
  /** The names of the codecs that it can decode. */
  readonly codecs?: readonly string[] | undefined;
}

/** All that is known of a node. */
export interface NodeProfile extends NodeReport {
  readonly id: string;
  readonly host: string;
  readonly pid: number;
  /** The storage format of its release. Nodes of format 1 do not say. */
  readonly format?: number | undefined;
  readonly startedAt: number;
  readonly beatAt: number;
  readonly heartbeatInterval: number;
  readonly heartbeatTimeout: number;
  /** Nodes of format 1 do not say. */
  readonly disconnectTimeout?: number | undefined;
  /** When another node found that this heartbeat had timed out. */
  readonly suspectedAt?: number | undefined;
  /** The server that took this heartbeat. */
  readonly server: string;
  /** The id of its listening connection, if that server could see it then. It closes when the process ends. */
  readonly link?: string | undefined;
}

/**
 * The record that each heartbeat rewrites. A node's job policies are long and never change, so they have a record of
 * their own and this has only their digest. In format 1 it has the policies themselves.
 */
export type NodeRecord = Omit<NodeProfile, 'jobs'> & { readonly jobs: string | NodeProfile['jobs'] };

/** A node is late after this many of its heartbeat intervals. */
export const LATE_AFTER = 1.5;

/** The names of the queues that any of these nodes serves. */
export const queuesOf = (...nodes: readonly NodeProfile[]): string[] =>
  unique(nodes.flatMap((node) => node.queues.map(({ name }) => name)));

/** How the first of these nodes that serves a queue does so. */
export const queueReportIn = (nodes: readonly NodeProfile[], queue: string): QueueReport | undefined =>
  nodes.flatMap((node) => node.queues).find(({ name }) => name === queue);

/** How many of the nodes that have left are remembered. */
const MOST_REMEMBERED = 1000;

/** The nodes that have started and have neither stopped nor been evicted. */
export class Nodes {
  readonly records: Records<NodeRecord>;
  /** As of the last refresh, oldest first. */
  entries: readonly Entry<NodeProfile>[] = [];
  live: readonly NodeProfile[] = [];
  private readonly left = new Set<string>();
  private readonly policyRecords: Records<NodeProfile['jobs']>;
  /** The lists of policies that the live nodes have, by digest. Nodes of one release of a service share a list. */
  private readonly policies = new Map<string, NodeProfile['jobs']>();
  private readonly digests = new WeakMap<NodeProfile['jobs'], string>();

  constructor(store: StoreClient) {
    this.records = new Records(store, 'node');
    this.policyRecords = new Records(store, 'policies');
  }

  readonly refresh = serially(async () => {
    this.entries = await this.read();
    const present = new Set(this.entries.map(({ key }) => key));
    for (const { id } of this.live) if (!present.has(id)) this.left.add(id);
    for (const id of this.left) if (this.left.size > MOST_REMEMBERED) this.left.delete(id);
    this.live = this.entries.map((entry) => entry.value);
    const inUse = new Set(this.live.map((node) => this.digests.get(node.jobs)));
    for (const key of this.policies.keys()) if (!inUse.has(key)) this.policies.delete(key);
    return this.live;
  });

  /** Reads some nodes, or all of them. */
  async read(ids?: readonly string[], tx?: unknown): Promise<Entry<NodeProfile>[]> {
    const records = ids ? (await this.records.get(ids, tx)).values() : await this.records.all('', tx);
    const entries: Entry<NodeProfile>[] = [];
    for (const { value, ...entry } of records) {
      const { id, jobs: stored } = value;
      const jobs =
        typeof stored === 'string' ? (this.policies.get(stored) ?? (await this.load(id, stored, tx))) : stored;
      entries.push({ ...entry, value: { ...value, jobs } });
    }
    return entries;
  }

  /** The changes that rewrite a node's record, which has this `revision`, or that add the node. */
  put(node: NodeProfile, revision: string | undefined): RecordChange[] {
    const { id, jobs } = node;
    if (revision === undefined) this.digests.set(jobs, digest(JSON.stringify(jobs)));
    const record = { ...node, jobs: this.digests.get(jobs) ?? jobs };
    if (revision !== undefined) return [this.records.put(id, { revision }, record)];
    return [this.records.put(id, undefined, record), this.policyRecords.put(id, undefined, jobs)];
  }

  /** The changes that delete a node, provided that it has not sent another heartbeat. */
  async delete(seen: Entry<NodeProfile>): Promise<RecordChange[]> {
    const policies = await this.policyRecords.one(seen.key);
    return [this.records.delete(seen), ...(policies ? [this.policyRecords.delete(policies)] : [])];
  }

  has(id: string): boolean {
    return this.live.some((node) => node.id === id);
  }

  /** No id is used twice, so the record of a node that has left comes back only if the store has lost writes. */
  hasLeft(id: string): boolean {
    return this.left.has(id);
  }

  serving(queue: string): NodeProfile[] {
    return this.live.filter((node) => node.queues.some((served) => served.name === queue));
  }

  /** A node that has left since its record was read has no policies. */
  private async load(id: string, key: string, tx: unknown): Promise<NodeProfile['jobs']> {
    const jobs = (await this.policyRecords.get([id], tx)).get(id)?.value;
    if (!jobs) return [];
    this.policies.set(key, jobs);
    this.digests.set(jobs, key);
    return jobs;
  }
}
