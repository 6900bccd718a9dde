import * as v from 'valibot';
import { phaseOf } from '../cluster/circuit-state.js';
import { current, inQueue, type Tenant } from '../cluster/tenant-state.js';
import type { Tenants } from '../cluster/tenants.js';
import { cursorFor, cursorOption } from '../control/cursor.js';
import { END_OF_TIME } from '../engine/records.js';
import type { StoreClient } from '../engine/store-client.js';
import { parseLane } from '../jobs/lanes.js';
import { partitionName, queueName } from '../jobs/spec.js';
import type { Lane } from '../storage/contract.js';
import { chunks, sumOf, unique } from '../support/lists.js';
import { checkOptions, wholeNumber } from '../support/options.js';
import type { TenantInfo, TenantQueueInfo } from './tenant-types.js';

const MOST_COUNTED = 1000;
/** How many partitions are counted side by side, which leaves connections for the jobs. */
const AT_ONCE = 4;

/** Where a listing goes on: past a record's key, or past a partition of a lane. */
const position = v.union([v.strictTuple([v.string()]), v.strictTuple([v.string(), v.string(), v.string()])]);
type Position = v.InferOutput<typeof position>;

const tenantsOptions = v.strictObject({
  queue: v.optional(queueName),
  partition: v.optional(partitionName),
  limit: v.optional(wholeNumber(1, 200), 50),
  cursor: v.optional(cursorOption(position)),
});

/** Where jobs wait: in a partitioned lane, or without a lane, behind an ordered job. */
interface Source {
  readonly queue: string;
  readonly lane: string | undefined;
}

const nameOf = ({ queue, lane }: Lane) => `${queue}\n${lane}`;
const dateOf = (time: number | undefined) => (time !== undefined && time < END_OF_TIME ? new Date(time) : undefined);

/** Lists partitions a page at a time, at a cost that follows the page and not the number of partitions. */
export class TenantsView {
  constructor(
    private readonly store: StoreClient,
    private readonly stored: Pick<Tenants, 'records' | 'read'>,
  ) {}

  readonly tenants = async (options: unknown = {}) => {
    const { queue, partition, limit, cursor = [''] } = checkOptions('tenants', tenantsOptions, options);
    await this.store.ready();
    const { lanes, sources } = await this.sources(queue);
    if (partition !== undefined) {
      const tenant = (await this.stored.read([partition])).get(partition);
      return { tenants: [(await this.describe(partition, tenant, sources, queue)).info], cursor: undefined };
    }

    const tenants: TenantInfo[] = [];
    let next: Position | undefined = cursor;
    for (let looks = 0; next && tenants.length < limit && looks <= lanes.length; looks++) {
      const room = limit - tenants.length;
      const page: { found: TenantInfo[]; next: Position | undefined } =
        next.length === 1
          ? await this.withRecords(next[0], room, sources, queue)
          : await this.withReadyJobs(next, room, lanes, sources);
      tenants.push(...page.found);
      next = page.next;
    }
    return { tenants, cursor: next && cursorFor(next) };
  };

  private async sources(only: string | undefined): Promise<{ lanes: Lane[]; sources: Source[] }> {
    const all = await this.store.call((store) => store.counts({ sizes: false }));
    const having = (wanted: string) =>
      all.filter(({ queue, state }) => state === wanted && queue === (only ?? queue)).map(({ queue }) => queue);
    const ready = having('enqueued');
    const lanes = (ready.length > 0 ? await this.store.call((store) => store.lanes(ready)) : [])
      .filter(({ lane }) => parseLane(lane)?.partitioned)
      .sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));
    return { lanes, sources: [...lanes, ...having('held').map((queue) => ({ queue, lane: undefined }))] };
  }

  private async withRecords(after: string, limit: number, sources: readonly Source[], queue: string | undefined) {
    const entries = await this.stored.records.under([''], { after, limit });
    const described = await this.describeAll(
      entries.map(({ value }) => [value.partition, value]),
      sources,
      queue,
    );
    const next: Position = entries.length < limit ? ['', '', ''] : [entries.at(-1)!.key];
    return {
      found: described.map(({ info }) => info).filter((info) => info.limits.length + info.queues.length > 0),
      next,
    };
  }

  /** A partition is listed with the first lane in which it has jobs, unless its record has listed it. */
  private async withReadyJobs(
    [queue, name, after]: [string, string, string],
    limit: number,
    lanes: readonly Lane[],
    sources: readonly Source[],
  ) {
    const from = nameOf({ queue, lane: name });
    const [lane, following] = lanes.filter((each) => nameOf(each) >= from);
    if (!lane) return { found: [], next: undefined };
    const start = nameOf(lane) === from ? after : '';
    const partitions = await this.store.call((store) => store.partitions(lane.queue, lane.lane, start, limit));
    const listed = await this.stored.read(partitions);
    const described = await this.describeAll(
      partitions.filter((partition) => !listed.has(partition)).map((partition) => [partition, undefined]),
      sources,
    );
    const next: Position | undefined =
      partitions.length < limit
        ? following && [following.queue, following.lane, '']
        : [lane.queue, lane.lane, partitions.at(-1)!];
    return { found: described.filter(({ first }) => first === lane).map(({ info }) => info), next };
  }

  private async describeAll(all: readonly [string, Tenant | undefined][], sources: readonly Source[], queue?: string) {
    const described = [];
    for (const some of chunks(all, AT_ONCE)) {
      described.push(...(await Promise.all(some.map((each) => this.describe(...each, sources, queue)))));
    }
    return described;
  }

  private async describe(partition: string, stored: Tenant | undefined, sources: readonly Source[], only?: string) {
    const now = this.store.now();
    const tenant = stored && current(stored, now);
    const backlogs = new Map<string, number>();
    let first: Source | undefined;
    let complete = true;
    let oldest = Infinity;
    for (const source of sources) {
      const { queue, lane } = source;
      const state = lane === undefined ? 'held' : 'enqueued';
      const query = { queue, state, lane, partition, limit: MOST_COUNTED } as const;
      const { jobs, next } = await this.store.call((store) => store.search(query));
      complete &&= next === undefined;
      if (jobs.length === 0) continue;
      first ??= source;
      backlogs.set(queue, (backlogs.get(queue) ?? 0) + jobs.length);
      if (state === 'enqueued') oldest = Math.min(oldest, jobs[0]!.runAt);
    }

    const names = unique([...backlogs.keys(), ...(tenant?.queues.map(({ queue }) => queue) ?? [])]).sort();
    const queues = names
      .filter((queue) => queue === (only ?? queue))
      .map((queue): TenantQueueInfo => {
        const { pausedUntil, heldUntil, circuit } = inQueue(tenant, queue) ?? {};
        const { state, until } = phaseOf(circuit, now);
        return {
          queue,
          backlog: backlogs.get(queue) ?? 0,
          paused: pausedUntil !== undefined,
          pausedUntil: dateOf(pausedUntil),
          heldUntil: dateOf(heldUntil),
          circuit: circuit && { state, until: dateOf(until) },
        };
      });
    const backlog = sumOf(queues, (each) => each.backlog);
    const limits = tenant?.limits ?? [];
    const info: TenantInfo = { partition, backlog, complete, oldestReadyAt: dateOf(oldest), limits, queues };
    return { info, first };
  }
}
