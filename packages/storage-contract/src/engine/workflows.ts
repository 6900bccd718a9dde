import { defineJob, JobNotFoundError, NonRetryableError } from '@nexjob/core';
import { expect } from 'vitest';
import { eventually, range, type Scenarios } from './harness/index.js';

const give = defineJob({ name: 'give', execute: (value: unknown) => value });
const gather = defineJob({ name: 'gather', execute: (_: undefined, ctx) => ctx.parentResults() });
const fail = defineJob({ name: 'fail', execute: () => Promise.reject(new NonRetryableError('no')) });
const jobs = [give, gather, fail];

const LATER = { delay: '1h' };
/** So that whatever passes has not been found by polling. */
const NO_POLL = { pollingInterval: '1h' };

export function workflows(test: Scenarios): void {
  test('a child waits for every parent, and gets their results in the order of after', async (scene) => {
    const nexjob = await scene.start({ jobs });
    const done = await nexjob.enqueue(give, new Date(1));
    await nexjob.waitFor(done.id);
    const slow = await nexjob.enqueue(give, 2n, LATER);
    const child = await scene.client.enqueue(gather, undefined, { after: [slow.id, done.id, slow.id] });
    expect(await nexjob.getJob(child.id)).toMatchObject({ status: 'awaiting' });
    await nexjob.control.runNow(slow.id);
    expect(await nexjob.waitFor(child.id)).toEqual([2n, new Date(1), 2n]);
  });

  test('children added while a parent runs start when it ends', async (scene) => {
    const gate = scene.gate();
    const hold = defineJob({ name: 'hold', execute: (value: number) => gate.pass().then(() => value) });
    const nexjob = await scene.start({ jobs: [hold, gather], workers: 30 });
    const parents = await nexjob.enqueueMany(hold, range(25));
    await gate.reached(25);
    const producer = scene.create();
    const children = await producer.enqueueMany(parents.map(({ id }) => ({ job: gather, after: id })));
    await producer.stop();
    gate.open();
    expect(await Promise.all(children.map(({ id }) => nexjob.waitFor(id)))).toEqual(range(25).map((value) => [value]));
  });

  test('children that race with their parents all run, once', async (scene) => {
    await Promise.all([scene.start({ jobs }), scene.start({ jobs })]);
    const { client } = scene;
    const chain = async () => {
      let { id } = await client.enqueue(give, 0);
      for (const value of range(8)) ({ id } = await client.enqueue(give, value, { after: id }));
      return id;
    };
    const ends = await Promise.all(range(5).map(chain));
    const last = await client.enqueue(gather, undefined, { after: ends });
    expect(await client.waitFor(last.id)).toEqual([7, 7, 7, 7, 7]);
    await scene.untilCounts({ succeeded: 46, awaiting: 0 });
  });

  test('two nodes fan out and back in', async (scene) => {
    await Promise.all([scene.start({ jobs }), scene.start({ jobs })]);
    const branches = Object.fromEntries(range(300).map((n) => [`b${n}`, { job: give, input: n, after: 'first' }]));
    const graph = { last: { job: gather, after: Object.keys(branches) }, ...branches, first: { job: give } };
    const { last } = await scene.client.enqueueGraph(graph);
    expect(await scene.client.waitFor(last.id)).toEqual(range(300));
  });

  test.alone('a fan-out of more than a page loses no branch', async (scene) => {
    const nexjob = await scene.start({ jobs, workers: 100 });
    const branches = Object.fromEntries(range(2100).map((n) => [`b${n}`, { job: give, input: n, after: 'first' }]));
    const graph = { first: { job: give }, ...branches, last: { job: gather, after: Object.keys(branches) } };
    expect(await nexjob.waitFor((await nexjob.enqueueGraph(graph)).last.id)).toEqual(range(2100));
  });

  test('a chain does not wait for polls', async (scene) => {
    const nexjob = scene.create({ jobs, ...NO_POLL });
    const links = range(20).map((n) => [`l${n}`, { job: give, input: n, after: n ? [`l${n - 1}`] : [] }] as const);
    const added = await nexjob.enqueueGraph(Object.fromEntries(links));
    await nexjob.start();
    await scene.until(added.l19!.id, 'succeeded');
  });

  test('a failure cancels descendants, but not those that asked to run', async (scene) => {
    const nexjob = await scene.start({ jobs });
    const { bad, child, grandchild, report } = await nexjob.enqueueGraph({
      good: { job: give, input: 1 },
      bad: { job: fail },
      child: { job: give, after: ['good', 'bad'] },
      grandchild: { job: give, after: 'child' },
      report: { job: gather, after: ['grandchild', 'good'], onParentFailure: 'run' },
    });
    expect(await nexjob.waitFor(report.id)).toEqual([undefined, 1]);
    await scene.until(child.id, { status: 'cancelled', attempts: 0, reason: `Its parent ${bad.id} ended as failed` });
    await scene.until(grandchild.id, 'cancelled');
    await scene.until((await nexjob.enqueue(give, 0, { after: bad.id })).id, 'cancelled');
  });

  test('a parent that is cancelled, deleted or expires leaves no child waiting', async (scene) => {
    const nexjob = scene.create({ jobs });
    const parents = await nexjob.enqueueMany([
      { job: give, ...LATER },
      { job: give, ...LATER },
      { job: give, runAt: 1, deadlineAfter: 1 },
    ]);
    const children = await nexjob.enqueueMany(parents.map(({ id }) => ({ job: give, after: id })));
    await nexjob.control.cancelJob(parents[0].id);
    await nexjob.control.deleteJob(parents[1].id);
    await nexjob.start();
    for (const [index, how] of ['cancelled', 'deleted', 'expired'].entries()) {
      await scene.until(children[index]!.id, { status: 'cancelled', reason: expect.stringContaining(how) });
    }
  });

  test("a child waits through its parent's attempts, and its deadline starts after them", async (scene) => {
    const flaky = defineJob({
      name: 'flaky',
      retry: { initialDelay: '1h' },
      execute: (_: undefined, ctx) => (ctx.attempt === 1 ? Promise.reject(new Error('again')) : 'ok'),
    });
    const nexjob = await scene.start({ jobs: [flaky, gather] });
    const { parent, child } = await nexjob.enqueueGraph({
      parent: { job: flaky },
      child: { job: gather, after: 'parent', deadlineAfter: '1h' },
    });
    await scene.until(parent.id, { status: 'scheduled', attempts: 1 });
    await scene.until(child.id, { status: 'awaiting', deadline: undefined });
    await nexjob.control.runNow(parent.id);
    await scene.until(child.id, { result: ['ok'], deadline: expect.any(Date) });
  });

  test('a retried child waits again, and keeps the result of a parent that has gone', async (scene) => {
    const nexjob = scene.create({ jobs });
    const { a, b, slow, child } = await nexjob.enqueueGraph({
      a: { job: give, input: 'a' },
      b: { job: give, input: 'b' },
      slow: { job: give, input: 'c', ...LATER },
      child: { job: gather, after: ['a', 'b', 'slow'] },
    });
    await nexjob.start();
    await Promise.all([nexjob.waitFor(a.id), nexjob.waitFor(b.id)]);
    await nexjob.control.deleteJob(b.id);
    await nexjob.control.cancelJob(child.id);
    await nexjob.control.runNow(slow.id);
    await scene.until(slow.id, 'succeeded');
    await scene.until(child.id, 'cancelled');
    await nexjob.control.retryJob(child.id);
    expect(await nexjob.waitFor(child.id)).toEqual(['a', 'b', 'c']);
  });

  test('a retry revives what the end of its job cancelled, and nothing else', async (scene) => {
    const nexjob = await scene.start({ jobs });
    const { top, left, bottom, unwanted } = await nexjob.enqueueGraph({
      top: { job: give, input: 'top', ...LATER },
      left: { job: gather, after: 'top' },
      right: { job: give, input: 'right', after: 'top' },
      bottom: { job: gather, after: ['left', 'right'] },
      unwanted: { job: gather, after: 'top' },
    });
    await nexjob.control.cancelJob(unwanted.id);
    await nexjob.control.cancelJob(top.id);
    await scene.until(bottom.id, { status: 'cancelled', reason: expect.stringContaining('ended as cancelled') });
    await scene.until(left.id, 'cancelled');
    await nexjob.control.retryJob(top.id);
    await scene.until(bottom.id, { status: 'succeeded', result: [['top'], 'right'] });
    await scene.until(unwanted.id, 'cancelled');
  });

  test('siblings that are cancelled, retried or deleted while they wait do not disturb the others', async (scene) => {
    const nexjob = await scene.start({ jobs });
    const parent = await nexjob.enqueue(give, 'p', LATER);
    const siblings = await nexjob.enqueueMany(range(4).map(() => ({ job: gather, after: parent.id })));
    const [retried, cancelled, deleted, untouched] = siblings.map(({ id }) => id) as [string, string, string, string];
    await nexjob.control.cancelJob([retried, cancelled]);
    await nexjob.control.retryJob(retried);
    await nexjob.control.deleteJob(deleted);
    expect(await nexjob.control.explain(untouched)).toMatchObject({ reason: 'awaitingParents', jobs: [parent.id] });
    await nexjob.control.runNow(parent.id);
    expect(await Promise.all([nexjob.waitFor(retried), nexjob.waitFor(untouched)])).toEqual([['p'], ['p']]);
    await scene.untilCounts({ succeeded: 3, cancelled: 1, awaiting: 0 });
  });

  test('purgeOnSuccess breaks neither after nor parentResults', async (scene) => {
    const brief = defineJob({ name: 'brief', retention: { purgeOnSuccess: true }, execute: (text: string) => text });
    const nexjob = await scene.start({ jobs: [brief, gather] });
    const results = ['short', 'long'.repeat(10_000)];
    const after = (await nexjob.enqueueMany(brief, results)).map(({ id }) => id);
    await Promise.all(after.map((id) => nexjob.waitFor(id)));
    expect(await nexjob.waitFor((await nexjob.enqueue(gather, undefined, { after })).id)).toEqual(results);
  });

  test('many children share one copy of a large result, which goes when they do', async (scene) => {
    const nexjob = await scene.start({ jobs, retention: { interval: 200 } });
    const store = await scene.sandbox.connect();
    const copies = () => store.records({ kind: 'result', prefixes: [''], limit: 10 });
    const large = 'x'.repeat(50_000);
    const parent = await nexjob.enqueue(give, large);
    const children = await nexjob.enqueueMany(gather, Array(5).fill(undefined), { after: parent.id, ...LATER });
    await scene.untilCounts({ scheduled: 5 });
    const [last, ...others] = children.map(({ id }) => id);
    await nexjob.control.deleteJob([parent.id, ...others]);
    await eventually(async () => {
      const [heirs] = await store.records({ kind: 'heirs', prefixes: [''], limit: 1 });
      expect(JSON.parse(heirs!.value)).toEqual([last]);
    });
    expect(await copies()).toHaveLength(1);
    await nexjob.control.runNow(last!);
    expect(await nexjob.waitFor(last!)).toEqual([large]);
    await nexjob.control.deleteJob(last!);
    await eventually(async () => expect(await copies()).toEqual([]));
  });

  test('a cycle, an unknown parent or a clash of keys is refused, and nothing is stored', async ({ client }) => {
    const good = { job: give };
    const cycle = { good, a: { job: give, after: ['good', 'b'] }, b: { job: give, after: 'a' } };
    await expect(client.enqueueGraph(cycle)).rejects.toThrow('cycle: "a" after "b" after "a"');
    await expect(client.enqueueGraph({ a: { job: give, after: 'a' } })).rejects.toThrow('cycle: "a" after "a"');
    await expect(client.enqueueGraph({ good, a: { job: give, after: 'toString' } })).rejects.toThrow(
      'not in the graph',
    );
    await expect(client.enqueueGraph({ a: good, b: good }, { idempotencyKey: 'k' })).rejects.toThrow('its own');
    for (const after of ['nonsense', '01900000-0000-7000-8000-000000000000']) {
      await expect(client.enqueueMany([good, { job: give, after }])).rejects.toThrow(JobNotFoundError);
    }
    expect((await client.findJobs()).jobs).toEqual([]);
  });

  test('in a graph, the job that holds a key stands in for its duplicate', async (scene) => {
    const nexjob = await scene.start({ jobs });
    const holder = await nexjob.enqueue(give, 'earlier', { idempotencyKey: 'k', ...LATER });
    const { a, child } = await nexjob.enqueueGraph({
      a: { job: give, input: 'a', idempotencyKey: 'k' },
      b: { job: give, input: 'b', idempotencyKey: 'k' },
      c: { job: give, input: 'c' },
      child: { job: gather, after: ['a', 'b', 'c'] },
    });
    expect(a).toEqual({ id: holder.id, duplicate: true });
    await nexjob.control.runNow(holder.id);
    expect(await nexjob.waitFor(child.id)).toEqual(['earlier', 'earlier', 'c']);
  });

  test("a graph's ordered jobs run as written, parents first", async (scene) => {
    const ran: string[] = [];
    const job = defineJob({ name: 'turn', ordered: true, execute: (name: string) => void ran.push(name) });
    const nexjob = await scene.start({ jobs: [job] });
    await nexjob.enqueueGraph({
      b: { job, input: 'b', after: 'a' },
      a: { job, input: 'a' },
      c: { job, input: 'c', after: 'b' },
      d: { job, input: 'd' },
    });
    await eventually(() => expect(ran).toEqual(['a', 'b', 'c', 'd']));
  });

  test.withProcesses("a node that dies just after a parent's success leaves no child waiting", async (scene) => {
    const { parent, child } = await scene.client.enqueueGraph({
      parent: { job: 'lastWords', queue: 'doomed' },
      child: { job: gather, after: 'parent' },
    });
    await (await scene.spawn('workflows')).exited;
    await scene.until(parent.id, 'succeeded');
    await scene.until(child.id, 'awaiting');
    await scene.start({ jobs });
    expect(await scene.client.waitFor(child.id)).toEqual(['farewell']);
  });
}
