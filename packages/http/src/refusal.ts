/** An answer that says why a request was not carried out. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

/** Errors are told by name, since the instance may come from another copy of core. */
const STATUS_BY_NAME = new Map([
  ['ConfigurationError', 400],
  ['JobNotFoundError', 404],
  ['InvalidInputError', 422],
]);

/** What to tell the caller about an error. The server's own errors may name the store's address, so they are not told. */
export function refusalFor(error: Error & { statusCode?: number; outcome?: string }): Refusal {
  if (error instanceof Refusal) return error;
  if (error.name === 'StorageUnavailableError' || error.name === 'StoppedError') {
    const outcome = error.outcome === 'unknown' ? 'The outcome is unknown' : 'Nothing was changed';
    return new Refusal(503, `The store is unavailable. ${outcome}`, { 'retry-after': '1' });
  }
  const status = error.name === 'FastifyError' ? error.statusCode : STATUS_BY_NAME.get(error.name);
  return status && status < 500 ? new Refusal(status, error.message) : new Refusal(500, 'The request failed');
}
