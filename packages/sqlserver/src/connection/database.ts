import { markFault } from '@nexjob/core/storage';
import { Pool, TimeoutError } from 'tarn';
import type { ConnectionConfiguration } from 'tedious';
import type { Statement } from '../sql/statement.js';
import { OwnConnection } from './own-connection.js';

/** How long an unused connection is kept, in milliseconds. */
const IDLE_TIMEOUT = 60_000;

const closedError = () => new Error('The SQL Server store is closed');

class ConnectionPool extends Pool<OwnConnection> {
  /** The search for idle connections must not keep the process alive. */
  override _startReaping(): void {
    super._startReaping();
    this.interval?.unref();
  }

  /** A NAT that has dropped one idle connection has probably dropped them all. */
  override async _validateResource(connection: OwnConnection): Promise<boolean> {
    if (connection.closed) return false;
    if (await connection.stillWorks()) return true;
    for (const { resource } of this.free) resource.close();
    return false;
  }
}

/** The store's own connections: a pool for its calls, and any that are opened beside it. */
export class Database {
  private readonly closer = new AbortController();
  readonly closing: AbortSignal = this.closer.signal;
  private readonly connections = new Set<OwnConnection>();
  private readonly pool: ConnectionPool;

  constructor(
    private readonly config: ConnectionConfiguration,
    maxConnections: number,
    private readonly timeout: number,
  ) {
    this.pool = new ConnectionPool({
      create: () => this.open(),
      destroy: (connection) => connection.close(),
      min: 0,
      max: maxConnections,
      idleTimeoutMillis: IDLE_TIMEOUT,
      acquireTimeoutMillis: timeout,
      // The driver's own limit ends a login first.
      createTimeoutMillis: 2 ** 31 - 1,
      propagateCreateError: true,
    });
  }

  /** Opens a connection, which `close` will end if nothing else has. */
  async open(): Promise<OwnConnection> {
    if (this.closing.aborted) throw closedError();
    const connection: OwnConnection = new OwnConnection(this.config, this.timeout, () =>
      this.connections.delete(connection),
    );
    this.connections.add(connection);
    await connection.open();
    return connection;
  }

  /** Runs a statement on a connection from the pool. */
  async run<TRow>(statement: Statement, wait?: number): Promise<TRow[]> {
    if (this.closing.aborted) throw closedError();
    const connection = await this.pool.acquire().promise.catch((error) => {
      if (this.closing.aborted) throw closedError();
      if (!(error instanceof TimeoutError)) throw error;
      throw markFault('notApplied', new Error(`No connection to SQL Server came free within ${this.timeout} ms`));
    });
    try {
      return await connection.run(statement, wait);
    } finally {
      this.pool.release(connection);
    }
  }

  /** Ends the requests under way, and every connection. */
  async close(): Promise<void> {
    this.closer.abort();
    const destroyed = this.pool.destroy();
    for (const connection of this.connections) connection.close();
    await destroyed;
  }
}
