import * as v from 'valibot';
import { type NodeProfile, queuesOf } from '../cluster/nodes.js';
import type { StoreClient } from '../engine/store-client.js';
import { parseLane } from '../jobs/lanes.js';
import { partitionName, resourceName } from '../jobs/spec.js';
import type { JobQuery } from '../storage/contract.js';
import type { StoredJob } from '../storage/rows.js';
import { unique } from '../support/lists.js';
import { checkOptions, wholeNumber } from '../support/options.js';
import type { ThrottleUser } from './tenant-types.js';

const usersOptions = v.strictObject({
  partition: v.optional(partitionName),
  limit: v.optional(wholeNumber(1, 1000), 50),
});

const userOf = ({ id, name, queue, partition, state, node, startedAt, runAt }: StoredJob): ThrottleUser => ({
  id,
  name,
  queue,
  partition: partition || undefined,
  node: state === 'processing' ? node : undefined,
  since: new Date(state === 'processing' ? startedAt : runAt),
});

/** Finds the jobs that hold and await a resource, by the names of the jobs that these nodes throttle with it. */
export async function throttleUsers(
  store: StoreClient,
  live: readonly NodeProfile[],
  given: unknown,
  options: unknown,
) {
  const resource = checkOptions('throttleUsers: resource', resourceName, given);
  const { partition, limit } = checkOptions('throttleUsers', usersOptions, options);
  const namesOn = ({ throttles, jobs }: NodeProfile) => {
    const limited = throttles.filter((use) => use.resource === resource).flatMap((use) => use.jobs);
    return jobs.filter(({ name }) => limited.includes(name)).flatMap(({ name, aliases }) => [name, ...aliases]);
  };
  const using = live.filter((node) => namesOn(node).length > 0);
  const names = unique(using.flatMap(namesOn));
  const queues = queuesOf(...using);
  const lanes = queues.length > 0 ? await store.call((open) => open.lanes(queues)) : [];

  const find = async (queries: readonly Omit<JobQuery, 'limit'>[]) => {
    const users: ThrottleUser[] = [];
    for (const query of queries) {
      const { jobs } = await store.call((open) => open.search({ ...query, partition, limit }));
      users.push(...jobs.map(userOf));
    }
    return users.sort((a, b) => a.since.getTime() - b.since.getTime()).slice(0, limit);
  };
  const throttled = lanes.filter(({ lane }) => names.includes(parseLane(lane)?.job?.name ?? ''));
  return {
    holders: await find(queues.flatMap((queue) => names.map((name) => ({ queue, name, state: 'processing' })))),
    waiting: await find(throttled.map(({ queue, lane }) => ({ queue, lane, state: 'enqueued' }))),
  };
}
