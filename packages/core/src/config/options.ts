import * as v from 'valibot';
import { ConfigurationError } from '../errors.js';
import type { AnyJob, Middleware } from '../jobs/definition.js';
import type { CheckedHooks, Hooks } from '../jobs/hooks.js';
import { queueName } from '../jobs/spec.js';
import { typesOption, type ValueTypes } from '../jobs/value-types.js';
import type { Storage } from '../storage/contract.js';
import type { ThrottleStore } from '../storage/throttle-store.js';
import { type Clock, systemClock } from '../support/clock.js';
import { consoleLogger, type Logger } from '../support/logger.js';
import {
  byName,
  callback,
  checkOptions,
  type Duration,
  duration,
  objectWith,
  positiveDuration,
  wholeNumber,
} from '../support/options.js';
import { type Codec, codecOption } from './codec.js';
import { HOOK_FIELDS, hooksOf } from './hooks.js';
import { type ExecutionWindow, executionWindow } from './window.js';

/** An error class, or a function that says whether an error counts. */
export type ErrorMatcher = (abstract new (...args: never[]) => Error) | ((error: Error) => boolean);

/** Stops a queue while the service behind it is down, so that the backlog keeps its attempts. */
export interface CircuitBreakerOptions {
  /** Gives each partition a circuit of its own, so that one tenant's failures stop no other. */
  perPartition?: boolean | undefined;
  /** Failures in a row, on one node, that open the circuit. 5 by default. */
  consecutiveFailuresThreshold?: number | undefined;
  /** How long it first stays open. 1 minute by default. */
  openDuration?: Duration | undefined;
  /** Each reopening lasts this many times longer. 2 by default. */
  backoffMultiplier?: number | undefined;
  /** 15 minutes by default. */
  maxOpenDuration?: Duration | undefined;
  /** Jobs at once, in the whole cluster, while it recovers. 2 by default. */
  recoveryConcurrency?: number | undefined;
  /** 2 minutes by default. */
  recoveryDuration?: Duration | undefined;
  /** Which errors count. All of them by default. */
  breakOn?: readonly ErrorMatcher[] | undefined;
}

/** How a node serves one queue. */
export interface QueueOptions {
  /** The most of this node's workers that the queue may use. */
  workers?: number | undefined;
  /** The queue's share of job starts while several queues have work. 1 by default. */
  weight?: number | undefined;
  window?: ExecutionWindow | undefined;
  circuitBreaker?: CircuitBreakerOptions | undefined;
}

/** How long finished jobs are kept. 0 keeps them for ever. */
export interface RetentionOptions {
  /** 7 days by default. */
  succeeded?: Duration | undefined;
  /** 30 days by default. */
  failed?: Duration | undefined;
  /** Jobs that failed by running out of attempts. 60 days by default. */
  deadLetter?: Duration | undefined;
  /** 7 days by default. */
  expired?: Duration | undefined;
  /** 7 days by default. */
  cancelled?: Duration | undefined;
  /** How often a node purges. 1 hour by default. */
  interval?: Duration | undefined;
  /** Jobs deleted by each statement. 1,000 by default. */
  batchSize?: number | undefined;
}

/** The options of the engine itself. */
export interface EngineOptions extends Hooks {
  /** Where jobs are kept. */
  storage: Storage;
  /** The jobs that this instance can run. */
  jobs?: readonly AnyJob[] | undefined;
  /** The queues that it serves. By default, those that `jobs` and `triggers` name. */
  queues?: readonly string[] | undefined;
  queueOptions?: Readonly<Record<string, QueueOptions>> | undefined;
  /** How many jobs it runs at once. 10 by default; 0 runs none. */
  workers?: number | undefined;
  /** Executions in all, for a job that does not say. 10 by default. */
  maxAttempts?: number | undefined;
  /** The wait after a failed attempt (counted from 1), for a job that does not say. */
  retryDelay?: ((attempt: number) => Duration) | undefined;
  /** The longest that `stop()` takes. 30 seconds by default. */
  shutdownTimeout?: Duration | undefined;
  /** Whether SIGTERM and SIGINT stop a started instance gracefully. True by default. */
  handleSignals?: boolean | undefined;
  /** 5 seconds by default. */
  heartbeatInterval?: Duration | undefined;
  /** The longest that a silent node keeps its jobs. 5 minutes by default. */
  heartbeatTimeout?: Duration | undefined;
  /** How long a node's connection must stay gone before its jobs are rescued. 20 seconds by default. */
  disconnectTimeout?: Duration | undefined;
  /** How often a node looks for work that no wake-up told it of. 2 seconds by default, or 500 ms while none arrive. */
  pollingInterval?: Duration | undefined;
  /** How long an aborted handler keeps its worker. 10 seconds by default. */
  abortGracePeriod?: Duration | undefined;
  /** How long a call waits for a store that is down. 10 seconds by default. */
  storageTimeout?: Duration | undefined;
  retention?: RetentionOptions | undefined;
  /** How many of a job's latest log lines are kept. 200 by default. */
  maxJobLogLines?: number | undefined;
  /** The largest input, result, checkpoint or step result. 4 MiB by default. */
  maxPayloadBytes?: number | undefined;
  /** Whether quick jobs are claimed some milliseconds before a worker is free. True by default. */
  runAhead?: boolean | undefined;
  /** Encodes inputs, results, logs and all other data of jobs before it is stored, such as `encryption(...)`. */
  codec?: Codec | undefined;
  /** Classes whose instances come back from the store as instances. Any other instance comes back as its data. */
  types?: ValueTypes | undefined;
  /** Wraps every run, the first outermost. */
  middleware?: readonly Middleware[] | undefined;
  /** Shares throttles through another server than the main store. */
  throttleStore?: ThrottleStore | undefined;
  /** Warnings and errors go to the console by default. */
  logger?: Logger | undefined;
  /** The source of time, timers and chance, for simulations. */
  clock?: Clock | undefined;
}

