import type { Nodes } from '../cluster/nodes.js';
import { strictest } from '../config/throttle-rules.js';
import type { Engine } from '../engine/engine.js';
import { MAY_LAND_FOR } from '../engine/store-client.js';
import { messageOf } from '../jobs/failure.js';
import type { TableChange, TableStore } from '../storage/throttle-store.js';
import { serially } from '../support/async.js';
import { backoff, sleep } from '../support/clock.js';
import { chunks, halves } from '../support/lists.js';
import { Loop, type LoopHost } from '../support/loop.js';
import { grant, type Holding, isEmpty, type PermitTable, prune, rewound, shifted } from './permit-table.js';
import { IDLE_AFTER, type PermitSource, type SharedPool } from './shared-pool.js';

/** In a separate throttle store, a holding expires after this long unless its node renews it. */
const HOLDING_TTL = 60_000;
/** Frequent renewal also restores the holdings if the throttle store loses its data, and notices an outage's end. */
const RENEW_EVERY = 1000;
/** An outage is over after this many good probes in a row. By then every node has recorded the permits that it uses. */
const PROBES_TO_RECOVER = 3;
const BATCH_SIZE = 500;
/** How often a waiting node asks again when no notification can reach it from the holders. */
const POLL_EVERY = 50;
/** The pause after a conflict follows the time that a try takes, between these bounds. */
const QUICKEST_TRY = 2;
const LONGEST_BACKOFF = 2000;

export type PermitSyncHost = LoopHost & Pick<Engine, 'store' | 'config' | 'logger' | 'notifications'>;

/** The change that stores a table, or deletes an empty one. */
export function changeTo(key: string, expected: string | null, table: PermitTable, now: number): TableChange {
  const lifetime = Math.ceil(Math.max(table.spent.at(-1)?.[0] ?? now, now + table.per) - now + 2 * HOLDING_TTL);
  return { key, expected, lifetime, value: isEmpty(table) ? null : JSON.stringify(table) };
}

/**
 * Keeps this node's shared pools in step with their stored permit tables, syncing many pools in one write. In the main
 * store, a node's permits last as long as its node record. In a separate throttle store they must be renewed, and
 * while that store is unreachable each node uses an equal share of every limit.
 */
export class PermitSync implements PermitSource {
  reachable = true;
  private goodProbes = 0;
  /** When each node of this cluster was last seen alive. A separate store may also serve other clusters. */
  private readonly lastSeen = new Map<string, number>();
  private readonly due = new Set<SharedPool>();
  private readonly toReview = new Set<SharedPool>();
  /** Pools of which this node holds or uses permits. */
  private readonly active = new Set<SharedPool>();
  /** Pools with a failed write that the store may still apply, and until when it could. */
  private readonly uncertainUntil = new Map<SharedPool, number>();
  private readonly checking: Loop;
  private readonly returning: Loop;
  private readonly renewing: Loop;

  constructor(
    private readonly engine: PermitSyncHost,
    private readonly nodes: Nodes,
    private readonly nodeId: () => string,
    private readonly tableStore: TableStore,
    /** The name of the separate throttle store, or undefined for the main store. */
    private readonly separate: string | undefined,
  ) {
    this.checking = new Loop(engine, 'checking permits', () => this.checkUncertainWrites());
    this.returning = new Loop(engine, 'returning permits', () => this.returnIdle());
    this.renewing = new Loop(engine, 'renewing permits', () => this.renew());
  }

  get nodeCount(): number {
    return Math.max(1, this.nodes.live.filter((node) => node.workers > 0).length);
  }

  scheduleReview(pool: SharedPool, within: number): void {
    this.toReview.add(pool);
    this.returning.wake(within);
  }

  /** Sends these pools' requests to the store, and gives each pool its new grant. */
  sync(pools: Iterable<SharedPool>): Promise<void> {
    for (const pool of pools) this.due.add(pool);
    return this.flush();
  }

  /** Drops every grant, for when the tables no longer show them, as after this node gets a new id. */
  resetGrants(): void {
    for (const pool of this.active) pool.resetGrant();
  }

