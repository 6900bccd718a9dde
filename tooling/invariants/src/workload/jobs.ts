import {
  type BatchOptions,
  defineJob,
  type IBatchJob,
  type IJob,
  type JobContext,
  type JobDeclaration,
  type JobInfo,
  JobTimeoutError,
  NonRetryableError,
  RetryAfterError,
  SnoozeError,
  type Throttle,
} from '@nexjob/core';
import type { End, Limit } from '../ledger.js';
import { flow } from './flow.js';
import { HOLD, type Host, RAISED, type Script } from './host.js';
import { offer } from './offer.js';

/** A handler's error. Its message is the run that threw it. */
export class ScriptedError extends Error {
  override readonly name = 'ScriptedError';
}

type Traits = Omit<JobDeclaration<Script, string>, 'name'>;

function traitsAt({ scale = 1, longestWork }: Host) {
  const partition = ({ tenant }: Script) => tenant;
  const cost = ({ work }: Script) => 1 + (work % 6);
  const gateway: Throttle = { resource: 'gateway', maxConcurrent: 2 * scale, scope: 'cluster' };
  const quota: Throttle = { resource: 'quota', rate: { limit: 3 * scale, per: 500 }, scope: 'cluster' };
  return {
    plain: {},
    timed: { timeout: 10 * longestWork + 500 },
    durable: {},
    flow: {},
    idler: {},
    child: {},
    tick: {},
    fragile: { queue: 'fragile' },
    local: { throttle: [{ resource: 'disk', maxConcurrent: scale }] },
    limited: { throttle: [gateway] },
    rated: { throttle: [quota] },
    both: { queue: 'other', throttle: [quota, gateway] },
    tenant: { partition, throttle: [{ resource: 'tenant', maxConcurrent: 1, perPartition: true, scope: 'cluster' }] },
    debounced: { debounce: { key: partition, wait: 30, maxWait: 100 } },
    batched: { partition, throttle: [gateway], batch: { size: 3 * scale, wait: 100 } },
    ordered: { queue: 'other', partition, ordered: true },
    strict: { queue: 'webhooks', partition, ordered: { onFailure: 'hold' } },
    webhook: { queue: 'webhooks', partition },
    costly: {
      partition,
      throttle: [
        { resource: 'tokens', rate: { limit: 20 * scale, per: 500 }, scope: 'cluster', cost },
        { resource: 'memory', maxConcurrent: 6, perPartition: true, scope: 'cluster', cost },
      ],
    },
  } satisfies Record<string, Traits>;
}

/** The name of one of the workload's jobs. */
export type Kind = keyof ReturnType<typeof traitsAt>;

/** The workload's jobs, by name. */
export type Jobs = Record<Kind, IJob<Script, string> | IBatchJob<Script, string>>;

const limitsOf = (host: Host, { throttle }: Traits, script: Script) =>
  throttle?.map(({ resource, maxConcurrent, rate, perPartition, scope, cost }): Limit => {
    const { tenant } = script;
    const raised = resource === 'tenant' && tenant === RAISED.partition;
    const name = [resource, perPartition && tenant, scope !== 'cluster' && host.node].filter(Boolean).join('/');
    return rate
      ? { resource: name, limit: rate.limit, per: Number(rate.per), cost: cost?.(script) }
      : { resource: name, limit: raised ? RAISED.maxConcurrent : maxConcurrent!, cost: cost?.(script) };
  });

