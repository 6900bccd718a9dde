import { fork } from 'node:child_process';
import { once } from 'node:events';
import {
  type BrokerMessage,
  createNexJob,
  defineJob,
  type Intake,
  type JobContext,
  type NexJob,
  type NexJobOptions,
  type Trigger,
  type TriggerOptions,
} from '@nexjob/core';
import { systemClock } from '@nexjob/core/storage';
import { type TestContext, test, vi } from 'vitest';
import type { MakeTrigger, TestMessage, TestSource, TriggerAdapter, Wanted } from './adapter.js';
import { FaultyStorage, type Method, storesJobs } from './faulty-storage.js';

const silent = { debug() {}, info() {}, warn() {}, error() {} };

/** Waits until `check` no longer throws. */
export const eventually = <T>(check: () => T | Promise<T>): Promise<T> =>
  vi.waitFor(check, { timeout: 50_000, interval: 50 });

/** `count` different texts. */
export const numbered = (count: number, prefix = 'm'): string[] =>
  Array.from({ length: count }, (_, index) => `${prefix}${String(index).padStart(4, '0')}`);

/** How to start an instance. */
interface NodeOptions extends Partial<TriggerOptions> {
  readonly instance?: Partial<NexJobOptions>;
  /** Messages are stored, but the trigger is told to leave them with the broker. */
  readonly withoutAcknowledging?: boolean;
}

/** One test's source, store and instances. */
export class Rig {
  readonly storage = new FaultyStorage();
  /** Every run of `job`. */
  readonly runs: { input: string; ctx: JobContext }[] = [];
  readonly job = defineJob({ name: 'handle', execute: (input: string, ctx) => void this.runs.push({ input, ctx }) });
  /** Every message that a trigger has handed to the engine. */
  readonly handed: BrokerMessage[] = [];
  /** An instance that only looks. */
  readonly observer = createNexJob({ storage: this.storage, logger: silent });
  private readonly cleanUps: (() => unknown)[] = [() => this.observer.stop()];

  constructor(
    private readonly adapter: TriggerAdapter,
    readonly source: TestSource,
    private readonly makeTrigger: MakeTrigger,
  ) {}

  /** The inputs of `runs`, sorted. */
  get inputs(): string[] {
    return this.runs.map(({ input }) => input).sort();
  }

  /** The identity that a user would name on a broker that has none. */
  get keyed(): TriggerOptions['enqueue'] {
    return this.adapter.identifies ? {} : { idempotencyKey: ({ body }) => body };
  }

  publish(messages: readonly (string | TestMessage)[]): Promise<void> {
    return this.source.publish(messages.map((each) => (typeof each === 'string' ? { body: Buffer.from(each) } : each)));
  }

  /** The inputs of all stored jobs, sorted. */
  async stored(): Promise<unknown[]> {
    return (await this.observer.findJobs({ limit: 1000 })).jobs.map(({ input }) => input).sort();
  }

  async start({ instance, withoutAcknowledging, ...options }: NodeOptions = {}): Promise<NexJob> {
    const trigger = this.makeTrigger(this.source.settings, { job: this.job, ...options });
    const watch = (intake: Intake): Intake => ({
      ...intake,
      store: async (message) => {
        this.handed.push(message);
        const verdict = await intake.store(message);
        if (!withoutAcknowledging) return verdict;
        if (!intake.signal.aborted) await once(intake.signal, 'abort');
        return 'released';
      },
    });
    const watched: Trigger = { ...trigger, run: (intake) => trigger.run(watch(intake)) };
    const nexjob = createNexJob({
      storage: this.storage,
      triggers: [watched],
      logger: silent,
      handleSignals: false,
      storageTimeout: 300,
      ...instance,
    });
    this.cleanUps.push(nexjob.stop);
    await nexjob.start();
    return nexjob;
  }

  /** Runs the trigger in a child process. With `killOnStore`, that dies as its first jobs are stored. */
  async fork({ killOnStore = false } = {}) {
    const store = await this.storage.connect({ clock: systemClock, logger: silent, timeout: 10_000 });
    const { module, identifies } = this.adapter;
    const plan = { module: module.href, settings: this.source.settings, job: this.job.name, keyed: !identifies };
    const child = fork(new URL('../dist/child.js', import.meta.url), [JSON.stringify(plan)], {
      execArgv: [],
      serialization: 'advanced',
    });
    const exit = once(child, 'exit').then(([code, signal]) => code ?? signal);
    this.cleanUps.push(() => child.kill('SIGKILL'));
    await new Promise((started, failed) => {
      void exit.then((how) => failed(new Error(`The child process ended with ${how}`)));
      child.on('message', async ([call, method, args]: [number, Method | 'started', unknown[]]) => {
        if (method === 'started') return started(undefined);
        if (child.killed && killOnStore) return;
        const answer = await Reflect.apply(store[method]!, store, args);
        if (killOnStore && storesJobs(method, args)) child.kill('SIGKILL');
        else child.send([call, answer], () => {});
      });
    });
    return { exit, stop: () => child.kill('SIGTERM') };
  }

  async close(): Promise<void> {
    this.storage.fault = undefined;
    await this.source.resume?.();
    await Promise.all(this.cleanUps.map((cleanUp) => cleanUp()));
    await this.source.close?.();
  }
}

/** Declares one test, which gets a rig of its own. */
export type Scenario = (name: string, wanted: Wanted, run: (rig: Rig, context: TestContext) => Promise<void>) => void;

/** The way to declare an adapter's tests. */
export const scenarioFor =
  (adapter: TriggerAdapter): Scenario =>
  (name, wanted, run) =>
    test.concurrent(name, { timeout: 120_000 }, async (context) => {
      const makeTrigger: MakeTrigger = (await import(adapter.module.href)).default;
      const rig = new Rig(adapter, await adapter.createSource(wanted), makeTrigger);
      try {
        await run(rig, context);
      } finally {
        await rig.close();
      }
    });
