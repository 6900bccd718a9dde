import type { NexJob } from '@nexjob/core';
import { groupBy } from '@nexjob/core/storage';
import * as v from 'valibot';
import { type Audit, describe } from './audit.js';
import { cursor, RECENT, read, SLOW, short, write } from './operation.js';

/** How many of a throttle's running jobs, and of its waiting ones, are read. */
const MOST_USERS = 1000;
const MOST_TENANTS = 20;
/** Each explanation has the nodes report, so only the tenants that have waited longest get one. */
const MOST_EXPLAINED = 5;
const MOST_LINKED = 5;

const partition = v.optional(short);

/** What the pages read about tenants. */
export function tenantReads({ insights, control }: NexJob) {
  const explain = (id: string) =>
    control.explain(id).then(
      ({ message }) => message,
      (error: Error) => (error.name === 'JobNotFoundError' ? undefined : Promise.reject(error)),
    );

  return {
    tenants: read(RECENT, { queue: v.optional(short), partition, cursor }, (options) => insights.tenants(options)),

    /** Who holds a resource and who waits for it, by partition. */
    throttleUsers: read(SLOW, { resource: short }, async ({ resource }) => {
      const { holders, waiting } = await insights.throttleUsers(resource, { limit: MOST_USERS });
      const [held, awaited] = [holders, waiting].map((users) => groupBy(users, (user) => user.partition));
      const partitions = [...new Set([...awaited!.keys(), ...held!.keys()])];
      const tenants = partitions.slice(0, MOST_TENANTS).map(async (partition, index) => {
        const own = held!.get(partition) ?? [];
        const [first, ...rest] = awaited!.get(partition) ?? [];
        return {
          partition,
          holding: own.length,
          holders: own.slice(0, MOST_LINKED).map(({ id }) => id),
          waiting: first ? 1 + rest.length : 0,
          first: first && { id: first.id, since: first.since },
          why: first && index < MOST_EXPLAINED ? await explain(first.id) : undefined,
        };
      });
      const complete = partitions.length <= MOST_TENANTS && Math.max(holders.length, waiting.length) < MOST_USERS;
      return { tenants: await Promise.all(tenants), complete };
    }),
  };
}

/** What operators do to queues, tenants and limits. */
export function limitWrites({ control }: NexJob, record: Audit) {
  const period = v.optional(short);
  return {
    queue: write(
      { action: v.picklist(['pauseQueue', 'resumeQueue']), queue: short },
      async ({ action, queue }, actor) => {
        await control[action](queue);
        await record(actor, action, queue);
      },
    ),

    tripCircuit: write({ queue: short, partition, for: period }, async ({ queue, ...options }, actor) => {
      await control.tripCircuit(queue, options);
      await record(actor, 'tripCircuit', describe({ queue, ...options }));
    }),

    resetCircuit: write({ queue: short, partition }, async ({ queue, ...options }, actor) => {
      await control.resetCircuit(queue, options);
      await record(actor, 'resetCircuit', describe({ queue, ...options }));
    }),

    pausePartition: write({ queue: short, partition: short, for: period }, async (given, actor) => {
      await control.pausePartition(given.queue, given.partition, { for: given.for });
      await record(actor, 'pausePartition', describe(given));
    }),

    resumePartition: write({ queue: short, partition: short }, async (given, actor) => {
      await control.resumePartition(given.queue, given.partition);
      await record(actor, 'resumePartition', describe(given));
    }),

    /** With neither kind of limit, it goes back to the wider setting or the code. */
    limit: write(
      {
        resource: short,
        partition,
        perPartition: v.optional(v.boolean()),
        maxConcurrent: v.optional(v.number()),
        rate: v.optional(v.strictObject({ limit: v.number(), per: short })),
      },
      async (given, actor) => {
        const { resource, maxConcurrent, rate, ...target } = given;
        const clears = (maxConcurrent ?? rate) === undefined;
        if (clears) await control.clearLimit(resource, target);
        else await control.setLimit(resource, { ...target, maxConcurrent, rate });
        await record(actor, clears ? 'clearLimit' : 'setLimit', describe(given));
      },
    ),
  };
}
