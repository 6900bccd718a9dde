import { defineJob, type IJob, type NexJob, RetryAfterError, type TenantInfo } from '@nexjob/core';
import { expect } from 'vitest';
import { eventually, Meter, range, type Scenarios } from './harness/index.js';

type Task = { tenant: string; n?: number };

const tasks = (tenant: string, count: number) => range(count).map((n) => ({ tenant, n }));

const tenantJob = (fields: Partial<IJob<Task>> & Pick<IJob<Task>, 'execute'>) =>
  defineJob<Task>({ name: 'task', partition: ({ tenant }) => tenant, ...fields });

const infoOf = async ({ insights }: NexJob, partition: string) => (await insights.tenants({ partition })).tenants[0]!;

export function tenants(test: Scenarios): void {
  test('a paused partition waits while the others run, until it is resumed or its time is up', async (scene) => {
    const job = tenantJob({ execute() {} });
    const { control, insights } = scene.client;
    await control.pausePartition('default', 'a');
    await control.pausePartition('other', 'b');
    for (const _ of range(2)) await scene.start({ jobs: [job] });
    const [first] = await scene.client.enqueueMany(job, [...tasks('a', 5), ...tasks('b', 20)]);
    await scene.untilCounts({ succeeded: 20, enqueued: 5 });
    expect(await control.explain(first!.id)).toMatchObject({ reason: 'partitionPaused' });
    expect(await infoOf(scene.client, 'a')).toMatchObject({ backlog: 5, queues: [{ queue: 'default', paused: true }] });
    expect(await insights.startable()).toEqual({ default: 0 });
    await control.resumePartition('default', 'a');
    await scene.untilCounts({ succeeded: 25 });

    const pausedAt = await insights.now();
    const node = await scene.start({ jobs: [job], workers: 0 });
    await node.control.pausePartition('late', 'a', { for: 300 });
    await scene.start({ jobs: [job], queues: ['late'] });
    const { id } = await node.enqueue(job, { tenant: 'a' }, { queue: 'late' });
    const { startedAt } = await scene.until(id, 'succeeded');
    expect(startedAt!.getTime() - pausedAt.getTime()).toBeGreaterThanOrEqual(250);
  });

  test("a RetryAfterError can hold its tenant's other jobs, of any name and on every node", async (scene) => {
    let calls = 0;
    const execute = ({ tenant }: Task) => {
      if (tenant === 'a' && ++calls === 1) throw new RetryAfterError('1h', { hold: 'partition' });
    };
    const jobs = [tenantJob({ execute }), tenantJob({ name: 'other', execute })];
    await scene.client.enqueueMany(jobs[0]!, [...tasks('a', 10), ...tasks('b', 10)]);
    await scene.start({ jobs, workers: 1 });
    await eventually(async () => expect((await infoOf(scene.client, 'a')).queues[0]!.heldUntil).toBeInstanceOf(Date));
    await scene.start({ jobs });
    const [held] = await scene.client.enqueueMany(jobs[1]!, [{ tenant: 'a' }, { tenant: 'b' }]);
    await scene.untilCounts({ succeeded: 11, enqueued: 10, scheduled: 1 });
    expect(calls).toBe(1);
    expect((await scene.client.control.explain(held!.id)).message).toContain('A RetryAfterError holds');
    await scene.client.control.resumePartition('default', 'a');
    await scene.untilCounts({ succeeded: 21 });
  });

  test("one tenant's circuit opens, recovers through a canary and closes, while the others are served", async (scene) => {
    const gate = scene.gate();
    let failures = 0;
    let down = true;
    const job = tenantJob({
      retry: { delay: () => 0 },
      execute({ tenant }) {
        if (tenant !== 'a') return;
        if (!down) return gate.pass();
        failures++;
        throw new Error('Down');
      },
    });
    const circuitBreaker = {
      perPartition: true,
      consecutiveFailuresThreshold: 3,
      openDuration: '1h',
      recoveryDuration: 0,
    };
    const options = { jobs: [job], queueOptions: { default: { circuitBreaker } } };
    const [first] = await scene.client.enqueueMany(job, [...tasks('a', 10), ...tasks('b', 30)]);
    const states: unknown[] = [];
    const listen = (node: NexJob) => node.on('circuit', ({ partition, state }) => states.push(`${partition} ${state}`));
    const node = scene.create({ ...options, workers: 1 });
    listen(node);
    await node.start();
    await scene.untilCounts({ succeeded: 30, enqueued: 10 });
    await eventually(() => expect(states).toEqual(['a open']));
    expect(failures).toBe(3);
    expect(await scene.client.control.explain(first!.id)).toMatchObject({ reason: 'circuitOpen' });

    down = false;
    listen(await scene.start(options));
    await scene.client.control.tripCircuit('default', { partition: 'a', for: 1 });
    await gate.reached();
    await scene.until((await scene.client.enqueue(job, { tenant: 'b' })).id, 'succeeded');
    expect(gate.arrivals).toBe(1);
    gate.open();
    await scene.untilCounts({ succeeded: 41 });
    // It is a tenant's next job that reports the end of its recovery.
    await eventually(async () => {
      await scene.until((await scene.client.enqueue(job, { tenant: 'a' })).id, 'succeeded');
      expect(states.filter((state) => state !== 'a recovering')).toEqual(['a open', 'a halfOpen', 'a closed']);
    });
    expect((await scene.client.insights.tenants()).tenants).toEqual([]);
  });

  for (const scope of ['process', 'cluster'] as const) {
    const nodes = range(scope === 'cluster' ? 2 : 1);

    test(`${scope}: a limit is replaced for one partition or for all, while jobs wait`, async (scene) => {
      const gate = scene.gate();
      const meters: Record<string, Meter> = { a: new Meter(), b: new Meter() };
      const job = tenantJob({
        throttle: [{ resource: 'api', maxConcurrent: 1, perPartition: true, scope }],
        execute: ({ tenant }) => meters[tenant]!.during(gate.pass),
      });
      const { control, insights } = scene.client;
      for (const _ of nodes) await scene.start({ jobs: [job], workers: 12 / nodes.length });
      await scene.client.enqueueMany(job, [...tasks('a', 12), ...tasks('b', 12)]);
      await gate.reached(2);
      await control.setLimit('api', { partition: 'a', maxConcurrent: 8 });
      await gate.reached(9);
      await control.setLimit('api', { maxConcurrent: 2 });
      await gate.reached(10);
      expect(await insights.throttles()).toMatchObject([{ resource: 'api', limit: 2 }]);
      expect(await insights.startable()).toEqual({ default: 0 });
      expect((await infoOf(scene.client, 'a')).limits).toEqual([{ resource: 'api', maxConcurrent: 8 }]);
      const { holders, waiting } = await insights.throttleUsers('api', { partition: 'b' });
      expect([holders.length, waiting.length]).toEqual([2, 10]);
      gate.open();
      await scene.untilCounts({ succeeded: 24 });
      expect([meters.a!.peak, meters.b!.peak]).toEqual([8, 2]);
    });

    test(`${scope}: a rate can be added, given another window and cleared`, async (scene) => {
      const job = defineJob({
        name: 'call',
        throttle: [{ resource: 'api', maxConcurrent: 5, scope }],
        execute(_: number) {},
      });
      const { control } = scene.client;
      await control.setLimit('api', { rate: { limit: 3, per: '1h' } });
      for (const _ of nodes) await scene.start({ jobs: [job] });
      const last = (await scene.client.enqueueMany(job, range(6))).at(-1)!;
      await scene.untilCounts({ succeeded: 3 });
      await eventually(async () => expect((await control.explain(last.id)).message).toContain('3 per 3600000 ms'));
      await control.setLimit('api', { rate: { limit: 1, per: 20 } });
      await scene.untilCounts({ succeeded: 6 });
      await control.setLimit('api', { rate: { limit: 1, per: '1h' } });
      await scene.client.enqueueMany(job, range(20));
      await control.clearLimit('api');
      await scene.untilCounts({ succeeded: 26 });
    });
  }

  test('tenants are listed once each, a page at a time', async (scene) => {
    const { client } = scene;
    const [first, second] = ['first', 'second'].map((name) => tenantJob({ name, execute() {} }));
    await client.enqueueMany(
      first!,
      range(7).map((n) => ({ tenant: `t${n}` })),
    );
    await client.enqueueMany(
      second!,
      range(7).map((n) => ({ tenant: `t${n + 4}` })),
    );
    await client.control.pausePartition('default', 't5');
    await client.control.setLimit('api', { partition: 'idle', rate: { limit: 1, per: '1s' } });
    const all: TenantInfo[] = [];
    let cursor: string | undefined;
    do {
      const page = await client.insights.tenants({ limit: 3, cursor });
      expect(page.tenants.length).toBeLessThanOrEqual(3);
      all.push(...page.tenants);
      ({ cursor } = page);
    } while (cursor);
    const expected = ['idle 0', ...range(11).map((n) => `t${n} ${n >= 4 && n < 7 ? 2 : 1}`)];
    expect(all.map(({ partition, backlog }) => `${partition} ${backlog}`).sort()).toEqual(expected.sort());
    expect(await client.insights.startable()).toEqual({ default: 12 });
  });
}
