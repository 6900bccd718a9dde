import { Logger, makeWorkerUtils, run } from 'graphile-worker';
import { namespace } from '../workload/jobs.mjs';
import { debounceWait, fails, keyOf, tenantOf } from '../workload/shape.mjs';

// By default it logs a line for every job.
const logger = new Logger(() => (level, message) => {
  if (level === 'error' && !message.startsWith('Failed task')) console.error(message);
});

const tuning = { maxPoolSize: 25, localQueue: { size: 500 }, completeJobBatchDelay: 0, failJobBatchDelay: 0 };

/** Gives a job its own options, if it needs any. */
function extrasOf({ keys, delay, failing, debounceKeys }) {
  if (debounceKeys)
    return (input) => ({ jobKey: tenantOf(input, debounceKeys), runAt: new Date(Date.now() + debounceWait) });
  if (keys) return (input) => ({ jobKey: keyOf(input) });
  if (delay) return () => ({ runAt: new Date(Date.now() + delay) });
  // Its first retry comes within three seconds, and cannot be put off.
  if (failing) return (input) => ({ maxAttempts: fails(input) ? 1 : undefined });
}

export async function connect(options) {
  const { url, workers, failing, untuned } = options;
  const worker = {
    connectionString: url,
    schema: namespace,
    logger,
    concurrentJobs: workers,
    ...(untuned ? { maxPoolSize: 6 } : tuning),
  };
  const utils = await makeWorkerUtils({ preset: { worker } });
  await utils.migrate();
  const selectOne = (sql) => utils.withPgClient(async (client) => (await client.query(sql)).rows[0]);
  const jobs = `${namespace}._private_jobs`;
  const extras = extrasOf(options);
  const item = (payload) => ({ identifier: 'bench', payload, ...extras?.(payload) });
  let runner;

  return {
    enqueue: (input) => utils.addJob('bench', input, extras?.(input)),
    enqueueMany: (inputs) => utils.addJobs(inputs.map(item)),
    async work(handle) {
      runner = await run({
        preset: { worker },
        taskList: { bench: handle },
        parsedCronItems: [],
        noHandleSignals: true,
      });
    },
    // It keeps no history: a success deletes the row. The newest rows go last, so they are looked at first.
    isProcessing: async () =>
      (await selectOne(`SELECT max(id) AS id FROM ${jobs} ${failing ? 'WHERE last_error IS NULL' : ''}`)).id !== null,
    counts: () => selectOne(`SELECT count(*)::int AS other FROM ${jobs}`),
    async close() {
      await runner?.stop();
      await utils.release();
    },
  };
}
