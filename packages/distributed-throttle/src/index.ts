/** `@nexjob/distributed-throttle`: shares NexJob's throttles through Redis, whatever the main storage. */

import type { Duration } from '@nexjob/core';
import { checkOptions, positiveDuration, type ThrottleStore } from '@nexjob/core/storage';
import { ENDPOINT_OPTIONS, endpointOf, Primary } from '@nexjob/redis/connection';
import type { Cluster, Redis } from 'ioredis';
import * as v from 'valibot';
import { RedisTables } from './tables.js';

/** Where the limits are shared. Give either `url` or `client`. */
export interface RedisThrottleOptions {
  /** Such as `redis://user:password@host:6379/0`, or `rediss://` for TLS. */
  readonly url?: string | undefined;
  /** An ioredis client, for Sentinel, Cluster or any other setting. It only lends its settings. */
  readonly client?: Redis | Cluster | undefined;
  /** The longest that one job may hold a slot. By default it keeps the slot for as long as it runs. */
  readonly ttl?: Duration | undefined;
  /** Nodes share a resource if they have the same server and prefix. `nexjob` by default. */
  readonly prefix?: string | undefined;
}

const OPTIONS = v.strictObject({ ...ENDPOINT_OPTIONS, ttl: v.optional(positiveDuration) });

/** A `throttleStore` on Redis or Valkey. With it, throttles hold across the cluster unless their `scope` says not. */
export function redisThrottle(options: RedisThrottleOptions): ThrottleStore {
  const { url, client, ttl, prefix } = checkOptions('redisThrottle', OPTIONS, options);
  const endpoint = endpointOf('redisThrottle', url, client);
  // The braces keep every key in one hash slot of a Cluster.
  const base = `${endpoint.keyPrefix}{throttle:${prefix}}:`;
  return {
    name: 'Redis',
    ttl,
    connect: ({ timeout }) => new RedisTables(new Primary(endpoint, base, timeout), timeout),
  };
}
