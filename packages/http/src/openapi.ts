import { type Listed, nameOf, type Settings } from './options.js';
import { LONGEST_WAIT } from './routes.js';

const text = { type: 'string' };
const time = { type: 'string', format: 'date-time' };
const duration = { type: ['string', 'number', 'null'], description: 'Milliseconds, or text such as "5m"' };
const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const json = (schema: object) => ({ 'application/json': { schema } });
const answer = (description: string, schema: object) => ({ description, content: json(schema) });
const parameter = (where: string, name: string, description: string, schema: object = text) => ({
  in: where,
  name,
  description,
  schema,
  required: where === 'path',
});

/** An object with exactly these fields. */
const object = (required: Record<string, object>, optional: Record<string, object> = {}) => ({
  type: 'object',
  required: Object.keys(required),
  properties: { ...required, ...optional },
  additionalProperties: false,
});

const ID = parameter('path', 'id', "The job's id");
const KEY = parameter('header', 'Idempotency-Key', 'Makes the request safe to repeat');
const MAILBOX = { type: ['string', 'number'], description: "The key of the wait, by default its job's id" };
const REFUSED = { default: answer('The request was not carried out', ref('Error')) };
const STATUSES = ['awaiting', 'scheduled', 'enqueued', 'processing', 'succeeded', 'failed', 'expired', 'cancelled'];

const ENQUEUE_OPTIONS = {
  priority: {
    anyOf: [{ enum: ['critical', 'high', 'normal', 'low', null] }, { type: 'integer', minimum: 0, maximum: 99 }],
  },
  delay: duration,
  runAt: { type: ['string', 'number', 'null'], description: 'An ISO time with its offset, or milliseconds since 1970' },
  deadlineAfter: duration,
  tags: { type: ['array', 'null'], items: text },
  partition: { type: ['string', 'null'] },
};

const SCHEMAS = {
  Enqueued: object({ id: text, duplicate: { type: 'boolean' } }),
  Sent: object({ duplicate: { type: 'boolean' } }),
  Job: object(
    {
      ...{ id: text, job: text, status: { enum: STATUSES }, attempts: { type: 'integer' } },
      ...{ tags: { type: 'array', items: text }, createdAt: time, runAt: time },
    },
    {
      result: {},
      error: object({ name: text, message: text }),
      progress: object({ percent: { type: 'number' } }, { message: text }),
      reason: { ...text, description: 'Why it was cancelled' },
      unreadable: { ...text, description: 'Why a part is left out' },
      startedAt: time,
      finishedAt: time,
    },
  ),
  Error: object({ message: text }),
};

type JsonSchemaSource = { '~standard': { jsonSchema: { input(options: { target: string }): object } } };

/** The JSON Schema of a job's input or a signal's data, where its library can write one. Otherwise any value fits. */
function schemaOf(listed: Listed, field: 'input' | 'data'): object {
  try {
    const source: JsonSchemaSource = Object(listed)[field];
    // With an id of its own, the references inside it hold wherever it stands.
    const $id = `urn:nexjob:${field}:${encodeURIComponent(nameOf(listed))}`;
    return { ...source['~standard'].jsonSchema.input({ target: 'draft-2020-12' }), $id };
  } catch {
    return {};
  }
}

const bodyOf = (choices: object[]) => ({ required: true, content: json({ oneOf: choices }) });

/** Describes the API as it is mounted under a prefix. */
export const openApiDocument = ({ jobs, signals }: Settings, prefix: string) => ({
  openapi: '3.1.0',
  info: { title: 'NexJob', version: '1' },
  servers: [{ url: prefix || '/' }],
  security: [{ bearer: [] }, {}],
  components: { schemas: SCHEMAS, securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } } },
  paths: {
    '/jobs': {
      post: {
        operationId: 'enqueue',
        summary: 'Enqueue a job',
        parameters: [KEY],
        requestBody: bodyOf(
          jobs.map((job) =>
            object({ job: { const: nameOf(job) } }, { input: schemaOf(job, 'input'), ...ENQUEUE_OPTIONS }),
          ),
        ),
        responses: {
          201: answer('The job is stored', ref('Enqueued')),
          200: answer('An earlier job stands for it', ref('Enqueued')),
          ...REFUSED,
        },
      },
    },
    '/jobs/{id}': {
      get: {
        operationId: 'getJob',
        summary: 'Read a job',
        parameters: [
          ID,
          parameter('query', 'wait', 'How many seconds to wait for it to end', {
            type: 'integer',
            minimum: 0,
            maximum: LONGEST_WAIT,
          }),
        ],
        responses: { 200: answer('The job', ref('Job')), ...REFUSED },
      },
    },
    '/jobs/{id}/cancel': {
      post: {
        operationId: 'cancelJob',
        summary: 'Cancel a job',
        parameters: [ID],
        responses: {
          200: answer('False if it had already ended', object({ cancelled: { type: 'boolean' } })),
          ...REFUSED,
        },
      },
    },
    '/jobs/{id}/events': {
      get: {
        operationId: 'watchJob',
        summary: "Stream a job's status, progress and output until it ends",
        parameters: [
          ID,
          parameter('header', 'Last-Event-ID', 'The id of the last event that was received'),
          parameter('query', 'after', 'The same, for a client that cannot set headers'),
        ],
        responses: {
          200: { description: 'Server-sent events', content: { 'text/event-stream': { schema: text } } },
          ...REFUSED,
        },
      },
    },
    '/signals': {
      post: {
        operationId: 'sendSignal',
        summary: 'Send a signal to a job that waits for it, now or later',
        parameters: [KEY],
        requestBody: bodyOf([
          ...signals.map((each) =>
            object({ signal: { const: nameOf(each) }, key: MAILBOX }, { data: schemaOf(each, 'data') }),
          ),
          object(
            {
              signal: { ...text, not: { enum: ['', ...signals.map(nameOf)] } },
              key: { ...text, description: "A job's id" },
            },
            { data: {} },
          ),
        ]),
        responses: {
          201: answer('The signal is stored', ref('Sent')),
          200: answer('It was sent before', ref('Sent')),
          ...REFUSED,
        },
      },
    },
    '/openapi.json': {
      get: {
        operationId: 'describe',
        summary: 'This document',
        responses: { 200: answer('An OpenAPI document', { type: 'object' }), ...REFUSED },
      },
    },
  },
});
