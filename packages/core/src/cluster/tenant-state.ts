import type { Limit } from '../config/throttle-rules.js';
import { END_OF_TIME, type Entry } from '../engine/records.js';
import { CLOCK_TOLERANCE } from '../support/clock.js';
import { timeOf } from '../support/ids.js';
import { type CircuitRecord, phaseOf, rewound as rewoundCircuit } from './circuit-state.js';

/** A tenant's circuit. `id` changes with each write, and so tells its phases apart. */
export type TenantCircuit = CircuitRecord & { readonly id: string };

/** What holds back a tenant's jobs in one queue. */
export interface TenantQueue {
  readonly queue: string;
  /** Set by an operator. It is `END_OF_TIME` for a pause without an end. */
  readonly pausedUntil?: number | undefined;
  /** Set by a handler's `RetryAfterError`. */
  readonly heldUntil?: number | undefined;
  readonly circuit?: TenantCircuit | undefined;
}

/** All that is stored about one partition. Most have nothing, and so no record. */
export interface Tenant {
  readonly partition: string;
  readonly limits: readonly (Limit & { readonly resource: string })[];
  readonly queues: readonly TenantQueue[];
}

export const inQueue = (tenant: Tenant | undefined, queue: string): TenantQueue | undefined =>
  tenant?.queues.find((each) => each.queue === queue);

export const withQueue = (tenant: Tenant, queue: string, changes: Omit<TenantQueue, 'queue'>): Tenant => ({
  ...tenant,
  queues: [...tenant.queues.filter((each) => each.queue !== queue), { ...inQueue(tenant, queue), ...changes, queue }],
});

/** Until when a pause, a hold or an open circuit lets no job start. It is in the past if none does. */
export const closedUntil = ({ pausedUntil = 0, heldUntil = 0, circuit }: TenantQueue): number =>
  Math.max(pausedUntil, heldUntil, circuit && circuit.recoverUntil === undefined ? circuit.openUntil : 0);

/** A tenant without what has run out, or `undefined` if nothing is left. */
export function current(tenant: Tenant, now: number): Tenant | undefined {
  const ahead = (time: number | undefined) => (time !== undefined && time > now ? time : undefined);
  const queues = tenant.queues
    .map(({ queue, pausedUntil, heldUntil, circuit }) => ({
      queue,
      pausedUntil: ahead(pausedUntil),
      heldUntil: ahead(heldUntil),
      circuit: phaseOf(circuit, now).state === 'closed' ? undefined : circuit,
    }))
    .filter((each) => each.pausedUntil ?? each.heldUntil ?? each.circuit);
  return queues.length + tenant.limits.length > 0 ? { ...tenant, queues } : undefined;
}

/** A tenant that was written in the future, since the store's clock has stepped back, counts as written now. */
export function rewound({ value, revision }: Entry<Tenant>, now: number): Tenant | undefined {
  const ahead = Math.floor(timeOf(revision) - now);
  const misdated = ahead > CLOCK_TOLERANCE;
  if (!misdated && !value.queues.some(({ circuit }) => circuit && rewoundCircuit(circuit, now))) return undefined;
  const earlier = (time: number | undefined) => (misdated && time && time < END_OF_TIME ? time - ahead : time);
  const queues = value.queues.map(({ queue, pausedUntil, heldUntil, circuit }) => ({
    queue,
    pausedUntil: earlier(pausedUntil),
    heldUntil: earlier(heldUntil),
    circuit: circuit && { ...circuit, ...rewoundCircuit(circuit, now) },
  }));
  return { ...value, queues };
}

/** When the first part of a tenant runs out, or 0 if none will. */
export function expiryOf({ queues }: Tenant): number {
  const ends = queues.flatMap((each) => [each.pausedUntil, each.heldUntil, each.circuit?.recoverUntil]);
  const first = Math.min(...ends.map((end) => end ?? END_OF_TIME));
  return first < END_OF_TIME ? first : 0;
}
