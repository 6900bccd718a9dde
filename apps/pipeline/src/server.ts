import { readFile } from 'node:fs/promises';
import { eventStream, type NexJob } from '@nexjob/core';
import Fastify from 'fastify';
import * as v from 'valibot';
import { decision, decisionSchema, documentSchema, review } from './jobs.js';

const FILES = { '/': ['index.html', 'text/html'], '/page.js': ['page.js', 'text/javascript'] } as const;

type WithId = { Params: { id: string }; Headers: { 'last-event-id'?: string } };

/** The page and its three calls. A real service would also check who may see each document and decide on it. */
export function createServer(nexjob: NexJob) {
  const app = Fastify({ forceCloseConnections: true });
  const parse = <T>(schema: v.GenericSchema<T>, body: unknown): T => {
    const parsed = v.safeParse(schema, body);
    if (parsed.success) return parsed.output;
    throw Object.assign(new Error(v.summarize(parsed.issues)), { statusCode: 400 });
  };

  for (const [url, [file, type]] of Object.entries(FILES)) {
    app.get(url, async (_, reply) =>
      reply.type(`${type}; charset=utf-8`).send(await readFile(new URL(`../public/${file}`, import.meta.url))),
    );
  }

  app.post('/documents', ({ body }) => nexjob.enqueue(review, parse(documentSchema, body)));

  app.get<WithId>('/documents/:id/events', async ({ params, headers }) =>
    eventStream(nexjob.watch(params.id, { after: headers['last-event-id'] })),
  );

  // The key makes a second click, or a repeated request, count for nothing.
  app.post<WithId>('/documents/:id/decision', ({ params, body }) =>
    nexjob.sendSignal(decision, parse(decisionSchema, body), { key: params.id, idempotencyKey: 'decision' }),
  );

  return app;
}
