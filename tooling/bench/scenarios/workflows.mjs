import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import { now, perSecond, tally } from '../workload/jobs.mjs';

/** How long the waits get to be stored, once every workflow has reached its own. */
const TIME_TO_SUSPEND = 1500;

/**
 * Keeps some workflows in flight, and times each from its start, or its signal, to its last line. So nobody's polling for
 * results counts. A `workflow` has `steps` that do nothing, then awaits `children` others, then a `signal`.
 */
async function run(bench, workflow, count, inFlight) {
  const [waits, runs] = [tally(count), tally(count)];
  const ends = Array.from({ length: count }, () => Promise.withResolvers());
  const onEnd = (n) => {
    runs.record(n);
    ends[n].resolve();
  };
  const client = await bench.connect({ workflow: { ...workflow, onWait: waits.record, onEnd } });
  const limit = pLimit(inFlight);
  const forEach = (act) => Promise.all(ends.map((_, n) => limit(act, n)));
  if (workflow.signal) {
    await Promise.all([forEach(client.start), waits.allSeen()]);
    await setTimeout(TIME_TO_SUSPEND);
    await bench.settleStore();
  }

  const started = now();
  const trigger = workflow.signal ? client.signal : client.start;
  await Promise.all([forEach((n) => Promise.all([trigger(n), ends[n].promise])), runs.allSeen()]);
  const elapsed = now() - started;
  await client.close();
  runs.assertEachRanOnce();
  return elapsed;
}

const many = (title, workflow, inFlight, postgres) => ({
  sizes: { postgres },
  rows: [{ title, figure: 'rate', unit: 'workflows/s' }],
  measure: async (bench) => ({ rate: perSecond(bench.size, await run(bench, workflow, bench.size, inFlight)) }),
});

export const scenarios = {
  workflows: many('Workflows of three steps, 100 in flight', { steps: 3 }, 100, {
    nexjob: 20_000,
    dbos: 1000,
    openworkflow: 1500,
  }),
  invokes: many('Callers that await ten jobs, 20 in flight', { children: 10 }, 20, {
    nexjob: 1500,
    dbos: 120,
    openworkflow: 120,
  }),
  signals: many('From a signal to the end, 100 in flight', { signal: true }, 100, {
    nexjob: 10_000,
    dbos: 1500,
    openworkflow: 1500,
  }),
  // OpenWorkflow allows a workflow 1,000 steps.
  'long-workflow': {
    sizes: { postgres: { nexjob: 2000, dbos: 2000 } },
    rows: [{ title: 'One workflow of 2,000 steps', figure: 'rate', unit: 'steps/s' }],
    measure: async (bench) => ({ rate: perSecond(bench.size, await run(bench, { steps: bench.size }, 1, 1)) }),
  },
};
