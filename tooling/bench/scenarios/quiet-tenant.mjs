import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { inBatches, input, now, tally } from '../workload/jobs.mjs';
import { sameSize, timeRow } from '../workload/scenario.mjs';

const options = { partition: ({ tenant }) => tenant };
const quietTenants = 10;
/** A worker comes free at least this often, and that wait is counted against us. */
const busyJobTime = 20;

export async function flood(bench, count) {
  const client = await bench.connect(options);
  await inBatches(count, (batch) => client.enqueueMany(batch));
  await client.close();
}

export async function trickle(bench) {
  const client = await bench.connect(options);
  for (let n = 0; n < quietTenants; n++) {
    await client.enqueue(input(n, { tenant: `quiet-${n}`, sentAt: now() }));
    await sleep(50);
  }
  await client.close();
}

async function measure(bench) {
  const backlog = bench.size;
  await bench.elsewhere(import.meta.url, flood, backlog);
  const client = await bench.connect(options);
  await bench.settleStore();

  const runs = tally(quietTenants);
  let busyRuns = 0;
  let longestWait = 0;
  await client.work(async ({ n, sentAt }) => {
    if (sentAt === undefined) {
      busyRuns++;
      return sleep(busyJobTime);
    }
    longestWait = Math.max(longestWait, now() - sentAt);
    runs.record(n);
  });
  await bench.elsewhere(import.meta.url, trickle);
  await runs.allSeen();

  assert.ok(
    busyRuns < backlog,
    'The backlog ran out before the quiet tenants were served: partitions did not take turns, or --scale is too small.',
  );
  await client.close();
  runs.assertEachRanOnce();
  return { longestWait };
}

export const scenarios = {
  'quiet-tenant': {
    sizes: sameSize(100_000, { postgres: [], redis: [] }),
    rows: [timeRow("A quiet tenant's job behind 100,000 of another, longest wait", 'longestWait')],
    measure,
  },
};
