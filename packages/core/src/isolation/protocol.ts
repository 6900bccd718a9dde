import type { EventEmitter } from 'node:events';
import { deserialize, serialize } from 'node:v8';
import { type BirpcReturn, createBirpc } from 'birpc';
import type { CarriedContext } from '../jobs/carried-context.js';
import type { Enqueued } from '../jobs/enqueue-types.js';
import type { RunningJob } from '../jobs/types.js';
import type { StepOptions, WaitForSignalOptions } from '../jobs/wait-types.js';
import { ignore } from '../support/async.js';
import type { LogLevel } from '../support/logger.js';
import { type ErrorClass, packError, type Serialised, unpack } from './serialised.js';

/** One run, as a child is told of it. Here and below, a job's values cross as their stored text. */
export interface Assignment {
  /** Tells this run's calls from those of an earlier one that has left a timer behind. */
  readonly run: number;
  readonly job: Omit<RunningJob, 'signal' | 'logger'>;
  readonly input: string;
  readonly version: number;
  readonly checkpoint: string;
  readonly maxPayloadBytes: number;
  /** The names of the instance's `types`. */
  readonly types: readonly string[];
  readonly context: CarriedContext | undefined;
}

/** What a handler returned, or why that cannot be kept, or what it threw. */
export type Ending = { readonly result: string } | { readonly lost: string } | { readonly thrown: Serialised };

/** A run's ending, and whether so much of `maxMemory` is still in use that the next job needs a new process. */
export type Report = Ending & { readonly usesTooMuchMemory: boolean };

/** A job to enqueue. Its schema and `partition`, which are code, have been applied in the child. */
export interface EnqueueRequest {
  readonly job: string | object;
  readonly input: string;
  /** The input's cost under each of the job's throttles, if any has one. */
  readonly costs?: readonly number[] | undefined;
  readonly options: object;
}

/** What a parent asks of its child. */
export interface ChildCalls {
  run(assignment: Assignment): Promise<Report>;
  /** A run that is `dropped` reports at once, and leaves its handler's promises pending. */
  abort(reason: Serialised, dropped: boolean): void;
  /** Answers once the handler has acted on all that it has been sent. */
  idle(): Promise<void>;
  /** Does the work of a step that has no stored result. */
  work(step: string, attempt: number | undefined): Promise<string>;
  abortWork(step: string, reason: Serialised): void;
  /** Checks a signal's data against the schema of the wait that has this id. */
  parseSignal(wait: string, data: string): Promise<{ data: string } | { problem: string }>;
}

/** What a child asks of its parent. The first argument is the assignment's `run`. */
export interface ParentCalls {
  ready(): void;
  log(run: number, level: LogLevel, fields: Serialised, message: string): void;
  reportProgress(run: number, percent: number, message: string | undefined): Promise<void>;
  emit(run: number, data: string, within: string | undefined): Promise<void>;
  beginWait(run: number, id: string): Promise<void>;
  endWait(run: number, id: string): Promise<void>;
  saveCheckpoint(run: number, state: string): Promise<void>;
  parentResults(run: number): Promise<string[]>;
  /** `step` is the child's id for it, and `within` that of the step around it. */
  step(
    run: number,
    name: string,
    step: string,
    within: string | undefined,
    options: StepOptions | undefined,
  ): Promise<string>;
  sleep(run: number, name: string, ms: number): Promise<void>;
  /** `wait` is the child's id for it, if the signal has a schema. */
  waitForSignal(
    run: number,
    name: string,
    signal: string,
    options: WaitForSignalOptions,
    wait: string | undefined,
  ): Promise<string | undefined>;
  /** Gives each job's result, or with `settle` its error. */
  invoke(
    run: number,
    name: string,
    requests: EnqueueRequest[],
    settle: boolean | undefined,
  ): Promise<(string | Serialised)[]>;
  /** The handler of a suspended job has gone on, this many milliseconds later. */
  continuedAfterDrop(id: string, after: number): void;
  enqueue(run: number, request: EnqueueRequest): Promise<Enqueued>;
  enqueueMany(run: number, requests: EnqueueRequest[]): Promise<Enqueued[]>;
}

/** Either end of Node's channel between a parent and its child. */
export interface Port extends Pick<EventEmitter, 'on'> {
  send(message: object, callback: () => void): unknown;
}

/** The other process's functions. */
export type Remote<TCalls extends object> = BirpcReturn<TCalls, object>;

/** The channel carries JSON, which is much quicker, and enough for an assignment and its result. The rest is cloned. */
const encodeMessage = (message: { m?: string; r?: { result?: unknown } }) =>
  message.m === 'run' || typeof message.r?.result === 'string' ? message : serialize(message).toString('base64');

const decodeMessage = (sent: unknown) => (typeof sent === 'string' ? deserialize(Buffer.from(sent, 'base64')) : sent);

/** Lets each end call the other. Messages without our envelope are the application's, such as PM2's `ready`. */
export function connect<TRemote extends object>(
  port: Port,
  local: ChildCalls | ParentCalls,
  known: readonly ErrorClass[] = [],
): Remote<TRemote> {
  const guarded = Object.entries(local).map(([name, call]) => [
    name,
    async (...args: unknown[]) => {
      try {
        return await call(...args);
      } catch (error) {
        throw packError(error);
      }
    },
  ]);
  return createBirpc<TRemote, object>(Object.fromEntries(guarded), {
    // A send fails only if the other process has gone, which its exit reports.
    post: (message) => void port.send({ nexjob: encodeMessage(message) }, ignore),
    on: (receive) => void port.on('message', (message) => message?.nexjob && receive(decodeMessage(message.nexjob))),
    deserialize: (message) => (message.e ? { ...message, e: unpack(message.e, known) } : message),
    timeout: -1,
  });
}
