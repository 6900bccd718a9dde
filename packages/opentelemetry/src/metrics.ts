import type { JobEvent, NexJob } from '@nexjob/core';
import type { Meter } from '@opentelemetry/api';
import { messagingAttributes } from './attributes.js';
import { COUNTERS, type CounterName, Counters } from './counters.js';
import { Gauges } from './gauges.js';

/** From a millisecond to an hour. The SDK's own boundaries end at ten seconds. */
const BOUNDARIES = [
  1, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000, 30_000, 60_000, 300_000, 900_000, 3_600_000,
];

function observeCounters(meter: Meter, counters: Counters): void {
  for (const [name, description] of Object.entries(COUNTERS)) {
    meter.createObservableCounter(`nexjob.jobs.${name}`, { description, unit: '{job}' }).addCallback((result) => {
      for (const { counts, attributes } of counters.all) result.observe(counts[name as CounterName], attributes);
    });
  }
  const conventions = [
    ['messaging.client.sent.messages', 'enqueued', 'send'],
    ['messaging.client.consumed.messages', 'started', 'process'],
  ] as const;
  for (const [name, count, operation] of conventions) {
    meter.createObservableCounter(name, { unit: '{message}' }).addCallback((result) => {
      for (const { counts, attributes, queue } of counters.all) {
        result.observe(counts[count], { ...attributes, ...messagingAttributes(queue, operation) });
      }
    });
  }
}

/** One set for each meter, since two instances that reported the same series would overwrite each other. */
const sharedByMeter = new WeakMap<Meter, { counters: Counters; gauges: Gauges }>();

function sharedBy(meter: Meter) {
  let shared = sharedByMeter.get(meter);
  if (!shared) {
    shared = { counters: new Counters(), gauges: new Gauges(meter) };
    sharedByMeter.set(meter, shared);
    observeCounters(meter, shared.counters);
  }
  return shared;
}

/** Measures an instance until the returned function is called. Its counts remain, for the SDK's last collection. */
export function recordMetrics(nexjob: NexJob, meter: Meter): () => void {
  const { counters, gauges } = sharedBy(meter);
  const histogram = (name: string, description: string) =>
    meter.createHistogram(name, { description, unit: 'ms', advice: { explicitBucketBoundaries: BOUNDARIES } });
  const durations = histogram('nexjob.job.duration', 'How long attempts ran');
  const waits = histogram('nexjob.job.wait', 'From when a job was due to when it started');
  const sizes = meter.createHistogram('nexjob.batch.size', {
    description: 'How many jobs each batch started with',
    unit: '{job}',
    advice: { explicitBucketBoundaries: [1, 2, 5, 10, 25, 50, 100, 250, 500, 1000] },
  });
  const ended = (event: JobEvent & { duration: number }, outcome: 'succeeded' | 'failed') => {
    const { counts, attributes } = counters.of(event);
    counts[outcome]++;
    durations.record(event.duration, attributes);
  };

  for (const name of ['enqueued', 'debounced', 'expired', 'cancelled', 'rescued'] as const) {
    nexjob.on(name, (event) => counters.of(event).counts[name]++);
  }
  nexjob.on('started', (event) => {
    const { counts, attributes } = counters.of(event);
    counts.started++;
    waits.record(event.waited, attributes);
  });
  nexjob.on('batch', (event) => sizes.record(event.size, counters.of(event).attributes));
  nexjob.on('succeeded', (event) => ended(event, 'succeeded'));
  nexjob.on('retrying', (event) => ended(event, 'failed'));
  nexjob.on('failed', (event) => {
    // A message that a trigger rejects fails without an attempt.
    if (event.attempt > 0) ended(event, 'failed');
    counters.of(event).counts.dead_lettered++;
  });
  gauges.instances.add(nexjob);
  return () => void gauges.instances.delete(nexjob);
}
