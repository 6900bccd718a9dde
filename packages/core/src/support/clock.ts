import { setImmediate } from 'node:timers';
import { runInThisContext } from 'node:vm';

/** A pending callback. */
export interface Timer {
  cancel(): void;
}

/** Time, timers and chance. The engine has no other source of them, so that tests can move or seed them. */
export interface Clock {
  /** Milliseconds since 1970 by this machine's clock, which may be wrong or jump. */
  now(): number;
  /** Milliseconds from any fixed start, never going back. */
  elapsed(): number;
  /** Calls back after a wait of any length. */
  after(ms: number, callback: () => void): Timer;
  /** Calls back once pending input and output have had a turn. */
  defer(callback: () => void): void;
  /** From 0 up to, but not including, 1. */
  random(): number;
}

/** Readings of the store's clock that differ by more milliseconds than this show that it has stepped. */
export const CLOCK_TOLERANCE = 1000;

/** Node fires a longer timer at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

/** The machine's own clock. */
export const systemClock: Clock = {
  now: () => Date.now(),
  elapsed: () => performance.now(),
  after(ms, callback) {
    const arm = (left: number): NodeJS.Timeout =>
      left > LONGEST_TIMER
        ? setTimeout(() => {
            timer = arm(left - LONGEST_TIMER);
          }, LONGEST_TIMER)
        : setTimeout(callback, Math.max(0, Math.ceil(left)));
    let timer = arm(ms);
    return { cancel: () => clearTimeout(timer) };
  },
  // A turn of the event loop takes no time, so it must come even where a test has faked the global timers.
  defer: (callback) => void setImmediate(callback),
  random: () => Math.random(),
};

// Jest gives each test a copy of `process`, whose `nextTick` its fake timers replace, as they do `queueMicrotask`.
const { nextTick } = runInThisContext('process') as NodeJS.Process;
const resolved = Promise.resolve();

/** Calls back after the promise callbacks that are pending now. */
export const microtask = (callback: () => void): void => void resolved.then(callback);

/** Calls back once no promise callback is pending, and before any input or output. */
export const afterMicrotasks = (callback: () => void): void => microtask(() => nextTick(callback));

/** Resolves after `ms`. */
export const sleep = (clock: Clock, ms: number): Promise<void> => new Promise((resolve) => clock.after(ms, resolve));

/** Resolves after `ms`, or as soon as the signal aborts. */
export function sleepUnlessAborted(clock: Clock, ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve();
    const wake = () => {
      timer.cancel();
      signal.removeEventListener('abort', wake);
      resolve();
    };
    const timer = clock.after(ms, wake);
    signal.addEventListener('abort', wake);
  });
}

/** Resolves once pending input and output have had a turn. */
export const nextTurn = (clock: Clock): Promise<void> => new Promise((resolve) => clock.defer(resolve));

/** Waits for `work`, but no longer than `ms`, and says whether it ended in time. */
export function within(clock: Clock, ms: number, work: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = clock.after(ms, () => resolve(false));
    const done = () => {
      timer.cancel();
      resolve(true);
    };
    work.then(done, done);
  });
}

/** The same, but no later than a reading of `clock.elapsed()`. */
export const endsBy = (clock: Clock, deadline: number, work: Promise<unknown>): Promise<boolean> =>
  within(clock, deadline - clock.elapsed(), work);

/** A pause before trying again that doubles up to `longest`, spread so that nodes do not retry in step. */
export const backoff = (clock: Clock, failures: number, first: number, longest: number): number =>
  Math.min(longest, first * 2 ** failures) * (0.5 + clock.random() / 2);
