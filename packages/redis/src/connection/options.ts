import { ConfigurationError } from '@nexjob/core/storage';
import type { Cluster, Redis } from 'ioredis';
import * as v from 'valibot';
import { clientEndpoint, type Endpoint, urlEndpoint } from './endpoint.js';

const isClient = (value: unknown) =>
  typeof (value as Redis | null)?.duplicate === 'function' && typeof (value as Redis).isCluster === 'boolean';

/** The options that say where the keys are. */
export const ENDPOINT_OPTIONS = {
  url: v.optional(v.pipe(v.string('must be text'), v.trim())),
  client: v.optional(v.custom<Redis | Cluster>(isClient, 'must be an ioredis Redis or Cluster')),
  prefix: v.optional(v.pipe(v.string('must be text'), v.nonEmpty('must not be empty')), 'nexjob'),
};

/** A URL that does not parse can have its password anywhere, so everything that could be one is left out. */
const withoutSecrets = (url: string) =>
  url.replace(/(?<=^(?:\w+:\/\/)?)(?!\w+:\/\/).*@/s, '***@').replace(/[?#,\s].*/s, '');

function parseUrl(caller: string, text: string): URL {
  const refuse = (rule: string) =>
    new ConfigurationError(`${caller}: "url" ${rule} (got ${JSON.stringify(withoutSecrets(text))})`);
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (
    !url?.hostname ||
    !/^rediss?:$/.test(url.protocol) ||
    `${url.pathname}${url.hash}${[...url.searchParams.keys()]}`.includes('@')
  ) {
    throw refuse(
      'must look like redis://user:password@host:6379/0, with any / ? # or @ in the password percent-encoded',
    );
  }
  if (!/^\/?\d*$/.test(url.pathname)) throw refuse('must have a database number as its path, or no path');
  try {
    decodeURIComponent(url.username + url.password);
  } catch {
    throw refuse('must have any % in the password written as %25');
  }
  return url;
}

/** The server that a `url` or a `client` leads to. `caller` names the function in messages. */
export function endpointOf(caller: string, url: string | undefined, client: Redis | Cluster | undefined): Endpoint {
  if (client && url === undefined) return clientEndpoint(client);
  if (!client && url !== undefined) return urlEndpoint(parseUrl(caller, url));
  throw new ConfigurationError(`${caller}: give either "url" or "client"`);
}
