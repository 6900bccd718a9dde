import * as v from 'valibot';
import type { Catalogue } from '../cluster/catalogue.js';
import { opened } from '../cluster/circuit-state.js';
import { type Nodes, queueReportIn } from '../cluster/nodes.js';
import {
  circuitKey,
  NODE_SETTINGS_KEY,
  type NodeSettings,
  type QueueSettings,
  queueKey,
  type Settings,
} from '../cluster/settings.js';
import { type TenantCircuit, withQueue } from '../cluster/tenant-state.js';
import type { Tenants } from '../cluster/tenants.js';
import { DEFAULT_BREAKER, queueWeight, type RetentionOptions, workerCount } from '../config/options.js';
import { type ExecutionWindow, executionWindow } from '../config/window.js';
import type { Engine } from '../engine/engine.js';
import { partitionName, queueName } from '../jobs/spec.js';
import { byName, checkOptions, type Duration, duration, positiveDuration, wholeNumber } from '../support/options.js';

/** Settings that every node follows over its own options. `null` removes one, and what is left out stays. */
export interface SettingsChange {
  /** For every node that has any. */
  workers?: number | null | undefined;
  pollingInterval?: Duration | null | undefined;
  retention?: Replacement<RetentionOptions> | undefined;
  queues?:
    | Readonly<
        Record<string, { workers?: number | null; weight?: number | null; window?: Replacement<ExecutionWindow> }>
      >
    | undefined;
}

/** Replaces a setting as a whole. A function is given the stored one, and is called again if that changes meanwhile. */
type Replacement<T> = T | null | ((stored: T | undefined) => T | null);

/** The settings in force, with durations in milliseconds. */
export interface RuntimeSettings extends NodeSettings {
  readonly queues: Record<string, Omit<QueueSettings, 'queue'>>;
}

const period = v.optional(duration);
const retentionSettings = v.strictObject({
  succeeded: period,
  failed: period,
  deadLetter: period,
  expired: period,
  cancelled: period,
  interval: v.optional(positiveDuration),
  batchSize: v.optional(wholeNumber(1, 10_000)),
});

const replacement = (schema: v.GenericSchema) =>
  v.nullish(v.lazy((given): v.GenericSchema => (typeof given === 'function' ? v.function() : schema)));

/** The value of a checked `replacement`. What a function returns is checked here. */
function replace<T>(name: string, schema: v.GenericSchema<unknown, T>, given: unknown, stored: T | undefined) {
  if (typeof given !== 'function') return given as T | null | undefined;
  return checkOptions(`updateSettings: ${name}`, v.nullable(schema), given(stored));
}

const settingsChange = v.strictObject({
  workers: v.nullish(workerCount),
  pollingInterval: v.nullish(positiveDuration),
  retention: replacement(retentionSettings),
  queues: byName(
    queueName,
    v.strictObject({
      workers: v.nullish(workerCount),
      weight: v.nullish(queueWeight),
      window: replacement(executionWindow),
    }),
  ),
});

const tripOptions = v.strictObject({ for: v.optional(positiveDuration), partition: v.optional(partitionName) });

type Changes<T> = { [Field in keyof T]?: T[Field] | null };

/** Applies changes in which `null` removes a field. Gives `undefined` if no field is left. */
function merge<T extends object>(current: T | undefined, changes: Changes<T>): T | undefined {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const kept = Object.entries({ ...current, ...Object.fromEntries(given) }).filter(([, value]) => value !== null);
  return kept.length > 0 ? (Object.fromEntries(kept) as T) : undefined;
}

/** Pauses, circuits and runtime settings, from any process. */
export function queueControl(
  { store, config }: Pick<Engine, 'store' | 'config'>,
  settings: Settings,
  nodes: Nodes,
  tenants: Pick<Tenants, 'change'>,
  catalogue: Pick<Catalogue, 'refuseMistyped'>,
) {
  const setCircuit = (queue: string, partition: string, circuit: TenantCircuit | undefined) =>
    tenants.change(partition, ['queue', queue], (tenant) => withQueue(tenant, queue, { circuit }));

  const changeQueue = (queue: string, changes: (current: QueueSettings | undefined) => Changes<QueueSettings>) =>
    settings.update(settings.queueRecords, queueKey(queue), (current) => {
      const merged = merge<Partial<QueueSettings>>(current, { ...changes(current), queue: null });
      return merged && { queue, ...merged };
    });

  return {
    async pauseQueue(queue: string): Promise<void> {
      await catalogue.refuseMistyped({ queue: checkOptions('pauseQueue: queue', queueName, queue) });
      await changeQueue(queue, () => ({ paused: true }));
    },

    async resumeQueue(queue: string): Promise<void> {
      await changeQueue(checkOptions('resumeQueue: queue', queueName, queue), () => ({ paused: null }));
    },

    async tripCircuit(queue: string, options: unknown = {}): Promise<void> {
      checkOptions('tripCircuit: queue', queueName, queue);
      const { for: given, partition } = checkOptions('tripCircuit', tripOptions, options);
      await catalogue.refuseMistyped({ queue });
      const served = queueReportIn(await nodes.refresh(), queue);
      const { openDuration } =
        config.queueOptions.get(queue)?.circuitBreaker ?? served?.circuitBreaker ?? DEFAULT_BREAKER;
      const open = () => opened(queue, given ?? openDuration, store.now());
      if (partition === undefined) await settings.update(settings.circuitRecords, circuitKey(queue), open);
      else await setCircuit(queue, partition, { ...open(), id: store.newId() });
    },

    async resetCircuit(queue: string, options: unknown = {}): Promise<void> {
      checkOptions('resetCircuit: queue', queueName, queue);
      const { partition = '' } = checkOptions('resetCircuit', v.pick(tripOptions, ['partition']), options);
      if (partition === '') await settings.update(settings.circuitRecords, circuitKey(queue), () => undefined);
      await setCircuit(queue, partition, undefined);
    },

    async getSettings(): Promise<RuntimeSettings> {
      await settings.refresh();
      const queues = [...settings.queues.values()].map(({ queue, ...own }) => [queue, own]);
      return { ...settings.node, queues: Object.fromEntries(queues) };
    },

    async updateSettings(change: SettingsChange): Promise<void> {
      const { queues, ...node } = checkOptions('updateSettings', settingsChange, change);
      for (const [queue, own] of queues) if (merge(undefined, own)) await catalogue.refuseMistyped({ queue });
      await settings.update(settings.nodeRecords, NODE_SETTINGS_KEY, (current) =>
        merge(current, {
          ...node,
          retention: replace('retention', retentionSettings, node.retention, current?.retention),
        }),
      );
      for (const [queue, own] of queues) {
        await changeQueue(queue, (current) => ({
          ...own,
          window: replace('window', executionWindow, own.window, current?.window),
        }));
      }
    },
  };
}
