import type { AddressInfo } from 'node:net';
import { ConfigurationError } from '@nexjob/core';
import fastify from 'fastify';
import { jobsApi } from './api.js';
import type { JobsApiOptions } from './options.js';

/** What `startJobsApi` takes. */
export interface JobsServerOptions extends JobsApiOptions {
  /** 5005 by default; 0 takes any free port. */
  port?: number | undefined;
  /** Listens on 127.0.0.1 only, which is the default. `false` listens on every address. */
  localhostOnly?: boolean | undefined;
}

/** An API that is listening. */
export interface JobsServer {
  readonly url: string;
  /** Stops listening, once the requests under way have their answers. The instance is left running. */
  close(): Promise<void>;
}

/** Serves the API on a port of its own. */
export async function startJobsApi({ port = 5005, localhostOnly, ...options }: JobsServerOptions): Promise<JobsServer> {
  const app = fastify({ requestTimeout: 60_000, logger: { level: 'error', stream: process.stderr } });
  await app.register(jobsApi(options));
  await app.listen({ port, host: localhostOnly === false ? '0.0.0.0' : '127.0.0.1' }).catch((cause) => {
    throw new ConfigurationError(`startJobsApi: cannot listen on port ${port}: ${cause.message}`, { cause });
  });
  return { url: `http://127.0.0.1:${(app.server.address() as AddressInfo).port}`, close: () => app.close() };
}
