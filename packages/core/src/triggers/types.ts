import type { JobDeclaration, Priority, TriggerMessage } from '../jobs/types.js';
import type { Logger } from '../support/logger.js';
import type { Duration } from '../support/options.js';

/** A definition or declaration whose input is a string. */
export type TriggerJob = JobDeclaration<string, unknown, unknown>;

/** A message as a trigger's callbacks see it. */
export interface ReceivedMessage extends TriggerMessage {
  /** The body, exactly as text. */
  readonly body: string;
}

/** How a trigger enqueues its jobs. If a callback throws, the message is rejected. */
export interface TriggerEnqueueOptions {
  /** NexJob's queue. The job's own by default. */
  queue?: string | undefined;
  priority?: Priority | undefined;
  tags?: readonly string[] | undefined;
  /** Takes the place of the job's own `partition`, and of the broker's ordering key. */
  partition?: ((message: ReceivedMessage) => string | undefined) | undefined;
  /** Names a message's identity within its source, in place of the broker's. */
  idempotencyKey?: ((message: ReceivedMessage) => string | undefined) | undefined;
  /** For how long a redelivery makes no second job. 7 days by default. */
  idempotencyWindow?: Duration | undefined;
}

/** What every trigger takes. */
export interface TriggerOptions {
  /** The job that each message becomes. */
  job: TriggerJob;
  /** Others that a `nexjob.job_type` header may choose. */
  jobs?: readonly TriggerJob[] | undefined;
  enqueue?: TriggerEnqueueOptions | undefined;
}

/** Feeds an instance from a broker. It receives, identifies and settles; the engine does the rest. */
export interface Trigger {
  /** The broker's name in OpenTelemetry's `messaging.system`, such as `kafka` or `aws_sqs`. */
  readonly system: string;
  /** The queue, topic or subscription, as people know it. Never holds credentials. */
  readonly source: string;
  /** What else tells two sources of one name apart, such as an account. It must be the same on every node. */
  readonly scope?: string | undefined;
  readonly options: TriggerOptions;
  /**
   * One session: connects, and hands messages to `intake`. When `intake.signal` aborts, it stops receiving, settles
   * what it has handed over, closes what it opened and resolves. On a fault it closes what it opened and rejects, and
   * is called again after a back-off.
   */
  run(intake: Intake): Promise<void>;
}

/** A message as a trigger hands it over. */
export interface BrokerMessage {
  /** For `ctx.message.id`. Empty if it has none. */
  readonly id: string;
  /** Set only if the broker guarantees it: the same on every delivery, and never the same for another message. */
  readonly identity?: string | undefined;
  readonly body: Uint8Array | string;
  /** Values become text: bytes as UTF-8, or base64 if they are not; dates in ISO form; other objects as JSON. */
  readonly headers?: Readonly<Record<string, unknown>> | undefined;
  /** For `ctx.message.key`. It becomes text as a header does. */
  readonly key?: unknown;
  /**
   * The partition, group or session within which the broker keeps order. It is an `ordered` job's
   * default partition.
   */
  readonly orderingKey?: string | undefined;
  /** The broker's own trace field, used if there is no valid `traceparent` header. */
  readonly traceparent?: unknown;
  /** Why the trigger cannot read it, if so. The message is then rejected. */
  readonly unreadable?: string | undefined;
  /** Sends it down the broker's dead-letter route. Without this, or if it fails, a rejected message is a failed job. */
  readonly deadLetter?: ((reason: string) => Promise<unknown>) | undefined;
}

/**
 * What has become of a message. `stored`: acknowledge it. `deadLettered`: its `deadLetter` has resolved. `released`:
 * the session is ending while the store is down, so leave it with the broker. Every later message is released too.
 */
export type Verdict = 'stored' | 'deadLettered' | 'released';

/** The engine, as one session of a trigger sees it. */
export interface Intake {
  /** Aborts when the instance stops, and when the session has ended. */
  readonly signal: AbortSignal;
  readonly logger: Logger;
  /** Says that the broker is reached. Call it again after `interrupted`. */
  connected(): void;
  /** Reports a fault from which the session is recovering by itself. */
  interrupted(error: unknown): void;
  /** Reports why messages that wait in the broker are not arriving. Call it with `undefined` once they are. */
  stalled(reason: string | undefined): void;
  /** Resolves once the store is not known to be down, or `signal` has aborted. Await it before each receive. */
  ready(): Promise<void>;
  /**
   * Stores a message. Calls share batches and are stored in the order made, so do not await one before the next, and
   * bound how many are open. It never rejects: while the store is down it stays pending, so keep the message locked.
   */
  store(message: BrokerMessage): Promise<Verdict>;
}

export type { TriggerReport } from '../cluster/trigger-report.js';
