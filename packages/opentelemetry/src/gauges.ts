import type { CircuitState, NexJob } from '@nexjob/core';
import type { Attributes, BatchObservableResult, Meter, ObservableGauge } from '@opentelemetry/api';

const CIRCUIT_LEVELS: Record<CircuitState, number> = { closed: 0, recovering: 1, halfOpen: 2, open: 3 };

/** Each gauge's unit and description, by its name after `nexjob.`. */
const GAUGES = {
  'workers.active': ['{worker}', "This process's workers that are running a job"],
  'workers.total': ['{worker}', "This process's workers"],
  'queue.depth': ['{job}', 'Jobs that are ready to run'],
  'queue.startable': ['{job}', 'Ready jobs that lack only a worker'],
  'queue.oldest_age': ['ms', 'How long the oldest ready job has waited'],
  // A unit of 1 would mean a fraction, and Prometheus would add `_ratio` to the name.
  'circuit.state': ['{state}', '0 closed, 1 recovering, 2 half open, 3 open'],
  'throttle.in_use': ['{permit}', 'Permits in use, over all nodes'],
  'throttle.waiting': ['{job}', 'Ready jobs that need the resource'],
  'throttle.limit': ['{permit}', 'The limit'],
} as const;

type GaugeName = keyof typeof GAUGES;
type Reading = readonly [gauge: GaugeName, value: number, attributes: Attributes];

/**
 * The gauges of all the instances that share a meter, read at each collection. Only started instances are read, so
 * that a fleet of producers does not query the store for the same figures.
 */
export class Gauges {
  readonly instances = new Set<NexJob>();
  private readonly instruments = new Map<string, ObservableGauge>();
  /** The latest reading of every series that has been reported. */
  private readonly series = new Map<string, Reading>();

  constructor(meter: Meter) {
    for (const [name, [unit, description]] of Object.entries(GAUGES)) {
      this.instruments.set(name, meter.createObservableGauge(`nexjob.${name}`, { unit, description }));
    }
    meter.addBatchObservableCallback((result) => this.observe(result), [...this.instruments.values()]);
  }

  private async observe(result: BatchObservableResult): Promise<void> {
    const all = await Promise.all([...this.instances].map(async (nexjob) => ({ nexjob, ...(await nexjob.health()) })));
    const running = all.filter(({ state }) => state === 'running');
    const stores = await Promise.all(running.map(({ nexjob, ok }) => (ok ? readStore(nexjob) : undefined)));

    const readings = stores.flatMap((store) => store ?? []);
    for (const figure of running.length > 0 ? (['active', 'total'] as const) : []) {
      readings.push([`workers.${figure}`, running.reduce((sum, { workers }) => sum + workers[figure], 0), {}]);
    }
    const latest = new Map<string, Reading>();
    for (const reading of readings) {
      const [gauge, value, attributes] = reading;
      const key = JSON.stringify([gauge, attributes]);
      if (value >= (latest.get(key)?.[1] ?? 0)) latest.set(key, reading);
    }

    // The SDK repeats the last value of a series that is no longer observed, so one that is gone is set to 0. A queue
    // is known to be gone only if every store has answered.
    const allAnswered = stores.length > 0 && stores.every(Boolean);
    for (const [key, [gauge, , attributes]] of this.series) {
      if (!latest.has(key) && (allAnswered || gauge.startsWith('workers.'))) latest.set(key, [gauge, 0, attributes]);
    }
    for (const [key, reading] of latest) {
      const [gauge, value, attributes] = reading;
      result.observe(this.instruments.get(gauge)!, value, attributes);
      this.series.set(key, reading);
    }
  }
}

/** The figures of an instance's whole cluster, or `undefined` if its store does not answer. */
async function readStore({ insights }: NexJob): Promise<Reading[] | undefined> {
  const answers = await Promise.all([
    insights.queues(),
    insights.throttles(),
    insights.startable(),
    insights.now(),
  ]).catch(() => undefined);
  if (!answers) return undefined;
  const [queues, throttles, counted, now] = answers;
  const startable = new Map(Object.entries(counted));
  const readings: Reading[] = [];
  for (const { name, counts, oldestReadyAt, circuit } of queues) {
    const attributes = { 'nexjob.queue': name };
    // Due times follow the store's clock, which may differ from this machine's.
    const age = oldestReadyAt ? Math.max(0, now.getTime() - oldestReadyAt.getTime()) : 0;
    readings.push(['queue.depth', counts.enqueued, attributes], ['queue.oldest_age', age, attributes]);
    readings.push(['queue.startable', startable.get(name) ?? 0, attributes]);
    if (circuit) readings.push(['circuit.state', CIRCUIT_LEVELS[circuit.state], attributes]);
  }
  for (const { resource, per, perPartition, inUse, waiting, limit } of throttles) {
    const attributes = {
      'nexjob.resource': resource,
      'nexjob.limit_kind': per ? 'rate' : 'concurrency',
      'nexjob.per_partition': perPartition,
    };
    readings.push(
      ['throttle.in_use', inUse, attributes],
      ['throttle.waiting', waiting, attributes],
      ['throttle.limit', limit, attributes],
    );
  }
  return readings;
}
