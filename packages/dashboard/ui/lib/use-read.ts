import { useEffect, useRef, useState } from 'preact/hooks';
import { type ApiError, changes, type Data, type ReadArgs, type ReadName, read } from './api.js';

/** The latest answer, and the error if the last attempt failed. Neither while loading. */
export interface Reading<T> {
  readonly data?: T | undefined;
  readonly error?: ApiError | undefined;
}

interface Options {
  /** Milliseconds between loads, while the tab is visible. */
  every?: number;
  paused?: boolean;
  /** It loads again when this changes, and keeps the last answer meanwhile. */
  revision?: unknown;
}

const RETRY_AFTER = 2000;

/** Loads what `key` stands for, and again after each change and every so often. `load` may `show` part of it early. */
export function usePolling<T>(
  key: string,
  load: (show: (part: T) => void, ended: AbortSignal) => Promise<T>,
  { every = 2000, paused = false, revision }: Options = {},
): Reading<T> {
  const changeCount = changes.use();
  const [state, setState] = useState<Reading<T> & { key?: string }>({});
  const latest = useRef({ every, paused, load });
  latest.current = { every, paused, load };

  useEffect(() => {
    const ending = new AbortController();
    const { signal } = ending;
    let timer: number | undefined;
    const show = (data: T) => signal.aborted || setState({ key, data });
    const later = (delay: number, failed: boolean) => {
      if (signal.aborted || delay === Infinity) return;
      const isHeld = () => document.hidden || (latest.current.paused && !failed);
      timer = window.setTimeout(() => (isHeld() ? later(250, failed) : poll()), delay);
    };
    const poll = () =>
      latest.current.load(show, signal).then(
        (data) => {
          show(data);
          later(latest.current.every, false);
        },
        (error: ApiError) => {
          if (!signal.aborted)
            setState((last) => ({ key, error, data: last.key === key && error.isOutage ? last.data : undefined }));
          later(RETRY_AFTER, true);
        },
      );
    void poll();
    return () => {
      ending.abort();
      clearTimeout(timer);
    };
  }, [key, revision, changeCount]);

  return state.key === key ? state : {};
}

/** Reads something from the server, and keeps it up to date. */
export const useRead = <TName extends ReadName>(
  name: TName,
  args: ReadArgs<TName>,
  options?: Options,
): Reading<Data<TName>> => usePolling(JSON.stringify([name, args]), () => read(name, args), options);

/** Reads something once, for a question whose terms must not change while the operator considers it. */
export function useSnapshot<TName extends ReadName>(name: TName, args: ReadArgs<TName>): Reading<Data<TName>> {
  const [reading, setReading] = useState<Reading<Data<TName>>>({});
  useEffect(() => {
    read(name, args).then(
      (data) => setReading({ data }),
      (error) => setReading({ error }),
    );
  }, []);
  return reading;
}
