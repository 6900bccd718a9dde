import type { ValueType } from '../jobs/value-types.js';
import { UnstorableValue } from '../jobs/values.js';

/** The types that this process has come across. Functions cannot cross from a parent, so a child must find its own. */
const found = new Map<string, ValueType>();

/** Remembers the `types` that a child's entry exports, or gives to an instance. */
export function offerTypes(types: Iterable<[string, ValueType]>): void {
  for (const [name, type] of types) found.set(name, type);
}

/** Stands in for a type that only the parent has, so that its values are refused rather than changed. */
function missing(name: string): ValueType {
  const advice = `an isolated job's entry must export "types" that include ${JSON.stringify(name)}`;
  const refuse = () => {
    throw new UnstorableValue(`cannot be stored: ${advice}`);
  };
  const decode = () => {
    throw new Error(advice);
  };
  return { is: (value) => value.constructor?.name === name, encode: refuse, decode };
}

/** The child's own version of each type that its parent has. */
export const childTypes = (names: readonly string[]): Map<string, ValueType> =>
  new Map(names.map((name) => [name, found.get(name) ?? missing(name)]));
