import type { NexJobOptions } from '@nexjob/core';
import type { Address } from '../stores/address.js';

/** Short, so that faults can outlast them, but in the same order as the defaults. */
export const INTERVALS = {
  heartbeatInterval: 1000,
  storageTimeout: 3000,
  shutdownTimeout: 2000,
  heartbeatTimeout: 6000,
  disconnectTimeout: 3000,
  pollingInterval: 500,
  abortGracePeriod: 1000,
} satisfies Partial<NexJobOptions>;

/** The exit code of a worker whose `start()` a fault defeated for good. */
export const COULD_NOT_START = 3;

/** What a worker is told as it is born. */
export interface Brief {
  readonly node: string;
  readonly address: Address;
  readonly folder: string;
  readonly seed: string;
  readonly scale: number;
  /** Added to the monotonic clock, it gives the ledger's. */
  readonly epoch: number;
}

/** To store about so many jobs, or to say when the node has a lease that is younger than `leaseAfter`. */
export type Order = { readonly produce: number } | { readonly leaseAfter: number };

/** The answers to orders. A worker reports 0 jobs stored once it has started. */
export type Report = { readonly stored: number } | { readonly leaseAfter: number };
