import type { Nodes } from '../cluster/nodes.js';
import { replacementOf } from '../cluster/set-limits.js';
import type { Settings } from '../cluster/settings.js';
import type { Tenants } from '../cluster/tenants.js';
import { FULL_LISTED, rulesOf, type ThrottleRule, type ThrottleUse } from '../config/throttle-rules.js';
import type { Engine } from '../engine/engine.js';
import { Records } from '../engine/records.js';
import type { JobSpec } from '../jobs/spec.js';
import type { TableChange, TableStore } from '../storage/throttle-store.js';
import { groupBy, unique } from '../support/lists.js';
import { Loop } from '../support/loop.js';
import { changeTo, PermitSync, type PermitSyncHost } from './permit-sync.js';
import { type PermitTable, prune } from './permit-table.js';
import { type Permit, Pool } from './pool.js';
import { SharedPool, tableKey } from './shared-pool.js';

const KIND = 'permit';
/** How often the pools of idle partitions are dropped. */
const DROP_IDLE_EVERY = 10_000;
/** How soon the tables are checked again after a conflict. */
const CHECK_AGAIN_AFTER = 100;
const SWEEP_SIZE = 500;

/** Keeps permit tables as records in the main store. */
function mainTableStore({ store, writer }: Pick<Engine, 'store' | 'writer'>): TableStore {
  const record = ({ lifetime, ...change }: TableChange) => ({
    ...change,
    kind: KIND,
    dueAt: Math.ceil(store.now() + lifetime),
  });
  return {
    read: (keys) => store.call((open) => open.records({ kind: KIND, keys })),
    write: (changes, revision) => writer.commit({ records: changes.map(record) }, { revision }),
    close: async () => {},
  };
}

/** The pools behind this node's throttles. A partition's pools exist only while they are in use. */
export class Throttles {
  private readonly rules: Map<JobSpec, ThrottleRule[]>;
  private readonly pools = new Map<ThrottleRule, Map<string, Pool>>();
  private readonly sharedByKey = new Map<string, SharedPool>();
  private readonly mainTables: TableStore;
  private readonly mainPermits: PermitSync;
  private hasBorrowed = false;
  private separate: { permits: PermitSync; tables: TableStore } | undefined;
  private readonly dropping: Loop;
  private readonly checking: Loop;
  private readonly following: Loop;
  /** The partitions whose limits may have changed, with `undefined` for any. */
  private readonly changed = new Set<string | undefined>();

  constructor(
    private readonly engine: PermitSyncHost & Pick<Engine, 'jobs' | 'writer'>,
    private readonly nodes: Nodes,
    private readonly settings: Pick<Settings, 'limits' | 'onChange'>,
    private readonly tenants: Pick<Tenants, 'covers' | 'known' | 'load' | 'onChange'>,
    private readonly nodeId: () => string,
  ) {
    const specs = engine.jobs.all.map((job) => job.spec);
    this.rules = rulesOf(specs, engine.config.throttleStore ? 'cluster' : 'process');
    this.mainTables = mainTableStore(engine);
    this.mainPermits = new PermitSync(engine, nodes, nodeId, this.mainTables, undefined);
    this.dropping = new Loop(engine, 'dropping idle pools', async () => this.dropIdle());
    this.checking = new Loop(engine, 'checking permits', () => this.checkTables());
    this.following = new Loop(engine, 'reading settings', () => this.followLimits());
    const follow = (partition?: string) => {
      if (this.sharedByKey.size === 0) return;
      this.changed.add(partition);
      this.following.wake();
    };
    settings.onChange(follow);
    tenants.onChange(follow);
    engine.notifications.on('permit', (details) => {
      if (details?.[1] === nodeId()) return;
      for (const pool of details ? [this.sharedByKey.get(details[0])] : this.sharedByKey.values())
        pool?.onPermitsFreed();
    });
  }

  /** Whether there is a separate throttle store and it is unreachable. */
  get storeUnreachable(): boolean {
    return this.separate?.permits.reachable === false;
  }

  start(): void {
    const { config, clock, logger } = this.engine;
    if (!config.throttleStore) return;
    // Claims wait for this store, so its timeout is short. After that the node goes on with its equal share.
    const tables = config.throttleStore.connect({ clock, logger, timeout: Math.min(config.storageTimeout, 2000) });
    this.separate = {
      tables,
      permits: new PermitSync(this.engine, this.nodes, this.nodeId, tables, config.throttleStore.name),
    };
  }

