import assert from 'node:assert/strict';
import { lastOutcomeStored, verifyAndClose } from '../workload/drain.mjs';
import { input, inputs, now, perSecond, tally } from '../workload/jobs.mjs';
import { rateRow, sameSize } from '../workload/scenario.mjs';

/** Times one job, many jobs after it and one after those, from submission to the last stored outcome. */
async function measure(bench) {
  const width = bench.size;
  const count = width + 2;
  const runs = tally(count);
  let latest;
  const client = await bench.connect({ workflows: true });
  await client.work(async ({ n }) => {
    runs.record(n);
    latest = n;
  });

  const started = now();
  await client.enqueueFanOut(input(0), inputs(width, 1), input(count - 1));
  const finished = await lastOutcomeStored(client, runs);

  await verifyAndClose(client, runs, { succeeded: count });
  assert.equal(latest, count - 1, 'The closing job ran before one of its parents.');
  return { rate: perSecond(count, finished - started) };
}

export const scenarios = {
  'fan-out': {
    sizes: sameSize(10_000, { postgres: ['pg-boss'], redis: ['bullmq'] }),
    rows: [rateRow('Fan-out to 10,000 and back to one')],
    measure,
  },
};
