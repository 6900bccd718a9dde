import { defineJob, defineSignal } from '@nexjob/core';
import { expect, test } from 'vitest';
import { cluster } from './cluster.js';

const echo = defineJob({ name: 'echo', execute: (input) => input });

/** Cancels a job, and undoes that just before `node` deletes a record of this kind, as a lossy failover would. */
async function cancelAndLose({ client, pass, time }, id, node, kind) {
  const store = await client.storage.connect({ clock: time });
  const [{ state, lane, runAt, meta }] = await store.get([id], {});
  await Promise.all([client.control.cancelJob(id), pass(10)]);
  const loss = { happened: false };
  node.storage.intercept = async (method, [write], call) => {
    if (!loss.happened && method === 'commit' && write.records.some((each) => each.kind === kind && !each.value)) {
      const [job] = await store.get([id], {});
      const moves = [{ job, state, lane, runAt, meta, finishedAt: 0 }];
      loss.happened = await store.commit({ revision: 'restored', inserts: [], moves, records: [] });
    }
    return call();
  };
  return loss;
}

test('a child whose cancellation is lost keeps the link to its parent', async () => {
  const scene = cluster();
  const { client, start, pass } = scene;
  const node = await start({ jobs: [echo] });
  const { child } = await client.enqueueGraph({
    parent: { job: echo, input: 1, delay: 1000 },
    child: { job: echo, input: 2, after: ['parent'] },
  });
  const loss = await cancelAndLose(scene, child.id, node, 'link');
  await pass(2000);
  expect([loss.happened, (await client.getJob(child.id)).status]).toEqual([true, 'succeeded']);
});

test('a suspended job whose cancellation is lost keeps waiting for its signal', async () => {
  const scene = cluster();
  const { client, start, pass } = scene;
  const approved = defineSignal({ name: 'approved' });
  const job = defineJob({ name: 'job', execute: (_, ctx) => ctx.waitForSignal('approval', approved).then(() => {}) });
  await start({ jobs: [job] });
  const { id } = await client.enqueue(job);
  await pass(100);
  const loss = await cancelAndLose(scene, id, client, 'waiter');
  await Promise.all([client.sendSignal(approved, undefined, { key: id }), pass(1000)]);
  expect([loss.happened, (await client.getJob(id)).status]).toEqual([true, 'succeeded']);
});
