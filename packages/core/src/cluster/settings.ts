import type { Config } from '../config/options.js';
import type { ExecutionWindow } from '../config/window.js';
import type { Engine } from '../engine/engine.js';
import { type Entry, Records } from '../engine/records.js';
import { serially } from '../support/async.js';
import { digest } from '../support/ids.js';
import { Loop, type LoopHost } from '../support/loop.js';
import { type CircuitRecord, rewound } from './circuit-state.js';
import { LIMIT_PREFIX, type ResourceLimit } from './set-limits.js';

/** What an operator has set for every node, over their own options. */
export interface NodeSettings {
  readonly workers?: number | undefined;
  readonly pollingInterval?: number | undefined;
  readonly retention?: Partial<Config['retention']> | undefined;
}

/** What an operator has set for one queue. */
export interface QueueSettings {
  readonly queue: string;
  readonly paused?: true | undefined;
  readonly workers?: number | undefined;
  readonly weight?: number | undefined;
  readonly window?: ExecutionWindow | undefined;
}

export const NODE_SETTINGS_KEY = 'nodes';
export const queueKey = (queue: string): string => `queue:${digest(queue)}`;
export const circuitKey = (queue: string): string => `circuit:${digest(queue)}`;

/** Changes whenever a record is written or deleted. */
const versionOf = (revisions: readonly string[]) => revisions.toSorted().join();

/** The settings, pauses and circuits that every node follows. They share a kind, so that one read fetches them all. */
export class Settings {
  readonly kind = 'setting';
  readonly nodeRecords: Records<NodeSettings>;
  readonly queueRecords: Records<QueueSettings>;
  readonly circuitRecords: Records<CircuitRecord>;
  readonly limitRecords: Records<ResourceLimit>;
  node: NodeSettings = {};
  limits: readonly ResourceLimit[] = [];
  queues = new Map<string, QueueSettings>();
  circuits = new Map<string, Entry<CircuitRecord>>();
  private readonly records: Records<unknown>;
  private readonly listeners: (() => void)[] = [];
  private readonly loop: Loop;
  private version = '';
  private entries: readonly Entry<unknown>[] = [];

  constructor(private readonly engine: LoopHost & Pick<Engine, 'store' | 'writer' | 'notifications' | 'config'>) {
    this.records = new Records(engine.store, this.kind);
    this.nodeRecords = new Records(engine.store, this.kind);
    this.queueRecords = new Records(engine.store, this.kind);
    this.circuitRecords = new Records(engine.store, this.kind);
    this.limitRecords = new Records(engine.store, this.kind);
    this.loop = new Loop(engine, 'reading settings', async () => {
      await this.refresh();
      await this.rewindCircuits();
      return Infinity;
    });
  }

  get pollingInterval(): number {
    const { config, notifications } = this.engine;
    // Without wake-ups, polling is no longer a safety net but the only way to find work.
    return this.node.pollingInterval ?? config.pollingInterval ?? (notifications.listening === false ? 500 : 2000);
  }

  /** A node that was started with no workers keeps none. */
  get workers(): number {
    const { workers } = this.engine.config;
    return workers && (this.node.workers ?? workers);
  }

  /** How a queue is served: by what operators have set, or else by a node's `own` options. */
  ofQueue(queue: string, own: Pick<QueueSettings, 'workers' | 'weight' | 'window'> = {}) {
    const {
      paused = false,
      workers = own.workers,
      weight = own.weight ?? 1,
      window = own.window,
    } = this.queues.get(queue) ?? {};
    return { paused, workers, weight, window };
  }

  /** The records under a prefix, as of the last refresh. */
  under<T>(prefix: string): Entry<T>[] {
    return this.entries.filter((entry) => entry.key.startsWith(prefix)) as Entry<T>[];
  }

  async readLimits(tx?: unknown): Promise<ResourceLimit[]> {
    return (await this.limitRecords.all(LIMIT_PREFIX, tx)).map(({ value }) => value);
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  async start(): Promise<void> {
    this.engine.notifications.on('settings', () => this.loop.wake());
    // Windows and circuits depend on the time, so a step of the clock is a change too.
    this.engine.store.time.onStep(() => {
      for (const listener of this.listeners) listener();
    });
    await this.refresh();
  }

  refreshSoon(): void {
    this.loop.wake();
  }

  stop(): Promise<void> {
    return this.loop.stop();
  }

  /** Changes a setting. This instance follows it by the time that the call returns, and the others a moment later. */
  async update<T>(records: Records<T>, key: string, decide: (value: T | undefined) => T | undefined): Promise<void> {
    await this.engine.writer.update(records, key, decide);
    await this.published();
  }

  /** To be called after a setting's record has been written. */
  async published(): Promise<void> {
    this.engine.notifications.send('settings');
    await this.refresh();
  }

  private async rewindCircuits(): Promise<void> {
    const { store, writer } = this.engine;
    const records = [...this.circuits.values()].flatMap((entry) => {
      const circuit = rewound(entry.value, store.now());
      return circuit ? this.circuitRecords.put(entry.key, entry, circuit) : [];
    });
    if (records.length > 0 && !store.time.inDoubt && (await writer.commit({ records }))) await this.published();
  }

  readonly refresh = serially(async () => {
    const entries = await this.records.all();
    const version = versionOf(entries.map((entry) => entry.revision));
    if (version === this.version) return;
    this.version = version;
    this.entries = entries;
    this.limits = this.under<ResourceLimit>(LIMIT_PREFIX).map(({ value }) => value);
    this.node = this.under<NodeSettings>(NODE_SETTINGS_KEY)[0]?.value ?? {};
    this.queues = new Map(this.under<QueueSettings>('queue:').map(({ value }) => [value.queue, value]));
    this.circuits = new Map(this.under<CircuitRecord>('circuit:').map((entry) => [entry.value.queue, entry]));
    for (const listener of this.listeners) listener();
  });
}
