import { Connection, type ConnectionConfiguration, ISOLATION_LEVEL } from 'tedious';
import type { Statement } from '../sql/statement.js';
import { connectionFailure, requestFailure } from './faults.js';
import { send } from './request.js';

/** What the statements rely on, whatever the user's configuration says. `run` keeps the time itself. */
const FIXED_OPTIONS = {
  abortTransactionOnError: true,
  connectionIsolationLevel: ISOLATION_LEVEL.READ_COMMITTED,
  enableImplicitTransactions: false,
  textsize: 2 ** 31 - 1,
  requestTimeout: 0,
  maxRetriesOnTransientErrors: 0,
};

/** A connection that has been unused for this many milliseconds is checked before it is used again. */
const IDLE = 1000;

/** The server and database of a configuration, for messages. */
function addressOf({ server, options: { port = 1433, instanceName, database } = {} }: ConnectionConfiguration): string {
  return `${server}${instanceName ? `\\${instanceName}` : `,${port}`}${database ? `/${database}` : ''}`;
}

/** One of the store's own connections. Any failure closes it, so that no half-done transaction is ever used again. */
export class OwnConnection {
  closed = false;
  private usedAt = performance.now();
  private readonly connection: Connection;
  private readonly address: string;
  /** Ends the login or request that is under way. */
  private interrupt: ((error: Error) => void) | undefined;

  constructor(
    config: ConnectionConfiguration,
    private readonly timeout: number,
    private readonly onClose: () => void,
  ) {
    this.address = addressOf(config);
    // Core gives up at `timeout`, and should hear the cause first.
    const defaults = { appName: 'nexjob', connectTimeout: Math.ceil(timeout * 0.9) };
    this.connection = new Connection({ ...config, options: { ...defaults, ...config.options, ...FIXED_OPTIONS } });
    this.connection.on('error', (error) => this.close(error));
  }

  async open(): Promise<void> {
    const errors: { number: number; message: string }[] = [];
    const collect = (message: (typeof errors)[number]) => errors.push(message);
    this.connection.on('errorMessage', collect);
    const login = new Promise<void>((resolve, reject) =>
      this.connection.connect((error) => {
        // The driver goes on with a login that was closed before it had a socket.
        if (this.closed) this.connection.close();
        if (error) reject(error);
        else resolve();
      }),
    );
    try {
      await this.watch(login);
    } catch (error) {
      throw connectionFailure(error as Error, errors, this.address);
    }
    this.connection.off('errorMessage', collect).on('end', () => this.close());
    // While a request is under way, its timer keeps the process alive.
    this.connection.socket?.unref();
  }

  /** Gives up after `wait` milliseconds without an answer, and a second more for each 500,000 characters sent. */
  async run<TRow>(statement: Statement, wait = 2 * this.timeout): Promise<TRow[]> {
    // The socket does not keep the process alive, so this timer must while a call is out.
    let timer: NodeJS.Timeout | undefined;
    const giveUpAfter = (ms: number) => {
      const dueAt = performance.now() + ms;
      const silence = () => this.close(new Error(`SQL Server at ${this.address} did not answer within ${ms} ms`));
      // A timer that fires late shows that this process was blocked, which is no fault of the server.
      timer = setTimeout(() => (performance.now() - dueAt < 500 ? silence() : giveUpAfter(ms)), ms);
    };
    try {
      const onSize = (size: number) => giveUpAfter(Math.min(wait + Math.floor(size / 500), 2 ** 31 - 1));
      return await this.watch(send<TRow>(this.connection, statement, onSize));
    } catch (error) {
      throw requestFailure(error as Error);
    } finally {
      clearTimeout(timer);
      this.usedAt = performance.now();
    }
  }

  /** After an idle time this takes a round trip, since a NAT may have dropped the connection in silence. */
  async stillWorks(): Promise<boolean> {
    if (performance.now() - this.usedAt > IDLE)
      await this.run({ text: 'SELECT 1 AS alive;' }, Math.ceil(this.timeout / 4)).catch(() => {});
    return !this.closed;
  }

  close(reason = new Error(`The connection to SQL Server at ${this.address} was closed`)): void {
    if (this.closed) return;
    this.closed = true;
    this.interrupt?.(reason);
    // Only an error on the socket ends a login, and its timer, at once.
    this.connection.socket?.on('error', () => {}).destroy(reason);
    this.connection.close();
    this.onClose();
  }

  private watch<T>(work: Promise<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      this.interrupt = reject;
      work.then(resolve, reject);
    }).catch((error) => {
      this.close();
      throw error;
    });
  }
}
