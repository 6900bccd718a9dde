import { type Limit, replacedBy, type ThrottleRule } from '../config/throttle-rules.js';
import { digest } from '../support/ids.js';
import type { Tenant } from './tenant-state.js';

/** A limit that an operator has set for a whole resource. */
export interface ResourceLimit extends Limit {
  readonly resource: string;
  /** Whether it is for each partition, although the resource may have an overall limit too. */
  readonly perPartition: boolean;
}

export const LIMIT_PREFIX = 'limit:';

export const limitKey = (resource: string, perPartition: boolean): string =>
  LIMIT_PREFIX + digest(resource, Number(perPartition));

/** What operators have put in place of a rule, if anything. The most specific limit wins. */
export function replacementOf(
  rule: ThrottleRule,
  limits: readonly ResourceLimit[],
  tenant?: Tenant,
): ThrottleRule | undefined {
  const { resource, perPartition, primary } = rule;
  const forAll = (each: boolean) => limits.find((limit) => limit.resource === resource && limit.perPartition === each);
  const own = tenant?.limits.find((limit) => limit.resource === resource);
  const specific = perPartition ? (replacedBy(rule, own) ?? replacedBy(rule, forAll(true))) : undefined;
  return specific ?? (primary ? replacedBy(rule, forAll(false)) : undefined);
}

/** A rule as it applies, if it does. */
export const inForce = (
  rule: ThrottleRule,
  limits: readonly ResourceLimit[],
  tenant?: Tenant,
): ThrottleRule | undefined => replacementOf(rule, limits, tenant) ?? (rule.added ? undefined : rule);
