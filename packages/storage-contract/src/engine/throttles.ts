import { defineJob, type IJob, JobTimeoutError, SnoozeError } from '@nexjob/core';
import { expect } from 'vitest';
import {
  aborted,
  busiestWindow,
  bystander,
  eventually,
  Meter,
  overtake,
  range,
  type Scenarios,
} from './harness/index.js';

type Throttles = NonNullable<IJob<number>['throttle']>;

const limited = (name: string, throttle: Throttles, work: () => unknown, queue = 'default') =>
  defineJob({ name, queue, throttle, execute: (_: number) => work() });

export function throttles(test: Scenarios): void {
  for (const scope of ['process', 'cluster'] as const) {
    const slots = (resource: string, maxConcurrent: number) => ({ resource, maxConcurrent, scope });
    const nodes = range(scope === 'cluster' ? 2 : 1);

    test(`${scope}: job types and queues share a resource, and those that wait hold no worker or attempt`, async (scene) => {
      const [meter, gate] = [new Meter(), scene.gate()];
      const work = () => meter.during(gate.pass);
      const charge = limited('charge', [slots('gateway', 3)], work);
      const refund = limited('refund', [slots('gateway', 3)], work, 'refunds');
      for (const _ of nodes) await scene.start({ jobs: [charge, refund, bystander], workers: 4 });
      // By name, as from a producer that knows nothing of the throttle.
      await scene.client.enqueueMany('charge', range(10));
      await scene.client.enqueueMany(refund, range(10));
      await gate.reached(3);
      await overtake(scene.client);
      const { jobs } = await scene.client.findJobs({ status: 'enqueued' });
      expect(jobs.map((job) => job.attempts)).toEqual(Array(17).fill(0));

      gate.open();
      for (const queue of ['default', 'refunds']) await scene.untilCounts({ succeeded: 10 }, queue);
      expect(meter.peak).toBe(3);
    });

    test(`${scope}: a rate holds over every window, beside a limit on concurrency`, async (scene) => {
      const meter = new Meter();
      const job = limited('call', [{ ...slots('api', 3), rate: { limit: 5, per: 150 } }], () => meter.during(5));
      await scene.client.enqueueMany(job, range(25));
      await Promise.all(nodes.map(() => scene.start({ jobs: [job] })));
      await scene.untilCounts({ succeeded: 25 });
      expect(busiestWindow(meter.starts, 150)).toBeLessThanOrEqual(5);
      expect(meter.peak).toBeLessThanOrEqual(3);
    });

    test(`${scope}: a job takes none of its resources until it can have them all`, async (scene) => {
      const gate = scene.gate();
      const [a, b] = [slots('a', 1), { resource: 'b', rate: { limit: 1, per: '1h' }, scope }];
      const jobs = [limited('a', [a], gate.pass), limited('both', [b, a], () => {}), limited('b', [b], () => {})];
      for (const _ of nodes) await scene.start({ jobs: [...jobs, bystander] });
      await scene.client.enqueue('a', 0);
      await gate.reached();
      const both = await scene.client.enqueue('both', 0);
      await overtake(scene.client);
      await scene.until((await scene.client.enqueue('b', 0)).id, 'succeeded');
      expect(await scene.client.getJob(both.id)).toMatchObject({ status: 'enqueued', attempts: 0 });
    });

    test(`${scope}: a job that needs two busy resources is not starved by those that need one`, async (scene) => {
      const [a, b] = [slots('a', 1), slots('b', 1)];
      const [onA, onB] = [new Meter(), new Meter()];
      const both = limited('both', [a, b], () => onA.during(() => onB.during(1)));
      const jobs = [limited('a', [a], () => onA.during(17)), limited('b', [b], () => onB.during(23)), both];
      for (const job of jobs.slice(0, 2)) await scene.client.enqueueMany(job, range(1500));
      for (const _ of nodes) await scene.start({ jobs });
      await eventually(() => expect(onA.starts.length * onB.starts.length).toBeGreaterThan(0));
      await scene.until((await scene.client.enqueue(both, 0)).id, 'succeeded');
      expect([onA.peak, onB.peak]).toEqual([1, 1]);
    });

    test(`${scope}: the slot comes back however a job ends`, async (scene) => {
      const gate = scene.gate();
      const job = defineJob({
        name: 'end',
        throttle: [slots('only', 1)],
        retry: { maxAttempts: 2 },
        async execute(how: string, ctx) {
          if (how === 'throw') throw new Error('No');
          if (how === 'snooze') throw new SnoozeError('1h');
          if (how === 'cancel') await Promise.race([gate.pass(), aborted(ctx.signal)]);
        },
      });
      const { client } = scene;
      const cancelled = await client.enqueue(job, 'cancel');
      await client.enqueue(job, 'expire', { deadlineAfter: 1 });
      await client.enqueueMany(job, ['throw', 'snooze', 'return']);
      for (const _ of nodes) await scene.start({ jobs: [job] });
      await gate.reached();
      await client.control.cancelJob(cancelled.id);
      await scene.untilCounts({ cancelled: 1, expired: 1, failed: 1, scheduled: 1, succeeded: 1 });
    });
  }

  test('a handler that ignores its signal keeps its slot until the grace period ends', async (scene) => {
    const [meter, gate] = [new Meter(), scene.gate()];
    const job = defineJob({
      name: 'deaf',
      throttle: [{ resource: 'only', maxConcurrent: 1 }],
      timeout: 20,
      retry: { maxAttempts: 1 },
      execute: (_: number) => meter.during(gate.pass),
    });
    const nexjob = await scene.start({ jobs: [job], abortGracePeriod: 200 });
    const [first] = await nexjob.enqueueMany(job, range(2));
    await gate.reached(2);
    expect(meter.starts[1]! - meter.starts[0]!).toBeGreaterThan(200);
    await scene.until(first!.id, { errors: [{ name: JobTimeoutError.name }] });
  });

  test('a limit is per process unless it says otherwise', async (scene) => {
    const gate = scene.gate();
    const job = limited('call', [{ resource: 'api', maxConcurrent: 2 }], gate.pass);
    for (const _ of range(2)) await scene.start({ jobs: [job, bystander] });
    await scene.client.enqueueMany(job, range(10));
    await gate.reached(4);
    await overtake(scene.client);
    expect(gate.arrivals).toBe(4);
  });

  test('where live nodes disagree the lowest limit holds, until that node leaves', async (scene) => {
    const gate = scene.gate();
    const upTo = (name: string, maxConcurrent: number) =>
      limited(name, [{ resource: 'api', maxConcurrent, scope: 'cluster' }], gate.pass, name);
    const strict = await scene.start({ jobs: [upTo('strict', 2)] });
    const lax = await scene.start({ jobs: [upTo('lax', 5), bystander] });
    await lax.enqueueMany('lax', range(10));
    await gate.reached(2);
    await overtake(lax);
    expect(gate.arrivals).toBe(2);
    await strict.stop();
    await gate.reached(5);
  });

  test('a node with a backlog lets another have a turn at a shared limit', async (scene) => {
    const meter = new Meter();
    const throttle = [{ resource: 'api', maxConcurrent: 2, scope: 'cluster' } as const];
    const busy = await scene.start({ jobs: [limited('busy', throttle, () => meter.during(50), 'busy')] });
    const quiet = await scene.start({ jobs: [limited('quiet', throttle, () => meter.during(1), 'quiet')] });
    await busy.enqueueMany('busy', range(1000));
    await eventually(() => expect(meter.peak).toBe(2));
    await scene.until((await quiet.enqueue('quiet', 0)).id, 'succeeded');
    expect(meter.peak).toBe(2);
  });

  test('a shared rate outlives the node that spent it', async (scene) => {
    const job = limited('daily', [{ resource: 'quota', rate: { limit: 2, per: '1d' }, scope: 'cluster' }], () => {});
    const first = await scene.start({ jobs: [job] });
    await first.enqueueMany(job, range(3));
    await scene.untilCounts({ succeeded: 2 });
    await first.stop();
    await overtake(await scene.start({ jobs: [job, bystander] }));
    expect((await scene.client.counts()).default).toMatchObject({ succeeded: 2, enqueued: 1 });
  });

  test('an urgent job that must wait holds up no other, and gets the next slot', async (scene) => {
    const gate = scene.gate();
    const started: number[] = [];
    const job = defineJob({
      name: 'call',
      throttle: [{ resource: 'api', maxConcurrent: 1 }],
      execute: (n: number) => Promise.all([started.push(n), gate.pass()]),
    });
    const nexjob = await scene.start({ jobs: [job, bystander] });
    await nexjob.enqueueMany(job, [0, 2]);
    await gate.reached();
    await nexjob.enqueue(job, 1, { priority: 'critical' });
    await nexjob.waitFor((await nexjob.enqueue(bystander, undefined, { queue: 'default', priority: 'low' })).id);
    gate.open();
    await eventually(() => expect(started).toEqual([0, 1, 2]));
  });
}