  /** Returns every permit that is not in use. */
  async stop(): Promise<void> {
    await Promise.all([this.checking.stop(), this.returning.stop(), this.renewing.stop()]);
    const pools = [...this.active, ...this.toReview];
    for (const pool of pools) pool.cancelRequest();
    if (this.reachable) await this.sync(pools);
  }

  private async returnIdle(): Promise<number> {
    const now = this.engine.store.time.steady();
    const pools: SharedPool[] = [];
    for (const pool of this.toReview) {
      const needsSync = this.reachable && pool.needsSync(now);
      if (needsSync === true) pools.push(pool);
      else if (needsSync === false) this.toReview.delete(pool);
      if (!this.reachable) this.active.add(pool);
    }
    if (pools.length > 0) await this.sync(pools);
    return this.toReview.size > 0 ? IDLE_AFTER : Infinity;
  }

  private async renew(): Promise<number> {
    await (this.reachable ? this.sync(this.active) : this.probe());
    return this.active.size > 0 || !this.reachable ? RENEW_EVERY : Infinity;
  }

  /** Checks whether an unreachable store is back. It tries a write, because a read-only store cannot grant permits. */
  private async probe(): Promise<void> {
    const { store, logger } = this.engine;
    for (const pool of this.active) {
      pool.cancelRequest();
      if (pool.isIdle(store.time.steady())) this.active.delete(pool);
    }
    try {
      await this.tableStore.write([{ key: 'probe', expected: null, value: null, lifetime: 0 }], store.newId());
      for (const some of chunks([...this.active], BATCH_SIZE)) await this.syncBatch(some);
      this.goodProbes++;
    } catch {
      this.goodProbes = 0;
    }
    if (this.goodProbes < PROBES_TO_RECOVER) return;
    this.reachable = true;
    logger.info(`The ${this.separate} throttle store is back, and limits are shared again`);
    this.resetGrants();
  }

  private readonly flush = serially(async () => {
    const pools = [...this.due];
    this.due.clear();
    try {
      for (const some of chunks(pools, BATCH_SIZE)) if (this.reachable) await this.syncBatch(some);
    } catch (error) {
      if (!this.separate) throw error;
      this.reachable = false;
      this.goodProbes = 0;
      this.engine.logger.warn(
        `The ${this.separate} throttle store is unreachable, so each node takes an equal share of every limit: ${messageOf(error)}`,
      );
      for (const pool of [...pools, ...this.active]) pool.resetGrant();
      this.renewing.wake(RENEW_EVERY);
    }
  });

  /** Retries after a conflict. A batch that keeps conflicting is halved, so one busy table does not delay the rest. */
  private async syncBatch(pools: readonly SharedPool[]): Promise<void> {
    const { clock } = this.engine;
    for (let conflicts = 0; ; conflicts++) {
      const began = clock.elapsed();
      if (await this.trySync(pools)) return;
      if (conflicts > 0 && pools.length > 1) {
        for (const half of halves(pools)) await this.syncBatch(half);
        return;
      }
      // Only one of the tries that overlap can win, so the slower the store, the further apart they must be.
      const took = Math.max(clock.elapsed() - began, QUICKEST_TRY);
      if (conflicts > 1) await sleep(clock, backoff(clock, conflicts, took / 4, Math.min(25 * took, LONGEST_BACKOFF)));
    }
  }

