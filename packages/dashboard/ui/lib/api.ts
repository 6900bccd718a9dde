import type * as v from 'valibot';
import type { Reads } from '../../src/data/reads.js';
import type { Writes } from '../../src/data/writes.js';
import { createStore } from './store.js';

/** A type after its trip through JSON. */
type Sent<T> = T extends Date
  ? string
  : T extends string
    ? T
    : T extends object
      ? { [Key in keyof T]: Sent<T[Key]> }
      : T;

export type ReadName = keyof Reads;
export type ReadArgs<TName extends ReadName> = v.InferInput<Reads[TName]['schema']>;
export type Data<TName extends ReadName> = Sent<Awaited<ReturnType<Reads[TName]['run']>>>;

/** A refusal from the server. The status is 0 if the server was not reached. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }

  get isOutage(): boolean {
    return this.status === 0 || this.status > 500;
  }
}

/** How long a request may take. A server that cannot reach its store says so sooner. */
const PATIENCE = 15_000;

export const operator = createStore<{ user?: string; readOnly: boolean }>({ readOnly: true });
/** Counts the changes made from this tab, so that everything on the page is read again after each. */
export const changes = createStore(0);

let skew = 0;
/** The time by the store's clock. */
export const now = () => Date.now() + skew;

async function call(query: Record<string, string>, init?: RequestInit) {
  // In full, since fetch refuses an address that inherits a user name and password from the page's.
  const url = `${location.origin}${location.pathname}?${new URLSearchParams(query)}`;
  const response = await fetch(url, { ...init, signal: AbortSignal.timeout(PATIENCE) }).catch(() => {
    throw new ApiError(0, 'The server did not answer');
  });
  const body = await response.json().catch(() => undefined);
  if (response.ok && body) return body;
  throw new ApiError(response.status, body?.error ?? `The server answered with status ${response.status}, and no data`);
}

export async function read<TName extends ReadName>(name: TName, args: ReadArgs<TName>): Promise<Data<TName>> {
  const body = await call({ read: name, args: JSON.stringify(args) });
  skew = body.now - Date.now();
  if (JSON.stringify(body.operator) !== JSON.stringify(operator.get())) operator.set(body.operator);
  return body.data;
}

export async function write<TName extends keyof Writes>(
  name: TName,
  args: v.InferInput<Writes[TName]['schema']>,
): Promise<Sent<Awaited<ReturnType<Writes[TName]['run']>>>> {
  const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(args) };
  try {
    return (await call({ write: name }, init)).data;
  } catch (error) {
    // A reply that broke off has a status of 200.
    if (!(error instanceof ApiError && (error.isOutage || error.status === 200))) throw error;
    throw new ApiError(0, `${error.message}. The change may or may not have been made, and it is safe to try again`);
  } finally {
    changes.set(changes.get() + 1);
  }
}
