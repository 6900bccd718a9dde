import type { Redis } from 'ioredis';
import type { Endpoint } from './endpoint.js';
import { explainFailure, RedisFault, reasonOf } from './faults.js';

/** An argument of a command. */
export type Argument = string | number;

/** Silence is counted in checks rather than in time, so that a blocked event loop is not taken for a dead server. */
const CHECKS_PER_TIMEOUT = 2;
const SILENT_CHECKS_ALLOWED = 2;

/** One connection, from its opening to its end. It is never reopened, and no command on it is sent twice or late. */
export class Link {
  /** Resolves once commands can be sent. */
  readonly opened: Promise<void>;
  /** Resolves, with the reason, when the connection has failed or been closed. */
  readonly ended: Promise<unknown>;
  readonly #server: string;
  readonly #watch: NodeJS.Timeout;
  #redis: Redis | undefined;
  #announceEnd!: (reason: unknown) => void;
  #end: { reason: unknown } | undefined;
  #onMessage: ((message: string) => void) | undefined;
  #unanswered = 0;
  #bytesRead = 0;
  #silentChecks = 0;

  constructor(endpoint: Endpoint, key: string, timeout: number) {
    this.#server = endpoint.name;
    this.ended = new Promise((resolve) => {
      this.#announceEnd = resolve;
    });
    this.#watch = setInterval(() => this.#check(), timeout / CHECKS_PER_TIMEOUT).unref();
    this.opened = this.#open(endpoint, key, timeout);
  }

  get isEnded(): boolean {
    return this.#end !== undefined;
  }

  async send<TReply>(command: string, args: Argument[]): Promise<TReply> {
    const redis = this.#redis;
    if (this.#end || !redis?.stream.writable) {
      this.close(new Error('the connection was closed'));
      throw this.#unreachable();
    }
    // The socket keeps the process alive only while it has work, so that a script which enqueues can just end.
    if (this.#unanswered++ === 0) redis.stream.ref();
    const answer = redis.call(command, args);
    // The driver's record of a call lasts until V8's next full collection, so its arguments and reply are taken out.
    const record = redis.commandQueue.peekBack()?.command;
    try {
      const reply = await answer;
      return (Array.isArray(reply) ? reply.splice(0) : reply) as TReply;
    } catch (error) {
      throw explainFailure(this.#server, (error as Error).name === 'ReplyError' ? error : (this.#why() ?? error));
    } finally {
      record?.args.splice(0);
      if (--this.#unanswered === 0 && !this.#onMessage) redis.stream.unref();
    }
  }

  /** Has the server run all of the commands or none, with no other between them, and gives their replies. */
  async transact(commands: readonly [command: string, args: Argument[]][]): Promise<unknown[]> {
    const stream = this.#redis?.stream;
    stream?.cork();
    const queued = [this.send('multi', []), ...commands.map(([command, args]) => this.send(command, args))];
    const done = this.send<unknown[]>('exec', []);
    stream?.uncork();
    // The first refusal says why; that of EXEC only that there was one.
    await Promise.all([...queued, done]);
    const replies = await done;
    const failure = replies.find((reply) => reply instanceof Error);
    if (failure) throw explainFailure(this.#server, failure);
    return replies;
  }

  /** Turns this into a connection that only listens. */
  async subscribe(channels: string[], onMessage: (message: string) => void): Promise<void> {
    this.#onMessage = onMessage;
    this.#redis?.on('message', (_channel, message) => onMessage(message));
    await this.send('subscribe', channels);
  }

  /** Ends the connection at once, without a word to the server, which may be silent. */
  close(reason: unknown): void {
    if (this.#end) return;
    this.#end = { reason };
    clearInterval(this.#watch);
    this.#redis?.disconnect();
    this.#redis?.stream?.destroy();
    this.#announceEnd(reason);
  }

  async #open(endpoint: Endpoint, key: string, timeout: number): Promise<void> {
    const deadline = setTimeout(() => this.close(new Error(`no answer within ${timeout} ms`)), timeout);
    const connecting = this.#connect(endpoint, key).catch((error) => this.close(error));
    await Promise.race([connecting, this.ended]);
    clearTimeout(deadline);
    if (this.#end) throw this.#unreachable();
  }

  async #connect(endpoint: Endpoint, key: string): Promise<void> {
    const redis = await endpoint.create(key);
    if (this.#end) return;
    this.#redis = redis;
    redis.on('error', (error) => this.close(error));
    redis.on('end', () => this.close(new Error('the connection was closed')));
    await redis.connect();
  }

  #check(): void {
    if (this.#redis?.status !== 'ready') return;
    const { bytesRead } = this.#redis.stream;
    this.#silentChecks = this.#unanswered > 0 && bytesRead === this.#bytesRead ? this.#silentChecks + 1 : 0;
    this.#bytesRead = bytesRead;
    if (this.#silentChecks > SILENT_CHECKS_ALLOWED) this.close(new Error('the connection went silent'));
    // A listener sends nothing otherwise, and would never notice. A failure shows in `ended`.
    else if (this.#onMessage && this.#unanswered === 0) this.send('ping', []).catch(() => {});
  }

  #why(): unknown {
    return this.#end?.reason;
  }

  #unreachable(): RedisFault {
    const reason = reasonOf(this.#why());
    const code = (this.#why() as Error | undefined)?.name === 'ReplyError' ? reason.split(' ', 1)[0] : undefined;
    return new RedisFault(`Cannot reach ${this.#server}: ${reason}`, 'notApplied', code);
  }
}
