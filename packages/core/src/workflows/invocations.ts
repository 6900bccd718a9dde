import type { Engine } from '../engine/engine.js';
import { type Entry, Records } from '../engine/records.js';
import type { Change } from '../engine/writer.js';
import { type FollowUp, readWaitTopic, waitTopic } from '../jobs/effects.js';
import { metaOf } from '../jobs/meta.js';
import type { InvokedOutcome } from '../jobs/notes.js';
import { cancel, isSuspended, resume } from '../jobs/transitions.js';
import { statusOf } from '../jobs/view.js';
import { isFinished, type StoredJob } from '../storage/rows.js';
import { chunks, unique } from '../support/lists.js';
import { everyUnder } from './descendants.js';

/** How many records one round of cancelling reads. */
const PAGE = 2000;
/** How many results that are too large to come with their rows are held at once. */
const LARGE_AT_ONCE = 8;
const BESIDE_A_FAILURE = 'A job that was invoked with it did not succeed';

/** An invoked job that has not been reported to its caller. */
export interface PendingCall {
  /** Whether the caller wants every outcome, so that a failure cancels nothing. */
  readonly settle?: true | undefined;
}

/** Retries those of these jobs that have ended without success, each in one write with its change from `alongside`. */
export type RetryJobs = (
  ids: readonly string[],
  alongside: (ids: readonly string[]) => Promise<Change[]>,
) => Promise<unknown>;

type Jobs = ReadonlyMap<string, StoredJob>;

/** A call's key is `caller:invocation:job`. Each part is an id, so the first parts are prefixes. */
const callerIn = (key: string) => key.split(':')[0]!;
export const invocationIn = (key: string): string => key.slice(0, key.lastIndexOf(':'));
export const invokedJobIn = (key: string): string => key.slice(key.lastIndexOf(':') + 1);

/** The invoked jobs whose ends a follow-up has yet to report. */
export const invokedJobsIn = ({ waits = [] }: FollowUp): string[] =>
  waits.map(readWaitTopic).flatMap(({ kind, key }) => (kind === 'call' ? invokedJobIn(key) : []));

/** A job that is gone has ended too. */
const hasEnded = (job: StoredJob | undefined) => !job || isFinished(job.state);

function outcomeOf(job: StoredJob | undefined, now: number): InvokedOutcome {
  if (!job) return { at: Math.floor(now), status: 'cancelled' };
  const status = statusOf(job);
  const { resultLost: lost, reason } = metaOf(job);
  const at = job.finishedAt;
  const partition = job.partition || undefined;
  if (status === 'failed' || status === 'expired' || status === 'cancelled') {
    return {
      at,
      status,
      partition,
      error: job.error || undefined,
      collateral: reason === BESIDE_A_FAILURE || undefined,
    };
  }
  return { at, partition, result: job.result || undefined, lost };
}

/**
 * An invocation is one call of `ctx.invoke` or `ctx.invokeMany`. Each of its jobs has a call record, which the job's end
 * turns into an outcome record, so that purging the job takes nothing away. There is no counter to contend for: the
 * caller is woken when no call is left, and moves the outcomes into its notes.
 */
export class Invocations {
  readonly calls: Records<PendingCall>;
  readonly outcomes: Records<InvokedOutcome>;

  constructor(private readonly engine: Pick<Engine, 'store' | 'writer'>) {
    this.calls = new Records(engine.store, 'call');
    this.outcomes = new Records(engine.store, 'outcome');
  }

  /** Stores the outcomes of calls whose jobs have ended. Like each method here, it returns those that need another look. */
  async report(keys: readonly string[], succeeded: Jobs): Promise<string[]> {
    const { store } = this.engine;
    const calls = [...(await this.calls.get(keys)).values()];
    const ids = calls.map(({ key }) => invokedJobIn(key));
    const jobs = await store.get(ids.filter((id) => !succeeded.has(id)));
    for (const id of ids) if (succeeded.has(id)) jobs.set(id, succeeded.get(id)!);
    const large = new Set(ids.filter((id) => jobs.has(id) && jobs.get(id)!.result === undefined));
    const isLarge = ({ key }: Entry<PendingCall>) => large.has(invokedJobIn(key));

    const missed = await this.storeOutcomes(
      calls.filter((call) => !isLarge(call)),
      jobs,
    );
    for (const some of chunks(calls.filter(isLarge), LARGE_AT_ONCE)) {
      const whole = await store.get(
        some.map(({ key }) => invokedJobIn(key)),
        { bodies: true },
      );
      missed.push(...(await this.storeOutcomes(some, whole)));
    }
    const asleep = new Set(await this.wakeCallers(unique(keys.map(invocationIn))));
    return [...missed, ...keys.filter((key) => asleep.has(invocationIn(key)))];
  }

  /** Wakes the suspended callers of invocations that have no call left. */
  async wakeCallers(invocations: readonly string[]): Promise<string[]> {
    const { store, writer } = this.engine;
    const pending = new Set((await this.calls.under(invocations, { limit: 1 })).map(({ key }) => invocationIn(key)));
    const complete = invocations.filter((invocation) => !pending.has(invocation));
    const callers = [...(await store.get(complete.map(callerIn))).values()].filter(isSuspended);
    const applied = await writer.commitEach(callers.map((job) => ({ moves: [resume(job, store.now())] })));
    const missed = new Set(callers.filter((_, index) => !applied[index]).map(({ id }) => id));
    return complete.filter((invocation) => missed.has(callerIn(invocation)));
  }