  /** Returns every shared permit. */
  async stop(): Promise<void> {
    await Promise.all([
      this.dropping.stop(),
      this.checking.stop(),
      this.following.stop(),
      this.mainPermits.stop(),
      this.separate?.permits.stop(),
    ]);
  }

  async close(): Promise<void> {
    await this.separate?.tables.close();
  }

  resetGrants(): void {
    this.mainPermits.resetGrants();
    this.separate?.permits.resetGrants();
  }

  /** To be called when the main store may have lost writes, and so may show other permits than this node holds. */
  checkSoon(): void {
    if (this.hasBorrowed) this.checking.wake();
  }

  /** Whether a job has limits, and every one of them is shared by the cluster. */
  areClusterWide(spec: JobSpec): boolean {
    const rules = this.rules.get(spec)!;
    return rules.length > 0 && rules.every((rule) => rule.scope === 'cluster');
  }

  endBackoff(spec: JobSpec, partition: string): void {
    for (const rule of this.rules.get(spec)!) {
      const pool = this.pools.get(rule)?.get(rule.perPartition ? partition : '');
      if (pool instanceof SharedPool) pool.endBackoff();
    }
  }

  limitsPartitions(spec: JobSpec): boolean {
    return this.rules.get(spec)!.some((rule) => rule.perPartition && this.appliesToAll(rule));
  }

  /** The pools of a job's per-partition limits if a partition is given, and otherwise those of its other limits. */
  poolsOf(spec: JobSpec, partition?: string): Pool[] {
    const pools: Pool[] = [];
    for (const rule of this.rules.get(spec)!) {
      if (rule.perPartition !== (partition !== undefined)) continue;
      const replacement = this.replacementOf(rule, partition ?? '');
      if (rule.added && !replacement) continue;
      const pool = this.pool(rule, partition ?? '');
      pool.replace(replacement);
      pools.push(pool);
    }
    return pools;
  }

  /** A pool that is shared through the main store even if there is a throttle store. Circuit breakers use these. */
  shared(rule: ThrottleRule, partition = ''): Pool {
    const known = this.sharedByKey.get(tableKey(rule, partition));
    return known ?? this.add(rule, new SharedPool(this.mainPermits, rule, partition));
  }

  /** Makes sure that each of these pools has its `count` of permits to give, if the cluster can spare them. */
  borrow(pools: readonly Pool[], count: (pool: Pool) => number, ticket: number): Promise<unknown> | undefined {
    const now = () => this.engine.store.time.steady();
    const shared = pools.filter((pool) => pool instanceof SharedPool);
    const short = shared.filter((pool) => pool.ask(count(pool), ticket, now()));
    if (short.length === 0) return undefined;
    this.hasBorrowed = true;
    const syncs = Promise.all(
      [...groupBy(short, (pool) => pool.source as PermitSync)].map(([permits, some]) => permits.sync(some)),
    );
    return Promise.all(shared.map((pool) => pool.awaitSync(syncs, now)));
  }

  /** Takes a job's slots in the throttle store back once it has held them for that store's `ttl`. */
  releaseAfterTtl(permit: Permit) {
    const ttl = this.engine.config.throttleStore?.ttl;
    const inThrottleStore = (pool: Pool) => pool instanceof SharedPool && pool.source === this.separate?.permits;
    return ttl === undefined ? undefined : this.engine.clock.after(ttl, () => permit.release(inThrottleStore));
  }

  report(partitions: readonly string[]): ThrottleUse[] {
    const now = this.engine.store.time.steady();
    const isInUse = (rule: ThrottleRule) => this.appliesToAll(rule) || this.pools.has(rule);
    return unique([...this.rules.values()].flat())
      .filter(isInUse)
      .map((rule) => {
        const pools = this.pools.get(rule) ?? new Map<string, Pool>();
        const full = new Set(partitions.filter((partition) => pools.get(partition)?.isFull(now)));
        let inUse = 0;
        for (const pool of pools.values()) {
          inUse += pool.inUse(now);
          if (full.size < FULL_LISTED && pool.isFull(now)) full.add(pool.partition);
        }
        const jobs = [...this.rules].flatMap(([spec, rules]) => (rules.includes(rule) ? spec.name : []));
        return { ...rule, jobs, inUse, full: [...full] };
      });
  }

