import { promisify } from 'node:util';
import { ConfigurationError } from '@nexjob/core/storage';
import type { Connection } from 'tedious';

/** How an mssql `Transaction` lends its connection to one request at a time. */
interface MssqlTransaction {
  commit: unknown;
  acquire(request: object, callback: (error: Error | null, connection: Connection) => void): unknown;
  release(connection: Connection): unknown;
}

type WithConnection = <T>(work: (connection: Connection) => Promise<T>) => Promise<T>;

const refuse = (problem: string) => new ConfigurationError(`sqlServerStorage: "tx" ${problem}`);
const isConnection = (value: unknown): value is Connection => typeof (value as Connection)?.execSql === 'function';

/** Gives a way to use the connection of a tedious `Connection` or an mssql `Transaction`, from any copy of the driver. */
export function connectionOf(tx: unknown): WithConnection {
  if (isConnection(tx)) {
    return async (work) => {
      if (!tx.inTransaction) throw refuse('has no open transaction. Call beginTransaction on it first');
      return work(tx);
    };
  }
  const transaction = tx as MssqlTransaction;
  // An mssql pool lends connections too, but cannot commit.
  if (typeof transaction?.acquire !== 'function' || typeof transaction.commit !== 'function') {
    throw refuse('must be a tedious Connection or an mssql Transaction');
  }
  return async (work) => {
    const connection = await promisify(transaction.acquire)
      .call(transaction, {})
      .catch((error) => Promise.reject(refuse(`cannot be used: ${error.message}`)));
    try {
      if (!isConnection(connection)) throw refuse("must use mssql's default driver, tedious");
      return await work(connection);
    } finally {
      transaction.release(connection);
    }
  };
}
