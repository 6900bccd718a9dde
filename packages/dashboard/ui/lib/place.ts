// What the operator had done on each entry of the tab's history, so that going back or reloading restores it.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { go, route } from './router.js';
import { ifAllowed } from './storage.js';

const KEY = 'nexjob-places';
const MOST_PLACES = 50;

type Place = { scroll?: number; cameFrom?: string } & Record<string, unknown>;

const places = new Map<string, Place>(ifAllowed(() => JSON.parse(sessionStorage.getItem(KEY) ?? '[]')));
addEventListener('pagehide', () =>
  ifAllowed(() => sessionStorage.setItem(KEY, JSON.stringify([...places].slice(-MOST_PLACES)))),
);

function place(): Place {
  const { entry } = route.get();
  if (!places.has(entry)) places.set(entry, {});
  return places.get(entry)!;
}

/** State that belongs to the entry of the history on which the component was first shown. It must be plain JSON. */
export function usePlace<T>(name: string, initial: T): [T, (value: T) => void] {
  const [own] = useState(place);
  const [value, setValue] = useState((own[name] as T | undefined) ?? initial);
  return [
    value,
    (next) => {
      own[name] = next;
      setValue(next);
    },
  ];
}

/** Leaves a page whose subject is gone: back to where the operator came from, or else to this page. */
export function leave(otherwise: string): void {
  const { cameFrom } = place();
  if (cameFrom === undefined || cameFrom === route.get().page) go(otherwise);
  else history.back();
}

history.scrollRestoration = 'manual';
let restoring = false;
addEventListener('scroll', () => restoring || Object.assign(place(), { scroll: scrollY }));

/** Scrolls as the page grows with its data, until it gets there or the operator takes over. */
function restoreScroll(top: number): () => void {
  const over = new AbortController();
  const growth = new ResizeObserver(() => {
    scrollTo(0, top);
    if (scrollY >= top - 1) end();
  });
  function end() {
    restoring = false;
    growth.disconnect();
    over.abort();
  }
  restoring = true;
  growth.observe(document.querySelector('main')!);
  for (const event of ['wheel', 'pointerdown', 'keydown']) addEventListener(event, end, { signal: over.signal });
  return end;
}

/** Starts a new `subject` at its top, and one that is returned to where it was left. */
export function useScrollMemory(subject: string): void {
  const { entry, page } = route.use();
  const last = useRef<{ subject: string; page: string } | undefined>(undefined);
  useLayoutEffect(() => {
    const own = place();
    const previous = last.current;
    last.current = { subject, page };
    if (own.scroll !== undefined) return restoreScroll(own.scroll);
    if (previous?.subject !== subject) scrollTo(0, 0);
    Object.assign(own, { scroll: scrollY, cameFrom: previous?.page });
    return undefined;
  }, [entry]);
}
