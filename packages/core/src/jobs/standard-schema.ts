import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { MaybePromise } from '../support/maybe-promise.js';

type Result = StandardSchemaV1.Result<unknown>;
type ZodSchema = { safeParseAsync?(value: unknown): Promise<{ data?: unknown; error?: Result }> };

/** The schemas that have answered with a promise. */
const asynchronous = new WeakSet<StandardSchemaV1>();

/**
 * Applies a schema. Zod first tries to answer at once, and abandons any asynchronous check that it has begun. If that
 * check rejects, as in an outage, the process ends. So it is asked for a promise outright wherever one will do.
 */
export function applySchema(
  schema: StandardSchemaV1 & ZodSchema,
  value: unknown,
  mayWait = false,
): MaybePromise<Result> {
  const standard = schema['~standard'];
  if (standard.vendor === 'zod' && schema.safeParseAsync && (mayWait || asynchronous.has(schema))) {
    return schema.safeParseAsync(value).then(({ data, error }) => error ?? { value: data });
  }
  const result = standard.validate(value);
  if (result instanceof Promise) asynchronous.add(schema);
  return result;
}
