import { Budget } from '../enqueue/budget.js';
import { checkedCost } from '../enqueue/cost-check.js';
import { collect, listItem } from '../enqueue/job-builder.js';
import { encodeInput, type NewJob, newJob } from '../enqueue/new-job.js';
import { enqueueOptions } from '../enqueue/options.js';
import { ConfigurationError } from '../errors.js';
import { policyOf, specOf } from '../jobs/spec.js';
import type { ValueRules } from '../jobs/value-types.js';
import { checkOptions } from '../support/options.js';
import type { EnqueueRequest } from './protocol.js';

/** A transaction belongs to a connection, and that cannot leave the child. */
export const txRefusal = (where: string): Error =>
  new ConfigurationError(`${where}: "tx" cannot be used in a job that has "isolation"`);

/** Throws at once where it can, so that a long list stops at its first fault. */
function buildRequest(job: unknown, given: unknown, chosen: unknown, rules: ValueRules, budget: Budget) {
  const options = checkOptions('enqueue', enqueueOptions, chosen ?? {});
  if (options.tx !== undefined) throw txRefusal('enqueue');
  const encode = (name: string) => budget.spend(encodeInput(name, given, rules), options);
  if (typeof job === 'string') return { job, input: encode(job), options };
  const spec = specOf(job, 'declaration');
  const { name, queue, priority, version, ordered, batch, retry } = spec;
  const throttle = spec.throttle.map(({ cost: _, ...limit }) => limit);
  let costs: number[] | undefined;
  const check = (made: NewJob, _: unknown, input: unknown) => {
    costs = spec.throttle.map((each) => checkedCost(spec, each, input));
    return made;
  };
  const template = { policy: policyOf(spec), spec, options };
  return Promise.resolve(newJob(template, encode(name), undefined, rules, { check })).then(
    ({ input, partition, debounce }): EnqueueRequest => ({
      job: { name, queue, priority, version, throttle, ordered, batch, retry: { maxAttempts: retry.maxAttempts } },
      input,
      costs,
      options: { ...options, partition: partition || undefined, debounce: debounce ?? options.debounce },
    }),
  );
}

/** A request's job, with throttles whose `cost` gives what the child worked out. */
export function jobOf({ job, costs }: EnqueueRequest): unknown {
  if (!costs) return job;
  const { throttle } = job as { throttle: object[] };
  return { ...(job as object), throttle: throttle.map((each, index) => ({ ...each, cost: () => costs[index] })) };
}

/** Does the part of an enqueue that needs the job's code, and leaves the rest to the parent. */
export const requestOf = async (
  job: unknown,
  given: unknown,
  chosen: unknown,
  rules: ValueRules,
): Promise<EnqueueRequest> => buildRequest(job, given, chosen, rules, new Budget('enqueue', 1));

/** The same for either form of `enqueueMany`'s arguments. */
export async function requestsOf(
  first: unknown,
  second: unknown,
  third: unknown,
  rules: ValueRules,
): Promise<EnqueueRequest[]> {
  if (Array.isArray(first)) {
    const budget = new Budget('enqueueMany', first.length);
    return collect<EnqueueRequest>(first.entries(), (item) =>
      buildRequest(...listItem('enqueueMany', item, second), rules, budget),
    );
  }
  if (!Array.isArray(second)) throw new ConfigurationError('enqueueMany: "inputs" must be an array');
  const budget = new Budget('enqueueMany', second.length);
  return collect<EnqueueRequest>(second.entries(), (input) => buildRequest(first, input, third, rules, budget));
}
