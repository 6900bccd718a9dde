import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { handlerOf, inputsOf } from './content.mjs';
import { batchSize, now, perSecond, tally } from './jobs.mjs';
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

/** A task that stores `count` jobs in batches of up to 10 MB, and gives the rate of those calls. */
export async function fill(bench, { count, options = {} }) {
  const client = await bench.connect(options);
  const size = Math.min(batchSize, Math.ceil(10e6 / (options.bytes ?? 1)));
  const inputs = inputsOf(options);
  let spent = 0;
  for (let first = 0; first < count; first += size) {
    const batch = inputs(Math.min(size, count - first), first);
    const started = now();
    await client.enqueueMany(batch);
    spent += now() - started;
  }
  await client.close();
  return perSecond(count, spent);
}

export const fillElsewhere = (bench, count, options) => bench.elsewhere(import.meta.url, fill, { count, options });

/**
 * Has another process store `count` jobs, then times a worker from its start to the last stored outcome.
 * `options` shape the jobs and go to both adapters, and `worker` only to the second. `already` counts the jobs that
 * the scenario stored beforehand.
 */
export async function drain(bench, count, { options = {}, worker, already = {} } = {}) {
  const stored = await fillElsewhere(bench, count, options);
  const due = sleep(options.delay ?? 0);
  const client = await bench.connect({ ...options, ...worker });
  await Promise.all([bench.settleStore(), due]);

  const runs = tally(count);
  const started = now();
  await client.work(handlerOf(options, runs));
  const finished = await lastOutcomeStored(client, runs);

  const failed = options.failing ? Array.from({ length: count }, (_, n) => ({ n })).filter(fails).length : 0;
  const expected = { succeeded: count - failed + (already.succeeded ?? 0), other: failed + (already.other ?? 0) };
  await verifyAndClose(client, runs, expected);
  return { rate: perSecond(count, finished - started), stored, peakMemory: process.resourceUsage().maxRSS / 1024 };
}
