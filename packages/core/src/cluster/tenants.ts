import type { Engine } from '../engine/engine.js';
import { type Entry, Records } from '../engine/records.js';
import { digest } from '../support/ids.js';
import type { Settings } from './settings.js';
import { current, expiryOf, rewound, type Tenant } from './tenant-state.js';

/** A node remembers up to twice this many partitions. */
const GENERATION_SIZE = 4000;
/** How many of the latest changes are remembered, to find the reads and claims that they overtook. */
const MOST_CHANGES = 1000;
const SWEEP_SIZE = 500;

/** What a change to a tenant is about. */
export type TenantScope = readonly [kind: 'queue' | 'resource', name: string];

interface Reading {
  readonly tenant: Tenant | undefined;
  /** An `elapsed` time. */
  readonly at: number;
  readonly invalidations: number;
}

/**
 * The pauses, circuits and limits of partitions, in one record each. A node reads them by key, for the partitions whose
 * turn is near, and keeps a bounded number for a polling interval. A change names its partition, so nothing else is
 * read again. The settings list the queues and resources that have ever had such a record, and no others cost a read.
 */
export class Tenants {
  readonly records: Records<Tenant>;
  /** Counts the changes that this instance has heard of. */
  version = 0;
  private readonly scopeRecords: Records<TenantScope>;
  private scopes = { queue: new Set<string>(), resource: new Set<string>() };
  private recent = new Map<string, Reading>();
  private older = new Map<string, Reading>();
  /** The version at which each partition last changed. */
  private readonly changes = new Map<string, number>();
  /** Counts the times that notifications may have been missed, after which every partition is read again. */
  private invalidations = 0;
  private readonly listeners: ((partition: string | undefined) => void)[] = [];

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'writer' | 'notifications' | 'clock'>,
    private readonly settings: Settings,
  ) {
    this.records = new Records(engine.store, 'tenant');
    this.scopeRecords = new Records(engine.store, settings.kind);
    settings.onChange(() => {
      this.scopes = { queue: new Set(), resource: new Set() };
      for (const { value } of settings.under<TenantScope>('tenants:')) this.scopes[value[0]].add(value[1]);
    });
    engine.notifications.on('tenant', (details) => this.heard(details?.[0]));
  }

  /** Whether any partition may have a record about this queue or resource. */
  covers(...[kind, name]: TenantScope): boolean {
    return this.scopes[kind].has(name);
  }

  /** The listener is given the partition that has changed, or nothing if any may have. */
  onChange(listener: (partition: string | undefined) => void): void {
    this.listeners.push(listener);
  }

  changedSince(partition: string, version: number): boolean {
    return version < this.version && (this.changes.get(partition) ?? 0) > version;
  }

  /** What was last read of a partition, unless it has been forgotten or has changed. */
  known(partition: string): Reading | undefined {
    return this.recent.get(partition) ?? this.older.get(partition);
  }

  /** Whether a partition need not be read again at this `elapsed` time. */
  isFresh(partition: string, elapsed: number): boolean {
    const known = this.known(partition);
    return known?.invalidations === this.invalidations && elapsed - known.at < this.settings.pollingInterval;
  }

  /** Makes these partitions known, with one read for all that are not fresh. */
  async load(partitions: readonly string[]): Promise<void> {
    const { version, invalidations } = this;
    const at = this.engine.clock.elapsed();
    const wanted = partitions.filter((partition) => !this.isFresh(partition, at));
    if (wanted.length === 0) return;
    const entries = [...(await this.records.get(wanted.map(keyOf))).values()];
    await this.rewind(entries);
    const found = byPartition(entries);
    if (this.recent.size + wanted.length > GENERATION_SIZE) [this.older, this.recent] = [this.recent, new Map()];
    const nothing = { tenant: undefined, at, invalidations };
    for (const partition of wanted) {
      const tenant = found.get(partition);
      if (!this.changedSince(partition, version))
        this.recent.set(partition, tenant ? { tenant, at, invalidations } : nothing);
    }
  }

  /** Reads those of some partitions that have a record. */
  async read(partitions: readonly string[], tx?: unknown): Promise<Map<string, Tenant>> {
    return byPartition([...(await this.records.get(partitions.map(keyOf), tx)).values()]);
  }

  /** Changes a partition's record, and gives it. This instance follows it at once, and the others a moment later. */
  async change(partition: string, scope: TenantScope, decide: (tenant: Tenant) => Tenant): Promise<Tenant | undefined> {
    const { store, writer, notifications } = this.engine;
    const key = keyOf(partition);
    const written = await writer.untilApplied('change a partition', async () => {
      const seen = await this.records.one(key);
      // The revision dates the times in the record.
      const revision = store.newId();
      const stored = seen && (rewound(seen, store.now()) ?? seen.value);
      const tenant = current(decide(stored ?? { partition, limits: [], queues: [] }), store.now());
      if (JSON.stringify(tenant) === JSON.stringify(seen?.value)) return { tenant };
      if (tenant && !this.covers(...scope)) {
        await this.settings.update(this.scopeRecords, `tenants:${digest(...scope)}`, () => scope);
      }
      return (await writer.commit({ records: [this.replace(key, seen, tenant)] }, { revision }))
        ? { tenant }
        : undefined;
    });
    notifications.send('tenant', [partition]);
    return written.tenant;
  }

  /** Removes what has run out from some records, and says whether there may be more. */
  async sweep(dueBy: number): Promise<boolean> {
    const due = await this.records.due(dueBy, SWEEP_SIZE);
    const records = due.map((entry) => this.replace(entry.key, entry, current(entry.value, dueBy)));
    return (await this.engine.writer.commit({ records })) && due.length === SWEEP_SIZE;
  }

  /** Without this, a hold of a second would also last for as long as the clock had stepped back. */
  private async rewind(entries: readonly Entry<Tenant>[]): Promise<void> {
    const { store, writer, notifications } = this.engine;
    const now = store.now();
    const misdated = store.time.inDoubt ? [] : entries.filter((entry) => rewound(entry, now));
    if (misdated.length === 0) return;
    await writer.commit({ records: misdated.map((entry) => this.replace(entry.key, entry, rewound(entry, now))) });
    for (const { value } of misdated) notifications.send('tenant', [value.partition]);
  }

  private replace(key: string, seen: Entry<Tenant> | undefined, tenant: Tenant | undefined) {
    return tenant ? this.records.put(key, seen, tenant, expiryOf(tenant)) : this.records.delete(seen!);
  }

  private heard(partition: string | undefined): void {
    if (partition === undefined) {
      this.invalidations++;
    } else {
      for (const map of [this.recent, this.older, this.changes]) map.delete(partition);
      this.changes.set(partition, ++this.version);
      if (this.changes.size > MOST_CHANGES) this.changes.delete(this.changes.keys().next().value!);
    }
    for (const listener of this.listeners) listener(partition);
  }
}

const keyOf = (partition: string) => digest(partition);

const byPartition = (entries: readonly Entry<Tenant>[]) =>
  new Map(entries.map(({ value }) => [value.partition, value]));