export const workerCount = wholeNumber(1, 100_000);
export const queueWeight = v.pipe(v.number(), v.finite('must be finite'), v.gtValue(0, 'must be greater than zero'));

const circuitBreaker = v.strictObject({
  perPartition: v.optional(v.boolean(), false),
  consecutiveFailuresThreshold: v.optional(wholeNumber(1), 5),
  openDuration: v.optional(positiveDuration, '1m'),
  backoffMultiplier: v.optional(v.pipe(v.number(), v.minValue(1, 'must be at least 1')), 2),
  maxOpenDuration: v.optional(positiveDuration, '15m'),
  recoveryConcurrency: v.optional(wholeNumber(1), 2),
  recoveryDuration: v.optional(duration, '2m'),
  breakOn: v.optional(v.array(callback<ErrorMatcher>()), []),
});

/** A breaker's options, with their defaults. */
export type BreakerConfig = v.InferOutput<typeof circuitBreaker>;

/** What governs a circuit that an operator trips on a queue with no breaker. */
export const DEFAULT_BREAKER: BreakerConfig = v.parse(circuitBreaker, {});

export const ENGINE_FIELDS = {
  ...HOOK_FIELDS,
  storage: objectWith<Storage>(['connect', 'faultOf'], 'must be a storage, such as postgresStorage(...)'),
  jobs: v.optional(v.array(v.unknown()), []),
  queues: v.optional(v.array(queueName)),
  queueOptions: byName(
    queueName,
    v.strictObject({
      workers: v.optional(workerCount),
      weight: v.optional(queueWeight),
      window: v.optional(executionWindow),
      circuitBreaker: v.optional(circuitBreaker),
    }),
  ),
  workers: v.optional(wholeNumber(0, 100_000), 10),
  maxAttempts: v.optional(wholeNumber(1), 10),
  retryDelay: v.optional(callback<(attempt: number) => unknown>()),
  shutdownTimeout: v.optional(duration, '30s'),
  handleSignals: v.optional(v.boolean(), true),
  heartbeatInterval: v.optional(positiveDuration),
  heartbeatTimeout: v.optional(positiveDuration, '5m'),
  disconnectTimeout: v.optional(duration, '20s'),
  pollingInterval: v.optional(positiveDuration),
  abortGracePeriod: v.optional(duration, '10s'),
  storageTimeout: v.optional(positiveDuration, '10s'),
  retention: v.optional(
    v.strictObject({
      succeeded: v.optional(duration, '7d'),
      failed: v.optional(duration, '30d'),
      deadLetter: v.optional(duration, '60d'),
      expired: v.optional(duration, '7d'),
      cancelled: v.optional(duration, '7d'),
      interval: v.optional(positiveDuration, '1h'),
      batchSize: v.optional(wholeNumber(1, 10_000), 1000),
    }),
    {},
  ),
  maxJobLogLines: v.optional(wholeNumber(0, 1000), 200),
  maxPayloadBytes: v.optional(wholeNumber(1, 64 * 1024 * 1024), 4 * 1024 * 1024),
  runAhead: v.optional(v.boolean(), true),
  codec: v.optional(codecOption),
  types: typesOption,
  middleware: v.optional(v.array(callback<Middleware>()), []),
  throttleStore: v.optional(
    objectWith<ThrottleStore>(['connect'], 'must be a throttle store, such as redisThrottle(...)'),
  ),
  logger: v.optional(objectWith<Logger>(['debug', 'info', 'warn', 'error'], "must have pino's methods"), consoleLogger),
  clock: v.optional(objectWith<Clock>(['now', 'elapsed', 'after', 'defer', 'random'], 'must be a clock'), systemClock),
};

/** The engine's options, checked, with durations in milliseconds and every default filled in. */
export interface Config extends Omit<Checked, keyof Hooks>, CheckedHooks {
  readonly heartbeatInterval: number;
  readonly codecs: readonly Codec[];
  /** Wraps each call of the application's code. The test kit has its clock wait for them. */
  readonly track?: <T>(call: () => T, signal?: AbortSignal) => Promise<Awaited<T>>;
}

type Checked = v.InferOutput<v.StrictObjectSchema<typeof ENGINE_FIELDS, undefined>>;

/** Settles the options that depend on each other. */
export function configOf(checked: Checked, plugins: readonly { name: string; codec?: unknown }[]): Config {
  const { heartbeatTimeout, heartbeatInterval = Math.min(5000, Math.ceil(heartbeatTimeout / 4)) } = checked;
  if (heartbeatTimeout < 2 * heartbeatInterval) {
    throw new ConfigurationError('createNexJob: "heartbeatTimeout" must be at least twice "heartbeatInterval"');
  }
  const pluginCodecs = plugins.flatMap(({ name, codec }) =>
    codec ? checkOptions(`Plugin ${JSON.stringify(name)}: codec`, codecOption, codec) : [],
  );
  const codecs = checked.codec ? [...pluginCodecs, checked.codec] : pluginCodecs;
  return { ...checked, ...hooksOf(checked, plugins), codecs, heartbeatInterval };
}
