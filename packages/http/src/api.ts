import type { FastifyPluginAsync, FastifyRequest } from 'fastify';
import { admit } from './access.js';
import { parseBody } from './json.js';
import { openApiDocument } from './openapi.js';
import { type JobsApiOptions, readOptions } from './options.js';
import { Refusal, refusalFor } from './refusal.js';
import { addRoutes } from './routes.js';

/** A Fastify plugin through which other programs enqueue, read, cancel, signal and watch the listed jobs. */
export function jobsApi(options: JobsApiOptions): FastifyPluginAsync {
  const settings = readOptions(options);

  return async (app) => {
    // This comes after the host's own `onRequest` hooks, which may have found out who is calling.
    app.addHook('preParsing', async (request, reply) => {
      reply.headers({ 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' });
      await admit(settings.authorize, request);
    });

    app.removeAllContentTypeParsers();
    const asBytes = { parseAs: 'buffer' } as const;
    app.addContentTypeParser('application/json', asBytes, async (_: FastifyRequest, body: Buffer) => parseBody(body));
    // Some clients give an empty body the type of a form.
    app.addContentTypeParser('*', asBytes, async (_: FastifyRequest, body: Buffer) => {
      if (body.length > 0) throw new Refusal(415, 'The Content-Type must be application/json');
    });

    app.setErrorHandler((error: Error, request, reply) => {
      const { status, message, headers } = refusalFor(error);
      if (status >= 500) request.log.error({ err: error }, 'A request to the jobs API failed');
      return reply.code(status).headers(headers).send({ message });
    });

    addRoutes(app, settings);
    const document = openApiDocument(settings, app.prefix);
    app.get('/openapi.json', async () => document);
  };
}
