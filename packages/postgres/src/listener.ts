import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Listener } from '@nexjob/core/storage';
import pg from 'pg';
import { AS_TEXT } from './calls.js';
import { addressOf, type Database, ownConnection, READ_ONLY } from './database.js';
import { connectionFailure } from './faults.js';
import { channelOf, lockKey } from './names.js';
import type { Settings } from './options.js';
import { Sockets, Waits } from './sockets.js';

/** The longest that a connection goes unchecked, and the longest wait between attempts to get one. */
const CHECK_INTERVAL = 5_000;
const FIRST_RETRY = 100;
/** How long a test notification may take after its commit, and how long to wait before another if it never came. */
const TEST_TIMEOUT = 500;
const TEST_RETRY = 60_000;

class NoNotificationsError extends Error {
  override readonly message =
    'Notifications from PostgreSQL do not arrive. ' +
    'Set listenConnectionString to an address of the same database that does not go through transaction pooling';
}

/** Keeps one connection listening for notifications. Its session also holds the lock that shows the node is alive. */
export class NotificationListener {
  readonly #closing = new AbortController();
  readonly #interval: number;
  #running: Promise<void> | undefined;
  /** Those of the present connection. They end when it is lost. */
  #waits = new Waits();

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly timeout: number,
    private readonly listener: Listener,
  ) {
    this.#interval = Math.min(timeout, CHECK_INTERVAL);
  }

  /** Resolves when the first attempt has ended, either way. */
  start(): Promise<void> {
    return new Promise((attempted) => {
      this.#running = this.#run(attempted).finally(attempted);
    });
  }

  async close(): Promise<void> {
    this.#closing.abort();
    this.#waits.end(new Error('The PostgreSQL store was closed'));
    await this.#running;
  }

  async #run(attempted: () => void): Promise<void> {
    const { signal } = this.#closing;
    let wait = FIRST_RETRY;
    let reported: boolean | undefined;
    const report = (listening: boolean, reason?: unknown) => {
      if (listening) wait = FIRST_RETRY;
      if (listening !== reported && !signal.aborted) this.listener.onState(listening, reason);
      reported = listening;
      attempted();
    };
    while (!signal.aborted) {
      const reason = await this.#listenUntilLost(() => report(true)).catch((error) => error);
      report(false, reason);
      await sleep(reason instanceof NoNotificationsError ? TEST_RETRY : wait, undefined, { signal }).catch(() => {});
      wait = Math.min(2 * wait, CHECK_INTERVAL);
    }
  }

  /** Rejects with the reason why the connection ended. */
  async #listenUntilLost(onListening: () => void): Promise<never> {
    const sockets = new Sockets();
    this.#waits = new Waits();
    // A user's pool may have a `stream` of its own, which is how a cloud connector reaches the server.
    const client = new pg.Client({ stream: sockets.create, ...this.#config() }).on('error', this.#waits.end);
    try {
      await this.#subscribe(client);
      onListening();
      // A stalled link reports nothing by itself, and nor does a primary that has been made read-only.
      for (;;) {
        await this.#waits.within(Number.POSITIVE_INFINITY, sleep(this.#interval, undefined, { ref: false }));
        await this.#requirePrimary(client);
      }
    } finally {
      await sockets.close(client.removeAllListeners('notification').end());
    }
  }

  async #subscribe(client: pg.Client): Promise<void> {
    const { schema, listenConnectionString } = this.settings;
    await this.#waits.within(this.#interval, client.connect()).catch((error) => {
      throw connectionFailure(error, addressOf(this.#config()));
    });
    await this.#requirePrimary(client);
    // A pooler or proxy makes up the process id that it greets a client with. Some keep a session all the same.
    const pid = await this.#query(client, 'SELECT pg_backend_pid() AS value');
    const direct = pid === String(Reflect.get(client, 'processID'));
    if (!direct || listenConnectionString !== undefined) await this.#requireNotifications(client);

    client.on('notification', (message) => this.listener.onMessage(message.payload ?? ''));
    // The lock is shared, since the server may not yet have noticed that this node's last connection is gone. And the
    // session must outlast a blocked event loop, or the node would be taken for dead.
    const lock = `SELECT pg_advisory_lock_shared(${lockKey(schema, this.listener.node)})`;
    await this.#query(client, `LISTEN ${channelOf(schema)}; SET idle_session_timeout = 0; ${lock}`);
  }

  /** Sends a notification through the pool. If it arrives, this connection has a session of its own on that database. */
  async #requireNotifications(client: pg.Client): Promise<void> {
    const channel = `nexjob_${randomUUID().replaceAll('-', '')}`;
    const arrival = new Promise<boolean>((resolve) => {
      client.on('notification', (message) => message.channel === channel && resolve(true));
    });
    await this.#query(client, `LISTEN ${channel}`);
    await this.database.run({ text: `NOTIFY ${channel}`, values: [] });
    const arrived = await this.#waits.within(TEST_TIMEOUT, arrival).catch(() => false);
    await this.#query(client, `UNLISTEN ${channel}`);
    if (!arrived) throw new NoNotificationsError();
  }

  async #requirePrimary(client: pg.Client): Promise<void> {
    if ((await this.#query(client, READ_ONLY.text)) !== 'on') return;
    throw new Error('The listening connection to PostgreSQL leads to a read-only server');
  }

  async #query(client: pg.Client, text: string): Promise<string | undefined> {
    const complaint = 'The listening connection to PostgreSQL did not answer';
    const { rows = [] } = await this.#waits.within(this.#interval, client.query({ text, ...AS_TEXT }), complaint);
    return rows[0]?.value;
  }

  /** A connection of its own, even beside a user's pool, which would otherwise lose one for good. */
  #config(): pg.ClientConfig {
    const { pool, connectionString, listenConnectionString = connectionString } = this.settings;
    if (listenConnectionString) return ownConnection(listenConnectionString, this.timeout);
    // The pool hides the password from a spread.
    return { ...pool!.options, password: pool!.options.password };
  }
}
