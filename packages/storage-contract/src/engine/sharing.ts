import { setTimeout as sleep } from 'node:timers/promises';
import { defineJob, SnoozeError } from '@nexjob/core';
import { expect } from 'vitest';
import { eventually, range, type Scenarios } from './harness/index.js';

const PRIORITIES = ['critical', 'high', 'normal', 'low'] as const;

/** Who gets a worker next. */
export function sharing(test: Scenarios): void {
  for (const runAhead of [true, false]) {
    test(`one worker goes by priority, then age (runAhead: ${runAhead})`, async (scene) => {
      const count = runAhead ? 400 : 24;
      const seen: number[] = [];
      const note = defineJob({ name: 'note', execute: (index: number) => void seen.push(index) });
      const rankOf = (index: number) => 3 - (index % 4);
      await scene.client.enqueueMany(
        range(count).map((input) => ({ job: note, input, priority: PRIORITIES[rankOf(input)] })),
      );
      await scene.start({ jobs: [note], workers: 1, runAhead });
      await scene.untilCounts({ succeeded: count });
      expect(seen).toEqual(range(count).sort((a, b) => rankOf(a) - rankOf(b) || a - b));
    });
  }

  test('jobs of several names that have one attempt each start by age', async (scene) => {
    const seen: number[] = [];
    const jobs = ['a', 'b'].map((name) =>
      defineJob({ name, retry: { maxAttempts: 1 }, execute: (index: number) => void seen.push(index) }),
    );
    await scene.client.enqueueMany(range(12).map((input) => ({ job: jobs[input < 8 ? 0 : 1]!, input })));
    await scene.start({ jobs, workers: 1 });
    await scene.untilCounts({ succeeded: 12 });
    expect(seen).toEqual(range(12));
  });

  test('jobs start in the order in which they fell due, so one that comes back goes behind the others', async (scene) => {
    const seen: string[] = [];
    const job = defineJob({
      name: 'job',
      retry: { delay: () => 0 },
      async execute(name: string) {
        // Due times are whole milliseconds, and ids break ties.
        await sleep(3);
        if (seen.push(name) > 2) return;
        throw name === 'retried' ? new Error('Again') : new SnoozeError(0);
      },
    });
    await scene.client.enqueueMany(job, ['retried', 'snoozed', 'third', 'fourth']);
    await scene.client.enqueue(job, 'numeric', { priority: 51 });
    await scene.start({ jobs: [job], workers: 1, runAhead: false });
    await scene.untilCounts({ succeeded: 5 });
    expect(seen).toEqual(['retried', 'snoozed', 'third', 'fourth', 'retried', 'snoozed', 'numeric']);
  });

  test('running ahead is invisible: behind a slow job, the rest are enqueued with no attempt used', async (scene) => {
    const gate = scene.gate();
    const seen: number[] = [];
    const note = defineJob({
      name: 'note',
      execute(index: number) {
        seen.push(index);
        return index === 300 ? gate.pass() : undefined;
      },
    });
    await scene.client.enqueueMany(note, range(600));
    const worker = await scene.start({ jobs: [note], workers: 1 });
    await gate.reached();
    await scene.untilCounts({ succeeded: 300, processing: 1, enqueued: 299 });
    const { jobs } = await worker.findJobs({ status: 'enqueued', limit: 1000 });
    expect(jobs.filter(({ attempts, startedAt, node }) => attempts > 0 || startedAt || node)).toEqual([]);
    await worker.enqueue(note, -1, { priority: 'critical' });
    gate.open();
    await scene.untilCounts({ succeeded: 601 });
    expect(seen).toEqual([...range(301), -1, ...range(600).slice(301)]);
  });

  test('no more jobs run at once than there are workers, and slow ones are left for other nodes', async (scene) => {
    const gate = scene.gate();
    const slow = defineJob({ name: 'slow', execute: gate.pass });
    await scene.client.enqueueMany(range(10).map(() => ({ job: slow })));
    const first = await scene.start({ jobs: [slow], workers: 3 });
    await scene.start({ jobs: [slow], workers: 2 });
    await gate.reached(5);
    await scene.untilCounts({ processing: 5, enqueued: 5 });
    expect((await first.health()).workers).toEqual({ total: 3, active: 3 });
    expect(gate.arrivals).toBe(5);
  });

  test('queues share the workers by weight, whatever their priorities', async (scene) => {
    const seen: string[] = [];
    const note = defineJob({ name: 'note', execute: (_: number, ctx) => void seen.push(ctx.queue) });
    await scene.client.enqueueMany(note, range(300), { queue: 'heavy', priority: 'critical' });
    await scene.client.enqueueMany(note, range(300), { queue: 'light', priority: 'low' });
    await scene.start({ jobs: [note], workers: 2, queues: ['heavy', 'light'], queueOptions: { heavy: { weight: 3 } } });
    await scene.untilCounts({ succeeded: 300 }, 'light');
    const light = seen.slice(0, 300).filter((queue) => queue === 'light').length;
    expect(light).toBeGreaterThan(50);
    expect(light).toBeLessThan(100);
  });

  test("a queue that is new or slow does not wait behind another's backlog of quick jobs", async (scene) => {
    let ran = 0;
    const quick = defineJob({ name: 'quick', queue: 'busy', execute: () => sleep(8).then(() => void ran++) });
    const slow = defineJob({ name: 'slow', queue: 'quiet', execute: () => sleep(30).then(() => ran) });
    await scene.client.enqueueMany(quick, Array(3000).fill(undefined));
    const nexjob = await scene.start({ jobs: [quick, slow], workers: 4 });
    await eventually(() => expect(ran).toBeGreaterThan(50));
    for (const _ of range(2)) expect(await nexjob.waitFor((await nexjob.enqueue(slow)).id)).toBeLessThan(2500);
  });

  test.withProcesses('several worker processes run each job once', async (scene) => {
    const children = await Promise.all(range(3).map(() => scene.spawn('jobs', { workers: 4 })));
    const waiting = await scene.client.enqueueMany('until-aborted', range(12));
    await Promise.all(children.map((child) => child.reported('started', 4)));
    await scene.client.enqueueMany('note', range(3000));
    await scene.client.control.cancelJob(waiting.map(({ id }) => id));
    await scene.untilCounts({ succeeded: 3000 });
    for (const child of children) child.signal('SIGTERM');
    expect(await Promise.all(children.map((child) => child.exited))).toEqual([0, 0, 0]);
    expect(children.flatMap((child) => child.reports<number>('note')).sort((a, b) => a - b)).toEqual(range(3000));
  });
}
