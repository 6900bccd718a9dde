import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { inBatches, now, perSecond, tally } from './jobs.mjs';
import { fails } from './shape.mjs';

/**
 * Resolves to the time at which the last outcome is known to be stored.
 * The store is left alone until the handlers have seen every job.
 */
export async function lastOutcomeStored(client, runs) {
  await runs.allSeen();
  for (;;) {
    await sleep(1);
    // The answer describes the moment of asking; what the query itself costs is not the library's time.
    const asked = now();
    if (!(await client.isProcessing())) return asked;
  }
}

/** The counts after a drain. MongoDB's are of a snapshot, which trails the last write until that is in the journal. */
export async function finalCounts(client, other = 0) {
  let counts = await client.counts();
  for (const deadline = now() + 200; counts.other > other && now() < deadline; await sleep(5)) {
    counts = await client.counts();
  }
  return counts;
}

/** Checks what the store holds, closes the client, and then checks that no job ran twice. */
export async function verifyAndClose(client, runs, expected) {
  const { succeeded, other } = await finalCounts(client, expected.other);
  assert.equal(other, expected.other ?? 0, `The store holds ${other} jobs that have not succeeded.`);
  if (succeeded !== undefined) assert.equal(succeeded, expected.succeeded, `The store holds ${succeeded} successes.`);
  await client.close();
  runs.assertEachRanOnce();
}

/** A task that stores the scenario's jobs. */
export async function fill(bench, options) {
  const client = await bench.connect(options);
  await inBatches(bench.size, client.enqueueMany);
  await client.close();
}

export const fillElsewhere = (bench, options) => bench.elsewhere(import.meta.url, fill, options);

/** A handler that enters each job in `runs` as it ends. */
function handlerOf({ waits, failing }, runs) {
  if (waits) return ({ n }) => sleep(waits).then(() => runs.record(n));
  return async (job) => {
    runs.record(job.n);
    if (failing && fails(job)) throw new Error(`The mail server refused message ${job.n}`);
  };
}

/** Has another process store the jobs, then times a worker from its start to the last stored outcome. */
export async function drain(bench, options = {}) {
  const count = bench.size;
  await fillElsewhere(bench, options);
  const due = sleep(options.delay ?? 0);
  const client = await bench.connect(options);
  await Promise.all([bench.settleStore(), due]);

  const runs = tally(count);
  const started = now();
  await client.work(handlerOf(options, runs));
  const finished = await lastOutcomeStored(client, runs);

  const failed = options.failing ? Array.from({ length: count }, (_, n) => ({ n })).filter(fails).length : 0;
  await verifyAndClose(client, runs, { succeeded: count - failed, other: failed });
  return { rate: perSecond(count, finished - started), peakMemory: process.resourceUsage().maxRSS / 1024 };
}
