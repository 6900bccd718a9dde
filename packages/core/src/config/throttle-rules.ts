import { ConfigurationError } from '../errors.js';
import type { JobSpec, ThrottleSpec } from '../jobs/spec.js';
import { groupBy } from '../support/lists.js';

/** One limit on one resource. A throttle with both `maxConcurrent` and `rate` makes two. */
export interface ThrottleRule {
  readonly resource: string;
  readonly limit: number;
  /** The window of a rate, or 0 for a limit on concurrency. */
  readonly per: number;
  readonly perPartition: boolean;
  readonly scope: 'process' | 'cluster';
  /** Whether `setLimit` means this rule when it is not told which: the overall one, if the resource has one. */
  readonly primary?: boolean | undefined;
  /** Marks a rule that the code does not give. It applies only where an operator has set its limit. */
  readonly added?: true | undefined;
}

/** The limits of a throttle, with the window in milliseconds. */
export interface Limit {
  readonly maxConcurrent?: number | undefined;
  readonly rate?: { readonly limit: number; readonly per: number } | undefined;
}

/** A rule with its part of a limit, or `undefined` if the limit has no such part. */
export function replacedBy(rule: ThrottleRule, { maxConcurrent, rate }: Limit = {}): ThrottleRule | undefined {
  if (rule.per > 0) return rate && { ...rule, ...rate };
  return maxConcurrent === undefined ? undefined : { ...rule, limit: maxConcurrent };
}

/** A report always lists up to this many full partitions, because behind a pooler no request reaches the node. */
export const FULL_LISTED = 50;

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

function rulesWith(base: Omit<ThrottleRule, 'limit' | 'per'>, { maxConcurrent, rate }: Limit): ThrottleRule[] {
  return [
    maxConcurrent ? { ...base, limit: maxConcurrent, per: 0 } : { ...base, limit: 0, per: 0, added: true },
    rate ? { ...base, ...rate } : { ...base, limit: 0, per: 1, added: true },
  ];
}

/**
 * Each job's rules, with those that operators could add. Jobs that name the same resource get the same objects, and must
 * agree on its limits.
 */
export function rulesOf(specs: readonly JobSpec[], defaultScope: ThrottleRule['scope']): Map<JobSpec, ThrottleRule[]> {
  const known = new Map<string, { limits: string; job: string; rules: ThrottleRule[] }>();
  const forms = new Set(
    specs.flatMap(({ throttle }) => throttle.map((each) => `${each.perPartition}:${each.resource}`)),
  );
  const rulesFor = (job: string, throttle: ThrottleSpec) => {
    const { resource, perPartition, scope = defaultScope } = throttle;
    const key = `${perPartition}:${resource}`;
    const limits = describe(throttle, scope);
    const first = known.get(key) ?? {
      limits,
      job,
      rules: [
        ...rulesWith(
          { resource, perPartition, scope, primary: !perPartition || !forms.has(`false:${resource}`) },
          throttle,
        ),
        ...(forms.has(`true:${resource}`) ? [] : rulesWith({ resource, perPartition: true, scope }, {})),
      ],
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
    .filter(({ resource, scope, added }) => resource === rule.resource && scope === 'cluster' && !added)
    .filter(({ per, perPartition }) => perPartition === rule.perPartition && !per === !rule.per)
    .reduce((lowest, other) => (allowance(other) < allowance(lowest) ? other : lowest), rule);

/** Groups the nodes' reports of their throttles by rule. */
export const groupByRule = (uses: readonly ThrottleUse[]): Map<string, ThrottleUse[]> =>
  groupBy(uses, ({ resource, per, perPartition, scope }) => JSON.stringify([resource, per > 0, perPartition, scope]));
