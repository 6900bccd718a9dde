import type { Statement, Tables } from '../sql/statement.js';
import { connectionOf } from './caller-connection.js';
import { send } from './request.js';

/** Resolves to the rows of all a statement's results. */
type Run = <TRow = unknown>(statement: Statement) => Promise<TRow[]>;

/** What is learnt about the database on connecting. */
export interface Setup {
  readonly tables: Tables;
  readonly database: string;
  /** Whether it keeps row versions, through either snapshot option. */
  readonly hasSnapshots: boolean;
  /** The isolation level at which a read sees row versions, and so never waits, if the database keeps any. */
  readonly readLevel: 'READ COMMITTED' | 'SNAPSHOT';
}

/** Where statements run: on the store's own connections, or inside a caller's transaction. */
export interface Session {
  readonly tables: Tables;
  /** Whether it is a caller's transaction. */
  readonly joined: boolean;
  /**
   * The table hints of a read that lists rows. Without row versions it skips locked rows, since one open transaction
   * would otherwise stop every node. A read by key always waits, since a job that it skipped would seem to be deleted.
   */
  readonly listHints: string;
  readonly read: Run;
  readonly write: Run;
}

/** How long a statement waits for a lock before it fails as a passing fault, in milliseconds. */
const LOCK_TIMEOUT = 5000;

/** A session on the store's own connections. Each request names its settings, so none depends on the one before. */
export function ownSession(target: { run: Run }, { tables, hasSnapshots, readLevel }: Setup): Session {
  const at =
    (level: string): Run =>
    ({ text, values = {} }) =>
      target.run({
        text: `SET NOCOUNT ON; SET XACT_ABORT ON; SET LOCK_TIMEOUT ${LOCK_TIMEOUT}; SET TRANSACTION ISOLATION LEVEL ${level};\n${text}`,
        values,
      });
  const listHints = hasSnapshots ? 'FORCESEEK' : 'READPAST, READCOMMITTEDLOCK, FORCESEEK';
  return { tables, joined: false, listHints, read: at(readLevel), write: at('READ COMMITTED') };
}

/**
 * With `XACT_ABORT` on, a record that already exists would doom the caller's transaction. The server restores both
 * settings when the request ends.
 */
const JOIN = `SET NOCOUNT ON; SET XACT_ABORT OFF;
IF DB_NAME() <> @database THROW 50000, 'sqlServerStorage: "tx" is a connection to another database', 1;`;

/** The last request that was queued in each caller's transaction, which takes one at a time. */
const queues = new WeakMap<object, Promise<unknown>>();

/** A session inside a caller's transaction. */
export function callerSession(tx: unknown, { tables, database }: Setup): Session {
  const withConnection = connectionOf(tx);
  const run: Run = <TRow>({ text, values, undo }: Statement) => {
    const request = (sql: string) =>
      withConnection((connection) =>
        send<TRow>(connection, { text: `${JOIN}\n${sql}`, values: { ...values, database } }),
      );
    const attempt = () =>
      request(text).catch(async (error) => {
        if (undo) await request(undo).catch(() => {});
        throw error;
      });
    const answer = (queues.get(tx as object) ?? Promise.resolve()).then(attempt, attempt);
    queues.set(tx as object, answer);
    return answer;
  };
  return { tables, joined: true, listHints: 'FORCESEEK', read: run, write: run };
}
