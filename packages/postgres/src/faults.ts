import { ConfigurationError, markFault } from '@nexjob/core/storage';

/** The SQLSTATE of an error that the server sent. A user's pool may come from another copy of the driver. */
export function sqlState(error: unknown): string | undefined {
  const { severity, code } = error as { severity?: string; code?: string };
  return severity === undefined ? undefined : code;
}

/** The connection broke, the server is going down, or it ended the session for taking too long. */
const LOST = /^(08|57P0|25P0[34])/;
/** The server rolled back: a conflict, a lack of resources, a timeout, or a primary that has become a standby. */
const ROLLED_BACK = /^(40|53|55P03|57014|25006)/;

/** Judges an error from a request on the pool. */
export function requestFailure(error: Error): Error {
  const state = sqlState(error);
  if (state === undefined || LOST.test(state)) return markFault('unknown', error);
  return ROLLED_BACK.test(state) ? markFault('notApplied', error) : error;
}

/** Whether a connection is fit for more after this error. A standby's is not: the next may reach the new primary. */
export const leavesConnectionUsable = (error: Error) => /^(2[23]|40|42|55P03|57014)/.test(sqlState(error) ?? '');

/** A wrong user, password or database. */
const REFUSED = /^(28|3D000|42501)/;

/** Names and judges a failure to connect. */
export function connectionFailure(error: Error & { code?: string }, address: string): Error {
  // Failing at several addresses of one host gives an error with a code but no message.
  const message = `Cannot connect to PostgreSQL at ${address}: ${error.message || error.code}`;
  if (sqlState(error) === undefined && /certificate/.test(error.message)) {
    const advice = "Name your provider's CA file with sslrootcert=<path>, or skip the check with sslmode=no-verify";
    return new ConfigurationError(`${message}. ${advice}`, { cause: error });
  }
  return REFUSED.test(sqlState(error) ?? '') || /^SASL|does not support SSL/.test(error.message)
    ? new ConfigurationError(message, { cause: error })
    : markFault('notApplied', new Error(message, { cause: error }));
}
