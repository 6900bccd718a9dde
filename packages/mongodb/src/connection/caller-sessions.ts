import { ConfigurationError } from '@nexjob/core/storage';
import type { ClientSession, MongoClient } from 'mongodb';
import { isClient } from '../options.js';
import { readStoreId } from '../schema.js';
import type { Database, Scope } from './database.js';

/** Joins callers' transactions. A session works only with the client that started it, which need not be ours. */
export class CallerSessions {
  private readonly scopes = new WeakMap<MongoClient, Scope>();

  constructor(
    private readonly database: Database,
    private readonly storeId: string | undefined,
  ) {
    this.scopes.set(database.client, database.scope);
  }

  async join(tx: unknown): Promise<Scope> {
    const session = tx as (ClientSession & { client?: unknown }) | null;
    if (typeof session?.inTransaction !== 'function' || !isClient(session.client)) {
      throw new ConfigurationError('"tx" must be a MongoDB ClientSession');
    }
    if (!session.inTransaction()) {
      throw new ConfigurationError('"tx" has no open transaction: use it inside session.withTransaction()');
    }
    return { ...(this.scopes.get(session.client) ?? (await this.checkClient(session.client))), within: { session } };
  }

  /** Jobs that were written to another deployment would never run. */
  private async checkClient(client: MongoClient): Promise<Scope> {
    const scope = this.database.scopeOn(client);
    if ((await readStoreId(scope)) !== this.storeId) {
      throw new ConfigurationError(`"tx" belongs to another MongoDB deployment than ${this.database.address}`);
    }
    this.scopes.set(client, scope);
    return scope;
  }
}
