import { defineJob, JobNotFoundError, NonRetryableError, type Trigger } from '@nexjob/core';
import { expect } from 'vitest';
import { aborted, eventually, range, type Scenarios } from './harness/index.js';
import { opensIn } from './queues.js';

const total = <T>(items: readonly T[], of: (item: T) => number) => items.reduce((sum, item) => sum + of(item), 0);

export function insights(test: Scenarios): void {
  const task = defineJob({
    name: 'task',
    execute(error?: string) {
      if (error) throw new NonRetryableError(error);
    },
  });

  test("the timeline and the catalogue add up every node's attempts", async (scene) => {
    const mail = defineJob({ ...task, name: 'mail', queue: 'mail' });
    for (const [job, inputs] of [
      [task, [undefined, undefined, 'broken']],
      [mail, [undefined]],
    ] as const) {
      const node = await scene.start({ jobs: [job] });
      const jobs = await node.enqueueMany(job, inputs);
      await Promise.allSettled(jobs.map(({ id }) => node.waitFor(id)));
      // Stopping saves the counts without waiting for their turn.
      await node.stop();
    }
    const { timeline, jobTypes } = scene.client.insights;
    for (const [range, queue, expected] of [
      ['hour', undefined, [60, 3, 1]],
      ['day', 'mail', [96, 1, 0]],
    ] as const) {
      const { points } = await timeline({ range, queue });
      expect([points.length, total(points, (at) => at.succeeded), total(points, (at) => at.failed)]).toEqual(expected);
    }
    expect(await jobTypes()).toMatchObject([
      { name: 'mail', queue: 'mail', succeeded: 1, failed: 0, nodes: 0 },
      { name: 'task', succeeded: 2, failed: 1, averageDuration: expect.any(Number), averageWait: expect.any(Number) },
    ]);
  });

  test('queues say what waits, since when, who serves them and what stops them', async (scene) => {
    const { client } = scene;
    const oldest = await client.enqueue(task, undefined, { queue: 'unserved', priority: 'low' });
    await client.enqueue(task, undefined, { queue: 'unserved', priority: 'high' });
    await client.enqueue(task, undefined, { queue: 'unserved', delay: '1h' });
    await scene.start({
      jobs: [task],
      heartbeatInterval: '20s',
      queueOptions: { default: { weight: 3, window: opensIn(3_600_000) } },
    });
    await client.control.pauseQueue('default');
    await client.control.tripCircuit('default', { for: '1h' });
    expect(await client.insights.queues()).toMatchObject([
      {
        name: 'default',
        nodes: 1,
        weight: 3,
        paused: true,
        oldestReadyAt: undefined,
        window: { open: false, opensAt: expect.any(Date) },
        circuit: { state: 'open', until: expect.any(Date) },
      },
      {
        name: 'unserved',
        nodes: 0,
        counts: { enqueued: 2, scheduled: 1 },
        oldestReadyAt: (await client.getJob(oldest.id))!.runAt,
      },
    ]);
  });

  test("a queue's oldest ready job is found in any lane and partition, by when it became due", async (scene) => {
    const { client } = scene;
    const report = defineJob({ name: 'report', partition: (tenant: string) => tenant, execute() {} });
    const oldestReadyAt = async () => (await client.insights.queues())[0]!.oldestReadyAt;
    const runAtOf = async ({ id }: { id: string }) => (await client.getJob(id))!.runAt;
    /** Resolves once the store's clock has passed the job's due time, so that no two jobs share one. */
    const inTurn = async (enqueued: Promise<{ id: string }>) => {
      const job = await enqueued;
      const runAt = await runAtOf(job);
      await eventually(async () => expect(+(await client.insights.now())).toBeGreaterThan(+runAt));
      return job;
    };

    // This job has the oldest id, but becomes due last.
    const promoted = await client.enqueue(report, 'm', { delay: '1h' });
    const jobs = [];
    for (const tenant of ['m', 'z', 'a']) jobs.push(await inTurn(client.enqueue(report, tenant)));
    jobs.push(await inTurn(client.enqueue(task, undefined, { priority: 'low' })));
    jobs.push(await inTurn(client.enqueue(report, 'a', { priority: 'critical' })));
    await client.control.runNow(promoted.id);

    for (const job of [...jobs, promoted]) {
      expect(await oldestReadyAt()).toEqual(await runAtOf(job));
      await client.control.cancelJob(job.id);
    }
    expect(await oldestReadyAt()).toBeUndefined();
  });

  test('nodes and throttles say what is in use and what waits', async (scene) => {
    const gate = scene.gate();
    const limited = defineJob({
      name: 'limited',
      throttle: [{ resource: 'gateway', maxConcurrent: 2, scope: 'cluster' }],
      execute: (_: number) => gate.pass(),
    });
    const node = await scene.start({ jobs: [limited], workers: 4 });
    await node.enqueueMany(limited, range(5));
    const { throttles, nodes } = scene.client.insights;
    await eventually(async () => {
      expect(await throttles()).toMatchObject([
        { resource: 'gateway', limit: 2, inUse: 2, waiting: 3, jobs: ['limited'] },
      ]);
      expect(await nodes()).toMatchObject([
        { pid: process.pid, workers: 4, running: 2, queues: ['default'], silent: false },
      ]);
    });
  });

  test('triggers are added up over the nodes that read them', async (scene) => {
    const job = defineJob({ name: 'order', execute(_: string) {} });
    const trigger = (fault?: string): Trigger => ({
      system: 'test',
      source: 'orders',
      options: { job },
      async run(intake) {
        intake.connected();
        await intake.store({ id: '', body: 'an order' });
        if (fault) intake.interrupted(new Error(fault));
        await aborted(intake.signal);
      },
    });
    await scene.start({ triggers: [trigger()] });
    await scene.start({ triggers: [trigger('The broker left')] });
    await eventually(async () => {
      const found = await scene.client.insights.triggers();
      expect(found).toMatchObject([
        {
          source: 'orders',
          jobs: ['order'],
          stored: 2,
          lastMessageAt: expect.any(Date),
          lastError: { message: 'The broker left' },
        },
      ]);
      expect(found[0]!.nodes.map(({ state }) => state).sort()).toEqual(['reconnecting', 'running']);
    });
  });

  test('failures are grouped, counted and selected by their kind of error', async (scene) => {
    const node = await scene.start({ jobs: [task] });
    await node.enqueueMany(task, ['Order 1 is gone', 'Order 22 is gone', 'Order 333 is gone', 'No disk', undefined]);
    await scene.untilCounts({ failed: 4, succeeded: 1 });
    await node.stop();
    const { insights, control } = scene.client;
    const { groups, ...search } = await insights.failures();
    expect(search).toEqual({ examined: 4, complete: true });
    expect(groups).toMatchObject([
      { name: 'task', count: 3 },
      { count: 1, error: { message: 'No disk' } },
    ]);
    expect(await insights.countJobs({})).toEqual({ count: 5, complete: true });
    expect(await insights.countJobs((await insights.failuresLike(groups[0]!.example))!)).toEqual({
      count: 3,
      complete: true,
    });
    expect(await insights.failuresLike('no such id')).toBeUndefined();
    expect(await control.retryJob(groups[0]!.filter)).toBe(3);
    expect((await insights.failures()).groups).toMatchObject([{ count: 1 }]);
  });

  test('a status code makes a kind of failure, and an address or id does not', async (scene) => {
    const node = await scene.start({ jobs: [task] });
    const kinds = [
      ['Request failed with status code 503', 'Request failed with status code 503'],
      ['Request failed with status code 401'],
      ['GET /users/7: 404 Not Found', 'GET /users/404: 404 Not Found'],
      ['GET /users/7: 429 Too Many Requests'],
      ['No inbox ada@example.com', 'No inbox zoë.b+x@mail.example.org'],
      ['Order 404 is gone', 'Order ZX9-q is gone', 'Order cus_NffrFeUfNV is gone'],
    ];
    await node.enqueueMany(task, kinds.flat());
    await scene.untilCounts({ failed: kinds.flat().length });
    const { groups } = await scene.client.insights.failures();
    const sizes = kinds.map((kind) => groups.find(({ error }) => kind.includes(error.message))?.count);
    expect(sizes).toEqual(kinds.map((kind) => kind.length));
  });

  test('"asOf" leaves out jobs that came to match later, and keeps those that matched all along', async (scene) => {
    const node = await scene.start({ jobs: [task] });
    const { insights, control } = scene.client;
    await node.enqueue(task, 'Early');
    const late = await node.enqueue(task, 'Late', { delay: '1h' });
    await scene.untilCounts({ failed: 1 });
    const asOf = Math.max((await insights.now()).getTime(), (await node.insights.now()).getTime()) + 20;
    for (const each of [node, scene.client])
      await eventually(async () => expect((await each.insights.now()).getTime()).toBeGreaterThan(asOf + 20));
    await control.runNow(late.id);
    await node.enqueue(task, 'New');
    await scene.untilCounts({ failed: 3 });
    expect(await insights.countJobs({ name: 'task', asOf })).toMatchObject({ count: 2 });
    expect(await control.deleteJob({ status: 'failed', asOf })).toBe(1);
    await scene.until(late.id, { status: 'failed' });
  });

  test('dependants are counted, and the parent that cancelled a job is in its workflow', async (scene) => {
    const { client } = scene;
    const parents = (await client.enqueueMany(task, Array(15).fill(undefined), { tags: ['p'] })).map(({ id }) => id);
    const child = await client.enqueue(task, undefined, { after: parents });
    await client.enqueue(task, undefined, { after: child.id });
    await client.enqueue(task, undefined, { after: child.id, onParentFailure: 'run' });
    const { dependants, workflow } = client.insights;
    for (const target of [parents, { tag: 'p' }])
      expect(await dependants(target)).toEqual({ count: 2, complete: true });
    expect(await dependants([parents[0]!, child.id])).toMatchObject({ count: 1 });

    await client.control.cancelJob(parents[14]!);
    await scene.until(child.id, { status: 'cancelled' });
    expect((await workflow(child.id)).links).toContainEqual({ parent: parents[14], child: child.id });
  });

  test('a workflow is traced from any of its jobs', async (scene) => {
    const { client } = scene;
    const { a, b, c } = await client.enqueueGraph({
      a: { job: task },
      b: { job: task, after: ['a'] },
      c: { job: task, after: ['a'] },
    });
    const d = await client.enqueue(task, undefined, { after: [b.id, c.id] });
    const links = [
      [a, b],
      [a, c],
      [b, d],
      [c, d],
    ].map(([parent, child]) => ({ parent: parent!.id, child: child!.id }));
    for (const { id } of [a, b, d]) {
      const found = await client.insights.workflow(id);
      expect([found.jobs.length, found.links.length, found.partial]).toEqual([4, 4, false]);
      expect(found.links).toEqual(expect.arrayContaining(links));
    }
    await expect(client.insights.workflow('no such id')).rejects.toThrow(JobNotFoundError);
  });

  test("operators' actions are listed newest first, by the store's clock", async (scene) => {
    const { recordAction, actions, now } = scene.client.insights;
    const before = await now();
    for (const count of range(3)) await recordAction({ actor: 'zoë', action: 'retryJob', target: "'\0", count });
    const latest = await scene.create().insights.actions({ limit: 2 });
    expect(latest).toMatchObject([{ actor: 'zoë', target: "'\0", count: 2 }, { count: 1 }]);
    expect(latest[0]!.at.getTime()).toBeGreaterThanOrEqual(before.getTime());
    expect(await actions()).toHaveLength(3);
    const later = latest[0]!.at.getTime() + 1;
    await eventually(async () => expect((await now()).getTime()).toBeGreaterThan(later));
    await recordAction({ actor: 'zoë', action: 'pauseQueue' });
    expect(await actions({ before: later })).toMatchObject([{ count: 2 }, { count: 1 }, { count: 0 }]);
    expect(await actions({ before: later, limit: 1 })).toMatchObject([{ count: 2 }]);
  });
}
