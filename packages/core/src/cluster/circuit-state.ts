import type { BreakerConfig } from '../config/options.js';
import type { CircuitState } from '../engine/events.js';
import { CLOCK_TOLERANCE } from '../support/clock.js';

/** A queue's circuit while it is not closed. Its phases follow from the time, so nobody has to write them. */
export interface CircuitRecord {
  readonly queue: string;
  readonly openUntil: number;
  /** How long it was last opened for. */
  readonly openFor: number;
  /** Set once a canary has succeeded. */
  readonly recoverUntil?: number | undefined;
}

/** A circuit's phase, and when that ends by itself. */
export function phaseOf(record: CircuitRecord | undefined, now: number): { state: CircuitState; until: number } {
  if (!record) return { state: 'closed', until: Infinity };
  const { openUntil, recoverUntil } = record;
  if (recoverUntil === undefined)
    return now < openUntil ? { state: 'open', until: openUntil } : { state: 'halfOpen', until: Infinity };
  return now < recoverUntil ? { state: 'recovering', until: recoverUntil } : { state: 'closed', until: Infinity };
}

/** A circuit whose phase began in the future, since the store's clock has stepped back, begins it again now. */
export function rewound(record: CircuitRecord, now: number): CircuitRecord | undefined {
  const { openUntil, openFor, recoverUntil } = record;
  const ahead = Math.floor((recoverUntil === undefined ? openUntil - openFor : openUntil) - now);
  if (ahead <= CLOCK_TOLERANCE) return undefined;
  return { ...record, openUntil: openUntil - ahead, recoverUntil: recoverUntil && recoverUntil - ahead };
}

/** A circuit that opens now. */
export const opened = (queue: string, openFor: number, now: number): CircuitRecord => ({
  queue,
  openFor,
  openUntil: Math.ceil(now + openFor),
});

/** A circuit that opens again, for longer. */
export function reopened({ queue, openFor }: CircuitRecord, config: BreakerConfig, now: number): CircuitRecord {
  const longest = Math.max(config.maxOpenDuration, config.openDuration);
  return opened(queue, Math.min(openFor * config.backoffMultiplier, longest), now);
}
