/** Lets callers wait for a condition that its owner announces. */
export class Condition {
  private waiters: (() => void)[] = [];

  constructor(readonly holds: () => boolean) {}

  /** Resolves now if the condition holds, and otherwise at the first `check` that finds it does. */
  reached(): Promise<void> {
    return this.holds() ? Promise.resolve() : new Promise((resolve) => this.waiters.push(resolve));
  }

  check(): void {
    if (this.waiters.length === 0 || !this.holds()) return;
    for (const resolve of this.waiters.splice(0)) resolve();
  }
}

/**
 * Wraps a task so that runs never overlap, and each caller gets a run that began after its call. Callers that arrive
 * during one run share the next.
 */
export function serially<T>(task: () => Promise<T>): () => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  let next: Promise<T> | undefined;
  const begin = () => {
    next = undefined;
    return task();
  };
  return () => {
    next ??= last.then(begin, begin);
    last = next;
    return next;
  };
}

/** For a promise whose failure is dealt with elsewhere. */
export const ignore = (): void => {};

/** Resolves once the signal has aborted. */
export const whenAborted = (signal: AbortSignal): Promise<void> =>
  new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener('abort', () => resolve())));

/** Settles as `work` does, or rejects with the signal's reason as soon as it aborts. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    else signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

const abortCallbacks = new WeakMap<AbortSignal, { readonly callbacks: Set<() => void>; listener(): void }>();

/**
 * Calls back when a signal aborts, unless the returned function is called first. Callers share one listener on each
 * signal, since Node warns of a leak from the eleventh, and reads them all to add another.
 */
export function onAbort(signal: AbortSignal, callback: () => void): () => void {
  const callbacks = new Set<() => void>();
  const shared = abortCallbacks.get(signal) ?? { callbacks, listener: () => callbacks.forEach((each) => void each()) };
  abortCallbacks.set(signal, shared);
  shared.callbacks.add(callback);
  signal.addEventListener('abort', shared.listener);
  return () => {
    shared.callbacks.delete(callback);
    if (shared.callbacks.size === 0) signal.removeEventListener('abort', shared.listener);
  };
}

/** As `Promise.all`, but it rejects only once all the work has ended. */
export async function allEnded<T>(work: readonly Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}

/** A promise that stays pending. Each is new, so that whatever awaits it can be collected. */
export const never = (): Promise<never> => new Promise(ignore);