  private async trySync(pools: readonly SharedPool[]): Promise<boolean> {
    const { store, notifications } = this.engine;
    const records = await this.tableStore.read(pools.map((pool) => pool.key));
    const { steps } = store.time;
    const stored = new Map(
      records.map((record) => [record.key, { ...record, table: shifted(JSON.parse(record.value), -steps) }]),
    );
    const isAlive = await this.liveness([...stored.values()].map(({ table }) => table));
    const node = this.nodeId();
    // Between an eviction and its next heartbeat, a node has no lease for permits to belong to.
    if (node === '') return true;
    const now = store.time.steady();
    const published = this.nodes.live.flatMap((each) => each.throttles);

    const changes: TableChange[] = [];
    const grants = pools.map((pool) => {
      pool.rule = pool.replacement ?? strictest(pool.own, published);
      const seen = stored.get(pool.key);
      const request = pool.request(node);
      const outcome = grant(
        seen ? prune(rewound(seen.table, now), now, isAlive) : { per: request.per, accounts: {}, spent: [] },
        request,
        now,
      );
      const change = changeTo(pool.key, seen?.revision ?? null, shifted(outcome.table, steps), now + steps);
      if (change.value !== (seen?.value ?? null)) changes.push(change);
      pool.beforeWrite(outcome, request);
      return { pool, request, outcome };
    });
    if (changes.length > 0 && !(await this.write(changes, pools))) return false;
    if (node !== this.nodeId()) return true;

    for (const { pool, request, outcome } of grants) {
      const willBeNotified =
        notifications.listening && Object.keys(outcome.table.accounts).every((id) => this.nodes.has(id));
      const retryAt = outcome.queued && !willBeNotified ? Math.min(outcome.retryAt, now + POLL_EVERY) : outcome.retryAt;
      const contenders = this.nodes.live.filter(({ throttles }) =>
        throttles.some(({ resource }) => resource === pool.own.resource),
      );
      pool.countRefusal(outcome, contenders.length, this.engine.clock.random());
      pool.afterWrite({ ...outcome, retryAt }, request, now);
      if (outcome.held > 0) this.active.add(pool);
      else this.active.delete(pool);
      if (outcome.freedForOthers) notifications.send('permit', [pool.key, node]);
    }
    if (this.separate && this.active.size > 0) this.renewing.wake(RENEW_EVERY);
    return true;
  }

  private async write(changes: readonly TableChange[], pools: readonly SharedPool[]): Promise<boolean> {
    const { store, clock, config } = this.engine;
    const began = clock.elapsed();
    try {
      return await this.tableStore.write(changes, store.newId());
    } finally {
      // A write that timed out can still be applied, even after its retry succeeded: if the table has been deleted
      // by then, its guard holds again, and it would leave permits held that this node knows nothing of.
      if (!this.separate && store.faultAt >= began) {
        for (const pool of pools) {
          pool.hasUncertainWrite = true;
          this.uncertainUntil.set(pool, clock.elapsed() + MAY_LAND_FOR);
        }
        this.checking.wake(config.heartbeatInterval);
      }
    }
  }

  /** Returns any permits that a late write has recorded for this node. */
  private async checkUncertainWrites(): Promise<number> {
    const { clock, config } = this.engine;
    const began = clock.elapsed();
    await this.sync(this.uncertainUntil.keys());
    for (const [pool, until] of this.uncertainUntil) {
      this.scheduleReview(pool, IDLE_AFTER);
      pool.hasUncertainWrite = began < until;
      if (!pool.hasUncertainWrite) this.uncertainUntil.delete(pool);
    }
    return this.uncertainUntil.size > 0 ? config.heartbeatInterval : Infinity;
  }

  /** Gives a function that says whether a node in one of these tables is alive. */
  async liveness(tables: readonly PermitTable[]): Promise<(node: string, holding: Holding) => boolean> {
    if (this.separate) {
      const { lastSeen, nodes } = this;
      const now = this.engine.store.time.steady();
      for (const [node, seenAt] of lastSeen) if (now - seenAt > HOLDING_TTL) lastSeen.delete(node);
      for (const { id } of nodes.live) lastSeen.set(id, now);
      return (node, holding) => now - holding.at < HOLDING_TTL && (nodes.has(node) || !lastSeen.has(node));
    }
    // A node registers before it borrows permits, so a holder that is missing from a fresh list of nodes is dead.
    const holders = tables.flatMap((table) => Object.keys(table.accounts));
    if (!holders.every((node) => this.nodes.has(node))) await this.nodes.refresh();
    return (node) => this.nodes.has(node);
  }
}
