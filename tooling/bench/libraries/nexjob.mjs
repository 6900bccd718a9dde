import { importWorkspacePackage } from '../runner/workspace.mjs';
import { namespace } from '../workload/jobs.mjs';
import { debounceWait, keyOf, retryDelay, tenantOf } from '../workload/shape.mjs';

const { createNexJob, defineJob, encryption } = await importWorkspacePackage('packages/core');

/** Each is given the package in packages/ that has the store's name. */
const storages = {
  mongodb: ({ mongoStorage }, url) => mongoStorage({ url, database: namespace }),
  postgres: ({ postgresStorage }, url) => postgresStorage({ connectionString: url, schema: namespace }),
  redis: ({ redisStorage }, url) => redisStorage({ url, prefix: namespace }),
  sqlite: ({ sqliteStorage }, path) => sqliteStorage({ path }),
  sqlserver: ({ sqlServerStorage }, url) => sqlServerStorage({ connectionString: url, schema: namespace }),
};

/** The fields that the options add to the job's definition. */
const policyOf = ({ limit, orderedKeys, failing, partition, debounceKeys }) => ({
  ...(limit && { throttle: [{ resource: 'downstream', maxConcurrent: limit, scope: 'cluster' }] }),
  ...(orderedKeys && { partition: (input) => tenantOf(input, orderedKeys), ordered: true }),
  ...(failing && { retry: { initialDelay: retryDelay } }),
  ...(partition && { partition }),
  ...(debounceKeys && { debounce: { key: (input) => tenantOf(input, debounceKeys), wait: debounceWait } }),
});

const storageAt = async (store, url) => storages[store](await importWorkspacePackage(`packages/${store}`), url);

// No peer prints a line for each job.
const logger = { debug() {}, info() {}, warn() {}, error: console.error };

/** The model for the adapters of durable execution, which scenarios/workflows.mjs describes. */
async function connectWorkflow({ store, url, workers, workflow: { steps = 0, children, signal, onWait, onEnd } }) {
  const child = defineJob({ name: 'child', execute: (n) => n });
  async function execute(n, ctx) {
    for (let step = 0; step < steps; step++) await ctx.step(`step ${step}`, () => step);
    if (children) await ctx.invokeMany('children', child, Array(children).fill(n));
    if (signal) {
      onWait(n);
      await ctx.waitForSignal('go', 'go', { key: n });
    }
    onEnd(n);
  }
  const parent = defineJob({ name: 'parent', execute });
  const nexjob = createNexJob({ storage: await storageAt(store, url), jobs: [parent, child], workers, logger });
  await nexjob.start();
  return {
    start: (n) => nexjob.enqueue(parent, n),
    signal: (n) => nexjob.sendSignal('go', n, { key: n }),
    close: () => nexjob.stop(),
  };
}

/** The model for every adapter. A peer's needs only the methods and options that its scenarios use. */
export async function connect(options) {
  if (options.workflow) return connectWorkflow(options);
  const { store, url, workers, keys, delay, steps, batchOf, encrypted, triggerFor } = options;
  let handler;
  async function withSteps(input, ctx) {
    for (let step = 0; step < steps; step++) await ctx.step(`step ${step}`, () => step);
    return handler(input);
  }
  const job = defineJob({
    name: 'bench',
    ...policyOf(options),
    ...(batchOf
      ? {
          batch: { size: batchOf, wait: 500 },
          executeBatch: (items) => Promise.all(items.map(({ input }) => handler(input))),
        }
      : { execute: steps ? withSteps : (input) => handler(input) }),
  });
  const nexjob = createNexJob({
    storage: await storageAt(store, url),
    jobs: [job],
    triggers: triggerFor ? [await triggerFor(job)] : [],
    workers,
    codec: encrypted && encryption({ keys: { bench: Buffer.alloc(32, 1) }, current: 'bench' }),
    logger,
  });

  /** Whether any job is claimed and has no stored outcome. Polled while the clock runs, so it must be cheap. */
  const isProcessing = async () =>
    (await nexjob.findJobs({ queue: 'default', status: 'processing', limit: 1 })).jobs.length > 0;
  // The first call connects and migrates, which no library is timed on.
  await isProcessing();

  const shared = delay ? { delay } : undefined;
  const keyed = (input) => ({ job, input, idempotencyKey: keyOf(input) });
  return {
    nexjob,
    isProcessing,
    enqueue: (input) => nexjob.enqueue(job, input),
    enqueueMany: (inputs) => (keys ? nexjob.enqueueMany(inputs.map(keyed)) : nexjob.enqueueMany(job, inputs, shared)),
    enqueueFanOut(first, branches, last) {
      const middle = Object.fromEntries(
        branches.map((input) => [`branch${input.n}`, { job, input, after: ['first'] }]),
      );
      return nexjob.enqueueGraph({
        first: { job, input: first },
        ...middle,
        last: { job, input: last, after: Object.keys(middle) },
      });
    },
    /** Starts the workers, which call `handle(input)`. */
    work(handle) {
      handler = handle;
      return nexjob.start();
    },
    /** How many stored jobs have succeeded (undefined where no history is kept), and how many have not. */
    async counts() {
      const totals = { succeeded: 0, other: 0 };
      for (const [status, count] of Object.values(await nexjob.counts()).flatMap(Object.entries)) {
        totals[status === 'succeeded' ? 'succeeded' : 'other'] += count;
      }
      return totals;
    },
    close: () => nexjob.stop(),
  };
}
