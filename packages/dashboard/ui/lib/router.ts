import { randomId } from './format.js';
import { createStore } from './store.js';

export type Params = Readonly<Record<string, string | undefined>>;

function current() {
  // Mail and chat programs add their own parameters to a link, after either sign.
  const [, page = '', query = ''] = location.hash.match(/^#\/?([^?&]*)[?&]?(.*)/) ?? [];
  if (!history.state?.entry) history.replaceState({ entry: randomId() }, '');
  const params = Object.fromEntries(new URLSearchParams(query.replaceAll('?', '&'))) as Params;
  return { page, params, entry: history.state.entry as string };
}

/** The page and its filters. They live in the fragment, so the server needs no knowledge of its own path. */
export const route = createStore(current());
addEventListener('hashchange', () => route.set(current()));

/** The fields that are not blank. */
export const given = (params: Params) =>
  Object.fromEntries(Object.entries(params).filter(([, value]) => value)) as Record<string, string>;

export function href(page: string, params: Params = {}): string {
  const query = String(new URLSearchParams(given(params)));
  return `#/${page}${query && `?${query}`}`;
}

export function go(page: string, params?: Params): void {
  location.hash = href(page, params);
}
