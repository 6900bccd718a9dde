import * as v from 'valibot';
import { StorageUnavailableError } from '../errors.js';
import type { IJob, JobContext } from '../jobs/definition.js';
import type { Enqueue, Enqueued } from '../jobs/enqueue-types.js';
import { messageOf } from '../jobs/failure.js';
import { specOf } from '../jobs/spec.js';
import type { JobInfo } from '../jobs/types.js';
import { truncate } from '../support/abridge.js';
import { ignore, unlessAborted } from '../support/async.js';
import { backoff, sleep, systemClock } from '../support/clock.js';
import { checkOptions } from '../support/options.js';
import { bytesOf } from './text.js';

/** What every producer's input has. */
export interface OutgoingMessage {
  /** Text and bytes are sent as they are, and anything else as JSON. */
  body: unknown;
  headers?: Readonly<Record<string, string>> | undefined;
}

/** Settings of the job through which a producer publishes. Its `timeout` is 30 seconds by default. */
export type ProducerJobOptions<TMessage> = Partial<
  Omit<IJob<TMessage, void>, 'execute' | 'input' | 'output' | 'version' | 'upgrades'>
>;

/** What every producer takes. */
export interface ProducerOptions<TMessage> {
  /** The job's `name`, `queue`, `retry` and other settings. */
  job?: ProducerJobOptions<TMessage> | undefined;
}

/** A job that publishes its input to a broker. List it in `jobs`, and enqueue it like any other. */
export interface Producer<TMessage extends OutgoingMessage> extends IJob<TMessage, void> {
  /** For `onDeadLetter`: enqueues the job's input as a message, with headers that say what failed, and why. */
  forward(
    nexjob: { readonly enqueue: Enqueue },
    job: JobInfo,
    error: Error,
    address?: Omit<TMessage, 'body'>,
  ): Promise<Enqueued>;
}

/** A message, ready for the wire. */
export interface EncodedMessage {
  /** The job's id, which is the same on every attempt. */
  readonly id: string;
  readonly body: Buffer;
  readonly contentType: string;
  /** The user's, and the trace context. */
  readonly headers: Readonly<Record<string, string>>;
}

/** A connection for publishing. It connects on first use, and again after a fault. */
export interface Publisher<TMessage> {
  /** Resolves once the broker has confirmed. Throws `NonRetryableError` for what no retry can mend. */
  publish(message: TMessage, encoded: EncodedMessage): Promise<void>;
  close(): Promise<void>;
}

/** What a broker's package gives `createProducer`. */
export interface ProducerRecipe<TMessage> extends Readonly<ProducerOptions<TMessage>> {
  /** The job's name, unless the user gives one. */
  readonly name: string;
  /** Valibot schemas for the fields of a message beside `body` and `headers`. */
  readonly fields: v.ObjectEntries;
  /** Headers that the broker does not take as text. They are refused in a message, and left out by `forward`. */
  readonly reservedHeaders?: readonly string[];
  open(): Publisher<TMessage>;
}

/** A replacer for `JSON.stringify`, which would silently turn a Map or a Set into `{}`. */
function refuseCollections(_: string, value: unknown): unknown {
  if (value instanceof Map || value instanceof Set) throw new TypeError('Not JSON');
  return value;
}

function encodeBody(body: unknown): Pick<EncodedMessage, 'body' | 'contentType'> {
  if (typeof body === 'string') return { body: bytesOf(body), contentType: 'text/plain' };
  if (body instanceof Uint8Array) return { body: bytesOf(body), contentType: 'application/octet-stream' };
  return { body: Buffer.from(JSON.stringify(body, refuseCollections)), contentType: 'application/json' };
}

function isSendable(body: unknown): boolean {
  try {
    return typeof body === 'string' ? !/\p{Cs}/u.test(body) : Boolean(encodeBody(body));
  } catch {
    return false;
  }
}

const messageFields = (reserved: readonly string[]) => ({
  body: v.custom(isSendable, 'must be well-formed text, bytes, or a value that JSON can carry'),
  headers: v.optional(
    v.pipe(
      v.custom<object>(
        (given) =>
          Object.prototype.toString.call(given) === '[object Object]' &&
          Object.values(given as object).every((value) => typeof value === 'string'),
        'must be an object whose values are text',
      ),
      v.check(
        (headers) => !reserved.some((name) => Object.hasOwn(headers, name)),
        `must have none of the broker's own: ${reserved.join(', ')}`,
      ),
    ),
  ),
});

