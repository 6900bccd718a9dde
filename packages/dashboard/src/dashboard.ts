import type { IncomingMessage, ServerResponse } from 'node:http';
import { ConfigurationError, type NexJob } from '@nexjob/core';
import { type Mask, Redactor } from '@nexjob/core/secrets';
import { checkOptions } from '@nexjob/core/storage';
import * as v from 'valibot';
import { Jobs } from './data/jobs.js';
import { createReads } from './data/reads.js';
import { createWrites } from './data/writes.js';
import type { Authorize, HostRequest } from './http/access.js';
import { createHandler } from './http/handler.js';
import { forFastify, forFetch, forNode } from './http/hosts.js';

/** What `dashboard` takes. */
export interface DashboardOptions<TRequest = HostRequest> {
  /** It needs no job code, and need not be started. */
  nexjob: NexJob;
  /** Decides on every request, for pages and assets too. */
  authorize: Authorize<TRequest>;
  /** Chooses which fields to hide: by default, those that look like secrets. `false` hides nothing. */
  mask?: Mask | false | undefined;
}

/** The dashboard, in the form that each kind of host takes. It works under any path. */
export interface Dashboard {
  /** For Express and `node:http`: `app.use('/jobs', d)` or `http.createServer(d)`. */
  (request: IncomingMessage, response: ServerResponse): void;
  /** For Hono, Next.js and other hosts that pass a `Request`. */
  (request: Request): Promise<Response>;
  /** For Fastify: `fastify.register(d, { prefix: '/jobs' })`. */
  (fastify: { register: unknown }): Promise<void>;
  /** The Fastify plugin by itself. */
  readonly fastify: (instance: object) => Promise<void>;
  /** The handler of a `Request` by itself. */
  readonly fetch: (request: Request) => Promise<Response>;
}

const dashboardOptions = v.strictObject({
  nexjob: v.custom<NexJob>((given) => Boolean((given as NexJob | null)?.insights), 'must come from createNexJob'),
  authorize: v.optional(v.custom<Authorize<unknown>>((given) => typeof given === 'function', 'must be a function')),
  mask: v.optional(
    v.custom<Mask | false>((given) => given === false || typeof given === 'function', 'must be a function or false'),
  ),
});

/** Creates a dashboard to mount in your own server. */
export function dashboard<TRequest = HostRequest>(options: DashboardOptions<TRequest>): Dashboard {
  const { nexjob, authorize, mask } = checkOptions('dashboard', dashboardOptions, options);
  if (!authorize) {
    throw new ConfigurationError(
      'dashboard: "authorize" is required, since the dashboard shows and changes every job. Pass your own check, ' +
        'basicAuth({ username, password }), or `authorize: () => true` for a port that the network already guards',
    );
  }
  const jobs = new Jobs(nexjob, mask);
  const handle = createHandler({
    authorize,
    reads: createReads(nexjob, jobs),
    writes: createWrites(nexjob, jobs),
    now: () => nexjob.insights.now(),
    hideSecrets: (text) => new Redactor(undefined).text(text),
  });
  const [node, fastify, fetch] = [forNode(handle), forFastify(handle), forFetch(handle)];
  const forAnyHost = (first: IncomingMessage | Request | { register: unknown }, second: ServerResponse) => {
    if ('arrayBuffer' in first) return fetch(first);
    return 'pipe' in first ? node(first, second) : fastify(first);
  };
  return Object.assign(forAnyHost, { fastify, fetch }) as Dashboard;
}