  /** Deletes or trims some of the main store's tables that have not been synced lately. True means more may be due. */
  async sweep(dueBy: number): Promise<boolean> {
    const { store } = this.engine;
    const due = await new Records<PermitTable>(store, KIND).due(dueBy, SWEEP_SIZE);
    const isAlive = await this.mainPermits.liveness(due.map((entry) => entry.value));
    const now = store.now();
    const changes = due.map(({ key, revision, value }) => changeTo(key, revision, prune(value, now, isAlive), now));
    return (await this.mainTables.write(changes, store.newId())) && due.length === SWEEP_SIZE;
  }

  private appliesToAll(rule: ThrottleRule): boolean {
    return !rule.added || replacementOf(rule, this.settings.limits) !== undefined;
  }

  private replacementOf(rule: ThrottleRule, partition: string): ThrottleRule | undefined {
    const { limits } = this.settings;
    const isOwn = partition !== '' && this.tenants.covers('resource', rule.resource);
    const known = isOwn ? this.tenants.known(partition) : undefined;
    // Until a partition has been read again, its last limit stands.
    if (isOwn && !known) return this.pools.get(rule)?.get(partition)?.replacement;
    const tenant = known?.tenant;
    return tenant || limits.length > 0 ? replacementOf(rule, limits, tenant) : undefined;
  }

  /** A pool learns of a new limit when it is next used, which is too late if this node's permits bear the old one. */
  private async followLimits(): Promise<number> {
    const changed = new Set(this.changed);
    this.changed.clear();
    const pools = [...this.sharedByKey.values()].filter(
      ({ held, partition }) => held > 0 && (changed.has(undefined) || changed.has(partition)),
    );
    const withTenants = pools.filter(({ own }) => own.perPartition && this.tenants.covers('resource', own.resource));
    await this.tenants.load(unique(withTenants.map(({ partition }) => partition)));
    for (const pool of pools) pool.replace(this.replacementOf(pool.own, pool.partition));
    return Infinity;
  }

  private async checkTables(): Promise<number> {
    const { store } = this.engine;
    const node = this.nodeId();
    const tables = await new Records<PermitTable>(store, KIND).all();
    const named = new Map(tables.filter(({ value }) => node in value.accounts).map((entry) => [entry.key, entry]));
    const pools = [...this.sharedByKey.values()].filter((pool) => pool.source === this.mainPermits);
    const inDoubt = pools.filter((pool) => named.delete(pool.key) || pool.held > 0);
    // What is left names this node for pools that it has dropped.
    const now = store.now();
    const withoutThisNode = (table: PermitTable) => prune(table, now, (holder) => holder !== node);
    const changes = [...named.values()].map(({ key, revision, value }) =>
      changeTo(key, revision, withoutThisNode(value), now),
    );
    await this.mainPermits.sync(inDoubt);
    for (const pool of inDoubt) pool.changed();
    return (await this.mainTables.write(changes, store.newId())) ? Infinity : CHECK_AGAIN_AFTER;
  }

  private pool(rule: ThrottleRule, partition: string): Pool {
    const known = this.pools.get(rule)?.get(partition);
    if (known) return known;
    if (rule.scope === 'process') return this.add(rule, new Pool(rule, partition));
    return this.add(rule, new SharedPool(this.separate?.permits ?? this.mainPermits, rule, partition));
  }

  private add(rule: ThrottleRule, pool: Pool): Pool {
    this.pools.set(rule, (this.pools.get(rule) ?? new Map<string, Pool>()).set(pool.partition, pool));
    if (pool instanceof SharedPool) this.sharedByKey.set(pool.key, pool);
    if (rule.perPartition) this.dropping.wake(DROP_IDLE_EVERY);
    return pool;
  }

  /** Drops the pool of a rule that will not be used again. */
  retire(rule: ThrottleRule): void {
    const pool = this.pools.get(rule)?.get('');
    if (pool instanceof SharedPool) this.sharedByKey.delete(pool.key);
    this.pools.delete(rule);
  }

  private dropIdle(): number {
    const now = this.engine.store.time.steady();
    let left = 0;
    for (const [rule, pools] of this.pools) {
      if (!rule.perPartition) continue;
      for (const [partition, pool] of pools) {
        if (partition === '' || !pool.isIdle(now)) left++;
        else if (pools.delete(partition) && pool instanceof SharedPool) this.sharedByKey.delete(pool.key);
      }
      if (pools.size === 0) this.pools.delete(rule);
    }
    return left > 0 ? DROP_IDLE_EVERY : Infinity;
  }
}
