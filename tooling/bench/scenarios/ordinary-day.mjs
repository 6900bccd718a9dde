// Mostly idle nodes under a light, steady load. What counts is how much of the server's CPU each job costs.
import { setTimeout as sleep } from 'node:timers/promises';
import { lastOutcomeStored, verifyAndClose } from '../workload/drain.mjs';
import { input, now, tally } from '../workload/jobs.mjs';
import { sameSize, timeRow } from '../workload/scenario.mjs';
import { median } from '../workload/statistics.mjs';

const options = { workers: 10, untuned: true };
const jobsPerSecond = 100;
const seconds = 15;
const handlerTime = 50;
/** Lets the nodes finish starting, so that their start is not charged to the jobs. */
const restTime = 300;

async function ordinaryDay(bench, nodeCount) {
  const count = bench.size;
  const runs = tally(count);
  const waits = [];
  async function handle({ n, sentAt }) {
    waits.push(now() - sentAt);
    await sleep(handlerTime);
    runs.record(n);
  }

  const producer = await bench.connect(options);
  const nodes = [];
  while (nodes.length < nodeCount) nodes.push(await bench.connect(options));
  await Promise.all(nodes.map((node) => node.work(handle)));
  const cpuSeconds = await (await bench.server()).cpuClock(bench.url);
  await sleep(restTime);

  const cpuBefore = await cpuSeconds();
  const started = now();
  const calls = [];
  for (let n = 0; n < count; n++) {
    // Calls keep to the timetable whether or not earlier ones have returned.
    await sleep(Math.max(0, started + (n * 1000) / jobsPerSecond - now()));
    calls.push(producer.enqueue(input(n, { sentAt: now() })));
  }
  await Promise.all(calls);
  await lastOutcomeStored(producer, runs);
  const cpu = (await cpuSeconds()) - cpuBefore;

  await Promise.all(nodes.map((node) => node.close()));
  await verifyAndClose(producer, runs, { succeeded: count });
  return { jobsPerCpuSecond: count / cpu, p50: median(waits) };
}

const withNodes = (nodeCount, title, peers) => ({
  sizes: sameSize(jobsPerSecond * seconds, peers),
  rows: [
    { title, figure: 'jobsPerCpuSecond', unit: 'jobs per server CPU second' },
    timeRow(`${title}, pickup p50`, 'p50'),
  ],
  measure: (bench) => ordinaryDay(bench, nodeCount),
});

export const scenarios = {
  'ordinary-day': withNodes(20, 'An ordinary day on 20 nodes', {
    postgres: ['graphile-worker'],
    redis: ['bullmq', 'bee-queue'],
  }),
  // This shows what the further nodes cost NexJob.
  'ordinary-day-1': withNodes(1, 'An ordinary day on 1 node', { postgres: [], redis: [] }),
};
