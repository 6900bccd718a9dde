import Queue from 'bee-queue';
import { namespace } from '../workload/jobs.mjs';
import { keyOf, retryDelay } from '../workload/shape.mjs';

export async function connect({ url, workers, keys, delay, failing }) {
  // `storeJobs` is a cache of job objects in the process, for events; the history in Redis is kept.
  const events = { getEvents: false, sendEvents: false, storeJobs: false };
  const queue = new Queue('bench', {
    redis: { url },
    prefix: namespace,
    activateDelayedJobs: Boolean(delay),
    ...events,
  });
  await queue.ready();

  function create(input) {
    const job = queue.createJob(input);
    if (keys) job.setId(keyOf(input));
    if (delay) job.delayUntil(Date.now() + delay);
    if (failing) job.retries(1).backoff('fixed', retryDelay);
    return job;
  }

  return {
    enqueue: (input) => create(input).save(),
    async enqueueMany(inputs) {
      const errors = await queue.saveAll(inputs.map(create));
      if (errors.size > 0) throw new AggregateError(errors.values(), 'bee-queue did not store every job.');
    },
    work: async (handle) => void queue.process(workers, (job) => handle(job.data)),
    isProcessing: async () => (await queue.checkHealth()).active > 0,
    async counts() {
      const { succeeded, waiting, active, failed, delayed } = await queue.checkHealth();
      return { succeeded, other: waiting + active + failed + delayed };
    },
    close: () => queue.close(),
  };
}
