import type { StandardSchemaV1 } from '@standard-schema/spec';
import { truncate } from '../support/abridge.js';
import { andThen, type MaybePromise } from '../support/maybe-promise.js';
import { applySchema } from './standard-schema.js';
import { lacksFields, stripped } from './stripping.js';
import type { ValueRules } from './value-types.js';
import { decodeValue, encodeValue } from './values.js';

function describe({ path = [], message }: StandardSchemaV1.Issue): string {
  const keys = path.map((part) => String(typeof part === 'object' ? part.key : part));
  // Some libraries repeat the whole value.
  return truncate(keys.length > 0 ? `${keys.join('.')}: ${message}` : message, 500);
}

/**
 * Checks a value against a user's schema and gives what that makes of it: at once, unless the schema is asynchronous.
 * `refuse` makes the error to throw from the first few problems.
 */
export function validate(
  schema: StandardSchemaV1,
  value: unknown,
  refuse: (problems: string) => Error,
  mayWait = false,
): { value: unknown } | Promise<{ value: unknown }> {
  const unwrap = (result: StandardSchemaV1.Result<unknown>) => {
    if (result.issues) throw refuse(Array.from(result.issues).slice(0, 5).map(describe).join('; '));
    return result;
  };
  const result = applySchema(schema, value, mayWait);
  return result instanceof Promise ? result.then(unwrap) : unwrap(result);
}

/**
 * Checks a value that is about to be stored as `text`, in the form in which it will come back. It gives what the schema
 * makes of that, and the text to store, which lacks the fields that the schema strips.
 */
export function validateStored(
  schema: StandardSchemaV1,
  text: string,
  rules: ValueRules,
  refuse: (problems: string) => Error,
): MaybePromise<{ value: unknown; text: string }> {
  const fresh = () => decodeValue(text, rules);
  const stored = fresh();
  return andThen(validate(schema, stored, refuse), ({ value }) => {
    if (!lacksFields(stored, value)) return { value, text };
    return andThen(stripped(schema, fresh, value), (kept) => ({ value, text: encodeValue(kept.value, rules) }));
  });
}
