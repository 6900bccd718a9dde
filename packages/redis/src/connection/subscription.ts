import { setTimeout as sleep } from 'node:timers/promises';
import type { Listener } from '@nexjob/core/storage';
import type { Connection } from './connection.js';
import type { Primary } from './primary.js';

const FIRST_PAUSE = 50;
const LONGEST_PAUSE = 1000;

type Subscriber = Omit<Listener, 'node'>;

/** A connection that listens to one channel, opened again whenever it is lost. */
export class Subscription {
  /** Resolves when the first attempt has ended, either way. */
  readonly started: Promise<void>;
  readonly #closing = new AbortController();
  readonly #patient: boolean;
  #connection: Connection | undefined;

  constructor(primary: Primary, channel: string, listener: Subscriber, { patient }: { patient: boolean }) {
    this.#patient = patient;
    // Subscribers are counted per server, so this connection has to follow the commands.
    primary.onMoved.push((reason) => this.#connection?.close(reason));
    this.started = new Promise((resolve) => void this.#keepListening(primary, channel, listener, resolve));
  }

  close(): void {
    this.#closing.abort();
    this.#connection?.close(new Error('the store was closed'));
  }

  async #keepListening(primary: Primary, channel: string, listener: Subscriber, attempted: () => void) {
    const { signal } = this.#closing;
    let failures = 0;
    while (!signal.aborted) {
      const connection = primary.newConnection();
      this.#connection = connection;
      connection.patient = this.#patient;
      try {
        await connection.opened;
        await connection.subscribe([channel], (message) => listener.onMessage(message));
        failures = 0;
        listener.onState(true);
        attempted();
      } catch (error) {
        connection.close(error);
      }
      const reason = await connection.ended;
      if (failures === 0 && !signal.aborted) listener.onState(false, reason);
      attempted();
      const pause = Math.min(LONGEST_PAUSE, FIRST_PAUSE * 2 ** failures++) * (0.5 + Math.random() / 2);
      await sleep(pause, undefined, { signal }).catch(() => {});
    }
  }
}
