import { join } from 'node:path';
import { Redis } from 'ioredis';
import { install } from '../install.js';
import { launch } from '../launch.js';
import { freePort } from '../ports.js';
import { type Address, fromEnvironment, LOOPBACK, type LocalServer, type Server } from '../server.js';
import { waitUntil } from '../wait.js';

/** How to start Redis or Valkey. */
export interface RedisOptions {
  /** Further arguments, such as `['--appendfsync', 'always']`. They override ours. */
  args?: string[];
}

/** The server that `NEXJOB_TEST_REDIS_URL` names, else a new one. */
export async function redis(options?: RedisOptions): Promise<Server> {
  return fromEnvironment('REDIS') ?? startRedis(options);
}

/** Starts Redis, with an append-only file that survives `kill()` but is not synced to disk. */
export async function startRedis(options?: RedisOptions): Promise<LocalServer> {
  return launchRedis(await installRedis('NEXJOB_TEST_REDIS_URL'), options);
}

/** Starts a replica, lets it catch up and promotes it, so that it lacks whatever the primary is given afterwards. */
export async function startStaleRedis(primary: LocalServer): Promise<LocalServer> {
  await send(primary, 'CONFIG', 'SET', 'repl-diskless-sync-delay', 0);
  const replica = await startRedis({ args: ['--replicaof', LOOPBACK, `${primary.port}`] });
  await waitUntil('the replica to load', async () => /link_status:up/.test(await send(replica, 'INFO', 'replication')));
  await send(replica, 'REPLICAOF', 'NO', 'ONE');
  return replica;
}

/** The path of `redis-server`. */
export async function installRedis(variable: string): Promise<string> {
  return join(await install(['redis-server'], variable), 'redis-server');
}

/** Starts a program that takes the arguments of `redis-server`. */
export async function launchRedis(program: string, { args = [] }: RedisOptions = {}): Promise<LocalServer> {
  const port = await freePort();
  const persistence = ['--save', '', '--appendonly', 'yes', '--appendfsync', 'no'];
  return launch({
    url: `redis://${LOOPBACK}:${port}`,
    port,
    command: [program, '--bind', LOOPBACK, '--port', `${port}`, ...persistence, ...args],
    ready: /Ready to accept connections/,
  });
}

/** Sends one command on a connection of its own. Without a host, it goes to loopback. */
export async function send<Reply = string>(
  { host = LOOPBACK, port }: Partial<Address>,
  command: string,
  ...args: (string | number)[]
): Promise<Reply> {
  const client = new Redis({ host, port, lazyConnect: true, enableReadyCheck: false, retryStrategy: null });
  try {
    await client.connect();
    return (await client.call(command, ...args)) as Reply;
  } finally {
    client.disconnect();
  }
}
