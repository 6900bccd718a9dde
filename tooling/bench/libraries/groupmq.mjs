import { Queue, Worker } from 'groupmq';
import { Redis } from 'ioredis';
import { batchSize, namespace } from '../workload/jobs.mjs';
import { tenantOf } from '../workload/shape.mjs';

export async function connect({ url, workers, orderedKeys }) {
  const redis = new Redis(url);
  await redis.ping();
  // It has no bulk call, but can gather the calls that are made at once.
  const queue = new Queue({ redis, namespace, autoBatch: { size: batchSize } });
  let worker;

  return {
    enqueueMany: (inputs) =>
      Promise.all(inputs.map((data) => queue.add({ groupId: tenantOf(data, orderedKeys), data }))),
    async work(handle) {
      worker = new Worker({ queue, concurrency: workers, handler: (job) => handle(job.data) });
    },
    isProcessing: async () => (await queue.getActiveCount()) > 0,
    // It keeps no history.
    async counts() {
      const { active, waiting, delayed, failed } = await queue.getJobCounts();
      return { other: active + waiting + delayed + failed };
    },
    async close() {
      await worker?.close();
      await queue.close();
    },
  };
}
