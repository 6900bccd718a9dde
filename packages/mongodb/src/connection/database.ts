import { setTimeout as sleep } from 'node:timers/promises';
import {
  type ClientSession,
  type Collection,
  type CommandOperationOptions,
  type Db,
  type DbOptions,
  type MongoClient,
  ReadConcern,
  type ServerSessionId,
} from 'mongodb';
import type { JobDocument, NotificationDocument, RecordDocument, TextDocument } from '../layout/documents.js';
import type { Settings } from '../options.js';
import { closeClient, openClient } from './client.js';
import { CODE, Contention, codeOf, explain, foundNoServer, isPassing, lostConnection } from './faults.js';

/** How long a write waits for someone else's transaction, in milliseconds. */
export const MOMENT = 300;

/** NexJob's collections, and the transaction, if any, in which to use them. */
export interface Scope {
  readonly jobs: Collection<JobDocument>;
  readonly records: Collection<RecordDocument>;
  readonly texts: Collection<TextDocument>;
  readonly notifications: Collection<NotificationDocument>;
  /** Goes into the options of every operation. */
  readonly within: Pick<CommandOperationOptions, 'session' | 'readConcern' | 'maxTimeMS'>;
}

/** Overrides whatever a user's URL or client says, for our operations alone. */
const HANDLE_OPTIONS: DbOptions = {
  readPreference: 'primary',
  readConcern: new ReadConcern('local'),
  ignoreUndefined: true,
  promoteValues: true,
  promoteLongs: true,
  promoteBuffers: false,
  useBigInt64: false,
  raw: false,
  // One damaged text would otherwise fail the whole reply.
  enableUtf8Validation: false,
};

/** One store's client, collections and transactions. */
export class Database {
  readonly client: MongoClient;
  readonly db: Db;
  readonly admin: Db;
  /** The collections outside any transaction. */
  readonly scope: Scope;
  /** The same, for reads that answer only once a majority has what they found. */
  readonly confirming: Scope;
  /** The hosts, for messages. */
  readonly address: string;
  /** Sessions that lost their connection in a transaction, whose locks the server would keep for a minute. */
  private readonly disconnected = new Set<ServerSessionId>();
  private readonly writeConcern;

  constructor(
    private readonly settings: Settings,
    readonly timeout: number,
  ) {
    this.client = settings.client ?? openClient(settings.url!, timeout);
    this.writeConcern = { w: 'majority', wtimeoutMS: timeout } as const;
    this.db = this.client.db(settings.database, HANDLE_OPTIONS);
    this.admin = this.client.db('admin', HANDLE_OPTIONS);
    this.scope = this.scopeOn(this.client);
    const maxTimeMS = Math.min(Math.ceil(timeout), 2 ** 31 - 1);
    this.confirming = { ...this.scope, within: { readConcern: { level: 'linearizable' }, maxTimeMS } };
    this.address = this.client.options.srvHost ?? this.client.options.hosts.join(',');
  }

  /** The same collections, through any client. */
  scopeOn(client: MongoClient): Scope {
    const db = client.db(this.db.databaseName, {
      ...HANDLE_OPTIONS,
      promoteBuffers: true,
      writeConcern: this.writeConcern,
    });
    const { prefix } = this.settings;
    return {
      jobs: db.collection(`${prefix}_jobs`),
      records: db.collection(`${prefix}_records`),
      texts: db.collection(`${prefix}_texts`),
      notifications: db.collection(`${prefix}_hints`),
      within: {},
    };
  }

  /** Judges the failure of a call's first write. */
  firstWriteFailure(error: unknown): unknown {
    // A driver that repeats writes may have sent this one before it ran out of servers.
    return explain(error, foundNoServer(error) && !this.client.options.retryWrites ? 'notApplied' : 'unknown');
  }

  /**
   * Runs `work` on one snapshot, and resolves once a majority has what it read and wrote. MongoDB ends the later of two
   * transactions that write one document, so `work` is run again for a moment, and then `Contention` is thrown.
   */
  transaction<T>(work: (scope: Scope) => Promise<T>): Promise<T> {
    return this.inSession(work, (session) =>
      session.commitTransaction().catch((error) => Promise.reject(this.endFailure(session, error))),
    );
  }

  /** Runs several reads on one snapshot. */
  snapshot<T>(read: (scope: Scope) => Promise<T>): Promise<T> {
    return this.inSession(read, (session) => session.abortTransaction());
  }

  /** Rolls back the open transactions of these sessions. */
  async endTransactions(sessions: readonly ServerSessionId[]): Promise<void> {
    // An empty list would mean every session of this user.
    if (sessions.length > 0) await this.admin.command({ killSessions: sessions });
  }

  async close(): Promise<void> {
    if (!this.settings.client) await closeClient(this.client);
  }

  private async inSession<T>(work: (scope: Scope) => Promise<T>, end: (session: ClientSession) => Promise<void>) {
    const session = this.client.startSession({ causalConsistency: false });
    let deadline: number | undefined;
    try {
      await this.endDisconnected();
      for (let conflicts = 1; ; conflicts++) {
        session.startTransaction({
          readPreference: 'primary',
          readConcern: { level: 'snapshot' },
          writeConcern: this.writeConcern,
        });
        try {
          const answer = await work({ ...this.scope, within: { session } });
          await end(session);
          return answer;
        } catch (error) {
          if (codeOf(error) !== CODE.writeConflict) throw error;
          await session.abortTransaction();
          deadline ??= performance.now() + MOMENT;
          // A busy process can spend the moment on one try.
          if (conflicts > 3 && performance.now() > deadline) throw new Contention();
          await sleep(Math.random() * Math.min(2 ** conflicts, 50));
        }
      }
    } catch (error) {
      if (lostConnection(error)) this.noteDisconnected(session);
      throw explain(error, 'notApplied');
    } finally {
      await session.endSession();
    }
  }

  private endFailure(session: ClientSession, error: unknown): unknown {
    if (lostConnection(error) || foundNoServer(error)) this.noteDisconnected(session);
    return explain(error, 'unknown');
  }

  private noteDisconnected(session: ClientSession): void {
    if (!session.id) return;
    // Otherwise the driver may lend the id to other work, which would then be ended in its place.
    session.serverSession.isDirty = true;
    this.disconnected.add(session.id);
  }

  private async endDisconnected(): Promise<void> {
    const sessions = [...this.disconnected];
    // Where the command is forbidden, as under the strict Stable API, the server ends them in its own time.
    await this.endTransactions(sessions).catch((error) => isPassing(error) && Promise.reject(error));
    for (const session of sessions) this.disconnected.delete(session);
  }
}
