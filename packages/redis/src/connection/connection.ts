import type { Redis } from 'ioredis';
import type { Endpoint } from './endpoint.js';
import { explainFailure, RedisFault, reasonOf } from './faults.js';

/** An argument of a command. */
export type Argument = string | number;

/** Silence is counted in checks rather than in time, so that a blocked event loop is not taken for a dead server. */
const CHECKS_PER_TIMEOUT = 2;
const SILENT_CHECKS_ALLOWED = 2;
/** A connection is probed after this many milliseconds of rest, and has at most so long to answer. */
const IDLE_AFTER = 250;
const LONGEST_PROBE = 1000;

/** One connection, from its opening to its end. It is never reopened, and no command on it is sent twice or late. */
export class Connection {
  /** Resolves once commands can be sent. */
  readonly opened: Promise<void>;
  /** Resolves, with the reason, when the connection has failed or been closed. */
  readonly ended: Promise<unknown>;
  /** Whether a silence after an idle spell is waited out like any other. */
  patient = false;
  readonly #server: string;
  readonly #timeout: number;
  readonly #watch: NodeJS.Timeout;
  #redis: Redis | undefined;
  #announceEnd!: (reason: unknown) => void;
  #end: { reason: unknown } | undefined;
  #listening = false;
  #idleSince = Date.now();
  #unanswered = 0;
  #bytesRead = 0;
  #silentChecks = 0;

  constructor(endpoint: Endpoint, key: string, timeout: number) {
    this.#server = endpoint.name;
    this.#timeout = timeout;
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
    if (this.isEnded || !redis?.stream.writable) {
      this.close(new Error('the connection was closed'));
      throw this.#unreachable();
    }
    if (this.#unanswered++ === 0) {
      // The socket keeps the process alive only while it has work, so that a script which enqueues can just end.
      redis.stream.ref();
      if (!this.patient && Date.now() - this.#idleSince > IDLE_AFTER) this.#probe();
    }
    try {
      return (await redis.call(command, args)) as TReply;
    } catch (error) {
      throw explainFailure(this.#server, (error as Error).name === 'ReplyError' ? error : (this.#end?.reason ?? error));
    } finally {
      if (--this.#unanswered === 0) {
        this.#idleSince = Date.now();
        if (!this.#listening) redis.stream.unref();
      }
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
    this.#listening = true;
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
    else if (this.#listening && this.#unanswered === 0) this.send('ping', []).catch(() => {});
  }

  /**
   * A NAT or firewall can drop an idle connection without a word. A ping in front of the next command finds that out
   * early enough for the call to be made again, and delays nothing if all is well.
   */
  #probe(): void {
    let answered = false;
    // After a blocked event loop the answer may be waiting to be read, so input gets a turn first.
    const giveUp = () => setImmediate(() => answered || this.close(new Error('the idle connection was dropped')));
    let timer: NodeJS.Timeout | undefined;
    // The ping and the command leave in one packet, so the server wakes once.
    const { stream } = this.#redis!;
    stream.cork();
    queueMicrotask(() => {
      stream.uncork();
      // The time counts from when the ping leaves, since the caller may block the event loop before then.
      timer = setTimeout(giveUp, Math.min(LONGEST_PROBE, this.#timeout / 4));
    });
    void Promise.allSettled([this.send('ping', [])]).then(() => {
      answered = true;
      clearTimeout(timer);
    });
  }

  #unreachable(): RedisFault {
    const cause = this.#end?.reason;
    const reason = reasonOf(cause);
    const code = (cause as Error | undefined)?.name === 'ReplyError' ? reason.split(' ', 1)[0] : undefined;
    return new RedisFault(`Cannot reach ${this.#server}: ${reason}`, 'notApplied', code);
  }
}
