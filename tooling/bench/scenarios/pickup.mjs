import { setTimeout as sleep } from 'node:timers/promises';
import { lastOutcomeStored, verifyAndClose } from '../workload/drain.mjs';
import { input, now, tally } from '../workload/jobs.mjs';
import { sameSize, timeRow } from '../workload/scenario.mjs';
import { median } from '../workload/statistics.mjs';

const warmUpJobs = 20;
/** Long enough for the worker to store an outcome and go back to waiting. */
const pause = 5;

export async function trickle(bench, count) {
  const client = await bench.connect();
  for (let n = 0; n < count; n++) {
    await client.enqueue(input(n, { sentAt: now() }));
    await sleep(pause);
  }
  await client.close();
}

/** From just before the producer's call to the start of the handler. */
async function measure(bench) {
  const count = warmUpJobs + bench.size;
  const runs = tally(count);
  const waits = [];
  const client = await bench.connect();
  await client.work(async ({ n, sentAt }) => {
    if (n >= warmUpJobs) waits.push(now() - sentAt);
    runs.record(n);
  });

  await bench.elsewhere(import.meta.url, trickle, count);
  await lastOutcomeStored(client, runs);
  await verifyAndClose(client, runs, { succeeded: count });
  return { p50: median(waits) };
}

export const scenarios = {
  pickup: {
    sizes: sameSize(150, {
      postgres: ['graphile-worker', 'bullmq'],
      redis: ['bullmq', 'bee-queue'],
      mongodb: ['agenda'],
      sqlite: ['plainjob'],
      sqlserver: [],
    }),
    rows: [timeRow('Idle pickup from another process, p50', 'p50')],
    measure,
  },
};
