import type { Script } from '../scripts/script.js';
import { type Argument, Connection } from './connection.js';
import type { Endpoint } from './endpoint.js';
import { isNoScript, isWrongServer, RedisFault } from './faults.js';

/** The fields of `INFO`. Managed servers may hide any of them. */
type ServerInfo = Readonly<Partial<Record<string, string>>>;

/** A connection, and what its server said of itself. */
interface Session {
  readonly connection: Connection;
  readonly info: ServerInfo;
}

/** Lua hashes and copies each argument. From this many characters on, that costs more than a transaction. */
const WORTH_STAGING = 64 * 1024;

/** The connection for commands. When it is lost, the next command opens another, to whichever server is primary. */
export class Primary {
  /** Each is called when the server turns out to be primary no longer. */
  readonly onMoved: ((reason: unknown) => void)[] = [];
  readonly base: string;
  readonly endpoint: Endpoint;
  readonly #timeout: number;
  readonly #keys: string[];
  #connection: Connection | undefined;
  #opening: Promise<Session> | undefined;
  #session: Session | undefined;
  #closed = false;

  constructor(endpoint: Endpoint, base: string, timeout: number) {
    this.base = base;
    this.endpoint = endpoint;
    this.#timeout = timeout;
    // One key that exists and one that never does. While Cluster moves the slot it then turns every script away whole,
    // where it would otherwise fail one half-way, on a key that has already left.
    this.#keys = [`${base}format`, base];
  }

  /** Opens a further connection to the primary. */
  newConnection(): Connection {
    return new Connection(this.endpoint, this.base, this.#timeout);
  }

  /** The open session, or a new one. */
  session(): Promise<Session> {
    if (this.#closed) return Promise.reject(new RedisFault('The Redis store has been closed', 'notApplied'));
    if (!this.#opening || this.#connection?.isEnded) this.#opening = this.#open();
    return this.#opening;
  }

  send<TReply>(command: string, args: Argument[]): Promise<TReply> {
    return this.#use((connection) => connection.send<TReply>(command, args));
  }

  /** `texts` are further arguments. If they are long, the script finds them under the keys `staged:0` and so on. */
  async run<TReply>(script: Script<TReply>, args: readonly Argument[], texts: readonly string[] = []): Promise<TReply> {
    const staged = texts.reduce((size, text) => size + text.length, 0) >= WORTH_STAGING;
    const send = (command: string, code: string) => {
      const all = [code, this.#keys.length, ...this.#keys, ...args];
      return staged ? this.#sendStaged<TReply>(texts, command, all) : this.send<TReply>(command, all.concat(texts));
    };
    try {
      return await send('evalsha', script.sha);
    } catch (error) {
      if (!isNoScript(error)) throw error;
      return send('eval', script.source);
    }
  }

  /** Runs a script only if the server has it already, and says whether it did. */
  isCached({ sha }: Script<unknown>): Promise<boolean> {
    return this.send('evalsha', [sha, this.#keys.length, ...this.#keys]).then(
      () => true,
      (error) => (isNoScript(error) ? false : Promise.reject(error)),
    );
  }

  /** The server's clock, in milliseconds. */
  async time(): Promise<number> {
    const [seconds, microseconds] = await this.send<[string, string]>('time', []);
    return Number(seconds) * 1000 + Number(microseconds) / 1000;
  }

  close(): void {
    this.#closed = true;
    this.#connection?.close(new Error('the store was closed'));
  }

  async #sendStaged<TReply>(texts: readonly string[], command: string, args: Argument[]): Promise<TReply> {
    const keys = texts.map((_, index) => `${this.base}staged:${index}`);
    const replies = await this.#use((connection) =>
      connection.transact([
        ['mset', texts.flatMap((text, index) => [keys[index]!, text])],
        [command, args],
        ['unlink', keys],
      ]),
    );
    return replies[1] as TReply;
  }

  async #use<TReply>(send: (connection: Connection) => Promise<TReply>): Promise<TReply> {
    // No wait when the connection is open: a command is on its way before its caller does anything else.
    const { connection } = this.#session && !this.#session.connection.isEnded ? this.#session : await this.session();
    try {
      return await send(connection);
    } catch (error) {
      if (isWrongServer(error) && !connection.isEnded) {
        connection.close(error);
        for (const follow of this.onMoved) follow(error);
      }
      throw error;
    }
  }

  async #open(): Promise<Session> {
    const connection = this.newConnection();
    this.#connection = connection;
    // The commands that wait for this session must not be sent after their callers have given up.
    const deadline = setTimeout(
      () => connection.close(new Error(`no answer within ${this.#timeout} ms`)),
      this.#timeout,
    );
    try {
      await connection.opened;
      const text = await connection.send<string>('info', []).catch(() => '');
      const info = Object.fromEntries(text.split('\r\n').map((line) => line.split(':', 2)));
      this.#session = { connection, info };
      return this.#session;
    } finally {
      clearTimeout(deadline);
    }
  }
}
