import { checkOptions } from '@nexjob/core/storage';
import type { MongoClient } from 'mongodb';
import * as v from 'valibot';
import { parseUrl } from './connection/client.js';

/** Where the jobs are kept. Give either `url` or `client`. */
export interface MongoStorageOptions {
  /** Such as `mongodb://user:password@host:27017/app?replicaSet=rs0`, or `mongodb+srv://…`. */
  readonly url?: string | undefined;
  /** A client to borrow connections from. It stays yours: it is never closed or reconfigured. */
  readonly client?: MongoClient | undefined;
  /** By default, the one that the URL or the client names. */
  readonly database?: string | undefined;
  /** Begins the names of NexJob's collections. `nexjob` by default. */
  readonly prefix?: string | undefined;
  /** Whether to create, upgrade and mend the collections on connecting. `true` by default. */
  readonly migrate?: boolean | undefined;
}

/** A node that runs jobs keeps two connections waiting, and must still be able to claim, settle and send heartbeats. */
const SMALLEST_POOL = 5;

/** Whether a value is a `MongoClient`, from any copy of the driver. */
export const isClient = (value: unknown): value is MongoClient =>
  typeof (value as MongoClient | null)?.db === 'function' && typeof (value as MongoClient).startSession === 'function';

// A failed check is reported without its value, in which a password could be anywhere.
const url = v.pipe(
  v.string('must be text'),
  v.trim(),
  v.check(
    (text) => /^mongodb(\+srv)?:\/\/([^:/?#@]+(:[^:/?#@]*)?@)?[^/?#@]+(\/[^?#@]*)?(\?[^#@=]*(=[^#]*)?)?$/.test(text),
    'must look like mongodb://user:password@host:27017/database, with any of : / ? # @ % in the password percent-encoded',
  ),
);

const OPTIONS = v.pipe(
  v.strictObject({
    url: v.optional(url),
    client: v.optional(v.custom<MongoClient>(isClient, 'must be a MongoClient')),
    database: v.optional(
      v.pipe(
        v.string('must be text'),
        v.regex(/^[^/\\."$\s\p{Cc}]{1,63}$/u, 'must be 1 to 63 characters, without spaces or any of / \\ . " $'),
      ),
    ),
    prefix: v.optional(
      v.pipe(v.string('must be text'), v.regex(/^[\w:-]{1,100}$/, 'must be 1 to 100 letters, digits, _ : or -')),
      'nexjob',
    ),
    migrate: v.optional(v.boolean(), true),
  }),
  v.check(({ url, client }) => (url === undefined) !== (client === undefined), 'give either "url" or "client"'),
  v.check(({ url, client }) => {
    const { maxPoolSize } = (client ?? parseUrl(url!)).options;
    return maxPoolSize === 0 || maxPoolSize >= SMALLEST_POOL;
  }, `the "url" or "client" must have a maxPoolSize of at least ${SMALLEST_POOL}`),
);

/** The options, checked and with their defaults. */
export type Settings = v.InferOutput<typeof OPTIONS>;

/** Checks the options of `mongoStorage`. */
export const readOptions = (options: unknown): Settings => checkOptions('mongoStorage', OPTIONS, options);
