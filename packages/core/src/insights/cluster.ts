import * as v from 'valibot';
import type { Catalogue } from '../cluster/catalogue.js';
import { phaseOf } from '../cluster/circuit-state.js';
import { type NodeProfile, type Nodes, queuesOf } from '../cluster/nodes.js';
import { inForce } from '../cluster/set-limits.js';
import type { Settings } from '../cluster/settings.js';
import type { Tenants } from '../cluster/tenants.js';
import { groupByRule, strictest } from '../config/throttle-rules.js';
import { nextOpening } from '../config/window.js';
import type { Queries } from '../control/queries.js';
import type { StoreClient } from '../engine/store-client.js';
import { parseLane, understands } from '../jobs/lanes.js';
import { findPolicy, queueName } from '../jobs/spec.js';
import { type JobStatus, STATUSES } from '../jobs/types.js';
import type { Lane } from '../storage/contract.js';
import { groupBy, sumOf, unique } from '../support/lists.js';
import { checkOptions } from '../support/options.js';
import { Startable } from './startable.js';
import { activityOf, RANGES, type Statistics } from './statistics.js';
import { throttleUsers } from './throttle-users.js';
import type { JobTypeInfo, NodeInfo, QueueInfo, ThrottleInfo, Timeline, TriggerInfo } from './types.js';

const NO_JOBS = Object.fromEntries(STATUSES.map((status) => [status, 0])) as Record<JobStatus, number>;

const timelineOptions = v.strictObject({
  range: v.optional(v.picklist(['hour', 'day']), 'hour'),
  queue: v.optional(queueName),
});

const dateAt = (time: number) => (Number.isFinite(time) ? new Date(time) : undefined);

/**
 * The names of a queue's ready jobs that none of its nodes can run. A node moves a job that it does not know to a lane
 * named after that job, so the lanes' names are enough and no job needs to be read.
 */
function unknownJobs(queue: string, lanes: readonly Lane[], live: readonly NodeProfile[]): string[] {
  const serving = live.filter((node) => queuesOf(node).includes(queue));
  if (serving.length === 0) return [];
  const unknown = lanes
    .flatMap(({ lane }) => parseLane(lane)?.job ?? [])
    .filter(({ name, version }) => !serving.some((node) => understands(findPolicy(node.jobs, name), version)));
  return unique(unknown.map(({ name }) => name)).sort();
}

export interface ClusterParts {
  readonly nodes: Nodes;
  readonly settings: Settings;
  readonly tenants: Tenants;
  readonly catalogue: Catalogue;
  readonly queries: Pick<Queries, 'counts'>;
  readonly statistics: Pick<Statistics, 'read'>;
}

/** Describes the queues, throttles, nodes, triggers and job types, from what is in the store. */
export class ClusterView {
  constructor(
    private readonly store: StoreClient,
    private readonly parts: ClusterParts,
  ) {}

  readonly now = async (): Promise<Date> => {
    await this.store.ready();
    return new Date(this.store.now());
  };

  readonly timeline = async (options: unknown = {}): Promise<Timeline> => {
    const { range, queue } = checkOptions('timeline', timelineOptions, options);
    const points = (await this.parts.statistics.read(range)).map(({ at, tallies }) => ({
      at: new Date(at),
      ...activityOf(tallies.filter((tally) => queue === undefined || tally.queue === queue)),
    }));
    return { step: RANGES[range].step, points };
  };

  readonly queues = async (): Promise<QueueInfo[]> => {
    const { settings, queries } = this.parts;
    const [live, counted] = await Promise.all([this.liveNodes(), queries.counts(), settings.refresh()]);
    const counts = new Map(Object.entries(counted));
    const served = groupBy(
      live.flatMap((node) => node.queues),
      (queue) => queue.name,
    );
    const withReadyJobs = [...counts].flatMap(([name, { enqueued }]) => (enqueued > 0 ? name : []));
    const lanesOf = groupBy(await this.lanes(withReadyJobs), ({ queue }) => queue);
    const now = Math.floor(this.store.now());
    const names = unique([...counts.keys(), ...served.keys(), ...settings.queues.keys(), ...settings.circuits.keys()]);
    return names.sort().map((name) => {
      const lanes = lanesOf.get(name) ?? [];
      const own = served.get(name)?.[0];
      const { paused, workers, weight, window } = settings.ofQueue(name, own);
      const opensAt = window ? nextOpening(window, now) : now;
      const { state, until } = phaseOf(settings.circuits.get(name)?.value, now);
      return {
        name,
        counts: counts.get(name) ?? NO_JOBS,
        oldestReadyAt: dateAt(lanes.reduce((oldest, lane) => Math.min(oldest, lane.oldestRunAt!), Infinity)),
        nodes: served.get(name)?.length ?? 0,
        unknownJobs: unknownJobs(name, lanes, live),
        paused,
        workers,
        weight,
        window: window && { ...window, open: opensAt === now, opensAt: opensAt > now ? new Date(opensAt) : undefined },
        circuit: own?.circuitBreaker || state !== 'closed' ? { state, until: dateAt(until) } : undefined,
      };
    });
  };

