import { defineJob } from '@nexjob/core';
import type { Storage, Store } from '@nexjob/core/storage';
import { expect } from 'vitest';
import { eventually, range, type Scenarios } from './harness/index.js';
import { ONE_SLOT } from './programs/jobs.js';

const SHORT_LEASE = { heartbeatInterval: 200, heartbeatTimeout: 1500, disconnectTimeout: 400 };

/** A storage whose server seems to have restarted once `restarts` rises: it has a new id, and nobody is connected. */
function restartable(inner: Storage) {
  const server = { restarts: 0, looks: 0 };
  const storage: Storage = {
    name: inner.name,
    transactions: inner.transactions,
    faultOf: (error) => inner.faultOf(error),
    async connect(context) {
      const store = await inner.connect(context);
      const pulse: Store['pulse'] = async (nodes) => {
        const answer = await store.pulse(nodes);
        server.looks++;
        return server.restarts === 0 ? answer : { ...answer, server: `restarted ${answer.server}`, connected: [] };
      };
      return new Proxy(store, { get: (_, name: keyof Store) => (name === 'pulse' ? pulse : store[name]?.bind(store)) });
    },
  };
  return { storage, server };
}

export function crashes(test: Scenarios): void {
  const seesConnections = test.factory.presence !== false;
  /** Where the store can see a connection go, a rescue must not need the timeout. */
  const lease = seesConnections ? { ...SHORT_LEASE, heartbeatTimeout: '5m' } : SHORT_LEASE;

  test.withProcesses(
    'after kill -9 a job runs elsewhere, or is a dead letter if that was its last attempt',
    async (scene) => {
      const errors: Error[] = [];
      const job = defineJob({
        name: 'until-aborted',
        execute: (_, ctx) => ctx.attempt,
        onDeadLetter: (_, error) => errors.push(error),
      });
      const child = await scene.spawn('jobs', lease);
      const [spare, last] = await scene.client.enqueueMany([
        { job, priority: 'high' },
        { job, maxAttempts: 1 },
      ]);
      await child.reported('started', 2);
      await child.kill();
      // Rescue takes no job code.
      await scene.start({ workers: 0, ...lease });
      await scene.until(spare.id, { status: 'enqueued', attempts: 1, priority: 'high' });
      await scene.until(last.id, { status: 'failed', deadLetter: true });
      await scene.start({ jobs: [job] });
      expect(await scene.client.waitFor(spare.id)).toBe(2);
      await eventually(() =>
        expect(errors).toMatchObject([{ message: 'Orphaned execution exceeded maximum attempts.' }]),
      );
    },
  );

  test.withProcesses(
    'a dead-letter call that a crash interrupts is made again, with the error rebuilt',
    async (scene) => {
      const child = await scene.spawn('jobs', lease);
      await scene.client.enqueue('die-in-dead-letter');
      await child.exited;
      const errors: Error[] = [];
      const job = defineJob({
        name: 'die-in-dead-letter',
        execute() {},
        onDeadLetter: (_, error) => errors.push(error),
      });
      await scene.start({ jobs: [job], ...lease });
      await eventually(() => expect(errors).toMatchObject([{ name: 'NonRetryableError', message: 'declined' }]));
      expect(errors[0]).toBeInstanceOf(Error);
    },
  );

  test.withProcesses('a crash does not fail a job on its last attempt that was only prefetched', async (scene) => {
    const inputs = range(200).map((index) => index === 150);
    const ids = (await scene.client.enqueueMany('die-if', inputs, { queue: 'default', maxAttempts: 1 })).map(
      ({ id }) => id,
    );
    await (await scene.spawn('jobs', { ...lease, workers: 1 })).exited;
    await scene.start({ jobs: [{ name: 'die-if', execute() {} }], ...lease });
    await scene.until(ids[150]!, { status: 'failed', deadLetter: true });
    await Promise.all(ids.slice(151).map((id) => scene.client.waitFor(id)));
  });

  test.withProcesses('a frozen node is rescued and fenced, and works again when it thaws', async (scene) => {
    const gate = scene.gate();
    const job = defineJob({ name: 'until-aborted', execute: () => gate.pass().then(() => 'rescued') });
    const child = await scene.spawn('jobs', SHORT_LEASE);
    const { id } = await scene.client.enqueue(job);
    await child.reported('started');
    child.freeze();
    await scene.start({ jobs: [job], ...lease });
    await gate.reached();
    child.thaw();
    expect(await child.reported('aborted')).toEqual(['JobAbortedError']);
    await scene.client.enqueue('note', 'alive');
    await child.reported('note');
    gate.open();
    expect(await scene.until(id, 'succeeded')).toMatchObject({ result: 'rescued', attempts: 2, checkpoint: undefined });
  });

  test.withProcesses('a job that blocks its event loop for many heartbeats runs once', async (scene) => {
    const child = await scene.spawn('jobs', { heartbeatInterval: 100 });
    await scene.start({ workers: 0, heartbeatInterval: 100 });
    const { id } = await scene.client.enqueue('block', 800);
    expect(await scene.until(id, 'succeeded')).toMatchObject({ result: 'unblocked', attempts: 1 });
    expect(await child.reported('started')).toHaveLength(1);
  });

  test.withProcesses('after kill -9 a throttle slot comes back with its job', async (scene) => {
    const child = await scene.spawn('jobs', lease);
    const job = defineJob({ name: 'sole', throttle: [ONE_SLOT], execute: (_, ctx) => ctx.attempt });
    const [held, waiting] = await scene.client.enqueueMany([{ job }, { job }]);
    await child.reported('started');
    await child.kill();
    await scene.start({ jobs: [job], ...lease });
    expect([await scene.client.waitFor(held!.id), await scene.client.waitFor(waiting!.id)]).toEqual([2, 1]);
  });

  test.withProcesses('a restart of the store costs no job of a node that is slow to reconnect', async (scene) => {
    const { storage, server } = restartable(scene.sandbox.storage);
    const child = await scene.spawn('jobs', { heartbeatInterval: 100 });
    const { id } = await scene.client.enqueue('until-aborted');
    await child.reported('started');
    await scene.start({ storage, workers: 0, heartbeatInterval: 100 });
    child.freeze();
    Object.assign(server, { restarts: 1, looks: 0 });
    // Several heartbeats' worth, and far more than a crashed node would get.
    await eventually(() => expect(server.looks).toBeGreaterThan(12));
    expect(await scene.client.insights.nodes()).toHaveLength(2);
    expect(await scene.client.getJob(id)).toMatchObject({ status: 'processing', attempts: 1 });
  });

  if (!seesConnections) return;

  test.withProcesses('a job that kills its process ends as a dead letter, without its neighbours', async (scene) => {
    const options = { queue: 'default', maxAttempts: 4 };
    const [guilty, ...neighbours] = await scene.client.enqueueMany('suspect', [true, false, false], options);
    await scene.start({ workers: 0, ...lease });
    for (let crashes = 0; crashes < 4; crashes++) await (await scene.spawn('jobs', lease)).exited;
    await scene.until(guilty!.id, { status: 'failed', attempts: 4, deadLetter: true });
    await scene.start({ jobs: [{ name: 'suspect', execute() {} }] });
    for (const { id } of neighbours) await scene.until(id, 'succeeded');
  });
}