class ProducerJob<TMessage extends OutgoingMessage> implements Producer<TMessage> {
  readonly name: string;
  readonly #open: () => Publisher<TMessage>;
  readonly #reserved: readonly string[];
  #publisher: Publisher<TMessage> | undefined;
  #publishing = 0;
  #closing = false;

  constructor({ name, job, fields, reservedHeaders = [], open }: ProducerRecipe<TMessage>) {
    const input = v.strictObject({ ...messageFields(reservedHeaders), ...fields });
    const declared = { ...job, name: job?.name ?? name, timeout: job?.timeout ?? '30s', input };
    // Checked as a plain object, because unknown settings are allowed on an instance of a class.
    specOf(declared, 'declaration');
    Object.assign(this, declared);
    this.name = declared.name;
    this.#open = open;
    this.#reserved = reservedHeaders;
  }

  async execute(message: TMessage, { id, trace, signal }: JobContext): Promise<void> {
    const headers: Record<string, string> = { ...message.headers };
    if (trace && headers.traceparent === undefined) {
      headers.traceparent = trace.traceparent;
      if (trace.tracestate) headers.tracestate = trace.tracestate;
    }
    this.#publisher ??= this.#open();
    this.#publishing++;
    try {
      await unlessAborted(this.#publisher.publish(message, { id, headers, ...encodeBody(message.body) }), signal);
    } finally {
      this.#publishing--;
      if (this.#closing) this.close().catch(ignore);
    }
  }

  async forward(nexjob: { readonly enqueue: Enqueue }, job: JobInfo, error: Error, address?: Omit<TMessage, 'body'>) {
    if (job.unreadable && job.input === undefined) throw new Error(`The job cannot be forwarded. ${job.unreadable}`);
    const received = Object.entries(job.message?.headers ?? {}).filter(([name]) => !this.#reserved.includes(name));
    const headers = {
      ...Object.fromEntries(received),
      ...(job.traceParent && { traceparent: job.traceParent }),
      'nexjob.job_id': job.id,
      'nexjob.job_type': job.name,
      'nexjob.queue': job.queue,
      'nexjob.attempts': String(job.attempts),
      'nexjob.error': truncate(messageOf(error), 1000),
      ...address?.headers,
    };
    const message = { ...address, body: job.input === undefined ? '' : job.input, headers };
    // The key is needed because `onDeadLetter` may run twice for one failure, and the loop because it is not called again
    // if it throws.
    const options = { idempotencyKey: `forward:${job.id}:${job.errors.length}`, idempotencyWindow: '7d' };
    for (let failures = 0; ; failures++) {
      try {
        return await nexjob.enqueue(this as { name: string }, message, options);
      } catch (fault) {
        if (!(fault instanceof StorageUnavailableError)) throw fault;
        // A store that a later release has migrated refuses at once, so without a pause this would spin.
        await sleep(systemClock, backoff(systemClock, failures, 100, 2000));
      }
    }
  }

  /** Closes the connection, once any other instance that shares this producer has had its confirmations. */
  async close(): Promise<void> {
    this.#closing = this.#publishing > 0;
    if (this.#closing) return;
    const publisher = this.#publisher;
    this.#publisher = undefined;
    await publisher?.close();
  }
}

/** The `job` option. Its fields are checked when the producer's job is made. */
const jobSettings = v.optional(
  v.custom<ProducerJobOptions<OutgoingMessage>>(
    (given) => typeof given === 'object' && given !== null && !('execute' in given) && !('input' in given),
    'must be the settings of a job, without "execute" or "input"',
  ),
);

/** Checks a producer's options: `job`, and the package's own `fields`, which are valibot schemas. */
export const checkProducerOptions = <TFields extends v.ObjectEntries>(where: string, fields: TFields, given: unknown) =>
  checkOptions(where, v.strictObject({ ...fields, job: jobSettings }), given) as v.InferOutput<
    v.ObjectSchema<TFields, undefined>
  >;

/** Makes a producer from a broker's publisher. An instance that lists it in `jobs` closes it on stopping. */
export function createProducer<TMessage extends OutgoingMessage>(recipe: ProducerRecipe<TMessage>): Producer<TMessage> {
  return new ProducerJob(recipe);
}

/** Closes the producers among an instance's jobs. */
export const closeProducers = (jobs: readonly unknown[]): Promise<unknown> =>
  Promise.all(jobs.map((job) => job instanceof ProducerJob && job.close()));
