import type { Nodes } from '../cluster/nodes.js';
import { strictest } from '../config/throttle-rules.js';
import type { Engine } from '../engine/engine.js';
import { MAY_LAND_FOR } from '../engine/store-client.js';
import { messageOf } from '../jobs/failure.js';
import type { LedgerChange, Ledgers } from '../storage/throttle-store.js';
import { serially } from '../support/async.js';
import { backoff, sleep } from '../support/clock.js';
import { chunks, halves } from '../support/lists.js';
import { Loop } from '../support/loop.js';
import { type Account, grant, isBlank, type Ledger, tidy } from './ledger.js';
import { IDLE_AFTER, type Lender, type SharedPool } from './shared-pool.js';

/** Outside the main store, an account lasts this long unless its node renews it. */
const ACCOUNT_LASTS = 60_000;
/** Renewing often also restores the accounts in a throttle store that has lost its data, and finds one that is back. */
const RENEW_EVERY = 1000;
/** A throttle store must answer this often in a row to be back. By then every node has recorded what it is using. */
const ANSWERS_TO_RETURN = 3;
const BATCH_SIZE = 500;
/** How often a node asks for permits whose holders cannot tell it that they are free. */
const POLL_EVERY = 50;

/** The change that stores a ledger, or deletes a blank one. */
export function changeTo(key: string, expected: string | null, ledger: Ledger, now: number): LedgerChange {
  const lifetime = Math.ceil(Math.max(ledger.spent.at(-1)?.[0] ?? now, now + ledger.per) - now + 2 * ACCOUNT_LASTS);
  return { key, expected, lifetime, value: isBlank(ledger) ? null : JSON.stringify(ledger) };
}

/**
 * Borrows and returns this node's shared permits, many pools to a write. In the main store a node's permits stand as
 * long as its record does. In a `separate` store they are renewed, and if it is away each node takes an equal share.
 */
export class Bank implements Lender {
  reachable = true;
  private answers = 0;
  /** When each node of this cluster was last seen alive. A separate store may also serve other clusters. */
  private readonly members = new Map<string, number>();
  private readonly due = new Set<SharedPool>();
  private readonly touched = new Set<SharedPool>();
  /** Pools of which this node holds or uses permits. */
  private readonly active = new Set<SharedPool>();
  /** Pools whose ledgers a write that met a fault may still change, and until when. */
  private readonly doubts = new Map<SharedPool, number>();
  private readonly checking: Loop;
  private readonly tidying: Loop;
  private readonly renewing: Loop;

  constructor(
    private readonly engine: Engine,
    private readonly nodes: Nodes,
    private readonly nodeId: () => string,
    private readonly ledgers: Ledgers,
    private readonly separate: string | undefined,
  ) {
    this.checking = new Loop(engine, 'checking permits', () => this.checkDoubts());
    this.tidying = new Loop(engine, 'returning permits', () => this.returnIdle());
    this.renewing = new Loop(engine, 'renewing permits', () => this.renew());
  }

  get nodeCount(): number {
    return Math.max(1, this.nodes.live.filter((node) => node.workers > 0).length);
  }

  touch(pool: SharedPool, within: number): void {
    this.touched.add(pool);
    this.tidying.wake(within);
  }

  /** Brings these pools' grants up to date. */
  visit(pools: Iterable<SharedPool>): Promise<void> {
    for (const pool of pools) this.due.add(pool);
    return this.flush();
  }

  /** This node has a new id, and whatever it held under the old one is gone. */
  forget(): void {
    for (const pool of this.active) pool.forget();
  }

  /** Hands everything back. */
  async stop(): Promise<void> {
    await Promise.all([this.checking.stop(), this.tidying.stop(), this.renewing.stop()]);
    const pools = [...this.active, ...this.touched];
    for (const pool of pools) pool.withdraw();
    if (this.reachable) await this.visit(pools);
  }

  private async returnIdle(): Promise<number> {
    const now = this.engine.store.now();
    const pools: SharedPool[] = [];
    for (const pool of this.touched) {
      const verdict = this.reachable && pool.review(now);
      if (verdict === true) pools.push(pool);
      else if (verdict === false) this.touched.delete(pool);
      if (!this.reachable) this.active.add(pool);
    }
    if (pools.length > 0) await this.visit(pools);
    return this.touched.size > 0 ? IDLE_AFTER : Infinity;
  }

  private async renew(): Promise<number> {
    await (this.reachable ? this.visit(this.active) : this.probe());
    return this.active.size > 0 || !this.reachable ? RENEW_EVERY : Infinity;
  }

  /** Tries a write, since a store that can only be read is of no use. */
  private async probe(): Promise<void> {
    const { store, logger } = this.engine;
    for (const pool of this.active) {
      pool.withdraw();
      if (pool.isIdle(store.now())) this.active.delete(pool);
    }
    try {
      await this.ledgers.write([{ key: 'probe', expected: null, value: null, lifetime: 0 }], store.newId());
      for (const some of chunks([...this.active], BATCH_SIZE)) await this.settle(some);
      this.answers++;
    } catch {
      this.answers = 0;
    }
    if (this.answers < ANSWERS_TO_RETURN) return;
    this.reachable = true;
    logger.info(`The ${this.separate} throttle store is back, and limits are shared again`);
    this.forget();
  }

