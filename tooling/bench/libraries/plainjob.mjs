import Database from 'better-sqlite3';
import { better, defineQueue, defineWorker, JobStatus } from 'plainjob';

const type = 'bench';
const logger = { debug() {}, info() {}, warn: console.warn, error() {} };

export async function connect({ url }) {
  const db = new Database(url);
  const queue = defineQueue({ connection: better(db), logger });
  db.pragma('synchronous = FULL');
  let worker;

  return {
    enqueue: async (input) => queue.add(type, input),
    enqueueMany: async (inputs) => queue.addMany(type, inputs),
    // Its calls are synchronous, so more workers add nothing unless the handler waits.
    async work(handle) {
      worker = defineWorker(type, (job) => handle(JSON.parse(job.data)), { queue, logger, pollIntervall: 20 });
      void worker.start();
    },
    isProcessing: async () => queue.countJobs({ status: JobStatus.Processing }) > 0,
    async counts() {
      const succeeded = queue.countJobs({ status: JobStatus.Done });
      return { succeeded, other: queue.countJobs() - succeeded };
    },
    async close() {
      await worker?.stop();
      queue.close();
    },
  };
}
