import type { Engine } from '../engine/engine.js';
import { type Draft, draftOf, encodeInput, Plan } from '../enqueue/draft.js';
import { messageOf } from '../jobs/failure.js';
import type { JobMeta } from '../jobs/meta.js';
import { policyOf, specOf } from '../jobs/spec.js';
import type { TriggerMessage } from '../jobs/types.js';
import { encodeValue } from '../jobs/values.js';
import { truncate } from '../support/abridge.js';
import { digest } from '../support/ids.js';
import type { CheckedTrigger } from './options.js';
import { bytesOf, fieldText, partitionFor, textOf, traceOf } from './text.js';
import type { BrokerMessage, ReceivedMessage } from './types.js';

/** The header that chooses among a trigger's jobs. */
const JOB_TYPE = 'nexjob.job_type';
/** A longer identity is stored as its digest. */
const LONGEST_IDENTITY = 500;
/** In base64, this much is still within the largest input that every store holds. */
const LARGEST_PART = 32 * 1024 * 1024;

/** Turns one trigger's messages into drafts of jobs. */
export class Reader {
  /** Its jobs, the default first. */
  readonly plans: readonly Plan[];
  private readonly byType = new Map<string, Plan>();
  private readonly keyPrefix: string;

  constructor(
    private readonly engine: Engine,
    private readonly config: CheckedTrigger,
  ) {
    const { job, jobs, trigger } = config;
    const { queue, priority, tags } = config.enqueue;
    this.plans = [...new Set([job, ...jobs])].map((each) => {
      const own = engine.jobs.get(each.name);
      const spec = own?.spec ?? specOf(each, 'declaration');
      const plan = new Plan(own?.policy ?? policyOf(spec), spec, { queue, priority, tags });
      for (const name of [spec.name, ...spec.aliases]) this.byType.set(name, plan);
      return plan;
    });
    this.keyPrefix = `${trigger.system}:${digest(trigger.source, trigger.scope ?? '').slice(0, 12)}:`;
  }

  /** The job for a message. Throws, or rejects, with why the message cannot become one. */
  draft(received: BrokerMessage): Draft | Promise<Draft> {
    const { maxPayloadBytes } = this.engine.config;
    if (received.unreadable) throw new Error(received.unreadable);
    if (received.body.length > maxPayloadBytes) {
      throw new Error(`The body is larger than maxPayloadBytes (${maxPayloadBytes} bytes)`);
    }
    const body = textOf(received.body);
    if (body === undefined) throw new Error('The body is not UTF-8 text');
    const meta = this.metaOf(received);
    const plan = this.planFor(meta.message);
    if (!plan) {
      const type = JSON.stringify(truncate(meta.message.headers[JOB_TYPE]!, 200));
      throw new Error(`The ${JOB_TYPE} header names ${type}, which is not one of the trigger's jobs`);
    }
    const key = this.ask('idempotencyKey', meta.message, body);
    const partition =
      this.ask('partition', meta.message, body) ?? (plan.spec!.partition ? '' : orderOf(plan, received));
    const identity = key === undefined ? received.identity && `id:${received.identity}` : `key:${key}`;
    const input = encodeInput(plan.policy.name, body, maxPayloadBytes);
    return draftOf(this.vary(plan, identity, partition), body, input, meta);
  }

  /** What keeps a rejected message: one job, or one for each part of a body that no store could hold whole. */
  remains(received: BrokerMessage, reason: string): { draft: Draft; reason: string }[] {
    const meta = this.metaOf(received);
    const chosen = this.planFor(meta.message);
    const plan = chosen ?? this.plans[0]!;
    const fits = received.body.length <= Math.min(this.engine.config.maxPayloadBytes, LARGEST_PART / 6);
    const text = fits && !received.unreadable ? textOf(received.body) : undefined;
    const inputs = text === undefined ? partsOf(bytesOf(received.body)) : [text];
    const partition = orderOf(plan, received);
    return inputs.map((input, index) => ({
      reason: inputs.length === 1 ? reason : `${reason} (part ${index + 1} of ${inputs.length})`,
      draft: {
        plan: this.vary(plan, received.identity && `rejected:${index}:${received.identity}`, ''),
        input: encodeValue(input, Infinity),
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

  private planFor({ headers }: TriggerMessage): Plan | undefined {
    const type = headers[JOB_TYPE];
    return type ? this.byType.get(type) : this.plans[0];
  }

  /** Calls one of the user's callbacks. An empty answer is none, so that messages that lack a field do not share it. */
  private ask(name: 'partition' | 'idempotencyKey', message: TriggerMessage, body: string): string | undefined {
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
    if (answer instanceof Promise) answer.catch(() => {});
    throw new Error(
      `"enqueue.${name}" must return text (got ${answer instanceof Promise ? 'a promise' : typeof answer})`,
    );
  }

  private vary(plan: Plan, identity: string | undefined, partition: string): Plan {
    if (!identity && !partition) return plan;
    const { queue, priority, tags, idempotencyWindow } = this.config.enqueue;
    const key = identity && this.keyPrefix + (identity.length > LONGEST_IDENTITY ? digest(identity) : identity);
    return new Plan(plan.policy, plan.spec, {
      queue,
      priority,
      tags,
      partition: partition ? partitionFor(partition) : undefined,
      idempotencyKey: key || undefined,
      idempotencyWindow,
    });
  }
}

/** The broker's ordering key matters only to an ordered job. */
const orderOf = (plan: Plan, received: BrokerMessage) => (plan.policy.ordered && received.orderingKey) || '';

const partsOf = (bytes: Buffer) =>
  Array.from({ length: Math.ceil(bytes.length / LARGEST_PART) || 1 }, (_, index) =>
    bytes.subarray(index * LARGEST_PART, (index + 1) * LARGEST_PART),
  );
