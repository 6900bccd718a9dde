import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Listener } from '@nexjob/core/storage';
import pg from 'pg';
import { AS_TEXT } from './calls.js';
import { addressOf, type Database, ownConnection, READ_ONLY } from './database.js';
import { connectionFailure } from './faults.js';
import { channelOf, lockKey } from './names.js';
import type { Settings } from './options.js';
import { afterSilence, Sockets } from './sockets.js';

/** The longest that a connection goes unchecked, and the longest wait between attempts to get one. */
const CHECK_INTERVAL = 5_000;
const FIRST_RETRY = 100;
/** How long a test notification may take after its commit, and how long to wait before another if it never came. */
const TEST_TIMEOUT = 500;
const TEST_RETRY = 60_000;

class NoNotificationsError extends Error {}

/** Keeps one connection listening for notifications. Its session also holds the lock that shows the node is alive. */
export class NotificationListener {
  readonly #closing = new AbortController();
  #running: Promise<void> | undefined;
  #listening: boolean | undefined;

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly timeout: number,
    private readonly listener: Listener,
  ) {}

  /** Resolves when the first attempt has ended, either way. */
  start(): Promise<void> {
    return new Promise((attempted) => {
      this.#running = this.#run(attempted).finally(attempted);
    });
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#running;
  }

  async #run(attempted: () => void): Promise<void> {
    const { signal } = this.#closing;
    let wait = FIRST_RETRY;
    const report = (listening: boolean, reason?: unknown) => {
      if (listening) wait = FIRST_RETRY;
      if (listening !== this.#listening && !signal.aborted) this.listener.onState(listening, reason);
      this.#listening = listening;
      attempted();
    };
    while (!signal.aborted) {
      const reason = await this.#listenUntilLost(report).catch((error) => report(false, error));
      await sleep(reason instanceof NoNotificationsError ? TEST_RETRY : wait, undefined, { signal }).catch(() => {});
      wait = Math.min(2 * wait, CHECK_INTERVAL);
    }
  }

  /** Resolves to the reason why the connection ended. */
  async #listenUntilLost(report: (listening: boolean, reason?: unknown) => void): Promise<unknown> {
    const sockets = new Sockets();
    // A user's pool may have a `stream` of its own, which is how a cloud connector reaches the server.
    const client = new pg.Client({ stream: sockets.create, ...this.#config() });
    const lost = new AbortController();
    const lose = (reason?: unknown) => lost.abort(reason);
    const ended = new Promise((resolve) => lost.signal.addEventListener('abort', resolve));
    this.#closing.signal.addEventListener('abort', lose, { signal: lost.signal });
    client.on('error', lose);

    const keepListening = async () => {
      await this.#subscribe(client, lost);
      lost.signal.throwIfAborted();
      report(true);
      // A stalled link reports nothing by itself, and nor does a primary that has been made read-only.
      for (;;) {
        await sleep(Math.min(this.timeout, CHECK_INTERVAL), undefined, { signal: lost.signal });
        await this.#requirePrimary(client, lost);
      }
    };
    keepListening().catch(lose);
    await ended;
    report(false, lost.signal.reason);
    await sockets.close(client.end());
    return lost.signal.reason;
  }

  async #subscribe(client: pg.Client, lost: AbortController): Promise<void> {
    const { schema, listenConnectionString } = this.settings;
    await this.#answered(client.connect(), lost, 'could not be opened').catch((error) => {
      throw connectionFailure(error, addressOf(this.#config()));
    });
    await this.#requirePrimary(client, lost);
    // A pooler or proxy makes up the process id that it greets a client with. Some keep a session all the same.
    const pid = await this.#query(client, lost, 'SELECT pg_backend_pid() AS value');
    const direct = pid === String(Reflect.get(client, 'processID'));
    if (!direct || listenConnectionString !== undefined) await this.#requireNotifications(client, lost);

    const channel = channelOf(schema);
    client.on('notification', (message) => {
      if (message.channel === channel && !lost.signal.aborted) this.listener.onMessage(message.payload ?? '');
    });
    // The lock is shared, since the server may not yet have noticed that this node's last connection is gone. And the
    // session must outlast a blocked event loop, or the node would be taken for dead.
    const lock = `SELECT pg_advisory_lock_shared(${lockKey(schema, this.listener.node)})`;
    await this.#query(client, lost, `LISTEN ${channel}; SET idle_session_timeout = 0; ${lock}`);
  }

  /** Sends a notification through the pool. If it arrives, this connection has a session of its own on that database. */
  async #requireNotifications(client: pg.Client, lost: AbortController): Promise<void> {
    const channel = `nexjob_${randomUUID().replaceAll('-', '')}`;
    const arrival = new Promise<boolean>((resolve) => {
      client.on('notification', (message) => message.channel === channel && resolve(true));
    });
    await this.#query(client, lost, `LISTEN ${channel}`);
    await this.database.run({ text: `NOTIFY ${channel}`, values: [] });
    const silence = new Promise<boolean>((resolve) => afterSilence(TEST_TIMEOUT, () => resolve(false)));
    const arrived = await Promise.race([arrival, silence]);
    await this.#query(client, lost, `UNLISTEN ${channel}`);
    if (arrived) return;
    throw new NoNotificationsError(
      'Notifications from PostgreSQL do not arrive. Set listenConnectionString to an address of the same database that does not go through transaction pooling',
    );
  }

  async #requirePrimary(client: pg.Client, lost: AbortController): Promise<void> {
    if ((await this.#query(client, lost, READ_ONLY.text)) !== 'on') return;
    throw new Error('The listening connection to PostgreSQL leads to a read-only server');
  }

  async #query(client: pg.Client, lost: AbortController, text: string): Promise<string | undefined> {
    const { rows = [] } = await this.#answered(client.query({ text, ...AS_TEXT }), lost, 'did not answer');
    return rows[0]?.value;
  }

  /** Gives the connection up if the step takes too long. */
  #answered<T>(step: Promise<T>, lost: AbortController, complaint: string): Promise<T> {
    const giveUp = () => lost.abort(new Error(`The listening connection to PostgreSQL ${complaint}`));
    return step.finally(afterSilence(Math.min(this.timeout, CHECK_INTERVAL), giveUp));
  }

  /** A connection of its own, even beside a user's pool, which would otherwise lose one for good. */
  #config(): pg.ClientConfig {
    const { pool, connectionString, listenConnectionString = connectionString } = this.settings;
    if (listenConnectionString) return ownConnection(listenConnectionString, this.timeout);
    // The pool hides the password from a spread.
    return { ...pool!.options, password: pool!.options.password };
  }
}
