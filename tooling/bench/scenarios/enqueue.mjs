// These scenarios run for a fixed time, so their sizes are milliseconds.
import assert from 'node:assert/strict';
import { batchSize, input, inputs, now, perSecond } from '../workload/jobs.mjs';
import { rateRow, sameSize } from '../workload/scenario.mjs';

/** Times `inFlight` loops that each await one call after another. `warmUp` is a share of the timed period. */
async function enqueueRate(bench, { inFlight = 1, bulk = false, warmUp = 0.2, options }) {
  const client = await bench.connect(options);
  let sent = 0;

  function send() {
    const first = sent;
    sent += bulk ? batchSize : 1;
    return bulk ? client.enqueueMany(inputs(batchSize, first)) : client.enqueue(input(first));
  }

  async function run(milliseconds) {
    const [before, started] = [sent, now()];
    const loop = async () => {
      while (now() - started < milliseconds) await send();
    };
    await Promise.all(Array.from({ length: inFlight }, loop));
    return perSecond(sent - before, now() - started);
  }

  await run(bench.size * warmUp);
  const rate = await run(bench.size);

  const { other } = await client.counts();
  const expected = Math.min(sent, options?.debounceKeys ?? Infinity);
  assert.equal(other, expected, `${sent} jobs were enqueued and ${other} stored.`);
  await client.close();
  return { rate };
}

const everyPeer = {
  postgres: ['graphile-worker', 'pg-boss', 'bullmq'],
  redis: ['bullmq', 'bee-queue'],
  mongodb: ['agenda'],
  sqlite: ['plainjob'],
  sqlserver: [],
};

const enqueueing = (title, how, peers = everyPeer) => ({
  sizes: sameSize(1000, peers),
  rows: [rateRow(title)],
  measure: (bench) => enqueueRate(bench, how),
});

export const scenarios = {
  'enqueue-bulk': enqueueing('Bulk enqueue, 1,000 a call', { bulk: true }),
  'enqueue-concurrent': enqueueing('Single enqueues, 100 in flight', { inFlight: 100 }),
  'enqueue-serial': enqueueing(
    'One enqueue at a time',
    // Calls come slowly here, so the compiler needs longer to settle.
    { warmUp: 1 },
    { postgres: ['graphile-worker', 'bullmq'], redis: everyPeer.redis, sqlite: everyPeer.sqlite },
  ),
  keys: enqueueing(
    'Bulk enqueue with idempotency keys',
    { bulk: true, options: { keys: true } },
    { postgres: ['graphile-worker'], redis: everyPeer.redis },
  ),
  debounce: enqueueing(
    'Debounced enqueues over 1,000 keys, 100 in flight',
    { inFlight: 100, warmUp: 1, options: { debounceKeys: 1000 } },
    { postgres: ['graphile-worker'], redis: ['bullmq'] },
  ),
};
