import * as v from 'valibot';
import type { Catalogue } from '../cluster/catalogue.js';
import { limitKey, type ResourceLimit } from '../cluster/set-limits.js';
import type { Settings } from '../cluster/settings.js';
import { type TenantQueue, withQueue } from '../cluster/tenant-state.js';
import type { Tenants } from '../cluster/tenants.js';
import type { Limit } from '../config/throttle-rules.js';
import type { Engine } from '../engine/engine.js';
import { END_OF_TIME } from '../engine/records.js';
import { ConfigurationError } from '../errors.js';
import { partitionName, queueName, resourceName } from '../jobs/spec.js';
import { checkOptions, type Duration, positiveDuration, wholeNumber } from '../support/options.js';

/** Which of a resource's limits is meant. By default it is the overall one, or if there is none, that of each partition. */
export interface LimitTarget {
  /** The limit of this one partition. */
  partition?: string | undefined;
  /** The limit of every partition that has none of its own, where the resource has an overall limit too. */
  perPartition?: boolean | undefined;
}

/** A limit in place of the one in code. A field that is left out stays as the code has it. */
export interface LimitChange extends LimitTarget {
  maxConcurrent?: number | undefined;
  rate?: { limit: number; per: Duration } | undefined;
}

/** What operators do to limits and partitions. */
export interface TenantControl {
  /** Replaces a throttle's limit, on every node and for jobs that are already waiting, until `clearLimit`. */
  setLimit(resource: string, limit: LimitChange): Promise<void>;
  /** Undoes the `setLimit` that had the same target. */
  clearLimit(resource: string, target?: LimitTarget): Promise<void>;
  /** Stops new starts of one partition in a queue, on every node, for a time or until `resumePartition`. */
  pausePartition(queue: string, partition: string, options?: { for?: Duration | undefined }): Promise<void>;
  /** Ends a partition's pause, and any hold from a `RetryAfterError`. */
  resumePartition(queue: string, partition: string): Promise<void>;
}

const TARGET_FIELDS = { partition: v.optional(partitionName), perPartition: v.optional(v.boolean()) };

const limitChange = v.pipe(
  v.strictObject({
    ...TARGET_FIELDS,
    maxConcurrent: v.optional(wholeNumber(1)),
    rate: v.optional(v.strictObject({ limit: wholeNumber(1), per: positiveDuration })),
  }),
  v.check(({ maxConcurrent, rate }) => (maxConcurrent ?? rate) !== undefined, 'needs "maxConcurrent", "rate" or both'),
);

export function tenantControl(
  engine: Pick<Engine, 'store'>,
  settings: Settings,
  tenants: Tenants,
  catalogue: Pick<Catalogue, 'refuseMistyped'>,
): TenantControl {
  async function changeLimit(where: string, given: string, target: LimitTarget, limit: Limit | undefined) {
    const resource = checkOptions(`${where}: resource`, resourceName, given);
    const { partition, perPartition = partition !== undefined } = target;
    if (partition === undefined) {
      const value: ResourceLimit | undefined = limit && { resource, perPartition, ...limit };
      return settings.update(settings.limitRecords, limitKey(resource, perPartition), () => value);
    }
    if (!perPartition) throw new ConfigurationError(`${where}: "partition" cannot be used with "perPartition: false"`);
    await tenants.change(partition, ['resource', resource], (tenant) => ({
      ...tenant,
      limits: [
        ...tenant.limits.filter((each) => each.resource !== resource),
        ...(limit ? [{ resource, ...limit }] : []),
      ],
    }));
  }

  async function changeQueue(where: string, queue: string, partition: string, changes: () => Partial<TenantQueue>) {
    checkOptions(`${where}: queue`, queueName, queue);
    checkOptions(`${where}: partition`, partitionName, partition);
    await catalogue.refuseMistyped({ queue });
    await tenants.change(partition, ['queue', queue], (tenant) => withQueue(tenant, queue, changes()));
  }

  return {
    async setLimit(resource, change) {
      const { maxConcurrent, rate, ...target } = checkOptions('setLimit', limitChange, change);
      await changeLimit('setLimit', resource, target, { maxConcurrent, rate });
    },

    async clearLimit(resource, target = {}) {
      await changeLimit(
        'clearLimit',
        resource,
        checkOptions('clearLimit', v.strictObject(TARGET_FIELDS), target),
        undefined,
      );
    },

    async pausePartition(queue, partition, options = {}) {
      const length = checkOptions('pausePartition', v.strictObject({ for: v.optional(positiveDuration) }), options).for;
      await changeQueue('pausePartition', queue, partition, () => ({
        pausedUntil: length === undefined ? END_OF_TIME : Math.ceil(engine.store.now() + length),
      }));
    },

    resumePartition: (queue, partition) =>
      changeQueue('resumePartition', queue, partition, () => ({ pausedUntil: undefined, heldUntil: undefined })),
  };
}
