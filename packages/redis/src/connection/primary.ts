import { randomUUID } from 'node:crypto';
import type { Script } from '../scripts/script.js';
import type { Endpoint } from './endpoint.js';
import { isWrongServer, RedisFault, RedisRefusal } from './faults.js';
import { type Argument, Link } from './link.js';

/** The fields of `INFO`. Managed servers may hide any of them. */
type ServerInfo = Readonly<Partial<Record<string, string>>>;

/** A link, and what its server said of itself. */
interface Session {
  readonly link: Link;
  readonly info: ServerInfo;
  /** Without a run id every new connection counts as a new server, which only makes rescue more patient. */
  readonly serverId: string;
}

/** Lua hashes and copies each argument. From this many characters on, that costs more than a transaction. */
const WORTH_STAGING = 64 * 1024;

/** What can go with a script. */
interface Extras {
  /** Further arguments. If they are long, the script finds them under the keys `staged:0` and so on instead. */
  readonly texts?: readonly string[];
  /** Is called as soon as the script is on its way, so that the server runs what it sends straight after. */
  readonly next?: (() => void) | undefined;
}

/** The connection for commands. When it is lost, the next command opens another, to whichever server is primary. */
export class Primary {
  /** Each is called when the server turns out to be primary no longer. */
  readonly onMoved: ((reason: unknown) => void)[] = [];
  readonly base: string;
  readonly #endpoint: Endpoint;
  readonly #timeout: number;
  readonly #keys: string[];
  #link: Link | undefined;
  #opening: Promise<Session> | undefined;
  #session: Session | undefined;
  #closed = false;

  constructor(endpoint: Endpoint, base: string, timeout: number) {
    this.base = base;
    this.#endpoint = endpoint;
    this.#timeout = timeout;
    // One key that exists and one that never does. While Cluster moves the slot it then turns every script away whole,
    // where it would otherwise fail one half-way, on a key that has already left.
    this.#keys = [`${base}format`, base];
  }

  /** Opens a further connection to the primary. */
  newLink(): Link {
    return new Link(this.#endpoint, this.base, this.#timeout);
  }

  /** The open session, or a new one. */
  session(): Promise<Session> {
    if (this.#closed) return Promise.reject(new RedisFault('The Redis store has been closed', 'notApplied'));
    if (!this.#opening || this.#link?.isEnded) this.#opening = this.#open();
    return this.#opening;
  }

  send<TReply>(command: string, args: Argument[]): Promise<TReply> {
    return this.#use((link) => link.send<TReply>(command, args));
  }

  async run<TReply>(
    script: Script<TReply>,
    args: readonly Argument[],
    { texts = [], next }: Extras = {},
  ): Promise<TReply> {
    const staged = texts.reduce((size, text) => size + text.length, 0) >= WORTH_STAGING;
    const send = (command: string, code: string) => {
      const all = [code, this.#keys.length, ...this.#keys, ...args];
      const reply = staged
        ? this.#sendStaged<TReply>(texts, command, all)
        : this.send<TReply>(command, all.concat(texts));
      next?.();
      return reply;
    };
    try {
      return await send('evalsha', script.sha);
    } catch (error) {
      if (!(error instanceof RedisRefusal && error.code === 'NOSCRIPT')) throw error;
      return send('eval', script.source);
    }
  }

  close(): void {
    this.#closed = true;
    this.#link?.close(new Error('the store was closed'));
  }

  async #sendStaged<TReply>(texts: readonly string[], command: string, args: Argument[]): Promise<TReply> {
    const keys = texts.map((_, index) => `${this.base}staged:${index}`);
    const replies = await this.#use((link) =>
      link.transact([
        ['mset', texts.flatMap((text, index) => [keys[index]!, text])],
        [command, args],
        ['unlink', keys],
      ]),
    );
    return replies[1] as TReply;
  }

  async #use<TReply>(send: (link: Link) => Promise<TReply>): Promise<TReply> {
    // No wait when the link is open: a command is on its way before its caller does anything else.
    const { link } = this.#session && !this.#session.link.isEnded ? this.#session : await this.session();
    try {
      return await send(link);
    } catch (error) {
      if (isWrongServer(error) && !link.isEnded) {
        link.close(error);
        for (const follow of this.onMoved) follow(error);
      }
      throw error;
    }
  }

  async #open(): Promise<Session> {
    const link = this.newLink();
    this.#link = link;
    // The commands that wait for this session must not be sent after their callers have given up.
    const deadline = setTimeout(() => link.close(new Error(`no answer within ${this.#timeout} ms`)), this.#timeout);
    try {
      await link.opened;
      const text = await link.send<string>('info', []).catch(() => '');
      const info = Object.fromEntries(text.split('\r\n').map((line) => line.split(':', 2)));
      this.#session = { link, info, serverId: info.run_id ?? randomUUID() };
      return this.#session;
    } finally {
      clearTimeout(deadline);
    }
  }
}
