// The drain of a backlog, and its variations, each of which changes one thing.
import { drain } from '../workload/drain.mjs';
import { rateRow, sameSize } from '../workload/scenario.mjs';

/** NexJob and the peers that drain fastest, each with about a second's work. */
const usualSizes = {
  postgres: { nexjob: 120_000, 'graphile-worker': 60_000 },
  redis: { nexjob: 120_000, bullmq: 30_000, 'bee-queue': 30_000 },
};

const variation = (title, options, sizes = usualSizes) => ({
  sizes,
  rows: [rateRow(title)],
  measure: (bench) => drain(bench, options),
});

export const scenarios = {
  drain: variation('Drain a backlog', undefined, {
    postgres: { nexjob: 200_000, 'graphile-worker': 150_000, 'pg-boss': 60_000, bullmq: 4000 },
    redis: { nexjob: 200_000, bullmq: 50_000, 'bee-queue': 50_000 },
    mongodb: { nexjob: 40_000, agenda: 600 },
    sqlite: { nexjob: 100_000, plainjob: 4000 },
    sqlserver: { nexjob: 40_000 },
  }),
  'handler-5ms': variation(
    'Drain handlers of 5 ms',
    { waits: 5 },
    sameSize(20_000, { postgres: ['graphile-worker', 'pg-boss'], redis: ['bullmq', 'bee-queue'] }),
  ),
  'handler-100ms': variation(
    'Drain handlers of 100 ms',
    { waits: 100 },
    sameSize(1500, { postgres: ['graphile-worker'], redis: ['bullmq', 'bee-queue'] }),
  ),
  ordered: variation(
    'Drain in order, with 500 keys',
    { orderedKeys: 500 },
    { postgres: { nexjob: 40_000, 'pg-boss': 40_000 }, redis: { nexjob: 40_000, groupmq: 10_000 } },
  ),
  delayed: variation('Drain delayed jobs that have fallen due', { delay: 500 }),
  failing: variation('Drain with 10% failing', { failing: true }),
  encrypted: variation(
    'Drain with encryption',
    { encrypted: true },
    { postgres: { nexjob: 120_000 }, redis: { nexjob: 120_000 }, sqlite: { nexjob: 100_000 } },
  ),
  'cluster-limit': variation(
    'Drain under a cluster-wide limit of 50',
    { limit: 50 },
    { postgres: { nexjob: 50_000, bullmq: 2000 }, redis: { nexjob: 100_000, bullmq: 25_000 } },
  ),
  batches: variation('Drain by batches of 500', { batchOf: 500 }, { postgres: { nexjob: 200_000, 'pg-boss': 60_000 } }),
  steps: variation('Drain jobs of three steps', { steps: 3 }, sameSize(25_000, { postgres: [], redis: [] })),
  million: {
    sizes: sameSize(1_000_000, { postgres: [], redis: [] }),
    rows: [
      rateRow('Drain a million jobs'),
      { title: "The worker's peak RSS on a million", figure: 'peakMemory', unit: 'MB', lowerIsBetter: true },
    ],
    measure: (bench) => drain(bench),
  },
};
