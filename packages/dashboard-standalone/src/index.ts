import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { ConfigurationError } from '@nexjob/core';
import { dashboard } from '@nexjob/dashboard';
import fastify, { type FastifyRequest } from 'fastify';
import { hostNameOf, readOptions, type StandaloneOptions } from './options.js';

export { type Access, type Authorize, type BasicAuthUser, basicAuth, type Field, type Mask } from '@nexjob/dashboard';

export type { StandaloneOptions };

/** A dashboard that is listening. */
export interface RunningDashboard extends AsyncDisposable {
  readonly url: string;
  /** Stops listening and ends open connections. The instance is left running. */
  close(): Promise<void>;
}

/** Names that only this machine can have. Any other could be a web page's own, pointed at 127.0.0.1 by its DNS. */
const LOOPBACK = /^((.+\.)?localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;

/** Serves the dashboard on a port of its own, from a worker or from a process with `workers: 0`. */
export async function startDashboard(options: StandaloneOptions): Promise<RunningDashboard> {
  const { port, path, localhostOnly, allowedHosts, plugins } = readOptions(options);
  const { nexjob, mask, authorize = () => true } = options;
  const pages = dashboard({ nexjob, mask, authorize: ({ raw }: FastifyRequest) => authorize(raw) });

  const app = fastify({ forceCloseConnections: true, requestTimeout: 60_000 });
  app.addHook('onRequest', async ({ headers }, reply) => {
    const host = hostNameOf(headers.host);
    if (!localhostOnly || LOOPBACK.test(host) || allowedHosts.includes(host)) return;
    return reply.code(403).send('This Host is not localhost, and is not in allowedHosts');
  });
  // The router matches decoded paths, and takes a single colon for the start of a parameter.
  app.register(pages.fastify, { prefix: decodeURI(path).replaceAll(':', '::') });
  if (path !== '/') app.get('/', (_, reply) => reply.redirect(`.${path}`));
  for (const plugin of plugins) app.register(plugin);
  await app.ready();

  // Fastify's own `listen` cannot leave the choice between IPv6 and IPv4 to Node.
  await once(app.server.listen({ port, ...(localhostOnly && { host: '127.0.0.1' }) }), 'listening').catch((cause) => {
    const reason = cause.code === 'EADDRINUSE' ? 'it is in use. Choose another with "port"' : cause.message;
    throw new ConfigurationError(`startDashboard: cannot listen on port ${port}: ${reason}`, { cause });
  });

  const close = () => app.close();
  return {
    url: `http://127.0.0.1:${(app.server.address() as AddressInfo).port}${path}`,
    close,
    [Symbol.asyncDispose]: close,
  };
}
