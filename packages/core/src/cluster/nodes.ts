import type { BreakerConfig, Config } from '../config/options.js';
import type { ThrottleUse } from '../config/throttle-rules.js';
import type { ExecutionWindow } from '../config/window.js';
import { type Entry, Records } from '../engine/records.js';
import type { StoreClient } from '../engine/store-client.js';
import type { JobPolicy } from '../jobs/spec.js';
import { serially } from '../support/async.js';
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
  /** The running job that keeps other jobs suspected of crashes from starting. */
  readonly suspect?: string | undefined;
  readonly queues: readonly QueueReport[];
  readonly jobs: readonly JobPolicy[];
  readonly throttles: readonly ThrottleUse[];
  readonly triggers: readonly TriggerReport[];
  readonly retention: Config['retention'];
  /** Stands for the schedules that it declares. */
  readonly manifest?: string | undefined;
}

/** A node's record, rewritten by each heartbeat. */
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
  /** The server that took this heartbeat. */
  readonly server: string;
  /** Its listening connection, if that server could see it then. Losing it means that the process is gone. */
  readonly link?: string | undefined;
}

/** The nodes that have started and have neither stopped nor been given up for dead. */
export class Nodes {
  readonly records: Records<NodeProfile>;
  /** As of the last refresh. */
  entries: readonly Entry<NodeProfile>[] = [];
  live: readonly NodeProfile[] = [];

  constructor(store: StoreClient) {
    this.records = new Records(store, 'node');
  }

  readonly refresh = serially(async () => {
    this.entries = await this.records.all();
    this.live = this.entries.map((entry) => entry.value);
    return this.live;
  });

  has(id: string): boolean {
    return this.live.some((node) => node.id === id);
  }

  serving(queue: string): NodeProfile[] {
    return this.live.filter((node) => node.queues.some((served) => served.name === queue));
  }
}
