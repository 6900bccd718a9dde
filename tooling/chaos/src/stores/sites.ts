import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type LocalServer,
  type Server,
  startMongodb,
  startPostgres,
  startPostgresPair,
  startProxy,
  startRedis,
  startRedisSentinel,
  startStalePostgres,
  startStaleRedis,
  type TcpProxy,
} from '@nexjob/test-servers';
import Database from 'better-sqlite3';
import { until } from '../support/time.js';
import type { Address } from './address.js';

/** A running store, on loopback, that keeps what it has acknowledged. */
export interface Site {
  address(namespace: string): Address;
  /** A way to the store through a network that can fail. A file has none, and a group's clients would find their own. */
  route?(namespace: string): Promise<{ address: Address; proxy: TcpProxy }>;
  /** Starts a replica that has all that was written until now, and gets nothing more. */
  startStaleReplica?(): Promise<Server>;
  /** What `interrupt` does. */
  readonly interruption: string;
  /** Takes the store away for about this long, and resolves when it is back. */
  interrupt(ms: number, namespace: string): Promise<void>;
  stop(): Promise<void>;
}

const ENDPOINT_LAG = 1000;
const MONGOD_ARGS = ['--wiredTigerCacheSizeGB', '0.5'];

function single(driver: 'postgres' | 'redis' | 'mongodb', url: string, server: Omit<LocalServer, 'port'>): Site {
  return {
    address: (namespace) => ({ driver, url, namespace }),
    async route(namespace) {
      const proxy = await startProxy(url);
      return { address: { driver, url: proxy.url, namespace }, proxy };
    },
    interruption: 'store restart',
    async interrupt(ms) {
      await server.kill();
      await sleep(ms);
      await server.restart();
    },
    stop: server.stop,
  };
}

/** How to start each store. */
const SITES = {
  async postgres() {
    const options = { settings: { fsync: 'on', max_connections: '1000' } };
    const server = await startPostgres(options);
    return { ...single('postgres', server.url, server), startStaleReplica: () => startStalePostgres(server, options) };
  },

  async redis() {
    const server = await startRedis({ args: ['--appendfsync', 'always'] });
    return { ...single('redis', server.url, server), startStaleReplica: () => startStaleRedis(server) };
  },

  async mongodb() {
    const set = await startMongodb({ args: MONGOD_ARGS });
    return single('mongodb', set.members[0]!.url, set);
  },

  async sqlite() {
    const folder = mkdtempSync(join(tmpdir(), 'nexjob-sqlite-'));
    const remove = () => rmSync(folder, { recursive: true, force: true });
    process.once('exit', remove);
    const fileOf = (namespace: string) => join(folder, `${namespace}.db`);
    return {
      address: (namespace) => ({ driver: 'sqlite', path: fileOf(namespace), namespace }),
      interruption: 'locked file',
      async interrupt(ms, namespace) {
        const database = new Database(fileOf(namespace), { timeout: 0 });
        // The driver's own wait would block this process, and with it the lock's holder if that is here too.
        const lock = async () => database.exec('BEGIN IMMEDIATE');
        await until('the write lock', 60_000, () => lock().catch(() => undefined));
        await sleep(ms);
        database.close();
      },
      stop: async () => remove(),
    };
  },

  async 'postgres-failover'() {
    const pair = await startPostgresPair({ settings: { fsync: 'on' } });
    // The address follows a moment late, so clients first find the old primary there, come back read-only.
    const restart = () =>
      pair
        .promote()
        .then(() => sleep(ENDPOINT_LAG))
        .then(pair.moveEndpoint);
    return { ...single('postgres', pair.url, { ...pair, restart }), interruption: 'failover' };
  },

  async 'mongodb-failover'() {
    const set = await startMongodb({ members: 3, args: MONGOD_ARGS });
    return {
      address: (namespace) => ({ driver: 'mongodb', url: set.url, namespace }),
      interruption: 'failover',
      async interrupt(ms) {
        const old = await set.primary();
        await old.kill();
        await Promise.all([set.primary(), sleep(ms)]);
        await old.restart();
      },
      stop: set.stop,
    };
  },

  /** The exception: replication is asynchronous, so a failover may lose the last writes. */
  async 'redis-failover'() {
    const { name, sentinels, failover, stop } = await startRedisSentinel();
    return {
      address: (namespace) => ({ driver: 'sentinel', name, sentinels, namespace }),
      interruption: 'failover',
      interrupt: failover,
      stop,
    };
  },
} satisfies Record<string, () => Promise<Site>>;

/** The name of a store that can be started. */
export type StoreName = keyof typeof SITES;

/** Does some work on a new store, and stops it. */
export async function withSite<T>(store: StoreName, work: (site: Site) => Promise<T>): Promise<T> {
  const site: Site = await SITES[store]();
  try {
    return await work(site);
  } finally {
    await site.stop();
  }
}
