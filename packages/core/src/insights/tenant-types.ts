import type { CircuitState } from '../engine/events.js';

/** One partition's jobs in one queue, and what holds them back. */
export interface TenantQueueInfo {
  readonly queue: string;
  /** How many of its jobs are `enqueued`. */
  readonly backlog: number;
  readonly paused: boolean;
  /** When a pause ends by itself. */
  readonly pausedUntil: Date | undefined;
  /** When the hold of a `RetryAfterError` ends. */
  readonly heldUntil: Date | undefined;
  /** Present unless it is closed. `until` is when the state ends by itself. */
  readonly circuit: { readonly state: CircuitState; readonly until: Date | undefined } | undefined;
}

/** A limit that `setLimit` has given one partition. */
export interface TenantLimit {
  readonly resource: string;
  readonly maxConcurrent?: number | undefined;
  /** `per` is in milliseconds. */
  readonly rate?: { readonly limit: number; readonly per: number } | undefined;
}

/** One partition. */
export interface TenantInfo {
  readonly partition: string;
  /** How many of its jobs are `enqueued`. */
  readonly backlog: number;
  /** False if counting stopped early, as it does at 1,000 jobs of one kind. There are then at least that many. */
  readonly complete: boolean;
  /** When its longest-waiting ready job became due. */
  readonly oldestReadyAt: Date | undefined;
  readonly limits: readonly TenantLimit[];
  /** The queues in which it has a backlog, a pause, a hold or a circuit. */
  readonly queues: readonly TenantQueueInfo[];
}

/** Selects a page of partitions. */
export interface TenantsOptions {
  queue?: string | undefined;
  /** Gives just this one, even if there is nothing to say of it. */
  partition?: string | undefined;
  /** 50 by default, and at most 200. */
  limit?: number | undefined;
  /** From the page before. */
  cursor?: string | undefined;
}

/** A job that holds a throttle's permits, or waits for them. */
export interface ThrottleUser {
  readonly id: string;
  readonly name: string;
  readonly queue: string;
  readonly partition: string | undefined;
  /** The node that runs it. */
  readonly node: string | undefined;
  /** When it started, or for a waiting job when it became due. */
  readonly since: Date;
}

/** What `insights` says of tenants and limits. */
export interface TenantInsights {
  /**
   * A page of partitions: first those with a limit, pause or circuit of their own, then the others that have ready jobs.
   * There may be more for as long as there is a `cursor`, even after a short page.
   */
  tenants(options?: TenantsOptions): Promise<{ tenants: TenantInfo[]; cursor: string | undefined }>;
  /** Some of the running jobs that use a resource and of the ready jobs that need it: 50 of each by default. */
  throttleUsers(
    resource: string,
    options?: { partition?: string | undefined; limit?: number | undefined },
  ): Promise<{ holders: ThrottleUser[]; waiting: ThrottleUser[] }>;
  /** For each queue with ready jobs, about how many lack only a worker, and are not held by a pause, limit or order. */
  startable(): Promise<Record<string, number>>;
}
