import { validate } from './schema.js';
import type { JobSpec } from './spec.js';
import type { ValueRules } from './value-types.js';
import { decodeValue } from './values.js';

/** The input is wrapped in an object, so that an input with a `then` is not taken for a promise. */
export interface Parsed {
  readonly value: unknown;
}

/** Brings an input of an older version up to the job's. */
export async function upgradeInput(spec: JobSpec, stored: unknown, version: number): Promise<{ input: unknown }> {
  let input = stored;
  for (const [from, upgrade] of Object.entries(spec.upgrades))
    if (Number(from) >= version) input = await upgrade(input);
  return { input };
}

/**
 * What `execute` gets for a stored input: decoded, upgraded from its version and parsed by the job's schema. It answers
 * at once unless there is something to wait for.
 */
export function parseInput(spec: JobSpec, text: string, version: number, rules: ValueRules): Parsed | Promise<Parsed> {
  const parse = (value: unknown) =>
    spec.input ? validate(spec.input, value, (problems) => new Error(problems), true) : { value };
  const stored = decodeValue(text, rules);
  return version < spec.version ? upgradeInput(spec, stored, version).then(({ input }) => parse(input)) : parse(stored);
}