  /** Cancels the unfinished jobs of invocations in which one has failed. Their ends are reported as any other. */
  async cancelRest(invocations: readonly string[]): Promise<string[]> {
    const { store } = this.engine;
    const calls = await everyUnder(this.calls, invocations);
    const missed: string[] = [];
    for (const some of chunks(calls, PAGE)) {
      const jobs = await store.get(some.map(({ key }) => invokedJobIn(key)));
      const live = some.filter(({ key }) => !hasEnded(jobs.get(invokedJobIn(key))));
      const left = await this.changeEach(live, ({ key }) => {
        const job = jobs.get(invokedJobIn(key))!;
        return { moves: [cancel(job, metaOf(job), BESIDE_A_FAILURE, store.now())] };
      });
      missed.push(...left);
    }
    return unique(missed.map(invocationIn));
  }

  /** Cancels the unfinished jobs of callers that have ended, and deletes their records. */
  async abandon(callers: readonly string[]): Promise<string[]> {
    const { store } = this.engine;
    // The records are read before their callers. If a caller is retried meanwhile, it rewrites them and these guards fail.
    const calls = await everyUnder(this.calls, callers);
    const outcomes = await everyUnder(this.outcomes, callers);
    const current = await store.get([...calls, ...outcomes].map(({ key }) => callerIn(key)));
    const abandoned = ({ key }: { key: string }) => hasEnded(current.get(callerIn(key)));

    const missed: string[] = [];
    for (const some of chunks(calls.filter(abandoned), PAGE)) {
      const jobs = await store.get(some.map(({ key }) => invokedJobIn(key)));
      const left = await this.changeEach(some, (call) => {
        const job = jobs.get(invokedJobIn(call.key));
        const reason = `Its caller ${callerIn(call.key)} ended`;
        const moves = job && !isFinished(job.state) ? [cancel(job, metaOf(job), reason, store.now())] : [];
        return { moves, records: [this.calls.delete(call)] };
      });
      missed.push(...left);
    }
    const unread = await this.changeEach(outcomes.filter(abandoned), (entry) => ({
      records: [this.outcomes.delete(entry)],
    }));
    return unique([...missed, ...unread].map(callerIn));
  }

  /** Retries the jobs of an invocation that did not succeed, and has all of them reported afresh. */
  async reopen(invocation: string, ids: readonly string[], call: PendingCall, retryJobs: RetryJobs): Promise<void> {
    const { writer } = this.engine;
    const retried = new Set<string>();
    let left = ids;
    const attempt = async (): Promise<true | undefined> => {
      // These are read first, so their guards fail if the caller's earlier end cancels a job that was not retried.
      const changes = await this.restoreCalls(invocation, left, call);
      const others = left.filter((id) => !retried.has(id));
      // A retry applies even if the caller has ended again. So must its call, through which that end cancels it.
      await retryJobs(others, (some) => {
        for (const id of some) retried.add(id);
        return this.restoreCalls(invocation, some, call);
      });
      if (others.some((id) => retried.has(id))) return attempt();
      const applied = await writer.commitEach(changes);
      left = left.filter((_, index) => !applied[index]);
      return left.length === 0 || undefined;
    };
    await writer.untilApplied('invoke a job again', attempt);
  }

  private async restoreCalls(invocation: string, ids: readonly string[], call: PendingCall): Promise<Change[]> {
    const keys = ids.map((id) => `${invocation}:${id}`);
    const [pending, reported] = [await this.calls.get(keys), await this.outcomes.get(keys)];
    return keys.map((key) => {
      const outcome = reported.get(key);
      return {
        records: [this.calls.put(key, pending.get(key), call), ...(outcome ? [this.outcomes.delete(outcome)] : [])],
        followUp: { waits: [waitTopic('caller', callerIn(key)), waitTopic('call', key)] },
      };
    });
  }

  private async storeOutcomes(calls: readonly Entry<PendingCall>[], jobs: Jobs): Promise<string[]> {
    const { store } = this.engine;
    // A job that an operator has retried will be reported when it ends again.
    const ended = calls.filter(({ key }) => hasEnded(jobs.get(invokedJobIn(key))));
    return this.changeEach(ended, (call) => {
      const outcome = outcomeOf(jobs.get(invokedJobIn(call.key)), store.now());
      const stopsRest = outcome.status && !outcome.collateral && !call.value.settle;
      return {
        records: [this.calls.delete(call), this.outcomes.put(call.key, undefined, outcome)],
        followUp: stopsRest ? { waits: [waitTopic('failure', invocationIn(call.key))] } : undefined,
      };
    });
  }

  /** Stores a change for each record, and returns the keys of those for which another write came first. */
  private async changeEach<T>(entries: readonly Entry<T>[], changeOf: (entry: Entry<T>) => Change): Promise<string[]> {
    const applied = await this.engine.writer.commitEach(entries.map(changeOf));
    return entries.flatMap(({ key }, index) => (applied[index] ? [] : key));
  }
}
