/** `@nexjob/redis`: NexJob's storage on Redis and Valkey. */

import { checkOptions, prepareSchema, type Storage } from '@nexjob/core/storage';
import type { Cluster, Redis } from 'ioredis';
import * as v from 'valibot';
import { RedisFault } from './connection/faults.js';
import { ENDPOINT_OPTIONS, endpointOf } from './connection/options.js';
import { Primary } from './connection/primary.js';
import { baseOf } from './layout/keys.js';
import { schemaOf } from './schema.js';
import { checkServer, risksOf } from './server-checks.js';
import { RedisStore } from './store.js';

/** Where the jobs are kept. Give either `url` or `client`. */
export interface RedisStorageOptions {
  /** Such as `redis://user:password@host:6379/0`, or `rediss://` for TLS. */
  readonly url?: string | undefined;
  /**
   * An ioredis client, for Sentinel, Cluster or any other setting. NexJob opens connections of its own with the same
   * settings, and never closes or changes this one.
   */
  readonly client?: Redis | Cluster | undefined;
  /** Keeps this store's keys apart from others on the server. `nexjob` by default. */
  readonly prefix?: string | undefined;
  /** With `false`, a store that has to be set up, upgraded or mended is refused instead. */
  readonly migrate?: boolean | undefined;
}

const OPTIONS = v.strictObject({ ...ENDPOINT_OPTIONS, migrate: v.optional(v.boolean(), true) });

/** Keeps jobs in Redis 7 or later, or Valkey: one server, Sentinel or Cluster. It connects on first use. */
export function redisStorage(options: RedisStorageOptions): Storage {
  const { url, client, prefix, migrate } = checkOptions('redisStorage', OPTIONS, options);
  const endpoint = endpointOf('redisStorage', url, client);
  let warned = false;
  return {
    name: 'redis',
    transactions: false,
    notifiesOnInsert: true,
    faultOf: (error) => (error instanceof RedisFault ? error.outcome : undefined),
    async connect(context) {
      const primary = new Primary(endpoint, baseOf(endpoint.keyPrefix, prefix), context.timeout);
      try {
        await checkServer(primary);
        await prepareSchema(schemaOf(primary, migrate, context.logger), context);
        const risks = await risksOf(primary);
        if (risks.length > 0 && !warned) {
          warned = true;
          context.logger.warn(`${endpoint.name} can lose jobs: ${risks.join(', and ')}`);
        }
        return new RedisStore(primary);
      } catch (error) {
        primary.close();
        throw error;
      }
    },
  };
}
