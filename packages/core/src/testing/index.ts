/// <reference types="node" preserve="true" />

import * as v from 'valibot';
import { normalId } from '../control/queries.js';
import { waitOptions } from '../control/waiting.js';
import { WaitTimeoutError } from '../errors.js';
import type { Control, KeepingClasses, NexJob, NexJobOptions } from '../instance/api.js';
import { assemble } from '../instance/nexjob.js';
import type { AnyJob } from '../jobs/definition.js';
import type { InputOf, JobReference, ResultOf } from '../jobs/enqueue-types.js';
import { lendingWorker } from '../jobs/handler-waits.js';
import { specOf } from '../jobs/spec.js';
import type { Stored } from '../jobs/stored.js';
import type { JobSummary } from '../jobs/types.js';
import type { ClassesOf, ValueTypes } from '../jobs/value-types.js';
import { storageOn } from '../storage/memory/index.js';
import { MemoryData } from '../storage/memory/store.js';
import { isFinished } from '../storage/rows.js';
import { ignore } from '../support/async.js';
import { systemClock } from '../support/clock.js';
import { checkOptions, type Duration, duration, instant, LONGEST_DURATION } from '../support/options.js';
import { MovableClock } from './clock.js';
import { CodecMemo } from './codec-memo.js';
import { Driver } from './driver.js';
import { Handlers } from './handlers.js';
import { JobLog } from './job-log.js';
import { driven } from './watch.js';

/** `waitFor` gives up on a job that nothing will ever run, such as one in a paused queue. */
const LONGEST_WAIT = 400 * 86_400_000;

/** All that is due is driven by timers, so polls and heartbeats would only make a long `advance` slow. */
const TEST_SETTINGS = {
  runAhead: false,
  handleSignals: false,
  throttleStore: undefined,
  pollingInterval: LONGEST_DURATION / 4,
  heartbeatInterval: LONGEST_DURATION / 4,
  heartbeatTimeout: LONGEST_DURATION,
};

/** What `createTestNexJob` takes. An application's own options fit: its stores, clock and intervals are replaced. */
export interface TestNexJobOptions extends Partial<NexJobOptions> {
  /** Where the clock starts. The real time by default. */
  now?: Date | number | string | undefined;
  /** Decides the jitter of retries. 1 by default. */
  seed?: number | undefined;
  /** How much real time a handler's input and output may take before it is taken to hang. 2 seconds by default. */
  patience?: Duration | undefined;
}

/** An instance whose jobs run, and whose time passes, only during `runUntilIdle`, `advance`, `waitFor` and `watch`. */
export interface TestNexJob extends NexJob {
  /** Every job of this kind, or of any, that has been enqueued by anyone, oldest first, as it now is or ended. */
  enqueued<TJob extends JobReference>(job?: TJob): JobSummary<Stored<InputOf<TJob>>, Stored<ResultOf<TJob>>>[];
  /** Runs all that is due, and all that comes of it, without moving the clock. */
  runUntilIdle(): Promise<void>;
  /** Moves the clock, running each job, retry and schedule at its time on the way. */
  advance(duration: Duration): Promise<void>;
  /** The time on its clock. */
  now(): Date;
}

const testOptions = v.looseObject({
  now: v.optional(instant, () => systemClock.now()),
  seed: v.optional(v.number(), 1),
  patience: v.optional(duration, '2s'),
  jobs: v.optional(v.array(v.unknown()), []),
});

/** Has a job run in this process, where the test's mocks are. */
function underTest(job: unknown): AnyJob {
  const { execute, executeBatch, partition, onDeadLetter, isolation } = specOf(job, 'definition');
  if (!isolation) return job as AnyJob;
  const own = { execute, executeBatch, partition, onDeadLetter, isolation: undefined };
  return Object.create(job as AnyJob, Object.getOwnPropertyDescriptors(own));
}