  private readonly flush = serially(async () => {
    const pools = [...this.due];
    this.due.clear();
    try {
      for (const some of chunks(pools, BATCH_SIZE)) if (this.reachable) await this.settle(some);
    } catch (error) {
      if (!this.separate) throw error;
      this.reachable = false;
      this.answers = 0;
      this.engine.logger.warn(
        `The ${this.separate} throttle store is unreachable, so each node takes an equal share of every limit: ${messageOf(error)}`,
      );
      for (const pool of [...pools, ...this.active]) pool.forget();
      this.renewing.wake(RENEW_EVERY);
    }
  });

  private async settle(pools: readonly SharedPool[]): Promise<void> {
    for (let conflicts = 0; !(await this.attempt(pools)); conflicts++) {
      if (conflicts > 0 && pools.length > 1) {
        for (const half of halves(pools)) await this.settle(half);
        return;
      }
      if (conflicts > 1) await sleep(this.engine.clock, backoff(this.engine.clock, conflicts, 0.5, 50));
    }
  }

  private async attempt(pools: readonly SharedPool[]): Promise<boolean> {
    const { store, notifications } = this.engine;
    const records = await this.ledgers.read(pools.map((pool) => pool.key));
    const stored = new Map(
      records.map((record) => [record.key, { ...record, ledger: JSON.parse(record.value) as Ledger }]),
    );
    const isAlive = await this.liveness([...stored.values()].map(({ ledger }) => ledger));
    const node = this.nodeId();
    // Between an eviction and its next heartbeat, a node has no lease for permits to belong to.
    if (node === '') return true;
    const now = store.now();
    const published = this.nodes.live.flatMap((each) => each.throttles);

    const changes: LedgerChange[] = [];
    const visits = pools.map((pool) => {
      pool.rule = strictest(pool.own, published);
      const seen = stored.get(pool.key);
      const request = pool.request(node);
      const outcome = grant(
        seen ? tidy(seen.ledger, now, isAlive) : { per: request.per, accounts: {}, spent: [] },
        request,
        now,
      );
      const change = changeTo(pool.key, seen?.revision ?? null, outcome.ledger, now);
      if (change.value !== (seen?.value ?? null)) changes.push(change);
      pool.expect(outcome, request);
      return { pool, request, outcome };
    });
    if (changes.length > 0 && !(await this.write(changes, pools))) return false;
    if (node !== this.nodeId()) return true;

    for (const { pool, request, outcome } of visits) {
      const hearsOfThem =
        notifications.listening && Object.keys(outcome.ledger.accounts).every((id) => this.nodes.has(id));
      const retryAt = outcome.queued && !hearsOfThem ? Math.min(outcome.retryAt, now + POLL_EVERY) : outcome.retryAt;
      pool.accept({ ...outcome, retryAt }, request, now);
      if (outcome.held > 0) this.active.add(pool);
      else this.active.delete(pool);
      if (outcome.handedOver) notifications.send('permit', [pool.key, node]);
    }
    if (this.separate && this.active.size > 0) this.renewing.wake(RENEW_EVERY);
    return true;
  }

  private async write(changes: readonly LedgerChange[], pools: readonly SharedPool[]): Promise<boolean> {
    const { store, clock, config } = this.engine;
    const began = clock.elapsed();
    try {
      return await this.ledgers.write(changes, store.newId());
    } finally {
      // Even if a repeat got through: the first try can land once the ledger is blank again, and stand for good.
      if (!this.separate && store.faultAt >= began) {
        for (const pool of pools) {
          pool.doubted = true;
          this.doubts.set(pool, clock.elapsed() + MAY_LAND_FOR);
        }
        this.checking.wake(config.heartbeatInterval);
      }
    }
  }

  /** Hands back whatever such a write has since taken in this node's name. */
  private async checkDoubts(): Promise<number> {
    const { clock, config } = this.engine;
    const began = clock.elapsed();
    await this.visit(this.doubts.keys());
    for (const [pool, until] of this.doubts) {
      this.touch(pool, IDLE_AFTER);
      pool.doubted = began < until;
      if (!pool.doubted) this.doubts.delete(pool);
    }
    return this.doubts.size > 0 ? config.heartbeatInterval : Infinity;
  }

  /** Tells the living from the dead among the holders of these ledgers. */
  async liveness(ledgers: readonly Ledger[]): Promise<(node: string, account: Account) => boolean> {
    if (this.separate) {
      const { members, nodes } = this;
      const now = this.engine.store.now();
      for (const [node, seenAt] of members) if (now - seenAt > ACCOUNT_LASTS) members.delete(node);
      for (const { id } of nodes.live) members.set(id, now);
      return (node, account) => now - account.at < ACCOUNT_LASTS && (nodes.has(node) || !members.has(node));
    }
    // A node joins before it borrows, so one that a later reading of the nodes lacks is dead.
    const holders = ledgers.flatMap((ledger) => Object.keys(ledger.accounts));
    if (!holders.every((node) => this.nodes.has(node))) await this.nodes.refresh();
    return (node) => this.nodes.has(node);
  }
}
