import { ConfigurationError } from '../errors.js';
import type { JobSpec, ThrottleSpec } from '../jobs/spec.js';

/** One limit on one resource. A throttle with both `maxConcurrent` and `rate` makes two. */
export interface ThrottleRule {
  readonly resource: string;
  readonly limit: number;
  /** The window of a rate, or 0 for a limit on concurrency. */
  readonly per: number;
  readonly perPartition: boolean;
  readonly scope: 'process' | 'cluster';
}

/** A throttle as a node reports it. */
export interface ThrottleUse extends ThrottleRule {
  /** The names of the jobs that it limits. */
  readonly jobs: readonly string[];
  /** This node's permits in use, over all partitions. */
  readonly inUse: number;
  /** Where it is refusing jobs: `['']` if as a whole, or else some partitions, with any that were asked about. */
  readonly full: readonly string[];
}

const describe = ({ maxConcurrent, rate }: ThrottleSpec, scope: string) =>
  [maxConcurrent && `${maxConcurrent} at once`, rate && `${rate.limit} per ${rate.per} ms`, `scope ${scope}`]
    .filter(Boolean)
    .join(', ');

/** Each job's rules. Jobs that name the same resource get the same objects, and must agree on its limits. */
export function rulesOf(specs: readonly JobSpec[], defaultScope: ThrottleRule['scope']): Map<JobSpec, ThrottleRule[]> {
  const known = new Map<string, { limits: string; job: string; rules: ThrottleRule[] }>();
  const rulesFor = (job: string, throttle: ThrottleSpec) => {
    const { resource, maxConcurrent, rate, perPartition, scope = defaultScope } = throttle;
    const key = `${perPartition}:${resource}`;
    const limits = describe(throttle, scope);
    const first = known.get(key) ?? {
      limits,
      job,
      rules: [maxConcurrent && { limit: maxConcurrent, per: 0 }, rate].flatMap((limit) =>
        limit ? { resource, perPartition, scope, ...limit } : [],
      ),
    };
    known.set(key, first);
    if (first.limits === limits) return first.rules;
    const both = `job "${first.job}" says ${first.limits}; job "${job}" says ${limits}`;
    throw new ConfigurationError(
      `Throttle resource ${JSON.stringify(resource)} is given two different limits: ${both}`,
    );
  };
  return new Map(specs.map((spec) => [spec, [...new Set(spec.throttle.flatMap((each) => rulesFor(spec.name, each)))]]));
}

const allowance = ({ limit, per }: ThrottleRule) => limit / (per || 1);

/** The strictest of a shared rule and the other nodes' versions of it. */
export const strictest = (rule: ThrottleRule, others: readonly ThrottleRule[]): ThrottleRule =>
  others
    .filter(({ resource, scope }) => resource === rule.resource && scope === 'cluster')
    .filter(({ per, perPartition }) => perPartition === rule.perPartition && !per === !rule.per)
    .reduce((lowest, other) => (allowance(other) < allowance(lowest) ? other : lowest), rule);
