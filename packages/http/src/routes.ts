import { type EnqueueOptions, eventStream, type JobInfo } from '@nexjob/core';
import { checkOptions } from '@nexjob/core/storage';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import * as v from 'valibot';
import { toJson } from './json.js';
import { type Listed, nameOf, type Settings } from './options.js';
import { Refusal } from './refusal.js';

/** The longest that a read waits for its job, in seconds. */
export const LONGEST_WAIT = 60;

/** Core checks the value. Many languages write a field that was left out as `null`. */
const option = v.optional(
  v.pipe(
    v.unknown(),
    v.transform((value) => value ?? undefined),
  ),
);

/** `queue`, `maxAttempts` and `after` are left out, since they would reach past what the job's owner has set. */
const enqueueBody = v.strictObject({
  job: v.string(),
  input: v.optional(v.unknown()),
  priority: option,
  delay: option,
  runAt: option,
  deadlineAfter: option,
  tags: option,
  partition: option,
});

const signalBody = v.strictObject({
  signal: v.string(),
  key: v.union([v.string(), v.number()], 'must be text or a number'),
  data: v.optional(v.unknown()),
});

const readQuery = v.object({
  wait: v.optional(
    v.custom<string>(
      (wait) => /^\d+$/.test(String(wait)) && Number(wait) <= LONGEST_WAIT,
      `must be a whole number of seconds, up to ${LONGEST_WAIT}`,
    ),
  ),
});

const eventsQuery = v.object({ after: v.optional(v.string()) });

/** The input, logs and stack traces are left out, since they are for the job's owner. */
function viewOf(job: JobInfo) {
  const { error, progress } = job;
  return {
    id: job.id,
    job: job.name,
    status: job.status,
    attempts: job.attempts,
    tags: job.tags,
    result: job.result,
    reason: job.reason,
    unreadable: job.unreadable,
    createdAt: job.createdAt,
    runAt: job.runAt,
    startedAt: job.startedAt,
    finishedAt: job.finishedAt,
    error: error && { name: error.name, message: error.message },
    progress: progress && { percent: progress.percent, message: progress.message },
  };
}

function sendJob(reply: FastifyReply, job: JobInfo): FastifyReply {
  reply.type('application/json');
  try {
    return reply.send(toJson(viewOf(job)));
  } catch {
    return reply.send(toJson(viewOf({ ...job, result: undefined, unreadable: 'Its result has no JSON form.' })));
  }
}

function byName(list: readonly Listed[]): Map<string, Listed> {
  const namesOf = (each: Listed) => [nameOf(each), ...((typeof each === 'object' && each.aliases) || [])];
  return new Map(list.flatMap((each) => namesOf(each).map((name) => [name, each])));
}

/** Adds the routes that `openapi.ts` describes. */
export function addRoutes(app: FastifyInstance, settings: Settings): void {
  const { nexjob, bodyLimit, idempotencyWindow } = settings;
  const jobs = byName(settings.jobs);
  const signals = byName(settings.signals);

  /** Requests that are waiting for a job, and would keep the server from closing. */
  const waiting = new Set<AbortController>();
  app.addHook('preClose', async () => {
    for (const controller of waiting) controller.abort();
  });

  /** Aborts when the client goes away or the server closes. */
  function signalFor({ raw }: FastifyReply): AbortSignal {
    const controller = new AbortController();
    if (raw.closed) controller.abort();
    else waiting.add(controller);
    raw.once('close', () => {
      waiting.delete(controller);
      controller.abort();
    });
    return controller.signal;
  }

  /** A job that is not listed gets the same answer as one that does not exist. */
  async function jobOf({ params }: FastifyRequest): Promise<JobInfo> {
    const job = await nexjob.getJob((params as { id: string }).id);
    if (job && jobs.has(job.name)) return job;
    throw new Refusal(404, 'There is no such job');
  }

  app.post('/jobs', { bodyLimit }, async (request, reply) => {
    const { job: name, input, ...options } = checkOptions('The body', enqueueBody, request.body);
    const job = jobs.get(name);
    if (!job) throw new Refusal(404, `This API has no job named ${JSON.stringify(name.slice(0, 200))}`);
    if (options.partition !== undefined && typeof job === 'object' && 'partition' in job && job.partition) {
      throw new Refusal(400, `Job ${JSON.stringify(name)} takes its partition from its input. Leave "partition" out`);
    }
    const idempotencyKey = request.headers['idempotency-key'];
    const keyed = idempotencyKey !== undefined && { idempotencyKey, idempotencyWindow };
    const { id, duplicate } = await nexjob.enqueue(job as string, input, { ...options, ...keyed } as EnqueueOptions);
    return reply.code(duplicate ? 200 : 201).send({ id, duplicate });
  });

  app.get('/jobs/:id', async (request, reply) => {
    const timeout = 1000 * Number(checkOptions('The query', readQuery, request.query).wait ?? 0);
    const job = await jobOf(request);
    if (timeout === 0 || job.finishedAt) return sendJob(reply, job);
    // However the wait ends, the job as it then is says so.
    await nexjob.waitFor(job.id, { timeout, signal: signalFor(reply) }).catch(() => {});
    return sendJob(reply, await jobOf(request));
  });

  app.post('/jobs/:id/cancel', { bodyLimit }, async (request) => {
    const { id } = await jobOf(request);
    return { cancelled: Boolean(await nexjob.control.cancelJob(id)) };
  });

  app.post('/signals', { bodyLimit }, async (request, reply) => {
    const { signal: name, key, data } = checkOptions('The body', signalBody, request.body);
    // A key that is a job's id reaches that job. Any other could reach any job, so the signal itself must be listed.
    const job = await nexjob.getJob(String(key));
    const allowed = job ? jobs.has(job.name) : signals.has(name);
    if (!allowed) throw new Refusal(404, 'This API cannot send that signal to that key');
    const idempotencyKey = request.headers['idempotency-key']?.toString();
    const { duplicate } = await nexjob.sendSignal(signals.get(name) ?? name, data, { key, idempotencyKey });
    return reply.code(duplicate ? 200 : 201).send({ duplicate });
  });

  app.get('/jobs/:id/events', { exposeHeadRoute: false }, async (request, reply) => {
    const { id } = await jobOf(request);
    const after =
      request.headers['last-event-id']?.toString() ?? checkOptions('The query', eventsQuery, request.query).after;
    return eventStream(nexjob.watch(id, { after, signal: signalFor(reply) }));
  });
}
