// A store that is 2 ms away, as one in another zone is.
import { testServers } from '../runner/programs.mjs';
import { drain } from '../workload/drain.mjs';
import { rateRow } from '../workload/scenario.mjs';

/** A task that leaves a proxy running, which holds bytes for a millisecond each way. */
export async function startProxy(bench) {
  const proxy = await testServers.startProxy(bench.url);
  proxy.delay(1);
  return proxy.url;
}

async function measure(bench) {
  const proxy = bench.startProcess();
  const url = await proxy.call(import.meta.url, startProxy);
  return drain(bench.with({ url })).finally(proxy.end);
}

export const scenarios = {
  'far-drain': {
    sizes: {
      postgres: { nexjob: 120_000, 'graphile-worker': 50_000 },
      redis: { nexjob: 120_000, bullmq: 15_000, 'bee-queue': 15_000 },
    },
    rows: [rateRow('Drain, 2 ms from the store')],
    measure,
  },
};
