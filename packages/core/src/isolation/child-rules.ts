/** Functions cannot cross from a parent, so a child finds its own `types` and `context` in its entry. */

import type { ContextCarrier, ContextRules } from '../jobs/carried-context.js';
import type { ValueType, ValueTypes } from '../jobs/value-types.js';
import { UnstorableValue } from '../jobs/values.js';
import type { Assignment } from './protocol.js';

const types = new Map<string, ValueType>();
const carriers = new Map<string, ContextCarrier>();

/** Adopts the types and context of an instance that the entry creates. */
export function adoptInstanceRules(rules: ContextRules): void {
  for (const [name, type] of rules.types) types.set(name, type);
  for (const [name, carrier] of rules.carriers) carriers.set(name, carrier);
}

/** Adopts the types and context that the entry exports. */
export function adoptExportedRules(exported: { types?: ValueTypes; context?: ContextCarrier; default?: object }): void {
  const all = { ...exported.default, ...exported };
  for (const [name, type] of Object.entries(all.types ?? {})) types.set(name, type);
  if (typeof all.context?.restore === 'function') carriers.set('', all.context);
}

/** Stands in for a type that only the parent has, so that its values are refused rather than changed. */
function missing(name: string): ValueType {
  const advice = `an isolated job's entry must export "types" that include ${JSON.stringify(name)}`;
  return {
    is: (value) => value.constructor?.name === name,
    encode() {
      throw new UnstorableValue(`cannot be stored: ${advice}`);
    },
    decode() {
      throw new Error(advice);
    },
  };
}

/** The child's rules. It has exactly the types that its parent has. */
export const childRules = ({ maxPayloadBytes, types: names }: Assignment): ContextRules => ({
  maxPayloadBytes,
  types: new Map(names.map((name) => [name, types.get(name) ?? missing(name)])),
  carriers,
});
