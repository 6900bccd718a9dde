import type { Engine } from '../engine/engine.js';
import type { CostCheck } from '../enqueue/cost-check.js';
import { encodeInput, type JobTemplate, type NewJob, newJob } from '../enqueue/new-job.js';
import { messageOf } from '../jobs/failure.js';
import type { JobMeta } from '../jobs/meta.js';
import { policyOf, specOf } from '../jobs/spec.js';
import type { TriggerMessage } from '../jobs/types.js';
import { encodeAgain } from '../jobs/values.js';
import { truncate } from '../support/abridge.js';
import { ignore } from '../support/async.js';
import { digest } from '../support/ids.js';
import type { CheckedTrigger } from './options.js';
import { bytesOf, fieldText, partitionFor, textOf, traceOf } from './text.js';
import type { BrokerMessage, ReceivedMessage } from './types.js';

/** The header that chooses among a trigger's jobs. */
const JOB_TYPE = 'nexjob.job_type';
/** A longer identity is stored as its digest. */
const LONGEST_IDENTITY = 500;
/** The most bytes of a rejected body in one job. In base64 they still fit the largest input that every store holds. */
const LARGEST_PART = 32 * 1024 * 1024;

/** Turns one trigger's messages into new jobs. */
export class MessageConverter {
  /** The trigger's jobs, with the default one first. */
  readonly templates: readonly JobTemplate[];
  private readonly byType = new Map<string, JobTemplate>();
  private readonly keyPrefix: string;

  constructor(
    private readonly engine: Pick<Engine, 'jobs' | 'config'>,
    private readonly config: CheckedTrigger,
    private readonly costs: CostCheck,
  ) {
    const { job, jobs, trigger } = config;
    const { queue, priority, tags } = config.enqueue;
    this.templates = [...new Set([job, ...jobs])].map((each) => {
      const own = engine.jobs.get(each.name);
      const spec = own?.spec ?? specOf(each, 'declaration');
      const template = { policy: own?.policy ?? policyOf(spec), spec, options: { queue, priority, tags } };
      for (const name of [spec.name, ...spec.aliases]) this.byType.set(name, template);
      return template;
    });
    this.keyPrefix = `${trigger.system}:${digest(trigger.source, trigger.scope ?? '').slice(0, 12)}:`;
  }

  /** Builds the job for a message. If the message cannot become one, it throws or rejects with the reason. */
  build(received: BrokerMessage): NewJob | Promise<NewJob> {
    const { maxPayloadBytes } = this.engine.config;
    if (received.unreadable) throw new Error(received.unreadable);
    if (received.body.length > maxPayloadBytes) {
      throw new Error(`The body is larger than maxPayloadBytes (${maxPayloadBytes} bytes)`);
    }
    const body = textOf(received.body);
    if (body === undefined) throw new Error('The body is not UTF-8 text');
    const meta = this.metaOf(received);
    const template = this.templateFor(meta.message);
    if (!template) {
      const type = JSON.stringify(truncate(meta.message.headers[JOB_TYPE]!, 200));
      throw new Error(`The ${JOB_TYPE} header names ${type}, which is not one of the trigger's jobs`);
    }
    const key = this.callOption('idempotencyKey', meta.message, body);
    const partition =
      this.callOption('partition', meta.message, body) ??
      (template.spec!.partition ? '' : orderingKeyOf(template, received));
    const identity = key === undefined ? received.identity && `id:${received.identity}` : `key:${key}`;
    const input = encodeInput(template.policy.name, body, this.engine.config);
    return newJob(this.withKeyAndPartition(template, identity, partition), input, meta, this.engine.config, this.costs);
  }

  /** Builds the failed job that keeps a rejected message, or one for each part if the body is too large for a store. */
  failedJobsFor(received: BrokerMessage, reason: string): { job: NewJob; reason: string }[] {
    const meta = this.metaOf(received);
    const chosen = this.templateFor(meta.message);
    const template = chosen ?? this.templates[0]!;
    // Quoting text as JSON can make it six times as long.
    const fits = received.body.length <= Math.min(this.engine.config.maxPayloadBytes, LARGEST_PART / 6);
    const text = fits && !received.unreadable ? textOf(received.body) : undefined;
    const inputs = text === undefined ? partsOf(bytesOf(received.body)) : [text];
    const partition = orderingKeyOf(template, received);
    return inputs.map((input, index) => ({
      reason: inputs.length === 1 ? reason : `${reason} (part ${index + 1} of ${inputs.length})`,
      job: {
        ...this.withKeyAndPartition(template, received.identity && `rejected:${index}:${received.identity}`, ''),
        input: encodeAgain(input, this.engine.config),
        partition: partition && partitionFor(partition),
        meta: { ...meta, unfit: chosen && text !== undefined ? undefined : reason },
      },
    }));
  }

  private metaOf({ id, key, headers: fields = {}, traceparent }: BrokerMessage): JobMeta & { message: TriggerMessage } {
    const { system, source } = this.config.trigger;
    const headers = Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, fieldText(value)]));
    const message = {
      system,
      source,
      id,
      key: key === undefined || key === null ? undefined : fieldText(key),
      headers,
    };
    return { message, trace: traceOf(headers, traceparent) };
  }

  private templateFor({ headers }: TriggerMessage): JobTemplate | undefined {
    const type = headers[JOB_TYPE];
    return type ? this.byType.get(type) : this.templates[0];
  }

  /**
   * Calls one of the user's callbacks. Empty text counts as no answer, or all messages that lack a field
   * would share a key.
   */
  private callOption(name: 'partition' | 'idempotencyKey', message: TriggerMessage, body: string): string | undefined {
    const callback: ((message: ReceivedMessage) => unknown) | undefined = this.config.enqueue[name];
    if (!callback) return undefined;
    let answer: unknown;
    try {
      answer = callback({ ...message, body });
    } catch (cause) {
      throw new Error(`"enqueue.${name}" threw: ${messageOf(cause)}`, { cause });
    }
    if (answer === undefined || answer === null || answer === '') return undefined;
    if (typeof answer === 'string' || typeof answer === 'bigint' || Number.isSafeInteger(answer)) return String(answer);
    if (answer instanceof Promise) answer.catch(ignore);
    throw new Error(
      `"enqueue.${name}" must return text (got ${answer instanceof Promise ? 'a promise' : typeof answer})`,
    );
  }

  private withKeyAndPartition(template: JobTemplate, identity: string | undefined, partition: string): JobTemplate {
    if (!identity && !partition) return template;
    const { queue, priority, tags, idempotencyWindow } = this.config.enqueue;
    const key = identity && this.keyPrefix + (identity.length > LONGEST_IDENTITY ? digest(identity) : identity);
    const options = {
      queue,
      priority,
      tags,
      partition: partition ? partitionFor(partition) : undefined,
      idempotencyKey: key || undefined,
      idempotencyWindow,
    };
    return { ...template, options };
  }
}

/** The broker's ordering key matters only to an ordered job. */
const orderingKeyOf = (template: JobTemplate, received: BrokerMessage) =>
  (template.policy.ordered && received.orderingKey) || '';

const partsOf = (bytes: Buffer) =>
  Array.from({ length: Math.ceil(bytes.length / LARGEST_PART) || 1 }, (_, index) =>
    bytes.subarray(index * LARGEST_PART, (index + 1) * LARGEST_PART),
  );
