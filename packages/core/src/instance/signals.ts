const SIGNALS = ['SIGTERM', 'SIGINT'] as const;

/** The `stop` of every instance that handles signals. One listener serves all, so none ends the process under another. */
const stops = new Set<() => Promise<void>>();

type Counted = { readonly count?: number } | undefined;

/** How many listeners belong to `signal-exit` 4 and 3, which end the process only if nobody else is listening. */
const passiveListeners = () =>
  ((Reflect.get(globalThis, Symbol.for('signal-exit emitter')) as Counted)?.count ?? 0) +
  ((Reflect.get(process, '__signal_exit_emitter__') as Counted)?.count ?? 0);

function onSignal(signal: NodeJS.Signals): void {
  // An application that listens too has its own shutdown to finish, and ends the process itself.
  const alone = process.listenerCount(signal) - passiveListeners() <= 1;
  void Promise.allSettled([...stops].map((stop) => stop())).then(() => alone && process.exit());
}

/** Has SIGTERM and SIGINT call `stop`, until the returned function is called. */
export function stopOnSignals(stop: () => Promise<void>): () => void {
  // First in line, so that an application's `once` listener has not yet been removed when they are counted.
  if (stops.size === 0) for (const signal of SIGNALS) process.prependListener(signal, onSignal);
  stops.add(stop);
  return () => {
    stops.delete(stop);
    if (stops.size === 0) for (const signal of SIGNALS) process.off(signal, onSignal);
  };
}
