import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { fillElsewhere, finalCounts } from '../workload/drain.mjs';
import { now, perSecond } from '../workload/jobs.mjs';
import { rateRow } from '../workload/scenario.mjs';

const processes = 4;

// The state and the tasks of each worker process.
let client;
const seen = [];

export async function connect(bench) {
  client = await bench.connect();
}

export async function work() {
  await client.work(async ({ n }) => void seen.push(n));
}

export const countRuns = () => seen.length;

export async function askIfProcessing() {
  const asked = now();
  return { asked, processing: await client.isProcessing() };
}

export const counts = () => finalCounts(client);

export const close = () => client.close().then(() => seen);

async function measure(bench) {
  const count = bench.size;
  await fillElsewhere(bench);
  const workers = Array.from({ length: processes }, bench.startProcess);
  const call = (worker, task) => worker.call(import.meta.url, task);
  const all = (task) => Promise.all(workers.map((worker) => call(worker, task)));
  await all(connect);
  await bench.settleStore();

  const started = now();
  await all(work);
  while ((await all(countRuns)).reduce((sum, runs) => sum + runs) < count) await sleep(10);
  let answer;
  do answer = await call(workers[0], askIfProcessing);
  while (answer.processing);

  assert.equal((await call(workers[0], counts)).other, 0, 'Some jobs have not succeeded.');
  const ran = (await all(close)).flat();
  await Promise.all(workers.map((worker) => worker.end()));
  assert.ok(ran.length === count && new Set(ran).size === count, `${count} jobs had ${ran.length} runs.`);
  return { rate: perSecond(count, answer.asked - started) };
}

export const scenarios = {
  processes: {
    sizes: {
      postgres: { nexjob: 150_000, 'graphile-worker': 75_000 },
      redis: { nexjob: 150_000, bullmq: 30_000, 'bee-queue': 40_000 },
    },
    rows: [rateRow(`Drain with ${processes} processes`)],
    measure,
  },
};
