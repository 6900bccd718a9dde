import { type CircuitRecord, phaseOf } from '../cluster/circuit-state.js';
import { type NodeProfile, queueReportIn, queuesOf } from '../cluster/nodes.js';
import { inForce } from '../cluster/set-limits.js';
import type { Settings } from '../cluster/settings.js';
import { closedUntil, inQueue, type Tenant } from '../cluster/tenant-state.js';
import type { Tenants } from '../cluster/tenants.js';
import { DEFAULT_BREAKER } from '../config/options.js';
import { FULL_LISTED, groupByRule, strictest, type ThrottleUse } from '../config/throttle-rules.js';
import { nextOpening } from '../config/window.js';
import type { StoreClient } from '../engine/store-client.js';
import { batchRuleOf } from '../jobs/batch.js';
import { parseLane } from '../jobs/lanes.js';
import { findPolicy } from '../jobs/spec.js';
import { ruleIn } from '../limits/circuit.js';
import type { Lane } from '../storage/contract.js';
import type { StoredJob } from '../storage/rows.js';
import { sumOf } from '../support/lists.js';

/** How many of a lane's partitions are looked at, and of how many the jobs are counted. The rest are taken to be alike. */
const MOST_LISTED = 1000;
const MOST_COUNTED = 20;
const MOST_JOBS = 1000;

/** One rule, as each node that has it reports it. */
type Reports = readonly ThrottleUse[];

const isLimited = ({ jobs }: ThrottleUse, name: string) => jobs.includes(name);

/** One estimate of how many ready jobs of each queue lack only a worker. Its cost does not grow with the partitions. */
export class Startable {
  private readonly now: number;
  private readonly rules: Reports[];
  /** The permits of each overall rule that earlier lanes have been given. */
  private readonly given = new Map<Reports, number>();
  private running: Promise<StoredJob[]> | undefined;

  constructor(
    private readonly store: StoreClient,
    private readonly settings: Settings,
    private readonly tenants: Pick<Tenants, 'covers' | 'read'>,
    private readonly live: readonly NodeProfile[],
  ) {
    this.now = Math.floor(store.now());
    this.rules = [...groupByRule(live.flatMap((node) => node.throttles)).values()];
  }

  async count(): Promise<Record<string, number>> {
    const { store } = this;
    const states = await store.call((open) => open.counts({ sizes: false }));
    const queues = states.filter(({ state }) => state === 'enqueued').map(({ queue }) => queue);
    const lanes = queues.length > 0 ? await store.call((open) => open.lanes(queues, { sizes: true })) : [];
    const counts = new Map<string, number>();
    for (const lane of lanes) {
      const before = counts.get(lane.queue) ?? 0;
      const room = (await this.roomInQueue(lane.queue)) - before;
      counts.set(lane.queue, before + (await this.inLane(this.inBatches(lane), room)));
    }
    return Object.fromEntries(counts);
  }

  /** A batch needs one worker, and only once it is full or due. */
  private inBatches(lane: Lane): Lane {
    const parsed = parseLane(lane.lane);
    const batch = this.live.map((node) => findPolicy(node.jobs, parsed?.job?.name ?? '')?.batch).find(Boolean);
    if (!batch) return lane;
    const { size, wait } = batchRuleOf(batch, parsed!);
    return { ...lane, size: Math[lane.oldestRunAt! + wait <= this.now ? 'ceil' : 'floor'](lane.size! / size) };
  }

  private async roomInQueue(queue: string): Promise<number> {
    const { paused, window } = this.settings.ofQueue(queue, queueReportIn(this.live, queue));
    if (paused || (window && nextOpening(window, this.now) > this.now)) return 0;
    return this.roomInCircuit(queue, this.settings.circuits.get(queue)?.value, () => true);
  }

  private async roomInCircuit(queue: string, record: CircuitRecord | undefined, counts: (job: StoredJob) => boolean) {
    const { state } = phaseOf(record, this.now);
    if (state === 'closed') return Infinity;
    const breaker = { ...DEFAULT_BREAKER, ...queueReportIn(this.live, queue)?.circuitBreaker };
    const limit = ruleIn(state, breaker, '')?.limit ?? 0;
    return limit && limit - (await this.runningJobs()).filter((job) => job.queue === queue && counts(job)).length;
  }

