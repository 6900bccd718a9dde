import { Socket } from 'node:net';
import { afterSilence } from '@nexjob/core/storage';

/** How long a server has to hang up before its sockets are destroyed. */
const GRACE = 200;

/** Waits for answers from a server that may have gone silent. */
export class Waits {
  readonly #pending = new Set<(error: Error) => void>();
  #endedBy: Error | undefined;

  /** Settles as `answer` does, unless it takes more than `patience` milliseconds or the waits are ended. */
  within<T>(patience: number, answer: Promise<T>, complaint = 'PostgreSQL did not answer'): Promise<T> {
    return new Promise((resolve, reject) => {
      const stopWaiting = () => {
        cancel();
        this.#pending.delete(fail);
      };
      const fail = (error: Error) => {
        stopWaiting();
        reject(error);
      };
      const cancel = afterSilence(patience, () => fail(new Error(`${complaint} within ${patience} ms`)));
      this.#pending.add(fail);
      answer.then((value) => {
        stopWaiting();
        resolve(value);
      }, fail);
      if (this.#endedBy) fail(this.#endedBy);
    });
  }

  /** Fails the waits that are under way, and all later ones. */
  readonly end = (error: Error): void => {
    this.#endedBy ??= error;
    for (const fail of this.#pending) fail(error);
  };
}

/** The sockets of some connections. The driver can only ask a server to hang up, and a silent one never does. */
export class Sockets {
  readonly #open = new Set<Socket>();

  /** For the driver's `stream` option. */
  readonly create = (): Socket => {
    const socket = new Socket();
    this.#open.add(socket);
    return socket.once('close', () => this.#open.delete(socket));
  };

  /** Waits a moment for a polite end, then closes whatever is left. */
  async close(ending: Promise<unknown>): Promise<void> {
    await new Promise((done) => {
      const timer = setTimeout(done, GRACE);
      ending.then(done, done).then(() => clearTimeout(timer));
    });
    for (const socket of this.#open) socket.destroy();
  }
}