/** Jobs that do as their input says, and enter all of it in the ledger. `freeLine` deletes a job that holds its line. */
export function defineJobs(host: Host, freeLine: (id: string) => Promise<void>): Jobs {
  const { node, record } = host;
  let runs = 0;

  async function step(ctx: JobContext, run: string, name: string, work: number) {
    await ctx.step(name, async () => {
      record({ type: 'step', run, name, at: host.now(), stored: false });
      await host.sleep(work);
    });
    record({ type: 'step', run, name, at: host.now(), stored: true });
  }

  async function perform(script: Script, ctx: JobContext, run: string) {
    const { work, tenant, twist, failures = 0 } = script;
    if (ctx.name === 'child') {
      const results = await ctx.parentResults<(string | undefined)[]>();
      record({ type: 'inheritance', run, results: results.map((result) => result ?? null) });
    }
    if (ctx.name === 'idler') await ctx.waitForSignal('never', 'never');
    if (ctx.name === 'flow') await flow(host, script, ctx, run);
    else if (ctx.name === 'durable') {
      await step(ctx, run, 'before', work);
      await ctx.sleep('rest', 200);
      await step(ctx, run, 'after', work);
    } else if (work > 0) await host.sleep(work);

    if (twist === 'snooze' && ctx.checkpoint === undefined) {
      await ctx.saveCheckpoint('snoozed');
      throw new SnoozeError(100);
    }
    if (twist === 'spawn') {
      const input = { ref: `${run}+`, work, tenant };
      await offer(host, [{ ref: input.ref }], async () => [await ctx.enqueue(jobs.plain, input)]);
    }
    if (twist === 'hang' && ctx.name === 'timed' && ctx.attempt === 1 && !ctx.signal.aborted) {
      await new Promise((resolve) => ctx.signal.addEventListener('abort', resolve));
    }
    if (twist === 'hold' && ctx.name === 'webhook' && ctx.attempt === 1 && !ctx.signal.aborted) {
      record({ type: 'hold', node, tenant, from: host.now(), to: host.now() + HOLD });
      throw new RetryAfterError(HOLD, run, { hold: 'partition' });
    }
    if (twist === 'fatal') throw new NonRetryableError(run);
    if (ctx.attempt <= failures) throw new ScriptedError(run);
  }

  const retry = { maxAttempts: 4, initialDelay: 50 };

  async function onDeadLetter({ id, name, input }: JobInfo<Script>) {
    await host.sleep(input.work);
    record({ type: 'deadLetter', id, node, at: host.now() });
    if (name === 'strict') await freeLine(id);
  }

  /** Each item is a run of its own, and the first stands for the batch under its limits. A `fatal` one makes the batch throw. */
  const defineBatch = (name: string, traits: Traits, batch: BatchOptions) =>
    defineJob<Script, string>({
      name,
      ...traits,
      batch,
      retry,
      onDeadLetter,
      async executeBatch(items, { signal }) {
        const names = items.map(() => `${node}#${++runs}`);
        for (const [index, { id, attempt, maxAttempts, input }] of items.entries()) {
          const limits = index === 0 ? limitsOf(host, traits, input) : undefined;
          const within = { name: names[0]!, size: batch.size, partition: input.tenant };
          record({
            type: 'start',
            run: names[index]!,
            id,
            node,
            attempt,
            maxAttempts,
            at: host.now(),
            limits,
            batch: within,
          });
        }
        const end = (run: string, how: End['how']) => record({ type: 'end', run, at: host.now(), how });
        signal.addEventListener('abort', () => {
          for (const run of names) end(run, 'aborted');
        });
        await host.sleep(items[0]!.input.work);
        const throws = items.some(({ input }) => input.twist === 'fatal');
        const results = items.map(({ input, attempt }, index) => {
          const run = names[index]!;
          const fails = throws || attempt <= (input.failures ?? 0);
          end(run, fails ? 'threw' : 'returned');
          return fails ? new ScriptedError(run) : run;
        });
        if (throws) throw new Error('An item spoilt the batch');
        return results;
      },
    });

  const define = (name: string, traits: Traits) =>
    defineJob<Script, string>({
      name,
      ...traits,
      retry,
      onDeadLetter,
      async execute(script, ctx) {
        const run = `${node}#${++runs}`;
        const { id, attempt, maxAttempts, signal } = ctx;
        const limits = limitsOf(host, traits, script);
        const { tenant } = script;
        const line = traits.ordered ? `${name}/${tenant}` : undefined;
        const holdsLine = name === 'strict' || undefined;
        const debounced = traits.debounce && { debounce: script.tenant, edit: script.edit };
        record({
          type: 'start',
          run,
          id,
          node,
          attempt,
          maxAttempts,
          at: host.now(),
          ...debounced,
          limits,
          line,
          tenant,
          holdsLine,
        });
        const end = (how: End['how']) => record({ type: 'end', run, at: host.now(), how });
        signal.addEventListener('abort', () =>
          end(ctx.suspended ? 'yielded' : signal.reason instanceof JobTimeoutError ? 'timedOut' : 'aborted'),
        );
        try {
          await perform(script, ctx, run);
        } catch (error) {
          end(error instanceof SnoozeError ? 'yielded' : 'threw');
          throw error;
        }
        end('returned');
        return run;
      },
    });

  const entries = Object.entries(traitsAt(host)).map(([name, traits]: [string, Traits]) => [
    name,
    traits.batch ? defineBatch(name, traits, traits.batch) : define(name, traits),
  ]);
  const jobs: Jobs = Object.fromEntries(entries);
  return jobs;
}
