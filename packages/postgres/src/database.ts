import { Bag, type Placed } from '@nexjob/core/storage';
import pg from 'pg';
import { AS_TEXT, type Statement } from './calls.js';
import { connectionFailure, fault, leavesConnectionUsable, requestFailure } from './faults.js';
import type { Settings } from './options.js';
import { afterSilence, Sockets } from './sockets.js';

/** How long an unused connection is kept, with the plans that it has cached. */
const IDLE_TIMEOUT = 60_000;

/** The settings of a connection that the store opens. It sends no start-up parameter that a pooler would refuse. */
export const ownConnection = (connectionString: string, timeout: number): pg.ClientConfig => ({
  connectionString,
  fallback_application_name: 'nexjob',
  connectionTimeoutMillis: timeout,
  keepAlive: true,
});

/** Where a connection leads, without its password. */
export function addressOf(config: pg.ClientConfig): string {
  const { user, host, port, database } = new pg.Client({ ...config, stream: undefined });
  return `${user}@${host}:${port}/${database}`;
}

/** The milliseconds that a large request gets on top of the usual: a second for each megabyte. */
const allowanceFor = (values: Statement['values']) =>
  Math.floor(values.reduce((size, value) => size + value.length, 0) / 1000);

const ignore = () => {};

/** Answers `on` where nothing can be written: on a standby, or on a primary that a switchover has retired. */
export const READ_ONLY = "SELECT current_setting('transaction_read_only') AS value";

/** Runs statements on the store's own pool or the user's, each as a transaction of its own. */
export class Database {
  readonly address: string;
  readonly #pool: pg.Pool;
  /** Present if the pool is the store's own. */
  readonly #sockets: Sockets | undefined;
  readonly #timeout: number;
  /** Those that are under way. */
  readonly #requests = new Bag<Placed & { abandon(error: Error): void }>();
  /** The connections that have been seen to lead to a primary. */
  readonly #writable = new WeakSet<pg.PoolClient>();
  #closed = false;

  constructor({ pool, connectionString, maxConnections }: Settings, timeout: number) {
    this.#timeout = timeout;
    if (pool) this.#pool = pool;
    else {
      this.#sockets = new Sockets();
      this.#pool = new pg.Pool({
        ...ownConnection(connectionString!, timeout),
        stream: this.#sockets.create,
        max: maxConnections,
        idleTimeoutMillis: IDLE_TIMEOUT,
        allowExitOnIdle: true,
      });
      // The pool drops an idle connection that breaks, and the next request opens another.
      this.#pool.on('error', ignore);
    }
    this.address = addressOf(this.#pool.options);
  }

  /** Resolves to the `value` of each row. Gives the connection up after `patience` milliseconds without an answer. */
  run({ text, values }: Statement, patience = 2 * this.#timeout + allowanceFor(values)): Promise<string[]> {
    return new Promise((resolve, reject) => {
      if (this.#closed) throw new Error('The PostgreSQL store is closed');
      let client: pg.PoolClient | undefined;
      let sent = false;
      let ended = false;

      const end = (error?: Error) => {
        if (ended) return;
        ended = true;
        this.#requests.delete(request);
        cancelWatch();
        // A connection that is given up keeps the listener, since it can still report errors.
        const broken = error !== undefined && !leavesConnectionUsable(error);
        if (!broken) client?.off('error', ignore);
        client?.release(broken);
        if (error) reject(error);
      };
      const abandon = (error: Error) => end(sent ? requestFailure(error) : fault('notApplied', error));
      const cancelWatch = afterSilence(patience, () =>
        abandon(new Error(`PostgreSQL at ${this.address} did not answer within ${patience} ms`)),
      );
      const request = { place: 0, abandon };
      this.#requests.add(request);

      const unreachable = (error: Error) => end(connectionFailure(error, this.address));
      const send = (connected: pg.PoolClient) => {
        sent = true;
        // With the driver's own promise, V8 would keep each request and reply until a full collection.
        connected.query({ text, values, ...AS_TEXT }, (error, result) => {
          if (error) return abandon(error);
          end();
          resolve((result.rows ?? []).map((row) => row.value));
        });
      };

      this.#pool.connect().then((connected) => {
        if (ended) return connected.release();
        // The pool does not listen for the errors of a connection that it has lent. The query reports them.
        client = connected.on('error', ignore);
        if (this.#writable.has(client)) return send(client);
        // Reads succeed on an old primary that has come back as a standby, so nothing else would let go of it.
        connected.query({ text: READ_ONLY, ...AS_TEXT }).then(({ rows }) => {
          if (ended) return;
          if (rows[0].value === 'on') return unreachable(new Error('it is read-only, as a standby is'));
          this.#writable.add(connected);
          send(connected);
        }, unreachable);
      }, unreachable);
    });
  }

  /** Ends the requests under way, and closes the pool if it is the store's own. */
  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    for (const { abandon } of this.#requests.all) abandon(new Error('The PostgreSQL store was closed during the call'));
    await this.#sockets?.close(this.#pool.end());
  }
}
