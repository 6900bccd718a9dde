import { availableParallelism } from 'node:os';
import { createPostgresBackend, FlowProducer, Queue, Worker } from 'bullmq';
import { namespace } from '../workload/jobs.mjs';
import { debounceWait, keyOf, retryDelay, tenantOf } from '../workload/shape.mjs';

const name = 'bench';

// With many more connections than cores, its statements contend and it slows down.
const poolSize = availableParallelism() + 1;

const backends = {
  postgres: (url) => [
    { connection: { connectionString: url, schema: namespace, migrate: true, max: poolSize } },
    createPostgresBackend,
  ],
  redis: (url) => [{ connection: { url }, prefix: namespace }],
};

/** Gives a job its own options, if it needs any. */
function extrasOf({ keys, delay, failing, debounceKeys }) {
  if (debounceKeys) {
    const replacing = { ttl: debounceWait, extend: true, replace: true };
    return (input) => ({ delay: debounceWait, deduplication: { id: tenantOf(input, debounceKeys), ...replacing } });
  }
  if (keys) return (input) => ({ jobId: keyOf(input) });
  if (delay) return () => ({ delay });
  if (failing) return () => ({ attempts: 2, backoff: retryDelay });
}

export async function connect(settings) {
  const { store, url, workers, limit, workflows } = settings;
  const [options, backend] = backends[store](url);
  const ready = (part) => part.waitUntilReady().then(() => part);
  const queue = await ready(new Queue(name, options, backend));
  if (limit) await queue.setGlobalConcurrency(limit);
  const flows = workflows ? await ready(new FlowProducer(options, backend)) : undefined;
  const node = (data) => ({ name, queueName: name, data });
  const extras = extrasOf(settings);
  let worker;

  return {
    enqueue: (input) => queue.add(name, input, extras?.(input)),
    enqueueMany: (inputs) => queue.addBulk(inputs.map((data) => ({ name, data, opts: extras?.(data) }))),
    // A flow is a tree, so many jobs cannot wait for one: BullMQ is spared that half of the work.
    async enqueueFanOut(first, branches, last) {
      await queue.add(name, first);
      await flows.add({ ...node(last), children: branches.map(node) });
    },
    async work(handle) {
      worker = await ready(new Worker(name, (job) => handle(job.data), { ...options, concurrency: workers }, backend));
    },
    isProcessing: async () => (await queue.getActiveCount()) > 0,
    async counts() {
      const { completed, ...others } = await queue.getJobCounts();
      return { succeeded: completed, other: Object.values(others).reduce((sum, count) => sum + count) };
    },
    close: () => Promise.all([worker, flows, queue].map((part) => part?.close())),
  };
}
