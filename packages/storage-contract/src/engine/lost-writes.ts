import { randomUUID } from 'node:crypto';
import { defineJob } from '@nexjob/core';
import type { Storage, Store } from '@nexjob/core/storage';
import { expect } from 'vitest';
import { eventually, type Scenarios } from './harness/index.js';
import { ONE_SLOT } from './programs/jobs.js';

const LEASE = { heartbeatInterval: 200, heartbeatTimeout: '5m', disconnectTimeout: 400 } as const;

/**
 * A storage that acknowledges writes without making them while `losing` is set. What it has afterwards is what a
 * replica would have, had it been cut off at that point.
 */
function forgetful(inner: Storage) {
  const server = { losing: false, lostOutcomes: 0 };
  const pretended: Partial<Store> = {
    claim: async ({ takes }) => takes.map(() => []),
    async settle(moves) {
      server.lostOutcomes += moves.length;
      return moves.map(() => true);
    },
    async commit({ moves }) {
      server.lostOutcomes += moves.filter(({ state }) => state === 'succeeded').length;
      return true;
    },
  };
  const storage: Storage = {
    name: inner.name,
    transactions: inner.transactions,
    faultOf: (error) => inner.faultOf(error),
    async connect(context) {
      const store = await inner.connect(context);
      const get = (_: Store, name: keyof Store) => (server.losing && pretended[name]) || store[name]?.bind(store);
      return new Proxy(store, { get });
    },
  };
  return { storage, server };
}

export function lostWrites(test: Scenarios): void {
  const lease = test.factory.presence === false ? { ...LEASE, heartbeatTimeout: 1500 } : LEASE;

  for (const stops of [false, true]) {
    test(`jobs, permits, lines and dependants go on when the store loses the outcomes of a node that ${stops ? 'has stopped' : 'lives'}`, async (scene) => {
      const gate = scene.gate();
      const execute = () => gate.pass();
      const plain = defineJob({ name: 'plain', execute });
      const limited = defineJob({ name: 'limited', throttle: [ONE_SLOT], execute });
      const ordered = defineJob({ name: 'ordered', partition: () => 'line', ordered: true, execute });
      const options = { jobs: [plain, limited, ordered], ...lease };
      const { storage, server } = forgetful(scene.sandbox.storage);
      const node = await scene.start({ storage, ...options });
      const parent = await scene.client.enqueue(plain);
      await scene.client.enqueue(plain, undefined, { after: [parent.id] });
      await scene.client.enqueueMany([{ job: limited }, { job: limited }, { job: ordered }, { job: ordered }]);
      await gate.reached(3);

      server.losing = true;
      gate.open();
      await eventually(() => expect(server.lostOutcomes).toBeGreaterThanOrEqual(3));
      if (stops) await node.stop();
      await scene.untilCounts({ processing: 3, succeeded: 0 });
      server.losing = false;
      if (stops) await scene.start(options);
      await scene.untilCounts({ succeeded: 6 });
    });
  }

  test('a child is released although the store lost that write and kept the next', async (scene) => {
    const job = defineJob({ name: 'job', execute() {} });
    const parent = await scene.client.enqueue(job, undefined, { delay: '1h' });
    const child = await scene.client.enqueue(job, undefined, { after: [parent.id], onParentFailure: 'run' });
    const store = await scene.sandbox.connect();
    const followUps = () => store.records({ kind: 'followup', prefixes: [''], limit: 1 });
    await eventually(async () => expect(await followUps()).toEqual([]));
    const [row] = await store.get([parent.id]);
    const ended = { job: row!, state: 'cancelled', lane: '', finishedAt: Date.now() } as const;
    expect(await store.commit({ revision: randomUUID(), inserts: [], moves: [ended], records: [] })).toBe(true);
    await scene.start({ jobs: [job], ...lease });
    await scene.until(child.id, 'succeeded');
  });

  test('a job that is processing in the name of an unknown node runs again, with its attempt refunded', async (scene) => {
    const job = defineJob({ name: 'job', execute: (_, ctx) => ctx.attempt });
    const { id } = await scene.client.enqueue(job, undefined, { maxAttempts: 1 });
    const store = await scene.sandbox.connect();
    const [{ queue, lane } = { queue: '', lane: '' }] = await store.lanes(['default']);
    const takes = [{ queue, lane, partition: '', limit: 1 }];
    await store.claim({ node: randomUUID(), revision: randomUUID(), startedAt: Date.now(), takes });
    await scene.until(id, 'processing');
    await scene.start({ jobs: [job], ...lease });
    expect(await scene.client.waitFor(id)).toBe(1);
  });
}
