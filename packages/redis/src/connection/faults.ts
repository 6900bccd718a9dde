/** A passing fault. It never holds the driver's error, which lists the command's arguments: payloads and passwords. */
export class RedisFault extends Error {
  override readonly name = 'RedisFault';

  constructor(
    message: string,
    readonly outcome: 'notApplied' | 'unknown',
    /** The first word of the server's reply, if it gave one. */
    readonly code?: string,
  ) {
    super(message);
  }
}

/** A reply that refuses a command for good. */
export class RedisRefusal extends Error {
  override readonly name = 'RedisRefusal';

  constructor(
    message: string,
    /** The first word of the server's reply. */
    readonly code: string,
  ) {
    super(message);
  }
}

/** Replies from a server that is no longer the one to talk to. */
const WRONG_SERVER = new Set(['READONLY', 'MOVED', 'MASTERDOWN']);

/** Replies that turn a command away before it starts, for a reason that passes. */
const NOT_NOW = new Set([
  ...WRONG_SERVER,
  ...['ASK', 'TRYAGAIN', 'CLUSTERDOWN', 'LOADING', 'BUSY', 'OOM', 'MISCONF', 'NOREPLICAS'],
]);

/** Comes before the real reply when it is `EXEC` that is turned away. */
const DISCARDED = 'EXECABORT Transaction discarded because of: ';

/** Whether the primary has to be looked up again. */
export const isWrongServer = (error: unknown): boolean => error instanceof RedisFault && WRONG_SERVER.has(error.code!);

/** Whether the server has to be sent a script's text. */
export const isNoScript = (error: unknown): boolean => error instanceof RedisRefusal && error.code === 'NOSCRIPT';

/** Node gives an empty message when every address of a host has failed. */
export const reasonOf = (error: unknown): string =>
  error instanceof Error ? error.message || String((error as NodeJS.ErrnoException).code) : String(error);

/** Sorts out the driver's error for a command that was sent. Without a reply, nobody knows whether it ran. */
export function explainFailure(server: string, error: unknown): RedisFault | RedisRefusal {
  const reason = reasonOf(error);
  if ((error as Error).name !== 'ReplyError') return new RedisFault(`${server} did not answer: ${reason}`, 'unknown');
  const code = reason.replace(DISCARDED, '').split(' ', 1)[0]!;
  const message = `${server} answered: ${reason}`;
  return NOT_NOW.has(code) ? new RedisFault(message, 'notApplied', code) : new RedisRefusal(message, code);
}
