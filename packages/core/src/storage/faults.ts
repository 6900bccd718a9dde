import { systemClock } from '../support/clock.js';

/** What a passing fault says of a call: it surely changed nothing, or it may have. */
type FaultOutcome = 'notApplied' | 'unknown';

const outcomes = new WeakMap<object, FaultOutcome>();

/**
 * Marks an error as a passing fault. The same error means different things before a request is sent, after it, and in a
 * caller's transaction, so a store judges it where it arises.
 */
export function markFault(outcome: FaultOutcome, error: Error): Error {
  outcomes.set(error, outcome);
  return error;
}

/** Says how an error was marked, if it was. It can serve as a storage's `faultOf`. */
export const faultOf = (error: unknown): FaultOutcome | undefined => outcomes.get(error as object);

/** A timer that fires more milliseconds late than this shows that the event loop was blocked. */
const BLOCKED = 500;

/**
 * Calls back when a server has been silent for `ms`, unless the returned function is called first. A blocked event loop
 * is no fault of the server's, so the wait then begins again, once. It does not keep the process alive.
 */
export function afterSilence(ms: number, callback: () => void): () => void {
  const wait = Math.min(ms, 2 ** 31 - 1);
  const dueAt = systemClock.elapsed() + wait;
  let pending = true;
  let extended = false;
  const timer = setTimeout(() => {
    // Timers fire before sockets are read, so a reply that has arrived gets a turn first.
    if (extended || systemClock.elapsed() - dueAt < BLOCKED) return systemClock.defer(() => pending && callback());
    extended = true;
    timer.refresh();
  }, wait).unref();
  return () => {
    pending = false;
    clearTimeout(timer);
  };
}
