import { ConfigurationError } from '@nexjob/core/storage';

/** Whether a call surely changed nothing. */
export type Outcome = 'notApplied' | 'unknown';

/** A passing fault. It never holds the driver's error, which can list the documents that were being written. */
export class MongoFault extends Error {
  override readonly name = 'MongoFault';

  constructor(
    message: string,
    readonly outcome: Outcome,
  ) {
    super(message);
  }
}

/** Another transaction kept hold of a document for more than a moment. */
export class Contention extends MongoFault {
  constructor() {
    super('another transaction has hold of the same documents', 'notApplied');
  }
}

/** The server's error codes that we act on. */
export const CODE = {
  noCollection: 26,
  noIndex: 27,
  timeLimit: 50,
  writeConflict: 112,
  indexBuildAborted: 276,
  duplicateKey: 11_000,
} as const;

/** A user's client may come from another copy of the driver, so errors are known by their shape. */
interface DriverError extends Error {
  code?: number | string;
  errorLabels?: string[];
  /** In a bulk write's error, the one that it wraps. */
  errorResponse?: Partial<DriverError>;
}

/** The server is unreachable, stopping, not the primary, short of a majority or overloaded, or ended the operation. */
const PASSING_CODES = new Set<unknown>([
  ...[6, 7, 24, 43, 50, 64, 89, 91, 112, 133, 134, 175, 187, 189, 202, 237, 239, 246, 251, 262, 365, 9001],
  ...[10_107, 11_600, 11_601, 11_602, 12_587, 13_435, 13_436],
]);
/** A socket that fails while it is being written to gives Node's own error, which the driver does not wrap. */
const SOCKET_CODES = /^(ECONN|EPIPE|ETIMEDOUT|EHOST|ENET|ERR_STREAM_|ERR_SOCKET_)/;
const PASSING_NAMES = /PoolCleared|ServerSelection|Timeout|StalePrimary/;
const PASSING_LABELS = /TransientTransactionError|RetryableWriteError|RetryableError/;

const wrappedBy = (error: unknown) => [error as DriverError, (error as DriverError).errorResponse ?? {}];

/** The code that the server gave an error. */
export const codeOf = (error: unknown) => (error as DriverError).code;

/** Gives a rejection handler that answers `undefined` for errors with these codes. */
export const ignoring =
  (...codes: unknown[]) =>
  (error: unknown) =>
    codes.includes(codeOf(error)) ? undefined : Promise.reject(error);

/** Whether the same call may well succeed later. */
export const isPassing = (error: unknown): boolean =>
  lostConnection(error) ||
  wrappedBy(error).some(
    ({ name = '', code, errorLabels = [] }) =>
      PASSING_CODES.has(code) || PASSING_NAMES.test(name) || PASSING_LABELS.test(errorLabels.join()),
  );

/** Whether the driver found no primary to send a command to. */
export const foundNoServer = (error: unknown): boolean =>
  wrappedBy(error).some(({ name }) => name === 'MongoServerSelectionError');

/** Whether a connection broke with a command on it. */
export const lostConnection = (error: unknown): boolean =>
  wrappedBy(error).some(({ name, code }) => /Network/.test(name!) || SOCKET_CODES.test(`${code}`));

/** Turns the driver's error into a passing fault with this outcome, or into a refusal. Other errors pass through. */
export function explain(error: unknown, outcome: Outcome): unknown {
  if (error instanceof MongoFault || !(error instanceof Error)) return error;
  if (isPassing(error)) return new MongoFault(error.message, outcome);
  return error.name.startsWith('Mongo') ? new Error(`MongoDB refused the call: ${error.message}`) : error;
}

/** Names and judges a failure to connect. */
export function connectionFailure(error: unknown, address: string): unknown {
  if (error instanceof ConfigurationError) return error;
  const message = `Cannot connect to MongoDB at ${address}: ${(error as Error).message}`;
  // Looking up a mongodb+srv host fails with an error of Node's.
  const passing = isPassing(error) || Object.hasOwn(error as Error, 'syscall');
  return passing ? new MongoFault(message, 'notApplied') : new ConfigurationError(message);
}
