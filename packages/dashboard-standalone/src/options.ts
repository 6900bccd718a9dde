import type { IncomingMessage } from 'node:http';
import { ConfigurationError } from '@nexjob/core';
import { checkOptions } from '@nexjob/core/storage';
import type { Authorize, DashboardOptions } from '@nexjob/dashboard';
import type { FastifyPluginAsync } from 'fastify';
import * as v from 'valibot';

/** What `startDashboard` takes. */
export interface StandaloneOptions extends Omit<DashboardOptions, 'authorize'> {
  /** 5005 by default; 0 takes any free port. Text such as `process.env.PORT` will do. */
  port?: number | string | undefined;
  /** `/dashboard` by default. */
  path?: string | undefined;
  /** Listens on 127.0.0.1 only, which is the default. `false` listens on every address, and needs `authorize`. */
  localhostOnly?: boolean | undefined;
  /** Decides on every request. Without it, anyone on this machine has full access. */
  authorize?: Authorize<IncomingMessage> | undefined;
  /** Host names to accept on loopback besides `localhost`, for a proxy on this machine. They need `authorize`. */
  allowedHosts?: readonly string[] | undefined;
  /** Fastify plugins to serve on the same port, such as `jobsApi`. `authorize` does not guard their routes. */
  plugins?: readonly FastifyPluginAsync[] | undefined;
}

/** The name in a `Host` header, or nothing if it has none. */
export const hostNameOf = (host = '') => (URL.canParse(`http://${host}`) ? new URL(`http://${host}`).hostname : '');

const standaloneOptions = v.strictObject({
  nexjob: v.unknown(),
  authorize: v.optional(v.unknown()),
  mask: v.optional(v.unknown()),
  port: v.optional(
    v.pipe(
      v.custom<number | string>(
        (port) => /^\s*\d+\s*$/.test(String(port)) && Number(port) <= 65_535,
        'must be a whole number from 0 to 65535',
      ),
      v.transform(Number),
    ),
    5005,
  ),
  path: v.optional(
    v.pipe(
      v.string(),
      v.trim(),
      v.regex(/^[^?#*\\]*$/, "must be a path such as '/dashboard'"),
      v.transform((path) => new URL(`http://host/${path.split('/').filter(Boolean).join('/')}`).pathname),
    ),
    '/dashboard',
  ),
  plugins: v.optional(
    v.array(v.custom<FastifyPluginAsync>((given) => typeof given === 'function', 'must be a Fastify plugin')),
    [],
  ),
  localhostOnly: v.optional(v.boolean(), true),
  allowedHosts: v.optional(
    v.array(
      v.pipe(
        v.string(),
        v.trim(),
        v.regex(/^[^/\s]+$/, "must be a host name such as 'jobs.example.com'"),
        v.transform((host) => hostNameOf(host)),
      ),
    ),
    [],
  ),
});

/** Checks the options that say where to listen. The dashboard checks the rest. */
export function readOptions(options: StandaloneOptions) {
  const { port, path, localhostOnly, allowedHosts, plugins } = checkOptions(
    'startDashboard',
    standaloneOptions,
    options,
  );
  if (options.authorize === undefined && (!localhostOnly || allowedHosts.length > 0)) {
    throw new ConfigurationError(
      `startDashboard: "authorize" is required with ${localhostOnly ? 'allowedHosts' : 'localhostOnly: false'}. Pass your ` +
        'own check, basicAuth({ username, password }), or `authorize: () => true` for a port that the network already guards',
    );
  }
  return { port, path, localhostOnly, allowedHosts, plugins };
}
