import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { scalesTo } from '../../runner/targets.mjs';
import { drain, fillElsewhere, lastOutcomeStored } from '../../workload/drain.mjs';
import { batchSize, input, now, perSecond, tally } from '../../workload/jobs.mjs';
import { bulkRow, drainRow, halfOfPlain } from '../../workload/variants.mjs';

export const baseline = 'drain';
export const runs = 1;

const meanwhile = (title, figure, target) => drainRow(title, target, { figure, baselineFigure: 'rate' });

export const rows = [
  drainRow('Drain with five million finished jobs', scalesTo(10)),
  bulkRow('Bulk enqueue with five million finished jobs', scalesTo(10)),
  meanwhile('Drain during a bulk retry, retried jobs included', 'retrying', halfOfPlain),
  meanwhile('Drain while that history is purged', 'purging', halfOfPlain),
  meanwhile('Purged meanwhile', 'purged'),
];

const monthAgo = Date.now() - 30 * 86_400_000;

/** A job that ended a month ago, as a store keeps it. The first `failed` of them have failed. */
function finishedJob(n, failed) {
  const time = monthAgo + n;
  const hex = time.toString(16).padStart(12, '0');
  return {
    id: `${hex.slice(0, 8)}-${hex.slice(8)}-7000-8000-000000000000`,
    queue: 'default',
    name: 'bench',
    partition: '',
    tags: [],
    state: n < failed ? 'deadLetter' : 'succeeded',
    lane: '',
    revision: '',
    attempts: 1,
    runAt: time,
    startedAt: time,
    finishedAt: time,
    node: '',
    input: JSON.stringify(input(n)),
    result: '',
    error: '',
    meta: '',
  };
}

/** A task that writes the history straight to the store, since running it would take minutes. */
export async function writeHistory(bench, { count, failed }) {
  const { openStore } = await import('../../libraries/nexjob.mjs');
  const store = await openStore(bench);
  let next = 0;
  const write = async () => {
    while (next < count) {
      const inserts = Array.from({ length: Math.min(batchSize, count - next) }, () => finishedJob(next++, failed));
      assert.ok(await store.commit({ revision: randomUUID(), inserts, moves: [], records: [] }));
    }
  };
  await Promise.all([write(), write()]);
  await store.close();
}

/** Times a backlog, and `more` jobs that `act` brings back while the workers run. */
async function drainWhile(bench, count, { more = 0, settings, act }) {
  await fillElsewhere(bench, count);
  const client = await bench.connect({ settings });
  const before = await client.counts();
  const runs = tally(count + more);
  let seen = 0;
  const started = now();
  await client.work(async () => runs.record(seen++));
  await act?.(client.nexjob);
  const took = (await lastOutcomeStored(client, runs)) - started;
  await client.close();
  const reader = await bench.connect();
  const after = await reader.counts();
  await reader.close();
  assert.equal(after.other, before.other - count - more, 'Some jobs have not succeeded.');
  return { rate: perSecond(seen, took), purged: perSecond(before.succeeded + seen - after.succeeded, took) };
}

export async function measure(bench) {
  const [history, count] = [bench.scaled(5_000_000), bench.scaled(100_000)];
  const failed = Math.ceil(count / 2);
  await bench.elsewhere(import.meta.url, writeHistory, { count: history, failed });
  await (await bench.server()).age?.(bench.url);
  await bench.settleStore();
  const { rate, stored } = await drain(bench, count, { already: { succeeded: history - failed, other: failed } });
  const act = (nexjob) => nexjob.control.retryJob({ queue: 'default', status: 'failed' });
  const retrying = await drainWhile(bench, count, { more: failed, act });
  const purging = await drainWhile(bench, count, { settings: { retention: { interval: 1 } } });
  return { rate, stored, retrying: retrying.rate, purging: purging.rate, purged: purging.purged };
}