/** The real engine on a memory store and a clock of its own. It needs neither `start()` nor `stop()`. */
export function createTestNexJob<TTypes extends ValueTypes>(
  options: TestNexJobOptions & { types: TTypes },
): KeepingClasses<ClassesOf<TTypes>> & TestNexJob;
export function createTestNexJob(options?: TestNexJobOptions): TestNexJob;
export function createTestNexJob(options: TestNexJobOptions = {}): TestNexJob {
  const { now, seed, patience, jobs, ...rest } = checkOptions('createTestNexJob', testOptions, options);
  const clock = new MovableClock(now, seed);
  const handlers = new Handlers(patience);
  const data = new MemoryData();
  const memo = new CodecMemo(handlers);
  const settings = {
    ...rest,
    ...TEST_SETTINGS,
    clock,
    // The memory store ignores a transaction, and so stores at once what the code under test would commit.
    storage: { ...storageOn(data), transactions: true },
    jobs: jobs.map(underTest),
  };
  const { nexjob, engine, node } = assemble(settings, (config) => ({
    ...config,
    codecs: config.codecs.map((codec) => memo.watch(codec)),
    track: (call, signal) => handlers.track(call, signal),
  }));
  const log = new JobLog(engine.events, data.jobs, engine.config, memo);
  const setRunning = (running: boolean) => node.worker?.setPaused(!running);
  const driver = new Driver(clock, handlers, { setRunning, nudge: () => engine.notifications.send('due') });

  setRunning(false);
  // A failure to start reaches the test through the calls that wait for it.
  const started = nexjob.start();
  started.catch(ignore);
  const afterStart =
    <TArgs extends unknown[], TResult>(call: (...args: TArgs) => Promise<TResult>) =>
    (...args: TArgs) =>
      started.then(() => call(...args));

  const advance = async (length: Duration) =>
    driver.reach({ until: clock.now() + checkOptions('advance: duration', duration, length) });

  // The engine's own wait looks every two seconds, which would be millions of looks in a long one.
  const waitFor: NexJob['waitFor'] = async (id, given = {}) => {
    const { timeout = LONGEST_WAIT, signal } = checkOptions('waitFor', waitOptions, given);
    const stored = normalId('waitFor', id) ?? '';
    const met = () => stopped || Boolean(signal?.aborted) || isFinished(data.jobs.find(stored)?.state ?? 'purged');
    if (!met()) await lendingWorker(stored, () => driver.reach({ until: clock.now() + timeout, met }));
    if (met()) return nexjob.waitFor(id, { signal });
    const { message } = await nexjob.control.explain(id);
    throw new WaitTimeoutError(`Job ${id} has not ended within ${timeout} ms: ${message}`);
  };

  let stopped = false;
  const stop: NexJob['stop'] = async (options) => {
    await started.catch(ignore);
    const stopping = nexjob.stop(options).finally(() => {
      stopped = true;
    });
    await Promise.all([stopping, driver.reach({ until: Infinity, met: () => stopped })]);
  };

  const drain: NexJob['drain'] = async (given) => {
    let ended = false;
    const draining = nexjob.drain(given).finally(() => {
      ended = true;
    });
    return (await Promise.all([draining, driver.reach({ until: Infinity, met: () => ended })]))[0];
  };

  const controls = Object.entries(nexjob.control).map(([name, call]) => [name, afterStart(call)]);
  return {
    ...nexjob,
    control: Object.fromEntries(controls) as Control,
    health: afterStart(nexjob.health),
    recurring: afterStart(nexjob.recurring),
    removeRecurring: afterStart(nexjob.removeRecurring),
    waitFor: afterStart(waitFor),
    watch: (id, given) =>
      driven(
        nexjob.watch(id, given),
        afterStart((met) => driver.reach({ until: clock.now() + LONGEST_WAIT, met })),
      ),
    drain: afterStart(drain),
    stop,
    [Symbol.asyncDispose]: stop,
    enqueued: ((job?: JobReference) =>
      log.of(
        job === undefined || typeof job === 'string' ? job : specOf(job, 'declaration').name,
      )) as TestNexJob['enqueued'],
    runUntilIdle: afterStart(() => advance(0)),
    advance: afterStart(advance),
    now: () => new Date(clock.now()),
  };
}