  private async inLane(lane: Lane, roomInQueue: number): Promise<number> {
    const stored = parseLane(lane.lane)?.job?.name ?? '';
    const name = this.live.map((node) => findPolicy(node.jobs, stored)?.name).find(Boolean) ?? stored;
    const rules = this.rules.filter((reports) => reports.some((use) => isLimited(use, name)));
    const overall = rules.filter(([use]) => !use!.perPartition);
    let room = Math.min(lane.size!, roomInQueue);
    for (const reports of overall)
      room = Math.min(room, (await this.roomUnder(reports, '')) - (this.given.get(reports) ?? 0));
    if (room <= 0) return 0;

    const own = rules.filter(([use]) => use!.perPartition);
    const gated = this.tenants.covers('queue', lane.queue) || own.length > 0;
    const count = gated ? Math.min(room, await this.inPartitions(lane, own)) : room;
    for (const reports of overall) this.given.set(reports, (this.given.get(reports) ?? 0) + count);
    return count;
  }

  private async inPartitions({ queue, lane, size }: Lane, rules: readonly Reports[]): Promise<number> {
    const { store } = this;
    const partitions = parseLane(lane)?.partitioned
      ? await store.call((open) => open.partitions(queue, lane, '', MOST_LISTED))
      : [''];
    const tenants = await this.tenants.read(partitions);
    const open: { partition: string; room: number }[] = [];
    for (const partition of partitions) {
      const room = await this.roomOfTenant(queue, partition, tenants.get(partition), rules);
      if (room > 0) open.push({ partition, room });
    }
    if (open.length === partitions.length && open.every(({ room }) => room >= size!)) return size!;

    const sample = open.slice(0, MOST_COUNTED);
    let count = 0;
    for (const { partition, room } of sample) {
      const query = { queue, lane, partition, state: 'enqueued', limit: Math.min(room, MOST_JOBS) } as const;
      count += (await store.call((each) => each.search(query))).jobs.length;
    }
    return count && Math.round((count * open.length) / sample.length);
  }

  private async roomOfTenant(queue: string, partition: string, tenant: Tenant | undefined, rules: readonly Reports[]) {
    const state = inQueue(tenant, queue);
    if (state && closedUntil(state) > this.now) return 0;
    let room = await this.roomInCircuit(queue, state?.circuit, (job) => job.partition === partition);
    for (const reports of rules) room = Math.min(room, await this.roomUnder(reports, partition, tenant));
    return room;
  }

  /** Slots in use are counted from the store. For a rate there are only the nodes' last reports. */
  private async roomUnder(reports: Reports, partition: string, tenant?: Tenant): Promise<number> {
    const rule = inForce(strictest(reports[0]!, reports), this.settings.limits, tenant);
    if (!rule) return Infinity;
    const shared = rule.scope === 'cluster';
    // A node that lists as many full partitions as it may has others too.
    const refusing = reports.filter(({ full }) => full.includes(partition) || full.length >= FULL_LISTED).length;
    const limit = rule.limit * (shared ? 1 : reports.length);
    if (rule.per === 0) {
      const uses = (job: StoredJob) =>
        (!rule.perPartition || job.partition === partition) && reports.some((use) => isLimited(use, job.name));
      return limit - (await this.runningJobs()).filter(uses).length;
    }
    if (refusing >= (shared ? 1 : reports.length)) return 0;
    return limit - (rule.perPartition ? 0 : sumOf(reports, ({ inUse }) => inUse));
  }

  private runningJobs(): Promise<StoredJob[]> {
    const read = async () => {
      const running: StoredJob[] = [];
      for (const queue of queuesOf(...this.live)) {
        for await (const jobs of this.store.scan({ queue, state: 'processing' })) running.push(...jobs);
      }
      return running;
    };
    this.running ??= read();
    return this.running;
  }
}
