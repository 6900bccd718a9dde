import pg from 'pg';
import { AS_TEXT, type Statement } from './calls.js';
import { connectionFailure, leavesConnectionUsable, requestFailure } from './faults.js';
import type { Settings } from './options.js';
import { Sockets, Waits } from './sockets.js';

/** How long an unused connection is kept, with the plans that it has cached. */
const IDLE_TIMEOUT = 60_000;

/**
 * A NAT or firewall may forget an idle connection without telling either end. So one that has been idle for this long
 * is checked before use, and is replaced unless it answers within the same time.
 */
const IDLE_CHECK = 500;

/** The settings of a connection that the store opens. It sends no start-up parameter that a pooler would refuse. */
export const ownConnection = (connectionString: string, timeout: number): pg.ClientConfig => ({
  connectionString,
  fallback_application_name: 'nexjob',
  connectionTimeoutMillis: timeout,
  keepAlive: true,
  keepAliveInitialDelayMillis: 15_000,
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
export const READ_ONLY: Statement = { text: "SELECT current_setting('transaction_read_only') AS value", values: [] };

/** Runs statements on the store's own pool or the user's, each as a transaction of its own. */
export class Database {
  readonly address: string;
  readonly #pool: pg.Pool;
  /** Present if the pool is the store's own. */
  readonly #sockets: Sockets | undefined;
  readonly #timeout: number;
  readonly #waits = new Waits();
  /** When each connection last answered. */
  readonly #answeredAt = new WeakMap<pg.PoolClient, number>();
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
  async run(statement: Statement, patience = 2 * this.#timeout + allowanceFor(statement.values)): Promise<string[]> {
    if (this.#closed) throw new Error('The PostgreSQL store is closed');
    const client = await this.#connect().catch((error) => {
      throw connectionFailure(error, this.address);
    });
    try {
      const values = await this.#query(client, statement, patience);
      release(client);
      return values;
    } catch (error) {
      release(client, !leavesConnectionUsable(error as Error));
      throw requestFailure(error as Error);
    }
  }

  /** Ends the requests under way, and closes the pool if it is the store's own. */
  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    this.#waits.end(new Error('The PostgreSQL store was closed during the call'));
    await this.#sockets?.close(this.#pool.end());
  }

  async #connect(): Promise<pg.PoolClient> {
    for (;;) {
      const client = await this.#borrow();
      if (client) return client;
      // The other idle connections were probably lost with this one. Checking them all at once takes one wait.
      for (let left = this.#pool.idleCount - this.#pool.waitingCount; left > 0; left--) {
        this.#borrow().then((other) => other && release(other), ignore);
      }
    }
  }

  /** Resolves to a connection that leads to a primary, or to nothing if the pool gave an idle one that no longer does. */
  async #borrow(): Promise<pg.PoolClient | undefined> {
    const wasIdle = this.#pool.idleCount > this.#pool.waitingCount;
    const connecting = this.#pool.connect();
    const client = await this.#waits.within(2 * this.#timeout, connecting).catch((error) => {
      connecting.then((late) => late.release(), ignore);
      throw error;
    });
    // The pool does not listen for the errors of a connection that it has lent. The query reports them.
    client.on('error', ignore);
    if (performance.now() - (this.#answeredAt.get(client) ?? -Infinity) < IDLE_CHECK) return client;
    try {
      // Reads succeed on an old primary that has come back as a standby, so nothing else would let go of it.
      const [readOnly] = await this.#query(client, READ_ONLY, wasIdle ? IDLE_CHECK : 2 * this.#timeout);
      if (readOnly === 'on') throw new Error('it is read-only, as a standby is');
      return client;
    } catch (error) {
      release(client, true);
      if (wasIdle && !this.#closed) return undefined;
      throw error;
    }
  }

  async #query(client: pg.PoolClient, statement: Statement, patience: number): Promise<string[]> {
    const answer = client.query({ ...statement, ...AS_TEXT });
    const { rows = [] } = await this.#waits.within(patience, answer, `PostgreSQL at ${this.address} did not answer`);
    this.#answeredAt.set(client, performance.now());
    return rows.map((row) => row.value);
  }
}

/** Gives a connection back. A broken one is closed, and keeps its listener because it can still report errors. */
function release(client: pg.PoolClient, broken = false): void {
  if (!broken) client.off('error', ignore);
  client.release(broken);
}