  readonly throttles = async (): Promise<ThrottleInfo[]> => {
    const { settings } = this.parts;
    await settings.refresh();
    const throttled = (await this.liveNodes()).filter((node) => node.throttles.length > 0);
    const lanes = await this.lanes(queuesOf(...throttled));
    const limits = groupByRule(throttled.flatMap((node) => node.throttles));
    return [...limits.keys()].sort().flatMap((key) => {
      const own = limits.get(key)!;
      const rule = inForce(strictest(own.find(({ added }) => !added) ?? own[0]!, own), settings.limits);
      if (!rule) return [];
      const { resource, limit, per, perPartition, scope } = rule;
      const jobs = unique(own.flatMap((use) => use.jobs));
      const inUse = sumOf(own, (use) => use.inUse);
      const waiting = sumOf(lanes, ({ lane, size }) => (jobs.includes(parseLane(lane)?.job?.name ?? '') ? size! : 0));
      return { resource, limit, per: per || undefined, perPartition, scope, jobs, nodes: own.length, inUse, waiting };
    });
  };

  readonly throttleUsers = async (resource: unknown, options: unknown = {}) =>
    throttleUsers(this.store, await this.liveNodes(), resource, options);

  readonly startable = async (): Promise<Record<string, number>> => {
    const { settings, tenants } = this.parts;
    const [live] = await Promise.all([this.liveNodes(), settings.refresh()]);
    return new Startable(this.store, settings, tenants, live).count();
  };

  readonly nodes = async (): Promise<NodeInfo[]> =>
    (await this.allNodes()).map((node) => ({
      id: node.id,
      host: node.host,
      pid: node.pid,
      startedAt: new Date(node.startedAt),
      lastSeenAt: new Date(node.beatAt),
      silent: this.isSilent(node),
      workers: node.workers,
      running: node.running,
      stuck: node.stuck ?? [],
      queues: queuesOf(node),
      jobs: node.jobs.map(({ name }) => name),
      triggers: node.triggers,
      pollingInterval: node.pollingInterval,
      retention: node.retention,
    }));

  readonly triggers = async (): Promise<TriggerInfo[]> => {
    const reports = (await this.liveNodes()).flatMap(({ id, host, triggers }) =>
      triggers.map((report) => ({ ...report, id, host })),
    );
    const sources = groupBy(reports, ({ system, source, jobs }) => JSON.stringify([system, source, jobs[0]]));
    return [...sources.keys()].sort().map((key) => {
      const own = sources.get(key)!;
      const total = (field: 'stored' | 'duplicates' | 'rejected') => sumOf(own, (each) => each[field]);
      const [error] = own.flatMap((each) => each.lastError ?? []).sort((a, b) => b.at - a.at);
      return {
        system: own[0]!.system,
        source: own[0]!.source,
        jobs: unique(own.flatMap((each) => each.jobs)),
        nodes: own.map(({ id, host, state }) => ({ id, host, state })),
        lastError: error && { message: error.message, at: new Date(error.at) },
        lastMessageAt: dateAt(Math.max(...own.map((each) => each.lastMessageAt ?? -Infinity))),
        stored: total('stored'),
        duplicates: total('duplicates'),
        rejected: total('rejected'),
      };
    });
  };

  readonly jobTypes = async (): Promise<JobTypeInfo[]> => {
    const { catalogue, statistics } = this.parts;
    const [live, policies, periods] = await Promise.all([this.liveNodes(), catalogue.all(), statistics.read('day')]);
    const tallies = groupBy(
      periods.flatMap((period) => period.tallies),
      (tally) => tally.name,
    );
    const byName = groupBy(policies, (policy) => policy.name);
    policies.sort((a, b) => a.name.localeCompare(b.name) || a.queue.localeCompare(b.queue));
    return policies.map((policy) => {
      const { name, queue, version, priority, maxAttempts, throttled, partitioned, ordered } = policy;
      const { debounced = false, batch, inputSchema } = policy;
      // A job can be enqueued in any queue, so tallies are split by queue only if two services share a job name.
      const own = tallies.get(name)?.filter((tally) => tally.queue === queue || byName.get(name)!.length === 1);
      const nodes = live.filter((node) => findPolicy(node.jobs, name)?.queue === queue).length;
      const traits = { throttled, partitioned, ordered, debounced, batch, inputSchema };
      return { name, queue, version, priority, maxAttempts, ...traits, nodes, ...activityOf(own) };
    });
  };

  private async allNodes(): Promise<readonly NodeProfile[]> {
    await this.store.ready();
    return this.parts.nodes.refresh();
  }

  private async liveNodes(): Promise<NodeProfile[]> {
    return (await this.allNodes()).filter((node) => !this.isSilent(node));
  }

  private isSilent({ beatAt, heartbeatInterval }: NodeProfile): boolean {
    return beatAt + 2 * heartbeatInterval < this.store.now();
  }

  private async lanes(queues: readonly string[]): Promise<Lane[]> {
    return queues.length > 0 ? this.store.call((store) => store.lanes(queues, { sizes: true })) : [];
  }
}
