import { once } from 'node:events';
import { createNexJob, defineJob, jobLogFields, memoryStorage, SnoozeError } from '@nexjob/core';
import { systemClock } from '@nexjob/core/storage';
import { context, createTraceState, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import { metrics, NodeSDK, tracing } from '@opentelemetry/sdk-node';
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { openTelemetry } from '../src/index.js';

class Reader extends metrics.MetricReader {
  async onForceFlush() {}
  async onShutdown() {}
}

const spans = new tracing.InMemorySpanExporter();
const reader = new Reader();
const sdk = new NodeSDK({
  autoDetectResources: false,
  spanProcessors: [new tracing.SimpleSpanProcessor(spans)],
  metricReaders: [reader],
  logRecordProcessors: [],
});
sdk.start();
afterAll(() => sdk.shutdown());
beforeEach(() => spans.reset());

const silent = { debug() {}, info() {}, warn() {}, error() {} };

async function start(options) {
  const nexjob = createNexJob({
    storage: memoryStorage(),
    plugins: [openTelemetry()],
    logger: silent,
    handleSignals: false,
    ...options,
  });
  onTestFinished(() => nexjob.stop());
  await nexjob.start();
  return nexjob;
}

const spansNamed = (name) => spans.getFinishedSpans().filter((span) => span.name === name);

async function collect() {
  const { resourceMetrics, errors } = await reader.collect();
  expect(errors).toEqual([]);
  return resourceMetrics.scopeMetrics.find(({ scope }) => scope.name === 'NexJob').metrics;
}

const pointOf = (all, name, attributes = {}) =>
  all
    .find(({ descriptor }) => descriptor.name === name)
    ?.dataPoints.find((point) => Object.entries(attributes).every(([key, value]) => point.attributes[key] === value))
    ?.value;

test('a batch is one span that links to its items, and its size and debounced enqueues are measured', async () => {
  const debounce = { key: (input) => input, wait: 0 };
  const job = defineJob({ name: 'load', batch: { size: 2, wait: '1h' }, debounce, executeBatch() {} });
  const nexjob = await start({ jobs: [job] });
  const { jobs, traceId } = await trace.getTracer('test').startActiveSpan('request', async (span) => {
    const enqueued = await nexjob.enqueueMany(job, ['a', 'a', 'b']);
    span.end();
    return { jobs: enqueued, traceId: span.spanContext().traceId };
  });
  await nexjob.waitFor(jobs[2].id);
  const [span] = spansNamed('load');
  expect(span.attributes['messaging.batch.message_count']).toBe(2);
  expect(span.links.map((link) => link.context.traceId)).toEqual([traceId, traceId]);
  const all = await collect();
  expect(pointOf(all, 'nexjob.batch.size')).toMatchObject({ count: 1, sum: 2 });
  expect(pointOf(all, 'nexjob.jobs.debounced', { 'nexjob.job_type': 'load' })).toBe(1);
});

test('a run is a consumer span that continues the trace of its enqueue, and its log lines name that trace', async () => {
  const job = defineJob({ name: 'resize', queue: 'images', execute: () => jobLogFields()['NexJob.TraceParent'] });
  const nexjob = await start({ jobs: [job] });
  const { id, parent } = await trace.getTracer('test').startActiveSpan('request', async (span) => {
    const enqueued = await nexjob.enqueue(job);
    span.end();
    return { id: enqueued.id, parent: span.spanContext() };
  });

  expect(await nexjob.waitFor(id)).toBe(`00-${parent.traceId}-${parent.spanId}-01`);
  const [span] = spansNamed('resize');
  expect(span.kind).toBe(SpanKind.CONSUMER);
  expect(span.instrumentationScope.name).toBe('NexJob');
  expect(span.parentSpanContext).toMatchObject({ traceId: parent.traceId, spanId: parent.spanId });
  expect(span.attributes).toEqual({
    'nexjob.job_id': id,
    'nexjob.job_type': 'resize',
    'nexjob.queue': 'images',
    'nexjob.attempt': 1,
    'messaging.system': 'nexjob',
    'messaging.operation.name': 'process',
    'messaging.operation.type': 'process',
    'messaging.destination.name': 'images',
    'messaging.message.id': id,
  });
});

test("one trace runs from a broker's message through its job to the child", async () => {
  const [traceId, spanId] = ['4bf92f3577b34da6a3ce929d0e0e4736', '00f067aa0ba902b7'];
  const child = defineJob({ name: 'ship', execute() {} });
  const job = defineJob({ name: 'receive', execute: (_, ctx) => ctx.enqueue(child) });
  const broker = {
    system: 'test',
    source: 'orders',
    options: { job },
    async run(intake) {
      const stopped = once(intake.signal, 'abort');
      intake.connected();
      await intake.store({ id: 'm-1', body: 'order', headers: { traceparent: `00-${traceId}-${spanId}-01` } });
      await stopped;
    },
  };
  await start({ jobs: [job, child], triggers: [broker] });
  await vi.waitFor(() => expect([...spansNamed('receive'), ...spansNamed('ship')]).toHaveLength(2), 10_000);

  const [[received], [shipped]] = [spansNamed('receive'), spansNamed('ship')];
  expect(received.parentSpanContext).toMatchObject({ traceId, spanId });
  expect(received.attributes).toMatchObject({ 'nexjob.message.source': 'orders', 'nexjob.message.id': 'm-1' });
  expect(shipped.spanContext().traceId).toBe(traceId);
  expect(shipped.parentSpanContext.spanId).toBe(received.spanContext().spanId);
});

test('a job enqueued outside any span starts a trace, even when a traced enqueue woke the worker', async () => {
  const job = defineJob({ name: 'tidy', execute() {} });
  const nexjob = await start({ jobs: [job] });
  const traced = trace.getTracer('test').startActiveSpan('request', () => nexjob.enqueue(job));
  const plain = await nexjob.enqueue(job);
  await Promise.all([nexjob.waitFor((await traced).id), nexjob.waitFor(plain.id)]);
  expect(
    spansNamed('tidy')
      .filter((span) => !span.parentSpanContext)
      .map((span) => span.attributes['nexjob.job_id']),
  ).toEqual([plain.id]);
});

test('a trace runs from a caller to the job that it invokes', async () => {
  const inner = defineJob({ name: 'inner', execute() {} });
  const outer = defineJob({ name: 'outer', execute: (_, ctx) => ctx.invoke('call', inner) });
  const nexjob = await start({ jobs: [outer, inner] });
  await nexjob.waitFor((await nexjob.enqueue(outer)).id);
  const [waiting] = spansNamed('outer');
  expect(waiting.attributes).toMatchObject({ 'nexjob.suspended': true });
  const { traceId, spanId } = waiting.spanContext();
  expect(spansNamed('inner')[0].parentSpanContext).toMatchObject({ traceId, spanId });
});

test('a span has none of the secrets in the URL of an error', async () => {
  const execute = () => Promise.reject(new Error('Cannot reach postgres://app:hunter2@db/shop?key=hunter2'));
  const job = defineJob({ name: 'leaky', retry: { maxAttempts: 1 }, execute });
  const nexjob = await start({ jobs: [job] });
  await expect(nexjob.waitFor((await nexjob.enqueue(job)).id)).rejects.toThrow();
  const [{ status, events }] = spansNamed('leaky');
  expect(status.message).toBe('Cannot reach postgres://***@db/shop?…');
  expect(events[0].attributes['exception.stacktrace']).toContain(status.message);
  expect(JSON.stringify(events)).not.toContain('hunter2');
});

test('a failure or timeout marks its span, and a snooze or sleep does not', async () => {
  const runs = [
    () => Promise.reject(new TypeError('no such card')),
    () => new Promise(() => {}),
    () => Promise.reject(new SnoozeError(1)),
    (ctx) => ctx.sleep('pause', 1),
    () => 'done',
  ];
  const job = defineJob({
    name: 'charge',
    timeout: 200,
    retry: { initialDelay: 0 },
    execute: (_, ctx) => runs.shift()(ctx),
  });
  const nexjob = await start({ jobs: [job], abortGracePeriod: 0 });
  await nexjob.waitFor((await nexjob.enqueue(job)).id);

  const seen = spansNamed('charge').map(({ status, events, attributes }) => [
    status.code,
    events[0]?.name,
    attributes['error.type'],
  ]);
  const fine = [SpanStatusCode.UNSET, undefined, undefined];
  expect(seen).toEqual([
    [SpanStatusCode.ERROR, 'exception', 'TypeError'],
    [SpanStatusCode.ERROR, 'exception', 'JobTimeoutError'],
    fine,
    fine,
    fine,
  ]);
});

test('counters and histograms cover every instance, without ids or partitions as labels', async () => {
  const job = defineJob({
    name: 'report',
    queue: 'reports',
    partition: ({ tenant }) => tenant,
    retry: { maxAttempts: 2, initialDelay: 0 },
    execute: ({ fails }) => (fails ? Promise.reject(new Error('no')) : 1),
  });
  const storage = memoryStorage();
  const worker = await start({ storage, jobs: [job] });
  const producer = await start({ storage });
  const jobs = [
    await worker.enqueue(job, { tenant: 'a' }),
    await producer.enqueue(job, { tenant: 'b' }),
    await producer.enqueue(job, { tenant: 'c', fails: true }),
    await producer.enqueue(job, { tenant: 'd' }, { runAt: 0, deadlineAfter: 1 }),
  ];
  await Promise.allSettled(jobs.map(({ id }) => worker.waitFor(id)));

  const all = await collect();
  const own = (name) => pointOf(all, name, { 'nexjob.queue': 'reports', 'nexjob.job_type': 'report' });
  const counters = ['enqueued', 'succeeded', 'failed', 'dead_lettered', 'expired'].map((name) =>
    own(`nexjob.jobs.${name}`),
  );
  expect(counters).toEqual([4, 2, 2, 1, 1]);
  expect([own('messaging.client.sent.messages'), own('messaging.client.consumed.messages')]).toEqual([4, 4]);
  expect([own('nexjob.job.duration').count, own('nexjob.job.wait').count]).toEqual([4, 4]);
  const labels = all.flatMap(({ dataPoints }) => dataPoints.flatMap(({ attributes }) => Object.keys(attributes)));
  expect(labels.filter((label) => /id$|\.partition/.test(label))).toEqual([]);
});

test('a rejected message is a failed job, and no attempt', async () => {
  const job = defineJob({ name: 'import', execute() {} });
  const run = async (intake) => {
    await intake.store({ id: '1', body: Buffer.from([0xff]) });
    await once(intake.signal, 'abort');
  };
  await start({ triggers: [{ system: 'test', source: 'orders', options: { job }, run }] });
  const own = async (name) => pointOf(await collect(), name, { 'nexjob.job_type': 'import' });
  await vi.waitFor(async () => expect(await own('nexjob.jobs.dead_lettered')).toBe(1), 10_000);
  expect([await own('nexjob.jobs.failed'), await own('nexjob.job.duration')]).toEqual([0, undefined]);
});

test('gauges show the workers, queues, circuits and throttles', async () => {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const job = defineJob({
    name: 'call',
    queue: 'calls',
    throttle: [{ resource: 'api', maxConcurrent: 2 }],
    execute: () => held,
  });
  const nexjob = await start({ jobs: [job], workers: 7, heartbeatInterval: 200 });
  onTestFinished(() => release());
  await nexjob.enqueueMany(job, Array(5).fill());
  await nexjob.control.tripCircuit('mail');

  await vi.waitFor(async () => {
    const all = await collect();
    const names = ['workers.active', 'workers.total', 'throttle.in_use', 'throttle.waiting', 'throttle.limit'];
    expect(names.map((name) => pointOf(all, `nexjob.${name}`))).toEqual([2, 7, 2, 3, 2]);
    expect(pointOf(all, 'nexjob.queue.depth', { 'nexjob.queue': 'calls' })).toBe(3);
    expect(pointOf(all, 'nexjob.queue.startable', { 'nexjob.queue': 'calls' })).toBe(0);
    expect(pointOf(all, 'nexjob.queue.oldest_age', { 'nexjob.queue': 'calls' })).toBeGreaterThan(0);
    expect(pointOf(all, 'nexjob.circuit.state', { 'nexjob.queue': 'mail' })).toBe(3);
  }, 10_000);
});

test('gauges add up the workers of all instances, and fall to 0 for what is gone', async () => {
  const job = defineJob({ name: 'archive', queue: 'archives', execute() {} });
  const storage = memoryStorage();
  const jobs = [defineJob({ name: 'other', execute() {} })];
  const [first, second] = [await start({ storage, jobs, workers: 3 }), await start({ storage, jobs, workers: 7 })];
  const { id } = await first.enqueue(job);
  const figures = async () => {
    const all = await collect();
    return [pointOf(all, 'nexjob.workers.total'), pointOf(all, 'nexjob.queue.depth', { 'nexjob.queue': 'archives' })];
  };
  await vi.waitFor(async () => expect(await figures()).toEqual([10, 1]), 10_000);

  await first.control.deleteJob(id);
  await second.stop();
  await vi.waitFor(async () => expect(await figures()).toEqual([3, 0]), 10_000);
  expect((await first.insights.queues()).map(({ name }) => name)).not.toContain('archives');
  await first.stop();
  expect(await figures()).toEqual([0, 0]);
});

test("a job keeps its parent's trace state, and its decision not to sample", async () => {
  const job = defineJob({ name: 'quiet', execute: () => trace.getActiveSpan().spanContext().traceState.serialize() });
  const nexjob = await start({ jobs: [job] });
  const ids = { traceId: '4bf92f3577b34da6a3ce929d0e0e4736', spanId: '00f067aa0ba902b7' };
  const parent = trace.setSpanContext(context.active(), {
    ...ids,
    traceFlags: 0,
    traceState: createTraceState('a=1,b=2'),
  });
  const { id } = await context.with(parent, () => nexjob.enqueue(job));
  expect(await nexjob.waitFor(id)).toBe('a=1,b=2');
  expect(spansNamed('quiet')).toEqual([]);
});

test("the oldest job's age is measured on the store's clock", async () => {
  const nexjob = await start({ clock: { ...systemClock, now: () => Date.now() - 3_600_000 } });
  await nexjob.enqueue(defineJob({ name: 'waiting', queue: 'unserved', execute() {} }));
  expect(pointOf(await collect(), 'nexjob.queue.oldest_age', { 'nexjob.queue': 'unserved' })).toBeLessThan(60_000);
});

test('a bad option is refused by name', () => {
  expect(() => openTelemetry({ tracer: {} })).toThrow('unknown option "tracer"');
  expect(() => openTelemetry({ meterProvider: {} })).toThrow('"meterProvider" must be a provider');
});
