import { ConfigurationError, markFault } from '@nexjob/core/storage';
import { LOCK_REFUSED } from '../sql/statement.js';
import { NO_ENCRYPTION } from './encryption.js';

/** An error that the server sent has a number, and a class that says how severe it is. */
type ServerError = Error & { number?: number; class?: number };

/** The driver wraps several errors in one that has neither message nor number. */
const partsOf = (error: Error): ServerError[] => (error instanceof AggregateError ? error.errors : [error]);

const textOf = (errors: readonly { message: string }[]) => errors.map(({ message }) => message).join(' ');

/** Gives a bundle of errors the messages of its parts, and the number of the first, which caused the rest. */
export function withMessage(error: Error): Error {
  if (!(error instanceof AggregateError)) return error;
  return Object.assign(error, { message: textOf(error.errors), number: error.errors[0]?.number });
}

/** The server rolled the request back. */
const ROLLED_BACK = new Set([
  // A deadlock, a lock that took too long, and a repeat that met its first call.
  ...[1205, 1222, LOCK_REFUSED, 2601, 2627],
  // No memory, locks or log for now, and a snapshot that is gone.
  ...[701, 1204, 8645, 8651, 9002, 3958, 3961],
  // A primary that has become a secondary.
  ...[976, 978, 983, 3906],
  // Azure's limits.
  ...[10928, 10929, 10936, 40501, 49918, 49919, 49920],
]);

/** The server or database is going away, perhaps just after a commit. */
const INTERRUPTED = new Set([596, 4060, 4221, 6005, 40143, 40197, 40540, 40613]);

/** From this class up, the server ends the connection. */
const FATAL = 20;

/** Judges an error from a request on one of the store's own connections. */
export function requestFailure(error: Error): Error {
  const parts = partsOf(error);
  const lost = ({ number, class: severity = 0 }: ServerError) =>
    number === undefined || INTERRUPTED.has(number) || severity >= FATAL;
  if (parts.some(lost)) return markFault('unknown', error);
  return parts.some(({ number }) => ROLLED_BACK.has(number!)) ? markFault('notApplied', error) : error;
}

/** A wrong user or password, a disabled or expired login, and Azure's firewall. */
const REFUSED = new Set([18452, 18456, 18470, 18486, 18487, 18488, 40615]);

/** Names and judges a failure to connect. `sent` is every error that the server sent, of which the driver keeps one. */
export function connectionFailure(
  error: Error,
  sent: readonly { number: number; message: string }[],
  address: string,
): Error {
  const reason = sent.length > 0 ? textOf(sent) : withMessage(error).message;
  const message = `Cannot connect to SQL Server at ${address}: ${reason}`;
  if (reason.includes(NO_ENCRYPTION)) return new ConfigurationError(message, { cause: error });
  if (/certificate/i.test(reason)) {
    const advice = 'Have Node trust its issuer or, for a development server, set TrustServerCertificate=true';
    return new ConfigurationError(`${message}. ${advice}`, { cause: error });
  }
  // A database that is still starting also ends in "Login failed", after an error of its own.
  return sent.length > 0 && sent.every(({ number }) => REFUSED.has(number))
    ? new ConfigurationError(message, { cause: error })
    : markFault('notApplied', new Error(message, { cause: error }));
}
