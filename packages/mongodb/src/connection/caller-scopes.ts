import { ConfigurationError } from '@nexjob/core/storage';
import type { ClientSession } from 'mongodb';
import { isClient } from '../options.js';
import { readStoreId } from '../schema.js';
import type { Database, Scope } from './database.js';

/** Gives a function that joins a caller's transaction, through the client that started it, which need not be ours. */
export function callerScopes(database: Database): (tx: unknown) => Promise<Scope> {
  const scopes = new WeakMap([[database.client, database.scope]]);
  return async (tx) => {
    const session = tx as (ClientSession & { client?: unknown }) | null;
    if (typeof session?.inTransaction !== 'function' || !isClient(session.client))
      throw new ConfigurationError('"tx" must be a MongoDB ClientSession');
    if (!session.inTransaction())
      throw new ConfigurationError('"tx" has no open transaction: use it inside session.withTransaction()');
    const scope = scopes.get(session.client) ?? database.scopeOn(session.client);
    // Jobs that were written to another deployment would never run.
    if (!scopes.has(session.client) && (await readStoreId(scope)) !== (await readStoreId(database.scope)))
      throw new ConfigurationError(`"tx" belongs to another MongoDB deployment than ${database.address}`);
    scopes.set(session.client, scope);
    return { ...scope, within: { session } };
  };
}
