import pLimit from 'p-limit';
import { PgBoss } from 'pg-boss';
import { namespace } from '../workload/jobs.mjs';
import { tenantOf } from '../workload/shape.mjs';

const name = 'bench';

// The intervals are the shortest it accepts.
const workOptions = {
  batchSize: 500,
  localConcurrency: 4,
  burstWhenBatchFull: true,
  pollingIntervalSeconds: 0.5,
  notifyPollingIntervalSeconds: 0.5,
};

export async function connect({ url, workers, orderedKeys, waits }) {
  const boss = new PgBoss({ connectionString: url, schema: namespace, useListenNotify: true, flowIntervalSeconds: 1 });
  await boss.start();
  await boss.createQueue(name, { notify: true, policy: orderedKeys ? 'key_strict_fifo' : 'standard' });
  const selectOne = async (sql) => (await boss.getDb().executeSql(sql)).rows[0];
  const jobs = `${namespace}.job WHERE name = '${name}'`;
  const node = (data, parents) => ({ ref: `${data.n}`, name, data, dependsOn: parents.map(({ n }) => `${n}`) });
  const item = (data) => (orderedKeys ? { data, singletonKey: tenantOf(data, orderedKeys) } : { data });

  function work(handle) {
    // It runs whole batches, so `workers` applies only to handlers that wait.
    const limit = pLimit(workers);
    const run = waits ? (job) => limit(handle, job.data) : (job) => handle(job.data);
    // A claim has one job of each key at most, and only a full batch is followed by another at once.
    const batching = orderedKeys ? { batchSize: orderedKeys, localConcurrency: 1 } : {};
    return boss.work(name, { ...workOptions, ...batching }, async (batch) => {
      await Promise.all(batch.map(run));
    });
  }

  return {
    enqueue: (input) => boss.send(name, input),
    enqueueMany: (inputs) => boss.insert(name, inputs.map(item)),
    enqueueFanOut: (first, branches, last) =>
      boss.flow([node(first, []), ...branches.map((input) => node(input, [first])), node(last, branches)]),
    work,
    isProcessing: async () => (await selectOne(`SELECT EXISTS (SELECT FROM ${jobs} AND state = 'active')`)).exists,
    counts: () =>
      selectOne(`SELECT count(*) FILTER (WHERE state = 'completed')::int AS succeeded,
                        count(*) FILTER (WHERE state <> 'completed')::int AS other FROM ${jobs}`),
    close: () => boss.stop(),
  };
}
