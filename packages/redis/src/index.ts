/** `@nexjob/redis`: NexJob's storage on Redis and Valkey. */

import type { Storage } from '@nexjob/core/storage';
import { RedisFault } from './connection/faults.js';
import { Primary } from './connection/primary.js';
import { baseOf, FORMAT } from './layout/keys.js';
import { type RedisStorageOptions, readOptions } from './options.js';
import { checkServer, risksOf } from './server-checks.js';
import { RedisStore } from './store.js';

export type { RedisStorageOptions };

/** Keeps jobs in Redis 7 or later, or Valkey: one server, Sentinel or Cluster. It connects on first use. */
export function redisStorage(options: RedisStorageOptions): Storage {
  const { endpoint, prefix, migrate } = readOptions(options);
  let warned = false;
  return {
    name: 'redis',
    schemaVersion: FORMAT,
    transactions: false,
    faultOf: (error) => (error instanceof RedisFault ? error.outcome : undefined),
    async connect({ logger, timeout }) {
      const primary = new Primary(endpoint, baseOf(endpoint.keyPrefix, prefix), timeout);
      try {
        await checkServer(primary, endpoint, migrate);
        const risks = await risksOf(primary);
        if (risks.length > 0 && !warned) {
          warned = true;
          logger.warn(`${endpoint.name} can lose jobs: ${risks.join(', and ')}`);
        }
        return new RedisStore(primary, endpoint.db);
      } catch (error) {
        primary.close();
        throw error;
      }
    },
  };
}
